//! Which releases can read a text. Saves and served games hold their rules, so this is their version.

use pest::iterators::{Pair, Pairs};

use super::Rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    #[default]
    First = 1,
    /// Adds constants, spinners, choices, notes, the texts of rules, pieces, cards, colours, rounds and snapshots.
    Second = 2,
}

impl Edition {
    pub const LATEST: Edition = Edition::Second;

    /// The first that has this parse. A new value or message parses in any, and is noted where its name is resolved.
    pub(super) fn of(pairs: Pairs<'_, Rule>) -> Edition {
        use Rule::*;
        // Most of a large file is jumps, in which only a text is new.
        let may_be_new = |whole: &Pair<'_, Rule>| whole.as_rule() != jumps || whole.as_str().contains(['"', '“']);
        let mut others = pairs.filter(may_be_new).flat_map(|whole| Pairs::single(whole).flatten());
        let is_second = others.any(|pair| match pair.as_rule() {
            constant | kw_before | kw_choices | kw_choose | kw_note | kw_spinner | kw_throw => true,
            pieces | forbid | piece_count | deck_name | kw_answer | colour | rounds | kw_round | language => true,
            kw_seed | kw_says | kw_snapshot => true,
            places => pair.into_inner().len() > 1,
            handler | effect | jumps | cell_body => pair.into_inner().any(|part| part.as_rule() == string),
            _ => false,
        });
        if is_second { Edition::Second } else { Edition::First }
    }
}
