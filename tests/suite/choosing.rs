//! Playing a game that has choices: from a script, a seed, a `test` block or a program.

use crate::common::{Folder, Run};
use serde_json::{Value, json};
use snl::{
    Chance, Choice, Error, Game, Outcome, Pick, Question, Script, Seeded, Simulation, SimulationOptions, Skill, Step,
    Table, Throw,
};

const FORK: &str = r#"board 30; overshoot win; names "Asha", "Ben"
cell 3: choose "Which way, {player}?" {
  "Never" if position > 3: goto 30
  "On from {position}": forward 1
  "Back, slowly": back 1
  "2": goto 20
  "+5": forward 5
  "Straße": goto 9
}
cell 5: forward choose "How far?" (-2)..2
"#;

const DICE: &str = r#"board 30; overshoot win; names "Asha", "Ben"
before roll { say "Ready?"; choose "Which die?" { "Small": throw d4; "Large": throw d8 } }
cell 7: if ask "Rest?" { skip 1 }
"#;

#[track_caller]
fn play(rules: &str, flags: &[&str]) -> Run {
    Folder::with_game(rules).snl(&[&["play", "game.snl"], flags].concat())
}

/// Where each player stands at the end.
#[track_caller]
fn positions(rules: &str, flags: &[&str]) -> Vec<u64> {
    let end = play(rules, &[flags, &["--format", "json"]].concat()).json();
    end["players"].as_array().unwrap().iter().map(|player| player["position"].as_u64().unwrap()).collect()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{text}");
}

