//! Every roll from every state that two games reach together, breadth first, so that a difference takes the fewest.

use hashbrown::HashSet;

use super::pair::{Difference, Evidence, Pair, Step, Stop};
use crate::explore::{Branching, Overrun, StateId, StateSet};
use crate::ir::CounterId;
use crate::script::Script;

const STATES_BETWEEN_REPORTS: usize = 1 << 10;

struct Reached {
    states: [StateId; 2],
    /// By which branch of which of these it was first reached.
    parent: u32,
    branch: u32,
}

struct PairWalk<'p, 'b> {
    pair: &'p mut Pair<'b>,
    branchings: [Branching<'b>; 2],
    sets: [StateSet; 2],
    reached: Vec<Reached>,
    /// For each state of the base, the first of the variant that was met with it. Few are met with others too.
    partners: Vec<StateId>,
    others: HashSet<[StateId; 2]>,
}

/// The plainest difference that was found, and whether that is all there is to find.
pub(super) fn walk(pair: &mut Pair) -> Result<(Option<Difference>, bool), Stop> {
    if let Some(difference) = pair.unlike_at_the_start() {
        return Ok((Some(difference), true));
    }
    let branchings = [0, 1].map(|side| Branching::new(pair.rules(side), pair.budget).telling_faces(pair.tells_faces));
    let sets = [0, 1].map(|side| {
        // A tally cannot change how its own game goes, but it can come to differ from its namesake.
        let is_tally = |ids: &[CounterId; 2]| !pair.rules(side).traits.decisive_counters[ids[side].0 as usize];
        let new = if pair.counters.iter().any(is_tally) { StateSet::with_tallies } else { StateSet::new };
        new(pair.engines[side].state())
    });
    let most_states = pair.budget.states / (sets[0].words() + sets[1].words()).div_ceil(2);
    let reached = vec![Reached { states: [0, 0], parent: 0, branch: 0 }];
    let mut walk = PairWalk { pair, branchings, sets, reached, partners: vec![0], others: HashSet::new() };
    let (mut found, mut from) = (None::<(usize, Difference)>, 0);
    let is_complete = loop {
        if is_settled(&found) || from == walk.reached.len() {
            break true;
        }
        if from % STATES_BETWEEN_REPORTS == 0
            && !walk.pair.budget.monitor.keep_going("comparing states", from as u64, None)
        {
            return Err(Overrun::Cancelled.into());
        }
        match walk.expand(from, &mut found) {
            Ok(()) if walk.reached.len() <= most_states => from += 1,
            Ok(()) | Err(Stop::Overrun(_)) => break is_settled(&found),
            Err(stop) => return Err(stop),
        }
    };
    let Some((at, last)) = found else { return Ok((None, is_complete)) };
    let scripts: Vec<_> = walk.scripts_to(at)?.into_iter().chain(last.scripts).collect();
    Ok((Some(Difference { rolls: scripts.len(), scripts, ..last }), is_complete))
}

/// Games that begin with other dice differ at once. Other odds are told only if nothing plainer can be.
fn is_settled(found: &Option<(usize, Difference)>) -> bool {
    found
        .as_ref()
        .is_some_and(|(at, found)| found.evidence < if *at == 0 { Evidence::Hidden } else { Evidence::Loaded })
}

impl PairWalk<'_, '_> {
    /// The base leads. The variant need do so only where it may take replies that the base does not.
    fn expand(&mut self, from: usize, found: &mut Option<(usize, Difference)>) -> Result<(), Stop> {
        let mut is_uneven = false;
        for lead in [0, 1] {
            self.branchings[lead].first_path();
            for branch in 0.. {
                let step = self.play(from, lead)?;
                is_uneven |= step.is_uneven;
                let is_plainer = |new: &Difference| found.as_ref().is_none_or(|(_, old)| new.evidence < old.evidence);
                if let Some(new) = step.difference.filter(|new| is_plainer(new))
                    && found.insert((from, *new)).1.evidence == Evidence::Plain
                {
                    return Ok(());
                }
                if step.goes_on && lead == 0 {
                    self.note(from as u32, branch);
                }
                if !self.branchings[lead].next_path() {
                    break;
                }
            }
            if !is_uneven {
                break;
            }
        }
        Ok(())
    }

    /// Keeps the states that the two games are in, unless they have been in them together before.
    fn note(&mut self, parent: u32, branch: u32) {
        let [old, new] = &mut self.sets;
        let states = [old.insert_whole(self.pair.engines[0].state()), new.insert_whole(self.pair.engines[1].state())];
        match self.partners.get(states[0] as usize) {
            Some(&partner) if partner == states[1] || !self.others.insert(states) => return,
            Some(_) => {}
            None => self.partners.push(states[1]),
        }
        self.reached.push(Reached { states, parent, branch });
    }

    #[inline]
    fn play(&mut self, from: usize, lead: usize) -> Result<Step, Stop> {
        for (side, engine) in self.pair.engines.iter_mut().enumerate() {
            self.sets[side].load(self.reached[from].states[side], engine.state_mut());
        }
        self.pair.step(lead, &mut self.branchings[lead])
    }

    /// These rolls were played once within the budget, and are not paid for again.
    fn scripts_to(&mut self, mut id: usize) -> Result<Vec<Script>, Stop> {
        let (work, mut scripts) = (std::mem::replace(&mut self.pair.budget.work, u64::MAX), vec![]);
        while id != 0 {
            let Reached { parent, branch, .. } = self.reached[id];
            id = parent as usize;
            self.branchings[0].first_path();
            for _ in 0..=branch {
                self.play(id, 0)?;
                self.branchings[0].next_path();
            }
            scripts.push(self.pair.replies.after(Script::default()));
        }
        self.pair.budget.work = work;
        scripts.reverse();
        Ok(scripts)
    }
}
