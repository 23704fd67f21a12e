//! The rules that go around the new jumps, and what a board with those jumps is like.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::BoardRequest;
use super::design::NewJump;
use super::texts::JumpTexts;
use crate::check::{self, Effort};
use crate::compile::{self, Compiled, Input};
use crate::diagnostic::{Code, Diagnostics, Fix};
use crate::error::Error;
use crate::explore::Monitor;
use crate::ir::{Cell, CellSet, JumpKind, Paint, Rules, columns_for};
use crate::source::{FileId, KeptFiles, NoFiles, Source, one_line, printable};
use crate::syntax::{self, Statement};
use crate::{exact, format};

const USUAL_SIZE: u32 = 100;
/// How many of a base's last jumps may be needed for its games to end.
const MOST_KEPT: usize = 4;

/// The game whose rules the new board follows. Its snakes and ladders are replaced.
pub(crate) struct BaseGame {
    pub rules: Arc<Rules>,
    /// What follows `extends`. Without it the statements of the base's top file are copied.
    pub name: Option<String>,
}

pub(super) struct Frame {
    /// Every statement but the new jumps.
    head: String,
    bases: Bases,
    /// The game without them.
    pub bare: Arc<Rules>,
    /// The base's jumps that stay, because its games could not end without them.
    pub kept: Vec<NewJump>,
    pub texts: JumpTexts,
    /// The one table to check, if one was asked for.
    players: Option<usize>,
}

/// The files that a new board is laid over.
#[derive(Default)]
struct Bases {
    texts: Vec<Source>,
    files: KeptFiles,
}

fn compile(text: &str, bases: &Bases) -> Compiled {
    compile::compile(Input::frozen(Source::new("the new board", text), bases.texts.clone(), &bases.files), &NoFiles)
}

fn parse(text: &str) -> syntax::File {
    syntax::parse(FileId(0), text, &mut vec![])
}

fn board_statement(size: u32) -> String {
    match columns_for(size as usize) as u32 {
        columns if size.is_multiple_of(columns) && columns < size => format!("board {columns} x {}\n", size / columns),
        _ => format!("board {size}\n"),
    }
}

impl Frame {
    pub fn new(request: &BoardRequest, monitor: &dyn Monitor) -> Result<Frame, Error> {
        let added: String = request.rules.iter().map(|rule| format!("{rule}\n")).collect();
        let adds_a_board = parse(&added).statements.iter().any(|one| matches!(one.value, Statement::Board(..)));
        let Some(base) = &request.base else {
            let size = request.size.or(Some(USUAL_SIZE).filter(|_| !adds_a_board));
            let head = size.map(board_statement).unwrap_or_default() + &added;
            return Ok(Frame {
                bare: rules(&head, &Bases::default())?,
                head,
                bases: Bases::default(),
                kept: vec![],
                texts: JumpTexts::default(),
                players: request.players,
            });
        };
        let (old, last) = (&base.rules, base.rules.board.last.0);
        let size = request.size.filter(|&size| size != last);
        if let Some(size) = size.filter(|_| old.board.map.is_some()) {
            return Err(Error::Usage(format!("the base has a map of {last} cells, so its size cannot be {size}")));
        }
        let (mut head, texts) = match &base.name {
            Some(name) => (format!("extends {name}\n"), old.texts.clone()),
            None => {
                let mut file = parse(old.texts[0].text());
                file.statements.retain(|one| match one.value {
                    Statement::Board(..) => size.is_none() && !adds_a_board,
                    _ => !matches!(one.value, Statement::Jumps(..) | Statement::Test(..)),
                });
                (format::print(&file), old.texts[1..].to_vec())
            }
        };
        let bases = Bases { texts, files: old.files.clone() };
        head += &(size.map(board_statement).unwrap_or_default() + &added);
        let lost = size.filter(|&size| size < last).map(|size| (size + 1, last));
        let cleared = CellSet::new(old.jumps.iter().map(|jump| (jump.from.0, jump.from.0)).chain(lost).collect());
        if !cleared.is_empty() && !bases.texts.is_empty() {
            head += &format!("clear {cleared}\n");
            let new = rules(&head, &bases)?;
            head += &(restored_dice(old, &new, &cleared) + &restored_colours(old, &new, &cleared));
            let is_beside = base.name.as_ref().is_some_and(|name| !name.contains('/'));
            head += &restored_pictures(old, &new, &cleared, is_beside.then(|| old.texts[0].name()));
        }
        // The jumps or the size that went may have been the only uses of a constant.
        let is_orphaned = |head: &str| compile(head, &bases).diagnostics.iter().any(|lint| lint.code == Code::Unused);
        if !old.constants.is_empty() && is_orphaned(&head) {
            let Fix { span, replacement } = syntax::amend(FileId(0), &head, "allow unused");
            head.replace_range(span.range(), &replacement);
        }
        let bare = rules(&head, &bases)?;
        let mut frame =
            Frame { texts: JumpTexts::of(old, &bare), bare, head, bases, kept: vec![], players: request.players };
        frame.keep_needed_jumps(old, monitor)?;
        Ok(frame)
    }

    /// A snake may be the only way back from past the goal, or from a cell that no throw leads on from.
    fn keep_needed_jumps(&mut self, old: &Rules, monitor: &dyn Monitor) -> Result<(), Error> {
        let on_the_board = old.jumps.iter().rev().filter(|jump| jump.from.max(jump.to) <= self.bare.board.last);
        let last_jumps: Vec<NewJump> =
            on_the_board.take(MOST_KEPT).map(|jump| NewJump { from: jump.from, to: jump.to }).collect();
        for needed in 0..=last_jumps.len() {
            if self.mean_turns(&last_jumps[..needed], monitor)?.is_some() {
                self.kept = last_jumps[..needed].to_vec();
                break;
            }
        }
        Ok(())
    }

