//! Turns what the engine tells about one roll into events, with their transcript lines.

use std::fmt::Display;

use super::{Event, EventKind, OpenOption};
use crate::diagnostic::count;
use crate::engine::{Cause, Ending, Engine, Fact, Gate, Hold, Referee, Seat, Sink, State, Status};
use crate::ir::{Cell, Jump, JumpKind, Message, Rules};
use crate::source::{abridged, one_line};

/// A roll can run millions of actions. Past this many events, only those with a transcript line are kept.
const MOST_DETAILS: usize = 10_000;
/// Past about this much memory, only the lines that sum a roll up are kept, and those are kept short.
const MOST_BYTES: usize = 16 << 20;
const SHORT_LINE: usize = 200;

pub(super) struct Recorder<'a> {
    rules: &'a Rules,
    names: &'a [String],
    referee: Referee,
    mover: Seat,
    before: Vec<(Cell, Status)>,
    throw: (Vec<u32>, i64),
    cancelled: bool,
    details: Vec<Event>,
    bytes: usize,
    lines_left_out: usize,
    pub ranks: Vec<(Seat, usize)>,
    missed: Vec<Event>,
}

impl<'a> Recorder<'a> {
    pub fn new(rules: &'a Rules, names: &'a [String], engine: &Engine) -> Self {
        let state = engine.state();
        Recorder {
            rules,
            names,
            referee: engine.referee(),
            mover: state.mover(),
            before: state.seats().map(|seat| (state.cell(seat), state.status(seat))).collect(),
            throw: (vec![], 0),
            cancelled: false,
            details: vec![],
            bytes: 0,
            lines_left_out: 0,
            ranks: vec![],
            missed: vec![],
        }
    }

    fn event(&mut self, seat: Seat, kind: EventKind, text: String) -> Event {
        let player = self.names[seat.index()].clone();
        let text = if self.is_full() { abridged(&text, SHORT_LINE).into() } else { text };
        self.bytes += size_of::<Event>() + player.len() + text.len() + kind.quoted_bytes();
        Event { kind, player: Some(player), text: Some(text).filter(|text| !text.is_empty()), before_roll: false }
    }

    /// `values` are the message's placeholders after `{player}`.
    fn line(&mut self, seat: Seat, kind: EventKind, message: Message, values: &[&dyn Display]) -> Event {
        let player: &dyn Display = &one_line(&self.names[seat.index()]);
        self.event(seat, kind, self.rules.message(message).fill(&[&[player], values].concat()))
    }

    fn is_full(&self) -> bool {
        self.bytes > MOST_BYTES
    }

    /// For a roll that waits, and so has changed nothing yet. Before its throw there is nothing to sum up.
    pub fn into_events_so_far(mut self, state: &State) -> Vec<Event> {
        if !self.throw.0.is_empty() {
            return self.into_events(state, None);
        }
        self.end_before_roll();
        self.details
    }

    fn end_before_roll(&mut self) {
        self.details.iter_mut().for_each(|event| event.before_roll = true);
    }

    pub fn into_events(mut self, state: &State, ending: Option<Ending>) -> Vec<Event> {
        let (mover, (dice, roll)) = (self.mover, std::mem::take(&mut self.throw));
        let before = std::mem::take(&mut self.before);
        let journey = |seat: Seat| (before[seat.index()].0.0, state.cell(seat).0);
        let (from, to) = journey(mover);
        let faces = dice.iter().map(u32::to_string).collect::<Vec<_>>().join("+");
        let (kind, message) = match self.cancelled {
            true => (EventKind::Cancel { roll, dice, from, to }, Message::Cancel),
            false => (EventKind::Move { roll, dice, from, to }, Message::Move),
        };
        let mut events = vec![self.line(mover, kind, message, &[&from, &to, &roll, &faces])];
        events.append(&mut self.details);
        if self.lines_left_out > 0 {
            let text = format!("(this roll goes on for up to {} more)", count(self.lines_left_out, "line"));
            events.push(self.event(mover, EventKind::Say, text));
        }
        for seat in self.referee.others(mover) {
            let (from, to) = journey(seat);
            if from != to {
                events.push(self.line(seat, EventKind::Displaced { from, to }, Message::Displaced, &[&from, &to]));
            }
        }
        let is_newly_out = |&seat: &Seat| state.status(seat) == Status::Out && before[seat.index()].1 != Status::Out;
        let out = std::iter::once(mover).chain(self.referee.others(mover)).filter(is_newly_out);
        events.extend(out.map(|seat| self.line(seat, EventKind::Out, Message::Out, &[])));
        events.extend(std::mem::take(&mut self.ranks).into_iter().map(|(seat, rank)| match rank {
            1 => self.line(seat, EventKind::Win, Message::Win, &[]),
            _ => self.line(seat, EventKind::Rank { rank }, Message::Rank, &[&rank]),
        }));
        events.append(&mut self.missed);
        if ending == Some(Ending::Draw) {
            events.push(Event {
                player: None,
                ..self.event(mover, EventKind::Draw, self.rules.message(Message::Draw).fill(&[]))
            });
        }
        events
    }

