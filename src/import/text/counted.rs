//! The numbers that no label explains: the input of interviews and online judges, or plain pairs.
//!
//! A shape is perhaps a count of tests, perhaps a size, and then one of `BODIES`. It must use up every number.

use ShapePart::{Count, List, Other, Rolls, Uncounted};

use crate::diagnostic::count;
use crate::import::draft::{DeclaredKind, Draft, DraftJump};
use crate::import::{BoardFormat, BoardPart, Grouping, Read, Snippet, faults, refuse, size};
use crate::source::Span;
use crate::syntax::{JumpKind, Number};

/// One thing that `lists` has found in the file.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    /// A number, its row, and how many numbers that row has.
    Number(Number, Span, usize),
    /// A jump that its row shows to be one.
    Jump(DraftJump),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ShapePart {
    Count,
    /// As many pairs as the first count that is still unused.
    List,
    /// A count of something other than jumps.
    Other,
    /// As many single numbers as the last of those.
    Rolls,
    Uncounted,
}

/// The more a body counts, the less likely it is to fit by chance, so the first that fits is the one.
const BODIES: [&[ShapePart]; 5] =
    [&[Count, List, Count, List], TWO_COUNTS, &[Other, Count, Other, List, Rolls], &[Count, List], &[Uncounted]];
const TWO_COUNTS: &[ShapePart] = &[Count, Count, List, List];

/// A shape, as far as it has been fitted.
#[derive(Clone, Default)]
struct Fit<'t> {
    rest: &'t [Entry],
    /// Programs read a word at a time, so all may be on one line, or each number on its own.
    ignores_lines: bool,
    size: Vec<Number>,
    lists: Vec<Vec<DraftJump>>,
}

impl Fit<'_> {
    fn number(&mut self) -> Option<Number> {
        if let &Entry::Number(number, ..) = self.rest.split_off_first()? { Some(number) } else { None }
    }

    fn lone_number(&mut self) -> Option<Number> {
        (self.ignores_lines || matches!(self.rest, [Entry::Number(_, _, 1), ..])).then(|| self.number())?
    }

    fn jump(&mut self, part: ShapePart) -> Option<DraftJump> {
        let (from, row, width) = match *self.rest.first()? {
            Entry::Jump(jump) => return self.rest.split_off_first().map(|_| jump),
            Entry::Number(from, row, width) => (from, row, width),
        };
        let &Entry::Number(to, next_row, _) = self.rest.get(1)? else { return None };
        let is_a_pair = if part == List { row == next_row || self.ignores_lines } else { width == 2 };
        is_a_pair.then(|| self.rest.split_off(..2)).map(|_| DraftJump { from, to, declared: None })
    }

    fn board(mut self, sides: usize, body: &[ShapePart]) -> Option<Self> {
        self.size = (0..sides).map(|_| self.number()).collect::<Option<_>>()?;
        let (mut counts, mut other) = (vec![], 0);
        for &part in body {
            let mut list = None;
            match part {
                Count => counts.push(usize::try_from(self.number()?.value).ok()?),
                List => list = Some((0..counts.remove(0)).map(|_| self.jump(part)).collect::<Option<_>>()?),
                Other => other = self.number().filter(|other| other.value > 0 && !self.ignores_lines)?.value,
                Rolls => (0..other).try_for_each(|_| self.lone_number().map(drop))?,
                Uncounted => list = Some(std::iter::from_fn(|| self.jump(part)).collect()),
            }
            self.lists.extend(list);
        }
        Some(self)
    }

    /// Whether the first list holds nothing but this kind, and the second none of it.
    fn begins_with(&self, kind: JumpKind) -> bool {
        let is_kind = |jump: &DraftJump| jump.direction() == kind;
        matches!(&self.lists[..], [first, second] if first.iter().all(is_kind) && !second.iter().any(is_kind))
    }

    /// Whether each number suits the part that it was given. The board begins at `entries`.
    fn is_plausible(&self, body: &[ShapePart], entries: &[Entry]) -> bool {
        let highest = DraftJump::highest(self.lists.iter().flatten());
        let is_bare = body == [Uncounted] && matches!(entries[self.size.len()..], [Entry::Number(..), ..]);
        let width = if let [Entry::Number(_, _, width), ..] = *entries { width } else { 0 };
        let suits = match self.size.iter().map(|side| side.value).collect::<Vec<_>>()[..] {
            // `100 7` is no snake, since nothing begins on the goal.
            [cells] if width == 2 && self.lists.len() == 1 => cells >= highest.max(100),
            [cells] => cells > 1 && cells.pow(if is_bare { 1 } else { 2 }) >= highest,
            [columns, rows] if columns == rows => rows > 1,
            [columns, rows] if columns.max(rows) > 4 * columns.min(rows) => false,
            [columns, rows] => width > 1 && !is_bare && columns * rows >= highest,
            // A first row that has equal ends, or is the only one to have no kind, is not one of the jumps.
            _ if matches!(entries, [Entry::Number(..), _, Entry::Jump(_), ..]) => !is_bare,
            _ if is_bare => {
                self.lists[0].first().is_none_or(|jump| jump.from.value != jump.to.value || jump.to.value < 2)
            }
            _ => true,
        };
        suits && (body != TWO_COUNTS || self.begins_with(JumpKind::Snake) || self.begins_with(JumpKind::Ladder))
    }
}

