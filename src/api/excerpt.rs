//! As much of a roll, a game or a list of diagnostics as one answer holds.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::Value;

use super::limits;
use crate::diagnostic::Diagnostics;
use crate::language::Language;
use crate::play::{self, Choice, Event, Tone};
use crate::report;
use crate::source::abridged;

fn json_bytes(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).expect("events and diagnostics are plain data").len()
}

/// The first item, and those after it that fit in `room` bytes with it.
fn fitting<T: Serialize>(items: impl Iterator<Item = T>, room: usize) -> impl Iterator<Item = T> {
    items.scan(0, move |used, item| {
        let is_first = *used == 0;
        *used += json_bytes(&item);
        (is_first || *used <= room).then_some(item)
    })
}

pub(super) fn diagnostics(all: &Diagnostics) -> Vec<Value> {
    fitting(report::diagnostics(all).take(limits::DIAGNOSTICS), limits::LIST_BYTES).collect()
}

/// Every option is kept, and a text that takes more than its share of the room is cut short.
pub(super) fn choice(mut choice: Choice) -> Choice {
    let share = limits::LIST_BYTES / choice.options.len();
    choice.options.iter_mut().for_each(|option| option.text = abridged(&option.text, share).into());
    choice
}

/// One roll, for programs and for people.
#[derive(Default, Serialize)]
pub(super) struct RollReport {
    events: Vec<Event>,
    story: Vec<StoryLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted_events: Option<usize>,
}

#[derive(Serialize)]
struct StoryLine {
    tone: Tone,
    text: String,
}

impl RollReport {
    pub fn new(mut events: Vec<Event>, language: Language) -> RollReport {
        // The first events sum the roll up, and the last say how it ended.
        let (count, room) = (limits::EVENTS / 2, limits::LIST_BYTES / 2);
        let first = fitting(events.iter().take(count), room).count();
        let last = fitting(events[first..].iter().rev().take(count), room).count();
        let omitted_events = Some(events.drain(first..events.len() - last).len()).filter(|&omitted| omitted > 0);
        events.shrink_to_fit();
        let story = play::story(&events, language).into_iter().map(|(tone, text)| StoryLine { tone, text }).collect();
        RollReport { events, story, omitted_events }
    }
}

/// The latest rolls of a game, and at least one.
#[derive(Default)]
pub(super) struct LatestRolls {
    pub rolls: VecDeque<RollReport>,
    events: usize,
    bytes: usize,
}

impl LatestRolls {
    pub fn push(&mut self, roll: RollReport) {
        self.events += roll.events.len();
        self.bytes += json_bytes(&roll.events);
        while (self.events > limits::EVENTS || self.bytes > limits::LIST_BYTES)
            && let Some(oldest) = self.rolls.pop_front()
        {
            self.events -= oldest.events.len();
            self.bytes -= json_bytes(&oldest.events);
        }
        self.rolls.push_back(roll);
    }
}
