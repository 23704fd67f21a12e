//! Reads the file of each `deck … from`. Its faults are kept with it, since a variant may replace the deck.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use super::limit_exceeded;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::MAX_DECKS;
use crate::source::{FileId, KeptFile, KeptFiles, Loader, MAX_TOTAL_BYTES, Source, Sources, Span};
use crate::syntax::spreadsheet::{self, SheetCards};
use crate::syntax::{Contents, File, Statement, Text};

#[derive(Default)]
pub(super) struct DeckFiles {
    /// By the place of the path.
    pub by_path: BTreeMap<Span, SheetCards>,
    pub texts: KeptFiles,
}

pub(super) fn load(layers: &[(&Source, &File)], sources: &mut Sources, loader: &dyn Loader) -> DeckFiles {
    let mut files = DeckFiles::default();
    let mut bytes: usize = layers.iter().map(|(rule_file, _)| rule_file.text().len()).sum();
    for (rule_file, tree) in layers {
        let paths = tree.statements.iter().filter_map(|statement| match &statement.value {
            Statement::Deck(deck) if let Contents::Spreadsheet(path) = &deck.contents => Some(path),
            _ => None,
        });
        for path in paths.take(MAX_DECKS) {
            let from = rule_file.name();
            let sheet = match read(from, path, loader, &mut bytes) {
                Ok(source) => {
                    let (sheet, shown) = spreadsheet::read(FileId(sources.len() as u32), source.text());
                    sources.add(Source::new(source.name(), shown));
                    let [from, path, name, text] = [from, &path.value, source.name(), source.text()].map(String::from);
                    files.texts.0.push(KeptFile { from, path, name, text });
                    sheet
                }
                Err(fault) => SheetCards { faults: vec![*fault], ..SheetCards::default() },
            };
            files.by_path.insert(path.span, sheet);
        }
    }
    files
}

fn read(from: &str, path: &Text, loader: &dyn Loader, bytes: &mut usize) -> Result<Source, Box<Diagnostic>> {
    let too_much = || {
        let fault = limit_exceeded("a game may have 64 MiB of text in all").label(path.span, "not read");
        Box::new(fault.with_help("save only the columns that the cards need"))
    };
    if *bytes > MAX_TOTAL_BYTES {
        return Err(too_much());
    }
    let source = loader.load(from, &path.value).map_err(|error| {
        let message = format!("cannot read the spreadsheet {}: {error}", quoted(&path.value));
        let (code, help) = match error.kind() {
            ErrorKind::FileTooLarge => (Code::LimitExceeded, "save only the columns that the cards need"),
            ErrorKind::InvalidData => (Code::ExtendsNotFound, "save it as CSV, and name that file here"),
            _ => (Code::ExtendsNotFound, "the path is relative to the folder of this file"),
        };
        Diagnostic::new(code, message).label(path.span, "not read").with_help(help)
    })?;
    *bytes += source.text().len();
    if *bytes > MAX_TOTAL_BYTES { Err(too_much()) } else { Ok(source) }
}
