//! The turn rules, through the library: each step of a roll, each setting, statement, action and value.

mod cards;
mod extra_moves;
mod pieces;
mod rounds;
mod routes;
mod throws;

use snl::{Error, EventKind, Game, Outcome, Pick, Script, Step, Table};

/// Plays a script on a board of 50 cells, unless the rules give their own. The script is faces, `yes` or `no`, and
/// choices such as `#2`. Players are A and B, or as many as a `players` setting asks for.
#[track_caller]
fn play(rules: &str, script: &str) -> (Table, Result<Vec<String>, Error>) {
    let board = if rules.contains("board ") { "" } else { "board 50\n" };
    let game = Game::parse(&format!("{board}{rules}")).unwrap();
    let words = || script.split([',', ' ', '+']).filter(|word| !word.is_empty());
    let answers = words().filter(|word| word.starts_with(char::is_alphabetic)).map(|word| word == "yes");
    let choices = words().filter_map(|word| Some(Pick::Number(word.strip_prefix('#')?.parse().unwrap())));
    let mut script =
        Script::new(words().filter_map(|word| word.parse().ok())).with_answers(answers).with_choices(choices);
    let mut table = game.table(["A", "B", "C", "D"].into_iter().take(game.default_players().len())).unwrap();
    let lines = table.play(&mut script).map(|transcript| transcript.to_string().lines().map(String::from).collect());
    assert!(
        lines.is_err()
            || script.faces_left().is_empty() && script.answers_left().is_empty() && script.choices_left().is_empty(),
        "{script:?} was not used up"
    );
    (table, lines)
}

/// `expected` is each player's cells, with `*` after whoever is next, `#rank` after a finisher and `x` if they are out.
#[track_caller]
fn check(rules: &str, script: &str, expected: &str) {
    let (table, lines) = play(rules, script);
    lines.unwrap();
    let describe = |(seat, player): (usize, snl::Player)| {
        let next = if table.next_player() == Some(seat) { "*" } else { "" };
        let rank = player.rank.map_or(String::new(), |rank| format!("#{rank}"));
        let cells: Vec<String> = player.pieces.iter().map(u32::to_string).collect();
        format!("{}{next}{rank}{}", cells.join(","), if player.out { "x" } else { "" })
    };
    assert_eq!(table.players().into_iter().enumerate().map(describe).collect::<Vec<_>>().join(" "), expected);
}

/// The transcript without its `move` lines.
#[track_caller]
fn says(rules: &str, script: &str, expected: &[&str]) {
    assert_eq!(play(&format!("message move \"\"\n{rules}"), script).1.unwrap(), expected);
}

#[track_caller]
fn fails(rules: &str, script: &str, complaint: &str) {
    let error = play(rules, script).1.unwrap_err().to_string();
    assert!(error.contains(complaint), "{error}");
}

/// The value of an expression for a player who rolled 3.
#[track_caller]
fn computes(expression: &str, expected: i64) {
    says(&format!("cell 3 {{ let x = {expression}; say \"{{x}}\" }}"), "3", &[&expected.to_string()]);
}

#[track_caller]
fn holds(condition: &str, expected: bool) {
    check(&format!("cell 3: if {condition} {{ goto 9 }}"), "3", if expected { "9 0*" } else { "3 0*" });
}

#[test]
fn title_names_and_player_counts() {
    let game = |rules: &str| Game::parse(&format!("board 9; {rules}")).unwrap();
    assert_eq!(game("").title(), "game");
    assert_eq!(game("game \"Ours\"").title(), "Ours");
    assert_eq!(game("").default_players(), ["Player 1", "Player 2"]);
    assert_eq!(game("players 1").default_players(), ["Player 1"]);
    assert_eq!(game("players 3..5").default_players().len(), 3);
    assert_eq!(game("names \"X\", \"Y\", \"Z\"").default_players(), ["X", "Y", "Z"]);
    let refusal = |rules, names: &[&str]| game(rules).table(names.to_vec()).unwrap_err().to_string();
    assert_eq!(refusal("players 2..3", &["A"]), "this game is for 2 to 3 players, not 1");
    assert_eq!(refusal("players 1", &["A", "B"]), "this game is for 1 player, not 2");
    assert_eq!(refusal("", &["Zoë", "ZOE\u{308}"]), "two players are called ZOE\u{308}");
    assert_eq!(refusal("", &["A", " "]), "a player's name cannot be blank");
}

#[test]
fn board_start_and_goal() {
    check("board 3 x 2", "6", "6#1 0");
    check("start 5", "2", "7 5*");
    check("goal 4", "4", "4#1 0");
    check("goal 4", "5", "5 0*");
    check("cell 2: back 9", "2", "0 0*");
    check("start 1; cell 2: back 9", "1", "1 1*");
}

