//! `snl lsp`, over the real protocol. In the rules of these tests, `‸` marks the cursor.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::common::{Folder, repository};
use serde_json::{Value, json};

const GAME: &str = "game.snl";
const METHODS: &str = "hover completion definition references documentHighlight documentSymbol formatting \
    semanticTokens/full codeAction rename";
/// Only so that a server that hangs fails its test.
const PATIENCE: Duration = Duration::from_secs(120);

struct Editor {
    folder: Folder,
    server: Child,
    messages: Receiver<Value>,
    /// What the server sent of its own accord while an answer was awaited.
    unread: VecDeque<Value>,
    /// The version and text of each open file.
    buffers: HashMap<String, (i64, String)>,
    capabilities: Value,
}

impl Editor {
    fn uninitialised() -> Editor {
        let folder = Folder::new();
        let mut server = folder.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length: usize = header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap();
                let mut body = vec![0; "\r\n".len() + length];
                output.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        Editor { folder, server, messages, unread: VecDeque::new(), buffers: HashMap::new(), capabilities: Value::Null }
    }

    fn able_to(capabilities: Value) -> Editor {
        let mut editor = Editor::uninitialised();
        editor.capabilities = editor.ask("initialize", json!({"capabilities": capabilities}))["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    fn new() -> Editor {
        Editor::able_to(json!({"textDocument": {
            "hover": {"contentFormat": ["markdown"]},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
            "publishDiagnostics": {"relatedInformation": true, "tagSupport": {"valueSet": [1]}},
        }}))
    }

    fn bare() -> Editor {
        Editor::able_to(json!({}))
    }

    fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    #[track_caller]
    fn response(&mut self) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).unwrap();
            if message.get("method").is_none() {
                return message;
            }
            self.unread.push_back(message);
        }
    }

    #[track_caller]
    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}));
        let response = self.response();
        assert_eq!(response["id"], method);
        response
    }

    #[track_caller]
    fn ask(&mut self, method: &str, params: Value) -> Value {
        let response = self.request(method, params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    /// The parameters of the next message with this method.
    #[track_caller]
    fn next(&mut self, method: &str) -> Value {
        loop {
            let mut message = self.unread.pop_front().unwrap_or_else(|| self.messages.recv_timeout(PATIENCE).unwrap());
            if message["method"] == method {
                return message["params"].take();
            }
        }
    }

    fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9"))
    }

    /// Opens or edits a buffer, and returns the parameters for a request at its cursor.
    fn write(&mut self, name: &str, marked: &str) -> Value {
        let (uri, text) = (self.uri(name), marked.replace('‸', ""));
        let version = self.buffers.get(name).map_or(1, |(version, _)| version + 1);
        let document = json!({"uri": uri, "version": version, "languageId": "snl", "text": text});
        let method = if version == 1 { "textDocument/didOpen" } else { "textDocument/didChange" };
        self.notify(method, json!({"textDocument": document, "contentChanges": [{"text": text}]}));
        self.buffers.insert(name.into(), (version, text));
        self.at(name, marked)
    }

    /// The parameters for any request at the cursor.
    fn at(&self, name: &str, marked: &str) -> Value {
        let before = marked.split('‸').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": column});
        json!({
            "textDocument": {"uri": self.uri(name)}, "position": position, "range": {"start": position, "end": position},
            "context": {"includeDeclaration": true, "diagnostics": []}, "newName": "other",
        })
    }

    #[track_caller]
    fn ask_at(&mut self, method: &str, marked: &str) -> Value {
        let at = self.write(GAME, marked);
        self.ask(&format!("textDocument/{method}"), at)
    }

    /// The next diagnostics of the buffer's latest version.
    #[track_caller]
    fn published(&mut self, name: &str) -> Vec<Value> {
        loop {
            let published = self.next("textDocument/publishDiagnostics");
            if published["uri"] == self.uri(name) && published["version"] == self.buffers[name].0 {
                return published["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    /// Waits until the buffer has diagnostics with just these codes.
    #[track_caller]
    fn await_codes(&mut self, name: &str, expected: &[&str]) -> Vec<Value> {
        loop {
            let diagnostics = self.published(name);
            if codes(&diagnostics) == expected {
                return diagnostics;
            }
            eprintln!("{name} has {:?}", codes(&diagnostics));
        }
    }

    fn text(&self, name: &str) -> String {
        self.buffers.get(name).map_or_else(|| self.folder.read(name), |(_, text)| text.clone())
    }

    fn covered(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[bytes(&text, range)].into()
    }

    /// A file's text after a workspace edit.
    fn edited(&self, name: &str, edit: &Value) -> String {
        applied(&self.text(name), &edit["changes"][self.uri(name)])
    }

    fn rename(&mut self, name: &str, marked: &str, new_name: &str) -> Value {
        let mut at = self.write(name, marked);
        at["newName"] = new_name.into();
        self.request("textDocument/rename", at)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let shutdown = r#"{"jsonrpc": "2.0", "id": 0, "method": "shutdown"}"#;
        if let Some(mut input) = self.server.stdin.take() {
            let _ = write!(input, "Content-Length: {}\r\n\r\n{shutdown}", shutdown.len());
        }
        let _ = self.server.wait();
    }
}

fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|one| one["code"].as_str().map_or("note", |code| &code["snl::".len()..])).collect()
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let [line, column] = ["line", "character"].map(|part| position[part].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + String::from_utf16(&text[start..].encode_utf16().take(column).collect::<Vec<_>>()).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

fn applied(text: &str, edits: &Value) -> String {
    let mut result = text.to_string();
    for edit in edits.as_array().into_iter().flatten().rev() {
        result.replace_range(bytes(text, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    result
}

fn strings<'v>(list: &'v Value, field: &str) -> Vec<&'v str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(part)), "{text} lacks {part:?}");
}

#[test]
fn a_fault_is_underlined_and_cleared() {
    let mut editor = Editor::new();
    editor.write(GAME, "board 20\nsnake 5 -> 9\ncell 3 back 1\n");
    let found = editor.await_codes(GAME, &["wrong_direction", "syntax"]);
    assert_eq!(editor.covered(GAME, &found[0]["range"]), "5 -> 9");
    assert_eq!(found[0]["severity"], 1);
    editor.write(GAME, "board 20\neffect idle: stay\n");
    let found = editor.await_codes(GAME, &["unused"]);
    assert_eq!((&found[0]["severity"], &found[0]["tags"]), (&json!(2), &json!([1])));
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(GAME)}}));
    assert_eq!(editor.next("textDocument/publishDiagnostics")["diagnostics"], json!([]));
}

#[test]
fn columns_count_what_was_agreed() {
    let before = "\u{FEFF}board 20; label 3 \"é🐍\"; cell 4: ";
    let widths =
        [("utf-16", before.encode_utf16().count()), ("utf-8", before.len()), ("utf-32", before.chars().count())];
    for (encoding, column) in widths {
        let mut editor = Editor::able_to(json!({"general": {"positionEncodings": ["ebcdic", encoding]}}));
        assert_eq!(editor.capabilities["positionEncoding"], encoding);
        let mut at = editor.write(GAME, &format!("{before}nope"));
        let range = &editor.await_codes(GAME, &["unknown_name"])[0]["range"];
        assert_eq!([&range["start"]["character"], &range["end"]["character"]], [column, column + 4]);
        at["position"]["character"] = (column - 3).into();
        assert_has(&editor.ask("textDocument/hover", at)["contents"]["value"], "Cell 4");
    }
}

#[test]
fn a_change_of_a_range_is_applied() {
    let mut editor = Editor::new();
    let at = editor.write(GAME, "board 20\r\nlabel 3 \"🐍\"; snake 15 -> ‸4\r\n");
    editor.buffers.insert(GAME.into(), (2, "board 20\r\nlabel 3 \"🐍\"; snake 15 -> 174\r\n".into()));
    let change = json!({"range": {"start": at["position"], "end": at["position"]}, "text": "17"});
    let document = json!({"uri": editor.uri(GAME), "version": 2});
    editor.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}));
    let found = editor.await_codes(GAME, &["out_of_range"]);
    assert_eq!(editor.covered(GAME, &found[0]["range"]), "174");
}

