//! What `snl render` puts on paper: whole sentences, pages, posters, and the kit.

use crate::common::{Folder, repository};

/// Each page of an SVG file.
#[track_caller]
fn pages(rules: &str, flags: &[&str]) -> Vec<String> {
    let svg = Folder::with_game(rules).snl(&[&["render", "game.snl", "-o", "-"], flags].concat()).ok();
    let is_a_page =
        |rest: &&str| rest.split_once('\n').is_some_and(|(tag, _)| !tag.contains("scale") && !tag.contains("rotate"));
    let starts: Vec<usize> = svg
        .match_indices("<g transform=\"translate(0 ")
        .map(|found| found.0)
        .filter(|&at| is_a_page(&&svg[at..]))
        .collect();
    starts.iter().zip(starts.iter().skip(1).chain([&svg.len()])).map(|(&start, &end)| svg[start..end].into()).collect()
}

fn words(svg: &str) -> String {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect::<Vec<_>>().join(" ")
}

fn number(element: &str, attribute: &str) -> f64 {
    element.split_once(&format!(" {attribute}=\"")).unwrap().1.split('"').next().unwrap().parse().unwrap()
}

fn board_zoom(page: &str) -> f64 {
    page.split_once(" scale(").unwrap().1.split(')').next().unwrap().parse().unwrap()
}

const SENTENCE: &str = "Did not cover your mouth when you coughed on the bus to school";

#[test]
fn a_sentence_stands_whole_in_its_cell_or_else_in_the_key() {
    for (board, place) in [("6 x 6", format!("31 →19 {SENTENCE} 32")), ("12 x 12", format!("On 31: {SENTENCE}"))] {
        let page = words(&pages(&format!("board {board}; snake 31 -> 19 \"{SENTENCE}\""), &[])[0]);
        assert!(page.contains(&place) && page.matches("cover").count() == 1 && !page.contains('…'), "{page}");
    }
    let long = "word ".repeat(300);
    for rules in [
        format!("label 2 \"{long}\""),
        format!("cell 2 \"{long}\": skip 1"),
        format!("label 0 \"{long}\""),
        format!("game \"{long}\""),
    ] {
        let rules = format!("board 9; {rules}");
        assert!(words(&pages(&rules, &[])[0]).contains(long.trim()), "{rules}");
        let terminal = Folder::with_game(&rules).snl(&["render", "game.snl"]).ok();
        assert!(terminal.split_whitespace().collect::<Vec<_>>().join(" ").contains(long.trim()), "{rules}");
    }
}

#[test]
fn a_long_key_moves_on_and_leaves_the_board_its_size() {
    let notes = |count| format!("extends classic\n{}", "note \"One more thing to keep in mind.\"\n".repeat(count));
    let [short, long, longer] = [0, 20, 300].map(|count| pages(&notes(count), &["--pages", "1x1"]));
    assert_eq!([short.len(), long.len()], [1, 2]);
    assert_eq!(board_zoom(&short[0]), board_zoom(&long[0]));
    assert_eq!(words(&longer.concat()).matches("One more thing").count(), 300);
}

#[test]
fn mono_has_only_greys() {
    for example in ["colour-race", "healthy-habits", "pick-a-die"] {
        let file = repository(&format!("examples/{example}.snl"));
        let is_grey = |rest: &str| rest[..2] == rest[2..4] && rest[..2] == rest[4..6];
        let has_colour = |flags: &[&str]| {
            let svg =
                Folder::new().snl(&[&["render", file.to_str().unwrap(), "--kit", "-o", "-"], flags].concat()).ok();
            !svg.split("=\"#").skip(1).all(is_grey)
        };
        assert!(has_colour(&[]) && !has_colour(&["--mono"]), "{example}");
    }
    // Only a shape can tell these apart.
    let cell = |colour| {
        pages(&format!("board 4; label 2 \"Cake\"; colour 2 {colour}"), &["--mono"])[0]
            .split("How to play")
            .next()
            .unwrap()
            .to_string()
    };
    assert_ne!(cell("red"), cell("blue"));
}

