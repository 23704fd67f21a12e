//! The pictures of a drawing. Each image is made ready once, and stored once however often it is drawn.

#[cfg(feature = "print")]
pub(super) mod raster;
#[cfg(feature = "print")]
mod vector;

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use kurbo::Rect;
use unicode_width::UnicodeWidthStr;

use super::svg::{Drawing, Font, Ink, Part, TextLine, short, vector};
use crate::ir::{Cell, Image, Picture, PictureId, Rules};

/// About 290 dots to the inch.
pub(super) const PIXELS_PER_UNIT: f64 = 2.0;
/// The side that an image keeps, however small it is drawn, since a viewer can zoom.
const FEWEST_PIXELS: f64 = 200.0;
/// Of all images together. This bounds the memory.
const MOST_STORED: f64 = 48e6;
/// Of all their uses together. This bounds the time, since PNG and PDF decode an image for each use.
const MOST_DRAWN: f64 = 200e6;
const GREY: &str =
    r#"<filter id="grey" color-interpolation-filters="sRGB"><feColorMatrix type="saturate" values="0"/></filter>"#;

#[derive(Default)]
pub(super) struct Album {
    /// Those that are drawn and could be read, each with its id in SVG.
    pictures: BTreeMap<PictureId, (String, Picture)>,
    ink: Ink,
}

impl Album {
    /// `notes` is told of the pictures that are left out.
    pub fn new<'a>(
        rules: &Rules,
        drawings: impl IntoIterator<Item = &'a Drawing>,
        ink: Ink,
        notes: &mut Vec<String>,
    ) -> Album {
        let (mut sides, mut uses) = (BTreeMap::<PictureId, f64>::new(), 0.0);
        for (id, side) in drawings.into_iter().flat_map(Drawing::pictures) {
            let largest = sides.entry(id).or_insert(FEWEST_PIXELS);
            *largest = largest.max(side * PIXELS_PER_UNIT);
            uses += f64::from(matches!(rules.picture(id), Picture::Image(_)));
        }
        let longest = (MOST_STORED / sides.len() as f64).min(MOST_DRAWN / uses).sqrt();
        let (mut pictures, mut ready) = (BTreeMap::new(), preparer(ink));
        for (id, side) in sides {
            let picture = match rules.picture(id) {
                Picture::Image(image) => ready(image, side.min(longest) as u32).map(Picture::Image),
                emoji @ Picture::Emoji(_) => Ok(emoji.clone()),
            };
            match picture {
                Ok(picture) => _ = pictures.insert(id, (name(&picture), picture)),
                Err(why) => notes.push(format!("the picture {} is left out, because {why}", place(rules, id))),
            }
        }
        Album { pictures, ink }
    }

    /// For a viewer that sets text by itself.
    pub fn svg(&self, drawing: &Drawing) -> String {
        self.svg_with(drawing, TextLine::plain, |_, image| image.data_uri())
    }

    /// `set` gives the markup of a line of text, and `link` the address of an image.
    pub fn svg_with(
        &self,
        drawing: &Drawing,
        mut set: impl FnMut(&TextLine) -> String,
        link: impl Fn(PictureId, &Image) -> String,
    ) -> String {
        let mut defined = HashSet::new();
        drawing.svg_with(|part| {
            let (id, area) = match part {
                Part::Text(line) => return set(line),
                &Part::Picture { id, area, .. } => (id, area),
            };
            let Some((name, picture)) = self.pictures.get(&id) else { return String::new() };
            let (mut definitions, mut markup) = (String::new(), String::new());
            match picture {
                Picture::Emoji(emoji) => markup += &set(&filling(area, emoji)),
                Picture::Image(image) => {
                    if defined.insert(name.as_str()) {
                        let image = format!(r#"<image width="100%" height="100%" href="{}"/>"#, link(id, image));
                        definitions += &format!(r#"<symbol id="{name}">{image}</symbol>"#);
                    }
                    let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(short);
                    markup +=
                        &format!("<use href=\"#{name}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>\n");
                }
            }
            let is_grey = cfg!(feature = "print") && matches!(picture, Picture::Image(_));
            if self.ink == Ink::Mono && !is_grey {
                definitions += if defined.insert("grey") { GREY } else { "" };
                markup = format!("<g filter=\"url(#grey)\">\n{markup}</g>\n");
            }
            if definitions.is_empty() { markup } else { format!("<defs>{definitions}</defs>\n{markup}") }
        })
    }

    #[cfg(feature = "print")]
    pub fn image(&self, id: PictureId) -> Option<&Image> {
        if let (_, Picture::Image(image)) = self.pictures.get(&id)? { Some(image) } else { None }
    }
}

/// It goes by the contents, since a web page may hold the boards of several games.
fn name(picture: &Picture) -> String {
    let mut hasher = DefaultHasher::new();
    picture.hash(&mut hasher);
    format!("picture_{:x}", hasher.finish())
}

/// An emoji's glyph is about a fifth larger than its font's size.
fn filling(area: Rect, emoji: &str) -> TextLine {
    let side_by_side = emoji.width().div_ceil(2).max(1) as f64;
    let size = (area.width() / side_by_side).min(area.height()) / 1.2;
    let at = area.center().to_vec2() + vector(0.0, 0.35 * size);
    TextLine { font: Font::new(size).centred(), at, text: emoji.into() }
}

/// The first that has it.
fn place(rules: &Rules, id: PictureId) -> String {
    let cell = (0..=rules.board.last.0).map(Cell).find(|&cell| rules.picture_at(cell) == Some(id));
    let card = rules.decks.iter().find_map(|deck| {
        let card = deck.cards.iter().position(|card| card.picture == Some(id))?;
        Some(format!("on card {} of {}", card + 1, crate::diagnostic::quoted(&deck.name)))
    });
    cell.map(|cell| format!("on cell {cell}")).or(card).expect("a picture that is drawn has a place")
}

/// It gives an upright PNG or JPEG in this ink with no side longer than it is told, or else the reason why not.
#[cfg(feature = "print")]
fn preparer(ink: Ink) -> impl FnMut(&Image, u32) -> Result<Image, &'static str> {
    let (mut fonts, mut decoder) = (None, raster::Decoder::default());
    move |image, side| {
        if image.format != crate::ir::ImageFormat::Svg {
            return decoder.shrunk(image, side, ink);
        }
        let fonts = fonts.get_or_insert_with(|| super::fonts::Fonts::installed(ink));
        raster::encoded(vector::drawn(&image.bytes, side, fonts, &mut decoder)?, crate::ir::ImageFormat::Png, ink)
    }
}

/// Nothing can be decoded, so the viewer gets each file as it is. As an `<image>`, SVG runs and fetches nothing.
#[cfg(not(feature = "print"))]
fn preparer(_: Ink) -> impl FnMut(&Image, u32) -> Result<Image, &'static str> {
    |image, _| Ok(image.clone())
}
