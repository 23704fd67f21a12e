//! Follows `extends`: a game is a stack of files, each laid over its base.

use std::collections::BTreeMap;

use super::{limit_exceeded, spreadsheets};
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::ir::Origins;
use crate::source::{FileId, Keeper, KeptFiles, Loader, MAX_TOTAL_BYTES, Source, Sources, Span, Spanned, tidy_path};
use crate::syntax::spreadsheet::SheetCards;
use crate::syntax::vocabulary::BUILT_IN_GAMES;
use crate::syntax::{self, Base, MAX_NESTING, Statement};

pub(crate) const BUILT_IN: [(&str, &str); 3] = [
    (BUILT_IN_GAMES[0], include_str!("../builtin/classic.snl")),
    (BUILT_IN_GAMES[1], include_str!("../builtin/goose.snl")),
    (BUILT_IN_GAMES[2], include_str!("../builtin/ludo.snl")),
];

pub(crate) fn built_in(name: &str) -> Option<Source> {
    BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(name, text)| Source::new(name, text))
}

/// What to compile.
#[derive(Default)]
pub(crate) struct Input {
    sources: Sources,
    /// A tree that an importer made, and the same as `.snl` text.
    imported: Option<(syntax::File, Source)>,
    /// Bases that are used as they are, whatever the `extends` statements say.
    frozen_bases: Option<Vec<Source>>,
    /// Spreadsheets and pictures that are not read again.
    kept: KeptFiles,
    extra_rules: Option<Source>,
    tests_under_extra_rules: bool,
}

impl Input {
    pub fn new(source: Source) -> Input {
        Input { sources: source.into(), ..Input::default() }
    }

    /// A file and its bases, as `Rules::texts` lists them, and `Rules::files`.
    pub fn frozen(file: Source, bases: Vec<Source>, kept: &KeptFiles) -> Input {
        Input { frozen_bases: Some(bases), kept: kept.clone(), ..Input::new(file) }
    }

    /// Adds statements as if in a file that extends this one.
    pub fn with_rules(self, extra_rules: Option<Source>) -> Input {
        Input { extra_rules, ..self }
    }

    /// Keeps the file's tests although extra rules extend it.
    pub fn keeping_tests(self) -> Input {
        Input { tests_under_extra_rules: true, ..self }
    }

    /// A board from another format. The tree's spans point into `sources`; `text` is the tree as `.snl`.
    pub fn imported(sources: Sources, tree: syntax::File, text: String) -> Input {
        let text = Source::new(sources.get(FileId(0)).name(), text);
        Input { sources, imported: Some((tree, text)), ..Input::default() }
    }

    pub fn is_imported(&self) -> bool {
        self.imported.is_some()
    }

    /// The file as `.snl`.
    pub fn text(&self) -> &Source {
        self.imported.as_ref().map_or(self.sources.get(FileId(0)), |(_, text)| text)
    }
}

pub(super) struct Layer {
    pub text: Source,
    pub tree: syntax::File,
}

pub(super) struct Layers {
    /// The topmost variant first.
    pub stack: Vec<Layer>,
    /// By the place of the path.
    pub sheets: BTreeMap<Span, SheetCards>,
    /// The layer that the game is named after. Extra rules lie on top of it without an `extends`.
    pub main: usize,
    /// How many of the first layers have tests that count.
    pub tested: usize,
    /// The keywords of the statements that did not parse; `extends` also if a base could not be read.
    broken: Vec<String>,
}

impl Layers {
    /// Every statement, with the index of its layer.
    pub fn statements(&self) -> impl Iterator<Item = (usize, &Spanned<Statement>)> {
        self.stack.iter().enumerate().flat_map(numbered)
    }

    /// The same, with the lowest base's statements first.
    pub fn base_first(&self) -> impl Iterator<Item = (usize, &Spanned<Statement>)> {
        self.stack.iter().enumerate().rev().flat_map(numbered)
    }

