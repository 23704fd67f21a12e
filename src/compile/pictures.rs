//! Finds each picture and checks its outline, without decoding it. One that cannot be used is left out with a warning.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::sync::Arc;

use imagesize::ImageType;

use super::Context;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::{Image, ImageFormat, MAX_PIXELS, Picture, PictureId};
use crate::source::{FileId, abridged};
use crate::syntax::Text;

/// Of one picture, and of all of a game's.
const MAX_BYTES: usize = 10 << 20;
const MAX_TOTAL_BYTES: usize = 200 << 20;
/// A family of four with their skin tones has 11.
const MAX_EMOJI_CHARACTERS: usize = 16;

const TOO_LARGE: Refusal = ("it is larger than 10 MB", "save it at a smaller size; 1,000 pixels across is plenty");
const DAMAGED: Refusal = ("it is damaged or cut short", "open it in a drawing program, and save it again");

/// A cause, and what to do about it.
type Refusal<T = &'static str> = (T, &'static str);

#[derive(Default)]
pub(super) struct Pictures<'a> {
    pub list: Vec<Picture>,
    ids: HashMap<Picture, PictureId>,
    /// By how each was written, and where.
    sought: HashMap<(FileId, &'a str), Option<PictureId>>,
    bytes_read: usize,
}

impl<'a> Context<'a> {
    pub(super) fn picture(&mut self, written: &'a Text) -> Option<PictureId> {
        let key = (written.span.file, written.value.trim());
        if self.names.only_indexing || self.pictures.sought.contains_key(&key) {
            return *self.pictures.sought.get(&key)?;
        }
        let found = self.find_picture(key.0, key.1).map_err(|(cause, help)| {
            let message = format!("the picture {} is left out: {cause}", quoted(&abridged(key.1, 60)));
            self.report(
                Diagnostic::new(Code::PictureNotFound, message).label(written.span, "not drawn").with_help(help),
            )
        });
        let Pictures { list, ids, sought, .. } = &mut self.pictures;
        let id = found.ok().map(|picture| {
            *ids.entry(picture).or_insert_with_key(|picture| {
                list.push(picture.clone());
                PictureId(list.len() as u32 - 1)
            })
        });
        *sought.entry(key).or_insert(id)
    }

    fn find_picture(&mut self, file: FileId, written: &str) -> Result<Picture, Refusal<String>> {
        let owned = |(cause, help): Refusal| (cause.to_string(), help);
        if is_emoji(written) {
            return Ok(Picture::Emoji(written.into()));
        }
        if self.pictures.bytes_read > MAX_TOTAL_BYTES {
            return Err(owned(("a game may have 200 MB of pictures in all", TOO_LARGE.1)));
        }
        let bytes: Arc<[u8]> = match data_url::DataUrl::process(written) {
            Ok(uri) => {
                uri.decode_to_vec().map_err(|_| owned(("its base64 is damaged", "copy all of it again")))?.0.into()
            }
            Err(_) if written.contains("://") => {
                return Err(owned((
                    "snl fetches nothing",
                    "save the picture beside this file, and write its name here",
                )));
            }
            Err(_) => {
                self.files.picture(self.sources.get(file).name(), written).map_err(|error| match error.kind() {
                    ErrorKind::FileTooLarge => {
                        self.pictures.bytes_read += MAX_BYTES;
                        owned(TOO_LARGE)
                    }
                    _ => (error.to_string(), "write an emoji, or a path that is relative to the folder of this file"),
                })?
            }
        };
        self.pictures.bytes_read += bytes.len();
        Ok(Picture::Image(Image { format: format_of(&bytes).map_err(owned)?, bytes }))
    }
}

/// Signs with no letter among them; or a digit on a keycap.
fn is_emoji(text: &str) -> bool {
    let is_drawn = |sign: char| !sign.is_ascii() && !sign.is_control() && !sign.is_alphanumeric();
    let is_presented = text.contains(['\u{FE0F}', '\u{20E3}']) && !text.contains('.');
    let is_enclosed = |sign: char| ('\u{1F100}'..='\u{1F2FF}').contains(&sign);
    (1..=MAX_EMOJI_CHARACTERS).contains(&text.chars().count())
        && (is_presented || text.chars().all(|sign| is_drawn(sign) || is_enclosed(sign) || sign == ' '))
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, Refusal> {
    if bytes.len() > MAX_BYTES {
        return Err(TOO_LARGE);
    }
    // The mark that the data has begun, and the one that it has ended.
    let (format, marks): (_, [&[u8]; 2]) = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => (ImageFormat::Png, [b"IDAT", b"IEND"]),
        Ok(ImageType::Jpeg) => (ImageFormat::Jpeg, [b"\xFF\xDA", b"\xFF\xD9"]),
        _ => return svg(bytes),
    };
    let size = imagesize::blob_size(bytes).map_err(|_| DAMAGED)?;
    let [first, last] = marks.map(|mark| bytes.windows(mark.len()).rposition(|window| window == mark));
    match (size.width as u64).saturating_mul(size.height as u64) {
        pixels if pixels > MAX_PIXELS => Err(("it has more than 40 million pixels", TOO_LARGE.1)),
        pixels if pixels == 0 || first.is_none() || last < first => Err(DAMAGED),
        _ => Ok(format),
    }
}

fn svg(bytes: &[u8]) -> Result<ImageFormat, Refusal> {
    let other = ("it is not a PNG, JPEG or SVG picture", "open it in a drawing program, and save it as one of those");
    let text = str::from_utf8(bytes).ok().filter(|text| text.contains("<svg")).ok_or(other)?;
    if !has_only_small_entities(text) {
        return Err(("its entities stand for too much text", "open it in a drawing program, and save it as plain SVG"));
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 1_000_000, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|_| DAMAGED)?;
    match document.root_element().tag_name() {
        name if name.name() != "svg" => Err(other),
        name if name.namespace().is_none() => {
            Err(("browsers cannot show it", "add `xmlns=\"http://www.w3.org/2000/svg\"` to its `<svg>`"))
        }
        _ => Ok(ImageFormat::Svg),
    }
}

/// Some drawing programs name a few addresses so. An entity that names others can stand for gigabytes.
fn has_only_small_entities(svg: &str) -> bool {
    let uses = svg.matches('&').count();
    svg.split("<!ENTITY").skip(1).all(|declared| {
        let quoted = declared.find(['"', '\'']).map(|at| declared[at..].split_at(1));
        let value = quoted.and_then(|(quote, rest)| rest.split_once(quote));
        value.is_some_and(|(value, _)| !value.contains('&') && value.len().saturating_mul(uses) <= MAX_BYTES)
    })
}
