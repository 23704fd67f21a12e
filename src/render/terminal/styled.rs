//! Text with ANSI styles, and the symbols that stand for icons.

use unicode_width::UnicodeWidthStr;

use crate::ir::Paint;
use crate::render::heat;
use crate::render::icons::Icon;
use crate::render::sides::Livery;
use crate::source::printable;

pub(super) const BOLD: &str = "1";
pub(super) const DIM: &str = "2";
pub(super) const RED: &str = "31";
pub(super) const GREEN: &str = "32";
pub(super) const MAGENTA: &str = "35";

/// Some text on one line, and its ANSI style.
pub(super) struct Styled {
    pub text: String,
    pub style: &'static str,
}

impl Styled {
    pub fn new(text: impl AsRef<str>, style: &'static str) -> Styled {
        Styled { text: printable(text.as_ref()).replace(['\n', '\t'], " "), style }
    }

    pub fn painted(&self) -> String {
        paint(&self.text, self.style)
    }
}

pub(super) fn paint(text: &str, style: &str) -> String {
    if style.is_empty() || text.is_empty() { text.into() } else { format!("\x1b[{style}m{text}\x1b[0m") }
}

pub(super) fn measure(text: &str) -> f64 {
    text.width() as f64
}

/// Black on the shade of this level, from the 256 colours that nearly every terminal has.
pub(super) fn heat_style(level: f64) -> String {
    let [red, green, blue] = heat::shade(level).map(|channel| channel.saturating_sub(35) / 40);
    format!("30;48;5;{}", 16 + 36 * red + 6 * green + blue)
}

pub(super) fn paint_style(paint: Paint) -> &'static str {
    match paint {
        Paint::Red => "30;48;5;203",
        Paint::Orange => "30;48;5;214",
        Paint::Yellow => "30;48;5;227",
        Paint::Green => "30;48;5;114",
        Paint::Blue => "30;48;5;111",
        Paint::Purple => "30;48;5;141",
        Paint::Pink => "30;48;5;218",
        Paint::Brown => "30;48;5;137",
        Paint::Grey => "30;48;5;250",
    }
}

/// The styles of a side's pieces and of its squares.
pub(super) fn side_styles(livery: Livery) -> [&'static str; 2] {
    match livery.paint {
        Paint::Red => ["1;97;41", "30;48;5;217"],
        Paint::Green => ["1;30;42", "30;48;5;157"],
        Paint::Yellow => ["1;30;43", "30;48;5;229"],
        _ => ["1;97;44", "30;48;5;153"],
    }
}

pub(super) fn symbol(icon: Icon) -> Styled {
    let (symbol, style) = match icon {
        Icon::Forward => ("+", GREEN),
        Icon::Back => ("−", RED),
        Icon::Swap => ("↔", "36"),
        Icon::Pause => ("z", "33"),
        Icon::Lock => ("#", "33"),
        Icon::Cross => ("×", RED),
        Icon::Die => ("■", "34"),
        Icon::Question => ("?", MAGENTA),
        Icon::Card => ("≡", MAGENTA),
        Icon::Star => ("*", MAGENTA),
        Icon::Shield => ("○", "36"),
        Icon::Flag => ("►", GREEN),
        Icon::Cup => ("★", "33"),
        Icon::Snake => ("▼", RED),
        Icon::Ladder => ("▲", GREEN),
        Icon::Clover => ("♣", paint_style(Paint::Green)),
        Icon::SeeKey => ("…", MAGENTA),
        Icon::Colour(paint) => (["♥", "●", "☾", "△", "◊", "♦", "♣", "□", "ϟ"][paint as usize], paint_style(paint)),
    };
    Styled::new(symbol, style)
}