#[test]
fn dice() {
    check("dice 2d6", "3+4", "7 0*");
    check("dice 2d6 max", "3+4", "4 0*");
    check("dice 2d6 min", "3+4", "3 0*");
    check("dice d20 and d[0, 7]", "12+7", "19 0*");
    check("dice d6 and d4 max", "2+4", "4 0*");
    check("dice 2d6 at 3..4", "3, 5, 6+6, 1", "15* 6");
    fails("dice d6 and d4", "4+6", "A cannot throw 6 with a d4");
    fails("dice d[2, 4]", "3", "A cannot throw 3 with a d[2, 4]");
    fails("", "0", "A cannot throw 0 with a d6");
}

#[test]
fn overshoot() {
    check("board 8", "5, 1, 4", "5 1*");
    check("board 8; overshoot bounce", "5, 1, 5", "6 1*");
    check("board 8; overshoot win", "5, 1, 5", "8#1 1");
    check("board 8; goal 3; overshoot win", "5, 1, 5", "3#1 1");
    check("board 8; overshoot goto 2; ladder 2 -> 7", "5, 1, 5", "7 1*");
    check("board 3; start 1; dice d20; overshoot bounce", "20", "1 1*");
    check("overshoot bounce; cell 2: forward 9223372036854775807", "2", "0 0*");
    check("board 8; overshoot bounce; cell 3: forward 9", "3", "4 0*");
}

#[test]
fn a_bounce_is_always_a_move_and_turns_steps_round() {
    says("board 8; overshoot bounce; cell 6: say \"{steps}\"", "6, 1, 4", &["6", "-4"]);
    says(
        "board 8; overshoot bounce; cell 2 { with others: forward 9; say \"{steps}\" }",
        "2",
        &["2", "B was moved from 0 to 7"],
    );
    says("board 8; overshoot bounce; cell 2 { steps = -3; forward 7; say \"{steps}\" }", "2", &["-3"]);
}

#[test]
fn what_is_not_a_move_fires_nothing() {
    says("board 8; cell 6: say \"fired\"", "6, 1, 4", &["fired"]);
    says("cell 2 { say \"fired\"; goto 2; forward 0 }", "2", &["fired"]);
    says("dice d[0, 2]; cell 2: say \"fired\"", "2, 0, 0", &["fired"]);
    check("dice d[0, 2]; collision send home; cell 2: with others: goto 2", "2", "2 0*");
    check("dice d[0, 3]; collision send home; on roll 0: with others: goto position + 3", "3, 0", "6* 0");
    check("dice d[0, 3]; collision send home; on roll 0: with others: goto 3", "3, 0, 0", "3 3*");
}

#[test]
fn jumps_and_chains() {
    check("ladder 2 -> 9", "2", "9 0*");
    check("snake 6 -> 0", "6", "0 0*");
    check("ladder 2 -> 9; snake 9 -> 4; cell 4: forward 1", "2", "5 0*");
    check("chain off; ladder 2 -> 9; snake 9 -> 4", "2", "9 0*");
    check("chain off; on roll: goto 9; snake 9 -> 4; ladder 4 -> 20", "1", "4 0*");
    check("ladder 2 -> goal", "2", "50#1 0");
}

#[test]
fn the_gate() {
    check("enter on 1, 6", "3, 6, 1, 3", "1* 9");
    check("enter on 6; on roll: roll again", "3", "0 0*");
    check("cell 2: hold until roll 5..6", "2, 1, 4, 3, 5, 1, 1", "8 5*");
    check("cell 2: hold until roll 6; on roll 4: roll again", "2, 1, 4", "2 1*");
    check("cell 2: hold until roll 6; on roll 6: stay", "2, 1, 6, 3, 1", "3 4*");
    check("cell 2: hold until roll 5; cell 3: hold until roll 6", "2, 3, 6, 5, 5, 6", "7* 9");
    check("enter on 6; cell 6 { goto 0; hold until roll 1, 6 }", "6, 1, 1, 1, 5, 1", "0* 0");
}

#[test]
fn roll_patterns() {
    let matches = |pattern: &str, script, expected: bool| {
        let rules = format!("dice 2d6; on roll {pattern}: say \"hit\"");
        assert_eq!(play(&rules, script).1.unwrap().len() == 2, expected, "{pattern} on {script}");
    };
    for (pattern, hit, miss) in [
        ("7", "3+4", "4+4"),
        ("4..6", "3+3", "3+4"),
        ("4..6", "1+3", "1+2"),
        ("doubles", "2+2", "2+3"),
        ("any 6", "1+6", "3+3"),
        ("3+6", "6+3", "4+5"),
        ("2, doubles, 11", "5+6", "1+2"),
    ] {
        matches(pattern, hit, true);
        matches(pattern, miss, false);
    }
    says("on roll doubles: say \"hit\"", "3", &[]);
}

#[test]
fn roll_handlers_are_judged_first_and_run_in_order() {
    says("on roll 1: goto 9; on roll at 9: say \"there\"; on roll at start: say \"{position}\"", "1", &["9"]);
    check("on roll 2: steps = 10; on roll: steps += 1", "2", "11 0*");
    check("on roll 2: stay", "2", "0 0*");
    check("on roll 2: forward 1", "2", "1 0*");
    check("on roll 2: goto position", "2", "0 0*");
    check("on roll 2: with others: forward 1", "2", "2 1*");
    check("on roll 2: swap with leader", "2", "0 0*");
}

