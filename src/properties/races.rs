//! Where nobody affects anybody, the referee can tell how a game goes from each player's game alone.

use proptest::prelude::*;

use super::programs::{config, rules};
use crate::engine::{Engine, Seat, Silence};
use crate::explore::Unwatched;
use crate::script::Script;
use crate::simulate::simulate;
use crate::{AnalysisOptions, SimulationOptions};

const ENDS: [&str; 6] =
    ["", "finish all", "finish round", "rounds 3", "finish all; rounds 4", "finish round; rounds 3"];

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_race_ends_as_it_does_in_the_engine(
        throws in prop::collection::vec(prop::collection::vec(1..=3u32, 8), 1..=5),
        end in prop::sample::select(&ENDS[..]),
    ) {
        let mut engine = Engine::new(&rules(&format!("board 8; dice d3; overshoot win; {end}")), throws.len());
        let cell = |seat: usize, turns: usize| throws[seat][..turns].iter().sum::<u32>();
        let own_turns = (0..throws.len()).map(|seat| (1..=8).find(|&turns| cell(seat, turns) >= 8).unwrap() as u64);
        let limit = engine.rules().settings.rounds.unwrap_or(0) as usize;
        let (winners, won, turns) = engine.referee().race(&Vec::from_iter(own_turns), |seat| cell(seat, limit).into());

        let (mut played, mut ranked) = (vec![0; throws.len()], (Vec::<Seat>::new(), turns));
        loop {
            let mover = engine.state().mover().index();
            let rolled = engine.roll(&mut Script::new([throws[mover][played[mover]]]), &mut Silence).unwrap();
            played[mover] += 1;
            if !rolled.winners.is_empty() {
                ranked = (rolled.winners.into(), played.iter().sum::<usize>() as u64);
            }
            if rolled.ending.is_some() {
                break;
            }
        }
        prop_assert_eq!((winners.to_vec(), won), ranked);
        prop_assert_eq!(turns, played.iter().sum::<usize>() as u64);
    }
}

#[test]
fn simulated_races_agree_with_solved_ones() {
    for (end, players) in ENDS.into_iter().chain(["rounds 9", "rounds 200"]).flat_map(|end| [(end, 1), (end, 3)]) {
        let rules = rules(&format!("board 9; dice d3; snake 7 -> 2; {end}"));
        let solved = crate::exact::analyze(&rules, &AnalysisOptions::default().players(players), &Unwatched).unwrap();
        let found = simulate(&rules, &SimulationOptions::default().players(players).games(20_000), &Unwatched).unwrap();
        let error = found.turns.std_error.unwrap();
        assert!((found.turns.mean.unwrap() - solved.turns.mean.unwrap()).abs() <= 4.0 * error + 1e-9, "{end}");
        for (found, solved) in found.win.iter().chain([&found.tie]).zip(solved.win.iter().chain([&solved.tie])) {
            assert!((found - solved).abs() < 0.015, "{end}: {found}, not {solved}");
        }
    }
}
