//! Boards in other formats: what is read, what is noted, and what is refused.

use crate::common::Folder;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const JUMPS: &str = "snake 40 -> 7, 77 -> 31\nladder 8 -> 52\n";
const NAMES: &str = "names \"Asha\", \"Ben\"\n";

const INTERVIEWS: &[&str] = &[
    "2\n40 7\n77 31\n1\n8 52\n2\nAsha\nBen\n",
    "\u{FEFF}2\r\n40  7\r\n77\t31 \r\n\r\n1\r\n8 52\r\n2\r\nAsha \r\nBen",
    "100\n2\n40 7\n77 31\n1\n8 52\nAsha\nBen\n",
    "Our board\nSnakes: 2\n40 7\n77 31\nLADDERS 1\n8 52\nPlayers: 2\nAsha Ben\n",
    "Number of ladders\n1\n8,52\nNumber of snakes\n2\n40,7\n77,31\nPlayers: Asha, Ben\n",
    "2 snakes\n40 7 77 31\n1 ladder\n8 52\nPLAYER 2\nAsha\nBen\n",
    "2\nAsha\nBen\n2 # snakes\n40 7\n77 31\n1 // ladders\n8 52\n",
    "2 40 7 77 31 1 8 52 2 Asha Ben",
    "2\n40\n7\n77\n31\n1\n8\n52\n2\nAsha\nBen\n",
    "2,\n40,7\n77,31\n1,\n8,52\n2,\nAsha,\nBen,\n",
    "Snakes\n40 7\n77 31\nLadders\n8 52\nPlayers\nAsha\nBen\n",
    "1\n8 52\n2\n40 7\n77 31\n2\nAsha\nBen\n",
];

const JUDGES: &[&str] = &[
    "1\n1\n8 52\n2\n40 7\n77 31\n",
    "1\n1,2\n8,52\n40,7 77,31\n",
    "1\n3\n40 7 8 52 77 31\n",
    "100 2 1\n40 7\n77 31\n8 52\n",
    "100 3\n40 7\n8 52\n77 31\n",
    "3\nS 40 7\nL 8 52\nS 77 31\n",
    "NUM_SNAKES=2\nNUM_LADDERS=1\n40 7\n8 52\n77 31\n",
];

const PROGRAMS: &[&str] = &[
    "var LADDERS = { 8: 52 };\nvar SNAKES = { 40: 7, 77: 31 };\n",
    "const snakes = {40:7,77:31}, ladders = {8:52}; module.exports = { snakes, ladders };",
    "export const SIDE_NAME = 'x';\nexport const BOARD_SIZE = 10;\nexport const WINNING_POSITION = 100;\n\
     export const SNAKES: { [head: number]: number } = {\n  40: 7, // 1 2\n  77: 31,\n};\n\
     export const LADDERS: Record<number, number> = Object.freeze({ 8: 52 });\n",
    "const snakes = new Map([[40, 7], [77, 31]]);\nconst ladders = [{ start: 8, end: 52 }] as const;\n",
    "export default {\n  size: 100,\n  snakes: { 40: 7, 77: 31 },\n  ladders: { 8: 52 },\n}\n",
    "\"\"\"9 by 9?\"\"\"\nclass Board:\n    def __init__(self):\n        self.chutes = (40, 7), (77, 31)  # down\n\
     self.our_ladders = [Ladder(top=52, bottom=8)]\n",
    "snake_heads = [40, 77]\nsnake_tails = [7, 31]\nladders = {8: 52}\n",
];

