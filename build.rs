//! Lists the catalogues in `locales/` and the studio's files, so that adding one needs no other edit.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut codes: Vec<_> = files_in("locales")?
        .iter()
        .filter_map(|path| Some(path.strip_prefix("locales/")?.strip_suffix(".ftl")?.to_string()))
        .collect();
    codes.sort_by_key(|code| (code != "en", code.clone()));
    embed("catalogues.rs", codes.iter().map(|code| (&**code, format!("locales/{code}.ftl"))))?;

    // Else each change to the studio would compile the page's WebAssembly again.
    if env::var_os("CARGO_FEATURE_WEB").is_none() {
        return Ok(());
    }
    let mut files = [files_in("studio/css")?, files_in("studio/src")?, files_in("studio/vendor")?].concat();
    files.retain(|path| [".css", ".js", ".txt"].iter().any(|ending| path.ends_with(ending)));
    files.push("studio/icon.svg".into());
    embed("studio.rs", files.iter().map(|path| (&path["studio".len()..], path.clone())))
}

/// Those of its folders too, in order. Hidden files are an editor's own.
fn files_in(folder: &str) -> io::Result<Vec<String>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = vec![];
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        if !name.starts_with('.') {
            files.extend(if Path::new(&path).is_dir() { files_in(&path)? } else { vec![path] });
        }
    }
    files.sort();
    Ok(files)
}

/// Writes a slice of each key and the text of its file, for `include!`.
fn embed<'a>(name: &str, files: impl Iterator<Item = (&'a str, String)>) -> io::Result<()> {
    let entry = |(key, path)| format!(r#"("{key}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{path}"))),"#);
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join(name), format!("&[{}]", files.map(entry).collect::<String>()))
}
