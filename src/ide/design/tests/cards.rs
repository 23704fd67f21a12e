use serde_json::{Value, json};

use super::{DOT, after, attempt, files, revision, told};
use crate::ide::design::{Edited, Pasted};

fn questions(text: &str, sheet: &str, replace: bool) -> Result<String, String> {
    attempt(text, json!({"act": "questions", "sheet": sheet, "replace": replace}))
}

#[test]
fn questions_are_read_as_people_paste_them() {
    let clean = questions("board 9\n", "question,answer\nPeru?,Lima\n\"1, 2, …?\",3\n", false).unwrap();
    assert_eq!(
        clean,
        "board 9\n\ndeck questions \"Questions\" {\n  card \"Peru?\" answer \"Lima\"\n  card \"1, 2, …?\" answer \"3\"\n}\n\n\
         # House rule: only a right answer moves at all.\non roll: if not ask questions 70% { stay }\n"
    );
    for sheet in [
        "Peru?\tLima\r\n\r\n1, 2, …?\t3",
        "Peru?; Lima\n1, 2, …?; 3\n;\n",
        "Peru?, Lima\n\"1, 2, …?\", 3",
        "Class 4\n\nANSWER\tNotes\tQuestion\nLima\teasy\tPeru?\n3\t\t1, 2, …?",
        "Class 4\nPeru?,Lima\n1, 2, …?,3",
        "Frage;Antwort\nPeru?;Lima\n1, 2, …?;3",
    ] {
        assert_eq!(questions("board 9\n", sheet, false).as_ref(), Ok(&clean), "{sheet}");
    }
    assert!(questions("board 9", "Sing!\nHop, twice\nWave", false).unwrap().contains("card \"Hop, twice\"\n"));
    assert!(questions("board 9", "What is 1,000 + 1?", false).unwrap().contains("card \"What is 1,000 + 1?\"\n"));
    assert!(
        questions("board 9; snake 5 -> 2", "Peru?, Lima\nSing", false).unwrap().contains("\"Lima\"\n  card \"Sing\"")
    );
    let doubts = [
        ("Lima\tPeru?", "second column"),
        ("Peru? Lima", "one column"),
        ("Kysymys;Vastaus\nPeru?;Lima", "row 1: `Kysymys` may be the name of a column"),
        (
            "Peru?,Lima\nQuestion,Answer\nItaly?,Rome",
            "row 2: `Question` names a column, but there seem to be cards above",
        ),
        ("Question,City\nPeru?,Lima", "`City` is not read, but it may have the answers"),
    ];
    for (sheet, doubt) in doubts {
        assert!(questions("board 9", sheet, false).unwrap_err().contains(doubt), "{sheet}");
    }
    assert!(questions("board 9", " \n", false).unwrap_err().contains("no question"));
}

#[test]
fn pasted_options_are_kept_and_what_is_left_out_is_named() {
    let sheet = "Topic\tQuestion\tA\tB\tAnswer\tPicture\nMaps\tPeru?\tQuito\tLima\tb\t🦙\nMaps\tPlural?\t\t\t#NAME?";
    let act = serde_json::from_value(json!({"act": "questions", "sheet": sheet, "replace": false})).unwrap();
    let Edited { rules: text, notes, .. } = revision("board 9").after(act, &files()).unwrap();
    assert!(text.contains("card \"Peru?\" options \"Quito\", \"Lima\" answer \"Lima\" picture \"🦙\"\n"), "{text}");
    assert!(
        matches!(&notes[..], [a, b] if a.contains("`Topic` is not read") && b.starts_with("row 3: `#NAME?`")),
        "{notes:?}"
    );
}

#[test]
fn the_title_that_a_deck_was_given_follows_the_language() {
    let spanish = |text: &str| after(text, json!({"act": "language", "code": "es"}));
    assert!(spanish(&questions("board 9", "A?", false).unwrap()).contains("deck questions \"Preguntas\" {"));
    assert!(spanish("board 9; deck questions { card \"A?\" }").contains("deck questions \"Preguntas\" {"));
    assert!(spanish("board 9; deck questions \"Maths\" { card \"A?\" }").contains("deck questions \"Maths\" {"));
}

