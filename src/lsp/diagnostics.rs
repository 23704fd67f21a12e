//! A document's problems and their quick fixes, in the forms that its editor takes.

use std::collections::{BTreeMap, BTreeSet};

use gen_lsp_types as types;
use serde_json::{Value, json};
use types::{Location, Position, Range, Uri};

use super::view::View;
use crate::ide::{Problem, Severity};
use crate::source::{FileId, Span, printable};

/// Where the spans of some problems are. They are measured together and in order, which takes one pass of a huge line.
#[derive(Default)]
struct SpanLocations {
    uris: BTreeMap<FileId, Option<Uri>>,
    positions: BTreeMap<(FileId, u32), Position>,
}

impl SpanLocations {
    fn of(problems: &[Problem], view: &View) -> SpanLocations {
        let spans = problems.iter().flat_map(|problem| {
            let fixes = problem.fixes.iter().map(|(_, edit)| edit.span);
            problem.related.iter().map(|label| label.span).chain(fixes).chain([problem.span])
        });
        let ends: BTreeSet<_> = spans.flat_map(|span| [(span.file, span.start), (span.file, span.end)]).collect();
        let mut found = SpanLocations::default();
        for in_file in Vec::from_iter(ends).chunk_by(|a, b| a.0 == b.0) {
            let source = view.revision.source(in_file[0].0);
            let mut finder = view.workspace.encoding.finder(source);
            found.uris.insert(in_file[0].0, view.uri_of(source));
            found.positions.extend(in_file.iter().map(|&end| (end, finder.position(end.1 as usize))));
        }
        found
    }

    fn range(&self, span: Span) -> Range {
        Range::new(self.positions[&(span.file, span.start)], self.positions[&(span.file, span.end)])
    }

    fn location(&self, span: Span) -> Option<Location> {
        Some(Location::new(self.uris[&span.file].clone()?, self.range(span)))
    }
}

impl View<'_> {
    pub fn diagnostics(&self) -> types::PublishDiagnosticsParams {
        let problems = self.revision.problems(&self.document.findings);
        let places = SpanLocations::of(&problems, self);
        types::PublishDiagnosticsParams {
            uri: self.document.uri.clone(),
            version: Some(self.document.version),
            diagnostics: problems.iter().map(|problem| self.diagnostic(problem, &places)).collect(),
        }
    }

    fn diagnostic(&self, problem: &Problem, places: &SpanLocations) -> types::Diagnostic {
        let (linked, spelt_out) =
            problem.related.split_at(usize::from(self.editor.links_related) * problem.related.len());
        let related = linked.iter().filter_map(|label| {
            let location = places.location(label.span)?;
            Some(types::DiagnosticRelatedInformation { location, message: printable(&label.text).into() })
        });
        let mut lines = vec![problem.message.clone()];
        lines.extend(spelt_out.iter().map(|label| self.revision.in_words(label)));
        lines.extend(problem.witness.iter().map(self.directions));
        types::Diagnostic {
            range: places.range(problem.span),
            severity: Some(match problem.severity {
                Severity::Error => types::DiagnosticSeverity::Error,
                Severity::Warning => types::DiagnosticSeverity::Warning,
                Severity::Note => types::DiagnosticSeverity::Information,
            }),
            code: problem.code.map(|code| types::Code::String(code.path().into())),
            source: Some("snl".into()),
            message: types::Message::String(lines.join("\n")),
            tags: (problem.is_idle && self.editor.fades_idle_text).then(|| vec![types::DiagnosticTag::Unnecessary]),
            related_information: (!linked.is_empty()).then(|| related.collect()),
            ..types::Diagnostic::default()
        }
    }

    /// The fixes for the problems on the lines asked about, since editors mark a fault by its line.
    pub fn quick_fixes(&self, params: types::CodeActionParams) -> Vec<Value> {
        use types::CodeActionKind::{Empty, QuickFix};
        let is_wanted =
            params.context.only.is_none_or(|kinds| kinds.iter().any(|kind| matches!(kind, QuickFix | Empty)));
        if !is_wanted || !self.editor.takes_fixes {
            return vec![];
        }
        let problems = self.revision.problems(&self.document.findings);
        let places = SpanLocations::of(&problems, self);
        let is_asked_about = |problem: &&Problem| {
            let Range { start, end } = places.range(problem.span);
            end.line >= params.range.start.line && start.line <= params.range.end.line
        };
        problems.iter().filter(is_asked_about).flat_map(|problem| self.fixes_of(problem, &places)).collect()
    }

    fn fixes_of(&self, problem: &Problem, places: &SpanLocations) -> impl Iterator<Item = Value> {
        problem.fixes.iter().filter_map(|(title, edit)| {
            let text = self.workspace.with_line_ends(self.revision.source(edit.span.file), &edit.replacement);
            let edit = self.workspace_edit(&[places.location(edit.span)?], &text);
            let diagnostics = [self.diagnostic(problem, places)];
            let mut action = json!({"title": title, "kind": "quickfix", "diagnostics": diagnostics, "edit": edit});
            if self.editor.prefers_fixes {
                action["isPreferred"] = (problem.fixes.len() == 1).into();
            }
            Some(action)
        })
    }
}
