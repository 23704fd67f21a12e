//! Best play, against a search over every strategy that shares nothing with the solver but the engine.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::programs::{any_game, compiled, config, for_players, rules};
use super::{analysis, is_small, replies_to, table};
use crate::play::{Outcome, Step, Table};
use crate::script::Script;
use crate::{Analysis, AnalysisOptions, Skill};

/// A game so small that all its strategies can be tried. Its players can stall, draw, and be eliminated.
fn tiny_game(players: usize) -> impl Strategy<Value = String> {
    let deed = select(vec![
        "stay",
        "stay; roll again",
        "forward 1",
        "back 1",
        "goto start",
        "goto goal",
        "eliminate",
        "stay; skip 1",
        "forward 1; roll again",
        "stay; with others: forward 1",
        "stay; with others: back 1",
        "stay; with others: goto goal",
        "eliminate; with others: eliminate",
        "stay; hold until relieved",
    ]);
    let option = (deed.clone(), deed, 0..3).prop_map(|(one, other, odds)| match odds {
        0 => format!("{{ {one} }}"),
        1 => format!("{{ if ask \"?\" 50% {{ {one} }} else {{ {other} }} }}"),
        _ => format!("{{ if ask \"?\" 30% {{ {one} }} else {{ {other} }} }}"),
    });
    let cells = if players == 1 { 2..=5usize } else { 2..=2 };
    cells
        .prop_flat_map(move |cells| prop::collection::vec(prop::collection::vec(option.clone(), 1..=3), cells))
        .prop_map(move |cells| {
            let rule = |(cell, options): (usize, &Vec<String>)| {
                let options: String = options.iter().map(|body| format!("\"go\" {body}\n")).collect();
                format!("on roll at {cell}: choose \"Which?\" {{\n{options}}}\n")
            };
            let rules: String = cells.iter().enumerate().map(rule).collect();
            format!("board {}\nplayers {players}\ndice d[1, 1]\novershoot win\n{rules}", cells.len())
        })
}

/// One way that a roll can go.
struct Way {
    chance: f64,
    turns: f64,
    /// The next state, or else what the first seat gets.
    leads: Result<usize, f64>,
}

/// For each state, its mover and the ways of each option.
type TinyGame = Vec<(usize, Vec<Vec<Way>>)>;

fn list(start: Table) -> TinyGame {
    let (mut tables, mut numbers, mut game) = (vec![start], HashMap::new(), vec![]);
    numbers.insert(tables[0].engine().state().slots().to_vec(), 0);
    while let Some(before) = tables.get(game.len()).cloned() {
        let (mut options, mut pending) = (HashMap::<_, Vec<Way>>::new(), vec![(Script::new([1]), 1.0)]);
        while let Some((script, chance)) = pending.pop() {
            let mut after = before.clone();
            let step = after.roll(&mut script.clone()).unwrap();
            let yes = if let Step::NeedsAnswer(question) = &step { f64::from(question.percent) / 100.0 } else { 1.0 };
            let shares = [yes, if yes < 1.0 { 1.0 - yes } else { 1.0 }, 1.0];
            pending.extend(replies_to(&step, &script).into_iter().zip(shares.map(|share| chance * share)));
            let Step::Rolled(_) = step else { continue };
            let leads = match after.outcome() {
                Outcome::Unfinished => {
                    Ok(*numbers.entry(after.engine().state().slots().to_vec()).or_insert(tables.len()))
                }
                Outcome::Win => Err(if after.players()[0].rank == Some(1) { 1.0 } else { -1.0 }),
                Outcome::Draw => Err(0.0),
            };
            let ended = |table: &Table| {
                serde_json::from_str::<serde_json::Value>(&table.save(None)).unwrap()["turns_ended"].as_f64().unwrap()
            };
            let turns = ended(&after) - ended(&before);
            options.entry(script.numbers_chosen().next()).or_default().push(Way { chance, turns, leads });
            tables.extend((leads == Ok(tables.len())).then_some(after));
        }
        game.push((before.next_player().unwrap(), options.into_values().collect()));
    }
    game
}

