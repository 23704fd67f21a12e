// Colours and indentation, word by word. The words come from the server, which alone knows what they mean.

import { HighlightStyle, StreamLanguage, syntaxHighlighting, tags } from "../../vendor/codemirror.js";

const NAME = /^\p{L}[\p{L}\p{M}\p{N}_]*/u;
const INDENT = 2;

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.atom, class: "token-value" },
  { tag: tags.number, class: "token-number" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.operator, class: "token-operator" },
]);

/** @param {import("../shapes.js").Vocabulary} vocabulary */
export function language(vocabulary) {
  const leading = [...vocabulary.declarations, ...vocabulary.actions, ...vocabulary.test_steps];
  const keywords = new Set([...leading.map(({ word }) => word), ...vocabulary.others]);
  const values = new Set(vocabulary.values);

  const tokens = StreamLanguage.define({
    startState: () => ({ depth: 0 }),
    token(stream, state) {
      if (stream.eatSpace()) return null;
      if (stream.match(/^(#|\/\/).*/)) return "comment";
      if (stream.match(/^["“][^"”\\]*(\\.[^"”\\]*)*["”]?/)) return "string";
      if (stream.match(/^(\d*d(\d+\b|(?=\[))|\d+(x\d+)?)/i)) return "number";
      if (stream.match(/^(\.\.|[-+*/=<>!→×%])/)) return "operator";
      if (stream.match(NAME)) {
        const word = stream.current().toLowerCase();
        return keywords.has(word) ? "keyword" : values.has(word) ? "atom" : null;
      }
      const sign = stream.next();
      state.depth = Math.max(0, state.depth + Number(sign === "{") - Number(sign === "}"));
      return null;
    },
    indent: (state, rest) => INDENT * Math.max(0, state.depth - Number(rest.startsWith("}"))),
    languageData: {
      commentTokens: { line: "#" },
      indentOnInput: /^\s*\}$/,
      closeBrackets: { brackets: ["(", "[", "{", '"'] },
    },
  });

  return [tokens, syntaxHighlighting(COLOURS)];
}
