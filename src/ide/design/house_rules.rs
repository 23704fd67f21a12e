//! The cookbook's recipes as switches. One is on if the game has all its statements, whoever wrote them.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::Editor;
use super::rule_text::{MARKER, RuleText, normal_form, setting_in};
use crate::source::Spanned;
use crate::syntax::{RECIPES, Statement};

pub(super) const DEFAULTS: [&str; 6] =
    ["overshoot stay", "finish first", "start 0", "dice d6", "pieces 1", "collision share"];
const QUESTIONS: &str = "Questions";
pub(super) const AT_A_SNAKE: &str = "a right answer keeps you off a snake";
pub(super) const AT_EACH_ROLL: &str = "only a right answer moves at all";

type NormalForm = Vec<String>;

#[derive(Clone)]
pub(super) struct HouseRule {
    section: &'static str,
    pub title: &'static str,
    pub lines: Vec<RuleLine>,
    pub fittings: &'static [&'static str],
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
    fn new(
        section: &'static str,
        title: &'static str,
        text: String,
        fittings: &'static [&'static str],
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
        Some(HouseRule { section, title, lines: text.statements().iter().map(line).collect::<Option<_>>()?, fittings })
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
        settings.any(|line| other.lines.iter().any(|theirs| theirs.setting == line.setting))
    }
}

static FROM_THE_COOKBOOK: LazyLock<Vec<HouseRule>> = LazyLock::new(|| {
    let rules =
        RECIPES.iter().map(|one| HouseRule::new(one.section, one.title, one.statements.join("\n"), &one.fittings));
    rules.flatten().collect()
});

impl<'a> Editor<'a> {
    /// `deck` names the questions, if there are any.
    pub(super) fn house_rules(&self, deck: Option<&str>) -> Vec<HouseRule> {
        let asked = deck.into_iter().flat_map(|deck| {
            [
                (AT_A_SNAKE, format!("on snake: if ask {deck} 70% {{ stay }}")),
                ("only a right answer climbs a ladder", format!("on ladder: if not ask {deck} 70% {{ stay }}")),
                (AT_EACH_ROLL, format!("on roll: if not ask {deck} 70% {{ stay }}")),
            ]
        });
        let asked = asked.filter_map(|(title, text)| HouseRule::new(QUESTIONS, title, text, &[]));
        FROM_THE_COOKBOOK.iter().cloned().chain(asked).collect()
    }

    pub(super) fn switches(&self) -> Vec<Value> {
        let in_force = self.in_force();
        let switch = |rule: HouseRule| {
            let on = rule.is_among(&in_force);
            let statements: Vec<_> = rule.lines.iter().map(|line| &line.text).collect();
            json!({"section": rule.section, "title": rule.title, "statements": statements, "on": on})
        };
        let fits =
            |rule: &HouseRule| self.rules.board.last.0 == 100 || !rule.needs_100_cells() || rule.is_among(&in_force);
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
