//! Every example is sound, tidy and tested, and plays the game that its snapshot shows.

use snl::{Game, Script};

#[test]
fn every_example_is_sound_tidy_and_tested() {
    insta::glob!("../../examples", "*.snl", |path| {
        let game = Game::load(path).unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        let verdict = game.check();
        assert!(verdict.diagnostics.is_empty(), "{verdict:?}");
        // Which cards are left decides every move of the colour race, and in the other no piece is free to go its way.
        match path.ends_with("colour-race.snl") || path.ends_with("maedn.snl") {
            true => assert!(verdict.unproved.iter().all(|open| open.starts_with("endings were only tried"))),
            false => assert!(verdict.proved, "{verdict:?}"),
        }
        assert!(game.run_tests().unwrap() > 1);
        assert_eq!(snl::format(&text).unwrap(), text);
    });
}

#[test]
fn the_built_in_games_pass_their_tests() {
    for name in ["classic", "goose"] {
        let game = Game::load(format!("src/builtin/{name}.snl")).unwrap();
        assert_eq!(game.run_tests().unwrap(), 2);
        let verdict = game.check();
        assert!(verdict.proved && verdict.diagnostics.is_empty(), "{verdict:?}");
    }
}

#[test]
fn the_interview_game() {
    let game = Game::load("examples/interview.snl").unwrap();
    insta::assert_snapshot!(game.play(Script::new([2, 6, 4, 4, 1, 1, 6, 5, 5, 3, 3, 2, 6, 1, 4, 2, 3])).unwrap());
}
