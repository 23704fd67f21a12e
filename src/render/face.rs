//! What stands where in one cell: its number, words, picture, icon and signs, and the ends of its jumps.
//!
//! Words get the room that the rest leaves. A jump ends in a band along the top or the bottom of a cell that has
//! words or an icon, on the side that it leaves by, so that it never crosses them. A picture takes the place of the
//! icon, which joins the signs, and a jump ends beside it.

use kurbo::{Rect, Vec2};

use super::contents::{Contents, Corner, destination};
use super::icons::Icon;
use super::lines::TextBlock;
use super::overlay::Overflow;
use super::svg::{Drawing, Font, INK, Ink, area, around, vector};
use super::{CELL, PLAIN, heat};
use crate::ir::{Jump, JumpKind, PictureId};
use crate::language::{Language, say};

const NUMBER: Font = Font::new(23.0).bold();
/// One side's number, and how far from the middle the room between those ends.
const CORNER: Font = Font::new(15.0);
const BETWEEN_CORNERS: f64 = 30.0;
const WORDS: Font = Font::new(15.0);
const WIDTH: f64 = CELL - 11.0;
/// A few words are bold, and make room for a large icon, if they can stay this large.
const SHORT_WORDS: f64 = 11.5;
const SENTENCE: f64 = 13.0;
const SIGN: f64 = 10.0;
/// The height that words must leave a picture, and its width beside the end of a jump.
const PICTURE: f64 = 42.0;
const BESIDE_A_JUMP: f64 = 54.0;

/// The sides of a cell by which jumps leave it.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits {
    pub top: bool,
    pub bottom: bool,
    /// Towards the right, less towards the left.
    pub sideways: f64,
}

