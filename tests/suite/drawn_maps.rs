//! Boards that have a map: as pictures, in the terminal, in the kit, and as bases for new boards.

use crate::common::{Folder, run};

const UR: &str = r#"game "Ur"; board 15; routes mirrored; players 2; pieces 7
map { 4 3 2 1 . . 14 13; 5 6 7 8 9 10 11 12; . . . . . . . . }
collision send home except 1..4, 8
cell 4, 8, 14: roll again"#;
const WINDING: &str = r#"game "Winding"; board 15
map { . 14 13 . 12; 7 . . . 11; 6 8 9 10 .; 5 4 . . .; 1 2 3 . . }
snake 13 -> 8; ladder 3 -> 10"#;
/// Each square of the ring is four cells: 1 is also 3, 5 and 7.
const RING: &str = "board 9; routes turned; map { 1 2 3; 8 9 4; 7 6 5 }";

#[track_caller]
fn svg(rules: &str, flags: &[&str]) -> String {
    Folder::with_game(rules).snl(&[&["render", "game.snl", "-o", "-"], flags].concat()).ok()
}

fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect()
}

fn times(svg: &str, text: &str) -> usize {
    texts(svg).iter().filter(|&&one| one == text).count()
}

fn count(svg: &str, class: &str) -> usize {
    svg.matches(&format!(r#"class="{class}""#)).count()
}

/// Without the key.
#[track_caller]
fn terminal(rules: &str, flags: &[&str]) -> String {
    let shown = Folder::with_game(rules).snl(&[&["render", "game.snl"], flags].concat()).ok();
    shown.split_once("\n► ").or(shown.split_once("\nTo begin")).unwrap().0.into()
}

#[test]
fn the_terminal_shows_the_shape_of_a_map_and_the_way_round() {
    insta::assert_snapshot!(["extends ludo", UR, WINDING].map(|rules| terminal(rules, &[])).concat());
}

#[test]
fn each_side_has_its_yard_its_goal_and_every_number() {
    let ludo = svg("extends ludo", &[]);
    assert_eq!(["yard", "place", "wedge"].map(|class| count(&ludo, class)), [4, 16, 4]);
    assert!((1..=57).all(|cell| times(&ludo, &cell.to_string()) == 4));

    // The middle row has one number for both, and the goal is no square.
    let ur = svg(UR, &[]);
    assert_eq!(["yard", "place", "wedge", "rosette"].map(|class| count(&ur, class)), [2, 14, 0, 5]);
    assert_eq!(["4", "5", "12", "13", "15", "Finish"].map(|text| times(&ur, text)), [2, 1, 1, 2, 0, 2]);
}

#[test]
fn a_jump_is_drawn_for_each_side_unless_they_share_it() {
    let own = svg("extends ludo; ladder 3 -> 10", &[]);
    assert_eq!((count(&own, "ladder"), times(&own, "3→10")), (4, 4));
    let ur = svg(&format!("{UR}; snake 11 -> 6; ladder 7 -> 13"), &[]);
    assert_eq!((count(&ur, "snake"), count(&ur, "ladder")), (1, 2));
}

#[test]
fn a_label_that_meets_another_on_its_square_stands_in_the_key() {
    let alone = svg(&format!(r#"{RING}; label 2 "Mill""#), &[]);
    assert!(times(&alone, "Mill") == 4 && !alone.contains("On 2"));
    let both = svg(&format!(r#"{RING}; label 2 "Mill"; label 4 "Pond""#), &[]);
    assert!(times(&both, "Mill") == 0 && both.contains("On 2: Mill") && both.contains("On 4: Pond"), "{both}");
}

#[test]
fn without_colour_each_yard_has_a_shape_of_its_own() {
    let mono = svg("extends ludo; ladder 3 -> 10; snake 24 -> 16", &["--mono", "--kit"]);
    let is_grey = |rest: &str| rest[..2] == rest[2..4] && rest[..2] == rest[4..6];
    assert!(mono.split("=\"#").skip(1).all(is_grey));
    let places = mono.split(r#"class="place""#).skip(1);
    let mut shapes: Vec<&str> =
        places.map(|rest| rest.split(" d=").nth(1).unwrap().split('"').nth(1).unwrap()).collect();
    shapes.dedup();
    assert_eq!(shapes.len(), 4);
    // The kit's pieces have the same.
    let kit = mono.split_once("Cut out the pieces").unwrap().1;
    assert!(shapes.iter().all(|shape| kit.matches(shape).count() == 4));
}

#[test]
fn two_players_get_the_pieces_of_opposite_sides() {
    let kit = |rules: &str| svg(&format!("{RING}; {rules}"), &["--kit"]).split_once("Cut out").unwrap().1.to_owned();
    let [green, yellow] = ["#7fd98a", "#ffec5c"];
    assert!(kit("players 2").contains(yellow) && !kit("players 2").contains(green));
    let named = kit(r#"names "Ann", "Bob""#);
    assert!(named.find(yellow).unwrap() < named.find("Bob").unwrap());
}

#[test]
fn flat_pieces_fit_on_the_printed_squares() {
    let zoom = |rest: &str| rest.split_once(')').unwrap().0.parse::<f64>().unwrap();
    let pages = svg("extends ludo", &["--kit"]);
    let square = 100.0 * zoom(pages.split_once(" scale(").unwrap().1);
    // Each is laid on the page, and within that is a circle 88 wide.
    let piece = 88.0 * zoom(pages.split_once("Cut out the pieces").unwrap().1.split(" scale(").nth(2).unwrap());
    assert!(0.9 * square < piece && piece < square, "{piece} on {square}");
}

#[test]
fn heat_is_by_the_first_side_and_on_each_sides_own_squares() {
    let heat = svg("extends ludo; pieces 1", &["--heat"]);
    assert_eq!(["1", "51", "52"].map(|cell| times(&heat, cell)), [1, 1, 4]);
    // Everybody lands once on the entry, and once on the goal.
    assert_eq!(times(&heat, "1.00"), 5);
}

#[test]
fn a_piece_in_the_terminal_has_its_own_cell_and_stacks_can_be_counted() {
    let rules = "extends ludo; pieces 4 at 1, 1, 27; collision share";
    let folder = Folder::with_game(rules);
    let play = ["play", "game.snl", "--interactive", "--players", "2", "--seed", "1"];
    let shown = folder.snl_with_input(&play, "2\n27\nquit\n").stdout;
    insta::assert_snapshot!(shown[shown.rfind('╭').unwrap()..].split_inclusive('\n').take(37).collect::<String>());
}

#[test]
fn any_map_is_drawn() {
    let corners = |side: usize| {
        let row = |first: &str, last: &str| format!("{first} {} {last}\n", ". ".repeat(side - 2));
        format!("board 4; map {{\n{}{}{}}}", row("1", "3"), row(".", ".").repeat(side - 2), row("2", "."))
    };
    let maps = [
        "board 2; map { 1 }".into(),
        "board 2; map { 2 .; . 1 }".into(),
        // The first cell is shut in, and so is the last before the goal.
        "board 10; map { 5 4 3; 6 1 2; 7 8 9 }".into(),
        "board 10; map { 1 2 3; 8 9 4; 7 6 5 }; snake 8 -> 0; ladder 2 -> 10".into(),
        "board 9; map { 3 7 1; 9 5 8; 2 6 4 }; start 4; snake 8 -> 2".into(),
        corners(200),
    ];
    for map in maps {
        for (routes, pieces) in [("shared", 1), ("turned", 1), ("turned", 16), ("mirrored", 5)] {
            let rules = format!("{map}; routes {routes}; pieces {pieces}; overshoot win");
            let folder = Folder::with_game(&rules);
            let picture = run(&folder, "render game.snl -o -").ok();
            assert!(times(&picture, "1") > 0 && !picture.contains("NaN") && picture.len() < 1 << 20, "{rules}");
            assert!(run(&folder, "render game.snl").ok().contains(" 1 "), "{rules}");
        }
    }
}

#[test]
fn the_limit_counts_the_cells_of_every_side() {
    let row = |row: usize| (1..=51).map(|column| format!("{} ", row * 51 + column)).collect::<String>() + "\n";
    let rules = format!("board 2601; routes turned; map {{\n{}}}", (0..51).map(row).collect::<String>());
    let refusal = run(&Folder::with_game(&rules), "render game.snl -o -").stderr;
    assert!(refusal.contains("2,601 cells for each of 4 sides is too large to draw; the limit is 2,500"), "{refusal}");
}

#[test]
fn a_map_gets_new_jumps_but_no_new_size() {
    let folder = Folder::with_game(WINDING);
    let new = run(&folder, "generate --base game.snl --snakes 1 --ladders 1 --seed 1").ok();
    let drawn = run(folder.write("new.snl", new), "render new.snl -o -").ok();
    assert_eq!(["snake", "ladder", "roads"].map(|class| count(&drawn, class)), [1, 1, 1]);
    assert!(run(&folder, "generate --base game.snl --size 30").fails(2).contains("the base has a map of 15 cells"));
}
