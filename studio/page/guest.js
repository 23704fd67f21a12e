// A game that somebody has sent, as a file or as a link. It opens straight into Play, and has a database of its own.

import { LINK, rulesIn } from "./link.js";

const inFile = document.getElementById("sendable") ? null : (document.getElementById("game")?.textContent ?? "");
// A full stop or a bracket after a link is often taken for a part of it.
const packed = inFile ?? /^[\w-]*/.exec(location.hash.slice(LINK.length))?.[0] ?? "";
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
