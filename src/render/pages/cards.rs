//! Each deck's cards, with their backs.
//!
//! The grid is in the middle of the page, and a page of backs is its mirror, so that they meet when the sheet is
//! turned on its long edge.

use kurbo::{Rect, Vec2};

use super::front::{Front, SMALLEST};
use super::{AnswerPlace, inside};
use crate::diagnostic::thousands;
use crate::error::Error;
use crate::ir::{DeckId, Paint, Rules};
use crate::language::{capitalised, say};
use crate::render::icons::Icon;
use crate::render::key::{CardWords, card_words};
use crate::render::lines::TextBlock;
use crate::render::marks::deck_heading;
use crate::render::sheet::{MARGIN, Page};
use crate::render::svg::{Drawing, FAINT, Font, INK, Ink, area, vector};

const MOST_CARDS: u64 = 2000;
/// 61 by 41 mm, and for a deck with more to say 92 by 61 and 183 by 123.
const SIZES: [Vec2; 3] = [vector(346.0, 232.0), vector(519.0, 348.0), vector(1038.0, 696.0)];
const PADDING: f64 = 17.0;
/// For the deck's name and the card's number.
const TOP_LINE: f64 = 22.0;
/// Above the grid, for how to print it.
const HEADER: f64 = 20.0;
const SMALL: Font = Font::new(15.0).coloured("#555555");
const BACKS: [Paint; 6] = [Paint::Pink, Paint::Blue, Paint::Green, Paint::Orange, Paint::Purple, Paint::Yellow];

pub(super) struct PrintedDeck {
    pub name: String,
    /// Each with its place in the deck, from 0.
    pub cards: Vec<(usize, CardWords)>,
    size: Vec2,
    back: Paint,
    icon: Icon,
}

impl PrintedDeck {
    /// `None` if the card has too much to say.
    pub fn front<'a>(&self, words: &'a CardWords) -> Option<Front<'a>> {
        Front::fit(words, room(self.size.to_size().to_rect()).size().to_vec2())
    }
}

/// What a front leaves for its contents.
fn room(card: Rect) -> Rect {
    Rect { y0: card.y0 + PADDING + TOP_LINE, ..card.inset(-PADDING) }
}

/// What a back leaves for an answer.
fn room_behind(card: Rect) -> Rect {
    room(card.inset(-PADDING + 3.0))
}

pub(super) struct Decks<'a> {
    rules: &'a Rules,
    answers: AnswerPlace,
    pub decks: Vec<PrintedDeck>,
}

