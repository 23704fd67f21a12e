//! Diagnostics as an editor shows them: each at a place in the edited file, wherever its cause lies.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::text::{difference, file_name, one_line};
use super::{EDITED, Revision, is_built_in};
use crate::Game;
use crate::diagnostic::{Code, Diagnostic, Fix, Label, Witness, count};
use crate::game::front_ends::Effort;
use crate::source::{Span, printable};
use crate::syntax::Statement;

/// The most problems that are listed for one file; the rest are counted.
const MOST_LISTED: usize = 500;
/// The most places that are listed for one problem.
const MOST_RELATED: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    #[default]
    Note,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    /// In the edited file.
    pub span: Span,
    pub severity: Severity,
    pub code: Option<Code>,
    pub message: String,
    /// The play that reaches the fault, if it takes any.
    pub witness: Option<Witness>,
    /// Whether the text at `span` has no effect on the game.
    pub is_idle: bool,
    pub related: Vec<Label>,
    /// Each with a title.
    pub fixes: Vec<(String, Fix)>,
}

/// What exploring the whole game and running its tests add to the diagnostics of compiling it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exploration {
    list: Vec<Diagnostic>,
    unproved: Vec<String>,
}

impl Exploration {
    /// Takes in a newer result. A quick check that did not get through the game disproves nothing, and only adds.
    pub fn update(&mut self, mut newer: Exploration, effort: Effort) {
        if effort == Effort::Quick && !newer.unproved.is_empty() {
            let is_found_again =
                |old: &Diagnostic| old.code == Code::TestFailed || newer.list.iter().any(|new| new.code == old.code);
            self.list.retain(|old| !is_found_again(old));
            self.list.append(&mut newer.list);
        } else {
            *self = newer;
        }
    }

    /// Moves the findings along with their text, to stand in until the new version has been explored, so that they do
    /// not blink at each key. One whose text was changed is dropped.
    pub fn carry_over(&mut self, old: &Revision, new: &Revision) {
        if self.list.is_empty() {
            return;
        }
        let pairs = old.files().zip(new.files()).map(|(file, _)| (old.source(file), new.source(file)));
        let changes: Vec<(Range<usize>, Range<usize>)> = pairs
            .take_while(|(old, new)| old.name() == new.name())
            .map(|(old, new)| difference(old.text(), new.text()))
            .collect();
        let follow = |span: &mut Span| match changes.get(span.file.0 as usize) {
            Some((removed, _)) if span.end as usize <= removed.start => true,
            Some((removed, added)) if span.start as usize >= removed.end => {
                let moved = |offset: u32| offset as usize - removed.end + added.end;
                *span = Span::new(span.file, moved(span.start)..moved(span.end));
                true
            }
            _ => false,
        };
        self.list.retain_mut(|finding| {
            finding.fixes.clear();
            finding.labels.iter_mut().all(|label| follow(&mut label.span))
        });
    }
}

impl Revision {
    /// Explores the game and runs its tests, which can take seconds. `None` if `cancelled` was set meanwhile.
    pub fn explore(&self, effort: Effort, cancelled: &AtomicBool) -> Option<Exploration> {
        let (game, keeps_going) = (Game::new(&self.compiled).ok()?, || !cancelled.load(Ordering::Relaxed));
        let report = game.faults_in_play(effort, &|_, _, _| keeps_going());
        let mut findings = Exploration { list: report.diagnostics.list, unproved: report.unproved };
        findings.list.extend(game.tests(&self.snapshots, &keeps_going).flat_map(|(_, result)| result.into_faults()));
        keeps_going().then_some(findings)
    }

    pub fn problems(&self, findings: &Exploration) -> Vec<Problem> {
        let mut all: Vec<&Diagnostic> = self.compiled.diagnostics.iter().chain(&findings.list).collect();
        all.sort_by_key(|diagnostic| (!diagnostic.is_error(), diagnostic.primary_span()));
        let mut problems: Vec<_> = all.iter().take(MOST_LISTED).map(|diagnostic| self.problem(diagnostic)).collect();
        let first_line = Span::new(EDITED, self.edited().line_range(0));
        let note = |message| Problem { span: first_line, severity: Severity::Note, message, ..Problem::default() };
        if all.len() > MOST_LISTED {
            problems.push(note(format!("{} not shown", count(all.len() - MOST_LISTED, "more fault"))));
        }
        problems.extend(findings.unproved.iter().cloned().map(note));
        problems
    }

    /// A related place, for an editor that cannot link to it.
    pub fn in_words(&self, label: &Label) -> String {
        printable(&format!("{}: {}", self.line(label.span), label.text)).into()
    }

    fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let labels = &diagnostic.labels;
        let own = labels.iter().find(|label| label.span.file == EDITED);
        let listed = || labels.iter().take(MOST_RELATED).cloned().collect();
        let mut message = diagnostic.message.clone();
        let (span, related) = match (own, &labels[..]) {
            (Some(own), [_]) => {
                message += &format!("\n{}", own.text);
                (own.span, vec![])
            }
            (Some(own), _) => (own.span, listed()),
            (None, []) => (Span::new(EDITED, 0..0), vec![]),
            (None, [first, ..]) => {
                message = format!("on {}: {message}", self.line(first.span));
                let base = self.statements(EDITED).iter().find_map(|statement| match &statement.value {
                    Statement::Extends(base) => Some(base.span),
                    _ => None,
                });
                let deck = self.statement_behind(first.span).filter(|statement| statement.file == EDITED);
                (deck.or(base).unwrap_or_default(), listed())
            }
        };
        if let Some(help) = &diagnostic.help {
            message += &format!("\nhelp: {help}");
        }
        let can_change = |fix: &&Fix| !is_built_in(self.source(fix.span.file));
        Problem {
            span,
            severity: if diagnostic.is_error() { Severity::Error } else { Severity::Warning },
            code: Some(diagnostic.code),
            message: printable(&message).into(),
            witness: diagnostic.witness.as_deref().cloned(),
            is_idle: diagnostic.primary_span() == Some(span)
                && matches!(diagnostic.code, Code::Unused | Code::UnreachableCell | Code::UnreachableAction),
            related,
            fixes: diagnostic.fixes.iter().filter(can_change).map(|fix| self.titled(fix)).collect(),
        }
    }

    fn titled(&self, fix: &Fix) -> (String, Fix) {
        let mut title = match (&*one_line(self.text(fix.span)), &*one_line(&fix.replacement)) {
            ("", "") => "Mend the spacing".into(),
            ("", new) => format!("Insert `{new}`"),
            (old, "") => format!("Remove `{old}`"),
            (old, new) => format!("Change `{old}` to `{new}`"),
        };
        if fix.span.file != EDITED {
            title += &format!(" in {}", printable(file_name(self.source(fix.span.file))));
        }
        (title, fix.clone())
    }
}
