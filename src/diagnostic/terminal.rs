//! Diagnostics as miette draws them. No other file knows miette.
//!
//! miette is given a small excerpt of each file, never the file: it would rescan a large one for every report, fail
//! on a long line, and pass control characters on to the terminal.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Diagnostic, Diagnostics, Label, MAX_SHOWN, Severity, Witness, count};
use crate::source::{FileId, Position, Source, is_unprintable, printable};

/// Lines longer than this are cut down to the parts that labels point at.
const LONGEST_LINE: usize = 160;
const CONTEXT_BYTES: usize = 30;
/// A longer witness is left to the JSON format.
const LONGEST_WITNESS: usize = 400;

/// The reports that [`miette::Diagnostic::related`] lends out, made on first use.
pub(super) type Excerpts = OnceLock<Vec<Report>>;

/// The labels of one diagnostic that fall in one file.
#[derive(Clone, Debug)]
pub(super) struct Report {
    diagnostic: Diagnostic,
    help: Option<String>,
    excerpt: Option<Excerpt>,
}

#[derive(Clone, Debug)]
struct Excerpt {
    name: String,
    /// Where the first label is in the real file.
    position: Position,
    text: String,
    /// Each line's bytes in `text`, and its number in the real file.
    lines: Vec<(Range<usize>, usize)>,
    labels: Vec<LabeledSpan>,
}

impl Excerpt {
    fn new(source: &Source, labels: &[&Label]) -> Excerpt {
        let mut by_line: BTreeMap<usize, Vec<&Label>> = BTreeMap::new();
        for label in labels {
            by_line.entry(source.line_of(label.span.start as usize)).or_default().push(label);
        }
        let mut excerpt = Excerpt {
            name: printable(source.name()).into(),
            position: source.position(labels[0].span.start as usize),
            text: String::new(),
            lines: vec![],
            labels: vec![],
        };
        for (line, mut labels) in by_line {
            labels.sort_by_key(|label| label.span);
            let start = excerpt.text.len();
            excerpt.add_line(source.text(), source.line_range(line), &labels);
            excerpt.lines.push((start..excerpt.text.len(), line));
        }
        excerpt
    }

    fn add_line(&mut self, text: &str, line: Range<usize>, labels: &[&Label]) {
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
            self.labels.push(LabeledSpan::new(Some(printable(&label.text).into()), offset, (end - start).max(1)));
        }
        // The blank gives a label at the end of the line something to point at.
        self.text.push_str(if copied < line.end { "…\n" } else { " \n" });
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let index_of = |offset| self.lines.iter().position(|(bytes, _)| bytes.contains(&offset));
        let mut first = index_of(span.offset()).ok_or(MietteError::OutOfBounds)?;
        let mut last = index_of(span.offset() + span.len().saturating_sub(1)).unwrap_or(first);
        // Neighbouring lines are drawn as one snippet.
        while first > 0 && self.lines[first - 1].1 + 1 == self.lines[first].1 {
            first -= 1;
        }
        while self.lines.get(last + 1).is_some_and(|next| next.1 == self.lines[last].1 + 1) {
            last += 1;
        }
        let bytes = self.lines[first].0.start..self.lines[last].0.end;
        let data = &self.text.as_bytes()[bytes.clone()];
        let (name, line) = (self.name.clone(), self.lines[first].1);
        Ok(Box::new(MietteSpanContents::new_named(name, data, bytes.into(), line, 0, last - first + 1)))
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
        Some(Box::new(printable(self.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.as_ref()?.labels.iter().cloned()))
    }
}

impl miette::Diagnostic for Diagnostics {
    fn related<'a>(&'a self) -> Option<Box<dyn Iterator<Item = &'a dyn miette::Diagnostic> + 'a>> {
        let reports =
            self.excerpts.get_or_init(|| self.iter().take(MAX_SHOWN).flat_map(|one| self.reports(one)).collect());
        Some(Box::new(reports.iter().map(|report| report as &dyn miette::Diagnostic)))
    }
}

