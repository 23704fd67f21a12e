//! What the studio's editors ask of `ide`: completion, hover, what there is to change, and the text after a change.

use serde::Deserialize;
use serde_json::{Value, json};

use super::given::GivenFiles;
use super::request::text_request;
use super::texts::TextRequest;
use super::{Answer, Deadline, Host, Reason, Refusal, answer, limits};
use crate::ide::design::{Act, Pasted, Reading, Separator};
use crate::ide::{Markup, Revision};

text_request!(CursorRequest { line: usize, column: usize });

impl CursorRequest {
    /// The text, and the cursor's offset in it. Lines and characters count from 1, as in a diagnostic.
    fn open(self, host: &dyn Host) -> (Revision, usize) {
        let source = host.source(self.name, self.rules);
        let offset = source.offset(self.line.saturating_sub(1), self.column.saturating_sub(1), |_| 1);
        (Revision::new(source, host), offset)
    }
}

fn column(revision: &Revision, offset: u32) -> usize {
    revision.edited().position(offset as usize).column
}

pub(super) fn complete(host: &dyn Host, asked: CursorRequest, _: &Deadline) -> Answer {
    let (revision, offset) = asked.open(host);
    let (typed, all) = revision.completions(offset, Markup::Plain);
    let options = all.into_iter().take(limits::COMPLETIONS);
    let options =
        options.map(|one| json!({"text": one.text, "detail": one.detail, "documentation": one.documentation}));
    answer(json!({"column": column(&revision, typed.start), "options": options.collect::<Value>()}))
}

pub(super) fn hover(host: &dyn Host, asked: CursorRequest, _: &Deadline) -> Answer {
    let (revision, offset) = asked.open(host);
    let hover = revision.hover(offset, Markup::Plain).map(|(span, text)| {
        json!({"column": column(&revision, span.start), "end_column": column(&revision, span.end), "text": text})
    });
    answer(json!({"hover": hover}))
}

fn cannot_edit(why: String) -> Refusal {
    Refusal::new(Reason::CannotEdit, why)
}

pub(super) fn overview(host: &dyn Host, asked: TextRequest, _: &Deadline) -> Answer {
    answer(Revision::new(host.source(asked.name, asked.rules), host).overview().map_err(cannot_edit)?)
}

text_request!(EditRequest { edit: Act });

pub(super) fn edit(host: &dyn Host, asked: EditRequest, _: &Deadline) -> Answer {
    let revision = Revision::new(host.source(asked.name, asked.rules), host);
    answer(revision.after(asked.edit, host).map_err(cannot_edit)?)
}

text_request!(GatherRequest {
    #[serde(default)]
    files: GivenFiles,
});

/// Writes the files that came with a text into it. A picture may be lacking, but not a base or a sheet.
pub(super) fn gather(host: &dyn Host, asked: GatherRequest, _: &Deadline) -> Answer {
    let revision = Revision::new(host.source(asked.name, asked.rules), &asked.files);
    // The edit compiles the new text too, which would ask for a base's pictures in another folder.
    let lacking = asked.files.lacking();
    let alone = revision.after(Act::StandAlone {}, &asked.files);
    let rules =
        if lacking.is_empty() { Some(alone.map_err(cannot_edit)?.rules) } else { alone.ok().map(|alone| alone.rules) };
    answer(json!({"rules": rules, "lacking": lacking}))
}

text_request!(CardsRequest { deck: Option<String>, first: Option<usize> });

pub(super) fn cards(host: &dyn Host, asked: CardsRequest, _: &Deadline) -> Answer {
    let revision = Revision::new(host.source(asked.name, asked.rules), host);
    answer(revision.cards(asked.deck.as_deref(), asked.first.unwrap_or(1)).map_err(cannot_edit)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ColumnsRequest {
    sheet: String,
    separator: Option<Separator>,
    columns: Option<Reading>,
}

pub(super) fn columns(_: &dyn Host, asked: ColumnsRequest, _: &Deadline) -> Answer {
    answer(Pasted::new(&asked.sheet, asked.separator, asked.columns).table())
}
