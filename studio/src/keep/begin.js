// A new game: a built-in one, a blank or generated board, an imported one, or a copy.

import * as api from "../api.js";
import { isRefusal } from "../connection.js";
import { baseName, complainIn, dialogOf, find, html, on, show, titleIn } from "../dom.js";
import { UNNAMED } from "./files.js";

/** @param {string} name */
const field = (name) => find(`begin-${name}`, HTMLInputElement);

/** @param {import("./files.js").Files} files @param {import("../shapes.js").RuleFile[]} builtIn */
export function offerBeginnings(files, builtIn) {
  const [dialog, from, text] = [
    dialogOf("begin"),
    find("begin-from", HTMLSelectElement),
    find("begin-text", HTMLTextAreaElement),
  ];
  const go = find("begin-go", HTMLButtonElement);
  let work = new AbortController();

  from.prepend(...builtIn.map(({ name, rules }) => new Option(titleIn(rules), name)));
  from.selectedIndex = 0;
  const picked = () => builtIn.find(({ name }) => name === from.value);

  async function showBoard() {
    const [game, frame] = [picked(), find("begin-board", HTMLElement)];
    frame.hidden = !game;
    frame.replaceChildren();
    const drawing = game && (await api.render({ name: UNNAMED, rules: game.rules }));
    if (!drawing || game !== picked()) return;
    const src = `data:image/svg+xml,${encodeURIComponent(drawing.svg)}`;
    frame.replaceChildren(html("img", { src, alt: `The board of ${titleIn(game.rules)}` }));
  }

  function showFields() {
    showBoard().catch((error) => complainIn(dialog, error));
    for (const label of dialog.querySelectorAll("label")) {
      label.hidden = label.dataset.for?.split(" ").includes(from.value) === false;
      for (const input of label.querySelectorAll("input")) input.disabled = label.hidden;
    }
  }

  /** @param {AbortSignal} signal */
  async function rules(signal) {
    const [size, players, minutes] = ["size", "players", "minutes"].map(
      (name) => field(name).valueAsNumber || undefined,
    );
    if (from.value === "blank") return api.generate({ size, snakes: 0, ladders: 0 }, signal);
    if (from.value === "generated") return api.generate({ size, players, minutes }, signal);
    if (from.value === "copy") return (await api.edit(files.current, { act: "stand_alone" })).rules;
    const game = picked();
    if (game) return game.rules;
    const { rules, notes } = await api.importBoard(text.value, signal);
    return notes.map((note) => `# ${note}\n`).join("") + rules;
  }

  /** Rules with errors are taken as they are, to be mended. @param {string} rules */
  async function titled(rules) {
    const title = field("title").value.trim() || (/^game /im.test(rules) ? "" : field("title").placeholder);
    if (!title) return rules;
    const titled = api.edit({ name: files.file?.name ?? UNNAMED, rules }, { act: "title", text: title });
    return (await titled.catch((error) => (isRefusal(error, "cannot_edit") ? { rules } : Promise.reject(error)))).rules;
  }

  on("new", "click", () => {
    const replaces = (/** @type {string} */ id) =>
      `It takes the place of the text of ${baseName(id)}, which is kept under Earlier. The file changes only when you save.`;
    show("begin-note", files.file ? replaces(files.file.id) : "Your other games stay in the menu.");
    field("title").value = "";
    showFields();
    dialog.showModal();
  });
  on("begin-from", "change", showFields);
  on("begin-file", "change", async () => {
    const [file] = field("file").files ?? [];
    text.value = "";
    go.disabled = true;
    if (file)
      await api.decode(file).then(
        (decoded) => (text.value = decoded),
        (error) => complainIn(dialog, error),
      );
    go.disabled = false;
  });
  dialog.addEventListener("close", () => work.abort());
  on("begin-form", "submit", async (event) => {
    event.preventDefault();
    work.abort();
    const { signal } = (work = new AbortController());
    go.textContent = "Working…";
    try {
      const begun = await titled(await rules(signal));
      signal.throwIfAborted();
      dialog.close();
      files.begin(begun);
    } catch (error) {
      complainIn(dialog, error);
    }
    go.textContent = "Begin";
  });
}
