//! The cookbook's recipes as switches. One is on if the game has all its statements, whoever wrote them, in any language.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::Editor;
use super::rule_text::{MARKER, RuleText, normal_form, put, setting_in};
use crate::ir::JumpKind;
use crate::language::Language;
use crate::source::Spanned;
use crate::syntax::token::tokens;
use crate::syntax::{RECIPES, Recipe, Statement, quote};

pub(super) const DEFAULTS: [&str; 6] =
    ["overshoot stay", "finish first", "start 0", "dice d6", "pieces 1", "collision share"];
pub(super) const QUESTIONS: &str = "Questions";
pub(super) const AT_A_SNAKE: &str = "a right answer keeps you off a snake";
pub(super) const AT_EACH_ROLL: &str = "only a right answer moves at all";

pub(super) type NormalForm = Vec<String>;

#[derive(Clone)]
pub(super) struct HouseRule {
    pub section: &'static str,
    pub title: &'static str,
    pub lines: Vec<RuleLine>,
    recipe: Option<&'static Recipe>,
}

#[derive(Clone)]
pub(super) struct RuleLine {
    pub text: String,
    pub form: NormalForm,
    pub setting: Option<&'static str>,
    /// Of a handler.
    pub heading: Option<String>,
}

/// Leaves out the text that describes a handler in the board's key.
pub(super) fn form_of(statement: &Spanned<Statement>, text: &str) -> NormalForm {
    match &statement.value {
        Statement::Handler(handler) => {
            [handler.heading, handler.body.span].map(|span| normal_form(&text[span.range()])).concat()
        }
        _ => normal_form(&text[statement.span.range()]),
    }
}

impl HouseRule {
    /// `None` for a recipe that is about certain cells or cards, which are edited in other ways.
    fn new(section: &'static str, title: &'static str, text: String, recipe: Option<&'static Recipe>) -> Option<Self> {
        let text = RuleText::new(text);
        let line = |one: &Spanned<Statement>| {
            let heading = match &one.value {
                Statement::Board(..) | Statement::Cell(..) | Statement::Jumps(..) | Statement::Clear(_) => return None,
                Statement::Deck(_) => return None,
                Statement::Handler(handler) => Some(text.of(handler.heading).trim_end().into()),
                _ => None,
            };
            let (form, setting) = (form_of(one, text.as_str()), one.value.setting());
            Some(RuleLine { text: text.of(one.span).into(), form, setting, heading })
        };
        Some(HouseRule { section, title, lines: text.statements().iter().map(line).collect::<Option<_>>()?, recipe })
    }

    fn in_manner(&self, manner: &[(&str, String)]) -> HouseRule {
        let own = |line: &RuleLine| manner.iter().find(|(usual, _)| *usual == line.text).map(|(_, own)| own.clone());
        let lines =
            || self.lines.iter().map(|line| own(line).unwrap_or(line.text.clone())).collect::<Vec<_>>().join("\n");
        let differs = self.lines.iter().any(|line| own(line).is_some());
        differs
            .then(|| HouseRule::new(self.section, self.title, lines(), self.recipe))
            .flatten()
            .unwrap_or(self.clone())
    }

    pub fn is_the_default(&self) -> bool {
        self.lines.iter().all(|line| DEFAULTS.contains(&&*line.text))
    }

    pub fn fittings(&self) -> &'static [&'static str] {
        self.recipe.map_or(&[], |recipe| &recipe.fittings)
    }

    /// The jumps that it makes idle. Its switch takes those off the board instead.
    pub fn removes(&self) -> Option<JumpKind> {
        let [RuleLine { form, .. }] = &self.lines[..] else { return None };
        [JumpKind::Snake, JumpKind::Ladder].into_iter().find(|kind| *form == ["on", kind.name(), "stay"])
    }

    /// The comment over the statements that a switch has written.
    pub fn marker(&self) -> String {
        format!("{MARKER}{}.", self.title)
    }

    /// Its larger numbers are cells of the classic board.
    fn needs_100_cells(&self) -> bool {
        self.lines.iter().flat_map(|line| &line.form).any(|word| word.parse().is_ok_and(|number: u32| number >= 50))
    }

    pub fn has(&self, form: &NormalForm) -> bool {
        self.lines.iter().any(|line| line.form == *form)
    }

    pub fn is_part_of(&self, other: &HouseRule) -> bool {
        self.lines.iter().all(|line| other.has(&line.form))
    }

    pub fn is_among(&self, in_force: &HashSet<NormalForm>) -> bool {
        self.lines.iter().all(|line| in_force.contains(&line.form))
    }

    pub fn contradicts(&self, other: &HouseRule) -> bool {
        let mut settings = self.lines.iter().filter(|line| line.setting.is_some() && !other.has(&line.form));
        let decides = |rule: &HouseRule| rule.recipe?.decides;
        let overrules = |one, other: &HouseRule| {
            decides(one).is_some_and(|topic| decides(other) == Some(topic) || other.sets(topic))
        };
        settings.any(|line| line.setting.is_some_and(|keyword| other.sets(keyword)))
            || self.title != other.title && (overrules(self, other) || overrules(other, self))
    }

    fn sets(&self, keyword: &str) -> bool {
        self.lines.iter().any(|line| line.setting == Some(keyword))
    }
}

/// For each recipe, its rule in each language.
static FROM_THE_COOKBOOK: LazyLock<Vec<Vec<HouseRule>>> = LazyLock::new(|| {
    let words: Vec<Vec<String>> =
        Language::all().map(|language| language.templates("recipe-").map(|(_, text)| text).collect()).collect();
    let rule = |recipe: &'static Recipe, own: &[String]| {
        let (mut text, english) = (recipe.statements.join("\n"), recipe.statements.join("\n"));
        for token in tokens(&english).collect::<Vec<_>>().into_iter().rev() {
            let said = words[0].iter().zip(own).find_map(|(english, own)| match token.text {
                name if name == english => Some(own.clone()),
                text => (text == quote(english)).then(|| quote(own)),
            });
            said.into_iter().for_each(|said| text.replace_range(token.start..token.start + token.text.len(), &said));
        }
        HouseRule::new(recipe.section, recipe.title, text, Some(recipe))
    };
    RECIPES.iter().filter_map(|recipe| words.iter().map(|own| rule(recipe, own)).collect()).collect()
});

fn in_language(rules: &[HouseRule], language: Language) -> &HouseRule {
    &rules[Language::all().position(|one| one == language).unwrap_or(0)]
}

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