#[test]
fn questions_join_or_replace_those_that_are_there() {
    let own = "board 9\ndeck quiz { card \"A?\" } # easy\non roll: if ask quiz { stay }";
    assert!(questions(own, "B?", false).unwrap().contains("{ card \"A?\"\n  card \"B?\"\n} # easy\non roll"));
    assert!(questions(own, "B?", true).unwrap().contains("quiz {\n  card \"B?\"\n} # easy\non roll"));
    let filed = questions("board 9; deck quiz from \"q.csv\"", "B?", false).unwrap();
    assert!(filed.ends_with("{\n  card \"{{2}} + 2?\" answer \"4\"\n  card \"B?\"\n}"), "{filed}");
}

/// What the table says of a sheet, and the cards that are made if that is agreed to.
fn agreed(sheet: &str, separator: Value, change: Value) -> (Value, Vec<String>) {
    let table = Pasted::new(sheet, serde_json::from_value(separator.clone()).unwrap(), None).table();
    let mut columns = table["columns"].clone();
    change.as_object().unwrap().iter().for_each(|(key, value)| columns[key] = value.clone());
    let act = json!({"act": "questions", "sheet": sheet, "replace": false, "separator": separator, "columns": columns});
    let cards =
        after("board 9", act).lines().filter_map(|line| line.strip_prefix("  card ")).map(String::from).collect();
    (table, cards)
}

