//! The board as text with ANSI colours. It reads the same without them.

use unicode_width::UnicodeWidthStr;

use super::icons::Icon;
use super::marks::{Marks, beginning, label};
use super::overlay::{Overflow, Overlay};
use super::{built_in, heat, key, lines};
use crate::diagnostic::count;
use crate::error::Error;
use crate::ir::{Cell, Grid, GridPlace, JumpKind, Paint, Picture, Rules};
use crate::language::say;
use crate::source::printable;

const WIDEST_CELL: usize = 12;
const BOLD: &str = "1";
const DIM: &str = "2";
const RED: &str = "31";
const GREEN: &str = "32";
const MAGENTA: &str = "35";
const PIECE_COLOURS: [&str; 6] = ["1;97;44", "1;97;41", "1;30;42", "1;30;43", "1;97;45", "1;30;46"];

/// A player's pieces on one cell.
pub(crate) struct Piece {
    /// A letter or a number.
    pub token: String,
    pub seat: usize,
    pub cell: u32,
    pub count: usize,
}

impl Piece {
    /// The token in its player's colour.
    pub fn painted(&self) -> String {
        self.text().painted()
    }

    fn mark(&self) -> String {
        if self.count > 1 { format!("{}×{}", self.token, self.count) } else { self.token.clone() }
    }

    fn text(&self) -> Styled {
        Styled::new(format!("({})", self.mark()), PIECE_COLOURS[self.seat % PIECE_COLOURS.len()])
    }
}

/// Some text on one line, and its ANSI style.
struct Styled {
    text: String,
    style: &'static str,
}

impl Styled {
    fn new(text: impl AsRef<str>, style: &'static str) -> Styled {
        Styled { text: printable(text.as_ref()).replace(['\n', '\t'], " "), style }
    }

    fn painted(&self) -> String {
        paint(&self.text, self.style)
    }
}

fn paint(text: &str, style: &str) -> String {
    if style.is_empty() || text.is_empty() { text.into() } else { format!("\x1b[{style}m{text}\x1b[0m") }
}

fn measure(text: &str) -> f64 {
    text.width() as f64
}

/// Black on the shade of this level, from the 256 colours that nearly every terminal has.
fn heat_style(level: f64) -> String {
    let [red, green, blue] = heat::shade(level).map(|channel| channel.saturating_sub(35) / 40);
    format!("30;48;5;{}", 16 + 36 * red + 6 * green + blue)
}

fn paint_style(paint: Paint) -> &'static str {
    match paint {
        Paint::Red => "30;48;5;203",
        Paint::Orange => "30;48;5;214",
        Paint::Yellow => "30;48;5;227",
        Paint::Green => "30;48;5;114",
        Paint::Blue => "30;48;5;111",
        Paint::Purple => "30;48;5;141",
        Paint::Pink => "30;48;5;218",
        Paint::Brown => "30;48;5;137",
        Paint::Grey => "30;48;5;250",
    }
}

/// A board laid out for a terminal of some width.
pub(crate) struct Terminal<'a> {
    rules: &'a Rules,
    grid: Grid,
    width: usize,
    cell_width: usize,
}

