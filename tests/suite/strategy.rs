//! The strategies: what they are worth, how sure that is, and what `snl strategy` says.

use crate::common::Folder;
use serde_json::{Value, json};
use snl::Skill::{Best, Greedy, Random, Strong};
use snl::{Analysis, AnalysisOptions, Game, Outcome, Script, Seeded, SimulationOptions, Skill, Step};

const PIG: &str = r#"overshoot win; on roll 1: cancel turn
on roll 2..6: choose "Go on?" { "Roll": roll again; "Hold": end turn }"#;
const PICK_A_DIE: &str = r#"extends classic
before roll: choose "Which die?" { "d4": throw d4; "d6": throw d6; "d8": throw d8 }"#;
const EITHER_WAY: &str = r#"extends classic
on roll: choose "Which way?" { "Forward": forward roll; "Back" if position - roll >= 1: back roll }"#;
/// A leap wins one time in three, and otherwise loses.
const LEAP_OR_WAIT: &str = r#"board 2; dice d2
on roll: choose "Which?" { "Leap": if d3 == 1 { goto goal } else { stay; with others: goto goal }; "Wait": stay }"#;

fn pig(goal: u32) -> String {
    format!("board {goal}\n{PIG}")
}

/// One skill for each seat.
#[track_caller]
fn analysis(rules: &str, skills: &[Skill]) -> Analysis {
    let options = AnalysisOptions::default().players(skills.len()).skills(skills.to_vec()).summary();
    let analysis = Game::parse(rules).unwrap().analyze(&options).unwrap();
    assert!(analysis.error_bound <= 1e-9 && analysis.notes.is_empty(), "{analysis:?}");
    analysis
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

/// A menu on every roll, on a board of so many cells.
fn menu(cells: u32, options: &str) -> String {
    format!("board {cells}; dice d2; on roll: choose \"Which?\" {{ {options} }}")
}

fn wins(rules: &str, skills: &[Skill], games: u64) -> Vec<f64> {
    let options = SimulationOptions::default().players(skills.len()).skills(skills.to_vec()).games(games);
    Game::parse(rules).unwrap().simulate(&options).unwrap().win
}

#[test]
fn pig_to_100_is_as_neller_and_presser_found() {
    assert_near(analysis(&pig(100), &[Best, Best]).win[0], 0.530_592_725_3);
}

#[test]
fn skill_shortens_the_classic_game() {
    assert_near(analysis(PICK_A_DIE, &[Best]).turns.mean.unwrap(), 22.297_309_020);
    assert_near(analysis(EITHER_WAY, &[Best]).turns.mean.unwrap(), 16.249_127_734);
}

#[test]
fn each_strategy_takes_the_turns_that_it_should() {
    let far = r#""None": stay; "One": forward 1; "Two" if position == 0: forward 2"#;
    let tiring = r#""Slow": forward 1; "Tired" { forward 2; skip 3 turns }; "Fresh": forward 2"#;
    let gamble = r#""Sure": forward 3; "Gamble": if d2 == 1 { forward 1 } else { forward choose "How far?" 2..6 }"#;
    for (rules, skill, turns) in [
        (menu(2, far), Random, 2.5),
        (menu(2, far), Greedy, 1.0),
        (menu(4, tiring), Greedy, 5.0),
        (menu(4, tiring), Best, 2.0),
        (menu(6, gamble) + "; overshoot win; on roll at 1..5: goto 6", Greedy, 1.5),
        (menu(3, r#""Wait" { stay; roll again }; "Step": forward 1"#), Best, 3.0),
        // However small a risk is, certainty comes first.
        (
            menu(
                3,
                r#""Leap": if d100 + d100 == 2 and d100 + d100 == 2 and d100 == 1 and d100 == 1 { eliminate } else { goto 3 }; "Step": forward 1"#,
            ),
            Best,
            3.0,
        ),
    ] {
        assert_near(analysis(&rules, &[skill]).turns.mean.unwrap(), turns);
    }
}

#[test]
fn a_player_stalls_only_when_that_is_better() {
    assert_eq!(analysis(LEAP_OR_WAIT, &[Best, Best]).endless, 1.0);
    assert_near(analysis(LEAP_OR_WAIT, &[Best, Random]).win[0], 2.0 / 3.0);
    let even = analysis(&LEAP_OR_WAIT.replace("d3", "d2"), &[Best, Best]);
    assert_eq!((even.endless, even.turns.mean), (0.0, Some(1.0)));
    let doomed = analysis(&menu(3, r#""Wait": stay; "Give up": eliminate"#), &[Best]);
    assert_eq!((doomed.endless, doomed.draw), (0.0, 1.0));
    let at_risk =
        analysis(&(menu(9, r#""Back": back 1; "On": forward 1"#) + "; cell 8: if d4 == 1 { eliminate }"), &[Best]);
    assert_near(at_risk.win[0], 0.75);
    assert_near(at_risk.turns.mean.unwrap(), 8.75);
}

#[test]
fn a_very_long_game_is_solved_and_proved() {
    let walk =
        r#""Dawdle": if d2 == 1 { back 1 } else { forward 1 }; "Slip": if d3 == 1 { forward 1 } else { back 1 }"#;
    assert_near(analysis(&menu(60, walk), &[Best]).turns.mean.unwrap() / (60.0 * 61.0), 1.0);
}

#[test]
fn fractions_and_hits_follow_the_strategy() {
    let game = Game::parse(r#"board 4; dice d2; ladder 1 -> 3; on roll: forward choose "How far?" 1..2"#).unwrap();
    for (skill, turns, climbs) in [(Greedy, "2", 1.0), (Random, "3", 0.5)] {
        let analysis = game.analyze(&AnalysisOptions::default().players(1).skills([skill]).exact()).unwrap();
        assert_eq!(analysis.exact.unwrap().turns.unwrap(), turns);
        assert_near(analysis.hits.unwrap()[0].per_game, climbs);
    }
}

#[test]
fn a_fault_is_reported_even_where_the_strategy_would_not_go() {
    let folder =
        Folder::with_game(&(menu(9, r#""Win": goto 9; "Stray": goto 3"#) + "; on roll at 3: back 1 / (roll - 1)"));
    for skill in ["best", "greedy", "random"] {
        let complaint = folder.snl(&["analyze", "game.snl", "--strategy", skill]).fails(1);
        assert!(complaint.contains("divide by zero") && complaint.contains("--choices"), "{complaint}");
    }
}

#[test]
fn strong_beats_beginners_where_nothing_is_solved() {
    let rules = format!("{EITHER_WAY}\ncollision send home");
    assert!(wins(&rules, &[Random, Random, Strong], 100)[2] > 0.75);
}

#[test]
fn threads_do_not_change_what_thinking_players_do() {
    let (game, options) = (Game::parse(&pig(20)).unwrap(), SimulationOptions::default().players(3).games(300));
    let [one, three] = [1, 3].map(|threads| game.simulate(&options.clone().threads(threads)).unwrap());
    assert_eq!((one.win, one.total_rolls, one.strategy), (three.win, three.total_rolls, vec![Strong; 3]));
}

#[test]
fn the_computer_finishes_games_that_are_too_large_for_it() {
    let wide = r#"board 3000; overshoot win; on roll: forward (choose "A?" 1..900) - choose "B?" 1..900"#;
    let idle = menu(12, r#""Idle" { stay; roll again }; "Wait": stay; "Step": forward 1"#);
    for (rules, players, most_rolls) in [(wide, 1, 4), (&idle, 3, 34)] {
        let mut table = Game::parse(rules).unwrap().table((0..players).map(|seat| seat.to_string())).unwrap();
        let mut computer = table.computer(Strong).unwrap();
        (0..most_rolls).for_each(|_| drop(table.roll_with(&mut Seeded::new(1), &mut computer)));
        assert_eq!(table.outcome(), Outcome::Win, "{table:?}");
    }
}

#[test]
fn the_computer_ranks_options_with_the_figures_of_the_guide() {
    let mut table = Game::parse(EITHER_WAY).unwrap().table(["Asha"]).unwrap();
    table.play(&mut Script::new([6, 6]).with_choices([1])).unwrap();
    let Step::NeedsChoice(choice) = table.roll(&mut Script::new([3])).unwrap() else { panic!() };
    let ranked = table.computer(Best).unwrap().rank(&table, &choice);
    let listed = guide(EITHER_WAY, &["--at", "12"]);
    let options = &listed["decisions"][2]["options"];
    assert_eq!(
        ranked.iter().map(|advice| (&*advice.text, advice.best)).collect::<Vec<_>>(),
        [("Back", true), ("Forward", false)]
    );
    assert_near(ranked[0].turns.unwrap(), options[1]["turns"].as_f64().unwrap());
}

#[track_caller]
fn guide(rules: &str, flags: &[&str]) -> Value {
    Folder::with_game(rules).snl(&[&["strategy", "game.snl", "--format", "json"], flags].concat()).json()
}

#[track_caller]
fn text(rules: &str, flags: &[&str]) -> String {
    Folder::with_game(rules).snl(&[&["strategy", "game.snl"], flags].concat()).ok()
}

#[test]
fn the_guide_lists_each_decision_with_what_led_to_it() {
    let rules = r#"board 4; dice d2; overshoot win; counter coins 0..1 = 1; counter said 0..9
before roll at 0: choose "Pay, {player}?" { "No" {}; "Yes" if coins > 0 { coins = 0; said += 1; throw d[3, 3] } }
on roll at 0: if ask "Sure?" 100% { steps += choose "More?" 0..1 }"#;
    let guide = guide(rules, &[]);
    let so_far: Vec<_> = guide["decisions"].as_array().unwrap().iter().map(|decision| &decision["so_far"]).collect();
    let after = |rolls: u32, choice: u32| json!({"rolls": [rolls], "answers": ["yes"], "choices": [choice]});
    assert_eq!(so_far, [&json!({"rolls": [], "answers": [], "choices": []}), &after(1, 1), &after(2, 1), &after(3, 2)]);
    let (first, last) = (&guide["decisions"][0], &guide["decisions"][3]["options"]);
    assert_eq!(
        [&first["question"], &first["positions"], &first["counters"]],
        [&json!("Pay, Player 1?"), &json!([[0]]), &json!({"coins": 1})]
    );
    assert_eq!(
        [&last[0]["best"], &last[1]["best"], &last[1]["choice"], &guide["omitted"]],
        [&json!(false), &json!(true), &json!(1), &json!(0)]
    );
    assert_near(last[0]["turns"].as_f64().unwrap(), 2.0);
}

#[test]
fn an_options_chance_of_winning_leaves_out_draws_and_endless_games() {
    let options = &guide(LEAP_OR_WAIT, &["--at", "0", "--at", "1"])["decisions"][0]["options"];
    assert_near(options[0]["win"].as_f64().unwrap(), 1.0 / 3.0);
    assert_eq!(
        [&options[0]["best"], &options[1]["best"], &options[1]["win"]],
        [&json!(false), &json!(true), &json!(0.0)]
    );
}

#[test]
fn the_text_says_only_what_makes_a_difference() {
    let shop = r#"board 12; dice d3; counter coins 0..2; overshoot win; snake 9 -> 1; cell 2, 4: coins += 1
on snake: choose "Pay the snake?" { "Slide" {}; "Pay" if coins > 0 { coins -= 1; stay } }
before roll at 5..8: choose "Buy a boost?" { "No" {}; "Yes" if coins > 0 { coins -= 1; throw d[3, 4] } }"#;
    let duel = menu(6, r#""Step": forward 2; "Leap": if d3 == 1 { goto goal } else { stay }"#);
    insta::assert_snapshot!(
        [text(shop, &[]), text(&duel, &["--players", "2"]), text(LEAP_OR_WAIT, &["--players", "2"])].join("\n")
    );
}

#[test]
fn the_text_goes_by_what_the_player_sees_when_choosing() {
    let board = "board 12; snake 8 -> 1; ladder 3 -> 9";
    for (rules, says) in [
        (
            r#"counter coins 0..3; before roll: coins += 1
            before roll: choose "Buy?" { "No" {}; "Yes" { if coins == 3 { throw d[12, 12] } else { throw d[0, 0] } } }; overshoot win"#,
            "With coins at 3: always take \"Yes\".",
        ),
        (
            r#"on roll: choose "Go {roll}?" { "On {roll}" {}; "Back {roll}": back roll }"#,
            "Go …?\n  After a roll of 1: take \"Back …\" on",
        ),
        (r#"cell 5: choose "Pick" { "Door": goto 8; "Door": goto 11 }"#, "Always take the second option."),
        (
            r#"cell 5 { let far = d4; choose "Take it?" { "Yes": forward far; "No" {} } }"#,
            "\n  With an extra throw of 3: always take \"No\".",
        ),
        (
            r#"cell 5: if ask "Right?" { choose "Prize?" { "A": goto 9; "B" {} } } else { choose "Prize?" { "A": goto 1; "B" {} } }"#,
            "Prize? (on 5, having answered no, line 2 of game.snl)\n  Always take \"B\".",
        ),
    ] {
        let advice = text(&format!("{board}\n{rules}"), &[]);
        assert!(advice.contains(says), "{advice}");
    }
}

#[test]
fn the_text_never_advises_a_free_wait() {
    let advice = text(&menu(5, r#""Wait" { stay; roll again }; "Step": forward 1"#), &[]);
    assert!(advice.ends_with("Which?\n  Always take \"Step\".\n"), "{advice}");
}

#[test]
fn texts_stay_texts_in_a_spreadsheet_and_on_a_board() {
    let rules = r#"board 3; dice d2; before roll: choose "=1+1, \"so\"" { "<b>": throw d[1, 1]; "@x": throw d[0, 1] }"#;
    let csv = text(rules, &["--format", "csv"]);
    assert!(csv.lines().nth(2).unwrap().starts_with(r#"1,0,,,,,,,,"'=1+1, ""so""",2,'@x,false,1,"#), "{csv}");
    let svg = Folder::with_game(rules).snl(&["render", "game.snl", "--strategy", "-o", "-"]).ok();
    assert_eq!((svg.matches(">&lt;b&gt;<").count(), svg.contains("<b>")), (3, false));
}

#[test]
fn what_cannot_be_done_is_refused_with_a_way_out() {
    let folder = Folder::with_game(PICK_A_DIE);
    folder.write("huge.snl", format!("board 20000; snake 19990 -> 1\n{}", EITHER_WAY.lines().last().unwrap()));
    for (command, status, says) in [
        ("analyze game.snl --players 3 --strategy best", 2, "`snl simulate`"),
        ("analyze game.snl --strategy strong --exact", 2, "`snl simulate`"),
        ("analyze game.snl --players 2 --strategy best,best,best", 2, "3 strategies were named for 2 players"),
        ("analyze game.snl --strategy clever", 2, "random, greedy, best, strong"),
        ("simulate game.snl --players 3 --strategy best", 2, "one player or two"),
        ("strategy game.snl --players 3", 2, "`hint`"),
        ("strategy game.snl --players 2 --at 3", 2, "once for each of 2 players"),
        ("strategy game.snl --at 100", 2, "is the goal"),
        ("strategy game.snl --at 1,2", 2, "a player has 1 piece"),
        ("strategy game.snl --at 101", 2, "from 0 to 100"),
        ("strategy huge.snl --players 2", 1, "about 8e8 states"),
        ("strategy huge.snl --rule collision\tswap", 1, "`--players 1`"),
        ("analyze huge.snl --players 2 --max-states 200000000", 1, "about 4e8 states"),
        ("simulate huge.snl --players 2 --strategy best", 1, "`--strategy strong`"),
    ] {
        let complaint = folder.snl(&command.split(' ').collect::<Vec<_>>()).fails(status);
        assert!(complaint.contains(says), "{command}: {complaint}");
    }
}

#[test]
fn compare_solves_a_game_of_luck_beside_one_that_it_simulates() {
    let folder = Folder::with_game(&pig(10));
    folder.write("luck.snl", "board 10; overshoot win");
    for (flags, skill, simulated) in [
        ("--players 2", "best", false),
        ("--players 3", "strong", true),
        ("--players 3 --strategy Greedy", "greedy", false),
    ] {
        let command = format!("compare luck.snl game.snl --games 50 --format json {flags}");
        let report = folder.snl(&command.split(' ').collect::<Vec<_>>()).json();
        let [luck, pig] = [0, 1].map(|variant| &report["variants"][variant]);
        assert_eq!(
            [&report["strategy"][0], &luck["simulated"], &pig["simulated"]],
            [&json!(skill), &json!(false), &json!(simulated)]
        );
    }
}

#[test]
fn the_best_piece_is_named_by_its_cell_and_in_the_text_by_its_place() {
    let folder = Folder::with_game("board 9; players 1; pieces 2; dice d[1, 1]; cell 5: eliminate; ladder 4 -> 9");
    let report = folder.snl(&["strategy", "game.snl", "--at", "3,4", "--format", "json"]).json();
    let decision = &report["decisions"][0];
    assert_eq!((&decision["positions"], &decision["question"]), (&json!([[4, 3]]), &json!("Which piece?")));
    let options =
        decision["options"].as_array().unwrap().iter().map(|option| json!([option["choice"], option["text"]]));
    assert_eq!(options.collect::<Value>(), json!([[4, "4"], [3, "3"]]));

    folder
        .write("game.snl", "board 6; players 1; pieces 2; dice d[1, 1]; on roll: if own(position + 1) > 0 { skip 1 }");
    assert!(folder.snl(&["strategy", "game.snl"]).ok().ends_with("Which piece?\n  Always take the front piece.\n"));
}

#[test]
fn a_decision_knows_the_round_and_the_cards() {
    let rules = r#"board 3; players 1; rounds 2; dice moves; deck moves { card "Two" value 2; card "One" value 1 }
        on roll: choose "Move?" { "Go" {}; "Wait": stay }"#;
    let report = Folder::with_game(rules).snl(&["strategy", "game.snl", "--format", "json"]).json();
    let is_late = |decision: &&Value| decision["round"] == 2 && decision["positions"] == json!([[2]]);
    let late = report["decisions"].as_array().unwrap().iter().find(is_late).unwrap();
    assert_eq!(late["so_far"]["rolls"], json!([2]));
    assert_eq!(late["cards"][0], json!({"deck": "moves", "number": 1, "card": "Two", "left": 0}));
    assert_eq!((&late["options"][0]["win"], &late["options"][1]["win"]), (&json!(1.0), &json!(0.0)));
}

#[test]
fn strong_beats_greedy_with_many_pieces_and_under_a_limit_on_rounds() {
    assert!(wins(include_str!("../../examples/ur.snl"), &[Greedy, Strong], 40)[1] > 0.75);
    let lesson = format!("{EITHER_WAY}\nrounds 6");
    assert!(wins(&lesson, &[Random, Strong, Random], 200)[1] > 0.55);
}
