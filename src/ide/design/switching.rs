//! Switching a house rule on, and off again so that the text is as it was.

use super::cookbook::{DEFAULTS, HouseRule, RuleLine, form_of};
use super::house_rules::{QUESTIONS, heading_of};
use super::rule_text::{normal_form, put, setting_in};
use super::{Editor, Result};
use crate::diagnostic::quoted;
use crate::source::{Span, Spanned};
use crate::syntax::Statement;

/// The setting that holds where this one does not.
fn default_for(line: &RuleLine) -> Option<String> {
    match line.text.split_once(" at ") {
        Some((_, cell)) if line.setting == Some("enter") => Some(format!("enter at {cell}")),
        _ => DEFAULTS.into_iter().find(|default| setting_in(default) == line.setting).map(String::from),
    }
}

impl<'a> Editor<'a> {
    /// `deck` names the questions, if there are any.
    pub(super) fn switch(&mut self, deck: Option<&str>, title: &str, on: bool) -> Result {
        let (all, in_force) = (self.house_rules(deck), self.in_force());
        let rule =
            all.iter().find(|rule| rule.title == title).ok_or(format!("there is no house rule {}", quoted(title)))?;
        if self.is_on(rule, &in_force) == on {
            return Ok(());
        }
        match rule.removes() {
            Some(kind) if on => return self.take_off(rule, kind),
            Some(kind) => self.put_back(rule, kind),
            None => {}
        }
        let is_written = |rule: &HouseRule| self.text.comment(&rule.marker()).is_some();
        let gives_way = |other: &HouseRule| match on {
            true => rule.contradicts(other) && is_written(other),
            false => rule.is_part_of(other),
        };
        let (mut leaving, staying): (Vec<_>, Vec<_>) =
            all.iter().filter(|other| other.is_among(&in_force)).partition(|other| gives_way(other));
        // What is left of an earlier time that it was on.
        leaving.extend(Some(rule).filter(|rule| on && is_written(rule)));
        leaving.sort_by_key(|other| std::cmp::Reverse(other.lines.len()));
        let (written, typed): (Vec<_>, Vec<_>) = staying.into_iter().partition(|other| is_written(other));
        for other in leaving {
            self.drop_replacements(other, &written);
            self.withdraw(other, &typed);
        }
        // A line that two rules share stood under only one of them.
        for other in written {
            if !other.is_among(&self.in_force()) {
                self.withdraw(other, &typed);
                self.introduce(other);
            }
        }
        if !on {
            return self.overrule(rule);
        }
        // What holds unless a rule says otherwise needs no line. The first setting to go may bring back a second.
        for _ in (0..2).filter(|_| rule.is_the_default()) {
            let in_force = self.in_force();
            let others = all.iter().filter(|other| rule.contradicts(other) && other.is_among(&in_force));
            others.for_each(|other| self.withdraw(other, &[]));
        }
        self.stop_overruling(rule);
        self.introduce(rule);
        Ok(())
    }

    /// Takes out what `overrule` has written, if a base then has the rule.
    fn stop_overruling(&mut self, rule: &HouseRule) {
        let overruling = |line: &RuleLine| default_for(line).or(line.heading.clone()).map(|text| normal_form(&text));
        let (forms, with): (Vec<_>, _) = (rule.lines.iter().filter_map(overruling).collect(), self.text.clone());
        let written = with.statements().iter().filter(|one| forms.contains(&form_of(one, with.as_str())));
        self.text.apply(written.map(|one| with.removal(one.span)));
        if !rule.is_among(&self.in_force()) {
            self.text = with;
        }
    }

    /// Takes out the settings of other rules that stand under this one's comment, in place of its own.
    fn drop_replacements(&mut self, rule: &HouseRule, others: &[&HouseRule]) {
        let (text, Some((_, paragraph))) = (&self.text, self.text.paragraph(&rule.marker())) else { return };
        let is_anothers = |one: &&Spanned<Statement>| {
            paragraph.contains(&one.span.start)
                && one.value.setting().is_some_and(|keyword| text.former(keyword).is_some())
                && others.iter().any(|other| other.has(&form_of(one, text.as_str())))
        };
        let edits: Vec<_> = text.statements().iter().filter(is_anothers).map(|one| text.removal(one.span)).collect();
        self.text.apply(edits);
    }

    pub(super) fn stop_asking(&mut self, deck: &str) -> Result {
        let asking = self.house_rules(Some(deck)).into_iter().filter(|rule| rule.section == QUESTIONS);
        asking.into_iter().try_for_each(|rule| self.switch(Some(deck), rule.title, false))
    }

