//! Puts choices to the mover. One with a single open option is not put.

use super::roll::{Acted, Roll, Stop};
use super::{Fact, Fault, Responder, Seat, Sink, State};
use crate::ir::{Action, Cell, MAX_OPTIONS, Menu, NumberMenu, Site, TextId};

/// A choice among two or more open options, which are indexed from 0.
#[derive(Clone, Copy)]
pub(crate) struct Offer<'a> {
    pub seat: Seat,
    pub site: Site,
    /// As it is now, in the middle of the roll.
    pub state: &'a State,
    /// The cell of the piece that the roll is for, or of the foremost that it could be for.
    pub position: Cell,
    /// With the numbers for its placeholders; `None` for the choice of a piece or a player.
    pub question: Option<(TextId, &'a [i64])>,
    open: Open<'a>,
}

/// What is to be picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// An option or a number of a `choose`.
    Written,
    /// The piece that the roll is for.
    Piece,
    /// For `chosen`, a player and then one of their pieces.
    Player,
    PieceOf(Seat),
}

#[derive(Clone, Copy)]
pub(super) enum Open<'a> {
    /// The places of the open options, and the numbers for the texts of all.
    Listed {
        menu: &'a Menu,
        places: &'a [i64],
        numbers: &'a [i64],
    },
    Numbers {
        first: i64,
        count: usize,
    },
    /// Their cells, from the highest.
    Pieces(&'a [i64]),
    PiecesOf(Seat, &'a [i64]),
    /// Their seats, from 1.
    Players(&'a [i64]),
}

impl<'a> Offer<'a> {
    #[inline]
    pub fn count(&self) -> usize {
        match self.open {
            Open::Listed { places, .. } | Open::Pieces(places) | Open::PiecesOf(_, places) | Open::Players(places) => {
                places.len()
            }
            Open::Numbers { count, .. } => count,
        }
    }

    /// What a script says for an option: its place as written, from 1, the number that it is; a cell; or a seat.
    #[inline]
    pub fn choice(&self, index: usize) -> i64 {
        match self.open {
            Open::Listed { places, .. } | Open::Pieces(places) | Open::PiecesOf(_, places) | Open::Players(places) => {
                places[index]
            }
            Open::Numbers { first, .. } => first + index as i64,
        }
    }

    pub fn index_of(&self, choice: i64) -> Option<usize> {
        match self.open {
            Open::Listed { places, .. } => places.binary_search(&choice).ok(),
            Open::Numbers { first, count } => usize::try_from(choice.checked_sub(first)?).ok().filter(|&at| at < count),
            Open::Pieces(open) | Open::PiecesOf(_, open) | Open::Players(open) => {
                open.iter().position(|&one| one == choice)
            }
        }
    }

    pub fn topic(&self) -> Topic {
        match self.open {
            Open::Listed { .. } | Open::Numbers { .. } => Topic::Written,
            Open::Pieces(_) => Topic::Piece,
            Open::Players(_) => Topic::Player,
            Open::PiecesOf(seat, _) => Topic::PieceOf(seat),
        }
    }

    /// The open cells, if the piece that the roll is for is to be picked.
    #[inline]
    pub fn pieces(&self) -> Option<&'a [i64]> {
        if let Open::Pieces(cells) = self.open { Some(cells) } else { None }
    }

    /// An option's text, with the numbers for its placeholders; `None` if the option is a number or a cell.
    pub fn text(&self, index: usize) -> Option<(TextId, &'a [i64])> {
        let Open::Listed { menu, places, numbers } = self.open else { return None };
        let (option, earlier) = menu.options[..places[index] as usize].split_last()?;
        let first: usize = earlier.iter().map(|option| option.text.numbers.len()).sum();
        Some((option.text.text, &numbers[first..][..option.text.numbers.len()]))
    }
}

impl<C: Responder + ?Sized, S: Sink + ?Sized> Roll<'_, C, S> {
    /// The actions of the option that is picked; none if no option is open.
    #[inline(never)]
    pub(super) fn choose_option<'m>(&mut self, menu: &'m Menu, frame: usize) -> Acted<&'m [Action]> {
        let places = self.scratch.stack.len();
        self.work += menu.options.len() as u64 / 4;
        for (option, place) in menu.options.iter().zip(1..) {
            if option.condition.as_ref().map_or(Ok(true), |condition| self.holds(condition, frame))? {
                self.scratch.stack.push(place);
            }
        }
        let place = match self.scratch.stack[places..] {
            [] => return Ok(&[]),
            [only] => only,
            _ => {
                let question = self.push_all(&menu.question.numbers, frame)?;
                let texts = self.scratch.stack.len();
                for option in menu.options.iter().filter(|option| !option.text.numbers.is_empty()) {
                    self.push_all(&option.text.numbers, frame)?;
                }
                let stack = &self.scratch.stack;
                let offer = Offer {
                    seat: self.mover,
                    position: self.state.cell_of(self.piece),
                    site: menu.site,
                    state: self.state,
                    question: Some((menu.question.text, &stack[question..texts])),
                    open: Open::Listed { menu, places: &stack[places..question], numbers: &stack[texts..] },
                };
                put(&offer, self.responder, self.sink)?
            }
        };
        self.scratch.stack.truncate(places);
        let option = &menu.options[place as usize - 1];
        self.sink.tell(Fact::Entered(option.site));
        Ok(&option.actions)
    }

    #[inline(never)]
    pub(super) fn choose_number(&mut self, menu: &NumberMenu, frame: usize) -> Acted<i64> {
        let (first, last) = (self.number(&menu.bounds[0], frame)?, self.number(&menu.bounds[1], frame)?);
        if last <= first {
            return Ok(first);
        }
        if last.abs_diff(first) >= MAX_OPTIONS as u64 {
            return self.fail(Fault::TooManyNumbers(menu.site));
        }
        let question = self.push_all(&menu.question.numbers, frame)?;
        let offer = Offer {
            seat: self.mover,
            position: self.state.cell_of(self.piece),
            site: menu.site,
            state: self.state,
            question: Some((menu.question.text, &self.scratch.stack[question..])),
            open: Open::Numbers { first, count: (last - first) as usize + 1 },
        };
        let number = put(&offer, self.responder, self.sink)?;
        self.scratch.stack.truncate(question);
        Ok(number)
    }

    pub(super) fn choose_among(&mut self, open: Open, site: Site) -> Acted<i64> {
        let position = self.state.cell_of(self.piece);
        put(
            &Offer { seat: self.mover, site, state: self.state, position, question: None, open },
            self.responder,
            self.sink,
        )
    }

    /// Among the cells on the stack.
    #[inline]
    pub(super) fn choose_piece(&mut self) -> Acted<i64> {
        let (site, open) = (self.rules.settings.sites.pieces.unwrap_or_default(), Open::Pieces(&self.scratch.stack));
        let offer = Offer { seat: self.mover, site, state: self.state, position: self.from, question: None, open };
        put(&offer, self.responder, self.sink)
    }
}

#[inline(always)]
fn put(offer: &Offer, responder: &mut (impl Responder + ?Sized), sink: &mut (impl Sink + ?Sized)) -> Acted<i64> {
    let index = responder.choose(offer).ok_or(Stop::Halt)?;
    sink.tell(Fact::Chose(offer, index));
    Ok(offer.choice(index))
}
