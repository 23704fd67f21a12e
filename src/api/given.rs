//! Files that come with a request, for a client that has them and whose host does not.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Error, ErrorKind, Result};

use serde::Deserialize;

use crate::source::{Loader, NoFiles, Source, path_from, tidy_path};

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(super) struct GivenFiles {
    /// By path, as `data:` URIs.
    files: BTreeMap<String, String>,
    #[serde(skip)]
    lacking: RefCell<BTreeSet<String>>,
}

impl GivenFiles {
    /// The paths that were asked for in vain.
    pub fn lacking(&self) -> BTreeSet<String> {
        self.lacking.take()
    }
}

impl Loader for GivenFiles {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        self.load_bytes(from, path).and_then(|(name, bytes)| Source::from_bytes(name, &bytes))
    }

    fn load_bytes(&self, from: &str, path: &str) -> Result<(String, Vec<u8>)> {
        let name = tidy_path(path_from(from, path)).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        // A test's snapshot is no part of a game.
        if name.ends_with(".snap") {
            return NoFiles.load_bytes(from, path);
        }
        let Some(uri) = self.files.get(&name) else {
            self.lacking.borrow_mut().insert(name);
            return Err(Error::new(ErrorKind::NotFound, "it is not among the files that were given"));
        };
        let decoded = data_url::DataUrl::process(uri).ok().and_then(|uri| uri.decode_to_vec().ok());
        let (bytes, _) =
            decoded.ok_or_else(|| Error::new(ErrorKind::InvalidData, "it was not given as a `data:` URI"))?;
        Ok((name, bytes))
    }
}
