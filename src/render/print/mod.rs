//! A printout as PNG or PDF.

mod fonts;
mod typeset;

use fonts::{AddFonts, Fonts};
use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{FontResolver, Options, Tree};

use super::sheet::Printout;
use super::svg::{self, Drawing};
use crate::error::Error;

/// About 290 dots to the inch.
const PIXELS_PER_UNIT: f32 = 2.0;
const MAX_PIXELS: f32 = 24e6;

/// A file to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Printed {
    /// The file.
    pub bytes: Vec<u8>,
    /// What someone who prints it should know, such as a font that is missing and how to get it.
    pub notes: Vec<String>,
}

impl Printout {
    pub fn png(&self, add_fonts: AddFonts) -> Result<Printed, Error> {
        let mut fonts = Fonts::new(add_fonts, self.ink);
        let tree = parse(&self.stacked(), &mut fonts)?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let zoom = PIXELS_PER_UNIT.min((MAX_PIXELS / (width * height)).sqrt());
        let pixels = Pixmap::new((width * zoom) as u32, (height * zoom) as u32);
        let mut pixels = pixels.ok_or_else(|| cannot("it has no size"))?;
        pixels.fill(Color::WHITE);
        resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixels.as_mut());
        Ok(self.printed(pixels.encode_png().map_err(cannot)?, &fonts))
    }

    pub fn pdf(&self, add_fonts: AddFonts) -> Result<Printed, Error> {
        let (mut fonts, mut document) = (Fonts::new(add_fonts, self.ink), krilla::Document::new());
        document.set_metadata(Metadata::new().title(self.title.clone()).creator("snl".into()));
        for page in &self.pages {
            let tree = parse(&svg::document("", page.size.x, page.size.y, 1.0, &page.elements), &mut fonts)?;
            let points = Size::from_wh(page.size.x as f32 / 2.0, page.size.y as f32 / 2.0).expect("a page has a size");
            let mut page = document.start_page_with(PageSettings::new(points));
            let done = page.surface().draw_svg(&tree, points, SvgSettings::default());
            done.ok_or_else(|| cannot("a page could not be drawn"))?;
        }
        Ok(self.printed(document.finish().map_err(|error| cannot(format!("{error:?}")))?, &fonts))
    }

    fn printed(&self, bytes: Vec<u8>, fonts: &Fonts) -> Printed {
        Printed { bytes, notes: [self.notes.clone(), fonts.notes()].concat() }
    }
}

fn parse(drawing: &Drawing, fonts: &mut Fonts) -> Result<Tree, Error> {
    let mut used = vec![];
    let svg = drawing.svg_with(|line| typeset::elements(line, fonts, &mut used));
    let built_in = [false, true].map(|bold| fonts.choose(' ', bold));
    let font_resolver = FontResolver {
        select_font: Box::new(move |font, _| {
            let family = font.families().first()?.to_string();
            let place = family.trim_matches('"').strip_prefix("font-").and_then(|place| place.parse::<usize>().ok());
            Some(place.map_or(built_in[usize::from(font.weight() > 400)], |place| used[place]))
        }),
        select_fallback: Box::new(|_, _, _| None),
    };
    Tree::from_str(&svg, &Options { fontdb: fonts.database.clone(), font_resolver, ..Options::default() })
        .map_err(cannot)
}

fn cannot(why: impl std::fmt::Display) -> Error {
    Error::Usage(format!("cannot print this board ({why}); try an .svg file"))
}
