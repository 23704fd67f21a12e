//! A place in a file, as people and other programs count.

use std::ops::Range;

use crate::source::{Sources, Span};

/// A stretch of a file. Lines and columns count from 1, columns in characters, and an end is just past the last one.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The [name](crate::Source::name) of the file.
    pub file: String,
    /// Where it begins.
    pub line: usize,
    /// In that line.
    pub column: usize,
    /// Where it ends.
    pub end_line: usize,
    /// In that line.
    pub end_column: usize,
    /// In [`Source::text`](crate::Source::text), which has `\n` line ends and no byte-order mark.
    #[serde(skip)]
    pub bytes: Range<usize>,
}

impl Location {
    pub(crate) fn of(span: Span, sources: &Sources) -> Location {
        let source = sources.get(span.file);
        let (start, end) = (source.position(span.start as usize), source.position(span.end as usize));
        Location {
            file: source.name().into(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            bytes: span.range(),
        }
    }
}
