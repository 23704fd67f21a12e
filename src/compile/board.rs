//! What is on each cell once every file has had its say.
//!
//! Files are read from the top variant down. A cell that a variant has taken or cleared is not looked at in its bases,
//! so a base's rule that no longer applies cannot be at fault.

use super::Context;
use super::placement::Timing;
use super::places::Bounds;
use crate::diagnostic::{Code, Diagnostic, Fix, Level, quoted};
use crate::ir::{
    Cell, CellBody, CellLabel, CellSet, CellSlot as Slot, DiceId, Feature, Jump, LintLevels, MAX_CELLS, Paint,
    PictureId, Site,
};
use crate::source::{Span, Spanned};
use crate::syntax::{self, Amount, Cells, Figure, JumpKind, Name, Place, Statement, Text};

#[derive(Default)]
pub(super) struct CellContents {
    pub features: Vec<Feature>,
    pub jumps: Vec<Jump>,
    pub bodies: Vec<CellBody>,
    /// For each body, its index among the outlines.
    pub body_outlines: Vec<usize>,
    pub labels: Vec<CellLabel>,
    pub label_by_cell: Vec<Option<u32>>,
    pub paints: Vec<Option<Paint>>,
    pub pictures: Vec<Option<PictureId>>,
    pub dice_at: Vec<(CellSet, DiceId)>,
    pub dice_by_cell: Vec<DiceId>,
    pub origins: Vec<(Slot, CellSet, Span)>,
}

/// A jump, rule, set of dice, label, colour or picture that a statement puts on some cells.
#[derive(Clone, Copy)]
struct CellItem {
    layer: usize,
    span: Span,
    what: &'static str,
}

struct BoardBuilder<'c, 'a> {
    context: &'c mut Context<'a>,
    board: CellContents,
    items: Vec<CellItem>,
    /// For each slot and cell, 1 + the index of its item, or 0.
    owners: [Vec<u32>; 5],
    /// For each cell, 1 + the topmost layer that clears it, or 0.
    cleared: Vec<u8>,
    /// The last cell of the largest board in any file.
    extent: Cell,
    /// The highest cell in a list so far.
    highest_listed: Cell,
    /// The index of a `cell` statement's item, and a base's jump that it hides.
    replaced: Vec<(u32, Jump)>,
}

impl Context<'_> {
    /// The last cell of the largest board in any file. A base's is not known if a variant may have changed its constants.
    fn extent(&self) -> Cell {
        let any_replaced = self.names.replaced.iter().any(|one| matches!(one, Statement::Constant(_)));
        let side = |side: &Amount| match &side.value {
            Figure::Digits(number) => *number,
            Figure::Constant(name) if !any_replaced => self.names.value_of(name).unwrap_or(0),
            Figure::Constant(_) => MAX_CELLS.into(),
        };
        let sizes = self.layers.statements().filter_map(|(layer, statement)| match &statement.value {
            Statement::Board(columns, rows) if layer > 0 => {
                Some(side(columns).saturating_mul(rows.as_ref().map_or(1, side)))
            }
            _ => None,
        });
        Cell(sizes.fold(self.bounds.last.number(), i64::max).min(MAX_CELLS.into()) as u32)
    }

    pub(super) fn paint(&mut self, name: &Name) -> Option<Paint> {
        let paint = Paint::named(&name.value);
        if paint.is_none() {
            self.not_among("colour", name, &Paint::ALL.map(|(_, name)| name));
        }
        paint
    }

    pub(super) fn board(&mut self, dice: DiceId, levels: &LintLevels) -> CellContents {
        let layers = self.layers;
        let extent = self.extent();
        let mut builder = BoardBuilder {
            context: self,
            board: CellContents::default(),
            items: vec![],
            owners: std::array::from_fn(|_| vec![0; extent.index() + 1]),
            cleared: vec![0; extent.index() + 1],
            extent,
            highest_listed: Cell(0),
            replaced: vec![],
        };
        for (layer, statement) in layers.statements() {
            builder.place(layer, &statement.value);
        }
        if levels.of(Code::ReplacedJump) != Level::Allow && !layers.may_lack("clear") {
            builder.report_replaced_jumps();
        }
        let mut board = builder.board;
        let cells = self.bounds.last.index() + 1;
        board.jumps.sort_unstable_by_key(|jump| jump.from);
        board.features = vec![Feature::Plain; cells];
        for (id, jump) in (0..).zip(&board.jumps) {
            board.features[jump.from.index()] = Feature::Jump(id);
        }
        for (id, body) in (0..).zip(&board.bodies) {
            body.cells.iter().for_each(|cell| board.features[cell.index()] = Feature::Body(id));
        }
        for (id, label) in (0..).zip(&board.labels) {
            board.label_by_cell.resize(cells, None);
            label.cells.iter().for_each(|cell| board.label_by_cell[cell.index()] = Some(id));
        }
        for (at, id) in &board.dice_at {
            board.dice_by_cell.resize(cells, dice);
            at.iter().for_each(|cell| board.dice_by_cell[cell.index()] = *id);
        }
        board
    }
}

