//! Bytes to text, and back.

use std::io::{Error, ErrorKind, Result};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The domain that the detector is told a file is from.
type Hint = Option<&'static [u8]>;
/// A rule file has few letters to judge by, and a Western domain settles a close call for Windows-1252.
pub(super) const RULE_FILE: Hint = Some(b"uk");
/// That domain would garble a sheet in Polish, Czech or Turkish.
pub(super) const SPREADSHEET: Hint = None;

/// The encoding, and the length of its byte-order mark.
fn encoding_of(bytes: &[u8], hint: Hint) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).or_else(|| str::from_utf8(bytes).ok().map(|_| (UTF_8, 0))).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        (detector.guess(hint, Utf8Detection::Deny), 0)
    })
}

pub(super) fn decode(bytes: &[u8], hint: Hint) -> Result<String> {
    let (text, encoding, is_damaged) = encoding_of(bytes, hint).0.decode(bytes);
    let cause = match () {
        () if text.contains('\0') => "it is not a text file; save it as plain text in UTF-8".into(),
        () if is_damaged => format!("some of its bytes are not {}; save it again in UTF-8", encoding.name()),
        () => return Ok(text.into()),
    };
    Err(Error::new(ErrorKind::InvalidData, cause))
}

/// Text in the encoding and with the line ends of a file's `old` bytes.
fn encode(old: &[u8], text: &str) -> Vec<u8> {
    let encoding = encoding_of(old, RULE_FILE).0;
    let line_end = match encoding.decode(old).0 {
        old if old.contains("\r\n") => "\r\n",
        old if old.contains('\r') && !old.contains('\n') => "\r",
        _ => "\n",
    };
    let text = text.replace('\n', line_end);
    // encoding_rs writes no UTF-16.
    match encoding.name() {
        "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(&text).0.into(),
    }
}

/// New text for a file, in the encoding and with the line ends of its `old` bytes.
///
/// An encoding that was only detected may be the wrong one, so then there is no result unless every byte outside
/// ASCII stays as it was.
pub(crate) fn encode_like(old: &[u8], text: &str) -> Option<Vec<u8>> {
    let (encoding, mark) = encoding_of(old, RULE_FILE);
    let new = [&old[..mark], &encode(old, text)].concat();
    let is_wide = |byte: &&u8| !byte.is_ascii();
    (mark > 0 || encoding == UTF_8 || new.iter().filter(is_wide).eq(old.iter().filter(is_wide))).then_some(new)
}

/// The bytes that add text to a file's `old` bytes; `None` unless the whole then reads as the old text and the new.
pub(crate) fn encode_after(old: &[u8], text: &str) -> Option<Vec<u8>> {
    let read = |bytes: &[u8]| decode(bytes, RULE_FILE).ok().map(super::with_plain_line_ends);
    let added = encode(old, text);
    (read(&[old, &added].concat())? == read(old)? + text).then_some(added)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn reads_what_editors_save() {
        let text = "say “Grüß dich”";
        let marked = format!("\u{FEFF}{text}");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [text.into(), marked.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_eq!(decode(&bytes, RULE_FILE).unwrap(), text);
        }
    }

    #[test]
    fn one_word_is_enough_to_tell_a_code_page() {
        let western = "Zoë,José,Søren,Åsa,Müller,Straße,Niño,João,François,Ève,à,Þór,Iñaki,Chloë,Anaïs,Jääskeläinen,\
            ÉCHELLE,Æsop,œuf,¡Sí!,5 €,£5,½,10 × 10,“Hi”,it’s,a – b,…,«Non»,1º,Niccolò,Lucía,Håkon,crème brûlée";
        for (encoding, words) in [(WINDOWS_1252, western), (WINDOWS_1251, "Змеи и лестницы")] {
            let texts = words.split(',').flat_map(|word| [format!("game \"{word}\"\n"), format!("1\n{word}\n")]);
            let misread = texts.filter(|text| decode(&encoding.encode(text).0, RULE_FILE).unwrap() != *text);
            assert_eq!(misread.collect::<Vec<_>>(), [""; 0]);
        }
    }

    #[test]
    fn refuses_what_is_not_text() {
        for bytes in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &[0; 64], b"\xFF\xFEa", b"\xEF\xBB\xBFcaf\xE9"] {
            assert_eq!(decode(bytes, RULE_FILE).unwrap_err().kind(), ErrorKind::InvalidData);
        }
    }
}
