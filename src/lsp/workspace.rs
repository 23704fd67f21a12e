//! The open documents, and which of them must be compiled again when a file changes.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gen_lsp_types::{PublishDiagnosticsParams, TextDocumentContentChangeEvent as Change, Uri};
use tempfile::TempDir;

use super::files::Files;
use super::paths;
use super::positions::Encoding;
use crate::ide::{self, Effort, Exploration, Revision};
use crate::source::{Disk, Loader, NoFiles, Source};

/// How long the diagnostics of a game that compiles wait for its exploration. Most games need less, so that an edit
/// brings one complete set.
const GRACE: Duration = Duration::from_millis(20);

pub(super) struct Document {
    pub uri: Uri,
    pub version: i32,
    /// Named by its path; by the game's name for the copy of a built-in; else by its address.
    source: Source,
    identity: Option<PathBuf>,
    has_crlf: bool,
    /// Whether the text, or a base, has changed since `revision` was made.
    is_stale: bool,
    /// The paths of each base that was looked for, found or not.
    bases: Vec<PathBuf>,
    pub revision: Arc<Revision>,
    pub findings: Exploration,
    /// The exploration that this version needs next.
    pub wanted: Option<Effort>,
    /// When to tell the editor of the diagnostics.
    pub due: Option<Instant>,
    pub published: Option<PublishDiagnosticsParams>,
}

#[derive(Default)]
pub(super) struct Workspace {
    pub documents: Vec<Document>,
    pub encoding: Encoding,
    /// The folders that the editor has opened as a project.
    pub folders: Vec<PathBuf>,
    /// Read-only copies of the built-in games, for editors to open. Made on first need, and removed at the end.
    copies: OnceCell<Option<TempDir>>,
}

impl Document {
    fn set_text(&mut self, text: String, encoding: Encoding) {
        // `Source` would drop a byte-order mark, but an editor that sends one counts it in its columns.
        let text = match text.strip_prefix('\u{FEFF}') {
            Some(rest) => " ".repeat(encoding.width("\u{FEFF}") as usize) + rest,
            None => text,
        };
        self.source = Source::new(self.source.name(), text);
    }

    fn apply(&mut self, change: Change, encoding: Encoding) {
        let text = match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => {
                self.has_crlf = whole.text.contains("\r\n");
                whole.text
            }
            Change::TextDocumentContentChangePartial(part) => {
                let [start, end] = [part.range.start, part.range.end].map(|at| encoding.offset(&self.source, at));
                [&self.source.text()[..start], &part.text, &self.source.text()[end.max(start)..]].concat()
            }
        };
        self.set_text(text, encoding);
    }
}

