//! Renaming, which is refused unless every game that it touches keeps its meaning.

use super::navigation::{FileRange, global_key};
use super::{Revision, is_built_in};
use crate::compile::{Occurrence, Symbol};
use crate::diagnostic::quoted;
use crate::ir::Message;
use crate::source::Span;
use crate::syntax::token::{TokenKind, tokens};
use crate::syntax::{self, Statement, name_key};

impl Revision {
    /// The places to write the new name in, or the reason why not. `others` finds the games that may share the name.
    pub fn rename(
        &self,
        offset: usize,
        new_name: &str,
        others: impl FnOnce() -> Vec<Revision>,
    ) -> Result<Vec<FileRange>, String> {
        let name = self.renamable_at(offset)?;
        if !syntax::is_word(new_name) {
            return Err(format!(
                "{} is not a name: a name is a letter, then letters, digits and `_`",
                quoted(new_name)
            ));
        }
        // In a text, `{player}` is always the player's name.
        let hides_player =
            new_name.eq_ignore_ascii_case("player") && !matches!(name.symbol, Symbol::Effect(_) | Symbol::Deck(_));
        let is_taken = match name.symbol {
            Symbol::Constant(_) => !syntax::is_constant_name(new_name),
            Symbol::Deck(_) => !syntax::is_deck_name(new_name),
            _ => false,
        };
        if !syntax::is_name(new_name) || hides_player || is_taken {
            return Err(format!("{} is a word of the language, so it cannot be a name", quoted(new_name)));
        }
        let (old_name, others) = (self.text(name.span), self.sharing(&name.symbol, others));
        for game in [self].into_iter().chain(&others) {
            game.refuse_built_in(&name.symbol, old_name)?;
            game.refuse_unread_uses(&name.symbol, old_name)?;
            if name_key(new_name) != name_key(old_name) {
                game.refuse_clash(&name.symbol, new_name)?;
                game.refuse_capture(&name.symbol, new_name)?;
            }
        }
        Ok(self.mentions_in(&others, &name.symbol).into_iter().map(|(place, _)| place).collect())
    }

    /// The name at the offset, or the reason why there is nothing to rename.
    pub fn renamable_at(&self, offset: usize) -> Result<Occurrence, String> {
        let name = self
            .name_at(offset)
            .ok_or("only an effect, a counter, a constant, a deck, a parameter or a `let` can be renamed")?;
        self.refuse_built_in(&name.symbol, self.text(name.span))?;
        Ok(name)
    }

    fn refuse_built_in(&self, symbol: &Symbol, name: &str) -> Result<(), String> {
        match self.mentions(symbol).keys().map(|span| self.source(span.file)).find(|source| is_built_in(source)) {
            Some(game) => {
                Err(format!("{} belongs to the built-in game `{}`, which cannot change", quoted(name), game.name()))
            }
            None => Ok(()),
        }
    }

    /// What a word means in a statement that does not parse is not known, and leaving it behind would break it further.
    fn refuse_unread_uses(&self, symbol: &Symbol, name: &str) -> Result<(), String> {
        let Some(key) = global_key(symbol) else { return Ok(()) };
        if let Some(&span) = self.mentions(symbol).keys().find(|span| self.is_a_spreadsheet(span.file)) {
            let (name, line) = (quoted(name), self.line(span));
            return Err(format!("{name} is used on {line}, and snl does not write to spreadsheets"));
        }
        let mentions = |text| {
            let texts = tokens(text).filter(|token| token.kind != TokenKind::Comment);
            let mut words = texts.flat_map(|token| token.text.split(['{', '}']));
            words.any(|word| name_key(word.trim()) == key)
        };
        let mut broken = self.trees().iter().flatten().filter(|one| matches!(one.value, Statement::Broken(..)));
        match broken.find(|statement| mentions(self.text(statement.span))) {
            Some(statement) => {
                Err(format!("mend the statement on {} first: it mentions {}", self.line(statement.span), quoted(name)))
            }
            None => Ok(()),
        }
    }

    fn refuse_clash(&self, symbol: &Symbol, new_name: &str) -> Result<(), String> {
        let statements: Vec<_> = self.mentions(symbol).into_keys().map(|span| self.statement_span(span)).collect();
        let key = name_key(new_name);
        let clashes = |other: &&Occurrence| match (symbol, &other.symbol) {
            (ours, theirs) if global_key(ours).and(global_key(theirs)).is_some() => true,
            // A parameter or a `let` hides other numbers within its statement, but never an effect or a deck.
            (Symbol::Effect(_) | Symbol::Deck(_), _) | (_, Symbol::Effect(_) | Symbol::Deck(_)) => false,
            _ => statements.binary_search(&self.statement_span(other.span)).is_ok(),
        };
        let namesakes = self.compiled.index.occurrences.iter().filter(|other| name_key(self.text(other.span)) == key);
        match { namesakes }.find(clashes) {
            Some(other) => Err(format!("the name {} is taken, on {}", quoted(new_name), self.line(other.span))),
            None => Ok(()),
        }
    }

    /// A name of the file's own would hide a word such as `players`, and a message's own placeholder hides a constant.
    fn refuse_capture(&self, symbol: &Symbol, new_name: &str) -> Result<(), String> {
        let is_a_placeholder = |span: &Span| match self.statement_at(*span).map(|statement| &statement.value) {
            Some(Statement::Message(event, _)) => Message::ALL.iter().any(|(message, name)| {
                name.eq_ignore_ascii_case(&event.value) && message.placeholders().contains(&&*name_key(new_name))
            }),
            _ => false,
        };
        let mentions = self.mentions(symbol);
        let scope = mentions.keys().next().map(|&ours| self.statement_span(ours));
        let shares_its_scope = |&span: &Span| global_key(symbol).is_some() || scope == Some(self.statement_span(span));
        let values = self.compiled.index.unreserved_words.iter().copied();
        let hidden = values.filter(|&span| self.text(span).eq_ignore_ascii_case(new_name)).find(shares_its_scope);
        match hidden.or_else(|| mentions.keys().copied().find(is_a_placeholder)) {
            Some(span) => Err(format!("{} has another meaning on {}", quoted(new_name), self.line(span))),
            None => Ok(()),
        }
    }
}
