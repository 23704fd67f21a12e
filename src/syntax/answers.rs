//! When two answers are the same.

use unicode_normalization::UnicodeNormalization;

use super::name_key;

/// What two texts share if a teacher would call them the same answer.
pub(crate) fn answer_key(text: &str) -> String {
    let straight = |sign| match sign {
        '‘' | '’' | '‚' | '‛' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        // Normalisation writes `½` with this slash.
        '⁄' => '/',
        other => other,
    };
    let text: String = text.nfkc().map(straight).collect();
    let text = name_key(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    match text.trim_end_matches(['.', '!', '?', ' ']) {
        "" => text,
        words => words.into(),
    }
}
