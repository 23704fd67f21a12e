//! What the story needs besides the events: causes, which are no part of a transcript.

use crate::engine::{Fact, Purpose, Seat};
use crate::ir::{Action, Cell, DeckId, JumpKind, Rules};
use crate::language::say;
use crate::source::{abridged, one_line};

/// What set off the rule that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    BeforeRoll,
    Roll(i64),
    Landing(Cell),
    Jump(JumpKind, Cell),
    Card(DeckId, usize),
    Meeting(Seat),
    /// A rule of this player's roll was about somebody else.
    Player(Seat),
}

/// What the story adds to an event. Events are equal whatever their notes, since a save does not keep the reasons.
#[derive(Clone, Default)]
pub(super) struct StoryNotes {
    /// The mover is now at this kind of jump, and its handlers are next.
    pub reached: Option<JumpKind>,
    /// The line of a missed turn, with the reason.
    pub explained: Option<String>,
}

impl PartialEq for StoryNotes {
    fn eq(&self, _: &StoryNotes) -> bool {
        true
    }
}

impl Eq for StoryNotes {}

impl std::fmt::Debug for StoryNotes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

impl Reason {
    /// The reason for what follows this fact, if it gives one.
    pub fn after(fact: Fact, rules: &Rules) -> Option<Reason> {
        Some(match fact {
            Fact::Rolled(_, value) | Fact::MovesExtra(value) => Reason::Roll(value),
            Fact::Fired(cell) | Fact::BodyRan(cell) => Reason::Landing(cell),
            Fact::Reached(jump) => Reason::Jump(jump.kind, jump.from),
            Fact::Met(other, _) => Reason::Meeting(other),
            Fact::Drew { deck, card, purpose: Purpose::Action | Purpose::Dice, .. } => {
                // The rule that drew it goes on afterwards, and is to blame if the card cannot be.
                let mut actions = rules.deck(deck).kind_of(card).body.own_actions();
                actions.find(|action| matches!(action, Action::Skip(_) | Action::Call(..)))?;
                Reason::Card(deck, card)
            }
            _ => return None,
        })
    }

    /// `line` tells of a missed turn.
    pub fn explain(self, line: &str, rules: &Rules, names: &[String]) -> String {
        let language = rules.settings.language;
        let quoted = |text: &str| language.quote(abridged(&one_line(text), 200));
        let cell =
            |cell: Cell| rules.label_at(cell).map_or(cell.to_string(), |label| format!("{cell}, {}", quoted(label)));
        let name = |seat: Seat| one_line(&names[seat.index()]);
        match self {
            Reason::BeforeRoll => say!(language, "missed-for-rule", line),
            Reason::Roll(roll) => say!(language, "missed-for-roll", line, roll),
            Reason::Landing(at) => say!(language, "missed-for-cell", line, cell = cell(at)),
            Reason::Jump(JumpKind::Snake, cell) => say!(language, "missed-for-snake", line, cell),
            Reason::Jump(JumpKind::Ladder, cell) => say!(language, "missed-for-ladder", line, cell),
            Reason::Card(deck, card) => {
                let text = rules.text(rules.deck(deck).cards[card].text.text).outline();
                say!(language, "missed-for-card", line, card = quoted(&text))
            }
            Reason::Meeting(other) => say!(language, "missed-for-meeting", line, other = name(other)),
            Reason::Player(other) => say!(language, "missed-for-player", line, other = name(other)),
        }
    }
}