#[test]
fn times_counts_a_run_within_one_turn() {
    let rules = "on roll 5..6: roll again; on roll 6 times 2: say \"{position}\"";
    says(rules, "6, 6, 6, 6, 1", &["6", "18"]);
    says(rules, "6, 5, 6, 1", &[]);
    says(&format!("{rules}; on roll 5..6 times 3: say \"{{origin}} again\""), "5, 6, 6, 1", &["11", "0 again"]);
    says("players 1; on roll 6 times 2: say \"never\"", "6, 6", &[]);
    says("on roll 6 { roll again }; on roll 6 times 2: say \"twice\"; cell 6: cancel move", "6, 6, 1", &["twice"]);
}

#[test]
fn landing() {
    says("on land at 2: say \"first\"; cell 2: say \"second\"", "2, 3", &["first", "second"]);
    says("ladder 2 -> 9; on land: say \"{position}\"", "2", &["2", "9"]);
    says("board 4; on land: say \"fired\"", "4", &["A wins the game"]);
    check("ladder 2 -> 9; on land at 2: stay", "2", "2 0*");
    check("cell 2: goto 9; on land at 2: forward 1", "2", "3 0*");
    check("ladder 2 -> 9; on land at 2: with others: forward 1", "2", "9 1*");
    says("on land: stay; on land: say \"too\"; cell 2: say \"not\"", "2", &["too"]);
    check("cell 2 { goto 9; forward 1 }; snake 9 -> 1", "2", "10 0*");
    check("cell 2 { goto 50; back 1 }", "2", "49 0*");
    check("on roll: stay; on roll: goto 2; ladder 2 -> 9", "1", "9 0*");
}

#[test]
fn jump_handlers() {
    says(
        "snake 5 -> 1; ladder 2 -> 5; on snake: say \"s{destination}\"; on ladder: say \"l{position}\"",
        "2",
        &["l2", "s1"],
    );
    check("snake 5 -> 1; on snake: stay", "5", "5 0*");
    says("snake 5 -> 1; on land: stay; on snake: say \"not\"", "5", &[]);
    check("ladder 2 -> 20; on ladder: goto (position + destination) / 2", "2", "11 0*");
    check("ladder 2 -> 9; cell 1 { stay; forward 1 }", "1", "9 0*");
}

#[test]
fn quiet_moves() {
    for action in ["goto 4", "forward 2", "back -2"] {
        check(&format!("ladder 4 -> 9; cell 2: {action}"), "2", "9 0*");
        check(&format!("ladder 4 -> 9; cell 2: {action} quietly"), "2", "4 0*");
    }
    check("ladder 4 -> 9; cell 2 { goto 3 quietly; forward 1 }", "2", "9 0*");
    check("ladder 4 -> 9; cell 2 { goto 4; goto 4 quietly }", "2", "9 0*");
    check("cell 2: goto roll * 99", "2", "50#1 0");
    check("start 1; cell 3: goto -roll", "2", "1 1*");
    check("cell 4: forward -3", "4", "1 0*");
}

#[test]
fn collisions() {
    check("collision share", "3, 3", "3* 3");
    check("collision send home", "3, 3", "0* 3");
    check("start 2; collision send home", "3, 3", "2* 5");
    check("collision send home except 1..3", "3, 3", "3* 3");
    check("collision swap", "5, 2, 1, 4", "2* 6");
    check("collision block", "3, 3", "3* 0");
    check("collision block; snake 4 -> 0", "1, 2, 3, 2", "0* 0");
    check("players 3; collision send home except 3; cell 1: with others: goto 5", "1, 3, 3", "1* 0 8");
    check("collision send home; ladder 2 -> 5", "2, 5", "0* 5");
    check("collision send home; ladder 4 -> 9; on collision: back 1", "5, 5", "5* 4");
    check("collision block; on collision: with occupants: forward 1", "5, 5", "6* 5");
    check("collision send home; on collision: eliminate", "5, 5", "5* 5x");
    check("collision send home; cell 2: if seat == 1 { eliminate }; on collision: roll again", "2, 2", "2x 2*");
}

#[test]
fn swapping() {
    check("ladder 1 -> 40; snake 39 -> 3; cell 2: swap with leader", "1, 2", "2* 40");
    check("players 3; cell 6: swap with last", "1, 3, 6", "6* 3 1");
    check("cell 6: swap with leader", "6", "6 0*");
    check("cell 2 { eliminate; swap with leader }", "5, 2", "5* 2x");
}

#[test]
fn with() {
    says("players 3; cell 2: with others: say \"{player} {seat}\"", "1, 2", &["C 3", "A 1"]);
    says("players 3; cell 3: with occupants: say \"{player}\"", "3, 1, 3", &["A"]);
    check("players 3; cell 1: with others: forward 4; ladder 4 -> 9", "1", "1 4* 4");
    check("players 3; cell 3: with last: forward 1", "3", "3 1* 0");
    check("players 3; cell 5: with leader: back 1", "5, 1, 4", "4* 1 4");
    check("cell 5: if seat == 2 { with leader: back 1 }", "5, 5", "4* 5");
    check("cell 5: with leader: back 1; ladder 4 -> 9", "5", "4 0*");
    check("cell 1 { with others: forward 1; forward 3 }; ladder 4 -> 9", "1", "9 1*");
    check("players 3; cell 1: eliminate; cell 2: with others: forward 9", "1, 2", "1x 2 9*");
}

