//! A rule file under change. Comments that stood in what is cut out move to the lines above.

use std::ops::Range;

use crate::ide::{EDITED, Edit};
use crate::source::{Span, Spanned, line_start};
use crate::syntax::token::{TokenKind, tokens};
use crate::syntax::{self, File, Statement, Trivia};

/// A list that reaches this column goes on in a new statement.
const WIDTH: usize = 80;
/// Begins the comment over what a switch has written. Nothing else is added to that paragraph.
pub(super) const MARKER: &str = "# House rule: ";
/// Begins the comment that holds a statement that a switch has set aside.
const FORMER: &str = "# Was: ";

#[derive(Clone)]
pub(super) struct RuleText {
    text: String,
    file: std::rc::Rc<File>,
}

pub(super) fn put(span: Span, text: impl Into<String>) -> Edit {
    Edit { span, replacement: text.into() }
}

pub(super) fn at(offset: usize) -> Span {
    Span::new(EDITED, offset..offset)
}

/// What two spellings of some rules share, whatever chance they give a question.
pub(super) fn normal_form(rules: &str) -> Vec<String> {
    let mut words: Vec<String> = vec![];
    for token in tokens(rules).filter(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::LineEnd)) {
        match token.kind {
            TokenKind::String => words.push(token.text.into()),
            _ if token.is("%") => drop(words.pop()),
            _ if token.is_any(&[";", ":", "{", "}", "turn", "turns"]) => {}
            _ => words.push(token.text.to_lowercase()),
        }
    }
    words
}

