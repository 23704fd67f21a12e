//! What the editor tells of its buffers, files and folders.

use gen_lsp_types as types;
use serde_json::Value;

use super::paths;
use super::wire::{Refusal, parameters};
use super::workspace::Workspace;
use crate::diagnostic::thousands;

/// Many answers repeat an address. This is the length that RFC 9110 asks everybody to take.
const MOST_ADDRESS_BYTES: usize = 8000;

/// Returns the document that was closed, if one was.
pub(super) fn follow(workspace: &mut Workspace, method: &str, params: Value) -> Result<Option<types::Uri>, Refusal> {
    match method {
        "textDocument/didOpen" => {
            let types::DidOpenTextDocumentParams { text_document: opened } = parameters(params)?;
            check_length(&opened.uri)?;
            workspace.open(opened.uri, opened.version, opened.text);
        }
        "textDocument/didChange" => {
            let types::DidChangeTextDocumentParams { text_document: changed, content_changes } = parameters(params)?;
            workspace.change(&changed.text_document_identifier.uri, changed.version, content_changes);
        }
        "textDocument/didClose" => {
            let types::DidCloseTextDocumentParams { text_document: closed } = parameters(params)?;
            workspace.close(&closed.uri);
            return Ok(Some(closed.uri));
        }
        "textDocument/didSave" => workspace.reread_bases(),
        "workspace/didChangeWatchedFiles" => {
            let types::DidChangeWatchedFilesParams { changes } = parameters(params)?;
            changes.iter().for_each(|change| workspace.path_changed(&change.uri));
        }
        "workspace/didCreateFiles" | "workspace/didDeleteFiles" => {
            // The two have the same fields.
            let types::DeleteFilesParams { files } = parameters(params)?;
            files.iter().for_each(|file| workspace.path_changed(&file.uri));
        }
        "workspace/didRenameFiles" => {
            let types::RenameFilesParams { files } = parameters(params)?;
            files.iter().for_each(|file| workspace.path_moved(&file.old_uri, &file.new_uri));
        }
        "workspace/didChangeWorkspaceFolders" => {
            let types::DidChangeWorkspaceFoldersParams { event } = parameters(params)?;
            let path = |folder: &types::WorkspaceFolder| paths::path_of(&folder.uri);
            let removed: Vec<_> = event.removed.iter().filter_map(path).collect();
            workspace.folders.retain(|folder| !removed.contains(folder));
            workspace.folders.extend(event.added.iter().filter_map(path));
            // This may be all that an editor says of a project whose folder was renamed.
            workspace.reread_bases();
        }
        _ => {}
    }
    Ok(None)
}

pub(super) fn check_length(uri: &types::Uri) -> Result<(), Refusal> {
    match uri.0.len() {
        ..=MOST_ADDRESS_BYTES => Ok(()),
        _ => Err(Refusal::invalid(format!("an address may have {} bytes at most", thousands(MOST_ADDRESS_BYTES)))),
    }
}