    fn text(&self, jumps: &[NewJump]) -> String {
        self.written(jumps).0
    }

    /// With the base's texts that no jump is left for.
    fn written(&self, jumps: &[NewJump]) -> (String, Vec<&str>) {
        let (mut text, mut left_over) = (self.head.clone() + "\n", vec![]);
        for kind in [JumpKind::Ladder, JumpKind::Snake] {
            let mut jumps: Vec<&NewJump> = jumps.iter().filter(|jump| jump.kind() == kind).collect();
            jumps.sort_by_key(|jump| jump.from);
            let (texts, mut unused) = self.texts.share(kind, &jumps, &self.kept);
            let written = |(jump, text): (&&NewJump, &Option<&str>)| {
                format!(
                    "{} -> {}{}",
                    jump.from,
                    jump.to,
                    text.map_or(String::new(), |text| format!(" {}", syntax::quote(text)))
                )
            };
            // Sentences read best one to a line.
            let between = if texts.iter().any(Option::is_some) { format!("\n{} ", kind.name()) } else { ", ".into() };
            if !jumps.is_empty() {
                text += &format!(
                    "{} {}\n",
                    kind.name(),
                    jumps.iter().zip(&texts).map(written).collect::<Vec<_>>().join(&between)
                );
            }
            text.extend(unused.iter().map(|unused| {
                format!("# No {} is left for {}\n", kind.name(), printable(&one_line(&syntax::quote(unused))))
            }));
            left_over.append(&mut unused);
        }
        (text, left_over)
    }

    /// With how many of the base's texts are left over.
    pub fn tidy_text(&self, jumps: &[NewJump]) -> Result<(String, usize), Error> {
        let (text, left_over) = self.written(jumps);
        Ok((format::format(&Source::new("the new board", text)).map_err(Error::Rules)?, left_over.len()))
    }

    pub fn rules(&self, jumps: &[NewJump]) -> Result<Arc<Rules>, Error> {
        rules(&self.text(jumps), &self.bases)
    }

    /// `None` if a game on this board may meet a fault, or never end.
    pub fn mean_turns(&self, jumps: &[NewJump], monitor: &dyn Monitor) -> Result<Option<f64>, Error> {
        match self.rules(jumps).and_then(|rules| exact::mean_turns_alone(&rules, monitor)) {
            Err(Error::Rules(_)) => Ok(None),
            other => other,
        }
    }

    pub fn check(&self, jumps: &[NewJump], monitor: &dyn Monitor) -> Diagnostics {
        let Compiled { rules, diagnostics, sources, .. } = compile(&self.text(jumps), &self.bases);
        match (rules, self.players) {
            (Some(rules), None) => check::check(&rules, &diagnostics, Effort::Full, monitor).diagnostics,
            (Some(rules), Some(players)) => {
                check::check_tables(&rules, &diagnostics, players..=players, Effort::Full, monitor).diagnostics
            }
            (None, _) => Diagnostics::new(sources, diagnostics),
        }
    }

    /// Fails with the faults and warnings that the rules have before any jump is added.
    pub fn blame_the_rules(&self, monitor: &dyn Monitor) -> Result<(), Error> {
        let diagnostics = self.check(&self.kept, monitor);
        if diagnostics.is_empty() { Ok(()) } else { Err(diagnostics.into()) }
    }
}

/// `clear` takes a cell's own dice away with its jump, so they are given again.
fn restored_dice(old: &Rules, new: &Rules, cleared: &CellSet) -> String {
    let statements = old.dice_at.iter().filter_map(|(cells, dice)| {
        let lost_them =
            |&cell: &Cell| cleared.contains(cell) && cell <= new.board.last && new.dice_for(cell) == new.dice;
        let lost: CellSet = cells.iter().filter(lost_them).collect();
        (!lost.is_empty()).then(|| format!("dice {} at {lost}\n", old.dice(*dice)))
    });
    statements.collect()
}

/// So are its colours, which cards may lead to.
fn restored_colours(old: &Rules, new: &Rules, cleared: &CellSet) -> String {
    let statements = Paint::ALL.into_iter().filter_map(|(paint, name)| {
        let lost_it =
            |&cell: &Cell| cell <= new.board.last && (old.paint_at(cell), new.paint_at(cell)) == (Some(paint), None);
        let lost: CellSet = cleared.iter().filter(lost_it).collect();
        (!lost.is_empty()).then(|| format!("colour {lost} {name}\n"))
    });
    statements.collect()
}

fn restored_pictures(old: &Rules, new: &Rules, cleared: &CellSet, beside: Option<&str>) -> String {
    let mut lost = BTreeMap::<_, Vec<Cell>>::new();
    for cell in cleared.iter().filter(|&cell| cell <= new.board.last && new.picture_at(cell).is_none()) {
        old.picture_at(cell).into_iter().for_each(|picture| lost.entry(picture).or_default().push(cell));
    }
    let statement = |(picture, cells)| {
        format!("picture {} {}\n", CellSet::from_iter(cells), syntax::quote(&old.picture_in_words(picture, beside)))
    };
    lost.into_iter().map(statement).collect()
}

/// The rules, whatever their lints say; or else the errors.
fn rules(text: &str, bases: &Bases) -> Result<Arc<Rules>, Error> {
    let Compiled { rules, sources, diagnostics, .. } = compile(text, bases);
    rules.ok_or_else(|| Diagnostics::new(sources, diagnostics).without_warnings().into())
}
