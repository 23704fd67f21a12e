//! The cookbook's recipes as switches. One is on if the game has all its statements, whoever wrote them.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::Serialize;

use super::manuscript::{Manuscript, gist, setting_in};
use super::{Done, Workbench};
use crate::Game;
use crate::diagnostic::quoted;
use crate::game::front_ends::Effort;
use crate::source::{Span, Spanned};
use crate::syntax::{RECIPES, Statement};

const DEFAULTS: [&str; 6] = ["overshoot stay", "finish first", "start 0", "dice d6", "pieces 1", "collision share"];
const QUESTIONS: &str = "Questions";
pub(super) const AT_A_SNAKE: &str = "a right answer keeps you off a snake";

type Gist = Vec<String>;

#[derive(Clone)]
struct HouseRule {
    section: &'static str,
    title: &'static str,
    lines: Vec<RuleLine>,
    fittings: &'static [&'static str],
}

#[derive(Clone)]
struct RuleLine {
    text: String,
    gist: Gist,
    setting: Option<&'static str>,
    /// Of a handler.
    heading: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Switch {
    section: &'static str,
    title: &'static str,
    statements: Vec<String>,
    on: bool,
}

/// Without a handler's words for the key.
fn gist_of(statement: &Spanned<Statement>, text: &str) -> Gist {
    match &statement.value {
        Statement::Handler(handler) => {
            [handler.heading, handler.body.span].map(|span| gist(&text[span.range()])).concat()
        }
        _ => gist(&text[statement.span.range()]),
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
        let text = Manuscript::new(text);
        let line = |one: &Spanned<Statement>| {
            let heading = match &one.value {
                Statement::Board(..) | Statement::Cell(..) | Statement::Jumps(..) | Statement::Clear(_) => return None,
                Statement::Deck(_) => return None,
                Statement::Handler(handler) => Some(text.of(handler.heading).trim_end().into()),
                _ => None,
            };
            let (gist, setting) = (gist_of(one, text.as_str()), one.value.setting());
            Some(RuleLine { text: text.of(one.span).into(), gist, setting, heading })
        };
        Some(HouseRule { section, title, lines: text.statements().iter().map(line).collect::<Option<_>>()?, fittings })
    }

    /// The comment over the statements that a switch has written.
    fn marker(&self) -> String {
        format!("# House rule: {}.", self.title)
    }

    fn has(&self, gist: &Gist) -> bool {
        self.lines.iter().any(|line| line.gist == *gist)
    }

    fn is_part_of(&self, other: &HouseRule) -> bool {
        self.lines.iter().all(|line| other.has(&line.gist))
    }

    fn is_among(&self, in_force: &HashSet<Gist>) -> bool {
        self.lines.iter().all(|line| in_force.contains(&line.gist))
    }

    fn contradicts(&self, other: &HouseRule) -> bool {
        let mut settings = self.lines.iter().filter(|line| line.setting.is_some() && !other.has(&line.gist));
        settings.any(|line| other.lines.iter().any(|theirs| theirs.setting == line.setting))
    }
}

static FROM_THE_COOKBOOK: LazyLock<Vec<HouseRule>> = LazyLock::new(|| {
    let rules =
        RECIPES.iter().map(|one| HouseRule::new(one.section, one.title, one.statements.join("\n"), &one.fittings));
    rules.flatten().collect()
});

impl<'a> Workbench<'a> {
    /// `deck` names the questions, if there are any.
    fn house_rules(&self, deck: Option<&str>) -> Vec<HouseRule> {
        let asked = deck.into_iter().flat_map(|deck| {
            [
                (AT_A_SNAKE, format!("on snake: if ask {deck} 70% {{ stay }}")),
                ("only a right answer climbs a ladder", format!("on ladder: if not ask {deck} 70% {{ stay }}")),
                ("only a right answer moves at all", format!("on roll: if not ask {deck} 70% {{ stay }}")),
            ]
        });
        let asked = asked.filter_map(|(title, text)| HouseRule::new(QUESTIONS, title, text, &[]));
        FROM_THE_COOKBOOK.iter().cloned().chain(asked).collect()
    }

