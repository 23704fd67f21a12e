// Starts `snl lsp` for .snl files.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
function activate() {
  const command = workspace.getConfiguration("snl").get("path", "snl");
  client = new LanguageClient("snl", "snl", { command, args: ["lsp"] }, { documentSelector: [{ language: "snl" }] });
  return client.start();
}

/** @returns {Promise<void> | undefined} */
function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };
