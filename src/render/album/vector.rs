//! An SVG picture, drawn once as pixels. So no script or address in it goes any further.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::filter::Kind;
use resvg::usvg::{FontResolver, Group, ImageHrefResolver, ImageKind, Node, Options, Paint, Tree};

use super::raster::{DAMAGED, Decoder};
use crate::ir::MAX_PIXELS;
use crate::render::fonts::Fonts;

const TOO_COMPLEX: &str = "it is too complex to draw; save it as PNG";
const MOST_TAGS: usize = 50_000;
/// Patterns and markers.
const MOST_REPEATS: usize = 500;
/// usvg follows nested tags and chains of links by recursion.
const STACK_PER_TAG: usize = 8 << 10;
/// In pixels that are painted. It takes a few seconds.
const MOST_WORK: f32 = 2e9;

/// With its longer side this long.
pub(super) fn drawn(
    svg: &[u8],
    side: u32,
    fonts: &mut Fonts,
    decoder: &mut Decoder,
) -> Result<DynamicImage, &'static str> {
    let tags = svg.iter().filter(|&&byte| byte == b'<').count();
    if tags > MOST_TAGS {
        return Err(TOO_COMPLEX);
    }
    let mut draw = || {
        let tree = parse(std::str::from_utf8(svg).map_err(|_| DAMAGED)?, fonts, decoder)?;
        let zoom = side as f32 / tree.size().width().max(tree.size().height());
        let mut work = Work { left: MOST_WORK, canvas: (side as f32).powi(2) };
        work.of_group(tree.root(), zoom).ok_or(TOO_COMPLEX)?;
        let [width, height] = [tree.size().width(), tree.size().height()].map(|side| ((side * zoom) as u32).max(1));
        let mut pixels = Pixmap::new(width, height).ok_or(DAMAGED)?;
        resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixels.as_mut());
        Ok(RgbaImage::from_raw(width, height, pixels.take_demultiplied()).expect("the sizes agree").into())
    };
    if cfg!(target_family = "wasm") {
        return draw();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size((16 << 20) + tags * STACK_PER_TAG);
        thread.spawn_scoped(scope, draw).map_err(|_| TOO_COMPLEX)?.join().unwrap_or(Err(DAMAGED))
    })
}

/// Of the images that it names, only those are read that it holds itself.
fn parse(svg: &str, fonts: &mut Fonts, decoder: &mut Decoder) -> Result<Tree, &'static str> {
    // This loads the installed fonts if they may be needed. A character may be written as its number.
    let numbered = svg.contains("&#").then_some(char::MAX);
    let characters = svg.chars().filter(|character| !character.is_ascii()).chain(numbered);
    if svg.contains("<text") {
        characters.for_each(|character| _ = fonts.choose(character, false));
    }
    let built_in = [false, true].map(|bold| fonts.choose(' ', bold));
    let (most, held) = (decoder.decoded + MAX_PIXELS, Mutex::new((decoder, Ok(()))));
    let resolve_data = Box::new(|_: &str, bytes: Arc<Vec<u8>>, _: &Options| {
        let (decoder, outcome) = &mut *held.lock().ok()?;
        let kind = match bytes[..] {
            _ if outcome.is_err() => return None,
            [0x89, b'P', b'N', b'G', ..] => ImageKind::PNG,
            [0xFF, 0xD8, ..] => ImageKind::JPEG,
            _ => {
                *outcome = Err("it holds an image that is neither PNG nor JPEG");
                return None;
            }
        };
        *outcome = match decoder.decode(&bytes) {
            Ok(_) if decoder.decoded > most => Err("it has too many pixels"),
            decoded => decoded.map(drop),
        };
        outcome.is_ok().then(|| kind(bytes))
    });
    let options = Options {
        image_href_resolver: ImageHrefResolver { resolve_data, resolve_string: Box::new(|_, _| None) },
        fontdb: fonts.database.clone(),
        font_resolver: FontResolver {
            select_font: Box::new(move |font, _| Some(built_in[usize::from(font.weight() > 500)])),
            select_fallback: FontResolver::default_fallback_selector(),
        },
        ..Options::default()
    };
    let reading = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(svg, reading).map_err(|_| DAMAGED)?;
    if may_nest_repeats(&document) {
        return Err(TOO_COMPLEX);
    }
    let tree = Tree::from_xmltree(&document, &options).map_err(|_| DAMAGED)?;
    held.lock().map_err(|_| DAMAGED)?.1.map(|()| tree)
}

