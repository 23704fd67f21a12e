//! `on …` and `before roll` handlers, and which of them a cell can set off.

use super::{Body, Cell, CellSet, JumpKind, PatternId, Site};

/// Each list is in the order in which its handlers run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Handlers {
    pub before_roll: Vec<Handler>,
    pub throw: Vec<Handler>,
    pub roll: Vec<Handler>,
    pub land: Vec<Handler>,
    pub snake: Vec<Handler>,
    pub ladder: Vec<Handler>,
    pub collision: Vec<Handler>,
    pub before_roll_by_cell: HandlersByCell,
    pub roll_by_cell: HandlersByCell,
    pub land_by_cell: HandlersByCell,
}

impl Handlers {
    pub fn on(&self, kind: JumpKind) -> &[Handler] {
        if kind == JumpKind::Snake { &self.snake } else { &self.ladder }
    }

    /// The list for each event.
    pub fn lists(&self) -> [&[Handler]; 7] {
        let Handlers {
            before_roll,
            throw,
            roll,
            land,
            snake,
            ladder,
            collision,
            before_roll_by_cell: _,
            roll_by_cell: _,
            land_by_cell: _,
        } = self;
        [before_roll, throw, roll, land, snake, ladder, collision]
    }

    pub(super) fn lists_mut(&mut self) -> [&mut Vec<Handler>; 7] {
        let Handlers { before_roll, throw, roll, land, snake, ladder, collision, .. } = self;
        [before_roll, throw, roll, land, snake, ladder, collision]
    }

    pub fn all(&self) -> impl Iterator<Item = &Handler> {
        self.lists().into_iter().flatten()
    }

    /// Those with `times`, in the order of their counts in a state.
    pub fn counted(&self) -> impl Iterator<Item = &Handler> + Clone {
        self.roll.iter().chain(&self.throw).filter(|handler| handler.times > 1)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Handler {
    pub pattern: Option<PatternId>,
    pub cells: Option<CellSet>,
    /// 1 unless the heading says `times N`.
    pub times: i64,
    /// The rule in the author's words, for the key.
    pub text: Option<String>,
    pub body: Body,
    /// The heading.
    pub site: Site,
}

impl Handler {
    #[inline]
    pub fn applies_at(&self, cell: Cell) -> bool {
        self.cells.as_ref().is_none_or(|cells| cells.contains(cell))
    }
}

/// Spares a roll the handlers that are for other cells, of which a large board can have thousands.
#[derive(Clone, Debug, Default)]
pub(crate) struct HandlersByCell {
    /// Those that are looked at on every cell.
    everywhere: Vec<u32>,
    /// The rest, cell by cell, and where each cell's begin.
    listed: Vec<u32>,
    starts: Vec<u32>,
}

impl HandlersByCell {
    pub fn new(handlers: &[Handler], last: Cell) -> HandlersByCell {
        /// Looking at this many is as quick as looking them up.
        const FEW: usize = 16;
        const MOST_LISTED: usize = 16 << 20;
        let widest = (last.index() / FEW).min(MOST_LISTED / handlers.len().max(1));
        // A roll from another cell ends a streak, so its handler must hear of that roll too.
        let cells_of = |&index: &u32| {
            let Handler { cells, times, .. } = &handlers[index as usize];
            cells.as_ref().filter(|cells| handlers.len() > FEW && *times == 1 && cells.len() <= widest)
        };
        let (local, everywhere): (Vec<u32>, _) =
            (0..handlers.len() as u32).partition(|index| cells_of(index).is_some());
        let pairs = || {
            local
                .iter()
                .rev()
                .flat_map(|index| cells_of(index).into_iter().flat_map(CellSet::iter).map(|cell| (cell, *index)))
        };
        let mut starts = vec![0; if local.is_empty() { 0 } else { last.index() + 2 }];
        pairs().for_each(|(cell, _)| starts[cell.index()] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut listed = vec![0; starts.last().map_or(0, |&total| total as usize)];
        for (cell, index) in pairs() {
            starts[cell.index()] -= 1;
            listed[starts[cell.index()] as usize] = index;
        }
        HandlersByCell { everywhere, listed, starts }
    }

    /// In ascending order, the indexes of the handlers that apply at a cell, among others.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let own =
            self.starts.get(cell.index()..cell.index() + 2).map_or(0..0, |ends| ends[0] as usize..ends[1] as usize);
        let (mut own, mut everywhere) = (&self.listed[own], &self.everywhere[..]);
        std::iter::from_fn(move || {
            let is_own = own.first().is_some_and(|own| everywhere.first().is_none_or(|other| own < other));
            if is_own { own.split_off_first() } else { everywhere.split_off_first() }.map(|&index| index as usize)
        })
    }
}
