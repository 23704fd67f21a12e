//! What stands on the front of a card. From the top: its colours, its text, its picture beside its options, its rule.

use kurbo::{Rect, Vec2};

use super::options::Options;
use crate::render::columns::{Columns, tallest};
use crate::render::icons::Icon;
use crate::render::key::{CardWords, KeyEntry, KeyLine};
use crate::render::lines::TextBlock;
use crate::render::svg::{Drawing, Font, Ink, area, vector};

/// Eight points.
pub(super) const SMALLEST: f64 = 16.0;
const SWATCH: f64 = 76.0;
const GAP: f64 = 9.0;
/// The least of a card's room that a picture gets: of its height, and beside options of its width.
const PICTURE: Vec2 = vector(0.36, 0.52);

pub(super) struct Front<'a> {
    words: &'a CardWords,
    room: Vec2,
    text: TextBlock,
    options: Option<Options>,
    rule: Vec<TextBlock>,
    list: Option<Columns>,
    /// Its colours are shown large. If not, the card's top line must show them.
    pub has_swatches: bool,
}

impl<'a> Front<'a> {
    /// In the largest letters that fit in `room`.
    pub fn fit(words: &'a CardWords, room: Vec2) -> Option<Front<'a>> {
        let is_alone = words.options.is_empty() && words.picture.is_none();
        let (large, plain) =
            (Font::new(if is_alone { room.y / 6.0 } else { 16.0 + room.y / 22.0 }).bold(), Font::new(24.0));
        // The text's font and its least size, and the sizes of options and of the rule.
        let styles = [
            (large, 30.0, 28.0, 22.0),
            (large, 22.0, 22.0, 19.0),
            (large, 22.0, 19.0, SMALLEST),
            (large.sized(large.size.min(24.0)), 18.0, 18.0, SMALLEST),
            (plain, SMALLEST, SMALLEST, SMALLEST),
        ];
        let swatches = [true, false].into_iter().skip(usize::from(!is_alone || words.paints.is_empty()));
        let columns = [1, 2].into_iter().take(if words.options.len() > 2 { 2 } else { 1 });
        let mut ways = swatches.flat_map(|has_swatches| styles.map(|style| (has_swatches, style)));
        ways.find_map(|(has_swatches, (font, smallest, option_size, rule_size))| {
            columns.clone().find_map(|columns| {
                let width = if words.picture.is_some() { room.x * (1.0 - PICTURE.x) - GAP } else { room.x };
                let options = match &words.options[..] {
                    [] => None,
                    options => Some(Options::fit(options, &words.text, option_size, width, columns)?),
                };
                let (rule, list) = rule(&words.rule, room.x, rule_size);
                let text = TextBlock::wrapped("", font, 0.0);
                let front = Front { words, room, text, options, rule, list, has_swatches };
                let left = room - vector(0.0, front.height());
                Some(Front { text: TextBlock::fit(words.text.trim(), font, left, smallest)?, ..front })
            })
        })
    }

    /// The least height of the picture and the options, with the gap above them.
    fn middle(&self) -> f64 {
        let picture = self.words.picture.map(|_| PICTURE.y * self.room.y);
        let heights = picture.into_iter().chain(self.options.as_ref().map(|options| options.size().y));
        heights.reduce(f64::max).map_or(0.0, |height| GAP + height)
    }

    fn height(&self) -> f64 {
        let list = self.list.as_ref().map_or(0.0, |list| tallest(&list.balanced(&list.lines)));
        let rule = list + self.rule.iter().map(|block| block.size().y).sum::<f64>();
        let swatches = if self.has_swatches { SWATCH } else { 0.0 };
        swatches + self.text.size().y + self.middle() + if rule > 0.0 { GAP + rule } else { 0.0 }
    }

    /// `room` has the size that it was fitted to.
    pub fn draw(&self, out: &mut Drawing, room: Rect, ink: Ink) {
        let CardWords { paints, picture, .. } = self.words;
        // A picture takes all the height that is to spare.
        let spare = room.height() - self.height();
        let (above, middle) =
            if picture.is_some() { (0.0, self.middle() + spare) } else { (spare / 2.0, self.middle()) };
        let mut top = vector(room.center().x, room.y0 + above);
        if self.has_swatches {
            for (&paint, before) in paints.iter().zip(0..) {
                let aside = (f64::from(before) - (paints.len() - 1) as f64 / 2.0) * SWATCH;
                Icon::Colour(paint).draw(out, top + vector(aside, 35.0), 35.0, ink);
            }
            top.y += SWATCH;
        }
        self.text.write(out, top);
        top.y += self.text.size().y;
        self.draw_middle(out, area(vector(room.x0, top.y + GAP), vector(room.width(), middle - GAP)));
        top.y += middle + GAP;
        for block in &self.rule {
            block.write(out, top);
            top.y += block.size().y;
        }
        if let Some(list) = &self.list {
            list.draw(out, &list.balanced(&list.lines), vector(room.x0, top.y), ink);
        }
    }

    /// The picture and the options stand side by side in the middle.
    fn draw_middle(&self, out: &mut Drawing, room: Rect) {
        let options = self.options.as_ref().map_or(Vec2::ZERO, Options::size);
        let (picture, gap) = match (self.words.picture, &self.options) {
            (None, _) => (0.0, 0.0),
            (Some(_), None) => (room.width(), 0.0),
            (Some(_), Some(_)) => {
                let free = room.width() - options.x;
                let width = (free - GAP).min(1.35 * room.height());
                (width, (free - width).min(2.0 * GAP))
            }
        };
        let left = room.center().x - (picture + gap + options.x) / 2.0;
        if let Some(id) = self.words.picture {
            out.picture(id, area(vector(left, room.y0), vector(picture, room.height())));
        }
        if let Some(listed) = &self.options {
            listed.draw(out, vector(left + picture + gap, room.center().y - options.y / 2.0));
        }
    }
}

/// Centred sentences, or a list if some depend on others.
fn rule(lines: &[KeyLine], width: f64, size: f64) -> (Vec<TextBlock>, Option<Columns>) {
    if lines.iter().all(|line| line.depth == 0) {
        return (lines.iter().map(|line| TextBlock::wrapped(&line.text, Font::new(size), width)).collect(), None);
    }
    (vec![], Some(Columns::new(&[KeyEntry { lines: lines.into(), ..KeyEntry::new(None, String::new()) }], width, size)))
}
