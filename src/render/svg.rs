//! The pieces of SVG that every drawing uses: shapes, and text that stays text.

use std::ops::Range;

use kurbo::{Rect, Vec2};
use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction_full};
use unicode_width::UnicodeWidthChar;

use crate::ir::PictureId;
use crate::source::is_unprintable;

/// Lines and text are grey, so that a print without colour uses none.
pub(super) const INK: &str = "#262626";
pub(super) const FAINT: &str = "#8f8f8f";
/// Verdana is as wide as DejaVu Sans, so lines fit in either.
const FONTS: &str = "'DejaVu Sans', Verdana, sans-serif";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Ink {
    #[default]
    Colour,
    /// Outlines only.
    Mono,
}

impl Ink {
    pub fn unless_mono(is_mono: bool) -> Ink {
        if is_mono { Ink::Mono } else { Ink::Colour }
    }

    pub(super) fn fill(self, colour: &'static str) -> &'static str {
        if self == Ink::Mono { "white" } else { colour }
    }

    pub(super) fn line(self, colour: &'static str) -> &'static str {
        if self == Ink::Mono { INK } else { colour }
    }
}

/// Markup, with its text and pictures kept apart until it is known who will draw them.
#[derive(Default)]
pub(super) struct Drawing {
    pub markup: String,
    /// Each with its place in the markup.
    parts: Vec<(usize, Part)>,
    /// Stretches of the markup that draw only near one point.
    spots: Vec<(Range<usize>, Vec2)>,
}

#[derive(Clone)]
pub(super) enum Part {
    Text(TextLine),
    /// As large as fits in `area`, whose longer side is `side` once the drawing has been placed.
    Picture {
        id: PictureId,
        area: Rect,
        side: f64,
    },
}

impl Drawing {
    pub fn append(&mut self, other: &Drawing) {
        self.append_stretch(other, 0..other.markup.len(), &other.parts);
    }

    fn append_stretch(&mut self, other: &Drawing, stretch: Range<usize>, parts: &[(usize, Part)]) {
        self.parts.extend(parts.iter().map(|(at, part)| (self.markup.len() + at - stretch.start, part.clone())));
        self.markup += &other.markup[stretch];
    }

    /// Draws what lies near one point, so that a page that shows other parts can leave it out.
    pub fn spot(&mut self, point: Vec2, draw: impl FnOnce(&mut Drawing)) {
        let start = self.markup.len();
        draw(self);
        // Its last text then has a place that is not the next spot's.
        self.markup.push('\n');
        self.spots.push((start..self.markup.len(), point));
    }

    pub fn without_spots(&self, is_unwanted: impl Fn(Vec2) -> bool) -> Drawing {
        let (mut rest, mut start) = (Drawing::default(), 0);
        let gaps = self.spots.iter().filter(|spot| is_unwanted(spot.1)).map(|spot| spot.0.clone());
        for gap in gaps.chain(std::iter::once(self.markup.len()..0)) {
            let [first, end] = [start, gap.start].map(|at| self.parts.partition_point(|part| part.0 < at));
            rest.append_stretch(self, start..gap.start, &self.parts[first..end]);
            start = gap.end;
        }
        rest
    }

    pub fn rect(&mut self, area: Rect, attributes: &str) {
        let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(short);
        self.markup += &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {attributes}/>\n");
    }

    /// With its origin at `corner`.
    pub fn place(&mut self, other: &Drawing, corner: Vec2, zoom: f64) {
        self.markup += &format!("<g transform=\"translate({}) scale({zoom:.5})\">\n", xy(corner));
        let first = self.parts.len();
        self.append(other);
        self.markup += "</g>\n";
        for (_, part) in &mut self.parts[first..] {
            if let Part::Picture { side, .. } = part {
                *side *= zoom;
            }
        }
    }

    pub fn picture(&mut self, id: PictureId, area: Rect) {
        self.parts.push((self.markup.len(), Part::Picture { id, area, side: area.width().max(area.height()) }));
    }

    /// Each use of a picture, with its longer side.
    pub fn pictures(&self) -> impl Iterator<Item = (PictureId, f64)> {
        self.parts.iter().filter_map(|part| match part.1 {
            Part::Picture { id, side, .. } => Some((id, side)),
            Part::Text(_) => None,
        })
    }

    /// Without pictures, for a viewer that sets text by itself.
    pub fn svg(&self) -> String {
        self.svg_with(|part| if let Part::Text(line) = part { line.plain() } else { String::new() })
    }

    pub fn svg_with(&self, mut set: impl FnMut(&Part) -> String) -> String {
        let (mut svg, mut copied) = (String::new(), 0);
        for (at, part) in &self.parts {
            svg.extend([&self.markup[copied..*at], &set(part)]);
            copied = *at;
        }
        svg + &self.markup[copied..]
    }
}

/// Appends one line of markup to a `Drawing`.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {
        $out.markup.extend([&format!($($format)*), "\n"])
    };
}
pub(super) use put;

/// A point, a size or a direction.
pub(super) const fn vector(x: f64, y: f64) -> Vec2 {
    Vec2::new(x, y)
}

/// Of length 1, unless it has none.
pub(super) fn unit(way: Vec2) -> Vec2 {
    way / way.length().max(f64::EPSILON)
}

/// As in a path: `x y`.
pub(super) fn xy(at: Vec2) -> String {
    format!("{} {}", short(at.x), short(at.y))
}

pub(super) fn area(corner: Vec2, size: Vec2) -> Rect {
    Rect::from_origin_size(corner.to_point(), size.to_size())
}