#[test]
fn quick_fixes_mend_the_file() {
    let mut editor = Editor::new();
    for (broken, mended) in [
        ("effect कछुआ_slow: back 1\r\ncell 3: कछुआ_slo", "effect कछुआ_slow: back 1\r\ncell 3: कछुआ_slow"),
        ("overshoot bonce", "overshoot bounce"),
        ("snak 9 -> 2", "snake 9 -> 2"),
        ("snake 2 -> 9", "snake 9 -> 2"),
        ("extends clasic", "extends classic"),
        ("allow stalemat", "allow stalemate"),
        ("cell 3: say \"🐍 {playr}\"", "cell 3: say \"🐍 {player}\""),
    ] {
        let actions = editor.ask_at("codeAction", &format!("board 100\r\n{broken}"));
        assert_eq!(editor.edited(GAME, &actions[0]["edit"]), format!("board 100\r\n{mended}"));
    }
}

#[test]
fn bases_come_from_buffers_before_the_disk() {
    let (mut editor, base) = (Editor::new(), "my bases/é.snl");
    editor.folder.write(base, "board 20\n").write("variants/other.snl", "");
    let variant = "variants/game.snl";
    editor.write(variant, "extends \"../my bases/é.snl\"\ncell 3: trap\n");
    editor.await_codes(variant, &["unknown_name"]);
    editor.write(base, "board 20\neffect trap: back 1\n");
    editor.await_codes(variant, &[]);

    editor.write(base, "board 20\neffect trap: back 1\nsnake 5 -> 9\n");
    let fault = &editor.await_codes(variant, &["wrong_direction"])[0];
    assert_eq!(editor.covered(variant, &fault["range"]), "\"../my bases/é.snl\"");
    assert_has(&fault["message"], "line 3 of é.snl");
    let cause = &fault["relatedInformation"][0]["location"];
    assert_eq!(cause["uri"], editor.uri(base));
    assert_eq!(editor.covered(base, &cause["range"]), "5 -> 9");

    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(base)}}));
    editor.await_codes(variant, &["unknown_name"]);
}

#[test]
fn a_base_is_noticed_when_it_appears() {
    let mut editor = Editor::able_to(json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}));
    assert_eq!(
        editor.next("client/registerCapability")["registrations"][0]["method"],
        "workspace/didChangeWatchedFiles"
    );
    editor.write(GAME, "extends \"middle.snl\"");
    editor.await_codes(GAME, &["extends_not_found"]);
    editor.write("middle.snl", "extends \"game.snl\"");
    editor.await_codes(GAME, &["extends_cycle"]);
    editor.write("middle.snl", "extends \"base.snl\"");
    editor.await_codes(GAME, &["extends_not_found"]);
    editor.folder.write("base.snl", "board 20");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": editor.uri("base.snl"), "type": 1}]}));
    editor.await_codes(GAME, &[]);
}

#[test]
fn a_failing_test_is_shown_where_it_stands() {
    let mut editor = Editor::new();
    editor.write(GAME, "board 9\nladder 2 -> 7\ntest \"up\" { player A; rolls 2; expect A at 2 }");
    let fault = &editor.await_codes(GAME, &["test_failed"])[0];
    assert_eq!(editor.covered(GAME, &fault["range"]), "expect A at 2");
    assert_has(&fault["message"], "A is on 7");
    editor.write(GAME, "board 9\ntest \"up\" { player A; rolls 2; expect A at 2 }");
    editor.await_codes(GAME, &[]);

    editor.write(GAME, "board 9\ntest \"up\" { player A; rolls 2; expect snapshot }");
    editor.await_codes(GAME, &["test_failed"]);
    let stored = "snapshots/game__up.snap";
    editor.folder.write(stored, "---\nsource: game.snl\n---\nA rolled a 2 and moved from 0 to 2\n");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": editor.uri(stored), "type": 1}]}));
    editor.await_codes(GAME, &[]);
}