/// Returns whether the file has two counted lists.
pub(super) fn read(entries: &[Entry], format: Option<BoardFormat>, draft: &mut Draft) -> Read<bool> {
    let has_width = |width| entries.iter().all(|entry| matches!(entry, Entry::Number(_, _, own) if *own == width));
    let ignores_lines = has_width(1) || entries.len() > 2 && has_width(entries.len());
    let all = Fit { rest: entries, ignores_lines, ..Fit::default() };
    let is_counted = |fit: &Fit| fit.lists.len() == 2 || draft.counts.len() > 1;
    let try_shape = |body: &'static [ShapePart], has_tests: bool, sides| {
        let mut start = all.clone();
        (!has_tests || body != [Uncounted] && start.lone_number()?.value == 1).then_some(())?;
        let mut fit = start.clone().board(sides, body)?;
        // The players may be counted or numbered after the lists.
        let most = if is_counted(&fit) { if ignores_lines { 1 } else { faults::MOST_OTHER_ROWS } } else { 0 };
        let closing: Vec<Number> = std::iter::from_fn(|| fit.lone_number()).take(most).collect();
        (fit.rest.is_empty() && fit.is_plausible(body, start.rest)).then_some((fit, body, has_tests, closing))
    };
    let bodies = BODIES.iter().filter(|&&body| format != Some(BoardFormat::Csv) || body == [Uncounted]);
    let mut fits = bodies.flat_map(|&body| (0..6).filter_map(move |lead| try_shape(body, lead >= 3, lead % 3)));
    let Some((fit, body, has_tests, closing)) = fits.next() else { return misfit(all) };
    let is_counted = is_counted(&fit);
    let reading = match (&fit.size[..], body, entries) {
        ([], [Uncounted], &[Entry::Number(_, row, 2), _, _, _, ..])
            if format.is_none() && draft.file_kind.is_none() =>
        {
            doubt_the_first_row(&fit.lists[0], row).map(|()| None)?
        }
        ([_], [Uncounted], [_, Entry::Number(..), ..]) => Some("this number is read as the size, since it is no count"),
        ([columns, rows], ..) if columns.value != rows.value => Some("these numbers are read as columns and rows"),
        ([], TWO_COUNTS, [Entry::Number(_, _, 2), ..]) => Some("these numbers are read as the counts of two lists"),
        (_, [Other, ..], _) => Some("the players and the rolls are not imported"),
        _ => None,
    };
    if let (Some(reading), Some(&Entry::Number(_, row, _))) = (reading, entries.first()) {
        draft.notes.add(row, reading);
    }
    for number in closing {
        let text = &number.value.to_string();
        draft.notes.pass_over(Snippet { text, span: number.span }, &[number], Grouping::Loose);
    }
    draft.measure(BoardPart::Cells, &fit.size);
    draft.has_list |= is_counted;
    // One rising list alone may be snakes that are written backwards, except from a judge, who puts ladders first.
    let is_telling = has_tests || body == TWO_COUNTS || fit.lists.iter().all(|list| !list.is_empty());
    let mut order = [JumpKind::Snake, JumpKind::Ladder];
    order.rotate_left(usize::from(is_telling && fit.begins_with(JumpKind::Ladder)));
    for (list, kind) in fit.lists.iter().zip(order) {
        let by_order = (fit.lists.len() == 2).then_some(DeclaredKind::Order(kind));
        list.iter().for_each(|jump| draft.add(jump.from, jump.to, jump.declared.or(by_order)));
    }
    Ok(is_counted)
}

