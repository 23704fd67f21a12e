//! Runs a rule file's `test` blocks.

use std::sync::Arc;

use super::{Attempt, Choice, Need, Outcome, Player, Table};
use crate::diagnostic::{Code, Diagnostic, count, join, quoted};
use crate::engine::Seat;
use crate::error::Error;
use crate::ir::{Cell, Rules, Test, TestStep};
use crate::script::{Pick, Script};
use crate::source::{Span, Spanned};

/// How many of the last transcript lines a failure shows.
const LINES_SHOWN: usize = 8;

/// What went wrong, and where.
type Complaint = (Span, String);

struct Run {
    table: Table,
    script: Script,
    /// Where each face, answer and choice of the script was written.
    face_spans: Vec<Span>,
    answer_spans: Vec<Span>,
    choices: Vec<Spanned<Pick>>,
    lines: Vec<String>,
    /// A fault in the rules that stopped the test.
    fault: Option<Diagnostic>,
}

/// `None` if the test passes.
pub(crate) fn failure(rules: &Arc<Rules>, test: &Test) -> Option<Diagnostic> {
    let failed = |(span, text): Complaint| {
        Diagnostic::new(Code::TestFailed, format!("the test \"{}\" failed", test.name.value)).label(span, text)
    };
    let seated = test.players.iter().map(|(name, _)| name.clone());
    let names = if test.players.is_empty() { rules.settings.default_players() } else { seated.collect() };
    let mut table = match Table::new(rules, names) {
        Ok(table) => table,
        Err(error) => {
            return Some(
                failed((test.name.span, error.to_string())).with_help("seat each player with a `player` line"),
            );
        }
    };
    (0..)
        .zip(&test.players)
        .for_each(|(seat, (_, cells))| table.engine.state_mut().set_cells(Seat(seat), cells, rules.settings.start));
    let mut run = Run {
        table,
        script: Script::default(),
        face_spans: vec![],
        answer_spans: vec![],
        choices: vec![],
        lines: vec![],
        fault: None,
    };
    let mut diagnostic = failed(run.steps(test).err()?);
    diagnostic.labels.extend(run.fault.into_iter().flat_map(|fault| fault.labels));
    let lines = &run.lines[run.lines.len().saturating_sub(LINES_SHOWN)..];
    Some(if lines.is_empty() {
        diagnostic
    } else {
        diagnostic.with_help(format!("the last of what happened:\n{}", lines.join("\n")))
    })
}

/// What a test must add, for a roll that is not played.
fn lack(need: Need) -> String {
    match need {
        Need::Throw(..) => "the roll that begins here needs more faces".into(),
        Need::Card(_, left) => {
            format!("this roll draws from {}; add the card's place in that deck to `rolls`", quoted(&left.deck))
        }
        Need::Answer(question) => format!("this roll asks \"{}\"; add `answers yes` or `answers no`", question.text),
        Need::Choice(choice) => {
            format!("this roll asks \"{}\"; add a `choices` line with {}", choice.question, choice.in_words())
        }
    }
}

impl Run {
    fn steps(&mut self, test: &Test) -> Result<(), Complaint> {
        let mut expects = false;
        for step in &test.steps {
            match &step.value {
                TestStep::Answers(answers) => {
                    answers.iter().for_each(|answer| self.script.add_answer(answer.value));
                    self.answer_spans.extend(answers.iter().map(|answer| answer.span));
                }
                TestStep::Choices(choices) => {
                    self.script =
                        std::mem::take(&mut self.script).with_choices(choices.iter().map(|pick| pick.value.clone()));
                    self.choices.extend_from_slice(choices);
                }
                TestStep::Rolls(faces) => {
                    for face in faces {
                        let value =
                            u32::try_from(face.value).map_err(|_| (face.span, "no die has this face".to_string()))?;
                        self.script.add_throw(&[value]);
                        self.face_spans.push(face.span);
                    }
                }
                expectation => {
                    expects = true;
                    self.play()?;
                    self.judge(expectation).map_or(Ok(()), |actual| Err((step.span, actual)))?;
                }
            }
        }
        self.play()?;
        match (self.script.answers_left().len(), self.script.choices_left().len()) {
            _ if !expects => Err((test.name.span, "it expects nothing; add a line such as `expect Asha at 14`".into())),
            (0, 0) => Ok(()),
            (0, left) => Err((
                self.choices[self.choices.len() - left].span,
                "no choice was put for this; one with a single open option takes no item".into(),
            )),
            (left, _) => {
                Err((self.answer_spans[self.answer_spans.len() - left], "no question was asked for this answer".into()))
            }
        }
    }

    /// Plays every face that has been given so far.
    fn play(&mut self) -> Result<(), Complaint> {
        while let left @ 1.. = self.script.faces_left().len() {
            let mut span = self.face_spans[self.face_spans.len() - left];
            let queued = &self.choices[self.choices.len() - self.script.choices_left().len()..];
            let mut blame_what_is_not_open = |_: &Table, choice: &Choice| {
                let pick = queued.get(choice.choices().len()).filter(|pick| choice.find(&pick.value).is_none());
                span = pick.map_or(span, |pick| pick.span);
                None
            };
            let complaint = match self.table.attempt_with(&mut self.script, &mut blame_what_is_not_open) {
                Ok(Some(Attempt { need: None, events, .. })) => {
                    self.lines.extend(events.into_iter().filter_map(|event| event.text));
                    continue;
                }
                Ok(Some(Attempt { need: Some(need), .. })) => lack(need),
                Ok(None) => format!("the game is over, with {} left", count(left, "face")),
                Err(Error::Rules(faults)) => {
                    self.fault = faults.list.into_iter().next();
                    self.fault.as_ref().map_or(String::new(), |fault| fault.message.clone())
                }
                Err(error) => error.to_string(),
            };
            return Err((span, complaint));
        }
        Ok(())
    }

    /// What is so instead, if the expectation does not hold.
    fn judge(&self, expectation: &TestStep) -> Option<String> {
        let players = self.table.players();
        let winners = || players.iter().filter(|player| player.rank == Some(1)).map(|player| &player.name);
        let standing = || match (winners().next(), self.table.next_player()) {
            (_, Some(next)) => format!("the game goes on, and {} is next", players[next].name),
            (Some(_), None) => {
                let have = if winners().count() > 1 { "have" } else { "has" };
                format!("the game is over, and {} {have} won", join(winners(), "and"))
            }
            (None, None) => "the game has ended in a draw".into(),
        };
        match *expectation {
            TestStep::ExpectAt(player, ref cells) => {
                let Player { name, pieces, .. } = &players[player];
                let is_short_of = |cell: &Cell| {
                    pieces.iter().filter(|&&piece| piece == cell.0).count()
                        < cells.iter().filter(|&other| other == cell).count()
                };
                cells.iter().any(is_short_of).then(|| format!("{name} is on {}", join(pieces, "and")))
            }
            TestStep::ExpectHas(player, counter, expected) => {
                let (name, value) = &players[player].counters[counter.0 as usize];
                (*value != expected).then(|| format!("{} has {value} {name}", players[player].name))
            }
            TestStep::ExpectWins(player) => (players[player].rank != Some(1)).then(standing),
            TestStep::ExpectNext(player) => (self.table.next_player() != Some(player)).then(standing),
            TestStep::ExpectDraw => (self.table.outcome() != Outcome::Draw).then(standing),
            TestStep::Answers(_) | TestStep::Choices(_) | TestStep::Rolls(_) => None,
        }
    }
}
