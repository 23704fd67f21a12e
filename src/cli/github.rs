//! Annotations for GitHub Actions, one line each.

use std::path::Path;

use super::{Result, output, replay};
use crate::diagnostic::{Diagnostics, Location};
use crate::source::printable;

/// `level` is `error`, `warning` or `notice`.
pub(super) fn annotate(level: &str, place: Option<&Location>, title: &str, message: &str) -> Result {
    let data = |text: &str| printable(text).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = place.map_or(String::new(), |Location { file, line, column, end_line, end_column, .. }| {
        // GitHub takes columns only within one line.
        let columns = if line == end_line { format!("col={column},endColumn={end_column},") } else { String::new() };
        let file = property(file.strip_prefix("./").unwrap_or(file));
        format!("file={file},line={line},endLine={end_line},{columns}")
    });
    output::print_raw(&format!("::{level} {place}title={}::{}\n", property(title), data(message)))
}

/// Each stands at its first place in a real file, since a built-in game has no line to show.
pub(super) fn diagnostics(diagnostics: &Diagnostics) -> Result {
    diagnostics.iter().try_for_each(|diagnostic| {
        let places: Vec<(Location, &str)> = diagnostic.places().collect();
        let shown = places.iter().map(|(place, _)| place).find(|place| Path::new(&place.file).is_file());
        let mut lines = vec![diagnostic.message().to_string()];
        lines.extend(places.iter().map(|(place, text)| format!("{}:{}: {text}", place.file, place.line)));
        lines.extend(diagnostic.help().map(|help| format!("help: {help}")));
        lines.extend(diagnostic.witness().map(|witness| replay::advice(&diagnostics.sources, witness)));
        annotate(diagnostic.severity.name(), shown, diagnostic.code(), &lines.join("\n"))
    })
}
