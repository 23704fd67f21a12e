//! Pieces as text, and how several share a cell.

use unicode_width::UnicodeWidthStr;

use super::styled::{Styled, side_styles, symbol};
use crate::ir::{Routes, Side};
use crate::render::sides::Livery;

const PIECE_COLOURS: [&str; 6] = ["1;97;44", "1;97;41", "1;30;42", "1;30;43", "1;97;45", "1;30;46"];

/// A player's pieces on one cell.
pub(crate) struct Piece {
    /// A letter or a number.
    pub token: String,
    pub seat: usize,
    pub routes: Routes,
    pub side: Side,
    pub cell: u32,
    pub count: usize,
}

impl Piece {
    /// The token in its player's colour, with the shape of its side.
    pub fn painted(&self) -> String {
        let emblem = self.livery().map_or(String::new(), |livery| format!(" {}", symbol(livery.emblem()).text));
        Styled::new(format!("({}){emblem}", self.mark()), self.style()).painted()
    }

    fn livery(&self) -> Option<Livery> {
        Livery::of(self.routes, self.side)
    }

    pub(super) fn style(&self) -> &'static str {
        self.livery().map_or(PIECE_COLOURS[self.seat % PIECE_COLOURS.len()], |livery| side_styles(livery)[0])
    }

    fn times(&self) -> String {
        if self.count > 1 { format!("×{}", self.count) } else { String::new() }
    }

    fn mark(&self) -> String {
        self.token.clone() + &self.times()
    }

    /// With the number of its own cell, by which it is picked. It comes in parts if it is wider than `width`.
    pub(super) fn numbered(&self, width: usize) -> Vec<Styled> {
        let between = if self.token.ends_with(|last: char| last.is_numeric()) { ":" } else { "" };
        let cell = if self.cell == 0 { String::new() } else { format!("{between}{}", self.cell) };
        let mut parts = vec![String::new()];
        for part in [self.token.clone(), cell, self.times()] {
            match parts.last_mut() {
                Some(last) if last.width() + part.width() <= width => *last += &part,
                _ => parts.push(part),
            }
        }
        parts.iter().map(|part| Styled::new(part, self.style())).collect()
    }
}

fn fits(texts: &[Styled], room: usize) -> bool {
    texts.iter().map(|text| text.text.width() + 1).sum::<usize>() <= room + 1
}

/// Puts pieces beside the number if there is room, and else below it.
pub(super) fn place(pieces: &[&Piece], top: &mut Vec<Styled>, below: &mut Vec<Styled>, width: usize) {
    let apart: Vec<Styled> = pieces.iter().map(|one| Styled::new(format!("({})", one.mark()), one.style())).collect();
    let together = pieces.iter().map(|piece| piece.mark()).collect::<Vec<_>>().join(",");
    if fits(&apart, width.saturating_sub(top[0].text.len() + 1)) {
        top.extend(apart);
    } else if fits(&apart, width) {
        *below = apart;
    } else {
        *below = vec![Styled::new(together, "1;7")];
    }
}

/// On as many lines as they need, so that each can be counted.
pub(super) fn stacked(pieces: &[&Piece], width: usize) -> Vec<Vec<Styled>> {
    let mut lines: Vec<Vec<Styled>> = vec![];
    for text in pieces.iter().flat_map(|piece| piece.numbered(width)) {
        match lines.last_mut() {
            Some(line) if fits(line, width.saturating_sub(text.text.width() + 1)) => line.push(text),
            _ => lines.push(vec![text]),
        }
    }
    lines
}
