//! Making a game without typing: each `Act` becomes a small change to the text, and an overview says what there is
//! to change. No act loses a comment, touches a base, or leaves a text that does not compile.

mod cards;
mod cells;
mod claims;
mod consequences;
mod cookbook;
mod deck_text;
mod effects;
mod house_rules;
mod overview;
mod pasted;
mod questions;
mod rule_text;
mod stand_alone;
mod switching;
#[cfg(test)]
mod tests;
mod without;

use std::collections::BTreeMap;

use cards::CardChange;
use deck_text::WrittenCard;
pub(crate) use pasted::Pasted;
use rule_text::RuleText;
use serde::Deserialize;

use super::Revision;
use crate::diagnostic::{Code, quoted};
use crate::ir::{Cell, Paint, Rules};
use crate::language::{Language, capitalised};
use crate::source::{Loader, Source, Spanned, abridged, one_line};
pub(crate) use crate::syntax::spreadsheet::survey::{Reading, Separator};
use crate::syntax::{Statement, quote};

/// `Err` says why not, in a sentence.
pub(crate) type Result<T = ()> = std::result::Result<T, String>;

#[derive(Debug, Deserialize)]
#[serde(tag = "act", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Act {
    /// A snake or a ladder, by the way it leads. It is new, unless it `was` on a cell.
    Jump {
        was: Option<u32>,
        from: u32,
        to: u32,
    },
    RemoveJump {
        from: u32,
    },
    /// A blank text takes the label away.
    Label {
        cell: u32,
        text: Option<String>,
    },
    /// A `data:` URI or an emoji.
    Picture {
        cell: u32,
        picture: Option<String>,
    },
    Colour {
        cell: u32,
        colour: Option<String>,
    },
    /// One of the overview's `effects`.
    Effect {
        cell: u32,
        effect: Option<String>,
        amount: Option<u32>,
    },
    HouseRule {
        title: String,
        on: bool,
    },
    Questions {
        sheet: String,
        replace: bool,
        deck: Option<String>,
        separator: Option<Separator>,
        columns: Option<Reading>,
    },
    /// Cards count from 1. Without a number, it is a new one.
    Card {
        deck: Option<String>,
        number: Option<usize>,
        card: CardChange,
    },
    RemoveCard {
        deck: Option<String>,
        number: usize,
    },
    /// Each file's name and its `data:` URI.
    CardPictures {
        deck: Option<String>,
        files: BTreeMap<String, String>,
    },
    Title {
        text: String,
    },
    Language {
        code: String,
    },
    /// Writes the bases, spreadsheets and pictures into the text, so that it needs no other file.
    StandAlone {},
}

/// A text that compiled before an act, and the same as the act goes on.
struct Editor<'a> {
    before: &'a Revision,
    rules: &'a Rules,
    loader: &'a dyn Loader,
    text: RuleText,
    notes: Vec<String>,
}

#[derive(serde::Serialize)]
pub(crate) struct Edited {
    pub rules: String,
    /// What has changed, in a player's words.
    told: String,
    /// What else the person should hear of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

impl Revision {
    /// `loader` is the one that this revision was made with.
    pub fn after(&self, act: Act, loader: &dyn Loader) -> Result<Edited> {
        if matches!(act, Act::StandAlone {}) && !self.compiles() {
            let rules = self.alone_despite_errors(loader)?;
            return Ok(Edited { rules, told: stand_alone::TOLD.into(), notes: vec![] });
        }
        let gives_pictures = match &act {
            Act::Card { card, .. } => card.picture.is_some(),
            other => matches!(other, Act::Picture { .. } | Act::CardPictures { .. }),
        };
        let mut editor = Editor::new(self, loader)?;
        let told = editor.perform(act)?;
        let after = editor.compiled();
        // A picture that is left out is only a warning in a file, but nobody means to give one.
        let is_new = |message: &str| self.compiled.diagnostics.iter().all(|old| old.message != message);
        let fault = after.compiled.diagnostics.iter().find(|fault| {
            fault.code.lint_level().is_none()
                || gives_pictures && fault.code == Code::PictureNotFound && is_new(&fault.message)
        });
        match fault {
            Some(fault) => Err(fault.message.clone()),
            None => Ok(Edited { rules: after.edited().text().into(), told, notes: editor.notes }),
        }
    }
}

fn paint_named(name: Option<String>) -> Result<Option<Paint>> {
    name.map(|name| Paint::named(&name).ok_or(format!("there is no colour {}", quoted(&name)))).transpose()
}

/// `None` for a blank.
fn given(text: Option<String>) -> Option<String> {
    text.map(|text| one_line(&text).trim().to_string()).filter(|text| !text.is_empty())
}

fn in_quotes(text: &str) -> String {
    Language::ENGLISH.quote(abridged(text, 200))
}

impl<'a> Editor<'a> {
    fn new(before: &'a Revision, loader: &'a dyn Loader) -> Result<Editor<'a>> {
        let rules = before.compiled.rules.as_deref().ok_or("the rules have errors; mend those first")?;
        Ok(Editor::with(before, rules, loader))
    }