#[test]
fn the_dice_match_the_rules() {
    // Pips and sectors.
    for (rules, expected) in [
        ("", (21, 0)),
        ("dice 2d6", (42, 0)),
        ("dice d3", (12, 0)),
        ("spinner 1..6", (0, 6)),
        ("dice d8; cell 3: forward d4", (0, 12)),
        ("deck moves { card \"One\" value 1 }; dice moves", (0, 0)),
    ] {
        let kit = pages(&format!("board 20; {rules}"), &["--kit"]).concat();
        assert_eq!((kit.matches("\"pip\"").count(), kit.matches("\"sector\"").count()), expected, "{rules}");
    }
    assert!(words(&pages("board 9; dice d[0, 7]", &["--kit"])[1]).ends_with("0 0 0 7 7 7"));
}

#[test]
fn each_card_has_its_back_behind_it_and_its_answer_elsewhere() {
    let rules = r#"board 9
        deck sums { card "7 x 8?" x 20 answer "56", "fifty-six" }
        deck luck { card "Wind" x 2: forward 2 }
        cell 2: if ask sums { draw luck } else if ask "Legs on a spider?" answer 8 { skip 1 }"#;
    for (paper, width) in [("a4", 1190.56), ("letter", 1224.0), ("a3", 1683.78)] {
        let kit = pages(rules, &["--kit", "--paper", paper]);
        let cards = |page: &str, side: &str| -> Vec<(f64, f64)> {
            let centre = |card: &str| {
                (number(card, "x") + number(card, "width") / 2.0, number(card, "y") + number(card, "height") / 2.0)
            };
            page.lines().filter(|line| line.contains(&format!("class=\"{side}\""))).map(centre).collect()
        };
        let mut count = 0;
        for sheet in kit.chunks_exact(2) {
            let (fronts, backs) = (cards(&sheet[0], "front"), cards(&sheet[1], "back"));
            assert_eq!(fronts.len(), backs.len());
            assert!(
                fronts
                    .iter()
                    .zip(&backs)
                    .all(|(front, back)| (front.0 + back.0 - width).abs() < 0.3 && front.1 == back.1)
            );
            count += fronts.len();
        }
        assert_eq!(count, 22);
        let (answers, rest) = kit.split_last().unwrap();
        assert_eq!(words(answers), "Answers Sums 1 7 x 8? → 56 or fifty-six In the rules Legs on a spider? → 8");
        let rest = words(&rest.concat());
        assert!(rest.contains("Wind Go forward 2 cells.") && !rest.contains("56"));
    }
}

#[test]
fn a_card_grows_with_its_text_and_never_cuts_it() {
    for (length, width, page) in [(3, 346.0, 2), (100, 519.0, 2), (400, 1038.0, 2), (1500, 346.0, 4)] {
        let text = "word ".repeat(length);
        let kit =
            pages(&format!("board 9; deck pile {{ card \"{text}\" }}; cell 2: if ask pile {{ skip 1 }}"), &["--kit"]);
        assert_eq!(number(kit[2].lines().find(|line| line.contains("\"front\"")).unwrap(), "width"), width, "{length}");
        assert_eq!(words(&kit[page..].concat()).matches("word").count(), length);
    }
}

