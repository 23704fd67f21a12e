//! One text for a file, the files that it extends, their spreadsheets and their pictures. A built-in base is still extended.

use super::claims::{Slot, items};
use super::deck_text::deck_of;
use super::rule_text::{RuleText, normal_form, put};
use super::{Editor, Result};
use crate::ide::{EDITED, Revision, is_built_in};
use crate::ir::{CellSet, Rules};
use crate::source::{Loader, Source, Span, Spanned};
use crate::syntax::{Base, Contents, Name, Statement, Text, name_key, quote};

pub(super) const TOLD: &str = "the rules need no other file now";

fn names_a_text(statement: &Statement) -> bool {
    matches!(statement, Statement::Extends(Spanned { value: Base::Path(_), .. }))
        || matches!(statement, Statement::Deck(deck) if matches!(deck.contents, Contents::Spreadsheet(_)))
}

impl Revision {
    /// Work that is not finished must be whole too. Its errors go with it, unless they keep a file from being read.
    pub(super) fn alone_despite_errors(&self, loader: &dyn Loader) -> Result<String> {
        let names_a_file = self.statements(EDITED).iter().any(|one| names_a_text(&one.value));
        if !names_a_file && self.compiled.files.pictures.is_empty() {
            return Ok(self.edited().text().into());
        }
        let mut errors = self.compiled.diagnostics.iter().filter(|fault| fault.code.lint_level().is_none());
        let is_in_a_file = |span| self.statement_behind(span).and_then(|span| self.statement_at(span));
        let unread = errors
            .find(|fault| fault.primary_span().and_then(is_in_a_file).is_some_and(|one| names_a_text(&one.value)));
        let rules =
            unread.map_or_else(|| self.rules().ok_or("the rules have too many errors"), |fault| Err(&fault.message))?;
        let mut editor = Editor::with(self, rules, loader);
        editor.stand_alone();
        Ok(editor.text.as_str().into())
    }
}

impl Editor<'_> {
    pub(super) fn stand_alone(&mut self) {
        let files: Vec<&Source> = self.before.sources().take_while(|source| !is_built_in(source)).collect();
        let texts = files.into_iter().rev().map(|file| self.with_files_written_out(file));
        if let Some(text) = texts.reduce(|base, variant| laid_over(self.rules, variant, base)) {
            self.text = text;
        }
    }

    fn with_files_written_out(&self, file: &Source) -> RuleText {
        let mut text = RuleText::new(file.text().into());
        let held = |path: &Text| Some(put(path.span, quote(&self.moved_picture(file.name(), &path.value, None)?)));
        let edits = text.statements().iter().flat_map(|one| match &one.value {
            Statement::Picture(_, path) => held(path).into_iter().collect(),
            Statement::Deck(deck) => match &deck.contents {
                Contents::Spreadsheet(written) => {
                    vec![put(one.span, deck_of(deck, &self.cards_in(file, written, None)))]
                }
                Contents::Cards(cards) => {
                    cards.value.iter().filter_map(|card| held(card.value.picture.as_ref()?)).collect()
                }
            },
            _ => vec![],
        });
        text.apply(edits.collect::<Vec<_>>());
        text
    }
}

/// What a variant's statement and the base's that it replaces have in common.
fn identity(statement: &Statement, text: &RuleText) -> Option<String> {
    let name = match statement {
        Statement::Effect(effect) => &effect.name,
        Statement::Counter(counter) => &counter.name,
        Statement::Constant(constant) => &constant.name,
        Statement::Deck(deck) => &deck.name,
        Statement::Message(event, _) => return Some(format!("message {}", name_key(&event.value))),
        Statement::Handler(handler) => return Some(normal_form(text.of(handler.heading)).join(" ")),
        Statement::Extends(_) => return None,
        other => return other.setting().map(|keyword| format!("setting {keyword}")),
    };
    Some(name_key(&name.value))
}

/// What is left of the base stands where the variant named it.
fn laid_over(rules: &Rules, mut variant: RuleText, mut base: RuleText) -> RuleText {
    let filled = |slots: &[Slot], more: Vec<CellSet>| {
        let statements = || variant.statements().iter();
        let items = slots.iter().flat_map(|&slot| statements().flat_map(move |one| items(rules, &one.value, slot)));
        CellSet::new(items.map(|(_, cells)| cells).chain(more).flat_map(|cells| cells.runs().to_vec()).collect())
    };
    for slot in [Slot::JumpOrBody, Slot::Paint, Slot::Picture, Slot::Dice] {
        base.vacate(rules, slot, &filled(&[slot, Slot::Cleared], vec![]));
    }
    let labelled = filled(&[Slot::Label, Slot::Cleared], variant.labelled_in_passing(rules).collect());
    base.set_labels_apart(rules, &labelled);
    base.vacate(rules, Slot::Label, &labelled);

    let (mut in_base, mut in_variant) = (vec![], vec![]);
    let mut own: Vec<(String, Span)> =
        variant.statements().iter().filter_map(|one| Some((identity(&one.value, &variant)?, one.span))).collect();
    let replacing: Vec<String> = own.iter().map(|(identity, _)| identity.clone()).collect();
    for Spanned { value, span } in base.statements() {
        match (value, identity(value, &base).filter(|identity| replacing.contains(identity))) {
            // Handlers run in order, and a variant's take the place of the first that they replace.
            (Statement::Handler(_), Some(heading)) if own.iter().any(|(theirs, _)| *theirs == heading) => {
                let moved: Vec<Span> = own.extract_if(.., |(theirs, _)| *theirs == heading).map(|one| one.1).collect();
                in_base.push(put(*span, moved.iter().map(|&span| variant.of(span)).collect::<Vec<_>>().join("\n")));
                in_variant.extend(moved.into_iter().map(|span| variant.removal(span)));
            }
            (Statement::Lints(_, lints), _) => {
                let is_set_again = |lint: &str| {
                    let has_it = |theirs: &[Name]| theirs.iter().any(|one| one.value.eq_ignore_ascii_case(lint));
                    variant.statements().iter().any(|one| matches!(&one.value, Statement::Lints(_, all) if has_it(all)))
                };
                let items: Vec<_> =
                    lints.iter().map(|lint| (lint.span, is_set_again(&lint.value).then(String::new))).collect();
                in_base.extend(base.list_edits(*span, &items));
            }
            (Statement::Test(..), _) | (_, Some(_)) => in_base.push(base.removal(*span)),
            _ => {}
        }
    }
    base.apply(in_base);
    variant.apply(in_variant);
    if base.setting("extends").is_none() {
        variant.vacate(rules, Slot::Cleared, &CellSet::new(vec![(0, u32::MAX)]));
    }
    let extends = variant.setting("extends").expect("a variant names its base");
    let (before, after) = (&variant.as_str()[..extends.start as usize], &variant.as_str()[extends.end as usize..]);
    RuleText::new(format!("{before}\n{}\n{}", base.as_str().trim(), after.strip_prefix('\n').unwrap_or(after)))
}
