//! Diagnostics as miette draws them.
//!
//! miette is given the lines that labels point at, never a file: it would rescan a large one for every report, fail
//! on a long line, and pass control characters on to the terminal.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Diagnostic, Diagnostics, Label, MAX_SHOWN, Severity, Witness};
use crate::source::{Source, Sources, is_unprintable, printable};

/// Lines longer than this are cut down to the parts that labels point at.
const LONGEST_LINE: usize = 160;
const CONTEXT_BYTES: usize = 30;

/// The reports that [`miette::Diagnostic::related`] lends out, made on first use.
pub(super) type Reports = OnceLock<Vec<Report>>;

#[derive(Clone, Debug)]
pub(super) struct Report {
    diagnostic: Diagnostic,
    /// Its lines.
    help: Vec<String>,
    excerpt: Excerpt,
    /// Those that are printed after it.
    related: Vec<Report>,
}

/// What the offsets of labels count from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offsets {
    /// The excerpt, in which the primary label comes first. miette draws them in that order.
    InExcerpt,
    /// The file of the primary label, with any others after its end.
    InFile,
}

/// The snippets of one diagnostic, from any files, as one text.
#[derive(Clone, Debug, Default)]
struct Excerpt {
    text: String,
    snippets: Vec<Snippet>,
    /// Each with its line and column in the real file, from 0.
    labels: Vec<(LabeledSpan, (usize, usize))>,
}

/// Neighbouring lines of one file.
#[derive(Clone, Debug)]
struct Snippet {
    file: String,
    lines: Range<usize>,
    /// In the excerpt's text.
    bytes: Range<usize>,
    /// What miette is told that the first of them is.
    offset: usize,
}

impl Excerpt {
    fn new(sources: &Sources, labels: &[Label], offsets: Offsets) -> Excerpt {
        let line_of =
            |label: &Label| (label.span.file, sources.get(label.span.file).line_of(label.span.start as usize));
        let mut sorted: Vec<&Label> = labels.iter().collect();
        sorted.sort_by_key(|label| label.span);
        let are_near = |a: &Label, b: &Label| {
            let ((file, line), (next_file, next_line)) = (line_of(a), line_of(b));
            let is_near = file == next_file && next_line <= line + 1;
            is_near && (offsets == Offsets::InExcerpt || is_copied_whole(sources.get(file), a, b))
        };
        let mut snippets: Vec<_> = sorted.chunk_by(|a, b| are_near(a, b)).collect();
        snippets.sort_by_key(|snippet| !snippet.contains(&&labels[0]));
        let (mut excerpt, mut files) = (Excerpt::default(), vec![]);
        for snippet in snippets {
            let ((file, first), start, first_label) = (line_of(snippet[0]), excerpt.text.len(), excerpt.labels.len());
            for line in snippet.chunk_by(|a, b| line_of(a) == line_of(b)) {
                excerpt.add_line(sources.get(file), line, &labels[0]);
            }
            let mut offset = start;
            if offsets == Offsets::InFile {
                files.extend((!files.contains(&file)).then_some(file));
                // Room for the marks that an excerpt adds.
                let before = files.iter().take_while(|&&other| other != file);
                let base: usize = before.map(|&other| sources.get(other).text().len() + CONTEXT_BYTES).sum();
                let lead = excerpt.labels[first_label].0.offset() - start;
                offset = (base + snippet[0].span.start as usize).saturating_sub(lead);
                for (label, _) in &mut excerpt.labels[first_label..] {
                    *label = labelled(label.label(), (label.offset() - start + offset, label.len()), label.primary());
                }
            }
            let (lines, bytes) = (first..line_of(snippet[snippet.len() - 1]).1 + 1, start..excerpt.text.len());
            excerpt.snippets.push(Snippet { file: printable(sources.get(file).name()).into(), lines, bytes, offset });
        }
        excerpt
    }

    fn add_line(&mut self, source: &Source, labels: &[&Label], primary: &Label) {
        let (text, line) = (source.text(), source.line_range(source.line_of(labels[0].span.start as usize)));
        let context = if line.len() > LONGEST_LINE { CONTEXT_BYTES } else { LONGEST_LINE };
        let mut copied = line.start;
        for label in labels {
            let start = label.span.start as usize;
            let end = text.floor_char_boundary((label.span.end as usize).min(line.end).min(start + 2 * context));
            let from = text.floor_char_boundary(start.saturating_sub(context));
            if from > copied {
                self.text.push('…');
                copied = from;
            }
            let to = text.floor_char_boundary((end + context).min(line.end)).max(copied);
            // A stand-in of the same length in bytes keeps every offset.
            for character in text[copied..to].chars() {
                match is_unprintable(character) {
                    true => self.text.push_str(["?", "¿", "\u{FFFD}"][character.len_utf8() - 1]),
                    false => self.text.push(character),
                }
            }
            copied = to;
            let offset = self.text.len() - (copied - start);
            let span = labelled(Some(&printable(&label.text)), (offset, (end - start).max(1)), *label == primary);
            let position = source.position(start);
            self.labels.push((span, (position.line - 1, position.column - 1)));
        }
        if copied < line.end {
            self.text.push('…');
        } else if labels.last().is_some_and(|label| label.span.start as usize == line.end) {
            // A label at the end of the line needs a blank to point at.
            self.text.push(' ');
        }
        self.text.push('\n');
    }
}

