//! Where the files that a rule file names come from.

use std::fs::File;
use std::io::{Error, ErrorKind, Read, Result, Write};
use std::path::{Component, Path, PathBuf};

use super::{MAX_FILE_BYTES, Source};

/// Finds the file that `extends`, `deck NAME from` or `picture` names. Built-in bases do not go through it.
pub trait Loader {
    /// Reads `path`, as written in the file named `from`.
    ///
    /// # Errors
    /// If there is no such file, or it cannot be read; the error's text becomes part of the diagnostic.
    fn load(&self, from: &str, path: &str) -> Result<Source>;

    /// The name and the bytes of a spreadsheet or a picture. By default they are those of the text that `load` gives,
    /// which serves for CSV and SVG.
    ///
    /// # Errors
    /// As for `load`.
    fn load_bytes(&self, from: &str, path: &str) -> Result<(String, Vec<u8>)> {
        self.load(from, path).map(|file| (file.name().into(), file.text().into()))
    }
}

/// Reads from the file system, relative to the file that has the path in it.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Disk {
    /// Reads a rule file. Errors are worded to follow "cannot read FILE: ".
    pub(crate) fn read(path: &Path) -> Result<Source> {
        Source::from_bytes(path.to_string_lossy(), &Disk::read_bytes(Disk::open(path)?)?)
    }

    pub(crate) fn open(path: &Path) -> Result<File> {
        if path.is_dir() {
            return Err(Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"));
        }
        File::open(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::new(ErrorKind::NotFound, "there is no such file"),
            _ => error,
        })
    }

    /// Stops with [`ErrorKind::FileTooLarge`] at the first byte that a rule file may not hold.
    pub(crate) fn read_bytes(reader: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
            return Err(Error::new(ErrorKind::FileTooLarge, "it is larger than 32 MiB, the most that snl reads"));
        }
        Ok(bytes)
    }
}

#[cfg(feature = "cli")]
impl Disk {
    pub(crate) fn is_rule_file(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("snl"))
    }

    /// The rule files at most `depth` steps from the folder. Hidden folders and links to folders are not entered.
    pub(crate) fn rule_files(folder: &Path, depth: usize) -> impl Iterator<Item = Result<PathBuf>> {
        let is_hidden_folder = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let entries = walkdir::WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
        entries.filter_entry(move |entry| !is_hidden_folder(entry)).filter_map(|entry| match entry {
            Ok(entry) => Some(entry.into_path()).filter(|path| Disk::is_rule_file(path) && path.is_file()).map(Ok),
            Err(error) => error.into_io_error().map(Err),
        })
    }
}

impl Loader for Disk {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        self.load_bytes(from, path).and_then(|(name, bytes)| Source::from_bytes(name, &bytes))
    }

    fn load_bytes(&self, from: &str, path: &str) -> Result<(String, Vec<u8>)> {
        let path = path_from(from, path);
        // Opening a pipe or a terminal would wait for ever.
        if path.exists() && !path.is_file() && !path.is_dir() {
            return Err(Error::new(ErrorKind::InvalidInput, "it is not an ordinary file"));
        }
        tell_insta(&path)?;
        Ok((path.to_string_lossy().into(), Disk::read_bytes(Disk::open(&path)?)?))
    }
}

/// `cargo insta test --unreferenced` deletes each snapshot that is not listed in the file that this variable names.
fn tell_insta(path: &Path) -> Result<()> {
    let is_snapshot = path.extension().is_some_and(|ending| ending == "snap");
    let Some(list) = std::env::var_os("INSTA_SNAPSHOT_REFERENCES_FILE").filter(|_| is_snapshot) else { return Ok(()) };
    // In one write, since tests run side by side.
    let line = format!("{}\n", std::path::absolute(path)?.display());
    let written =
        File::options().append(true).create(true).open(list).and_then(|mut list| list.write_all(line.as_bytes()));
    written.map_err(|error| Error::other(format!("it could not be listed for cargo insta: {error}")))
}

/// Reads from the file system, and names files by their paths from a folder, with `/` between the parts.
#[derive(Clone, Debug)]
pub(crate) struct Root(pub PathBuf);

impl Root {
    /// A path that is not inside the folder keeps its name.
    pub fn read(&self, path: &Path) -> (String, Result<Source>) {
        let real = || Some(path.canonicalize().ok()?.strip_prefix(self.0.canonicalize().ok()?).ok()?.to_path_buf());
        let inside =
            path.strip_prefix(&self.0).ok().map(PathBuf::from).or_else(|| real().filter(|_| path.is_absolute()));
        let name = inside.as_deref().unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let source = self.load("", &name);
        (name, source)
    }
}

impl Loader for Root {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        self.load_bytes(from, path).and_then(|(name, bytes)| Source::from_bytes(name, &bytes))
    }

    fn load_bytes(&self, from: &str, path: &str) -> Result<(String, Vec<u8>)> {
        let name = path_from(from, path);
        let (_, bytes) = Disk.load_bytes("", &self.0.join(&name).to_string_lossy())?;
        Ok((name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), bytes))
    }
}

/// Reads nothing: only the built-in games can be extended.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        if path.ends_with(".snap") {
            self.load_bytes(from, path)?;
        }
        Err(Error::new(ErrorKind::NotFound, "only the built-in games can be extended here"))
    }

    fn load_bytes(&self, _from: &str, _path: &str) -> Result<(String, Vec<u8>)> {
        Err(Error::new(ErrorKind::NotFound, "no file can be read here"))
    }
}

/// Where `path` leads when it is written in the file named `from`.
pub(crate) fn path_from(from: &str, path: &str) -> PathBuf {
    Path::new(from).parent().unwrap_or(Path::new("")).join(path)
}

/// The path without `.` and `dir/..`, worked out without a look at the disk.
pub(crate) fn tidy_path(path: impl AsRef<Path>) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.as_ref().components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            other => tidy.push(other),
        }
    }
    tidy
}
