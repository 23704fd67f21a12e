//! Properties that must hold of every game, tried on generated ones. The parts of snl check each other here.

mod advice;
mod best_play;
pub(crate) mod programs;
mod races;
mod variants;

use std::collections::HashSet;

use dashu_ratio::RBig;
use programs::{Company, any_game, compiled, config, for_players, game, rules, text};
use proptest::prelude::*;

use crate::check::{Effort, check};
use crate::diagnostic::{Code, Diagnostic};
use crate::error::Error;
use crate::exact::{analyze, solve};
use crate::explore::Unwatched;
use crate::play::{Outcome, Seeded, Step, Table};
use crate::script::Script;
use crate::simulate::simulate;
use crate::source::Source;
use crate::{Analysis, AnalysisOptions, SimulationOptions, Skill};

fn faults(text: &str) -> Vec<Diagnostic> {
    let report = check(&rules(text), &[], Effort::Full, &Unwatched);
    assert!(report.unproved.iter().all(|sentence| sentence.contains("can get stuck")), "{report:?}");
    report.diagnostics.list
}

fn table(text: &str) -> Table {
    let rules = rules(text);
    Table::new(&rules, rules.settings.default_players()).unwrap()
}

/// What a roll that waits could be given next. The dice have no face above 3.
fn replies_to(step: &Step, so_far: &Script) -> Vec<Script> {
    let with = |add: &dyn Fn(&mut Script)| {
        let mut script = so_far.clone();
        add(&mut script);
        script
    };
    match step {
        Step::NeedsThrow => (1..=3).map(|face| with(&|script| script.add_throw(&[face]))).collect(),
        Step::NeedsAnswer(_) => [true, false].map(|yes| with(&|script| script.add_answer(yes))).into(),
        Step::NeedsChoice(choice) => {
            choice.options.iter().map(|option| with(&|script| script.add_choice(option.choice))).collect()
        }
        _ => vec![],
    }
}

/// Whether some rolls end the game, found by playing them at a table, apart from the explorer.
fn can_end(table: &Table) -> bool {
    let (mut seen, mut pending) = (HashSet::new(), vec![(table.clone(), Script::default())]);
    while let Some((before, script)) = pending.pop() {
        let mut after = before.clone();
        match after.roll(&mut script.clone()) {
            Ok(step @ (Step::NeedsThrow | Step::NeedsAnswer(_) | Step::NeedsChoice(_))) => {
                pending.extend(replies_to(&step, &script).into_iter().map(|script| (before.clone(), script)));
            }
            Err(Error::Script(_)) => {}
            Ok(Step::Rolled(_)) if after.outcome() == Outcome::Unfinished => {
                pending
                    .extend(seen.insert(after.engine().state().slots().to_vec()).then_some((after, Script::default())));
            }
            step => return unless_at_fault(step).is_none() || after.outcome() != Outcome::Unfinished,
        }
    }
    false
}

/// The IR without the places where things were written.
fn meaning(text: &str) -> Option<String> {
    let rules = compiled(text).rules?;
    let parts = (
        (&rules.board, &rules.settings),
        &rules.jumps,
        &rules.bodies,
        &rules.effects,
        &rules.counters,
        &rules.handlers,
        &rules.tables,
        &rules.dice_at,
        &rules.safe_cells,
        (&rules.decks, &rules.forbidden, &rules.impassable, &rules.compulsory),
    );
    Some(format!("{parts:?}").split("Span {").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect())
}

#[track_caller]
fn assert_close(a: Option<f64>, b: Option<f64>) {
    assert!(
        a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() <= 1e-9 * a.abs().max(b.abs()) + 1e-13),
        "{a:?} is not {b:?}"
    );
}

/// `None` if a roll can meet a cycle or bad arithmetic, as in many generated games. Any other error fails the test.
#[track_caller]
pub(crate) fn unless_at_fault<T>(result: Result<T, Error>) -> Option<T> {
    let is_met_in_play = |fault: &Diagnostic| [Code::EffectCycle, Code::Arithmetic].contains(&fault.code);
    match result {
        Err(Error::Rules(faults)) if faults.iter().all(is_met_in_play) => None,
        other => Some(other.unwrap()),
    }
}

fn analysis(text: &str, options: AnalysisOptions) -> Option<Analysis> {
    unless_at_fault(analyze(&rules(text), &options, &Unwatched))
}

