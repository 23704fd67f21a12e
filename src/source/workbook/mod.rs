//! One sheet of an xlsx or ods workbook, as CSV. A small file can claim any size, so nothing is trusted before it is
//! counted.

mod ods;
mod xlsx;

use std::collections::BTreeMap;
use std::io::{self, Cursor, Error, ErrorKind, Read, Result};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{MAX_FILE_BYTES, WorkbookRest, abridged};

const MOST_UNPACKED_BYTES: u64 = 64 << 20;
const MOST_ROWS: u64 = 100_000;
/// From A to ZZ.
const MOST_COLUMNS: u64 = 702;
const MOST_FIELDS: usize = 2_000_000;

pub(super) fn as_csv(bytes: &[u8], sheet: Option<&str>) -> Result<(String, WorkbookRest)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => encrypted(),
            other => damaged(other),
        })?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left
            .checked_sub(size)
            .ok_or_else(|| too_large("it unpacks to more than 64 MiB, the most that snl reads"))?;
    }
    let mut grid = Grid::default();
    let sheets = match archive.index_for_name("mimetype") {
        Some(_) => ods::read(&mut archive, sheet, &mut grid)?,
        None => xlsx::read(bytes, sheet, &mut grid)?,
    };
    let is_a_picture = |name: &str| name.starts_with("xl/media/") || name.starts_with("Pictures/");
    let has_pictures = archive.file_names().flatten().any(|name| is_a_picture(&name));
    Ok((grid.into_csv()?, WorkbookRest { sheets, has_pictures }))
}

fn damaged(_: impl std::error::Error) -> Error {
    Error::new(ErrorKind::InvalidData, "the workbook is damaged or cut short")
}

fn encrypted() -> Error {
    Error::new(ErrorKind::InvalidData, "it is encrypted with a password")
}

fn not_a_workbook() -> Error {
    Error::new(ErrorKind::InvalidData, "it is a document or an archive, but no workbook")
}

fn too_large(why: impl Into<String>) -> Error {
    Error::new(ErrorKind::FileTooLarge, why.into())
}

/// Whether a sheet is the one that is wanted. With no name, the first that is not hidden is.
fn is_wanted(name: &str, is_hidden: bool, wanted: Option<&str>) -> bool {
    wanted.map_or(!is_hidden, |wanted| name.trim().to_lowercase() == wanted.trim().to_lowercase())
}

fn no_such_sheet(wanted: Option<&str>, names: &[String]) -> Error {
    let Some(wanted) = wanted else { return not_a_workbook() };
    let names: Vec<String> = names.iter().take(20).map(|name| format!("`{}`", abridged(name, 80))).collect();
    Error::new(
        ErrorKind::Unsupported,
        format!("it has no sheet named `{}`, only {}", abridged(wanted, 80), names.join(", ")),
    )
}

/// In plain digits, and no more of them than a spreadsheet shows: 0.1 + 0.2 is 0.3.
fn digits(number: f64) -> String {
    (format!("{number:.14e}").parse().unwrap_or(number) + 0.0).to_string()
}

/// The fields that have something in them, by row and column from 0.
#[derive(Default)]
struct Grid {
    fields: BTreeMap<(u64, u64), String>,
    bytes: usize,
}

impl Grid {
    fn put(&mut self, row: u64, column: u64, text: &str) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        if row >= MOST_ROWS || column >= MOST_COLUMNS {
            let (row, column) = (row.saturating_add(1), column.saturating_add(1));
            let limit = "snl reads 100,000 rows and 702 columns";
            return Err(too_large(format!(
                "its range is too large: it reaches row {row}, column {column}, and {limit}"
            )));
        }
        self.bytes += text.len();
        if self.bytes > MAX_FILE_BYTES || self.fields.len() == MOST_FIELDS {
            return Err(too_large("its range is too large: it has more than 2,000,000 fields or 32 MiB of text"));
        }
        self.fields.insert((row, column), text.into());
        Ok(())
    }

    /// Rows keep their numbers, and columns their letters. As in a spreadsheet's own CSV, all rows are as wide.
    fn into_csv(mut self) -> Result<String> {
        let width = self.fields.keys().map(|&(_, column)| column + 1).max().unwrap_or(0);
        let (mut csv, mut next_row) = (String::new(), 0);
        while let Some((&(row, _), _)) = self.fields.first_key_value() {
            let field = |column| match self.fields.remove(&(row, column)).unwrap_or_default() {
                text if text.contains([',', '"', '\n', '\r']) || row == 0 && text.starts_with(['#', '<', '[', '{']) => {
                    format!("\"{}\"", text.replace('"', "\"\""))
                }
                text => text,
            };
            csv += &"\n".repeat((row - next_row) as usize);
            csv += &((0..width).map(field).collect::<Vec<_>>().join(",") + "\n");
            next_row = row + 1;
            if csv.len() > MAX_FILE_BYTES {
                return Err(too_large("its range is too large: as CSV it is larger than 32 MiB"));
            }
        }
        Ok(csv)
    }
}
