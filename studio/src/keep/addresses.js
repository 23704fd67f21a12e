// A browser keeps work apart for each address, so work that was made at another seems to be gone.

import { dialogOf, find, html, on, show } from "../dom.js";
import { keysFrom } from "../storage.js";
import { hasServer } from "../transport.js";

const HOSTS = ["127.0.0.1", "localhost"];
const USUAL_PORT = "7650";

export function explainAddresses() {
  find("missing-too", HTMLElement).hidden = !hasServer;
  if (!hasServer) return;
  const dialog = dialogOf("elsewhere");
  const hosts = [...new Set([location.port, USUAL_PORT])].flatMap((port) => HOSTS.map((host) => `${host}:${port}`));
  const link = (/** @type {string} */ host) => {
    // The key is this server's own.
    const isThisServer = host.endsWith(`:${location.port}`);
    const anchor = html("a", { href: `http://${host}/${isThisServer ? location.hash : ""}`, target: "_blank" }, host);
    return html("li", {}, anchor, isThisServer ? "" : ", after starting snl serve without --port");
  };
  show("this-address", location.host);
  for (const id of ["missing", "missing-too"])
    on(id, "click", () => {
      show("other-addresses", ...hosts.filter((host) => host !== location.host).map(link));
      dialog.showModal();
    });
  find("missing", HTMLElement).hidden = keysFrom("draft:").length > 0;
}
