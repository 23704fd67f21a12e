//! How clauses are put together so that it stays clear what depends on what: a short sentence, or else a list.

use crate::language::{Language, capitalised, say};

/// No more clauses than this are joined by "and".
const LONGEST_RUN: usize = 3;

/// Words without capital or full stop, and the list that they head.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Prose {
    pub text: String,
    pub form: Form,
    pub below: Vec<Prose>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub(super) enum Form {
    Move,
    Skip,
    Hold,
    RollAgain,
    EndTurn,
    Throw,
    Leave,
    Cancel,
    Speech,
    Simple,
    /// From here on, a clause cannot be joined to another.
    Conditional,
    /// The author's own, which get no capital and no full stop.
    Verbatim,
    /// From here on, it cannot follow a colon.
    Headed,
    /// A sentence about the clauses before it.
    Remark,
}

/// One line of the key, with its punctuation.
#[derive(Clone)]
pub(in crate::render) struct KeyLine {
    /// How many lists it is in.
    pub depth: usize,
    pub text: String,
}

impl Prose {
    pub fn new(text: String, form: Form) -> Prose {
        Prose { text, form, below: vec![] }
    }

    pub fn simple(text: String) -> Prose {
        Prose::new(text, Form::Simple)
    }

    pub fn verbatim(text: &str) -> Prose {
        Prose::new(text.into(), Form::Verbatim)
    }

    pub fn list(heading: String, below: Vec<Prose>) -> Prose {
        Prose { text: heading, form: Form::Headed, below }
    }

    /// `heading: clauses`.
    pub fn headed(language: Language, heading: String, clauses: Vec<Prose>) -> Prose {
        match run(language, &clauses, Form::Verbatim) {
            Some(text) if clauses[0].form == Form::Verbatim => {
                Prose::new(format!("{}: {text}", capitalised(&heading)), Form::Verbatim)
            }
            Some(text) => Prose::new(format!("{heading}: {text}"), Form::Headed),
            None => Prose::list(heading, clauses),
        }
    }

    /// `if …, clauses`. A heading that has a list of conditions is followed by "then".
    pub fn branch(language: Language, heading: Prose, clauses: Vec<Prose>) -> Vec<Prose> {
        if !heading.below.is_empty() {
            let then = Prose::branch(language, Prose::simple(say!(language, "then")), clauses);
            return std::iter::once(heading).chain(then).collect();
        }
        vec![match run(language, &clauses, Form::Simple) {
            Some(actions) => Prose::new(say!(language, "branch", heading = heading.text, actions), Form::Conditional),
            None => Prose::list(heading.text, clauses),
        }]
    }

    /// In other words, over the same list.
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Prose {
        Prose { text: reword(self.text), ..self }
    }

    pub fn lines(&self, language: Language) -> Vec<KeyLine> {
        let text = match self.form {
            _ if !self.below.is_empty() => capitalised(&self.text) + ":",
            Form::Verbatim => self.text.clone(),
            _ => language.sentence(&self.text),
        };
        let below = self.below.iter().flat_map(|item| item.lines(language));
        let below = below.map(|line| KeyLine { depth: line.depth + 1, ..line });
        std::iter::once(KeyLine { depth: 0, text }).chain(below).collect()
    }
}

/// In bytes.
pub(super) fn length(clauses: &[Prose]) -> usize {
    clauses.iter().map(|clause| clause.text.len() + length(&clause.below)).sum()
}

/// The clauses on one line, if that reads well. A lone clause may be of any form up to `loosest`.
pub(super) fn run(language: Language, clauses: &[Prose], loosest: Form) -> Option<String> {
    match clauses {
        _ if clauses.iter().any(|clause| !clause.below.is_empty()) => None,
        [before @ .., remark] if remark.form == Form::Remark => {
            let before = say!(language, "sentence", text = run(language, before, loosest)?);
            Some(format!("{before} {}", capitalised(&remark.text)))
        }
        [only] => (only.form <= loosest).then(|| only.text.clone()),
        [before @ .., _]
            if clauses.len() <= LONGEST_RUN
                && clauses.iter().all(|clause| clause.form <= Form::Simple)
                && !before.iter().any(|clause| clause.text.contains([',', ';', ':'])) =>
        {
            Some(language.all_of(clauses.iter().map(|clause| &clause.text)))
        }
        _ => None,
    }
}
