//! The key: every rule of a game in its players' language, in the order in which they meet them.

mod cards;
mod cells;
mod clauses;
mod conditions;
mod consequences;
mod ends;
mod outline;
mod secrets;
mod turn;
mod wording;
mod words;

use std::collections::BTreeSet;

pub(super) use cards::{CardWords, Colours, card_words, letter, other_answers};
use clauses::ClauseWriter;
use consequences::Consequences;
use outline::Clause;
pub(super) use outline::KeyLine;
pub(crate) use wording::{Topic, Wording};
use words::{Trigger, Words};

use super::icons::Icon;
use super::marks;
use crate::ir::{Body, Cell, Collision, Effect, Handler, Rules};
use crate::language::say;

/// A shorter key needs no headings.
const FEWEST_WITH_HEADINGS: usize = 13;

#[derive(Clone)]
pub(super) struct KeyEntry {
    /// Of the part of the key that it begins.
    pub heading: Option<String>,
    /// What stands for this rule on the board.
    pub icon: Option<Icon>,
    /// In a numbered list, it stands in place of an icon.
    pub number: Option<usize>,
    /// At least one. These hold users' text as it was written.
    pub lines: Vec<KeyLine>,
}

impl KeyEntry {
    pub fn new(icon: Option<Icon>, text: String) -> KeyEntry {
        KeyEntry { heading: None, icon, number: None, lines: vec![KeyLine { depth: 0, text }] }
    }
}

/// `lacks_room` says where a cell cannot show its label, which then stands in the key.
pub(super) fn entries(rules: &Rules, lacks_room: &dyn Fn(Cell) -> bool) -> Vec<KeyEntry> {
    let mut key = KeyWriter::new(rules);
    key.section("section-start").beginning();
    key.section("section-turn").turn();
    key.section("section-board").board(lacks_room);
    key.section("section-players").meeting();
    key.section("section-cards").cards();
    key.section("section-more").named_effects();
    key.waiting();
    key.section("section-end").ending();
    key.section("section-notes");
    rules.notes.iter().for_each(|note| key.quote(None, note));
    if key.entries.len() < FEWEST_WITH_HEADINGS {
        key.entries.iter_mut().for_each(|entry| entry.heading = None);
    }
    key.entries
}

struct KeyWriter<'a> {
    rules: &'a Rules,
    words: Words<'a>,
    writer: ClauseWriter<'a>,
    entries: Vec<KeyEntry>,
    /// For the next entry.
    heading: Option<String>,
    /// Of all that has been told.
    all: Consequences,
    /// One `skip` may come on top of another.
    skips_can_meet: bool,
    /// A player may be moved by the very roll that holds them.
    holds_can_end: bool,
}

