//! The Language Server Protocol, and nothing of the language: that is `ide`.
//!
//! One thread reads messages, one explores a game, and the main loop does the rest. It compiles only when no message
//! is waiting or a request needs it, so a burst of edits costs one compilation.

mod answers;
mod capabilities;
mod diagnostics;
mod explorer;
mod files;
mod notifications;
mod paths;
mod positions;
mod view;
mod wire;
mod workspace;

use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use capabilities::Editor;
use explorer::Explorer;
use gen_lsp_types as types;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use view::View;
use wire::{Malformed, Refusal, parameters};
use workspace::{Document, Workspace};

use crate::diagnostic::Witness;
use crate::ide::{Effort, Exploration};

/// How a session ended.
pub(crate) enum Ending {
    ShutDown,
    /// The editor left without `shutdown`.
    Abandoned,
    Unreadable(io::Error),
}

enum Event {
    Received(Result<Message, Malformed>),
    InputEnded(Option<io::Error>),
    /// `None` if the check did not come to its end.
    Explored(Option<Exploration>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct LanguageServer<W> {
    output: W,
    phase: Phase,
    editor: Editor,
    workspace: Workspace,
    explorer: Explorer,
    directions: fn(&Witness) -> String,
}

/// Serves one editor until it leaves. `directions` words the line that tells how to reach a fault. An error is a failed
/// write.
pub(crate) fn serve(
    mut input: impl BufRead + Send + 'static,
    output: impl Write,
    directions: fn(&Witness) -> String,
) -> io::Result<Ending> {
    let (sender, events) = mpsc::channel();
    let explorer = Explorer::new(sender.clone());
    spawn(move || {
        let error = loop {
            match wire::read(&mut input) {
                Ok(Some(message)) => drop(sender.send(Event::Received(message))),
                end => break end.err(),
            }
        };
        let _ = sender.send(Event::InputEnded(error));
    })?;
    let (editor, workspace) = Default::default();
    LanguageServer { output, phase: Phase::Starting, editor, workspace, explorer, directions }.run(&events)
}

/// With the stack of a main thread, so that the deepest rules that `snl check` takes are safe here too.
fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    std::thread::Builder::new().stack_size(8 << 20).spawn(work).map(drop)
}

/// A fault in snl itself costs one answer, not the session.
fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    let refusal = |_| Err(Refusal(ErrorCode::InternalError, "a fault in snl; its log has the details".into()));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(refusal)
}

impl<W: Write> LanguageServer<W> {
    fn run(mut self, events: &Receiver<Event>) -> io::Result<Ending> {
        loop {
            let event = match events.try_recv() {
                Ok(event) => Some(event),
                Err(_) => match self.catch_up()? {
                    Some(due) => events.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
                    None => events.recv().ok(),
                },
            };
            match event {
                None => {}
                Some(Event::Explored(findings)) => self.explorer.finish(findings, &mut self.workspace.documents),
                Some(Event::Received(Err(malformed))) => malformed.answer(&mut self.output)?,
                Some(Event::Received(Ok(Message::Response(_)))) => {}
                Some(Event::Received(Ok(Message::Request(request)))) => self.respond(request)?,
                Some(Event::Received(Ok(Message::Notification(note)))) if note.method != "exit" => self.take(note)?,
                Some(Event::InputEnded(Some(error))) => return Ok(Ending::Unreadable(error)),
                Some(_) if self.phase == Phase::ShutDown => return Ok(Ending::ShutDown),
                Some(_) => return Ok(Ending::Abandoned),
            }
        }
    }

    /// Compiles, starts a check and publishes diagnostics. Returns when more of them will be due.
    fn catch_up(&mut self) -> io::Result<Option<Instant>> {
        while catch_unwind(AssertUnwindSafe(|| self.workspace.refresh())).is_err() {}
        self.explorer.attend_to(&self.workspace.documents);
        for index in 0..self.workspace.documents.len() {
            if self.workspace.documents[index].due.take_if(|due| *due <= Instant::now()).is_none() {
                continue;
            }
            let document = &self.workspace.documents[index];
            if let Ok(diagnostics) = guarded(|| Ok(self.view(document).diagnostics()))
                && document.published.as_ref() != Some(&diagnostics)
            {
                self.notify("textDocument/publishDiagnostics", json!(diagnostics))?;
                self.workspace.documents[index].published = Some(diagnostics);
            }
        }
        Ok(self.workspace.documents.iter().filter_map(|document| document.due).min())
    }

    fn view<'s>(&'s self, document: &'s Document) -> View<'s> {
        let LanguageServer { workspace, editor, directions, .. } = self;
        View { workspace, editor, directions: *directions, document, revision: &document.revision }
    }

    fn notify(&mut self, method: &str, params: Value) -> io::Result<()> {
        Message::from(Notification { method: method.into(), params }).write(&mut self.output)
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        if method == "textDocument/rename" {
            self.workspace.reread_bases();
        }
        self.catch_up()?;
        let response = match guarded(|| self.answer(&method, params)) {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(Refusal(code, reason)) => Response::new_err(id, code as i32, reason),
        };
        Message::from(response).write(&mut self.output)
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => {
                self.editor = Editor::new(&params);
                (self.phase, self.workspace.encoding) = (Phase::Serving, self.editor.encoding);
                self.workspace.folders = capabilities::folders(&params);
                Ok(self.editor.offer())
            }
            (Phase::Starting, _) => Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first".into())),
            (Phase::ShutDown, _) => Err(Refusal(ErrorCode::InvalidRequest, "the server has shut down".into())),
            (Phase::Serving, "initialize") => Err(Refusal(ErrorCode::InvalidRequest, "`initialize` comes once".into())),
            (Phase::Serving, "shutdown") => {
                // Editors may kill the process from here on, so the copies of built-in games go now.
                (self.phase, self.workspace) = (Phase::ShutDown, Workspace::default());
                Ok(Value::Null)
            }
            (Phase::Serving, _) => self.answer_about_document(method, params),
        }
    }

    fn answer_about_document(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let answer = answers::handler(method)?;
        let types::TextDocumentIdentifier { uri } = parameters(params["textDocument"].clone())?;
        notifications::check_length(&uri)?;
        if let Some(open) = self.workspace.find(&uri) {
            return answer(&self.view(open), params);
        }
        let unreadable = |error| Refusal::invalid(format!("{uri} is not open, and cannot be read: {error}"));
        let mut closed = self.workspace.read(&uri).map_err(unreadable)?;
        if method == "textDocument/codeAction" {
            closed.findings = closed.revision.explore(Effort::Quick, &false.into()).unwrap_or_default();
        }
        answer(&self.view(&closed), params)
    }

    fn take(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        if self.phase != Phase::Serving {
            return Ok(());
        }
        if method == "initialized" && self.editor.watches_files {
            // The server's only request. Nothing depends on the editor's answer.
            let request = Request::new(1.into(), "client/registerCapability".into(), capabilities::file_watcher());
            return Message::from(request).write(&mut self.output);
        }
        match notifications::follow(&mut self.workspace, &method, params) {
            Ok(None) => Ok(()),
            Ok(Some(closed)) => {
                self.notify("textDocument/publishDiagnostics", json!({"uri": closed, "diagnostics": []}))
            }
            // A notification has no answer to carry the error.
            Err(Refusal(_, reason)) => {
                self.notify("window/logMessage", json!({"type": 1, "message": format!("`{method}`: {reason}")}))
            }
        }
    }
}
