//! `extends`: what a variant keeps of its base, and what it replaces.

use std::io::{Error, ErrorKind};

use snl::{Game, Loader, Script, Source};

struct Bases<'a>(&'a [(&'a str, &'a str)]);

impl Loader for Bases<'_> {
    fn load(&self, _: &str, path: &str) -> std::io::Result<Source> {
        let (name, text) =
            self.0.iter().find(|(name, _)| *name == path).ok_or(Error::new(ErrorKind::NotFound, "no such base"))?;
        Ok(Source::new(*name, *text))
    }
}

fn compile(base: &str, variant: &str) -> Result<Game, snl::Error> {
    let root = "board 50; players 1; message move \"{to}\"";
    let base = format!("extends \"root\"\n{base}");
    Game::compile(
        Source::new("variant", format!("extends \"base\"\n{variant}")),
        &Bases(&[("base", &base), ("root", root)]),
    )
}

/// `expected` is the transcript on one line, where a move is just the cell that it ends on.
#[track_caller]
fn check(base: &str, variant: &str, rolls: &[u32], expected: &str) {
    let transcript = compile(base, variant).unwrap().play(Script::new(rolls.to_vec())).unwrap();
    assert_eq!(transcript.to_string().trim().replace('\n', " "), expected);
}

#[track_caller]
fn refuses(base: &str, variant: &str, expected: &str) {
    assert_eq!(compile(base, variant).unwrap_err().to_string(), expected);
}

#[test]
fn settings_names_and_messages_are_replaced() {
    check("board 5; overshoot win", "overshoot bounce", &[6], "4");
    check("effect e: forward 1; cell 2: e", "effect E: forward 2", &[2], "4");
    check("counter c 0..9 = 1; cell 2: forward c", "counter c 0..9 = 5", &[2], "7");
    check("message move \"base\"", "message move \"variant\"", &[2], "variant");
    check("deny edge_jump; ladder 1 -> 9", "allow edge_jump", &[1], "9");
    refuses("ladder 1 -> 9", "deny edge_jump", "base:2:8: error[snl::edge_jump]: this ladder begins on cell 1");
}

#[test]
fn a_constant_is_replaced_in_the_rules_of_the_base() {
    check("let bite = 1; let pit = bite + 2; cell pit: back bite", "let bite = 3", &[5, 1], "2 3");
    check("counter n 0..9 = 1; cell 5: back n", "let N = 3", &[5], "2");
    check("let n = 1; cell 5: back n", "counter n 0..9 = 4", &[5], "1");
    check("let n = 5; board n; let broken = 1 / 0", "effect n {}; board 9; let broken = 1", &[6], "6");
    check("let n = 6; on roll n \"Base\": say \"base\"", "on roll 6 \"Ours\": say \"ours\"", &[6], "6 ours");
    check("let size = 40; board size; snake 38 -> 3", "let size = 20; clear 21..40", &[2], "2");
    refuses(
        "let n = 1; cell n: stay",
        "counter n 0..1",
        "base:2:17: error[snl::unknown_name]: there is no constant named `n`",
    );
}

#[test]
fn before_roll_is_replaced_by_its_heading() {
    check("before roll: say \"base\"; on roll: say \"on\"", "before roll: say \"ours\"", &[1], "1 ours on");
    check("before roll: throw d4", "before roll at 0: throw d20", &[20, 4], "20 24");
}

#[test]
fn cells_are_replaced_one_by_one() {
    check("ladder 2 -> 20, 3 -> 30", "snake 2 -> 1", &[2, 2], "1 30");
    check("cell 1..5: say \"base\"", "cell 2: say \"variant\"", &[1, 1], "1 base 2 variant");
    check("ladder 2 -> 20", "cell 2: forward 1", &[2], "3");
    check("dice 2d6 at 1..9", "dice d20 at 1", &[1, 20], "1 21");
    check("dice 2d6 at 1..9", "dice d20 at 1", &[2, 6, 6], "2 14");
}

#[test]
fn clear_removes_only_what_bases_put_there() {
    check("ladder 2 -> 20; cell 3: back 1; dice 2d6 at 2", "clear 2, 3", &[2, 1], "2 3");
    check("ladder 2 -> 20", "ladder 2 -> 9; clear 2", &[2], "9");
    check("on land at 2: say \"kept\"", "clear 2", &[2], "2 kept");
}

#[test]
fn the_merged_game_is_checked_as_a_whole() {
    refuses("ladder 2 -> 40", "board 30", "base:2:13: error[snl::out_of_range]: cell 40 is not on the board");
    check("ladder 2 -> 40; snake 45 -> 3; cell 20..44: back 1", "board 30; clear 2, 30..50", &[2], "2");
    refuses(
        "ladder 2 -> 9",
        "snake 9 -> 2",
        "variant:2:7: error[snl::jump_cycle]: these jumps form a loop: 9 -> 2 -> 9",
    );
    refuses(
        "snake 9 -> 2",
        "goal 9",
        "base:2:7: error[snl::goal_occupied]: cell 9 is the goal, so it cannot have a snake",
    );
    check("ladder 2 -> goal", "board 60", &[2], "60 Player 1 wins the game");
    check("dice d1 at 3", "clear 3", &[2], "2");
    check("cell 2: hook", "effect hook: forward 1", &[2], "3");
    check("effect e: nonsense; cell 2: e; cell 3: rubbish", "effect e: forward 2; clear 3", &[2], "4");
}

#[test]
fn handlers_with_the_same_heading_are_replaced_in_place() {
    let base = "on roll 1..2: say \"a\"; on roll: say \"b\"; on roll 2, 1: say \"c\"";
    check(base, "", &[1], "1 a b c");
    check(base, "on roll 1: say \"x\"", &[1], "1 a b c x");
    check(base, "on roll 1: say \"x\"; on roll 1, 2 times 1: say \"y\"; on roll 1..2: say \"z\"", &[1], "1 y z b x");
    check("on land at 1..5 step 2: say \"a\"", "on land at 5, 3, 1: say \"x\"", &[1], "1 x");
    check("on land at 1..3: say \"a\"", "on land at 1, 3: say \"x\"", &[1], "1 a x");
    check("ladder 1 -> 9; on ladder: say \"a\"", "on snake: say \"x\"", &[1], "9 a");
}

#[test]
fn tests_are_not_inherited() {
    let game = compile("test \"base\" { expect draw }", "test \"variant\" { rolls 2; expect \"Player 1\" at 2 }");
    assert_eq!(game.unwrap().run_tests().unwrap(), 1);
}