#[test]
fn an_item_is_a_place_a_text_or_a_number() {
    for (rolls, choices, cells) in [
        ("3,3", "2,3", [4, 2]),
        ("3,3", " on FROM 3 , STRASSE,", [4, 9]),
        ("3,3", r#""back, slowly" ,2"#, [2, 4]),
        ("3,3", r#""2",+5"#, [20, 8]),
        ("5,5", "-1,+2", [4, 7]),
    ] {
        assert_eq!(positions(FORK, &["--rolls", rolls, "--choices", choices]), cells, "{choices}");
    }
}

#[test]
fn an_item_that_is_not_open_is_an_error_that_names_those_that_are() {
    let error = |rolls, choices| play(FORK, &["--rolls", rolls, "--choices", choices]).fails(1);
    let open = r#""Which way, Asha?" takes 2 "On from 3", 3 "Back, slowly", 4 "2", 5 "+5" or 6 "Straße""#;
    assert_says(&error("3", "1"), &format!("Asha cannot choose 1: {open}"));
    assert_says(&error("3", "never"), "Asha cannot choose `never`");
    assert_says(&error("3", "99999999999999999999"), open);
    assert_says(&error("3,3", "2 3"), "put commas between");
    assert_says(&error("5", "3"), r#""How far?" takes a number from -2 to 2"#);
    assert_says(&error("3", r#""Back, slowly"#), "no closing quote");
}

#[test]
fn a_roll_that_lacks_a_choice_is_not_played_and_leftovers_are_noted() {
    let run = play(DICE, &["--rolls", "2,2", "--choices", "1"]);
    assert_says(&run.stderr, r#"asks Ben "Which die?", and --choices has nothing for it; it takes 1 "Small" or 2"#);
    assert_eq!(run.ok().lines().count(), 3);
    assert_says(&play(FORK, &["--rolls", "1", "--choices", "2,2"]).stderr, "with 2 choices left over");
    assert_says(&play("board 9", &["--seed", "1", "--choices", "2"]).stderr, "ended with 1 choice left over");
}

#[test]
fn with_a_seed_the_given_choices_come_first_and_the_rest_are_random() {
    let run = play(DICE, &["--seed", "1", "--choices", "1,1,1,1,2"]).ok();
    let chosen: Vec<bool> =
        run.lines().filter(|line| line.contains("chose")).map(|line| line.contains("Small")).collect();
    assert_eq!(chosen[..5], [true, true, true, true, false]);
    assert!(chosen.len() > 5 && run.ends_with("wins the game\n"), "{run}");
}

const STRIDES: &str = r#"board 90; overshoot win; names "Asha", "Ben"; on roll: forward choose "How far?" 1..9"#;

#[test]
fn a_strategy_makes_the_choices_after_those_that_are_given() {
    let flags = |strategy| ["--rolls", "1,1,1,1", "--choices", "2,3,4", "--strategy", strategy];
    assert_eq!(positions(STRIDES, &flags("greedy")), [6, 12]);
    assert_eq!(
        positions(STRIDES, &["--seed", "1", "--choices", "2", "--strategy", "Greedy", "--max-turns", "3"]),
        [11, 9]
    );
    assert_says(&play(STRIDES, &flags("best,best,best")).fails(2), "3 strategies were named for 2 players");
    assert_says(&play(STRIDES, &["--players", "3", "--strategy", "best"]).fails(2), "one player or two");
    assert_eq!(positions("board 9", &["--rolls", "1", "--players", "3", "--strategy", "best"]), [1, 0, 0]);
}

#[test]
fn random_needs_a_seed_even_with_rolls_and_draws_nothing_else() {
    let flags = ["--rolls", "1,1,1,1,1,1", "--strategy", "greedy,random"];
    let run = play(STRIDES, &flags);
    let seed = run.stderr.lines().next().unwrap().strip_prefix("note: the seed is ").unwrap();
    assert_eq!(play(STRIDES, &[&flags[..], &["--seed", seed]].concat()).ok(), run.stdout);
    assert_eq!(run.stdout.matches("rolled a 1").count(), 6);
    assert!(!play(STRIDES, &["--rolls", "1", "--strategy", "greedy"]).stderr.contains("seed"));
    assert_says(&play(DICE, &["--rolls", "7", "--choices", "2", "--strategy", "random"]).stderr, "has no answer");
    assert_eq!(play(DICE, &["--seed", "4", "--strategy", "random"]).ok(), play(DICE, &["--seed", "4"]).ok());
}

#[test]
fn a_resumed_game_goes_on_as_the_unbroken_one() {
    for strategy in ["random", "strong,random", "best"] {
        let folder = Folder::with_game(DICE);
        let flags = ["play", "game.snl", "--seed", "3", "--strategy", strategy];
        let first = folder.snl(&[&flags[..], &["--max-turns", "3", "--save", "s.json"]].concat()).ok();
        let rest = folder.snl(&["resume", "s.json", "--strategy", strategy]).ok();
        assert_eq!(first + &rest, folder.snl(&flags).ok());
    }
}

#[test]
fn before_roll_follows_the_move_line_but_comes_first_in_the_story() {
    let told = |format| play(DICE, &["--rolls", "7", "--choices", "2", "--answers", "n", "--format", format]).ok();
    let text = "Asha rolled a 7 and moved from 0 to 7\nReady?\nAsha chose \"Large\"\nAsha was asked \"Rest?\": no\n";
    assert_eq!(told("text"), text);
    let story = "Ready?\nAsha is asked “Which die?” and chooses “Large”\nAsha rolls 7\n  enters the board on 7\n";
    assert!(told("story").starts_with(story), "{}", told("story"));
    let events: Vec<Value> = told("json").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let choice = json!({"event": "choice", "question": "Which die?", "option": "Large", "choice": 2,
        "player": "Asha", "text": "Asha chose \"Large\"", "before_roll": true});
    assert_eq!((&events[2], events[3].get("before_roll")), (&choice, None));
}

#[test]
fn a_test_block_queues_choices() {
    let failure = |steps: &str| {
        let game = Game::parse(&format!("{FORK}test \"t\" {{\n{steps}\n}}")).unwrap();
        let shown = game.run_tests().err().map(|error| match error {
            Error::Rules(faults) => faults.render(),
            other => panic!("{other}"),
        });
        (game.run_tests().map_err(|error| error.to_string()).err().unwrap_or_default(), shown.unwrap_or_default())
    };
    assert_eq!(failure("choices \"2\", -1\nrolls 3, 5\nexpect Asha at 20\nexpect Ben at 4").0, "");
    for (steps, place, words) in [
        ("choices 2, 3\nrolls 3\nexpect Asha at 4", ":12:12:", "no choice was put for this"),
        ("choices 2, 1\nrolls 3, 3\nexpect Asha at 4", ":12:12:", "Ben cannot choose 1"),
        ("rolls 1, 5\nexpect Asha at 1", ":12:10:", "add a `choices` line"),
    ] {
        let (line, shown) = failure(steps);
        assert_says(&line, place);
        assert_says(&shown, words);
    }
}

#[test]
fn a_witness_and_a_solution_have_their_choices_and_replay() {
    let folder =
        Folder::with_game(r#"board 20; before roll { let n = choose "Share?" (-1)..1; let each = 6 / (n + 1) }"#);
    let witness = &folder.snl(&["check", "game.snl", "--format", "json"]).json()["diagnostics"];
    let witness = witness.as_array().unwrap().iter().find_map(|fault| fault.get("witness")).unwrap();
    assert_eq!(witness, &json!({"players": 1, "rolls": [], "answers": [], "choices": [-1]}));
    assert_says(&folder.snl(&["check", "game.snl"]).fails(1), "--rolls '' --choices -1");
    let replayed = folder.snl(&["play", "game.snl", "--players", "1", "--rolls", "", "--choices", "-1"]);
    assert_says(&replayed.fails(1), "zero");

    let leap = r#"board 50; cell 2: choose "Which?" { "Walk" {}; "Fly": goto 10 * choose "Where?" 1..5 }"#;
    folder.write("game.snl", leap);
    let script = &folder.snl(&["solve", "game.snl", "--format", "json"]).json()["script"];
    assert_eq!(script, &json!({"rolls": [2], "answers": [], "choices": [2, 5]}));
    assert_says(&folder.snl(&["solve", "game.snl"]).ok(), "--players 1 --rolls 2 --choices 2,5\n");
    assert_eq!(Game::parse(leap).unwrap().solve().unwrap().unwrap().choices, [2, 5]);
    assert_eq!(folder.snl(&["solve", "classic", "--format", "json"]).json()["script"].get("choices"), None);
}

fn table(rules: &str) -> Table {
    Game::parse(rules).unwrap().table(["Asha", "Ben"]).unwrap()
}

#[test]
fn a_chance_that_makes_no_choices_leaves_the_table_waiting() {
    struct Threes;
    impl Chance for Threes {
        fn throw(&mut self, _: &Throw) -> Option<Vec<u32>> {
            Some(vec![3])
        }

        fn answer(&mut self, _: &Question) -> Option<bool> {
            None
        }
    }
    let mut table = table(FORK);
    let Ok(Step::NeedsChoice(choice)) = table.roll(&mut Threes) else { panic!() };
    assert_eq!((&*choice.question, choice.position, table.rolls()), ("Which way, Asha?", 3, 0));
    assert_eq!((choice.options[0].choice, &*choice.options[0].text), (2, "On from 3"));
    assert!(matches!(table.roll_with(&mut Threes, &mut |_: &Table, _: &Choice| Some(1)), Err(Error::Script(_))));
    table.roll_with(&mut Threes, &mut |_: &Table, _: &Choice| Some(4)).unwrap();
    assert_eq!(table.players()[0].position, 20);
}

#[test]
fn a_strategy_sees_the_table_and_the_roll_so_far_and_may_pass() {
    let rules = r#"board 99; on roll: if ask "Go?" { forward d4 + (choose "A?" 1..2) + (choose "B?" 3..4) }"#;
    let (mut table, mut seen) = (table(rules), vec![]);
    let mut script = Script::new([6, 4]).with_answers([true]).with_choices([Pick::Number(2)]);
    let mut strategy = |table: &Table, choice: &Choice| {
        let so_far = (choice.throws().collect::<Vec<_>>(), choice.answers(), choice.choices().collect::<Vec<_>>());
        seen.push(format!("{:?} {so_far:?}", table.next_player()));
        (choice.question == "B?").then_some(3)
    };
    assert_eq!(table.play_with(&mut script, &mut strategy).unwrap().players[0].position, 9);
    assert_eq!(seen, ["Some(0) ([[6], [4]], [true], [])", "Some(0) ([[6], [4]], [true], [2])"]);
}

#[test]
fn a_seed_that_waits_for_a_choice_throws_the_same_again() {
    let rules = r#"board 99; overshoot win; on roll: choose "Go?" { "Yes" {}; "No": stay }"#;
    let (mut table, mut dice, mut lines) = (table(rules), Seeded::new(5).with_choices([0; 0]), vec![]);
    while let Step::NeedsChoice(_) = table.roll(&mut dice).unwrap() {
        dice = dice.with_choices(["yes"]);
        let Ok(Step::Rolled(events)) = table.roll(&mut dice) else { panic!() };
        lines.extend(events.into_iter().filter_map(|event| event.text).filter(|text| !text.contains("chose")));
    }
    let plain = self::table("board 99; overshoot win").play(&mut Seeded::new(5)).unwrap();
    assert_eq!((table.outcome(), lines.join("\n") + "\n"), (Outcome::Win, plain.to_string()));
}

#[test]
fn a_roll_that_offers_too_much_is_refused() {
    let effects: String = (1..=12).map(|n| format!("effect e{n} {{ e{0}; e{0} }}\n", n - 1)).collect();
    let text = "x".repeat(100_000);
    let rules = format!("board 9\neffect e0: choose \"?\" {{ \"{text}\" {{}}; \"b\" {{}} }}\n{effects}on roll: e12");
    let refusal = table(&rules).roll(&mut Seeded::new(1)).unwrap_err();
    assert_eq!(refusal.to_string(), "one roll puts more than 256 MiB of options, cards and answers to its players");
}

fn watched(text: &str, options: SimulationOptions) -> Simulation {
    Game::parse(text).unwrap().simulate(&options).unwrap()
}

#[test]
fn what_is_chosen_by_hand() {
    // Each takes two strides, but the first seat gets there first. The question is written twice.
    let rules = r#"board 8; dice d[1, 1]; overshoot win; counter strides 1..9; shared counter all 0..9
        effect stride { forward 3; strides += 1; all += 1 }
        cell 1: choose "How?" { "Crawl": back 1; "Stride": stride }
        cell 5: choose "How?" { "Stride": stride; "Rest {strides}": skip 1; "Rest {all}": skip 2 }"#;
    let found = watched(rules, SimulationOptions::default().players(2).games(9).skills([Skill::Greedy]));
    let choices: Vec<_> =
        found.choices.iter().map(|taken| (&*taken.option, taken.per_game, taken.share, taken.won)).collect();
    let never = |option| (option, 0.0, 0.0, None);
    assert_eq!(choices, [never("Crawl"), ("Stride", 3.0, 1.0, Some(2.0 / 3.0)), never("Rest …"), never("Rest …")]);
    let counters: Vec<_> =
        found.counters.iter().map(|counter| (&*counter.name, counter.mean, counter.std_error)).collect();
    assert_eq!(counters, [("strides", 2.5, Some(0.0)), ("all", 3.0, Some(0.0))]);
    assert_eq!(found.watched_games, 9);
    let cut_off = watched(rules, SimulationOptions::default().players(2).games(9).max_turns(2));
    assert_eq!((cut_off.watched_games, cut_off.choices, cut_off.counters), (0, vec![], vec![]));
    assert_eq!(
        watched("extends classic; pieces 2", SimulationOptions::default().games(2).skills([Skill::Random]))
            .watched_games,
        0
    );
}

#[test]
fn the_margins_of_choices_are_their_spread_from_seed_to_seed() {
    let rules = r#"board 9; dice d2; overshoot win; counter sum 0..99; finish round
        on roll { steps = choose "Far?" 1..3; sum += steps }"#;
    let run = |seed, threads| {
        watched(
            rules,
            SimulationOptions::default().players(2).games(60).skills([Skill::Random]).seed(seed).threads(threads),
        )
    };
    let runs: Vec<_> = (0..60).map(|seed| run(seed, 1)).collect();
    let on_three = run(0, 3);
    assert_eq!((&on_three.choices, &on_three.counters), (&runs[0].choices, &runs[0].counters));
    let figures: [fn(&Simulation) -> _; 4] = [
        |run| (run.choices[2].per_game, run.choices[2].per_game_std_error),
        |run| (run.choices[2].share, run.choices[2].share_std_error),
        |run| (run.choices[2].won.unwrap(), run.choices[2].won_std_error),
        |run| (run.counters[0].mean, run.counters[0].std_error),
    ];
    for figure in figures {
        let mean = |of: &dyn Fn((f64, Option<f64>)) -> f64| runs.iter().map(figure).map(of).sum::<f64>() / 60.0;
        let centre = mean(&|(value, _)| value);
        let ratio = mean(&|(value, _)| (value - centre).powi(2)).sqrt() / mean(&|(_, error)| error.unwrap());
        assert!((0.75..1.25).contains(&ratio), "{ratio}");
    }
}
