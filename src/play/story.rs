//! Tells a roll as a person would, step by step.

use super::{Event, EventKind, text_key};
use crate::engine::Purpose;
use crate::ir::JumpKind;
use crate::language::{Language, capitalised, say, spaced};
use crate::source::one_line;

/// What kind of news a line is, for choosing its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tone {
    /// The line that opens a roll.
    Roll,
    Plain,
    Good,
    Bad,
    /// The rule file's own words.
    Voice,
    /// The result of the game.
    Finale,
}

/// The lines for the events of one roll. What the throw brings about is indented, but for missed turns and the finale.
///
/// They are in the order in which things happened, so those of a roll that waits stay the first of its lines.
pub(crate) fn story(events: &[Event], language: Language) -> Vec<(Tone, String)> {
    let mover = events.first().and_then(|event| event.player.as_deref());
    let (early, late): (Vec<_>, Vec<_>) = events.iter().partition(|event| event.before_roll);
    let dice_card = events.iter().find_map(|event| match &event.kind {
        EventKind::Card { card, purpose: Purpose::Dice, .. } => Some(drawing(event, card, language)),
        _ => None,
    });
    let mut teller = Storyteller { language, mover, dice_card, is_jump_announced: false, last_label: None };
    let (mut events, mut lines) = (early.into_iter().chain(late).peekable(), vec![]);
    while let Some(event) = events.next() {
        lines.extend(teller.line(event));
        teller.last_label = if let EventKind::Label { label, .. } = &event.kind { Some(text_key(label)) } else { None };
        let is_a_jump = |event: &Event| matches!(event.kind, EventKind::Snake { .. } | EventKind::Ladder { .. });
        teller.is_jump_announced &=
            !is_a_jump(event) && !matches!(event.kind, EventKind::Sent { .. } if event.player.as_deref() == mover);
        // A snake is told before what its handlers do.
        if let Some(kind) = event.notes.reached {
            teller.is_jump_announced = !events.peek().is_some_and(|next| is_a_jump(next));
            let (tone, cry) = teller.cry(kind);
            lines.extend(teller.is_jump_announced.then(|| (tone, format!("  {cry}"))));
        }
    }
    lines
}

struct Storyteller<'a> {
    language: Language,
    mover: Option<&'a str>,
    /// The words for a card that was drawn in place of a throw.
    dice_card: Option<String>,
    is_jump_announced: bool,
    /// Of the cell where the mover has just landed. An effect of the same name would add nothing.
    last_label: Option<String>,
}