impl<'a> BoardBuilder<'_, 'a> {
    fn place(&mut self, layer: usize, statement: &'a Statement) {
        match statement {
            Statement::Jumps(kind, jumps) => jumps.iter().for_each(|jump| self.place_jump(layer, *kind, jump)),
            Statement::Cell(listed, text, body) => {
                let cells = self.take_cells(Slot::JumpOrBody, listed, layer, "rule");
                if cells.is_empty() && layer > 0 {
                    return self.context.only_index(|context| context.body(body, &[], Timing::Callers));
                }
                text.iter().for_each(|text| self.label(layer, &cells, text));
                self.board.body_outlines.push(self.context.outlines.len());
                let (site, body_site) = (Site(listed.span), Site(body.actions_span()));
                let body = self.context.body(body, &[], Timing::AfterMove);
                self.board.bodies.push(CellBody { cells, body, site, body_site });
            }
            Statement::Dice(dice, Some(listed)) => {
                let cells = self.take_cells(Slot::Dice, listed, layer, "set of dice");
                if !cells.is_empty() || layer == 0 {
                    self.board.dice_at.push((cells, self.context.dice_or_deck(dice)));
                } else {
                    self.context.only_index(|context| context.dice_or_deck(dice));
                }
            }
            Statement::Label(listed, text) => {
                let cells = self.take_cells(Slot::Label, listed, layer, "label");
                self.add_label(cells, text);
            }
            Statement::Colour(listed, name) => {
                let cells = self.take_cells(Slot::Paint, listed, layer, "colour");
                fill(&mut self.board.paints, &cells, self.context.paint(name));
            }
            Statement::Picture(listed, written) => {
                let cells = self.take_cells(Slot::Picture, listed, layer, "picture");
                if !cells.is_empty() {
                    fill(&mut self.board.pictures, &cells, self.context.picture(written));
                }
            }
            Statement::Clear(listed) => {
                for cell in self.list(listed, Cell(0)).iter() {
                    let cleared = &mut self.cleared[cell.index()];
                    *cleared = if *cleared == 0 { layer as u8 + 1 } else { *cleared };
                }
            }
            _ => {}
        }
    }

    fn list(&mut self, listed: &Cells, lowest: Cell) -> CellSet {
        let cells = self.context.cells(listed, lowest, self.extent);
        self.highest_listed = self.highest_listed.max(Cell(cells.runs().last().map_or(0, |&(_, last)| last)));
        if self.context.may_list(cells.len() as u64, listed.span) { cells } else { CellSet::default() }
    }

    /// The listed cells that this statement gets. One statement is blamed once at most.
    fn take_cells(&mut self, slot: Slot, listed: &Cells, layer: usize, what: &'static str) -> CellSet {
        let lowest = if matches!(slot, Slot::JumpOrBody | Slot::Paint) { Cell(1) } else { self.context.bounds.floor };
        let cells = self.list(listed, lowest);
        self.take_all(slot, &cells, CellItem { layer, span: listed.span, what })
    }

    fn take_all(&mut self, slot: Slot, cells: &CellSet, item: CellItem) -> CellSet {
        self.items.push(item);
        let mut taken = Vec::new();
        for cell in cells.iter() {
            match self.take(slot, cell, item.span) {
                Ok(true) => taken.push(cell),
                Ok(false) => {}
                Err(()) => break,
            }
        }
        let taken: CellSet = taken.into_iter().collect();
        self.board.origins.extend((slot != Slot::JumpOrBody).then(|| (slot, taken.clone(), item.span)));
        taken
    }

    /// Gives a cell to the latest item, unless a variant has replaced or cleared it. `Err` has been reported.
    fn take(&mut self, slot: Slot, cell: Cell, cell_span: Span) -> Result<bool, ()> {
        let item = self.items[self.items.len() - 1];
        if self.is_cleared(cell, item.layer) {
            return Ok(false);
        }
        let (bounds, layers) = (&self.context.bounds, self.context.layers);
        let fault = match self.owner(slot, cell).map(|owner| self.items[owner as usize]) {
            Some(first) if first.layer < item.layer => return Ok(false),
            Some(first) => {
                let body = [item, first].into_iter().find(|item| item.what == "rule");
                duplicate_cell(slot, cell, first, item).with_fix(body.and_then(|body| self.as_a_handler(body)))
            }
            None if cell > bounds.last && item.layer > 0 && layers.may_lack("clear") => return Err(()),
            None if cell > bounds.last => {
                let fault = bounds.off_the_board(cell.number(), Cell(1), cell_span);
                let highest = if self.extent.0 < MAX_CELLS { self.extent } else { self.highest_listed.max(cell) };
                let lacking = format!("{}..{highest}", bounds.last.0 + 1);
                self.in_a_base(fault, item, "empty the cells that the smaller board lacks", &lacking)
            }
            None => match bounds.goal_span.filter(|_| slot == Slot::JumpOrBody && bounds.is_goal(cell)) {
                Some(goal) if goal.file == item.span.file => goal_occupied(cell, item, goal, bounds),
                Some(goal) => {
                    self.in_a_base(goal_occupied(cell, item, goal, bounds), item, "remove it", &cell.to_string())
                }
                None => {
                    self.owners[slot as usize][cell.index()] = self.items.len() as u32;
                    return Ok(true);
                }
            },
        };
        self.context.report(fault);
        Err(())
    }

    /// A base is not edited to suit its variant: the variant clears the cells.
    fn in_a_base(&self, fault: Diagnostic, item: CellItem, how: &str, cells: &str) -> Diagnostic {
        if item.layer == 0 {
            return fault;
        }
        let clear = format!("clear {cells}");
        let help = format!("this {} is in a base; {how} with `{clear}`", item.what);
        fault.with_help(help).with_fix(self.context.amendment(0, &clear))
    }

    fn owner(&self, slot: Slot, cell: Cell) -> Option<u32> {
        self.owners[slot as usize][cell.index()].checked_sub(1)
    }

    fn is_cleared(&self, cell: Cell, layer: usize) -> bool {
        (1..=layer).contains(&self.cleared[cell.index()].into())
    }

    fn place_jump(&mut self, layer: usize, kind: JumpKind, jump: &syntax::Jump) {
        let Some((from, to)) = self.context.place(&jump.from).zip(self.context.place(&jump.to)) else { return };
        if !(1..=self.extent.number()).contains(&from) {
            return self.context.report(self.context.bounds.off_the_board(from, Cell(1), jump.from.span));
        }
        let from = Cell(from as u32);
        let item = CellItem { layer, span: jump.span, what: kind.name() };
        self.items.push(item);
        match self.take(Slot::JumpOrBody, from, jump.from.span) {
            Ok(true) => {}
            Ok(false) if !self.is_cleared(from, layer) => {
                let owner =
                    self.owner(Slot::JumpOrBody, from).filter(|&owner| self.items[owner as usize].what == "rule");
                let hidden = Jump { kind, from, to: Cell(to as u32), site: Site(jump.span) };
                return self.replaced.extend(owner.map(|owner| (owner, hidden)));
            }
            _ => return,
        }
        let Some(to) = self.context.cell(to, self.context.bounds.floor, jump.to.span) else {
            let fault = self.context.diagnostics.pop().expect("a place that is off the board has been reported");
            return self.context.report(self.in_a_base(fault, item, "remove it", &from.to_string()));
        };
        if to == from || (to < from) != (kind == JumpKind::Snake) {
            let written = |place: &Spanned<Place>, cell: Cell| match &place.value {
                Place::Figure(Figure::Constant(name)) => name.to_string(),
                _ => cell.to_string(),
            };
            let turned = format!("{} -> {}", written(&jump.to, to), written(&jump.from, from));
            return self.context.report(wrong_direction(kind, from, to, jump.span, turned));
        }
        self.board.jumps.push(Jump { kind, from, to, site: Site(jump.span) });
        jump.text.iter().for_each(|text| self.label(layer, &CellSet::from_iter([from]), text));
    }

    /// Labels the cells that a jump or a body has got.
    fn label(&mut self, layer: usize, cells: &CellSet, text: &Text) {
        let cells = self.take_all(Slot::Label, cells, CellItem { layer, span: text.span, what: "label" });
        self.add_label(cells, text);
    }

    fn add_label(&mut self, cells: CellSet, text: &Text) {
        if !cells.is_empty() {
            self.board.labels.push(CellLabel { cells, text: text.value.clone() });
        }
    }

    fn report_replaced_jumps(&mut self) {
        self.replaced.sort_by_key(|&(owner, jump)| (owner, jump.from));
        self.replaced.dedup_by_key(|&mut (owner, jump)| (owner, jump.from));
        for group in self.replaced.chunk_by(|a, b| a.0 == b.0) {
            let (item, first) = (self.items[group[0].0 as usize], group[0].1);
            let cells: CellSet = group.iter().map(|(_, jump)| jump.from).collect();
            let clear = format!("clear {cells}");
            let message = match group.len() {
                1 => format!("this rule takes away the {} on cell {}", first.kind.name(), first.from),
                count => format!("this rule takes away {count} snakes or ladders"),
            };
            let lint =
                Diagnostic::new(Code::ReplacedJump, message).label(item.span, "a cell has a jump or a rule, not both");
            let lint =
                group.iter().take(5).fold(lint, |lint, (_, jump)| lint.label(jump.site.span(), "no longer there"));
            let help =
                format!("write `on land at` for `cell` to keep both, or add {} if this is meant", quoted(&clear));
            // In a higher layer, `clear` would take the rule away too.
            let lint = lint.with_help(help).with_fix(self.as_a_handler(item));
            self.context.report(lint.with_fix(self.context.amendment(item.layer, &clear)));
        }
    }

    /// `on land at` in place of the `cell` that this item comes from.
    fn as_a_handler(&self, item: CellItem) -> Option<Fix> {
        let statement = self.context.layers.statement_at(item.span)?;
        let span = Span { end: item.span.start, ..statement.span };
        matches!(statement.value, Statement::Cell(..)).then(|| Fix { span, replacement: "on land at ".into() })
    }
}

