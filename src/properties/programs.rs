//! Small games that use the whole language.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::compile::{Compiled, Input, compile};
use crate::ir::Rules;
use crate::source::{NoFiles, Source};

/// The same cases in every run, unless `PROPTEST_CASES` asks for more.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_global_rejects: 1_000_000,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Company {
    /// Players cannot affect each other.
    Apart,
    Together,
}

fn one_of(
    apart: &[&'static str],
    together: &[&'static str],
    company: Company,
) -> impl Strategy<Value = String> + Clone + use<> {
    select([apart, if company == Company::Together { together } else { &[] }].concat()).prop_map(String::from)
}

fn number(company: Company) -> BoxedStrategy<String> {
    let apart = [
        "1",
        "2",
        "3",
        "-1",
        "roll",
        "steps",
        "position",
        "from",
        "origin",
        "seat",
        "own",
        "d2",
        "die(2)",
        "destination",
        "next(ladder)",
        "previous(snake)",
        "two",
        "own(position + 1)",
        "own(1..(position + 2))",
        "next(red)",
        "(choose \"which {own}?\" 1..(own + 1))",
    ];
    one_of(&apart, &["leader", "last", "pot", "players", "others(position + 1)", "others(2..position)"], company)
        .prop_recursive(2, 4, 2, |inner| {
            let form = select(vec!["A + B", "A - B", "(A) * B", "A / B", "A mod 3", "min(A, B)", "- (A)"]);
            (form, inner.clone(), inner).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
        })
        .boxed()
}

fn condition(company: Company) -> impl Strategy<Value = String> + Clone {
    let forms = vec![
        "A < B",
        "A == B",
        "not A >= B",
        "A in [1, 3..7 step 2]",
        "A != 2 and B > 1",
        "ask \"{own}?\" 25% or A > B",
        "ask quiz 25% and A > 0",
        "ask \"Where?\" answer \"{position}\", \"Here\" and A > 0",
        "ask \"{two}?\" answer (position + 1) or A == 1",
    ];
    (select(forms), number(company), number(company)).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
}

fn action(company: Company) -> BoxedStrategy<String> {
    let apart = [
        "goto N",
        "goto N + 0 quietly",
        "forward N",
        "forward N quietly",
        "back N quietly",
        "back 2",
        "skip 1",
        "skip 2 turns",
        "hold until roll 1",
        "eliminate",
        "roll again",
        "roll again",
        "end turn",
        "stay",
        "cancel move",
        "cancel turn",
        "own += 1",
        "own = N",
        "steps = N",
        "say \"{player} {own}\"",
        "hop(N)",
        "draw wheel",
        "release",
        "extra move 2",
        "extra move N",
    ];
    let together = [
        "swap with leader",
        "hold until relieved",
        "hold until relieved or 2 turns",
        "with others: back 1",
        "with occupants: hop(N)",
        "with last { skip 1; own += 1 }",
        "with leader: forward N",
        "with occupants: eliminate",
        "swap with chosen",
        "with chosen at 1..6: back 1",
        "pot = 1 - pot",
        "draw luck",
        "with others { draw wheel; release }",
    ];
    (one_of(&apart, &together, company), number(company))
        .prop_map(|(form, number)| form.replace("goto N", "goto 0 + N").replace('N', &number))
        .prop_recursive(2, 4, 2, move |inner| {
            let form = select(vec![
                "if C { A }",
                "if C { A } else { B }",
                "choose \"which?\" { \"one\" { A }; \"other\" { B } }",
                "choose \"how?\" {\n\"so\" if position > 1 { A }\n\"thus {own}\" if own < 2 { B }\n\"not\" {} }",
                "if C {\nA # why\n\n}\nelse if roll > 1 { let x = roll; B; own = x }",
            ]);
            (form, condition(company), inner.clone(), inner)
                .prop_map(|(form, c, a, b)| form.replace('C', &c).replace('A', &a).replace('B', &b))
        })
        .boxed()
}

/// None has more than three cards as written, so that a script's numbers are those of a d3.
const DECKS: &str = r#"colour 2, 6 red
deck wheel put back { card "One" x two value 1; card "Red" value 2: goto next(red) quietly }
deck luck {
  card "On, {player}" value 2
  card "Also on" value two
  card "Rest" value 1: skip 1
}
picture 3 "🐊"
deck quiz "Quiz" {
  card "Why?" answer "So", "{two}" x 2 picture "🐢"
  card "How?" options "So", "{two}", "{position}" colour red answer "so"
}"#;

/// The text of a game on a board of 8 cells. It may have faults.
pub(crate) fn text(company: Company) -> impl Strategy<Value = String> {
    let setting = |options: &[&'static str], together: &[&'static str]| one_of(options, together, company);
    let settings = vec![
        setting(
            &[
                "dice d3",
                "spinner 1..two",
                "dice d[1, 1, two]",
                "dice 2d2\ndice d2 at 6..7",
                "dice d2 and d3 max",
                "dice wheel",
            ],
            &["dice d2\ndice luck at 2..5"],
        ),
        setting(&["", "overshoot bounce", "overshoot bounce", "overshoot win", "overshoot goto 2"], &[]),
        setting(
            &[
                "",
                "",
                "",
                "chain off",
                "start 1",
                "enter on 1",
                "goal 7",
                "enter on 1, 2 at 3",
                "enter at 2",
                "goal 7..8",
            ],
            &[],
        ),
        setting(
            &["", "", "", "", "map { 1 2 3; 8 . 4; 7 6 5 }"],
            &[
                "map {\n1 2 3 # why\n8 . 4\n7 6 5 }\nroutes turned",
                "map { 1 two 3; . 5 4; . 6 7 }\nroutes turned",
                "map { two 1 .; 3 4 5; . 7 6 }\nroutes mirrored",
            ],
        ),
        setting(
            &[
                "",
                "",
                "",
                "",
                "",
                "",
                "on throw 1: roll again\non throw 1 times 2: end turn",
                "on throw 2 { steps = 1; own += 1 }",
                "on throw times 2: stay",
                "on throw 1: extra move -1",
                "on roll 2: if target > 5 { goto target - 2 }",
            ],
            &[],
        ),
        setting(
            &[
                "",
                "",
                "",
                "",
                "",
                "",
                "must move if position == start",
                "forbid passing if own(position) > 0 or position == 5 and roll == 3",
            ],
            &[
                "forbid passing if others(position) > 0",
                "must move if others(target) > 0\nforbid move if others(target) > 1",
            ],
        ),
        setting(&["", "", "finish all", "finish round"], &[]),
        setting(
            &["", "", "", "", "", "forbid move if position == 3 and roll == 1"],
            &["rounds 3", "rounds 4\non land at 5: back round"],
        ),
        setting(
            &[
                "",
                "",
                "",
                "",
                "",
                "pieces 2",
                "pieces 2\nforbid move if own(target) > 0",
                "pieces 2 at 2",
                "pieces 1 at 2",
            ],
            &[],
        ),
        setting(
            &["", "", "", "before roll at 0..3: choose \"die?\" { \"small\": throw d2; \"own\" { own += 1 } }"],
            &[],
        ),
        setting(&[""], &["collision send home", "collision swap except 2,\n3", "collision block"]),
        setting(&["", "ladder 2 -> 6", "ladder 1->4"], &[]),
        setting(&["", "snake 6 -> 1", "SNAKE 5 → 3 // down"], &[]),
    ];
    let apart = [
        "cell 3",
        "cell 4",
        "cell 4",
        "on land at 2..5 step 3",
        "on roll 2",
        "on roll 1 at 1..4",
        "on roll doubles, any 3",
        "on roll times 2",
        "on snake",
        "on ladder",
    ];
    let rule =
        (one_of(&apart, &["on collision", "on collision"], company), prop::collection::vec(action(company), 1..3));
    (settings, prop::collection::vec(rule, 0..4)).prop_map(|(settings, rules)| {
        let rules: String =
            rules.iter().map(|(heading, actions)| format!("{heading} {{ {} }}\n", actions.join("; "))).collect();
        let names = "let two = 2 * min(1, 3)\ncounter own 0..two\nshared counter pot 0..1\neffect hop(n): forward n mod 3 quietly";
        format!("board 8\nallow unused\n{names}\n{DECKS}\n{}\n{rules}", settings.join("\n"))
    })
}

pub(crate) fn compiled(text: &str) -> Compiled {
    compile(Input::new(Source::new("game.snl", text)), &NoFiles)
}

/// A text that compiles, though it may have faults that show in play.
pub(crate) fn game(company: Company) -> impl Strategy<Value = String> {
    text(company).prop_filter("it must compile", |text| compiled(text).rules.is_some())
}

pub(crate) fn any_game() -> impl Strategy<Value = String> {
    prop_oneof![game(Company::Apart), game(Company::Together)]
}

/// The same without the lines that have any of these words.
pub(crate) fn game_without(words: &'static [&str]) -> impl Strategy<Value = String> {
    let is_kept = |line: &&str| !words.iter().any(|word| line.contains(word));
    let cut = move |text: String| text.lines().filter(is_kept).map(|line| format!("{line}\n")).collect::<String>();
    let any = prop_oneof![text(Company::Apart), text(Company::Together)];
    any.prop_map(cut).prop_filter("it must compile", |text| compiled(text).rules.is_some())
}

pub(crate) fn rules(text: &str) -> Arc<Rules> {
    compiled(text).rules.unwrap()
}

/// The same game for so many, with other routes if its own seat too few.
pub(crate) fn for_players(text: &str, players: usize) -> String {
    let text = if players > 2 { text.replace("mirrored", "turned") } else { text.into() };
    format!("{}\nplayers {players}", if players > 4 { text.replace("turned", "shared") } else { text })
}