impl<'a> KeyWriter<'a> {
    fn new(rules: &'a Rules) -> KeyWriter<'a> {
        KeyWriter {
            rules,
            words: Words::new(rules, Trigger::Other),
            writer: ClauseWriter::new(rules),
            entries: vec![],
            heading: None,
            all: Consequences::default(),
            skips_can_meet: false,
            holds_can_end: false,
        }
    }

    fn section(&mut self, id: &str) -> &mut Self {
        self.heading = Some(say!(self.words, id));
        self
    }

    fn tell(&mut self, body: &'a Body, trigger: Trigger) -> Vec<Clause> {
        let clauses = self.writer.body(body, trigger);
        self.take_note(trigger);
        clauses
    }

    /// Of the consequences of the body that was told last.
    fn take_note(&mut self, trigger: Trigger) {
        let Consequences { moves, skips, holds, .. } = self.writer.consequences;
        self.all.add(self.writer.consequences);
        self.holds_can_end |= holds > 0 && (moves || trigger == Trigger::Land);
        self.skips_can_meet |= skips > 1 || skips == 1 && (moves || trigger != Trigger::Other);
    }

    fn push(&mut self, icon: Option<Icon>, clause: Clause) {
        let (heading, lines) = (self.heading.take(), clause.lines(self.words.language));
        self.entries.push(KeyEntry { heading, icon, number: None, lines });
    }

    fn add(&mut self, icon: Option<Icon>, text: String) {
        self.push(icon, Clause::simple(text));
    }

    fn add_sentences(&mut self, icon: Option<Icon>, texts: impl IntoIterator<Item = String>) {
        let sentences: Vec<String> = texts.into_iter().map(|text| self.words.language.sentence(&text)).collect();
        self.quote(icon, &sentences.join(" "));
    }

    fn add_headed(&mut self, icon: Option<Icon>, heading: String, clauses: Vec<Clause>) {
        self.push(icon, Clause::headed(self.words.language, heading, clauses));
    }

    /// An author's own words stay as they are.
    fn quote(&mut self, icon: Option<Icon>, text: &str) {
        if !text.trim().is_empty() {
            self.push(icon, Clause::verbatim(text));
        }
    }

    fn handler(&mut self, icon: Option<Icon>, heading: String, handler: &'a Handler, trigger: Trigger) {
        let clauses = self.writer.body_or_text(&handler.body, handler.text.as_deref(), trigger);
        self.take_note(trigger);
        match &handler.text {
            Some(text) => self.quote(icon, text),
            None => self.add_headed(icon, heading, clauses),
        }
    }

    fn handlers(&mut self, handlers: &'a [Handler], heading: &str, trigger: Trigger) {
        handlers.iter().for_each(|handler| self.handler(None, say!(self.words, heading), handler, trigger));
    }

    fn meeting(&mut self) {
        let rules = self.rules;
        if *rules.settings.players.end() == 1 {
            return;
        }
        self.handlers(&rules.handlers.collision, "on-collision", Trigger::Collision);
        self.collision_setting();
    }

    fn collision_setting(&mut self) {
        let rules = self.rules;
        let when = say!(self.words, if rules.handlers.collision.is_empty() { "on-collision" } else { "still-sharing" });
        let rule = match rules.settings.collision {
            Collision::Share => (!marks::has_collisions(rules)).then_some("collision-share"),
            Collision::SendHome => Some("collision-send-home"),
            Collision::Swap => Some("collision-swap"),
            Collision::Block => Some("collision-block"),
        };
        rule.into_iter().for_each(|id| self.add(None, say!(self.words, id, when)));
        if marks::has_collisions(rules) && !rules.safe_cells.is_empty() {
            let cells = self.words.language.all_of(self.words.cells(&rules.safe_cells));
            self.add(Some(Icon::Shield), say!(self.words, "safe-cells", cells));
        }
    }

    /// The effects that other entries name, and those that they name in turn.
    fn named_effects(&mut self) {
        let mut told = BTreeSet::new();
        while let Some(id) = self.writer.named.pop_first() {
            if told.insert(id) {
                self.effect(&self.rules.effects[id as usize]);
            }
        }
    }

    fn effect(&mut self, effect: &'a Effect) {
        let clauses = self.writer.body_or_text(&effect.body, effect.text.as_deref(), Trigger::Other);
        self.add_headed(None, say!(self.words, "named-rule", name = self.words.name(&effect.name)), clauses);
    }

    /// How skips, holds and extra rolls bear on each other, where they can.
    fn waiting(&mut self) {
        let Consequences { skips, holds, rolls_again, moves_others, .. } = self.all;
        let displaces = moves_others || matches!(self.rules.settings.collision, Collision::SendHome | Collision::Swap);
        for (applies, id) in [
            (skips > 1 && self.skips_can_meet, "skips-do-not-add"),
            (self.holds_can_end || holds > 0 && displaces, "moved-is-free"),
            (rolls_again && skips + holds > 0, "waiting-has-no-extra"),
        ] {
            applies.then(|| self.add(None, say!(self.words, id)));
        }
    }
}
