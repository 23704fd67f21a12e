//! The words that players read, from one Fluent catalogue for each language in `locales/`.
//!
//! Code picks a whole clause by its id and fills in its parts. It never joins words itself, since their order differs.

use std::fmt::Display;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// Each code and its catalogue, English first.
const CATALOGUES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// `say!(language, "go-to", cell, count = 3)` is the message `go-to` with `$cell` and `$count`.
macro_rules! say {
    ($speaker:expr, $id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $speaker.say($id, &[$((stringify!($name), &say!(@value $name $($value)?) as &dyn std::fmt::Display)),*])
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use say;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Language(usize);

impl Language {
    pub const ENGLISH: Language = Language(0);

    pub fn all() -> impl Iterator<Item = Language> {
        (0..CATALOGUES.len()).map(Language)
    }

    pub fn named(code: &str) -> Option<Language> {
        Language::all().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        CATALOGUES[self.0].0
    }

    /// The code of the language that this may be meant for: its name in English or in itself, or a code with a region.
    pub fn meant_by(word: &str) -> Option<&'static str> {
        let word = word.to_lowercase();
        let is_meant = |language: &Language| {
            word.split(['-', '_']).next() == Some(language.code()) || language.list("language-names").contains(&word)
        };
        Language::all().find(is_meant).map(Language::code)
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; CATALOGUES.len()] = [const { OnceLock::new() }; _];
        BUNDLES[self.0].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(vec![self.code().parse().unwrap_or_default()]);
            bundle.set_use_isolating(false);
            // The tests find what is wrong with a catalogue. The rest of it still works.
            let resource = FluentResource::try_new(CATALOGUES[self.0].1.into()).unwrap_or_else(|(sound, _)| sound);
            bundle.add_resource_overriding(resource);
            bundle
        })
    }

    /// Use [`say!`]. The part called `count` picks the plural.
    pub fn say(self, id: &str, parts: &[(&str, &dyn Display)]) -> String {
        let Some(pattern) = self.bundle().get_message(id).and_then(|message| message.value()) else {
            assert!(self != Language::ENGLISH, "the tests see to it that there is a message `{id}`");
            return Language::ENGLISH.say(id, parts);
        };
        let value = |&(name, part): &(_, &dyn Display)| {
            let text = part.to_string();
            (name, text.parse::<u32>().ok().filter(|_| name == "count").map_or(text.into(), FluentValue::from))
        };
        let (arguments, mut faults) = (parts.iter().map(value).collect::<FluentArgs>(), vec![]);
        let text = self.bundle().format_pattern(pattern, Some(&arguments), &mut faults).into();
        debug_assert!(faults.is_empty(), "`{id}` in {}: {faults:?}", self.code());
        text
    }

    /// Each message whose id begins so, with the rest of its id. Its parts are left as placeholders, such as `{player}`.
    pub fn templates(self, family: &'static str) -> impl Iterator<Item = (&'static str, String)> {
        let messages = CATALOGUES[0].1.lines().filter_map(move |line| line.strip_prefix(family)?.split_once(" = "));
        messages.map(move |(name, english)| {
            let parts = english.split("{ $").skip(1).filter_map(|rest| rest.split(' ').next());
            let parts: Vec<_> = parts.map(|part| (part, format!("{{{part}}}"))).collect();
            let parts: Vec<_> = parts.iter().map(|(part, text)| (*part, text as &dyn Display)).collect();
            (name, self.say(&format!("{family}{name}"), &parts))
        })
    }

    /// A message that is a list of words with commas between.
    pub fn list(self, id: &str) -> Vec<String> {
        say!(self, id).split(',').map(|word| word.trim().to_lowercase()).collect()
    }

    /// `a, b and c`.
    pub fn all_of(self, items: impl IntoIterator<Item = impl Display>) -> String {
        self.join(items, "and")
    }

    /// `a, b or c`.
    pub fn any_of(self, items: impl IntoIterator<Item = impl Display>) -> String {
        self.join(items, "or")
    }

    fn join(self, items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        match items.split_last() {
            Some((last, rest)) if !rest.is_empty() => say!(self, conjunction, first = rest.join(", "), last),
            _ => items.concat(),
        }
    }

    pub fn quote(self, text: impl Display) -> String {
        say!(self, "quote", text)
    }

    /// With a capital and a full stop.
    pub fn sentence(self, text: &str) -> String {
        say!(self, "sentence", text = capitalised(text))
    }

    /// `yes` or `no` in this language or in English, or the first letter of either.
    pub fn verdict(self, word: &str) -> Option<bool> {
        let word = word.to_lowercase();
        let verdict = |language: Language| {
            let is_among = |id| language.list(id).contains(&word);
            is_among("yes-words").then_some(true).or_else(|| is_among("no-words").then_some(false))
        };
        verdict(self).or_else(|| verdict(Language::ENGLISH))
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A name from a rule file, as words.
pub(crate) fn spaced(name: &str) -> String {
    name.replace('_', " ")
}
