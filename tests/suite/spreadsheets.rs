//! Decks from spreadsheets, as people save and type them.

use crate::common::Folder;

const RULES: &str = "board 20\ndeck quiz put back from \"cards.csv\"\non roll: if not ask quiz { stay }";
const CLEAN: &str = "question,answer\n\"Où, then?\",Lima\n\"Say \"\"six\"\"\",6\n";

fn with_sheet(rules: &str, sheet: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with_game(rules);
    folder.write("cards.csv", sheet);
    folder
}

fn story(sheet: impl AsRef<[u8]>) -> String {
    let script = ["--rolls", "1,1,1,2", "--answers", "yes,no", "--format", "story"];
    with_sheet(RULES, sheet).snl(&[&["play", "game.snl"], &script[..]].concat()).ok()
}

#[test]
fn every_way_of_saving_gives_the_same_deck() {
    let clean = story(CLEAN);
    assert!(
        clean.contains("“Où, then?” and is right: Lima") && clean.contains("“Say \"six\"” and is wrong"),
        "{clean}"
    );
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for sheet in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        CLEAN.replace('\n', "\r").into(),
        format!("```csv\n{CLEAN}```\n").into(),
        CLEAN.chars().map(|character| character as u8).collect(),
        utf_16("Question\tAnswer\r\nOù, then?\tLima\r\nSay \"six\"\t6\r\n"),
        "ANSWER;Notes;Text\nLima;hard;Où, then?\n;;\n\n6;;Say \"six\"".into(),
        "sep=;\nquestion;answer\nOù, then?;Lima\nSay \"six\";6".into(),
        format!("Questions,\nfor class 4, term 2,\n,\n{CLEAN},\n").into(),
        "Questions ; Answers ; Copies\n Où, then? ; Lima ; 1,0\nSay \"six\" ; 6 ;\n".into(),
    ] {
        assert_eq!(story(&sheet), clean, "{}", String::from_utf8_lossy(&sheet));
    }
}

#[test]
fn copies_values_and_actions_are_read_and_texts_stay_literal() {
    let sheet = "text,copies,value,action\n{player},2,3,\nLeap,,1,\"say \"\"Go, {player}\"\"; steps += far\"\n";
    let folder = with_sheet("board 20\nplayers 1\nlet far = 4\ndice moves\ndeck moves from \"cards.csv\"", sheet);
    assert_eq!(
        folder.snl(&["play", "game.snl", "--players", "A", "--rolls", "1,1,2"]).ok(),
        "A drew \"{player}\" and moved from 0 to 3\nA drew \"{player}\" and moved from 3 to 6\n\
         A drew \"Leap\" and moved from 6 to 11\nGo, A\n"
    );
}

#[test]
fn a_fault_is_shown_in_its_field() {
    for (sheet, complaint) in [
        ("name,answer\na,b", "cards.csv:1:1: error[snl::syntax]: this spreadsheet has no column named"),
        ("text,question\na,b", "cards.csv:1:6: error[snl::syntax]: two columns have the same use"),
        ("text,answer\nOne, two,3", "cards.csv:2:10: error[snl::syntax]: this row has more fields"),
        ("text,answer\n\"Open,3\nShut,4", "cards.csv:2:1: error[snl::syntax]: this quote is never closed"),
        ("text,answer\n,3", "cards.csv:2:2: error[snl::syntax]: this card has no text"),
        ("text;copies\nMany;2,000", "cards.csv:2:6: error[snl::syntax]: `2,000` is not a whole number"),
        ("text,copies\nMany,10001", "cards.csv:2:6: error[snl::limit_exceeded]"),
        ("text,action\nOn,forward", "cards.csv:2:11: error[snl::syntax]"),
        ("text,action\nOn,forward 1", "error[snl::misplaced_action]"),
        ("text,copies\nA,2\nB,3\nTotal,5", "cards.csv:4:1: error[snl::syntax]: this row looks like a total"),
        ("text,answer\n", "game.snl:2:6: error[snl::out_of_range]: the deck `quiz` has no card"),
    ] {
        let run = with_sheet(RULES, sheet).snl(&["check", "game.snl", "--format", "short"]);
        let told = run.stdout + &run.stderr;
        assert!(run.status == 1 && told.contains(complaint), "{sheet}: {told}");
    }
    assert!(Folder::with_game(RULES).snl(&["check", "game.snl"]).fails(1).starts_with("snl::extends_not_found"));
}

#[test]
fn a_path_is_relative_to_its_file_and_a_replaced_deck_is_not_needed() {
    let folder = Folder::with_game("extends \"base/rules.snl\"");
    folder.write("base/rules.snl", RULES).write("base/cards.csv", CLEAN);
    folder.snl(&["check", "game.snl"]).ok();
    std::fs::remove_file(folder.path("base/cards.csv")).unwrap();
    folder.snl(&["check", "game.snl", "--rule", "deck quiz { card \"Why?\" }"]).ok();
}

#[test]
fn a_save_keeps_its_spreadsheet() {
    let folder = with_sheet(&RULES.replace(" put back", ""), CLEAN);
    let whole = folder.snl(&["play", "game.snl", "--seed", "5"]).ok();
    let begun = folder.snl(&["play", "game.snl", "--seed", "5", "--max-turns", "3", "--save", "save.json"]).ok();
    folder.write("cards.csv", "gone");
    assert_eq!(begun + &folder.snl(&["resume", "save.json"]).ok(), whole);
}
