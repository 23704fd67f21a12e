// A game as letters that an address or a page can hold, whatever its text is.

import { inflating, upTo } from "./bytes.js";

/** Comes between the page's address and the game. */
export const LINK = "#game=";
/** The game in this page's address, if it has one. A full stop or a bracket after a link is often taken for a part of it. */
export const linkedGame = () => /^#game(?:=|%3D)([\w-]*)/i.exec(location.hash)?.[1];

/** As much as a rule file may have. */
const MOST_MIB = 32;

/** @param {string} packed @param {"link" | "file"} from */
export async function rulesIn(packed, from) {
  const most = MOST_MIB << 20;
  const read = async () => upTo(inflating(packed), most + 1);
  const bytes = await read().catch(() => {
    const cure = from === "link" ? "Copy all of it, or ask for the game as a file" : "Ask for it again";
    throw new Error(`this ${from} is cut short or damaged, so the game in it cannot be read. ${cure}`);
  });
  if (bytes.length > most)
    throw new Error(`the game in this ${from} unpacks to more than ${MOST_MIB} MiB, the most that snl reads`);
  return new TextDecoder().decode(bytes);
}