impl Diagnostics {
    /// One report for each file that the diagnostic points into; the last one carries the help.
    fn reports(&self, diagnostic: &Diagnostic) -> Vec<Report> {
        let mut files: Vec<FileId> = vec![];
        for label in &diagnostic.labels {
            if !files.contains(&label.span.file) {
                files.push(label.span.file);
            }
        }
        let report = |excerpt| Report { diagnostic: diagnostic.clone(), help: None, excerpt };
        let excerpt = |file| {
            let labels: Vec<&Label> = diagnostic.labels.iter().filter(|label| label.span.file == file).collect();
            Some(Excerpt::new(self.sources.get(file), &labels))
        };
        let mut reports: Vec<Report> = files.into_iter().map(excerpt).map(report).collect();
        let mut last = reports.pop().unwrap_or_else(|| report(None));
        let replay = diagnostic.witness.as_ref().map(|witness| self.replay_line(witness));
        last.help =
            [diagnostic.help.clone(), replay].into_iter().flatten().reduce(|help, replay| help + "\n" + &replay);
        reports.push(last);
        reports
    }

    fn replay_line(&self, witness: &Witness) -> String {
        if witness.throws.len() > LONGEST_WITNESS {
            let throws = count(witness.throws.len(), "throw");
            return format!("it takes {throws} to get there; `snl check --format json` lists them");
        }
        let rules = self.rules_argument.as_deref().unwrap_or_else(|| self.sources.get(FileId(0)).name());
        format!("to get there: snl play {rules} {}", witness.flags())
    }
}

#[cfg(feature = "fancy")]
mod drawing {
    use miette::{GraphicalReportHandler, GraphicalTheme};

    use super::{Diagnostics, MAX_SHOWN, Report, count};

    impl Diagnostics {
        /// The diagnostics as `snl check` draws them, without colour. Needs the `fancy` feature.
        pub fn render(&self) -> String {
            self.draw(GraphicalTheme::unicode_nocolor())
        }

        #[cfg(feature = "cli")]
        pub(crate) fn render_in_colour(&self) -> String {
            self.draw(GraphicalTheme::unicode())
        }

        fn draw(&self, theme: GraphicalTheme) -> String {
            // A wrapped command could not be pasted.
            let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
            let mut text = String::new();
            for diagnostic in self.iter().take(MAX_SHOWN) {
                for (index, report) in self.reports(diagnostic).iter().enumerate() {
                    text.extend(draw_report(&handler, report, index > 0).into_iter().map(|line| line + "\n"));
                }
                text.push('\n');
            }
            if self.list.len() > MAX_SHOWN {
                let rest = count(self.list.len() - MAX_SHOWN, "more diagnostic");
                text += &format!("… and {rest}; `--format short` lists them all\n");
            }
            text
        }
    }

    /// miette has one file to a report, so further files are drawn as reports whose headline is left out.
    fn draw_report(handler: &GraphicalReportHandler, report: &Report, continues: bool) -> Vec<String> {
        let mut drawn = String::new();
        if handler.render_report(&mut drawn, report).is_err() {
            return vec![report.to_string()];
        }
        let mut lines: Vec<String> = drawn.lines().map(|line| line.trim_end().to_string()).collect();
        let Some(excerpt) = &report.excerpt else { return lines };
        let is_heading = |line: &String| line.trim_start().starts_with("╭─[");
        let Some(heading) = lines.iter().position(is_heading) else { return lines };
        // The heading names the first label's place in the real file; later snippets of the file just follow a gap.
        let indent = lines[heading].split('╭').next().unwrap_or_default().to_string();
        let mut at = heading + 1;
        while let Some(next) = lines[at..].iter().position(is_heading) {
            at += next;
            lines.splice(at - 1..=at, [format!("{indent}⋮")]);
        }
        align_gutter(&mut lines[heading..]);
        let indent = lines[heading].split('╭').next().unwrap_or_default().to_string();
        lines[heading] = format!("{indent}╭─[{}:{}:{}]", excerpt.name, excerpt.position.line, excerpt.position.column);
        lines.split_off(if continues { heading } else { 0 })
    }

    /// Snippets whose line numbers differ in length get one gutter.
    fn align_gutter(lines: &mut [String]) {
        let gutter = |line: &str| {
            let at = line.find(['╭', '│', '·', '⋮', '╰'])?;
            Some(unicode_width::UnicodeWidthStr::width(&*without_colour(&line[..at])))
        };
        let end = lines.iter().position(|line| line.trim_start().starts_with('╰')).map_or(0, |last| last + 1);
        let widest = lines[..end].iter().filter_map(|line| gutter(line)).max().unwrap_or(0);
        for line in &mut lines[..end] {
            line.insert_str(0, &" ".repeat(widest - gutter(line).unwrap_or(widest)));
        }
    }

    fn without_colour(text: &str) -> String {
        let mut parts = text.split('\x1b');
        let first = parts.next().unwrap_or_default().to_string();
        parts.fold(first, |plain, part| plain + part.split_once('m').map_or("", |(_, rest)| rest))
    }
}
