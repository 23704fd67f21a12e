//! What the editor can take, and what the server offers.

use std::path::PathBuf;

use gen_lsp_types::{CompletionItemKind, SymbolKind, Uri};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::paths;
use super::positions::Encoding;
use crate::ide::{Markup, Role};

const TOKEN_TYPES: [&str; 9] =
    ["keyword", "function", "variable", "parameter", "enumMember", "number", "string", "comment", "operator"];
const TOKEN_MODIFIERS: [&str; 2] = ["declaration", "defaultLibrary"];
/// Every editor knows the kinds of symbol and of completion up to this number.
const LAST_BASIC_KIND: u64 = 18;
/// A base can have any name, and an editor tells of a folder that moves but not of the files in it.
const EVERYTHING: &str = "**/*";

/// Whatever the editor does not claim, it is taken to lack.
#[derive(Default)]
pub(super) struct Editor {
    pub encoding: Encoding,
    pub hover_markup: Markup,
    pub completion_markup: Markup,
    pub takes_fixes: bool,
    pub prefers_fixes: bool,
    pub versions_edits: bool,
    pub links_related: bool,
    pub fades_idle_text: bool,
    pub nests_symbols: bool,
    pub watches_files: bool,
    prepares_rename: bool,
    file_operations: Vec<&'static str>,
    symbol_kinds: Vec<Value>,
    completion_kinds: Vec<Value>,
    token_types: Vec<&'static str>,
    token_modifiers: Vec<&'static str>,
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The editor lists its favourite first.
fn markup(formats: &Value) -> Markup {
    let known = items(formats).iter().find_map(|format| match format.as_str()? {
        "markdown" => Some(Markup::Markdown),
        "plaintext" => Some(Markup::Plain),
        _ => None,
    });
    known.unwrap_or_default()
}

fn kind_among<K: Serialize>(known: &[Value], kind: K, basic: K) -> K {
    let number = json!(kind);
    if number.as_u64() <= Some(LAST_BASIC_KIND) || known.contains(&number) { kind } else { basic }
}

impl Editor {
    /// Reads field by field, so that an editor with an odd value elsewhere in its capabilities is still served.
    pub fn new(initialize: &Value) -> Editor {
        let capabilities = &initialize["capabilities"];
        let (workspace, text) = (&capabilities["workspace"], &capabilities["textDocument"]);
        let encodings = items(&capabilities["general"]["positionEncodings"]).iter().filter_map(Value::as_str);
        let diagnostics = &text["publishDiagnostics"];
        // An editor that says nothing of tokens and yet asks for them gets them all.
        let legend = |ours: &[&'static str], field| {
            let theirs = &text["semanticTokens"][field];
            ours.iter().copied().filter(|name| theirs.is_null() || items(theirs).contains(&json!(name))).collect()
        };
        let operations = ["didCreate", "didRename", "didDelete"].into_iter();
        Editor {
            encoding: { encodings }.find_map(Encoding::from_name).unwrap_or_default(),
            hover_markup: markup(&text["hover"]["contentFormat"]),
            completion_markup: markup(&text["completion"]["completionItem"]["documentationFormat"]),
            takes_fixes: text["codeAction"]["codeActionLiteralSupport"].is_object(),
            prefers_fixes: text["codeAction"]["isPreferredSupport"] == true,
            versions_edits: workspace["workspaceEdit"]["documentChanges"] == true,
            links_related: diagnostics["relatedInformation"] == true,
            fades_idle_text: items(&diagnostics["tagSupport"]["valueSet"])
                .contains(&json!(gen_lsp_types::DiagnosticTag::Unnecessary)),
            nests_symbols: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            watches_files: workspace["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            prepares_rename: text["rename"]["prepareSupport"] == true,
            file_operations: operations.filter(|name| workspace["fileOperations"][name] == true).collect(),
            symbol_kinds: items(&text["documentSymbol"]["symbolKind"]["valueSet"]).into(),
            completion_kinds: items(&text["completion"]["completionItemKind"]["valueSet"]).into(),
            token_types: legend(&TOKEN_TYPES, "tokenTypes"),
            token_modifiers: legend(&TOKEN_MODIFIERS, "tokenModifiers"),
        }
    }

    /// The answer to `initialize`.
    pub fn offer(&self) -> Value {
        let filters = json!({"filters": [{"scheme": "file", "pattern": {"glob": EVERYTHING}}]});
        let operations: Map<_, _> = self.file_operations.iter().map(|&name| (name.into(), filters.clone())).collect();
        let fixes = if self.takes_fixes { json!({"codeActionKinds": ["quickfix"]}) } else { json!(false) };
        let capabilities = json!({
            "positionEncoding": self.encoding.name(),
            // Whole texts: a file is compiled whole anyway, and the two sides cannot drift apart.
            "textDocumentSync": {"openClose": true, "change": 1, "save": true},
            "hoverProvider": true,
            "completionProvider": {},
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": if self.prepares_rename { json!({"prepareProvider": true}) } else { json!(true) },
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "codeActionProvider": fixes,
            "semanticTokensProvider": {
                "legend": {"tokenTypes": self.token_types, "tokenModifiers": self.token_modifiers},
                "full": true,
            },
            "workspace": {
                "workspaceFolders": {"supported": true, "changeNotifications": true},
                "fileOperations": operations,
            },
        });
        json!({"serverInfo": {"name": "snl", "version": env!("CARGO_PKG_VERSION")}, "capabilities": capabilities})
    }

    pub fn symbol_kind(&self, kind: SymbolKind) -> SymbolKind {
        kind_among(&self.symbol_kinds, kind, SymbolKind::Function)
    }

    pub fn completion_kind(&self, kind: CompletionItemKind) -> CompletionItemKind {
        kind_among(&self.completion_kinds, kind, CompletionItemKind::Value)
    }

    /// An index into the legend's types, and a bit for each of its modifiers. `None` if the editor lacks the type.
    pub fn token_code(&self, role: Role, declares: bool) -> Option<(u32, u32)> {
        let name = match role {
            Role::Keyword => "keyword",
            Role::Effect => "function",
            Role::Counter | Role::Constant | Role::Value => "variable",
            Role::Local => "parameter",
            Role::Choice => "enumMember",
            Role::Number => "number",
            Role::String => "string",
            Role::Comment => "comment",
            Role::Operator => "operator",
        };
        let index = |legend: &[&str], name| legend.iter().position(|&known| known == name);
        let bit = |name, is_set| index(&self.token_modifiers, name).map_or(0, |index| u32::from(is_set) << index);
        let modifiers = bit("declaration", declares) | bit("defaultLibrary", role == Role::Value);
        Some((index(&self.token_types, name)? as u32, modifiers))
    }
}

/// The project's folders. An editor without workspace folders names just one.
pub(super) fn folders(initialize: &Value) -> Vec<PathBuf> {
    let path = |address: &Value| paths::path_of(&Uri(address.as_str()?.into()));
    let listed: Vec<_> = items(&initialize["workspaceFolders"]).iter().filter_map(|one| path(&one["uri"])).collect();
    if listed.is_empty() { path(&initialize["rootUri"]).into_iter().collect() } else { listed }
}

/// Asks to be told when a base that is not open changes on disk.
pub(super) fn file_watcher() -> Value {
    json!({"registrations": [{
        "id": "bases",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": {"watchers": [{"globPattern": EVERYTHING}]},
    }]})
}
