//! All that a square has to show. Where sides have unlike cells on it, their marks are put together here.

use kurbo::Vec2;

use super::floor::{Floor, Square};
use super::icons::Icon;
use super::marks::Marks;
use super::overlay::Overlay;
use super::sides::Livery;
use super::svg::vector;
use crate::ir::{Cell, Jump, PictureId, Rules, Side};
use crate::language::{Language, say};

#[derive(Default)]
pub(super) struct Contents<'a> {
    pub language: Language,
    /// The number of the square, if it has one for all sides.
    pub cell: Option<Cell>,
    /// Or else each side's.
    pub corners: Vec<Corner>,
    pub marks: Marks<'a>,
    pub jump: Option<&'a Jump>,
    pub visits: Option<f64>,
    pub tip: Option<&'a str>,
    /// By how many degrees its icon is turned.
    pub turn: f64,
    /// Its icon is the middle of a rosette.
    pub has_rosette: bool,
    /// It is a disc beside the board.
    pub is_round: bool,
    /// Some side's label is not among the marks.
    pub lacks_a_label: bool,
}

/// One side's number, with the end of its jump.
pub(super) struct Corner {
    /// Each part is 1 or -1.
    pub way: Vec2,
    pub livery: Livery,
    pub text: String,
    /// The square has something for this side that it has not for all.
    pub is_boxed: bool,
    /// What stands for this side's marks, if another side has others.
    pub icon: Option<Icon>,
    pub picture: Option<PictureId>,
}

impl<'a> Contents<'a> {
    pub fn new(rules: &'a Rules, overlay: &'a Overlay, floor: &Floor, square: &Square) -> Contents<'a> {
        let language = rules.settings.language;
        let cells = overlay.cells(square);
        let Some(&(_, cell)) = cells.first() else { return Contents::default() };
        if square.is_a_yard() {
            return Contents { lacks_a_label: true, ..Contents::default() };
        }
        let mut own: Vec<Marks> = cells.iter().map(|&(_, cell)| Marks::on(rules, square, cell)).collect();
        let is_for_all = |sign: &Icon| own.iter().all(|marks| marks.signs.contains(sign));
        let common: Vec<Icon> = own[0].signs.iter().copied().filter(is_for_all).collect();
        own.iter_mut().for_each(|marks| marks.signs.retain(|sign| !common.contains(sign)));
        let marked: Vec<usize> = (0..own.len()).filter(|&index| own[index] != Marks::default()).collect();
        let clash = marked.iter().any(|&index| own[index] != own[marked[0]]);
        let is_for_some = clash || marked.len() < own.len();

        let corner = |(index, &(side, cell)): (usize, &(Side, Cell))| {
            let (marks, jump) = (&own[index], rules.jump_at(cell));
            let icon = marks.icon.or(marks.label.as_ref().map(|_| Icon::SeeKey)).or(marks.signs.first().copied());
            Some(Corner {
                way: floor.corner(rules.board.routes(), side),
                livery: Livery::of(rules.board.routes(), side)?,
                text: jump.map_or(cell.to_string(), |jump| format!("{cell}{}", destination(jump, language))),
                is_boxed: jump.is_some() || is_for_some && marked.contains(&index),
                icon: icon.filter(|_| clash),
                picture: marks.picture.filter(|_| clash),
            })
        };
        let is_numbered = !square.is_off_the_board;
        let has_corners = is_numbered && floor.numbers_differ && !overlay.is_for_one_side();
        let corners = cells.iter().enumerate().filter(|_| has_corners).filter_map(corner).collect();

        let shown = marked.first().copied().filter(|_| !clash);
        let mut marks = shown.map(|index| own.swap_remove(index)).unwrap_or_default();
        marks.signs.extend(common);
        // On a map, where seats come from all directions, a safe square must be seen from afar.
        if rules.board.map.is_some() && marks.is_bare() && marks.signs.contains(&Icon::Shield) {
            marks.signs.retain(|&sign| sign != Icon::Shield);
            marks.icon = Some(Icon::Shield);
        }
        marks.signs.extend(square.livery(rules).filter(|_| !marks.is_bare()).map(Livery::emblem));
        Contents {
            language,
            cell: Some(cell).filter(|_| is_numbered && !has_corners),
            corners,
            jump: rules.jump_at(cell).filter(|_| !has_corners),
            visits: overlay.heat.as_ref().filter(|_| cell != Cell(0)).map(|heat| heat.visits(cell.index())),
            tip: overlay.tip(cell),
            turn: turn(floor, cells[shown.unwrap_or(0)], marks.icon),
            has_rosette: rules.board.map.is_some() && marks.icon == Some(Icon::Die),
            is_round: square.is_off_the_board && !floor.has_porch,
            lacks_a_label: clash,
            marks,
        }
    }
}

/// As in `→20`.
pub(super) fn destination(jump: &Jump, language: Language) -> String {
    format!("→{}", if jump.to == Cell(0) { say!(language, "caption-start") } else { jump.to.to_string() })
}

/// Arrows point along the way, whichever way it runs here.
fn turn(floor: &Floor, (side, cell): (Side, Cell), icon: Option<Icon>) -> f64 {
    let route = &floor.routes[usize::from(side.0)];
    let heading = |cell: usize| {
        let to = floor.squares[route[cell]].block.first;
        let from = floor.squares[route[cell - 1]].block.nearest(to);
        vector(to.0 as f64 - from.0 as f64, to.1 as f64 - from.1 as f64).atan2().to_degrees() + 90.0
    };
    match icon {
        Some(Icon::Forward) => heading((cell.index() + 1).min(route.len() - 1)),
        Some(Icon::Back) if cell.index() > 1 => heading(cell.index()),
        _ => 0.0,
    }
}
