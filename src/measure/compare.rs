//! Several games side by side.

use std::sync::Arc;

use super::{MeasureOptions, Measures, Plan, measure};
use crate::error::Error;
use crate::exact::can_analyze;
use crate::explore::Monitor;
use crate::ir::{Rules, Trait};
use crate::play::check_player_count;

/// Games side by side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compared {
    /// How many play.
    pub players: usize,
    /// Of each game, in order.
    pub variants: Vec<Measures>,
    /// Why all were simulated, if they were.
    pub notes: Vec<String>,
}

/// Each game has the name that an error gives it.
pub(crate) fn compare(
    games: &[(&str, &Arc<Rules>)],
    options: &MeasureOptions,
    monitor: &dyn Monitor,
) -> Result<Compared, Error> {
    let fewest = games.iter().map(|(_, rules)| *rules.settings.players.start()).max();
    let players = options.players.or(fewest).unwrap_or(1);
    let measure_each = |plan: Plan| {
        let named = |&(name, rules): &(&str, &Arc<Rules>)| {
            let figures = check_player_count(rules, players).and_then(|()| measure(rules, plan, monitor));
            figures.map(Measures::from).map_err(|error| match error {
                Error::Usage(why) => Error::Usage(format!("{name}: {why}")),
                // Too many players are no fault of one game.
                Error::TooLarge(why) if can_analyze(rules, players, &[]) => Error::TooLarge(format!("{name}: {why}")),
                error => error,
            })
        };
        games.iter().map(named).collect()
    };
    let has_choices = games.iter().any(|(_, rules)| rules.traits.has(Trait::Chooses));
    let (variants, why) =
        Plan { games: games.len(), ..Plan::new(options, players) }.alike(has_choices, &measure_each)?;
    let notes = Vec::from_iter(why.map(|why| format!("{why}, so every variant is simulated")));
    Ok(Compared { players, variants, notes })
}
