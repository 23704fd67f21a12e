//! The board as text with ANSI colours. It reads the same without them.

mod pieces;
mod styled;

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

pub(crate) use pieces::Piece;
use styled::{BOLD, DIM, GREEN, MAGENTA, RED, Styled, heat_style, measure, paint, paint_style, side_styles, symbol};

use super::floor::{Floor, Square};
use super::icons::Icon;
use super::marks::{Marks, beginning, label};
use super::overlay::{Overflow, Overlay};
use super::{built_in, heat, key, lines};
use crate::diagnostic::count;
use crate::error::Error;
use crate::ir::{Cell, GridPlace, JumpKind, Picture, Rules, Side};
use crate::language::say;
use crate::source::printable;

const WIDEST_CELL: usize = 12;
/// A map's cells that are narrower look square with one line, and have no room for a caption.
const NARROW_CELL: usize = 6;

/// A board laid out for a terminal of some width.
pub(crate) struct Terminal<'a> {
    rules: &'a Rules,
    floor: Floor,
    /// Arrows on the way from a cell to the next, where that is no neighbour.
    trails: HashMap<GridPlace, char>,
    width: usize,
    cell_width: usize,
}

impl<'a> Terminal<'a> {
    /// Fails if the board does not fit in `width` columns.
    pub fn new(rules: &'a Rules, width: usize) -> Result<Terminal<'a>, Error> {
        super::check_size(rules)?;
        let floor = Floor::new(rules);
        let needed = Terminal::narrowest(rules);
        if width < needed {
            let (columns, width) = (count(floor.columns, "cell"), count(width, "column"));
            return Err(Error::TooLarge(format!(
                "a row of {columns} needs {needed} columns, and the terminal has {width}"
            )));
        }
        let cell_width = ((width - 1) / floor.columns - 1).min(WIDEST_CELL);
        Ok(Terminal { rules, trails: trails(&floor), floor, width, cell_width })
    }

    /// The least width that has room in each cell for a number after an arrow.
    pub fn narrowest(rules: &Rules) -> usize {
        let digits = rules.board.last.to_string().len().max(2);
        Floor::new(rules).columns * (digits + 2) + 1
    }

    /// The title, the board and the key.
    pub fn sheet(&self, overlay: &Overlay) -> String {
        let mut out = wrapped(&built_in::title(self.rules), self.width, "", BOLD) + &self.board(overlay, &[], Side(0));
        if let Some(heat) = &overlay.heat {
            out += &wrapped(&say!(self.rules.settings.language, "heat-caption"), self.width, "", "");
            let swatch = |level| paint(&format!(" {} ", heat.tick(level)), &heat_style(level));
            out += &([0.0, 0.25, 0.5, 0.75, 1.0].map(swatch).concat() + "\n");
        }
        let overflow = |cell: Cell| {
            let lacks_room =
                |text: &str, taken: usize| cell == Cell(0) || taken + beginning(text).width() > self.cell_width;
            let jump = self.rules.jump_at(cell).map_or(0, |jump| jump.to.to_string().len() + 2);
            Overflow {
                label: label(self.rules, cell).is_some_and(|label| lacks_room(&label, jump)),
                tip: overlay.tip(cell).is_some_and(|tip| lacks_room(tip, 0)),
            }
        };
        let overflows: Vec<Overflow> = (0..=self.rules.board.last.0).map(Cell).map(overflow).collect();
        out + "\n" + &listed(overlay.key(self.rules, &self.floor, true, &overflows), self.width)
    }

    /// Lines are drawn only where the way does not lead, so the rest is a corridor. The numbers and marks are those
    /// of the side `viewer`.
    pub fn board(&self, overlay: &Overlay, pieces: &[Piece], viewer: Side) -> String {
        let (mut out, rows) = (String::new(), self.floor.rows - usize::from(self.floor.has_porch));
        let is_narrow_map = self.rules.board.map.is_some() && self.cell_width < NARROW_CELL;
        for row in 0..rows {
            out += &self.rule_above(row, overlay);
            let mut faces: Vec<_> =
                (0..self.floor.columns).map(|column| self.face((column, row), overlay, pieces, viewer)).collect();
            for line in 0..faces.iter().map(Vec::len).fold(2, usize::max) {
                let texts: Vec<_> =
                    faces.iter_mut().map(|face| face.get_mut(line).map(std::mem::take).unwrap_or_default()).collect();
                if is_narrow_map && line > 0 && texts.iter().all(Vec::is_empty) {
                    continue;
                }
                for (column, texts) in texts.into_iter().enumerate() {
                    out += &self.left_of((column, row), line, overlay);
                    out += &self.line(texts, self.shade((column, row), overlay).as_deref(), pieces);
                }
                out += &(self.left_of((self.floor.columns, row), line, overlay) + "\n");
            }
        }
        out + &self.rule_above(rows, overlay)
    }

    /// The porch is not drawn.
    fn square_at(&self, place: GridPlace) -> Option<&Square> {
        let square = &self.floor.squares[self.floor.square_at(place)?];
        (!(self.floor.has_porch && square.is_off_the_board)).then_some(square)
    }

    fn has_wall(&self, one: GridPlace, other: GridPlace) -> bool {
        // What is beside the board has no walls, so that the board keeps its shape.
        let is_walled =
            |square: &&Square| !square.is_off_the_board || square.block.size().0.min(square.block.size().1) > 1;
        match [one, other].map(|place| self.square_at(place).filter(is_walled)) {
            [Some(square), Some(_)] => !square.block.contains(other) && !self.floor.joins(one, other),
            [one, other] => one.is_some() || other.is_some(),
        }
    }

    /// On a map, the arrow for a step between two places: one for there, one for back, and one for both.
    fn arrow(&self, one: GridPlace, other: GridPlace, [there, back, both]: [char; 3]) -> Option<char> {
        self.rules.board.map.as_ref()?;
        match [(one, other), (other, one)].map(|step| self.floor.steps.contains_key(&step)) {
            [true, true] => Some(both),
            [true, false] => Some(there),
            [false, true] => Some(back),
            [false, false] => None,
        }
    }

    /// The style of what lies between two places: within a yard, the yard's.
    fn style_between(&self, one: GridPlace, other: GridPlace, overlay: &Overlay) -> String {
        let is_within = self.square_at(one).is_some_and(|square| square.block.contains(other));
        self.shade(one, overlay).filter(|_| is_within).unwrap_or(DIM.into())
    }

    fn left_of(&self, place: GridPlace, line: usize, overlay: &Overlay) -> String {
        let left = (place.0.wrapping_sub(1), place.1);
        let arrow = self.arrow(left, place, ['→', '←', '↔']).filter(|_| line == 0);
        let mark = arrow.unwrap_or(if self.has_wall(left, place) { '│' } else { ' ' });
        paint(&mark.to_string(), &self.style_between(place, left, overlay))
    }

    fn rule_above(&self, row: usize, overlay: &Overlay) -> String {
        // By the walls that meet there: 1 up, 2 down, 4 left and 8 right.
        const JOINTS: [char; 16] = [' ', '╵', '╷', '│', '╴', '╯', '╮', '┤', '╶', '╰', '╭', '├', '─', '┴', '┬', '┼'];
        let (mut runs, above) = (vec![(String::new(), DIM.to_string())], row.wrapping_sub(1));
        let mut add = |text: &str, style: String| match runs.last_mut() {
            Some(run) if run.1 == style => run.0 += text,
            _ => runs.push((text.into(), style)),
        };
        for column in 0..=self.floor.columns {
            let left = column.wrapping_sub(1);
            let [north_west, north_east, south_west, here] =
                [(left, above), (column, above), (left, row), (column, row)];
            let walls = [(north_west, north_east), (south_west, here), (north_west, south_west), (north_east, here)]
                .map(|(one, other)| self.has_wall(one, other));
            let joint = JOINTS[walls.iter().rev().fold(0, |index, &wall| 2 * index + usize::from(wall))];
            let slanting =
                self.arrow(north_west, here, ['↘', '↖', '╲']).or(self.arrow(south_west, north_east, ['↗', '↙', '╱']));
            add(&slanting.unwrap_or(joint).to_string(), self.style_between(here, north_west, overlay));
            let (arrow, width) = (self.arrow(north_east, here, ['↓', '↑', '↕']), self.cell_width);
            let edge = format!("{:^width$}", arrow.unwrap_or(' ')).replace(' ', if walls[3] { "─" } else { " " });
            add(&edge, self.style_between(here, north_east, overlay));
        }
        runs.last_mut().into_iter().for_each(|run| run.0.truncate(run.0.trim_end().len()));
        runs.iter().map(|(text, style)| paint(text, style)).collect::<String>() + "\n"
    }

    /// The style of a whole square: its heat, or else its side's colour.
    fn shade(&self, place: GridPlace, overlay: &Overlay) -> Option<String> {
        let square = self.square_at(place)?;
        match &overlay.heat {
            Some(heat) => {
                Some(heat_style(heat.level(square.seen_by(Side(0)).filter(|seen| seen.1 > Cell(0))?.1.index())))
            }
            None => square.livery(self.rules).map(|livery| side_styles(livery)[1].into()),
        }
    }

    /// The lines of one place: its number and pieces, what it does, its heat and its tip.
    fn face(&self, place: GridPlace, overlay: &Overlay, pieces: &[Piece], viewer: Side) -> Vec<Vec<Styled>> {
        let Some(square) = self.square_at(place) else {
            return vec![Vec::from_iter(self.trails.get(&place).map(|arrow| Styled::new(arrow.to_string(), DIM)))];
        };
        let is_here = |piece: &&Piece| square.cell_of(piece.side) == Some(Cell(piece.cell));
        let mut here: Vec<&Piece> = pieces.iter().filter(is_here).collect();
        let emblem = square.livery(self.rules).map(|livery| symbol(livery.emblem()));
        if square.is_a_yard() {
            let (columns, rows) = square.block.size();
            let middle = square.block.places().skip((rows - 1) / 2 * columns + (columns - 1) / 2);
            return match middle.take(2).position(|one| one == place) {
                Some(0) => vec![emblem.into_iter().chain([symbol(Icon::Flag)]).collect()],
                Some(_) => pieces::stacked(&here, self.cell_width),
                None => vec![],
            };
        }
        let cell = square.seen_by(viewer).map(|seen| seen.1);
        let [mut top, mut below] =
            cell.map(|cell| self.marks(square, cell, pieces.is_empty(), here.is_empty())).unwrap_or_default();
        if self.rules.board.map.is_none() && !here.is_empty() {
            pieces::place(&std::mem::take(&mut here), &mut top, &mut below, self.cell_width);
        }
        let is_roomy = |emblem: &Styled| top.iter().chain([emblem]).map(|one| one.text.width() + 1).sum::<usize>();
        top.extend(emblem.filter(|emblem| is_roomy(emblem) <= self.cell_width + 1));
        // On a map each piece has its own number, in place of the square's.
        let mut lines = if here.is_empty() { vec![top] } else { pieces::stacked(&here, self.cell_width) };
        lines.extend((lines.len() == 1 || !below.is_empty()).then_some(below));
        let figure = |heat: &heat::Heat, cell: Cell| Styled::new(heat::figure(heat.visits(cell.index())), "");
        let counted = cell.filter(|&cell| cell != Cell(0));
        lines.extend(overlay.heat.as_ref().map(|heat| Vec::from_iter(counted.map(|cell| figure(heat, cell)))));
        let tip = cell.and_then(|cell| overlay.tip(cell)).map(|tip| Styled::new(tip, "1;97;44"));
        lines.extend((!overlay.tips.is_empty()).then(|| Vec::from_iter(tip)));
        lines
    }

    /// A cell's number, with its symbols if it `is_vacant`; and below them what it does.
    fn marks(&self, square: &Square, cell: Cell, is_bold: bool, is_vacant: bool) -> [Vec<Styled>; 2] {
        let marks = Marks::on(self.rules, square, cell);
        let number = Styled::new(cell.to_string(), marks.paint.map_or(if is_bold { BOLD } else { "" }, paint_style));
        let (width, mut top, mut below) =
            (number.text.len(), Vec::from_iter((!square.is_off_the_board).then_some(number)), vec![]);
        if let Some(jump) = self.rules.jump_at(cell) {
            let (arrow, style) = if jump.kind == JumpKind::Snake { ('▼', RED) } else { ('▲', GREEN) };
            below.push(Styled::new(format!("{arrow}{}", jump.to), style));
        }
        let has_room = self.rules.board.map.is_none() || self.cell_width >= NARROW_CELL;
        let words = marks.label.as_deref().map(beginning).or(marks.caption.as_deref().filter(|_| has_room));
        below.extend(words.map(|words| Styled::new(words, marks.paint.map_or(MAGENTA, paint_style))));
        if is_vacant {
            if let Some(Picture::Emoji(emoji)) = marks.picture.map(|id| self.rules.picture(id))
                && width + 1 + emoji.width() <= self.cell_width
            {
                top.push(Styled::new(emoji, ""));
            }
            let shows_colour = |icon: &Icon| marks.label.is_some() || !has_room || !matches!(icon, Icon::Colour(_));
            top.extend(marks.icon.into_iter().chain(marks.signs).filter(shows_colour).map(symbol));
        }
        [top, below]
    }

    /// Centred, and cut to the width of a cell. `shade` takes the place of all styles but those of the pieces.
    fn line(&self, texts: Vec<Styled>, shade: Option<&str>, pieces: &[Piece]) -> String {
        let (mut parts, mut room) = (vec![], self.cell_width);
        for Styled { text, style } in texts {
            let gap = usize::from(!parts.is_empty());
            // A letter or two of a word say nothing.
            let text = match room.checked_sub(gap) {
                None | Some(0) => break,
                Some(left) if left < text.width().min(4) && gap > 0 => "…".into(),
                _ => text,
            };
            let text = lines::cut(&text, (room - gap) as f64, measure);
            room = room.saturating_sub(gap + text.width());
            parts.push(match shade {
                Some(shade) if pieces.iter().any(|piece| piece.style() == style) => {
                    format!("{}\x1b[{shade}m", paint(&text, style))
                }
                Some(_) => text,
                None => paint(&text, style),
            });
        }
        let line = format!("{}{}{}", " ".repeat(room / 2), parts.join(" "), " ".repeat(room - room / 2));
        paint(&line, shade.unwrap_or_default())
    }
}

fn trails(floor: &Floor) -> HashMap<GridPlace, char> {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
    let trail = |&(from, to): &(GridPlace, GridPlace)| {
        let length = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        let way = |from: usize, to: usize| (to.cmp(&from) as isize + 1) as usize;
        let between =
            move |from: usize, to: usize, gone: usize| (from * (length - gone) + to * gone + length / 2) / length;
        let arrow = ARROWS[way(from.1, to.1)][way(from.0, to.0)];
        (1..length).map(move |gone| ((between(from.0, to.0, gone), between(from.1, to.1, gone)), arrow))
    };
    floor.steps.keys().flat_map(trail).collect()
}

/// The rules in plain words, each after the symbol that stands for it on the board.
pub(crate) fn key_for_terminal(rules: &Rules, width: usize) -> String {
    listed(key::entries(rules, &|_| false), width)
}

/// Made safe, on one line of at most this width.
pub(crate) fn cut_for_terminal(text: &str, width: usize) -> String {
    lines::cut(&Styled::new(text, "").text, width as f64, measure)
}

/// An indented line, whose further lines are indented more.
pub(crate) fn wrapped_for_terminal(text: &str, width: usize) -> String {
    wrapped(text, width, "    ", "").replacen("  ", "", 1)
}

fn listed(entries: Vec<key::KeyEntry>, width: usize) -> String {
    let mut out = String::new();
    for entry in entries {
        if let Some(heading) = &entry.heading {
            out += if out.is_empty() { "" } else { "\n" };
            out += &wrapped(heading, width, "", BOLD);
        }
        for line in &entry.lines {
            let bullet = entry.icon.filter(|_| line.depth == 0).map_or(Styled::new("-", DIM), symbol);
            let indent = "  ".repeat(line.depth.min(width.clamp(20, 100) / 4));
            let text = wrapped(&line.text, width, &format!("{indent}  "), "");
            out += &text.replacen(&format!("{indent} "), &format!("{indent}{}", bullet.painted()), 1);
        }
    }
    out
}

fn wrapped(text: &str, width: usize, indent: &str, style: &str) -> String {
    let lines = lines::wrap(&printable(text), (width.clamp(20, 100) - indent.len()) as f64, measure);
    lines.iter().map(|line| format!("{indent}{}\n", paint(line, style))).collect()
}
