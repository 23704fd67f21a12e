//! The cookbook's recipes as house rules, in each language.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::rule_text::{MARKER, RuleText, normal_form};
use crate::ir::JumpKind;
use crate::language::Language;
use crate::source::Spanned;
use crate::syntax::token::tokens;
use crate::syntax::{RECIPES, Recipe, Statement, quote};

pub(super) const DEFAULTS: [&str; 6] =
    ["overshoot stay", "finish first", "start 0", "dice d6", "pieces 1", "collision share"];

pub(super) type NormalForm = Vec<String>;

#[derive(Clone)]
pub(super) struct HouseRule {
    pub section: &'static str,
    pub title: &'static str,
    pub lines: Vec<RuleLine>,
    pub recipe: Option<&'static Recipe>,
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
    pub fn new(
        section: &'static str,
        title: &'static str,
        text: String,
        recipe: Option<&'static Recipe>,
    ) -> Option<Self> {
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

    /// `manner` has lines of the cookbook, each with how a game would say it.
    pub fn in_manner(&self, manner: &[(&str, String)]) -> HouseRule {
        let own = |line: &RuleLine| manner.iter().find(|(usual, _)| *usual == line.text).map(|(_, own)| own.clone());
        let lines =
            || self.lines.iter().map(|line| own(line).unwrap_or(line.text.clone())).collect::<Vec<_>>().join("\n");
        let differs = self.lines.iter().any(|line| own(line).is_some());
        differs
            .then(|| HouseRule::new(self.section, self.title, lines(), self.recipe))
            .flatten()
            .unwrap_or(self.clone())
    }

    pub fn is_about(&self, kind: JumpKind) -> bool {
        self.lines.iter().any(|line| line.form.starts_with(&["on".into(), kind.name().into()]))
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
    pub fn needs_100_cells(&self) -> bool {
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
pub(super) static FROM_THE_COOKBOOK: LazyLock<Vec<Vec<HouseRule>>> = LazyLock::new(|| {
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

pub(super) fn in_language(rules: &[HouseRule], language: Language) -> &HouseRule {
    &rules[Language::all().position(|one| one == language).unwrap_or(0)]
}
