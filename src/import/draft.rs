//! The board as read so far, and the checks that need all of it: the counts, the directions, and what was passed over.

use std::collections::{BTreeSet, HashSet};

use super::size::{self, BoardSize, StatedSizes};
use super::spare::SpareNumbers;
use super::{BoardPart, Notes, Read, Snippet, fault, faults, refuse, words};
use crate::diagnostic::Diagnostic;
use crate::source::{Span, Spanned, is_unprintable};
use crate::syntax::{self, Figure, JumpKind, Number, Place, Statement, Text};

const MOST_FAULTS: usize = 1000;

/// The kind that the file gives a jump, and how it does so.
#[derive(Clone, Copy)]
pub(super) enum DeclaredKind {
    Word(JumpKind, Span),
    /// It is in the first list or the second.
    Order(JumpKind),
    FileName(JumpKind),
}

impl DeclaredKind {
    pub fn kind(self) -> JumpKind {
        let (DeclaredKind::Word(kind, _) | DeclaredKind::Order(kind) | DeclaredKind::FileName(kind)) = self;
        kind
    }
}

#[derive(Clone, Copy)]
pub(super) struct DraftJump {
    pub from: Number,
    pub to: Number,
    pub declared: Option<DeclaredKind>,
}

impl DraftJump {
    pub fn span(&self) -> Span {
        let (from, to) = (self.from.span, self.to.span);
        Span { start: from.start.min(to.start), end: from.end.max(to.end), ..from }
    }

    pub fn ends(&self) -> [i64; 2] {
        [self.from.value, self.to.value]
    }

    pub fn highest<'j>(jumps: impl IntoIterator<Item = &'j DraftJump>) -> i64 {
        jumps.into_iter().flat_map(DraftJump::ends).max().unwrap_or(0)
    }

    pub fn direction(&self) -> JumpKind {
        if self.to.value < self.from.value { JumpKind::Snake } else { JumpKind::Ladder }
    }
}

#[derive(Default)]
pub(super) struct Draft {
    pub jumps: Vec<DraftJump>,
    /// Cells that have a row of their own, and no jump.
    pub plain: Vec<Number>,
    /// Jumps without a destination: plain cells in a list of every cell, and faults elsewhere.
    pub unfinished: Vec<Number>,
    /// Where a matrix is, which brings rules of its own.
    pub matrix: Option<Span>,
    /// Whether the file has a place for jumps, even an empty one.
    pub has_list: bool,
    /// The kind that the file's name promises.
    pub file_kind: Option<JumpKind>,
    /// How many snakes, ladders or jumps the file says that it has.
    pub counts: Vec<(Option<JumpKind>, Number)>,
    pub names: Vec<Text>,
    pub notes: Notes,
    pub spare: SpareNumbers,
    sizes: StatedSizes,
    has_board: bool,
    /// How many jumps, plain cells, and sizes and names, the earlier files gave.
    earlier: (usize, usize, usize),
}

impl Draft {
    pub fn begin_file(&mut self, name: &str) {
        (self.has_list, self.file_kind) = (false, words::kind_of_file(name));
        self.earlier = (self.jumps.len(), self.plain.len(), self.sizes.len() + self.names.len());
    }

    pub fn end_file(&mut self, beginning: Span, name: &str, is_last: bool) -> Read {
        let mut seen = HashSet::new();
        for (kind, stated) in self.counts.drain(..).filter(|&(kind, stated)| seen.insert((kind, stated.value))) {
            let is_kind = |jump: &DraftJump, kind| kind == jump.declared.map_or(jump.direction(), DeclaredKind::kind);
            let list = || self.jumps[self.earlier.0..].iter().filter(|jump| kind.is_none_or(|it| is_kind(jump, it)));
            if list().count() as i64 != stated.value {
                let noun = kind.map_or("jump", JumpKind::name);
                return faults::miscount(stated, noun, list().count(), list().next_back().map(DraftJump::span));
            }
            self.has_list = true;
        }
        // A file may give only the size or the names, for the jumps in another.
        let has_jumps = self.has_list || self.jumps.len() > self.earlier.0 || !self.unfinished.is_empty();
        self.has_board |= has_jumps;
        if !has_jumps && (self.sizes.len() + self.names.len() == self.earlier.2 || is_last && !self.has_board) {
            let help = "a board lists its jumps, as in the rows `40,7` and `8,52`, or `{\"snakes\": [[40, 7]]}`";
            let no_board = fault(format!("there is no board in {name}"), beginning, "no snakes or ladders", help);
            let doubt = self.notes.doubt(Some(BoardSize::USUAL), 0, false).or(self.notes.stray_end());
            let doubt = doubt.or_else(|| self.spare.weigh(BoardSize::USUAL, 0, false, &mut self.notes));
            return Err(doubt.unwrap_or(no_board).into());
        }
        let jumps = &mut self.jumps[self.earlier.0..];
        let is_bare = self.plain.len() == self.earlier.1 && jumps.iter().all(|jump| jump.declared.is_none());
        if is_bare && self.matrix.is_none() {
            jumps.iter_mut().for_each(|jump| jump.declared = self.file_kind.map(DeclaredKind::FileName));
        }
        Ok(())
    }