#[test]
fn a_folder_is_followed_when_it_is_renamed_or_deleted() {
    let operations = json!({"didRename": true, "didDelete": true});
    let able =
        json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}, "fileOperations": operations}});
    for is_watched in [true, false] {
        let mut editor = Editor::able_to(able.clone());
        let watchers = &editor.next("client/registerCapability")["registrations"][0]["registerOptions"]["watchers"];
        let offered = &editor.capabilities["workspace"]["fileOperations"];
        assert_eq!([&watchers[0]["globPattern"], &offered["didRename"]["filters"][0]["pattern"]["glob"]], ["**/*"; 2]);
        assert_eq!(offered.get("didCreate"), None);
        editor.folder.write("old/deep/base.snl", "board 20");
        editor.write(GAME, "extends \"new/deep/base.snl\"");
        editor.await_codes(GAME, &["extends_not_found"]);
        for (from, to, expected) in
            [("old", "new", &[][..]), ("new", "old", &["extends_not_found"]), ("old", "new", &[])]
        {
            std::fs::rename(editor.folder.path(from), editor.folder.path(to)).unwrap();
            let [from, to] = [from, to].map(|name| editor.uri(name));
            let (changes, files) =
                (json!([{"uri": from, "type": 3}, {"uri": to, "type": 1}]), json!([{"oldUri": from, "newUri": to}]));
            let method = if is_watched { "workspace/didChangeWatchedFiles" } else { "workspace/didRenameFiles" };
            editor.notify(method, json!({"changes": changes, "files": files}));
            editor.await_codes(GAME, expected);
        }
        std::fs::remove_dir_all(editor.folder.path("new")).unwrap();
        let gone = json!([{"uri": editor.uri("new/"), "type": 3}]);
        let method = if is_watched { "workspace/didChangeWatchedFiles" } else { "workspace/didDeleteFiles" };
        editor.notify(method, json!({"changes": gone, "files": gone}));
        editor.await_codes(GAME, &["extends_not_found"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_followed_when_it_is_deleted() {
    let mut editor = Editor::new();
    editor.folder.write("real/base.snl", "board 20");
    std::os::unix::fs::symlink("real", editor.folder.path("link")).unwrap();
    editor.write(GAME, "extends \"link/base.snl\"");
    editor.await_codes(GAME, &[]);
    std::fs::remove_file(editor.folder.path("link")).unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": editor.uri("link"), "type": 3}]}));
    editor.await_codes(GAME, &["extends_not_found"]);
}

#[test]
fn the_folders_of_the_project_are_followed() {
    let mut editor = Editor::uninitialised();
    editor.ask("initialize", json!({"capabilities": {}, "rootUri": editor.uri("one")}));
    let variant = "extends \"../base.snl\"\ncell 2: gold += 1";
    editor.folder.write("one/a.snl", variant).write("two/b.snl", variant);
    let at = editor.write("base.snl", "board 20\ncounter go‸ld 0..3");
    let check = |editor: &mut Editor, variant| {
        let found = editor.ask("textDocument/references", at.clone());
        assert_eq!(strings(&found, "uri"), [editor.uri("base.snl"), editor.uri(variant)]);
    };
    check(&mut editor, "one/a.snl");
    let [one, two] = ["one", "two"].map(|name| json!([{"uri": editor.uri(name), "name": name}]));
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"removed": one, "added": two}}));
    check(&mut editor, "two/b.snl");
    std::fs::rename(editor.folder.path("two"), editor.folder.path("three")).unwrap();
    editor.notify(
        "workspace/didRenameFiles",
        json!({"files": [{"oldUri": editor.uri("two"), "newUri": editor.uri("three")}]}),
    );
    check(&mut editor, "three/b.snl");
}

#[test]
fn a_closed_file_gets_the_answers_of_an_open_one() {
    let (mut editor, name) = (Editor::new(), "my games/é.snl");
    editor.write("base.snl", "board 20\neffect trap: back 1");
    for rules in ["extends   \"../base.snl\"\r\ncell 3: tr‸ap;  snake 5->9\r\n", "board 12; dice 2‸d6; overshoot stay"]
    {
        editor.folder.write(name, rules.replace('‸', ""));
        let at = editor.at(name, rules);
        let answers = |editor: &mut Editor| -> Vec<Value> {
            METHODS.split(' ').map(|method| editor.request(&format!("textDocument/{method}"), at.clone())).collect()
        };
        let closed = answers(&mut editor);
        assert!(!editor.unread.iter().any(|message| message["params"]["uri"] == editor.uri(name)));
        editor.write(name, rules);
        editor.await_codes(name, &[if rules.contains("snake") { "wrong_direction" } else { "dead_end" }]);
        assert_eq!(closed, answers(&mut editor));
        editor.notify("textDocument/didClose", at.clone());
        editor.buffers.remove(name);
        let cleared = json!({"uri": editor.uri(name), "diagnostics": []});
        while editor.next("textDocument/publishDiagnostics") != cleared {}
    }
    let lost = editor.request("textDocument/hover", editor.at("lost.snl", ""));
    assert_has(&lost["error"]["message"], "no such file");
}

#[test]
fn an_open_file_is_known_by_any_spelling_of_its_address() {
    let mut editor = Editor::new();
    editor.folder.write("é.snl", "");
    let mut at = editor.write("é.snl", "board 20; label ‸3 \"Unsaved\"");
    at["textDocument"]["uri"] = editor.uri("é.snl").replace("%C3%A9", "%c3%a9").into();
    assert_has(&editor.ask("textDocument/hover", at)["contents"]["value"], "Unsaved");
}

#[test]
fn options_are_offered_only_to_an_editor_that_claims_them() {
    let mut bare = Editor::bare();
    assert_eq!([&bare.capabilities["renameProvider"], &bare.capabilities["codeActionProvider"]], [true, false]);
    assert_eq!(bare.capabilities["workspace"]["fileOperations"], json!({}));
    assert_eq!(bare.ask_at("codeAction", "board 20; snake 2 -> 9"), json!([]));
    assert!(bare.unread.iter().all(|message| message.get("id").is_none()), "nothing is registered");
    let able = Editor::able_to(json!({"textDocument": {"rename": {"prepareSupport": true}}}));
    assert_eq!(able.capabilities["renameProvider"], json!({"prepareProvider": true}));
    assert_eq!(Editor::new().capabilities["codeActionProvider"], json!({"codeActionKinds": ["quickfix"]}));
}

#[test]
fn a_fix_is_offered_as_the_editor_asks() {
    let broken = "board 20; snake 2 -> 9";
    for prefers in [false, true] {
        let actions = json!({"codeActionLiteralSupport": {}, "isPreferredSupport": prefers});
        let mut editor = Editor::able_to(json!({"textDocument": {"codeAction": actions}}));
        assert_eq!(editor.ask_at("codeAction", broken)[0].get("isPreferred"), prefers.then_some(&json!(true)));
        for (only, count) in [("quickfix", 1), ("", 1), ("refactor", 0), ("quickfix.other", 0)] {
            let mut at = editor.at(GAME, broken);
            at["context"]["only"] = json!([only]);
            assert_eq!(editor.ask("textDocument/codeAction", at).as_array().unwrap().len(), count, "{only}");
        }
    }
}

