//! Standard output, standard error and files. Colour codes are taken out wherever they are not wanted.

mod file;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use clap::builder::styling::{AnsiColor, Style};
pub(super) use file::{is_standard_output, is_stream, stream_to_file, write_file, write_whole};

use super::{Result, replay};
use crate::diagnostic::Diagnostics;
use crate::source::printable;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default();

/// The formats of a command that prints figures.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum FiguresFormat {
    Text,
    Json,
}

/// Buffered, so flush it. Users' text must go through `printable` first.
pub(super) fn stdout() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// A closed pipe is no reason to stop: the exit status and the files that were asked for are still to come.
pub(super) fn print(text: impl Display) -> Result {
    unless_unread(send(stdout(), text))
}

/// Text that is a file's contents, and must arrive exactly as it is.
pub(super) fn print_raw(text: &(impl AsRef<[u8]> + ?Sized)) -> Result {
    let mut out = io::stdout().lock();
    unless_unread(out.write_all(text.as_ref()).and_then(|()| out.flush()))
}

pub(super) fn send(mut out: impl Write, text: impl Display) -> io::Result<()> {
    write!(out, "{text}")?;
    out.flush()
}

fn unless_unread(written: io::Result<()>) -> Result {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// One line of JSON. Characters that JSON allows but a terminal would obey are escaped too.
pub(super) fn json_line(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).expect("snl's JSON has only strings for keys");
    let mut line = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        match crate::source::is_unprintable(character) {
            true => line += &format!("\\u{:04x}", u32::from(character)),
            false => line.push(character),
        }
    }
    line + "\n"
}

/// If standard error is closed there is nobody to tell.
pub(super) fn to_stderr(text: impl Display) {
    let _ = anstream::stderr().write_all(text.to_string().as_bytes());
}

pub(super) fn note(text: impl Display) {
    to_stderr(format_args!("{BOLD}note:{BOLD:#} {}\n", printable(&text.to_string())));
}

pub(super) fn error(text: impl Display) {
    let style = BAD.bold();
    to_stderr(format_args!("{style}error:{style:#} {}\n", printable(&text.to_string())));
}

pub(super) fn diagnostics(diagnostics: &Diagnostics) {
    to_stderr(diagnostics.draw(true, &|witness| replay::advice(&diagnostics.sources, witness)));
    diagnostics.left_out().into_iter().for_each(|rest| to_stderr(rest + "; `--format short` lists them all\n"));
}
