// A picture in the text is thousands of letters that nobody reads, so the editor shows one word in their place.

import { Decoration, EditorView, StateField, WidgetType } from "../../vendor/codemirror.js";
import { html } from "../dom.js";

const PICTURE = /"data:image\/[^"\n]{200,}"/g;

class Folded extends WidgetType {
  toDOM() {
    return html("span", { class: "badge" }, "a picture");
  }
}

const FOLD = Decoration.replace({ widget: new Folded() });

/** @param {import("@codemirror/state").Text} doc */
const foldsIn = (doc) =>
  Decoration.set(
    [...doc.toString().matchAll(PICTURE)].map(({ 0: all, index }) => FOLD.range(index + 1, index + all.length - 1)),
  );

export const foldedPictures = StateField.define({
  create: ({ doc }) => foldsIn(doc),
  update: (folds, change) => (change.docChanged ? foldsIn(change.newDoc) : folds),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});