#[test]
fn edits_name_versions_for_an_editor_that_checks_them() {
    let mut editor = Editor::able_to(json!({"workspace": {"workspaceEdit": {"documentChanges": true}}}));
    editor.folder.write("base.snl", "board 20\ncounter gold 0..3");
    editor.write(GAME, "");
    let edit = editor.ask_at("rename", "extends \"base.snl\"\ncell 2: go‸ld += gold");
    assert_eq!(edit.get("changes"), None);
    let expected = [("base.snl", Value::Null), (GAME, json!(2))];
    assert_eq!(edit["documentChanges"].as_array().unwrap().len(), expected.len());
    for (index, (name, version)) in expected.into_iter().enumerate() {
        let change = &edit["documentChanges"][index];
        assert_eq!(change["textDocument"], json!({"uri": editor.uri(name), "version": version}));
        assert_eq!(applied(&editor.text(name), &change["edits"]), editor.text(name).replace("gold", "other"));
    }
}

#[test]
fn prose_is_markdown_only_for_an_editor_that_prefers_it() {
    for (formats, kind, expected) in [
        (json!(null), "plaintext", "Cell 3: *Pit*\n\nLanding here runs:\n\n"),
        (json!(["plaintext", "markdown"]), "plaintext", "Cell 3: *Pit*\n\nLanding here runs:\n\n"),
        (json!(["html", "markdown"]), "markdown", "**Cell 3**: \\*Pit\\*\n\nLanding here runs:\n\n```snl\n"),
    ] {
        let completion = json!({"completionItem": {"documentationFormat": formats}});
        let mut editor = Editor::able_to(json!({"textDocument": {"hover": {"contentFormat": formats}}}));
        let hover = &editor.ask_at("hover", "board 20; label ‸3 \"*Pit*\"; cell 3: back 1")["contents"];
        assert_eq!(hover["kind"], kind);
        assert_has(&hover["value"], expected);
        assert!(editor.ask_at("completion", "layout ‸")[0]["documentation"].is_string());
        let mut editor = Editor::able_to(json!({"textDocument": {"completion": completion}}));
        assert_eq!(
            editor.ask_at("completion", "layout ‸")[0]["documentation"]["kind"] == "markdown",
            kind == "markdown"
        );
    }
}

#[test]
fn plain_text_has_no_markup_left_from_the_manual() {
    let mut editor = Editor::bare();
    let keywords = keywords_of_the_grammar().into_iter().map(|word| format!("‸{word}"));
    let others = ["extends goo‸se", "effect e(n): back ‸n", "board 9; dice d4 at ‸3; oops", "effect e‸: stay"];
    let mut texts: Vec<Value> = keywords
        .chain(others.map(String::from))
        .map(|rules| editor.ask_at("hover", &rules)["contents"]["value"].take())
        .collect();
    for rules in ["allow ‸", "message ‸"] {
        texts.extend(
            editor.ask_at("completion", rules).as_array().unwrap().iter().map(|item| item["documentation"].clone()),
        );
    }
    for text in texts.iter().map(|text| text.as_str().unwrap()) {
        assert!(!["`", "**", "](", "\\|"].iter().any(|mark| text.contains(mark)), "{text}");
    }
}

#[test]
fn diagnostics_spell_out_what_an_editor_cannot_link_or_fade() {
    let mut editor = Editor::bare();
    editor.write(GAME, "board 20\neffect idle: stay");
    assert_eq!(editor.await_codes(GAME, &["unused"])[0].get("tags"), None);
    editor.write(GAME, "board 20\nsnake 9 -> 2\nsnake 9 -> 3");
    let fault = &editor.await_codes(GAME, &["duplicate_cell"])[0];
    assert_eq!(fault.get("relatedInformation"), None);
    assert_has(&fault["message"], "\nline 2 of game.snl: ");
}

#[test]
fn kinds_and_tokens_are_those_that_the_editor_knows() {
    let all = json!({"valueSet": (1..=25).collect::<Value>()});
    let able = json!({"documentSymbol": {"symbolKind": all}, "completion": {"completionItemKind": all}});
    for (mut editor, kinds) in [(Editor::bare(), [12, 12]), (Editor::able_to(json!({"textDocument": able})), [24, 20])]
    {
        let (symbols, items) =
            (editor.ask_at("documentSymbol", "on land: stay"), editor.ask_at("completion", "extends ‸"));
        assert_eq!([&symbols[0]["kind"], &items[0]["kind"]], kinds);
        assert_eq!(items[0].get("insertTextFormat"), None, "no snippets");
    }
    let legend = json!({"tokenTypes": ["variable", "number"], "tokenModifiers": ["defaultLibrary"]});
    let mut editor = Editor::able_to(json!({"textDocument": {"semanticTokens": legend}}));
    assert_eq!(editor.capabilities["semanticTokensProvider"]["legend"], legend);
    let tokens = editor.ask_at("semanticTokens/full", "cell 3: back roll");
    assert_eq!(tokens["data"], json!([0, 5, 1, 1, 0, 0, 8, 4, 0, 1]));
}

#[test]
fn no_answer_is_out_of_proportion_to_its_files() {
    let mut editor = Editor::bare();
    let rules = format!("board 20\ncounter ‸n 0..3\n{}", "on land: n += 1\n".repeat(10_000));
    assert_has(&editor.rename(GAME, &rules, &"x".repeat(100_000))["error"]["message"], "more than 64 MiB");
    let name = "x".repeat(7000);
    let at = editor.write(&name, &rules);
    for method in ["textDocument/references", "textDocument/documentSymbol", "textDocument/rename"] {
        assert_has(&editor.request(method, at.clone())["error"]["message"], "more than 64 MiB");
    }
    editor.write(&name.repeat(2), "");
    assert_has(&editor.next("window/logMessage")["message"], "8,000 bytes at most");
}

#[test]
fn a_long_witness_is_counted() {
    let mut editor = Editor::new();
    editor.write(GAME, "board 6000; cell 5990: back 1 / (position - 5990)");
    let message = &editor.await_codes(GAME, &["arithmetic"])[0]["message"];
    assert_has(message, "it takes 999 throws");
}

#[test]
fn findings_of_the_whole_game_do_not_blink() {
    let (mut editor, rules) = (Editor::new(), "board 12\ndice 2d6\novershoot stay\n");
    editor.write(GAME, rules);
    let first = editor.await_codes(GAME, &["dead_end"]).remove(0);
    assert_has(&first["message"], "--players 1 --rolls 5+6");
    let underlined = editor.covered(GAME, &first["range"]);
    for (above, expected) in [("# é\n", &["dead_end"][..]), ("lab\n", &["syntax", "dead_end"]), ("", &["dead_end"])] {
        editor.write(GAME, &format!("{above}{rules}"));
        let found = editor.published(GAME);
        assert_eq!(codes(&found), expected);
        assert_eq!(editor.covered(GAME, &found.last().unwrap()["range"]), underlined);
    }
    editor.write(GAME, &rules.replace("stay", "win"));
    editor.await_codes(GAME, &[]);
}

