//! What the studio's editors ask of `ide`: completion, hover, what there is to change, and the text after a change.

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::text_request;
use super::texts::TextRequest;
use super::{Answer, Deadline, Refusal, Server, answer, limits};
use crate::ide::design::{Act, Pasted, Reading, Separator};
use crate::ide::{Markup, Revision};

text_request!(CursorRequest { line: usize, column: usize });

impl CursorRequest {
    /// The text, and the cursor's offset in it. Lines and characters count from 1, as in a diagnostic.
    fn open(self, server: &Server) -> (Revision, usize) {
        let source = server.library.source(self.name, self.rules);
        let offset = source.offset(self.line.saturating_sub(1), self.column.saturating_sub(1), |_| 1);
        (Revision::new(source, &server.library), offset)
    }
}

fn column(revision: &Revision, offset: u32) -> usize {
    revision.edited().position(offset as usize).column
}

pub(super) fn complete(server: &Server, asked: CursorRequest, _: &Deadline) -> Answer {
    let (revision, offset) = asked.open(server);
    let (typed, all) = revision.completions(offset, Markup::Plain);
    let options = all.into_iter().take(limits::COMPLETIONS);
    let options =
        options.map(|one| json!({"text": one.text, "detail": one.detail, "documentation": one.documentation}));
    answer(json!({"column": column(&revision, typed.start), "options": options.collect::<Value>()}))
}

pub(super) fn hover(server: &Server, asked: CursorRequest, _: &Deadline) -> Answer {
    let (revision, offset) = asked.open(server);
    let hover = revision.hover(offset, Markup::Plain).map(|(span, text)| {
        json!({"column": column(&revision, span.start), "end_column": column(&revision, span.end), "text": text})
    });
    answer(json!({"hover": hover}))
}

fn cannot_edit(why: String) -> Refusal {
    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "cannot_edit", why)
}

pub(super) fn overview(Server { library, .. }: &Server, asked: TextRequest, _: &Deadline) -> Answer {
    answer(Revision::new(library.source(asked.name, asked.rules), library).overview().map_err(cannot_edit)?)
}

text_request!(EditRequest { edit: Act });

pub(super) fn edit(Server { library, .. }: &Server, asked: EditRequest, _: &Deadline) -> Answer {
    let revision = Revision::new(library.source(asked.name, asked.rules), library);
    answer(revision.after(asked.edit, library).map_err(cannot_edit)?)
}

text_request!(CardsRequest { deck: Option<String>, first: Option<usize> });

pub(super) fn cards(Server { library, .. }: &Server, asked: CardsRequest, _: &Deadline) -> Answer {
    let revision = Revision::new(library.source(asked.name, asked.rules), library);
    answer(revision.cards(asked.deck.as_deref(), asked.first.unwrap_or(1)).map_err(cannot_edit)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ColumnsRequest {
    sheet: String,
    separator: Option<Separator>,
    columns: Option<Reading>,
}

pub(super) fn columns(_: &Server, asked: ColumnsRequest, _: &Deadline) -> Answer {
    answer(Pasted::new(&asked.sheet, asked.separator, asked.columns).table())
}
