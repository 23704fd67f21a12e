//! Keeps the invariants of docs/ARCHITECTURE.md that can be seen in the source. The import rules are read from its table.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// So many modules at the top of the table may be imported by any below them.
const OPEN_TO_ALL: usize = 5;

/// The names from the crate's root down, as in `["cli", "play", "view"]`.
type ModulePath = Vec<String>;

/// Each module's name, and those that it may import.
fn table() -> Vec<(String, Vec<String>)> {
    let page = std::fs::read_to_string("docs/ARCHITECTURE.md").unwrap();
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
    let rows = page.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').collect::<Vec<_>>());
    let rows = rows.filter(|cells| cells.len() == 5);
    rows.map(|cells| (names(cells[1]).remove(0), names(cells[3]))).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.into())),
    }
}

/// Each source file's module, and its code without comments and unit tests.
fn modules() -> BTreeMap<ModulePath, String> {
    let module = |file: PathBuf| {
        let names = file.with_extension("").iter().skip(1).map(|name| name.display().to_string()).collect::<Vec<_>>();
        let text = std::fs::read_to_string(&file).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        (names.into_iter().filter(|name| name != "mod").collect::<ModulePath>(), code)
    };
    let is_product = |(path, _): &(ModulePath, _)| {
        !["lib", "main", "properties"].contains(&&*path[0]) && path[path.len() - 1] != "tests"
    };
    files(Path::new("src")).into_iter().map(module).filter(is_product).collect()
}

/// The paths that a text begins with: `a::{b, c::d}; …` gives `a::b` and `a::c::d`. What follows them is left.
fn take_paths(text: &mut &str) -> Vec<ModulePath> {
    let mut paths = vec![];
    if text.trim_start().starts_with('{') {
        while let Some(rest) = text.trim_start().strip_prefix(['{', ',']) {
            *text = rest;
            paths.extend(take_paths(text));
            *text = text.trim_start_matches(|character| !",}".contains(character));
        }
        *text = &text[1..];
        return paths;
    }
    let start = text.trim_start();
    *text = start.trim_start_matches(|character: char| character.is_alphanumeric() || character == '_');
    let name = start[..start.len() - text.len()].to_string();
    let Some(rest) = text.strip_prefix("::") else { return vec![vec![name]] };
    *text = rest;
    take_paths(text).into_iter().map(|path| [vec![name.clone()], path].concat()).collect()
}

/// All that a module names through `crate::` or `super::`, from the root. A public type is traced to its module.
fn imports(module: &[String], code: &str) -> BTreeSet<ModulePath> {
    let root = std::fs::read_to_string("src/lib.rs").unwrap();
    let public: Vec<ModulePath> = root.split("pub use ").skip(1).flat_map(|mut rest| take_paths(&mut rest)).collect();
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let paths = starts.filter(|&(at, _)| !code[..at].ends_with("::")).flat_map(|(at, _)| take_paths(&mut &code[at..]));
    let from_the_root = |path: ModulePath| {
        let ups = path.iter().take_while(|name| *name == "super").count();
        let path = if ups > 0 { [&module[..module.len() - ups], &path[ups..]].concat() } else { path[1..].to_vec() };
        public
            .iter()
            .find(|home| home[1..] == path[..1] && path[0].starts_with(char::is_uppercase))
            .cloned()
            .unwrap_or(path)
    };
    paths.map(from_the_root).collect()
}

#[test]
fn imports_point_up_the_table() {
    let (table, modules) = (table(), modules());
    let row = |name: &String| table.iter().position(|(known, _)| known == name);
    for (module, code) in &modules {
        let own = row(&module[0]).unwrap_or_else(|| panic!("{} is not in the table", module[0]));
        // The public types and functions are open to every module below their own.
        let is_public = |path: &ModulePath| path.len() == 2 && !code.contains(&format!("crate::{}::", path[0]));
        for path in imports(module, code).into_iter().filter(|path| path[0] != module[0]) {
            let Some(other) = row(&path[0]) else { continue };
            let is_listed = other < OPEN_TO_ALL || table[own].1.contains(&path[0]) || is_public(&path);
            assert!(other < own && is_listed, "{} imports {}", module.join("::"), path.join("::"));
        }
    }
}

