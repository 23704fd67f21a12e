//! Reads files for the compiler: from the editor's buffers, or else from disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::paths;
use crate::source::{Disk, Loader, Source, path_from};

/// A file is read once and has one name, whichever paths lead to it.
pub(super) struct Files {
    /// By identity.
    known: RefCell<HashMap<PathBuf, Source>>,
    /// Each file that was looked for, found or not: by its identity, and by the path that may lead there through links.
    pub sought: RefCell<Vec<PathBuf>>,
}

impl Files {
    /// Each of these stands in for the file with its identity.
    pub fn knowing(sources: impl Iterator<Item = (PathBuf, Source)>) -> Files {
        Files { known: RefCell::new(sources.collect()), sought: RefCell::default() }
    }

    /// The file if it is known, and else its identity.
    fn seek(&self, file: &Path) -> Result<Source, PathBuf> {
        let identity = paths::identity(file);
        self.sought.borrow_mut().extend([identity.clone(), paths::tidy(file)]);
        self.known.borrow().get(&identity).cloned().ok_or(identity)
    }

    pub fn read(&self, file: &Path) -> io::Result<Source> {
        let identity = match self.seek(file) {
            Ok(source) => return Ok(source),
            Err(identity) => identity,
        };
        let source = Source::new(paths::tidy(file).to_string_lossy(), Disk.load("", &file.to_string_lossy())?.text());
        self.known.borrow_mut().insert(identity, source.clone());
        Ok(source)
    }
}

impl Loader for Files {
    fn load(&self, from: &str, path: &str) -> io::Result<Source> {
        self.read(&in_a_folder(from, path)?)
    }

    fn load_bytes(&self, from: &str, path: &str) -> io::Result<(String, Vec<u8>)> {
        let file = in_a_folder(from, path)?;
        match self.seek(&file) {
            Ok(source) => Ok((source.name().into(), source.text().into())),
            Err(_) => {
                Ok((paths::tidy(&file).to_string_lossy().into(), Disk.load_bytes("", &file.to_string_lossy())?.1))
            }
        }
    }
}

fn in_a_folder(from: &str, path: &str) -> io::Result<PathBuf> {
    let unsaved = || io::Error::new(ErrorKind::NotFound, "this file is in no folder until it is saved");
    Some(path_from(from, path)).filter(|file| file.is_absolute()).ok_or_else(unsaved)
}