#[test]
fn a_poster_has_every_cell_and_marks_to_join_it() {
    let (page, poster) = (pages("extends classic", &["--pages", "1x1"]), pages("extends classic", &["--pages", "2X3"]));
    assert_eq!(poster.len(), 7);
    let sheets = words(&poster[..6].concat());
    assert!((1..=100).all(|cell| sheets.contains(&format!(" {cell} "))) && sheets.contains("Row 3, column 2."));
    assert!(poster[1..6].iter().all(|sheet| sheet.contains("stroke-dasharray")));
    assert!(board_zoom(poster[0].split_once("scale(2.0").unwrap().1) > 1.8 * board_zoom(&page[0]));
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let render = |rules, flags: &[&str]| Folder::with_game(rules).snl(&[&["render", "game.snl"], flags].concat());
    assert!(render("board 9", &["--kit"]).fails(2).contains("--kit makes pages to print"));
    assert!(render("board 9", &["--answers", "back", "-o", "-"]).fails(2).contains("--kit"));
    assert!(render("board 9", &["--pages", "4", "-o", "-"]).fails(2).contains("as in 2x2"));
    assert!(render("board 9", &["--pages", "0x9", "-o", "-"]).fails(2).contains("1 to 8 sheets"));
    let many = "board 9; deck pile { card \"A\" x 1000; card \"B\" x 1000; card \"C\" }; cell 2: draw pile";
    assert!(render(many, &["--kit", "-o", "-"]).fails(1).contains("2,001 cards are too many"));
}

/// A game that asks these cards.
fn quiz(cards: &str) -> String {
    format!("board 9; on roll: if not ask quiz {{ stay }}\ndeck quiz {{ {cards} }}")
}

/// Where the line with just this text stands.
#[track_caller]
fn spot(page: &str, text: &str) -> (f64, f64) {
    let line = page.lines().find(|line| line.ends_with(&format!(">{text}</text>"))).unwrap();
    (number(line, "x"), number(line, "y"))
}

