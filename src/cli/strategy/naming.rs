//! One heading for all the times that a question is put, and one name for each of its options.

use std::collections::{BTreeMap, HashMap};

use super::blocks::HINDMOST;
use super::factors::own_replies;
use crate::game::front_ends::Decision;
use crate::ir::{MAX_PIECES, Rules};
use crate::source::{abridged, one_line};

/// The texts, if they are all one; else what they have in common, with `…` for each number; `None` if that is no words.
fn in_common<'a>(mut texts: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let without_numbers = |text: &str| {
        let runs = text.split(|character: char| character.is_ascii_digit()).collect::<Vec<_>>();
        let kept =
            runs.iter().enumerate().filter(|&(index, run)| !run.is_empty() || index == 0 || index + 1 == runs.len());
        kept.map(|(_, run)| *run).collect::<Vec<_>>().join("…")
    };
    let first = texts.next()?;
    let common = match texts.clone().all(|text| text == first) {
        true => first.into(),
        false => Some(without_numbers(first))
            .filter(|shape| shape.contains(char::is_alphabetic) && texts.all(|text| without_numbers(text) == *shape))?,
    };
    Some(abridged(&one_line(&common), 400).into())
}

/// Questions that read alike are told apart by what leads to them, and by their lines.
pub(super) fn headings(rules: &Rules, questions: &[Vec<&Decision>]) -> Vec<String> {
    let plain = |decisions: &Vec<&Decision>| {
        in_common(decisions.iter().map(|decision| &*decision.question))
            .unwrap_or_else(|| format!("{} (and the like)", abridged(&one_line(&decisions[0].question), 400)))
    };
    let plain: Vec<String> = questions.iter().map(plain).collect();
    let heading = |(heading, decisions): (&String, &Vec<&Decision>)| {
        if plain.iter().filter(|&other| other == heading).count() == 1 {
            return heading.clone();
        }
        let (first, span) = (decisions[0], decisions[0].site.span());
        let is_on_one_cell = decisions.iter().all(|decision| decision.position == first.position);
        let is_constant = |words: &String| decisions.iter().all(|decision| own_replies(decision).contains(words));
        let always = own_replies(first).into_iter().filter(|words| !words.is_empty() && is_constant(words));
        let source = rules.sources.get(span.file);
        let line = format!("line {} of {}", source.position(span.range().start).line, source.name());
        let cell = is_on_one_cell.then(|| format!("on {}", first.position));
        format!("{heading} ({})", cell.into_iter().chain(always).chain([line]).collect::<Vec<_>>().join(", "))
    };
    plain.iter().zip(questions).map(heading).collect()
}

/// By [key](super::blocks::option_key). An option whose text does not tell it from the others is named by its place.
pub(super) fn option_names(decisions: &[&Decision]) -> HashMap<i64, String> {
    if decisions[0].picks_piece {
        let between = (2..MAX_PIECES as i64).map(|nth| (nth, format!("piece {nth} from the front")));
        return between.chain([(1, "the front piece".into()), (HINDMOST, "the back piece".into())]).collect();
    }
    let mut texts = BTreeMap::<i64, Vec<&str>>::new();
    for option in decisions.iter().flat_map(|decision| &decision.options) {
        texts.entry(option.choice).or_default().push(&option.text);
    }
    if texts.iter().all(|(choice, texts)| texts.iter().all(|text| text.parse() == Ok(*choice))) {
        return texts.into_keys().map(|number| (number, number.to_string())).collect();
    }
    let names: Vec<Option<String>> = texts.values().map(|texts| in_common(texts.iter().copied())).collect();
    let name = |(&place, name): (&i64, &Option<String>)| {
        let is_own = |name: &&String| names.iter().flatten().filter(|other| other == name).count() == 1;
        let by_place = || match ["first", "second", "third", "fourth", "fifth", "sixth"].get(place as usize - 1) {
            Some(ordinal) => format!("the {ordinal} option"),
            None => format!("option {place}"),
        };
        (place, name.as_ref().filter(is_own).map_or_else(by_place, |name| format!("\"{name}\"")))
    };
    texts.keys().zip(&names).map(name).collect()
}