    /// Takes the numbers that go with a label, if they count jumps or say how large the board is.
    pub fn measure(&mut self, about: BoardPart, numbers: &[Number]) -> bool {
        match (about, numbers) {
            (BoardPart::Jumps(kind), &[stated]) => self.counts.push((kind, stated)),
            (BoardPart::Cells, &[columns, rows]) => self.sizes.push((about, BoardSize(columns, Some(rows)))),
            (BoardPart::Goal, &[Number { value: ..2, .. }]) | (BoardPart::Rule | BoardPart::Players, _) => {
                return false;
            }
            (_, &[number]) => self.sizes.push((about, BoardSize(number, None))),
            _ => return false,
        }
        true
    }

    pub fn add(&mut self, from: Number, to: Number, declared: Option<DeclaredKind>) {
        match declared.is_none() && (to.value == from.value || to.value == -1) {
            true => self.plain.push(from),
            false => self.jumps.push(DraftJump { from, to, declared }),
        }
    }

    pub fn add_name(&mut self, name: Snippet) -> Read {
        if name.text.contains(|character| is_unprintable(character) || character == '\n') {
            let help = "type the name again";
            return refuse("this name has a control character in it", name.span, "cannot be shown", help);
        }
        self.names.push(Spanned { value: name.text.into(), span: name.span });
        Ok(())
    }

    pub fn finish(&mut self, given: Option<u32>) -> Result<syntax::File, Vec<Diagnostic>> {
        self.read_zeros();
        let listed = self.listed_size();
        let is_too_short = |last: Number| self.sizes.iter().any(|(_, size)| size.cells() > last.value);
        match listed {
            Some(last) if is_too_short(last) => self.notes.add(last.span, "the list of cells ends before the goal"),
            _ => self.sizes.extend(listed.map(|last| (BoardPart::Cells, BoardSize(last, None)))),
        }
        let (stated, goal) = size::settle(&self.sizes, given).map_err(|fault| vec![*fault])?;
        let size = stated.unwrap_or(BoardSize::of(BoardSize::USUAL));
        self.drop_repeats();
        if self.jumps.is_empty() && self.matrix.is_none() {
            self.notes.add(Span::default(), "this board has no snakes and no ladders");
        }
        let highest = DraftJump::highest(&self.jumps);
        let has_both_kinds = self.jumps.iter().any(|jump| jump.direction() != self.jumps[0].direction());
        let spare = self.spare.weigh(size.cells(), highest, has_both_kinds, &mut self.notes);
        let doubt = spare.or_else(|| self.notes.doubt(stated.map(BoardSize::cells), highest, has_both_kinds));
        let mut faults = Vec::from_iter(doubt);
        let unfinished = self.unfinished.iter().filter(|_| listed.is_none() && faults.is_empty());
        let outside = |jump: &DraftJump| [jump.from, jump.to].into_iter().find(|end| end.value > size.cells());
        let check = |jump| contradiction(jump).or_else(|| Some(size::past_the_end(outside(jump)?, stated, highest)));
        let others = unfinished.copied().map(faults::no_destination).chain(self.jumps.iter().filter_map(check));
        faults.extend(others.take(MOST_FAULTS).collect::<Vec<_>>());
        if faults.is_empty() { Ok(self.tree(size, goal)) } else { Err(faults) }
    }

