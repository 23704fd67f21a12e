//! Each deck's cards, with their backs, and the answers that the cards do not show.
//!
//! The grid is in the middle of the page, and a page of backs is its mirror, so that they meet when the sheet is
//! turned on its long edge.

use kurbo::{Rect, Vec2};

use super::inside;
use crate::diagnostic::thousands;
use crate::error::Error;
use crate::ir::{Action, CardKind, DeckId, Number, Paint, Rules};
use crate::language::{capitalised, say, spaced};
use crate::render::columns::{Columns, tallest};
use crate::render::icons::Icon;
use crate::render::key::{CardWords, KeyEntry, KeyLine, card_words, known_answers};
use crate::render::lines::TextBlock;
use crate::render::marks::beginning;
use crate::render::sheet::{MARGIN, Page};
use crate::render::svg::{Drawing, FAINT, Font, INK, Ink, area, vector};

const MOST_CARDS: u64 = 2000;
/// 63 by 42 mm, and for a deck with more to say 95 by 63 and 189 by 127.
const SIZES: [Vec2; 3] = [vector(357.0, 240.0), vector(536.0, 360.0), vector(1072.0, 720.0)];
const PADDING: f64 = 18.0;
/// For the deck's name and the card's number.
const TOP_LINE: f64 = 22.0;
/// Above the grid, for how to print it.
const HEADER: f64 = 20.0;
/// Eight points.
const SMALLEST: f64 = 16.0;
const BACKS: [Paint; 6] = [Paint::Pink, Paint::Blue, Paint::Green, Paint::Orange, Paint::Purple, Paint::Yellow];

struct PrintedDeck {
    name: String,
    size: Vec2,
    /// As written.
    cards: Vec<CardWords>,
}

pub(super) struct Decks<'a> {
    rules: &'a Rules,
    paper: Vec2,
    decks: Vec<PrintedDeck>,
}

/// A card's words, as they fit on it.
struct Front {
    text: TextBlock,
    rule: Vec<TextBlock>,
    list: Option<Columns>,
    paints: Vec<Paint>,
}