/// Among plain pairs, the sides of the board look like any jump, and so do a size and a count.
fn doubt_the_first_row(jumps: &[DraftJump], row: Span) -> Read {
    let (DraftJump { from, to, .. }, highest) = (jumps[0], DraftJump::highest(&jumps[1..]));
    let size = match () {
        () if from.value >= highest && to.value + 1 == jumps.len() as i64 => from.value.to_string(),
        () if size::possible_sizes(&[from, to], highest).is_empty() => return Ok(()),
        () => format!("{} x {}", from.value, to.value),
    };
    let help = format!("put the header `from to` above it, or write `size {size}` instead");
    refuse("this row could be a jump, or give the size", row, "which is it?", help)
}

/// Why no shape fits.
fn misfit<T>(all: Fit) -> Read<T> {
    let mut later = all.clone();
    if let Some(tests) = later.lone_number().filter(|tests| tests.value > 1) {
        let repeated = |body, sides| (0..tests.value).try_fold(later.clone(), |fit, _| fit.board(sides, body));
        let mut fits = BODIES[..4].iter().flat_map(|body| [repeated(body, 0), repeated(body, 1)]).flatten();
        if fits.any(|fit| fit.rest.is_empty()) {
            let message = format!("this file holds {}", count(tests.value, "board"));
            return refuse(message, tests.span, "the count of tests", "keep one of them, and change this count to 1");
        }
    }
    // Among jumps that nothing counts, a lone number is half of one.
    let has_no_counts = all.clone().jump(Uncounted).is_some_and(|first| first.from.value != first.to.value);
    let (mut fit, mut unexplained, mut lists) = (Fit { ignores_lines: false, ..all }, None, 0);
    while let Some(&entry) = fit.rest.first() {
        let stated = fit.lone_number();
        let part = if stated.is_some() && !matches!(fit.rest, [Entry::Number(_, _, 3), ..]) { List } else { Uncounted };
        let list: Vec<_> = std::iter::from_fn(|| fit.jump(part)).collect();
        lists += usize::from(!list.is_empty());
        match (entry, stated, list.last()) {
            (Entry::Number(_, row, width), None, None) => return faults::not_a_pair(row, width),
            (Entry::Number(_, row, _), Some(_), _) if has_no_counts => return faults::not_a_pair(row, 1),
            (_, Some(stated), Some(last)) if stated.value != list.len() as i64 => {
                return faults::miscount(stated, "jump", list.len(), Some(last.span()));
            }
            (Entry::Number(_, row, _), _, last) if last.is_none() || lists == 3 => unexplained = Some(row),
            (Entry::Number(_, row, _), ..) => unexplained = unexplained.or(Some(row)),
            _ => {}
        }
    }
    let help = "say what it is, as in `Size: 100`, `Snakes: 9` or `Players: 2`, and keep one board in a file";
    refuse("this fits no size, count or jump of the board", unexplained.unwrap_or_default(), "what is it?", help)
}
