//! The language's words, for error messages and the editor.

/// Each word that begins a statement, with an example.
pub(crate) const DECLARATIONS: &[(&str, &str)] = &[
    ("snake", "snake 62 -> 5, 33 -> 6"),
    ("ladder", "ladder 2 -> 37, 27 -> 46"),
    ("cell", "cell 12: back 5"),
    ("on", "on roll 6: roll again"),
    ("before", "before roll at 90..99: throw d4"),
    ("game", "game \"Grandma's rules\""),
    ("extends", "extends classic"),
    ("board", "board 100"),
    ("layout", "layout spiral"),
    ("map", "map { 1 2 3; 8 . 4; 7 6 5 }"),
    ("routes", "routes turned"),
    ("start", "start 1"),
    ("goal", "goal 68"),
    ("players", "players 2..4"),
    ("names", "names \"Asha\", \"Ben\""),
    ("dice", "dice 2d6"),
    ("spinner", "spinner 1..8"),
    ("overshoot", "overshoot bounce"),
    ("chain", "chain off"),
    ("enter", "enter on 6"),
    ("collision", "collision send home"),
    ("finish", "finish all"),
    ("pieces", "pieces 2"),
    ("rounds", "rounds 20"),
    ("language", "language en"),
    ("forbid", "forbid move if own(target) > 0"),
    ("must", "must move if others(target) > 0"),
    ("deck", "deck luck { card \"Tailwind!\" x 2: forward 3 }"),
    ("colour", "colour 5, 10, 15 red"),
    ("color", "color 5, 10, 15 red"),
    ("label", "label 12 \"The river\""),
    ("picture", "picture 7, 12 \"river.jpg\""),
    ("let", "let bite = 3"),
    ("effect", "effect crocodile: back 5"),
    ("counter", "counter shield 0..1"),
    ("shared", "shared counter prize 0..1 = 1"),
    ("message", "message win \"{player} wins!\""),
    ("note", "note \"The youngest begins.\""),
    ("allow", "allow stalemate"),
    ("warn", "warn dead_end"),
    ("deny", "deny jump_chain"),
    ("clear", "clear 16"),
    ("test", "test \"a ladder\" { player Asha; rolls 4; expect Asha at 14 }"),
];

/// Each word that begins an action, with an example.
pub(crate) const ACTIONS: &[(&str, &str)] = &[
    ("goto", "goto 20"),
    ("forward", "forward 3"),
    ("back", "back 5"),
    ("swap", "swap with leader"),
    ("skip", "skip 2 turns"),
    ("hold", "hold until roll 6"),
    ("eliminate", "eliminate"),
    ("roll", "roll again"),
    ("extra", "extra move 10"),
    ("end", "end turn"),
    ("stay", "stay"),
    ("cancel", "cancel turn"),
    ("let", "let half = roll / 2"),
    ("if", "if roll > 3 { back 1 }"),
    ("with", "with others: back 1"),
    ("say", "say \"{player} falls in\""),
    ("choose", "choose \"Which way?\" { \"On\": forward 1; \"Back\": back 1 }"),
    ("throw", "throw d8"),
    ("draw", "draw luck"),
    ("release", "release"),
];

/// What a line of a deck is like.
pub(crate) const CARDS: &[(&str, &str)] = &[("card", "card \"Tailwind!\" x 2 value 3 answer \"Text\": forward 3")];

/// Each word that begins a line in the braces after a spreadsheet's path, with an example.
pub(crate) const SHEET_LINES: &[(&str, &str)] = &[
    ("sheet", "sheet \"Week 2\""),
    ("first", "first row 2"),
    ("question", "question B"),
    ("text", "text B"),
    ("options", "options C..F"),
    ("answer", "answer G"),
    ("picture", "picture D"),
    ("copies", "copies E"),
    ("value", "value F"),
    ("action", "action G"),
];

/// Each word that begins a line of a test, with an example.
pub(crate) const TEST_STEPS: &[(&str, &str)] = &[
    ("player", "player Asha at 97"),
    ("rolls", "rolls 6, 6, 2"),
    ("answers", "answers yes, no"),
    ("choices", "choices 2, \"Back\""),
    ("seed", "seed 7"),
    ("expect", "expect Asha at 78"),
];

/// Every keyword that begins no statement, action, card or line of a test, and is not a `Value`.
#[rustfmt::skip]
pub(crate) const OTHER_KEYWORDS: &[&str] = &[
    "zigzag", "spiral", "bounce", "win", "off", "share", "send", "home", "block", "except", "first", "all", "at", "step",
    "land", "times", "doubles", "any", "quietly", "turn", "turns", "until", "relieved", "again", "move", "else",
    "occupants", "others", "or", "and", "not", "in", "mod", "die", "next", "previous", "min", "max", "ask", "yes", "no",
    "wins", "has", "round", "own", "put", "value", "answer", "says", "snapshot", "options", "sheet", "row", "question",
    "text", "copies", "action", "turned", "mirrored", "passing", "chosen",
];

pub(crate) const BUILT_IN_GAMES: [&str; 3] = ["classic", "goose", "ludo"];

/// Words that mean the same in any sentence, and snl's word for them.
#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("chute", "snake"), ("chutes", "snake"), ("slide", "snake"), ("serpent", "snake"), ("square", "cell"),
    ("squares", "cell"), ("tile", "cell"), ("tiles", "cell"), ("space", "cell"), ("spaces", "cell"), ("field", "cell"),
    ("fields", "cell"), ("die", "dice"), ("throw", "roll"), ("miss", "skip"), ("lose", "skip"), ("forfeit", "skip"),
    ("advance", "forward"), ("ahead", "forward"), ("forwards", "forward"), ("backward", "back"), ("backwards", "back"),
    ("begin", "start"),
];

pub(crate) fn synonym(word: &str) -> Option<&'static str> {
    example(SYNONYMS, word)
}

/// A number in digits, or a small one in words.
pub(crate) fn number_in(word: &str) -> Option<u32> {
    const WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
    let spelt = (0..).zip(WORDS.split(' ')).find(|(_, known)| known.eq_ignore_ascii_case(word));
    spelt.map(|(number, _)| number).or(word.parse().ok())
}

/// As [`number_in`], and the larger numbers of one word. Only for where no second word can belong to the number.
pub(super) fn whole_number_in(word: &str) -> Option<u32> {
    let teens = (13..).zip("thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(' '));
    let tens = (20..).step_by(10).zip("twenty thirty forty fifty sixty seventy eighty ninety hundred".split(' '));
    number_in(word)
        .or_else(|| teens.chain(tens).find(|(_, known)| known.eq_ignore_ascii_case(word)).map(|found| found.0))
}

pub(super) fn keyword_of(rule: super::Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("kw_").map(String::from)
}

/// What a list of pairs has beside a word, which may be in any letter case.
pub(crate) fn example(list: &[(&str, &'static str)], word: &str) -> Option<&'static str> {
    list.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, example)| example)
}

pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    let leading = [DECLARATIONS, ACTIONS, CARDS, TEST_STEPS].into_iter().flatten().map(|&(word, _)| word);
    leading.chain(OTHER_KEYWORDS.iter().copied()).chain(super::Value::NAMED.iter().map(|&(word, _)| word))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_keyword_of_the_grammar_is_listed() {
        let rules = include_str!("../../grammar/snl.pest").lines().filter_map(|line| line.strip_prefix("kw_"));
        let words = rules.filter_map(|rule| rule.split(' ').next());
        let missing: Vec<_> = words.filter(|word| super::keywords().all(|known| known != *word)).collect();
        assert_eq!(missing, [""; 0]);
    }
}