    /// Takes out what the switch wrote; or, if it wrote nothing, the rule's statements that no other needs.
    fn withdraw(&mut self, rule: &HouseRule, staying: &[&HouseRule]) {
        let text = &self.text;
        let (marker, paragraph) = text.paragraph(&rule.marker()).unzip();
        let undoing = |one: &Spanned<Statement>| {
            let said = form_of(one, text.as_str());
            let is_needed = |other: &&HouseRule| other.has(&said) && !(marker.is_some() && other.is_part_of(rule));
            let former = one.value.setting().and_then(|keyword| text.former(keyword));
            let is_a_fitting = marker.or(former.map(|(comment, _)| comment)).is_some()
                && rule.fittings().iter().any(|fitting| normal_form(fitting) == said);
            match former {
                _ if !(is_a_fitting || rule.has(&said) && !staying.iter().any(is_needed)) => vec![],
                Some((comment, former)) => vec![text.removal(comment), put(one.span, former)],
                None if paragraph.as_ref().is_some_and(|paragraph| !paragraph.contains(&one.span.start)) => vec![],
                None => vec![text.removal(one.span)],
            }
        };
        // Another switch has replaced one of its settings, which must not come back.
        let is_its_own = |said: &str| {
            let said = normal_form(said);
            rule.has(&said) || rule.fittings().iter().any(|fitting| normal_form(fitting) == said)
        };
        let replaced = text.set_aside().filter(|(comment, said)| {
            paragraph.as_ref().is_some_and(|paragraph| paragraph.contains(&comment.start)) && is_its_own(said)
        });
        let comments = marker.into_iter().chain(replaced.map(|(comment, _)| comment));
        let edits = text.statements().iter().flat_map(undoing).chain(comments.map(|comment| text.removal(comment)));
        self.text.apply(edits.collect::<Vec<_>>());
        rule.lines.iter().filter_map(|line| line.heading.as_ref()).for_each(|heading| self.drop_copies(heading));
    }

    /// Takes out the file's handlers with this heading, if they only say what the base's do.
    fn drop_copies(&mut self, heading: &str) {
        let wanted = Some(normal_form(heading));
        let under = |one: &&Spanned<Statement>| heading_of(one, self.text.as_str()) == wanted;
        let own: Vec<Span> = self.text.statements().iter().filter(under).map(|one| one.span).collect();
        let with = self.text.clone();
        self.text.apply(own.iter().map(|&span| with.removal(span)));
        let inherited = self.inherited_under(heading).into_iter().map(|one| self.before.text(one.span));
        if !inherited.eq(own.iter().map(|&span| with.of(span))) {
            self.text = with;
        }
    }

    /// For a rule that is still on: by other rules' statements, by a base, or by default.
    fn overrule(&mut self, rule: &HouseRule) -> Result {
        if rule.is_among(&self.in_force()) {
            self.withdraw(rule, &[]);
        }
        for line in rule.lines.iter().rev() {
            if !rule.is_among(&self.in_force()) {
                break;
            }
            if let Some(default) = default_for(line) {
                if normal_form(&default) == line.form {
                    return Err("this is how a game is played unless a rule says otherwise; switch another on".into());
                }
                self.text.set(&default);
            } else if let Some(heading) = &line.heading {
                let mut others = self.inherited_under(heading);
                others.retain(|one| form_of(one, self.before.source(one.span.file).text()) != line.form);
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
        let wanted = Some(normal_form(heading));
        let is_under = |one: &&Spanned<Statement>| heading_of(one, self.before.source(one.span.file).text()) == wanted;
        self.still_inherited().into_iter().filter(is_under).collect()
    }

    fn introduce(&mut self, rule: &HouseRule) {
        let in_force = self.in_force();
        let lacking: Vec<&RuleLine> = rule.lines.iter().filter(|line| !in_force.contains(&line.form)).collect();
        let shadowed =
            lacking.iter().filter_map(|line| line.heading.as_ref()).flat_map(|one| self.inherited_under(one));
        let shadowed: Vec<&str> = shadowed.map(|one| self.before.text(one.span)).collect();
        if !shadowed.is_empty() {
            self.text.add(&shadowed.join("\n"), |_| false);
        }
        let (bare, mut lines) = (self.text.clone(), lacking.iter().map(|line| &*line.text).collect::<Vec<_>>());
        self.write(rule, &lines);
        let is_classic = self.rules.texts.get(1).is_some_and(|base| base.name() == "classic");
        for fitting in rule.fittings() {
            let (faults, without) = (self.faults(), std::mem::replace(&mut self.text, bare.clone()));
            self.write(rule, &[&lines[..], &[fitting]].concat());
            match self.faults().cmp(&faults) {
                std::cmp::Ordering::Less => lines.push(fitting),
                std::cmp::Ordering::Equal if is_classic && setting_in(fitting).is_none() => lines.push(fitting),
                _ => self.text = without,
            }
        }
    }

    /// A setting takes the place of the file's own. The rest make a paragraph, unless they are one setting.
    fn write(&mut self, rule: &HouseRule, lines: &[&str]) {
        let is_set =
            |line: &&str| setting_in(line).is_some_and(|word| lines.len() == 1 || self.text.setting(word).is_some());
        let (settings, others): (Vec<&str>, Vec<&str>) = lines.iter().copied().partition(is_set);
        settings.iter().for_each(|setting| self.text.set_reversibly(setting));
        if !others.is_empty() {
            self.text.add(&format!("{}\n{}", rule.marker(), others.join("\n")), |_| false);
        }
    }

    /// How many errors a quick check finds, and how many warnings.
    fn faults(&self) -> (usize, usize) {
        let Some(all) = self.compiled().quick_faults() else { return (usize::MAX, 0) };
        let errors = all.iter().filter(|fault| fault.is_error()).count();
        (errors, all.len() - errors)
    }
}