/// The mean sum of rewards from the first state, by plain elimination. Play that cannot end adds nothing.
fn total(game: &TinyGame, picks: &[usize], reward: impl Fn(&Way) -> f64) -> f64 {
    let (count, ways) = (game.len(), |state: usize| game[state].1[picks[state]].iter());
    let mut can_end = vec![false; count];
    for state in (0..count).flat_map(|_| 0..count) {
        can_end[state] = ways(state).any(|way| way.leads.map_or(true, |to| can_end[to])) || can_end[state];
    }
    let mut rows = vec![vec![0.0; count + 1]; count];
    for (state, row) in rows.iter_mut().enumerate() {
        row[state] = 1.0;
        for way in ways(state).filter(|_| can_end[state]) {
            row[count] += way.chance * reward(way);
            way.leads.into_iter().for_each(|to| row[to] -= way.chance);
        }
    }
    while let [others @ .., pivot] = &mut rows[..]
        && !others.is_empty()
    {
        let column = others.len();
        for row in others {
            let times = row[column] / pivot[column];
            row.iter_mut().zip(&*pivot).for_each(|(entry, other)| *entry -= times * other);
        }
        rows.pop();
    }
    rows[0][count] / rows[0][0]
}

/// Every way for one seat to pick an option in each of its states, leaving the other picks as they are.
fn strategies(game: &TinyGame, seat: usize, picks: &[usize]) -> Vec<Vec<usize>> {
    let own = game.iter().enumerate().filter(|(_, (mover, _))| *mover == seat);
    own.fold(vec![picks.to_vec()], |all, (state, (_, options))| {
        let with = |picks: &Vec<usize>, pick| [&picks[..state], &[pick], &picks[state + 1..]].concat();
        all.iter().flat_map(|picks| (0..options.len()).map(|pick| with(picks, pick))).collect()
    })
}

fn value(analysis: &Analysis) -> f64 {
    analysis.win[0] - analysis.win.get(1).unwrap_or(&0.0)
}

