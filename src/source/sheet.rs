//! A spreadsheet's file as text. It is known by its first bytes, whatever it is called.

use std::io::{Error, ErrorKind, Result};

use super::{SheetForm, WorkbookRest, decode, with_plain_line_ends};

/// The error is `Unsupported` if the file has no such sheet.
pub(crate) fn sheet_text(bytes: &[u8], sheet: Option<&str>) -> Result<(String, SheetForm, WorkbookRest)> {
    let refusal = |kind, why: &str| Err(Error::new(kind, why));
    let ((text, rest), form) = match bytes {
        #[cfg(feature = "workbooks")]
        [b'P', b'K', 3, 4, ..] => {
            (super::workbook::as_csv(bytes, sheet)?, SheetForm::Workbook(sheet.map(String::from)))
        }
        #[cfg(not(feature = "workbooks"))]
        [b'P', b'K', 3, 4, ..] => return refusal(ErrorKind::InvalidData, "this snl was built without `workbooks`"),
        // An encrypted xlsx is packed as the old xls was, and has a part with this name.
        [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            let part: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
            let is_encrypted = bytes.windows(part.len()).any(|window| window == part);
            let why = if is_encrypted {
                "it is encrypted with a password"
            } else {
                "it is in the old xls format, or encrypted"
            };
            return refusal(ErrorKind::InvalidData, why);
        }
        _ if sheet.is_some() => return refusal(ErrorKind::Unsupported, "it is text, and only a workbook has sheets"),
        _ => ((decode::decode(bytes, decode::SPREADSHEET)?, WorkbookRest::default()), SheetForm::Text),
    };
    let start = text.trim_start().chars().take(9).collect::<String>().to_ascii_lowercase();
    if ["<?xml", "<html", "<!doctype", "[{\"", "{\""].iter().any(|mark| start.starts_with(mark)) {
        return refusal(ErrorKind::InvalidData, "it is XML, HTML or JSON, not rows of fields");
    }
    Ok((with_plain_line_ends(text), form, rest))
}
