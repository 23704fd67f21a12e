//! Each argument is set against the full walk of generated games: it never proves what the walk refutes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::findings::Findings;
use super::prover::argue;
use super::survey::{Coverage, Survey, survey};
use super::verdict::Claim;
use super::{Cures, trials};
use crate::diagnostic::Code;
use crate::engine::{Engine, Fact, Halt, Silence, Sink};
use crate::explore::{Budget, StateId, Unwatched, Walk};
use crate::ir::{Rules, Site};
use crate::properties::programs::{Company, any_game, config, game, rules};

fn budget(work: u64) -> Budget<'static> {
    Budget { work, states: 20_000, monitor: &Unwatched }
}

fn findings(rules: &Arc<Rules>, players: usize, found: Survey) -> Findings {
    let mut findings = Findings::default();
    findings.add(rules, players, found, &mut Cures::new(rules, None));
    findings
}

fn walk(rules: &Arc<Rules>, players: usize) -> Survey {
    survey(Engine::new(rules, players), false, &mut budget(600_000), &mut Coverage::new(rules))
}

#[test]
fn no_argument_proves_what_the_walk_refutes() {
    // For each claim, how often it was proved, and how often refuted.
    let counts: [[AtomicUsize; 2]; 3] = Default::default();
    let tried = TestRunner::new(config(400)).run(&(game(Company::Together), 1..=3usize), |(text, players)| {
        let rules = rules(&text);
        let (open, found) =
            (argue(&rules, players, &mut budget(600_000)), findings(&rules, players, walk(&rules, players)));
        for (claim, counts) in Claim::ALL.into_iter().zip(&counts) {
            let (is_proved, is_refuted) = (!open.contains(&claim), found.refute(claim));
            prop_assert!(!(is_proved && is_refuted), "{claim:?}");
            counts[0].fetch_add(is_proved.into(), Relaxed);
            counts[1].fetch_add(is_refuted.into(), Relaxed);
        }
        Ok(())
    });
    tried.unwrap();
    let counts = counts.map(|counts| counts.map(AtomicUsize::into_inner));
    assert!(counts.iter().all(|&[proved, refuted]| proved > 100 && refuted > 3), "{counts:?}");
}

/// The arms and options that are entered.
struct Entered(Vec<Site>);

impl Sink for Entered {
    fn tell(&mut self, fact: Fact) {
        if let Fact::Entered(site) = fact {
            self.0.push(site);
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_state_is_within_the_ranges_and_no_constant_condition_holds(text in any_game(), players in 1..=2usize) {
        let (rules, mut entered) = (rules(&text), Entered(vec![]));
        let (mut walk, mut next) = (Walk::new(Engine::new(&rules, players), budget(100_000)), 0);
        // In a build for tests, packing a state asserts that each slot is within its range.
        while next < walk.len() && walk.expand(next as StateId, &mut entered, |_, _| {}).is_ok() {
            next += 1;
        }
        let conditions = &rules.traits.ranges.conditions;
        prop_assert!(entered.0.iter().all(|site| conditions.get(site).is_none_or(|tested| tested.can_hold)));
    }

    #[test]
    fn what_random_games_find_is_there_and_its_witness_replays(text in any_game(), players in 1..=2usize) {
        let rules = rules(&text);
        let (tried, _) = trials::try_games(&rules, players, true, budget(20_000));
        for (fault, route) in &tried.faults {
            let mut engine = Engine::new(&rules, players);
            let met = route.rolls.iter().find_map(|roll| engine.roll(&mut roll.clone(), &mut Silence).err());
            prop_assert_eq!(met, Some(Halt::Fault(Box::new(fault.clone()))));
        }
        let whole = walk(&rules, players);
        if whole.is_complete && whole.faults.is_empty() {
            let (whole, tried) = (findings(&rules, players, whole), findings(&rules, players, Survey { reaches_goal: true, ..tried }));
            prop_assert!(Claim::ALL.iter().all(|&claim| whole.refute(claim) || !tried.refute(claim)));
            prop_assert!([Code::Stalemate, Code::FreePass].iter().all(|&lint| whole.has(lint) || !tried.has(lint)));
        }
    }
}
