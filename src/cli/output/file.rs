//! Writing a file so that nothing else about it changes: its links, its owner, its permissions and its attributes.

use std::fs::{File, Metadata};
use std::io::{self, Seek, Write};
use std::path::Path;

use same_file::Handle;

use crate::cli::{Failure, Result};

/// Writes a file whole or not at all; a stream gets the bytes after what it has had.
pub(in crate::cli) fn write_file(path: &Path, bytes: &[u8]) -> Result {
    write_whole(path, bytes).map_err(|error| cannot_write(path, &error))
}

/// Writes a file's contents from their beginning.
type Contents<'a> = &'a mut dyn FnMut(&mut File) -> io::Result<()>;

/// The same for contents that are too large to hold. They go first to a file with no name, so that Ctrl-C need not wait.
pub(in crate::cli) fn stream_to_file(path: &Path, write: Contents) -> Result {
    let mut staged = || {
        if is_stream(path) {
            return replace(path, write);
        }
        let mut whole = tempfile::tempfile_in(folder_of(path)?)?;
        write(&mut whole)?;
        replace(path, &mut |file| whole.rewind().and_then(|()| io::copy(&mut whole, file)).map(drop))
    };
    staged().map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::usage(format!("cannot write {}: {error}", path.display()))
}

fn folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if folder.is_dir() { Ok(folder) } else { Err(io::Error::other(format!("there is no folder {}", folder.display()))) }
}

/// Whether this is a pipe, a device, or where snl's own output goes.
pub(in crate::cli) fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_dir() && (!path.is_file() || own_output(path).is_some())
}

/// Whether the shell has sent standard output to this file.
pub(in crate::cli) fn is_standard_output(path: &Path) -> bool {
    own_output(path).is_some_and(|stream| Handle::stdout().is_ok_and(|stdout| stdout == stream))
}

/// The open file behind `/dev/stdout` or `/dev/stderr`, if the shell has sent one of them to this path.
fn own_output(path: &Path) -> Option<Handle> {
    let file = Handle::from_path(Some(path).filter(|path| path.is_file())?).ok()?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

pub(in crate::cli) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, &mut |file| file.write_all(bytes))
}

/// `write` may be called twice.
fn replace(path: &Path, write: Contents) -> io::Result<()> {
    if let Some(mut stream) = own_output(path) {
        return write(stream.as_file_mut());
    }
    let existing = path.metadata().ok();
    match &existing {
        Some(existing) if existing.is_dir() => return Err(io::Error::other("it is a folder")),
        Some(existing) if !existing.is_file() => return write(&mut File::create(path)?),
        Some(existing) if existing.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // The link stays, and what it names comes to be.
        None if path.is_symlink() => return write(&mut File::create(path)?),
        _ => {}
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = folder_of(&path)?;
    uninterrupted(|| {
        let mut copy = tempfile::Builder::new().prefix(".snl").make_in(folder, |path| File::create_new(path))?;
        let can_replace = existing.as_ref().is_none_or(|existing| takes_after(copy.as_file(), &path, existing));
        write(copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        if can_replace {
            return copy.persist(&path).map(drop).map_err(Into::into);
        }
        // The copy has shown that there is room, and gives it back.
        drop(copy);
        let mut file = File::create(&path)?;
        write(&mut file)?;
        file.sync_all()
    })
}

/// Whether a new file could be given all that the old one has. It cannot be given its other hard links.
#[cfg(target_os = "linux")]
fn takes_after(new: &File, path: &Path, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    // The access list is one of the attributes. The new file may have got another from its folder.
    let copy_attributes = || {
        let names = match xattr::list(path) {
            Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
            names => names?.collect::<Vec<_>>(),
        };
        new.list_xattr()?.filter(|name| !names.contains(name)).try_for_each(|name| new.remove_xattr(name))?;
        names.iter().try_for_each(|name| new.set_xattr(name, &xattr::get(path, name)?.unwrap_or_default()))
    };
    let copy_all = || {
        fchown(new, Some(old.uid()), Some(old.gid()))?;
        new.set_permissions(old.permissions()).and_then(|()| copy_attributes())
    };
    old.nlink() == 1 && copy_all().is_ok()
}

/// Other systems have no plain way to copy an access list.
#[cfg(not(target_os = "linux"))]
fn takes_after(_: &File, _: &Path, _: &Metadata) -> bool {
    false
}

/// Ctrl-C and its like take effect once the work is done, so they leave no half-written or temporary file.
#[cfg(unix)]
fn uninterrupted(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    use nix::sys::signal::{SigSet, SigmaskHow};

    let before = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let done = work();
    before.thread_set_mask()?;
    done
}

#[cfg(not(unix))]
fn uninterrupted(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    work()
}
