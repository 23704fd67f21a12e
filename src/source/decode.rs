//! Bytes to text, in the encodings that editors really save.

use std::io::{Error, ErrorKind, Result};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::MAX_FILE_BYTES;

pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_FILE_BYTES {
        // The parser refuses this for its length. Decoding could shrink a cut-off file to below the limit.
        return Ok(String::from_utf8_lossy(bytes).replace('\r', " ") + "   ");
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    text.filter(|text| !looks_binary(text))
        .map(String::from)
        .ok_or_else(|| Error::new(ErrorKind::InvalidData, "it is not a text file; save it as plain text"))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Rule files are mostly ASCII, so in UTF-16 every other byte is mostly zero.
    let sample = &bytes[..bytes.len().min(1024)];
    let mostly_zero =
        |first| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() * 4 > sample.len();
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

fn looks_binary(text: &str) -> bool {
    let is_odd = |character: &char| character.is_control() && !matches!(character, '\n' | '\r' | '\t' | '\x1b');
    text.contains('\0') || text.starts_with("%PDF-") || text.chars().take(1024).filter(is_odd).count() > 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_editors_save() {
        let text = "say “Grüß dich”";
        let wide = |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let marked = format!("\u{FEFF}{text}");
        for bytes in [
            marked.as_bytes().to_vec(),
            wide(u16::to_le_bytes, &marked),
            wide(u16::to_be_bytes, &marked),
            wide(u16::to_le_bytes, text),
            wide(u16::to_be_bytes, text),
            WINDOWS_1252.encode(text).0.to_vec(),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn refuses_what_is_not_text() {
        for bytes in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &[0; 64], &[7; 64], b"\xFF\xFEa"] {
            assert_eq!(decode(bytes).unwrap_err().kind(), ErrorKind::InvalidData);
        }
    }
}
