//! Which house rules a game has. One is on if the game has all its statements, whoever wrote them, in any language.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::Editor;
use super::cookbook::{DEFAULTS, FROM_THE_COOKBOOK, HouseRule, NormalForm, form_of, in_language};
use super::rule_text::{normal_form, put, setting_in};
use crate::language::Language;
use crate::source::Spanned;
use crate::syntax::Statement;

pub(super) const QUESTIONS: &str = "Questions";
pub(super) const AT_A_SNAKE: &str = "a right answer keeps you off a snake";
pub(super) const AT_EACH_ROLL: &str = "only a right answer moves at all";

impl<'a> Editor<'a> {
    /// `deck` names the questions, if there are any. A rule is in the language in which it is on, or else in the game's.
    pub(super) fn house_rules(&self, deck: Option<&str>) -> Vec<HouseRule> {
        let asked = deck.into_iter().flat_map(|deck| {
            [
                (AT_A_SNAKE, format!("on snake: if ask {deck} 70% {{ stay }}")),
                ("only a right answer climbs a ladder", format!("on ladder: if not ask {deck} 70% {{ stay }}")),
                (AT_EACH_ROLL, format!("on roll: if not ask {deck} 70% {{ stay }}")),
            ]
        });
        let asked = asked.filter_map(|(title, text)| HouseRule::new(QUESTIONS, title, text, None));
        let in_force = self.in_force();
        let manner = self.own_manner();
        let pick = |rules: &Vec<HouseRule>| {
            let rules: Vec<HouseRule> = rules.iter().map(|rule| rule.in_manner(&manner)).collect();
            let on = rules.iter().find(|rule| rule.is_among(&in_force));
            on.unwrap_or(in_language(&rules, self.rules.settings.language)).clone()
        };
        FROM_THE_COOKBOOK.iter().map(pick).chain(asked).collect()
    }

    /// Lines of the cookbook, and how this game would say them. Ludo's pieces enter on one cell, and its sixes
    /// count before a piece is picked.
    fn own_manner(&self) -> Vec<(&'static str, String)> {
        let forms = self
            .before
            .trees()
            .iter()
            .flatten()
            .filter(|one| matches!(one.value, Statement::Handler(_) | Statement::Enter(..)));
        let forms: Vec<_> = forms.map(|one| form_of(one, self.before.source(one.span.file).text())).collect();
        let mut manner = vec![];
        if let Some([.., at, cell]) = forms.iter().find(|form| form[0] == "enter").map(Vec::as_slice)
            && at == "at"
        {
            manner.extend(["enter on 6", "enter on 1, 6"].map(|line| (line, format!("{line} at {cell}"))));
        }
        if forms.contains(&normal_form("on throw 6: roll again")) {
            let lines = ["on roll 6: roll again", "on roll 6 times 3: cancel turn"];
            manner.extend(lines.map(|line| (line, line.replacen("roll", "throw", 1))));
        }
        manner
    }

    pub(super) fn is_on(&self, rule: &HouseRule, in_force: &HashSet<NormalForm>) -> bool {
        rule.is_among(in_force) || rule.removes().is_some() && self.text.comment(&rule.marker()).is_some()
    }

    /// Puts what the switches have written into another language, unless other rules use its names.
    pub(super) fn translate_house_rules(&mut self, language: Language) {
        let in_force = self.in_force();
        for rules in
            FROM_THE_COOKBOOK.iter().filter(|rules| self.text.comment(&rules[0].marker()).is_some()).collect::<Vec<_>>()
        {
            let Some(old) = rules.iter().find(|rule| rule.is_among(&in_force)) else { continue };
            let changed =
                || old.lines.iter().zip(&in_language(rules, language).lines).filter(|(old, new)| old.form != new.form);
            let edit = |one: &Spanned<Statement>| {
                let form = form_of(one, self.text.as_str());
                changed().find(|(old, _)| old.form == form).map(|(_, new)| put(one.span, &new.text))
            };
            let (edits, before): (Vec<_>, _) =
                (self.text.statements().iter().filter_map(edit).collect(), self.text.clone());
            self.text.apply(edits);
            if self.text.as_str() != before.as_str() && !self.compiled().compiles() {
                self.text = before;
            }
        }
    }

    pub(super) fn switches(&self) -> Vec<Value> {
        let in_force = self.in_force();
        let switch = |rule: HouseRule| {
            let statements: Vec<_> = rule.lines.iter().map(|line| &line.text).collect();
            let (on, wordings) = (self.is_on(&rule, &in_force), rule.recipe.map_or(&[][..], |recipe| &recipe.wordings));
            json!({"section": rule.section, "title": rule.title, "statements": statements, "on": on, "wordings": wordings})
        };
        let fits = |rule: &HouseRule| {
            let has_jumps = rule.removes().is_none_or(|kind| self.rules.jumps.iter().any(|jump| jump.kind == kind));
            has_jumps && (self.rules.board.last.0 == 100 || !rule.needs_100_cells()) || self.is_on(rule, &in_force)
        };
        self.house_rules(self.question_deck().map(|deck| &*deck.name)).into_iter().filter(fits).map(switch).collect()
    }

    /// The statements of the bases that the text, as it is now, does not replace.
    pub(super) fn still_inherited(&self) -> Vec<&'a Spanned<Statement>> {
        let own = self.text.statements();
        let mut settings: HashSet<_> = own.iter().filter_map(|one| one.value.setting()).collect();
        let mut replaced: HashSet<_> = own.iter().filter_map(|one| heading_of(one, self.text.as_str())).collect();
        let mut kept = vec![];
        for (file, statements) in self.before.files().zip(self.before.trees()).skip(1) {
            let text = self.before.source(file).text();
            kept.extend(statements.iter().filter(|one| match heading_of(one, text) {
                Some(heading) => !replaced.contains(&heading),
                None => one.value.setting().is_none_or(|keyword| settings.insert(keyword)),
            }));
            replaced.extend(statements.iter().filter_map(|one| heading_of(one, text)));
        }
        kept
    }

    pub(super) fn in_force(&self) -> HashSet<NormalForm> {
        use Statement::{Cell, Deck, Jumps, Label, Test};
        let own = self.text.statements().iter().map(|one| (one, self.text.as_str()));
        let inherited = self.still_inherited().into_iter().map(|one| (one, self.before.source(one.span.file).text()));
        let may_count = |one: &Statement| !matches!(one, Cell(..) | Deck(_) | Jumps(..) | Label(..) | Test(..));
        let all: Vec<_> = own.chain(inherited).filter(|(one, _)| may_count(&one.value)).collect();
        let is_unsaid = |default: &&str| {
            let keyword = setting_in(default);
            all.iter().all(|(one, _)| one.value.setting() != keyword)
        };
        all.iter()
            .map(|(one, text)| form_of(one, text))
            .chain(DEFAULTS.into_iter().filter(is_unsaid).map(normal_form))
            .collect()
    }
}

/// `None` unless the statement is a handler. `text` is that of its file.
pub(super) fn heading_of(statement: &Spanned<Statement>, text: &str) -> Option<NormalForm> {
    match &statement.value {
        Statement::Handler(handler) => Some(normal_form(&text[handler.heading.range()])),
        _ => None,
    }
}
