//! Lists the catalogues in `locales/`, so that a new language is one new file.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=locales");
    let mut codes = vec![];
    for entry in fs::read_dir("locales")? {
        codes.extend(entry?.file_name().to_string_lossy().strip_suffix(".ftl").map(String::from));
    }
    codes.sort_by_key(|code| (code != "en", code.clone()));
    let entry =
        |code| format!(r#"("{code}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/{code}.ftl"))),"#);
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("catalogues.rs"), format!("&[{}]", codes.iter().map(entry).collect::<String>()))
}
