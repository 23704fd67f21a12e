//! What a variant changes: which rules, and whether any rolls tell it from its base.
//!
//! Two games play alike if every script leaves them standing the same, and is as likely in one as in the other. A
//! difference comes from rolls that the engine played in both, and has a witness.

mod changes;
mod meaning;
mod pair;
mod replies;
mod rules;
mod search;
mod trials;
mod walk;

use std::sync::Arc;

pub use changes::{Change, ChangeKind};
use search::Found;

use crate::diagnostic::{Witness, count};
use crate::error::{Error, unless_cancelled};
use crate::explore::Monitor;
use crate::ir::Rules;
use crate::measure::{self, MeasureOptions, Measures};

/// How a variant differs from its base, from [`Game::diff`](crate::Game::diff).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diff {
    /// How many play.
    pub players: usize,
    /// The rules that were added, removed and replaced.
    pub changes: Vec<Change>,
    /// How many more there are, if the list grew too long.
    pub unlisted: usize,
    /// Rolls that tell the two apart; `None` if they play alike.
    pub parting: Option<Parting>,
    /// `false` if no such rolls were found, but there may be some.
    pub proved: bool,
    /// How many random games were played in search of them.
    pub games_tried: u64,
    /// The length and fairness of the base and of the variant, where a game could be measured.
    pub figures: [Option<Measures>; 2],
    /// What to bear in mind about the figures.
    pub notes: Vec<String>,
}

/// Where two games part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parting {
    /// The way there.
    pub witness: Witness,
    /// How many rolls that is.
    pub rolls: usize,
    /// Whether it is sure that fewer would not do.
    pub is_fewest: bool,
    /// What is then so in the base, and what in the variant.
    pub then: [String; 2],
}

/// The base and the variant, each with the name that errors and notes give it.
pub(crate) type Named<'a> = [(&'a str, &'a Arc<Rules>); 2];

/// All but the figures.
pub(crate) fn diff(
    games: Named,
    players: Option<usize>,
    most_changes: usize,
    monitor: &dyn Monitor,
) -> Result<Diff, Error> {
    let (players, both) = (measure::table_for(&games, players)?, games.map(|(_, rules)| rules));
    let listed = both.map(|game| rules::RuleList::of(game));
    let found = match listed[0].plays_as(&listed[1]) {
        true => Found::Alike,
        false => search::search(both, players, monitor)?,
    };
    let (changes, unlisted) = changes::between(&listed, most_changes);
    let (parting, proved, games_tried) = match found {
        Found::Alike => (None, true, 0),
        Found::Tried(games) => (None, false, games),
        Found::Apart(parting) => (Some(*parting), true, 0),
    };
    Ok(Diff { players, changes, unlisted, parting, proved, games_tried, figures: [None, None], notes: vec![] })
}

impl Diff {
    /// Whether no rolls were found that tell the two apart.
    pub fn plays_alike(&self) -> bool {
        self.parting.is_none()
    }

    /// Whether they play alike, in a sentence.
    pub fn verdict(&self) -> String {
        let players = count(self.players, "player");
        match &self.parting {
            None if self.proved => format!("They play alike, which is proved for {players}."),
            None => format!(
                "No difference in play was found, but that was only tried for {players}, on {}.",
                count(self.games_tried, "random game")
            ),
            Some(Parting { rolls: 0, .. }) => "They differ before the first roll.".into(),
            Some(Parting { rolls, is_fewest: true, .. }) => {
                format!("They play differently: {} can show it, and no fewer.", count(rolls, "roll"))
            }
            Some(Parting { rolls, .. }) => {
                format!("They play differently: {} can show it, and perhaps fewer.", count(rolls, "roll"))
            }
        }
    }

    /// Adds the figures. A game that meets a fault, or is too long to play, gets a note in their place.
    pub(crate) fn measure(
        &mut self,
        games: Named,
        options: &MeasureOptions,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        let options = options.clone().players(self.players);
        let different = &games[..if self.plays_alike() && self.proved { 1 } else { 2 }];
        match measure::compare(different, &options, monitor) {
            Ok(compared) => {
                self.figures = [compared.variants.first().cloned(), compared.variants.last().cloned()];
                self.notes = compared.notes;
            }
            Err(error @ Error::TooLarge(_)) if !options.must_solve => self.notes.push(format!("no figures: {error}")),
            Err(Error::Rules(_)) => {
                for (game, figures) in games.into_iter().zip(&mut self.figures) {
                    let alone = measure::compare(&[game], &options, monitor);
                    let fault = if let Err(Error::Rules(faults)) = &alone { faults.iter().next() } else { None };
                    self.notes.extend(fault.map(|fault| format!("{} has a fault: {}", game.0, fault.message())));
                    *figures = unless_cancelled(alone)?.and_then(|mut alone| alone.variants.pop());
                }
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
