//! A game on paper: the file, and a preview with what someone who prints it should know.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Fields, TextName};
use super::{Library, Refusal, Shared};
use crate::render::{self, Ink, Paper, PrintOptions, Printout};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PrintRequest {
    rules: String,
    name: Option<TextName>,
    #[serde(default)]
    format: PrintFormat,
    #[serde(default)]
    paper: Paper,
    #[serde(default)]
    mono: bool,
    #[serde(default)]
    kit: bool,
    pages: Option<(u32, u32)>,
}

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
        Ok(match has_pages {
            true => {
                render::pages(&rules, &overlay, &PrintOptions { paper, mono, kit, sheets: pages.unwrap_or((1, 1)) })?
            }
            false => render::picture(&rules, &overlay, Ink::unless_mono(mono))?,
        })
    }
}

pub(super) async fn print(
    State(server): Shared,
    Fields(asked): Fields<PrintRequest>,
) -> Result<impl IntoResponse, Refusal> {
    let (shared, format) = (server.clone(), asked.format);
    let print = move |_: &_| {
        let printout = asked.printout(&shared.library)?;
        let (media_type, bytes) = match format {
            PrintFormat::Svg => ("image/svg+xml", printout.svg().into_bytes()),
            PrintFormat::Png => ("image/png", printed(&printout, format)?.0),
            PrintFormat::Pdf => ("application/pdf", printed(&printout, format)?.0),
        };
        Ok(([(header::CONTENT_TYPE, media_type)], bytes))
    };
    server.lengthy.run(print).await
}

/// The file is made too, since only that shows which fonts are lacking.
pub(super) async fn preview(
    State(server): Shared,
    Fields(asked): Fields<PrintRequest>,
) -> Result<Json<Value>, Refusal> {
    let (shared, format, has_pages) = (server.clone(), asked.format, asked.has_pages());
    let work = move |_: &_| {
        let printout = asked.printout(&shared.library)?;
        let mut notes = if format == PrintFormat::Svg { printout.notes.clone() } else { printed(&printout, format)?.1 };
        if has_pages && printout.is_too_fine() {
            notes.insert(0, "the cells of this board are tiny; more sheets make it a poster".into());
        }
        Ok(Json(json!({"svg": printout.svg(), "pages": printout.page_count(), "notes": notes})))
    };
    server.lengthy.run(work).await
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