    /// Where most rows lead to 0, that stands for "nowhere".
    fn read_zeros(&mut self) {
        let is_zero = |jump: &DraftJump| jump.to.value == 0 && !matches!(jump.declared, Some(DeclaredKind::Word(..)));
        let zeros: Vec<Number> = self.jumps.iter().filter(|jump| is_zero(jump)).map(|jump| jump.from).collect();
        if zeros.len() > 2 && zeros.len() * 2 > self.jumps.len() {
            self.notes.add(zeros[0].span, "a destination of 0 is read as a plain cell");
            self.jumps.retain(|jump| !is_zero(jump));
            self.plain.extend(zeros);
        }
    }

    /// The last cell, if the rows are a list of the cells rather than of the jumps.
    fn listed_size(&self) -> Option<Number> {
        let cells = || self.plain.iter().chain(&self.unfinished).chain(self.jumps.iter().map(|jump| &jump.from));
        let last = *cells().max_by_key(|cell| cell.value)?;
        let listed = cells().map(|cell| cell.value).collect::<BTreeSet<_>>().len() as i64;
        (self.plain.len() + self.unfinished.len() > 0 && listed > 2 && listed * 10 >= last.value * 9).then_some(last)
    }

    fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        for jump in self.jumps.extract_if(.., |jump| !seen.insert((jump.ends(), jump.declared.map(DeclaredKind::kind))))
        {
            let [from, to] = jump.ends();
            self.notes.add(jump.span(), format!("{from} -> {to} is listed again, and imported once"));
        }
    }

    fn tree(&mut self, size: BoardSize, goal: Option<Number>) -> syntax::File {
        let mut statements = vec![];
        let mut push = |value, span| statements.push(Spanned { value, span });
        let digits = |value, span| Spanned { value: Figure::Digits(value), span };
        let side = |side: Number| digits(side.value, size.span());
        push(Statement::Board(side(size.0), size.1.map(side)), size.span());
        goal.into_iter().for_each(|goal| push(Statement::Goal(digits(goal.value, goal.span), None), goal.span));
        if let Some(span) = self.matrix {
            push(Statement::Start(digits(1, span)), span);
            push(Statement::Chain(false), span);
        }
        let place = |cell: Number| Spanned { value: Place::Figure(Figure::Digits(cell.value)), span: cell.span };
        let written = |jump: &DraftJump| syntax::Jump {
            from: place(jump.from),
            to: place(jump.to),
            text: None,
            span: jump.span(),
        };
        for kind in [JumpKind::Snake, JumpKind::Ladder] {
            let jumps: Vec<_> = self.jumps.iter().filter(|jump| jump.direction() == kind).map(written).collect();
            let Some(span) = jumps.first().map(|first| first.span) else { continue };
            push(Statement::Jumps(kind, jumps), span);
        }
        self.names.iter().take(1).for_each(|first| push(Statement::Names(self.names.clone()), first.span));
        syntax::File { statements, ..syntax::File::default() }
    }
}

fn contradiction(jump: &DraftJump) -> Option<Diagnostic> {
    let [from, to] = jump.ends();
    let declared = jump.declared.filter(|declared| declared.kind() != jump.direction() || from == to)?;
    let (name, way) = (declared.kind().name(), if declared.kind() == JumpKind::Snake { "down" } else { "up" });
    let help = match declared {
        _ if from == to => "change one of its ends, or remove it",
        DeclaredKind::Word(_, span) if span == jump.from.span => "swap its ends, or call them `from` and `to`",
        DeclaredKind::Word(..) => "swap its ends, or change its kind",
        DeclaredKind::Order(_) => {
            "a list holds one kind, snakes first; swap its ends, or label the counts: `Ladders: 8`"
        }
        DeclaredKind::FileName(_) => "the file's name gives the kind; swap its ends, or add the header `to,from`",
    };
    let fault = fault(format!("a {name} must go {way}"), jump.span(), format!("it goes from {from} to {to}"), help);
    let DeclaredKind::Word(_, word) = declared else { return Some(fault) };
    Some(if word == jump.from.span { fault } else { fault.label(word, format!("said to be a {name}")) })
}
