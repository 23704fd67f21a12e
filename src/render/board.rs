//! The board as SVG: cells, the walls that show the way, jumps, and on top of them all that must be read.

use super::heat::{self, Heat};
use super::icons::Icon;
use super::marks::{self, Marks};
use super::overlay::Overlay;
use super::svg::{Drawing, Font, INK, Vector, cut, put, short, vector};
use super::{CELL, jumps};
use crate::ir::{Cell, Grid, GridPlace, Jump, JumpKind, Paint, Rules};

/// Room for the outer wall.
const MARGIN: f64 = 6.0;
/// The height of the place below cell 1 where pieces wait.
const PORCH: f64 = 80.0;
const PLAIN: [&str; 2] = ["#fffaeb", "#e4f2f7"];
const NUMBER: Font = Font::new(23.0).bold();
const CAPTION: Font = Font::new(15.0).bold().centred();
const CAPTION_WIDTH: f64 = CELL - 10.0;

pub(super) struct Picture {
    pub elements: Drawing,
    pub width: f64,
    pub height: f64,
    /// For each cell from 0.
    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    pub centres: Vec<Vector>,
}

impl Picture {
    pub fn new(rules: &Rules, overlay: &Overlay) -> Picture {
        let heat = overlay.heat.as_ref();
        let grid = Grid::new(&rules.settings);
        let has_porch = rules.settings.start == Cell(0);
        let centre =
            |(column, row): GridPlace| vector(column as f64 + 0.5, row as f64 + 0.5) * CELL + vector(MARGIN, MARGIN);
        let porch = centre((0, grid.rows - 1)) + vector(0.0, if has_porch { (CELL + PORCH) / 2.0 } else { 0.0 });
        let centres: Vec<Vector> =
            std::iter::once(porch).chain(grid.places().map(|(_, place)| centre(place))).collect();
        let marks: Vec<Marks> = (0..=rules.settings.last.0).map(|cell| Marks::of(rules, Cell(cell))).collect();

        let mut out = Drawing::default();
        if has_porch {
            draw_porch(&mut out, porch);
        }
        put!(out, r##"<g stroke="#b4bccb">"##);
        for (cell, _) in grid.places() {
            let plain = colour(cell, &marks[cell.index()]);
            let fill = heat.map_or(plain.into(), |heat| heat::colour(heat.level(cell.index())));
            let Vector { x, y } = centres[cell.index()] - vector(CELL, CELL) * 0.5;
            put!(out, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/>"#);
        }
        put!(out, "</g>");
        draw_way(&mut out, &grid, &centres, has_porch);
        let marked = marks.iter().zip(&centres).filter(|(marks, _)| marks.icon.is_some() || marks.caption.is_some());
        jumps::draw(&mut out, &rules.jumps, &centres, marked.flat_map(|(_, &centre)| [centre; 3]).collect());
        if has_porch {
            let caption = marks::label(rules, Cell(0)).unwrap_or("Start");
            draw_caption(&mut out, porch + vector(0.0, PORCH / 2.0 - 11.0), caption, Icon::Flag.colours().1);
        }
        for (cell, _) in grid.places() {
            draw_face(&mut out, cell, &centres, &marks[cell.index()], rules.jump_at(cell), heat);
        }
        for (cell, &centre) in (0..).map(Cell).zip(&centres) {
            let aside = match cell {
                Cell(0) => vector(CELL, 0.0),
                _ if marks[cell.index()].icon.is_some() => vector(0.0, 24.0),
                _ => vector(0.0, 0.0),
            };
            overlay.tip(cell).into_iter().for_each(|tip| draw_tip(&mut out, centre + aside, tip));
        }
        Picture {
            elements: out,
            width: grid.columns as f64 * CELL + 2.0 * MARGIN,
            height: grid.rows as f64 * CELL + 2.0 * MARGIN + if has_porch { PORCH } else { 0.0 },
            centres,
        }
    }
}

fn colour(cell: Cell, marks: &Marks) -> &'static str {
    match marks.paint {
        Some(Paint::Red) => "#f47c7c",
        Some(Paint::Orange) => "#ffb35c",
        Some(Paint::Yellow) => "#ffec5c",
        Some(Paint::Green) => "#7fd98a",
        Some(Paint::Blue) => "#7ab8f5",
        Some(Paint::Purple) => "#bb95ec",
        Some(Paint::Pink) => "#ffbfe0",
        Some(Paint::Brown) => "#c49a6c",
        Some(Paint::Grey) => "#c2c2c2",
        None => marks.icon.map_or(PLAIN[cell.index() % 2], |icon| icon.colours().1),
    }
}

fn draw_porch(out: &mut Drawing, centre: Vector) {
    let (corner, fill) = (centre - vector(CELL, PORCH) * 0.5, Icon::Flag.colours().1);
    let (side, floor) = (PORCH - 20.0, CELL - 40.0);
    let outline = format!("M{corner}v{side}q0 20 20 20h{floor}q20 0 20-20v-{side}");
    put!(out, r#"<path d="{outline}" fill="{fill}" stroke="{INK}" stroke-width="4"/>"#);
    Icon::Flag.draw(out, centre - vector(0.0, 8.0), 18.0);
}

/// A wall wherever the way does not lead, and an arrow wherever it does.
fn draw_way(out: &mut Drawing, grid: &Grid, centres: &[Vector], has_porch: bool) {
    let (mut walls, mut arrows) = (String::new(), String::new());
    for (cell, (column, row)) in grid.places() {
        let centre = centres[cell.index()];
        for (right, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let outwards = vector(right as f64, down as f64);
            let (edge, half) = (centre + outwards * (CELL / 2.0), outwards.across() * (CELL / 2.0));
            let porch = (has_porch && cell == Cell(1) && down == 1).then_some(Cell(0));
            match grid.cell_at((column.wrapping_add_signed(right), row.wrapping_add_signed(down))).or(porch) {
                Some(other) if other.0 + 1 == cell.0 => {
                    let (back, wing) = (edge + outwards * 4.0, outwards.across() * 7.0);
                    arrows += &format!("M{}L{} {}z", back + wing, edge - outwards * 6.0, back - wing);
                }
                // Of two neighbours, the higher draws what is between them.
                Some(other) if other > cell => {}
                _ => walls += &format!("M{}L{}", edge - half, edge + half),
            }
        }
    }
    put!(out, r#"<path d="{walls}" fill="none" stroke="{INK}" stroke-width="4"/>"#);
    put!(out, r##"<path d="{arrows}" fill="#8792a8"/>"##);
}

fn draw_face(
    out: &mut Drawing,
    cell: Cell,
    centres: &[Vector],
    marks: &Marks,
    jump: Option<&Jump>,
    heat: Option<&Heat>,
) {
    let centre = centres[cell.index()];
    let fill = if heat.is_some() { "white" } else { colour(cell, marks) };
    let caption_lines =
        marks.caption.as_ref().map_or(0, |text| draw_caption(out, centre + vector(0.0, 40.0), text, fill));
    if let Some(icon) = marks.icon {
        // Arrows point along the way, whichever way it runs here.
        let onwards = centres.get(cell.index() + 1).map_or(centre - centres[cell.index() - 1], |&next| next - centre);
        let degrees = match icon {
            Icon::Forward => onwards.degrees() + 90.0,
            Icon::Back if cell.0 > 1 => (centre - centres[cell.index() - 1]).degrees() + 90.0,
            _ => 0.0,
        };
        let (down, radius) = [(9.0, 24.0), (3.0, 21.0), (-3.0, 16.0)][caption_lines];
        icon.draw_turned(out, centre + vector(if heat.is_some() { 10.0 } else { 0.0 }, down), radius, degrees);
    }
    let number = if cell.0 < 1000 { NUMBER } else { NUMBER.sized(18.0) };
    number.write_on(out, centre + vector(-43.0, -26.0), &cell.to_string(), fill);
    if let Some(jump) = jump {
        // Where jumps cross, this settles which one is whose.
        let fill = if jump.kind == JumpKind::Snake { "#b3261e" } else { "#17703b" };
        let text = if jump.to == Cell(0) { "→start".into() } else { format!("→{}", jump.to) };
        let room = CELL - 19.0 - number.width(&cell.to_string());
        let (font, text) = Font::new(13.0).bold().flush_right().coloured("white").fit(&text, room, 8.0);
        font.write_on(out, centre + vector(44.0, -33.0), &text, fill);
    }
    for (sign, row) in marks.signs.iter().zip(u8::from(jump.is_some())..) {
        sign.draw(out, centre + vector(35.0, -35.0 + 21.0 * f64::from(row)), 11.0);
    }
    if let Some(heat) = heat {
        Font::new(13.0).write_on(out, centre + vector(-43.0, -11.0), &heat::figure(heat.visits(cell.index())), fill);
    }
}

fn draw_tip(out: &mut Drawing, centre: Vector, tip: &str) {
    let (font, text) = Font::new(19.0).bold().centred().coloured("white").fit(tip, CAPTION_WIDTH - 12.0, 9.0);
    let width = short(font.width(&text) + 12.0);
    let Vector { x, y } = centre + vector(-width / 2.0, -7.0);
    put!(out, r##"<rect x="{}" y="{y}" width="{width}" height="26" rx="8" fill="#1d4ed8"/>"##, short(x));
    font.write(out, centre + vector(0.0, 6.0 + font.size * 0.35), &text);
}

/// On one or two lines, of which the last is at `bottom`. Returns how many.
fn draw_caption(out: &mut Drawing, bottom: Vector, text: &str, fill: &str) -> usize {
    const SMALLEST: f64 = 10.0;
    // Better small than broken in two.
    const SMALLEST_WORD: f64 = 8.0;
    let small = CAPTION.sized(12.5);
    let (font, mut lines) = if small.width(text) <= CAPTION_WIDTH
        || !text.contains(' ') && CAPTION.sized(SMALLEST_WORD).width(text) <= CAPTION_WIDTH
    {
        let (font, line) = CAPTION.fit(text, CAPTION_WIDTH, SMALLEST_WORD);
        (font, vec![line])
    } else {
        let fits = |font: &Font| {
            font.wrap(text, CAPTION_WIDTH).len() <= 2 && text.split(' ').all(|word| font.width(word) <= CAPTION_WIDTH)
        };
        let font = [small, CAPTION.sized(11.0)].into_iter().find(fits).unwrap_or(CAPTION.sized(SMALLEST));
        (font, font.wrap(text, CAPTION_WIDTH))
    };
    if lines.len() > 2 {
        let rest = lines.split_off(1).join(" ");
        lines.push(cut(&rest, CAPTION_WIDTH, |text| font.width(text)));
    }
    for (line, above) in lines.iter().zip((0..lines.len()).rev()) {
        font.write_on(out, bottom - vector(0.0, above as f64 * font.size * 1.2), line, fill);
    }
    lines.len()
}