/// Something that is drawn over the jumps, at a point from the middle of its cell.
enum Item {
    Digits(Font, String),
    /// White on this colour.
    Tag(Font, String, &'static str),
    Words(TextBlock),
    Tip(TextBlock),
    Icon(Icon, f64, f64),
    Rosette(Icon, f64),
    Picture(PictureId, f64),
    /// In a side's colour.
    Number(Font, String, &'static str),
}

/// How much it matters that no jump passes under something.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Priority {
    Figure,
    Words,
}

pub(super) struct Face {
    items: Vec<(Vec2, Item)>,
    /// The words and the large icon, which may move about in `room` and shrink to `least_zoom`.
    middle: Vec<(Vec2, Item)>,
    room: Rect,
    least_zoom: f64,
    /// How far those have moved, and their zoom.
    dodged: (Vec2, f64),
    pub picture: Option<(PictureId, Rect)>,
    /// Jumps must end beside its middle.
    pub is_occupied: bool,
    pub overflow: Overflow,
}

impl Face {
    /// `smallest` is the least size of text that can be read in print.
    pub fn new(contents: Contents, exits: Exits, smallest: f64) -> Face {
        let Contents { language, cell, corners, marks, jump, visits, tip, turn, has_rosette, is_round, lacks_a_label } =
            contents;
        let text = marks.label.as_deref().or(marks.caption.as_deref());
        let is_occupied = !marks.is_bare();
        let (room, dodged) = (around(vector(0.0, 0.0), vector(CELL, CELL)), (vector(0.0, 0.0), 1.0));
        let mut face = Face {
            items: vec![],
            middle: vec![],
            room,
            least_zoom: 0.6,
            dodged,
            picture: None,
            is_occupied,
            overflow: Overflow::default(),
        };
        let is_crowded = marks.label.is_some() && (exits.top || jump.is_some()) || exits.top && is_occupied;
        let (mut top, mut bottom, mut left, mut right) = (-46.0, 46.0, -44.0, 46.0);
        if is_round {
            (top, bottom, right) = (-36.0, 33.0, 42.0);
        }
        if let Some(cell) = cell {
            let number = if cell.0 < 1000 && !is_crowded { NUMBER } else { NUMBER.sized(18.0) };
            (top, left) = (-41.0 + number.size * 0.75, left + number.width(&cell.to_string()));
            face.items.push((vector(-43.0, top - 2.0), Item::Digits(number, cell.to_string())));
        }
        for corner in &corners {
            let width = face.add_corner(corner);
            top = -BETWEEN_CORNERS;
            match (corner.way.y < 0.0, corner.way.x < 0.0) {
                (true, true) => left += width,
                (true, false) => right -= width + 4.0,
                (false, _) => bottom = BETWEEN_CORNERS,
            }
        }
        if let Some(visits) = visits {
            top += 13.0;
            let (font, x) = if is_round { (Font::new(13.0).centred(), 0.0) } else { (Font::new(13.0), -43.0) };
            face.items.push((vector(x, top - 2.0), Item::Digits(font, heat::figure(visits))));
        }
        let bands = if marks.picture.is_some() { Exits::default() } else { exits };
        let top = if bands.top { top.max(-19.0) } else { top };
        let mut bottom = if bands.bottom { 19.0 } else { bottom };
        if let Some(tip) = tip {
            bottom -= face.add_tip(tip, bottom, smallest);
        }
        if let Some(jump) = jump {
            right -= face.add_tag(jump, language, right - left, is_crowded);
        }
        let kept = if marks.picture.is_some() { PICTURE } else { 0.0 };
        let (room, least_bold) = (vector(WIDTH, (bottom - top - kept).max(0.0)), SHORT_WORDS.max(smallest));
        face.room = area(vector(-WIDTH / 2.0, top), room);
        let fit = |text: &str| {
            let short = || TextBlock::fit(text, WORDS.bold(), vector(WIDTH, room.y.min(32.0)), least_bold);
            let sentence = || TextBlock::fit(text, WORDS.sized(SENTENCE.max(smallest)), room, smallest);
            (text.split_whitespace().nth(2).is_none() || marks.label.is_none()).then(short).flatten().or_else(sentence)
        };
        let words = text.and_then(fit);
        face.overflow.label = marks.label.is_some() && words.is_none();
        let mut icons = marks.icon.into_iter().chain(face.overflow.label.then_some(Icon::SeeKey));
        face.overflow.label |= lacks_a_label;
        let icon = if marks.picture.is_some() { None } else { icons.next() };
        let height = words.as_ref().map_or(0.0, |words| words.size().y);
        // Words keep to the side that has no jump.
        let words_top = match exits {
            // They stand above the picture, so that a jump can leave below.
            Exits { top: false, bottom: true, .. } if marks.picture.is_some() => top,
            _ if marks.picture.is_some() => bottom - height,
            Exits { top: false, bottom: true, .. } if icon.is_none() || room.y - height < 30.0 => {
                top + (room.y - height).min(4.0)
            }
            _ if icon.is_some() || exits.top && !exits.bottom => bottom - height,
            _ => top + (room.y - height) / 2.0,
        };
        if let Some(id) = marks.picture {
            let width = if exits.top || exits.bottom { BESIDE_A_JUMP } else { WIDTH };
            let left = if exits.sideways < 0.0 { WIDTH / 2.0 - width } else { -WIDTH / 2.0 };
            let corner = vector(left, if words_top == top { top + height } else { top });
            face.picture = Some((id, area(corner, vector(width, bottom - top - height)).inset(-1.0)));
            face.room = area(vector(-WIDTH / 2.0, words_top), vector(WIDTH, height));
        }
        face.least_zoom =
            words.as_ref().map_or(0.0, |words| smallest.max(8.5) / words.font_size()).max(face.least_zoom);
        face.middle.extend(words.map(|words| (vector(0.0, words_top), Item::Words(words))));
        if let Some(icon) = icon {
            let (free, corner) = (words_top - top, ((words_top + 46.0).min(right - left - 4.0) / 2.0).min(19.0));
            let (at, radius) = if free >= 30.0 {
                (vector(0.0, top + free / 2.0 - 1.0), (free / 2.0 - 1.0).min(24.0))
            } else {
                let radius = if exits.top { SIGN } else { corner.max(SIGN) };
                right -= 2.0 * radius + 1.0;
                (vector(right + radius, radius - 46.0), radius)
            };
            let is_own = Some(icon) == marks.icon;
            if free >= 30.0 { &mut face.middle } else { &mut face.items }.push(match has_rosette && free >= 30.0 {
                true => (at, Item::Rosette(icon, free / 2.0 + 2.0)),
                false => (at, Item::Icon(icon, radius, if is_own { turn } else { 0.0 })),
            });
        }
        let signs: Vec<Icon> = icons.chain(marks.signs).collect();
        let radius = ((right - left - 3.0) / (2 * signs.len()) as f64).clamp(5.0, SIGN);
        for (sign, before) in signs.into_iter().zip(0..) {
            face.items.push((vector(right - radius * f64::from(2 * before + 1), -36.0), Item::Icon(sign, radius, 0.0)));
        }
        face
    }

