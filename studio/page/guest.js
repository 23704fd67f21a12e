// A game that somebody has sent, as a file or as a link. It opens straight into Play, and has a database of its own.

import { linkedGame, rulesIn } from "./link.js";

const inFile = document.getElementById("sendable") ? null : (document.getElementById("game")?.textContent ?? "");
const packed = inFile ?? linkedGame() ?? "";
document.body.dataset.view = "play";
document.body.classList.add("guest");

try {
  const rules = await rulesIn(packed, inFile === null ? "link" : "file");
  // The packed text ends in its checksum. This must be set before anything that stores is loaded.
  document.documentElement.dataset.database = `snl-sent-${packed.length}-${packed.slice(-16)}`;
  await import("./workers.js");
  await (await import("./visit.js")).visit(rules);
} catch (error) {
  const words = error instanceof Error ? error.message : String(error);
  const failure = Object.assign(document.createElement("p"), { id: "failure", role: "alert" });
  failure.textContent = `${words[0].toUpperCase()}${words.slice(1)}.`;
  document.getElementById("play")?.replaceWith(failure);
}
