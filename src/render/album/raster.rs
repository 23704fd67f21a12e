//! A PNG or JPEG picture, turned upright and made no larger than it is drawn.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageReader};

use crate::ir::{Image, ImageFormat, MAX_PIXELS};
use crate::render::svg::Ink;

pub(super) const DAMAGED: &str = "its data is damaged";
/// For one drawing: some three hundred photographs.
const MOST_DECODED: u64 = 4_000_000_000;

/// It counts the pixels, since a small file can have very many.
#[derive(Default)]
pub(super) struct Decoder {
    pub decoded: u64,
}

impl Decoder {
    pub fn decode(&mut self, bytes: &[u8]) -> Result<(DynamicImage, Orientation), &'static str> {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| DAMAGED)?;
        let mut decoder = reader.into_decoder().map_err(|_| DAMAGED)?;
        let pixels = u64::from(decoder.dimensions().0) * u64::from(decoder.dimensions().1);
        if pixels > MAX_PIXELS {
            return Err("it has too many pixels");
        }
        self.decoded += pixels;
        if self.decoded > MOST_DECODED {
            return Err("the pictures together have too many pixels");
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok((DynamicImage::from_decoder(decoder).map_err(|_| DAMAGED)?, orientation))
    }

    pub fn shrunk(&mut self, image: &Image, side: u32, ink: Ink) -> Result<Image, &'static str> {
        let (mut pixels, orientation) = self.decode(&image.bytes)?;
        if pixels.width().max(pixels.height()) > side {
            pixels = pixels.thumbnail(side, side);
        } else if (image.format, orientation, ink) == (ImageFormat::Png, Orientation::NoTransforms, Ink::Colour)
            && image.bytes.len() <= pixels.as_bytes().len()
        {
            return Ok(image.clone());
        }
        pixels.apply_orientation(orientation);
        encoded(pixels, image.format, ink)
    }
}

pub fn encoded(pixels: DynamicImage, format: ImageFormat, ink: Ink) -> Result<Image, &'static str> {
    let shows_through = pixels.pixels().any(|(_, _, pixel)| pixel[3] < u8::MAX);
    let pixels: DynamicImage = match (ink, shows_through) {
        (Ink::Colour, true) => pixels.into_rgba8().into(),
        (Ink::Colour, false) => pixels.into_rgb8().into(),
        (Ink::Mono, true) => pixels.into_luma_alpha8().into(),
        (Ink::Mono, false) => pixels.into_luma8().into(),
    };
    let mut bytes = vec![];
    let written = match format {
        ImageFormat::Jpeg => pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 90)),
        _ => pixels.write_with_encoder(PngEncoder::new_with_quality(
            &mut bytes,
            CompressionType::Default,
            FilterType::Adaptive,
        )),
    };
    written.map(|()| Image { format, bytes: bytes.into() }).map_err(|_| DAMAGED)
}
