//! A syntax tree to tidy text.
//!
//! The formatter chooses spacing, letter case and indentation. It keeps comments, single blank lines, line breaks in
//! lists, and whether a block is on one line, so formatting twice changes nothing.

mod inline;
mod page;
mod statements;

use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Source};
use crate::syntax::{self, File};

/// The file in tidy form, or the faults that kept it from being read whole.
pub(crate) fn format(source: &Source) -> Result<String, Box<Diagnostics>> {
    let mut diagnostics = Vec::new();
    let file = syntax::parse(FileId(0), source.text(), &mut diagnostics);
    match diagnostics.is_empty() {
        true => Ok(page::Page::new(Some(source.text()), &file.trivia).file(&file)),
        false => Err(Box::new(Diagnostics::new(source.clone().into(), diagnostics))),
    }
}

/// A tree that was not parsed from `.snl` text. Its spans are not looked at, and it has no broken statements.
pub(crate) fn print(file: &File) -> String {
    page::Page::new(None, &[]).file(file)
}
