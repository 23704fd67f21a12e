//! A printout as PNG or PDF.

mod painted;
mod typeset;

use std::collections::HashMap;
use std::io::{BufRead, Seek};
use std::sync::{Arc, Mutex};

use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
pub(crate) use painted::Painter;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{FontResolver, ImageHrefResolver, ImageKind, Options, Tree};

use super::album::{Album, PIXELS_PER_UNIT};
use super::fonts::Fonts;
use super::sheet::Printout;
use super::svg::{self, Drawing};
use crate::error::Error;
use crate::ir::{ImageFormat, PictureId};

const MAX_PIXELS: f32 = 24e6;
/// A unit is half a point.
const UNITS_PER_METRE: f32 = 144.0 / 0.0254;

/// A file to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Printed {
    /// The file.
    pub bytes: Vec<u8>,
    /// What someone who prints it should know, such as a font that is missing and how to get it.
    pub notes: Vec<String>,
}

/// Makes the files of a printout.
pub(crate) struct Press<'a> {
    printout: &'a Printout,
    fonts: Fonts,
    painter: Option<Painter>,
}

impl<'a> Press<'a> {
    pub fn new(printout: &'a Printout) -> Press<'a> {
        Press { printout, fonts: Fonts::installed(printout.ink), painter: None }
    }

    pub fn with_painter(self, painter: Option<Painter>) -> Press<'a> {
        Press { painter, ..self }
    }

    /// The printout's own, and those on the fonts that its text lacks.
    pub fn notes(&mut self) -> Vec<String> {
        for page in self.printout.pages.iter().filter(|_| self.painter.is_none()) {
            self.printout.album.svg_with(
                &page.elements,
                |line| typeset::elements(line, &mut self.fonts, &mut vec![]),
                |_, _| String::new(),
            );
        }
        self.notes_so_far()
    }

    fn notes_so_far(&self) -> Vec<String> {
        [self.printout.notes.clone(), self.fonts.notes()].concat()
    }

    /// One page, counted from 0. The file says how large it is on paper. Its notes cover the pages made before it.
    pub fn png(&mut self, page: usize) -> Result<Printed, Error> {
        let tree = parse(&self.printout.document(page..page + 1), &self.printout.album, &mut self.fonts, self.painter)?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let zoom = (PIXELS_PER_UNIT as f32).min((MAX_PIXELS / (width * height)).sqrt());
        let pixels = Pixmap::new((width * zoom) as u32, (height * zoom) as u32);
        let mut pixels = pixels.ok_or_else(|| cannot("it has no size"))?;
        pixels.fill(Color::WHITE);
        resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixels.as_mut());

        let mut bytes = vec![];
        let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
        let density = (f64::from(pixels.width()) / self.printout.pages[page].size.x) as f32 * UNITS_PER_METRE;
        let density = density.round() as u32;
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit: png::Unit::Meter }));
        encoder.add_text_chunk("Software".into(), "snl".into()).map_err(cannot)?;
        encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels.data())).map_err(cannot)?;
        Ok(Printed { bytes, notes: self.notes_so_far() })
    }

    pub fn pdf(&mut self) -> Result<Printed, Error> {
        let (printout, mut document) = (self.printout, krilla::Document::new());
        document.set_metadata(Metadata::new().title(printout.title.clone()).creator("snl".into()));
        for page in &printout.pages {
            let drawing = svg::document("", page.size.x, page.size.y, 1.0, &page.elements);
            let tree = parse(&drawing, &printout.album, &mut self.fonts, self.painter)?;
            let points = Size::from_wh(page.size.x as f32 / 2.0, page.size.y as f32 / 2.0).expect("a page has a size");
            let mut page = document.start_page_with(PageSettings::new(points));
            let done = page.surface().draw_svg(&tree, points, SvgSettings::default());
            done.ok_or_else(|| cannot("a page could not be drawn"))?;
        }
        let bytes = document.finish().map_err(|error| cannot(format!("{error:?}")))?;
        Ok(Printed { bytes, notes: self.notes_so_far() })
    }

    /// Whether a file is a PNG that was made here.
    pub fn made(file: impl BufRead + Seek) -> bool {
        png::Decoder::new(file).read_info().is_ok_and(|png| {
            matches!(&png.info().uncompressed_latin1_text[..], [only] if only.keyword == "Software" && only.text == "snl")
        })
    }
}

fn parse(drawing: &Drawing, album: &Album, fonts: &mut Fonts, painter: Option<Painter>) -> Result<Tree, Error> {
    let (mut used, mut painted) = (vec![], vec![]);
    let set = |line: &svg::TextLine| {
        let painter = painter.filter(|_| !fonts.has_built_in(&line.text, line.font.bold));
        let picture = painter.and_then(|paint| painted::element(line, paint, fonts.ink, &mut painted));
        picture.unwrap_or_else(|| typeset::elements(line, fonts, &mut used))
    };
    // usvg would decode a `data:` URI again for each use.
    let svg = album.svg_with(drawing, set, |id, _| id.0.to_string());
    let shared = Mutex::new(HashMap::new());
    let resolve_string = Box::new(|link: &str, _: &Options| {
        if let Some(number) = link.strip_prefix(painted::LINK) {
            return Some(ImageKind::PNG(Arc::new(painted.get(number.parse::<usize>().ok()?)?.clone())));
        }
        let id = PictureId(link.parse().ok()?);
        let image = album.image(id)?;
        let bytes = shared.lock().ok()?.entry(id).or_insert_with(|| Arc::new(image.bytes.to_vec())).clone();
        Some(if image.format == ImageFormat::Jpeg { ImageKind::JPEG(bytes) } else { ImageKind::PNG(bytes) })
    });
    let image_href_resolver = ImageHrefResolver { resolve_data: Box::new(|_, _, _| None), resolve_string };
    let built_in = [false, true].map(|bold| fonts.choose(' ', bold));
    let font_resolver = FontResolver {
        select_font: Box::new(move |font, _| {
            let family = font.families().first()?.to_string();
            let place = family.trim_matches('"').strip_prefix("font-").and_then(|place| place.parse::<usize>().ok());
            Some(place.map_or(built_in[usize::from(font.weight() > 400)], |place| used[place]))
        }),
        select_fallback: Box::new(|_, _, _| None),
    };
    let options = Options { fontdb: fonts.database.clone(), font_resolver, image_href_resolver, ..Options::default() };
    Tree::from_str(&svg, &options).map_err(cannot)
}

fn cannot(why: impl std::fmt::Display) -> Error {
    Error::Usage(format!("cannot print this board ({why}); try an .svg file"))
}
