//! A game on paper: the file, and a preview with what someone who prints it should know.

use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::json;

use super::request::text_request;
use super::{Answer, Deadline, Library, Refusal, Server, answer};
use crate::render::{self, Ink, Paper, PrintOptions, Printout};

text_request!(PrintRequest {
    #[serde(default)]
    format: PrintFormat,
    #[serde(default)]
    paper: Paper,
    #[serde(default)]
    mono: bool,
    #[serde(default)]
    kit: bool,
    pages: Option<(u32, u32)>,
});

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PrintFormat {
    #[default]
    Svg,
    Png,
    Pdf,
}

impl PrintRequest {
    fn has_pages(&self) -> bool {
        self.format == PrintFormat::Pdf || self.kit || self.pages.is_some()
    }

    fn printout(self, library: &Library) -> Result<Printout, Refusal> {
        let (has_pages, PrintRequest { rules, name, paper, mono, kit, pages, .. }) = (self.has_pages(), self);
        let (rules, overlay) = (library.open(name, rules)?.rules, Default::default());
        let options = PrintOptions { paper, mono, kit, sheets: pages.unwrap_or((1, 1)) };
        Ok(match has_pages {
            true => render::Printout::pages(&rules, &overlay, &options)?,
            false => render::Printout::picture(&rules, &overlay, Ink::unless_mono(mono))?,
        })
    }
}

pub(super) fn print(server: &Server, asked: PrintRequest, _: &Deadline) -> Answer {
    let (format, printout) = (asked.format, asked.printout(&server.library)?);
    let (media_type, bytes) = match format {
        PrintFormat::Svg => ("image/svg+xml", printout.svg().into_bytes()),
        PrintFormat::Png => ("image/png", printed(&printout, format)?.0),
        PrintFormat::Pdf => ("application/pdf", printed(&printout, format)?.0),
    };
    Ok(([(header::CONTENT_TYPE, media_type)], bytes).into_response())
}

/// The file is made too, since only that shows which fonts are lacking.
pub(super) fn preview(server: &Server, asked: PrintRequest, _: &Deadline) -> Answer {
    let (format, has_pages, printout) = (asked.format, asked.has_pages(), asked.printout(&server.library)?);
    let mut notes = if format == PrintFormat::Svg { printout.notes.clone() } else { printed(&printout, format)?.1 };
    if has_pages && printout.is_too_fine() {
        notes.insert(0, "the cells of this board are tiny; more sheets make it a poster".into());
    }
    answer(json!({"svg": printout.svg(), "pages": printout.page_count(), "notes": notes}))
}

/// The file, and its notes.
#[cfg(feature = "print")]
fn printed(printout: &Printout, format: PrintFormat) -> Result<(Vec<u8>, Vec<String>), Refusal> {
    let print = if format == PrintFormat::Pdf { Printout::pdf } else { Printout::png };
    let printed = print(printout, |fonts| fonts.load_system_fonts())?;
    Ok((printed.bytes, printed.notes))
}

#[cfg(not(feature = "print"))]
fn printed(_: &Printout, _: PrintFormat) -> Result<(Vec<u8>, Vec<String>), Refusal> {
    let message = "this snl was built without PNG and PDF output; install it again with the feature `print`";
    Err(Refusal::new(axum::http::StatusCode::NOT_IMPLEMENTED, "left_out", message))
}
