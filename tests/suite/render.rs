//! `snl render`: the board in each format, and the key.

use crate::common::{Folder, repository};

/// Uses every setting, handler, action and kind of expression.
const EVERYTHING: &str = r#"game "Everything"
board 41
start 1
goal 40
players 2..5
dice d6 and d4 max
dice d[0, 1, 1] at 36..39
enter on doubles, any 1
overshoot goto 20
chain off
collision swap except 2..4, 9
finish all
counter gold 0..9 = 2
shared counter gate_open 0..1
ladder 3 -> 17
snake 35 -> 17, 41 -> 1
on roll 1, 2 times 2: end turn
on roll 4..6 at 10..12 { steps += 1; if die(1) == die(2) { stay } }
on roll 5: steps = roll * 2
on land at 7, 17: gold += 1
on ladder: if not (gold > 0 and gate_open == 1) { goto destination - 1 }
on snake: goto previous(ladder)
on collision: with occupants { gold -= 1; skip 1 }
effect toll(n): if gold >= n and ask "Pay {n}?" { gold -= n } else if seat in [1, 3..5] { cancel move } else { back n }
effect leap(n) { let half = n / 2; forward max(half, 1) quietly }
cell 5: toll(2)
cell 6: leap(position mod 4)
cell 8: swap with leader
cell 13: hold until relieved or 3 turns
cell 14: hold until roll 5, 6
cell 15: eliminate
cell 16: roll again
cell 18, 30: goto 25
cell 19: back 2d6 min
cell 21: say "Hello, {player}"
cell 22 { if position == leader { with last: forward 3 }; cancel turn }
cell 23: skip gold turns
label 5 "The old toll bridge"
label 24 "Rumpelstiltskin"
"#;

#[track_caller]
fn svg(rules: &str) -> String {
    Folder::with_game(rules).snl(&["render", "game.snl", "-o", "-"]).ok()
}

/// What each `<text>` element holds.
fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect()
}

#[test]
fn the_terminal_shows_the_board_and_the_key() {
    let folder = Folder::with_game(EVERYTHING);
    insta::assert_snapshot!("goose", folder.snl(&["render", "goose"]).ok());
    insta::assert_snapshot!("everything", folder.snl(&["render", "game.snl"]).ok());
}

#[test]
fn every_cell_has_its_number_whatever_the_count() {
    for layout in ["zigzag", "spiral"] {
        for cells in [2, 3, 7, 37, 100, 211] {
            let svg = svg(&format!("board {cells}; layout {layout}"));
            let numbers: Vec<u32> = texts(&svg).iter().filter_map(|text| text.parse().ok()).collect();
            assert_eq!(numbers, Vec::from_iter(1..=cells));
        }
    }
}

