//! A forgiving tokeniser for text that may not parse. The grammar does not use it; error recovery and the editor do.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// A keyword, a name, or dice such as `2d6`.
    Word,
    Number,
    /// In snl's quotes, or in others: see [`Token::is_misquoted`].
    String,
    /// A string that the line ends in.
    OpenString,
    Comment,
    LineEnd,
    Sign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// Whether this is the given keyword or sign.
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// Whether this stands between two numbers, conditions or cells, so that no statement begins or ends with it.
    pub fn is_operator(&self) -> bool {
        let signs = ["+", "-", "*", "/", "==", "!=", "<", "<=", ">", ">=", "=", "+=", "-=", "->", "→"];
        self.is_any(&signs) || self.is_any(&["and", "or", "mod"])
    }

    /// Whether this is a text in the quotes of another language, such as `„Krokodil“`.
    pub fn is_misquoted(&self) -> bool {
        self.kind == TokenKind::String && !self.text.starts_with(['"', '“'])
    }
}

#[derive(Clone, Default)]
pub(crate) struct Tokens<'t> {
    text: &'t str,
    at: usize,
}

pub(crate) fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, at: 0 }
}

const LONG_SIGNS: [&str; 20] = [
    "===", "!==", "-->", "...", "..=", "->", "=>", "..", "==", "!=", "<=", ">=", "=<", "<>", "+=", "-=", "&&", "||",
    "++", ":=",
];

/// Quotes that snl does not take: each opening mark, and those that may close it.
#[rustfmt::skip]
const OTHER_QUOTES: [(char, &str); 11] = [
    ('„', "“”\""), ('«', "»"), ('»', "«»"), ('‹', "›"), ('”', "”\""), ('‚', "‘’'"), ('‘', "’'"), ('\'', "'’"), ('’', "’"),
    ('`', "`´"), ('「', "」"),
];

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric()
        || character == '_'
        || !character.is_ascii() && (is_combining_mark(character) || matches!(character, '\u{200C}' | '\u{200D}'))
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t', '\u{A0}', '\u{202F}']);
        let run = |belongs: fn(char) -> bool| rest.find(|character| !belongs(character)).unwrap_or(rest.len());
        let (kind, length) = match rest.chars().next()? {
            '\n' => (TokenKind::LineEnd, 1),
            '"' => string(rest, '"'),
            '“' => string(rest, '”'),
            first if first == '#' || rest.starts_with("//") => {
                (TokenKind::Comment, rest.find('\n').unwrap_or(rest.len()))
            }
            '0'..='9' => match run(|character| character.is_ascii_digit()) {
                digits if rest[digits..].starts_with(['d', 'D']) => (TokenKind::Word, run(is_word_character)),
                digits => (TokenKind::Number, digits),
            },
            first if is_word_character(first) => (TokenKind::Word, run(is_word_character)),
            _ if !self.text[..self.text.len() - rest.len()].ends_with(is_word_character)
                && let Some(length) = misquoted(rest) =>
            {
                (TokenKind::String, length)
            }
            first => {
                let long =
                    LONG_SIGNS.iter().find(|sign| sign.as_bytes()[0] == rest.as_bytes()[0] && rest.starts_with(**sign));
                (TokenKind::Sign, long.map_or(first.len_utf8(), |sign| sign.len()))
            }
        };
        let start = self.text.len() - rest.len();
        self.at = start + length;
        Some(Token { kind, text: &rest[..length], start })
    }
}

fn string(text: &str, closing: char) -> (TokenKind, usize) {
    let mut escaped = false;
    for (at, character) in text.char_indices().skip(1) {
        if character == '\n' {
            return (TokenKind::OpenString, at);
        }
        if character == closing && !escaped {
            return (TokenKind::String, at + closing.len_utf8());
        }
        escaped = character == '\\' && !escaped;
    }
    (TokenKind::OpenString, text.len())
}

/// The length of a text in other quotes. The search ends where the same mark opens again, so no byte is read often.
fn misquoted(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let &(opening, closings) = OTHER_QUOTES.iter().find(|(opening, _)| *opening == first)?;
    for (at, character) in text.char_indices().skip(1).take_while(|&(_, character)| character != '\n') {
        let end = at + character.len_utf8();
        // A mark inside a word is an apostrophe.
        if closings.contains(character) && !text[end..].starts_with(is_word_character) {
            return Some(end);
        } else if character == opening && !text[..at].ends_with(is_word_character) {
            break;
        }
    }
    None
}
