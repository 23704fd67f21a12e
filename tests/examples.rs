//! Every example is sound, tidy and tested, and plays the game that its snapshot shows.

use snl::{Game, Script, Seeded};

#[test]
fn seeded_games() {
    insta::glob!("../examples", "*.snl", |path| {
        let game = Game::load(path).unwrap();
        let verdict = game.check();
        assert!(verdict.diagnostics.is_empty() && verdict.unproved.is_empty(), "{verdict:?}");
        assert!(game.run_tests().unwrap() > 0);
        let text = std::fs::read_to_string(path).unwrap();
        assert_eq!(snl::format(&text).unwrap(), text);
        insta::assert_snapshot!(game.play(Seeded::new(7)).unwrap());
    });
}

#[test]
fn the_built_in_games_pass_their_tests() {
    for name in ["classic", "goose"] {
        let game = Game::load(format!("src/builtin/{name}.snl")).unwrap();
        assert_eq!(game.run_tests().unwrap(), 2);
        assert!(game.check().diagnostics.is_empty());
    }
}

#[test]
fn the_interview_game() {
    let game = Game::load("examples/interview.snl").unwrap();
    insta::assert_snapshot!(game.play(Script::new([2, 6, 4, 4, 1, 1, 6, 5, 5, 3, 3, 2, 6, 1, 4, 2, 3])).unwrap());
}
