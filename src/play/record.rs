//! Turns what the engine tells about one roll into events, with their transcript lines.

use std::borrow::Cow;
use std::fmt::Display;

use super::question::{options, right_answers};
use super::reason::{Reason, StoryNotes};
use super::{CardLook, Event, EventKind, OpenOption};
use crate::diagnostic::thousands;
use crate::engine::{Cause, Ending, Engine, Fact, Gate, Hold, Purpose, Referee, Seat, Sink, State, Status};
use crate::ir::{Cell, Deck, DeckId, Jump, JumpKind, Message, Rules};
use crate::language::{Language, say};
use crate::source::{abridged, one_line};

/// A roll can run millions of actions. Past this many events, only those with a transcript line are kept.
const MOST_DETAILS: usize = 10_000;
/// Past about this much memory, only the lines that sum a roll up are kept, and those are kept short.
const MOST_BYTES: usize = 16 << 20;
/// A longer move is told by its end alone, since one may cross a million cells.
const LONGEST_PATH: usize = 100;
const SHORT_LINE: usize = 200;

pub(super) struct Recorder<'a> {
    rules: &'a Rules,
    names: &'a [String],
    referee: Referee,
    mover: Seat,
    /// The pieces of each seat in turn.
    cells_before: Vec<i64>,
    were_out: Vec<bool>,
    /// Of the piece that the roll is for. Its end is told only where there are several.
    journey: (Cell, Option<Cell>),
    /// Its faces, of which an extra move has none, and its value.
    throw: Option<(Vec<u32>, i64)>,
    is_gated: bool,
    /// The index in `details` of a card that was used as dice, and its deck.
    dice_card: Option<(usize, DeckId)>,
    cancelled: bool,
    details: Vec<Event>,
    bytes: usize,
    lines_left_out: usize,
    pub ranks: Vec<(Seat, usize)>,
    /// How many of those were taken before the limit on rounds, if that is reached.
    finished_in_time: Option<usize>,
    missed: Vec<Event>,
    reason: Reason,
    /// Why each player misses turns.
    pub reasons: Vec<Option<Reason>>,
}

impl<'a> Recorder<'a> {
    pub fn new(rules: &'a Rules, names: &'a [String], engine: &Engine, reasons: Vec<Option<Reason>>) -> Self {
        let state = engine.state();
        Recorder {
            rules,
            names,
            referee: engine.referee(),
            mover: state.mover(),
            cells_before: state.seats().flat_map(|seat| state.cells(seat)).copied().collect(),
            were_out: state.seats().map(|seat| state.status(seat) == Status::Out).collect(),
            journey: (rules.board.foremost(state.cells(state.mover())), None),
            throw: None,
            is_gated: false,
            dice_card: None,
            cancelled: false,
            details: vec![],
            bytes: 0,
            lines_left_out: 0,
            ranks: vec![],
            finished_in_time: None,
            missed: vec![],
            reason: Reason::BeforeRoll,
            reasons,
        }
    }

    fn event(&mut self, seat: Seat, kind: EventKind, text: String) -> Event {
        let player = self.names[seat.index()].clone();
        let text = if self.is_full() { abridged(&text, SHORT_LINE).into() } else { text };
        self.bytes += size_of::<Event>() + player.len() + text.len() + kind.quoted_bytes();
        let text = Some(text).filter(|text| !text.is_empty());
        let (look, notes) = Default::default();
        Event { kind, player: Some(player), text, path: vec![], before_roll: false, look, notes }
    }

    /// `values` are the message's placeholders after `{player}`.
    fn line(&mut self, seat: Seat, kind: EventKind, message: Message, values: &[&dyn Display]) -> Event {
        let player: &dyn Display = &one_line(&self.names[seat.index()]);
        self.event(seat, kind, self.rules.message(message).fill(&[&[player], values].concat()))
    }

    /// An author's line that is a whole sentence is left as it is.
    fn explained(&self, event: Event, explain: impl FnOnce(&str) -> Option<String>) -> Event {
        let line = event.text.as_deref().filter(|line| !line.ends_with(['.', '!', '?', '।']) && !self.is_full());
        Event { notes: StoryNotes { explained: line.and_then(explain), reached: None }, ..event }
    }

    fn is_full(&self) -> bool {
        self.bytes > MOST_BYTES
    }

    /// For a roll that waits, and so has changed nothing yet. Before its throw there is nothing to sum up.
    pub fn into_events_so_far(mut self, state: &State) -> Vec<Event> {
        if self.throw.is_some() {
            self.journey.1 = Some(self.journey.0);
            return self.into_events(state, None);
        }
        self.end_before_roll();
        self.details
    }