#[test]
fn a_slow_check_holds_nothing_up() {
    // The full check of this game uses its whole budget, and then adds a note.
    let huge = "board 9000\nplayers 4\ncollision swap\neffect idle: stay\n";
    let mut editor = Editor::new();
    editor.write(GAME, huge);
    assert_eq!(codes(&editor.published(GAME)), ["unused"]);
    editor.write("small.snl", "board 12\ndice 2d6\n");
    let has_note = |published: &Value| codes(published["diagnostics"].as_array().unwrap()).contains(&"note");
    loop {
        let published = editor.next("textDocument/publishDiagnostics");
        assert!(!has_note(&published), "the small game waited for the huge one");
        if published["diagnostics"][0]["code"] == "snl::dead_end" {
            break;
        }
    }
    let at = json!({"textDocument": {"uri": editor.uri(GAME)}, "position": {"line": 3, "character": 8}});
    assert_has(&editor.ask("textDocument/hover", at)["contents"]["value"], "effect idle");
    editor.write(GAME, "board 12\ndice 2d6\n");
    editor.ask("textDocument/documentSymbol", json!({"textDocument": {"uri": editor.uri(GAME)}}));
    assert!(!editor.unread.iter().any(|message| has_note(&message["params"])), "a request waited for the check");
    editor.await_codes(GAME, &["dead_end"]);
}

#[test]
fn hover_describes_cells_and_names() {
    let mut editor = Editor::new();
    for (rules, expected) in [
        (
            "extends classic\nlabel 1‸6 \"*Pit*\"",
            "**Cell 16**: \\*Pit\\*\n\nA snake leads down to 6.\n\nFrom line 6 of classic.",
        ),
        ("extends classic\ncell 2: goto ‸38", "Reached by the ladder from 1."),
        ("extends classic\non roll: if position in [3, 4‸] { stay }", "A ladder leads up to 14."),
        ("extends goose\non land at 19‸: say \"```\"", "skip 1 turn"),
        ("extends goose\non land at 19‸: say \"```\"", "````snl\non land at 19: say \"```\"\n````"),
        ("board 20\ndice d4 at 15..‸19", "throws `d4`"),
        ("board 20\nladder 3 -> go‸al", "The goal."),
        ("board 20\ncell 5 {\n  oops(\nsnake 9 -> 2,\n  1‸1 -> 3\ncell 7: nope", "A snake leads down to 3."),
        ("board 20\n# Bites.\neffect croc: back 5\ncell 3: CR‸OC", "effect croc: back 5\n```\n\nBites."),
        ("board 20\neffect croc: back 5\ncell 3 cr‸oc", "effect croc: back 5"),
        ("board 20\ncounter turns 0..3\ncell 3: skip tu‸rns turns", "counter turns 0..3"),
        ("board 20\neffect mine(n): skip ‸n turns", "a number given to `mine`"),
        ("board 20\nmessage w‸in \"\"", "{player} wins the game"),
        ("board 20\nallow unused, dead‸_end", "`snl::dead_end`"),
        ("extends goo‸se", "layout spiral"),
        ("board si‸de x side\nlet side = 2 * 3", "let side = 2 * 3\n```\n\nThat is 6."),
        ("board 20\nbefore roll at ‸3: throw d4", "These apply here:\n\n```snl\nbefore roll at 3: throw d4"),
    ] {
        assert_has(&editor.ask_at("hover", rules)["contents"]["value"], expected);
    }
    for no_cell in ["cell 3: back ‸4", "on roll ‸4: stay", "clear 2..9 step ‸4", "cell 3: goto ‸4 + roll", "# cell ‸4"]
    {
        assert_eq!(editor.ask_at("hover", &format!("extends classic\n{no_cell}")), Value::Null, "{no_cell}");
    }
}

#[test]
fn hover_finds_the_manual_entry_that_fits_the_place() {
    let mut editor = Editor::new();
    for (rules, form) in [
        ("over‸shoot bounce", "`overshoot "),
        ("overshoot st‸ay", "`overshoot "),
        ("on snake: st‸ay", "`stay`"),
        ("st‸art 1", "`start "),
        ("cell 3: goto position - st‸art", "`start`"),
        ("on ro‸ll 6: roll again", "`on roll"),
        ("on roll 6: ro‸ll again", "`roll again`"),
        ("cell 3: back ro‸ll", "`roll`"),
        ("o‸n land: stay", "`on land"),
        ("on roll: can‸cel turn", "`cancel turn`"),
        ("dice 2d6 m‸ax", "`DICE`"),
        ("cell 3: back m‸ax(1, roll)", "`max(E, E)`"),
        ("dice d6 a‸nd d4", "`dice DICE`"),
        ("di‸ce d4 at 19", "`dice DICE at"),
        ("on roll dou‸bles: stay", "`doubles`"),
        ("l‸et n = 1", "`let NAME = E`"),
        ("let n = m‸ax(1, 2)", "`max(E, E)`"),
        ("before ro‸ll: throw d4", "`before roll"),
        ("before roll: thr‸ow d4", "`throw DICE`"),
        ("spin‸ner 1..8", "`spinner N..N`"),
        ("cell 3: back spin‸ner 1..8", "`DICE`"),
        ("cell 3: back play‸ers", "`players`"),
        ("cell 3: cho‸ose \"Q\" {}", "`choose \"Question\" {"),
        ("cell 3: choose \"Q\" { \"A\" i‸f roll > 1 {} }", "`choose \"Question\" {"),
        ("cell 3: choose \"Q\" { \"A\" if ro‸ll > 1 {} }", "`roll`"),
        ("cell 3: back cho‸ose \"Q\" 1..2", "`choose \"Question\" E..E`"),
        ("cell 3: SK‸IP 2 turns", "`skip "),
        ("test \"t\" { exp‸ect draw }", "`expect draw`"),
    ] {
        let hover = editor.ask_at("hover", &format!("board 20\n{rules}"));
        assert_has(&hover["contents"]["value"].as_str().and_then(|text| text.lines().next()).into(), form);
    }
    // The row of `board` has an empty column.
    for (setting, has_default) in [("ch‸ain off", true), ("bo‸ard 20", false)] {
        let hover = editor.ask_at("hover", setting)["contents"]["value"].to_string();
        assert!(hover.contains("Default:") == has_default && !hover.contains('|'), "{hover}");
    }
}