#[test]
fn skipping() {
    says("cell 2: skip 2 turns", "2, 1, 3, 3", &["A misses a turn", "A misses a turn"]);
    says("cell 2 { skip 5; skip 1 turn }", "2, 1, 3", &["A misses a turn"]);
    says("cell 2: skip -roll", "2, 1", &[]);
    check("cell 2: with others: skip 1", "2", "2* 0");
    assert_eq!(play("players 1; cell 2: skip 5000", "2").0.turns(), 1001);
}

#[test]
fn holds_until_relieved() {
    says("cell 3: hold until relieved", "3, 1, 2, 1", &["A is held on 3", "B is held on 3"]);
    says("cell 3: hold until relieved or 2 turns", "3, 1, 1, 4", &["A is held on 3", "A is held on 3"]);
    says("cell 3 { skip 1; hold until relieved or 1 turn }", "3, 1, 1, 4", &["A misses a turn", "A is held on 3"]);
    check("cell 3: hold until relieved; cell 2: with others: forward 1", "3, 2", "4* 2");
    check("collision block except 3; cell 3: hold until relieved", "3, 3", "3* 3");
    check("collision block; cell 3: hold until relieved", "3, 3", "3 0*");
    check("on collision {}; cell 3: if seat == 1 { hold until roll 6 }", "3, 3, 1", "3 3*");
    check("cell 3 { goto 0; hold until relieved }; snake 4 -> 0", "3, 4", "0* 0");
}

#[test]
fn elimination() {
    check("cell 3: eliminate", "3, 1, 1", "3x 2*");
    check("cell 3 { eliminate; goto 50; skip 1; roll again }", "3", "3x 0*");
    check("overshoot bounce; cell 3 { eliminate; forward 50 }", "3", "3x 0*");
    check("ladder 3 -> 9; on land at 3: eliminate", "3", "3x 0*");
    check("cell 3 { goto 50; eliminate }", "3", "50x 0*");
    says(
        "players 3; cell 3 { with others: eliminate; eliminate }",
        "1, 3",
        &[
            "B is out of the game",
            "C is out of the game",
            "A is out of the game",
            "Nobody can move; the game is a draw",
        ],
    );
}

#[test]
fn bonus_rolls() {
    check("on roll 6: roll again", "6", "6* 0");
    check("on roll 6 { roll again; roll again }", "6, 1", "7 0*");
    check("on roll 6: roll again; cell 6: end turn", "6", "6 0*");
    check("on roll 6: end turn; cell 6 { roll again; forward 1 }", "6", "7 0*");
    check("on roll 6: roll again; cell 6: skip 1", "6", "6 0*");
    check("on roll 6: roll again; cell 6: hold until roll 1", "6", "6 0*");
}

#[test]
fn cancelling() {
    let mess = "counter c 0..9; cell 4 { c = 5; skip 2; with others { forward 7; eliminate }; say \"told\"; cancel move; say \"not\" }";
    says(mess, "1, 2, 3", &["told"]);
    check(mess, "1, 2, 3, 1", "1* 3");
    assert_eq!(play(mess, "4").0.players()[0].counters, [("c".to_string(), 0)]);
    check("on roll: roll again; cell 4: cancel move", "4", "0* 0");
    // The 3 ends A's hold before its move is cancelled, so the 1 moves A.
    check("cell 2: hold until roll 3; cell 5: cancel move", "2, 1, 3, 6, 1", "3 7*");
    // A hold that the cancelled roll began is undone, and the one on cell 2 does not come back.
    check("cell 2: hold until roll 3; cell 5 { hold until roll 6; cancel move }", "2, 1, 3, 6, 1", "3 7*");
    // B's move relieved A, and is taken back with it.
    check("cell 2: hold until relieved; collision block", "2, 2, 1", "2 1*");
    // A throw that is too high ends the hold all the same.
    check("board 6; cell 4: hold until roll 3", "4, 1, 3, 1, 1", "5 2*");
    let sixes = "counter c 0..9; ladder 2 -> 30; on roll 6 { roll again; c += 1 }; on roll 6 times 2: cancel turn";
    check(&format!("{sixes}; chain off; cell 1: forward 1"), "1, 3, 6, 6", "2 3*");
    says(sixes, "6, 6", &["A rolled a 6; turn cancelled, back to 0"]);
    assert_eq!(play(sixes, "6, 6").0.players()[0].counters[0].1, 2);
    check("cell 2 { with others: goto 50; cancel turn }", "2", "0 50#1");
    check(
        "collision send home; on roll 6: roll again; cell 9: cancel turn; cell 7: with others: goto 1",
        "1, 2, 6, 2",
        "1 1*",
    );
}