/// Whether the whole table has no more states than this, so that a case is quick.
fn is_small(text: &str, options: &AnalysisOptions, states: usize) -> bool {
    let (whole, options) = (format!("{text}\non collision {{}}"), options.clone().summary().max_states(states));
    match analyze(&rules(&whole), &options, &Unwatched) {
        Err(Error::TooLarge(_)) => false,
        other => unless_at_fault(other).is_none_or(|analysis| analysis.states <= states),
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn formatting_keeps_the_meaning_and_the_comments(text in text(Company::Together)) {
        let format = |text: &str| crate::format::format(&Source::new("game.snl", text)).unwrap();
        let tidy = format(&text);
        prop_assert_eq!(&format(&tidy), &tidy);
        prop_assert_eq!(meaning(&tidy), meaning(&text));
        for comment in ["# why", "// down"] {
            prop_assert_eq!(tidy.matches(comment).count(), text.matches(comment).count());
        }
    }

    #[test]
    fn a_proved_game_is_played_to_its_end_and_every_witness_replays(text in any_game(), players in 1..=2usize) {
        let text = for_players(&text, players);
        let faults = faults(&text);
        if !faults.iter().any(Diagnostic::is_error) {
            for seed in 0..10 {
                prop_assert_ne!(table(&text).play(&mut Seeded::new(seed)).unwrap().outcome, Outcome::Unfinished);
            }
        }
        for (fault, witness) in faults.iter().filter_map(|fault| Some((fault, fault.witness.as_ref()?))) {
            let (mut table, mut script) = (table(&text), witness.script.clone());
            match (table.play(&mut script), fault.code) {
                (Ok(played), Code::Stalemate) => prop_assert_eq!(played.outcome, Outcome::Draw),
                (Ok(_), Code::FreePass) => {
                    let cells = |table: &Table| table.engine().state().seats().map(|seat| table.engine().state().cells(seat).to_vec()).collect::<Vec<_>>();
                    let (mut again, mut script, mut before) = (self::table(&text), witness.script.clone(), vec![]);
                    while !script.faces_left().is_empty() || !script.choices_left().is_empty() {
                        before = cells(&again);
                        again.roll(&mut script).unwrap();
                    }
                    prop_assert_eq!(before, cells(&table));
                }
                (Ok(_), Code::DeadEnd) => prop_assert!(script.faces_left().is_empty() && table.next_player().is_some() && !can_end(&table)),
                (Err(Error::Rules(met)), code) => prop_assert_eq!(met.list[0].code, code),
                (other, code) => panic!("the witness of {code:?} plays into {other:?}"),
            }
        }
    }

    #[test]
    fn checking_one_player_for_all_gives_the_verdict_of_the_whole_table(text in game(Company::Apart)) {
        let verdict = |text: &str| -> HashSet<_> {
            let about_the_table = |fault: &&Diagnostic| !matches!(fault.code, Code::UnreachableCell | Code::ImpossibleRoll);
            faults(text).iter().filter(about_the_table).map(|fault| (fault.code, fault.witness.as_ref().map(|witness| witness.script.throws().len()))).collect()
        };
        let text = for_players(&text, 2);
        prop_assume!(is_small(&text, &AnalysisOptions::default().players(2).skills([Skill::Random]), 10_000));
        prop_assert_eq!(verdict(&text), verdict(&format!("{text}\non collision {{}}")));
    }

    #[test]
    fn a_game_resumed_after_any_roll_goes_on_as_if_unbroken(text in any_game(), players in 1..=3usize, seed: u64) {
        let mut unbroken = (table(&for_players(&text, players)), Seeded::new(seed));
        let mut save = unbroken.0.save(Some(&unbroken.1));
        for _ in 0..15 {
            let (mut table, dice) = Table::resume(&save).unwrap();
            let mut dice = dice.unwrap();
            prop_assert_eq!(format!("{:?}", table.roll(&mut dice)), format!("{:?}", unbroken.0.roll(&mut unbroken.1)));
            save = table.save(Some(&dice));
            prop_assert_eq!(&save, &unbroken.0.save(Some(&unbroken.1)));
        }
    }

    #[test]
    fn a_solution_replays_and_no_game_is_shorter(text in any_game()) {
        let text = for_players(&text, 1);
        let Some(solution) = unless_at_fault(solve(&rules(&text), &Unwatched)) else { return Ok(()) };
        if let Some(solution) = &solution {
            let mut table = table(&text);
            let played = table.play(&mut solution.script.clone()).unwrap();
            prop_assert_eq!((played.outcome, table.rolls() as usize), (Outcome::Win, solution.rolls));
        }
        for seed in 0..30 {
            let (mut table, mut dice) = (table(&text), Seeded::new(seed));
            let fewer = solution.as_ref().map_or(30, |solution| solution.rolls as u64) - 1;
            while (table.rolls() < fewer || table.extra_move().is_some())
                && let Some(Step::Rolled(_)) = unless_at_fault(table.roll(&mut dice)) {}
            prop_assert_ne!(table.outcome(), Outcome::Win);
        }
    }

    #[test]
    fn a_race_agrees_with_the_joint_chain(text in game(Company::Apart), players in 2..=3usize, greedy in 0..=3usize) {
        let text = for_players(&text, players);
        let options = AnalysisOptions::default().skills((0..players).map(|seat| if seat < greedy { Skill::Greedy } else { Skill::Random }));
        prop_assume!(is_small(&text, &options, 3000));
        let Some(raced) = analysis(&text, options.clone()) else { return Ok(()) };
        let joint = analysis(&format!("{text}\non collision {{}}"), options).unwrap();
        let figures = |analysis: &Analysis| -> Vec<Option<f64>> {
            let hits = analysis.hits.iter().flatten().map(|hit| hit.per_game);
            let chances = analysis.win.iter().copied().chain([analysis.draw, analysis.endless]).chain(hits);
            [analysis.turns.mean, analysis.rolls.mean, analysis.minutes.mean, analysis.turns.std_dev.map(|spread| 1.0 + spread * spread)].into_iter().chain(chances.map(Some)).collect()
        };
        figures(&raced).into_iter().zip(figures(&joint)).for_each(|(a, b)| assert_close(a, b));
        let lengths = |analysis: &Analysis| [analysis.turns.mode, analysis.turns.median, analysis.turns.p90, analysis.turns.p99];
        prop_assert_eq!(lengths(&raced), lengths(&joint));
    }

    #[test]
    fn floating_point_fractions_and_simulation_agree(
        text in any_game(),
        skills in prop::collection::vec(prop::sample::select(vec![Skill::Best, Skill::Greedy, Skill::Random]), 1..=2),
    ) {
        let text = for_players(&text, skills.len());
        prop_assume!(is_small(&text, &AnalysisOptions::default().skills(skills.clone()), 400));
        let Some(analysis) = analysis(&text, AnalysisOptions::default().exact().skills(skills.clone())) else { return Ok(()) };
        let value = |fraction: &String| fraction.parse::<RBig>().unwrap().to_f64().value();
        if let Some(exact) = &analysis.exact {
            assert_close(exact.turns.as_ref().map(value), analysis.turns.mean);
            assert_close(exact.rolls.as_ref().map(value), analysis.rolls.mean);
            let chances = exact.win.iter().chain([&exact.draw, &exact.endless]).map(value);
            chances.zip(analysis.win.iter().chain([&analysis.draw, &analysis.endless])).for_each(|(a, &b)| assert_close(Some(a), Some(b)));
        }
        const GAMES: u64 = 1500;
        let Some((mean, spread)) = analysis.turns.mean.zip(analysis.turns.std_dev).filter(|&(mean, _)| mean < 100.0) else { return Ok(()) };
        let simulated = simulate(&rules(&text), &SimulationOptions::default().games(GAMES).threads(1).skills(skills), &Unwatched).unwrap();
        let is_near = |found: f64, expected: f64, spread: f64| (found - expected).abs() <= 5.0 * spread / (GAMES as f64).sqrt() + 0.004;
        prop_assert!(is_near(simulated.turns.mean.unwrap(), mean, spread), "{:?}, not {mean}", simulated.turns);
        let (minutes, error) = (simulated.minutes.mean.unwrap(), simulated.minutes.std_error.unwrap());
        prop_assert!((minutes - analysis.minutes.mean.unwrap()).abs() <= 6.0 * error + 0.004, "{minutes}, not {:?}", analysis.minutes);
        for (&found, &chance) in simulated.win.iter().chain([&simulated.draw]).zip(analysis.win.iter().chain([&analysis.draw])) {
            prop_assert!(is_near(found, chance, (chance * (1.0 - chance)).sqrt()), "{found}, not {chance}");
        }
    }
}
