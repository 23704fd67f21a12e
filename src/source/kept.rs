//! Files that a game has read, such as its spreadsheets, kept so that it can do without them later.

use std::io::Result;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Loader, NoFiles, Source};

/// Part of the formats of saved and served games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KeptFile {
    /// The name of the rule file that asks for it, and the path as it is written there.
    pub from: String,
    pub path: String,
    pub name: String,
    pub text: String,
    #[serde(default)]
    pub form: SheetForm,
}

/// How the text of a spreadsheet is to be read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SheetForm {
    /// From a game that was stored in version 2. It must keep the cards that it had then.
    #[default]
    Version2,
    Text,
    /// One sheet of a workbook as CSV, with the name by which the rules pick it.
    Workbook(Option<String>),
}

/// What a workbook has besides the sheet that was read.
#[derive(Default, Serialize)]
pub(crate) struct WorkbookRest {
    /// The names of them all.
    pub sheets: Vec<String>,
    pub has_pictures: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KeptPicture {
    from: String,
    path: String,
    pub bytes: Arc<[u8]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct KeptFiles {
    pub texts: Vec<KeptFile>,
    /// A game is stored without these.
    #[serde(skip)]
    pub pictures: Vec<KeptPicture>,
}

impl KeptFiles {
    pub fn picture(&self, from: &str, path: &str) -> Option<&Arc<[u8]>> {
        let named = self.pictures.iter().filter(|picture| picture.path == path);
        named.min_by_key(|picture| picture.from != from).map(|picture| &picture.bytes)
    }

    /// The path by which a file in the same folder as this one has named a picture.
    pub fn path_of(&self, bytes: &[u8], beside: &str) -> Option<&str> {
        let is_beside = |picture: &&KeptPicture| Path::new(&picture.from).parent() == Path::new(beside).parent();
        self.pictures.iter().filter(is_beside).find(|picture| *picture.bytes == *bytes).map(|picture| &*picture.path)
    }

    pub fn has_no_texts(&self) -> bool {
        self.texts.is_empty()
    }

    /// A file that is made out of another has a new name and the same paths, so `from` need not fit.
    pub fn position(&self, from: &str, path: &str, sheet: Option<&str>) -> Option<usize> {
        let fits = |(_, file): &(usize, &KeptFile)| {
            let picked = if let SheetForm::Workbook(name) = &file.form { name.as_deref() } else { None };
            file.path == path && picked == sheet
        };
        self.texts.iter().enumerate().filter(fits).min_by_key(|(_, file)| file.from != from).map(|(index, _)| index)
    }
}

impl FromIterator<KeptFile> for KeptFiles {
    fn from_iter<I: IntoIterator<Item = KeptFile>>(files: I) -> KeptFiles {
        KeptFiles { texts: files.into_iter().collect(), pictures: vec![] }
    }
}

impl Loader for KeptFiles {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        let found = self.position(from, path, None).map(|index| &self.texts[index]);
        found.map_or_else(|| NoFiles.load(from, path), |file| Ok(Source::new(&file.name, &file.text)))
    }
}

/// Reads spreadsheets and pictures, unless they were kept earlier, and keeps them.
pub(crate) struct Keeper<'a> {
    earlier: KeptFiles,
    loader: &'a dyn Loader,
    pub kept: KeptFiles,
}

impl<'a> Keeper<'a> {
    pub fn new(earlier: KeptFiles, loader: &'a dyn Loader) -> Keeper<'a> {
        Keeper { earlier, loader, kept: KeptFiles::default() }
    }

    pub fn spreadsheet(&mut self, from: &str, path: &str, sheet: Option<&str>) -> Result<&KeptFile> {
        let file = match self.earlier.position(from, path, sheet) {
            Some(index) => self.earlier.texts[index].clone(),
            None => {
                let (name, bytes) = self.loader.load_bytes(from, path)?;
                let (text, form, _) = super::sheet_text(&bytes, sheet)?;
                KeptFile { from: String::new(), path: path.into(), name, text, form }
            }
        };
        // As a `Source` will have it, so that places in the one are places in the other.
        let text = super::with_plain_line_ends(file.text.trim_start_matches('\u{FEFF}').into());
        Ok(self.kept.texts.push_mut(KeptFile { from: from.into(), text, ..file }))
    }

    pub fn picture(&mut self, from: &str, path: &str) -> Result<Arc<[u8]>> {
        let bytes = match self.earlier.picture(from, path) {
            Some(bytes) => bytes.clone(),
            None => self.loader.load_bytes(from, path)?.1.into(),
        };
        Ok(self.kept.pictures.push_mut(KeptPicture { from: from.into(), path: path.into(), bytes }).bytes.clone())
    }
}
