//! Which rules were added, removed and replaced.

use std::collections::{BTreeMap, HashMap, VecDeque};

use serde::Serialize;

use super::rules::{Rule, RuleList, Text};
use crate::diagnostic::Location;
use crate::ir::{Cell, CellSet, CellSlot, Rules, name_key};
use crate::render::{Topic, Wording};
use crate::source::{Source, Span};

/// A list stops after about so much text, since one long rule may be part of many changes.
const MOST_BYTES: usize = 16 << 20;

/// What became of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the variant has it.
    Added,
    /// Only the base has it.
    Removed,
    /// The variant has another in its place.
    Replaced,
}

/// One rule that is not the same in a base and its variant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What became of it.
    pub change: ChangeKind,
    /// Such as `setting`, `snake`, `cell` or `handler`.
    pub kind: &'static str,
    /// The base's statement, in the usual layout.
    pub before: Option<String>,
    /// The variant's.
    pub after: Option<String>,
    /// What the key of the base's board says of it, line by line. It is empty for what the board itself shows.
    pub before_in_words: Vec<String>,
    /// The same for the variant.
    pub after_in_words: Vec<String>,
    /// In the variant, unless only the base has written the rule.
    #[serde(flatten)]
    pub location: Location,
}

/// A rule of the base and one of the variant that are not the same, on these cells if they belong to some.
struct Unlike<'l, 'a> {
    rules: [Option<&'l Rule<'a>>; 2],
    cells: CellSet,
}

impl Unlike<'_, '_> {
    /// The game that gives its place, and the place. A setting that neither has written follows from another.
    fn place(&self) -> Option<(usize, Span)> {
        [1, 0].into_iter().find_map(|side| Some((side, self.rules[side]?.span?)))
    }
}

/// The first so many changes, the variant's in the order of its files and then the base's; and how many are left.
pub(super) fn between(lists: &[RuleList; 2], most: usize) -> (Vec<Change>, usize) {
    let games = lists.each_ref().map(|list| list.game);
    let mut unlike = in_general(lists);
    let slots = [CellSlot::JumpOrBody, CellSlot::Dice, CellSlot::Label, CellSlot::Paint, CellSlot::Picture];
    unlike.extend(slots.into_iter().flat_map(|slot| on_cells(lists, slot)));
    unlike.retain(|one| one.place().is_some());
    // A constant changes nothing but through the rules that use it.
    let constants = if unlike.is_empty() { vec![] } else { constants(games) };
    unlike.extend(constants.iter().map(|both| Unlike { rules: both.each_ref().map(Some), cells: CellSet::default() }));
    unlike.sort_by_key(|one| one.place().map(|(side, span)| (side == 0, span)));

    let (mut wordings, mut bytes) = (games.map(Wording::new), 0);
    let changes = unlike.iter().filter_map(|one| describe(one, games, &mut wordings)).take(most).take_while(|change| {
        let words = change.before_in_words.iter().chain(&change.after_in_words);
        let size: usize = words.chain(&change.before).chain(&change.after).map(String::len).sum();
        bytes += size;
        bytes - size < MOST_BYTES
    });
    let changes: Vec<Change> = changes.collect();
    let unlisted = unlike.len() - changes.len();
    (changes, unlisted)
}

/// Among rules of one name, those that both games have drop out, and the rest replace each other in order.
fn in_general<'l, 'a>(lists: &'l [RuleList<'a>; 2]) -> Vec<Unlike<'l, 'a>> {
    let only_in = |side: usize| {
        let mut others: HashMap<_, isize> = HashMap::new();
        let key = |rule: &'l Rule| (rule.kind, &rule.name, &rule.meaning);
        lists[1 - side].general.iter().for_each(|rule| *others.entry(key(rule)).or_default() += 1);
        lists[side]
            .general
            .iter()
            .filter(move |rule| *others.entry(key(rule)).and_modify(|n| *n -= 1).or_insert(-1) < 0)
    };
    let mut gone: BTreeMap<_, VecDeque<&Rule>> = BTreeMap::new();
    only_in(0).for_each(|rule| gone.entry((rule.kind, &rule.name)).or_default().push_back(rule));
    let replaced = |new: &'l Rule<'a>| [gone.get_mut(&(new.kind, &new.name)).and_then(VecDeque::pop_front), Some(new)];
    let mut pairs: Vec<_> = only_in(1).map(replaced).collect();
    pairs.extend(gone.into_values().flatten().map(|old| [Some(old), None]));
    pairs.into_iter().map(|rules| Unlike { rules, cells: CellSet::default() }).collect()
}

