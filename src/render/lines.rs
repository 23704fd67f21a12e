//! Breaking text into lines, and finding the size at which it fits.

use kurbo::{Rect, Vec2};
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_bidi::{Direction, get_base_direction};
use unicode_width::UnicodeWidthChar;

use super::svg::{Drawing, Font, area, vector};

/// From one baseline to the next, in sizes.
pub(super) const LEADING: f64 = 1.22;

/// Centred lines that hold a whole text, with its own line breaks.
pub(super) struct TextBlock {
    font: Font,
    /// Each, and whether it runs from the right.
    lines: Vec<(String, bool)>,
}

impl TextBlock {
    /// As large as fits in `room`, from the font's size down to `smallest`. No word is broken.
    pub fn fit(text: &str, font: Font, room: Vec2, smallest: f64) -> Option<TextBlock> {
        // However narrow its letters, this many cannot fit.
        if text.len() as f64 > 16.0 * room.x * room.y / smallest.powi(2) {
            return None;
        }
        let words = text.split(|character: char| character.is_whitespace() || breaks_anywhere(character));
        let widest = words.map(|word| font.width(word)).fold(0.0, f64::max);
        let largest =
            font.size.min(font.size * room.x / widest).min(if text.is_empty() { font.size } else { room.y / LEADING });
        let smaller = |&size: &f64| (size > smallest).then(|| (size * 0.94).max(smallest));
        std::iter::successors((largest >= smallest).then_some(largest), smaller)
            .map(|size| TextBlock::wrapped(text, font.sized(size), room.x))
            .find(|block| block.size().y <= room.y + 1e-9)
    }

    pub fn wrapped(text: &str, font: Font, width: f64) -> TextBlock {
        let font = font.centred().for_paragraph(text);
        let paragraph = |paragraph: &str| {
            // One that has no letters, such as a sum, runs the way of the whole.
            let has_letters = get_base_direction(paragraph) != Direction::Mixed;
            let is_right_to_left = if has_letters { font.for_paragraph(paragraph) } else { font }.is_right_to_left;
            let lines = if paragraph.trim().is_empty() { vec![String::new()] } else { font.wrap(paragraph, width) };
            lines.into_iter().map(move |line| (line, is_right_to_left))
        };
        TextBlock { font, lines: text.trim().lines().flat_map(paragraph).collect() }
    }

    pub fn font_size(&self) -> f64 {
        self.font.size
    }

    pub fn zoomed(&self, zoom: f64) -> TextBlock {
        TextBlock { font: self.font.sized(self.font.size * zoom), lines: self.lines.clone() }
    }

    /// With each line beginning where it is written, from the left or from the right.
    pub fn flush(&self, is_from_the_right: bool) -> TextBlock {
        let font = Font::new(self.font.size);
        TextBlock { font: if is_from_the_right { font.flush_right() } else { font }, lines: self.lines.clone() }
    }

    pub fn size(&self) -> Vec2 {
        let width = self.lines.iter().map(|line| self.font.width(&line.0)).fold(0.0, f64::max);
        vector(width, self.lines.len() as f64 * self.font.size * LEADING)
    }

    /// What it covers, if the middle of its top is here.
    pub fn area(&self, top: Vec2) -> Rect {
        area(top - vector(self.size().x / 2.0, 0.0), self.size())
    }

    pub fn write(&self, out: &mut Drawing, top: Vec2) {
        for ((line, is_right_to_left), above) in self.lines.iter().zip(0..) {
            let mut font = self.font;
            font.is_right_to_left = *is_right_to_left;
            font.write(out, top + vector(0.0, self.font.size * (0.94 + LEADING * f64::from(above))), line);
        }
    }
}

/// In the scripts that put no spaces between words: Chinese, Japanese, Thai, Lao, Burmese and Khmer.
fn breaks_anywhere(character: char) -> bool {
    character.width() == Some(2)
        || matches!(character, '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}')
}

impl Font {
    pub(super) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        wrap(text, width, |text| self.width(text))
    }

    /// The text on one line of this width: made smaller, down to `smallest`, and then cut short.
    pub(super) fn fit(self, text: &str, width: f64, smallest: f64) -> (Font, String) {
        let font = self.sized((self.size * width / self.width(text)).clamp(smallest, self.size)).for_paragraph(text);
        (font, cut(text, width + 0.01, |text| font.width(text)))
    }
}

/// A word, or a part of one that is too long for a line.
#[derive(Debug)]
struct Word<'a> {
    text: &'a str,
    width: f64,
    space: f64,
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        self.width
    }

    fn whitespace_width(&self) -> f64 {
        self.space
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// Breaks lines between words, and inside a word that is too long for one.
pub(super) fn wrap(text: &str, width: f64, measure: impl Fn(&str) -> f64) -> Vec<String> {
    let (mut words, width, space) = (vec![], width + 1e-9, measure(" "));
    for mut rest in text.split_whitespace() {
        while let Some(first) = rest.chars().next() {
            let text = Some(fitting(rest, width, &measure)).filter(|part| !part.is_empty());
            let text = text.unwrap_or(&rest[..first.len_utf8()]);
            words.push(Word { text, width: measure(text), space });
            rest = &rest[text.len()..];
        }
    }
    let lines = wrap_first_fit(&words, &[width]).into_iter().filter(|line| !line.is_empty());
    lines.map(|line| line.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")).collect()
}

/// As much of the text's beginning as fits.
fn fitting(text: &str, mut room: f64, measure: impl Fn(&str) -> f64) -> &str {
    let is_past = |character: char| {
        room -= measure(character.encode_utf8(&mut [0; 4]));
        room < 0.0
    };
    text.split(is_past).next().unwrap_or_default()
}

/// The text, or as much of it as fits before `…`.
pub(super) fn cut(text: &str, width: f64, measure: impl Fn(&str) -> f64) -> String {
    if measure(text) <= width {
        return text.into();
    }
    fitting(text, width - measure("…"), &measure).trim_end().to_string() + "…"
}
