//! Which state leads to which, stored row by row.

use std::ops::Range;

use super::StateId;

#[derive(Clone)]
pub(crate) struct Graph {
    /// Where each state's edges begin in `targets`, and where the last one's end.
    pub starts: Vec<u32>,
    pub targets: Vec<StateId>,
}

impl Default for Graph {
    fn default() -> Graph {
        Graph { starts: vec![0], targets: vec![] }
    }
}

impl Graph {
    /// The states that have their row.
    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    /// Closes the row of the next state, which holds the targets pushed since the last call.
    #[inline]
    pub fn end_row(&mut self) {
        self.starts.push(self.targets.len() as u32);
    }

    #[inline]
    pub fn edges(&self, state: usize) -> Range<usize> {
        self.starts[state] as usize..self.starts[state + 1] as usize
    }

    #[inline]
    pub fn row(&self, state: usize) -> &[StateId] {
        &self.targets[self.edges(state)]
    }

    /// Brings some rows into the cache. No read waits for that of another row, so the waits overlap.
    #[inline]
    pub fn fetch(&self, states: &[StateId]) {
        let ends = |&state: &StateId| self.row(state as usize).first().zip(self.row(state as usize).last());
        std::hint::black_box(states.iter().filter_map(ends).fold(0, |all, (first, last)| all ^ first ^ last));
    }

    /// Cuts the rows from this one on into runs, each of which has so many targets or more, but for the last.
    pub fn runs(&self, mut first: usize, targets: usize) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let enough = self.starts[first] as usize + targets;
            let end = self.starts.partition_point(|&start| (start as usize) < enough).min(self.rows());
            (first < end).then(|| std::mem::replace(&mut first, end)..end)
        })
    }

    /// Takes the other targets out of their rows.
    pub fn retain(&mut self, is_kept: impl Fn(StateId) -> bool) {
        let (mut edge, mut kept) = (0, 0);
        for end in &mut self.starts[1..] {
            kept += self.targets[edge..*end as usize].iter().filter(|&&to| is_kept(to)).count() as u32;
            edge = std::mem::replace(end, kept) as usize;
        }
        self.targets.retain(|&to| is_kept(to));
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.targets.clear();
    }

    /// The sets of states that all lead to each other, one in each row. Each comes after those that it leads to.
    ///
    /// This is Tarjan's search with one number for each state, after Pearce. Targets without a row are left out.
    pub fn components(&self) -> Graph {
        const DONE: u32 = u32::MAX;
        let mut components = Graph { targets: Vec::with_capacity(self.rows()), ..Graph::default() };
        // For a state that has been met, the earliest meeting that it is known to lead back to.
        let (mut earliest, mut met) = (vec![0; self.rows()], 0);
        let (mut path, mut waiting) = (Vec::<(StateId, u32, u32)>::new(), Vec::<StateId>::new());
        for root in 0..self.rows() {
            let mut next = Some(root).filter(|&root| earliest[root] == 0);
            loop {
                if let Some(state) = next.take() {
                    met += 1;
                    earliest[state] = met;
                    path.push((state as StateId, self.starts[state], met));
                }
                let Some((state, edge, own)) = path.last_mut() else { break };
                let (state, end) = (*state as usize, self.starts[*state as usize + 1]);
                while *edge < end && next.is_none() {
                    let target = self.targets[*edge as usize] as usize;
                    match earliest.get(target).copied().unwrap_or(DONE) {
                        0 => next = Some(target),
                        known => (earliest[state], *edge) = (earliest[state].min(known), *edge + 1),
                    }
                }
                if next.is_some() {
                    continue;
                }
                waiting.push(state as StateId);
                if earliest[state] == *own {
                    let others = waiting.iter().rposition(|&other| earliest[other as usize] < *own);
                    for member in waiting.drain(others.map_or(0, |last| last + 1)..) {
                        earliest[member as usize] = DONE;
                        components.targets.push(member);
                    }
                    components.end_row();
                }
                path.pop();
            }
        }
        components
    }

    /// The [components](Graph::components), with each in order of falling progress. Most edges then lead backwards.
    pub fn furthest_first(&self, progress: impl Fn(usize) -> u32) -> Graph {
        let mut components = self.components();
        let mut keys = vec![];
        for component in 0..components.rows() {
            let members = components.edges(component);
            let members = &mut components.targets[members];
            // States that were found one after the other lead to states that were, which the caches like.
            keys.extend(members.iter().map(|&state| u64::from(!progress(state as usize)) << 32 | u64::from(state)));
            keys.sort_unstable();
            members.iter_mut().zip(keys.drain(..)).for_each(|(member, key)| *member = key as StateId);
        }
        components
    }

    /// Marks every state from which a marked one can be reached. `marked` covers all targets, with a row or not.
    pub fn mark_backwards(&self, marked: &mut [bool]) {
        // Most edges lead to later states, so sweeps from the end leave little for the reversed graph.
        let mut left = marked[..self.rows()].iter().filter(|&&marked| !marked).count();
        loop {
            let mut found = 0;
            for state in (0..self.rows()).rev() {
                if !marked[state] && self.row(state).iter().any(|&target| marked[target as usize]) {
                    marked[state] = true;
                    found += 1;
                }
            }
            left -= found;
            if found == 0 || left == 0 {
                return;
            }
            if found < left.min(self.rows() - left) / 4 {
                break;
            }
        }
        let unmarked = (0..self.rows()).filter(|&state| !marked[state]);
        let mut reversed: Vec<(StateId, StateId)> =
            unmarked.flat_map(|state| self.row(state).iter().map(move |&target| (target, state as StateId))).collect();
        reversed.sort_unstable();
        let mut pending: Vec<StateId> =
            reversed.iter().filter(|(target, _)| marked[*target as usize]).map(|&(_, state)| state).collect();
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut marked[state as usize], true) {
                let first = reversed.partition_point(|&(target, _)| target < state);
                pending.extend(
                    reversed[first..].iter().take_while(|(target, _)| *target == state).map(|&(_, source)| source),
                );
            }
        }
    }
}