const TABLES: &[&str] = &[
    "40,7\n8,52\n77,31\n",
    "40\t7\n8\t52\n77\t31",
    "40 -> 7\n8 -> 52\n77 -> 31\n",
    "S 40 7\nL 8 52\nS 77 31\n",
    "40;7;chute\n8;52;LADDER\n77;31;chute\n",
    "Snakes: (40, 7), (77, 31)\nLadders: (8, 52)\n",
    "sep=;\nOur board;;\n;;\nTo;From;Type\n\"7\";40,0;Chute\n52; 8;Ladder\n31;７７;Snake\n;;\n",
    "id,Start square,End square,notes\n1,40,7,\"long,\ngreen\"\n2,8.0,5.2E+01,\n3,77,31,\n",
    ",source,destination\n0,40,7\n1,8,52\n2,77,31\n",
    "# to from\n7 40\n52 8\n31 77\n",
    "position,offset\n40,-33\n8,+44\n77,(46)\n",
    "kind,cell,length\nsnake,40,33\nladder,8,44\nsnake,77,46\n",
    "snake_head,snake_tail,ladder_bottom,ladder_top\n40,7,8,52\n77,31,,\n",
    "Snakes,,,Ladders,\nfrom,to,,from,to\n40,7,,8,52\n77,31,,,\n",
    "from,to,note\n40,7,\"a; b\"\n8,52,c; d\n77,31,\"\"\"e\"\"; f\"\n",
    "sep=|\nfrom|to|note\n40|7|1;2;3\n8|52|4;5;6\n77|31|7;8;9\n",
    "#,from,to\n#1,40,7\n#2,8,52\nsize,77,31\n",
    "# SNAKE <head> <tail>\nBOARD 100\nSNAKE 40 7\nLADDER 8 52\nSNAKE 77 31\n",
    "Our board\nsnake 40 -> 7\nladder 8 -> 52\nsnake 77 -> 31\n",
    "snakes:\n  - {start: 40, end: 7}\n  - {start: 77, end: 31}\nladders:\n  - [8, 52]\n",
    "| from | to |\n|---|---|\n| 40 | 7 |\n| 8 | 52 |\n| 77 | 31 |\n",
];

const DOCUMENTS: &[&str] = &[
    "[[40, 7], [8, 52], [77, 31]]",
    r#"{"40": "7", "8": 52, "77": 31}"#,
    r#"{"Snakes": {"40": 7, "77": 31}, "Ladders": [[8, 52]], "title": "Ours"}"#,
    r#"{"chutes": [{"id": 1, "tail": 7, "head": 40}, {"start": "77", "end": "31"}], "ladders": [{"top": 52, "bottom": 8}]}"#,
    r#"[{"type": "snake", "from": 40, "to": 7}, {"from": 8, "to": 52}, ["S", 77, 31]]"#,
    r#"{"game": {"board": {"size": 100, "snakesAndLadders": [{"40": 7}, {"8": 52}, {"77": 31}]}}}"#,
    r#"{"snakeHeads": [40, 77], "snakeTails": [7, 31], "ladderStarts": [8], "ladderEnds": [52]}"#,
    r#"{"tiles": [{"id": 8, "action": {"destinationTileId": 52}}, {"id": 40, "snake": 7}, {"id": 77, "to": {"id": 31}}]}"#,
    r#"{"tileActions": [{"tile": 40, "stepsToMove": -33}, {"tile": 8, "moveTo": 52}, {"tile": 77, "moveTo": 31}]}"#,
    r#"{"snakes": {"count": 2, "pairs": [[40, 7], [77, 31]]}, "ladders": {"count": 1, "pairs": [[8, 52]]}}"#,
    r#"{"size": 100.000, "sn\u0061kes": [[4e1, 7], [7.7E+1, 310e-1]], "ladders": {"\u0038": "5\u0032"}}"#,
    "const jumps = { /* down */ 40: 7, '77': 31, // up\n 8: 52, };",
    "```json\n{\"from\": 40, \"to\": 7}\n{\"from\": 8, \"to\": 52}\n{\"from\": 77, \"to\": 31}\n```\n",
];

const MATRICES: &[&str] = &[
    "[[-1,-1,-1],[2,5,-1],[-1,8,-1]]",
    "int[][] board = {{-1,-1,-1},{2,5,-1},{-1,8,-1}};",
    r#"{"board": [[-1,-1,-1],[2,5,-1],[-1,8,-1]]}"#,
    "-1 -1 -1\n 2  5 -1\n-1  8 -1\n",
    "Ours\n3\n-1;-1;-1\n2;5;-1\n-1;8;-1\n",
    "[[-1 -1 -1]\n [ 2  5 -1]\n [-1  8 -1]]",
];