impl Storyteller<'_> {
    fn cry(&self, kind: JumpKind) -> (Tone, String) {
        match kind {
            JumpKind::Snake => (Tone::Bad, say!(self.language, "story-snake")),
            JumpKind::Ladder => (Tone::Good, say!(self.language, "story-ladder")),
        }
    }

    fn jump(&self, kind: JumpKind, from: u32, to: u32) -> (Tone, String) {
        let (tone, cry) = self.cry(kind);
        let way = say!(self.language, if kind == JumpKind::Snake { "story-slides" } else { "story-climbs" }, from, to);
        (tone, if self.is_jump_announced { way } else { format!("{cry} {way}") })
    }

    fn line(&self, event: &Event) -> Option<(Tone, String)> {
        let (language, player) = (self.language, one_line(event.player.as_deref().unwrap_or_default()));
        let indent = if event.before_roll { "" } else { "  " };
        let own_words = |tone, indent: &str| Some((tone, format!("{indent}{}", event.text.as_ref()?)));
        let opening = |roll, dice: &[u32]| {
            let what = match &self.dice_card {
                Some(words) => words.clone(),
                None if dice.is_empty() => say!(language, "story-extra", roll),
                None => say!(language, "story-rolls", roll = throw(roll, dice)),
            };
            say!(language, "story-of", player, what)
        };
        let (tone, what) = match &event.kind {
            EventKind::Move { roll, dice, .. } => return Some((Tone::Roll, opening(roll, dice))),
            EventKind::ExtraMove { roll, .. } => return Some((Tone::Roll, opening(roll, &[]))),
            EventKind::ExtraLost { roll } => {
                let what = say!(language, "story-extra-lost", roll);
                return Some((Tone::Roll, say!(language, "story-of", player, what)));
            }
            EventKind::Cancel { roll, dice, .. } => {
                return Some((Tone::Roll, say!(language, "story-cancelled", roll = opening(roll, dice))));
            }
            EventKind::Snake { .. } if event.text.is_some() => return own_words(Tone::Bad, "  "),
            EventKind::Ladder { .. } if event.text.is_some() => return own_words(Tone::Good, "  "),
            EventKind::Say => return own_words(Tone::Voice, indent),
            EventKind::Skip | EventKind::Held { .. } => match &event.notes.explained {
                Some(line) => return Some((Tone::Plain, line.clone())),
                _ => return own_words(Tone::Plain, ""),
            },
            EventKind::Out => return own_words(Tone::Bad, ""),
            EventKind::RoundLimit { rounds } => {
                return Some((Tone::Finale, say!(language, "story-last-round", round = rounds)));
            }
            EventKind::Win | EventKind::Rank { .. } | EventKind::Draw => return own_words(Tone::Finale, ""),
            // The roll's first line tells of it, or the question does.
            EventKind::Card { purpose: Purpose::Dice | Purpose::Question, .. } => return None,
            // Each move of another piece has been told as it happened.
            EventKind::Displaced { .. } => return None,
            EventKind::Card { card, purpose: Purpose::Action, .. } => (Tone::Voice, drawing(event, card, language)),
            EventKind::Step { from: 0, to } => (Tone::Plain, say!(language, "story-enters", to)),
            EventKind::Step { from, to } => (Tone::Plain, say!(language, "story-moves", from, to)),
            EventKind::Sent { from: 0, to: to @ 1.. } => (Tone::Good, say!(language, "story-enters", to)),
            EventKind::Sent { from, to: 0 } => (Tone::Bad, say!(language, "story-goes-to-start", from)),
            EventKind::Sent { from, to } if to < from => (Tone::Bad, say!(language, "story-goes-back", from, to)),
            EventKind::Sent { from, to } => (Tone::Good, say!(language, "story-goes-on", from, to)),
            EventKind::Bounce { from, to } => (Tone::Bad, say!(language, "story-bounces", from, to)),
            EventKind::Overshoot { from, to } => (Tone::Plain, say!(language, "story-overshoots", from, to)),
            EventKind::Refused { distance } => (Tone::Bad, say!(language, "story-refused", distance)),
            EventKind::NotEntered => (Tone::Bad, say!(language, "story-not-entered")),
            EventKind::StillHeld => (Tone::Bad, say!(language, "story-still-held")),
            EventKind::Forbidden => (Tone::Bad, say!(language, "story-forbidden")),
            EventKind::Home => (Tone::Good, say!(language, "story-home")),
            &EventKind::Snake { from, to } => self.jump(JumpKind::Snake, from, to),
            &EventKind::Ladder { from, to } => self.jump(JumpKind::Ladder, from, to),
            EventKind::Label { label, .. } => {
                (Tone::Voice, say!(language, "story-label", label = language.quote(one_line(label))))
            }
            EventKind::Effect { name } if self.last_label.as_deref() == Some(&text_key(&spaced(name))) => return None,
            EventKind::Effect { name } => {
                let cry = say!(language, "story-effect", name = capitalised(&spaced(name)));
                return Some((Tone::Voice, format!("{indent}{cry}")));
            }
            EventKind::Stay { cell } => (Tone::Plain, say!(language, "story-stays", cell)),
            EventKind::Throw { roll, dice } => (Tone::Plain, say!(language, "story-throws", roll = throw(roll, dice))),
            EventKind::Ask { question, answer, right_answer: Some(right), .. } => {
                let (tone, id) = if *answer { (Tone::Good, "story-right") } else { (Tone::Bad, "story-wrong") };
                (tone, say!(language, id, question = language.quote(one_line(question)), right = one_line(right)))
            }
            EventKind::Ask { question, answer, right_answer: None, .. } => {
                let answer = say!(language, if *answer { "yes" } else { "no" });
                (Tone::Voice, say!(language, "story-answers", question = language.quote(one_line(question)), answer))
            }
            EventKind::Choice { question, option, .. } => {
                let [question, option] = [question, option].map(|text| language.quote(text));
                (Tone::Voice, say!(language, "story-chooses", question, option))
            }
            EventKind::Counter { name, value } => {
                (Tone::Plain, say!(language, "story-counter", name = spaced(name), value))
            }
            EventKind::WillSkip { turns: 0 } => (Tone::Good, say!(language, "story-no-skip")),
            EventKind::WillSkip { turns } => (Tone::Bad, say!(language, "story-skip", count = turns)),
            EventKind::Hold { until } => (Tone::Bad, say!(language, "story-held", until)),
            EventKind::Freed => (Tone::Good, say!(language, "story-freed")),
            EventKind::Meet { other, cell } => {
                (Tone::Plain, say!(language, "story-meets", other = one_line(other), cell))
            }
            EventKind::Undo => (Tone::Bad, say!(language, "story-undo")),
            EventKind::Again => (Tone::Good, say!(language, "story-again")),
        };
        let is_understood = event.player.as_deref() == self.mover && !event.before_roll;
        Some((tone, format!("{indent}{}", if is_understood { what } else { say!(language, "story-of", player, what) })))
    }
}

fn drawing(event: &Event, card: &str, language: Language) -> String {
    say!(language, "story-draws", card = event.look.before(&language.quote(card)))
}

fn throw(roll: &i64, dice: &[u32]) -> String {
    match dice {
        [_] => roll.to_string(),
        _ => format!("{roll} ({})", dice.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")),
    }
}