#[test]
fn every_keyword_has_a_manual_entry() {
    let mut editor = Editor::new();
    let mut missing = keywords_of_the_grammar();
    missing.retain(|word| editor.ask_at("hover", &format!("‸{word}")).is_null());
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn completion_offers_what_fits() {
    let mut editor = Editor::new();
    for (typed, offered, not_offered) in [
        ("ov‸", "overshoot", "goto"),
        ("overshoot ‸", "bounce", "board"),
        ("collision s‸", "send home", "bounce"),
        ("allow unused, ‸", "dead_end", "syntax"),
        ("on roll 6 ‸", "times", "land"),
        ("on ‸", "throw", "times"),
        ("on throw 6 ‸", "times", "at"),
        ("routes ‸", "turned", "spiral"),
        ("enter on 6 ‸", "at", "times"),
        ("pieces 4 ‸", "at", "times"),
        ("forbid ‸", "passing if", "at"),
        ("must move if ‸", "target", "ask"),
        ("let top = 3\nmap { 1 2 ‸", "top", "forward"),
        ("cell 3: swap with ‸", "chosen", "others"),
        ("cell 3: with chosen ‸", "at", "times"),
        ("cell 3: extra move ‸", "roll", "board"),
        ("snake 9 -> ‸", "start", "snake"),
        ("cell 3: ‸", "goose", "board"),
        ("cell 3 {\n  back 1\n  ‸", "forward", "board"),
        ("cell 3 { back 1 }\n‸", "board", "forward"),
        ("cell 3 { if roll > 1 { stay } ‸ }", "else", "board"),
        ("effect e(depth) { let x = 1; back ‸", "depth", "goose"),
        ("cell 3 { let x = 1; if x > 0 { let y = 2 }; back 1 + ‸ }", "x", "y"),
        ("cell 3: back 2 ‸", "quietly", "position"),
        ("cell 3: goto next(‸)", "goose", "shield"),
        ("cell 3: say \"🐍 {sh‸", "shield", "goose"),
        ("message rank \"{‸}\"", "rank", "shield"),
        ("test \"t\" {\n  player Asha\n  expect ‸\n}", "Asha", "goto"),
        ("test \"t\" { expect Asha has 1 ‸ }", "shield", "goose"),
        ("let top = 9\nsnake ‸", "top", "shield"),
        ("let top = 9\nlet half = ‸", "top", "roll"),
        ("let top = 9\nnote \"{‸", "top", "player"),
        ("let top = 9\ncell 3: back ‸", "top", "goose"),
        ("let top = 9\ncell 3: ‸", "choose", "top"),
        ("before ‸", "roll", "land"),
        ("before roll: throw ‸", "spinner", "position"),
        ("cell 3: choose \"Q\" { \"A\" ‸", "if", "goto"),
        ("cell 3: choose \"Q\" { \"A\" if ‸", "players", "ask"),
        ("cell 3: choose \"Q\" { \"A\": stay; \"{‸", "shield", "goose"),
        ("cell 3: choose \"Q\" { \"A\" { stay; ‸", "forward", "board"),
        ("cell 3 { choose \"Q\" { \"A\": stay }; ‸", "forward", "board"),
        ("pic‸", "picture", "options"),
        ("let top = 9\npicture ‸", "top", "shield"),
        ("deck quiz \"Quiz\" ‸", "from", "card"),
        ("deck quiz { card \"Q\" answer \"A\" ‸", "options", "answer"),
        ("deck quiz { card \"Q\" colour ‸", "red", "options"),
        ("deck quiz \"Quiz\" from \"q.csv\" { ‸", "question", "card"),
        ("deck quiz from \"q.csv\" { first ‸", "row", "question"),
        ("deck quiz from \"q.csv\" {\n  answer H ‸", "from", "row"),
    ] {
        let items = editor.ask_at("completion", &format!("extends goose\ncounter shield 0..1\n{typed}"));
        let labels = strings(&items, "label");
        assert!(labels.contains(&offered) && !labels.contains(&not_offered), "{typed}: {labels:?}");
    }
    for prose in ["# ov‸", "game \"ov‸", "cell 3: say \"{{‸\"", "board 1‸"] {
        assert_eq!(editor.ask_at("completion", prose), json!([]), "{prose}");
    }
    let items = editor.ask_at("completion", "game \"🐍\"; layout zi‸");
    assert_eq!(applied(&editor.text(GAME), &json!([items[0]["textEdit"]])), "game \"🐍\"; layout zigzag");
}

#[test]
fn definitions_are_found_across_extends() {
    let mut editor = Editor::new();
    editor.folder.write("base.snl", "board 20\r\nlabel 2 \"🐍\"; effect trap: back 1\r\nsnake 9 -> 2\r\n");
    for (rules, expected) in [
        ("extends \"base.snl\"\ncell 3: tr‸ap", "trap"),
        ("extends \"base.snl\"\neffect tr‸ap: back 2", "trap"),
        ("extends \"base.snl\"\nlabel ‸9 \"Pit\"", "9 -> 2"),
        ("ext‸ends \"base.snl\"", ""),
        ("extends \"ba‸se.snl\"", ""),
    ] {
        let found = editor.ask_at("definition", rules);
        assert_eq!(found["uri"], editor.uri("base.snl"), "{rules}");
        assert_eq!(editor.covered("base.snl", &found["range"]), expected);
    }
    assert_eq!(editor.ask_at("definition", "extends \"lo‸st.snl\""), Value::Null);
}

#[test]
fn a_built_in_opens_as_a_read_only_copy() {
    let mut editor = Editor::new();
    let found = editor.ask_at("definition", "extends goose\ncell 3: go‸ose");
    let path = found["uri"].as_str().unwrap().strip_prefix(if cfg!(windows) { "file:///" } else { "file://" }).unwrap();
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text[bytes(&text, &found["range"]).start..].starts_with("goose: forward steps"));
    assert!(std::fs::metadata(path).unwrap().permissions().readonly());
    let document = json!({"uri": found["uri"], "version": 1, "languageId": "snl", "text": text});
    editor.notify("textDocument/didOpen", json!({"textDocument": document}));
    let at = json!({"textDocument": document, "position": found["range"]["start"]});
    assert_has(&editor.request("textDocument/prepareRename", at)["error"]["message"], "built-in");
    editor.ask("shutdown", Value::Null);
    assert!(!std::fs::exists(path).unwrap());
}

