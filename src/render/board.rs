//! The board as SVG: cells, the walls that show the way, jumps, and on top of them all that must be read.

use kurbo::Vec2;

use super::cost_map::CostMap;
use super::face::{Contents, Exits, Face, leaves_by_the_top};
use super::icons::Icon;
use super::key::KeyEntry;
use super::marks::Marks;
use super::overlay::Overlay;
use super::svg::{Drawing, FAINT, INK, Ink, around, put, vector, xy};
use super::{CELL, heat, jumps};
use crate::ir::{Cell, Grid, GridPlace, Rules};
use crate::language::say;

/// Room for the outer wall.
const MARGIN: f64 = 6.0;
const PLAIN: [&str; 2] = ["#fffaeb", "#e4f2f7"];
/// Seven points, on a sheet.
const SMALLEST_TEXT: f64 = 14.0;

pub(super) struct DrawnBoard {
    pub elements: Drawing,
    pub size: Vec2,
    /// For each cell from 0.
    pub centres: Vec<Vec2>,
    /// With the words that the board has no room for.
    pub key: Vec<KeyEntry>,
}

/// Pieces that begin off the board wait in a porch below cell 1.
fn has_porch(rules: &Rules) -> bool {
    rules.board.start == Cell(0)
}

impl DrawnBoard {
    pub fn size(rules: &Rules) -> Vec2 {
        let grid = Grid::new(&rules.board);
        vector(grid.columns as f64, (grid.rows + usize::from(has_porch(rules))) as f64) * CELL
            + vector(MARGIN, MARGIN) * 2.0
    }

    /// What the porch takes of the picture's lowest row.
    pub fn porch(rules: &Rules) -> Vec2 {
        vector(CELL + MARGIN, if has_porch(rules) { CELL } else { 0.0 })
    }