    /// The event for something that has no transcript line.
    fn detail(&self, fact: Fact) -> Option<(Seat, EventKind)> {
        let (rules, mover) = (self.rules, self.mover);
        Some(match fact {
            Fact::Threw(seat, faces, roll) => (seat, EventKind::Throw { roll, dice: faces.into() }),
            Fact::Gated(Gate::Held) => (mover, EventKind::StillHeld),
            Fact::Gated(Gate::NotEntered) => (mover, EventKind::NotEntered),
            Fact::Moved { seat, from: Cell(from), to: Cell(to), cause } => match cause {
                Cause::Steps => (seat, EventKind::Step { from, to }),
                Cause::Action => (seat, EventKind::Sent { from, to }),
                Cause::Bounce => (seat, EventKind::Bounce { from, to }),
                Cause::Overshoot => (seat, EventKind::Overshoot { from, to }),
            },
            Fact::Refused(seat, distance) => (seat, EventKind::Refused { distance }),
            Fact::Fired(cell) => (mover, EventKind::Label { cell: cell.0, label: rules.label_at(cell)?.into() }),
            Fact::Stayed(cell) => (mover, EventKind::Stay { cell: cell.0 }),
            Fact::EffectRan(seat, id) => (seat, EventKind::Effect { name: rules.effects[id.0 as usize].name.clone() }),
            Fact::Counted(seat, id, value) => {
                (seat, EventKind::Counter { name: rules.counters[id.0 as usize].name.clone(), value })
            }
            Fact::WillSkip(seat, turns) => (seat, EventKind::WillSkip { turns }),
            Fact::Held(seat, hold) => (seat, EventKind::Hold { until: until(rules, hold)? }),
            Fact::Freed(seat) => (seat, EventKind::Freed),
            Fact::Met(other, cell) => {
                (mover, EventKind::Meet { other: self.names[other.index()].clone(), cell: cell.0 })
            }
            Fact::MoveCancelled => (mover, EventKind::Undo),
            Fact::RollsAgain => (mover, EventKind::Again),
            _ => return None,
        })
    }
}

/// What ends a hold, to follow the word "until".
pub(crate) fn until(rules: &Rules, hold: Hold) -> Option<String> {
    Some(match hold {
        Hold::Free => return None,
        Hold::UntilRelieved => "another player arrives".into(),
        Hold::UntilRelievedOr(turns) => {
            format!("another player arrives, or for {}", count(turns, "turn"))
        }
        Hold::UntilRoll(index) => format!("a roll of {}", rules.pattern(rules.tables.holds[index as usize].0)),
    })
}

impl Sink for Recorder<'_> {
    fn tell(&mut self, fact: Fact) {
        let (rules, names) = (self.rules, self.names);
        let phrase = |seat: Seat, text, numbers| rules.text(text).phrase(&names[seat.index()], numbers);
        let has_room_for_details = self.details.len() < MOST_DETAILS && !self.is_full();
        let event = match fact {
            Fact::Rolled(faces, value) => {
                self.end_before_roll();
                return self.throw = (faces.into(), value);
            }
            Fact::TurnCancelled => return self.cancelled = true,
            Fact::Finished(seat, rank) => return self.ranks.push((seat, rank)),
            Fact::Jumped(_)
            | Fact::Said(..)
            | Fact::Asked(..)
            | Fact::Chose(..)
            | Fact::Missed(_)
            | Fact::MissedHeld(..)
                if self.is_full() =>
            {
                return self.lines_left_out += 1;
            }
            Fact::Missed(seat) => self.line(seat, EventKind::Skip, Message::Skip, &[]),
            Fact::MissedHeld(seat, Cell(to)) => self.line(seat, EventKind::Held { to }, Message::Held, &[&to]),
            Fact::Jumped(&Jump { kind, from: Cell(from), to: Cell(to), .. }) => match kind {
                JumpKind::Snake => self.line(self.mover, EventKind::Snake { from, to }, Message::Snake, &[&from, &to]),
                JumpKind::Ladder => {
                    self.line(self.mover, EventKind::Ladder { from, to }, Message::Ladder, &[&from, &to])
                }
            },
            Fact::Said(seat, text, numbers) => self.event(seat, EventKind::Say, phrase(seat, text, numbers)),
            Fact::Asked(asked, answer) => {
                let question = phrase(asked.seat, asked.text, asked.numbers);
                let kind = EventKind::Ask { question: question.clone(), answer };
                self.line(asked.seat, kind, Message::Ask, &[&question, &if answer { "yes" } else { "no" }])
            }
            Fact::Chose(offer, index) => {
                let Some((text, numbers)) = offer.question else { return };
                let question = phrase(offer.seat, text, numbers);
                let OpenOption { choice, text } = OpenOption::new(rules, &names[offer.seat.index()], offer, index);
                let kind = EventKind::Choice { question: question.clone(), option: text.clone(), choice };
                self.line(offer.seat, kind, Message::Choice, &[&question, &text])
            }
            _ if has_room_for_details && let Some((seat, kind)) = self.detail(fact) => {
                self.event(seat, kind, String::new())
            }
            _ => return,
        };
        match event.kind {
            EventKind::Skip | EventKind::Held { .. } => self.missed.push(event),
            _ if has_room_for_details || event.text.is_some() => self.details.push(event),
            _ => {}
        }
    }
}
