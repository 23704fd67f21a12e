//! The words for a kit: on each card, and on the sheet of answers.

use std::collections::HashSet;

use super::colours::Colours;
use super::rule;
use super::unfold::{Met, unfold};
use crate::ir::{Answer, Card, Condition, DeckId, Paint, Phrase, PictureId, Rules, Trait};
use crate::language::say;
use crate::render::key::clauses::ClauseWriter;
use crate::render::key::outline::{Clause, KeyLine};
use crate::render::key::words::Words;

/// One card as it is written.
#[derive(Default)]
pub(in crate::render) struct CardWords {
    pub text: String,
    pub options: Vec<String>,
    pub picture: Option<PictureId>,
    /// Its own, or else those that it leads to.
    pub paints: Vec<Paint>,
    /// What to do.
    pub rule: Vec<KeyLine>,
    /// All that is right, with the letters of options; empty if the rules do not know.
    pub answer: String,
}

/// Of the option at this place, from 0.
pub(in crate::render) fn letter(place: usize) -> char {
    ('A'..).nth(place).expect("a card has few options")
}

/// Each card that has copies, with its place in the deck from 0.
pub(in crate::render) fn card_words(rules: &Rules, id: DeckId) -> Vec<(usize, CardWords)> {
    let (deck, words, mut writer) = (rules.deck(id), Words::working_out(rules), ClauseWriter::new(rules));
    let language = words.language;
    let lines = |clauses: Vec<Clause>| clauses.iter().flat_map(|clause| clause.lines(language)).collect::<Vec<_>>();
    let kinds = deck.kinds.iter().map(|kind| {
        let colours = Colours::of(rules, kind);
        (lines(rule(&mut writer, rules, id, kind, &colours).0), colours.paints)
    });
    let kinds: Vec<_> = kinds.collect();
    let written = |card: &Card| {
        let (text, fillings) = words.phrase(&card.text);
        let (count, (rule, paints)) = (fillings.len(), &kinds[card.kind as usize]);
        let gaps = (count > 0).then(|| say!(language, "gaps-are", count, values = language.all_of(fillings)));
        let options: Vec<String> = card.options.iter().map(|option| explained(&words, option)).collect();
        let answers = card.answers.iter().map(|answer| explained(&words, answer)).map(|answer| {
            let place = options.iter().position(|option| *option == answer);
            place.map(|place| format!("{}: {answer}", letter(place))).unwrap_or(answer)
        });
        CardWords {
            text,
            answer: language.any_of(answers),
            options,
            picture: card.picture,
            paints: card.colour.map_or_else(|| paints.clone(), |own| vec![own]),
            rule: [lines(Vec::from_iter(gaps.map(Clause::simple))), rule.clone()].concat(),
        }
    };
    let used = deck.cards.iter().enumerate().filter(|(_, card)| card.copies > 0);
    used.map(|(place, card)| (place, written(card))).collect()
}

/// The text alone, or if it has gaps, with what goes in them.
fn explained(words: &Words, phrase: &Phrase) -> String {
    match words.phrase(phrase) {
        (text, fillings) if fillings.is_empty() => text,
        _ => words.quoted(phrase),
    }
}

/// Each question that is on no card and has an answer, and that answer. One that depends on the game is described.
pub(in crate::render) fn other_answers(rules: &Rules) -> Vec<(String, String)> {
    /// In actions and bytes. It is enough for many more lines than are printed.
    const MOST_WORK: usize = 5_000_000;
    let kinds = rules.decks.iter().flat_map(|deck| &deck.kinds).filter(|kind| kind.copies > 0);
    let mut cells: Vec<_> = rules.bodies.iter().collect();
    cells.sort_by_key(|body| body.cells.iter().next());
    let mut bodies = (rules.handlers.all().map(|handler| &handler.body))
        .chain(cells.into_iter().map(|cell| &cell.body))
        .chain(kinds.map(|kind| &kind.body));
    let (mut found, mut seen, mut work) = (vec![], HashSet::new(), MOST_WORK);
    let mut visit = |met: Met, words: &Words, work: &mut usize| {
        let Met::Ask(Condition::Ask(question, _, answer)) = met else { return };
        let answer = match answer {
            Answer::Unknown => return,
            Answer::Number(number) => words.number(number),
            Answer::Texts(texts) => words.language.any_of(texts.iter().map(|text| explained(words, text))),
        };
        let pair = (explained(words, question), answer);
        *work = work.saturating_sub(pair.0.len() + pair.1.len());
        found.extend(seen.insert(pair.clone()).then_some(pair));
    };
    if rules.traits.has(Trait::Asks) && bodies.try_for_each(|body| unfold(rules, body, &mut work, &mut visit)).is_none()
    {
        found.push((say!(rules.settings.language, "key-cut-short"), String::new()));
    }
    found
}