impl<'a> Decks<'a> {
    pub fn new(rules: &'a Rules, paper: Vec2) -> Result<Decks<'a>, Error> {
        let total: u64 = rules.decks.iter().flat_map(|deck| &deck.cards).map(|card| u64::from(card.copies)).sum();
        if total > MOST_CARDS {
            let (total, limit) = (thousands(total), thousands(MOST_CARDS));
            return Err(Error::TooLarge(format!("{total} cards are too many for a kit; the limit is {limit}")));
        }
        let mut decks = Decks { rules, paper, decks: vec![] };
        for (id, deck) in (0..).map(DeckId).zip(&rules.decks) {
            let cards = card_words(rules, id);
            let used = || cards.iter().enumerate().filter(|&(card, _)| deck.cards[card].copies > 0);
            let fitting = |size| {
                used()
                    .filter(|&(card, words)| Front::fit(words, paints(rules, deck.kind_of(card)), size).is_some())
                    .count()
            };
            let most = fitting(SIZES[2]);
            let size = SIZES.into_iter().find(|&size| fitting(size) == most).expect("the largest is among them");
            decks.decks.push(PrintedDeck { name: capitalised(&spaced(beginning(&deck.name))), size, cards });
        }
        Ok(decks)
    }

    pub fn is_empty(&self) -> bool {
        self.decks.is_empty()
    }

    fn front(&self, deck: usize, card: usize) -> Option<Front> {
        let PrintedDeck { cards, size, .. } = &self.decks[deck];
        Front::fit(&cards[card], paints(self.rules, self.rules.decks[deck].kind_of(card)), *size)
    }

    /// Fronts and backs in turn, from the page with the number `first`. Decks of one size share pages.
    pub fn pages(&self, first: usize, ink: Ink) -> Vec<Page> {
        let room = inside(self.paper) - vector(0.0, 2.0 * HEADER);
        let mut pages: Vec<(Vec2, Vec<(usize, usize)>)> = vec![];
        for size in SIZES {
            let decks = self.rules.decks.iter().enumerate().filter(|&(deck, _)| self.decks[deck].size == size);
            let cards = decks.flat_map(|(index, deck)| {
                let cards = deck.cards.iter().enumerate();
                cards.flat_map(move |(card, written)| std::iter::repeat_n((index, card), written.copies as usize))
            });
            let on_a_page = (room.x / size.x) as usize * (room.y / size.y) as usize;
            pages.extend(cards.collect::<Vec<_>>().chunks(on_a_page).map(|cards| (size, cards.into())));
        }
        let how = say!(self.rules.settings.language, "kit-both-sides", first, last = first + 2 * pages.len() - 1);
        let both_sides = |(size, cards): (Vec2, Vec<(usize, usize)>)| {
            let (columns, rows) = ((room.x / size.x) as usize, (room.y / size.y) as usize);
            let corner = (self.paper - vector(size.x * columns as f64, size.y * rows as f64)) * 0.5;
            let (mut fronts, mut backs) = (Drawing::default(), Drawing::default());
            let (font, how) = Font::new(15.0).fit(&how, room.x, 8.0);
            font.write(&mut fronts, vector(MARGIN, MARGIN + 10.0), &how);
            for (place, &(deck, card)) in cards.iter().enumerate() {
                let at = |column: usize| {
                    area(corner + vector(size.x * column as f64, size.y * (place / columns) as f64), size)
                };
                self.draw_front(&mut fronts, at(place % columns), deck, card, ink);
                self.draw_back(&mut backs, at(columns - 1 - place % columns), deck, ink);
            }
            [fronts, backs].map(|elements| Page { size: self.paper, elements })
        };
        pages.into_iter().flat_map(both_sides).collect()
    }

    fn draw_front(&self, out: &mut Drawing, card: Rect, deck: usize, index: usize, ink: Ink) {
        out.rect(card, &format!(r#"class="front" fill="none" stroke="{INK}""#));
        let (inner, small) = (card.inset(-PADDING), Font::new(15.0).coloured("#666666"));
        let (font, name) = small.fit(&self.decks[deck].name, inner.width() - 60.0, 10.0);
        font.write(out, vector(inner.x0, inner.y0 + 12.0), &name);
        small.bold().flush_right().write(out, vector(inner.x1, inner.y0 + 12.0), &(index + 1).to_string());
        let front = self.front(deck, index).unwrap_or_else(|| {
            let text = say!(self.rules.settings.language, "kit-card-elsewhere");
            Front {
                text: TextBlock::wrapped(&text, Font::new(20.0), inner.width()),
                rule: vec![],
                list: None,
                paints: vec![],
            }
        });
        let mut top = inner.center().to_vec2() + vector(0.0, (TOP_LINE - front.height()) / 2.0);
        for (&paint, before) in front.paints.iter().zip(0..) {
            let aside = (f64::from(before) - (front.paints.len() - 1) as f64 / 2.0) * Front::SWATCH;
            Icon::Colour(paint).draw(out, top + vector(aside, 32.0), 32.0, ink);
        }
        top.y += front.swatches();
        front.text.write(out, top);
        top.y += front.text.size().y + Front::GAP;
        for block in &front.rule {
            block.write(out, top);
            top.y += block.size().y;
        }
        if let Some(list) = &front.list {
            list.draw(out, &list.balanced(&list.lines), vector(inner.x0, top.y), ink);
        }
    }

    /// It has no cut lines and a wide border, since no printer puts both sides in just the same place.
    fn draw_back(&self, out: &mut Drawing, card: Rect, deck: usize, ink: Ink) {
        let (line, fill) = Icon::Colour(BACKS[deck % BACKS.len()]).colours();
        let (panel, line) = (card.inset(-PADDING), if ink == Ink::Mono { FAINT } else { line });
        let look = format!(r#"fill="{}" fill-opacity=".45" stroke="{line}" stroke-width="4""#, ink.fill(fill));
        out.rect(panel, &format!(r#"class="back" rx="16" {look}"#));
        let (centre, name) = (card.center().to_vec2(), &self.decks[deck].name);
        let icon =
            if self.decks[deck].cards.iter().all(|card| card.rule.is_empty()) { Icon::Question } else { Icon::Card };
        icon.draw(out, centre - vector(0.0, 36.0), 38.0, ink);
        let (font, room) = (Font::new(32.0).bold(), vector(panel.width() - 2.0 * PADDING, 76.0));
        let name =
            TextBlock::fit(name, font, room, 12.0).unwrap_or_else(|| TextBlock::wrapped(name, font.sized(9.0), room.x));
        name.write(out, centre + vector(0.0, 14.0));
    }

    /// The cards that have an answer, or too much to say for a card; and the rules' own questions.
    pub fn answers(&self) -> Vec<KeyEntry> {
        let mut entries = vec![];
        let mut add = |heading: &mut Option<String>, number, question: String, answer: &str, rule: &[KeyLine]| {
            let text = if answer.is_empty() { question } else { format!("{question} → {answer}") };
            let mut entry = KeyEntry { heading: heading.take(), number, ..KeyEntry::new(None, text) };
            entry.lines.extend(rule.iter().map(|line| KeyLine { depth: line.depth + 1, text: line.text.clone() }));
            entries.push(entry);
        };
        for (index, deck) in self.decks.iter().enumerate() {
            let mut heading = Some(deck.name.clone());
            for (card, words) in
                deck.cards.iter().enumerate().filter(|&(card, _)| self.rules.decks[index].cards[card].copies > 0)
            {
                let rule = self.front(index, card).is_none().then_some(&words.rule[..]);
                if rule.is_some() || !words.answer.is_empty() {
                    add(&mut heading, Some(card + 1), words.text.clone(), &words.answer, rule.unwrap_or_default());
                }
            }
        }
        let mut heading = Some(say!(self.rules.settings.language, "kit-in-the-rules"));
        known_answers(self.rules)
            .into_iter()
            .for_each(|(question, answer)| add(&mut heading, None, question, &answer, &[]));
        entries
    }
}

impl Front {
    const SWATCH: f64 = 70.0;
    const GAP: f64 = 8.0;

    fn fit(words: &CardWords, paints: Vec<Paint>, size: Vec2) -> Option<Front> {
        let room = size - vector(2.0 * PADDING, 2.0 * PADDING + TOP_LINE);
        let is_nested = words.rule.iter().any(|line| line.depth > 0);
        let with_size = |(font, smallest, rule_size): (Font, f64, f64)| {
            let wrapped = |line: &KeyLine| TextBlock::wrapped(&line.text, Font::new(rule_size), room.x);
            let list = || {
                Columns::new(
                    &[KeyEntry { lines: words.rule.clone(), ..KeyEntry::new(None, String::new()) }],
                    room.x,
                    rule_size,
                )
            };
            let (rule, list) =
                if is_nested { (vec![], Some(list())) } else { (words.rule.iter().map(wrapped).collect(), None) };
            let front = Front { text: TextBlock::wrapped("", Font::new(0.0), 0.0), rule, list, paints: paints.clone() };
            let left = vector(room.x, room.y - front.height());
            Some(Front { text: TextBlock::fit(&words.text, font, left, smallest)?, ..front })
        };
        let (bold, plain) = (Font::new(size.y / 8.0).bold(), Font::new(24.0));
        [(bold, 22.0, 19.0), (bold, 22.0, SMALLEST), (plain, SMALLEST, SMALLEST)].into_iter().find_map(with_size)
    }

    /// Their height.
    fn swatches(&self) -> f64 {
        if self.paints.is_empty() { 0.0 } else { Front::SWATCH }
    }

    fn height(&self) -> f64 {
        let list = self.list.as_ref().map_or(0.0, |list| tallest(&list.balanced(&list.lines)));
        let rule = list + self.rule.iter().map(|block| block.size().y).sum::<f64>();
        self.swatches() + self.text.size().y + Front::GAP + rule
    }
}

/// The colours that a card leads to, which it shows to those who cannot read yet.
fn paints(rules: &Rules, kind: &CardKind) -> Vec<Paint> {
    const MOST_SHOWN: usize = 4;
    let paint = |action: &Action| {
        let Action::Move { amount: Number::Nearest(_, landmark), .. } = action else { return None };
        let landmark = &rules.tables.landmarks[*landmark as usize];
        Paint::named(&landmark.name).filter(|_| landmark.is_colour)
    };
    kind.body.actions.iter().map_while(paint).take(MOST_SHOWN).collect()
}
