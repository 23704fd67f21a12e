//! Breaking text into lines, and finding the size at which it fits.

use unicode_width::UnicodeWidthChar;

use super::svg::{Area, Drawing, Font, Vector, vector};

/// From one baseline to the next, in sizes.
pub(super) const LEADING: f64 = 1.22;

/// Centred lines that hold a whole text.
pub(super) struct TextBlock {
    font: Font,
    lines: Vec<String>,
}

impl TextBlock {
    /// As large as fits in `room`, from the font's size down to `smallest`. No word is broken.
    pub fn fit(text: &str, font: Font, room: Vector, smallest: f64) -> Option<TextBlock> {
        // However narrow its letters, this many cannot fit.
        if text.len() as f64 > 16.0 * room.x * room.y / smallest.powi(2) {
            return None;
        }
        let font = font.centred().for_paragraph(text);
        let words = text.split(|character: char| character.is_whitespace() || breaks_anywhere(character));
        let widest = words.map(|word| font.width(word)).fold(0.0, f64::max);
        let largest = font.size.min(font.size * room.x / widest).min(room.y / LEADING);
        let smaller = |&size: &f64| (size > smallest).then(|| (size * 0.94).max(smallest));
        std::iter::successors((largest >= smallest).then_some(largest), smaller)
            .map(|size| TextBlock::wrapped(text, font.sized(size), room.x))
            .find(|block| block.size().y <= room.y + 1e-9)
    }

    pub fn wrapped(text: &str, font: Font, width: f64) -> TextBlock {
        let font = font.centred().for_paragraph(text);
        TextBlock { font, lines: font.wrap(text, width) }
    }

    pub fn font_size(&self) -> f64 {
        self.font.size
    }

    pub fn zoomed(&self, zoom: f64) -> TextBlock {
        TextBlock { font: self.font.sized(self.font.size * zoom), lines: self.lines.clone() }
    }

    pub fn size(&self) -> Vector {
        let width = self.lines.iter().map(|line| self.font.width(line)).fold(0.0, f64::max);
        vector(width, self.lines.len() as f64 * self.font.size * LEADING)
    }

    /// What it covers, if the middle of its top is here.
    pub fn area(&self, top: Vector) -> Area {
        Area { corner: top - vector(self.size().x / 2.0, 0.0), size: self.size() }
    }

    pub fn write(&self, out: &mut Drawing, top: Vector) {
        for (line, above) in self.lines.iter().zip(0..) {
            self.font.write(out, top + vector(0.0, self.font.size * (0.94 + LEADING * f64::from(above))), line);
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

/// Breaks lines between words, and inside a word that is too long for one.
pub(super) fn wrap(text: &str, width: f64, measure: impl Fn(&str) -> f64) -> Vec<String> {
    let (mut lines, mut line, mut used) = (vec![], String::new(), 0.0);
    for word in text.split_whitespace() {
        if !line.is_empty() {
            if used + measure(" ") + measure(word) <= width + 1e-9 {
                line.push(' ');
                used += measure(" ");
            } else {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
        }
        for character in word.chars() {
            let advance = measure(character.encode_utf8(&mut [0; 4]));
            if advance > 0.0 && used + advance > width + 1e-9 && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line.push(character);
            used += advance;
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

/// The text, or as much of it as fits before `…`.
pub(super) fn cut(text: &str, width: f64, measure: impl Fn(&str) -> f64) -> String {
    if measure(text) <= width {
        return text.into();
    }
    let mut used = measure("…");
    let fits = |character: &char| {
        used += measure(character.encode_utf8(&mut [0; 4]));
        used <= width
    };
    text.chars().take_while(fits).collect::<String>().trim_end().to_string() + "…"
}