    /// Where each constant is that stands for a number outside a calculation.
    pub fn named_figures(&self) -> impl Iterator<Item = Span> {
        let in_sheets = self.sheets.values().map(|sheet| &sheet.named_figures);
        self.stack.iter().map(|layer| &layer.tree.named_figures).chain(in_sheets).flatten().copied()
    }

    /// The statement that a span is in.
    pub fn statement_at(&self, span: Span) -> Option<&Spanned<Statement>> {
        let is_its_file =
            |layer: &&Layer| layer.tree.statements.first().is_some_and(|first| first.span.file == span.file);
        let statements = &self.stack.iter().find(is_its_file)?.tree.statements;
        statements.get(statements.partition_point(|one| one.span.start <= span.start).checked_sub(1)?)
    }

    /// All but those of what is on the cells.
    pub fn origins(&self) -> Origins {
        let mut origins = Origins::default();
        for (_, &Spanned { ref value, span }) in self.base_first() {
            let named = |keyword, name: &syntax::Name| Some(format!("{keyword} {}", syntax::name_key(&name.value)));
            let name = match value {
                Statement::Jumps(..) => continue,
                Statement::Constant(constant) => named("let", &constant.name),
                Statement::Counter(counter) => named("counter", &counter.name),
                Statement::Message(event, _) => named("message", event),
                other => other.setting().map(String::from),
            };
            origins.named.extend(name.map(|name| (name, span)));
            origins.notes.extend(matches!(value, Statement::Note(_)).then_some(span));
            origins.statements.push(span);
        }
        origins.statements.sort_unstable();
        origins
    }

    /// Whether a statement with this keyword may have been lost, so that faults that it could explain are not reported.
    pub fn may_lack(&self, keyword: &str) -> bool {
        self.broken.iter().any(|broken| broken == keyword || broken == "extends")
    }

    /// A fix is `.snl` text, and would ruin a file in another format.
    pub fn drop_foreign_fixes(&self, sources: &Sources, diagnostics: &mut [Diagnostic]) {
        let is_snl = |file| self.stack.iter().any(|layer| layer.text.is(sources.get(file)));
        diagnostics.iter_mut().for_each(|diagnostic| diagnostic.fixes.retain(|fix| is_snl(fix.span.file)));
    }

    pub fn is_whole(&self) -> bool {
        self.broken.is_empty() && self.sheets.values().all(|sheet| sheet.faults.is_empty())
    }
}

fn numbered((index, layer): (usize, &Layer)) -> impl Iterator<Item = (usize, &Spanned<Statement>)> {
    layer.tree.statements.iter().map(move |statement| (index, statement))
}

pub(super) fn load<'a>(
    input: Input,
    loader: &'a dyn Loader,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Sources, Layers, Keeper<'a>) {
    let Input { mut sources, imported, frozen_bases, kept, extra_rules, tests_under_extra_rules } = input;
    let mut stack = vec![match imported {
        Some((tree, text)) => Layer { text, tree },
        None => parse(FileId(0), &sources, diagnostics),
    }];
    let mut broken = Vec::new();
    if let Some(bases) = frozen_bases {
        stack.extend(
            bases.into_iter().take(MAX_NESTING + 1).map(|base| parse(sources.add(base), &sources, diagnostics)),
        );
    } else if let Err(fault) = follow_bases(&mut stack, &mut sources, loader, diagnostics) {
        diagnostics.push(*fault);
        broken.push("extends".into());
    }
    if let Some(rules) = extra_rules {
        let layer = parse(sources.add(rules), &sources, diagnostics);
        if let Some(base) = base_of(&layer) {
            let message = format!("`{}` already extends the game that it is given with", layer.text.name());
            diagnostics.push(Diagnostic::new(Code::DuplicateSetting, message).label(base.span, "a second base"));
        }
        stack.insert(0, layer);
    }
    for statement in stack.iter().flat_map(|layer| &layer.tree.statements) {
        if let Statement::Broken(keyword, _) = &statement.value
            && !broken.contains(keyword)
        {
            broken.push(keyword.clone());
        }
    }
    let main = stack.iter().position(|layer| base_of(layer).is_some()).unwrap_or(stack.len() - 1);
    let tested = 1 + if tests_under_extra_rules { main } else { 0 };
    let rule_files: Vec<_> = stack.iter().map(|layer| (&layer.text, &layer.tree)).collect();
    let mut files = Keeper::new(kept, loader);
    let sheets = spreadsheets::load(&rule_files, &mut sources, &mut files);
    (sources, Layers { stack, sheets, main, tested, broken }, files)
}

