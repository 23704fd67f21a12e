//! `map` and `routes`. Every fault of a map is reported in one run, on its item or its row.

use super::settings::duplicate_setting;
use super::{Context, limit_exceeded};
use crate::diagnostic::{Code, Diagnostic, count, join, quoted};
use crate::ir::{Cell, CellSet, MAX_MAP_SIDE, Map, Routes};
use crate::source::{Span, Spanned};
use crate::syntax::{MapItem, MapRow, Statement};

/// A fault that many items or rows have labels only so many.
const MOST_LABELS: usize = 12;

fn bad_map(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadMap, message)
}

fn opening(braces: Span) -> Span {
    Span { end: braces.start + 1, ..braces }
}

impl Context<'_> {
    pub(super) fn map(&mut self, rows: Option<&Spanned<Vec<MapRow>>>, routes: Option<Spanned<Routes>>) -> Option<Map> {
        let routes = routes.filter(|routes| routes.value != Routes::Shared);
        let Some(rows) = rows else {
            let routes = routes.filter(|_| !self.layers.may_lack("map"))?;
            let fault = bad_map(format!("`routes {}` needs a map", routes.value.name()));
            let help =
                "say where the first player's cells lie, as in `map { 1 2 3; 8 . 4; 7 6 5 }`; or write `routes shared`";
            self.report(fault.label(routes.span, "this game has none").with_help(help));
            return None;
        };
        let faults = self.diagnostics.len();
        self.check_map_size(rows)?;
        let cells = self.map_cells(rows);
        let columns = self.map_columns(&rows.value)?;
        if let Some(routes) = routes.filter(|routes| routes.value == Routes::Turned && columns != rows.value.len()) {
            let shape = format!("{} and {}", count(rows.value.len(), "row"), count(columns, "column"));
            let fault = bad_map("a map that is turned must be square").label(opening(rows.span), shape);
            self.report(fault.label(routes.span, "it is turned here").with_help("add rows or columns of `.`"));
        }
        let is_sound = self.diagnostics.len() == faults && self.bounds.board_span.is_some();
        let routes = routes.map_or(Routes::Shared, |routes| routes.value);
        is_sound.then(|| Map::new(columns, cells, self.bounds.last, routes))
    }

    fn check_map_size(&mut self, rows: &Spanned<Vec<MapRow>>) -> Option<()> {
        let row = rows.value.get(MAX_MAP_SIDE).map(|row| (row.span, "one row too many"));
        let item =
            || rows.value.iter().find_map(|row| Some((row.value.get(MAX_MAP_SIDE)?.span, "one column too many")));
        let Some((span, label)) = row.or_else(item) else { return Some(()) };
        let fault = limit_exceeded(format!("a map may have at most {MAX_MAP_SIDE} rows and {MAX_MAP_SIDE} columns"));
        self.report(fault.label(span, label));
        None
    }

    /// The length that all rows have. Where they differ, the commonest is taken to be right.
    fn map_columns(&mut self, rows: &[MapRow]) -> Option<usize> {
        let alike = |row: &&MapRow| rows.iter().filter(|other| other.value.len() == row.value.len()).count();
        let usual = rows.iter().rev().max_by_key(alike)?;
        let odd = rows.iter().filter(|row| row.value.len() != usual.value.len()).take(MOST_LABELS);
        let fault = bad_map("the rows of this map are not all of one length");
        let fault = odd.fold(fault, |fault, row| fault.label(row.span, count(row.value.len(), "item")));
        if fault.labels.is_empty() {
            return Some(usual.value.len());
        }
        let fault = fault.label(usual.span, format!("this row has {}", usual.value.len()));
        self.report(fault.with_help("write `.` for each square that has no cell"));
        None
    }

    /// The items of one row after another.
    fn map_cells(&mut self, rows: &Spanned<Vec<MapRow>>) -> Vec<Option<Cell>> {
        let mut places: Vec<Option<Span>> = vec![None; self.bounds.last.index() + 1];
        let (mut cells, mut strays, mut are_all_read) = (vec![], vec![], true);
        for item in rows.value.iter().flat_map(|row| &row.value) {
            let number = match &item.value {
                MapItem::Cell(figure) => self.figure(figure, item.span),
                MapItem::Empty => None,
                MapItem::Stray(text) => {
                    strays.push((item.span, &**text));
                    None
                }
            };
            are_all_read &= number.is_some() || matches!(item.value, MapItem::Empty);
            cells.push(number.and_then(|number| self.place_on_map(number, item.span, &mut places)));
        }
        if let [(_, first), ..] = strays[..] {
            let fault = Diagnostic::new(Code::Syntax, format!("{} is not an item of a map", quoted(first)));
            let fault = strays.iter().take(MOST_LABELS).fold(fault, |fault, stray| fault.label(stray.0, "not a cell"));
            self.report(fault.with_help("write a cell's number, or `.` for none, with only blanks between the items"));
        }
        if are_all_read && self.bounds.board_span.is_some() {
            self.report_missing_cells(&places, rows.span);
        }
        cells
    }

    fn place_on_map(&mut self, number: i64, span: Span, places: &mut [Option<Span>]) -> Option<Cell> {
        let fault = match usize::try_from(number).ok().filter(|&index| index > 0).and_then(|at| places.get_mut(at)) {
            Some(place @ None) => {
                *place = Some(span);
                return Some(Cell(number as u32));
            }
            Some(Some(first)) => bad_map(format!("cell {number} is on the map twice"))
                .label(span, "again here")
                .label(*first, "first here")
                .with_help("each cell lies on one square; renumber one of the two, or write `.` for it"),
            None if number == 0 => bad_map("cell 0 is off the board, so it is not on the map")
                .label(span, "0 is where pieces wait to enter")
                .with_help("write `.` for a square that has no cell")
                .fix(span, "."),
            None => Diagnostic { code: Code::BadMap, ..self.bounds.off_the_board(number, Cell(1), span) },
        };
        self.report(fault);
        None
    }

    /// The labels are on the cells that come just before a gap, or else just after it.
    fn report_missing_cells(&mut self, places: &[Option<Span>], braces: Span) {
        let bounds = &self.bounds;
        let may_be_off = |cell: Cell| cell == bounds.last && (bounds.goal == cell || bounds.goal_span.is_none());
        let cells = (1..=bounds.last.0).map(Cell);
        let missing: CellSet = cells.filter(|&cell| places[cell.index()].is_none() && !may_be_off(cell)).collect();
        let gaps = &missing.runs()[..missing.runs().len().min(MOST_LABELS)];
        let words = |&(first, last): &(u32, u32)| match first == last {
            true => first.to_string(),
            false => format!("{first} to {last}"),
        };
        let more = (missing.runs().len() > MOST_LABELS).then(|| "more".into());
        let mut fault = match missing.len() {
            0 => return,
            1 => bad_map(format!("cell {missing} is not on the map")),
            _ => bad_map(format!("cells {} are not on the map", join(gaps.iter().map(words).chain(more), "and"))),
        };
        for gap @ &(first, last) in gaps {
            fault = match (places[first as usize - 1], places.get(last as usize + 1).copied().flatten()) {
                (Some(before), _) => fault.label(before, format!("{} should follow this", words(gap))),
                (None, Some(after)) => fault.label(after, format!("{} should come before this", words(gap))),
                (None, None) => fault.label(opening(braces), "it has no cell of the board"),
            };
        }
        let help = format!(
            "a map has each cell from 1 to {} once; only a last cell that is the one goal may be left out",
            bounds.last
        );
        self.report(fault.with_help(help));
    }

    pub(super) fn second_layout(&self, first: Span, second: &Spanned<Statement>) -> Diagnostic {
        let [first, second] = [self.layers.statement_at(first).unwrap_or(second), second].map(|one| match &one.value {
            Statement::Map(rows) => ("map", one.span.to(opening(rows.span))),
            _ => ("layout", one.span),
        });
        let fault = duplicate_setting(first.0, first.1, second.1);
        let message = "`map` and `layout` both say where the cells lie".into();
        if first.0 == second.0 { fault } else { Diagnostic { message, ..fault } }
    }
}
