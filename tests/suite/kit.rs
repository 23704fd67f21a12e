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
    for (length, width, page) in [(3, 357.0, 2), (100, 536.0, 2), (400, 1072.0, 2), (1500, 357.0, 4)] {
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
    assert!(render("board 9", &["--pages", "2x2", "-o", "a.png"]).fails(2).contains("FILE.pdf"));
    assert!(render("board 9", &["--pages", "4", "-o", "-"]).fails(2).contains("as in 2x2"));
    assert!(render("board 9", &["--pages", "0x9", "-o", "-"]).fails(2).contains("1 to 8 sheets"));
    let many = "board 9; deck pile { card \"A\" x 1000; card \"B\" x 1000; card \"C\" }; cell 2: draw pile";
    assert!(render(many, &["--kit", "-o", "-"]).fails(1).contains("2,001 cards are too many"));
}
