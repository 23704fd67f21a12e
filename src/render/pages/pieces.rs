//! Pieces to cut out, and boxes in which to count the rounds.

use crate::ir::{Routes, Rules};
use crate::language::say;
use crate::render::CELL;
use crate::render::icons::Icon;
use crate::render::lines::TextBlock;
use crate::render::sheet::Page;
use crate::render::sides::{Livery, SEAT_PAINTS};
use crate::render::svg::{Drawing, Font, INK, Ink, put, vector, xy};

/// Unless the rules name the players, or need more.
const USUAL_PLAYERS: usize = 6;
const MOST_PLAYERS: usize = 40;
const MOST_ROUNDS: u32 = 100;
/// It fits in a cell of a board of 100 on A4.
const WIDTH: f64 = 88.0;
/// A smaller piece is hard to cut out: it is about a centimetre wide.
const LEAST_ZOOM: f64 = 0.65;

/// How many the kit is for.
pub(super) fn players(rules: &Rules) -> usize {
    let settings = &rules.settings;
    let wanted = if *settings.players.end() <= SEAT_PAINTS.len() { *settings.players.end() } else { USUAL_PLAYERS };
    wanted.max(settings.names.len()).max(*settings.players.start()).min(MOST_PLAYERS)
}

/// That of the seat's side, at the kit's full table, if sides have their own routes.
pub(super) fn icon(rules: &Rules, seat: usize) -> Icon {
    let routes = rules.board.routes();
    let livery = Livery::of(routes, routes.side(seat, players(rules)));
    livery.map_or(Icon::Colour(SEAT_PAINTS[seat % SEAT_PAINTS.len()]), Livery::emblem)
}

/// Two named players may sit opposite each other on a board for four.
fn name(rules: &Rules, seat: usize) -> Option<&String> {
    let (routes, names) = (rules.board.routes(), &rules.settings.names);
    let sits_here = |&named: &usize| routes.side(named, names.len()) == routes.side(seat, players(rules));
    names.get(if routes == Routes::Shared { seat } else { (0..names.len()).find(sits_here)? })
}

/// What to do with them, and the pieces. Each player has a colour, a shape, and their name or seat.
pub(super) fn pieces(rules: &Rules, board_zoom: f64, ink: Ink) -> (String, Vec<Page>) {
    let (settings, seats) = (&rules.settings, 0..players(rules));
    // Several may share a cell, so those lie flat and can be stacked.
    if settings.pieces > 1 {
        // The squares of a map are often small, and pieces stand on neighbouring ones.
        let zoom = rules.board.map.as_ref().map_or(1.0, |_| (0.94 * CELL * board_zoom / WIDTH).clamp(LEAST_ZOOM, 1.0));
        let counter = |seat: usize| flat(icon(rules, seat), &(seat + 1).to_string(), ink).zoomed(zoom);
        let counters = seats.flat_map(|seat| (0..settings.pieces).map(move |_| counter(seat)));
        return (say!(settings.language, "kit-counters"), counters.collect());
    }
    let tents = seats.map(|seat| tent(icon(rules, seat), seat, name(rules, seat), ink));
    (say!(settings.language, "kit-standing"), tents.collect())
}

pub(super) fn flat(icon: Icon, label: &str, ink: Ink) -> Page {
    let (mut elements, radius, fill) = (Drawing::default(), WIDTH / 2.0, ink.fill(icon.colours().1));
    put!(
        elements,
        r#"<circle cx="{radius}" cy="{radius}" r="{radius}" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>"#
    );
    icon.draw(&mut elements, vector(radius, if label.is_empty() { radius } else { radius - 8.0 }), 26.0, ink);
    Font::new(17.0).bold().centred().write(&mut elements, vector(radius, WIDTH - 8.0), label);
    Page { size: vector(WIDTH, WIDTH), elements }
}

/// Two sides that lean together, each with a foot.
fn tent(icon: Icon, seat: usize, name: Option<&String>, ink: Ink) -> Page {
    const SIDE: f64 = 124.0;
    const FOOT: f64 = 40.0;
    let (mut side, mut elements, font) = (Drawing::default(), Drawing::default(), Font::new(22.0).bold());
    icon.draw(&mut side, vector(0.0, 44.0), 32.0, ink);
    let name = name.and_then(|name| TextBlock::fit(name, font, vector(WIDTH - 8.0, 36.0), 11.0));
    name.unwrap_or_else(|| TextBlock::wrapped(&(seat + 1).to_string(), font, WIDTH))
        .write(&mut side, vector(0.0, 84.0));
    let size = vector(WIDTH, 2.0 * (SIDE + FOOT));
    let look = format!(r#"fill="{}" stroke="{INK}" stroke-width="1.5""#, ink.fill(icon.colours().1));
    elements.rect(size.to_size().to_rect(), &look);
    let folds = format!("M0 {FOOT}h{WIDTH}m0 {SIDE}H0m0 {SIDE}h{WIDTH}");
    put!(elements, r#"<path d="{folds}" fill="none" stroke="{INK}" stroke-dasharray="5 5"/>"#);
    for degrees in [0, 180] {
        put!(elements, r#"<g transform="translate({}) rotate({degrees})">"#, xy(size * 0.5));
        elements.append(&side);
        put!(elements, "</g>");
    }
    Page { size, elements }
}

pub(super) fn rounds(rules: &Rules) -> Option<(String, Vec<Page>)> {
    let square = |round: u32| {
        let (mut elements, size) = (Drawing::default(), vector(WIDTH, 50.0));
        elements.rect(size.to_size().to_rect(), &format!(r#"rx="8" fill="none" stroke="{INK}""#));
        Font::new(24.0).centred().write(&mut elements, vector(WIDTH / 2.0, 34.0), &round.to_string());
        Page { size, elements }
    };
    let rounds = rules.settings.rounds.filter(|&rounds| rounds <= MOST_ROUNDS)?;
    Some((say!(rules.settings.language, "kit-rounds"), (1..=rounds).map(square).collect()))
}
