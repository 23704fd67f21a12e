// What is wrong with the rules and their tests: each fault with its places, its fixes and its witness.

import { badge, baseName, button, count, html, sentence, show } from "../dom.js";

/**
 * @import {Check, Diagnostic, Fix, Place, Tested, Witness} from "../shapes.js"
 * @typedef {{select(place: Place): void, fix(fix: Fix): void, replay(witness: Witness): void}} Actions
 */

/** @param {Check} check @param {string} name The file in the editor. @param {Actions} actions */
export function showProblems({ diagnostics, omitted, unproved }, name, actions) {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (errors) badge("verdict", count(errors, "error"), "error");
  else if (diagnostics.length) badge("verdict", count(diagnostics.length, "warning"), "warning");
  else badge("verdict", unproved.length ? "No problems found" : "No problems", "good");

  const notes = omitted ? [`and ${omitted} more`, ...unproved] : unproved;
  show(
    "problems",
    ...diagnostics.map((diagnostic) => item(diagnostic, name, actions)),
    ...notes.map((note) => html("li", { class: "detail" }, ...sentence(note))),
  );
}

/** @param {Tested | null} tested @param {string} name @param {Actions} actions */
export function showTests(tested, name, actions) {
  const { passed = 0, failed = 0, unread_snapshots: unread = 0, diagnostics = [] } = tested ?? {};
  const snapshots = unread ? `; ${count(unread, "snapshot")} not compared` : "";
  if (failed) badge("tested", `${failed} of ${count(passed + failed, "test")} failed`, "error");
  else badge("tested", passed ? `${count(passed, "test")} passed${snapshots}` : "", "good");
  show("failures", ...diagnostics.map((diagnostic) => item(diagnostic, name, actions)));
}

/** @param {Fix} fix */
function titleOf({ line, column, end_line, end_column, replacement }) {
  if (!replacement) return "Remove it";
  return `${line === end_line && column === end_column ? "Add" : "Change to"} “${replacement.trim()}”`;
}

/** @param {Diagnostic} diagnostic @param {string} name @param {Actions} actions */
function item({ severity, code, message, help, labels, fixes = [], witness }, name, actions) {
  const here = labels.find(({ file }) => file === name);
  const details = labels
    .filter(({ text }) => text)
    .map(({ file, line, text }) => `${file === name ? "" : `in ${baseName(file)}, `}line ${line}: ${text}`);
  const buttons = [
    ...fixes.filter(({ file }) => file === name).map((fix) => button(titleOf(fix), () => actions.fix(fix))),
    ...(witness ? [button("▶ Watch it happen", () => actions.replay(witness))] : []),
    ...(here ? [button(`Go to line ${here.line}`, () => actions.select(here))] : []),
  ];
  return html(
    "li",
    { class: severity },
    html("p", { class: "headline" }, ...sentence(message)),
    ...details.map((detail) => html("p", { class: "detail" }, ...sentence(detail))),
    html("p", { class: "help" }, ...sentence(help ?? "")),
    html("div", { class: "actions" }, ...buttons, html("span", { class: "detail push" }, code)),
  );
}
