//! Text that the built-in font cannot draw, as a picture. A web page may not read the fonts that are installed, but
//! its browser can paint with them.

use image::RgbaImage;
use serde_json::json;

use crate::ir::ImageFormat;
use crate::render::album::raster;
use crate::render::svg::{Ink, TextLine};

/// It is given `text`, `bold`, `colour`, `is_right_to_left`, the font's `size`, and the picture's `height` and `baseline`,
/// as JSON and in pixels. It gives rows of RGBA that are as wide as the text, or nothing if it cannot.
pub(crate) type Painter = fn(&str) -> Vec<u8>;

/// 300 to the inch, for text that is not enlarged.
const PIXELS_PER_UNIT: f64 = 2.1;
/// In sizes of the font, with room for the marks that some scripts stack.
const ABOVE: f64 = 1.2;
const BELOW: f64 = 0.5;
/// Begins the link to a painted line, before its number.
pub(super) const LINK: &str = "line-";

/// An `<image>` element. Its PNG is added to `painted`.
pub(super) fn element(line: &TextLine, paint: Painter, ink: Ink, painted: &mut Vec<Vec<u8>>) -> Option<String> {
    let TextLine { font, at, text } = line;
    let em = (font.size * PIXELS_PER_UNIT).clamp(56.0, 256.0).round();
    let height = ((ABOVE + BELOW) * em) as u32;
    let order = json!({
        "text": crate::source::printable(text), "bold": font.bold, "colour": font.colour,
        "is_right_to_left": font.is_right_to_left, "size": em, "height": height, "baseline": ABOVE * em,
    });
    let pixels = paint(&order.to_string());
    let width = Some(pixels.len() as u32 / (4 * height)).filter(|&width| width > 0)?;
    let png = raster::encoded(RgbaImage::from_raw(width, height, pixels)?.into(), ImageFormat::Png, ink).ok()?;
    let link = painted.len();
    painted.push(png.bytes.to_vec());

    let size = super::typeset::size_to_fit(line, f64::from(width) / em);
    let [width, height] = [width, height].map(|pixels| f64::from(pixels) * size / em);
    let (x, y) = (at.x - font.before_anchor(width), at.y - ABOVE * size);
    Some(format!(r#"<image x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" href="{LINK}{link}"/>"#))
}