#[test]
fn finishing() {
    check("board 5; players 3; cell 2 { with others: goto 5; goto 5 }", "1, 2", "5 5#1 5");
    check("board 5; players 3; finish all; cell 2 { with others: goto 5; goto 5 }", "1, 2", "5#3 5#1 5#2");
    check("board 5; players 3; finish all", "5, 1, 2", "5#1 1* 2");
    check("board 5; players 3; finish all", "5, 1, 5", "5#1 1 5#2");
    check("board 5; players 3; finish all; cell 1: eliminate", "1, 2, 3", "1x 2* 3");
    check("board 5; players 3; finish all; cell 1: eliminate", "5, 1", "5#1 1x 0");
    check("board 5; players 3; finish all; collision block", "5, 5", "5#1 5#2 0");
    let outcome = |rules, script| play(rules, script).0.outcome();
    assert_eq!(outcome("cell 1, 2: hold until relieved", "1, 2"), Outcome::Draw);
    assert_eq!(outcome("cell 1: hold until relieved; cell 2: hold until relieved or 9", "1, 2"), Outcome::Unfinished);
    assert_eq!(outcome("board 5; players 3; finish all; cell 1, 2: hold until relieved", "5, 1, 2"), Outcome::Win);
}

#[test]
fn counting_turns_and_rolls() {
    let count = |rules, script| Some(play(rules, script).0).map(|table| (table.turns(), table.rolls()));
    assert_eq!(count("", ""), Some((0, 0)));
    assert_eq!(count("on roll 6: roll again", "6"), Some((1, 1)));
    assert_eq!(count("on roll 6: roll again", "6, 1, 1"), Some((2, 3)));
    assert_eq!(count("cell 1: skip 1", "1, 2"), Some((3, 2)));
    assert_eq!(count("cell 1: eliminate", "1, 2, 2"), Some((3, 3)));
}

#[test]
fn counters_lets_and_effects() {
    says("counter c 1..3; on land { say \"{c}\"; c += 5 }", "1, 2, 2", &["1", "1", "3"]);
    says("shared counter c -9..3 = 2; on land { say \"{c}\"; c -= 7 }", "1, 2, 2", &["2", "-5", "-9"]);
    says("counter c 0..9; cell 1: with others: c = seat; cell 2: say \"{c}\"", "1, 2, 1", &["2", "0"]);
    says("cell 1 { let a = 1; if a == 1 { let a = a + 1; say \"{a}\" }; say \"{a}\" }", "1", &["2", "1"]);
    says(
        "effect e(a, b) { let c = a - b; f(c); say \"{a}{c}\" }; effect f(a): say \"{a}\"; cell 1 { let c = 9; e(c, 2) }",
        "1",
        &["7", "97"],
    );
    says("effect e: say \"{player}\"; cell 1: with others: e", "1", &["B"]);
    says(
        "on land: if roll == 1 { say \"a\" } else if roll < 3 { say \"b\" } else { say \"c\" }",
        "1, 2, 3",
        &["a", "b", "c"],
    );
    says("cell 1: say \"{{{roll}}} \\\"{PLAYER}\\\" \\\\\"", "1", &["{1} \"A\" \\"]);
}

#[test]
fn arithmetic() {
    for (expression, value) in [
        ("2 + 3 * 4 - 1", 13),
        ("10 - 3 - 2", 5),
        ("(2 + 3) * -roll", -15),
        ("-7 / 2", -4),
        ("7 / -2", -3),
        ("-7 mod 2", 1),
        ("7 mod -2", 1),
        ("-9223372036854775808 mod -1", 0),
        ("min(roll, 2) + max(roll, 2) * 10", 32),
    ] {
        computes(expression, value);
    }
    fails("cell 3: back 1 / (roll - 3)", "3", "divide by zero");
    fails("cell 3: back 1 mod (roll - 3)", "3", "divide by zero");
    for overflow in [
        "9223372036854775807 + roll",
        "-9223372036854775807 - roll",
        "roll * 9223372036854775807",
        "-(-9223372036854775808)",
    ] {
        fails(&format!("cell 3: back {overflow}"), "3", "too large");
    }
}

#[test]
fn conditions() {
    for (sign, results) in [("==", "010"), ("!=", "101"), ("<", "001"), ("<=", "011"), (">", "100"), (">=", "110")] {
        (2..).zip(results.chars()).for_each(|(other, result)| holds(&format!("roll {sign} {other}"), result == '1'));
    }
    holds("roll == 3 or roll == 4 and roll == 5", true);
    holds("(roll == 3 or roll == 4) and roll == 5", false);
    holds("not (roll == 4 and roll == 5)", true);
    holds("not roll == 4 and roll == 5", false);
    holds("roll == 3 or 1 / 0 == 0", true);
    holds("roll == 4 and 1 / 0 == 0", false);
    holds("roll in [1, 2..4]", true);
    holds("roll in [-3..900 step 3]", true);
    holds("roll in [-2..900 step 3]", false);
    holds("roll + 47 not in [goal]", false);
}