impl Workspace {
    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.documents.iter().find(|document| document.uri == *uri)
    }

    /// The open document of this file, however its address is spelt.
    pub fn find(&self, uri: &Uri) -> Option<&Document> {
        self.get(uri).or_else(|| {
            let identity = Some(paths::identity(&paths::path_of(uri)?));
            self.documents.iter().find(|document| document.identity == identity)
        })
    }

    /// A file that is not open, compiled as it is on disk now.
    pub fn read(&self, uri: &Uri) -> io::Result<Document> {
        let path = paths::path_of(uri).ok_or_else(|| io::Error::other("it is not a file of this machine"))?;
        let mut document = self.document(uri.clone(), 0, Disk.load("", &path.to_string_lossy())?.text().into());
        document.revision = Arc::new(Revision::new(document.source.clone(), &Files::knowing(self.buffers())));
        Ok(document)
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        self.close(&uri);
        self.documents.push(self.document(uri, version, text));
    }

    fn document(&self, uri: Uri, version: i32, text: String) -> Document {
        let path = paths::path_of(&uri);
        let identity = path.as_deref().map(paths::identity);
        let name = match (identity.as_deref().and_then(|file| self.copied_game(file)), path) {
            (Some(game), _) => game.name().into(),
            (None, Some(path)) => path.to_string_lossy().into(),
            (None, None) => format!("<{uri}>"),
        };
        let source = Source::new(name, "");
        let mut document = Document {
            uri,
            version,
            revision: Arc::new(Revision::new(source.clone(), &NoFiles)),
            source,
            identity,
            has_crlf: text.contains("\r\n"),
            is_stale: true,
            bases: vec![],
            findings: Exploration::default(),
            wanted: None,
            due: None,
            published: None,
        };
        document.set_text(text, self.encoding);
        document
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) {
        let Some(document) = self.documents.iter_mut().find(|document| document.uri == *uri) else { return };
        changes.into_iter().for_each(|change| document.apply(change, self.encoding));
        (document.version, document.is_stale) = (version, true);
        self.path_changed(uri);
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.retain(|document| document.uri != *uri);
        self.path_changed(uri);
    }

    /// Marks the documents that extend this file, or a file in this folder, at any remove.
    pub fn path_changed(&mut self, uri: &Uri) {
        let Some(path) = paths::path_of(uri) else { return };
        let identity = paths::identity(&path);
        let is_within = |base: &PathBuf| base.starts_with(&identity) || base.starts_with(&path);
        self.documents.iter_mut().for_each(|document| document.is_stale |= document.bases.iter().any(is_within));
    }

    /// Open documents stay where they are: the editor closes them, and opens them again at the new place.
    pub fn path_moved(&mut self, old: &Uri, new: &Uri) {
        self.path_changed(old);
        self.path_changed(new);
        let Some((old, new)) = paths::path_of(old).zip(paths::path_of(new)) else { return };
        for folder in &mut self.folders {
            if let Ok(rest) = folder.strip_prefix(&old) {
                *folder = new.join(rest);
            }
        }
    }

    /// Not every editor tells of changes on disk, so this is for when an old copy of a base would do harm.
    pub fn reread_bases(&mut self) {
        self.documents.iter_mut().for_each(|document| document.is_stale |= !document.bases.is_empty());
    }

    /// Compiles what is stale.
    pub fn refresh(&mut self) {
        while let Some(index) = self.documents.iter().position(|document| document.is_stale) {
            self.documents[index].is_stale = false;
            let loader = Files::knowing(self.buffers());
            let revision = Arc::new(Revision::new(self.documents[index].source.clone(), &loader));
            let document = &mut self.documents[index];
            document.findings.carry_over(&document.revision, &revision);
            document.wanted = revision.compiles().then_some(Effort::Quick);
            let due = Instant::now() + if revision.compiles() { GRACE } else { Duration::ZERO };
            document.due = Some(document.due.map_or(due, |earlier| earlier.min(due)));
            (document.revision, document.bases) = (revision, loader.sought.into_inner());
        }
    }

    fn buffers(&self) -> impl Iterator<Item = (PathBuf, Source)> {
        self.documents.iter().filter_map(|document| Some((document.identity.clone()?, document.source.clone())))
    }

    /// The games that may share a base with this one: those that are open, in the project, or beside one of its files.
    pub fn neighbours(&self, game: &Revision) -> Vec<Revision> {
        let own = || game.sources().map(|source| (Path::new(source.name()), source)).filter(|own| own.0.is_absolute());
        let own_folders: BTreeSet<_> = own().filter_map(|(path, _)| path.parent()).collect();
        let beside = own_folders.into_iter().flat_map(|folder| Disk::rule_files(folder, 1));
        let below = self.folders.iter().flat_map(|folder| Disk::rule_files(folder, usize::MAX));
        let own_files = own().map(|(path, source)| (paths::identity(path), source.clone()));
        let files = Files::knowing(own_files.chain(self.buffers()));
        let on_disk = beside.chain(below).filter_map(|path| files.read(&path.ok()?).ok());
        let open = self.documents.iter().map(|document| document.source.clone());
        let mut seen = BTreeSet::from([game.edited().name().to_string()]);
        let sources = open.chain(on_disk).filter(|source| seen.insert(source.name().into()));
        sources.map(|source| Revision::new(source, &files)).collect()
    }

    fn document_of(&self, source: &Source) -> Option<&Document> {
        self.documents.iter().find(|document| document.source.name() == source.name())
    }

    /// `None` for a built-in game if there is nowhere to put its copy.
    pub fn uri_of(&self, source: &Source) -> Option<Uri> {
        match self.document_of(source) {
            Some(document) => Some(document.uri.clone()),
            None if ide::is_built_in(source) => self.copy_of(source).map(|path| paths::uri_of(&path)),
            None => Some(paths::uri_of(Path::new(source.name()))),
        }
    }

    /// Text for a file, with the line ends that it has in its buffer, or else on disk.
    pub fn with_line_ends(&self, source: &Source, text: &str) -> String {
        let has_crlf = || match self.document_of(source) {
            Some(document) => document.has_crlf,
            // In UTF-16, a zero stands between the two.
            None => std::fs::read(source.name())
                .is_ok_and(|bytes| bytes.windows(3).any(|three| three.ends_with(b"\r\n") || three == b"\r\0\n")),
        };
        if text.contains('\n') && has_crlf() { text.replace('\n', "\r\n") } else { text.into() }
    }

    fn copy_of(&self, game: &Source) -> Option<PathBuf> {
        let folder = self.copies.get_or_init(|| TempDir::with_prefix("snl-built-in-").ok()).as_ref()?;
        let path = folder.path().join(game.name()).with_extension("snl");
        if !path.exists() {
            std::fs::write(&path, game.text()).ok()?;
            let mut permissions = path.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&path, permissions).ok()?;
        }
        Some(path)
    }

    fn copied_game(&self, file: &Path) -> Option<Source> {
        let folder = paths::identity(self.copies.get()?.as_ref()?.path());
        ide::built_in(file.strip_prefix(folder).ok()?.file_stem()?.to_str()?)
    }
}