impl<'a> Decks<'a> {
    pub fn new(rules: &'a Rules, answers: AnswerPlace) -> Result<Decks<'a>, Error> {
        let total: u64 = rules.decks.iter().flat_map(|deck| &deck.cards).map(|card| u64::from(card.copies)).sum();
        if total > MOST_CARDS {
            let (total, limit) = (thousands(total), thousands(MOST_CARDS));
            return Err(Error::TooLarge(format!("{total} cards are too many for a kit; the limit is {limit}")));
        }
        let mut decks = Decks { rules, answers, decks: vec![] };
        for ((id, deck), back) in (0..).map(DeckId).zip(&rules.decks).zip(BACKS.into_iter().cycle()) {
            let cards = card_words(rules, id);
            let icon = if cards.iter().all(|(_, card)| card.rule.is_empty()) { Icon::Question } else { Icon::Card };
            let mut deck = PrintedDeck { name: deck_heading(deck), cards, size: SIZES[0], back, icon };
            // The smallest size that holds as much as any.
            let fitting = SIZES.map(|size| {
                deck.size = size;
                let sides = |words| [deck.front(words).is_some(), decks.answer_behind(&deck, words).is_some()];
                (deck.cards.iter().flat_map(|(_, words)| sides(words)).filter(|&fits| !fits).count(), size)
            });
            deck.size = fitting.into_iter().min_by_key(|&(lacking, _)| lacking).expect("there are sizes").1;
            decks.decks.push(deck);
        }
        Ok(decks)
    }

    /// The card's answer, if it belongs on its back and fits there.
    pub fn answer_behind(&self, deck: &PrintedDeck, words: &CardWords) -> Option<TextBlock> {
        let room = room_behind(deck.size.to_size().to_rect()).size().to_vec2();
        let fit = || TextBlock::fit(&words.answer, Font::new(deck.size.y / 7.0).bold(), room, SMALLEST);
        (self.answers == AnswerPlace::Back && !words.answer.is_empty()).then(fit).flatten()
    }

    /// Fronts and backs in turn, from the page with the number `first`. Decks of one size share pages.
    pub fn pages(&self, first: usize, paper: Vec2, ink: Ink) -> Vec<Page> {
        let room = inside(paper) - vector(0.0, 2.0 * HEADER);
        let grid = |size: Vec2| ((room.x / size.x) as usize, (room.y / size.y) as usize);
        let mut pages: Vec<(Vec2, Vec<_>)> = vec![];
        for size in SIZES {
            let decks = self.decks.iter().zip(&self.rules.decks).filter(|(deck, _)| deck.size == size);
            let cards = decks.flat_map(|(deck, written)| {
                let copies = |card: usize| written.cards[card].copies as usize;
                deck.cards
                    .iter()
                    .flat_map(move |(card, words)| std::iter::repeat_n((deck, card + 1, words), copies(*card)))
            });
            let (columns, rows) = grid(size);
            pages.extend(cards.collect::<Vec<_>>().chunks(columns * rows).map(|cards| (size, cards.into())));
        }
        let how = say!(self.rules.settings.language, "kit-both-sides", first, last = first + 2 * pages.len() - 1);
        let mut sides = vec![];
        for (size, cards) in pages {
            let (columns, rows) = grid(size);
            let corner = (paper - vector(size.x * columns as f64, size.y * rows as f64)) * 0.5;
            let (mut fronts, mut backs) = (Drawing::default(), Drawing::default());
            let (font, how) = Font::new(15.0).fit(&how, room.x, 8.0);
            font.write(&mut fronts, vector(MARGIN, MARGIN + 13.0), &how);
            for (place, (deck, number, words)) in cards.into_iter().enumerate() {
                let at = |column: usize| {
                    area(corner + vector(size.x * column as f64, size.y * (place / columns) as f64), size)
                };
                self.draw_front(&mut fronts, at(place % columns), deck, number, words, ink);
                self.draw_back(&mut backs, at(columns - 1 - place % columns), deck, number, words, ink);
            }
            sides.extend([fronts, backs].map(|elements| Page { size: paper, elements }));
        }
        sides
    }

    fn draw_front(
        &self,
        out: &mut Drawing,
        card: Rect,
        deck: &PrintedDeck,
        number: usize,
        words: &CardWords,
        ink: Ink,
    ) {
        let language = self.rules.settings.language;
        out.rect(card, &format!(r#"class="front" fill="none" stroke="{INK}""#));
        // A white edge is left, so that a cut that strays shows nothing of the next card.
        if let Some(&paint) = words.paints.last() {
            let (line, fill) = Icon::Colour(paint).colours();
            let look = format!(r#"fill="{}" stroke="{}" stroke-width="3""#, ink.fill(fill), ink.line(line));
            out.rect(card.inset(-7.0), &format!(r#"rx="12" {look}"#));
        }
        let elsewhere =
            CardWords { text: say!(language, "kit-card-elsewhere"), picture: words.picture, ..Default::default() };
        let front = deck.front(words).or_else(|| deck.front(&elsewhere));
        let mut line = card.inset(-PADDING);
        if front.as_ref().is_none_or(|front| !front.has_swatches) {
            for &paint in &words.paints {
                Icon::Colour(paint).draw(out, vector(line.x0 + 10.0, line.y0 + 7.0), 11.0, ink);
                line.x0 += 26.0;
            }
        }
        let mut names: Vec<String> = words.paints.iter().map(|paint| paint.name_in(language)).collect();
        names.dedup();
        let name = match ink {
            Ink::Mono if !names.is_empty() => format!("{} · {}", capitalised(&language.all_of(names)), deck.name),
            _ => deck.name.clone(),
        };
        draw_top_line(out, line, &name, number, if words.paints.is_empty() { SMALL } else { SMALL.coloured(INK) });
        front.inspect(|front| front.draw(out, room(card), ink));
    }

    /// It has no cut lines and a wide border, since no printer puts both sides in just the same place.
    fn draw_back(&self, out: &mut Drawing, card: Rect, deck: &PrintedDeck, number: usize, words: &CardWords, ink: Ink) {
        let (line, fill) = Icon::Colour(deck.back).colours();
        let (panel, line) = (card.inset(-PADDING), if ink == Ink::Mono { FAINT } else { line });
        let look = format!(r#"fill="{}" fill-opacity=".45" stroke="{line}" stroke-width="4""#, ink.fill(fill));
        out.rect(panel, &format!(r#"class="back" rx="16" {look}"#));
        if let Some(answer) = self.answer_behind(deck, words) {
            let room = room_behind(card);
            draw_top_line(out, room - vector(0.0, TOP_LINE), &deck.name, number, SMALL);
            let top = (card.center().y - answer.size().y / 2.0).max(room.y0);
            return answer.write(out, vector(room.center().x, top));
        }
        let (centre, name) = (card.center().to_vec2(), &deck.name);
        deck.icon.draw(out, centre - vector(0.0, 36.0), 38.0, ink);
        let (font, room) = (Font::new(32.0).bold(), vector(panel.width() - 2.0 * PADDING, 76.0));
        let name = TextBlock::fit(name, font, room, 12.0)
            .unwrap_or_else(|| TextBlock::wrapped(&name.replace('\n', " "), font.sized(9.0), room.x));
        name.write(out, centre + vector(0.0, 14.0));
    }
}

/// Along the top of `room`.
fn draw_top_line(out: &mut Drawing, room: Rect, name: &str, number: usize, font: Font) {
    let (fitted, name) = font.fit(name, room.width() - 50.0, 10.0);
    fitted.write(out, vector(room.x0, room.y0 + 12.0), &name);
    font.bold().flush_right().write(out, vector(room.x1, room.y0 + 12.0), &number.to_string());
}
