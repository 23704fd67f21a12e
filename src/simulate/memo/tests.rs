use proptest::prelude::*;

use super::*;
use crate::explore::Unwatched;
use crate::play::TurnLimit;
use crate::properties::programs::{config, for_players, game_without, rules};
use crate::simulate::tally::Tally;
use crate::strategy::{Preparation, Skill, WorkLimits};

/// Roll by roll, and then whole games with a memo that is soon full.
fn compare<const SEVERAL: bool>(setup: Setup, mut memo: Memo) -> Result<(), TestCaseError> {
    let (mut alone, progress) = (Interpreter::new(setup), &mut Progress::new(&|_| true));
    let mut generators = [Generator::new(1), Generator::new(1)];
    for _ in 0..12 {
        let mut games = [GameResult::default(), GameResult::default()];
        alone.engine = crate::engine::Engine::new(setup.rules, setup.players);
        memo.table.begin(memo.first.0, &memo.first.1);
        while games[0].ending.is_none() && !setup.limit.is_reached(games[0].turns, games[0].rolls) {
            let luck = Luck::new(generators[0].word());
            let played = alone.roll(luck, &mut games[0], progress, None);
            prop_assert_eq!(&memo.roll::<SEVERAL>(luck, &mut games[1], progress), &played);
            let Ok(ends_turn) = played else { return Ok(()) };
            alone.pass_turn(ends_turn, &mut games[0]);
            if ends_turn && games[1].ending.is_none() {
                memo.pass_turn(&mut games[1]);
            }
            prop_assert_eq!(&games[0], &games[1]);
            memo.table.lay(&memo.tree, &mut memo.interpreter.engine);
            prop_assert!(games[0].ending.is_some() || memo.interpreter.engine.state().is_like(alone.engine.state()));
        }
    }
    (generators[1], memo.tree.room) = (generators[0].clone(), 20);
    for _ in 0..12 {
        let expected = alone.game(&mut generators[0], progress, None);
        prop_assert_eq!(memo.game::<SEVERAL>(&mut generators[1], progress), expected);
        memo.rest = 0;
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_memo_plays_the_very_games_of_the_engine(text in game_without(&[]), players in 1..=5usize, greedy in 0..3usize) {
        let rules = &rules(&for_players(&text, players));
        let skills: Vec<_> = (0..players).map(|seat| if seat < greedy { Skill::Greedy } else { Skill::Random }).collect();
        let plan = Preparation::new(rules, &skills, WorkLimits::IN_BULK, &Unwatched).unwrap().into();
        let setup = Setup { rules, players, limit: TurnLimit(30), thinking: Some((&skills, &plan)) };
        let memo = Memo::new(setup).ok_or(TestCaseError::reject("declined"))?;
        if rules.settings.pieces > 1 { compare::<true>(setup, memo)? } else { compare::<false>(setup, memo)? }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn quick_rolls_never_change_a_result(text in game_without(&["routes", "pieces", "round", "choose"]), players in 1..=5usize) {
        let setup = Setup { rules: &rules(&text), players, limit: TurnLimit(30), thinking: None };
        prop_assume!(Abreast::new(setup).is_some());
        let forgotten = abreast(setup, 0, 100);
        prop_assert_eq!(&abreast(setup, isize::MAX, 100), &forgotten);
        prop_assert_eq!(&abreast(setup, 200, 100), &forgotten);
    }
}

/// Without room, the engine plays every roll.
fn abreast(setup: Setup, room: isize, games: u64) -> (Result<(), Stop>, Tally) {
    let (mut abreast, mut tally) = (Abreast::new(setup).unwrap(), Tally::new(setup.players));
    abreast.memo.tree.room = room;
    let (generator, progress) = (Generator::new(1), &mut Progress::new(&|_| true));
    (abreast.play(Batch { games, generator, tally: &mut tally, progress }), tally)
}

#[test]
fn quick_rolls_know_answers_second_throws_and_shared_counters() {
    let text = r#"board 20; collision swap; shared counter pot 1..4; on roll 6: pot += 1
        shared counter tide 0..1; on roll 1 { steps += tide; tide = 1 - tide }
        cell 5, 11: if ask "A?" 33% { forward pot; pot = 1 }
        cell 7, 13: if ask "B?" 80% { skip 1 } else { back d4 }
        cell 9, 16: back d6"#;
    let setup = Setup { rules: &rules(text), players: 3, limit: TurnLimit(100), thinking: None };
    assert_eq!(abreast(setup, isize::MAX, 1000), abreast(setup, 0, 1000));
}