/// The list grows as far as the cells need.
fn fill<T: Copy>(by_cell: &mut Vec<Option<T>>, cells: &CellSet, value: Option<T>) {
    let needed = cells.runs().last().filter(|_| value.is_some()).map_or(0, |&(_, last)| last as usize + 1);
    by_cell.resize(needed.max(by_cell.len()), None);
    cells.iter().take(needed).for_each(|cell| by_cell[cell.index()] = value);
}

fn duplicate_cell(slot: Slot, cell: Cell, first: CellItem, second: CellItem) -> Diagnostic {
    let message = match first.what == second.what {
        true => format!("cell {cell} is given a {} twice", first.what),
        false => format!("cell {cell} has both a {} and a {}", first.what, second.what),
    };
    let has_body = slot == Slot::JumpOrBody && (first.what == "rule" || second.what == "rule");
    let help = if has_body { "keep one, or write `on land at` for `cell` to have both" } else { "keep one of the two" };
    let fault = Diagnostic::new(Code::DuplicateCell, message).with_help(help);
    fault.label(second.span, "the second").label(first.span, "the first")
}

fn goal_occupied(cell: Cell, item: CellItem, goal: Span, bounds: &Bounds) -> Diagnostic {
    let (which, why) = match bounds.goal == bounds.last_goal {
        true => ("the", "a player who reaches the goal has finished"),
        false => ("a", "nothing happens on a range of goals"),
    };
    let help = format!("{why}, so leave cell {cell} free");
    Diagnostic::new(Code::GoalOccupied, format!("cell {cell} is {which} goal, so it cannot have a {}", item.what))
        .label(item.span, "on the goal")
        .label(goal, bounds.goal_label())
        .with_help(help)
}

fn wrong_direction(kind: JumpKind, from: Cell, to: Cell, span: Span, turned: String) -> Diagnostic {
    let (way, wrong, other) = if kind == JumpKind::Snake { ("down", "up", "ladder") } else { ("up", "down", "snake") };
    let fault = Diagnostic::new(Code::WrongDirection, format!("a {} must go {way}", kind.name()));
    if from == to {
        return fault.label(span, "this one goes nowhere").with_help("change one of its ends");
    }
    fault
        .label(span, format!("this one goes {wrong}, from {from} to {to}"))
        .with_help(format!("did you mean a {other}, or `{turned}`?"))
        .fix(span, turned)
}
