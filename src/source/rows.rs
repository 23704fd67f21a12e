//! The records of a text that a spreadsheet has saved.

use csv::{ReaderBuilder, StringRecord};

/// Each record, with the bytes that it was read from.
pub(crate) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (std::ops::Range<usize>, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    std::iter::from_fn(move || {
        let (start, mut record) = (reader.position().byte() as usize, StringRecord::new());
        let is_read = reader.read_record(&mut record).expect("text in memory, cut at ASCII, always reads");
        is_read.then(|| (start..reader.position().byte() as usize, record))
    })
}

/// The delimiter that a first line such as `sep=;` states, and that line's length.
pub(crate) fn stated_delimiter(text: &str) -> Option<(u8, usize)> {
    let first = text.lines().next()?;
    match first.trim_matches('"').to_ascii_lowercase().as_bytes() {
        &[b's', b'e', b'p', b'=', stated, ..] if stated.is_ascii() => Some((stated, first.len())),
        _ => None,
    }
}
