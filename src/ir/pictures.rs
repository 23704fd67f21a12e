//! What a cell or a card shows. No rule depends on a picture.

use std::sync::Arc;

use base64::Engine;

/// The most pixels in a picture.
pub(crate) const MAX_PIXELS: u64 = 40_000_000;

/// An index into `Rules::pictures`, which has each picture once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PictureId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Picture {
    Emoji(String),
    Image(Image),
}

/// A file whose size and outline have been checked. It has not been decoded, so its data may still be damaged.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub format: ImageFormat,
    pub bytes: Arc<[u8]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ImageFormat {
    Png,
    Jpeg,
    Svg,
}

impl Image {
    pub fn data_uri(&self) -> String {
        let subtype = match self.format {
            ImageFormat::Png => "png",
            ImageFormat::Jpeg => "jpeg",
            ImageFormat::Svg => "svg+xml",
        };
        format!("data:image/{subtype};base64,{}", base64::engine::general_purpose::STANDARD.encode(&self.bytes))
    }
}
