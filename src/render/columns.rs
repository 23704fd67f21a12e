//! A key, or a list of answers, set in columns.

use kurbo::Vec2;

use super::icons::Icon;
use super::key::KeyEntry;
use super::svg::{Drawing, FAINT, Font, Ink, put, vector, xy};

const GUTTER: f64 = 30.0;
/// No column is narrower, unless it is the only one.
const NARROWEST: f64 = 400.0;

#[derive(Clone, Copy)]
enum Bullet {
    Icon(Icon),
    Number(usize),
    Dot,
    Dash,
}

/// One line as it is set.
pub(super) struct Line {
    font: Font,
    text: String,
    indent: f64,
    bullet: Option<Bullet>,
    /// Dropped at the top of a column.
    space_above: f64,
    /// It begins an entry, and is not held by a heading.
    may_begin_column: bool,
}

impl Line {
    fn height(&self) -> f64 {
        self.font.size * 1.3
    }
}

pub(super) struct Columns {
    pub lines: Vec<Line>,
    /// How many stand side by side.
    pub count: usize,
    width: f64,
}

impl Columns {
    /// `width` is that of all together, and `size` that of the text.
    pub fn new(entries: &[KeyEntry], width: f64, size: f64) -> Columns {
        let count = (((width + GUTTER) / (NARROWEST + GUTTER)) as usize).max(1);
        let mut columns = Columns { lines: vec![], count, width: (width + GUTTER) / count as f64 - GUTTER };
        entries.iter().for_each(|entry| columns.add(entry, Font::new(size)));
        columns
    }

    fn add(&mut self, entry: &KeyEntry, font: Font) {
        let size = font.size;
        if let Some(heading) = &entry.heading {
            self.add_paragraph(heading, font.bold(), 0.0, None, 0.9 * size, true);
        }
        let deepest = entry.lines.iter().map(|line| line.depth).max().unwrap_or(0);
        let step = (1.2 * size).min(0.4 * self.width / deepest.max(1) as f64);
        for line in &entry.lines {
            let (is_first, indent) = (line.depth == 0, 1.9 * size + step * line.depth as f64);
            let bullet = if is_first {
                entry.icon.map(Bullet::Icon).or(entry.number.map(Bullet::Number)).unwrap_or(Bullet::Dot)
            } else {
                Bullet::Dash
            };
            let space = if is_first { 0.5 * size } else { 0.1 * size };
            self.add_paragraph(&line.text, font, indent, Some(bullet), space, is_first && entry.heading.is_none());
        }
    }

    fn add_paragraph(
        &mut self,
        text: &str,
        font: Font,
        indent: f64,
        bullet: Option<Bullet>,
        space: f64,
        may_begin: bool,
    ) {
        let font = font.for_paragraph(text);
        for (index, text) in font.wrap(text, self.width - indent).into_iter().enumerate() {
            let (bullet, space_above) = if index == 0 { (bullet, space) } else { (None, 0.0) };
            self.lines.push(Line {
                font,
                text,
                indent,
                bullet,
                space_above,
                may_begin_column: may_begin && index == 0,
            });
        }
    }

    /// Columns of at most this height. An entry is split only if moving it on would leave a third of one empty.
    pub fn split(lines: &[Line], tallest: f64) -> Vec<&[Line]> {
        let (mut columns, mut rest) = (vec![], lines);
        while let Some(first) = rest.first() {
            let mut used = -first.space_above;
            let has_room = |line: &&Line| {
                used += line.space_above + line.height();
                used <= tallest
            };
            let most = rest.iter().take_while(has_room).count().max(1);
            let is_a_break = |&end: &usize| rest.get(end).is_none_or(|line| line.may_begin_column);
            let end =
                ((2 * most / 3).max(1).min(most.saturating_sub(5).max(1))..=most).rfind(is_a_break).unwrap_or(most);
            columns.extend(rest.split_off(..end));
        }
        columns
    }

    /// The lowest columns that hold these lines side by side.
    pub fn balanced<'a>(&self, lines: &'a [Line]) -> Vec<&'a [Line]> {
        // A short list is not spread so thin that its heading stands alone.
        let even = (height(lines) / self.count as f64).max(height(&lines[..lines.len().min(4)]));
        let heights = (0..).map(|more| even + 6.0 * f64::from(more));
        heights
            .map(|tallest| Columns::split(lines, tallest))
            .find(|columns| columns.len() <= self.count)
            .expect("one column holds all")
    }

    pub fn draw(&self, out: &mut Drawing, columns: &[&[Line]], corner: Vec2, ink: Ink) {
        for (column, before) in columns.iter().zip(0..) {
            let left = corner.x + (self.width + GUTTER) * f64::from(before);
            let mut top = corner.y - column[0].space_above;
            for line in *column {
                let (font, size) = (line.font, line.font.size);
                top += line.space_above;
                // Right-to-left text hangs from the right.
                let at = |inset: f64, down: f64| {
                    vector(left + if font.is_right_to_left { self.width - inset } else { inset }, top + down * size)
                };
                match line.bullet {
                    Some(Bullet::Icon(icon)) => icon.draw(out, at(0.75 * size, 0.62), 0.75 * size, ink),
                    Some(Bullet::Number(number)) => {
                        let (font, text) = Font::new(size).bold().centred().fit(&number.to_string(), 1.7 * size, 1.0);
                        font.write(out, at(0.75 * size, 0.95), &text)
                    }
                    Some(Bullet::Dot) => {
                        put!(out, r#"<path d="M{}h.1" stroke="{FAINT}" stroke-width="8"/>"#, xy(at(0.75 * size, 0.62)))
                    }
                    Some(Bullet::Dash) => {
                        let [from, to] = [0.9, 0.5].map(|before| xy(at(line.indent - before * size, 0.65)));
                        put!(out, r#"<path d="M{from}L{to}" stroke="{FAINT}" stroke-width="2.4"/>"#)
                    }
                    None => {}
                }
                if font.is_right_to_left { font.flush_right() } else { font }.write(
                    out,
                    at(line.indent, 0.95),
                    &line.text,
                );
                top += line.height();
            }
        }
    }
}

fn height(lines: &[Line]) -> f64 {
    lines.iter().map(|line| line.space_above + line.height()).sum::<f64>()
        - lines.first().map_or(0.0, |line| line.space_above)
}

pub(super) fn tallest(columns: &[&[Line]]) -> f64 {
    columns.iter().map(|column| height(column)).fold(0.0, f64::max)
}
