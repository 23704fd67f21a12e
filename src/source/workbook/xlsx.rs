//! Reads xlsx a cell at a time, so that the range that a sheet claims costs nothing.

use std::io::{Cursor, Result};

use calamine::{Data, DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::{Grid, damaged, digits, is_wanted, no_such_sheet, not_a_workbook, too_large};

/// Returns the names of the sheets that are not hidden.
pub(super) fn read(bytes: &[u8], wanted: Option<&str>, grid: &mut Grid) -> Result<Vec<String>> {
    let refusal = |error| match error {
        XlsxError::FileNotFound(_) => not_a_workbook(),
        XlsxError::ColumnNumberOverflow | XlsxError::RowNumberOverflow => {
            too_large("its range is too large for a workbook")
        }
        other => damaged(other),
    };
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(refusal)?;
    let mut sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let shown = sheets.clone().filter(|sheet| sheet.visible == SheetVisible::Visible).map(|sheet| sheet.name.clone());
    let shown = shown.collect();
    let sheet = sheets.find(|sheet| is_wanted(&sheet.name, sheet.visible != SheetVisible::Visible, wanted));
    let name = sheet.ok_or_else(|| no_such_sheet(wanted, &book.sheet_names()))?.name.clone();
    let mut cells = book.worksheet_cells_reader(&name).map_err(refusal)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(refusal)? {
        let (row, column) = cell.pos;
        let text = match &cell.value {
            // A program wrote it, and no spreadsheet has worked it out. So it is named as a ruined field.
            DataRef::Empty if cell.formula.is_some() => "#UNCALCULATED!".into(),
            DataRef::Float(number) => digits(*number),
            DataRef::Bool(truth) => truth.to_string().to_uppercase(),
            DataRef::DateTime(time) => date(time),
            DataRef::DateTimeIso(time) => time.trim_end_matches('Z').trim_end_matches("T00:00:00").into(),
            other => Data::from(other.clone()).to_string(),
        };
        grid.put(row.into(), column.into(), &text)?;
    }
    Ok(shown)
}

/// `2024-03-01`, `10:30`, or both.
fn date(time: &ExcelDateTime) -> String {
    // The days up to the year 10,000.
    let days = Some(time.as_f64()).filter(|days| (0.0..2_958_466.0).contains(days));
    let Some(days) = days else { return digits(time.as_f64()) };
    let is_a_date = time.is_datetime() && days >= 1.0;
    let seconds = (if is_a_date { days.fract() } else { days } * 86_400.0).round() as u64;
    let clock = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let clock = clock.strip_suffix(":00").unwrap_or(&clock);
    let (year, month, day, ..) = time.to_ymd_hms_milli();
    match seconds {
        _ if !is_a_date => clock.into(),
        0 => format!("{year}-{month:02}-{day:02}"),
        _ => format!("{year}-{month:02}-{day:02} {clock}"),
    }
}
