//! The colours that a cell can be painted.

use crate::language::{Language, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Paint {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Pink,
    Brown,
    Grey,
}

impl Paint {
    /// In the order of the variants.
    #[rustfmt::skip]
    pub const ALL: [(Paint, &'static str); 9] = [
        (Paint::Red, "red"), (Paint::Orange, "orange"), (Paint::Yellow, "yellow"), (Paint::Green, "green"),
        (Paint::Blue, "blue"), (Paint::Purple, "purple"), (Paint::Pink, "pink"), (Paint::Brown, "brown"),
        (Paint::Grey, "grey"),
    ];

    pub fn named(name: &str) -> Option<Paint> {
        Paint::ALL.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|&(paint, _)| paint)
    }

    pub fn name(self) -> &'static str {
        Paint::ALL[self as usize].1
    }

    pub fn name_in(self, language: Language) -> String {
        say!(language, &format!("colour-{}", self.name()))
    }
}