#[test]
fn every_jump_is_drawn_and_says_where_it_leads() {
    let svg = svg("extends classic");
    assert_eq!((svg.matches(r#"class="snake""#).count(), svg.matches(r#"class="ladder""#).count()), (10, 9));
    assert!(texts(&svg).windows(2).any(|pair| pair == ["28", "→84"]));
}

#[test]
fn every_example_is_drawn() {
    let files = repository("examples").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension() == Some("snl".as_ref())).collect();
    assert!(!files.is_empty());
    for file in files {
        let run = Folder::new().snl(&["render", file.to_str().unwrap(), "-o", "-"]);
        assert_eq!(run.stderr, "");
        assert!(texts(&run.stdout).contains(&"How to play") && !run.stdout.contains("NaN"), "{file:?}");
    }
}

#[test]
fn labels_stay_text() {
    let rules = "game \"</title>&\"; board 9; label 2 \"<b>&\"; label 3 \"साँप\"; label 4 \"a\u{1b}[2J\"";
    let svg = svg(rules);
    assert!(svg.contains("<title>&lt;/title&gt;&amp;</title>"));
    for label in ["&lt;b&gt;&amp;", "साँप", "a\u{FFFD}[2J"] {
        assert!(texts(&svg).contains(&label), "{label}");
    }
    let terminal = Folder::with_game(rules).snl(&["render", "game.snl", "--color", "always"]).ok();
    assert!(terminal.contains("a\u{FFFD}[2J") && terminal.contains("\u{1b}[1m"));
}

/// The key as one line.
fn key(rules: &str) -> String {
    let shown = Folder::with_game(rules).snl(&["render", "game.snl"]).ok();
    shown.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_key_says_what_the_engine_does() {
    for (rules, said) in [
        ("on roll 6 times 2: cancel turn", "When you roll 6 twice in a row in one turn: end"),
        ("effect push(n): forward n; on snake: push(2)", "snake: go forward 2 cells, instead of the slide."),
        ("effect push(n): forward n; on snake: push(roll)", "is your roll. Such a move is instead of the slide."),
        ("effect a(n): b(n); effect b(n): back n; on roll 1: a(roll)", "Such a move is instead of your usual move."),
        ("on snake: with others: back 1", "players must go back 1 cell; nothing happens there. -"),
        ("on collision: forward 2", "player: go forward 2 cells; nothing happens there."),
        ("effect push(n): back n; on collision: push(roll)", "; nothing happens where it leads."),
        ("collision swap", "they go to the cell you came from; nothing happens there."),
        ("cell 5: swap with last", "furthest behind; nothing happens there."),
        ("cell 5 { skip 1; skip 2 }", "On 5: miss 2 turns."),
        ("cell 5: skip 1; on land at 5..6: skip 2", "Turns to miss do not add up"),
        ("cell 5 { roll again; roll again }", "On 5: roll again."),
        (r#"cell 5 { say "Plank"; forward 2 }"#, "On 5: say “Plank” and go forward 2 cells."),
        ("cell 5 { cancel turn; skip 1 }", "On 5: end your turn back where it began."),
        ("cell 5 { skip 1; cancel move }", "On 5: miss a turn and undo all that this roll has done."),
        ("cell 5 { hold until roll 6; forward 2 }", "On 5: go forward 2 cells."),
        ("on roll 3: hold until roll 6", "But your usual move still follows, and that ends the wait."),
        ("on roll 3 { hold until roll 6; stay }", "wait until you roll 6 and do not move. ▼"),
        ("cell 5: hold until roll 6; cell 6: with others: back 1", "A player who is moved need wait no longer."),
        ("cell 5 { roll again; end turn }", "On 5: take no extra roll."),
        ("on roll 6: roll again; cell 6: skip 1", "or miss a turn gets no extra roll."),
        ("cell 5 { eliminate; forward 2 }", "On 5: leave the game."),
        ("on collision: back 1; collision send home", "If you then still share the cell, they go back"),
        ("on roll 3: with leader: back 1", "If that player is you, this is instead of your usual move."),
        ("cell 3: goto 7 quietly; collision block", "; nothing happens there, unless you land on another player."),
        ("effect to(n): goto n; cell 5: to(99)", "go to 20."),
        ("let n = 2; cell 5: back n * n", "On 5: go back 4 cells."),
        ("spinner 0..9", "Take turns to spin one spinner marked 0 to 9 and move"),
        (
            "before roll at 3: throw 2d4 max",
            "Before each roll from 3: roll two 4-sided dice this time, counting the highest.",
        ),
        (
            "pieces 2; before roll at 5..9: throw d4",
            "Before each roll while all your pieces that are not home stand on 5 to 9: roll",
        ),
        (r#"cell 5: if ask "Peru?" answer "Lima" { skip 1 }"#, "if you give the right answer to “Peru?”, miss"),
        ("before roll: throw d4; before roll at 3: throw d8", "the last one counts."),
        (
            r#"cell 5: choose "Go?" { "Yes" if roll > 1: forward 2; "No" {} }"#,
            "On 5: - Choose your answer to “Go?”: - “Yes”, only if your roll is more than 1: go forward 2 cells. - “No”: carry on as usual.",
        ),
        (r#"cell 5: choose "Go?" { "Yes": forward 2 }"#, "On 5: go forward 2 cells."),
        (
            r#"cell 5: back choose "How far?" 1..roll"#,
            "go back by the number from 1 to your roll that you choose for “How far?”.",
        ),
        (r#"let n = 6; on roll n "a {n} is lucky!": roll again"#, "cells. - a 6 is lucky! ▼"),
        (r#"effect croc "Run!": back 2; cell 5: croc"#, "On 5, “Croc”: Run! - If"),
        (r#"effect croc "Run!": back 2; on snake: croc"#, "The “croc” rule: Run!"),
        (r#"let n = 2; note "First of {n}."; note "{{Second}}""#, "wins. - First of 2. - {Second}"),
        ("cell 5: forward (roll + 1) * seat", "go forward by the product of the sum of your roll and 1 and your place"),
        ("cell 5: forward roll + 1 - seat", "go forward by your roll plus 1 minus your place"),
        (
            "cell 5: if roll == 1 and not (seat > 1 and from > 2) { skip 1 }",
            "On 5: - If all of these are true: - Your roll is 1. - Your place in the turn order is at most 1 or the cell you came from is at most 2. - Then, miss a turn.",
        ),
        (
            r#"cell 5 { let card = d4; if card == 1 { if ask "{player}: {card} + 1?" answer 2 { back 1 } } }"#,
            "On 5: - Roll one 4-sided die and call the result “card”. - If “card” is 1: - If you give the right answer to “___: ___ + 1?”, with your name and “card” in the gaps, go back 1 cell.",
        ),
    ] {
        let key = key(&format!("board 20; snake 12 -> 2; {rules}"));
        assert!(key.contains(said) && !key.contains(['(', '[']), "{rules}: {key}");
    }
    assert!(!key("board 20; cell 5: skip 1; cell 9: skip 2").contains("add up"));
}

#[test]
fn the_key_tells_once_of_cards_that_lead_to_their_colour() {
    let game = |more: &str| {
        key(&format!(
            r#"board 20; colour 3, 9 red; colour 4 blue; colour 5 green; dice pile; effect hop(to): goto to; {more}
            deck pile {{
              card "R" x 2: goto next(red); card "Rose": hop(next(red)); card "B": hop(next(blue)); card "G": goto next(green)
              card "RR" {{ goto next(red) quietly; goto next(red) }}
            }}"#
        ))
    };
    let told = "“R” or “Rose”, 3 cards: go to the next red cell. - “B” or “G”, 2 cards: the same, with the colour of the \
                card. - “RR”, 1 card: go to the second red cell ahead.";
    assert!(game("").contains(told), "{}", game(""));
    assert!(game("collision swap").contains("next red cell; nothing happens there, unless you land on another player"));
}

#[test]
fn a_game_with_an_error_is_drawn_with_a_note() {
    let notes = |rules: &str| {
        let run = Folder::with_game(&format!("board 20; ladder 7 -> 12; {rules}")).snl(&["render", "game.snl"]);
        assert!(run.status == 0 && run.stdout.contains("Finish"));
        run.stderr
    };
    assert_eq!(notes("effect idle: skip 1"), "");
    for faulty in ["cell 12: back 5", "effect idle: skip 1; deny unused"] {
        assert!(notes(faulty).starts_with("note: this game has an error: "), "{faulty}");
    }
    assert!(notes(r#"picture 2 "cat.png""#).starts_with("note: the picture `cat.png` is left out"));
}

#[test]
fn an_emoji_is_large_and_leaves_a_cell_its_words() {
    let rules = r#"board 4 x 4; snake 9 -> 2 "Snap"; picture 9 "🐊""#;
    let svg = svg(rules);
    assert!(texts(&svg).windows(3).any(|texts| texts == ["9", "→2", "Snap"]));
    let emoji = svg.lines().find(|line| line.contains('🐊')).unwrap();
    assert!(emoji.split("font-size=\"").nth(1).unwrap().split('"').next().unwrap().parse::<f64>().unwrap() > 35.0);
    assert!(key(rules).contains("9 🐊"));
}

#[test]
fn a_long_text_stands_in_the_key_once() {
    let speech = format!(r#"say "Beware{}""#, " of the dog".repeat(50));
    let labels = r#"label 1 "A"; label 2 "B""#;
    for rules in [format!("effect dog: {speech}; cell 1: dog; cell 2 {{ dog; dog }}"), format!("cell 1, 2: {speech}")] {
        assert_eq!(key(&format!("board 9; {labels}; {rules}")).matches("Beware").count(), 1);
    }
}

#[test]
fn effects_that_multiply_do_not_swell_the_key() {
    let effects: String = (1..=14).map(|n| format!("effect e{n} {{ e{0}; e{0} }}\n", n - 1)).collect();
    let rules = format!("board 9; effect e0: skip 1\n{effects}cell 2: e14");
    let text = Folder::with_game(&rules).snl(&["render", "game.snl"]).ok();
    assert!(text.contains("The “e13” rule") && text.contains("miss a turn") && text.len() < 4000, "{text}");
}

#[test]
fn heat_shows_how_often_each_cell_is_landed_on() {
    let folder = Folder::with_game("board 4 x 1; dice d2; overshoot win");
    let text = folder.snl(&["render", "game.snl", "--heat"]).ok();
    assert!(
        text.lines().any(|line| line.trim_matches('│').split_whitespace().eq(["0.50", "0.75", "0.62", "1.00"])),
        "{text}"
    );
    let svg = folder.snl(&["render", "game.snl", "--heat", "-o", "-"]).ok();
    assert!(texts(&svg).windows(2).any(|pair| pair == ["2", "0.75"]) && svg.contains("Landings on each cell"));
}

#[test]
fn a_game_that_cannot_be_won_is_still_drawn() {
    let folder = Folder::with_game("board 9; dice d[2, 4]");
    let run = folder.snl(&["render", "game.snl", "--heat"]);
    assert!(run.stderr.contains("cannot end"));
    assert!(run.ok().contains("Finish"));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let folder = Folder::with_game("board 10001");
    assert!(folder.snl(&["render", "game.snl", "-o", "a.svg"]).fails(1).contains("the limit is 10,000"));
    assert!(!folder.path("a.svg").exists());
    assert!(folder.snl(&["render", "classic", "-o", "a.jpg"]).fails(2).contains(".svg, .png or .pdf"));
    assert!(folder.snl(&["render", "classic", "--paper", "letter"]).fails(2).contains("PDF"));
    assert!(folder.snl(&["render", "classic", "-o", "no/a.svg"]).fails(2).contains("no folder"));
}

#[cfg(not(feature = "print"))]
#[test]
fn printing_needs_its_feature() {
    assert!(Folder::new().snl(&["render", "classic", "-o", "a.pdf"]).fails(2).contains("--features print"));
}

#[cfg(feature = "print")]
mod print {
    use super::*;

    #[track_caller]
    fn file(rules: &str, name: &str, flags: &[&str]) -> (Vec<u8>, String) {
        let folder = Folder::with_game(rules);
        let run = folder.snl(&[&["render", "game.snl", "-o", name], flags].concat());
        assert_eq!(run.status, 0, "{}", run.stderr);
        (std::fs::read(folder.path(name)).unwrap(), run.stderr)
    }

    /// The size of each page.
    fn pages(pdf: &[u8]) -> Vec<String> {
        let size = |rest: &str| rest.split(['[', ']']).nth(1).unwrap().to_string();
        String::from_utf8_lossy(pdf).split("/MediaBox").skip(1).map(size).collect()
    }

    #[test]
    fn a_png_is_wide_enough_to_print() {
        let (png, notes) = file("board 4 x 1; label 2 \"Змея\"", "a.PNG", &[]);
        assert_eq!((&png[1..4], &png[16..20], &*notes), (&b"PNG"[..], &2200u32.to_be_bytes()[..], ""));
    }

    #[test]
    fn a_pdf_has_the_size_of_its_paper() {
        assert_eq!(pages(&file("extends goose", "a.pdf", &[]).0), ["0 0 595.28 841.89"]);
        assert_eq!(pages(&file("extends classic", "a.pdf", &["--paper", "letter"]).0), ["0 0 612 792"]);
        assert_eq!(pages(&file("extends classic", "a.pdf", &["--paper", "A3"]).0), ["0 0 841.89 1190.55"]);
        assert_eq!(
            pages(&file("board 12 x 2", "a.pdf", &[]).0),
            ["0 0 841.89 595.28"],
            "a wide board lies on its side"
        );
    }

    #[test]
    fn a_long_key_gets_its_own_page() {
        assert_eq!(pages(&file(EVERYTHING, "a.pdf", &[]).0).len(), 2);
    }

    #[test]
    fn a_character_without_a_font_gets_a_note() {
        // Unicode has not assigned this one.
        let (_, notes) = file("board 4; label 2 \"a\u{50000}\"", "a.pdf", &[]);
        assert!(notes.contains("no font on this computer has `\u{50000}`"), "{notes}");
    }
}

#[test]
fn the_key_tells_of_pieces_cards_colours_and_rounds() {
    let folder = Folder::with_game(&std::fs::read_to_string(repository("tests/promises/table.snl")).unwrap());
    folder.write("table.csv", "question\nWhy?\nHow?");
    insta::assert_snapshot!(folder.snl(&["render", "game.snl"]).ok());
}

#[cfg(feature = "print")]
mod pictures {
    use std::io::Cursor;

    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;
    use image::{ImageFormat, Rgb, RgbImage, RgbaImage};

    use super::*;

    /// Red on the left, and blue on the right.
    fn flag(width: u32, format: ImageFormat) -> Vec<u8> {
        let pixels =
            RgbImage::from_fn(width, width / 2, |x, _| Rgb(if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] }));
        let mut bytes = vec![];
        pixels.write_to(&mut Cursor::new(&mut bytes), format).unwrap();
        bytes
    }

    fn in_svg(elements: &str) -> String {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{elements}</svg>"#)
    }

    /// The picture as a drawing holds it, or else the note.
    #[track_caller]
    fn held(file: impl AsRef<[u8]>, flags: &[&str]) -> Result<RgbaImage, String> {
        let folder = Folder::with_game(r#"board 6 x 6; picture 7 "p""#);
        folder.write("p", file).write("beside.png", flag(8, ImageFormat::Png));
        let run = folder.snl(&[&["render", "game.snl", "-o", "-"], flags].concat());
        assert_eq!(run.status, 0, "{}", run.stderr);
        let data = run.stdout.split_once(";base64,").ok_or(run.stderr)?.1.split('"').next().unwrap();
        Ok(image::load_from_memory(&STANDARD.decode(data).unwrap()).unwrap().into_rgba8())
    }

    fn is_blank(pixels: &RgbaImage) -> bool {
        pixels.pixels().all(|pixel| pixel[3] == 0)
    }

    #[test]
    fn a_picture_is_stored_once() {
        let rules =
            r#"board 100; picture 1..100 "p"; deck pile { card "Go" x 40 picture "p": skip 1 }; cell 2: draw pile"#;
        let square = in_svg(r#"<rect width="100" height="100"/>"#).into_bytes();
        for file in [flag(64, ImageFormat::Png), flag(64, ImageFormat::Jpeg), square] {
            let folder = Folder::with_game(rules);
            let svg = folder.write("p", file).snl(&["render", "game.snl", "--kit", "-o", "-"]).ok();
            assert_eq!((svg.matches("data:image/").count(), svg.matches("<use ").count()), (1, 140));
            folder.snl(&["render", "game.snl", "--kit", "-o", "a.pdf"]).ok();
            let pdf = String::from_utf8_lossy(&std::fs::read(folder.path("a.pdf")).unwrap()).replace(' ', "");
            assert_eq!(pdf.matches("/Subtype/Image").count(), 1);
        }
    }

    #[test]
    fn a_png_shows_the_picture_and_in_mono_only_greys() {
        let folder = Folder::with_game(r#"board 4 x 1; picture 2 "p""#);
        let drawn = |flags: &[&str]| {
            folder.snl(&[&["render", "game.snl", "-o", "a.png"], flags].concat()).ok();
            image::open(folder.path("a.png")).unwrap().into_rgb8()
        };
        folder.write("p", flag(64, ImageFormat::Png));
        assert!(drawn(&[]).pixels().filter(|pixel| pixel.0 == [0, 0, 255]).count() > 10_000);
        assert!(drawn(&["--mono"]).pixels().all(|&Rgb([red, green, blue])| red == green && green == blue));
        assert_eq!(held(flag(64, ImageFormat::Png), &["--mono"]).unwrap()[(0, 0)].0, [54, 54, 54, 255]);
    }

    #[test]
    fn a_photograph_is_turned_upright_and_made_smaller() {
        let jpeg = flag(800, ImageFormat::Jpeg);
        let turned_right = b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let pixels = held([&jpeg[..2], turned_right, &jpeg[2..]].concat(), &[]).unwrap();
        assert!(pixels.width() < pixels.height() && pixels.height() < 400);
        assert!(pixels[(5, 5)][0] > 200 && pixels[(5, pixels.height() - 5)][2] > 200);
    }

    #[test]
    fn a_damaged_picture_is_left_out_with_a_note() {
        let mut png = flag(64, ImageFormat::Png);
        png[45..65].fill(7);
        assert_eq!(
            held(&png, &[]).unwrap_err(),
            "note: the picture on cell 7 is left out, because its data is damaged\n"
        );
        let folder = Folder::with_game(r#"board 4; deck pile { card "Go" picture "p": skip 1 }; cell 2: draw pile"#);
        let run = folder.write("p", png).snl(&["render", "game.snl", "--kit", "-o", "a.pdf"]);
        assert!(
            run.status == 0 && run.stderr.contains("the picture on card 1 of `pile` is left out"),
            "{}",
            run.stderr
        );
    }

    #[test]
    fn an_svg_picture_has_its_text_and_only_the_images_that_it_holds() {
        let image = |link: &str| in_svg(&format!(r#"<image href="{link}" width="100" height="100"/>"#));
        let holding = |file: &[u8]| image(&format!("data:image/png;base64,{}", STANDARD.encode(file)));
        assert!(!is_blank(&held(in_svg(r#"<text y="50" font-family="Unknown">Cat</text>"#), &[]).unwrap()));
        assert!(!is_blank(&held(holding(&flag(8, ImageFormat::Png)), &[]).unwrap()));
        assert!(is_blank(&held(image("beside.png"), &[]).unwrap()));
        assert!(held(holding(image("beside.png").as_bytes()), &[]).unwrap_err().contains("neither PNG nor JPEG"));
        let mut huge = flag(8, ImageFormat::Jpeg);
        let frame = huge.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
        huge[frame + 5..frame + 9].fill(30);
        assert!(held(holding(&huge), &[]).unwrap_err().contains("too many pixels"));
    }

    #[test]
    fn an_svg_picture_cannot_ask_for_hours_or_gigabytes() {
        let filtered = |filter: &str| {
            format!(r#"<filter id="f">{filter}</filter><rect width="99" height="99" filter="url(#f)"/>"#)
        };
        for elements in [
            filtered(r#"<feTurbulence baseFrequency="1" numOctaves="9999999"/>"#),
            filtered(r#"<feMorphology radius="90"/>"#),
            r##"<pattern id="p" width="9999" height="9999"><rect width="9" height="9"/></pattern>
                <rect width="99" height="99" fill="url(#p)"/>"##
                .into(),
            "<g/>".repeat(60_000),
            r#"<path d="M0 0L99 99" stroke="red" stroke-dasharray=".0002"/>"#.repeat(300),
            (1..12)
                .map(|n| {
                    let filled = format!(r##"<rect width="90" height="90" fill="url(#p{})"/>"##, n - 1).repeat(6);
                    format!(r#"<pattern id="p{n}" width="1" height="1">{filled}</pattern>{filled}"#)
                })
                .collect(),
        ] {
            assert!(held(in_svg(&elements), &[]).unwrap_err().contains("too complex"), "{elements:.60}");
        }
        assert!(!is_blank(&held(in_svg(&filtered(r#"<feGaussianBlur stdDeviation="3"/>"#)), &[]).unwrap()));
    }
}
