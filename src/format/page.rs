//! Lines under construction, and the comments and blank lines that are waiting for their place among them.

use unicode_width::UnicodeWidthStr;

use crate::source::{Span, Spanned};
use crate::syntax::Trivia;

const WIDTH: usize = 100;

#[derive(Default)]
struct PageLine<'a> {
    code: String,
    trailing_comment: Option<&'a str>,
    is_comment: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankLines {
    Keep,
    /// Only between comments: at the start of a block or file.
    NotFirst,
    /// Not after the last comment: at the end of a block or file.
    NotLast,
    Drop,
}

pub(super) struct Page<'a> {
    source: Option<&'a str>,
    trivia: &'a [Spanned<Trivia>],
    lines: Vec<PageLine<'a>>,
    pub indent: usize,
    /// Inside a block that stays on one line.
    pub on_one_line: bool,
}

impl<'a> Page<'a> {
    pub fn new(source: Option<&'a str>, trivia: &'a [Spanned<Trivia>]) -> Self {
        Page { source, trivia, lines: vec![], indent: 0, on_one_line: false }
    }

    pub fn write(&mut self, text: &str) {
        self.lines.last_mut().expect("a line has been begun").code += text;
    }

    /// For `write!`.
    pub fn write_fmt(&mut self, text: std::fmt::Arguments) {
        self.write(&text.to_string());
    }

    /// Whether the source has a line end between two offsets.
    pub fn breaks_between(&self, start: u32, end: u32) -> bool {
        self.source.is_some_and(|source| source[start as usize..end as usize].contains('\n'))
    }

    pub fn begins_with(&self, span: Span, word: &str) -> bool {
        let typed = self.source.and_then(|source| source[span.range()].get(..word.len()));
        typed.is_some_and(|typed| typed.eq_ignore_ascii_case(word))
    }

    pub fn follows(&self, span: Span, word: &str) -> bool {
        let before = self.source.map_or("", |source| source[..span.start as usize].trim_end());
        before.get(before.len().saturating_sub(word.len())..).is_some_and(|typed| typed.eq_ignore_ascii_case(word))
    }

    pub fn has_comment_before(&self, offset: u32) -> bool {
        let mut due = self.trivia.iter().take_while(|trivia| trivia.span.start < offset);
        !self.on_one_line && due.any(|trivia| trivia.value != Trivia::BlankLine)
    }

    /// Places the comments and blank lines that come before an offset.
    pub fn flush(&mut self, offset: u32, indent: usize, blank_lines: BlankLines) {
        let (due, later) = self.trivia.split_at(self.trivia.partition_point(|trivia| trivia.span.start < offset));
        self.trivia = later;
        let mut may_be_blank = matches!(blank_lines, BlankLines::Keep | BlankLines::NotLast);
        for trivia in due {
            let text = self.source.unwrap_or_default()[trivia.span.range()].trim_end();
            match (trivia.value, self.lines.last_mut()) {
                (Trivia::BlankLine, Some(last)) if may_be_blank && !last.code.is_empty() => {
                    self.lines.push(PageLine::default())
                }
                (Trivia::BlankLine, _) => {}
                (Trivia::TrailingComment, Some(last @ PageLine { trailing_comment: None, is_comment: false, .. }))
                    if !last.code.is_empty() =>
                {
                    last.trailing_comment = Some(text);
                }
                _ => {
                    let code = " ".repeat(indent) + text;
                    self.lines.push(PageLine { code, trailing_comment: None, is_comment: true });
                    may_be_blank = blank_lines != BlankLines::Drop;
                }
            }
        }
        if blank_lines == BlankLines::NotLast {
            self.lines.pop_if(|last| last.code.is_empty());
        }
    }

    /// Begins the line of whatever starts at an offset.
    pub fn begin_line(&mut self, offset: u32, indent: usize, blank_lines: BlankLines) {
        self.flush(offset, indent, blank_lines);
        self.lines.push(PageLine { code: " ".repeat(indent), ..PageLine::default() });
    }

    /// Writes a comma list. It breaks where the source did, or where it gets too wide, and hangs under its first item.
    pub fn list(&mut self, items: impl Iterator<Item = (String, Span)>) {
        let first_column = self.lines.last().map_or(0, |line| line.code.width());
        let hang = first_column.min(self.indent + 16);
        let (mut column, mut previous) = (first_column, None::<Span>);
        for (text, span) in items {
            if let Some(previous) = previous {
                self.write(",");
                column += 2;
                if self.breaks_between(previous.end, span.start) || column + text.width() >= WIDTH && !self.on_one_line
                {
                    self.begin_line(span.start, hang, BlankLines::Drop);
                    column = hang;
                } else {
                    self.write(" ");
                }
            }
            self.write(&text);
            (column, previous) = (column + text.width(), Some(span));
        }
    }

    /// The text, with the trailing comments of neighbouring lines in one column.
    pub fn finish(mut self) -> String {
        self.flush(u32::MAX, 0, BlankLines::NotLast);
        let mut text = String::new();
        for run in self.lines.chunk_by(|a, b| a.trailing_comment.is_some() && b.trailing_comment.is_some()) {
            let column = run.iter().map(|line| line.code.width()).filter(|&width| width <= WIDTH).max().unwrap_or(0);
            for line in run {
                text += &line.code;
                if let Some(comment) = line.trailing_comment {
                    text += &" ".repeat(column.saturating_sub(line.code.width()) + 2);
                    text += comment;
                }
                text.push('\n');
            }
        }
        text
    }
}
