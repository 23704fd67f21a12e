// The notices of all that the page contains.

import { button, download, find } from "../src/dom.js";
import { inflating } from "./bytes.js";

async function save() {
  download(await new Response(inflating(find("licences", HTMLScriptElement).text)).blob(), "snl-licences.txt");
}

export const licencesButton = () => button("Licences", save, { class: "quiet" });
