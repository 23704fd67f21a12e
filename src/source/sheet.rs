//! A spreadsheet's file as text. It is known by its first bytes, whatever it is called.

use std::io::{Error, ErrorKind, Result};

use super::{SheetForm, decode, with_plain_line_ends};

/// The error is `Unsupported` if the file has no such sheet.
pub(crate) fn sheet_text(bytes: &[u8], sheet: Option<&str>) -> Result<(String, SheetForm)> {
    let refusal = |kind, why: &str| Err(Error::new(kind, why));
    let (text, form) = match bytes {
        #[cfg(feature = "workbooks")]
        [b'P', b'K', 3, 4, ..] => {
            (super::workbook::as_csv(bytes, sheet)?, SheetForm::Workbook(sheet.map(String::from)))
        }
        #[cfg(not(feature = "workbooks"))]
        [b'P', b'K', 3, 4, ..] => return refusal(ErrorKind::InvalidData, "this snl was built without `workbooks`"),
        // An encrypted xlsx is packed as the old xls was.
        [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return refusal(ErrorKind::InvalidData, "it is encrypted with a password, or in the old xls format");
        }
        _ if sheet.is_some() => return refusal(ErrorKind::Unsupported, "it is text, and only a workbook has sheets"),
        _ => (decode::decode(bytes, decode::SPREADSHEET)?, SheetForm::Text),
    };
    Ok((with_plain_line_ends(text), form))
}