fn parse(file: FileId, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Layer {
    let text = sources.get(file);
    Layer { tree: syntax::parse(file, text.text(), diagnostics), text: text.clone() }
}

fn base_of(layer: &Layer) -> Option<&Spanned<Base>> {
    layer.tree.statements.iter().find_map(|statement| match &statement.value {
        Statement::Extends(base) => Some(base),
        _ => None,
    })
}

fn follow_bases(
    stack: &mut Vec<Layer>,
    sources: &mut Sources,
    loader: &dyn Loader,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), Box<Diagnostic>> {
    let mut links: Vec<Span> = vec![];
    while let Some((layer, base)) = stack.last().and_then(|layer| Some((layer, base_of(layer)?))) {
        links.push(base.span);
        let source = read_base(base, layer.text.name(), loader)?;
        // A cycle through symbolic links is caught by the limit on depth instead.
        let same_file = |layer: &Layer| tidy_path(layer.text.name()) == tidy_path(source.name());
        if let Base::Path(_) = base.value
            && let Some(first) = stack.iter().position(same_file)
        {
            let cycle: Vec<&str> =
                stack[first..].iter().chain([&stack[first]]).map(|layer| layer.text.name()).collect();
            let message = match cycle[..] {
                [name, _] => format!("{name} extends itself"),
                _ => format!("these files extend each other: {}", cycle.join(" -> ")),
            };
            let fault = Diagnostic::new(Code::ExtendsCycle, message);
            let fault = links[first..].iter().fold(fault, |fault, &link| fault.label(link, "leads back here"));
            return Err(Box::new(fault.with_help("the last base must stand on its own, with no `extends`")));
        }
        let bytes = stack.iter().map(|layer| layer.text.text().len()).sum::<usize>() + source.text().len();
        if stack.len() > MAX_NESTING || bytes > MAX_TOTAL_BYTES {
            let fault = limit_exceeded(format!("a game may have {MAX_NESTING} bases, and 64 MiB of text in all"));
            return Err(Box::new(fault.label(base.span, "one base too many").with_help("merge some of the files")));
        }
        stack.push(parse(sources.add(source), sources, diagnostics));
    }
    Ok(())
}

fn read_base(base: &Spanned<Base>, from: &str, loader: &dyn Loader) -> Result<Source, Box<Diagnostic>> {
    let not_found = |message| Diagnostic::new(Code::ExtendsNotFound, message).label(base.span, "not found");
    match &base.value {
        Base::BuiltIn(name) => built_in(name).ok_or_else(|| {
            let help = format!(
                "the built-in games are `classic`, `goose` and `ludo`; a file is named in quotes: `extends \"{name}.snl\"`"
            );
            let fault = not_found(format!("there is no built-in game named `{name}`"));
            fault.suggest(base.span, closest(name, BUILT_IN_GAMES), help)
        }),
        Base::Path(path) => loader.load(from, path).map_err(|error| {
            let fault = not_found(format!("cannot read the base `{path}`: {error}"));
            if error.kind() == std::io::ErrorKind::FileTooLarge {
                return limit_exceeded(fault.message).label(base.span, "not read").with_help("split it into several");
            }
            match BUILT_IN_GAMES.into_iter().find(|name| name.eq_ignore_ascii_case(path.trim_end_matches(".snl"))) {
                Some(name) => {
                    fault.with_help(format!("a built-in game takes no quotes: `extends {name}`")).fix(base.span, name)
                }
                None => fault.with_help("the path is relative to the folder of this file"),
            }
        }),
    }
    .map_err(Box::new)
}
