//! Texts to begin from: a new board, a board in another format, and the text in a file's bytes.

use serde::Deserialize;
use serde_json::json;

use super::request::{Request, Seed, TextName, seed_or_random};
use super::{Answer, Cost, Deadline, Host, Prepared, Refusal, answer, job};
use crate::game::front_ends::Input;
use crate::import::{self, Imported};
use crate::source::{FileId, NoFiles, SheetForm, Source, sheet_text};
use crate::syntax::{self, Statement};
use crate::{Game, GenerateOptions};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GenerateRequest {
    size: Option<u32>,
    snakes: Option<u32>,
    ladders: Option<u32>,
    players: Option<usize>,
    minutes: Option<f64>,
    seed: Option<Seed>,
}

pub(super) fn generate(host: &dyn Host, asked: GenerateRequest, deadline: &Deadline) -> Answer {
    let seed = seed_or_random(asked.seed, host)?;
    let mut options = GenerateOptions::default().seed(seed);
    options = asked.size.into_iter().fold(options, GenerateOptions::size);
    options = asked.snakes.into_iter().fold(options, GenerateOptions::snakes);
    options = asked.ladders.into_iter().fold(options, GenerateOptions::ladders);
    options = asked.players.into_iter().fold(options, GenerateOptions::players);
    options = asked.minutes.into_iter().fold(options, GenerateOptions::minutes);
    answer(json!({"rules": options.generate_watched(deadline)?, "seed": seed.to_string()}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ImportRequest {
    text: String,
    name: Option<TextName>,
}

/// A rule file comes back as it is, whatever its faults, if it has a board.
pub(super) fn import(_: &dyn Host, asked: ImportRequest, _: &Deadline) -> Answer {
    let source = Source::new(asked.name.map_or("board".into(), |name| name.0), asked.text);
    let Some(Imported { sources, tree, text, notes }) = import::read_unless_rules(&source).transpose()? else {
        if !has_a_board(&source) {
            let why = "there is no board here: no list of snakes and ladders, and no rule such as `board 100`";
            return Err(Refusal::bad_request(why));
        }
        return answer(json!({"rules": source.text(), "notes": []}));
    };
    Game::open(Input::imported(sources, tree, text.clone()), &NoFiles)?;
    answer(json!({"rules": text, "notes": notes}))
}

fn has_a_board(rules: &Source) -> bool {
    syntax::parse(FileId(0), rules.text(), &mut vec![]).statements.iter().any(|statement| match &statement.value {
        Statement::Broken(keyword, _) => ["board", "extends"].contains(&&**keyword),
        sound => matches!(sound, Statement::Board(..) | Statement::Extends(_) | Statement::Jumps(..)),
    })
}

pub(super) fn decode(request: Request) -> Prepared<'static> {
    job(Cost::Brief, move |_, _| {
        let source = Source::from_bytes("", &request.body).map_err(|error| Refusal::bad_request(error.to_string()))?;
        answer(json!({"text": source.text()}))
    })
}

/// The rows of a CSV file or of one sheet of a workbook, by default its first, as they could be pasted.
pub(super) fn sheet(request: Request) -> Prepared<'static> {
    job(Cost::Brief, move |_, _| {
        let read = sheet_text(&request.body, request.item.as_deref());
        let (text, form, rest) = read.map_err(|error| Refusal::bad_request(error.to_string()))?;
        let text = if matches!(form, SheetForm::Workbook(_)) { format!("sep=,\n{text}") } else { text };
        answer(json!({"text": text, "sheets": rest.sheets, "has_pictures": rest.has_pictures}))
    })
}
