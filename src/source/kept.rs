//! Files that a game has read, such as its spreadsheets, kept so that it can do without them later.

use std::io::Result;

use serde::{Deserialize, Serialize};

use super::{Loader, NoFiles, Source};

/// Part of the formats of saved and served games.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KeptFile {
    /// The name of the rule file that asks for it, and the path as it is written there.
    pub from: String,
    pub path: String,
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct KeptFiles(pub Vec<KeptFile>);

impl KeptFiles {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Loader for KeptFiles {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        // A file that is made out of another has a new name, and the same paths.
        let found = self.0.iter().filter(|sheet| sheet.path == path).min_by_key(|sheet| sheet.from != from);
        found.map_or_else(|| NoFiles.load(from, path), |sheet| Ok(Source::new(&sheet.name, &sheet.text)))
    }
}
