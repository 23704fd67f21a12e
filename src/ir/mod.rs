//! The rules of one game: resolved, typed and checked.
//!
//! Only `compile` makes a `Rules`, and it hands one out behind an `Arc`, so every reader may trust it: cells are on
//! the board, ids index their tables, effects do not recurse, and jumps do not loop while `chain` is on.

mod actions;
mod board;
mod cells;
mod colours;
mod decks;
mod dice;
mod grid;
mod handlers;
mod map;
mod omission;
mod origins;
mod pictures;
mod ranges;
mod text;
mod traits;

use std::ops::RangeInclusive;

pub(crate) use actions::*;
pub(crate) use board::*;
pub(crate) use cells::*;
pub(crate) use colours::*;
pub(crate) use decks::*;
pub(crate) use dice::*;
pub(crate) use grid::*;
pub(crate) use handlers::*;
pub(crate) use map::*;
pub(crate) use omission::*;
pub(crate) use origins::*;
pub(crate) use pictures::*;
pub(crate) use ranges::*;
pub(crate) use text::*;
pub(crate) use traits::*;

use crate::diagnostic::{Code, Diagnostic, Fix, Level, Severity};
use crate::language::{Language, say};
use crate::source::{KeptFiles, Source, Sources, Span, Spanned};
pub(crate) use crate::syntax::{
    Arithmetic, BoardLayout, Collision, Combine, Comparison, Direction, Finish, JumpKind, MoveKind, Rival, Routes,
    Value, Whose, answer_key, name_key,
};

pub(crate) const MAX_CELLS: u32 = 1_000_000;
pub(crate) const MAX_PLAYERS: usize = 1000;
pub(crate) const MAX_PIECES: usize = 16;
pub(crate) const MAX_ROUNDS: u32 = 10_000;
/// The most turns that one `skip` or `hold` can cost.
pub(crate) const MAX_MISSED_TURNS: i64 = 1000;
/// The most extra moves that follow one throw.
pub(crate) const MAX_EXTRA_MOVES: usize = 8;
/// The most options, or numbers, in one choice.
pub(crate) const MAX_OPTIONS: usize = 1000;

/// Where a rule was written. The engine passes these on without looking inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Site(pub Span);

impl Site {
    pub fn span(self) -> Span {
        self.0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub sources: Sources,
    /// The `.snl` text of the file and then of each base. With the next, it is all that a save needs to compile them.
    pub texts: Vec<Source>,
    /// Its spreadsheets and pictures, as they were read.
    pub files: KeptFiles,
    /// The index in `texts` of the file that the game is named after. Any before it are extra rules.
    pub main: usize,
    pub origins: std::sync::Arc<Origins>,
    pub board: Board,
    pub settings: Settings,
    /// What landing does, for each cell from 0 to the last.
    pub features: Vec<Feature>,
    /// In the order of their first cells.
    pub jumps: Vec<Jump>,
    pub bodies: Vec<CellBody>,
    pub labels: Vec<CellLabel>,
    /// Each cell's index in `labels`; empty if there are none.
    pub label_by_cell: Vec<Option<u32>>,
    /// By cell; empty if none is painted.
    pub paints: Vec<Option<Paint>>,
    /// Those of the cells and of the cards.
    pub pictures: Vec<Picture>,
    /// Empty if no cell has one.
    pub picture_by_cell: Vec<Option<PictureId>>,
    pub effects: Vec<Effect>,
    pub counters: Vec<Counter>,
    pub decks: Vec<Deck>,
    /// Their values are already in the rules that use them.
    pub constants: Vec<Constant>,
    /// Lines of the key, a base's first.
    pub notes: Vec<String>,
    pub handlers: Handlers,
    pub tables: Tables,
    /// What a mover throws, unless `dice_at` says otherwise.
    pub dice: DiceId,
    /// `dice … at` statements, with the cells that each still has after merging.
    pub dice_at: Vec<(CellSet, DiceId)>,
    /// `dice_at` by cell; empty if there are none.
    pub dice_by_cell: Vec<DiceId>,
    pub enter: Option<PatternId>,
    /// `forbid move`, `forbid passing` and `must move`. Each list has a base's first.
    pub forbidden: Vec<MoveRule>,
    pub impassable: Vec<MoveRule>,
    pub compulsory: Vec<MoveRule>,
    /// The `collision` setting as actions.
    pub collision_rule: Body,
    /// The `except` cells of the `collision` setting.
    pub safe_cells: CellSet,
    pub messages: Vec<Template>,
    pub lint_levels: LintLevels,
    pub tests: Vec<Test>,
    pub traits: Traits,
}

impl Rules {
    /// Whether it has a rule `at` some cells that holds only while all of a player's pieces are there.
    pub fn goes_by_all_pieces(&self) -> bool {
        !self.dice_at.is_empty() || self.handlers.before_roll.iter().any(|handler| handler.cells.is_some())
    }

