//! Several games side by side.

use std::sync::Arc;

use super::jobs::Jobs;
use super::{Budget, MeasureOptions, Measures, Method, Plan, measure};
use crate::error::{Error, unless_cancelled};
use crate::exact::can_analyze;
use crate::explore::Monitor;
use crate::ir::{Rules, Trait};
use crate::play::check_player_count;
use crate::strategy::Skill;

/// Games side by side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compared {
    /// How many play.
    pub players: usize,
    /// Of each game, in order.
    pub variants: Vec<Measures>,
    /// Why all that have choices were simulated, if they were.
    pub notes: Vec<String>,
}

/// Each game has the name that an error gives it.
pub(crate) fn compare(
    games: &[(&str, &Arc<Rules>)],
    options: &MeasureOptions,
    monitor: &dyn Monitor,
) -> Result<Compared, Error> {
    let players = table_for(games, options.players)?;
    let measure_each = |plan: Plan| {
        let named = |index: usize, monitor: &dyn Monitor| {
            let (name, rules) = games[index];
            // Without choices, no strategy sets a solved game apart from a simulated one.
            let plan =
                if rules.traits.has(Trait::Chooses) { plan } else { Plan { method: Method::SolveOrSimulate, ..plan } };
            measure(rules, plan, monitor).map(Measures::from).map_err(|error| match error {
                Error::Usage(why) => Error::Usage(format!("{name}: {why}")),
                // Too many players are no fault of one game.
                Error::TooLarge(why) if can_analyze(rules, players, &[]) => Error::TooLarge(format!("{name}: {why}")),
                error => error,
            })
        };
        Jobs { task: "measuring each game", count: games.len(), may_overlap: plan.is_modest(), monitor }.run(&named)
    };
    let has_choices = games.iter().any(|(_, rules)| rules.traits.has(Trait::Chooses));
    let (variants, why) =
        Plan { games: games.len(), ..Plan::new(options, players) }.alike(has_choices, &measure_each)?;
    let notes = Vec::from_iter(why.map(|why| format!("{why}, so every variant with choices is simulated")));
    Ok(Compared { players, variants, notes })
}

/// How many play: those asked for, if every game allows them.
pub(crate) fn table_for(games: &[(&str, &Arc<Rules>)], players: Option<usize>) -> Result<usize, Error> {
    let players = players.unwrap_or_else(|| default_players(games.iter().map(|(_, rules)| &***rules)));
    for (name, rules) in games {
        check_player_count(rules, players).map_err(|why| Error::Usage(format!("{name}: {why}")))?;
    }
    Ok(players)
}

/// The first game's table, or the nearest that all allow.
fn default_players<'a>(games: impl Iterator<Item = &'a Rules> + Clone) -> usize {
    let first = games.clone().next().map_or(1, |rules| rules.settings.default_players().len());
    let at_most = games.clone().map(|rules| *rules.settings.players.end()).fold(first, usize::min);
    games.map(|rules| *rules.settings.players.start()).fold(at_most, usize::max)
}

/// The games as beginners play them, for a small part of the budget. There are no figures for a game without choices,
/// or one that is then too long or meets a fault; nor for any if `options` is for beginners already.
pub(crate) fn under_greedy(
    games: &[&Arc<Rules>],
    players: usize,
    options: &MeasureOptions,
    monitor: &dyn Monitor,
) -> Result<Vec<Option<Measures>>, Error> {
    /// About as many as are played unasked.
    const MOST_GAMES: u64 = 10_000;
    let is_greedy = options.skills.iter().all(|&skill| skill == Skill::Greedy) && !options.skills.is_empty();
    let Budget { states, work, .. } = options.budget;
    let options = MeasureOptions {
        skills: vec![Skill::Greedy],
        games: options.games.map(|games| games.min(MOST_GAMES)),
        budget: Budget { states: states / 4, work: work / 8, is_firm: true, mean_error: None },
        summary: true,
        must_solve: false,
        exact: false,
        ..options.clone()
    };
    let plan = Plan { games: games.len(), ..Plan::new(&options, players) };
    let job = |index: usize, monitor: &dyn Monitor| {
        if is_greedy || !games[index].traits.has(Trait::Chooses) {
            return Ok(None);
        }
        unless_cancelled(measure(games[index], plan, monitor).map(Measures::from))
    };
    Jobs { task: "playing greedily", count: games.len(), may_overlap: true, monitor }.run(&job)
}
