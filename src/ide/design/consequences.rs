//! What a switch has done besides what its title says, and what it is at odds with.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::cookbook::{HouseRule, NormalForm, form_of};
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

fn named<'r>(rules: impl Iterator<Item = &'r HouseRule>) -> Option<String> {
    let titles: Vec<_> = rules.map(|rule| in_quotes(rule.title)).collect();
    (!titles.is_empty()).then(|| join(titles, "and"))
}

/// One switch that has been thrown.
struct Flip<'e, 'a> {
    editor: &'e Editor<'a>,
    after: Revision,
    deck: Option<&'e str>,
    rule: &'e HouseRule,
    on: bool,
    /// All the other rules.
    others: Vec<Other<'e>>,
    /// Before, and now.
    in_force: [HashSet<NormalForm>; 2],
}

struct Other<'e> {
    rule: &'e HouseRule,
    was_on: bool,
    is_on: bool,
}

impl Flip<'_, '_> {
    fn others(&self, was_on: bool, is_on: bool) -> impl Iterator<Item = &HouseRule> {
        self.others.iter().filter(move |other| (other.was_on, other.is_on) == (was_on, is_on)).map(|other| other.rule)
    }

    fn about_other_rules(&self) -> [Option<String>; 2] {
        let (gone, rule) = (self.others(true, false), self.rule);
        if self.on {
            let kept = named(self.others(true, true).filter(|other| rule.contradicts(other)));
            let gone = named(gone.filter(|other| rule.contradicts(other)));
            let clash = |other: String, state| format!("it clashes with {other}, which is {state}");
            return [gone.map(|gone| clash(gone, "now off")), kept.map(|kept| clash(kept, "still on"))];
        }
        let back = named(self.others(false, true).filter(|other| !other.is_the_default()));
        let gone = named(gone.filter(|other| rule.is_part_of(other)));
        [
            gone.map(|gone| format!("that switches off {gone} too, which needs it")),
            back.map(|back| format!("that brings back {back}")),
        ]
    }

    /// Those that are no switch.
    fn about_settings(&self) -> impl Iterator<Item = String> {
        let (before, [was_in_force, in_force]) = (self.editor.before, &self.in_force);
        let settings = before.trees().iter().flatten().filter(|one| self.on && one.value.setting().is_some());
        settings.filter_map(move |setting| {
            let form = form_of(setting, before.source(setting.span.file).text());
            let is_gone = was_in_force.contains(&form) && !in_force.contains(&form);
            (is_gone && !self.others.iter().any(|other| other.rule.has(&form)))
                .then(|| format!("it takes the place of this game's own rule {}", quoted(before.text(setting.span))))
        })
    }

    fn about_jumps(&self) -> Vec<Option<String>> {
        let (earlier, Some(now)) = (self.editor.rules, self.after.compiled.rules.as_deref()) else { return vec![] };
        if let Some(kind) = self.rule.removes() {
            let idle = named(self.others(true, true).filter(|other| self.on && other.is_about(kind)));
            return vec![idle.map(|idle| format!("without {}s, {idle} does nothing", kind.name()))];
        }
        let is_lacking = |kind: &JumpKind| self.rule.is_about(*kind) && now.jumps.iter().all(|jump| jump.kind != *kind);
        let lacking = [JumpKind::Snake, JumpKind::Ladder].into_iter().find(is_lacking).filter(|_| self.on);
        let why = if self.on { ", which would not work with it" } else { "" };
        vec![
            jumps_only_in(earlier, now).map(|jumps| format!("it takes away {jumps}{why}")),
            jumps_only_in(now, earlier).map(|jumps| format!("that brings back {jumps}")),
            lacking.map(|kind| format!("it does nothing while the game has no {}s", kind.name())),
        ]
    }

    /// Another rule is to blame for a new fault if switching that one off mends it.
    fn about_faults(&self) -> Option<String> {
        let (editor, fault) = (self.editor, self.after.new_fault(self.editor.before)?);
        if !self.on {
            return Some(format!("without it, {fault}"));
        }
        let is_to_blame = |other: &&HouseRule| {
            let mut without = Editor { text: editor.text.clone(), notes: vec![], ..*editor };
            without.switch(self.deck, other.title, false).is_ok()
                && without.is_on(self.rule, &without.in_force())
                && without.compiled().new_fault(editor.before).is_none()
        };
        Some(match self.others(true, true).find(is_to_blame) {
            Some(other) => format!("it clashes with {}: {fault}", in_quotes(other.title)),
            None => format!("it does not suit this game: {fault}"),
        })
    }
}

impl Editor<'_> {
    /// Notes on a switch that has just been thrown. Refuses one that leaves a text that does not compile.
    pub(super) fn consequences(&self, deck: Option<&str>, title: &str, on: bool) -> Result<Vec<String>> {
        let earlier = Editor::new(self.before, self.loader)?;
        let (rules, in_force) = (earlier.house_rules(deck), [earlier.in_force(), self.in_force()]);
        let Some(rule) = rules.iter().find(|rule| rule.title == title) else { return Ok(vec![]) };
        let other =
            |rule| Other { rule, was_on: earlier.is_on(rule, &in_force[0]), is_on: self.is_on(rule, &in_force[1]) };
        let others = rules.iter().filter(|other| other.title != title).map(other).collect();
        let flip = Flip { editor: self, after: self.compiled(), deck, rule, on, others, in_force };
        match flip.about_faults() {
            Some(fault) if !flip.after.compiles() => Err(fault),
            fault => {
                let notes = flip.about_other_rules().into_iter().flatten().chain(flip.about_settings());
                Ok(notes.chain(flip.about_jumps().into_iter().flatten()).chain(fault).collect())
            }
        }
    }
}
