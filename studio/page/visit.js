// Play, with one game and nothing else.

import * as api from "../src/api.js";
import { button, downloadRules, fileNameOf, find, html } from "../src/dom.js";
import { Play } from "../src/play/play.js";
import { learn } from "../src/play/words.js";
import { keeping, onKeeping } from "../src/storage.js";
import { licencesButton } from "./licences.js";

/** @param {string} rules */
export async function visit(rules) {
  const current = { name: "rules.snl", rules };
  const [studio, check] = await Promise.all([
    api.studio(),
    api.check(current, { quick: true }, new AbortController().signal),
  ]);
  const error = check.diagnostics.find(({ severity }) => severity === "error");
  if (error || !check.game) throw new Error(`this game cannot be played: ${error?.message ?? "its rules have errors"}`);
  const { title } = check.game;
  learn(studio.words);
  document.title = title;

  const work = { id: "sent", name: current.name, text: rules };
  const texts = { work, current, others: "", needsOtherFiles: false, titleOf: () => title, idOf: () => work.id };
  const play = new Play({ ...texts, open: async () => {} }, false);
  const keep = () => downloadRules(rules, `${fileNameOf(title) || "rules"}.snl`);
  find("play-key", HTMLElement).after(
    html("p", { id: "keep-rules", class: "group", lang: "en" }, button("Download the rules", keep), licencesButton()),
  );
  document.addEventListener("keydown", (event) => play.takeShortcut(event));
  for (const part of document.querySelectorAll("body > [inert]")) part.removeAttribute("inert");
  onKeeping(() => {
    const textContent =
      keeping() === "failed" ? "Not kept: this browser will forget the game if you close the page" : "";
    if (keeping() !== "writing") Object.assign(find("where", HTMLElement), { textContent, className: "error" });
  });
  play.follow(check);
  play.reveal(true);
}
