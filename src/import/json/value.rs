//! JSON to values that know their place.
//!
//! Boards are often pasted from programs, so this also takes comments, commas before a closing bracket, single quotes,
//! bare keys, tuples, `new Map(…)` and Java's `{{1, 2}, {3, 4}}`, none of which a strict parser can be taught.

use crate::import::{Read, Snippet, Unescaped, Words, refuse};
use crate::syntax::{MAX_NESTING, Number};

const LONGEST_COMMENT: usize = 1 << 18;

pub(super) struct Json<'a> {
    /// All of its text; for a string, what the text between the quotes stands for.
    pub token: Snippet<'a>,
    pub shape: Shape<'a>,
}

pub(super) enum Shape<'a> {
    Scalar,
    List(Vec<Json<'a>>),
    Object(Vec<Member<'a>>),
}

pub(super) type Member<'a> = (Snippet<'a>, Json<'a>);

impl<'a> Json<'a> {
    pub fn scalar(&self) -> Option<Snippet<'a>> {
        matches!(self.shape, Shape::Scalar).then(|| self.token.trim())
    }

    /// The items of a list, if they are all numbers.
    pub fn numbers(&self) -> Option<Vec<Number>> {
        let Shape::List(items) = &self.shape else { return None };
        items.iter().map(|item| item.scalar()?.number()).collect()
    }

    pub fn is_map(&self) -> bool {
        self.entries().iter().any(|(key, _)| key.number().is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.items().is_empty() && self.entries().is_empty()
    }

    /// At every depth.
    pub fn each_member(&self, visit: &mut impl FnMut(&Member<'a>)) {
        self.items().iter().for_each(|item| item.each_member(visit));
        for member in self.entries() {
            visit(member);
            member.1.each_member(visit);
        }
    }

    pub fn items(&self) -> &[Json<'a>] {
        if let Shape::List(items) = &self.shape { items } else { &[] }
    }

    pub fn entries(&self) -> &[Member<'a>] {
        if let Shape::Object(entries) = &self.shape { entries } else { &[] }
    }
}

/// A value and the text after it. Several in a row, as in JSON Lines or `(1, 2), (3, 4)`, are one list.
pub(super) fn parse<'a>(text: Snippet<'a>, unescaped: &'a Unescaped) -> Read<(Json<'a>, Snippet<'a>)> {
    let mut parser = Parser { rest: text, unescaped };
    let mut values = vec![parser.value(0)?];
    let next = |rest: Snippet<'a>| skip_space(skip_space(rest).trim_start(|mark| mark == ',' || mark == ';'));
    while values[0].scalar().is_none() && next(parser.rest).text.starts_with(['[', '{', '(']) {
        parser.rest = next(parser.rest);
        values.push(parser.value(0)?);
    }
    let token = text.slice(0..text.text.len() - parser.rest.text.len());
    Ok((if values.len() == 1 { values.remove(0) } else { Json { token, shape: Shape::List(values) } }, parser.rest))
}

pub(super) fn unexpected<T>(rest: Snippet, expected: &str) -> Read<T> {
    let help = "look for a missing comma, quote or bracket just before this";
    refuse("this is not valid JSON", rest.span_of(0), format!("expected {expected}"), help)
}

/// The text after any spaces and comments.
pub(super) fn skip_space(mut rest: Snippet) -> Snippet {
    loop {
        rest = rest.trim_start(char::is_whitespace);
        let marks = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
        let near = &rest.text[..rest.text.floor_char_boundary(LONGEST_COMMENT)];
        let closed =
            |(open, close): &(&str, &str)| Some(open.len() + near.strip_prefix(open)?.find(close)? + close.len());
        let line = rest.is_comment().then(|| rest.text.find('\n').unwrap_or(rest.text.len()));
        let Some(end) = line.or_else(|| marks.iter().find_map(closed)) else { return rest };
        rest = rest.after(end);
    }
}

struct Parser<'a> {
    rest: Snippet<'a>,
    unescaped: &'a Unescaped,
}

impl<'a> Parser<'a> {
    fn take(&mut self, mark: char) -> bool {
        self.rest = skip_space(self.rest);
        let is_next = self.rest.text.starts_with(mark);
        self.advance(if is_next { mark.len_utf8() } else { 0 });
        is_next
    }

