//! Each argument is set against the full walk of generated games: it never proves what the walk refutes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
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
use crate::properties::programs::{any_game, compiled, config, rules};

fn budget(work: u64) -> Budget<'static> {
    Budget { work, states: 20_000, monitor: &Unwatched }
}

fn findings(rules: &Arc<Rules>, players: usize, found: Survey) -> Findings {
    let mut findings = Findings::default();
    findings.add(rules, players, found, &mut Cures::new(rules, None));
    findings
}

fn walk(rules: &Arc<Rules>, players: usize) -> Survey {
    survey(Engine::new(rules, players), false, &mut budget(300_000), &mut Coverage::new(rules))
}

const HEADINGS: &str = "cell 2 | cell 3 | cell 4 | on land at 1..3 | on land at 4..5 | on snake | on ladder | on roll \
    | on roll 1 | on roll at 3..5 | on roll 1 times 2 | on collision | on collision";
const LOOPS: &str = "back 1 | back 2 | forward 1 | forward steps | back steps | back roll | goto 2 | goto 4 - key \
    | goto from | goto next(red) | goto destination - 1 | goto 3 quietly | steps = -steps | steps = 0 | draw wheel \
    | with leader: forward 1 | swap with last | key = 1 - key | extra move -roll | extra move 1";
const SUMS: &str = "key = 1 / (position - 3) | key = 1 / steps | key = 1 / (key + pot - 2) | pot = 1 / (key - 1) | key = 1 \
    | pot = 1 - pot | steps -= 1 | forward 1 quietly | eliminate | with last { forward 2; key = 0 } \
    | with others: key = 1 / (seat - 3) | key = 1 / (die(2) - 2) | key = choose \"Q\" 0..(pot * 1000) \
    | extra move 4 | key = 1 / (roll - 4) | key = 1 / die(1)";
const OBSTACLES: &str = "back 1 | forward 1 | goto from | back 1 quietly | steps = 0 | stay | stay | cancel move \
    | cancel turn | roll again | roll again | skip 1 | eliminate | hold until relieved | hold until roll 2 | key = 1 - key \
    | key = 0 | pot = 1 - pot | pot = 1 | with others: back 1 | with others: key = 0 | with others: pot = 0 \
    | with others: skip 1 | with occupants: goto 1 | with occupants: key = 1 | with occupants: hold until roll 3 \
    | with leader: back 2 | with last: forward 1 | swap with leader | draw wheel | swap with chosen \
    | with chosen: back 1 | with chosen: key = 0 | extra move -1";
const CONDITIONS: &str = "| | | | | key == 0 | key == 1 | pot == 0 | pot == key | others(position + 1) > 0 | others(4) == 0 \
    | own(position + 1) == 0 | own(1) > 0 | position == leader | last == 0 | seat == 2 | players > 2 | origin < 3 \
    | roll != 2 | steps > 0 | position not in [3, 5] | d2 == 1 | others(2..4) > 0 | own(1..3) == 0";
const SETTINGS: [&str; 9] = [
    "dice d2 | dice d3 | dice d[0, 1] | dice d[1, 1] | dice d[1, 3] | dice 2d2 | dice wheel | dice stock",
    "| overshoot bounce | overshoot win | overshoot goto 1",
    "| collision send home | collision send home | collision swap | collision block | collision block except 2",
    "| | | | pieces 2 | pieces 2 at 1 | pieces 1 at 5",
    "| | | map { 1 2 3; . . 4; . 6 5 }; routes turned | map { 1 . .; 2 3 4; . 6 5 }",
    "| | | | | on throw 1: roll again | on throw 2: steps = -1 | on throw: if position == 3 { stay } \
    | on throw times 2: end turn | on throw 1: key = 1 / (steps - own(0))",
    "| | | finish all | finish round | rounds 2 | start 1 | enter on 1 | goal 5 | goal 5..6 | enter on 1 at 3",
    "| | snake 5 -> 1 | ladder 1 -> 5",
    "| | | | | forbid move if own(position + roll) > 0 | forbid move if others(position + roll) > 0 \
    | forbid move if own(position - 1) > 0 | forbid move if key == 1 and roll == 1 | must move if position == start \
    | forbid passing if own(position) > 0 | forbid passing if others(position) > 0 | forbid passing if position == 4",
];

fn items(list: &'static str) -> Vec<&'static str> {
    list.split('|').map(str::trim).collect()
}

/// A game on the edge of an argument: few throws, and these actions under some of the first so many headings.
fn tight_game(actions: &'static str, headings: usize) -> impl Strategy<Value = String> {
    let action = (select(items(CONDITIONS)), select(items(actions))).prop_map(|(condition, action)| match condition {
        "" => action.to_string(),
        _ => format!("if {condition} {{ {action} }}"),
    });
    let bodies = prop::collection::vec(prop::collection::vec(action, 1..3), 4);
    let headings = subsequence(items(HEADINGS)[..headings].to_vec(), 1..=4);
    let game =
        (SETTINGS.map(|options| select(items(options))), headings, bodies).prop_map(|(settings, headings, bodies)| {
            let rules =
                headings.iter().zip(bodies).map(|(heading, body)| format!("{heading} {{ {} }}\n", body.join("; ")));
            let cards = r#"{ card "On" value 1; card "Back" value 2: back 1 }"#;
            let names =
                format!("counter key 0..1; shared counter pot 0..1; deck wheel put back {cards}; deck stock {cards}");
            format!("board 6; colour 3 red; {names}\n{}\n{}", settings.join("\n"), rules.collect::<String>())
        });
    game.prop_filter("it must compile", |text| compiled(text).rules.is_some())
}

fn hard_game() -> impl Strategy<Value = String> {
    prop_oneof![1 => any_game(), 2 => tight_game(LOOPS, 7), 1 => tight_game(SUMS, 13), 3 => tight_game(OBSTACLES, 13)]
}

#[test]
fn no_argument_proves_what_the_walk_refutes() {
    // For each claim, how often it was proved, and how often refuted.
    let counts: [[AtomicUsize; 2]; 3] = Default::default();
    let tried = TestRunner::new(config(900)).run(&(hard_game(), 1..=3usize), |(text, players)| {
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
    assert!(counts.iter().all(|&[proved, refuted]| proved > 100 && refuted > 10), "{counts:?}");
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
    fn every_state_is_within_the_ranges_and_no_constant_condition_holds(text in hard_game(), players in 1..=2usize) {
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
    fn what_random_games_find_is_there_and_its_witness_replays(text in hard_game(), players in 1..=2usize) {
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
