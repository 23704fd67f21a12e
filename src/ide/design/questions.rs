//! The deck of questions, and adding to it.

use super::deck_text::{WrittenCard, lines_of};
use super::house_rules::{AT_A_SNAKE, AT_EACH_ROLL};
use super::rule_text::{at, put};
use super::{Editor, Result};
use crate::diagnostic::{count, quoted};
use crate::ir::{Deck, JumpKind};
use crate::language::{Language, say};
use crate::source::Span;
use crate::syntax::{Statement, name_key, quote};

/// Whether its cards neither act nor have values.
pub(super) fn is_of_questions(deck: &Deck) -> bool {
    deck.kinds.iter().all(|kind| kind.value == 0 && kind.body.own_actions().next().is_none())
}

impl<'a> Editor<'a> {
    pub(super) fn question_deck(&self) -> Option<&'a Deck> {
        self.rules.decks.iter().find(|deck| is_of_questions(deck))
    }

    /// By default, that of the questions.
    pub(super) fn deck(&self, name: Option<&str>) -> Result<Option<&'a Deck>> {
        let Some(name) = name else { return Ok(self.question_deck()) };
        let named = self.rules.decks.iter().find(|deck| name_key(&deck.name) == name_key(name));
        named.map(Some).ok_or(format!("there is no deck {}", quoted(name)))
    }

    pub(super) fn add_cards(&mut self, deck: Option<&Deck>, cards: &[WrittenCard], replace: bool) -> Result<String> {
        let added = count(cards.len(), if deck.is_none_or(is_of_questions) { "question" } else { "card" });
        match deck {
            None => Ok(format!("added {added}, to be asked {}", self.begin_questions(cards)?)),
            Some(deck) if replace => {
                self.write_deck(deck, cards);
                Ok(format!("put {added} in place of the earlier {}", deck.cards.len()))
            }
            Some(deck) => {
                let brace = self.own_cards(deck)?.span.end - 1;
                let inside = self.text.as_str()[..brace as usize].trim_end_matches([' ', '\t']);
                let (end, gap) = (at(inside.len()), if inside.ends_with('\n') { "" } else { "\n" });
                self.text.apply([put(Span { end: brace, ..end }, format!("{gap}{}", lines_of(cards)))]);
                Ok(format!("added {added}"))
            }
        }
    }

    /// A game's first questions are asked at its snakes, or at each roll if it has none. Returns which.
    fn begin_questions(&mut self, cards: &[WrittenCard]) -> Result<&'static str> {
        let taken: Vec<String> = self.before.declarations().map(|one| name_key(self.before.text(one.span))).collect();
        let mut names = std::iter::once("questions".into()).chain((2..).map(|number| format!("questions{number}")));
        let name = names.find(|name| !taken.contains(name)).expect("there is no end to the names");
        let title = quote(&say!(self.rules.settings.language, "deck-of-questions"));
        self.text.add(&format!("deck {name} {title} {{\n{}}}", lines_of(cards)), |_| false);
        let has_snakes = self.rules.jumps.iter().any(|jump| jump.kind == JumpKind::Snake);
        let (rule, when) = if has_snakes { (AT_A_SNAKE, "at the snakes") } else { (AT_EACH_ROLL, "at each roll") };
        self.switch(Some(&name), rule, true).map(|()| when)
    }

    /// A deck that has the title which the studio gave it follows the game's language.
    pub(super) fn retitle_questions(&mut self, language: Language) {
        let title = |language: Language| say!(language, "deck-of-questions");
        let edits = self.text.statements().iter().filter_map(|statement| {
            let Statement::Deck(deck) = &statement.value else { return None };
            match &deck.title {
                Some(old) => {
                    Language::all().any(|one| title(one) == old.value).then(|| put(old.span, quote(&title(language))))
                }
                None => (deck.name.value == "questions" && language != Language::ENGLISH)
                    .then(|| put(at(deck.name.span.end as usize), format!(" {}", quote(&title(language))))),
            }
        });
        self.text.apply(edits.collect::<Vec<_>>());
    }
}