    fn with(before: &'a Revision, rules: &'a Rules, loader: &'a dyn Loader) -> Editor<'a> {
        Editor { before, rules, loader, text: RuleText::new(before.edited().text().into()), notes: vec![] }
    }

    /// Returns what has changed, in a player's words.
    fn perform(&mut self, act: Act) -> Result<String> {
        let now = |cell: u32, what: Option<String>, thing: &str| {
            format!("cell {cell} {}", what.unwrap_or(format!("has no {thing} now")))
        };
        match act {
            Act::Jump { was: None, from, to } => self.add_jump(self.cell(from)?, Cell(to)),
            Act::Jump { was: Some(was), from, to } => self.move_jump(self.cell(was)?, self.cell(from)?, Cell(to)),
            Act::RemoveJump { from } => self.remove_jump(self.cell(from)?),
            Act::Label { cell, text } => {
                let text = given(text);
                self.label(self.cell(cell)?, text.as_deref().unwrap_or_default());
                Ok(now(cell, text.map(|text| format!("now says {}", in_quotes(&text))), "sentence"))
            }
            Act::Picture { cell, picture } => {
                let picture = given(picture);
                let told = now(cell, picture.as_ref().map(|_| "has its picture now".into()), "picture");
                self.change_cell(self.cell(cell)?, |cell| cell.picture = picture);
                Ok(told)
            }
            Act::Colour { cell, colour } => {
                let paint = paint_named(colour)?;
                self.change_cell(self.cell(cell)?, |cell| cell.paint = paint);
                Ok(now(cell, paint.map(|paint| format!("is now {}", paint.name())), "colour"))
            }
            Act::Effect { cell, effect, amount } => {
                let (action, title) = effect.map(|effect| self.action_for(&effect, amount)).transpose()?.unzip();
                self.give_action(self.cell(cell)?, action)?;
                Ok(now(cell, title.map(|title| format!("now has the effect {}", in_quotes(&title))), "effect"))
            }
            Act::HouseRule { title, on } => {
                let deck = self.question_deck().map(|deck| &*deck.name);
                self.switch(deck, &title, on)?;
                self.notes = self.consequences(deck, &title, on)?;
                Ok(format!("switched {} {}", if on { "on" } else { "off" }, in_quotes(&title)))
            }
            Act::Questions { sheet, replace, deck, separator, columns } => {
                let pasted = Pasted::new(&sheet, separator, columns);
                self.notes = pasted.notes();
                let (cards, shown) = pasted.into_cards()?;
                let cards: Vec<_> = cards.into_iter().map(|card| WrittenCard::from_sheet(card, &shown)).collect();
                self.add_cards(self.deck(deck.as_deref())?, &cards, replace)
            }
            Act::Card { deck, number, card } => self.change_card(deck.as_deref(), number, card),
            Act::RemoveCard { deck, number } => self.remove_card(deck.as_deref(), number),
            Act::CardPictures { deck, files } => self.give_pictures(deck.as_deref(), &files),
            Act::Title { text } => {
                let title = given(Some(text)).ok_or("a title cannot be blank")?;
                self.text.set(&format!("game {}", quote(&title)));
                Ok(format!("the game is now called {}", in_quotes(&title)))
            }
            Act::Language { code } => {
                let language = Language::named(&code).ok_or(format!("there is no language {}", quoted(&code)))?;
                self.translate_house_rules(language);
                self.text.set(&format!("language {}", language.code()));
                self.retitle_questions(language);
                Ok(format!("players now read {}", name_of(language)))
            }
            Act::StandAlone {} => {
                self.stand_alone();
                Ok(stand_alone::TOLD.into())
            }
        }
    }

    fn cell(&self, number: u32) -> Result<Cell> {
        let last = self.rules.board.last.0;
        let is_there = (1..=last).contains(&number);
        is_there.then_some(Cell(number)).ok_or(format!("there is no cell {number}; the board is from 1 to {last}"))
    }

    /// The statements of every base, the nearest first.
    fn inherited(&self) -> impl Iterator<Item = &'a Spanned<Statement>> + use<'a> {
        self.before.trees()[1..].iter().flatten()
    }

    fn compiled(&self) -> Revision {
        Revision::new(Source::new(self.before.edited().name(), self.text.as_str()), self.loader)
    }
}

fn name_of(language: Language) -> String {
    capitalised(&language.list("language-names")[0])
}
