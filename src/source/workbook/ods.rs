//! Reads ods a cell at a time. calamine would first write out every repeated cell of every sheet, which for a file of
//! a few hundred bytes can take gigabytes.

use std::io::{Cursor, Read, Result};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{Grid, damaged, digits, encrypted, is_wanted, no_such_sheet, not_a_workbook};

type Reader<'x> = quick_xml::Reader<&'x [u8]>;

/// Returns the names of the sheets.
pub(super) fn read(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    wanted: Option<&str>,
    grid: &mut Grid,
) -> Result<Vec<String>> {
    let mut part = |name| {
        let mut text = String::new();
        archive.by_name(name).map_err(damaged)?.read_to_string(&mut text).map_err(damaged).map(|_| text)
    };
    if !part("mimetype")?.contains("spreadsheet") {
        return Err(not_a_workbook());
    }
    if part("META-INF/manifest.xml").is_ok_and(|manifest| manifest.contains("encryption-data")) {
        return Err(encrypted());
    }
    let content = part("content.xml")?;
    let (mut xml, mut names, mut is_read) = (Reader::from_str(&content), vec![], false);
    xml.config_mut().expand_empty_elements = true;
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(table) if table.name().as_ref() == "table:table" => {
                let name = names.push_mut(attribute(&table, "table:name").unwrap_or_default());
                if !is_read && is_wanted(name, false, wanted) {
                    rows(&mut xml, grid)?;
                    is_read = true;
                }
            }
            Event::Eof if is_read => return Ok(names),
            Event::Eof => return Err(no_such_sheet(wanted, &names)),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(quick_xml::escape::unescape(&element.try_get_attribute(name).ok()??.value).ok()?.into())
}

fn repeats(element: &BytesStart, name: &str) -> u64 {
    attribute(element, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

fn rows(xml: &mut Reader, grid: &mut Grid) -> Result<()> {
    let (mut rows, mut columns) = (0..0_u64, 0..0_u64);
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(row) if row.name().as_ref() == "table:table-row" => {
                (rows, columns) =
                    (rows.end..rows.end.saturating_add(repeats(&row, "table:number-rows-repeated")), 0..0);
            }
            Event::Start(cell) if cell.name().as_ref().ends_with("table-cell") => {
                columns = columns.end..columns.end.saturating_add(repeats(&cell, "table:number-columns-repeated"));
                let text = value(&cell, shown_text(xml, &cell)?);
                for row in rows.clone().take_while(|_| !text.trim().is_empty() && !columns.is_empty()) {
                    columns.clone().try_for_each(|column| grid.put(row, column, &text))?;
                }
            }
            Event::End(table) if table.name().as_ref() == "table:table" => return Ok(()),
            Event::Eof => return Err(damaged(std::fmt::Error)),
            _ => {}
        }
    }
}

fn value(cell: &BytesStart, shown: String) -> String {
    // An error, or a word such as FALSE, has the value 0.
    let is_a_word = shown.starts_with('#')
        || shown.starts_with("Err:")
        || !shown.is_empty() && shown.chars().all(char::is_alphabetic);
    let number = attribute(cell, "office:value").filter(|_| !is_a_word);
    let date = || Some(attribute(cell, "office:date-value")?.trim_end_matches("T00:00:00").replace('T', " "));
    let truth = || Some(attribute(cell, "office:boolean-value")?.to_uppercase());
    number.and_then(|number| number.parse().ok()).map(digits).or_else(date).or_else(truth).unwrap_or(shown)
}

/// Its paragraphs, without the comments and drawings that hang on it.
fn shown_text(xml: &mut Reader, cell: &BytesStart) -> Result<String> {
    let (mut text, mut is_inside) = (String::new(), false);
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(inner) => match inner.name().as_ref() {
                "text:p" => is_inside = true,
                "text:s" | "text:tab" => text.push(' '),
                "text:line-break" => text.push('\n'),
                name if name.starts_with("text:") => {}
                _ => _ = xml.read_to_end(inner.name()).map_err(damaged)?,
            },
            Event::End(end) if end.name() == cell.name() => return Ok(text.trim_end().into()),
            Event::End(end) if end.name().as_ref() == "text:p" => {
                is_inside = false;
                text.push('\n');
            }
            Event::Text(words) if is_inside => text += &words,
            Event::CData(words) if is_inside => text += &words,
            Event::GeneralRef(name) if is_inside => {
                text += &quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(damaged)?
            }
            Event::Eof => return Err(damaged(std::fmt::Error)),
            _ => {}
        }
    }
}