fn under(text: &str, skills: &[Skill]) -> Option<Analysis> {
    analysis(text, AnalysisOptions::default().summary().skills(skills.iter().copied()))
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_lone_player_does_as_well_as_any_strategy(text in tiny_game(1)) {
        let (game, best) = (list(table(&text)), under(&text, &[Skill::Best]).unwrap());
        let all = strategies(&game, 0, &vec![0; game.len()]);
        let chance = |picks: &Vec<usize>| total(&game, picks, |way| way.leads.err().unwrap_or(0.0));
        let most = all.iter().map(chance).fold(0.0, f64::max);
        prop_assert!((best.win[0] - most).abs() < 1e-9 && best.error_bound < 1e-9, "{best:?}, not {most}");
        let sure = all.iter().filter(|picks| chance(picks) > 1.0 - 1e-12);
        if let Some(fewest) = sure.map(|picks| total(&game, picks, |way| way.turns)).reduce(f64::min) {
            prop_assert!((best.turns.mean.unwrap() - fewest).abs() < 1e-9 * fewest, "{best:?}, not {fewest}");
        }
    }

    #[test]
    fn two_players_get_the_value_of_the_game(text in tiny_game(2)) {
        let game = list(table(&text));
        prop_assume!(game.iter().map(|(_, options)| options.len() as f64).product::<f64>() <= 1300.0);
        let payoff = |picks: &Vec<usize>| total(&game, picks, |way| way.leads.err().unwrap_or(0.0));
        let sure_of = |picks: &Vec<usize>| strategies(&game, 1, picks).iter().map(payoff).fold(1.0, f64::min);
        let firsts = strategies(&game, 0, &vec![0; game.len()]);
        let (most, best) = (firsts.iter().map(sure_of).fold(-1.0, f64::max), under(&text, &[Skill::Best]).unwrap());
        prop_assert!((value(&best) - most).abs() < 1e-9 && best.error_bound < 1e-9, "{best:?}, not {most}");
    }

    #[test]
    fn folding_the_seats_keeps_the_value(text in prop_oneof![any_game().prop_map(|text| for_players(&text, 2)), tiny_game(2)]) {
        prop_assume!(compiled(&text).rules.is_some_and(|rules| rules.traits.has(crate::ir::Trait::Chooses)));
        let whole = AnalysisOptions::default().summary();
        prop_assume!(is_small(&text, &whole, 3000));
        let Some(whole) = analysis(&text, whole.max_states(5_000_000)) else { return Ok(()) };
        // A game is folded once it takes a good part of the room.
        let tight = AnalysisOptions::default().summary().max_states(whole.states + 1);
        let folded = match crate::exact::analyze(&rules(&text), &tight, &crate::explore::Unwatched) {
            Err(crate::Error::TooLarge(_)) => return Ok(()),
            folded => folded.unwrap(),
        };
        prop_assert!((value(&folded) - value(&whole)).abs() < 2e-9, "{folded:?}, not {whole:?}");
        // A summary goes part by part where it can, and the full figures come from the chain of the same play.
        let full = AnalysisOptions::default().max_states(whole.states + 1);
        let full = crate::exact::analyze(&rules(&text), &full, &crate::explore::Unwatched).unwrap();
        let figures = |of: &Analysis| [of.turns.mean, of.rolls.mean, of.questions.mean, Some(of.win[0]), Some(of.draw)];
        for (own, chain) in figures(&folded).into_iter().zip(figures(&full)) {
            let is_near = own.zip(chain).map_or(own == chain, |(own, chain)| (own - chain).abs() <= 2e-9 * chain.max(1.0));
            prop_assert!(is_near, "{folded:?}, not {full:?}");
        }
    }

    #[test]
    fn best_is_proved_and_is_never_worse_than_another_strategy(text in prop_oneof![any_game(), tiny_game(2)], seat in 0..2usize, players in 1..=2usize) {
        let (text, players) = if text.contains("players 2") { (text, 2) } else { (for_players(&text, players), players) };
        prop_assume!(compiled(&text).rules.is_some_and(|rules| rules.traits.has(crate::ir::Trait::Chooses)));
        prop_assume!(is_small(&text, &AnalysisOptions::default(), 3000));
        let (seat, sign) = if seat < players && seat == 1 { (1, -1.0) } else { (0, 1.0) };
        for opponent in [Skill::Best, Skill::Greedy, Skill::Random].into_iter().take(2 * players - 1) {
            let with = |skill| under(&text, &(0..players).map(|other| if other == seat { skill } else { opponent }).collect::<Vec<_>>());
            let Some(best) = with(Skill::Best) else { return Ok(()) };
            prop_assert!(best.notes.is_empty(), "{best:?}");
            for other in [Skill::Greedy, Skill::Random].map(|skill| with(skill).unwrap()) {
                prop_assert!(sign * (value(&best) - value(&other)) > -1e-9, "{best:?} is worse than {other:?}");
                if let Some(turns) = other.turns.mean.filter(|_| players == 1 && other.draw == 0.0) {
                    prop_assert!(best.turns.mean.unwrap() < turns * (1.0 + 1e-9), "{best:?} is slower than {other:?}");
                }
            }
        }
    }
}

#[test]
fn scouts_number_states_as_a_plain_walk_does() {
    use crate::explore::{Budget, Leads, Overrun, Scouts, Successor, Unwatched, Walk, expand};
    // Its keys are too long to index an array.
    let rules = rules("board 40; players 2; pieces 3; dice d6; collision send home");
    let budget = Budget::for_solving(Some(60_000), &Unwatched);
    let [mut plain, mut scouted] = [(); 2].map(|()| Walk::new(crate::engine::Engine::new(&rules, 2), budget));
    let successors = |walk: &mut Walk, from: usize| {
        let mut ids = vec![];
        let expanded = expand(walk, from as u32, |branch| {
            ids.extend(if let Leads::State(id) = branch.leads { Some(id) } else { None });
            true
        });
        expanded.map(|()| ids).unwrap()
    };
    let mut rows: Vec<_> = (0..500).map(|from| successors(&mut scouted, from)).collect();
    let overrun = Scouts::new(&scouted, |_| 0).expand(&mut scouted, rows.len(), |_, _, leaves| {
        let id = |leaf: &Successor| if let Successor::State(id, _) = *leaf { Some(id) } else { None };
        rows.push(leaves.iter().filter_map(id).collect());
        true
    });
    assert!(overrun == Err(Overrun::States) && rows.len() > 5000, "{overrun:?} after {} states", rows.len());
    rows.iter().enumerate().for_each(|(from, row)| assert_eq!(*row, successors(&mut plain, from)));
}