impl RuleText {
    pub fn new(text: String) -> RuleText {
        RuleText { file: syntax::parse(EDITED, &text, &mut vec![]).into(), text }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn of(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn statements(&self) -> &[Spanned<Statement>] {
        &self.file.statements
    }

    fn comments_in(&self, start: u32, end: u32) -> impl Iterator<Item = &Spanned<Trivia>> {
        let later = &self.file.trivia[self.file.trivia.partition_point(|trivia| trivia.span.start < start)..];
        later.iter().take_while(move |trivia| trivia.span.start < end).filter(|one| one.value != Trivia::BlankLine)
    }

    /// The line that is just this comment.
    pub fn comment(&self, comment: &str) -> Option<Span> {
        let mut comments = self.comments_in(0, u32::MAX).filter(|one| one.value == Trivia::Comment);
        comments.find(|one| self.of(one.span).trim_end() == comment).map(|one| one.span)
    }

    /// The edits may touch, and those that remove may overlap.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) {
        let mut edits: Vec<Edit> = edits.into_iter().collect();
        if edits.is_empty() {
            return;
        }
        edits.sort_by_key(|edit| edit.span);
        let (mut new, mut done) = (String::new(), 0);
        for Edit { span, replacement: text } in edits {
            let start = done.max(span.start as usize);
            new += &self.text[done..start];
            // A comment that is itself the target goes.
            let rescued = self.comments_in(start as u32, span.end).filter(|comment| comment.span.start != span.start);
            let rescued: String = rescued.map(|comment| format!("{}\n", self.of(comment.span))).collect();
            if !rescued.is_empty() {
                new.insert_str(line_start(&new, new.len()), &rescued);
            }
            new += &text;
            done = start.max(span.end as usize);
            let is_before_a_gap = self.text[done..].chars().next().is_none_or(|next| next == '\n');
            if text.is_empty() && new.ends_with("\n\n") && is_before_a_gap {
                new.pop();
            }
        }
        *self = RuleText::new(new + &self.text[done..]);
    }

    /// Takes out a statement or a comment, with its `;`, and with its line if nothing else is there.
    pub fn removal(&self, span: Span) -> Edit {
        const FILLER: [char; 3] = [' ', '\t', ';'];
        let before = self.text[..span.start as usize].trim_end_matches(FILLER);
        let after = self.text[span.end as usize..].trim_start_matches(FILLER);
        let end = self.text.len() - after.len();
        let range = match (before.is_empty() || before.ends_with('\n'), after.is_empty() || after.starts_with('\n')) {
            (true, true) => before.len()..self.text.len().min(end + 1),
            (false, true) => before.len()..end,
            (_, false) => span.start as usize..end,
        };
        put(Span::new(EDITED, range), "")
    }

    /// Gives some items of a statement's list a new text. Those that get an empty one go, and with the last the statement.
    pub fn list_edits(&self, statement: Span, items: &[(Span, Option<String>)]) -> Vec<Edit> {
        let Some(last_kept) = items.iter().rposition(|(_, text)| text.as_deref() != Some("")) else {
            return vec![self.removal(statement)];
        };
        let edit = |(index, (span, text)): (usize, &(Span, Option<String>))| match text.as_deref()? {
            "" if index < last_kept => Some(put(Span { end: items[index + 1].0.start, ..*span }, "")),
            "" => Some(put(Span { start: items[index - 1].0.end, ..*span }, "")),
            text => Some(put(*span, text)),
        };
        items.iter().enumerate().filter_map(edit).collect()
    }

    /// Adds an item to the list that ends at `last`, unless its line is long or a comment tells of what is there.
    pub fn appending(&self, statement: Span, last: Span, item: &str) -> Option<Edit> {
        let (end, line_end) = (last.end as usize, self.line_end(statement.end as usize));
        let has_room = self.text[line_start(&self.text, end)..end].chars().count() + item.len() < WIDTH;
        let has_comment = self.comments_in(statement.end, line_end as u32).next().is_some();
        (has_room && !has_comment && !self.is_written_by_switch(statement)).then(|| put(at(end), format!(", {item}")))
    }

    fn is_written_by_switch(&self, statement: Span) -> bool {
        let above = &self.text[..statement.start as usize];
        above.contains(MARKER) && above.rsplit("\n\n").next().is_some_and(|paragraph| paragraph.contains(MARKER))
    }

    fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length)
    }

    /// The first line end after a statement that is in no other.
    fn end_of_line_of(&self, index: usize) -> usize {
        let mut end = self.line_end(self.statements()[index].span.end as usize);
        for next in &self.statements()[index + 1..] {
            if next.span.start as usize > end {
                break;
            }
            end = end.max(self.line_end(next.span.end as usize));
        }
        end
    }

    /// Adds lines under the last statement that is like them; or else as a paragraph, ahead of the tests.
    pub fn add(&mut self, lines: &str, is_like: impl Fn(&Statement) -> bool) {
        let all = || self.statements().iter();
        let (index, gap) = match all().rposition(|one| is_like(&one.value) && !self.is_written_by_switch(one.span)) {
            Some(index) => (index, "\n"),
            None => (all().rposition(|one| !matches!(one.value, Statement::Test(..))).unwrap_or(0), "\n\n"),
        };
        let end = if self.statements().is_empty() { self.text.len() } else { self.end_of_line_of(index) };
        self.apply([put(at(end), format!("{gap}{lines}{}", if end == self.text.len() { "\n" } else { "" }))]);
    }

    pub fn setting(&self, keyword: &str) -> Option<Span> {
        self.statements().iter().find(|one| one.value.setting() == Some(keyword)).map(|one| one.span)
    }

    /// Puts a setting in place of the file's own, or else among the settings that the file begins with.
    pub fn set(&mut self, setting: &str) {
        if let Some(old) = setting_in(setting).and_then(|keyword| self.setting(keyword)) {
            return self.apply([put(old, setting)]);
        }
        let opening = self
            .statements()
            .iter()
            .take_while(|one| one.value.setting().is_some() && !self.is_written_by_switch(one.span));
        match opening.count().checked_sub(1) {
            Some(last) => self.apply([put(at(self.end_of_line_of(last)), format!("\n{setting}"))]),
            None => self.add(setting, |_| false),
        }
    }

    /// The comment over what a switch has written, and all from there to the next blank line.
    pub fn paragraph(&self, marker: &str) -> Option<(Span, Range<u32>)> {
        let marker = self.comment(marker)?;
        let length = self.text[marker.start as usize..].find("\n\n");
        Some((marker, marker.start..length.map_or(u32::MAX, |length| marker.start + length as u32)))
    }

    /// Each comment that holds a statement, and that statement.
    pub fn set_aside(&self) -> impl Iterator<Item = (Span, &str)> {
        self.comments_in(0, u32::MAX).filter_map(|one| Some((one.span, self.of(one.span).strip_prefix(FORMER)?)))
    }

    /// The comment that holds what the file said of this setting before a switch did, and that setting.
    pub fn former(&self, keyword: &str) -> Option<(Span, &str)> {
        self.set_aside().find(|(_, setting)| setting_in(setting) == Some(keyword))
    }

    /// Copies a statement into a comment on the line above it.
    fn noting(&self, statement: Span) -> Edit {
        let code = |line: &str| {
            let comment = tokens(line).find(|token| token.kind == TokenKind::Comment);
            line[..comment.map_or(line.len(), |comment| comment.start)].trim().to_string()
        };
        let former = self.of(statement).lines().map(code).collect::<Vec<_>>().join(" ");
        put(at(line_start(&self.text, statement.start as usize)), format!("{FORMER}{former}\n"))
    }

    pub fn setting_aside(&self, statement: Span) -> [Edit; 2] {
        [self.noting(statement), self.removal(statement)]
    }

    /// As `set`, so that the file's own setting can be had back.
    pub fn set_reversibly(&mut self, setting: &str) {
        let keyword = setting_in(setting).unwrap_or_default();
        match (self.setting(keyword), self.former(keyword)) {
            (_, Some((comment, former))) if normal_form(former) == normal_form(setting) => {
                self.apply([self.removal(comment)])
            }
            (Some(old), None) => self.apply([self.noting(old)]),
            _ => {}
        }
        self.set(setting);
    }
}

/// The keyword of this statement, if it is a setting.
pub(super) fn setting_in(statement: &str) -> Option<&'static str> {
    syntax::parse(EDITED, statement, &mut vec![]).statements.first()?.value.setting()
}
