//! Reads the file of each `deck … from`. Its faults are kept with it, since a variant may replace the deck.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use super::limit_exceeded;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::MAX_DECKS;
use crate::source::{FileId, Keeper, MAX_TOTAL_BYTES, Source, Sources, Span};
use crate::syntax::spreadsheet::{self, SheetCards};
use crate::syntax::{Contents, File, Spreadsheet, Statement};

const FEWER_COLUMNS: &str = "save only the columns that the cards need";

/// By the place of the path.
pub(super) fn load(
    layers: &[(&Source, &File)],
    sources: &mut Sources,
    files: &mut Keeper,
) -> BTreeMap<Span, SheetCards> {
    let mut sheets = BTreeMap::new();
    let mut bytes: usize = layers.iter().map(|(rule_file, _)| rule_file.text().len()).sum();
    for (rule_file, tree) in layers {
        let written = tree.statements.iter().filter_map(|statement| match &statement.value {
            Statement::Deck(deck) if let Contents::Spreadsheet(written) = &deck.contents => Some(written),
            _ => None,
        });
        for written in written.take(MAX_DECKS) {
            let sheet = read(rule_file.name(), written, sources, files, &mut bytes);
            let sheet = sheet.unwrap_or_else(|fault| SheetCards::unread(*fault));
            sheets.insert(written.path.span, sheet);
        }
    }
    sheets
}

fn read(
    from: &str,
    written: &Spreadsheet,
    sources: &mut Sources,
    files: &mut Keeper,
    bytes: &mut usize,
) -> Result<SheetCards, Box<Diagnostic>> {
    let path = &written.path;
    let too_much = || {
        let fault = limit_exceeded("a game may have 64 MiB of text in all").label(path.span, "not read");
        Box::new(fault.with_help(FEWER_COLUMNS))
    };
    if *bytes > MAX_TOTAL_BYTES {
        return Err(too_much());
    }
    let sheet_name = written.sheet_name();
    let file = files.spreadsheet(from, &path.value, sheet_name.map(|name| &*name.value)).map_err(|error| {
        let message = format!("cannot read the spreadsheet {}: {error}", quoted(&path.value));
        let (code, place, help) = match (error.kind(), sheet_name) {
            (ErrorKind::FileTooLarge, _) => (Code::LimitExceeded, path, FEWER_COLUMNS),
            (ErrorKind::InvalidData, _) => {
                (Code::ExtendsNotFound, path, "open it in a spreadsheet, and save it anew as xlsx, ods or CSV")
            }
            (ErrorKind::Unsupported, Some(name)) => (Code::UnknownName, name, "without `sheet`, the first is read"),
            _ => (Code::ExtendsNotFound, path, "the path is relative to the folder of this file"),
        };
        Diagnostic::new(code, message).label(place.span, "not read").with_help(help)
    })?;
    *bytes += file.text.len();
    if *bytes > MAX_TOTAL_BYTES {
        files.kept.texts.pop();
        return Err(too_much());
    }
    let (sheet, shown) = spreadsheet::read(FileId(sources.len() as u32), &file.text, &file.form, Some(written));
    sources.add(Source::new(&file.name, shown));
    Ok(sheet)
}
