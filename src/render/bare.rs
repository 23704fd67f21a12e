//! The board alone, without title or key, for a program that puts pieces on it.

use std::collections::BTreeMap;

use kurbo::Vec2;
use serde::Serialize;

use super::board::DrawnBoard;
use super::floor::Floor;
use super::frame::Frame;
use super::icons::Icon;
use super::overlay::Overlay;
use super::sides::{Livery, SEAT_PAINTS};
use super::svg::{self, Drawing, Ink};
use super::yards::Yard;
use super::{CELL, album, built_in, check_size, key};
use crate::error::Error;
use crate::ir::{Card, Deck, Paint, Routes, Rules, Side};

#[derive(Debug, Serialize)]
pub(crate) struct BareBoard {
    /// A whole `<svg>` element, with the `viewBox` `0 0 width height`. It has no scripts or styles, and only
    /// its pictures have ids.
    pub svg: String,
    pub width: f64,
    pub height: f64,
    /// The side of a cell.
    pub cell_size: f64,
    /// The x and y of the middle of each cell, from 0 (off the board) to the last; for the first side.
    pub centres: Vec<[f64; 2]>,
    /// Empty if all seats have one route, and so is the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sides: Vec<BareSide>,
    /// For each number of players from 1, the side of each seat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    seating: Vec<Vec<u8>>,
    /// The pieces' looks, which are those of the kit: one for each side, or else for each seat and then round again.
    tokens: Vec<Token>,
    /// By deck, the colours that each card leads to, as the kit shows them. Decks with none are left out.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    card_colours: BTreeMap<String, Vec<Vec<&'static str>>>,
    /// The looks of those colours.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    colours: Vec<Token>,
    /// The centres of the squares that have words or a picture in their middle.
    occupied: Vec<[f64; 2]>,
    /// One rule an item, with a line for each item of its lists. These hold users' text as it was written.
    pub key: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Token {
    colour: &'static str,
    fill: &'static str,
    /// A path within 15 units of the origin.
    shape: &'static str,
}

#[derive(Debug, Serialize)]
struct BareSide {
    colour: &'static str,
    centres: Vec<[f64; 2]>,
    /// The cells whose squares have its colour.
    own: Vec<usize>,
    /// The corner of a square that has its number, if sides have unlike numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    corner: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    yard: Option<BareYard>,
}

/// Its middle is the centre of cell 0.
#[derive(Debug, Serialize)]
struct BareYard {
    width: f64,
    height: f64,
    /// One for each piece.
    places: Vec<[f64; 2]>,
    place_size: f64,
}

fn colours_of(rules: &Rules, deck: &Deck) -> Option<(String, Vec<Vec<&'static str>>)> {
    let names = |kind| key::Colours::of(rules, kind).paints.into_iter().map(Paint::name).collect();
    let of_kinds: Vec<Vec<_>> = deck.kinds.iter().map(names).collect();
    let of_card =
        |card: &Card| card.colour.map_or_else(|| of_kinds[card.kind as usize].clone(), |own| vec![own.name()]);
    let of_cards = || deck.cards.iter().map(of_card).collect();
    of_kinds.iter().any(|names| !names.is_empty()).then(|| (deck.name.clone(), of_cards()))
}

pub(crate) fn board(rules: &Rules) -> Result<BareBoard, Error> {
    check_size(rules)?;
    let (floor, frame, routes) = (Floor::new(rules), Frame::new(rules), rules.board.routes());
    let size = frame.size(&floor);
    let (zoom, mut placed) = (1000.0 / size.x.max(size.y), Drawing::default());
    let drawn = DrawnBoard::new(rules, &Overlay::default(), zoom, Ink::Colour);
    placed.place(&drawn.elements, Default::default(), zoom);
    let album = album::Album::new(rules, [&placed], Ink::Colour, &mut vec![]);
    let line = |line: &key::KeyLine| match line.depth {
        0 => line.text.clone(),
        depth => format!("\n{}- {}", "  ".repeat(depth - 1), line.text),
    };
    let pair = |point: Vec2| [point.x, point.y].map(svg::short);
    let area = |square: usize| frame.area(floor.squares[square].block);
    let centres = |route: &[usize]| route.iter().map(|&square| pair(area(square).center().to_vec2())).collect();
    let side = |side: Side| {
        let route = &floor.routes[usize::from(side.0)];
        let yard = floor.squares[route[0]].is_a_yard().then(|| area(route[0])).map(|area| {
            let Yard { places, pitch, .. } = Yard::new(area, rules.settings.pieces);
            let places = places.into_iter().map(pair).collect();
            BareYard { width: area.width(), height: area.height(), places, place_size: svg::short(pitch) }
        });
        let own = (0..route.len()).filter(|&cell| floor.squares[route[cell]].owner == Some(side)).collect();
        let corner = floor.numbers_differ.then(|| pair(floor.corner(routes, side)));
        Some(BareSide { colour: Livery::of(routes, side)?.paint.name(), centres: centres(route), own, corner, yard })
    };
    let table = |players| (0..players).map(|seat| routes.side(seat, players).0).collect();
    let token =
        |paint: Paint, icon: Icon| Token { colour: paint.name(), fill: icon.colours().0, shape: icon.paths().1 };
    let colours = || SEAT_PAINTS.map(|paint| token(paint, Icon::Colour(paint))).into();
    let card_colours: BTreeMap<_, _> = rules.decks.iter().filter_map(|deck| colours_of(rules, deck)).collect();
    let tokens = match routes {
        Routes::Shared => colours(),
        _ => floor
            .sides()
            .filter_map(|side| Livery::of(routes, side))
            .map(|one| token(one.paint, one.emblem()))
            .collect(),
    };
    Ok(BareBoard {
        svg: album.svg(&svg::document(&built_in::title(rules), size.x, size.y, 1.0, &drawn.elements)),
        width: size.x,
        height: size.y,
        cell_size: CELL,
        centres: centres(&floor.routes[0]),
        sides: floor.sides().filter_map(side).collect(),
        seating: (1..=routes.sides()).filter(|_| routes != Routes::Shared).map(table).collect(),
        tokens,
        colours: if card_colours.is_empty() { vec![] } else { colours() },
        card_colours,
        occupied: drawn.occupied.iter().copied().map(pair).collect(),
        key: drawn.key.iter().map(|entry| entry.lines.iter().map(line).collect()).collect(),
    })
}
