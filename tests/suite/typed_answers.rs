//! What is made of an answer that a player types: in the library, in scripts and tests, and at the terminal.

use crate::common::Folder;
use serde_json::{Value, json};
use snl::{Answer, Chance, EventKind, Game, Question, Script, Step, Throw};

/// Each roll asks the one card, which has these parts.
fn quiz(parts: &str, language: &str) -> String {
    let deck = format!(r#"deck quiz put back {{ card "Well?" {parts} }}"#);
    format!("board 99; names \"Asha\"; language {language}; on roll: if not ask quiz {{ stay }}\n{deck}\n")
}

#[track_caller]
fn question(parts: &str, language: &str) -> Question {
    match Game::parse(&quiz(parts, language)).unwrap().table(["Asha"]).unwrap().roll(&mut Script::new([1, 1])) {
        Ok(Step::NeedsAnswer(question)) => question,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn check(parts: &str, language: &str, right: &[&str], wrong: &[&str]) {
    let question = question(parts, language);
    for typed in [right, wrong].concat() {
        assert_eq!(question.judge(typed), Some(right.contains(&typed)), "{typed:?} for {parts}");
    }
}

/// The `answer` of each `ask` event that is printed.
fn verdicts(printed: &str) -> Vec<bool> {
    printed.lines().filter_map(|line| serde_json::from_str::<Value>(line).unwrap()["answer"].as_bool()).collect()
}

#[test]
fn words_are_judged_as_a_teacher_would() {
    check(r#"answer "It's a cat.""#, "en", &["it’s a cat", " IT'S  A\u{a0}CAT ?!"], &["its a cat", "it's a cat,"]);
    check(r#"answer "“fin”", "Straße""#, "en", &["\"ﬁn\"", "STRASSE"], &["fin"]);
    check(r#"answer "está""#, "es", &["ESTÁ", "esta\u{301}"], &["esta"]);
    check(r#"answer "?""#, "en", &["?", "？"], &[".", "!", "??"]);
}

#[test]
fn numbers_are_judged_by_their_value() {
    check(r#"answer "½""#, "en", &["1/2"], &["12"]);
    check(r#"answer "5""#, "en", &["5.", "05", "5.0", "5,00", "+5", "５", "५"], &["-5", "50", ".5", "5,000", "5e0"]);
    check(r#"answer "1000""#, "en", &["1,000", "1,000.00"], &["1.000", "10,00", "1,0,00", "1,,000"]);
    check(r#"answer "1.234,5""#, "de", &["1234,50", "1234.5"], &["1,234.5", "12345"]);
    check(r#"answer "1""#, "id", &["1,000"], &["1.000"]);
    check(r#"answer "-0.125""#, "en", &["−0,125", "-.1250"], &["0.125", "-125", "--0.125"]);
    check(r#"answer "0""#, "en", &["-0", "0.00", ",0"], &["-", ".", ","]);
    let huge = "123456789012345678901234567890123456789012";
    check(&format!(r#"answer "{huge}1""#), "en", &[&format!("0{huge}1.0")], &[&format!("{huge}2")]);
}

#[test]
fn yes_and_no_are_answers_and_a_referee_types_a_slash() {
    check(r#"answer "Lima""#, "es", &["/sí", "/YES", "/s"], &["sí", "yes", "y", "no", "/no", "/lima"]);
    check(r#"answer "No""#, "en", &["no", "/yes"], &["yes", "n", "/no"]);
    check(r#"answer "/n""#, "en", &["/n"], &["/no"]);
    check("", "de", &["ja", "Yes.", "/ja"], &["nein", "/no"]);
    assert_eq!([question("", "en").judge("Lima"), question(r#"answer "x""#, "en").judge(" ")], [None; 2]);
}

#[test]
fn an_option_is_given_by_its_letter_or_its_text() {
    check(r#"options "goed", "went", "gone" answer "went""#, "en", &["b", "B.", "Went!"], &["a", "gone", "d", "2"]);
    check(r#"options "C", "A", "x" answer "A""#, "en", &["a", "B"], &["C"]);
    check(r#"options "10", "20", "30" answer "10", "30""#, "en", &["010", "c"], &["20.0", "1"]);
    check(r#"options "polish", "Polish" answer "Polish""#, "en", &["Polish", "b"], &["polish", "a"]);
    let filled = question(r#"options "{roll}", "{player}", "{position}" answer "{position}""#, "en");
    assert_eq!((filled.judge("c"), &filled.options[..]), (Some(true), &["1", "Asha", "0"].map(String::from)[..]));
}

#[test]
fn a_program_mixes_verdicts_and_typed_answers() {
    struct Typist;
    impl Chance for Typist {
        fn throw(&mut self, _: &Throw) -> Option<Vec<u32>> {
            Some(vec![1])
        }

        fn answer(&mut self, _: &Question) -> Option<bool> {
            None
        }

        fn reply(&mut self, _: &Question) -> Option<Answer> {
            Some(Answer::Typed("no".into()))
        }
    }
    let game = Game::parse(&quiz(r#"answer "No""#, "en")).unwrap();
    let mut table = game.table(["Asha"]).unwrap();
    let mut script = Script::new([1; 6]).with_answers([false]).with_typed_answers(["no", "yes"]).with_answers([true]);
    let events = table.play(&mut script).unwrap().events;
    let verdict = |kind| if let EventKind::Ask { answer, .. } = kind { Some(answer) } else { None };
    assert!(events.into_iter().filter_map(|event| verdict(event.kind)).eq([false, true, false]));
    assert_eq!(script.answers_left(), [true]);
    table.roll(&mut Typist).unwrap();
    assert_eq!(table.players()[0].position, 2);
}

#[test]
fn a_script_takes_typed_answers_in_double_quotes() {
    let folder = Folder::with_game(&quiz(r#"answer "1000", "say \"a, b\"""#, "en"));
    let (rolls, answers) = ("1,1 ".repeat(5), r#"yes,"1,000" "yes"+no, "say \"a, b\"""#);
    let script = ["--rolls", &rolls, "--answers", answers, "--format", "json"];
    for command in [&["play", "game.snl", "--save", "game.json"][..], &["resume", "game.json"]] {
        assert_eq!(verdicts(&folder.snl(&[command, &script].concat()).ok()), [true, true, false, false, true]);
    }
}

#[test]
fn an_answer_that_cannot_be_judged_is_an_error() {
    for (parts, answers, complaint) in [
        ("", r#""Lima""#, "\"Well?\" has no answer in the rules, so it takes yes or no, not `Lima`"),
        (r#"answer "Lima""#, r#"" ""#, "takes an answer that is not blank"),
        (r#"answer "Lima""#, "Lima", "a typed answer needs double quotes"),
        (r#"answer "Lima""#, r#"no,"Lima"#, "`\"Lima` in --answers has no closing quote"),
    ] {
        let run =
            Folder::with_game(&quiz(parts, "en")).snl(&["play", "game.snl", "--rolls", "1,1", "--answers", answers]);
        assert!(run.status == 1 && run.stderr.contains(complaint), "{run:?}");
    }
}

#[test]
fn a_test_types_its_answers() {
    let test = r#"test "typed" { answers "no", no, "Yes"; rolls 1, 1, 2, 1, 4, 1; expect Asha at 1 }"#;
    let run = |parts, test: &str| Folder::with_game(&(quiz(parts, "en") + test)).snl(&["test", "game.snl"]);
    assert!(run(r#"answer "no""#, test).ok().ends_with("1 passed, 0 failed\n"));
    let told = run("", &test.replace("Yes", "Maybe")).fails(1);
    assert!(told.contains("has no answer in the rules"), "{told}");
}

#[test]
fn an_answer_that_is_a_command_can_be_given() {
    let typed = |parts: &str, replies: &[&str]| {
        let lines: String = replies.iter().map(|reply| format!("1\n1\n{reply}\n")).collect();
        let flags = ["play", "game.snl", "--interactive", "--format", "json"];
        verdicts(&Folder::with_game(&quiz(parts, "en")).snl_with_input(&flags, lines).ok())
    };
    assert_eq!(typed(r#"answer "Help!""#, &["help", "board\n/help\nsave time", "/yes"]), [true, false, true]);
    assert_eq!(typed(r#"options "save", "quit" answer "save""#, &["quit", "Save", "/quit"]), [false, true]);
    assert_eq!(typed(r#"answer "/save x""#, &["/save x"]), [true]);
}

const CARDS: &str = r#"board 4 x 2; names "Asha"; dice moves; on roll: if not ask quiz_time { stay }
message card_move "{player} took {card} from {deck}"
deck moves "Steps" put back { card "Hop" value 1 picture "🐸" colour green }
deck quiz_time "Riddles" {
  card "What is this?" picture "🐊" options "a log", "a crocodile,\nasleep", "help" answer "a crocodile,\nasleep"
  card "And this?" picture "cat.svg" colour red answer "cat"
  card "Add:\n1 + 2" answer "3"
  card "Which do you like?" options "tea", "milk"
}"#;

fn folder_of_cards() -> Folder {
    let folder = Folder::with_game(CARDS);
    folder.write("cat.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>"#);
    folder
}

#[test]
fn a_card_is_shown_at_the_prompt() {
    let lines = "\ncards\n1\nb\n\n1\n2\n\n/no\n\n3\n3.\n\n4\ntea\nyes\n";
    let flags = ["play", "game.snl", "--interactive", "--seed", "1", "--format", "story"];
    let shown = folder_of_cards().snl_with_input(&flags, lines).ok();
    let is_of_the_board = |line: &&str| line.contains(['│', '─']) || line.is_empty();
    let shown = shown.lines().filter(|line| !is_of_the_board(line)).collect::<Vec<_>>().join("\n");
    insta::assert_snapshot!(shown);
}

#[test]
fn events_have_the_options_and_the_look_of_a_card_and_the_name_of_its_deck() {
    let flags = ["play", "game.snl", "--rolls", "1,4,1,2", "--answers", "no,no", "--format", "json"];
    let printed = folder_of_cards().snl(&flags).ok();
    let events: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let all = |key: &str| Value::from_iter(events.iter().filter_map(|event| event.get(key).cloned()));
    assert_eq!(events[0]["text"], "Asha took Hop from Steps");
    assert_eq!(all("deck"), json!(["moves", "quiz_time", "moves", "quiz_time"]));
    assert_eq!([all("options"), all("emoji")], [json!([["tea", "milk"]]), json!(["🐸", "🐸"])]);
    assert_eq!([all("colour"), all("cards_left")], [json!(["green", "green", "red"]), json!([{"quiz_time": 2}])]);
    assert!(all("picture")[0].is_u64() && !printed.contains("cat.svg"), "{printed}");
}
