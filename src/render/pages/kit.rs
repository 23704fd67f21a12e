//! The pages to cut out, and the sheet of answers.

use kurbo::Vec2;

use super::{AnswerPlace, answers, cards, dice, inside, listed, pieces, tracks};
use crate::error::Error;
use crate::language::say;
use crate::render::lines::LEADING;
use crate::render::sheet::{HEADING, HEADING_HEIGHT, MARGIN, Page, Sheet, TEXT_SIZE};
use crate::render::svg::{Drawing, Font, vector};

const GAP: f64 = 18.0;

/// `zoom` is the board's.
pub(super) fn add(
    pages: &mut Vec<Page>,
    sheet: &mut Sheet,
    paper: Vec2,
    zoom: f64,
    place: AnswerPlace,
) -> Result<(), Error> {
    let (rules, language) = (sheet.rules, sheet.language);
    let decks = cards::Decks::new(rules, place)?;
    let mut trays = vec![pieces::pieces(rules, zoom, sheet.ink)];
    trays.extend(pieces::rounds(rules));
    trays.extend(tracks::trays(rules, sheet.ink, &mut sheet.notes));
    trays.extend(dice::trays(rules, sheet.ink, &mut sheet.notes));
    let mut rows = Rows { heading: say!(language, "kit-title"), paper, pages, top: f64::INFINITY };
    trays.into_iter().for_each(|(how, cutouts)| rows.add(&how, &cutouts));

    if !rules.decks.is_empty() {
        // So that each back is behind its front even if the whole kit is printed on both sides.
        if pages.len() % 2 == 1 {
            let mut elements = Drawing::default();
            Font::new(TEXT_SIZE).centred().write(&mut elements, paper * 0.5, &say!(language, "kit-blank"));
            pages.push(Page { size: paper, elements });
        }
        let first = pages.len() + 1;
        pages.extend(decks.pages(first, paper, sheet.ink));
        sheet.notes.push(format!("print pages {first} to {} on both sides, turning on the long edge", pages.len()));
    }
    let answers = answers::entries(rules, &decks);
    if !answers.is_empty() {
        pages.extend(listed(sheet, &say!(language, "kit-answers"), &answers, paper));
    }
    Ok(())
}

/// Lays things in rows, and begins a page when the last is full.
struct Rows<'a> {
    heading: String,
    paper: Vec2,
    pages: &'a mut Vec<Page>,
    /// Of the next row.
    top: f64,
}

impl Rows<'_> {
    /// `cutouts` are of one size, and `how` says what to do with them.
    fn add(&mut self, how: &str, cutouts: &[Page]) {
        let (font, size, width) = (Font::new(TEXT_SIZE), cutouts[0].size, inside(self.paper).x);
        let mut lines = font.wrap(how, width);
        for row in cutouts.chunks((((width + GAP) / (size.x + GAP)) as usize).max(1)) {
            if self.top + lines.len() as f64 * font.size * LEADING + GAP + size.y > self.paper.y - MARGIN {
                let mut elements = Drawing::default();
                HEADING.write(&mut elements, vector(MARGIN, MARGIN + HEADING.size), &self.heading);
                self.pages.push(Page { size: self.paper, elements });
                self.top = MARGIN + HEADING_HEIGHT - GAP;
            }
            let out = &mut self.pages.last_mut().expect("a page has been begun").elements;
            for line in lines.drain(..) {
                self.top += font.size * LEADING;
                font.write(out, vector(MARGIN, self.top + 6.0), &line);
            }
            for (cutout, before) in row.iter().zip(0..) {
                out.place(&cutout.elements, vector(MARGIN + (size.x + GAP) * f64::from(before), self.top + GAP), 1.0);
            }
            self.top += GAP + size.y;
        }
        self.top += GAP;
    }
}
