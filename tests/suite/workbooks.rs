//! Decks from xlsx and ods, and workbooks that must be refused.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::common::Folder;
use crate::spreadsheets::cards;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(vec![]));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A hidden sheet, then `One` with these rows, then `Two`. Style 1 is a date, and 2 a time.
fn xlsx(rows: &str) -> Vec<u8> {
    let sheet =
        |rows: &str| format!(r#"<worksheet><dimension ref="A1:XFD1048576"/><sheetData>{rows}</sheetData></worksheet>"#);
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link =
        |id: &str, to: &str, what: &str| format!(r#"<Relationship Id="{id}" Type="{kind}/{what}" Target="{to}"/>"#);
    let links = ["0", "1", "2"].map(|id| link(id, &format!("worksheets/{id}.xml"), "worksheet")).concat();
    let tabs = r#"<sheet name="Old" state="hidden" r:id="0"/><sheet name="One" r:id="1"/><sheet name="Two" r:id="2"/>"#;
    zipped(&[
        ("_rels/.rels", &format!("<Relationships>{}</Relationships>", link("0", "xl/workbook.xml", "officeDocument"))),
        ("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{kind}"><sheets>{tabs}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>")),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="20"/></cellXfs></styleSheet>"#,
        ),
        ("xl/worksheets/0.xml", &sheet(&text("A1", "Old?"))),
        ("xl/worksheets/1.xml", &sheet(rows)),
        ("xl/worksheets/2.xml", &sheet(&(text("C3", "Hop,skip") + &text("C4", "Say \"six\"")))),
    ])
}

fn text(cell: &str, text: &str) -> String {
    format!(r#"<c r="{cell}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

fn ods(rows: &str, manifest: &str) -> Vec<u8> {
    let content =
        format!(r#"<office:spreadsheet><table:table table:name="One">{rows}</table:table></office:spreadsheet>"#);
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", kind), ("META-INF/manifest.xml", manifest), ("content.xml", &content)])
}

fn with_book(book: impl AsRef<[u8]>, lines: &str) -> Folder {
    let folder = Folder::with_game(&format!(
        "board 20\ndeck quiz put back from \"book\" {lines}\non roll: if not ask quiz {{ stay }}"
    ));
    folder.write("book", book);
    folder
}

#[test]
fn values_are_read_as_a_person_would_type_them() {
    let values = [
        (r#"><v>56</v>"#, "56"),
        (r#"><v>0.30000000000000004</v>"#, "0.3"),
        (r#"><v>1E+21</v>"#, "1000000000000000000000"),
        (r#"><f>2+2</f><v/>"#, "#UNCALCULATED!"),
        (r#"><f>2+2</f><v>4</v>"#, "4"),
        (r#" t="b"><v>1</v>"#, "TRUE"),
        (r#" s="1"><v>45352</v>"#, "2024-03-01"),
        (r#" s="2"><v>0.4375</v>"#, "10:30"),
        (r#" s="1"><v>1E+300</v>"#, &format!("1{}", "0".repeat(300))),
    ];
    let row = |(row, (cell, _)): (u32, &(&str, &str))| {
        text(&format!("A{row}"), "Is?") + &format!(r#"<c r="B{row}"{cell}</c>"#)
    };
    let book = xlsx(&(1..).zip(&values).map(row).collect::<String>());
    assert_eq!(cards(&with_book(&book, "")), values.map(|(_, read)| format!("Is? = {read}")).join("; "));
    assert_eq!(cards(&with_book(&book, "{ sheet \"two\" }")), "Hop,skip; Say \"six\"");
    assert_eq!(cards(&with_book(&book, "{ sheet \"Two\"; first row 4; question C }")), "Say \"six\"");
}

#[test]
fn a_remark_beside_the_cards_is_a_column_that_is_not_read() {
    let cells = [("A1", "Question"), ("B1", "Answer"), ("A2", "Why?"), ("B2", "So"), ("F2", "Check this")];
    let folder = with_book(xlsx(&cells.map(|(cell, words)| text(cell, words)).concat()), "");
    let run = folder.snl(&["check", "game.snl"]);
    assert!(run.status == 0 && run.stderr.contains("the column F is not read"), "{}", run.stderr);
}

#[test]
fn an_ods_has_repeats_paragraphs_and_comments() {
    let rows = r#"<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="2"/>
        <table:table-cell><office:annotation><text:p>Hard</text:p></office:annotation>
        <text:p>A <text:span>&amp;</text:span><text:s/>B</text:p><text:p>C?</text:p></table:table-cell>
        <table:table-cell office:value="1000"><text:p>1.000,00</text:p></table:table-cell></table:table-row>
        <table:table-row><table:covered-table-cell/><table:table-cell/>
        <table:table-cell office:date-value="2024-03-01" table:number-columns-repeated="2"><text:p>1 Mar</text:p></table:table-cell></table:table-row>
        <table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16000"/></table:table-row>"#;
    let read = cards(&with_book(ods(rows, ""), "{ first row 2; question C; answer D }"));
    assert_eq!(read, "A & B\nC? = 1000; 2024-03-01 = 2024-03-01");
}

#[test]
fn a_save_keeps_each_sheet_of_a_workbook() {
    let rules = "board 20\ndeck one from \"book\"\ndeck two from \"book\" { sheet \"Two\" }\non roll: if ask one and ask two { stay }";
    let folder = Folder::with_game(rules);
    folder.write("book", xlsx(&text("A1", "Why?")));
    let whole = folder.snl(&["play", "game.snl", "--seed", "5"]).ok();
    let begun = folder.snl(&["play", "game.snl", "--seed", "5", "--max-turns", "1", "--save", "save.json"]).ok();
    folder.write("book", "gone");
    let rest = folder.snl(&["resume", "save.json"]).ok();
    assert!(rest.contains("Why?") && rest.contains("Hop,skip") && begun + &rest == whole, "{rest}");
}

/// Seventy copies of a megabyte, each packed into a kilobyte.
fn unpacks_past_the_limit() -> Vec<u8> {
    let mut one = ZipArchive::new(Cursor::new(zipped(&[("part", &" ".repeat(1 << 20))]))).unwrap();
    let mut archive = ZipWriter::new(Cursor::new(vec![]));
    (0..70).for_each(|copy| archive.raw_copy_file_rename(one.by_index(0).unwrap(), format!("xl/{copy}.xml")).unwrap());
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_bad_workbook_is_refused_with_its_cause_in_little_memory() {
    let (sound, xls) = (xlsx(&text("A1", "Why?")), b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1");
    let repeated = r#"<table:table-row table:number-rows-repeated="99999">
        <table:table-cell table:number-columns-repeated="700"><text:p>All work and no play</text:p></table:table-cell></table:table-row>"#;
    for (book, lines, cause) in [
        (unpacks_past_the_limit(), "", "unpacks to more than 64 MiB"),
        (xlsx(&(text("A1", "Why?") + &text("XFD1048576", "So"))), "", "reaches row 1048576, column 16384"),
        (ods(&repeated.replace("All work and no play", &"la".repeat(500)), ""), "", "range is too large"),
        (ods(&repeated.replace("700", "18446744073709551615"), ""), "", "range is too large"),
        (ods("", "<manifest:encryption-data/>"), "", "encrypted"),
        (xls.into(), "", "the old xls format"),
        (
            xls.iter().copied().chain(b"EncryptedPackage".iter().flat_map(|&byte| [byte, 0])).collect(),
            "",
            "with a password",
        ),
        (sound[..sound.len() / 2].into(), "", "cut short"),
        (xlsx("<c r=\"A1\"><v>1"), "", "damaged"),
        (zipped(&[("word/document.xml", "")]), "", "no workbook"),
        (sound, "{ sheet \"Three\" }", "no sheet named `Three`, only `Old`, `One`, `Two`"),
    ] {
        let told = with_book(book, lines).snl_in_little_memory(&["check", "game.snl", "--format", "short"]);
        assert!(told.status == 1 && (told.stdout.clone() + &told.stderr).contains(cause), "{cause}: {}", told.stdout);
    }
}
