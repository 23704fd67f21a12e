mod cards;
mod switches;

use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::ide::Revision;
use crate::ir::Cell;
use crate::source::{Disk, KeptFile, KeptFiles, Loader, Source};
use crate::syntax::token::{TokenKind, tokens};
use crate::{Game, Seeded};

const DOT: &str = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";
const BASE: &str = r#"game "Base"; board 60; let top = 55
snake top -> 40 "Sulking", 33 -> 6  # the two snakes
ladder 3 -> 20
cell 10..16 step 2 "Mud" { skip 1 turn; say "Stuck" }
label 3, 25 "Well"; colour 20..26 red; dice d4 at 33; picture 33, 34 "p.svg"
counter hits 0..2; allow unused, jump_chain
on roll 6: roll again
on roll: hits = 0
on snake: skip 1 turn
test "one" { player A; rolls 1; expect A at 1 }
"#;

fn files() -> KeptFiles {
    let file = |path: &str, text: &str| KeptFile {
        from: "a.snl".into(),
        path: path.into(),
        name: path.into(),
        text: text.into(),
        ..KeptFile::default()
    };
    let picture = file("p.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#);
    [file("base.snl", BASE), picture, file("q.csv", "Question;Answer\n{2} + 2?;4\n")].into_iter().collect()
}

fn revision(text: &str) -> Revision {
    Revision::new(Source::new("a.snl", text), &files())
}

fn attempt(text: &str, act: Value) -> Result<String, String> {
    revision(text).after(serde_json::from_value(act).unwrap(), &files()).map(|edited| edited.rules)
}

#[track_caller]
fn after(text: &str, act: Value) -> String {
    attempt(text, act).unwrap()
}

/// What is said of an act: its sentence, and then its notes.
#[track_caller]
fn told(text: &str, act: Value) -> Vec<String> {
    let edited = revision(text).after(serde_json::from_value(act).unwrap(), &files()).unwrap();
    [vec![edited.told], edited.notes].concat()
}

fn drag(was: u32, from: u32, to: u32) -> Value {
    json!({"act": "jump", "was": was, "from": from, "to": to})
}

fn switch(title: &str, on: bool) -> Value {
    json!({"act": "house_rule", "title": title, "on": on})
}

#[test]
fn an_act_is_the_edit_that_a_person_would_make() {
    let remove = |from| json!({"act": "remove_jump", "from": from});
    let label = |cell, text| json!({"act": "label", "cell": cell, "text": text});
    let effect = |cell, effect: Option<&str>| json!({"act": "effect", "cell": cell, "effect": effect, "amount": 1});
    let cases = [
        ("board 30\nsnake 20 -> 5, 9->2 # ouch\n", drag(9, 9, 3), "board 30\nsnake 20 -> 5, 9->3 # ouch\n"),
        ("board 30; snake 20 -> 5 \"Sulk\"", drag(20, 21, 5), "board 30; snake 21 -> 5 \"Sulk\""),
        ("board 30\nsnake 20 -> 5\n", drag(20, 20, 25), "board 30\n\nladder 20 -> 25\n"),
        ("extends classic\n", drag(16, 16, 2), "extends classic\n\nsnake 16 -> 2\n"),
        ("extends classic\n", drag(16, 17, 6), "extends classic\n\nclear 16\nsnake 17 -> 6\n"),
        ("extends classic\nclear 16\n", remove(4), "extends classic\nclear 16, 4\n"),
        ("board 30\nsnake 20 -> 5, # big\n  9 -> 2\n", remove(20), "board 30\n# big\nsnake 9 -> 2\n"),
        ("board 30; ladder 2 -> 9; chain off # why\n", remove(2), "board 30; chain off # why\n"),
        ("board 30\nladder 2 -> 9\n", label(2, "Be \"kind\""), "board 30\nladder 2 -> 9 \"Be \\\"kind\\\"\"\n"),
        ("board 30\nlabel 4..8 \"Mud\"\n", label(6, ""), "board 30\nlabel 4..5, 7..8 \"Mud\"\n"),
        ("board 30\ncell 4: skip 1 turn\n", effect(9, Some("skip … turns")), "board 30\ncell 4, 9: skip 1 turn\n"),
        ("board 30\ncell 4 {\n  # slow\n  back 1\n}\n", effect(4, None), "board 30\n# slow\n"),
        (
            "board 9\n\n# proof\ntest \"t\" { rolls 1; expect draw }\n",
            json!({"act": "colour", "cell": 3, "colour": "red"}),
            "board 9\n\ncolour 3 red\n\n# proof\ntest \"t\" { rolls 1; expect draw }\n",
        ),
        ("game \"A\" # ours\nboard 9\n", json!({"act": "title", "text": "B"}), "game \"B\" # ours\nboard 9\n"),
    ];
    for (before, act, expected) in cases {
        assert_eq!(after(before, act.clone()), expected, "{act}");
    }
}

#[test]
fn an_act_that_cannot_be_done_says_why() {
    let cases = [
        ("extends classic", drag(16, 4, 2), "a ladder begins on 4 already"),
        ("extends classic", drag(15, 14, 2), "no snake or ladder begins on 15"),
        ("extends classic", drag(16, 100, 2), "cell 100 is the goal"),
        ("extends classic", json!({"act": "jump", "from": 6, "to": 16}), "these jumps form a loop"),
        ("extends classic", drag(16, 101, 2), "there is no cell 101"),
        ("extends classic", json!({"act": "effect", "cell": 2, "effect": "win"}), "not among the effects"),
        ("extends classic", switch("you need the exact number to finish", false), "switch another on"),
        ("board 9; oops", drag(5, 5, 2), "mend those first"),
    ];
    for (text, act, why) in cases {
        assert!(attempt(text, act.clone()).is_err_and(|said| said.contains(why)), "{:?}", attempt(text, act));
    }
}

/// For each cell: its jump or its actions, its label, its colour and its dice.
fn board(text: &str) -> Vec<[String; 4]> {
    let revision = revision(text);
    let rules = revision.rules().unwrap();
    let cell = |cell| {
        let body = rules
            .body_at(cell)
            .map(|body| crate::ide::design::rule_text::normal_form(revision.text(body.body_site.span())).join(" "));
        let jump_or_body = rules.jump_at(cell).map(|jump| jump.to.to_string()).or(body);
        let [label, colour] =
            [rules.label_at(cell), rules.paint_at(cell).map(|paint| paint.name())].map(|text| text.map(String::from));
        [jump_or_body, label, colour, Some(rules.dice(rules.dice_for(cell)).to_string())].map(Option::unwrap_or_default)
    };
    (0..=rules.board.last.0).map(Cell).map(cell).collect()
}

fn comments(text: &str) -> Vec<&str> {
    let mut all: Vec<&str> = tokens(text).filter(|one| one.kind == TokenKind::Comment).map(|one| one.text).collect();
    all.sort_unstable();
    all
}

#[test]
fn any_acts_change_only_what_they_name_and_keep_every_comment() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut pick = |items: &[u32]| items[random.next_u32() as usize % items.len()];
    let variant = "# mine\nextends \"base.snl\"\nsnake 33 -> 7, # first\n  50 -> 2 \"Own\"\nlabel 12 \"Bog\" // wet\n";
    let mut done = 0;
    for start in [BASE, variant].repeat(25) {
        let mut text = start.to_string();
        for _ in 0..12 {
            const CELLS: [u32; 9] = [3, 10, 12, 22, 25, 33, 41, 50, 55];
            let [cell, other, to, is_given] = [pick(&CELLS), pick(&CELLS), pick(&[5, 30, 58]), pick(&[0, 1])];
            let (old, here, there) = (board(&text), cell as usize, other as usize);
            let (mut expected, given) = (old.clone(), |value: &str| Some(value.to_string()).filter(|_| is_given == 1));
            let kind = pick(&[0, 1, 2, 3, 4, 5]);
            let (act, slot, value) = match kind {
                0 => (json!({"act": "jump", "from": cell, "to": to}), 0, Some(to.to_string())),
                1 => (json!({"act": "remove_jump", "from": cell}), 0, None),
                2 => {
                    (json!({"act": "effect", "cell": cell, "effect": given("back …"), "amount": 1}), 0, given("back 1"))
                }
                3 => (json!({"act": "label", "cell": cell, "text": given("New").unwrap_or_default()}), 1, given("New")),
                4 => (json!({"act": "colour", "cell": cell, "colour": given("blue")}), 2, given("blue")),
                _ => (drag(cell, other, to), 0, None),
            };
            expected[here][slot] = value.unwrap_or_default();
            if kind == 5 {
                expected[there][0] = to.to_string();
                if old[there][1].is_empty() {
                    expected[there][1] = std::mem::take(&mut expected[here][1]);
                }
            }
            let Ok(new) = attempt(&text, act.clone()) else { continue };
            let found = board(&new);
            if kind == 1 && found[here][1].is_empty() {
                expected[here][1].clear();
            }
            let unlike = (0..).zip(found.iter().zip(&expected)).find(|(_, (found, expected))| found != expected);
            assert_eq!(unlike, None, "{act} made\n{new}\nof\n{text}");
            assert_eq!(comments(&new), comments(start), "{act} on\n{text}");
            (text, done) = (new, done + 1);
        }
        assert_eq!(board(&after(&text, json!({"act": "stand_alone"}))), board(&text), "{text}");
    }
    assert!(done > 300, "{done}");
}

