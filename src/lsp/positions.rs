//! Byte offsets to and from the protocol's lines and columns.

use gen_lsp_types::{Position, Range};

use crate::source::Source;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn from_name(name: &str) -> Option<Encoding> {
        [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32].into_iter().find(|encoding| encoding.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "utf-8",
            Encoding::Utf16 => "utf-16",
            Encoding::Utf32 => "utf-32",
        }
    }

    fn units(self, character: char) -> u32 {
        match self {
            Encoding::Utf8 => character.len_utf8() as u32,
            Encoding::Utf16 => character.len_utf16() as u32,
            Encoding::Utf32 => 1,
        }
    }

    pub fn width(self, text: &str) -> u32 {
        text.chars().map(|character| self.units(character)).sum()
    }

    pub fn offset(self, source: &Source, position: Position) -> usize {
        source.offset(position.line as usize, position.character as usize, |character| self.units(character) as usize)
    }

    pub fn finder(self, source: &Source) -> PositionFinder<'_> {
        PositionFinder { source, encoding: self, offset: 0, position: Position::default() }
    }
}

/// Measures each offset from the one before, so that many on one huge line take no longer than the line.
pub(super) struct PositionFinder<'s> {
    source: &'s Source,
    encoding: Encoding,
    offset: usize,
    position: Position,
}

impl PositionFinder<'_> {
    pub fn position(&mut self, offset: usize) -> Position {
        let line = self.source.line_of(offset);
        if line != self.position.line as usize {
            (self.offset, self.position) = (self.source.line_range(line).start, Position::new(line as u32, 0));
        }
        let between = self.encoding.width(&self.source.text()[offset.min(self.offset)..offset.max(self.offset)]);
        let column = &mut self.position.character;
        *column = if offset < self.offset { *column - between } else { *column + between };
        self.offset = offset;
        self.position
    }

    pub fn range(&mut self, range: std::ops::Range<usize>) -> Range {
        Range::new(self.position(range.start), self.position(range.end))
    }
}