/// Cell by cell, so that it makes no difference how the cells are shared out among statements.
fn on_cells<'l, 'a>(lists: &'l [RuleList<'a>; 2], slot: CellSlot) -> Vec<Unlike<'l, 'a>> {
    let last = lists[0].game.board.last.max(lists[1].game.board.last);
    let by_cell = lists.each_ref().map(|list| list.by_cell(slot, last));
    let rules = |at: [Option<u32>; 2]| [0, 1].map(|side| at[side].map(|index| &lists[side].on_cells[index as usize].2));
    let mut pairs: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    for cell in 0..by_cell[0].len().max(by_cell[1].len()) {
        let at = by_cell.each_ref().map(|by_cell| by_cell.get(cell).copied().flatten());
        let [old, new] = rules(at);
        if old.map(|old| &old.meaning) != new.map(|new| &new.meaning) {
            pairs.entry(at).or_default().push(Cell(cell as u32));
        }
    }
    pairs.into_iter().map(|(at, cells)| Unlike { rules: rules(at), cells: cells.into_iter().collect() }).collect()
}

/// Those that have one name and were given two values.
fn constants(games: [&Rules; 2]) -> Vec<[Rule<'_>; 2]> {
    let old: HashMap<_, _> = games[0].constants.iter().map(|old| (name_key(&old.name), old.value)).collect();
    let names = games[1].constants.iter().map(|new| (name_key(&new.name), new.value));
    let changed = names.filter(|(name, value)| old.get(name).is_some_and(|old| old != value));
    let rules = changed.map(|(name, _)| {
        games.map(|game| {
            let span = game.origins.named.get(&format!("let {name}")).copied();
            Rule::new("constant", "", span, Default::default())
        })
    });
    let text = |side: usize, rule: &Rule| statement(games[side], rule, &CellSet::default());
    rules.filter(|[old, new]| text(0, old) != text(1, new)).collect()
}

fn describe<'a>(unlike: &Unlike<'_, 'a>, games: [&'a Rules; 2], wordings: &mut [Wording<'a>; 2]) -> Option<Change> {
    let (Unlike { rules, cells }, (side, span)) = (unlike, unlike.place()?);
    let [before, after] = [0, 1].map(|side| statement(games[side], rules[side]?, cells));
    let mut words = |side: usize, is_there: bool| {
        let topic = rules[side].and_then(|rule| rule.topic).filter(|_| is_there);
        topic.map_or(vec![], |topic| wordings[side].lines(topic, cells))
    };
    let (before_in_words, after_in_words) = (words(0, before.is_some()), words(1, after.is_some()));
    let change = match (&before, &after) {
        (None, _) => ChangeKind::Added,
        (_, None) => ChangeKind::Removed,
        _ => ChangeKind::Replaced,
    };
    let span = games[side].origins.statement_at(span).unwrap_or(span);
    let (kind, location) = (rules[side]?.kind, Location::of(span, &games[side].sources));
    Some(Change { change, kind, before, after, before_in_words, after_in_words, location })
}

/// `None` for a default that no statement can give.
fn statement(game: &Rules, rule: &Rule, cells: &CellSet) -> Option<String> {
    let is_ours = |span: &Span| game.texts.iter().any(|text| text.is(game.sources.get(span.file)));
    let written = rule.span.filter(is_ours).and_then(|span| game.origins.statement_at(span));
    let written = written.map(|span| game.sources.text(span));
    let text = match (&rule.text, rule.topic) {
        _ if let Some(whole) = written.filter(|_| rule.cells == cells.len()) => whole.into(),
        (_, Some(Topic::Dice(id))) => format!("dice {} at {cells}", game.dice(id)),
        (Text::None, _) => return None,
        (Text::Whole(statement), _) => statement.clone(),
        (Text::Around(keyword, rest), _) => format!("{keyword} {cells}{rest}"),
    };
    Some(crate::format::format(&Source::new("", &*text)).map_or(text, |tidy| tidy.trim_end().into()))
}
