//! The games that come with the studio.

use std::path::Path;

use crate::source::tidy_path;

/// The name of a text that comes without one, if no file is served.
pub(crate) const UNNAMED: &str = "rules.snl";

/// What the studio shows to someone who has no game yet.
pub(crate) const FIRST_GAME: &str = "game \"Snakes and Ladders\"\nextends classic\n";

macro_rules! examples {
    ($ending:literal: $($name:literal),* $(,)?) => {
        &[$((concat!("examples/", $name, $ending), include_str!(concat!("../../examples/", $name, $ending)))),*]
    };
}

/// In the order of the studio's menu.
#[rustfmt::skip]
pub(super) const EXAMPLES: &[(&str, &str)] = examples![".snl":
    "jungle", "interview", "bounce", "sixes", "send-home", "ranks", "ferry", "quiz", "goose", "leela", "big-board", "strict",
    "pig", "pick-a-die", "forward-or-back", "two-dice", "two-dice-bounce", "two-dice-max", "two-dice-min",
    "two-counters", "ur", "maedn", "colour-race", "cherry-o", "times-tables", "lesson", "healthy-habits", "animals",
    "invalid/slips", "invalid/loop", "invalid/crocodile-loop", "invalid/dead-end", "invalid/wall",
];

/// The spreadsheets and pictures of the examples.
#[rustfmt::skip]
const EXAMPLE_FILES: &[(&str, &str)] = examples!["":
    "times-tables.csv", "healthy-habits.csv", "animals.csv", "animals/bee.svg", "animals/fish.svg", "animals/frog.svg",
    "animals/owl.svg", "animals/snail.svg", "animals/tortoise.svg",
];

/// The name and the bytes of an example, or of one of their files.
pub(crate) fn example_at(path: &Path) -> Option<(String, Vec<u8>)> {
    let wanted = tidy_path(path);
    let example = EXAMPLES.iter().chain(EXAMPLE_FILES).find(|(name, _)| tidy_path(name) == wanted);
    example.map(|&(name, text)| (name.into(), text.into()))
}