#[test]
fn a_sheet_in_doubt_has_a_guess_that_a_person_can_agree_to_or_change() {
    let sheet = "Quiz\n\nNo.\tWe ask\tOne\tTwo\tKey\n1\tBig, grey?\tRhino\tElephant\tB\n2\tMoo?\tCow\tPig\tA";
    let (table, cards) = agreed(sheet, Value::Null, json!({}));
    assert!(table["doubt"].as_str().unwrap().starts_with("row 3: this sheet has 5 columns"), "{table}");
    assert_eq!(table["rows"][2], json!({"number": 4, "fields": ["1", "Big, grey?", "Rhino", "Elephant", "B"]}));
    assert_eq!((&table["card_count"], &table["example"]["answers"]), (&json!(2), &json!(["Elephant"])));
    assert_eq!(cards[0], r#""Big, grey?" options "Rhino", "Elephant" answer "Elephant""#);
    let (_, cards) = agreed(sheet, Value::Null, json!({"options": [], "answers": [2], "wrong_answers": [3]}));
    assert!(cards[1].contains("\"Pig\"") && cards[1].ends_with("answer \"Cow\""), "{cards:?}");

    let longer = "Question,Answer\nDream?,dreamt,dreamed\nGo?,went";
    let (table, cards) = agreed(longer, Value::Null, json!({"answers": [1, 2]}));
    assert_eq!(table["doubt"], "row 2: this row has more fields than the header");
    assert_eq!(cards, [r#""Dream?" answer "dreamt", "dreamed""#, r#""Go?" answer "went""#]);

    let one_column = "Name a fruit, quickly\nCount 1,2\nRed,green";
    assert_eq!(
        agreed(one_column, json!("tab"), json!({})).1,
        ["\"Name a fruit, quickly\"", "\"Count 1,2\"", "\"Red,green\""]
    );
}

#[test]
fn a_reading_that_cannot_work_says_why_and_keeps_the_table() {
    let cases = [
        (json!({"answers": [1]}), "say which column has the questions"),
        (json!({"question": 0, "wrong_answers": [1]}), "a column with the right one"),
        (json!({"question": 0, "answers": [1, 1]}), "listed twice"),
        (json!({"question": 5}), "no questions in these columns"),
        (json!({"question": u64::MAX}), "702 columns"),
        (json!({"question": 0, "first_row": 9}), "there is no question here"),
        (json!({"question": 0, "options": [1], "first_place": u64::MAX, "answers": [1]}), "0 or 1"),
    ];
    for (columns, why) in cases {
        let table = Pasted::new("Peru?,Lima", None, serde_json::from_value(columns).unwrap()).table();
        assert!(table["fault"].as_str().is_some_and(|fault| fault.contains(why)), "{table}");
        assert_eq!(table["rows"][0]["fields"], json!(["Peru?", "Lima"]));
    }
}

fn card(number: Option<usize>, card: Value) -> Value {
    json!({"act": "card", "number": number, "card": card})
}

#[test]
fn one_card_is_added_changed_and_removed_and_the_rest_stays_as_written() {
    let remove = |number| json!({"act": "remove_card", "number": number});
    let first = after("board 9\n", card(None, json!({"text": "{1} + 1?", "answers": ["2", " "]})));
    assert!(
        first.contains("  card \"{{1}} + 1?\" answer \"2\"\n}") && first.contains("on roll: if not ask"),
        "{first}"
    );
    assert_eq!(revision(&first).cards(None, 1).unwrap()["cards"][0]["text"], "{1} + 1?");
    assert_eq!(after(&first, remove(1)), "board 9\n");

    let own =
        "board 9\ndeck q {\n  card \"Hi {player}?\"  color red x 2 # easy\n  card \"B?\"\n}\ncell 2: if ask q {}\n";
    let changed = after(own, card(Some(1), json!({"text": "Ho {player}?", "options": ["a", "b"], "answers": ["b"]})));
    let line = r#"card "Ho {player}?" x 2 options "a", "b" answer "b" colour red"#;
    assert_eq!(changed, own.replace(r#"card "Hi {player}?"  color red x 2"#, line));
    let last = after(own, remove(2));
    assert_eq!(last, own.replace("  card \"B?\"\n", ""));
    assert!(attempt(&last, remove(1)).unwrap_err().contains("still needs"));
    assert!(attempt(own, remove(3)).unwrap_err().contains("no card 3"));
    assert!(attempt(own, card(Some(2), json!({"text": " "}))).unwrap_err().contains("needs a text"));

    let acting = "board 9; deck luck { card \"Wind\" { # gusty\n forward 2 } }; cell 2: draw luck";
    let act = json!({"act": "card", "deck": "luck", "number": 1, "card": {"picture": "🌬"}});
    assert_eq!(after(acting, act), acting.replace("\"Wind\"", "\"Wind\" picture \"🌬\""));

    let filed = told("board 9; deck quiz from \"q.csv\"", card(Some(1), json!({"answers": ["four"]})));
    assert_eq!(filed, ["changed card 1", "the cards are now in the rules, which no longer read q.csv"]);
}

#[test]
fn pictures_find_the_cards_that_name_them_or_have_them_as_their_answer() {
    let text = r#"board 9; deck q { card "A?" picture "pics/Tree_Frog.png"; card "B?" answer "Owl"; card "C?" picture "bee.png" }"#;
    let give = |names: &[&str]| json!({"act": "card_pictures", "files": names.iter().map(|&name| (name, DOT)).collect::<Value>()});
    let act = give(&["tree frog.JPG", "owl.svg", "cat.png"]);
    let said = told(text, act.clone());
    assert!(said[0] == "gave a picture to 2 cards" && said[1].starts_with("no card names `cat.png`"), "{said:?}");
    let listed = revision(&after(text, act)).cards(None, 1).unwrap();
    assert!(listed["cards"][0]["uri"].is_string() && listed["cards"][1]["uri"].is_string(), "{listed}");
    assert_eq!(listed["lacking"], json!(["bee.png"]));
    assert!(attempt(text, give(&["cat.png"])).is_err());
}

#[test]
fn a_long_deck_is_listed_a_part_at_a_time() {
    let cards: String = (1..=120).map(|number| format!("card \"{number}?\"\n")).collect();
    let deck = revision(&format!("board 9; deck q {{ {cards} }}"));
    for (first, expected) in [(0, (1, 50)), (51, (51, 50)), (100, (51, 50)), (999, (101, 20))] {
        let listed = deck.cards(None, first).unwrap()["cards"].as_array().unwrap().clone();
        assert_eq!((listed[0]["number"].as_u64().unwrap(), listed.len()), expected);
    }
}
