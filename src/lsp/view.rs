//! A document as its editor sees it: places as addresses and ranges, and changes as edits.

use gen_lsp_types::{Location, Position, Uri};
use serde_json::{Map, Value, json};

use super::capabilities::Editor;
use super::positions::PositionFinder;
use super::wire::Refusal;
use super::workspace::{Document, Workspace};
use crate::diagnostic::{Witness, thousands};
use crate::ide::{FileRange, Revision};
use crate::source::Source;

/// For an answer that repeats an address or a new name at every place, and so could dwarf the files.
const MOST_ANSWER_BYTES: usize = 64 << 20;
/// About what a range takes, with its keys.
const PLACE_BYTES: usize = 100;

/// A document, with all that is needed to speak of it.
pub(super) struct View<'w> {
    pub workspace: &'w Workspace,
    pub editor: &'w Editor,
    pub directions: fn(&Witness) -> String,
    pub document: &'w Document,
    pub revision: &'w Revision,
}

/// Refuses an answer that would say `bytes_each` at too many places.
pub(super) fn check_size(places: usize, bytes_each: usize) -> Result<(), Refusal> {
    if places.saturating_mul(PLACE_BYTES + bytes_each) <= MOST_ANSWER_BYTES {
        return Ok(());
    }
    let (places, most) = (thousands(places), MOST_ANSWER_BYTES >> 20);
    Err(Refusal::failed(format!("the answer has {places} places, and would take more than {most} MiB")))
}

impl<'w> View<'w> {
    pub fn offset(&self, position: Position) -> usize {
        self.workspace.encoding.offset(self.revision.edited(), position)
    }

    pub fn finder(&self) -> PositionFinder<'w> {
        self.workspace.encoding.finder(self.revision.edited())
    }

    /// The document keeps the editor's spelling of its address, open or not.
    pub fn uri_of(&self, source: &Source) -> Option<Uri> {
        let is_own = source.name() == self.revision.edited().name();
        if is_own { Some(self.document.uri.clone()) } else { self.workspace.uri_of(source) }
    }

    /// Places in one file should be next to each other, and in order.
    pub fn locations(&self, places: &[FileRange]) -> Result<Vec<Location>, Refusal> {
        let mut locations = vec![];
        for in_file in places.chunk_by(|a, b| a.source.is(&b.source)) {
            let Some(uri) = self.uri_of(&in_file[0].source) else { continue };
            check_size(places.len(), uri.0.len())?;
            let mut finder = self.workspace.encoding.finder(&in_file[0].source);
            locations.extend(in_file.iter().map(|place| Location::new(uri.clone(), finder.range(place.range.clone()))));
        }
        Ok(locations)
    }

    /// Writes the text at each place. With versions, the editor can refuse an edit that came too late.
    pub fn workspace_edit(&self, places: &[Location], text: &str) -> Value {
        let files = places.chunk_by(|a, b| a.uri == b.uri).map(|in_file| {
            let edits = in_file.iter().map(|place| json!({"range": place.range, "newText": text}));
            (&in_file[0].uri, edits.collect::<Value>())
        });
        if !self.editor.versions_edits {
            return json!({"changes": files.map(|(uri, edits)| (uri.0.clone(), edits)).collect::<Map<_, _>>()});
        }
        let versioned = files.map(|(uri, edits)| {
            let version = self.workspace.get(uri).map(|open| open.version);
            json!({"textDocument": {"uri": uri, "version": version}, "edits": edits})
        });
        json!({"documentChanges": versioned.collect::<Value>()})
    }
}