    fn end_before_roll(&mut self) {
        self.details.iter_mut().for_each(|event| event.before_roll = true);
    }

    pub fn into_events(mut self, state: &State, ending: Option<Ending>) -> Vec<Event> {
        let mover = self.mover;
        let mut events = vec![self.summary(state)];
        events.append(&mut self.details);
        if self.lines_left_out > 0 {
            let (language, count) = (self.rules.settings.language, self.lines_left_out);
            let text = say!(language, "lines-left-out", count, lines = thousands(count));
            events.push(self.event(mover, EventKind::Say, text));
        }
        let (cells_before, were_out) = (std::mem::take(&mut self.cells_before), std::mem::take(&mut self.were_out));
        for seat in self.referee.others(mover) {
            let after = state.cells(seat);
            let before = &cells_before[seat.index() * after.len()..][..after.len()];
            // The cells that were left and those that were reached are paired highest with highest.
            for (from, to) in unmatched(before, after).zip(unmatched(after, before)) {
                events.push(self.line(seat, EventKind::Displaced { from, to }, Message::Displaced, &[&from, &to]));
            }
        }
        let is_newly_out = |&seat: &Seat| state.status(seat) == Status::Out && !were_out[seat.index()];
        let out = std::iter::once(mover).chain(self.referee.others(mover)).filter(is_newly_out);
        events.extend(out.map(|seat| self.line(seat, EventKind::Out, Message::Out, &[])));
        let ranks = std::mem::take(&mut self.ranks);
        let (in_time, at_the_limit) = ranks.split_at(self.finished_in_time.unwrap_or(ranks.len()));
        events.extend(in_time.iter().map(|&ranked| self.ranking(ranked)));
        events.append(&mut self.missed);
        if let Some(rounds) = self.finished_in_time.and(self.rules.settings.rounds) {
            events.push(Event { player: None, ..self.event(mover, EventKind::RoundLimit { rounds }, String::new()) });
            events.extend(at_the_limit.iter().map(|&ranked| self.ranking(ranked)));
        }
        if ending == Some(Ending::Draw) {
            let message = if self.finished_in_time.is_some() { Message::RoundsOver } else { Message::Draw };
            let text = self.rules.message(message).fill(&[]);
            events.push(Event { player: None, ..self.event(mover, EventKind::Draw, text) });
        }
        events
    }

    /// The event that sums the roll up.
    fn summary(&mut self, state: &State) -> Event {
        let (mover, (dice, roll)) = (self.mover, self.throw.take().unwrap_or_default());
        let (Cell(from), Cell(to)) = (self.journey.0, self.journey.1.unwrap_or(state.cell(mover)));
        let faces = dice.iter().map(u32::to_string).reduce(|all, face| all + "+" + &face).unwrap_or(roll.to_string());
        let values: [&dyn Display; 4] = [&from, &to, &roll, &faces];
        if self.cancelled {
            return self.line(mover, EventKind::Cancel { roll, dice, from, to }, Message::Cancel, &values);
        } else if dice.is_empty() && self.is_gated {
            return self.line(mover, EventKind::ExtraLost { roll }, Message::ExtraLost, &[&roll]);
        } else if dice.is_empty() {
            return self.line(mover, EventKind::ExtraMove { roll, from, to }, Message::ExtraMove, &values[..3]);
        }
        let kind = EventKind::Move { roll, dice, from, to };
        let Some((Event { kind: EventKind::Card { card, .. }, text, .. }, deck)) =
            self.dice_card.map(|(index, deck)| (&mut self.details[index], deck))
        else {
            return self.line(mover, kind, Message::Move, &values);
        };
        // One line tells of both.
        *text = None;
        let (card, deck) = (card.clone(), called(self.rules.deck(deck)));
        self.line(mover, kind, Message::CardMove, &[&card, &deck, &from, &to, &roll])
    }

    fn ranking(&mut self, (seat, rank): (Seat, usize)) -> Event {
        match rank {
            1 => self.line(seat, EventKind::Win, Message::Win, &[]),
            _ => self.line(seat, EventKind::Rank { rank }, Message::Rank, &[&rank]),
        }
    }

