//! Decks from spreadsheets, as people save and type them.

use serde_json::Value;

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

/// Each card of the deck `quiz` as `question [option|option] = answer`, with `; ` between them.
pub fn cards(folder: &Folder) -> String {
    let listed = folder.snl_with_input(&["play", "game.snl", "--players", "A", "--interactive"], "1\ncards\n").ok();
    let count = listed.lines().filter(|line| line.starts_with("  ")).count();
    let rolls: Vec<String> = (1..=count).map(|place| format!("1,{place}")).collect();
    let script = ["--rolls", &rolls.join(","), "--answers", &vec!["no"; count].join(","), "--format", "json"];
    let events = folder.snl(&[&["play", "game.snl", "--players", "A"], &script[..]].concat()).ok();
    let events = events.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let card = |event: Value| {
        let options: Vec<&str> = event["options"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let options = if options.is_empty() { String::new() } else { format!(" [{}]", options.join("|")) };
        let answer = event["right_answer"].as_str().map(|answer| format!(" = {answer}")).unwrap_or_default();
        format!("{}{options}{answer}", event["question"].as_str().unwrap())
    };
    events.filter(|event| event["event"] == "ask").map(card).collect::<Vec<_>>().join("; ")
}

fn diagnostics(folder: &Folder) -> Vec<Value> {
    folder.snl(&["check", "game.snl", "--format", "json"]).json()["diagnostics"].as_array().unwrap().clone()
}

#[track_caller]
fn check(sheet: &str, expected: &str) {
    assert_eq!(cards(&with_sheet(RULES, sheet)), expected, "{sheet}");
}

/// The error has these words in it, and its first fix gives these cards.
#[track_caller]
fn check_mended(sheet: &str, words: &str, expected: &str) {
    let folder = with_sheet(RULES, sheet);
    let [error] = &diagnostics(&folder)[..] else { panic!("{sheet}: {:?}", diagnostics(&folder)) };
    assert!(error["severity"] == "error" && error["message"].as_str().unwrap().contains(words), "{sheet}: {error}");
    let braces = error["fixes"][0]["replacement"].as_str().unwrap();
    folder.write("game.snl", RULES.replace(".csv\"", &format!(".csv\"{braces}")));
    assert_eq!((cards(&folder), diagnostics(&folder)), (expected.into(), vec![]), "{sheet}: {braces}");
}

#[test]
fn a_header_is_known_in_any_language_and_spelling() {
    for header in [
        "Preguntas,Respuestas",
        "FRAGEN,Richtige Antwort",
        "Soal,Kunci jawaban",
        "सवाल,जवाब",
        "Questions,Reponses correctes",
        "Term,Definition",
        "Q,A",
        "questionText,correct_answer",
        "Question (required),Answer - at most 75 letters",
        "Questions\nClass 4,Term 2\n,\nQuestion,Answer",
        "Questions,",
        "How well do you know Peru?",
        "#separator:comma\n#html:false",
    ] {
        check(&format!("{header}\nPeru,Lima\nGhana,Accra"), "Peru = Lima; Ghana = Accra");
    }
    check("Question #,Question,Answer\n1,Peru,Lima\n2,Ghana,Accra", "Peru = Lima; Ghana = Accra");
    check("Question|Answer\nPeru|Lima", "Peru = Lima");
    check("#notetype column:1\nBasic\tPeru\tLima", "Peru = Lima");
    check("#define: what is it?,A macro", "#define: what is it? = A macro");
    check("Question,Answer\n1,uno\n2,dos", "1 = uno; 2 = dos");
    check("Question,Pregunta,Respuesta,Answer\nRed?,¿Rojo?,sí,yes", "Red? = yes");
}

#[test]
fn the_commas_of_a_sentence_part_nothing() {
    check("Hop, skip and jump\nIs 1,000 even?\nSing; then bow", "Hop, skip and jump; Is 1,000 even?; Sing; then bow");
    check("Text\nA,B or C?\nHop\nSing", "A,B or C?; Hop; Sing");
    check("Question, then answer\nHop", "Question, then answer; Hop");
    check("7 x 8,56\n10 x 10,100", "7 x 8 = 56; 10 x 10 = 100");
    check(
        "Ten hundreds?,1,000\nPeru?, Lima, I think\nIs 1,000 even?",
        "Ten hundreds? = 1,000; Peru? = Lima, I think; Is 1,000 even?",
    );
    check("Half of 7;3,5\nHalf of 9;4,5", "Half of 7 = 3,5; Half of 9 = 4,5");
    check("a,b\tc,d\ne,f\tg", "a,b = c,d; e,f = g");
    check("Why?\nHow?\nPeru?\tLima", "Why?; How?; Peru? = Lima");
    check("1,Why?\n2,How?", "Why?; How?");
}

#[test]
fn answers_name_their_options_in_one_way() {
    let options = |answers: [&str; 2]| {
        format!("Q,Option 1,Option 2,Option 3,Answer\na?,2,1,B,{}\nb?,x,,1,{}", answers[0], answers[1])
    };
    check(&options(["b", "X"]), "a? [2|1|B] = B; b? [x|1] = x");
    check(&options(["1", "1"]), "a? [2|1|B] = 1; b? [x|1] = 1");
    check(&options(["b)", "Option C"]), "a? [2|1|B] = 1; b? [x|1] = 1");
    check(&options(["1", "\"3, 1\""]), "a? [2|1|B] = 2; b? [x|1] = 1");
    check(&options(["1", "1"]).replace("Answer", "Correct answer(s)"), "a? [2|1|B] = 2; b? [x|1] = x");
    check("Q,A,B,Answer\nWhich?,paris,Paris,Paris\nOpen?,,,B", "Which? [paris|Paris] = Paris; Open? = B");
    check("Question,A,B,C,Answer 1,Answer 2\na?,x,y,z,optionC,A\nb?,typed", "a? [x|y|z] = z; b? = typed");
    check("Answer,Option B,Option A,Question\nA,y,x,a?", "a? [x|y] = x");
    check("Question,Answer 1,Answer 2,Correct Answer\na?,x,y,2", "a? [x|y] = y");
}

#[test]
fn wrong_answers_are_mixed_in_by_the_card_alone() {
    let (first, second) = ("2 + 2?,4,3,5,22\n", "3 + 3?,6,33,9,\n");
    let header = "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2,Incorrect Answer 3\n";
    check(&format!("{header}{first}{second}Why?,So"), "2 + 2? [3|22|4|5] = 4; 3 + 3? [33|9|6] = 6; Why? = So");
    check(&format!("{header}{second}{first}"), "3 + 3? [33|9|6] = 6; 2 + 2? [3|22|4|5] = 4");
}

#[test]
fn what_is_in_doubt_is_refused_with_the_way_to_read_it() {
    let (capitals, verbs) = ("Peru? = Lima; Ghana? = Accra", "Go? [goed|went] = went; See? [saw|seed] = saw");
    check_mended("Kysymys,Vastaus\nPeru?,Lima\nGhana?,Accra", "`Kysymys`", capitals);
    check_mended("Question,City\nPeru?,Lima\nGhana?,Accra", "`City`", capitals);
    check_mended("Country,Answer\nPeru?,Lima\nGhana?,Accra", "`Country`", capitals);
    check_mended("Question,Wording,Answer\n1,Peru?,Lima\n2,Ghana?,Accra", "`Wording`", capitals);
    check_mended("1,Peru?,Lima\n2,Ghana?,Accra", "3 columns", capitals);
    check_mended("Lima,Peru?\nAccra,Ghana?", "second column", capitals);
    check_mended("dog, perro\ncat, gato", "`dog, perro`", "dog = perro; cat = gato");
    check_mended("Go?,goed,went,went\nSee?,saw,seed,saw", "4 columns", verbs);
    check_mended("Nro,Kysymys,Eka,Toka,Oikein\n1,Go?,goed,went,B\n2,See?,saw,seed,A", "`Kysymys`", verbs);
    check_mended("Question,Answer,Left,Right\nGo?,B,goed,went\nSee?,A,saw,seed", "`Left`", verbs);
    check_mended("Question,A,B,Which\nGo?,goed,went,B\nSee?,saw,seed,A", "`Which`", verbs);
    check_mended(
        "Question,A,B,Answer\nGo?,goed,went,1\nSee?,saw,seed,0",
        "`Answer` may count the options from 0",
        verbs,
    );
    check_mended("Question,option0,option1,Answer\nGo?,goed,went,1", "from 0", "Go? [goed|went] = went");
    check_mended("Question,A,B,answerIndex\nGo?,goed,went,1", "`answerIndex`", "Go? [goed|went] = went");
    check_mended("Q,A,B,Answer\nWrite here,one,two,a letter\nGo?,goed,went,B\nSee?,saw,seed,A", "`a letter`", verbs);
    check_mended("Quiz question,Model answer\nPeru?,Lima\nGhana?,Accra", "`Quiz question`", capitals);
    check_mended("Question,A,B,Answer (0-1)\nGo?,goed,went,1", "from 0", "Go? [goed|went] = went");
    check_mended("Question,A,B,Answer\nA plus B?,2,3,5", "`5`", "A plus B? = 5");
    check_mended("Hot,Cold\nFront,Back\nBig,Small", "cards above", "Hot = Cold; Front = Back; Big = Small");
    check_mended("dog\nquestion\nhouse", "cards above", "dog; question; house");
    let words = "one,uno\ntwo,dos\nsix,seis\nten,diez\nterm,trimestre\nend,fin";
    check_mended(words, "cards above", &words.replace(',', " = ").replace('\n', "; "));
}

#[test]
fn a_deck_that_is_not_asked_has_fewer_doubts_and_one_that_is_thrown_needs_its_values() {
    let codes = |rules: &str, sheet: &str| {
        let found = diagnostics(&with_sheet(&format!("board 20; deck quiz from \"cards.csv\"; {rules}"), sheet));
        found.iter().map(|one| one["code"].as_str().unwrap().replace("snl::", "")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(codes("cell 3: draw quiz", "Text,Action,Remark\nOn,forward 1,good"), "unused_column");
    assert_eq!(codes("cell 3: if ask quiz { back 1 }", "Question,Answer,Value\nWhy?,So,$200"), "unused_column");
    assert_eq!(codes("cell 3: if ask quiz { back 1 }", "Why?\nPeru?,Lima"), "unused_column");
    assert_eq!(codes("dice quiz", "Question,Answer,Value\nWhy?,So,$200"), "syntax");
    assert_eq!(codes("cell 3: if ask quiz { back 1 }", "Question,Answer,Remark\nWhy?,So,"), "");
}

#[test]
fn only_what_a_spreadsheet_has_ruined_is_called_so() {
    let ruined = [
        "#NAME?",
        "#DIV/0!",
        "#¿NOMBRE?",
        "#N/A",
        "Err:502",
        "#####",
        "???? ?????",
        "??",
        "Is ??? red",
        "Wis?a",
        "It&#039;s",
        "['a']",
    ];
    let sound = ["?", "Really???", "#1", "#yes!", "2 + ? = 4", "2 + ?? = 4", "Who?Me", "a.org/x?y=1", "¿Qué?"];
    let rows: String = ruined.iter().chain(&sound).map(|field| format!("Why?,{field}\n")).collect();
    let found = diagnostics(&with_sheet(RULES, format!("Question,Answer\n{rows}")));
    let lines: Vec<u64> = found.iter().map(|lint| lint["labels"][0]["line"].as_u64().unwrap()).collect();
    assert_eq!(lines, (2..).take(ruined.len()).collect::<Vec<_>>());
}

#[test]
fn a_sheet_in_a_code_page_keeps_its_letters() {
    let sheet =
        "Question;Answer\nKtóre zwierzę nosi swój dom na grzbiecie?;ślimak\nJaki kolor ma dojrzała cytryna?;żółty";
    let read = cards(&with_sheet(RULES, encoding_rs::WINDOWS_1250.encode(sheet).0));
    assert_eq!(read, "Które zwierzę nosi swój dom na grzbiecie? = ślimak; Jaki kolor ma dojrzała cytryna? = żółty");
}

#[test]
fn columns_can_be_named_by_letter() {
    let folder =
        |lines: &str, sheet: &str| with_sheet(&RULES.replace(".csv\"", &format!(".csv\" {{ {lines} }}")), sheet);
    let sheet = "sep=;\nTitle\n\n\"Two\nlines\";x\n7;Go?;goed;went;1\n";
    assert_eq!(
        cards(&folder("first row 4; question b; options C, D; answer E from 0", sheet)),
        "Go? [goed|went] = went"
    );
    assert_eq!(cards(&folder("first row 4; text B; answer D, C", sheet)), "Go? = went");
    assert_eq!(cards(&folder("question A; answer C", "Peru?, easy, Lima")), "Peru? = Lima");
    assert_eq!(cards(&folder("first row 2", "Class,4\nPeru?,Lima")), "Peru? = Lima");
    for (lines, complaint) in [
        ("answer B", "which column has the questions"),
        ("question A; text B", "`question` is given twice"),
        ("question A; first row 0", "rows are counted from 1"),
        ("question B; options D..C", "from left to right"),
        ("question B; options C..D, C", "listed twice"),
        ("question B; answer E from 2", "from 0 or 1"),
        ("question B; answer H", "no answers in these columns"),
        ("question B; first row 9", "has no card"),
        ("sheet \"One\"", "only a workbook has sheets"),
    ] {
        let told = folder(lines, sheet).snl(&["check", "game.snl", "--format", "short"]);
        assert!(
            told.status == 1 && (told.stdout.clone() + &told.stderr).contains(complaint),
            "{lines}: {}",
            told.stdout
        );
    }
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
        ("name,answer\na,b", "cards.csv:1:1: error[snl::syntax]: no column is named `Question`; is it `name`?"),
        (
            "Q,A,B,Answer\na?,x,y,A\nb?,x,y,B\nc?,x,y,C",
            "cards.csv:4:8: error[snl::syntax]: the answer `C` is not the letter",
        ),
        (
            "Q,A,B,Answer\na?,x,y,x\nb?,x,y,y\nc?,x,y,A",
            "cards.csv:4:8: error[snl::syntax]: the answer `A` is not the text",
        ),
        ("Q,A,B,Answer\na?,x,,x", "cards.csv:2:4: error[snl::out_of_range]: a card has from two to ten options"),
        (
            "Q,Answer,Wrong answer\na?,,y",
            "cards.csv:2:1: error[snl::syntax]: this card has wrong answers, but no right",
        ),
        ("text,question\na,b", "cards.csv:1:6: error[snl::syntax]: two columns have the same use"),
        ("text,answer\nOne, two,3", "cards.csv:2:10: error[snl::syntax]: this row has more fields"),
        ("text,answer\n\"Open,3\nShut,4", "cards.csv:2:1: error[snl::syntax]: this quote is never closed"),
        ("text,answer\n,3", "cards.csv:2:2: error[snl::syntax]: this card has no text"),
        ("text;copies\nMany;2,000", "cards.csv:2:6: error[snl::syntax]: `2,000` is not a whole number"),
        ("text,copies\nMany,10001", "cards.csv:2:6: error[snl::limit_exceeded]"),
        ("text,action\nOn,forward", "cards.csv:2:11: error[snl::syntax]"),
        ("text,action\nOn,forward 1", "error[snl::misplaced_action]"),
        ("text,copies\nA,2\nB,3\nTotal,5", "cards.csv:4:1: error[snl::syntax]: this row looks like a total"),
        ("<?xml version=\"1.0\"?>\n<a/>", "it is XML, HTML or JSON"),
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
