//! How clauses are put together so that it stays clear what depends on what: a short sentence, or else a list.

use crate::language::{Language, capitalised, say};

/// No more clauses than this are joined by "and".
const LONGEST_RUN: usize = 3;

/// Some words without capital or full stop, and the list that they head.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Clause {
    pub text: String,
    pub kind: ClauseKind,
    pub below: Vec<Clause>,
}

/// What a clause tells of. The order says how freely it can be joined to others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub(super) enum ClauseKind {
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

impl Clause {
    pub fn new(text: String, kind: ClauseKind) -> Clause {
        Clause { text, kind, below: vec![] }
    }

    pub fn simple(text: String) -> Clause {
        Clause::new(text, ClauseKind::Simple)
    }

    pub fn verbatim(text: &str) -> Clause {
        Clause::new(text.into(), ClauseKind::Verbatim)
    }

    pub fn list(heading: String, below: Vec<Clause>) -> Clause {
        Clause { text: heading, kind: ClauseKind::Headed, below }
    }

    /// `heading: clauses`.
    pub fn headed(language: Language, heading: String, clauses: Vec<Clause>) -> Clause {
        match run(language, &clauses, ClauseKind::Verbatim) {
            Some(text) if clauses[0].kind == ClauseKind::Verbatim => {
                Clause::new(format!("{}: {text}", capitalised(&heading)), ClauseKind::Verbatim)
            }
            Some(text) => Clause::new(format!("{heading}: {text}"), ClauseKind::Headed),
            None => Clause::list(heading, clauses),
        }
    }

    /// `if …, clauses`. A heading that has a list of conditions is followed by "then".
    pub fn branch(language: Language, heading: Clause, clauses: Vec<Clause>) -> Vec<Clause> {
        if !heading.below.is_empty() {
            let then = Clause::branch(language, Clause::simple(say!(language, "then")), clauses);
            return std::iter::once(heading).chain(then).collect();
        }
        vec![match run(language, &clauses, ClauseKind::Simple) {
            Some(actions) => {
                Clause::new(say!(language, "branch", heading = heading.text, actions), ClauseKind::Conditional)
            }
            None => Clause::list(heading.text, clauses),
        }]
    }

    /// In other words, over the same list.
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Clause {
        Clause { text: reword(self.text), ..self }
    }

    pub fn lines(&self, language: Language) -> Vec<KeyLine> {
        let text = match self.kind {
            _ if !self.below.is_empty() => capitalised(&self.text) + ":",
            ClauseKind::Verbatim => self.text.clone(),
            _ => language.sentence(&self.text),
        };
        let below = self.below.iter().flat_map(|item| item.lines(language));
        let below = below.map(|line| KeyLine { depth: line.depth + 1, ..line });
        std::iter::once(KeyLine { depth: 0, text }).chain(below).collect()
    }
}

/// In bytes.
pub(super) fn length(clauses: &[Clause]) -> usize {
    clauses.iter().map(|clause| clause.text.len() + length(&clause.below)).sum()
}

/// The clauses on one line, if that reads well. A lone clause may be of any kind up to `loosest`.
pub(super) fn run(language: Language, clauses: &[Clause], loosest: ClauseKind) -> Option<String> {
    match clauses {
        _ if clauses.iter().any(|clause| !clause.below.is_empty()) => None,
        [before @ .., remark] if remark.kind == ClauseKind::Remark => {
            let before = say!(language, "sentence", text = run(language, before, loosest)?);
            Some(format!("{before} {}", capitalised(&remark.text)))
        }
        [only] => (only.kind <= loosest).then(|| only.text.clone()),
        [before @ .., _]
            if clauses.len() <= LONGEST_RUN
                && clauses.iter().all(|clause| clause.kind <= ClauseKind::Simple)
                && !before.iter().any(|clause| clause.text.contains([',', ';', ':'])) =>
        {
            Some(language.all_of(clauses.iter().map(|clause| &clause.text)))
        }
        _ => None,
    }
}
