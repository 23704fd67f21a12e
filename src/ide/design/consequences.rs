//! What a switch has done besides what its title says, and what it is at odds with.

use std::cell::LazyCell;

use super::house_rules::{HouseRule, NormalForm, form_of};
use super::{Editor, Result, in_quotes};
use crate::Game;
use crate::diagnostic::{Diagnostic, join, quoted};
use crate::game::front_ends::Effort;
use crate::ide::Revision;
use crate::ir::{Jump, JumpKind, Rules};

impl Revision {
    /// `None` if the text does not compile.
    pub(super) fn quick_faults(&self) -> Option<Vec<Diagnostic>> {
        let in_play = Game::new(&self.compiled).ok()?.faults_in_play(Effort::Quick, &|_, _, _| true).diagnostics;
        Some(self.compiled.diagnostics.iter().chain(in_play.iter()).cloned().collect())
    }

    /// The message of its gravest fault of a kind that the earlier text did not have.
    fn new_fault(&self, earlier: &Revision) -> Option<String> {
        let all = self.quick_faults().unwrap_or_else(|| self.compiled.diagnostics.to_vec());
        let known = LazyCell::new(|| earlier.quick_faults().unwrap_or_default());
        let new = all.into_iter().filter(|fault| known.iter().all(|old| old.code != fault.code));
        new.min_by_key(|fault| !fault.is_error()).map(|fault| fault.message)
    }
}

/// As in "the ladder from 1 to 38 and the ladder from 4 to 14".
fn jumps_only_in(rules: &Rules, other: &Rules) -> Option<String> {
    let in_words = |jump: &Jump| format!("the {} from {} to {}", jump.kind.name(), jump.from, jump.to);
    let only: Vec<_> = rules.jumps.iter().filter(|jump| other.jump_at(jump.from).is_none()).map(in_words).collect();
    (!only.is_empty()).then(|| join(only, "and"))
}

impl Editor<'_> {
    /// For a switch that has just been thrown. Refuses one that leaves a text that does not compile.
    pub(super) fn tell_consequences(&mut self, deck: Option<&str>, title: &str, on: bool) -> Result {
        let (earlier, after) = (Editor::new(self.before, self.loader)?, self.compiled());
        let (rules, in_force, was_in_force) = (earlier.house_rules(deck), self.in_force(), earlier.in_force());
        let Some(rule) = rules.iter().find(|rule| rule.title == title) else { return Ok(()) };
        let were_on = rules.iter().filter(|other| other.title != title && earlier.is_on(other, &was_in_force));
        let (kept, gone): (Vec<_>, Vec<_>) = were_on.partition(|other| self.is_on(other, &in_force));
        let named = |rules: Vec<&&HouseRule>| {
            (!rules.is_empty()).then(|| join(rules.iter().map(|rule| in_quotes(rule.title)), "and"))
        };
        let mut notes = vec![];
        let is_told = |other: &&&HouseRule| if on { rule.contradicts(other) } else { rule.is_part_of(other) };
        notes.extend(named(gone.iter().filter(is_told).collect()).map(|gone| match on {
            true => format!("it clashes with {gone}, which is now off"),
            false => format!("that switches off {gone} too, which needs it"),
        }));
        let at_odds = named(kept.iter().filter(|other| on && rule.contradicts(other)).collect());
        notes.extend(at_odds.map(|other| format!("it clashes with {other}, which is still on")));
        let is_back = |other: &&HouseRule| {
            !on && !other.is_the_default() && self.is_on(other, &in_force) && !earlier.is_on(other, &was_in_force)
        };
        let back: Vec<_> = rules.iter().filter(is_back).collect();
        notes.extend(named(back.iter().collect()).map(|back| format!("that brings back {back}")));
        let is_a_switch = |form: &NormalForm| rules.iter().any(|other| other.has(form));
        for statement in self.before.trees().iter().flatten().filter(|one| on && one.value.setting().is_some()) {
            let form = form_of(statement, self.before.source(statement.span.file).text());
            if was_in_force.contains(&form) && !in_force.contains(&form) && !is_a_switch(&form) {
                notes.push(format!(
                    "it takes the place of this game's own rule {}",
                    quoted(self.before.text(statement.span))
                ));
            }
        }
        if let Some(now) = after.compiled.rules.as_deref() {
            if rule.removes().is_none() {
                let why = if on { ", which would not work with it" } else { "" };
                notes.extend(jumps_only_in(self.rules, now).map(|jumps| format!("it takes away {jumps}{why}")));
                notes.extend(jumps_only_in(now, self.rules).map(|jumps| format!("that brings back {jumps}")));
            }
            for kind in [JumpKind::Snake, JumpKind::Ladder].into_iter().filter(|_| on) {
                let needs_them = |rule: &HouseRule| {
                    rule.lines.iter().any(|line| line.form.starts_with(&["on".into(), kind.name().into()]))
                };
                if rule.removes() == Some(kind) {
                    let idle = named(kept.iter().filter(|other| needs_them(other)).collect());
                    notes.extend(idle.map(|idle| format!("without {}s, {idle} does nothing", kind.name())));
                } else if needs_them(rule) && now.jumps.iter().all(|jump| jump.kind != kind) {
                    notes.push(format!("it does nothing while the game has no {}s", kind.name()));
                }
            }
        }
        if let Some(fault) = after.new_fault(self.before) {
            let mends = |other: &&&HouseRule| {
                let mut without = Editor { text: self.text.clone(), notes: vec![], ..*self };
                without.switch(deck, other.title, false).is_ok()
                    && without.is_on(rule, &without.in_force())
                    && without.compiled().new_fault(self.before).is_none()
            };
            let note = match kept.iter().filter(|_| on).find(mends) {
                None if !on => format!("without it, {fault}"),
                Some(other) => format!("it clashes with {}: {fault}", in_quotes(other.title)),
                None => format!("it does not suit this game: {fault}"),
            };
            if !after.compiles() {
                return Err(note);
            }
            notes.push(note);
        }
        self.notes.extend(notes);
        Ok(())
    }
}
