// The words of Play, in the game's language. They come from the server's catalogues.

/** @type {Record<string, Record<string, string>>} */
let catalogues = {};
let spoken = "en";

/** @param {typeof catalogues} words By language, and then by id. */
export function learn(words) {
  catalogues = words;
  speak("en");
}

export const language = () => spoken;

/** @param {string} id @param {Record<string, string | number>} parts */
export const say = (id, parts = {}) => catalogues[spoken][id].replace(/\{(\w+)\}/g, (_, name) => String(parts[name]));

/** As in "Asha, Ben and Chen". @param {string[]} names */
export const listOf = (names) => new Intl.ListFormat(spoken === "en" ? "en-GB" : spoken).format(names);

/** Also rewrites each element that has a `data-say`. @param {string} code */
export function speak(code) {
  spoken = code;
  for (const element of document.querySelectorAll("[data-say]")) {
    const text = say(element.getAttribute("data-say") ?? "");
    if (element.textContent !== text) element.textContent = text;
  }
  for (const element of document.querySelectorAll("[data-say], #play, #seating")) element.setAttribute("lang", code);
}