#[test]
fn a_cell_that_is_cleared_keeps_its_picture() {
    let text = after("extends \"base.snl\"", json!({"act": "remove_jump", "from": 33}));
    assert!(text.contains("clear 33\n") && text.contains("picture 33 \"p.svg\""), "{text}");
    let alone = after(&text, json!({"act": "stand_alone"}));
    let rules = Game::parse(&alone).unwrap().rules;
    assert!(
        rules.picture_at(Cell(33)).is_some() && rules.picture_at(Cell(33)) == rules.picture_at(Cell(34)),
        "{alone}"
    );
}

#[test]
fn a_text_that_stands_alone_plays_the_same_games() {
    let variant = "extends \"base.snl\"\ngame \"Mine\"; let top = 50; clear 12, 33; warn jump_chain\n\
                   on roll 6: steps = 1\non land: say \"Hi\"\ncounter hits 0..5";
    let examples = std::fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().path());
    let examples =
        examples.filter(|path| Disk::is_rule_file(path)).map(|path| (Disk::read(&path).unwrap(), &Disk as &dyn Loader));
    let (files, mut changed) = (files(), 0);
    for (source, loader) in examples.chain([(Source::new("a.snl", variant), &files as &dyn Loader)]) {
        let alone =
            Revision::new(source.clone(), loader).after(crate::ide::design::Act::StandAlone {}, loader).unwrap().rules;
        if alone != source.text() {
            changed += 1;
            let games = [Game::parse(&alone).unwrap(), Game::compile(source, loader).unwrap()];
            let [new, old] =
                games.map(|game| (0..5).map(|seed| game.play(Seeded::new(seed)).unwrap()).collect::<Vec<_>>());
            assert!(new == old, "{alone}");
        }
    }
    assert!(changed >= 4, "{changed}");
}

