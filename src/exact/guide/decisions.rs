//! The decisions of one roll in words, heard from the engine as it plays each branch.

use std::sync::Arc;

use serde::Serialize;

use super::situation::Situation;
use crate::engine::{Fact, Offer, Purpose, Sink, State};
use crate::ir::{Rules, Site};
use crate::play::{Choice, OpenOption};
use crate::script::Script;
use crate::source::abridged;

pub(crate) struct Decision {
    /// Where the roll began.
    pub situation: Arc<Situation>,
    /// The same at the moment of choosing.
    pub now: Arc<Situation>,
    /// The cell on which the piece began the roll; until one is picked, that of the foremost that is not home.
    pub from: u32,
    /// Its cell at the moment of choosing.
    pub position: u32,
    pub picks_piece: bool,
    pub site: Site,
    /// The value of the roll's own throw, if that has been made; or the length of an extra move.
    pub roll: Option<i64>,
    /// The index of that throw among those of `so_far`.
    pub own_throw: Option<usize>,
    pub so_far: Script,
    /// The throws of `so_far` that are draws: the index of each, and its card's text.
    pub drawn: Vec<(usize, String)>,
    /// The texts of the options in `so_far`, but for that of a piece.
    pub chosen: Vec<String>,
    pub question: String,
    pub options: Vec<RatedOption>,
    /// The index of the option that `best` takes.
    pub played: usize,
}

#[derive(Default, Serialize)]
pub(crate) struct RatedOption {
    pub choice: i64,
    pub text: String,
    pub best: bool,
    pub win: f64,
    /// The chance of winning less that of losing.
    pub value: f64,
    /// For a lone player who is then certain to finish.
    pub turns: Option<f64>,
}

/// Keeps each decision the first time that it is put, without its figures.
pub(super) struct DecisionRecorder<'a> {
    rules: &'a Rules,
    names: &'a [String],
    start: &'a State,
    situation: Arc<Situation>,
    /// Given how many decisions have been kept, and their bytes.
    has_room: &'a dyn Fn(usize, usize) -> bool,
    pub heard: Vec<Decision>,
    pub bytes: usize,
    branch: BranchSoFar,
    last_path: Vec<i64>,
}

#[derive(Default)]
struct BranchSoFar {
    script: Script,
    /// The same as numbers, in the order in which they came.
    path: Vec<i64>,
    drawn: Vec<(usize, String)>,
    chosen: Vec<String>,
    picked: Option<u32>,
    roll: Option<i64>,
    own_throw: Option<usize>,
}

impl<'a> DecisionRecorder<'a> {
    pub fn new(
        rules: &'a Rules,
        names: &'a [String],
        start: &'a State,
        has_room: &'a dyn Fn(usize, usize) -> bool,
    ) -> Self {
        let (situation, (heard, branch, last_path)) = (Arc::new(Situation::new(rules, start)), Default::default());
        DecisionRecorder { rules, names, start, situation, has_room, heard, bytes: 0, branch, last_path }
    }

    pub fn next_branch(&mut self) {
        self.last_path = std::mem::take(&mut self.branch).path;
    }

    fn keep(&mut self, offer: &Offer) {
        /// Generously, for each reply that led here.
        const REPLY_BYTES: usize = 100;
        let BranchSoFar { ref script, ref path, ref drawn, ref chosen, picked, roll, own_throw } = self.branch;
        let Choice { question, options, position, picks_piece, replies: so_far, .. } =
            Choice::new(self.rules, self.names, offer, script.clone());
        let option_bytes: usize = options.iter().map(|option| size_of::<RatedOption>() + option.text.len()).sum();
        self.bytes += size_of::<Decision>() + question.len() + REPLY_BYTES * path.len() + option_bytes;
        let (situation, is_unchanged) = (self.situation.clone(), offer.state.is_like(self.start));
        let now = if is_unchanged { situation.clone() } else { Arc::new(Situation::new(self.rules, offer.state)) };
        self.bytes += now.bytes();
        let from = picked.unwrap_or(self.rules.board.foremost(self.start.cells(offer.seat)).0);
        let options = options.into_iter().map(|OpenOption { choice, text }| RatedOption {
            choice,
            text,
            ..RatedOption::default()
        });
        let (site, chosen, options) = (offer.site, chosen.clone(), options.collect());
        self.heard.push(Decision {
            situation,
            now,
            from,
            position,
            picks_piece,
            site,
            roll,
            own_throw,
            so_far,
            drawn: drawn.clone(),
            chosen,
            question,
            options,
            played: 0,
        });
    }
}

impl Sink for DecisionRecorder<'_> {
    fn tell(&mut self, fact: Fact) {
        let branch = &mut self.branch;
        if let Fact::Rolled(_, value) = fact {
            (branch.roll, branch.own_throw) = (Some(value), Some(branch.script.throws().len()));
        }
        match fact {
            Fact::Rolled(faces, _) | Fact::Threw(_, faces, _) => {
                branch.script.add_throw(faces);
                branch.path.extend(faces.iter().map(|&face| i64::from(face)));
            }
            Fact::Drew { deck, card, numbers, purpose, .. } => {
                if purpose == Purpose::Dice {
                    branch.script.forget_last_throw();
                }
                let player = &self.names[self.start.mover().index()];
                let text = self.rules.text(self.rules.deck(deck).cards[card].text.text).phrase(player, numbers);
                // Any question of a deck stands for all the others.
                let text = if purpose == Purpose::Question { "".into() } else { abridged(&text, 80) };
                branch.drawn.push((branch.script.throws().len(), text.into()));
                branch.script.add_draw(card);
                branch.path.push(card as i64);
            }
            Fact::MovesExtra(length) => branch.roll = Some(length),
            Fact::Picked(cell) => branch.picked = Some(cell.0),
            Fact::Asked(_, yes) => {
                branch.script.add_answer(yes);
                branch.path.push(yes.into());
            }
            Fact::Chose(offer, index) => {
                let is_new = self.last_path.len() <= branch.path.len() || !self.last_path.starts_with(&branch.path);
                if is_new && (self.has_room)(self.heard.len(), self.bytes) {
                    self.keep(offer);
                }
                let OpenOption { choice, text } = OpenOption::new(self.rules, self.names, offer, index);
                self.branch.script.add_choice(choice);
                self.branch.path.push(choice);
                self.branch.chosen.extend(offer.pieces().is_none().then(|| abridged(&text, 80).into()));
            }
            _ => {}
        }
    }
}