    /// The flag and the word for the start, side by side in the rim of a yard.
    pub fn add_heading(&mut self, rim: Rect, language: Language) {
        let font = Font::new((rim.height() * 0.42).max(18.0)).bold();
        let (font, text) = font.fit(&say!(language, "caption-start"), rim.width() - rim.height(), 9.0);
        let flag = font.size * 0.7;
        let left = rim.center().to_vec2() + vector(-font.width(&text) / 2.0 - flag * 0.25, 1.0);
        self.items.push((left, Item::Icon(Icon::Flag, flag, 0.0)));
        self.items.push((left + vector(flag * 1.5, font.size * 0.36), Item::Digits(font, text)));
    }

    /// Returns the width of its number.
    fn add_corner(&mut self, corner: &Corner) -> f64 {
        let Corner { way, livery, text, .. } = corner;
        let font = if corner.is_boxed { CORNER.bold() } else { CORNER };
        let font = font.sized(font.size.min(font.size * 42.0 / font.width(text)));
        let font = if way.x < 0.0 { font } else { font.flush_right() };
        let at = vector(44.0 * way.x, if way.y < 0.0 { -44.0 + font.size * 0.75 } else { 44.0 });
        let number = if corner.is_boxed { Item::Tag } else { Item::Number };
        self.items.push((at, number(font, text.clone(), livery.dark)));
        let mark =
            corner.picture.map(|id| Item::Picture(id, 15.0)).or(corner.icon.map(|icon| Item::Icon(icon, 14.0, 0.0)));
        self.items.extend(mark.map(|mark| (vector(24.0 * way.x, 15.0 * way.y), mark)));
        font.width(text)
    }

    /// Where jumps cross, this settles which one is whose. Returns its width.
    fn add_tag(&mut self, jump: &Jump, language: Language, room: f64, is_crowded: bool) -> f64 {
        let font = Font::new(if is_crowded { 11.0 } else { 13.0 }).bold().flush_right();
        let text = destination(jump, language);
        let font = font.sized(font.size.min(font.size * (room - 9.0) / font.width(&text)));
        let (width, fill) = (font.width(&text) + 5.0, if jump.kind == JumpKind::Snake { "#b3261e" } else { "#17703b" });
        self.items.push((vector(43.0, -43.0 + font.size * 0.75), Item::Tag(font, text, fill)));
        width
    }

    /// Returns its height.
    fn add_tip(&mut self, tip: &str, bottom: f64, smallest: f64) -> f64 {
        let font = Font::new(17.0).bold();
        let fitted = TextBlock::fit(tip, font, vector(WIDTH - 8.0, 26.0), smallest.min(font.size));
        self.overflow.tip = fitted.is_none();
        let block = fitted.unwrap_or_else(|| TextBlock::wrapped("*", font, WIDTH));
        let height = block.size().y + 2.0;
        self.items.push((vector(0.0, bottom - height), Item::Tip(block)));
        height + 3.0
    }

    /// Where a jump ends that leaves in this direction.
    pub fn exit(&self, towards: Vec2) -> Vec2 {
        if let Some((_, picture)) = self.picture {
            return vector(-29.0 * picture.center().x.signum(), picture.center().y);
        }
        let all = self.middle.iter().map(|(at, item)| item.claim(*at).0).reduce(|a, b| a.union(b));
        // As deep in the cell as its words allow, so that it is clear which cell is meant.
        match all.unwrap_or(self.room) {
            // Clear of the number.
            _ if !self.is_occupied => vector(5.0, 7.0),
            all if leaves_by_the_top(towards) => vector(0.0, (all.y0 - 20.0).clamp(-36.0, -8.0)),
            all => vector(0.0, (all.y1 + 22.0).clamp(20.0, 38.0)),
        }
    }

    pub fn claims(&self, centre: Vec2) -> impl Iterator<Item = (Rect, Priority)> {
        let picture = self.picture.map(|(_, area)| (area.inset(-6.0) + centre, Priority::Words));
        self.items.iter().chain(&self.middle).map(move |(at, item)| item.claim(centre + *at)).chain(picture)
    }

