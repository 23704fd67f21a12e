//! Every example is sound, tidy and tested, and plays the game that its snapshot shows.

use snl::{Game, Script};

/// And what makes each small enough.
const TOO_LARGE_TO_PROVE: [(&str, &str, &str); 3] = [
    ("colour-race.snl", "deck colours", "deck colours put back"),
    ("two-counters.snl", "pieces 2", "pieces 2; players 1"),
    ("ur.snl", "pieces 7", "pieces 2"),
];

fn without_tests(text: &str) -> &str {
    text.split("\ntest ").next().unwrap()
}

#[test]
fn every_example_is_sound_tidy_and_tested() {
    insta::glob!("../../examples", "*.snl", |path| {
        let game = Game::load(path).unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        let is_this = |(name, ..): &&(&str, &str, &str)| path.ends_with(name);
        let verdict = match TOO_LARGE_TO_PROVE.iter().find(is_this) {
            Some((_, large, small)) => Game::parse(&without_tests(&text).replace(large, small)).unwrap().check(),
            None => game.check(),
        };
        assert!(verdict.diagnostics.is_empty() && verdict.unproved.is_empty(), "{verdict:?}");
        assert!(game.run_tests().unwrap() > 1);
        assert_eq!(snl::format(&text).unwrap(), text);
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
