//! The sheet of answers. It has all that the cards do not show.

use unicode_bidi::{BidiClass, bidi_class};

use super::cards::Decks;
use crate::ir::Rules;
use crate::language::say;
use crate::render::key::{KeyEntry, KeyLine, letter, other_answers};
use crate::render::svg::is_right_to_left;

pub(super) fn entries(rules: &Rules, decks: &Decks) -> Vec<KeyEntry> {
    let mut entries = vec![];
    for deck in &decks.decks {
        let mut heading = Some(deck.name.clone());
        for (place, words) in &deck.cards {
            let (is_whole, answer) = (deck.front(words).is_some(), &words.answer);
            let answer = if decks.answer_behind(deck, words).is_some() { "" } else { answer };
            if is_whole && answer.is_empty() {
                continue;
            }
            let mut entry = KeyEntry::new(None, answered(&words.text, answer));
            if !is_whole {
                let options = words.options.iter().enumerate();
                let options =
                    options.map(|(place, text)| KeyLine { depth: 0, text: format!("{}: {text}", letter(place)) });
                let lines = options.chain(words.rule.iter().cloned());
                entry.lines.extend(lines.map(|line| KeyLine { depth: line.depth + 1, ..line }));
            }
            entries.push(KeyEntry { heading: heading.take(), number: Some(place + 1), ..entry });
        }
    }
    let mut heading = Some(say!(rules.settings.language, "kit-in-the-rules"));
    for (question, answer) in other_answers(rules) {
        entries.push(KeyEntry { heading: heading.take(), ..KeyEntry::new(None, answered(&question, &answer)) });
    }
    entries
}

/// The line runs the way of the question, and the arrow points along it.
fn answered(question: &str, answer: &str) -> String {
    let is_from_the_right = |character| matches!(bidi_class(character), BidiClass::R | BidiClass::AL);
    // The marks keep the arrow from joining the words beside it, if those run the other way.
    match answer {
        "" => question.into(),
        _ if question.trim().is_empty() => answer.into(),
        _ if is_right_to_left(question) => format!("{question} \u{200F}←\u{200F} {answer}"),
        _ if question.contains(is_from_the_right) || answer.contains(is_from_the_right) => {
            format!("{question} \u{200E}→\u{200E} {answer}")
        }
        _ => format!("{question} → {answer}"),
    }
}
