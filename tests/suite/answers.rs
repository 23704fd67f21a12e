//! What the measuring commands share: one table, an answer for every game, minutes, and a margin on each sample.

use crate::common::{Folder, run};
use serde_json::{Value, json};
use snl::{AnalysisOptions, Figures, Game, MeasureOptions, Measures, SimulationOptions, Skill};

const COMMANDS: [&str; 4] =
    ["analyze game.snl", "simulate game.snl --games 20 --seed 1", "impact game.snl", "compare game.snl game.snl"];
/// It is far too large to solve, which is quick to see.
const CROWD: &str = "board 20; players 9; overshoot win; collision swap; snake 17 -> 2";
const STRIDES: &str = r#"board 9; overshoot win; on roll: forward choose "How far?" 1..roll"#;

/// For `compare`, those of its first game.
#[track_caller]
fn figures(folder: &Folder, line: &str) -> Value {
    let report = run(folder, &format!("{line} --format json")).json();
    report.pointer("/variants/0").unwrap_or(&report).clone()
}

#[track_caller]
fn assert_near(found: impl Into<Value>, expected: f64) {
    let found = found.into().as_f64().unwrap();
    assert!((found - expected).abs() < 1e-7, "{found} is not {expected}");
}

#[test]
fn every_measure_seats_the_table_of_play() {
    for (rules, players) in [("", 2), (r#"names "A", "B", "C""#, 3), ("players 3..5", 3), ("players 1", 1)] {
        let rules = format!("board 8; snake 7 -> 4; {rules}");
        let (folder, game) = (Folder::with_game(&rules), Game::parse(&rules).unwrap());
        for command in COMMANDS {
            let run = run(&folder, &format!("{command} --format json"));
            assert!(run.json()["players"] == players && run.stderr.is_empty(), "{command}: {run:?}");
        }
        assert_eq!(game.analyze(&AnalysisOptions::default()).unwrap().players, players);
        assert_eq!(game.simulate(&SimulationOptions::default().games(1)).unwrap().players, players);
    }
}

#[test]
fn several_games_get_the_nearest_table_that_all_allow() {
    let players = |first: &str, second: &str| {
        let games = [first, second].map(|rules| Game::parse(&format!("board 8; {rules}")).unwrap());
        snl::compare(&games, &MeasureOptions::default()).map(|compared| compared.players).ok()
    };
    assert_eq!(players(r#"names "A", "B", "C""#, r#"names "A""#), Some(3));
    assert_eq!(players(r#"names "A", "B", "C""#, "players 1..2"), Some(2));
    assert_eq!(players("", "players 4..5"), Some(4));
    assert_eq!(players("players 1..2", "players 4..5"), None);
}

#[test]
fn strategy_seats_two_only_where_others_matter() {
    for (rules, players) in
        [("", 1), ("collision swap", 2), (r#"names "A", "B", "C""#, 2), (r#"names "A""#, 1), ("players 2..3", 2)]
    {
        let folder = Folder::with_game(&format!("{STRIDES}; {rules}"));
        assert_eq!(figures(&folder, "strategy game.snl")["players"], players, "{rules}");
    }
}

#[test]
fn what_is_about_a_lone_player_says_so() {
    let folder = Folder::with_game(STRIDES);
    for command in ["solve game.snl", "render game.snl --heat", "render game.snl --strategy"] {
        assert!(run(&folder, command).ok().contains("lone"), "{command}");
    }
}

#[test]
fn only_the_table_that_is_asked_for_is_checked() {
    let folder = Folder::with_game("board 6; overshoot win; cell 2: forward 6 / (3 - players) quietly");
    for command in
        ["simulate game.snl --games 1", "analyze game.snl", "generate --base game.snl --snakes 0 --ladders 0"]
    {
        run(&folder, &format!("{command} --seed 1 --players 2")).ok();
        assert!(run(&folder, &format!("{command} --seed 1 --players 3")).fails(1).contains("snl::arithmetic"));
    }
    // Random games have no witness, so a table that is simulated is checked for one.
    folder.write("game.snl", format!("{CROWD}; cell 2: back 1 / (roll - 2)"));
    assert!(run(&folder, "analyze game.snl").fails(1).contains("--players 9 --rolls 2"));
}

#[test]
fn a_game_that_is_too_large_is_simulated_and_every_figure_has_its_margin() {
    let folder = Folder::with_game(&format!(r#"{CROWD}; rounds 3; on snake: if ask "Stay?" {{ stay }}"#));
    let text = run(&folder, "analyze game.snl --games 300 --plot lengths.svg").ok();
    assert_eq!(text.lines().nth(1), Some("Simulated, since the game is too large to solve quickly."));
    for line in text.lines().skip(2).filter(|line| line.contains(char::is_numeric) && !line.starts_with("Times a")) {
        assert!(line.contains('±') && line.matches('%').count() <= line.matches('±').count() + 2, "{line}");
    }
    assert!(folder.read("lengths.svg").contains("from 300 games"));
    let analyzed = figures(&folder, "analyze game.snl --games 300 --seed 4");
    assert_eq!(analyzed["method"], "simulation");
    assert_eq!(analyzed, figures(&folder, "simulate game.snl --games 300 --seed 4"));
}

#[test]
fn a_race_that_is_too_long_to_follow_is_solved_as_a_table() {
    // Each turn wins with one chance in ten billion.
    let game = Game::parse("board 2; dice d2; on roll { stay; if d100 == 1 and d100 == 1 and d100 == 1 and d100 == 1 and d100 == 1 { goto 2 } }").unwrap();
    let measures = Measures::from(game.measure(&MeasureOptions::default()).unwrap());
    assert!(!measures.simulated && (measures.turns.mean.unwrap() / 1e10 - 1.0).abs() < 1e-4, "{measures:?}");
}

#[test]
fn who_asks_for_a_solution_gets_no_sample() {
    let folder = Folder::with_game(CROWD);
    for flags in ["--max-states 1000", "--exact", "--strategy best"] {
        assert!(run(&folder, &format!("analyze game.snl {flags}")).fails(1).contains("`snl simulate`"));
    }
    for command in ["impact game.snl", "compare game.snl game.snl"] {
        assert!(run(&folder, &format!("{command} --max-states 1000")).fails(1).contains("without `--max-states`"));
    }
}

#[test]
fn choices_that_cannot_be_solved_are_made_by_strong() {
    let folder = Folder::with_game(STRIDES);
    for (flags, method, strategy) in [
        ("", "markov_chain", json!(["best", "best"])),
        ("--players 3", "simulation", json!(["strong", "strong", "strong"])),
        ("--strategy strong", "simulation", json!(["strong", "strong"])),
    ] {
        let found = figures(&folder, &format!("analyze game.snl --games 20 {flags}"));
        assert_eq!((&found["method"], &found["strategy"]), (&json!(method), &strategy));
    }
}

#[test]
fn a_simulation_plays_until_its_figures_are_close() {
    let play = |rules: &str, options: SimulationOptions| Game::parse(rules).unwrap().simulate(&options).unwrap();
    let even = play("board 9", SimulationOptions::default().threads(1));
    assert!(even.win_std_error.iter().all(|&error| error <= 0.005) && even.games < 11_000, "{}", even.games);
    for again in [SimulationOptions::default().threads(3), SimulationOptions::default().games(even.games)] {
        assert_eq!(play("board 9", again).distribution, even.distribution);
    }
    // The turns are always two, so only the minutes are in doubt.
    let rare = r#"board 2; players 1; dice d[1, 1]; cell 1: if d6 == 1 and ask "Why?" { say "So" }"#;
    let asked = play(rare, SimulationOptions::default().question_time(600.0));
    assert!(asked.minutes.std_error.unwrap() <= 0.01 * asked.minutes.mean.unwrap() && asked.games > 20_000);
    assert!((1000..1100).contains(&play("board 2; dice d[1, 1]", SimulationOptions::default()).games));
}

#[test]
fn a_question_takes_time() {
    // Three rolls, two of which put a question.
    let folder = Folder::with_game(r#"board 3; players 1; dice d[1, 1]; on land: if ask "Right?" { say "Yes" }"#);
    for command in COMMANDS.into_iter().chain(["analyze game.snl --summary"]) {
        for (flags, seconds) in [("", 70.0), ("--question-time 45", 120.0), ("--question-time 0 --pace 4", 12.0)] {
            assert_near(figures(&folder, &format!("{command} {flags}"))["minutes"]["mean"].clone(), seconds / 60.0);
        }
        assert!(run(&folder, command).ok().contains("10 seconds a roll and 20 a question"), "{command}");
        run(&folder, &format!("{command} --question-time=-1")).fails(2);
    }
}

#[test]
fn every_way_of_measuring_counts_the_same_questions() {
    let asks = r#"board 12; overshoot win; on land at 3..8: if ask "Right?" 40% { forward 1 quietly }"#;
    // A race; games abreast; games one by one from the cache; the engine alone; and players who think.
    for (more, players) in
        [("", 3), ("collision swap", 2), ("", 9), ("rounds 4", 2), (r#"cell 2: back choose "?" 0..1"#, 2)]
    {
        let game = Game::parse(&format!("{asks}; {more}")).unwrap();
        let solved = game.analyze(&AnalysisOptions::default().players(players).summary()).unwrap();
        let played = game.simulate(&SimulationOptions::default().players(players).games(2000)).unwrap();
        for (solved, played) in [(solved.questions, played.questions), (solved.minutes, played.minutes)] {
            let gap = (solved.mean.unwrap() - played.mean.unwrap()).abs();
            assert!(gap < 4.0 * played.std_error.unwrap(), "{more}: {played:?}, not {solved:?}");
        }
    }
}

#[test]
fn a_folded_game_counts_its_questions() {
    let pig = r#"board 10; overshoot win; on roll 1: cancel turn
        on roll 2..6: choose "Go on?" { "Roll": if ask "Sure?" { roll again }; "Hold": end turn }"#;
    let solve = |options: AnalysisOptions| Game::parse(pig).unwrap().analyze(&options.summary()).unwrap();
    let whole = solve(AnalysisOptions::default());
    let folded = solve(AnalysisOptions::default().max_states(whole.states));
    assert!(folded.states < whole.states && whole.questions.mean > Some(0.5));
    assert_near(folded.minutes.mean, whole.minutes.mean.unwrap());
}

#[test]
fn a_board_is_generated_for_the_time_that_its_questions_take() {
    let folder = Folder::with_game(r#"board 36; on snake: if ask "Right?" { stay }"#);
    let board = run(&folder, "generate --base game.snl --minutes 6 --question-time 90 --seed 1").ok();
    let minutes = &figures(folder.write("new.snl", board), "analyze new.snl --question-time 90")["minutes"]["mean"];
    assert!((minutes.as_f64().unwrap() / 6.0 - 1.0).abs() <= 0.02, "{minutes}");
}

#[test]
fn length_is_time() {
    // The bonus roll saves the most turns, and a lone player no time at all.
    let folder = Folder::with_game("board 40; players 1; ladder 5 -> 15; snake 30 -> 25; on roll 4..6: roll again");
    let rules = &figures(&folder, "impact game.snl")["rules"];
    assert_eq!([0, 1, 2].map(|rank| &rules[rank]["kind"]), ["ladder", "snake", "handler"]);
    assert_near(rules[2]["minutes_change"].clone(), 0.0);
    let text =
        run(&folder, "compare game.snl --with 'on roll 1: roll again; on land: if ask \"?\" { say \"!\" }'").ok();
    assert!(text.contains("% longer than game.snl"), "{text}");
}

#[test]
fn the_text_has_the_minutes_of_beginners() {
    // The long stride ends on a snake.
    let rules = r#"board 4; players 1; dice d[1, 1]; snake 3 -> 1; cell 2: skip 1; overshoot win
        on roll at 0: choose "Which?" { "Far": goto 2; "Near": goto 1 }
        on roll at 1: goto 4"#;
    let folder = Folder::with_game(rules);
    for command in &COMMANDS[..3] {
        let text = run(&folder, &format!("{command} --pace 60")).ok();
        assert!(text.contains("That is 2.0") && text.contains("`greedy`, take 3.0 minutes"), "{text}");
        assert!(!run(&folder, &format!("{command} --strategy greedy")).ok().contains("Beginners"));
    }
    let text = run(&folder, "compare game.snl game.snl --pace 60").ok();
    assert!(text.lines().any(|line| line.starts_with("under greedy") && line.ends_with(" 3.0")), "{text}");
}

#[test]
fn a_change_within_the_noise_has_no_bar() {
    let folder = Folder::with_game(&format!("{CROWD}; cell 6..9: skip 3; on roll 1: if d2 == 3 {{ stay }}"));
    let text = run(&folder, "impact game.snl --games 400 --plot bars.svg").ok();
    let row = |name: &str| text.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(row("on roll 1").matches('±').count() == 3 && !row("on roll 1").contains('│'), "{text}");
    assert!(row("cell 6..9").contains('█') && text.contains("without a bar is within the noise"), "{text}");
    assert!(folder.read("bars.svg").contains(", within the noise<"));
}

#[test]
fn the_library_answers_for_every_game() {
    let measure = |rules: &str, options: MeasureOptions| Game::parse(rules).unwrap().measure(&options);
    assert!(matches!(measure("board 9", MeasureOptions::default()), Ok(Figures::MarkovChain(_))));
    assert_eq!(Measures::from(measure(CROWD, MeasureOptions::default().games(9)).unwrap()).games, Some(9));
    assert!(matches!(measure(CROWD, MeasureOptions::default().max_states(99)), Err(snl::Error::TooLarge(_))));
    let strong = measure(STRIDES, MeasureOptions::default().skills([Skill::Strong]).games(9));
    assert!(matches!(strong, Ok(Figures::Simulation(_))));
}