    fn card(&mut self, seat: Seat, deck: DeckId, index: usize, numbers: &[i64], purpose: Purpose) -> Event {
        let deck = self.rules.deck(deck);
        let card = self.rules.text(deck.cards[index].text.text).phrase(&self.names[seat.index()], numbers);
        let kind = EventKind::Card { deck: deck.name.clone(), card: card.clone(), number: index as u32 + 1, purpose };
        let event = match purpose {
            Purpose::Question => self.event(seat, kind, String::new()),
            Purpose::Dice | Purpose::Action => self.line(seat, kind, Message::Card, &[&card, &called(deck)]),
        };
        let look = CardLook::of(self.rules, &deck.cards[index]);
        self.bytes += look.emoji.as_ref().map_or(0, String::len);
        Event { look, ..event }
    }

    /// The event for something that has no transcript line.
    fn detail(&self, fact: Fact) -> Option<(Seat, EventKind)> {
        let (rules, mover) = (self.rules, self.mover);
        Some(match fact {
            Fact::Threw(seat, faces, roll) => (seat, EventKind::Throw { roll, dice: faces.into() }),
            Fact::Gated(Gate::Held) => (mover, EventKind::StillHeld),
            Fact::Gated(Gate::NotEntered) => (mover, EventKind::NotEntered),
            Fact::Gated(Gate::Forbidden | Gate::Stayed) => (mover, EventKind::Forbidden),
            Fact::Home(seat) => (seat, EventKind::Home),
            Fact::Moved { seat, from: Cell(from), to: Cell(to), cause, .. } => match cause {
                Cause::Steps => (seat, EventKind::Step { from, to }),
                Cause::Action => (seat, EventKind::Sent { from, to }),
                Cause::Bounce => (seat, EventKind::Bounce { from, to }),
                Cause::Overshoot => (seat, EventKind::Overshoot { from, to }),
            },
            Fact::Refused(seat, distance) => (seat, EventKind::Refused { distance }),
            Fact::Fired(cell) => (mover, EventKind::Label { cell: cell.0, label: rules.label_at(cell)?.into() }),
            Fact::Stayed(cell) => (mover, EventKind::Stay { cell: cell.0 }),
            Fact::EffectRan(seat, id) => (seat, EventKind::Effect { name: rules.effect(id).name.clone() }),
            Fact::Counted(seat, id, value) => {
                (seat, EventKind::Counter { name: rules.counters[id.0 as usize].name.clone(), value })
            }
            Fact::WillSkip(seat, turns) => (seat, EventKind::WillSkip { turns }),
            Fact::Held(seat, hold) => (seat, EventKind::Hold { until: until(rules, hold, rules.settings.language)? }),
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

/// What a line says for `{deck}`.
fn called(deck: &Deck) -> Cow<'_, str> {
    one_line(deck.title.as_ref().unwrap_or(&deck.name))
}

fn path_of(fact: Fact, rules: &Rules) -> Vec<u32> {
    let (walked, to) = match fact {
        Fact::Moved { from, to, distance, .. } => (distance.map(|distance| rules.board.path(from, distance)), to),
        Fact::Jumped(jump) => (None, jump.to),
        _ => return vec![],
    };
    let path: Vec<u32> = walked.into_iter().flatten().take(LONGEST_PATH + 1).map(|cell| cell.0).collect();
    if (1..=LONGEST_PATH).contains(&path.len()) { path } else { vec![to.0] }
}

/// Those of `cells` for which no equal one is left among `others`.
fn unmatched(cells: &[i64], others: &[i64]) -> impl Iterator<Item = u32> {
    let among = |list: &[i64], cell: i64| list.iter().filter(|&&other| other == cell).count();
    let is_unmatched = move |&at: &usize| among(&cells[..at], cells[at]) >= among(others, cells[at]);
    (0..cells.len()).filter(is_unmatched).map(|at| cells[at] as u32)
}

/// What ends a hold, to follow the word "until".
pub(crate) fn until(rules: &Rules, hold: Hold, language: Language) -> Option<String> {
    Some(match hold {
        Hold::Free => return None,
        Hold::UntilRelieved => say!(language, "until-relieved"),
        Hold::UntilRelievedOr(count) => say!(language, "until-relieved-or", count),
        Hold::UntilRoll(index) => {
            say!(language, "until-roll", roll = rules.pattern(rules.tables.holds[index as usize].0).in_words(language))
        }
    })
}

impl Sink for Recorder<'_> {
    fn tell(&mut self, fact: Fact) {
        let (rules, names) = (self.rules, self.names);
        let phrase = |seat: Seat, text, numbers| rules.text(text).phrase(&names[seat.index()], numbers);
        let has_room_for_details = self.details.len() < MOST_DETAILS && !self.is_full();
        self.reason = Reason::after(fact, rules).unwrap_or(self.reason);
        if let Fact::WillSkip(seat, _) = fact {
            let is_own = seat == self.mover;
            self.reasons[seat.index()] = Some(if is_own { self.reason } else { Reason::Player(self.mover) });
        }
        let event = match fact {
            Fact::Reached(jump) if let Some(last) = self.details.last_mut() => {
                return last.notes.reached = Some(jump.kind);
            }
            Fact::Rolled(faces, value) => {
                self.end_before_roll();
                return self.throw = Some((faces.into(), value));
            }
            Fact::MovesExtra(length) => return self.throw = Some((vec![], length)),
            Fact::Gated(_) if self.throw.as_ref().is_some_and(|(dice, _)| dice.is_empty()) => {
                return self.is_gated = true;
            }
            Fact::TurnCancelled => return self.cancelled = true,
            Fact::Finished(seat, rank) => return self.ranks.push((seat, rank)),
            Fact::RoundLimit => return self.finished_in_time = Some(self.ranks.len()),
            Fact::Picked(cell) => return self.journey.0 = cell,
            Fact::PutDown(cell) => return self.journey.1 = Some(cell),
            Fact::Drew { seat, deck, card, numbers, purpose: Purpose::Dice } => {
                let event = self.card(seat, deck, card, numbers, Purpose::Dice);
                self.dice_card = Some((self.details.len(), deck));
                return self.details.push(event);
            }
            Fact::Jumped(_)
            | Fact::Drew { purpose: Purpose::Action, .. }
            | Fact::Said(..)
            | Fact::Asked(..)
            | Fact::Chose(..)
            | Fact::Missed(_)
            | Fact::MissedHeld(..)
                if self.is_full() =>
            {
                return self.lines_left_out += 1;
            }
            Fact::Missed(seat) => {
                let event = self.line(seat, EventKind::Skip, Message::Skip, &[]);
                self.explained(event, |line| Some(self.reasons[seat.index()]?.explain(line, rules, names)))
            }
            Fact::MissedHeld(seat, Cell(to)) => {
                let (event, language) =
                    (self.line(seat, EventKind::Held { to }, Message::Held, &[&to]), rules.settings.language);
                self.explained(event, |line| {
                    Some(say!(language, "missed-until", line, until = say!(language, "until-relieved")))
                })
            }
            Fact::Jumped(&Jump { kind, from: Cell(from), to: Cell(to), .. }) => match kind {
                JumpKind::Snake => self.line(self.mover, EventKind::Snake { from, to }, Message::Snake, &[&from, &to]),
                JumpKind::Ladder => {
                    self.line(self.mover, EventKind::Ladder { from, to }, Message::Ladder, &[&from, &to])
                }
            },
            Fact::Said(seat, text, numbers) => self.event(seat, EventKind::Say, phrase(seat, text, numbers)),
            Fact::Drew { seat, deck, card, numbers, purpose } if purpose == Purpose::Action || has_room_for_details => {
                self.card(seat, deck, card, numbers, purpose)
            }
            Fact::Asked(asked, answer) => {
                let question = phrase(asked.seat, asked.text, asked.numbers);
                let right_answer = right_answers(rules, &names[asked.seat.index()], asked).next();
                let options = options(rules, &names[asked.seat.index()], asked);
                let kind = EventKind::Ask { question: question.clone(), answer, right_answer, options };
                let answer = say!(rules.settings.language, if answer { "yes" } else { "no" });
                self.line(asked.seat, kind, Message::Ask, &[&question, &answer])
            }
            Fact::Chose(offer, index) => {
                let Some((text, numbers)) = offer.question else { return };
                let question = phrase(offer.seat, text, numbers);
                let OpenOption { choice, text } = OpenOption::new(rules, names, offer, index);
                let kind = EventKind::Choice { question: question.clone(), option: text.clone(), choice };
                self.line(offer.seat, kind, Message::Choice, &[&question, &text])
            }
            _ if has_room_for_details && let Some((seat, kind)) = self.detail(fact) => {
                self.event(seat, kind, String::new())
            }
            _ => return,
        };
        let event = Event { path: path_of(fact, rules), ..event };
        self.bytes += size_of_val(&event.path[..]);
        match event.kind {
            EventKind::Skip | EventKind::Held { .. } => self.missed.push(event),
            _ if has_room_for_details || event.text.is_some() => self.details.push(event),
            _ => {}
        }
    }
}
