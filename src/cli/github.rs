//! Annotations for GitHub Actions, one line each.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Mutex;

use super::{Result, output, replay};
use crate::diagnostic::{Diagnostics, Location, count};
use crate::source::{one_line, printable, tidy_path};

/// GitHub shows so many annotations of each level for a step, and drops the rest without a word.
const MOST_SHOWN: usize = 10;

/// By level. The limit is on all that the command prints, so this is shared as standard output is.
static TALLIES: Mutex<BTreeMap<&str, Tally>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
struct Tally {
    printed: usize,
    /// Those that wait for the last place, each as an annotation and as a plain line.
    waiting: Vec<(String, String)>,
}

/// `level` is `error`, `warning` or `notice`.
pub(super) fn annotate(level: &'static str, place: Option<&Location>, title: &str, message: &str) -> Result {
    let annotation = annotation(level, place, title, message);
    let mut tallies = TALLIES.lock().expect("one thread annotates");
    let tally = tallies.entry(level).or_default();
    if tally.printed + 1 < MOST_SHOWN {
        tally.printed += 1;
        return output::print_raw(&annotation);
    }
    let place = place.map_or(String::new(), |place| format!("{}:{}: ", in_repository(&place.file), place.line));
    // GitHub takes `##[` for a command anywhere in a line.
    let plain = printable(&one_line(&format!("{level}: {place}{message}"))).replace("##[", "## [");
    tally.waiting.push((annotation, plain));
    Ok(())
}

/// Fills the last place of each level. If several wait for it, it counts them, and they go to the log.
pub(super) fn finish() -> Result {
    for (level, Tally { waiting, .. }) in TALLIES.lock().expect("one thread annotates").iter() {
        match &waiting[..] {
            [] => {}
            [(annotation, _)] => output::print_raw(annotation)?,
            several => {
                let more = count(several.len(), &format!("more {level}"));
                let message = format!("{more} did not fit here; the log of this step lists them");
                output::print_raw(&annotation(level, None, &more, &message))?;
                several.iter().for_each(|(_, plain)| output::to_stderr(format_args!("{plain}\n")));
            }
        }
    }
    Ok(())
}

fn annotation(level: &str, place: Option<&Location>, title: &str, message: &str) -> String {
    let data = |text: &str| printable(text).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = place.map_or(String::new(), |Location { file, line, column, end_line, end_column, .. }| {
        // GitHub takes columns only within one line.
        let columns = if line == end_line { format!("col={column},endColumn={end_column},") } else { String::new() };
        format!("file={},line={line},endLine={end_line},{columns}", property(&in_repository(file)))
    });
    format!("::{level} {place}title={}::{}\n", property(title), data(message))
}

/// GitHub finds a file only by its plain path from the top of the repository.
fn in_repository(file: &str) -> String {
    let mut tops = std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from).into_iter().chain([".".into()]);
    let from =
        |top: PathBuf| Some(Path::new(file).canonicalize().ok()?.strip_prefix(top.canonicalize().ok()?).ok()?.into());
    tops.find_map(from).unwrap_or_else(|| tidy_path(file)).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Each stands at its first place in a real file, since a built-in game has no line to show.
pub(super) fn diagnostics(diagnostics: &Diagnostics) -> Result {
    diagnostics.iter().try_for_each(|diagnostic| {
        let places: Vec<(Location, &str)> = diagnostic.places().collect();
        let shown = places.iter().map(|(place, _)| place).find(|place| Path::new(&place.file).is_file());
        let mut lines = vec![diagnostic.message().to_string()];
        lines.extend(
            places.iter().map(|(place, text)| format!("{}:{}: {text}", in_repository(&place.file), place.line)),
        );
        lines.extend(diagnostic.help().map(|help| format!("help: {help}")));
        lines.extend(diagnostic.witness().map(|witness| replay::advice(&diagnostics.sources, witness)));
        annotate(diagnostic.severity.name(), shown, diagnostic.code(), &lines.join("\n"))
    })
}
