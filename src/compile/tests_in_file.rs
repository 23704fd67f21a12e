//! `test` blocks: their players, cells and counters are resolved here, and `play` runs them.

use std::collections::HashMap;

use super::ir::{Cell, Settings, Test, TestStep};
use super::names::{check_player_names, duplicate_name};
use super::{Context, out_of_range};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::script::Pick;
use crate::source::Spanned;
use crate::syntax::{self, Expectation, ScriptedChoice, Statement, Text, name_key};

impl Context<'_> {
    pub(super) fn tests(&mut self, settings: &Settings) -> Vec<Test> {
        let mut tests = Vec::new();
        let mut seen = HashMap::new();
        let default_players: Vec<(String, Cell)> =
            settings.default_players().into_iter().map(|name| (name, settings.start)).collect();
        // A test that names a counter does not make it used.
        self.names.only_indexing = true;
        for (layer, statement) in self.layers.statements().take_while(|&(layer, _)| layer < self.layers.tested) {
            let Statement::Test(name, steps) = &statement.value else { continue };
            if let Some(first) = seen.insert((layer, &name.value), name.span) {
                self.report(duplicate_name("the test", first, name));
            }
            let seated = self.seated_players(steps, settings);
            let players = if seated.is_empty() { &default_players } else { &seated };
            let steps = steps
                .iter()
                .filter_map(|step| Some(Spanned { value: self.step(&step.value, players)?, span: step.span }));
            tests.push(Test { name: name.clone(), steps: steps.collect(), players: seated });
        }
        self.names.only_indexing = false;
        tests
    }

    fn seated_players(&mut self, steps: &[Spanned<syntax::TestStep>], settings: &Settings) -> Vec<(String, Cell)> {
        let (mut players, mut names) = (vec![], vec![]);
        let mut begun = None;
        for step in steps {
            match &step.value {
                syntax::TestStep::Player(name, place) => {
                    if let Some(begun) = begun {
                        let fault =
                            Diagnostic::new(Code::MisplacedAction, "a player cannot join a game that has begun");
                        let fault = fault.label(step.span, "sits down here").label(begun, "the game begins here");
                        self.report(fault.with_help("put the `player` lines first"));
                    }
                    let cell = place.as_ref().and_then(|place| self.position(place));
                    if let Some(place) =
                        place.as_ref().filter(|_| cell == Some(settings.goal) && self.geometry.goal_span.is_some())
                    {
                        self.report(out_of_range("a player cannot begin on the goal").label(place.span, "the goal"));
                    }
                    players.push((name.value.trim().to_string(), cell.unwrap_or(settings.start)));
                    names.push(name);
                }
                syntax::TestStep::Rolls(_) => begun = begun.or(Some(step.span)),
                _ => {}
            }
        }
        check_player_names(names.into_iter(), &mut self.diagnostics);
        players.truncate(super::ir::MAX_PLAYERS);
        players
    }

    fn step(&mut self, step: &syntax::TestStep, players: &[(String, Cell)]) -> Option<TestStep> {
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
            syntax::TestStep::ExpectDraw => TestStep::ExpectDraw,
            syntax::TestStep::Expect(name, expectation) => {
                let player = self.player_named(name, players)?;
                match expectation {
                    Expectation::At(place) => TestStep::ExpectAt(player, self.position(place)?),
                    Expectation::Wins => TestStep::ExpectWins(player),
                    Expectation::Next => TestStep::ExpectNext(player),
                    Expectation::Has(count, counter) => {
                        TestStep::ExpectHas(player, self.counter_named(counter)?, self.amount(count)?.value)
                    }
                }
            }
        })
    }

    fn player_named(&mut self, name: &Text, players: &[(String, Cell)]) -> Option<usize> {
        let typed = name.value.trim();
        let names = || players.iter().map(|(name, _)| name.as_str());
        let key = name_key(typed);
        let found = names().position(|name| name_key(name) == key);
        if found.is_none() && !self.layers.may_lack("names") {
            let fault = Diagnostic::new(Code::UnknownName, format!("nobody in this test is called {}", quoted(typed)));
            let shown = if syntax::is_word(typed) { typed.into() } else { syntax::quote(typed) };
            let help = format!("seat them first, with `player {shown}`");
            self.unknown(
                fault.label(name.span, "not seated"),
                typed,
                names().filter(|name| syntax::is_word(name)),
                help,
            );
        }
        found
    }
}
