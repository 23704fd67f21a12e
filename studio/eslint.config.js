import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["vendor"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["page/**"], languageOptions: { globals: { WORKER_SOURCE: "readonly" } } },
  { files: ["scripts/**", "test/**"], languageOptions: { globals: globals.node } },
];