    pub(super) fn switches(&self) -> Vec<Switch> {
        let in_force = self.in_force();
        let switch = |rule: HouseRule| Switch {
            on: rule.is_among(&in_force),
            section: rule.section,
            title: rule.title,
            statements: rule.lines.into_iter().map(|line| line.text).collect(),
        };
        self.house_rules(self.question_deck().map(|deck| &*deck.name)).into_iter().map(switch).collect()
    }

    /// The statements of the bases that the text, as it is now, does not replace.
    fn still_inherited(&self) -> Vec<&'a Spanned<Statement>> {
        let mut settings: HashSet<_> = self.text.statements().iter().filter_map(|one| one.value.setting()).collect();
        let mut replaced: HashSet<Gist> = headings(self.text.statements(), self.text.as_str()).collect();
        let mut kept = vec![];
        for (file, statements) in self.before.files().zip(self.before.trees()).skip(1) {
            let text = self.before.source(file).text();
            kept.extend(statements.iter().filter(|one| match &one.value {
                Statement::Handler(handler) => !replaced.contains(&gist(&text[handler.heading.range()])),
                other => other.setting().is_none_or(|keyword| settings.insert(keyword)),
            }));
            replaced.extend(headings(statements, text));
        }
        kept
    }

    fn inherited_gist(&self, statement: &Spanned<Statement>) -> Gist {
        gist_of(statement, self.before.source(statement.span.file).text())
    }

    fn in_force(&self) -> HashSet<Gist> {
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
            .map(|(one, text)| gist_of(one, text))
            .chain(DEFAULTS.into_iter().filter(is_unsaid).map(gist))
            .collect()
    }

    pub(super) fn switch(&mut self, title: &str, on: bool) -> Done {
        self.switch_with(self.question_deck().map(|deck| &*deck.name), title, on)
    }

    pub(super) fn switch_with(&mut self, deck: Option<&str>, title: &str, on: bool) -> Done {
        let (all, in_force) = (self.house_rules(deck), self.in_force());
        let rule =
            all.iter().find(|rule| rule.title == title).ok_or(format!("there is no house rule {}", quoted(title)))?;
        if rule.is_among(&in_force) == on {
            return Ok(());
        }
        let gives_way = |other: &HouseRule| match on {
            true => rule.contradicts(other) && self.text.comment(&other.marker()).is_some(),
            false => rule.is_part_of(other),
        };
        let (mut leaving, staying): (Vec<_>, Vec<_>) =
            all.iter().filter(|other| other.is_among(&in_force)).partition(|other| gives_way(other));
        leaving.sort_by_key(|other| std::cmp::Reverse(other.lines.len()));
        leaving.iter().for_each(|other| self.withdraw(other, &staying));
        if on { self.introduce(rule) } else { self.overrule(rule) }
    }

    /// Takes out what the switch wrote; or, if it wrote nothing, the rule's statements that no other needs.
    fn withdraw(&mut self, rule: &HouseRule, staying: &[&HouseRule]) {
        let (text, marker) = (&self.text, self.text.comment(&rule.marker()));
        let paragraph = marker.map(|marker| {
            let length = text.as_str()[marker.start as usize..].find("\n\n");
            marker.start..length.map_or(u32::MAX, |length| marker.start + length as u32)
        });
        let is_written = |one: &&Spanned<Statement>| {
            let said = gist_of(one, text.as_str());
            let is_needed = |other: &&HouseRule| other.has(&said) && !(marker.is_some() && other.is_part_of(rule));
            let is_a_fitting = marker.is_some() && rule.fittings.iter().any(|fitting| gist(fitting) == said);
            paragraph.as_ref().is_none_or(|paragraph| paragraph.contains(&one.span.start))
                && (is_a_fitting || rule.has(&said) && !staying.iter().any(is_needed))
        };
        let gone: Vec<Span> = text.statements().iter().filter(is_written).map(|one| one.span).chain(marker).collect();
        self.text.apply(gone.into_iter().map(|span| text.removal(span)).collect::<Vec<_>>());
    }

