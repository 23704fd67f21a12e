//! Where an option of a choice would take a piece. The engine plays it on a copy of the table, with no dice, cards or
//! answers beyond those that the roll has had, so this tells nothing that the players could not work out.

use serde::Serialize;

use super::{Choice, Event, EventKind, Table};

/// A longer way is told by its end alone.
const LONGEST_PATH: usize = 200;

#[derive(Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Landing {
    choice: i64,
    /// Whose piece it is.
    player: String,
    from: u32,
    to: u32,
    /// The cells after `from`, as in the events.
    path: Vec<u32>,
    /// The roll would wait there for a throw, a card, an answer or another choice.
    waits: bool,
}

fn moves(events: &[Event]) -> impl Iterator<Item = (&str, u32, &[u32])> {
    events.iter().filter_map(|event| {
        use EventKind::{Bounce, Ladder, Overshoot, Sent, Snake, Step};
        match event.kind {
            Step { from, .. }
            | Sent { from, .. }
            | Bounce { from, .. }
            | Overshoot { from, .. }
            | Snake { from, .. }
            | Ladder { from, .. } => Some((event.player.as_deref()?, from, &*event.path)),
            _ => None,
        }
    })
}

impl Table {
    /// `so_far` are the events of the roll that waits for the choice. `None` if no piece would move before it waits again.
    pub(crate) fn landing(&self, choice: &Choice, option: i64, so_far: &[Event]) -> Option<Landing> {
        let mut replies = choice.replies.clone();
        replies.add_choice(option);
        let attempt = self.clone().attempt(&mut replies).ok()??;
        let later = || moves(&attempt.events).skip(moves(so_far).count());
        let chosen = choice.rival.as_ref().unwrap_or(&choice.player);
        let (player, from, _) = later().find(|(player, ..)| player == chosen).or_else(|| later().next())?;
        let (mut to, mut path) = (from, vec![]);
        for (owner, start, cells) in later() {
            if owner == player && start == to {
                to = cells.last().copied().unwrap_or(to);
                path.extend(cells);
            }
        }
        // A move that is taken back has no event of its own, but the roll's summary knows where it ended.
        let (summary, waits) = (attempt.events.first()?, attempt.need.is_some());
        if let EventKind::Move { to: end, .. }
        | EventKind::Cancel { to: end, .. }
        | EventKind::ExtraMove { to: end, .. } = summary.kind
            && !waits
            && summary.player.as_deref() == Some(player)
        {
            path.extend((end != to).then_some(end));
            to = end;
        }
        let path = if path.len() > LONGEST_PATH { vec![to] } else { path };
        Some(Landing { choice: option, player: player.into(), from, to, path, waits })
    }
}