    fn advance(&mut self, length: usize) -> Snippet<'a> {
        let taken = self.rest.slice(0..length);
        self.rest = self.rest.after(length);
        taken
    }

    fn value(&mut self, depth: usize) -> Read<Json<'a>> {
        self.rest = skip_space(self.rest);
        let is_a_call = self.take_constructor();
        let (start, opening) = (self.rest, self.rest.span_of(0));
        let brackets = [('[', ']'), ('{', '}'), ('(', ')')];
        let Some((_, closer)) = brackets.into_iter().find(|&(opener, _)| self.take(opener)) else {
            return Ok(Json { token: self.scalar()?, shape: Shape::Scalar });
        };
        if depth == MAX_NESTING {
            return refuse("these brackets are nested too deeply", opening, "one too many", "keep only the board");
        }
        let (mut items, mut entries, mut is_separated) = (vec![], vec![], true);
        while !self.take(closer) {
            if self.rest.text.is_empty() {
                let help = format!("add the missing `{closer}`; is the file cut short?");
                return refuse("this bracket is never closed", opening, "opened here", help);
            }
            if !is_separated {
                return unexpected(self.rest, &format!("`,` or `{closer}`"));
            }
            let item = self.value(depth + 1)?;
            match item.scalar() {
                Some(key) if closer != ']' && items.is_empty() && (self.take(':') || self.take('=')) => {
                    entries.push((key, self.value(depth + 1)?))
                }
                _ if entries.is_empty() => items.push(item),
                _ => return unexpected(self.rest, "`:`"),
            }
            is_separated = self.take(',');
        }
        if is_a_call && matches!(&items[..], [only] if only.scalar().is_none()) {
            return Ok(items.remove(0));
        }
        let shape = if closer != ']' && items.is_empty() { Shape::Object(entries) } else { Shape::List(items) };
        Ok(Json { token: start.slice(0..start.text.len() - self.rest.text.len()), shape })
    }

    /// Takes the name in `new Map(…)` or `Snake(…)`, which only gathers what is in its brackets.
    fn take_constructor(&mut self) -> bool {
        let name = self.rest.text.strip_prefix("new ").unwrap_or(self.rest.text);
        let after = name.trim_start_matches(|character: char| character.is_ascii_alphabetic() || character == '.');
        let after = after.strip_prefix("<number, number>").unwrap_or(after);
        let words = after.starts_with('(').then(|| Words::of(&name[..name.len() - after.len()]));
        let gathers = words.is_some_and(|words| words.has("map dict array freeze snake chute ladder"));
        self.advance(if gathers { self.rest.text.len() - after.len() } else { 0 });
        gathers
    }

    fn scalar(&mut self) -> Read<Snippet<'a>> {
        let opening = self.rest.span_of(0);
        let quotes = [('"', '"'), ('\'', '\''), ('“', '”')];
        let Some((_, closer)) = quotes.into_iter().find(|&(opener, _)| self.take(opener)) else {
            let is_bare = |character: char| character.is_alphanumeric() || "+-−._$".contains(character);
            let length = self.rest.text.len() - self.rest.text.trim_start_matches(is_bare).len();
            let bare = self.advance(length);
            // In JSON, unlike a spreadsheet, `1.000` and `4e1` have one meaning.
            return match bare.text.parse::<f64>().ok().filter(|value| value.fract() == 0.0 && value.abs() < 1e15) {
                Some(whole) => Ok(bare.meaning(&(whole as i64).to_string(), self.unescaped)),
                None if length == 0 => unexpected(self.rest, "a value"),
                None => Ok(bare),
            };
        };
        let mut is_escaped = false;
        let end = self.rest.text.find(|character| {
            let ends = !is_escaped && character == closer || character == '\n';
            is_escaped = !is_escaped && character == '\\';
            ends
        });
        let Some(end) = end.filter(|&end| self.rest.text[end..].starts_with(closer)) else {
            return refuse("this quote is never closed", opening, "opened here", format!("add the missing {closer}"));
        };
        let inside = self.advance(end);
        self.advance(closer.len_utf8());
        let body = |text: &str| if closer == '"' { text.into() } else { text.replace("\\'", "'") };
        let as_json = inside.text.contains('\\').then(|| format!("\"{}\"", body(inside.text)));
        let text = as_json.and_then(|json| serde_json::from_str::<String>(&json).ok());
        Ok(text.map_or(inside, |text| inside.meaning(&text, self.unescaped)))
    }
}