fn labelled(text: Option<&str>, offset_and_length: (usize, usize), is_primary: bool) -> LabeledSpan {
    let new = if is_primary { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
    new(text.map(String::from), offset_and_length)
}

/// Whether an excerpt has just the bytes that the file has between two labels on one line, or on neighbouring ones.
fn is_copied_whole(source: &Source, a: &Label, b: &Label) -> bool {
    let [first, second] = [a, b].map(|label| source.line_range(source.line_of(label.span.start as usize)));
    match first.len().max(second.len()) <= LONGEST_LINE {
        true => first == second || a.span.start as usize != first.end,
        false => first == second && (b.span.start - a.span.start) as usize <= 2 * CONTEXT_BYTES,
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds_span = |&Snippet { ref bytes, offset, .. }: &Snippet| {
            (offset..offset + bytes.len()).contains(&span.offset())
                && span.offset() + span.len() <= offset + bytes.len()
        };
        let holding = self.snippets.iter().filter(|snippet| holds_span(snippet));
        // Windows on a long line can overlap, and then a span is furthest from the ends of its own.
        let margin = |snippet: &&Snippet| {
            (span.offset() - snippet.offset).min(snippet.offset + snippet.bytes.len() - span.offset())
        };
        let Snippet { file, lines, bytes, offset } = holding.max_by_key(margin).ok_or(MietteError::OutOfBounds)?;
        // A label with no lines around it is asked for to learn where it is.
        let label = self.labels.iter().find(|(label, _)| label.inner() == span).filter(|_| lines_before == 0);
        let (shown, (line, column), line_count) = match label {
            Some(&(_, place)) => (*span, place, 1),
            None => ((*offset, bytes.len()).into(), (lines.start, 0), lines.len()),
        };
        let data = &self.text.as_bytes()[bytes.start + shown.offset() - offset..][..shown.len()];
        Ok(Box::new(MietteSpanContents::new_named(file.clone(), data, shown, line, column, line_count)))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.diagnostic.message))
    }
}

impl std::error::Error for Report {}

impl miette::Diagnostic for Report {
    fn code<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(self.diagnostic.code()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        (!self.help.is_empty()).then(|| Box::new(printable(&self.help.join("\n")).into_owned()) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().map(|(label, _)| label.clone())))
    }

    fn related<'a>(&'a self) -> Option<Box<dyn Iterator<Item = &'a dyn miette::Diagnostic> + 'a>> {
        let related = Some(&self.related).filter(|related| !related.is_empty())?;
        Some(Box::new(related.iter().map(|report| report as &dyn miette::Diagnostic)))
    }
}

impl miette::Diagnostic for Diagnostics {
    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.has_errors() { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn related<'a>(&'a self) -> Option<Box<dyn Iterator<Item = &'a dyn miette::Diagnostic> + 'a>> {
        let reports = self.reports.get_or_init(|| self.reports(&Witness::in_words, Offsets::InFile).collect());
        Some(Box::new(reports.iter().map(|report| report as &dyn miette::Diagnostic)))
    }
}

impl Diagnostics {
    /// The first, with the rest as its related ones.
    pub(crate) fn report(&self) -> Option<miette::Report> {
        let mut related: Vec<Report> = self.reports(&Witness::in_words, Offsets::InFile).collect();
        related.last_mut()?.help.extend(self.left_out());
        let first = related.remove(0);
        Some(miette::Report::new(Report { related, ..first }))
    }

    fn reports(&self, replay: &dyn Fn(&Witness) -> String, offsets: Offsets) -> impl Iterator<Item = Report> {
        self.iter().take(MAX_SHOWN).map(move |diagnostic| {
            let help = diagnostic.help.iter().cloned().chain(diagnostic.witness().map(&*replay)).collect();
            let excerpt = Excerpt::new(&self.sources, &diagnostic.labels, offsets);
            Report { diagnostic: diagnostic.clone(), help, excerpt, related: vec![] }
        })
    }

    /// A line about those that are not drawn, if there are any.
    pub(crate) fn left_out(&self) -> Option<String> {
        let rest = self.list.len().checked_sub(MAX_SHOWN).filter(|&rest| rest > 0)?;
        Some(format!("… and {}", super::count(rest, "more diagnostic")))
    }
}

#[cfg(feature = "fancy")]
impl Diagnostics {
    /// The diagnostics with source excerpts, without colour. Needs the `fancy` feature.
    pub fn render(&self) -> String {
        let rest = self.left_out().map_or(String::new(), |rest| rest + "\n");
        self.draw(false, &Witness::in_words) + &rest
    }

    /// The first [`MAX_SHOWN`]. `replay` says how to play a witness.
    pub(crate) fn draw(&self, in_colour: bool, replay: &dyn Fn(&Witness) -> String) -> String {
        use miette::{GraphicalReportHandler, GraphicalTheme};

        let theme = if in_colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        // A wrapped command could not be pasted.
        let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
        let mut text = String::new();
        for report in self.reports(replay, Offsets::InExcerpt) {
            handler.render_report(&mut text, &report).expect("every label is in a snippet");
            text.push('\n');
        }
        text
    }
}