/// usvg copies a pattern or a marker for each use, so one inside another multiplies before any work can be counted.
fn may_nest_repeats(document: &roxmltree::Document) -> bool {
    let repeats = document.descendants().filter(|node| ["pattern", "marker"].contains(&node.tag_name().name()));
    let ids: HashSet<&str> = repeats.clone().filter_map(|node| node.attribute("id")).collect();
    let names_one = |text: &str| {
        let mut links = text.split("url(").skip(1).filter_map(|link| link.split(')').next());
        links.any(|link| ids.contains(link.trim_matches([' ', '"', '\'', '#'])))
    };
    let uses_one =
        |node: roxmltree::Node| node.has_tag_name("use") || node.attributes().any(|one| names_one(one.value()));
    let has_styles = document.descendants().any(|node| node.is_text() && node.text().is_some_and(names_one));
    let is_nested = |repeat: roxmltree::Node| repeat.descendants().chain(repeat.ancestors()).any(uses_one);
    repeats.clone().count() > MOST_REPEATS || ids.len() > 1 && (has_styles || { repeats }.any(is_nested))
}

/// A rough count of what drawing takes, since a few tags can ask for hours or for gigabytes.
struct Work {
    left: f32,
    /// Its pixels.
    canvas: f32,
}

impl Work {
    fn spend(&mut self, pixels: f32) -> Option<()> {
        self.left -= pixels + 1000.0;
        (self.left > 0.0).then_some(())
    }

    /// `zoom` is the pixels to a unit outside the group. Returns `None` if it is too much.
    fn of_group(&mut self, group: &Group, zoom: f32) -> Option<()> {
        let scale = |transform: Transform| transform.get_scale().0.max(transform.get_scale().1);
        let zoom = zoom * scale(group.transform());
        let pixels = |width: f32, height: f32| width * height * zoom * zoom;
        // resvg cuts a layer to five times the canvas each way.
        let layer = pixels(group.layer_bounding_box().width(), group.layer_bounding_box().height());
        let layer = layer.min(25.0 * self.canvas);
        self.spend(if group.should_isolate() { 8.0 * layer } else { 0.0 })?;
        for filter in group.filters() {
            let region = pixels(filter.rect().width(), filter.rect().height());
            for primitive in filter.primitives() {
                let passes = match primitive.kind() {
                    Kind::Morphology(it) => 4.0 * pixels(it.radius_x().get(), it.radius_y().get()),
                    Kind::ConvolveMatrix(it) => it.matrix().data().len() as f32,
                    Kind::Turbulence(it) => 20.0 * it.num_octaves() as f32,
                    _ => 0.0,
                };
                self.spend(region * (30.0 + passes))?;
            }
        }
        for node in group.children() {
            let mut inner_zoom = zoom;
            match node {
                Node::Group(group) => {
                    self.of_group(group, zoom)?;
                    inner_zoom *= scale(group.transform());
                }
                Node::Path(path) => {
                    let covered = pixels(path.bounding_box().width(), path.bounding_box().height()).min(self.canvas);
                    self.spend(covered / 8.0 + 100.0 * path.data().len() as f32)?;
                    if let Some(dashes) = path.stroke().and_then(|stroke| stroke.dasharray()) {
                        let longest =
                            (path.bounding_box().width() + path.bounding_box().height()) * path.data().len() as f32;
                        self.spend(300.0 * longest * dashes.len() as f32 / dashes.iter().sum::<f32>())?;
                    }
                    let paints = [path.fill().map(|fill| fill.paint()), path.stroke().map(|stroke| stroke.paint())];
                    for paint in paints.into_iter().flatten() {
                        let Paint::Pattern(pattern) = paint else { continue };
                        let (tile, scale) = (pattern.rect(), scale(pattern.transform()));
                        self.spend(30.0 * pixels(tile.width() * scale, tile.height() * scale))?;
                        inner_zoom = inner_zoom.max(zoom * scale);
                    }
                }
                Node::Image(image) => self.spend(10.0 * image.size().width() * image.size().height())?,
                Node::Text(_) => {}
            }
            // These are its clips, masks, patterns and the outlines of its text.
            let mut is_within = Some(());
            node.subroots(|root| is_within = is_within.and_then(|()| self.of_group(root, inner_zoom)));
            is_within?;
        }
        Some(())
    }
}
