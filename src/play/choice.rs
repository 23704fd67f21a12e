//! A decision as it is put to a player, in words.

use serde::Serialize;

use super::text_key;
use crate::diagnostic::{join, quoted};
use crate::engine::{Offer, Topic};
use crate::ir::Rules;
use crate::language::{Language, say};
use crate::script::{Pick, Script};
use crate::source::{abridged, one_line};

/// A `choose` or a `chosen` that a player must decide, or which of their pieces a roll is for. It has two open options
/// or more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// Who decides.
    pub player: String,
    /// The cell of their piece at this point of the roll; until one is picked, of the foremost that is not home.
    pub position: u32,
    /// The question, with its placeholders filled in.
    pub question: String,
    /// The options that are open, in order.
    pub options: Vec<OpenOption>,
    /// Whether a piece is to be picked. The options are then cells, from the highest.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub picks_piece: bool,
    /// The other player, if one of that player's pieces is to be chosen. The options are then cells of their route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<String>,
    /// What this roll has been given up to here, with its choices as numbers.
    #[serde(skip)]
    pub(crate) replies: Script,
    #[serde(skip)]
    pub(crate) is_of_a_number: bool,
}

/// One thing that a player may pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OpenOption {
    /// What picks it: its place as it is written, from 1; the number that it is; the cell of the piece; or the seat
    /// of the player, from 1.
    pub choice: i64,
    /// Its text, with its placeholders filled in; its number; or the player's name.
    pub text: String,
}

impl OpenOption {
    pub(crate) fn new(rules: &Rules, names: &[String], offer: &Offer, index: usize) -> OpenOption {
        let choice = offer.choice(index);
        let text = match offer.text(index) {
            Some((text, numbers)) => rules.text(text).phrase(&names[offer.seat.index()], numbers),
            None if offer.topic() == Topic::Player => names[choice as usize - 1].clone(),
            None => choice.to_string(),
        };
        OpenOption { choice, text }
    }
}

impl Choice {
    pub(crate) fn new(rules: &Rules, names: &[String], offer: &Offer, replies: Script) -> Choice {
        let (player, language) = (&names[offer.seat.index()], rules.settings.language);
        let rival = if let Topic::PieceOf(seat) = offer.topic() { Some(&names[seat.index()]) } else { None };
        Choice {
            player: player.clone(),
            position: offer.position.0,
            question: match (offer.question, rival) {
                (Some((text, numbers)), _) => rules.text(text).phrase(player, numbers),
                (None, Some(rival)) => say!(language, "which-piece-of", player = one_line(rival)),
                (None, None) if offer.topic() == Topic::Player => say!(language, "which-player"),
                (None, None) => say!(language, "which-piece"),
            },
            options: (0..offer.count()).map(|index| OpenOption::new(rules, names, offer, index)).collect(),
            picks_piece: offer.topic() == Topic::Piece,
            rival: rival.cloned(),
            replies,
            is_of_a_number: offer.text(0).is_none() && offer.topic() != Topic::Player,
        }
    }

    /// Whether the options are cells of pieces, the player's own or another's.
    pub(crate) fn is_of_a_cell(&self) -> bool {
        self.picks_piece || self.rival.is_some()
    }

    /// The faces of each throw of this roll so far. In `before roll` the roll's own is still to come.
    pub fn throws(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.replies.throws()
    }

    /// The answers of this roll so far.
    pub fn answers(&self) -> &[bool] {
        self.replies.answers_left()
    }

    /// The earlier choices of this roll.
    pub fn choices(&self) -> impl ExactSizeIterator<Item = i64> {
        self.replies.numbers_chosen()
    }

    /// The index of the first open option that is meant.
    pub(crate) fn find(&self, pick: &Pick) -> Option<usize> {
        match pick {
            Pick::Number(number) => self.options.iter().position(|option| option.choice == *number),
            Pick::Text(text) if self.is_of_a_cell() && text_key(text) == "start" => self.find(&Pick::Number(0)),
            Pick::Text(text) if self.is_of_a_number => self.find(&Pick::Number(text.trim().parse().ok()?)),
            Pick::Text(text) => {
                let wanted = text_key(text);
                self.options.iter().position(|option| text_key(&option.text) == wanted)
            }
        }
    }

    /// What is open, as in `1 "Roll" or 2 "Hold"`.
    pub(crate) fn in_words(&self) -> String {
        const MOST_NAMED: usize = 12;
        if self.is_of_a_cell() {
            let which = if self.picks_piece { "move" } else { "be chosen" };
            return format!("the cell of a piece that can {which}: {}", self.cells_in_words(Language::ENGLISH));
        }
        if let (true, [first, .., last]) = (self.is_of_a_number, &self.options[..]) {
            return format!("a number from {} to {}", first.choice, last.choice);
        }
        let named = self.options.iter().take(MOST_NAMED);
        let named = named.map(|option| format!("{} \"{}\"", option.choice, abridged(&one_line(&option.text), 80)));
        let others = self.options.len().saturating_sub(MOST_NAMED);
        join(named.chain((others > 0).then(|| format!("{others} more"))), "or")
    }

    /// Those of the pieces that can be picked.
    pub(crate) fn cells_in_words(&self, language: Language) -> String {
        let start = say!(language, "prompt-start-cell");
        language.any_of(self.options.iter().map(|option| if option.choice == 0 { &start } else { &option.text }))
    }

    /// For a pick that is not open.
    pub(crate) fn objection_to(&self, pick: &Pick) -> String {
        let pick = match pick {
            Pick::Number(number) => number.to_string(),
            Pick::Text(text) => quoted(text),
        };
        let (player, question) = (one_line(&self.player), abridged(&self.question, 200));
        format!("{player} cannot choose {pick}: \"{question}\" takes {}", self.in_words())
    }
}
