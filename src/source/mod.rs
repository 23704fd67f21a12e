//! Files, places in them, and the `Loader` through which bases, spreadsheets and pictures are read.
//!
//! A `Source` always has `\n` line ends and no byte-order mark, so nothing downstream deals with either.

mod decode;
mod kept;
mod loader;
pub(crate) mod rows;
mod sheet;
#[cfg(feature = "workbooks")]
mod workbook;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub(crate) use decode::{encode_after, encode_like};
pub(crate) use kept::{Keeper, KeptFile, KeptFiles, SheetForm, WorkbookRest};
pub use loader::{Disk, Loader, NoFiles};
pub(crate) use loader::{Root, path_from, tidy_path};
pub(crate) use sheet::sheet_text;

/// The largest file that snl reads, in bytes.
pub(crate) const MAX_FILE_BYTES: usize = 32 << 20;
/// The most text in a file, its bases and their spreadsheets together.
pub(crate) const MAX_TOTAL_BYTES: usize = 2 * MAX_FILE_BYTES;

const BLOCK: usize = 256;

/// The index of a file among the [`Sources`] of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub u32);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Span {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A value and the place where it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// A line and a column, both counted from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// The text of one file, with the name that diagnostics show. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Source(Arc<SourceContents>);

#[derive(Debug, Default)]
struct SourceContents {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<u32>>,
    /// How many characters come before each block of [`BLOCK`] bytes, so that a column on a huge line is quick to find.
    block_characters: OnceLock<Vec<u32>>,
}

impl Source {
    /// A source from text. Windows and old Mac line ends are accepted.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        let mut text = text.into();
        if text.starts_with('\u{FEFF}') {
            text.remove(0);
        }
        let text = with_plain_line_ends(text);
        Source(Arc::new(SourceContents { name: name.into(), text, ..SourceContents::default() }))
    }

    /// A source from the bytes of a file: UTF-8, UTF-16 with a byte-order mark, or a code page such as Windows-1252.
    ///
    /// # Errors
    /// With [`std::io::ErrorKind::InvalidData`] if the bytes are not text.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> std::io::Result<Source> {
        Ok(Source::new(name, decode::decode(bytes, decode::RULE_FILE)?))
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file's text, with `\n` line ends.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Whether this is a clone of `other`.
    pub(crate) fn is(&self, other: &Source) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn line_starts(&self) -> &[u32] {
        self.0.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text().match_indices('\n').map(|(at, _)| at as u32 + 1)).collect()
        })
    }

    /// The line that holds a byte, counted from 0.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// The bytes of a line without its line end; empty at the end of the text if there is no such line.
    pub(crate) fn line_range(&self, line: usize) -> Range<usize> {
        let (starts, length) = (self.line_starts(), self.text().len());
        let start = starts.get(line).map_or(length, |&start| start as usize);
        start..starts.get(line.saturating_add(1)).map_or(length, |&next| next as usize - 1)
    }

    /// The byte at a line and column, both from 0, where a character takes `units` columns. A place past the end of
    /// its line is that end, and one inside a character is that character's start.
    pub(crate) fn offset(&self, line: usize, column: usize, units: impl Fn(char) -> usize) -> usize {
        let (line, mut passed) = (self.line_range(line), 0);
        let at = self.text()[line.clone()].char_indices().find(|&(_, character)| {
            passed += units(character);
            passed > column
        });
        at.map_or(line.end, |(at, _)| line.start + at)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        let column = self.characters_before(offset) - self.characters_before(self.line_range(line).start);
        Position { line: line + 1, column: column + 1 }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        let bytes = self.text().as_bytes();
        let blocks = self.0.block_characters.get_or_init(|| {
            let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count(block) as u32;
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        blocks[offset / BLOCK] as usize + count(&bytes[offset - offset % BLOCK..offset])
    }
}

/// The files of one game. The first is the one that was asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, source: Source) -> FileId {
        self.0.push(source);
        FileId(self.0.len() as u32 - 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.0.len() as u32).map(FileId)
    }

    /// `None` for the `.snl` text of a board that was imported.
    pub fn id_of(&self, source: &Source) -> Option<FileId> {
        self.0.iter().position(|known| known.is(source)).map(|index| FileId(index as u32))
    }

    pub fn get(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.file).text()[span.range()]
    }
}

impl From<Source> for Sources {
    fn from(source: Source) -> Sources {
        Sources(vec![source])
    }
}

/// Whether a character could command a terminal or reorder the text around it.
pub(crate) fn is_unprintable(character: char) -> bool {
    let reorders = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    reorders || character.is_control() && !matches!(character, '\n' | '\t')
}

/// Users' text, made safe to print: unprintable characters become `�`.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_unprintable) { text.replace(is_unprintable, "\u{FFFD}").into() } else { text.into() }
}

/// A name or a label, made unable to begin a line of its own.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];
    if text.contains(LINE_ENDS) { text.replace(LINE_ENDS, " ").into() } else { text.into() }
}

fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// A name as part of a file's name: in lower case, with `_` for each run of other signs than letters and digits.
pub(crate) fn slug(name: &str) -> String {
    let mut slug: Vec<char> =
        name.to_lowercase().chars().map(|one| if one.is_alphanumeric() { one } else { '_' }).collect();
    slug.dedup_by(|a, b| (*a, *b) == ('_', '_'));
    slug.into_iter().collect()
}

/// Where the line that holds a byte begins.
pub(crate) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// The text, or its first so many bytes and `…`.
pub(crate) fn abridged(text: &str, bytes: usize) -> Cow<'_, str> {
    if text.len() > bytes { format!("{}…", &text[..text.floor_char_boundary(bytes)]).into() } else { text.into() }
}