#[test]
fn rename_reaches_bases_and_open_variants() {
    let base = "board 20\ncounter gold 0..3\ncell 2: gold += 1\ntest \"t\" { player A; expect A has 0 gold }\n";
    let sibling = "extends \"base.snl\"\r\ncell 2: say \"🐍 {GOLD} gold\" # gold\r\n";
    let stranger = "board 20\ncounter gold 0..3\n";
    let mut editor = Editor::new();
    editor.folder.write("base.snl", base);
    editor.write("sibling.snl", sibling);
    editor.write("stranger.snl", stranger);
    let variant = "extends \"base.snl\"\ncell 4: back go‸ld\neffect e(gold): back gold\n";
    let edit = &editor.rename(GAME, variant, "सोना")["result"];
    assert_eq!(editor.edited(GAME, edit), variant.replace("go‸ld", "सोना"));
    assert_eq!(editor.edited("base.snl", edit), base.replace("gold", "सोना"));
    assert_eq!(editor.edited("sibling.snl", edit), sibling.replace("GOLD", "सोना"));
    assert_eq!(editor.edited("stranger.snl", edit), stranger);

    let mut at = editor.write(GAME, variant);
    assert_eq!(editor.ask("textDocument/documentHighlight", at.clone()).as_array().unwrap().len(), 1);
    for (with_declaration, count) in [(true, 5), (false, 4)] {
        at["context"] = json!({"includeDeclaration": with_declaration});
        assert_eq!(editor.ask("textDocument/references", at.clone()).as_array().unwrap().len(), count);
    }
    let edit = &editor.rename(GAME, "board 20\neffect a(n): back ‸n\neffect b(n): back n", "far")["result"];
    assert_eq!(editor.edited(GAME, edit), "board 20\neffect a(far): back far\neffect b(n): back n");
}

#[test]
fn rename_reaches_a_constant_in_all_that_a_variant_replaces() {
    let base = "let QQ = 9\nlet twice = QQ * 2\nboard QQ\ncounter c 0..QQ\ndice d[1, QQ] at 2\nmessage win \"{QQ}\"\n\
        on snake \"{QQ}\": back QQ\neffect e \"{QQ}\": stay\nnote \"{QQ}\"\ntest \"t\" { player A at QQ }\n";
    let variant = "extends \"base.snl\"\nlet twice = 1; board 20; effect c: e; clear 2; message win \"\"\n\
        on snake: c; effect e: back twice; cell Q‸Q: stay\n";
    let mut editor = Editor::new();
    editor.folder.write("base.snl", base);
    let edit = &editor.rename(GAME, variant, "nine")["result"];
    assert_eq!(editor.edited("base.snl", edit), base.replace("QQ", "nine"));
    assert_eq!(editor.edited(GAME, edit), variant.replace("Q‸Q", "nine"));
}

#[test]
fn rename_reaches_variants_that_are_not_open() {
    let (base, variant) = ("board 20\ncounter go‸ld 0..3", "extends \"../base.snl\"\ncell 2: gold += 1");
    let files = [
        ("rules/beside.snl", "extends \"base.snl\"\ncell 2: gold += 1", [true, true]),
        ("rules/below/variant.SNL", variant, [false, true]),
        ("rules/.old/variant.snl", variant, [false, false]),
        ("rules/stranger.snl", "board 20\ncounter gold 0..3", [false, false]),
    ];
    for is_project in [false, true] {
        let mut editor = Editor::uninitialised();
        let folders = json!([{"uri": editor.uri(""), "name": "project"}]);
        editor.ask("initialize", json!({"capabilities": {}, "workspaceFolders": is_project.then_some(folders)}));
        editor.folder.write("rules/binary.snl", [0; 9]);
        for (name, text, _) in files {
            editor.folder.write(name, text);
        }
        let edit = &editor.rename("rules/base.snl", base, "coins")["result"];
        for (name, text, is_reached) in files {
            let expected =
                if is_reached[usize::from(is_project)] { text.replace("gold", "coins") } else { text.into() };
            assert_eq!(editor.edited(name, edit), expected, "{name}");
        }
        editor.folder.write("rules/beside.snl", "extends \"base.snl\"\neffect coins: stay");
        assert_has(&editor.rename("rules/base.snl", base, "coins")["error"]["message"], "line 2 of beside.snl");
    }
}

#[cfg(unix)]
#[test]
fn rename_edits_a_file_once_however_many_paths_lead_to_it() {
    let mut editor = Editor::new();
    editor.folder.write("base.snl", "board 20\ncounter gold 0..3");
    editor.folder.write("variant.snl", "extends \"link/base.snl\"\ncell 2: gold += 1");
    std::os::unix::fs::symlink(".", editor.folder.path("link")).unwrap();
    let edit = &editor.rename(GAME, "extends \"base.snl\"\ncell 3: back go‸ld", "coins")["result"];
    let changed: BTreeSet<_> = edit["changes"].as_object().unwrap().keys().cloned().collect();
    assert_eq!(changed, ["base.snl", GAME, "variant.snl"].map(|name| editor.uri(name)).into());
}

#[test]
fn rename_refuses_what_would_break_a_game() {
    let mut editor = Editor::new();
    editor.write("variant.snl", "extends \"game.snl\"\neffect prize: gold += 1");
    let counter = "board 20\ncounter go‸ld 0..3\neffect pay(n): gold -= n\n";
    for (rules, new_name, reason) in [
        (counter, "forward", "a word of the language"),
        (counter, "d6", "a word of the language"),
        (counter, "player", "a word of the language"),
        (counter, "two words", "not a name"),
        (counter, "", "not a name"),
        (counter, "PAY", "taken, on line 3 of game.snl"),
        (counter, "n", "taken"),
        (counter, "prize", "taken, on line 2 of variant.snl"),
        ("board 20\ncounter gold 0..3\neffect pay(‸n): gold -= n", "gold", "taken"),
        ("board 20\ncounter go‸ld 0..3\ncell 3 gold += 1", "coins", "mend the statement on line 3"),
        ("extends goose\neffect go‸ose: back 1", "duck", "built-in game `goose`"),
        ("board ‸n\nlet n = 20", "step", "a word of the language"),
        ("board ‸n\nlet n = 20\ncell 2: back players", "players", "another meaning on line 3"),
        ("board ‸n\nlet n = 20\nmessage move \"{n}\"", "to", "another meaning on line 3"),
        ("board ‸n\nlet n = 20\ncounter c 0..1", "c", "taken"),
        ("bo‸ard 20", "table", "only an effect"),
    ] {
        assert_has(&editor.rename(GAME, rules, new_name)["error"]["message"], reason);
    }
    assert!(editor.rename(GAME, counter, "Gold")["result"].is_object());
}

