//! Making a game without typing: each `Act` becomes a small change to the text, and an overview says what there is
//! to change. No act loses a comment, touches a base, or leaves a text that does not compile.

mod cells;
mod claims;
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

use rule_text::RuleText;
use serde::Deserialize;

use super::Revision;
use crate::diagnostic::quoted;
use crate::ir::{Cell, Paint, Rules};
use crate::language::Language;
use crate::source::{Loader, Source, Spanned, one_line};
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
        text: String,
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

impl Revision {
    /// The text after the act, and what the person should hear of. `loader` is the one that this revision was made with.
    pub fn after(&self, act: Act, loader: &dyn Loader) -> Result<(String, Vec<String>)> {
        let mut editor = Editor::new(self, loader)?;
        editor.perform(act)?;
        let after = editor.compiled();
        match after.compiled.diagnostics.iter().find(|fault| fault.code.lint_level().is_none()) {
            Some(fault) => Err(fault.message.clone()),
            None => Ok((after.edited().text().into(), editor.notes)),
        }
    }
}

impl<'a> Editor<'a> {
    fn new(before: &'a Revision, loader: &'a dyn Loader) -> Result<Editor<'a>> {
        let rules = before.compiled.rules.as_deref().ok_or("the rules have errors; mend those first")?;
        Ok(Editor { before, rules, loader, text: RuleText::new(before.edited().text().into()), notes: vec![] })
    }

    fn perform(&mut self, act: Act) -> Result {
        match act {
            Act::Jump { was: None, from, to } => self.add_jump(self.cell(from)?, Cell(to))?,
            Act::Jump { was: Some(was), from, to } => self.move_jump(self.cell(was)?, self.cell(from)?, Cell(to))?,
            Act::RemoveJump { from } => self.remove_jump(self.cell(from)?)?,
            Act::Label { cell, text } => self.label(self.cell(cell)?, one_line(&text).trim()),
            Act::Colour { cell, colour } => {
                let named = |name: String| Paint::named(&name).ok_or(format!("there is no colour {}", quoted(&name)));
                let paint = colour.map(named).transpose()?;
                self.change_cell(self.cell(cell)?, |cell| cell.paint = paint);
            }
            Act::Effect { cell, effect, amount } => {
                let action = effect.map(|effect| self.action_for(&effect, amount)).transpose()?;
                self.give_action(self.cell(cell)?, action)?;
            }
            Act::HouseRule { title, on } => self.switch(self.question_deck().map(|deck| &*deck.name), &title, on)?,
            Act::Questions { sheet, replace } => self.add_questions(&sheet, replace)?,
            Act::Title { text } if text.trim().is_empty() => return Err("a title cannot be blank".into()),
            Act::Title { text } => self.text.set(&format!("game {}", quote(one_line(&text).trim()))),
            Act::Language { code } => {
                let language = Language::named(&code).ok_or(format!("there is no language {}", quoted(&code)))?;
                self.text.set(&format!("language {}", language.code()));
                self.retitle_questions(language);
            }
            Act::StandAlone {} => self.stand_alone(),
        }
        Ok(())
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
