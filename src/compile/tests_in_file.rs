//! `test` blocks: their players, cells and counters are resolved here, and `play` runs them.

use std::collections::HashMap;

use super::names::{MAX_SUGGESTIONS, duplicate_name};
use super::{Context, out_of_range};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::{Cell, Settings, Test, TestStep};
use crate::script::Pick;
use crate::source::{Spanned, slug};
use crate::syntax::{self, Expectation, ScriptedChoice, SeedNumber, Statement, Text, name_key};

/// A name, and the cells where that player's pieces begin.
type Player = (String, Vec<Cell>);

impl Context<'_> {
    pub(super) fn tests(&mut self, settings: &Settings) -> Vec<Test> {
        let mut tests = Vec::new();
        let mut seen = HashMap::new();
        let default_players: Vec<Player> = settings.default_players().into_iter().map(|name| (name, vec![])).collect();
        // A test that names a counter does not make it used.
        self.names.only_indexing = true;
        for (layer, statement) in self.layers.statements().take_while(|&(layer, _)| layer < self.layers.tested) {
            let Statement::Test(name, steps) = &statement.value else { continue };
            if let Some(first) = seen.insert((layer, &name.value), name.span) {
                self.report(duplicate_name("the test", first, name));
            }
            let seated = self.seated_players(steps, settings);
            let players = if seated.is_empty() { &default_players } else { &seated };
            let steps = steps.iter().filter_map(|step| {
                Some(Spanned { value: self.step(&step.value, players, settings)?, span: step.span })
            });
            tests.push(Test { name: name.clone(), steps: steps.collect(), players: seated });
        }
        self.names.only_indexing = false;
        self.check_snapshots(&tests);
        tests
    }

    /// Each file of a snapshot must have one use.
    fn check_snapshots(&mut self, tests: &[Test]) {
        let mut slugs = HashMap::new();
        for test in tests {
            let mut lines = test.steps.iter().filter(|step| matches!(step.value, TestStep::ExpectSnapshot));
            let Some(first) = lines.next() else { continue };
            if let Some(second) = lines.next() {
                let fault = Diagnostic::new(Code::DuplicateSetting, "a test can expect only one snapshot");
                let fault = fault.label(second.span, "again here").label(first.span, "first here");
                self.report(fault.with_help("keep the later one, which has all that the earlier has"));
            }
            let earlier = slugs.insert(slug(&test.name.value), &test.name);
            let is_reported = |name: &&Text| name.value == test.name.value && name.span.file == test.name.span.file;
            if let Some(earlier) = earlier.filter(|name| !is_reported(name)) {
                let fault = Diagnostic::new(Code::DuplicateName, "two tests would keep their snapshots in one file");
                let fault = fault.label(test.name.span, "this one").label(earlier.span, "and this one");
                self.report(fault.with_help("rename one of the two; only letters and digits tell their files apart"));
            }
        }
    }

    fn seated_players(&mut self, steps: &[Spanned<syntax::TestStep>], settings: &Settings) -> Vec<Player> {
        let (mut players, mut names) = (vec![], vec![]);
        let mut begun = None;
        for step in steps {
            match &step.value {
                syntax::TestStep::Player(name, places) => {
                    if let Some(begun) = begun {
                        let fault =
                            Diagnostic::new(Code::MisplacedAction, "a player cannot join a game that has begun");
                        let fault = fault.label(step.span, "sits down here").label(begun, "the game begins here");
                        self.report(fault.with_help("put the `player` lines first"));
                    }
                    let cells = self.cells_of_pieces(places, settings.pieces).unwrap_or_default();
                    let is_home = cells.len() == settings.pieces && cells.iter().all(|&cell| self.bounds.is_goal(cell));
                    if is_home && self.bounds.goal_span.is_some() {
                        let how = if settings.pieces > 1 { "with every piece " } else { "" };
                        let fault = out_of_range(format!("a player cannot begin {how}on the goal"));
                        self.report(fault.label(places[cells.len() - 1].span, "the goal"));
                    }
                    players.push((name.value.trim().to_string(), cells));
                    names.push(name);
                }
                syntax::TestStep::Rolls(_) | syntax::TestStep::Seed(_) => begun = begun.or(Some(step.span)),
                _ => {}
            }
        }
        self.check_player_names(&names);
        players.truncate(super::ir::MAX_PLAYERS);
        players
    }

    fn step(&mut self, step: &syntax::TestStep, players: &[Player], settings: &Settings) -> Option<TestStep> {
        Some(match step {
            syntax::TestStep::Player(..) => return None,
            syntax::TestStep::Answers(answers) => TestStep::Answers(answers.clone()),
            syntax::TestStep::Choices(choices) => {
                let pick = |choice: &Spanned<ScriptedChoice>| {
                    let value = match &choice.value {
                        ScriptedChoice::Figure(figure) => Pick::Number(self.amount(figure)?.value),
                        ScriptedChoice::Text(text) => Pick::Text(text.clone()),
                    };
                    Some(Spanned { value, span: choice.span })
                };
                TestStep::Choices(choices.iter().filter_map(pick).collect())
            }
            syntax::TestStep::Rolls(throws) => {
                TestStep::Rolls(throws.iter().flat_map(|throw| throw.value.clone()).collect())
            }
            &syntax::TestStep::Seed(SeedNumber::Digits(seed)) => TestStep::Seed(seed),
            syntax::TestStep::Seed(SeedNumber::Other(seed)) => {
                let Spanned { value, span } = self.amount(seed)?;
                let below_0 = |_: &_| self.report(out_of_range("a seed is 0 or more").label(span, "below 0"));
                TestStep::Seed(u64::try_from(value).inspect_err(below_0).ok()?)
            }
            syntax::TestStep::ExpectDraw => TestStep::ExpectDraw,
            syntax::TestStep::ExpectSays(text) if text.value.is_empty() => {
                self.report(out_of_range("every line has the empty text").label(text.span, "this expects nothing"));
                return None;
            }
            syntax::TestStep::ExpectSays(text) => TestStep::ExpectSays(text.value.clone()),
            syntax::TestStep::ExpectSnapshot => TestStep::ExpectSnapshot,
            syntax::TestStep::Expect(name, expectation) => {
                let player = self.player_named(name, players)?;
                match expectation {
                    Expectation::At(places) => {
                        TestStep::ExpectAt(player, self.cells_of_pieces(places, settings.pieces)?)
                    }
                    Expectation::Wins => TestStep::ExpectWins(player),
                    Expectation::Next => TestStep::ExpectNext(player),
                    Expectation::Has(count, counter) => {
                        TestStep::ExpectHas(player, self.counter_named(counter)?, self.amount(count)?.value)
                    }
                }
            }
        })
    }

    fn player_named(&mut self, name: &Text, players: &[Player]) -> Option<usize> {
        let typed = name.value.trim();
        let names = || players.iter().map(|(name, _)| name.as_str());
        let key = name_key(typed);
        let found = names().position(|name| name_key(name) == key);
        if found.is_none() && !self.layers.may_lack("names") {
            let fault = Diagnostic::new(Code::UnknownName, format!("nobody in this test is called {}", quoted(typed)));
            let shown = if syntax::is_word(typed) { typed.into() } else { syntax::quote(typed) };
            let help = format!("seat them first, with `player {shown}`");
            let seated = names().take_while(|_| self.diagnostics.len() < MAX_SUGGESTIONS);
            let known: Vec<&str> = seated.filter(|name| syntax::is_word(name)).collect();
            self.unknown(fault.label(name.span, "not seated"), typed, &known, help);
        }
        found
    }
}
