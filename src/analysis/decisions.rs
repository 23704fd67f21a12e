//! The decisions of one roll in words, heard from the engine as it plays each branch.

use std::sync::Arc;

use serde::Serialize;

use super::situation::Situation;
use crate::engine::{Fact, Offer, Sink, State};
use crate::ir::{Rules, Site};
use crate::play::{Choice, OpenOption};
use crate::script::Script;
use crate::source::abridged;

pub(crate) struct Decision {
    /// Where the roll began.
    pub situation: Arc<Situation>,
    /// The same at the moment of choosing.
    pub now: Arc<Situation>,
    pub site: Site,
    /// The value of the roll's own throw, if that has been made.
    pub roll: Option<i64>,
    /// The index of that throw among those of `so_far`.
    pub own_throw: Option<usize>,
    pub so_far: Script,
    /// The texts of the options in `so_far`.
    pub chosen: Vec<String>,
    pub question: String,
    pub options: Vec<Rated>,
    /// The index of the option that `best` takes.
    pub played: usize,
}

#[derive(Default, Serialize)]
pub(crate) struct Rated {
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
pub(super) struct Listener<'a> {
    rules: &'a Rules,
    player: &'a str,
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
    chosen: Vec<String>,
    roll: Option<i64>,
    own_throw: Option<usize>,
}

impl<'a> Listener<'a> {
    pub fn new(
        rules: &'a Rules,
        player: &'a str,
        start: &'a State,
        has_room: &'a dyn Fn(usize, usize) -> bool,
    ) -> Self {
        let (situation, (heard, branch, last_path)) = (Arc::new(Situation::new(rules, start)), Default::default());
        Listener { rules, player, start, situation, has_room, heard, bytes: 0, branch, last_path }
    }

    pub fn next_branch(&mut self) {
        self.last_path = std::mem::take(&mut self.branch).path;
    }

    fn keep(&mut self, offer: &Offer) {
        /// Generously, for each reply that led here.
        const REPLY_BYTES: usize = 100;
        let BranchSoFar { ref script, ref path, ref chosen, roll, own_throw } = self.branch;
        let Choice { question, options, replies: so_far, .. } =
            Choice::new(self.rules, self.player, offer, script.clone());
        let option_bytes: usize = options.iter().map(|option| size_of::<Rated>() + option.text.len()).sum();
        self.bytes += size_of::<Decision>() + question.len() + REPLY_BYTES * path.len() + option_bytes;
        let (situation, is_unchanged) = (self.situation.clone(), offer.state.is_like(self.start));
        let now = if is_unchanged { situation.clone() } else { Arc::new(Situation::new(self.rules, offer.state)) };
        let options = options.into_iter().map(|OpenOption { choice, text }| Rated { choice, text, ..Rated::default() });
        let (site, chosen, options) = (offer.site, chosen.clone(), options.collect());
        self.heard.push(Decision {
            situation,
            now,
            site,
            roll,
            own_throw,
            so_far,
            chosen,
            question,
            options,
            played: 0,
        });
    }
}

impl Sink for Listener<'_> {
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
            Fact::Asked(_, yes) => {
                branch.script.add_answer(yes);
                branch.path.push(yes.into());
            }
            Fact::Chose(offer, index) => {
                let is_new = self.last_path.len() <= branch.path.len() || !self.last_path.starts_with(&branch.path);
                if is_new && (self.has_room)(self.heard.len(), self.bytes) {
                    self.keep(offer);
                }
                let OpenOption { choice, text } = OpenOption::new(self.rules, self.player, offer, index);
                self.branch.script.add_choice(choice);
                self.branch.path.push(choice);
                self.branch.chosen.push(abridged(&text, 80).into());
            }
            _ => {}
        }
    }
}
