//! Finds the shortest way to each rule that no test runs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::rules::{Rule, Untested, site_of};
use super::writing;
use crate::engine::{Engine, Fact, Seat, Sink, State, deal};
use crate::error::Error;
use crate::explore::{Budget, Leads, Monitor, Overrun, StateId, Walk};
use crate::ir::{Cell, Rules, Site};
use crate::play::tests_in_file::seat;
use crate::script::Script;

/// Where company matters, tables up to this size are tried.
const MOST_PLAYERS: usize = 4;
/// For each table: as much as a full check.
const WORK: u64 = 200_000_000;
const STATES: usize = 4_000_000;
/// In all the tests for one file.
const MOST_ROLLS: usize = 200_000;

/// Why some rules get no test.
pub(crate) enum WhyUntested {
    Unreachable,
    /// No table up to this size reaches them, though more may play.
    NeedsMoreThan(usize),
    PastTheBudget,
}

pub(crate) struct Suggestions {
    /// Tidy `test` blocks, each with a blank line before it.
    pub text: String,
    pub left: Vec<Rule>,
    pub why: WhyUntested,
}

pub(crate) fn suggest(rules: &Arc<Rules>, mut untested: Untested, monitor: &dyn Monitor) -> Result<Suggestions, Error> {
    let (fewest, most) = rules.settings.players.clone().into_inner();
    let largest = if rules.traits.company_matters() { most.min(MOST_PLAYERS).max(fewest) } else { fewest };
    let (mut tests, mut rolls, mut is_whole) = (BTreeMap::new(), 0, true);
    for players in fewest..=largest {
        let mut walk = Walk::new(Engine::new(rules, players), Budget { work: WORK, states: STATES, monitor });
        let mut search = Search::new(rules, &untested);
        is_whole &= search.run(&mut walk)?;
        let mut found: Vec<_> =
            untested.iter().filter_map(|rule| Some((rule, search.first_roll(rule.site)?))).collect();
        // What lies furthest, or innermost, is likeliest to run others on its way.
        found.sort_by_key(|&(rule, &(from, _))| Reverse((from, rule.site)));
        let fresh = walk.state(0).clone();
        for (rule, (from, last)) in found {
            if !untested.has(rule.site) {
                continue;
            } else if rolls > MOST_ROLLS {
                is_whole = false;
                break;
            }
            let (first, way) = walk.scripts_from_latest(*from, |state| placed_like(&fresh, state).is_like(state));
            rolls += way.len() + 1;
            let players = seating(rules, walk.state(first));
            let table = seat(rules, &players)?;
            let script = Script::joining(way.into_iter().chain([last.clone()]));
            let start = table.engine().clone();
            let (lines, played) =
                writing::record(table, &players, deal(start.clone(), script, &|site| site == rule.site))?;
            untested.strike((start, played));
            tests.insert(rule.site, (rule.in_words(rules), lines));
        }
    }
    let why = match () {
        _ if !is_whole => WhyUntested::PastTheBudget,
        _ if largest < most && rules.traits.company_matters() => WhyUntested::NeedsMoreThan(largest),
        _ => WhyUntested::Unreachable,
    };
    let mut taken = rules.tests.iter().map(|test| test.name.value.clone()).collect();
    let text = tests.values().map(|(name, lines)| writing::test(name, lines, &mut taken)).collect::<Result<_, _>>()?;
    Ok(Suggestions { text, left: untested.iter().collect(), why })
}

fn cells_of(state: &State, seat: Seat) -> Vec<Cell> {
    state.cells(seat).iter().map(|&cell| Cell(cell as u32)).collect()
}

/// The first state of a game with its pieces where they are in another, as `player` lines would set it up.
fn placed_like(fresh: &State, other: &State) -> State {
    let mut placed = fresh.clone();
    other.seats().for_each(|seat| placed.set_cells(seat, &cells_of(other, seat), Cell(0)));
    placed
}

/// Players are A, B and so on. Pieces on the start go without saying, unless that would leave no cell, and so mean
/// that they begin as usual.
fn seating(rules: &Rules, state: &State) -> Vec<(String, Vec<Cell>)> {
    let player = |seat: Seat| {
        let name = ('A'..='Z').nth(seat.index()).map_or_else(|| format!("P{}", seat.number()), String::from);
        let cells = cells_of(state, seat);
        let placed = cells.iter().copied().filter(|&cell| cell != rules.board.start).collect::<Vec<_>>();
        match placed.is_empty() && cells != rules.settings.first_cells {
            true => (name, vec![rules.board.start]),
            false => (name, placed),
        }
    };
    state.seats().map(player).collect()
}

/// Looks for the first roll that runs each untested rule.
struct Search<'a> {
    rules: &'a Rules,
    /// The explorer draws one card for all of a kind. This is that one, by any of them.
    examples: HashMap<Site, Site>,
    /// The state that each such roll starts from, and its script.
    found: HashMap<Site, (StateId, Script)>,
    missing: HashSet<Site>,
    /// What the roll in progress has run, of those that are missing.
    heard: Vec<Site>,
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules, untested: &Untested) -> Search<'a> {
        let cards = rules.decks.iter().flat_map(|deck| {
            let example = move |index| deck.cards[deck.kind_of(index).example as usize].site;
            deck.cards.iter().enumerate().map(move |(index, card)| (card.site, example(index)))
        });
        let examples: HashMap<Site, Site> = cards.collect();
        let missing = untested.iter().map(|rule| *examples.get(&rule.site).unwrap_or(&rule.site)).collect();
        Search { rules, examples, found: HashMap::new(), missing, heard: vec![] }
    }

    fn first_roll(&self, site: Site) -> Option<&(StateId, Script)> {
        self.found.get(self.examples.get(&site).unwrap_or(&site))
    }

    /// Returns whether all that can be found was.
    fn run(&mut self, walk: &mut Walk) -> Result<bool, Error> {
        let mut from = 0;
        while !self.missing.is_empty() && (from as usize) < walk.len() {
            let expansion = walk.expand(from, self, |search, branch| {
                // A roll that meets a fault is not played, so no test can pass by it.
                for site in search.heard.drain(..).filter(|_| !matches!(branch.leads, Leads::Fault(_))) {
                    if search.missing.remove(&site) {
                        search.found.insert(site, (from, branch.script()));
                    }
                }
            });
            match expansion {
                Ok(()) => from += 1,
                Err(Overrun::Cancelled) => return Err(Error::Cancelled),
                Err(Overrun::States | Overrun::Work) => return Ok(false),
            }
        }
        Ok(true)
    }
}

impl Sink for Search<'_> {
    #[inline]
    fn tell(&mut self, fact: Fact) {
        let is_missing = |site: &Site| self.missing.contains(site) && self.heard.last() != Some(site);
        let site = site_of(self.rules, fact).filter(is_missing);
        self.heard.extend(site);
    }
}
