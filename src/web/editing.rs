//! What the studio's editors ask of `ide`: completion, hover, what there is to change, and the text after a change.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Fields, TextName};
use super::texts::TextRequest;
use super::{Refusal, Shared, limits};
use crate::ide::design::Act;
use crate::ide::{Markup, Revision};
use crate::source::{Source, Span};

type Answered = Result<Json<Value>, Refusal>;

async fn with_revision(
    State(server): Shared,
    (name, rules): (Option<TextName>, String),
    work: impl FnOnce(&Revision, &super::Library) -> Result<Value, Refusal> + Send + 'static,
) -> Answered {
    let shared = server.clone();
    let work = move |_: &_| work(&Revision::new(shared.library.source(name, rules), &shared.library), &shared.library);
    server.brief.run(work).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CursorRequest {
    rules: String,
    name: Option<TextName>,
    line: usize,
    column: usize,
}

/// Lines and characters count from 1, as in a diagnostic.
fn offset_in(source: &Source, line: usize, column: usize) -> usize {
    source.offset(line.saturating_sub(1), column.saturating_sub(1), |_| 1)
}

/// The first column of a span that is on one line, and the one past its last.
fn columns(revision: &Revision, span: Span) -> [usize; 2] {
    [span.start, span.end].map(|offset| revision.edited().position(offset as usize).column)
}

pub(super) async fn complete(server: Shared, Fields(asked): Fields<CursorRequest>) -> Answered {
    let work = move |revision: &Revision, _: &_| {
        let (typed, all) = revision.completions(offset_in(revision.edited(), asked.line, asked.column), Markup::Plain);
        let options = all.into_iter().take(limits::COMPLETIONS);
        let options =
            options.map(|one| json!({"text": one.text, "detail": one.detail, "documentation": one.documentation}));
        Ok(json!({"column": columns(revision, typed)[0], "options": options.collect::<Value>()}))
    };
    with_revision(server, (asked.name, asked.rules), work).await
}

pub(super) async fn hover(server: Shared, Fields(asked): Fields<CursorRequest>) -> Answered {
    let work = move |revision: &Revision, _: &_| {
        let found = revision.hover(offset_in(revision.edited(), asked.line, asked.column), Markup::Plain);
        let hover = found.map(|(span, text)| {
            let [column, end_column] = columns(revision, span);
            json!({"column": column, "end_column": end_column, "text": text})
        });
        Ok(json!({"hover": hover}))
    };
    with_revision(server, (asked.name, asked.rules), work).await
}

fn cannot_edit(why: String) -> Refusal {
    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "cannot_edit", why)
}

pub(super) async fn overview(server: Shared, Fields(asked): Fields<TextRequest>) -> Answered {
    with_revision(server, (asked.name, asked.rules), |revision, _| revision.overview().map_err(cannot_edit)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EditRequest {
    rules: String,
    name: Option<TextName>,
    edit: Act,
}

pub(super) async fn edit(server: Shared, Fields(asked): Fields<EditRequest>) -> Answered {
    let work = move |revision: &Revision, library: &super::Library| {
        Ok(json!({"rules": revision.after(asked.edit, library).map_err(cannot_edit)?}))
    };
    with_revision(server, (asked.name, asked.rules), work).await
}
