//! Orders things that use each other (effects, constants or jumps) so that the used come first, and finds the cycles.

/// A longer cycle is shown in part.
const MOST_SHOWN: usize = 8;

pub(super) struct Cycle {
    /// Its first members, each with which of its uses leads on.
    pub links: Vec<(usize, usize)>,
    is_cut_short: bool,
}

impl Cycle {
    /// As in `a -> b -> a`.
    pub fn path(&self, name: impl Fn(usize) -> String) -> String {
        let names = self.links.iter().map(|&(member, _)| name(member));
        let names: Vec<String> = names.chain(self.is_cut_short.then(|| "…".into())).collect();
        format!("{} -> {}", names.join(" -> "), names[0])
    }
}

#[derive(Clone, Copy)]
enum Visit {
    New,
    /// On the path that is being followed, at this position.
    Open(usize),
    Done,
}

/// `used(a, n)` is the nth thing that `a` uses. The walk has a stack of its own, since a chain may be of any length.
pub(super) fn used_first(count: usize, used: impl Fn(usize, usize) -> Option<usize>) -> (Vec<usize>, Vec<Cycle>) {
    let (mut order, mut cycles) = (Vec::with_capacity(count), vec![]);
    let (mut visits, mut begins_a_cycle) = (vec![Visit::New; count], vec![false; count]);
    // Each member of the path, and how many of its uses have been followed.
    let mut path = vec![];
    for root in 0..count {
        path.extend(matches!(visits[root], Visit::New).then_some((root, 0)));
        while let Some(&(member, followed)) = path.last() {
            let position = path.len() - 1;
            visits[member] = Visit::Open(position);
            path[position].1 += 1;
            match used(member, followed).map(|next| (next, visits[next])) {
                Some((next, Visit::New)) => path.push((next, 0)),
                Some((next, Visit::Open(start))) if !std::mem::replace(&mut begins_a_cycle[next], true) => {
                    let links = path[start..].iter().take(MOST_SHOWN).map(|&(member, followed)| (member, followed - 1));
                    cycles.push(Cycle { links: links.collect(), is_cut_short: path.len() - start > MOST_SHOWN });
                }
                Some(_) => {}
                None => {
                    visits[member] = Visit::Done;
                    order.push(member);
                    path.pop();
                }
            }
        }
    }
    (order, cycles)
}