    /// For a rule that is still on: by other rules' statements, by a base, or by default.
    fn overrule(&mut self, rule: &HouseRule) -> Done {
        if rule.is_among(&self.in_force()) {
            self.withdraw(rule, &[]);
        }
        for line in rule.lines.iter().rev() {
            if !rule.is_among(&self.in_force()) {
                break;
            }
            let default = DEFAULTS.into_iter().find(|default| setting_in(default) == line.setting);
            if let Some(default) = default {
                if gist(default) == line.gist {
                    return Err("this is how a game is played unless a rule says otherwise; switch another on".into());
                }
                self.text.set(default);
            } else if let Some(heading) = &line.heading {
                let mut others = self.inherited_under(heading);
                others.retain(|one| self.inherited_gist(one) != line.gist);
                let lines: Vec<&str> = others.iter().map(|one| self.before.text(one.span)).collect();
                let lines = if lines.is_empty() { format!("{heading} {{}}") } else { lines.join("\n") };
                self.text.add(&lines, |_| false);
            }
        }
        match rule.is_among(&self.in_force()) {
            true => Err("this rule is in the game that this one extends, and can only be taken out there".into()),
            false => Ok(()),
        }
    }

    /// The handlers that one more with this heading would replace.
    fn inherited_under(&self, heading: &str) -> Vec<&'a Spanned<Statement>> {
        let is_under = |one: &&Spanned<Statement>| matches!(&one.value, Statement::Handler(handler) if gist(self.before.text(handler.heading)) == gist(heading));
        self.still_inherited().into_iter().filter(is_under).collect()
    }

    fn introduce(&mut self, rule: &HouseRule) -> Done {
        let in_force = self.in_force();
        let lacking: Vec<&RuleLine> = rule.lines.iter().filter(|line| !in_force.contains(&line.gist)).collect();
        let shadowed =
            lacking.iter().filter_map(|line| line.heading.as_ref()).flat_map(|one| self.inherited_under(one));
        let shadowed: Vec<&str> = shadowed.map(|one| self.before.text(one.span)).collect();
        if !shadowed.is_empty() {
            self.text.add(&shadowed.join("\n"), |_| false);
        }
        let (bare, mut lines) = (self.text.clone(), lacking.iter().map(|line| &*line.text).collect::<Vec<_>>());
        self.write(rule, &lines);
        let is_classic = self.rules.texts.get(1).is_some_and(|base| base.name() == "classic");
        for fitting in rule.fittings {
            let (faults, without) = (self.faults(), std::mem::replace(&mut self.text, bare.clone()));
            self.write(rule, &[&lines[..], &[fitting]].concat());
            match self.faults().cmp(&faults) {
                std::cmp::Ordering::Less => lines.push(fitting),
                std::cmp::Ordering::Equal if is_classic && setting_in(fitting).is_none() => lines.push(fitting),
                _ => self.text = without,
            }
        }
        Ok(())
    }

    /// A setting takes the place of the file's own. The rest make a paragraph, unless they are one setting.
    fn write(&mut self, rule: &HouseRule, lines: &[&str]) {
        let is_set =
            |line: &&str| setting_in(line).is_some_and(|word| lines.len() == 1 || self.text.setting(word).is_some());
        let (settings, others): (Vec<&str>, Vec<&str>) = lines.iter().copied().partition(is_set);
        settings.iter().for_each(|setting| self.text.set(setting));
        if !others.is_empty() {
            self.text.add(&format!("{}\n{}", rule.marker(), others.join("\n")), |_| false);
        }
    }

    /// How many errors a quick check finds, and how many warnings.
    fn faults(&self) -> (usize, usize) {
        let compiled = self.compiled().compiled;
        let Ok(game) = Game::new(&compiled) else { return (usize::MAX, 0) };
        let in_play = game.faults_in_play(Effort::Quick, &|_, _, _| true).diagnostics;
        let all = || compiled.diagnostics.iter().chain(in_play.iter());
        (all().filter(|fault| fault.is_error()).count(), all().filter(|fault| !fault.is_error()).count())
    }
}

fn headings<'t>(statements: &'t [Spanned<Statement>], text: &'t str) -> impl Iterator<Item = Gist> + 't {
    statements.iter().filter_map(|one| match &one.value {
        Statement::Handler(handler) => Some(gist(&text[handler.heading.range()])),
        _ => None,
    })
}
