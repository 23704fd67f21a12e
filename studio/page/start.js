// snl.html: the studio, or else the game that its address holds.

import { install } from "./install.js";
import { linkedGame } from "./link.js";

const isGuest = linkedGame() !== undefined;
// A link that is pasted over this page's address does not load it again.
addEventListener("hashchange", () => (isGuest || linkedGame() !== undefined) && location.reload());
if (isGuest) await import("./guest.js");
else {
  await import("./workers.js");
  const [{ files }, { offerSending }] = await Promise.all([import("../src/main.js"), import("./send.js")]);
  offerSending(files);
}
install(!isGuest);
