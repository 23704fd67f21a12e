//! `snl explain`.

use super::output::{self, BOLD};
use super::{Failure, Result};
use crate::diagnostic::{Code, closest};

/// Say what a diagnostic means, with a faulty and a mended example
#[derive(clap::Args)]
#[command(after_help = "Example:\n  snl explain dead_end")]
pub(super) struct Explain {
    /// Such as `snl::dead_end` or `dead_end`; without one, all are listed
    code: Option<String>,
}

impl Explain {
    pub fn run(self) -> Result {
        let Some(name) = self.code else {
            let line = |code: &Code| {
                let text = code.explanation().replace('\n', " ");
                let first_sentence = text.split_inclusive(". ").next().unwrap_or_default().trim();
                format!("{BOLD}{:18}{BOLD:#} {first_sentence}\n", code.name())
            };
            return output::print(Code::ALL.iter().map(line).collect::<String>());
        };
        let code = Code::from_name(&name).ok_or_else(|| {
            let near = closest(name.trim_start_matches("snl::"), Code::ALL.iter().map(|code| code.name()));
            let hint = near.map_or("`snl explain` lists them".into(), |near| format!("did you mean `{near}`?"));
            Failure::usage(format!("there is no diagnostic named `{name}`; {hint}"))
        })?;
        let mut text = format!("{BOLD}{}{BOLD:#}\n\n", code.path());
        let mut in_example = false;
        for line in code.explanation().lines() {
            match line.starts_with("```") {
                true => in_example = !in_example,
                false => text += &format!("{}{line}\n", if in_example { "    " } else { "" }),
            }
        }
        output::print(text)
    }
}
