// snl.html: the studio, or else the game that its address holds.

import { install } from "./install.js";
import { LINK } from "./link.js";

const isGuest = location.hash.startsWith(LINK);
// A link that is pasted over this page's address does not load it again.
addEventListener("hashchange", () => (isGuest || location.hash.startsWith(LINK)) && location.reload());
if (isGuest) await import("./guest.js");
else {
  await import("./workers.js");
  const [{ files }, { offerSending }] = await Promise.all([import("../src/main.js"), import("./send.js")]);
  offerSending(files);
}
install(!isGuest);
