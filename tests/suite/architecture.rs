//! Keeps the import rules of docs/ARCHITECTURE.md, which are read from its table.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const OPEN_TO_ALL: [&str; 5] = ["source", "script", "diagnostic", "error", "language"];

/// Each module's name, and those that it may import.
fn table() -> Vec<(String, Vec<String>)> {
    let page = std::fs::read_to_string("docs/ARCHITECTURE.md").unwrap();
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
    let rows = page.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').collect::<Vec<_>>());
    rows.map(|cells| (names(cells[1]).remove(0), names(cells[3]))).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.into())),
    }
}

/// Each source file's module, and its code without comments and unit tests.
fn modules() -> Vec<(String, PathBuf, String)> {
    let module = |path: PathBuf| {
        let name = if path.starts_with("src/compile/ir") {
            "ir".into()
        } else {
            path.with_extension("").iter().nth(1).unwrap().to_string_lossy().into_owned()
        };
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let code = code.collect::<Vec<_>>().join("\n");
        (name, path, code)
    };
    files(Path::new("src"))
        .into_iter()
        .filter(|path| !path.ends_with("tests.rs"))
        .map(module)
        .filter(|(name, ..)| !["lib", "main", "properties"].contains(&name.as_str()))
        .collect()
}

fn word(text: &str) -> String {
    text.trim().chars().take_while(|character| character.is_alphanumeric() || *character == '_').collect()
}

/// The module in every path that begins with `crate::`. The public types are open to all.
fn imports(code: &str) -> BTreeSet<String> {
    let paths = code.split("crate::").skip(1).filter(|rest| !rest.starts_with("compile)"));
    paths
        .flat_map(|rest| {
            rest.strip_prefix('{').map_or(vec![rest], |list| list.split('}').next().unwrap().split(',').collect())
        })
        .map(word)
        .filter(|word: &String| !word.starts_with(char::is_uppercase))
        .collect()
}

#[test]
fn imports_point_up_the_table() {
    let table = table();
    for (index, (name, allowed)) in table.iter().enumerate() {
        assert!(
            allowed.iter().all(|other| table[..index].iter().any(|(above, _)| above == other)),
            "{name} may import a later module"
        );
    }
    for (name, path, code) in modules() {
        let (_, allowed) =
            table.iter().find(|(known, _)| *known == name).unwrap_or_else(|| panic!("{name} is not in the table"));
        let is_allowed =
            |other: &String| *other == name || allowed.contains(other) || OPEN_TO_ALL.contains(&other.as_str());
        assert_eq!(imports(&code).into_iter().find(|other| !is_allowed(other)), None, "in {}", path.display());
    }
}

#[test]
fn the_core_does_no_input_or_output() {
    for (name, path, code) in modules() {
        if !["cli", "lsp", "web"].contains(&name.as_str()) && !path.ends_with("source/loader.rs") {
            let found = ["std::fs", "std::env", "std::time", "println!", "SysRng"]
                .into_iter()
                .find(|outside| code.contains(outside));
            assert_eq!(found, None, "in {}", path.display());
        }
        assert!(
            !code.contains("miette") || path.ends_with("diagnostic/terminal.rs"),
            "{} knows miette",
            path.display()
        );
    }
}

#[test]
fn only_the_commands_name_a_flag_or_a_command() {
    let commands = files(Path::new("src/cli"));
    let commands = commands.iter().map(|path| format!("`snl {}", path.file_stem().unwrap().display()));
    let names: Vec<String> = commands.chain(["`--".into()]).collect();
    for (_, path, code) in modules().into_iter().filter(|(name, ..)| name != "cli") {
        assert_eq!(names.iter().find(|&name| code.contains(name)), None, "in {}", path.display());
    }
}

#[test]
fn no_two_files_of_a_module_import_each_other() {
    let siblings = |code: &str| -> BTreeSet<String> { code.split("use super::").skip(1).map(word).collect() };
    let files: BTreeMap<PathBuf, _> = modules().into_iter().map(|(_, path, code)| (path, siblings(&code))).collect();
    for (path, imported) in &files {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let imports_it = |other: &&String| {
            files.get(&path.with_file_name(format!("{other}.rs"))).is_some_and(|back| back.contains(name))
        };
        assert_eq!(imported.iter().find(imports_it), None, "with {}", path.display());
    }
}

/// The tree and the IR share a name for the same construct, as written and as resolved.
#[test]
fn a_type_name_has_one_meaning() {
    let mut homes: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for (_, path, code) in modules() {
        let declared = ["struct ", "enum ", "trait "].into_iter().flat_map(|keyword| code.split(keyword).skip(1));
        for name in declared.map(word).filter(|name| name.starts_with(char::is_uppercase)) {
            homes.entry(name).or_default().push(path.clone());
        }
    }
    homes.retain(|_, paths| {
        let has = |home| paths.iter().any(|path| path.starts_with(home));
        paths.len() > 1 + usize::from(has("src/syntax/tree.rs") && has("src/compile/ir"))
    });
    assert_eq!(homes, BTreeMap::new());
}
