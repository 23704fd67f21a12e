// The studio: a view for making a game and one for playing it. It knows no rule.

import * as api from "./api.js";
import { isRefusal } from "./connection.js";
import { complain, find, on, shortcutOf } from "./dom.js";
import { explainAddresses } from "./keep/addresses.js";
import { offerBeginnings } from "./keep/begin.js";
import { Files } from "./keep/files.js";
import { keptPlaces } from "./keep/places.js";
import { migrate } from "./keep/migrate.js";
import { offerOpening } from "./keep/open.js";
import { offerPrinting } from "./keep/print.js";
import { Make } from "./make/make.js";
import { Play } from "./play/play.js";
import { learn } from "./play/words.js";
import { connection, isDown } from "./transport.js";

for (const type of ["up", "down"])
  connection.addEventListener(type, () => (find("offline", HTMLElement).hidden = !isDown()));

/** @returns {Promise<import("./shapes.js").Studio>} */
const askForStudio = () =>
  api.studio().catch(async (error) => {
    if (!isRefusal(error, "unreachable")) throw (complain(error), error);
    await new Promise((resolve) => connection.addEventListener("up", resolve, { once: true }));
    return askForStudio();
  });

const [studio, places] = await Promise.all([askForStudio(), keptPlaces(), migrate()]);
learn(studio.words);
explainAddresses();
/** @type {Files} */
export const files = new Files(
  studio,
  places,
  (ofOthers) => make.follow(ofOthers),
  () => make.settled(),
);
const play = new Play(files, studio.keeps_games);
const make = new Make(files, studio.vocabulary, (check) => play.follow(check));
offerBeginnings(files, studio.built_in);
offerOpening(files);
offerPrinting(files, studio.print_formats);

const isMaking = () => document.body.dataset.view === "make";

/** @param {"make" | "play"} view */
function showView(view) {
  document.body.dataset.view = view;
  for (const name of ["make", "play"]) find(`to-${name}`, HTMLElement).ariaPressed = String(name === view);
  history.replaceState({ ...history.state, view }, "");
  make.watch(view === "make" && !document.hidden);
  play.reveal(view === "play");
}

on("to-make", "click", () => showView("make"));
on("to-play", "click", () => showView("play"));
on("save", "click", () => files.save());
document.addEventListener("visibilitychange", () => make.watch(isMaking() && !document.hidden));
document.addEventListener("keydown", (event) => {
  const key = shortcutOf(event);
  if (key === "s") files.save().catch(complain);
  else if (!isMaking()) return play.takeShortcut(event);
  else if (key === "enter") showView("play");
  else if (key === "y" || key === "z") key === "y" || event.shiftKey ? make.redo() : make.undo();
  else return;
  event.preventDefault();
});

// The server that is back may be another, with another file. Nothing is lost by beginning again.
connection.addEventListener("up", async () => {
  const { served } = await api.studio().catch(() => studio);
  if (served?.path !== studio.served?.path || served?.name !== studio.served?.name) return location.reload();
  make.refresh();
  play.sync();
});

// Until now, a click would have been lost.
for (const part of document.querySelectorAll("body > [inert]")) part.removeAttribute("inert");
make.follow();
showView(history.state?.view === "play" ? "play" : "make");