#[test]
fn the_cells_of_a_map_are_changed_and_the_map_stays_as_written() {
    let ring = "board 9\nmap {\n  1 2 3 # the top\n  8 . 4\n  7 6 5\n}\nroutes turned\n";
    let text = after(ring, json!({"act": "jump", "from": 7, "to": 2}));
    let text = after(&text, json!({"act": "label", "cell": 9, "text": "Home"}));
    assert_eq!(text.strip_prefix(ring).map(str::trim), Some("snake 7 -> 2\nlabel 9 \"Home\""));
}

#[test]
fn an_act_is_told_in_a_players_words() {
    let cases = [
        (json!({"act": "jump", "from": 3, "to": 15}), "added a ladder from 3 to 15"),
        (drag(16, 17, 6), "the snake now leads from 17 to 6"),
        (drag(16, 16, 30), "the snake is now a ladder, from 16 to 30"),
        (json!({"act": "remove_jump", "from": 4}), "took away the ladder from 4 to 14"),
        (json!({"act": "label", "cell": 2, "text": "null"}), "cell 2 now says “null”"),
        (json!({"act": "label", "cell": 2, "text": null}), "cell 2 has no sentence now"),
        (
            json!({"act": "effect", "cell": 2, "effect": "skip … turns", "amount": 1}),
            "cell 2 now has the effect “Miss 1 turn”",
        ),
        (json!({"act": "language", "code": "de"}), "players now read German"),
    ];
    for (act, sentence) in cases {
        assert_eq!(told("extends classic", act), [sentence]);
    }
}

#[test]
fn a_cell_gets_a_picture_and_loses_it_even_if_a_base_gave_it() {
    let picture = |cell, picture: Option<&str>| json!({"act": "picture", "cell": cell, "picture": picture});
    let one = after("board 9\n", picture(2, Some(DOT)));
    assert_eq!(after(&one, picture(4, Some(DOT))), format!("board 9\n\npicture 2, 4 \"{DOT}\"\n"));
    assert_eq!(after(&one, picture(2, Some("🐸"))), "board 9\n\npicture 2 \"🐸\"\n");
    assert_eq!(after(&one, picture(2, None)), "board 9\n");
    let variant = "extends \"base.snl\"\n";
    let bare = after(variant, picture(33, None));
    assert_eq!(
        (board(&bare), revision(&bare).overview().unwrap()["pictures"].clone()),
        (board(variant), json!([[34, 34]]))
    );
    assert!(attempt("board 9", picture(2, Some("data:image/png;base64,AAAA"))).unwrap_err().contains("is left out"));
}

#[test]
fn a_text_with_errors_stands_alone_too_unless_they_hide_a_file() {
    let alone = |text: &str| attempt(text, json!({"act": "stand_alone"}));
    let faulty =
        alone("extends \"base.snl\"\ndeck q from \"q.csv\"\nsnake 50 -> oops\nlabel 3..4000000000 step 2 \"x\"\n")
            .unwrap();
    assert!(
        ["board 60", "+ 2?", "snake 50 -> oops", "3..4000000000"].iter().all(|part| faulty.contains(part)),
        "{faulty}"
    );
    assert!(!faulty.contains("base.snl") && !faulty.contains("q.csv"), "{faulty}");
    assert_eq!(alone("bord 9 oops").as_deref(), Ok("bord 9 oops"));
    assert!(alone("extends \"gone.snl\"").unwrap_err().contains("gone.snl"));
    assert!(alone("extends \"base.snl\"; deck q from \"gone.csv\"").unwrap_err().contains("gone.csv"));
}
