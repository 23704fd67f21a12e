//! Texts with `{placeholders}`, and the `message` and `note` statements.

use std::collections::HashMap;

use super::Context;
use super::names::Meaning;
use super::settings::duplicate_setting;
use crate::diagnostic::{Code, Diagnostic, join, quoted};
use crate::ir::{Message, Part, Template};
use crate::language::Language;
use crate::source::{Span, Spanned};
use crate::syntax::{Statement, Text};

pub(super) enum Fragment {
    Literal(String),
    Placeholder(String, Span),
}

/// Splits a text at its placeholders, whose spans count from `place`. `Err` is a stray brace.
fn split(text: &str, place: Span) -> Result<Vec<Fragment>, char> {
    let (mut fragments, mut literal, mut rest) = (vec![], String::new(), text);
    while let Some(at) = rest.find(['{', '}']) {
        literal += &rest[..at];
        let (brace, after) = rest[at..].split_at(1);
        if let Some(after) = after.strip_prefix(brace) {
            literal += brace;
            rest = after;
            continue;
        }
        let start = place.start as usize + text.len() - after.trim_start().len();
        let (name, after) =
            after.split_once('}').filter(|_| brace == "{").ok_or(if brace == "{" { '{' } else { '}' })?;
        fragments.push(Fragment::Literal(std::mem::take(&mut literal)));
        fragments
            .push(Fragment::Placeholder(name.trim().into(), Span::new(place.file, start..start + name.trim().len())));
        rest = after;
    }
    fragments.push(Fragment::Literal(literal + rest));
    Ok(fragments)
}

/// `index_of` says which value fills a placeholder.
pub(super) fn template(fragments: Vec<Fragment>, mut index_of: impl FnMut(&str, Span) -> usize) -> Template {
    let part = |fragment| match fragment {
        Fragment::Literal(text) => (!text.is_empty()).then_some(Part::Literal(text)),
        Fragment::Placeholder(name, span) => Some(Part::Placeholder(index_of(&name, span))),
    };
    Template(fragments.into_iter().filter_map(part).collect())
}

impl Context<'_> {
    pub(super) fn fragments(&mut self, text: &Text) -> Vec<Fragment> {
        // Escapes shift offsets but leave braces alone, so the literal as typed has the same placeholders in order.
        let typed = split(self.sources.text(text.span), text.span).unwrap_or_default();
        let with_typed_span = |both| match both {
            (Fragment::Placeholder(name, _), Fragment::Placeholder(_, span)) => Fragment::Placeholder(name, span),
            (literal, _) => literal,
        };
        let fragments = split(&text.value, text.span).unwrap_or_else(|brace| {
            self.report(
                Diagnostic::new(Code::Syntax, format!("this text has a `{brace}` without its partner"))
                    .label(text.span, "braces mark a placeholder, such as `{player}`")
                    .with_help(format!("write `{brace}{brace}` for a plain brace")),
            );
            vec![]
        });
        fragments.into_iter().zip(typed).map(with_typed_span).collect()
    }

    /// A text for the key, where only constants have a value.
    pub(super) fn fixed_text(&mut self, text: &Text) -> String {
        let fragments = self.fragments(text);
        let filled = |fragment| match fragment {
            Fragment::Literal(text) => Some(text),
            Fragment::Placeholder(name, span) => {
                let meaning = self.look_up(&name, span);
                let id = self.constant_meant(meaning, &name, span)?;
                Some(self.names.values[id]?.to_string())
            }
        };
        fragments.into_iter().filter_map(filled).collect()
    }

    pub(super) fn notes(&mut self) -> Vec<String> {
        let layers = self.layers;
        let note = |(_, statement): (_, &Spanned<Statement>)| match &statement.value {
            Statement::Note(text) => Some(self.fixed_text(text)),
            _ => None,
        };
        layers.base_first().filter_map(note).collect()
    }

    /// Every message's template, in the order of `Message::ALL`.
    pub(super) fn messages(&mut self, language: Language) -> Vec<Template> {
        let mut templates: [Option<Template>; Message::ALL.len()] = Default::default();
        let mut seen = HashMap::new();
        for (layer, statement) in self.layers.statements() {
            let Statement::Message(event, text) = &statement.value else { continue };
            let Some(&(message, name)) = Message::ALL.iter().find(|(_, name)| name.eq_ignore_ascii_case(&event.value))
            else {
                self.not_among("message", event, &Message::ALL.map(|(_, name)| name));
                continue;
            };
            if let Some(first) = seen.insert((layer, name), event.span) {
                self.report(duplicate_setting(&format!("message {name}"), first, event.span));
                continue;
            }
            let compile = |context: &mut Self| {
                let fragments = context.fragments(text);
                context.message(message, name, fragments)
            };
            match &mut templates[message as usize] {
                Some(_) => self.only_index(compile),
                vacant => *vacant = Some(compile(self)),
            }
        }
        // A game's own words for a draw are for either kind.
        let for_a_draw = templates[Message::Draw as usize].clone();
        templates[Message::RoundsOver as usize] = templates[Message::RoundsOver as usize].take().or(for_a_draw);
        let or_default = |(template, (message, name)): (Option<Template>, (Message, _))| {
            let default = || split(&message.default_text(language), Span::default()).unwrap_or_default();
            template.unwrap_or_else(|| self.message(message, name, default()))
        };
        templates.into_iter().zip(Message::ALL).map(or_default).collect()
    }

    fn message(&mut self, message: Message, name: &str, fragments: Vec<Fragment>) -> Template {
        let offered = message.placeholders();
        let place = |placeholder: &str| offered.iter().position(|known| known.eq_ignore_ascii_case(placeholder));
        let with_constants = |fragment| match &fragment {
            Fragment::Placeholder(name, span) if place(name).is_none() => match self.look_up(name, *span) {
                Some(Meaning::Constant(id)) => Fragment::Literal(self.names.values[id].unwrap_or(0).to_string()),
                Some(Meaning::Broken) => Fragment::Literal(String::new()),
                _ => fragment,
            },
            _ => fragment,
        };
        let fragments = fragments.into_iter().map(with_constants).collect();
        template(fragments, |placeholder, span| {
            place(placeholder).unwrap_or_else(|| {
                let shown = quoted(&format!("{{{placeholder}}}"));
                let fault =
                    Diagnostic::new(Code::UnknownName, format!("the `{name}` message has no placeholder {shown}"));
                let help = match offered {
                    [] => "it has no placeholders".into(),
                    _ => format!("it has {}", join(offered.iter().map(|known| format!("`{{{known}}}`")), "and")),
                };
                let known = [offered, &self.constant_names()].concat();
                self.unknown(fault.label(span, "unknown"), placeholder, &known, help);
                0
            })
        })
    }
}