/// Notes are comments in what the library returns, so a text that is read without one equals the rules alone.
#[track_caller]
fn check(text: &str, rules: &str) {
    assert_eq!(snl::import(text).unwrap_or_else(|error| panic!("{text:?}: {error}")), rules, "from {text:?}");
}

#[test]
fn every_shape_gives_the_same_board() {
    INTERVIEWS.iter().for_each(|text| check(text, &format!("board 100\n{JUMPS}{NAMES}")));
    [JUDGES, PROGRAMS, TABLES, DOCUMENTS].concat().iter().for_each(|text| check(text, &format!("board 100\n{JUMPS}")));
    MATRICES.iter().for_each(|text| check(text, "board 3 x 3\nstart 1\nchain off\nsnake 6 -> 2\nladder 2 -> 8\n"));
}

#[test]
fn every_shape_is_told_from_a_rule_file_on_standard_input() {
    let folder = Folder::new();
    for text in [INTERVIEWS, JUDGES, PROGRAMS, TABLES, DOCUMENTS, MATRICES].concat() {
        let run = folder.snl_with_input(&["check", "-"], text);
        assert_eq!(run.status, 0, "{text:?}: {}", run.stderr);
    }
}

#[test]
fn the_size_is_stated_or_listed() {
    check("10 10\n0\n1\n8 52\n", "board 10 x 10\nladder 8 -> 52\n");
    check("Board size: 12x12\n8 130\n", "board 12 x 12\nladder 8 -> 130\n");
    check("size,\"1,200\"\nfrom,to\n8,1130\n", "board 1200\nladder 8 -> 1130\n");
    check(r#"{"rows": 8, "columns": 9, "ladders": [[8, 52]]}"#, "board 9 x 8\nladder 8 -> 52\n");
    check(r#"{"gridSize": 8, "totalCells": 64, "ladders": [[8, 52]]}"#, "board 64\nladder 8 -> 52\n");
    check("LADDERS = [(8, 52)]\nDEFAULT_GOAL = 90\n", "board 90\nladder 8 -> 52\n");
    check("cell,type,to\n8,ladder,52\n60,goal,\n", "board 60\nladder 8 -> 52\n");
    check(r#"[{"id": 8, "type": "ladder", "to": 52}, {"id": 60, "type": "finish"}]"#, "board 60\nladder 8 -> 52\n");
    check("size 72\ngoal 68\nL 8 52\n", "board 72\ngoal 68\nladder 8 -> 52\n");
    check("8x9\n8 52\n", "board 8 x 9\nladder 8 -> 52\n");
    for listed in [
        "Index,Type,Offset\n1,Normal,0\n2,Ladder,2\n3,Normal,0\n4,Normal,0\n5,Snake,4\n6,Normal,0\n",
        "cell,snake,ladder\n1,,\n2,,4\n3,,\n4,,\n5,1,\n6,,\n",
        "1,1\n2,4\n3,3\n4,4\n5,1\n6,6\n",
        "1,\n2,4\n3,\n4,\n5,1\n6,\n",
        r#"[{"id": 1, "next": 2}, {"id": 2, "action": {"type": "LadderAction", "destination": 4}}, {"id": 3, "action": null},
            {"id": 4, "destination": -1}, {"id": 5, "snake": true, "destination": 1}, {"id": 6, "next": 1}]"#,
    ] {
        check(listed, "board 6\nsnake 5 -> 1\nladder 2 -> 4\n");
    }
}

#[test]
fn a_name_stays_a_name() {
    let board = "board 100\nladder 8 -> 52\n";
    check(
        "0\n1\n8 52\n2\nAl \"Ace\"; board 5\nB\\n\n",
        &format!("{board}names \"Al \\\"Ace\\\"; board 5\", \"B\\\\n\"\n"),
    );
    check(
        "0\n1\n8 52\n3\nMary Ann\nLadder\nPlayer 3\n",
        &format!("{board}names \"Mary Ann\", \"Ladder\", \"Player 3\"\n"),
    );
    check(
        "L,8,52\n2,\n\"Ray, \"\"Ace\"\" Lee\",\nBen,\n",
        &format!("{board}names \"Ray, \\\"Ace\\\" Lee\", \"Ben\"\n"),
    );
    check(r#"{"ladders": [[8, 52]], "players": [{"name": "Zo\u00eb"}]}"#, &format!("{board}names \"Zoë\"\n"));
}

/// What `snl import` prints for each file, on both streams.
fn transcript(status: i32, files: &[(&str, &str)]) -> String {
    let told = files.iter().map(|(name, text)| {
        let run = Folder::new().write(name, text).snl(&["import", name]);
        assert_eq!(run.status, status, "{text:?}: {}{}", run.stdout, run.stderr);
        format!("--- {text:?}\n{}{}\n", run.stderr, run.stdout)
    });
    told.collect()
}

#[test]
fn what_is_left_out_or_inferred_is_noted() {
    let told = transcript(
        0,
        &[
            ("a.json", r#"{"snakes": [[40, 7]], "dice": {"weights": [1, 2]}, "start": 1, "maxTurns": 50}"#),
            ("a.json", r#"{"snakes": [[40, 7]], "ladders": [[8, 52]], "mines": [12, 55]}"#),
            ("a.txt", "5 8\nL 2 15\nS 36 20\n"),
            ("a.txt", "1 2\n8 52\n40 7\n77 31\n"),
            ("a.txt", "1\n2 1 3\n8 52\n6\n1\n4\n"),
            ("a.csv", "from,to\n# 9,60\n40,7\n"),
            ("a.json", r#"[{"id": 3, "type": "SkipAction"}, {"id": 9, "type": "LadderAction", "destination": 2}]"#),
            ("a.json", r#"{"width": 800, "height": 600, "snakes": [[40, 7]]}"#),
            ("a.csv", "from,to,power\n40,7,3\n40,7,3\nTotal,14,6\n"),
            ("a.csv", "1,40,7\n2,8,52\n3,77,31\n"),
            ("a.csv", "40,-33\n8,44\n77,-46\n"),
            ("a.csv", "1,0\n2,4\n3,0\n4,0\n5,0\n"),
            ("a.csv", "from,to\n"),
            ("a.txt", "64\n40 7\n8 52\n"),
            ("a.txt", "1\n40 7\n0\nAsha Ben\nDice: 2\n"),
            ("a.txt", "1\n40 7\n0\n4\n"),
        ],
    );
    insta::assert_snapshot!(told);
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused() {
    let told = transcript(
        1,
        &[
            ("a.txt", "3\n40 7\n77 31\n1\n8 52\n"),
            ("a.txt", "1\n40 7\n0\n3\nAsha\nBen\n"),
            ("a.txt", "1\n8 52\n0\n"),
            ("a.txt", "10\n1\n98 7\n0\n"),
            ("a.txt", "1\n20 5\n1\n5 20\n"),
            ("a.txt", "1\n4O 7\n0\n"),
            ("a.txt", "5 8\n2 15\n36 20\n"),
            ("a.txt", "90 2\nL 8 52\nS 40 7\nS 77 31\n"),
            ("a.txt", "2\n1\n8 52\n1\n40 7\n1\n9 60\n0\n"),
            ("a.txt", "1\n40 7\n1\n8 52\n1\n9 60\n"),
            ("a.txt", "Snakes\n40 7\nMines\n12 3\n"),
            ("a.txt", "Felder: 64\n40 7\n8 52\n"),
            ("a.txt", "rows 8\n40 7\n"),
            ("a.txt", "0 0 0\n0 2 0\n1 0 0\n"),
            ("a.yml", "snakes:\n  - start: 40\n    end: 7\n"),
            ("a.py", "moves[2] = 21\nmoves[26] = 0\n"),
            ("a.py", "ROWS, COLS = 8, 8\nsnakes = {16: 6}\n"),
            ("a.yml", "size: 64\nsnakes:\n  - from: 40\n    to: 7\n"),
            ("a.py", "snakes = [97, 62, 48, 17]\n"),
            ("a.js", "const SIZE = 8 ** 2;\nconst snakes = {40: 7};\n"),
            ("a.json", r#"{"snakes": [[40, 7]], "wormholes": [[4, 9]]}"#),
            ("a.json", r#"[{"id": 8, "link": 52}, {"id": 40, "snake": 7}]"#),
            ("a.txt", "1\n40 7\n0\n1\nA\u{1b}[31m\n"),
            ("a.txt", "board 100\nsnake 40 -> 7\n"),
            ("snakes.txt", "7 40\n"),
            ("a.csv", "type,from,to\nsnake,7,40\n"),
            ("a.csv", "from,to\n8,152\n"),
            ("a.csv", "from,to\n40,\n8,52\n"),
            ("a.csv", "from,to\n#REF!,7\n"),
            ("a.csv", "from,to\n40,1.000\n"),
            ("a.csv", "from\tto\n40\t\t7\n"),
            ("a.csv", "from,to\n\"40,7\n8,52\n"),
            ("a.csv", "40,7\nNaN,52\n77,31\n"),
            ("a.csv", ",7\n8,52\n"),
            ("a.csv", "inf,7\n8,52\n"),
            ("a.csv", "40,7,12\n"),
            ("a.json", "[[-1,-1,-1],[-1,-1],[-1,4,-1]]"),
            ("a.json", r#"{"snakes": [[40, 7] [77, 31]]}"#),
            ("a.json", r#"{"snakes": [{"a": 40, "b": 7}]}"#),
            ("a.json", r#"[{"id": 8, "type": "LadderAction", "value": 52}]"#),
            ("a.json", r#"{"size": 64, "cells": 81, "snakes": []}"#),
            ("a.json", r#"{"numSnakes": 2, "snakes": [[40, 7]]}"#),
            ("a.json", r#"[{"snakes": [[40, 7]]}, {"snakes": [[41, 7]]}]"#),
            ("a.json", r#"{"name": "a parcel", "weight": 3}"#),
            ("a.json", r#"[{"id": 1, "name": "Asha"}, {"id": 2, "name": "Ben"}, {"id": 3, "name": "Cai"}]"#),
        ],
    );
    insta::assert_snapshot!(told);
}

#[test]
fn several_files_make_one_board() {
    let folder = Folder::new();
    folder.write("size.txt", "81\n").write("snakes.txt", "2\n40 7\n77 31\n").write("ladders.json", "[[8, 52]]");
    assert_eq!(folder.snl(&["import", "size.txt", "snakes.txt", "ladders.json"]).ok(), format!("board 81\n{JUMPS}"));
    assert_eq!(
        folder.snl(&["import", "snakes.txt", "ladders.json", "--size", "90"]).ok(),
        format!("board 90\n{JUMPS}")
    );
    assert!(folder.snl(&["import", "size.txt"]).fails(1).contains("there is no board in size.txt"));
}

#[test]
fn a_named_format_is_held_to() {
    let folder = Folder::new();
    folder.write("a.txt", "3 4\n1 2\n");
    assert_eq!(folder.snl(&["import", "a.txt", "--from", "csv"]).ok(), "board 100\nladder 3 -> 4, 1 -> 2\n");
    folder.write("b.txt", "4 3\n1 4\n");
    assert!(folder.snl(&["import", "b.txt", "--from", "matrix"]).ok().starts_with("board 2 x 2\n"));
    assert!(folder.snl(&["import", "a.txt", "--from", "json"]).fails(1).contains("not valid JSON"));
    assert!(folder.snl(&["import", "a.txt", "--from", "interview"]).fails(1).contains("two counted lists"));
}

#[test]
fn other_commands_read_other_formats() {
    let folder = Folder::new();
    let told = folder.snl_with_input(&["play", "-", "--rolls", "3,1,3"], "0\n1\n3 97\n2\nAsha\nBen\n").ok();
    assert!(told.ends_with("Asha rolled a 3 and moved from 97 to 100\nAsha wins the game\n"), "{told}");
    // With chaining, the ladder on 2 would lead on to the goal in one roll.
    folder.write("a.json", "[[-1,-1,-1,-1],[-1,-1,-1,-1],[16,-1,-1,-1],[-1,8,-1,-1]]");
    assert_eq!(folder.snl(&["solve", "a.json", "--format", "json"]).json()["rolls"], 2);
    assert_eq!(folder.snl(&["solve", "a.json", "--format", "json", "--rule", "chain on"]).json()["rolls"], 1);
}

#[test]
fn a_rule_file_with_mistakes_is_never_another_format() {
    let folder = Folder::new();
    for text in [
        "board 100\nsnake 40 7\novershoot bounce\n",
        "board 100\nsnake 40 -> 7\novershoot bonce\n",
        "bord 10 x 10\nsnak 40 -> 7\n",
        "board 100\nsnake 40 -> 7\n  77 -> 31\n  60 -> 2\n",
        "extends classic\ncell 12,\n  55,\n  57\n",
        "Once upon a time\n",
    ] {
        assert!(folder.snl_with_input(&["check", "-"], text).fails(1).contains("snl::syntax"), "{text:?}");
        assert!(folder.write("a.txt", text).snl(&["check", "a.txt"]).fails(1).contains("snl::syntax"), "{text:?}");
        folder.snl(&["import", "a.txt"]).fails(1);
    }
    assert!(folder.write("a.snl", "40,7\n8,52\n").snl(&["check", "a.snl"]).fails(1).contains("snl::syntax"));
}

/// However it is spelt and wherever it stands, a jump or a size is in the board, or the file is refused.
#[test]
fn no_jump_and_no_size_is_ever_dropped() {
    let rows = ["12 61", "lift 12 61", "lifts\n12 61", "lift(12, 61)", "lifts = [[12, 61]]", "Felder: 90", "N = 90"];
    let members = [r#""lifts": [[12, 61]]"#, r#""a": {"b": {"12": 61}}"#, r#""c": [{"p": 12, "q": 61}]"#, r#""n": 90"#];
    let mut texts = vec![];
    for text in [JUDGES, TABLES, PROGRAMS].concat() {
        let places = text.match_indices('\n').map(|(at, _)| at + 1).chain([0]);
        let outside_quotes =
            places.filter(|&at| text[..at].matches('"').count() % 2 == 0 && !text[at..].starts_with("sep="));
        for (at, row) in outside_quotes.flat_map(|at| rows.map(|row| (at, row))) {
            texts.push((text, format!("{}{row}\n{}", &text[..at], &text[at..]), row));
        }
    }
    for text in DOCUMENTS.iter().filter(|text| text.starts_with('{')) {
        texts.extend(members.map(|member| (*text, format!("{{{member}, {}", &text[1..]), member)));
    }
    let is_dropped = |(original, text, extra): &&(&str, String, &str)| match snl::import(text) {
        Ok(rules) if extra.contains("90") => !rules.contains("board 90\n") && !original.contains("100"),
        Ok(rules) => !rules.contains("12 -> 61") && !rules.contains("12 -> 73") && !rules.contains("61 -> 12"),
        Err(_) => false,
    };
    let dropped: Vec<_> = texts.iter().filter(is_dropped).map(|(_, text, _)| format!("{text:?}")).collect();
    assert!(dropped.is_empty(), "{}", dropped.join("\n"));
}

/// Twelve tiles, of which 3, 8 and 10 have one more member.
fn tiles(member: impl Fn(i64, i64) -> String) -> String {
    let tile = |id| {
        let distance = [(3, 6), (8, -6), (10, -3)].into_iter().find(|&(from, _)| from == id);
        let more = distance.map_or(String::new(), |(from, distance)| format!(", {}", member(from, distance)));
        format!(r#"{{"id": {id}, "next": {}, "x": {}, "name": "Tile {id}"{more}}}"#, id + 1, 1 + id % 4)
    };
    format!(r#"{{"tiles": [{}]}}"#, (1..=12).map(tile).collect::<Vec<_>>().join(", "))
}

#[test]
fn signed_numbers_are_distances_under_a_key_that_names_a_landing() {
    let board = "board 12\nsnake 8 -> 2, 10 -> 7\nladder 3 -> 9\n";
    for key in ["action", "onLandEffect", "jump"] {
        let rules = format!("# board:1: `{key}` is read as a distance\n{board}");
        check(&tiles(|_, distance| format!(r#""{key}": {distance}"#)), &rules);
        check(&tiles(|_, distance| format!(r#""{key}": "{distance:+}""#)), &rules);
    }
    check(&tiles(|_, distance| format!(r#""steps": {distance}"#)), board);
}

#[test]
fn a_key_that_could_hold_the_jumps_is_refused_by_name() {
    let refuses = |text: &str, key: &str| {
        let error = snl::import(text).expect_err(text).to_string();
        assert!(error.contains(&format!("`{key}` is not understood")), "{text}: {error}");
    };
    for key in ["coins", "scoreEffect", "type", "linkId", "nextIfLanded", "label", "y", "isSpecial"] {
        refuses(&tiles(|_, distance| format!(r#""{key}": {distance}"#)), key);
        refuses(&tiles(|from, distance| format!(r#""{key}": {}"#, from + distance)), key);
        refuses(&tiles(|_, distance| format!(r#""{key}": [{distance}]"#)), key);
    }
    refuses(&tiles(|_, distance| format!(r#""action": {}"#, distance.abs())), "action");
    refuses(&tiles(|_, distance| format!(r#""action": "move {distance}""#)), "action");
    refuses(&tiles(|from, distance| format!(r#""link": {{"id": {}}}"#, from + distance)), "link");
    refuses(r#"{"snakes": [], "boosts": [0, 0, 6, 0, -2]}"#, "boosts");
    refuses(r#"{"snakes": [], "idMap": {"3": 9}}"#, "idMap");
    refuses(r#"[{"id": 3, "to": 9}, {"id": 8, "penaltyAction": -6}]"#, "penaltyAction");
    refuses("cell,to,action\n1,,\n2,,2\n3,,\n4,,-3\n5,,\n", "action");
}

#[test]
fn other_numbers_on_tiles_do_not_keep_a_board_from_being_read() {
    let both = r#"[{"id": 3, "to": 9}, {"id": 8, "to": 2}, {"id": 5, "scoreEffect": -2, "color": 3}]"#;
    check(both, "# board:1: `scoreEffect` is not imported\nboard 100\nsnake 8 -> 2\nladder 3 -> 9\n");
    let none = tiles(|_, _| r#""action": 0"#.into());
    check(&none, "# board:1: this board has no snakes and no ladders\nboard 12\n");
}

#[test]
fn endless_brackets_and_prose_are_refused() {
    assert!(snl::import(&"a b\n".repeat(2000)).unwrap_err().to_string().contains("too many rows"));
    assert!(snl::import(&"[".repeat(100_000)).unwrap_err().to_string().contains("nested too deeply"));
}

fn damaged_sample() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    let pieces = vec![
        "", "\n", " ", ",", ";", "\t", ":", "\"", "'", "“", "\\", "#", "[", "]", "{", "}", "(", "=", "-", "x", "é", "\u{FEFF}", "\r",
        "0", "1", "-1", "2000000000", "-2000000000", "99999999999999999999", "null", "[]", "{}", "snake", "ladders", "Players",
        "size", "from", "to", "\\u00e9", "\"\"", "/*", "\nPlayers: 2 ", "\n2\n",
    ];
    let edit = (any::<prop::sample::Index>(), 0..6_usize, prop::sample::select(pieces));
    let samples = prop::sample::select([INTERVIEWS, JUDGES, PROGRAMS, TABLES, DOCUMENTS, MATRICES].concat());
    (samples, prop::collection::vec(edit, 1..6)).prop_map(|(sample, edits)| {
        let mut text: Vec<char> = sample.chars().collect();
        for (place, length, piece) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..(start + length).min(text.len()), piece.chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_is_refused_with_a_place_or_gives_tidy_rules(text in damaged_sample()) {
        match snl::import(&text) {
            Ok(rules) => prop_assert_eq!(snl::format(&rules).unwrap(), rules),
            Err(error) => prop_assert!(error.to_string().starts_with("board:"), "{error}"),
        }
    }
}