/// Some modules with one parent, each of which imports the next, and the last the first.
fn ring_in(modules: &BTreeMap<ModulePath, String>) -> Option<Vec<String>> {
    let mut edges = BTreeSet::new();
    for (module, code) in modules {
        for path in imports(module, code) {
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if let Some((from, to)) = module.get(..=shared).zip(path.get(..=shared)) {
                edges.insert((from.join("::"), to.join("::")));
            }
        }
    }
    // What is left when all dead ends are taken away leads into a ring.
    while let Some(dead_end) = edges.iter().find(|(_, to)| edges.iter().all(|(from, _)| from != to)).cloned() {
        edges.retain(|(_, to)| *to != dead_end.1);
    }
    let mut way = vec![edges.first()?.0.clone()];
    loop {
        let (_, next) = edges.iter().find(|(from, _)| Some(from) == way.last()).unwrap();
        match way.iter().position(|seen| seen == next) {
            Some(first) => return Some(way.split_off(first)),
            None => way.push(next.clone()),
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_ring() {
    assert_eq!(ring_in(&modules()), None);
}

#[test]
fn a_ring_of_any_length_is_found() {
    let ring = |last: &str| {
        let files = [("x a", "use super::{Type, b};"), ("x b", "fn f() { super::c::g() }"), ("x c inner", last)];
        ring_in(&files.map(|(path, code)| (path.split(' ').map(String::from).collect(), code.into())).into())
    };
    assert_eq!(ring("use crate::x::{d, a::{A, B}};").unwrap(), ["x::a", "x::b", "x::c"]);
    assert_eq!(ring("use super::super::b::B;").unwrap(), ["x::b", "x::c"]);
    assert_eq!(ring("use crate::x::d::a;"), None);
}

/// Fails if a module has one of these words, unless it is one of the homes or inside one.
#[track_caller]
fn only_in(homes: &[&str], words: &[&str]) {
    for (module, code) in modules() {
        let name = module.join("::") + "::";
        if !homes.iter().any(|home| name.starts_with(&format!("{home}::"))) {
            assert_eq!(words.iter().find(|&word| code.contains(word)), None, "in {}", module.join("::"));
        }
    }
}

#[test]
fn the_core_does_no_input_or_output() {
    only_in(&["cli", "lsp", "web", "source::loader"], &["std::fs", "std::env", "std::time", "println!", "SysRng"]);
    only_in(&["web"], &["axum", "tokio", "StatusCode"]);
    only_in(&["diagnostic::terminal", "error"], &["miette"]);
}

#[test]
fn only_the_commands_name_a_flag_or_a_command() {
    let commands = files(Path::new("src/cli"));
    let commands: Vec<String> =
        commands.iter().map(|path| format!("`snl {}", path.file_stem().unwrap().display())).collect();
    only_in(&["cli"], &commands.iter().map(String::as_str).chain(["`--"]).collect::<Vec<_>>());
}

#[test]
fn only_the_compiler_makes_rules() {
    only_in(&["compile", "ir"], &["with_traits"]);
}

#[test]
fn only_the_board_works_out_an_overshoot() {
    // The others read the setting from a file, write it back, or put it into words.
    only_in(&["ir::board", "syntax", "compile::settings", "format", "render::key"], &["Overshoot::"]);
}

/// So that the Rust compiler names each place that must know of a new one.
#[test]
fn no_match_over_actions_or_values_has_a_default() {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_of_ours = |arm: &str| {
        let pattern = arm.split(" => ").next().unwrap().trim_start_matches([' ', '&']).trim_start_matches("Some(");
        let is_a_value =
            pattern.starts_with("Value::") && !pattern.contains('(') || pattern.starts_with("Number::Value(");
        is_a_value || ["Action::", "Move {", "Call(", "Eliminate"].iter().any(|start| pattern.starts_with(start))
    };
    for (module, code) in modules() {
        let lines: Vec<&str> = code.lines().collect();
        for (at, default) in lines.iter().enumerate().filter(|(_, line)| line.trim_start().starts_with("_ =>")) {
            let arms = lines[..at].iter().rev().take_while(|line| indent(line) >= indent(default));
            let ours = arms.filter(|line| indent(line) == indent(default)).find(|arm| is_of_ours(arm));
            assert_eq!(ours, None, "in {}", module.join("::"));
        }
    }
}

#[test]
fn the_map_names_only_what_is_there() {
    let (page, sources) = (std::fs::read_to_string("docs/ARCHITECTURE.md").unwrap(), files(Path::new("src")));
    let code: String = sources.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let spans = page.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2));
    for span in spans.filter(|span| !span.contains([' ', '='])) {
        if span.ends_with(".rs") || span.ends_with('/') {
            let is_known = |file: &PathBuf| file.ancestors().any(|part| part.ends_with(span));
            assert!(
                Path::new(span).exists() || sources.iter().chain(&files(Path::new("tests"))).any(is_known),
                "{span}"
            );
        } else if span.starts_with(char::is_uppercase) {
            let name = span.split("::").next().unwrap();
            let declarations = ["struct", "enum", "trait"].map(|keyword| format!("{keyword} {name}"));
            let mut rests = declarations.iter().flat_map(|declaration| code.split(declaration).skip(1));
            assert!(rests.any(|rest| !rest.starts_with(char::is_alphanumeric)), "{span}");
        }
    }
}