    /// Moves the words and the icon out of the way of jumps that found no way round them.
    pub fn dodge(&mut self, centre: Vec2, crossed: impl Fn(Rect) -> usize) {
        let areas: Vec<Rect> = self.middle.iter().map(|(at, item)| item.claim(*at).0).collect();
        let Some(all) = areas.iter().copied().reduce(|a, b| a.union(b)) else { return };
        let harm = |&(shift, zoom): &(Vec2, f64)| {
            let moved = areas.iter().map(|area| area.scale_from_origin(zoom) + (centre + shift));
            10 * moved.map(&crossed).sum::<usize>() + ((1.0 - zoom) * 60.0 + shift.length() / 8.0) as usize
        };
        let zooms = [1.0, 0.9, 0.8, 0.7, 0.6].into_iter().filter(|&zoom| zoom >= self.least_zoom.min(1.0));
        let places = zooms.flat_map(|zoom| {
            let all = all.scale_from_origin(zoom);
            let (spare, corner) = (self.room.size() - all.size(), self.room.origin() - all.origin());
            [0.0, 0.5, 1.0]
                .into_iter()
                .flat_map(move |x| [0.0, 0.5, 1.0].map(|y| (corner + vector(spare.width * x, spare.height * y), zoom)))
        });
        self.dodged = std::iter::once(self.dodged).chain(places).min_by_key(harm).expect("it may stay");
    }

    pub fn draw(&self, out: &mut Drawing, centre: Vec2, fill: &str, ink: Ink) {
        let (shift, zoom) = self.dodged;
        self.items.iter().for_each(|(at, item)| item.draw(out, centre + *at, 1.0, fill, ink));
        self.middle.iter().for_each(|(at, item)| item.draw(out, centre + shift + *at * zoom, zoom, fill, ink));
    }
}

impl Item {
    fn claim(&self, at: Vec2) -> (Rect, Priority) {
        match self {
            Item::Digits(font, text) | Item::Tag(font, text, _) | Item::Number(font, text, _) => {
                (font.area(at, text), Priority::Figure)
            }
            Item::Words(block) | Item::Tip(block) => (block.area(at), Priority::Words),
            Item::Icon(_, radius, _) | Item::Rosette(_, radius) | Item::Picture(_, radius) => {
                (around(at, vector(*radius, *radius) * 1.9), Priority::Words)
            }
        }
    }

    /// Text stands on a patch of the cell's `fill`, in case a jump still passes there. Only words and icons `zoom`.
    fn draw(&self, out: &mut Drawing, at: Vec2, zoom: f64, fill: &str, ink: Ink) {
        let patch = format!(r#"rx="4" fill="{fill}""#);
        match self {
            Item::Digits(font, text) => {
                out.rect(font.area(at, text), &patch);
                font.write(out, at, text);
            }
            Item::Number(font, text, colour) => {
                out.rect(font.area(at, text), &patch);
                // On a colour, another colour is hard to read.
                font.coloured(if PLAIN.contains(&fill) { ink.line(colour) } else { INK }).write(out, at, text);
            }
            Item::Tag(font, text, colour) => {
                let (fill, line) = (ink.fill(colour), ink.line(colour));
                out.rect(font.area(at, text), &format!(r#"rx="4" fill="{fill}" stroke="{line}""#));
                font.coloured(ink.line("white")).write(out, at, text);
            }
            Item::Words(block) => {
                let block = block.zoomed(zoom);
                out.rect(block.area(at).inset(1.0), &patch);
                block.write(out, at);
            }
            Item::Tip(block) => {
                let look = format!(r#"rx="7" fill="{}" stroke="{INK}" stroke-width="1.5""#, ink.fill("#cfe0ff"));
                out.rect(block.area(at).inset(3.0), &look);
                block.write(out, at);
            }
            Item::Icon(icon, radius, turn) => icon.draw_turned(out, at, radius * zoom, *turn, ink),
            Item::Rosette(icon, radius) => icon.draw_in_rosette(out, at, radius * zoom, ink),
            Item::Picture(id, radius) => out.picture(*id, around(at, vector(*radius, *radius) * 2.0)),
        }
    }
}

/// A jump along a row keeps to the bottom, away from the numbers.
pub(super) fn leaves_by_the_top(towards: Vec2) -> bool {
    towards.y < -1.0
}
