//! From a name to its declaration, and to its uses in every file that shares it.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::{EDITED, Revision, touches};
use crate::compile::{Occurrence, Symbol};
use crate::ir::Cell;
use crate::source::{Source, Span};
use crate::syntax::token::TokenKind;
use crate::syntax::{Expectation, Statement, TestStep, name_key};

/// Bytes of a file. Unlike a `Span`, it means the same in every game that the file is part of.
#[derive(Clone, Debug)]
pub(crate) struct FileRange {
    pub source: Source,
    pub range: Range<usize>,
}

/// The name of an effect, counter, constant or deck. They share one set of names, so a variant's may replace a base's of
/// another kind.
pub(super) fn global_key(symbol: &Symbol) -> Option<&str> {
    match symbol {
        Symbol::Effect(key) | Symbol::Counter(key) | Symbol::Constant(key) | Symbol::Deck(key) => Some(key),
        Symbol::Local(_) => None,
    }
}

impl Revision {
    pub fn file_range(&self, span: Span) -> FileRange {
        FileRange { source: self.source(span.file).clone(), range: span.range() }
    }

    /// The effects, counters, constants and decks in force.
    pub(super) fn declarations(&self) -> impl Iterator<Item = &Occurrence> {
        let mut seen = HashSet::new();
        self.compiled.index.occurrences.iter().filter(move |occurrence| {
            occurrence.declaration.is_some() && global_key(&occurrence.symbol).is_some_and(|key| seen.insert(key))
        })
    }

    pub(super) fn declaration_of(&self, symbol: &Symbol) -> Option<&Occurrence> {
        self.compiled.index.occurrences.iter().find(|one| one.symbol == *symbol && one.declaration.is_some())
    }

    pub(super) fn name_at(&self, offset: usize) -> Option<Occurrence> {
        if let Some(found) = self.compiled.index.occurrences.iter().find(|one| touches(one.span, offset)) {
            return Some(found.clone());
        }
        // The index has no uses from statements that did not parse, nor of the names that such statements declare.
        let word = self.cursor(offset).token.filter(|token| token.kind == TokenKind::Word)?;
        let (span, key) = (Span::new(EDITED, word.range()), name_key(word.text));
        let declared = self.declarations().find(|one| global_key(&one.symbol) == Some(&key))?;
        let is_broken = |span| self.statement_at(span).is_some_and(|one| matches!(one.value, Statement::Broken(..)));
        (is_broken(span) || is_broken(declared.span)).then(|| Occurrence {
            symbol: declared.symbol.clone(),
            span,
            declaration: None,
        })
    }

    /// Every place where this game's files declare or use the symbol, and whether each is a declaration.
    pub(super) fn mentions(&self, symbol: &Symbol) -> BTreeMap<Span, bool> {
        let key = global_key(symbol);
        let is_same = |other: &Symbol| other == symbol || key.is_some() && global_key(other) == key;
        let indexed = self.compiled.index.occurrences.iter().filter(|one| is_same(&one.symbol));
        // A base's tests are not inherited, so they are not in the index.
        let steps = self.trees().iter().flatten().flat_map(|statement| match &statement.value {
            Statement::Test(_, steps) => &steps[..],
            _ => &[],
        });
        let in_tests = steps.filter_map(|step| match &step.value {
            TestStep::Expect(_, Expectation::Has(_, name)) if Some(&*name_key(&name.value)) == key => {
                Some((name.span, false))
            }
            _ => None,
        });
        indexed.map(|one| (one.span, one.declaration.is_some())).chain(in_tests).collect()
    }

    /// The edited file's mentions of the name at the offset, and whether each is a declaration.
    pub fn highlights(&self, offset: usize) -> Vec<(Span, bool)> {
        let mentions = self.name_at(offset).map(|name| self.mentions(&name.symbol));
        mentions.into_iter().flatten().filter(|(span, _)| span.file == EDITED).collect()
    }

    /// The cell that the number at the offset, or `start` or `goal`, stands for.
    pub(super) fn cell_at(&self, offset: usize) -> Option<(Span, Cell)> {
        let cursor = self.cursor(offset);
        let is_operand = cursor.after.first().is_some_and(|next| ["+", "-", "*", "/", "mod"].contains(&next.text));
        let token = cursor.token.filter(|_| cursor.clause.wants_cell() && !is_operand)?;
        let board = &self.rules()?.board;
        let cell = match token.text.parse() {
            Ok(number) => Cell(number),
            Err(_) if token.is("start") => board.start,
            Err(_) if token.is("goal") => board.goal,
            Err(_) => return None,
        };
        (board.floor()..=board.last).contains(&cell).then_some((Span::new(EDITED, token.range()), cell))
    }

    /// The declaration of a name, the base or spreadsheet that a path names, or the jump or rule on a cell.
    pub fn definition(&self, offset: usize) -> Option<Span> {
        if let Some(base) = self.base_at(offset) {
            return Some(Span::new(base, 0..0));
        }
        if self.cursor(offset).token.is_some_and(|token| token.kind == TokenKind::String)
            && let Some((_, file)) = self.spreadsheets().find(|(statement, _)| touches(statement.span, offset))
        {
            return Some(Span::new(file, 0..0));
        }
        if let Some(name) = self.name_at(offset) {
            // A variant's declaration leads on to the one that it replaces.
            let is_replaced = |&(span, declares): &(Span, bool)| declares && span.file > name.span.file;
            let replaced = name.declaration.and_then(|_| self.mentions(&name.symbol).into_iter().find(is_replaced));
            return replaced.map(|(span, _)| span).or(self.declaration_of(&name.symbol).map(|one| one.span));
        }
        let ((_, cell), rules) = (self.cell_at(offset)?, self.rules()?);
        Some(rules.jump_at(cell).map(|jump| jump.site).or(rules.body_at(cell).map(|body| body.site))?.span())
    }

    /// The other games in which a symbol is the same thing: each that mentions it in a file they have in common.
    /// Finding `others` is costly, so it is left undone for a name that cannot be shared.
    pub(super) fn sharing(&self, symbol: &Symbol, others: impl FnOnce() -> Vec<Revision>) -> Vec<Revision> {
        let mut sharing = vec![];
        if global_key(symbol).is_none() {
            return sharing;
        }
        let files_of = |game: &Revision| -> HashSet<String> {
            game.mentions(symbol).keys().map(|span| game.source(span.file).name().into()).collect()
        };
        let mut files = files_of(self);
        let mut others: Vec<_> = others().into_iter().map(|game| (files_of(&game), game)).collect();
        while let Some(next) = others.iter().position(|(theirs, _)| !theirs.is_disjoint(&files)) {
            let (theirs, game) = others.swap_remove(next);
            files.extend(theirs);
            sharing.push(game);
        }
        sharing
    }

    /// Each mention in these games once, file by file, and whether it is a declaration.
    pub(super) fn mentions_in(&self, others: &[Revision], symbol: &Symbol) -> Vec<(FileRange, bool)> {
        let mut found = BTreeMap::new();
        for game in [self].into_iter().chain(others) {
            for (span, declares) in game.mentions(symbol) {
                found.insert((game.source(span.file).name(), span.start), (game.file_range(span), declares));
            }
        }
        found.into_values().collect()
    }

    /// Where the name at the offset is declared (`true`) and used, in this game and in the `others` that share it.
    pub fn references(&self, offset: usize, others: impl FnOnce() -> Vec<Revision>) -> Vec<(FileRange, bool)> {
        let Some(name) = self.name_at(offset) else { return vec![] };
        self.mentions_in(&self.sharing(&name.symbol, others), &name.symbol)
    }
}
