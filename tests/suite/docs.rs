//! Runs every example in the README and the manual.
//!
//! Each page gets a scratch folder with a copy of `examples/`. A block marked `file=NAME` is saved there. A `snl` block
//! must pass `check` without warnings and `test`; marked `faulty`, it must get the code that its section is named after.
//! One marked `recipe` extends `classic`; one marked `unpinned` is not tested until the page has stored its snapshot.
//! One marked `warned` may have warnings, which the page goes on to show.
//! In a `console` block, each `$` line is run, and must print the lines under it, where `…` stands for any lines.

use std::path::Path;
use std::process::Command;

use crate::common::{BINARY, Folder, repository};

struct Block {
    /// The heading above it.
    section: String,
    info: Vec<String>,
    text: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let (mut blocks, mut section, mut lines) = (vec![], String::new(), page.lines());
    while let Some(line) = lines.next() {
        if line.starts_with('#') {
            section = line.trim_start_matches(['#', ' ']).into();
        } else if let Some(info) = line.strip_prefix("```") {
            let text = lines.by_ref().take_while(|&line| line != "```").map(|line| format!("{line}\n")).collect();
            blocks.push(Block {
                section: section.clone(),
                info: info.split_whitespace().map(String::from).collect(),
                text,
            });
        }
    }
    blocks
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"…", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => {
            actual.first().is_some_and(|first| first.trim_end() == line.trim_end()) && matches(rest, &actual[1..])
        }
    }
}

fn run_console(folder: &Folder, text: &str) -> Result<(), String> {
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for example in format!("\n{text}").split("\n$ ").skip(1) {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(folder.path(""))
            .env("PATH", &path)
            .env("NO_COLOR", "1")
            .env_remove("CI");
        let actual = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        if !matches(&expected.trim_end().lines().collect::<Vec<_>>(), &actual.trim_end().lines().collect::<Vec<_>>()) {
            return Err(format!("`{command}` printed:\n{actual}"));
        }
    }
    Ok(())
}

fn run_rules(folder: &Folder, name: &str, block: &Block) -> Result<(), String> {
    let strictness = if block.info.iter().any(|word| word == "warned") { "--format=short" } else { "--deny-warnings" };
    // Checking Ludo for each number of players takes a minute in a debug build.
    let table = if block.text.starts_with("extends ludo") { &["--players", "2"][..] } else { &[] };
    let mut runs = vec![folder.snl(&[&["check", name, strictness], table].concat())];
    runs.extend((!block.info.iter().any(|word| word == "unpinned")).then(|| folder.snl(&["test", name])));
    let complaints: String = runs.iter().filter(|run| run.status != 0).map(|run| run.stderr.as_str()).collect();
    let is_as_shown = match block.info.iter().any(|word| word == "faulty") {
        true => complaints.starts_with(&format!("snl::{}\n", block.section)),
        false => complaints.is_empty(),
    };
    if is_as_shown { Ok(()) } else { Err(format!("{}gave:\n{complaints}", block.text)) }
}

fn run_page(page: &Path) -> Vec<String> {
    let folder = Folder::new();
    assert!(Command::new("cp").arg("-R").arg(repository("examples")).arg(folder.path("")).status().unwrap().success());
    let run = |block: &Block| {
        let file = block.info.iter().find_map(|word| word.strip_prefix("file="));
        let language = block.info.first().map_or("", String::as_str);
        let name = file.map_or(format!("game.{language}"), String::from);
        let is_rules = language == "snl" || language == "csv" && file.is_none();
        if is_rules || file.is_some() {
            let base = if block.info.iter().any(|word| word == "recipe") { "extends classic\n" } else { "" };
            folder.write(&name, format!("{base}{}", block.text));
        }
        match language {
            "console" => run_console(&folder, &block.text),
            _ if is_rules => run_rules(&folder, &name, block),
            _ => Ok(()),
        }
        .map_err(|failure| format!("{}, under \"{}\": {failure}", page.display(), block.section))
    };
    blocks(&std::fs::read_to_string(page).unwrap()).iter().filter_map(|block| run(block).err()).collect()
}

fn pages() -> Vec<std::path::PathBuf> {
    let manual = repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([repository("README.md")])
        .collect()
}

#[test]
fn every_example_does_what_the_page_shows() {
    let failures: Vec<String> = pages().iter().flat_map(|page| run_page(page)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn every_code_is_explained_with_a_faulty_and_a_mended_example() {
    let folder = Folder::new();
    let page = blocks(&std::fs::read_to_string(repository("docs/diagnostics.md")).unwrap());
    for line in folder.snl(&["explain"]).ok().lines() {
        let code = line.split(' ').next().unwrap();
        let examples: Vec<&Block> = page
            .iter()
            .filter(|block| block.section == code && !block.info.iter().any(|word| word.starts_with("file=")))
            .collect();
        assert_eq!(examples.iter().map(|block| block.info.len()).collect::<Vec<_>>(), [2, 1], "{code}");
        let explanation = folder.snl(&["explain", &format!("snl::{code}")]).ok();
        assert!(
            examples.iter().flat_map(|block| block.text.lines()).all(|line| explanation.contains(line)),
            "{explanation}"
        );
    }
}

/// Only the rules are compared, so the page's titles, headings and comments can be reworded freely.
#[test]
fn the_cookbook_shows_the_recipes_that_snl_knows() {
    let read = |path| std::fs::read_to_string(repository(path)).unwrap();
    let data: Vec<serde_json::Value> = serde_json::from_str(&read("data/recipes.json")).unwrap();
    let lines = |list: &serde_json::Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap();
    let mut not_shown: Vec<_> = data.iter().map(|one| (lines(&one["statements"]), lines(&one["fittings"]))).collect();
    for block in blocks(&read("docs/cookbook.md")).iter().filter(|block| block.info == ["snl", "recipe"]) {
        let (mut statements, mut fittings) = (vec![], vec![]);
        for line in block.text.lines().take_while(|line| !line.starts_with("test ")) {
            match line.split_once('#') {
                Some((fitting, _)) => fittings.push(fitting.trim_end().to_string()),
                None => statements.push(line.to_string()),
            }
        }
        let shown = (statements, fittings);
        let known = not_shown.iter().position(|recipe| *recipe == shown);
        not_shown.remove(known.unwrap_or_else(|| panic!("data/recipes.json lacks {shown:?}")));
    }
    assert!(not_shown.is_empty(), "the cookbook lacks {not_shown:?}");
}

#[test]
fn every_link_to_a_file_leads_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.contains("://") || page.with_file_name(link).exists() || link.is_empty(),
                "{} links to {link}",
                page.display()
            );
        }
    }
}