    #[inline]
    pub fn feature(&self, cell: Cell) -> Feature {
        self.features[cell.index()]
    }

    /// The edit that adds a statement to the topmost file, unless that is in another format.
    pub fn amendment(&self, statement: &str) -> Option<Fix> {
        Some(crate::syntax::amend(self.sources.id_of(&self.texts[0])?, self.texts[0].text(), statement))
    }

    /// Whether a rule comes from a base of the topmost file.
    pub fn is_inherited(&self, site: Site) -> bool {
        self.texts.len() > 1 && !self.sources.get(site.0.file).is(&self.texts[0])
    }

    pub fn jump_at(&self, cell: Cell) -> Option<&Jump> {
        match self.feature(cell) {
            Feature::Jump(id) => Some(&self.jumps[id as usize]),
            _ => None,
        }
    }

    pub fn body_at(&self, cell: Cell) -> Option<&CellBody> {
        match self.feature(cell) {
            Feature::Body(id) => Some(&self.bodies[id as usize]),
            _ => None,
        }
    }

    /// `next(X)` or `previous(X)` from a cell, for an index into `Tables::landmarks`.
    pub fn nearest(&self, direction: Direction, landmark: u32, here: Cell) -> Cell {
        let Landmark { cells, is_colour, .. } = &self.tables.landmarks[landmark as usize];
        let found = match direction {
            Direction::Next => {
                cells.get(cells.partition_point(|&cell| cell <= here)).or(is_colour.then_some(&self.board.goal))
            }
            Direction::Previous => cells[..cells.partition_point(|&cell| cell < here)].last(),
        };
        *found.unwrap_or(&here)
    }

    /// Every action that is written, whether or not it can run. Those of the `collision` setting are not among them.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let cards = self.decks.iter().flat_map(|deck| &deck.kinds).map(|kind| &kind.body);
        let bodies = self.bodies.iter().map(|cell| &cell.body).chain(self.handlers.all().map(|handler| &handler.body));
        bodies.chain(self.effects.iter().map(|effect| &effect.body)).chain(cards).flat_map(Body::own_actions)
    }

    pub fn label_at(&self, cell: Cell) -> Option<&str> {
        Some(&self.labels[(*self.label_by_cell.get(cell.index())?)? as usize].text)
    }

    pub fn paint_at(&self, cell: Cell) -> Option<Paint> {
        *self.paints.get(cell.index())?
    }

    pub fn picture_at(&self, cell: Cell) -> Option<PictureId> {
        *self.picture_by_cell.get(cell.index())?
    }

    pub fn picture(&self, id: PictureId) -> &Picture {
        &self.pictures[id.0 as usize]
    }

    /// How to name a picture in a rule file. It is a path only if the file is known to lie in the same folder as the
    /// one that named it.
    pub fn picture_in_words(&self, id: PictureId, beside: Option<&str>) -> String {
        match self.picture(id) {
            Picture::Emoji(emoji) => emoji.clone(),
            Picture::Image(image) => {
                let path = beside.and_then(|file| self.files.path_of(&image.bytes, file));
                path.map_or_else(|| image.data_uri(), String::from)
            }
        }
    }

    #[inline]
    pub fn dice_for(&self, cell: Cell) -> DiceId {
        self.dice_by_cell.get(cell.index()).copied().unwrap_or(self.dice)
    }

    /// Every set of dice that a mover may throw at the start of a roll.
    pub fn roll_dice(&self) -> impl Iterator<Item = DiceId> {
        std::iter::once(self.dice)
            .chain(self.dice_at.iter().map(|&(_, dice)| dice))
            .chain(self.tables.thrown.iter().copied())
    }

    #[inline]
    pub fn dice(&self, id: DiceId) -> &Dice {
        &self.tables.dice[id.0 as usize]
    }

    #[inline]
    pub fn pattern(&self, id: PatternId) -> &Pattern {
        &self.tables.patterns[id.0 as usize]
    }

    #[inline]
    pub fn deck(&self, id: DeckId) -> &Deck {
        &self.decks[id.0 as usize]
    }

    #[inline]
    pub fn effect(&self, id: EffectId) -> &Effect {
        &self.effects[id.0 as usize]
    }

    pub fn text(&self, id: TextId) -> &Template {
        &self.tables.texts[id.0 as usize]
    }

