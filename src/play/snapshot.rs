//! A test's transcript as a file in insta's format, and how it differs from the one that is stored.

use std::io::ErrorKind;
use std::path::Path;

use similar::Algorithm;

use crate::diagnostic::count;
use crate::ir::{Rules, Test};
use crate::source::{Loader, abridged, printable, slug};

/// The longest name of a file that every common system takes, in bytes.
const LONGEST_NAME: usize = 255;
/// How much of a longer name is kept.
const BYTES_KEPT: usize = 100;

/// From the first difference on, this many lines are compared, since the work grows with their square.
const LINES_COMPARED: usize = 200;
const LINES_SHOWN: usize = 30;
const CONTEXT: usize = 2;

/// Ends the help for a snapshot from before counters were stored. A front end may add how to do it.
pub(crate) const UPGRADE: &str = "to upgrade, store it again";

pub(crate) struct Snapshot {
    /// From the folder of the rule file.
    pub path: String,
    /// The whole file, as it should be.
    pub contents: String,
    /// If the stored snapshot will not do: why, and how it differs.
    pub(super) mismatch: Option<(String, String)>,
}

/// `None` for rules that are in no file, whose name is in angle brackets.
pub(crate) fn path_for(rules: &Rules, test: &Test, loader: &dyn Loader) -> Option<String> {
    let name = whole_name(file_name(rules)?, &test.name.value);
    let path = format!("snapshots/{name}");
    // Windows and macOS count characters, so a longer name may be in use there.
    if name.len() <= LONGEST_NAME || loader.load(rules.texts[rules.main].name(), &path).is_ok() {
        return Some(path);
    }
    // FNV-1a, since the standard hasher may change between releases of Rust.
    let hash =
        name.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    Some(format!("snapshots/{}-{hash:016x}.snap", &name[..name.floor_char_boundary(BYTES_KEPT)]))
}

fn whole_name(file: &str, test: &str) -> String {
    let stem =
        file.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("snl")).map_or(file, |split| split.0);
    format!("{stem}__{}.snap", slug(test))
}

fn file_name(rules: &Rules) -> Option<&str> {
    let name = Some(rules.texts[rules.main].name()).filter(|name| !name.starts_with('<'))?;
    Path::new(name).file_name()?.to_str()
}

impl Snapshot {
    /// Compares `text` with what is stored. `transcript` is its lines that are not for counters.
    pub(super) fn new(
        rules: &Rules,
        test: &Test,
        text: &str,
        transcript: &[String],
        loader: &dyn Loader,
    ) -> Result<Snapshot, String> {
        let (file, path) = file_name(rules)
            .zip(path_for(rules, test, loader))
            .ok_or("a snapshot is kept beside the rule file, and there is none")?;
        let load = |path: &str| loader.load(rules.texts[rules.main].name(), path);
        let stored = load(&path);
        let old = stored.as_ref().map_or("", |stored| stored.text());
        // A head that does not lead to this path came with a copy, and one whose file is gone claims nothing.
        if let Some((other, its_test)) = field(old, "source").zip(field(old, "expression"))
            && other != printable(file)
            && whole_name(&other, &its_test) == whole_name(file, &test.name.value)
            && load(&other).is_ok()
        {
            return Err(format!("{path} belongs to a test of {other}; rename this test, or delete that snapshot"));
        }
        // YAML reads a string of JSON.
        let quoted = |text: &str| serde_json::Value::from(printable(text)).to_string();
        let head = format!("---\nsource: {}\nexpression: {}\n---\n", quoted(file), quoted(&test.name.value));
        let contents = format!("{head}{text}");
        let (old, new) = (body(old), body(&contents));
        let differs = |why| Some((why, difference(old, new)));
        let mismatch = match &stored {
            Ok(_) if old == new => None,
            Ok(_) if old == body(&(head + &printable(&transcript.join("\n")))) => Some((
                format!("{path} lacks only the lines for counters, which earlier releases did not store"),
                format!("{}\n{UPGRADE}", difference(old, new)),
            )),
            Ok(_) => differs(format!("the transcript differs from {path}")),
            Err(error) if error.kind() == ErrorKind::NotFound => differs(format!("there is no {path} yet")),
            Err(error) => differs(format!("cannot read {path}: {error}")),
        };
        Ok(Snapshot { path, contents, mismatch })
    }
}

/// A value in the head. insta drops the quotes where it can.
fn field(file: &str, key: &str) -> Option<String> {
    let mut head = file.strip_prefix("---\n")?.lines().take_while(|&line| line != "---");
    let value = head.find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))?;
    Some(serde_json::from_str(value).unwrap_or_else(|_| value.into()))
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
