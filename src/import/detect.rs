//! Tells rule files, those with mistakes in them included, from boards in other formats.

use std::path::Path;

use super::Snippet;
use crate::source::{FileId, Source};
use crate::syntax::{self, Statement, vocabulary};

fn has_extension(source: &Source, extensions: &[&str]) -> bool {
    let extension = Path::new(source.name()).extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_like_our_jump(line: &Snippet) -> bool {
    (line.text.contains("->") || line.text.contains('→')) && !line.begins_like_a_number()
}

/// Whether a file parses as rules, or says something as only rules do.
pub(super) fn is_rule_file(source: &Source) -> bool {
    let sample = || Snippet::whole(FileId(0), source).sample();
    let is_a_keyword = |word: &str| vocabulary::example(vocabulary::DECLARATIONS, word).is_some();
    if has_extension(source, &["snl"]) || !sample().any(|line| line.text.split([' ', '\t']).take(1).any(is_a_keyword)) {
        return has_extension(source, &["snl"]);
    }
    let parse = |text: &str| {
        let mut mistakes = vec![];
        (syntax::parse(FileId(0), text, &mut mistakes).statements, mistakes.len())
    };
    let (statements, mistakes) = parse(&sample().flat_map(|line| [line.text, "\n"]).collect::<String>());
    let is_only_ours = |statement: &Statement| match statement {
        Statement::Board(..) => sample().any(|line| is_like_our_jump(&line)),
        Statement::Jumps(..) | Statement::Start(_) | Statement::Goal(..) | Statement::Players(..) => false,
        Statement::Dice(..) | Statement::Broken(..) => false,
        _ => true,
    };
    // The sample may end in the middle of a statement.
    statements.iter().any(|statement| is_only_ours(&statement.value)) || mistakes <= 1 && parse(source.text()).1 == 0
}

/// Whether a file that is neither good rules nor a good board was more likely meant as a board.
pub(super) fn is_meant_as_a_board(source: &Source) -> bool {
    let whole = Snippet::whole(FileId(0), source);
    let (ours, others): (Vec<_>, Vec<_>) =
        whole.sample().filter(|line| line.could_be_a_row()).partition(is_like_our_jump);
    has_extension(source, &["csv", "tsv", "json"]) || super::json::is_meant(whole) || others.len() > ours.len()
}