#[test]
fn values() {
    let rules = "start 1; on roll 6: roll again; cell 12: say \"{position} {from} {origin} {seat} {roll} {start} {goal} {leader} {last}\"";
    says(rules, "1, 2, 1, 6, 3", &["12 9 3 2 3 1 50 12 3"]);
    says("players 1; cell 3 { eliminate; say \"{leader}\" }; message out \"\"; message draw \"\"", "3", &["3"]);
    says("dice 2d6; on roll { let x = die(1) * 10 + die(roll - 5) + die(3) + die(0); say \"{x}\" }", "2+5", &["25"]);
    computes("destination", 3);
    let near = |value: &str, expected| {
        let board = "snake 2 -> 1, 20 -> 5; ladder 9 -> 30, 12 -> 40; effect e: stay; effect f: e; cell 1, 15: if roll > 0 { e }; cell 4: f";
        says(&format!("{board}; cell 3 {{ let x = {value}; say \"{{x}}\" }}"), "3", &[expected]);
    };
    near("next(ladder)", "9");
    near("next(snake)", "20");
    near("previous(snake)", "2");
    near("previous(ladder)", "3");
    near("next(e)", "15");
    near("previous(e)", "1");
    check("cell 3, 8: if roll > 0 { hop }; effect hop: goto next(hop) quietly", "3", "8 0*");
    check("cell 3, 1: if roll > 0 { hop }; effect hop: goto previous(hop) quietly", "3", "1 0*");
}

#[test]
fn chance_in_expressions() {
    says("cell 3 { let x = d4 * 10 - 2d6 max; say \"{x} {roll}\" }", "3, 2, 1+5", &["15 3"]);
    check("cell 3: if ask \"?\" { goto 9 }", "3, yes, 3, no", "9* 3");
    says("cell 3: with others: if ask \"{player} on {position}?\" 10% {}", "3, no", &["B was asked \"B on 0?\": no"]);
}

#[test]
fn constants_stand_wherever_a_number_does() {
    check("board side x side; let side = half * 2; let half = 1", "4", "4#1 0");
    check("let n = 4; start n; goal top; let top = n + 2", "2", "6#1 4");
    check("let n = 3; players n", "1", "1 0* 0");
    check("let n = 3; let far = 40; ladder n -> far", "3", "40 0*");
    check("let n = 2; cell n..9 step n: forward 1", "4", "5 0*");
    check(
        "let n = 9; dice d[1, n]; on roll n: roll again; on roll any n times two: back two; let two = 2",
        "9, 9",
        "7* 0",
    );
    check("let n = 5; enter on n..6", "4, 5", "0* 5");
    check("let n = 3; counter c 0..n = n; cell 1 { c += 5; forward c }", "1", "4 0*");
    check("let n = 2; board 8; overshoot goto n", "5, 1, 5", "2 1*");
    check("let n = 2; collision send home except n", "2, 2", "2* 2");
    check("let n = 2; cell 1: hold until roll n", "1, 6, 3, 6, 2", "3 12*");
    says("let n = -7; message win \"{player} {N}\"; cell 1 { say \"{n}\"; goto goal }", "1", &["-7", "A -7"]);
    says("let to = 9; message snake \"{to}\"; snake 3 -> 1; cell 4: back to", "3", &["1"]);
}

#[test]
fn a_local_hides_a_constant_only_in_calculations() {
    check("let n = 10; effect hop(n): forward n; cell 1 { hop(2); forward n; let n = 4; forward n }", "1", "17 0*");
    check("let n = 3; effect hop(n): if position in [n] { forward d[n, 9] + n }; cell 3: hop(1)", "3, 3", "7 0*");
    says("let n = 3; cell 1 { let n = n + 1; say \"{n}\" }", "1", &["4"]);
}

#[test]
fn a_let_belongs_to_its_braces_or_to_the_file() {
    check("cell 1 {\nlet n = 2\nforward n\n}", "1", "3 0*");
    check("cell 1: forward n; let n = 2", "1", "3 0*");
    check("cell 1: forward n\n  let n = 2", "1", "3 0*");
    check("cell 1 {\nforward (1 +\nspinner 1..3)\n}", "1, 3", "5 0*");
}

#[test]
fn spinners() {
    check("spinner 0..9", "0, 9", "0* 9");
    check("spinner 7..8 at 0; dice d4 and spinner 10..11 max", "7, 8, 4+10", "17 8*");
    check("cell 1: forward spinner 10..12 + 1", "1, 12", "14 0*");
    fails("spinner 2..9", "1", "A cannot throw 1 with a spinner 2..9");
}

#[test]
fn the_number_of_players() {
    check("players 3; cell 1: eliminate; cell 2: forward players", "1, 2", "1x 5 0*");
    says("cell 1: say \"{Players}\"", "1", &["2"]);
    check("let players = 7; cell 1: forward players", "1", "8 0*");
}

