//! A whole journal: its first line, and the game that it gives.

use serde::{Deserialize, Serialize};

use super::Host;
use super::journal::{RollLine, Setup, line};
use super::session::Session;
use crate::Game;
use crate::game::front_ends::Input;
use crate::source::{KeptFiles, Source};

const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FirstLine {
    version: u64,
    /// The name and text of the rules and then of each base, so that a game outlives changes to those files.
    files: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "KeptFiles::has_no_texts")]
    spreadsheets: KeptFiles,
    #[serde(rename = "opening")]
    setup: Setup,
}

impl Session {
    pub fn first_line(&self) -> String {
        let rules = &self.history.shared.game.rules;
        let files = rules.texts.iter().map(|file| (file.name().into(), file.text().into())).collect();
        line(&FirstLine {
            version: VERSION,
            files,
            spreadsheets: rules.files.clone(),
            setup: self.history.setup.clone(),
        })
    }

    /// Plays a journal's whole lines again. `Err` says what is wrong with them.
    pub fn restore(journal: &[u8], host: &dyn Host) -> Result<Session, String> {
        let mut lines = journal.split_inclusive(|&byte| byte == b'\n');
        let first: serde_json::Value =
            serde_json::from_slice(lines.next().unwrap_or_default()).map_err(|_| "line 1 is damaged")?;
        if first["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err("a newer snl wrote it".into());
        }
        let FirstLine { files, spreadsheets, setup, .. } =
            FirstLine::deserialize(first).map_err(|_| "line 1 is damaged")?;
        let roll = |(line, number)| serde_json::from_slice(line).map_err(|_| format!("line {number} is damaged"));
        let rolls: Vec<RollLine> = lines.zip(2u64..).map(roll).collect::<Result<_, _>>()?;

        let sources: Vec<_> = files.iter().map(|(name, text)| Source::new(name, text)).collect();
        let (file, bases) = sources.split_first().ok_or("it holds no rules")?;
        let compile = || Game::open(Input::frozen(file.clone(), bases.to_vec(), &spreadsheets), host);
        let shared = host.caches().rules.get((files, spreadsheets.clone(), 0), &compile);
        let mut session = shared.and_then(|shared| Session::new(shared, setup)).map_err(|refusal| refusal.message)?;
        match rolls.iter().position(|line| !session.repeat(line)) {
            Some(index) => Err(format!("line {} does not follow from the lines before it", index + 2)),
            None => Ok(session),
        }
    }
}
