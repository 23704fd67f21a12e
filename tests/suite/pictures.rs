//! Where pictures come from, and those that are left out. `kit.rs` and `render.rs` draw them.

use snl::{Game, Loader, Source};

use crate::common::Folder;

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="1"/></svg>"#;

/// The outline of a PNG, with no pixels in it.
fn png(side: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &side.to_be_bytes(), &side.to_be_bytes(), b"....IDAT....IEND...."].concat()
}

fn warnings(folder: &Folder) -> String {
    let run = folder.snl_in_little_memory(&["check", "game.snl", "--format", "short"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    (run.stdout + &run.stderr).lines().filter(|line| line.contains("picture_not_found")).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_bad_picture_is_named_once_with_its_cause() {
    for (bytes, cause) in [
        (b"not a picture".into(), "not a PNG, JPEG or SVG"),
        (b"GIF89a\x01\0\x01\0\0\0\0\0\0".into(), "not a PNG, JPEG or SVG"),
        (b"<html><svg/></html>".into(), "not a PNG, JPEG or SVG"),
        (vec![], "not a PNG, JPEG or SVG"),
        (png(6400), "more than 40 million pixels"),
        (png(u32::MAX), "more than 40 million pixels"),
        (png(8)[..34].into(), "cut short"),
        (SVG[..60].into(), "cut short"),
        (format!(r#"<!DOCTYPE svg [<!ENTITY a "aaa"><!ENTITY b "&a;&a;">]>{SVG}"#).into(), "entities"),
        (
            format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]><svg>{}</svg>"#, "a".repeat(99_999), "&a;".repeat(99_999))
                .into(),
            "entities",
        ),
        (b"<svg/>".into(), "browsers cannot show it"),
        ([png(8), vec![0; 11 << 20]].concat(), "larger than 10 MB"),
        (format!("<svg>{}", "<g>".repeat(200_000)).into(), "damaged"),
    ] {
        let folder = Folder::with_game("board 20\npicture 3 \"p\"\npicture 4 \"p\"");
        let told = warnings(folder.write("p", bytes));
        assert!(told.contains(cause) && told.lines().count() == 1, "{cause}: {told}");
    }
}

#[test]
fn an_emoji_is_no_path() {
    let pictures = ["🐊", "👩🏽‍🚀", "🇵🇪", "1️⃣", "🅰️", "★", "🍎 🍎"];
    let rules: String = (1..).zip(pictures).map(|(cell, emoji)| format!("picture {cell} \"{emoji}\"\n")).collect();
    assert_eq!(warnings(&Folder::with_game(&format!("board 20\n{rules}"))), "");
    assert!(warnings(&Folder::with_game("board 20; picture 3 \"🐊.png\"")).contains("no such file"));
}

#[test]
fn a_path_is_from_the_file_that_has_it_and_a_replaced_picture_is_not_needed() {
    let folder = Folder::with_game("extends \"box/base.snl\"\npicture 4 \"🐊\"\nclear 5");
    let base = "board 20; picture 3 \"a.svg\"; picture 4, 5 \"gone.svg\"\ndeck quiz from \"class/quiz.csv\"; cell 7: if ask quiz { back 1 }";
    folder.write("box/base.snl", base).write("box/a.svg", SVG).write("box/class/b.svg", SVG);
    assert_eq!(warnings(folder.write("box/class/quiz.csv", "Question,Picture\nWhat?,b.svg")), "");
}

#[test]
fn a_game_keeps_the_pictures_that_its_loader_gave() {
    struct OnlyText;
    impl Loader for OnlyText {
        fn load(&self, _: &str, path: &str) -> std::io::Result<Source> {
            Ok(Source::new(path, SVG))
        }
    }
    let game = Game::compile(Source::new("game.snl", "board 20; picture 3 \"a.svg\""), &OnlyText).unwrap();
    assert!(game.with_rules("deny picture_not_found").is_ok());
    assert!(game.with_rules("deny picture_not_found; picture 4 \"b.svg\"").is_err());
}

#[test]
fn a_new_board_keeps_the_pictures_of_its_base() {
    let folder = Folder::with_game("board 30; ladder 3 -> 12; snake 20 -> 5; picture 3 \"a.svg\"; picture 20 \"🐊\"");
    let new = folder.write("a.svg", SVG).snl(&["generate", "--base", "game.snl", "--seed", "1"]).ok();
    assert!(new.contains("picture 3 \"a.svg\"\n") && new.contains("picture 20 \"🐊\"\n"), "{new}");
}