#[test]
fn options() {
    let menu = r#"cell 1..3: choose "Q" { "Far" if position > 1: goto 20; "Near {roll}" if position > 2 { let n = 10; goto n } }"#;
    check(menu, "1, 2", "1* 20");
    check(menu, "3 #2", "10 0*");
    says(menu, "2, 3 #2", &["B chose \"Near 3\""]);
    check(r#"cell 1: choose "Q" { "A": choose "R" { "B" {}; "C": goto 9 }; "D": goto 5 }"#, "1 #1 #2", "9 0*");
    check(r#"cell 1: choose "Q" {}"#, "1", "1 0*");
}

#[test]
fn a_number_is_chosen() {
    check(r#"cell 5: forward choose "Q" -2..2"#, "5 #-2", "3 0*");
    check(r#"cell 1..5: forward (choose "Q" 2..(roll - 1)) * 10"#, "1, 5 #3", "21* 35");
    check(r#"let n = 2; cell 5: forward 2 * choose "Q" -n..d6 quietly"#, "5, 4 #4", "13 0*");
    check("cell 1: forward min(9, choose\n\"Q\"\n1 ..\n3)", "1 #3", "4 0*");
}

#[test]
fn before_roll_picks_the_dice() {
    check("dice d2 at 0; before roll at 0: throw d4; before roll: if seat == 1 { throw d20 }", "20, 4", "20* 4");
    check("effect big: throw 2d6 max; before roll at 6: big; on roll 6: roll again", "6, 2+3", "9 0*");
    check("counter n 0..9; before roll: n += 1; cell 3: cancel move; cell 4: forward n", "3, 1, 4", "6 1*");
    fails("before roll: throw d4", "5", "A cannot throw 5 with a d4");
}

#[test]
fn a_roll_that_lacks_something_is_not_played() {
    let game = Game::parse("board 50; counter c 0..9; cell 3 { c = 4; if ask \"Go?\" 70% { forward d4 } }").unwrap();
    let mut table = game.table(["A"]).unwrap();
    let (before, mut script) = (table.players(), Script::new([3]));
    let Step::NeedsAnswer(question) = table.roll(&mut script).unwrap() else { panic!("no question") };
    assert_eq!((question.player.as_str(), question.text.as_str(), question.percent), ("A", "Go?", 70));
    script = script.with_answers([true]);
    assert_eq!(table.roll(&mut script).unwrap(), Step::NeedsThrow);
    assert_eq!((table.players(), table.rolls(), script.faces_left()), (before, 0, &[3][..]));
}

#[test]
fn cycles() {
    fails("ladder 2 -> 7; cell 7: back 5", "2", "2 -> 7 -> 2");
    fails("cell 2 { forward 1; back d[1, 2] }", "2, 1", "2 -> 2");
    fails("counter c 0..3; cell 2 { c += 1; goto 3 }; cell 3: goto 2", "2", "for ever");
    fails("counter c 0..1; cell 2 { c = 1 - c; goto 3 }; cell 3: goto 2", "2", "2 -> 3 -> 2 -> 3 -> 2");
    fails("cell 1..39: forward 1; cell 40: goto 2", "1", "2 -> 3 -> 4");
    fails("cell 1..39: forward 1; cell 40: goto 30", "1", ": 30 -> 31");
    fails("counter c 0..99; cell 2 { c += 1; goto 3 }; cell 3: goto 2", "2", ": 3 -> 2 -> 3");
    fails("cell 2 { steps += 1; goto 3 }; cell 3: goto 2", "2", "10,000,000 actions");
    check("counter c 0..99; cell 2: if c < 99 { c += 1; goto 3 }; cell 3: goto 2", "2", "2 0*");
    check("cell 2: if steps < 99 { steps += 1; goto 3 }; cell 3: goto 2", "2", "2 0*");
    check("cell 2: if last < 2 { with others: forward 1; goto 3 }; cell 3: goto 2", "2", "2 2*");
}

#[test]
fn operators_count_towards_the_limit_of_a_roll() {
    let sum = format!("roll{}", " + roll".repeat(499));
    let either = format!("roll < 0{}", " or roll < 0".repeat(249));
    let body = format!("if c < 11000 {{ c += 1; let x = {sum}; if {either} {{}}; goto 3 }}");
    fails(&format!("counter c 0..11000; cell 2: {body}; cell 3: goto 2"), "2", "10,000,000 actions");
}

#[test]
fn messages_come_in_order() {
    let rules = "board 9; players 3; finish all; snake 4 -> 2; ladder 1 -> 4
        cell 2 { say \"said\"; with others { goto 9 - (seat - 2); if seat == 3 { eliminate } }; goto 9 }
        message move \"{player} {dice} {roll} {from} {to}\"; message snake \"s {from} {to}\"; message ladder \"l {player}\"
        message displaced \"d {player} {from} {to}\"; message out \"o {player}\"; message win \"w {player}\"; message rank \"r {player} {rank}\"";
    assert_eq!(
        play(rules, "1").1.unwrap(),
        ["A 1 1 0 9", "l A", "s 4 2", "said", "d B 0 9", "d C 0 8", "o C", "w A", "r B 2"]
    );
    says("dice 2d6; on roll: cancel turn; message cancel \"{dice}={roll}\"", "4+2", &["4+2=6"]);
}

#[test]
fn labels_are_told() {
    let game = Game::parse("board 9; label 2, 4 \"Pond\"").unwrap();
    let labels: Vec<_> = game
        .play(Script::new([2, 3]))
        .unwrap()
        .events
        .into_iter()
        .filter_map(|event| match event.kind {
            EventKind::Label { cell, label, .. } => Some((cell, label)),
            _ => None,
        })
        .collect();
    assert_eq!(labels, [(2, "Pond".to_string())]);
}

#[test]
fn a_roll_that_says_too_much_is_cut_short() {
    let lines = play(&format!("board 99; cell 1..98 {{ say \"{}\"; forward 1 }}", "x".repeat(1 << 20)), "1").1.unwrap();
    assert_eq!(lines[17..], ["(this roll goes on for up to 82 lines more)", "A wins the game"]);
}

#[test]
fn stay_is_told_only_if_the_mover_stays() {
    let stays = |rules: &str| {
        let events =
            Game::parse(&format!("board 9; ladder 2 -> 5; {rules}")).unwrap().play(Script::new([2])).unwrap().events;
        events.iter().filter(|event| matches!(event.kind, EventKind::Stay { .. })).count()
    };
    assert_eq!(["", "on ladder: stay", "on ladder { stay; goto 3 }"].map(stays), [0, 1, 0]);
}

#[test]
fn a_save_must_rest_just_before_a_throw() {
    let rules = "players 3; counter c 0..9; cell 2 { skip 1; c = 4 }; cell 3: hold until relieved; cell 4: eliminate";
    let table = play(rules, "2").0;
    assert_eq!(Table::resume(&table.save(None)).unwrap().0.players(), table.players());
    let can_resume = |seat: usize, key: &str, value: &serde_json::Value| {
        let mut save: serde_json::Value = serde_json::from_str(&table.save(None)).unwrap();
        save["players"][seat][key] = value.clone();
        Table::resume(&save.to_string()).is_ok()
    };
    for (key, value) in [("skip", 1.into()), ("hold", "until_relieved".into()), ("out", true.into())] {
        assert_eq!([1, 2].map(|seat| can_resume(seat, key, &value)), [false, true], "{key}");
    }
    assert_eq!([49, 50, 51].map(|cell| can_resume(2, "position", &cell.into())), [true, false, false]);
}

#[test]
fn a_game_that_was_over_is_still_over_when_resumed() {
    for (rules, outcome) in
        [("board 2", Outcome::Win), ("cell 2 { with others: eliminate; hold until relieved }", Outcome::Draw)]
    {
        let (mut table, _) = Table::resume(&play(rules, "2").0.save(None)).unwrap();
        assert_eq!((table.outcome(), table.roll(&mut Script::new([1])).unwrap()), (outcome, Step::Over));
    }
}

#[test]
fn many_handlers_for_single_cells_run_in_the_order_of_the_file() {
    let others: String =
        (50..90).map(|cell| format!("on land at {cell}: eliminate; on roll at {cell}: eliminate\n")).collect();
    let rules = format!(
        r#"board 100; players 1; message move ""; on land at 3: say "a"; on land: say "b"; {others}
        on land at 2..4: say "c"; on land at 1..99: say "d"; on roll: say "e"; on roll at 3: say "f""#
    );
    let played = snl::Game::parse(&rules).unwrap().play(snl::Script::new([3, 1])).unwrap();
    assert_eq!(played.to_string().replace('\n', ""), "eabcdefbcd");
}

#[test]
fn a_move_lists_the_cells_that_it_passes() {
    let paths = |rules: &str, face: u32| -> Vec<Vec<u32>> {
        let mut table = Game::parse(rules).unwrap().table(["A"]).unwrap();
        let Step::Rolled(events) = table.roll(&mut Script::new([face])).unwrap() else { panic!("no roll") };
        events.into_iter().map(|event| event.path).filter(|path| !path.is_empty()).collect()
    };
    assert_eq!(paths("board 10; ladder 3 -> 8", 3), [vec![1, 2, 3], vec![8]]);
    assert_eq!(paths("board 10; cell 3: goto 7", 3), [vec![1, 2, 3], vec![7]]);
    assert_eq!(paths("board 10; cell 2: forward 2", 2), [[1, 2], [3, 4]]);
    assert_eq!(paths("board 10; start 1; cell 3: back 9", 2), [[2, 3], [2, 1]]);
    assert_eq!(paths("board 10; start 8; overshoot bounce", 4), [[9, 10, 9, 8]]);
    assert_eq!(paths("board 10; start 8; overshoot win", 4), [[9, 10]]);
    assert_eq!(paths("board 10; start 8; overshoot goto 2", 4), [[9, 10, 2]]);
    assert!(paths("board 10; start 8; overshoot stay", 4).is_empty());
    assert_eq!(paths("board 500; cell 1: forward 100", 1)[1], Vec::from_iter(2..=101));
    assert_eq!(paths("board 500; cell 1: forward 101", 1)[1], [102]);
}
