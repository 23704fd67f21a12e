//! Syntax trees to validated `Rules`: `extends`, names, types, and every check that needs no play.
//!
//! Compiling never stops at a fault. A pass that meets one reports it and goes on with a stand-in, so one run finds
//! all it can; `Rules` are built only if no pass reported an error.

mod actions;
mod amendments;
mod board;
mod choices;
mod constants;
mod dead_actions;
mod decks;
mod dice;
mod effects;
mod expressions;
mod handlers;
mod idle_rules;
mod index;
mod jumps;
mod layers;
mod map;
mod messages;
mod names;
mod order;
mod pictures;
mod pieces;
mod placement;
mod places;
mod replaced_handlers;
mod settings;
mod spreadsheets;
mod tests_in_file;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use amendments::amended;
pub(crate) use index::{Index, Occurrence, Symbol};
pub(crate) use layers::{BUILT_IN, Input, built_in};

use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::{self, Rules, Tables};
use crate::source::{Keeper, KeptFiles, Loader, Sources, Span};
use layers::Layers;
use names::Names;
use places::Bounds;

pub(crate) struct Compiled {
    pub sources: Sources,
    /// Errors and lints, with the file's levels applied. A denied lint does not keep the rules from being built.
    pub diagnostics: Vec<Diagnostic>,
    pub rules: Option<Arc<Rules>>,
    pub index: Index,
    /// How many of the first sources are the file and its bases. The spreadsheets come after them.
    pub rule_files: usize,
    pub files: KeptFiles,
}

/// What the passes share.
struct Context<'a> {
    sources: &'a Sources,
    layers: &'a Layers,
    files: Keeper<'a>,
    pictures: pictures::Pictures<'a>,
    /// Known once the settings are.
    bounds: Bounds,
    /// Where the game is given several pieces, if it is.
    several_pieces: Option<Span>,
    has_rounds: bool,
    names: Names<'a>,
    tables: Tables,
    /// By name, the index of each entry of `tables.landmarks`.
    landmark_ids: HashMap<&'a str, u32>,
    index: Index,
    /// What each body that was compiled calls, for `effects` to check.
    outlines: Vec<effects::Outline>,
    /// Each use of a deck as dice.
    dealt: Vec<(ir::DeckId, Span)>,
    replacements: Vec<replaced_handlers::Replacement<'a>>,
    diagnostics: Vec<Diagnostic>,
}

impl Context<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// What a variant has replaced leaves nothing behind but its names in the index, which renaming needs.
    fn only_index<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) {
        let (faults, outlines) = (self.diagnostics.len(), self.outlines.len());
        let kept = (std::mem::take(&mut self.tables), std::mem::take(&mut self.landmark_ids));
        let was_indexing = std::mem::replace(&mut self.names.only_indexing, true);
        compile(self);
        self.names.only_indexing = was_indexing;
        self.outlines.truncate(outlines);
        self.diagnostics.truncate(faults);
        (self.tables, self.landmark_ids) = kept;
    }
}

pub(crate) fn compile(input: Input, loader: &dyn Loader) -> Compiled {
    let mut diagnostics = Vec::new();
    let (sources, layers, files) = layers::load(input, loader, &mut diagnostics);
    let mut context = Context {
        sources: &sources,
        layers: &layers,
        files,
        pictures: Default::default(),
        bounds: Bounds::default(),
        several_pieces: None,
        has_rounds: false,
        names: Names::default(),
        tables: Tables::default(),
        landmark_ids: HashMap::new(),
        index: Index::default(),
        outlines: vec![],
        dealt: vec![],
        replacements: vec![],
        diagnostics,
    };
    let written = context.written_settings();
    let lint_levels = context.lint_levels();
    context.declare_names();
    let constants = context.constants();
    let (board, settings) = context.settings(&written);
    let counters = context.counters();
    let effects = context.effects();
    let decks = context.decks();
    context.index_replaced();
    let [forbidden, impassable, compulsory] = context.move_rules();
    let dice = context.default_dice(written.dice);
    let enter = written.enter.map(|pattern| context.pattern(pattern));
    let cells = context.board(dice, &lint_levels);
    let handlers = context.handlers();
    let (collision_rule, safe_cells) = context.collision(settings.collision, written.safe_cells);
    let messages = context.messages(settings.language);
    let notes = context.notes();
    let tests = context.tests(&settings);
    context.check_jumps(&cells, &settings, &lint_levels);
    context.check_removals(&cells.jumps);
    context.report_spreadsheets();
    context.deal(&decks);
    context.check_calls();
    context.find_landmarks(&cells);
    context.report_unused();
    let compiles = context.diagnostics.iter().all(|diagnostic| diagnostic.code.lint_level().is_some());
    if compiles {
        context.report_dead_actions(&handlers);
        context.report_replaced_handlers();
    }

    let Context { tables, index, names, files, pictures, mut diagnostics, .. } = context;
    let files = files.kept;
    let rules = compiles.then(|| Rules {
        sources: sources.clone(),
        texts: layers.stack.iter().map(|layer| layer.text.clone()).collect(),
        files: files.clone(),
        main: layers.main,
        origins: Arc::new(ir::Origins { on_cells: cells.origins, ..layers.origins() }),
        board,
        settings,
        features: cells.features,
        jumps: cells.jumps,
        bodies: cells.bodies,
        labels: cells.labels,
        label_by_cell: cells.label_by_cell,
        paints: cells.paints,
        pictures: pictures.list,
        picture_by_cell: cells.pictures,
        effects,
        counters,
        decks,
        constants,
        notes,
        handlers,
        tables,
        dice,
        dice_at: cells.dice_at,
        dice_by_cell: cells.dice_by_cell,
        enter,
        forbidden,
        impassable,
        compulsory,
        collision_rule,
        safe_cells,
        messages,
        lint_levels: lint_levels.clone(),
        tests,
        traits: Default::default(),
    });
    let rules = rules.map(Rules::with_traits);
    if let Some(rules) = &rules {
        diagnostics.extend(idle_rules::constant_conditions(rules));
        diagnostics.extend(idle_rules::idle_decks(rules, |deck| names.first_bodies.contains_key(&deck)));
    }
    layers.drop_foreign_fixes(&sources, &mut diagnostics);
    lint_levels.apply(&mut diagnostics);
    let rule_files = sources.len() - files.texts.len();
    Compiled { sources, diagnostics, rules, index, rule_files, files }
}

fn out_of_range(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::OutOfRange, message)
}

/// "There is no effect named `crocodil`", for the kind `effect`.
fn no_such(kind: &str, name: &str) -> Diagnostic {
    Diagnostic::new(Code::UnknownName, format!("there is no {kind} named {}", quoted(name)))
}

fn limit_exceeded(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::LimitExceeded, message)
}
