//! A test's transcript as a file in insta's format, and how it differs from the one that is stored.

use std::io::ErrorKind;
use std::path::Path;

use similar::Algorithm;

use crate::diagnostic::count;
use crate::ir::{Rules, Test};
use crate::source::{Loader, abridged, printable};

/// From the first difference on, this many lines are compared, since the work grows with their square.
const LINES_COMPARED: usize = 200;
const LINES_SHOWN: usize = 30;
const CONTEXT: usize = 2;

pub(crate) struct Snapshot {
    /// From the folder of the rule file.
    pub path: String,
    /// The whole file, as it should be.
    pub contents: String,
}

/// `None` for rules that are in no file, whose name is in angle brackets.
pub(crate) fn path_for(rules: &Rules, test: &Test) -> Option<String> {
    let name = file_name(rules)?;
    let stem =
        name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("snl")).map_or(name, |split| split.0);
    Some(format!("snapshots/{stem}__{}.snap", test.slug()))
}

fn file_name(rules: &Rules) -> Option<&str> {
    let name = Some(rules.texts[rules.main].name()).filter(|name| !name.starts_with('<'))?;
    Path::new(name).file_name()?.to_str()
}

impl Snapshot {
    pub(super) fn new(rules: &Rules, test: &Test, lines: &[String]) -> Option<Snapshot> {
        // YAML reads a string of JSON.
        let quoted = |text: &str| serde_json::Value::from(printable(text)).to_string();
        let head =
            format!("---\nsource: {}\nexpression: {}\n---\n", quoted(file_name(rules)?), quoted(&test.name.value));
        let contents = lines.iter().fold(head, |text, line| text + &printable(line) + "\n");
        Some(Snapshot { path: path_for(rules, test)?, contents })
    }

    /// If the stored snapshot will not do: why, and how it differs.
    pub(super) fn mismatch(&self, rules: &Rules, loader: &dyn Loader) -> Option<(String, String)> {
        let (path, new) = (&self.path, body(&self.contents));
        let stored = loader.load(rules.texts[rules.main].name(), path);
        let (why, old) = match &stored {
            Ok(stored) if body(stored.text()) == new => return None,
            Ok(stored) => (format!("the transcript differs from {path}"), body(stored.text())),
            Err(error) if error.kind() == ErrorKind::NotFound => (format!("there is no {path} yet"), ""),
            Err(error) => (format!("cannot read {path}: {error}"), ""),
        };
        Some((why, difference(old, new)))
    }
}

/// Without its head, and without the blanks around it, which insta and editors may drop.
fn body(file: &str) -> &str {
    let after_head = file
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n").map(|(_, body)| body).or(rest.ends_with("\n---").then_some("")));
    after_head.unwrap_or(file).trim_start_matches('\n').trim_end()
}

fn difference(old: &str, new: &str) -> String {
    let same = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
    let first = same.saturating_sub(CONTEXT);
    let window = |text| str::lines(text).skip(first).take(LINES_COMPARED).collect::<Vec<_>>();
    let (before, after) = (window(old), window(new));
    let groups = similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &before, &after), CONTEXT);
    let mut lines = vec![];
    for group in &groups {
        lines.extend((!lines.is_empty()).then(|| "  …".to_string()));
        let changes = group.iter().flat_map(|step| step.iter_changes(&before, &after));
        lines.extend(changes.map(|change| format!("{} {}", change.tag(), abridged(change.value(), 400))));
    }
    if lines.len() > LINES_SHOWN {
        // Where a game takes another course, all that is gone comes before all that is new.
        let (mut gone, mut added) = (0, 0);
        lines.retain(|line| {
            let seen = if line.starts_with('+') { &mut added } else { &mut gone };
            *seen += 1;
            *seen <= LINES_SHOWN / 2
        });
        lines.push("  …".into());
    }
    let (stored, now) = (count(old.lines().count(), "line"), new.lines().count());
    let (first, lines) = (first + 1, lines.join("\n"));
    format!("from line {first}; `-` is stored ({stored} in all), `+` is what happened ({now}):\n{lines}")
}
