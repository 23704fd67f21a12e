//! Games on disk: a file for each, with the lines of its journal.
//!
//! A file appears whole or not at all, and a line is on the disk before its roll is acknowledged. So a last line
//! without its end is a roll that nobody was told of.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::folder::{Folder, GameFiles};
use crate::api::{Host, Journal, Session};

pub(super) struct JournalFile {
    pub files: GameFiles,
    /// Where the last whole line ends.
    length: u64,
}

/// Whether a file begins as the journals of every version do.
pub(super) fn looks_like_journal(path: &Path) -> bool {
    let mut start = vec![];
    let is_read = path.is_file() && File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok();
    let mut around_version = start.split(u8::is_ascii_digit).filter(|part| !part.is_empty());
    is_read
        && around_version.next() == Some(br#"{"version":"#)
        && around_version.next().is_some_and(|rest| rest.starts_with(br#","files":[["#))
}

impl JournalFile {
    pub fn begin(folder: &Folder, id: &str, session: &Session) -> io::Result<JournalFile> {
        let first = session.first_line();
        Ok(JournalFile { files: folder.create(id, &first)?, length: first.len() as u64 })
    }

    /// The game, and whether its file ends in half a line. `Err` says what is wrong with the file.
    pub fn restore(files: &GameFiles, host: &dyn Host) -> Result<(Session, bool), String> {
        let path = &files.journal;
        // Opening a pipe would wait for ever.
        if !path.is_file() {
            return Err("it is not an ordinary file".into());
        }
        let bytes = fs::read(path).map_err(|error| error.to_string())?;
        let end = bytes.iter().rposition(|&byte| byte == b'\n').ok_or("it has no whole line")?;
        let mut session = Session::restore(&bytes[..=end], host)?;
        session.journal = Some(Box::new(JournalFile { files: files.clone(), length: end as u64 + 1 }));
        Ok((session, end + 1 < bytes.len()))
    }
}

impl Journal for JournalFile {
    fn keep_steps(&mut self, steps: u64) -> io::Result<()> {
        let bytes = fs::read(&self.files.journal)?;
        if bytes.len() as u64 > self.length {
            self.files.keep_copy(self.length)?;
        }
        let mut ends = (1..=self.length).zip(bytes).filter(|&(_, byte)| byte == b'\n');
        let (length, _) = ends.nth(steps as usize).ok_or_else(|| io::Error::other("something else has changed it"))?;
        let file = File::options().write(true).open(&self.files.journal)?;
        file.set_len(length)?;
        self.length = length;
        file.sync_data()
    }

    /// The file is opened each time, since a process may hold far fewer files than games.
    fn append(&mut self, line: &str) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.files.journal)?;
        let length = file.metadata()?.len();
        if length < self.length {
            return Err(io::Error::other("something else has changed its file"));
        }
        if length > self.length {
            // Most likely half a line; but it is not this server's to destroy.
            self.files.keep_copy(self.length)?;
            file.set_len(self.length)?;
        }
        file.seek(SeekFrom::Start(self.length))?;
        if let Err(error) = file.write_all(line.as_bytes()).and_then(|()| file.sync_data()) {
            // If this fails too, the next append sees to it.
            let _ = file.set_len(self.length);
            return Err(error);
        }
        self.length += line.len() as u64;
        Ok(())
    }
}
