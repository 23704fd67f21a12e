//! Finds the row that names the columns, and with it the delimiter.

use csv::StringRecord;

use crate::source::rows::{records, stated_delimiter};

/// A header is looked for among so many rows that are not blank.
const MOST_ROWS_ABOVE: usize = 50;
/// Stands for the delimiter of a single column, whose fields may then hold any of the others.
const NO_DELIMITER: u8 = 0x1F;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Text,
    Answer,
    Copies,
    Value,
    Action,
}

impl Heading {
    #[rustfmt::skip]
    const NAMED: [(&str, Heading); 6] = [
        ("text", Heading::Text), ("question", Heading::Text), ("answer", Heading::Answer),
        ("copies", Heading::Copies), ("value", Heading::Value), ("action", Heading::Action),
    ];

    pub fn named(field: &str) -> Option<Heading> {
        Heading::with_fit(field).map(|(heading, _)| heading)
    }

    /// A plural fits less well, since it may be the title of the sheet.
    fn with_fit(field: &str) -> Option<(Heading, usize)> {
        let word = field.trim().trim_matches(['"', ':']).to_ascii_lowercase();
        let find = |word: &str| Heading::NAMED.iter().find(|(name, _)| *name == word).map(|&(_, heading)| heading);
        find(&word).map(|heading| (heading, 2)).or_else(|| Some((find(word.strip_suffix('s')?)?, 1)))
    }
}

/// The byte where the header begins, and the delimiter: those by which the most columns have a name.
pub(super) fn find(text: &str) -> Option<(usize, u8)> {
    let (delimiters, start) =
        stated_delimiter(text).map_or((vec![b',', b';', b'\t'], 0), |(one, end)| (vec![one], end));
    let candidates = delimiters.into_iter().flat_map(|delimiter| {
        let rows =
            records(&text[start..], delimiter).filter(|(_, row)| row.iter().any(|field| !field.trim().is_empty()));
        rows.take(MOST_ROWS_ABOVE).filter_map(move |(raw, row)| {
            Some((fit(&row)?, start + raw.start, if row.len() == 1 { NO_DELIMITER } else { delimiter }))
        })
    });
    candidates
        .min_by_key(|&(fit, start, _)| (std::cmp::Reverse(fit), start))
        .map(|(_, start, delimiter)| (start, delimiter))
}

fn fit(row: &StringRecord) -> Option<usize> {
    let named = || row.iter().filter_map(Heading::with_fit);
    named().any(|(heading, _)| heading == Heading::Text).then(|| named().map(|(_, fit)| fit).sum())
}