    pub fn message(&self, message: Message) -> &Template {
        &self.messages[message as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub title: String,
    pub players: RangeInclusive<usize>,
    pub names: Vec<String>,
    pub chain: bool,
    pub collision: Collision,
    pub finish: Finish,
    /// Of each player.
    pub pieces: usize,
    /// Where each of them begins, from the highest.
    pub first_cells: Vec<Cell>,
    /// The limit, if there is one.
    pub rounds: Option<u32>,
    /// Of all that players read.
    pub language: Language,
    pub sites: SettingSites,
}

/// Where settings were written, for diagnostics; `None` for a default.
#[derive(Clone, Debug, Default)]
pub(crate) struct SettingSites {
    pub board: Site,
    pub goal: Option<Site>,
    pub overshoot: Option<Site>,
    pub collision: Option<Site>,
    pub pieces: Option<Site>,
}

impl Settings {
    /// The names of `count` players who did not give their own.
    pub fn player_names(&self, count: usize) -> Vec<String> {
        let numbered = (self.names.len() + 1..).map(|seat| say!(self.language, "numbered-player", seat));
        let taken: Vec<String> = self.names.iter().map(|name| name_key(name)).collect();
        let unused = numbered.filter(|name| !taken.contains(&name_key(name)));
        self.names.iter().cloned().chain(unused).take(count).collect()
    }

    /// Who plays if nobody says: the file's `names`, else two or the nearest count that it allows.
    pub fn default_players(&self) -> Vec<String> {
        let count =
            if self.names.is_empty() { 2.clamp(*self.players.start(), *self.players.end()) } else { self.names.len() };
        self.player_names(count)
    }
}

/// An index into `Rules::jumps` or `Rules::bodies`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Plain,
    Jump(u32),
    Body(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub kind: JumpKind,
    pub from: Cell,
    pub to: Cell,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(crate) struct CellBody {
    pub cells: CellSet,
    pub body: Body,
    /// The list of cells.
    pub site: Site,
    /// The actions.
    pub body_site: Site,
}

#[derive(Clone, Debug)]
pub(crate) struct CellLabel {
    pub cells: CellSet,
    pub text: String,
}

/// A rule about which pieces may use a roll, such as `forbid move if C`.
#[derive(Clone, Debug)]
pub(crate) struct MoveRule {
    /// It neither throws, asks nor chooses.
    pub condition: Condition,
    /// The rule in the author's words, for the key.
    pub text: Option<String>,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub name: String,
    pub parameters: Vec<String>,
    /// The rule in the author's words, for the key.
    pub text: Option<String>,
    pub body: Body,
    /// Its name.
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(crate) struct Constant {
    pub name: String,
    pub value: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    pub name: String,
    pub shared: bool,
    pub bounds: RangeInclusive<i64>,
    pub initial: i64,
}

/// What actions refer to by id.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    pub dice: Vec<Dice>,
    /// The dice of each `throw` action.
    pub thrown: Vec<DiceId>,
    pub patterns: Vec<Pattern>,
    pub texts: Vec<Template>,
    pub landmarks: Vec<Landmark>,
    /// The pattern of each `hold until roll`, and where the action is.
    pub holds: Vec<(PatternId, Site)>,
}

/// What `next(X)` and `previous(X)` look for.
#[derive(Clone, Debug)]
pub(crate) struct Landmark {
    /// `snake`, `ladder`, or the name of an effect or a colour.
    pub name: String,
    /// With none of a colour ahead, the next is the goal.
    pub is_colour: bool,
    /// In ascending order.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LintLevels(pub Vec<(Code, Level)>);

impl LintLevels {
    /// A code that is not a lint is always denied.
    pub fn of(&self, code: Code) -> Level {
        let set = self.0.iter().find(|&&(lint, _)| lint == code).map(|&(_, level)| level);
        set.or(code.lint_level()).unwrap_or(Level::Deny)
    }

    /// Drops allowed lints and turns those that are only warned of into warnings.
    pub fn apply(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain_mut(|diagnostic| {
            let level = self.of(diagnostic.code);
            diagnostic.severity = if level == Level::Warn { Severity::Warning } else { Severity::Error };
            level != Level::Allow
        });
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub name: Spanned<String>,
    /// Each with the cells that the test gives their pieces, if any. Empty if the default players sit.
    pub players: Vec<(String, Vec<Cell>)>,
    pub steps: Vec<Spanned<TestStep>>,
}

impl Test {
    pub fn has_snapshot(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.value, TestStep::ExpectSnapshot))
    }
}

/// Players are indexes into `Test::players`.
#[derive(Clone, Debug)]
pub(crate) enum TestStep {
    Answers(Vec<Spanned<crate::script::Answer>>),
    Rolls(Vec<Spanned<i64>>),
    Choices(Vec<Spanned<crate::script::Pick>>),
    ExpectAt(usize, Vec<Cell>),
    ExpectWins(usize),
    ExpectNext(usize),
    ExpectHas(usize, CounterId, i64),
    ExpectDraw,
    Seed(u64),
    ExpectSays(String),
    ExpectSnapshot,
}