pub(super) fn around(centre: Vec2, size: Vec2) -> Rect {
    area(centre - size * 0.5, size)
}

/// Rounded to what the eye can see, which keeps files small.
pub(super) fn short(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

/// `zoom` is the number of pixels to a unit at which a viewer opens it.
pub(super) fn document(title: &str, width: f64, height: f64, zoom: f64, elements: &Drawing) -> Drawing {
    let mut out = Drawing::default();
    put!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {}\" width=\"{:.0}\" height=\"{:.0}\" role=\"img\" \
         font-family=\"{FONTS}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>",
        xy(vector(width, height)),
        width * zoom,
        height * zoom,
        escape(title)
    );
    out.append(elements);
    put!(out, "</svg>");
    out
}

pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\n' | '\t' => escaped.push(' '),
            // XML has no way to write these two.
            '\u{FFFE}' | '\u{FFFF}' => escaped.push('\u{FFFD}'),
            _ if is_unprintable(character) => escaped.push('\u{FFFD}'),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[derive(Clone)]
pub(super) struct TextLine {
    pub font: Font,
    /// On the baseline.
    pub at: Vec2,
    pub text: String,
}

impl TextLine {
    pub fn plain(&self) -> String {
        let anchor = match self.font.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let text = escape(&self.text);
        // An embedding sets the direction, and unlike the attribute leaves the anchor alone.
        self.element(anchor, &if self.font.is_right_to_left { format!("\u{202B}{text}\u{202C}") } else { text })
    }

    pub fn element(&self, attributes: &str, content: &str) -> String {
        let ([x, y, size], colour) = ([self.at.x, self.at.y, self.font.size].map(short), self.font.colour);
        let weight = if self.font.bold { r#" font-weight="bold""# } else { "" };
        format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\"{weight}{attributes}>{content}</text>\n"
        )
    }
}

/// Whether its first letter runs that way.
pub(super) fn is_right_to_left(text: &str) -> bool {
    get_base_direction_full(text) == Direction::Rtl
}

/// Punctuation at the end of right-to-left words would else join the left-to-right sentence that quotes them.
fn with_quotations_closed(line: &str) -> String {
    let (mut closed, mut is_open) = (String::new(), false);
    let close = |closed: &mut String| closed.push('\u{200F}');
    for character in line.chars() {
        if matches!(character, '”' | '“' | '»') && std::mem::take(&mut is_open) {
            close(&mut closed);
        }
        is_open = matches!(bidi_class(character), BidiClass::R | BidiClass::AL)
            || is_open && bidi_class(character) != BidiClass::L;
        closed.push(character);
    }
    is_open.then(|| close(&mut closed));
    closed
}

#[derive(Clone, Copy)]
enum Anchor {
    Start,
    Middle,
    End,
}

/// How a line of text is set.
#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub bold: bool,
    pub is_right_to_left: bool,
    anchor: Anchor,
    pub colour: &'static str,
}

impl Font {
    pub const fn new(size: f64) -> Font {
        Font { size, bold: false, is_right_to_left: false, anchor: Anchor::Start, colour: INK }
    }

    pub const fn bold(self) -> Font {
        Font { bold: true, ..self }
    }

    pub const fn centred(self) -> Font {
        Font { anchor: Anchor::Middle, ..self }
    }

    pub const fn flush_right(self) -> Font {
        Font { anchor: Anchor::End, ..self }
    }

    pub const fn coloured(self, colour: &'static str) -> Font {
        Font { colour, ..self }
    }

    pub const fn sized(self, size: f64) -> Font {
        Font { size, ..self }
    }

    /// Every line of a paragraph runs the way that its first letter does.
    pub fn for_paragraph(self, text: &str) -> Font {
        Font { is_right_to_left: is_right_to_left(text), ..self }
    }

    /// How much of a line this wide lies left of its anchor.
    pub fn before_anchor(self, width: f64) -> f64 {
        match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => width / 2.0,
            Anchor::End => width,
        }
    }

    pub fn write(self, out: &mut Drawing, at: Vec2, text: &str) {
        if !text.trim().is_empty() {
            let text = if self.is_right_to_left { text.into() } else { with_quotations_closed(text) };
            out.parts.push((out.markup.len(), Part::Text(TextLine { font: self, at, text })));
        }
    }

    /// What a line of digits at this point covers.
    pub fn area(self, at: Vec2, text: &str) -> Rect {
        let size = vector(self.width(text), self.size * 0.75);
        area(at - vector(self.before_anchor(size.x), size.y), size).inset(2.0)
    }

    /// An estimate that errs on the wide side, since the viewer chooses the font.
    pub fn width(self, text: &str) -> f64 {
        let ems = |character: char| match character {
            ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '’' => 0.32,
            'f' | 'r' | 't' | '(' | ')' | '-' | '!' => 0.41,
            'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.97,
            'a'..='z' | 'à'..='ÿ' => 0.62,
            '0'..='9' => 0.63,
            '“' | '”' | '„' | '_' | '?' => 0.53,
            // Devanagari's signs for vowels are narrow, and its letters join.
            '\u{93E}'..='\u{940}' | '\u{949}'..='\u{94C}' | '\u{964}' => 0.3,
            '\u{904}'..='\u{939}' => 0.66,
            // Tamil, Telugu, Kannada, Malayalam and Sinhala.
            '\u{B80}'..='\u{DFF}' if character.width() != Some(0) => 0.95,
            _ => [0.0, 0.74, 1.2][character.width().unwrap_or(1).min(2)],
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.bold { 1.13 } else { 1.0 }
    }
}
