//! The kinds of diagnostic, and which of them are lints.

/// What a file asks to be done about a lint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Allow,
    Warn,
    Deny,
}

macro_rules! codes {
    ($($variant:ident $name:literal $($level:ident)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// As in `allow dead_end`.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name),* }
            }

            /// As in `snl::dead_end`.
            pub fn path(self) -> &'static str {
                match self { $(Code::$variant => concat!("snl::", $name)),* }
            }

            /// `None` for a code that is always an error.
            pub fn lint_level(self) -> Option<Level> {
                match self { $(Code::$variant => None $(.or(Some(Level::$level)))?),* }
            }
        }
    };
}

codes! {
    Syntax "syntax",
    MissingBoard "missing_board",
    DuplicateSetting "duplicate_setting",
    DuplicateName "duplicate_name",
    DuplicateCell "duplicate_cell",
    OutOfRange "out_of_range",
    WrongDirection "wrong_direction",
    GoalOccupied "goal_occupied",
    BadMap "bad_map",
    JumpCycle "jump_cycle",
    EffectCycle "effect_cycle",
    UnknownName "unknown_name",
    WrongArguments "wrong_arguments",
    TypeMismatch "type_mismatch",
    MisplacedAction "misplaced_action",
    RecursiveEffect "recursive_effect",
    NeedsOnePiece "needs_one_piece",
    Arithmetic "arithmetic",
    ExtendsNotFound "extends_not_found",
    ExtendsCycle "extends_cycle",
    LimitExceeded "limit_exceeded",
    Import "import",
    TestFailed "test_failed",
    UnreachableGoal "unreachable_goal" Deny,
    DeadEnd "dead_end" Deny,
    Stalemate "stalemate" Warn,
    UnreachableCell "unreachable_cell" Warn,
    UnreachableAction "unreachable_action" Warn,
    ImpossibleRoll "impossible_roll" Warn,
    ReplacedJump "replaced_jump" Warn,
    ReplacedHandler "replaced_handler" Warn,
    ConstantCondition "constant_condition" Warn,
    IdleDeck "idle_deck" Warn,
    FreePass "free_pass" Warn,
    Unused "unused" Warn,
    UnusedColumn "unused_column" Warn,
    RuinedField "ruined_field" Warn,
    PictureNotFound "picture_not_found" Warn,
    JumpChain "jump_chain" Allow,
    EdgeJump "edge_jump" Allow,
}

impl Code {
    /// Accepts `dead_end` and `snl::dead_end`, in any letter case.
    pub fn from_name(name: &str) -> Option<Code> {
        let name = name.to_lowercase();
        let name = name.strip_prefix("snl::").unwrap_or(&name);
        Code::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// The code's section of the manual, in Markdown, without its heading.
    pub fn explanation(self) -> String {
        self.section_of(include_str!("../../docs/diagnostics.md"))
    }

    /// By lines, because a copy of the manual may have Windows line ends.
    fn section_of(self, page: &str) -> String {
        let lines = page.lines().skip_while(|line| line.strip_prefix("### ") != Some(self.name())).skip(1);
        let section = lines.take_while(|line| !line.starts_with("## ") && !line.starts_with("### "));
        section.collect::<Vec<_>>().join("\n").trim().into()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_section_is_found_whatever_the_line_ends() {
        let page = "### import\r\n\r\nOne.\r\nTwo.\r\n\r\n### syntax\r\n\r\nThree.\r\n";
        assert_eq!(super::Code::Import.section_of(page), "One.\nTwo.");
    }
}
