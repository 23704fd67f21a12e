//! What an editor asks about a rule file, as plain data: no protocol and no I/O.
//!
//! Everything here answers on text that does not compile. Offsets are bytes of the file being edited, `FileId(0)`.

mod clause;
mod completion;
#[cfg(feature = "api")]
pub(crate) mod design;
mod highlight;
mod hover;
mod manual;
mod markup;
mod navigation;
mod outline;
mod problems;
mod rename;
mod text;

use std::sync::{Arc, OnceLock};

pub(crate) use highlight::Role;
pub(crate) use markup::Markup;
pub(crate) use navigation::FileRange;
pub(crate) use outline::{OutlineItem, OutlineKind};
pub(crate) use problems::{Exploration, Problem, Severity};

pub(crate) use crate::compile::built_in;
use crate::compile::{self, BUILT_IN, Compiled, Input};
use crate::diagnostic::Fix as Edit;
pub(crate) use crate::game::front_ends::Effort;
use crate::ir::Rules;
use crate::source::{FileId, KeptFiles, Loader, NoFiles, Source, Span, Spanned};
use crate::syntax::{self, Contents, Statement};

/// The file being edited, as opposed to its bases.
const EDITED: FileId = FileId(0);

/// One version of a file, compiled with its bases.
pub(crate) struct Revision {
    compiled: Compiled,
    /// The stored snapshots of its tests.
    snapshots: KeptFiles,
    /// The statements of the file and then of each base. Most edits need only diagnostics, and never fill this.
    trees: OnceLock<Vec<Vec<Spanned<Statement>>>>,
    salvaged: OnceLock<Option<Arc<Rules>>>,
}

impl Revision {
    /// No file that `loader` finds may have the bare name of a built-in game.
    pub fn new(source: Source, loader: &dyn Loader) -> Revision {
        let compiled = compile::compile(Input::new(source), loader);
        let snapshots = crate::Game::new(&compiled).map(|game| game.read_snapshots(loader)).unwrap_or_default();
        Revision { compiled, snapshots, trees: OnceLock::new(), salvaged: OnceLock::new() }
    }

    pub fn source(&self, file: FileId) -> &Source {
        self.compiled.sources.get(file)
    }

    /// The edited file, and then its bases.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.files().map(|file| self.source(file))
    }

    pub fn edited(&self) -> &Source {
        self.source(EDITED)
    }

    /// Whether there is a game to explore.
    pub fn compiles(&self) -> bool {
        self.compiled.rules.is_some()
    }

    /// The edit that tidies the file; `None` if it is tidy, or does not parse.
    pub fn format(&self) -> Option<Edit> {
        let (old, new) = (self.edited().text(), crate::format::format(self.edited()).ok()?);
        let (removed, added) = text::difference(old, &new);
        (old != new).then(|| Edit { span: Span::new(EDITED, removed), replacement: new[added].into() })
    }

    fn text(&self, span: Span) -> &str {
        self.compiled.sources.text(span)
    }

    /// As in "line 3 of base.snl".
    fn line(&self, span: Span) -> String {
        let source = self.source(span.file);
        format!("line {} of {}", source.line_of(span.start as usize) + 1, text::file_name(source))
    }

    fn trees(&self) -> &[Vec<Spanned<Statement>>] {
        let parse = |file| syntax::parse(file, self.source(file).text(), &mut vec![]).statements;
        self.trees.get_or_init(|| self.files().map(parse).collect())
    }

    /// Without the spreadsheets.
    fn files(&self) -> impl Iterator<Item = FileId> {
        self.compiled.sources.files().take(self.compiled.rule_files)
    }

    fn is_a_spreadsheet(&self, file: FileId) -> bool {
        file.0 as usize >= self.compiled.rule_files
    }

    fn statements(&self, file: FileId) -> &[Spanned<Statement>] {
        self.trees().get(file.0 as usize).map_or(&[], Vec::as_slice)
    }

    /// The last statement that begins at or before the span.
    fn statement_at(&self, span: Span) -> Option<&Spanned<Statement>> {
        let statements = self.statements(span.file);
        statements[..statements.partition_point(|statement| statement.span.start <= span.start)].last()
    }

    fn statement_span(&self, span: Span) -> Option<Span> {
        self.statement_at(span).map(|statement| statement.span)
    }

    /// The edited file's base, if the offset is in the `extends` statement that names it.
    fn base_at(&self, offset: usize) -> Option<FileId> {
        let statement = self.statement_at(Span::new(EDITED, offset..offset))?;
        let is_here = matches!(statement.value, Statement::Extends(_)) && touches(statement.span, offset);
        self.files().nth(1).filter(|_| is_here)
    }

    /// Each `deck … from` whose spreadsheet was read, with that file.
    fn spreadsheets(&self) -> impl Iterator<Item = (&Spanned<Statement>, FileId)> {
        self.trees().iter().flatten().filter_map(|statement| {
            let Statement::Deck(deck) = &statement.value else { return None };
            let Contents::Spreadsheet(written) = &deck.contents else { return None };
            let index = self.kept_sheet(self.source(statement.span.file), written)?;
            Some((statement, FileId((self.compiled.rule_files + index) as u32)))
        })
    }

    /// Its place among the files that the game has kept.
    fn kept_sheet(&self, from: &Source, written: &syntax::Spreadsheet) -> Option<usize> {
        self.compiled.files.position(from.name(), &written.path.value, written.sheet_name().map(|name| &*name.value))
    }

    /// The statement that a span is in, or that names the spreadsheet that it is in.
    fn statement_behind(&self, span: Span) -> Option<Span> {
        let naming = || self.spreadsheets().find(|&(_, file)| file == span.file).map(|(statement, _)| statement);
        Some(self.statement_at(span).or_else(naming)?.span)
    }

    /// The rules; for a file with faults, what is left of them without the statements at fault.
    fn rules(&self) -> Option<&Arc<Rules>> {
        self.compiled.rules.as_ref().or_else(|| self.salvaged.get_or_init(|| self.salvage()).as_ref())
    }

    fn salvage(&self) -> Option<Arc<Rules>> {
        /// Leaving a declaration out puts its users at fault in turn.
        const ROUNDS: usize = 4;
        let mut texts: Vec<Vec<u8>> = self.sources().map(|source| source.text().into()).collect();
        let mut faults = self.compiled.diagnostics.clone();
        for _ in 0..ROUNDS {
            let errors = faults.iter().filter(|fault| fault.code.lint_level().is_none());
            let mut at_fault: Vec<Span> =
                errors.filter_map(|fault| self.statement_behind(fault.primary_span()?)).collect();
            at_fault.dedup();
            // Blanks keep every other statement at its offset.
            at_fault.iter().for_each(|span| texts[span.file.0 as usize][span.range()].fill(b' '));
            let source =
                |(file, text): (FileId, &Vec<u8>)| Source::new(self.source(file).name(), String::from_utf8_lossy(text));
            let mut sources = self.files().zip(&texts).map(source);
            let compiled =
                compile::compile(Input::frozen(sources.next()?, sources.collect(), &self.compiled.files), &NoFiles);
            if compiled.rules.is_some() {
                return compiled.rules;
            }
            faults = compiled.diagnostics;
        }
        None
    }
}

/// Whether a source is one of the built-in games, which cannot be edited.
pub(crate) fn is_built_in(source: &Source) -> bool {
    BUILT_IN.iter().any(|&(name, _)| name == source.name())
}

/// Whether a cursor in the edited file is in the span or just behind it.
fn touches(span: Span, offset: usize) -> bool {
    span.file == EDITED && (span.start as usize..=span.end as usize).contains(&offset)
}