impl<'a> Terminal<'a> {
    /// Fails if the board does not fit in `width` columns.
    pub fn new(rules: &'a Rules, width: usize) -> Result<Terminal<'a>, Error> {
        super::check_size(rules)?;
        let grid = Grid::new(&rules.board);
        let needed = Terminal::narrowest(rules);
        if width < needed {
            let (columns, width) = (count(grid.columns, "cell"), count(width, "column"));
            return Err(Error::TooLarge(format!(
                "a row of {columns} needs {needed} columns, and the terminal has {width}"
            )));
        }
        let cell_width = ((width - 1) / grid.columns - 1).min(WIDEST_CELL);
        Ok(Terminal { rules, grid, width, cell_width })
    }

    /// The least width that has room in each cell for a number after an arrow.
    pub fn narrowest(rules: &Rules) -> usize {
        let digits = rules.board.last.to_string().len().max(2);
        Grid::new(&rules.board).columns * (digits + 2) + 1
    }

    /// The title, the board and the key.
    pub fn sheet(&self, overlay: &Overlay) -> String {
        let mut out = wrapped(&built_in::title(self.rules), self.width, "", BOLD) + &self.board(overlay, &[]);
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
        out + "\n" + &listed(overlay.key(self.rules, &overflows), self.width)
    }

    /// Lines are drawn only where the way does not lead, so the rest is a corridor.
    pub fn board(&self, overlay: &Overlay, pieces: &[Piece]) -> String {
        let mut out = String::new();
        for row in 0..self.grid.rows {
            out += &self.rule_above(row);
            let cells: Vec<Option<Cell>> =
                (0..self.grid.columns).map(|column| self.grid.cell_at((column, row))).collect();
            let faces: Vec<Vec<String>> = cells.iter().map(|&cell| self.face(cell, overlay, pieces)).collect();
            for line in 0..faces[0].len() {
                let mut text = String::new();
                for column in 0..=self.grid.columns {
                    text += &paint(if self.has_wall_left_of((column, row)) { "│" } else { " " }, DIM);
                    text += faces.get(column).map_or("", |face| &face[line]);
                }
                out += &(text + "\n");
            }
        }
        out + &self.rule_above(self.grid.rows)
    }

    fn has_wall(&self, one: GridPlace, other: GridPlace) -> bool {
        match (self.grid.cell_at(one), self.grid.cell_at(other)) {
            (Some(one), Some(other)) => one.0.abs_diff(other.0) != 1,
            (one, other) => one.is_some() || other.is_some(),
        }
    }

    fn has_wall_left_of(&self, (column, row): GridPlace) -> bool {
        self.has_wall((column.wrapping_sub(1), row), (column, row))
    }

    fn has_wall_above(&self, (column, row): GridPlace) -> bool {
        self.has_wall((column, row.wrapping_sub(1)), (column, row))
    }

    fn rule_above(&self, row: usize) -> String {
        // By the walls that meet there: 1 up, 2 down, 4 left and 8 right.
        const JOINTS: [char; 16] = [' ', '╵', '╷', '│', '╴', '╯', '╮', '┤', '╶', '╰', '╭', '├', '─', '┴', '┬', '┼'];
        let mut line = String::new();
        for column in 0..=self.grid.columns {
            let walls = [
                self.has_wall_left_of((column, row.wrapping_sub(1))),
                self.has_wall_left_of((column, row)),
                self.has_wall_above((column.wrapping_sub(1), row)),
                self.has_wall_above((column, row)),
            ];
            line.push(JOINTS[walls.iter().rev().fold(0, |index, &wall| 2 * index + usize::from(wall))]);
            line += &if walls[3] { "─" } else { " " }.repeat(self.cell_width);
        }
        paint(line.trim_end(), DIM) + "\n"
    }

    /// The lines of one cell: its number and pieces, what it does, its heat and its tip.
    fn face(&self, cell: Option<Cell>, overlay: &Overlay, pieces: &[Piece]) -> Vec<String> {
        let (heat, has_tips) = (overlay.heat.as_ref(), !overlay.tips.is_empty());
        let Some(cell) = cell else {
            return vec![self.line(vec![], None); 2 + usize::from(heat.is_some()) + usize::from(has_tips)];
        };
        let marks = Marks::of(self.rules, cell);
        let mut top = vec![Styled::new(
            cell.to_string(),
            marks.paint.map_or(if pieces.is_empty() { BOLD } else { "" }, paint_style),
        )];
        let mut below = vec![];
        if let Some(jump) = self.rules.jump_at(cell) {
            let (arrow, style) = if jump.kind == JumpKind::Snake { ('▼', RED) } else { ('▲', GREEN) };
            below.push(Styled::new(format!("{arrow}{}", jump.to), style));
        }
        below.extend(
            marks
                .label
                .as_deref()
                .map(beginning)
                .or(marks.caption.as_deref())
                .map(|caption| Styled::new(caption, marks.paint.map_or(MAGENTA, paint_style))),
        );
        let here: Vec<&Piece> = pieces.iter().filter(|piece| piece.cell == cell.0).collect();
        if here.is_empty() {
            if let Some(Picture::Emoji(emoji)) = marks.picture.map(|id| self.rules.picture(id))
                && top[0].text.len() + 1 + emoji.width() <= self.cell_width
            {
                top.push(Styled::new(emoji, ""));
            }
            let shows_colour = |icon: &Icon| marks.label.is_some() || !matches!(icon, Icon::Colour(_));
            top.extend(marks.icon.into_iter().chain(marks.signs).filter(shows_colour).map(symbol));
        } else {
            self.place(&here, &mut top, &mut below);
        }
        let figure = heat.map(|heat| vec![Styled::new(heat::figure(heat.visits(cell.index())), "")]);
        let shade = heat.map(|heat| heat_style(heat.level(cell.index())));
        let tip = has_tips.then(|| Vec::from_iter(overlay.tip(cell).map(|tip| Styled::new(tip, "1;97;44"))));
        [top, below].into_iter().chain(figure).chain(tip).map(|texts| self.line(texts, shade.as_deref())).collect()
    }

    /// Puts pieces beside the number if there is room, and else below it.
    fn place(&self, pieces: &[&Piece], top: &mut Vec<Styled>, below: &mut Vec<Styled>) {
        let fits =
            |texts: &[Styled], room: usize| texts.iter().map(|text| text.text.width() + 1).sum::<usize>() <= room + 1;
        let apart: Vec<Styled> = pieces.iter().map(|piece| piece.text()).collect();
        let together = pieces.iter().map(|piece| piece.mark()).collect::<Vec<_>>().join(",");
        if fits(&apart, self.cell_width.saturating_sub(top[0].text.len() + 1)) {
            top.extend(apart);
        } else if fits(&apart, self.cell_width) {
            *below = apart;
        } else {
            *below = vec![Styled::new(together, "1;7")];
        }
    }

    /// Centred, and cut to the width of a cell. `shade` takes the place of the texts' own styles.
    fn line(&self, texts: Vec<Styled>, shade: Option<&str>) -> String {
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
            parts.push(if shade.is_some() { text } else { paint(&text, style) });
        }
        let line = format!("{}{}{}", " ".repeat(room / 2), parts.join(" "), " ".repeat(room - room / 2));
        paint(&line, shade.unwrap_or_default())
    }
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

fn symbol(icon: Icon) -> Styled {
    let (symbol, style) = match icon {
        Icon::Forward => ("+", GREEN),
        Icon::Back => ("−", RED),
        Icon::Swap => ("↔", "36"),
        Icon::Pause => ("z", "33"),
        Icon::Lock => ("#", "33"),
        Icon::Cross => ("×", RED),
        Icon::Die => ("■", "34"),
        Icon::Question => ("?", MAGENTA),
        Icon::Card => ("≡", MAGENTA),
        Icon::Star => ("*", MAGENTA),
        Icon::Shield => ("○", "36"),
        Icon::Flag => ("►", GREEN),
        Icon::Cup => ("★", "33"),
        Icon::Snake => ("▼", RED),
        Icon::Ladder => ("▲", GREEN),
        Icon::SeeKey => ("…", MAGENTA),
        Icon::Colour(paint) => (["♥", "●", "☾", "△", "◊", "♦", "♣", "□", "ϟ"][paint as usize], paint_style(paint)),
    };
    Styled::new(symbol, style)
}