#[test]
fn a_card_letters_its_options_and_the_sheet_gives_the_right_ones() {
    let kit = pages(&quiz(r#"card "Even?" options "4", "3", "8" answer "4", "8""#), &["--kit"]);
    assert!(words(&kit[2]).ends_with("Even? A 4 B 3 C 8"));
    assert_eq!(words(&kit[4]), "Answers Quiz 1 Even? → A: 4 or C: 8");
    // However many and long they are, they stand whole, on the card or else on the sheet.
    for (length, page) in [(1, 2), (8, 2), (300, 4)] {
        let options: Vec<String> = (0..10).map(|place| format!("\"{}{place}\"", "word ".repeat(length))).collect();
        let kit = pages(&quiz(&format!("card \"Which?\" picture \"🐊\" options {}", options.join(", "))), &["--kit"]);
        assert_eq!(words(&kit[page..].concat()).matches("word").count(), 10 * length);
        assert!(words(&kit[2]).contains('🐊'));
    }
}

#[test]
fn a_card_keeps_its_line_breaks() {
    let front = &pages(&quiz(r#"card "Add:\n1 + 2\n\nQuickly""#), &["--kit"])[2];
    let [first, second, third] = ["Add:", "1 + 2", "Quickly"].map(|line| spot(front, line).1);
    assert!(((third - second) / (second - first) - 2.0).abs() < 0.1);
}

#[test]
fn answers_can_be_on_the_backs() {
    let long = "word ".repeat(1500);
    let cards = format!(r#"card "Peru?" answer "Lima"; card "Ghana?" answer "Accra"; card "Say" answer "{long}""#);
    let rules = quiz(&cards) + r#"; cell 2: if ask "Nepal?" answer "Kathmandu" { forward 1 }"#;
    let kit = pages(&rules, &["--kit", "--answers", "back"]);
    for (question, answer) in [("Peru?", "Lima"), ("Ghana?", "Accra")] {
        let (front, back) = (spot(&kit[2], question), spot(&kit[3], answer));
        assert!((front.0 + back.0 - 1190.56).abs() < 0.3 && (front.1 - back.1).abs() < 30.0);
    }
    let sheet = words(&kit[4..].concat());
    assert!(sheet.starts_with("Answers Quiz 3 Say → word") && sheet.ends_with("In the rules Nepal? → Kathmandu"));
    assert_eq!(pages(&quiz(r#"card "Peru?" answer "Lima""#), &["--kit", "--answers", "back"]).len(), 4);
}

#[test]
fn every_question_is_on_the_sheet_and_no_answer_in_the_key() {
    let sum = r#"effect sum(a, b) { let c = a + b; if ask "{a} + {b}?" answer c { forward 1 } }"#;
    let given = r#"effect given(right) { if not ask "Dozens?" answer right { say "It is {right}" } }"#;
    let picked = r#"effect q(n) { if n == 1 and ask "One?" answer "x71" { skip 1 } else if n > 1 and ask "Two?" answer "x72" { skip 2 } }"#;
    for (rules, expected) in [
        ("cell 2: sum(300, 412); cell 3: sum(1, 2); cell 4: sum(1, 2)", "300 + 412? → 712 1 + 2? → 3"),
        ("effect twice(n): sum(n, n * 1); on roll 6: twice(356)", "356 + 356? → 712"),
        (r#"deck pile { card "Go": sum(700, 12) }; cell 2: draw pile"#, "700 + 12? → 712"),
        (r#"cell 2: choose "Dare?" { "Yes": sum(7, 705); "No" {} }"#, "7 + 705? → 712"),
        ("cell 2: given(712)", "Dozens? → 712"),
        (r#"effect pass(n) "Answer!": given(n); cell 2: pass(712)"#, "Dozens? → 712"),
        ("cell 2: q(2)", "Two? → x72"),
        (r#"cell 2: if ask "Double it" answer (2 * roll) { skip 1 }"#, "Double it → 2 times your roll"),
    ] {
        let kit = pages(&format!("board 9\n{sum}\n{given}\n{picked}\n{rules}"), &["--kit"]);
        let (sheet, rest) = kit.split_last().unwrap();
        assert_eq!(words(sheet), format!("Answers In the rules {expected}"), "{rules}");
        let rest = words(&rest.concat());
        assert!(!rest.contains("712") && !rest.contains("x7"), "{rules}: {rest}");
    }
}

#[test]
fn questions_that_multiply_are_cut_short() {
    let effects: String =
        (1..=14).map(|n| format!("effect e{n}(n) {{ e{0}(2 * n); e{0}(2 * n + 1) }}\n", n - 1)).collect();
    let rules = format!("board 9; effect e0(n): if ask \"{{n}}?\" answer n {{ skip 1 }}\n{effects}cell 2: e14(1)");
    assert!(words(&pages(&rules, &["--kit"]).concat()).ends_with("… and more in the rule file."));
}

#[test]
fn an_arrow_points_along_the_question() {
    for (question, answer, expected) in [
        ("מה?", "זה", "\u{202B}מה? \u{200F}←\u{200F} זה\u{202C}"),
        ("מה cat?", "dog", "\u{202B}מה cat? \u{200F}←\u{200F} dog\u{202C}"),
        ("Say מה", "זה", "Say מה \u{200E}→\u{200E} זה\u{200F}"),
    ] {
        let kit = pages(&quiz(&format!("card \"{question}\" answer \"{answer}\"")), &["--kit"]);
        assert_eq!(words(&kit[4]), format!("Answers Quiz 1 {expected}"));
    }
    let front = &pages(&quiz(r#"card "מה?" options "1", "2""#), &["--kit"])[2];
    assert!(spot(front, "B").0 > spot(front, "2").0, "options hang from the right");
}

#[test]
fn a_card_shows_its_colour_or_the_one_that_it_leads_to() {
    let effects = "effect mud: goto next(brown); effect hop(to): goto to
        effect pick(n) { if n == 1 { goto next(red) } else { goto next(brown) } }";
    for (card, expected) in [
        (": goto next(brown)", "Brown · "),
        (": goto previous(brown)", "Brown · "),
        (r#"{ say "Splash"; mud }"#, "Brown · "),
        (": hop(next(brown))", "Brown · "),
        (": pick(1)", "Red · "),
        (": pick(2)", "Brown · "),
        (": if roll > 1 { mud }", "Brown · "),
        ("{ goto next(red); mud }", "Red and brown · "),
        ("colour red: mud", "Red · "),
        (": pick(roll)", ""),
        (": forward 2", ""),
    ] {
        let rules = format!(
            "board 9; colour 4 red; colour 6 brown; {effects}\ndeck pile {{ card \"Go\" {card} }}; cell 2: draw pile"
        );
        let front = |flags: &[&str]| pages(&rules, flags).into_iter().find(|page| page.contains("\"front\"")).unwrap();
        assert!(words(&front(&["--kit", "--mono"])).contains(&format!("lines. {expected}Pile 1 Go")), "{card}");
        assert_eq!(front(&["--kit"]).contains("#c49a6c"), expected.to_lowercase().contains("brown"), "{card}");
    }
}

#[test]
fn a_counter_of_up_to_a_hundred_values_has_a_track() {
    let rules = "board 9; players 2; counter gems -1..2 = 1; shared counter pot 1..100; counter big 0..100";
    let kit = words(&pages(rules, &["--kit"])[1..].concat());
    assert!(kit.contains("Put it on 1, and move it as the count changes. -1 0 1 2 1 2 "), "{kit}");
    assert!(kit.contains(&(1..=100).map(|value| format!(" {value}")).collect::<String>()) && !kit.contains("big"));
    let run = Folder::with_game(rules).snl(&["render", "game.snl", "--kit", "-o", "-"]);
    assert_eq!(run.stderr, "note: the kit has no track for `big`: a track has at most 100 numbers\n");
}

#[test]
fn a_deck_is_called_by_its_title() {
    let rules = r#"board 9; dice moves; deck moves "Pasos_1" { card "Uno" value 1 }
        deck luck "suerte" { card "Viento": forward 2 }; cell 2: draw luck
        deck quiz "Preguntas" { card "¿Perú?" answer "Lima" }; cell 3: if ask quiz { forward 1 }; language es"#;
    let kit = words(&pages(rules, &["--kit"]).concat());
    assert!(["«Pasos_1»", "2 suerte", "«Preguntas»", "Respuestas Preguntas"].iter().all(|title| kit.contains(title)));
    assert!(!["moves", "luck", "quiz"].iter().any(|name| kit.to_lowercase().contains(name)), "{kit}");
}

#[cfg(feature = "print")]
mod as_png {
    use super::*;

    #[test]
    fn each_page_is_a_file_with_clear_margins() {
        let folder = Folder::with_game(&(quiz(r#"card "Peru?" x 18 answer "Lima""#) + "; counter c 0..9"));
        folder.snl(&["render", "game.snl", "-o", "a.png", "--kit", "--answers", "back", "--paper", "letter"]).ok();
        assert!(!folder.path("a.png").exists() && !folder.path("a-5.png").exists());
        for page in 1..=4 {
            let pixels = image::open(folder.path(&format!("a-{page}.png"))).unwrap().into_rgba8();
            assert_eq!(pixels.dimensions(), (2448, 3168));
            // Half an inch is 144 pixels.
            let white = [255; 4 * 2448];
            for (y, row) in pixels.chunks(white.len()).enumerate() {
                let margin = if (144..3168 - 144).contains(&y) { &white[..4 * 144] } else { &white };
                assert!(row.starts_with(margin) && row.ends_with(margin), "page {page}, row {y}");
            }
        }
    }

    #[test]
    fn a_page_replaces_only_a_page() {
        let folder = Folder::with_game("board 4");
        let render = || folder.snl(&["render", "game.snl", "--kit", "-o", "a.png"]);
        image::RgbImage::new(1, 1).save(folder.path("a-2.png")).unwrap();
        assert!(render().fails(2).contains("would replace a-2.png, which snl did not make"));
        assert!(!folder.path("a-1.png").exists());
        std::fs::rename(folder.path("a-2.png"), folder.path("a-3.png")).unwrap();
        assert!(render().stderr.contains("from a-1.png to a-2.png\nnote: a-3.png was there before"));
        render().ok();
        assert_eq!(image::image_dimensions(folder.path("a-3.png")).unwrap(), (1, 1));
    }
}
