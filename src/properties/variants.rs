//! `diff` and the exported chain, set against real tables and against the solver.

use proptest::prelude::*;

use super::programs::{any_game, compiled, config, game_without, rules};
use super::{assert_close, is_small, unless_at_fault};
use crate::diff::{Diff, diff};
use crate::exact::analyze;
use crate::explore::Unwatched;
use crate::play::{Seeded, Step, Table};
use crate::source::Source;
use crate::{AnalysisOptions, ChainFormat, Chance, MarkovChain, Skill};

fn diff_of(base: &str, variant: &str, players: usize) -> Diff {
    diff([("base", &rules(base)), ("variant", &rules(variant))], Some(players), usize::MAX, &Unwatched).unwrap()
}

fn is_quick(text: &str, players: usize) -> bool {
    is_small(text, &AnalysisOptions::default().players(players).skills([Skill::Random]), 400)
}

/// The pieces, ranks and counters, who is next, and how many rolls were played; `None` if the game cannot go on.
fn standing(text: &str, players: usize, chance: &mut dyn Chance, most_rolls: u64) -> Option<String> {
    let rules = rules(text);
    let mut table = Table::new(&rules, rules.settings.player_names(players)).unwrap();
    while (table.rolls() < most_rolls || table.extra_move().is_some())
        && matches!(table.roll(chance).ok()?, Step::Rolled(_))
    {}
    let players: Vec<_> = table.players().into_iter().map(|one| (one.pieces, one.rank, one.counters)).collect();
    Some(format!("{:?}", (players, table.next_player(), table.rolls(), table.extra_move())))
}

/// The statements in another order. Those whose order matters keep theirs.
fn shuffled(text: &str, seed: u64) -> String {
    let statements = crate::syntax::parse(Default::default(), text, &mut vec![]).statements;
    let statements = statements.iter().map(|statement| &text[statement.span.range()]);
    let (mut kept, loose): (Vec<&str>, Vec<&str>) =
        statements.partition(|one| ["on ", "before ", "must "].iter().any(|word| one.starts_with(word)));
    let mut generator = crate::play::Generator::new(seed);
    loose.into_iter().for_each(|one| kept.insert(generator.choose(kept.len() + 1), one));
    kept.join("\n")
}

/// A game, and the same without one of its lines or with one number changed.
fn variants() -> impl Strategy<Value = (String, String)> {
    let vary = |(text, at, drops): (String, prop::sample::Index, bool)| {
        let ones: Vec<usize> = text.match_indices(if drops { "\n" } else { "1" }).map(|(at, _)| at).collect();
        let (before, after) = text.split_at(*at.get(&ones));
        let rest = if drops { after[1..].split_once('\n').map_or("", |(_, rest)| rest) } else { &after[1..] };
        let variant = format!("{before}{}{rest}", if drops { "\n" } else { "2" });
        (text, variant)
    };
    // Tables are compared with all their counters.
    let differs = |(text, variant): &(String, String)| {
        text.trim() != variant.trim() && compiled(variant).rules.is_some_and(|rules| rules.counters.len() == 2)
    };
    (any_game(), any::<prop::sample::Index>(), any::<bool>()).prop_map(vary).prop_filter("it must compile", differs)
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn a_game_plays_alike_with_its_formatted_and_its_shuffled_self(text in any_game(), seed in any::<u64>()) {
        let tidy = crate::format::format(&Source::new("game.snl", &*text)).unwrap();
        for same in [tidy, shuffled(&text, seed)] {
            let found = diff_of(&text, &same, 2);
            prop_assert!(found.changes.is_empty() && found.plays_alike() && found.proved, "{found:?} for\n{same}");
        }
    }

    /// A run of extra moves, each with its choices, can go more ways than a walk has room for.
    #[test]
    fn a_rule_that_does_nothing_is_walked_and_changes_no_play(text in game_without(&["extra move"]), players in 1..=2usize) {
        prop_assume!(is_quick(&text, players));
        let found = diff_of(&text, &format!("{text}\non land at 7 {{}}"), players);
        prop_assert!(found.changes.len() == 1 && found.plays_alike() && found.proved, "{found:?}");
    }

    #[test]
    fn every_witness_leads_to_two_tables_and_no_seed_parts_games_that_play_alike(
        (base, variant) in variants(), players in 1..=2usize,
    ) {
        prop_assume!(is_quick(&base, players) && is_quick(&variant, players));
        let games = [&base, &variant];
        match diff_of(&base, &variant, players).parting {
            Some(parting) if parting.then[0].contains("chance") => prop_assert_ne!(&parting.then[0], &parting.then[1]),
            Some(parting) => {
                let [old, new] = games.map(|text| standing(text, players, &mut parting.witness.script.clone(), u64::MAX));
                prop_assert_ne!(old, new, "{:?}", parting);
            }
            None => for seed in 0..5 {
                let [old, new] = games.map(|text| standing(text, players, &mut Seeded::new(seed), 25));
                prop_assert_eq!(old, new, "with the seed {}", seed);
            },
        }
    }

    #[test]
    fn the_rows_of_a_chain_sum_to_one_and_give_the_mean(
        text in any_game(), players in 1..=2usize, skill in prop::sample::select(vec![Skill::Random, Skill::Greedy, Skill::Best]),
    ) {
        prop_assume!(is_quick(&text, players));
        let (rules, options) = (rules(&text), AnalysisOptions::default().players(players).skills([skill]).summary());
        let chain = unless_at_fault(MarkovChain::new(&rules, &options, ChainFormat::Csv, &Unwatched));
        let (Some(mut chain), Some(figures)) = (chain, unless_at_fault(analyze(&rules, &options, &Unwatched))) else { return Ok(()) };
        let mut csv = vec![];
        chain.write(&mut csv).unwrap();
        let steps: Vec<(usize, usize, f64, f64, String, String)> =
            csv::Reader::from_reader(&csv[..]).deserialize().map(Result::unwrap).collect();
        for row in steps.chunk_by(|a, b| a.0 == b.0) {
            assert_close(Some(row.iter().map(|step| step.2).sum()), Some(1.0));
        }
        let Some((turns, rolls)) = figures.turns.mean.zip(figures.rolls.mean).filter(|&(_, rolls)| rolls < 60.0) else { return Ok(()) };
        let (mut chances, mut means) = (vec![1.0], (0.0, 0.0));
        while chances.iter().sum::<f64>() > 1e-13 {
            let mut next = vec![0.0; chain.states()];
            for &(from, to, chance, turns, ..) in &steps {
                let chance = chance * chances.get(from).unwrap_or(&0.0);
                (next[to], means) = (next[to] + chance, (means.0 + chance * turns, means.1 + chance));
            }
            chances = next;
        }
        prop_assert!((means.0 / turns - 1.0).abs() + (means.1 / rolls - 1.0).abs() < 1e-7, "{means:?}, not {turns} and {rolls}");
    }
}
