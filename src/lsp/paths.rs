//! File paths and `file:` addresses.

use std::path::{Component, Path, PathBuf};

use gen_lsp_types::Uri;

/// `None` for a buffer that is not a file of this machine.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.0.strip_prefix("file:")?;
    let path = decode(rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest))?;
    let path = match path.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => with_drive.into(),
        None if cfg!(windows) => format!("//{path}"),
        _ => path,
    };
    Some(PathBuf::from(path)).filter(|path| path.is_absolute())
}

fn decode(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

pub(super) fn uri_of(path: &Path) -> Uri {
    let path = path.to_string_lossy();
    let path = path.trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    let mut uri = String::from(if path.starts_with('/') { "file://" } else { "file:///" });
    for byte in path.bytes() {
        match byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            true => uri.push(byte.into()),
            false => uri += &format!("%{byte:02X}"),
        }
    }
    Uri(uri)
}

/// What all paths to one file have in common, whether or not it has been saved yet.
pub(super) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let mut found = PathBuf::new();
        for component in path.components() {
            match component {
                Component::ParentDir => drop(found.pop()),
                other => found.push(other),
            }
            found = found.canonicalize().unwrap_or(found);
        }
        found
    })
}

/// The path without `.` and `..`. Links are followed only where `..` needs it, since editors show the paths we give.
pub(super) fn tidy(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if path.components().any(|part| part == Component::ParentDir) => {
            identity(folder).join(name)
        }
        _ => path.components().collect(),
    }
}
