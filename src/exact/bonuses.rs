//! The rolls after which the same turn goes on, in an order that lets one pass follow nearly all of them.

use super::chain::Chain;

struct Bonus {
    to: u32,
    /// How often it is made for each arrival on its row, where rolls that lead back to that row give further tries.
    times: f64,
}

#[derive(Default)]
pub(super) struct Bonuses {
    /// Each row that has any, and how many. Except in a ring, a row comes before those that it leads to.
    rows: Vec<(u32, u32)>,
    bonuses: Vec<Bonus>,
    /// By row, the arrivals that have yet to be followed.
    unfollowed: Vec<f64>,
}

impl Bonuses {
    /// `None` if every roll ends a turn.
    pub fn of(chain: &Chain) -> Option<Bonuses> {
        chain.links.iter().find(|link| link.is_bonus())?;
        let mut all = Bonuses::default();
        for row in finishing_order(chain).into_iter().rev() {
            // A sum, since one minus the chance of staying could lose every digit.
            let leaves = chain.links_from(row).filter(|&(to, link)| to != row || !link.is_bonus());
            let (leaving, before) = (leaves.map(|(_, link)| link.chance).sum::<f64>(), all.bonuses.len());
            let bonuses = chain.links_from(row).filter(|(_, link)| link.is_bonus());
            all.bonuses.extend(bonuses.map(|(to, link)| Bonus { to: to as u32, times: link.chance / leaving }));
            all.rows.extend(Some((row as u32, (all.bonuses.len() - before) as u32)).filter(|&(_, count)| count > 0));
        }
        Some(all)
    }

    /// The work of one pass.
    pub fn len(&self) -> usize {
        self.bonuses.len()
    }

    pub fn begin_turn(&mut self, arrivals: &[f64]) {
        arrivals.clone_into(&mut self.unfollowed);
    }

    /// Adds to each row's arrivals those by a bonus roll. Returns the chance that a further pass has to follow.
    pub fn pass(&mut self, arrivals: &mut [f64]) -> f64 {
        let mut bonuses = self.bonuses.iter();
        for &(row, count) in &self.rows {
            let here = self.unfollowed[row as usize];
            for &Bonus { to, times } in bonuses.by_ref().take(count as usize) {
                arrivals[to as usize] += here * times;
                self.unfollowed[to as usize] += here * times;
            }
            self.unfollowed[row as usize] = 0.0;
        }
        self.rows.iter().map(|&(row, _)| self.unfollowed[row as usize]).sum()
    }
}

/// The rows in the order that a depth-first search along bonus rolls is done with them.
fn finishing_order(chain: &Chain) -> Vec<usize> {
    let (mut order, mut seen, mut path) = (vec![], vec![false; chain.rows()], vec![]);
    let mut is_new = |row: usize| !std::mem::replace(&mut seen[row], true);
    for root in 0..chain.rows() {
        path.extend(is_new(root).then(|| (root, chain.links_from(root))));
        while let Some((row, links)) = path.last_mut() {
            match links.find(|&(to, link)| link.is_bonus() && is_new(to)) {
                Some((to, _)) => path.push((to, chain.links_from(to))),
                None => {
                    order.push(*row);
                    path.pop();
                }
            }
        }
    }
    order
}
