//! Boards in other formats, to a syntax tree whose spans point into the user's own files.
//!
//! The readers in `text` and `json` fill in one `Draft`, which becomes the tree. A file is read only if one shape
//! accounts for every number in it that could be the end of a jump or the size. So a reader never drops a number under a
//! name that it does not know: it hands it to `Notes::pass_over` or to `SpareNumbers`, and the number is weighed once the
//! board is known.

mod detect;
mod draft;
mod faults;
mod field;
mod json;
mod matrix;
mod notes;
mod record;
mod size;
mod snippet;
mod spare;
mod text;
mod words;

use draft::{DeclaredKind, Draft};
use faults::{clash, fault, refuse};
use field::Field;
use notes::{Grouping, Notes};
use snippet::{Snippet, Unescaped};
use words::{BoardPart, Heading, KindWord, Role, Words};

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::error::Error;
use crate::source::{MAX_FILE_BYTES, Source, Sources, Span, printable};
use crate::{format, syntax};

/// A reader stops at its first fault, because what follows a misread line means little.
type Read<T = ()> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum BoardFormat {
    /// A count and pairs for snakes, the same for ladders, then names
    Interview,
    /// A square of numbers, with -1 for a plain cell
    Matrix,
    /// A jump on each row
    #[cfg_attr(feature = "cli", value(alias = "tsv"))]
    Csv,
    /// Pairs, maps, objects or tiles
    Json,
}

/// What the user knows better than the files do.
#[derive(Clone, Copy, Default)]
pub(crate) struct ImportOptions {
    pub format: Option<BoardFormat>,
    pub size: Option<u32>,
}

pub(crate) struct Imported {
    pub sources: Sources,
    pub tree: syntax::File,
    /// The tree as tidy `.snl`.
    pub text: String,
    /// Sentences of one line, each beginning with its place.
    pub notes: Vec<String>,
}

/// Turns a board in another format into tidy `.snl` text.
///
/// The format is told from the content: counts and pairs as in coding interviews, a square matrix, CSV or JSON.
/// Whatever is left out is told in comments at the top. [`Game::parse`](crate::Game::parse) compiles the text, and
/// finds the faults that any board can have, such as a loop of jumps.
///
/// ```
/// let rules = snl::import("from,to\n8,52\n40,7\n")?;
/// assert_eq!(rules, "board 100\nsnake 40 -> 7\nladder 8 -> 52\n");
/// # Ok::<(), snl::Error>(())
/// ```
///
/// # Errors
/// If the text holds no board, can be read in two ways, or contradicts itself.
pub fn import(text: &str) -> Result<String, Error> {
    let Imported { text, notes, .. } = read(vec![Source::new("board", text)], ImportOptions::default())?;
    Ok(notes.iter().map(|note| format!("# {note}\n")).collect::<String>() + &text)
}

/// As [`read`], for a file that may as well hold rules. Nothing is returned if it does, good or faulty.
pub(crate) fn read_unless_rules(source: &Source) -> Option<Result<Imported, Error>> {
    let read = (!detect::is_rule_file(source)).then(|| read(vec![source.clone()], ImportOptions::default()));
    read.filter(|read| read.is_ok() || detect::is_meant_as_a_board(source))
}

/// Reads one board from one or more files.
pub(crate) fn read(files: Vec<Source>, options: ImportOptions) -> Result<Imported, Error> {
    let mut sources = Sources::default();
    let mut draft = Draft::default();
    let mut faults = vec![];
    for (number, source) in (1..).zip(&files) {
        let beginning = Span::new(sources.add(source.clone()), 0..0);
        let is_last = number == files.len() && faults.is_empty();
        let read = read_file(beginning, source, options.format, &mut draft);
        faults.extend(read.and_then(|()| draft.end_file(beginning, source.name(), is_last)).err().map(|fault| *fault));
    }
    let tree = if faults.is_empty() { draft.finish(options.size) } else { Err(faults) };
    let tree = tree.map_err(|faults| Diagnostics::new(sources.clone(), faults))?;
    let notes = draft.notes.told.iter().map(|(span, text)| {
        let source = sources.get(span.file);
        let note = format!("{}:{}: {text}", source.name(), source.position(span.start as usize).line);
        printable(&note).replace('\n', " ")
    });
    Ok(Imported { notes: notes.collect(), text: format::print(&tree), tree, sources })
}

fn read_file(beginning: Span, source: &Source, format: Option<BoardFormat>, draft: &mut Draft) -> Read {
    if source.text().len() > MAX_FILE_BYTES {
        let message = "this file is larger than 32 MiB, the most that snl reads";
        return Err(Box::new(Diagnostic::new(Code::LimitExceeded, message).label(beginning, "not read")));
    }
    if detect::is_rule_file(source) {
        let help = "every command reads it as it is, and tells of any mistakes in it";
        return refuse(format!("{} is a rule file already", source.name()), beginning, "not another format", help);
    }
    let whole = Snippet::whole(beginning.file, source);
    draft.begin_file(source.name());
    match format {
        Some(BoardFormat::Json) => json::read(whole, format, draft),
        None | Some(BoardFormat::Matrix) if json::is_meant(whole) => json::read(whole, format, draft),
        _ => text::read(whole, format, draft),
    }
}
