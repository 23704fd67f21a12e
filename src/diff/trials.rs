//! Random games of both at once, for a table that is too large to walk. They never show that there is no difference.

use super::pair::{Difference, Evidence, Pair, Stop};
use crate::check::longest_trial;
use crate::engine::Responder;
use crate::explore::Overrun;
use crate::play::Generator;
use crate::script::Script;

/// The plainest difference, by the fewest rolls of any game; and how many games there were.
///
/// `guide` is a difference that a lone player meets. In the first game every seat goes that way.
pub(super) fn try_games(pair: &mut Pair, mut guide: Option<&Difference>) -> Result<(Option<Difference>, u64), Stop> {
    let starts = pair.engines.each_ref().map(|engine| engine.state().clone());
    let players = starts[0].players();
    let longest = longest_trial(pair.rules(0), players);
    let (mut found, mut games) = (None::<Difference>, 0);
    loop {
        let plain = found.as_ref().filter(|found| found.evidence == Evidence::Plain);
        let most_rolls @ 1.. = plain.map_or(longest, |found| found.rolls - 1) else { return Ok((found, games)) };
        if !pair.budget.monitor.keep_going("trying games", games, None) {
            return Err(Overrun::Cancelled.into());
        }
        let (guide, mut luck) = (guide.take(), Generator::new(games));
        let lead = guide.map_or(games as usize % 2, |guide| guide.owner);
        pair.engines.iter_mut().zip(&starts).for_each(|(engine, start)| engine.state_mut().copy_from(start));
        // The others stop one roll short, so that what befalls the first seat does not befall them too.
        let route = guide.map_or(&[][..], |guide| &guide.scripts);
        let mut routes = vec![route[..route.len().saturating_sub(1)].iter(); players];
        routes[0] = route.iter();
        let mut script = Script::default();
        games += 1;
        for rolls in 1..=most_rolls {
            let mut guided = routes[pair.engines[lead].state().mover().index()].next().cloned();
            let step = match pair.step(lead, guided.as_mut().map_or(&mut luck as &mut dyn Responder, |script| script)) {
                Err(Stop::Overrun(_)) => return Ok((found, games)),
                step => step?,
            };
            if let Some(new) = step.difference
                && found.as_ref().is_none_or(|old| (new.evidence, rolls) < (old.evidence, old.rolls))
            {
                found = Some(Difference { rolls, scripts: [vec![script.clone()], new.scripts].concat(), ..*new });
            }
            if !step.goes_on {
                break;
            }
            script = pair.replies.after(script);
        }
    }
}
