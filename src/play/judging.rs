//! Whether what a player typed is the right answer.

use crate::ir::answer_key;
use crate::language::Language;

/// `options` are lettered from A, and each of `right` is then the text of one.
pub(super) fn is_right(typed: &str, right: &[String], options: &[String], language: Language) -> bool {
    let is_typed = same_as(typed, language);
    // Options may differ in no more than a capital or a mark, so one that is picked is not compared loosely.
    let written_so = options.iter().find(|option| option.trim() == typed.trim());
    let lettered = || {
        let key = answer_key(typed);
        let (_, option) = ('a'..).zip(options).find(|&(letter, _)| key.chars().eq([letter]))?;
        Some(option).filter(|_| !options.iter().any(&is_typed))
    };
    match written_so.or_else(lettered) {
        Some(option) => right.contains(option),
        None => right.iter().any(is_typed),
    }
}

/// A test for the texts that are the same answer as this one.
pub(super) fn same_as(typed: &str, language: Language) -> impl Fn(&String) -> bool {
    let key = answer_key(typed);
    let value = Decimal::of(&key, language);
    move |text| {
        let other = answer_key(text);
        other == key || value.is_some() && Decimal::of(&other, language) == value
    }
}

/// A number of any length, without the zeros that change nothing.
#[derive(PartialEq, Eq)]
struct Decimal {
    is_negative: bool,
    whole: String,
    fraction: String,
}

impl Decimal {
    fn of(text: &str, language: Language) -> Option<Decimal> {
        let thousands = if matches!(language.code(), "es" | "de" | "id") { '.' } else { ',' };
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let mut groups = unsigned.split(['.', ',']);
        let (mut whole, mut fraction) = (digits(groups.next()?)?.trim_start_matches('0').to_string(), None);
        for (mark, group) in unsigned.matches(['.', ',']).zip(groups) {
            let group = digits(group).filter(|group| !group.is_empty() && fraction.is_none())?;
            // Nobody writes 125 as `0,125`.
            match mark.starts_with(thousands) && group.len() == 3 && !whole.is_empty() {
                true => whole += &group,
                false => fraction = Some(group),
            }
        }
        let fraction = fraction.unwrap_or_default().trim_end_matches('0').to_string();
        let is_negative = text.starts_with(['-', '−']) && whole.len() + fraction.len() > 0;
        (!unsigned.is_empty()).then_some(Decimal { is_negative, whole, fraction })
    }
}

/// In ASCII, if it has nothing but digits. Normalisation leaves those of Hindi as they are.
fn digits(text: &str) -> Option<String> {
    let digit = |sign| match sign {
        '०'..='९' => char::from_digit(sign as u32 - '०' as u32, 10),
        _ => Some(sign).filter(char::is_ascii_digit),
    };
    text.chars().map(digit).collect()
}