#[test]
fn the_outline_lists_what_parses() {
    let rules = "board 20\neffect croc: back 5\n???\ncounter gold 0..\non roll 6: roll again\ncell 3, 4: croc\ntest \"\" {}\nlet n = 1";
    let nested = json!({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}});
    for (mut editor, place) in [(Editor::able_to(nested), "selectionRange"), (Editor::bare(), "location")] {
        let symbols = editor.ask_at("documentSymbol", rules);
        assert_eq!(strings(&symbols, "name"), ["board 20", "croc", "gold", "on roll 6", "cell 3, 4", "test \"\"", "n"]);
        assert!(symbols[1][place].is_object());
    }
}

#[test]
fn formatting_keeps_line_ends_and_leaves_broken_text() {
    let mut editor = Editor::new();
    let edits = editor.ask_at("formatting", "# 🐍\r\nBOARD   20\r\nsnake 9->2\r\n");
    assert_eq!(applied(&editor.text(GAME), &edits), "# 🐍\r\nboard 20\r\nsnake 9 -> 2\r\n");
    assert_eq!(editor.ask_at("formatting", "board 20\n"), json!([]));
    assert_eq!(editor.ask_at("formatting", "board   20\nsnake 9 ->"), json!([]));
}

#[test]
fn semantic_tokens_tell_names_from_keywords() {
    let mut editor = Editor::new();
    let rules = "counter turns 0..1 # é\r\ncell 3 { say \"🐍{turns}!\"; skip roll turns }\r\ndice 2d6 ?";
    let data: Vec<usize> = serde_json::from_value(editor.ask_at("semanticTokens/full", rules)["data"].take()).unwrap();
    let (mut line, mut column, mut seen) = (0, 0, vec![]);
    for token in data.chunks(5) {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let [start, end] = [column, column + token[2]].map(|column| json!({"line": line, "character": column}));
        let kind = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"][token[3]].as_str().unwrap();
        seen.push(format!("{}:{kind}", editor.covered(GAME, &json!({"start": start, "end": end}))));
    }
    let expected = "counter:keyword turns:variable 0:number ..:operator 1:number # é:comment cell:keyword 3:number \
        say:keyword \"🐍{:string turns:variable }!\":string skip:keyword roll:variable turns:keyword dice:keyword \
        2d6:number ?:operator";
    assert_eq!(seen.join(" "), expected);
}

#[test]
fn every_request_is_answered_at_every_key() {
    let rules = "extends goose\r\nshared counter é 0..1\neffect e(n) {\n  let k = min(n, 2d6) # 🐍\n  if k in [1..3] \
        { say “{é}🐍” } else { é += 1 }\n}\ncell 3: e(2)\ntest \"t\" { player A; expect A has 0 é }\nlet m = 2\nbefore roll at m \"{m}\": choose \"Q\" { \"A\" if m > 1: throw spinner 1..m }";
    let mut editor = Editor::new();
    for (cut, character) in rules.char_indices() {
        let (typed, rest) = (&rules[..cut], &rules[cut + character.len_utf8()..]);
        for text in [format!("{typed}‸"), format!("{typed}‸{rest}")] {
            let mut at = editor.write(GAME, &text);
            at["range"] = json!({"start": {"line": 0, "character": 0}, "end": at["position"]});
            for method in METHODS.split(' ') {
                let response = editor.request(&format!("textDocument/{method}"), at.clone());
                let is_refused = method == "rename" && response["error"]["code"] == -32803;
                assert!(response.get("result").is_some() || is_refused, "{text}: {response}");
            }
        }
    }
}

#[test]
fn malformed_messages_get_errors_and_the_server_goes_on() {
    let mut editor = Editor::uninitialised();
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    editor.ask("initialize", json!({"capabilities": {"general": 7}}));
    for (body, id, code) in [
        ("{\"id\": 1, ", Value::Null, -32700),
        ("[1, \"shutdown\"]", Value::Null, -32600),
        ("{\"id\": 2, \"method\": 3}", json!(2), -32600),
        ("{\"id\": 2.5, \"method\": \"shutdown\"}", json!(2.5), -32600),
        ("{\"id\": 3, \"method\": \"initialize\"}", json!(3), -32600),
        ("{\"id\": 4, \"method\": \"dance\"}", json!(4), -32601),
        ("{\"id\": 5, \"method\": \"textDocument/hover\", \"params\": [1]}", json!(5), -32602),
    ] {
        editor.send(body);
        let response = editor.response();
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)), "{body}");
    }
    editor.notify("textDocument/didOpen", json!({"textDocument": 1}));
    assert_has(&editor.next("window/logMessage")["message"], "didOpen");
    let mut at = editor.write(GAME, "board 20\n");
    at["position"] = json!({"line": u32::MAX, "character": u32::MAX});
    assert_eq!(editor.ask("textDocument/hover", at.clone()), Value::Null);
    at["textDocument"]["uri"] = "file:///never%zzopened".into();
    assert_has(&editor.request("textDocument/hover", at)["error"]["message"], "not open");

    editor.ask("shutdown", Value::Null);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    // `wait` would close the input first, and the server must leave without that.
    let _input = editor.server.stdin.take();
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn input_that_ends_or_is_no_protocol_stops_the_server() {
    let folder = Folder::new();
    assert!(folder.snl(&["lsp", "--stdio"]).fails(1).contains("without asking for a shutdown"));
    assert!(folder.snl_with_input(&["lsp"], "board 20\n").fails(2).contains("Content-Length"));
    assert!(folder.snl_with_input(&["lsp"], "Content-Length: 99\r\n\r\n{").fails(2).contains("inside a message"));
}

/// Each word in a `^"…"` of the grammar, but for the `d` of dice and the `x` of a board's size.
fn keywords_of_the_grammar() -> BTreeSet<String> {
    let grammar = std::fs::read_to_string(repository("grammar/snl.pest")).unwrap();
    let words = grammar.split("^\"").skip(1).filter_map(|rest| rest.split('"').next());
    words.filter(|word| word.len() > 1).map(String::from).collect()
}

#[test]
fn the_textmate_grammar_has_the_keywords_of_the_language() {
    let textmate = std::fs::read_to_string(repository("editors/vscode/snl.tmLanguage.json")).unwrap();
    let textmate: Value = serde_json::from_str(&textmate).unwrap();
    let patterns = textmate["patterns"].as_array().unwrap().iter().filter_map(|rule| rule["match"].as_str());
    let lists = patterns.filter_map(|pattern| pattern.strip_prefix(r"(?i)\b(?:")?.strip_suffix(r")\b"));
    assert_eq!(
        lists.flat_map(|list| list.split('|')).map(String::from).collect::<BTreeSet<_>>(),
        keywords_of_the_grammar()
    );
}
