//! Parses a field as the body of a card.

use pest::Parser;

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::mistake::BrokenStatement;
use crate::syntax::split::Splitter;
use crate::syntax::{Body, Grammar, Rule, Statement, build};

/// The field is read as the rule of a cell. A header and a text come before it in the file, so its spans can
/// always be moved back by this much.
const HEADING: &str = "cell 1";

pub(super) fn body(
    field: &str,
    place: Span,
    gets_advice: bool,
    named_figures: &mut Vec<Span>,
) -> Result<Body, Box<Diagnostic>> {
    let (open, close) = match field {
        _ if field.starts_with(['{', ':']) => ("  ", ""),
        _ if field.contains([';', '\n']) => (" {", "\n}"),
        _ => (": ", ""),
    };
    let (rule, lead) = (format!("{HEADING}{open}{field}{close}"), (HEADING.len() + open.len()) as u32);
    let (constants, whole) = (Default::default(), Span::new(place.file, 0..rule.len()));
    let broken = BrokenStatement::new(&rule, whole, gets_advice.then_some(&constants));
    let parsed = match Splitter::new(place.file, &rule).find_map(|chunk| chunk.error) {
        Some(error) => Err(broken.explain_split_error(error)),
        None => Grammar::parse(Rule::statement, &rule).map_err(|error| broken.explain_parse_error(&error.into())),
    };
    let pairs = parsed.map_err(|mut fault| {
        let within = |offset: u32| (place.start + offset.saturating_sub(lead)).min(place.end);
        for label in &mut fault.labels {
            (label.span.start, label.span.end) = (within(label.span.start), within(label.span.end));
        }
        let help =
            fault.help.take().map(|help| help.replace(&format!("{HEADING}: "), "").replace(&format!("{HEADING} "), ""));
        Diagnostic { help, fixes: vec![], ..fault }
    })?;
    match build::statement(Span { start: place.start - lead, ..place }, pairs, named_figures)? {
        Statement::Cell(_, _, body) => Ok(Body { span: place, ..body }),
        _ => unreachable!("it begins as a cell's rule"),
    }
}
