//! Runs a rule file's `test` blocks.

use std::sync::Arc;

use super::counter_lines::CounterLines;
use super::snapshot::Snapshot;
use super::{Attempt, Choice, Need, Outcome, Player, Question, Seeded, Table};
use crate::diagnostic::{Code, Diagnostic, count, join, quoted};
use crate::engine::{Engine, Seat};
use crate::error::Error;
use crate::ir::{Cell, Rules, Test, TestStep};
use crate::script::{Pick, Script};
use crate::source::{Loader, Span, Spanned, printable};

/// How many of the last transcript lines a failure shows.
const LINES_SHOWN: usize = 8;
/// A transcript is held whole, and a snapshot must be a file that can be read.
const MOST_BYTES: usize = 30 << 20;
const TOO_LONG: &str = "the transcript is longer than 30 MiB";

/// What went wrong, and where.
type Failure = (Span, String);

#[derive(Default)]
pub(crate) struct TestResult {
    /// Other than by its snapshot.
    pub failure: Option<Diagnostic>,
    /// What it would store, if it got as far as `expect snapshot`.
    pub snapshot: Option<Snapshot>,
    /// If that is not what is stored. The test has gone on, as it would after an update.
    pub mismatch: Option<Diagnostic>,
    /// Its table as it began, and what each roll was given.
    pub played: Option<(Engine, Vec<Script>)>,
}

impl TestResult {
    pub fn into_faults(self) -> impl Iterator<Item = Diagnostic> {
        self.mismatch.into_iter().chain(self.failure)
    }
}

struct Run<'a> {
    start: Engine,
    table: Table,
    script: Script,
    /// Where each face, answer and choice of the script was written.
    face_spans: Vec<Span>,
    answer_spans: Vec<Span>,
    choices: Vec<Spanned<Pick>>,
    lines: Vec<String>,
    bytes: usize,
    rolls: Vec<Script>,
    /// How many of the lines each roll gave.
    line_counts: Vec<usize>,
    /// A fault in the rules that stopped the test.
    fault: Option<Diagnostic>,
    snapshot: Option<Spanned<Snapshot>>,
    loader: &'a dyn Loader,
    keeps_going: &'a dyn Fn() -> bool,
}

/// A table with some of each player's pieces on these cells, and the rest on the start. With no cells they begin as usual.
pub(crate) fn seat(rules: &Arc<Rules>, players: &[(String, Vec<Cell>)]) -> Result<Table, Error> {
    let seated = players.iter().map(|(name, _)| name.clone());
    let mut table =
        Table::new(rules, if players.is_empty() { rules.settings.default_players() } else { seated.collect() })?;
    for (seat, (_, cells)) in (0..).zip(players).filter(|(_, (_, cells))| !cells.is_empty()) {
        table.engine.state_mut().set_cells(Seat(seat), cells, rules.board.start);
    }
    Ok(table)
}

/// `loader` reads its snapshot. A game from a seed stops, and fails, once `keeps_going` says no.
pub(crate) fn run(rules: &Arc<Rules>, test: &Test, loader: &dyn Loader, keeps_going: &dyn Fn() -> bool) -> TestResult {
    let failed = |(span, text): Failure| {
        Diagnostic::new(Code::TestFailed, format!("the test \"{}\" failed", test.name.value)).label(span, text)
    };
    let table = match seat(rules, &test.players) {
        Ok(table) => table,
        Err(error) => {
            let failure =
                failed((test.name.span, error.to_string())).with_help("seat each player with a `player` line");
            return TestResult { failure: Some(failure), ..TestResult::default() };
        }
    };
    let mut run = Run {
        start: table.engine.clone(),
        table,
        script: Script::default(),
        face_spans: vec![],
        answer_spans: vec![],
        choices: vec![],
        lines: vec![],
        bytes: 0,
        rolls: vec![],
        line_counts: vec![],
        fault: None,
        snapshot: None,
        loader,
        keeps_going,
    };
    let failure = run.steps(test).err().map(|found| {
        let mut failure = failed(found);
        failure.labels.extend(run.fault.take().into_iter().flat_map(|fault| fault.labels));
        let lines = &run.lines[run.lines.len().saturating_sub(LINES_SHOWN)..];
        failure.help = (!lines.is_empty()).then(|| format!("the last of what happened:\n{}", lines.join("\n")));
        failure
    });
    let mismatch = run.snapshot.as_mut().and_then(|Spanned { value: snapshot, span }| {
        let (why, help) = snapshot.mismatch.take()?;
        Some(failed((*span, why)).with_help(help))
    });
    let snapshot = run.snapshot.map(|snapshot| snapshot.value);
    TestResult { failure, snapshot, mismatch, played: Some((run.start, run.rolls)) }
}

