//! `snl licenses`.

use super::{Result, output};

/// What is in the binary, and its notice.
const NOTICES: &[(&str, &str)] = &[
    ("snl, under MIT or Apache-2.0 at your option", include_str!("../../LICENSE-MIT")),
    ("The Apache-2.0 licence", include_str!("../../LICENSE-APACHE")),
    ("Rust crates, some of which a smaller build leaves out", include_str!("../../LICENSE-CRATES")),
    #[cfg(feature = "print")]
    ("The DejaVu fonts", include_str!("../../LICENSE-DEJAVU")),
    #[cfg(feature = "web")]
    ("CodeMirror and idb, in the studio", include_str!("../../studio/vendor/LICENSES.txt")),
];

/// Print the licences of snl and of all that is built into it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  snl licenses > NOTICES.txt")]
pub(super) struct Licenses {}

impl Licenses {
    pub fn run(self) -> Result {
        NOTICES.iter().try_for_each(|(what, notice)| output::print_raw(&format!("==== {what} ====\n\n{notice}\n")))
    }
}