    /// `zoom` is how much it is enlarged on a sheet, which decides how small its text may be.
    pub fn new(rules: &Rules, overlay: &Overlay, zoom: f64, ink: Ink) -> DrawnBoard {
        let (grid, size, has_porch) = (Grid::new(&rules.board), DrawnBoard::size(rules), has_porch(rules));
        let centre =
            |(column, row): GridPlace| vector(column as f64 + 0.5, row as f64 + 0.5) * CELL + vector(MARGIN, MARGIN);
        let porch = centre((0, grid.rows - usize::from(!has_porch)));
        let centres: Vec<Vec2> = std::iter::once(porch).chain(grid.places().map(|(_, place)| centre(place))).collect();
        let mut exits = vec![Exits::default(); centres.len()];
        for (near, far) in rules.jumps.iter().flat_map(|jump| [(jump.from, jump.to), (jump.to, jump.from)]) {
            let (Exits { top, bottom, sideways }, towards) =
                (&mut exits[near.index()], centres[far.index()] - centres[near.index()]);
            *if leaves_by_the_top(towards) { top } else { bottom } = true;
            *sideways += towards.x;
        }
        let (mut faces, mut fills) = (vec![], vec![]);
        for cell in (0..=rules.board.last.0).map(Cell) {
            let contents = contents(rules, overlay, cell, &centres, exits[cell.index()]);
            fills.push(ink.fill(colour(cell, &contents.marks)));
            faces.push(Face::new(contents, (SMALLEST_TEXT / zoom).clamp(4.0, 15.0)));
        }
        let drawn = usize::from(!has_porch)..centres.len();
        let square = |index: usize| around(centres[index], vector(CELL, CELL));

        let mut out = Drawing::default();
        if has_porch {
            let outline = format!("M{}v80q0 20 20 20h60q20 0 20-20v-80", xy(square(0).origin().to_vec2()));
            put!(out, r#"<path d="{outline}" fill="{}" stroke="{INK}" stroke-width="4"/>"#, fills[0]);
        }
        put!(out, r##"<g stroke="#b8b8b8">"##);
        for (index, &fill) in fills.iter().enumerate().skip(1) {
            let fill = overlay.heat.as_ref().map_or(fill.into(), |heat| heat::colour(heat.level(index), ink));
            out.spot(centres[index], |out| out.rect(square(index), &format!(r#"fill="{fill}""#)));
        }
        put!(out, "</g>");
        // Under the jumps, which they would else hide.
        for index in drawn.clone() {
            if let Some((id, area)) = faces[index].picture {
                out.spot(centres[index], |out| out.picture(id, area + centres[index]));
            }
        }
        draw_way(&mut out, &grid, &centres, has_porch);
        let claims = drawn.clone().flat_map(|index| faces[index].claims(centres[index]));
        let mut costs = (1..=jumps::CROWD)
            .contains(&rules.jumps.len())
            .then(|| CostMap::new(size, drawn.clone().map(square), claims));
        jumps::draw(&mut out, &rules.jumps, &centres, &faces, costs.as_mut(), ink);
        if let Some(costs) = &costs {
            drawn.clone().for_each(|index| faces[index].dodge(centres[index], |area| costs.crossed(area)));
        }
        for index in drawn {
            let fill = if overlay.heat.is_some() && index > 0 { "white" } else { fills[index] };
            out.spot(centres[index], |out| faces[index].draw(out, centres[index], fill, ink));
        }
        let key = overlay.key(rules, &faces.iter().map(|face| face.overflow).collect::<Vec<_>>());
        DrawnBoard { elements: out, size, centres, key }
    }
}

fn contents<'a>(rules: &'a Rules, overlay: &'a Overlay, cell: Cell, centres: &[Vec2], exits: Exits) -> Contents<'a> {
    let (mut marks, index) = (Marks::of(rules, cell), cell.index());
    if cell == Cell(0) {
        (marks.icon, marks.caption) = (Some(Icon::Flag), Some(say!(rules.settings.language, "caption-start")));
        marks.signs.clear();
    }
    // Arrows point along the way, whichever way it runs here.
    let heading = |index: usize| (centres[index] - centres[index - 1]).atan2().to_degrees() + 90.0;
    let turn = match marks.icon {
        Some(Icon::Forward) => heading((index + 1).min(centres.len() - 1)),
        Some(Icon::Back) if index > 1 => heading(index),
        _ => 0.0,
    };
    let visits = overlay.heat.as_ref().filter(|_| index > 0).map(|heat| heat.visits(index));
    Contents {
        language: rules.settings.language,
        cell,
        marks,
        jump: rules.jump_at(cell),
        exits,
        visits,
        tip: overlay.tip(cell),
        turn,
    }
}

fn colour(cell: Cell, marks: &Marks) -> &'static str {
    marks.paint.map(Icon::Colour).or(marks.icon).map_or(PLAIN[cell.index() % 2], |icon| icon.colours().1)
}

/// A wall wherever the way does not lead, and an arrow wherever it does.
fn draw_way(out: &mut Drawing, grid: &Grid, centres: &[Vec2], has_porch: bool) {
    let (mut walls, mut arrows) = (String::new(), String::new());
    for (cell, (column, row)) in grid.places() {
        let centre = centres[cell.index()];
        for (right, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let outwards = vector(right as f64, down as f64);
            let (edge, half) = (centre + outwards * (CELL / 2.0), outwards.turn_90() * (CELL / 2.0));
            let porch = (has_porch && cell == Cell(1) && down == 1).then_some(Cell(0));
            match grid.cell_at((column.wrapping_add_signed(right), row.wrapping_add_signed(down))).or(porch) {
                Some(other) if other.0 + 1 == cell.0 => {
                    let (back, wing) = (edge + outwards * 4.0, outwards.turn_90() * 7.0);
                    arrows += &format!("M{}L{} {}z", xy(back + wing), xy(edge - outwards * 6.0), xy(back - wing));
                }
                // Of two neighbours, the higher draws what is between them.
                Some(other) if other > cell => {}
                _ => walls += &format!("M{}L{}", xy(edge - half), xy(edge + half)),
            }
        }
    }
    put!(out, r#"<path d="{walls}" fill="none" stroke="{INK}" stroke-width="4"/>"#);
    put!(out, r#"<path d="{arrows}" fill="{FAINT}"/>"#);
}