/// What a test must add, for a roll that is not played.
fn lack(need: Need) -> String {
    match need {
        Need::Throw(..) => "the roll that begins here needs more faces".into(),
        Need::Card(_, left) => {
            format!("this roll draws from {}; add the card's place in that deck to `rolls`", quoted(&left.deck))
        }
        Need::Answer(Question { text, right_answers, .. }) if !right_answers.is_empty() => {
            format!("this roll asks \"{text}\"; add `answers` with yes, no or a typed answer in double quotes")
        }
        Need::Answer(question) => format!("this roll asks \"{}\"; add `answers yes` or `answers no`", question.text),
        Need::Choice(choice) => {
            format!("this roll asks \"{}\"; add a `choices` line with {}", choice.question, choice.in_words())
        }
    }
}

impl Run<'_> {
    fn steps(&mut self, test: &Test) -> Result<(), Failure> {
        let mut expects = false;
        for step in &test.steps {
            match &step.value {
                TestStep::Answers(answers) => {
                    let values = answers.iter().map(|answer| answer.value.clone());
                    self.script = std::mem::take(&mut self.script).with_any_answers(values);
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
                &TestStep::Seed(seed) => {
                    self.play()?;
                    self.play_out(seed).map_err(|why| (step.span, why))?;
                }
                TestStep::ExpectSnapshot => {
                    expects = true;
                    self.play()?;
                    let value = self.take_snapshot(test).map_err(|why| (step.span, why))?;
                    self.snapshot = Some(Spanned { value, span: step.span });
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

    /// Plays every face that has been given so far, and the extra moves that follow.
    fn play(&mut self) -> Result<(), Failure> {
        while let left = self.script.faces_left().len()
            && (left > 0 || self.table.extra_move().is_some())
        {
            let mut span =
                self.face_spans[self.face_spans.len() - left - usize::from(self.table.extra_move().is_some())];
            let queued = &self.choices[self.choices.len() - self.script.choices_left().len()..];
            let mut blame_what_is_not_open = |_: &Table, choice: &Choice| {
                let pick = queued.get(choice.choices().len()).filter(|pick| choice.find(&pick.value).is_none());
                span = pick.map_or(span, |pick| pick.span);
                None
            };
            let attempt = self.table.attempt_with(&mut self.script, &mut blame_what_is_not_open);
            let is_over = || (span, format!("the game is over, with {} left", count(left, "face")));
            let attempt = attempt.transpose().ok_or_else(is_over)?;
            self.keep(attempt).map_err(|why| (span, why))?;
        }
        Ok(())
    }

    /// Plays to the end. The answers and choices that are queued come before those of the seed.
    fn play_out(&mut self, seed: u64) -> Result<(), String> {
        let (mut dice, limit) = (Seeded::new(seed), self.table.default_limit());
        dice.opening = std::mem::take(&mut self.script);
        while let Some(attempt) = self.table.attempt(&mut dice).transpose() {
            self.keep(attempt)?;
            if self.table.has_reached(limit) || !(self.keeps_going)() {
                return Err(format!("the game has not ended after {}", count(self.table.turns(), "turn")));
            }
        }
        self.script = dice.opening;
        Ok(())
    }

    fn keep(&mut self, attempt: Result<Attempt, Error>) -> Result<(), String> {
        match attempt {
            Ok(Attempt { need: None, events, replies }) => {
                let lines: Vec<String> = events.into_iter().filter_map(|event| event.text).collect();
                self.line_counts.push(lines.len());
                self.lines.extend(lines.into_iter().inspect(|line| self.bytes += line.len() + 1));
                self.rolls.push(replies);
                (self.bytes <= MOST_BYTES).then_some(()).ok_or(TOO_LONG.into())
            }
            Ok(Attempt { need: Some(need), .. }) => Err(lack(need)),
            Err(Error::Rules(faults)) => {
                self.fault = faults.list.into_iter().next();
                Err(self.fault.as_ref().map_or(String::new(), |fault| fault.message.clone()))
            }
            Err(error) => Err(error.to_string()),
        }
    }

    /// The lines of each roll so far, and after them those for its counters.
    fn take_snapshot(&self, test: &Test) -> Result<Snapshot, String> {
        let mut counters = CounterLines::new(&self.start, self.table.names());
        let (mut lines, mut text) = (self.lines.iter().cloned(), String::new());
        for (roll, &count) in self.rolls.iter().zip(&self.line_counts) {
            for line in lines.by_ref().take(count).chain(counters.of(roll)) {
                text.extend([&*printable(&line), "\n"]);
                if text.len() > MOST_BYTES {
                    return Err(TOO_LONG.into());
                }
            }
        }
        Snapshot::new(self.table.rules(), test, &text, &self.lines, self.loader)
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
            TestStep::ExpectSays(ref text) => {
                (!self.lines.iter().any(|line| line.contains(text))).then(|| "no line so far has this text".into())
            }
            TestStep::Answers(_)
            | TestStep::Choices(_)
            | TestStep::Rolls(_)
            | TestStep::Seed(_)
            | TestStep::ExpectSnapshot => None,
        }
    }
}
