//! Which state leads to which, stored row by row.

use std::ops::Range;

use super::StateId;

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
