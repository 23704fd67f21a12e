//! The players' names: a line each, or all on one line.

use crate::diagnostic::{count, quoted};
use crate::import::draft::Draft;
use crate::import::token::Token;
use crate::import::{Read, fault};
use crate::syntax::Number;

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '\t')
}

pub(super) fn read(lines: &[Token], stated: Option<Number>, draft: &mut Draft) -> Read {
    let whole: Vec<Token> = lines.iter().map(|line| line.trim_matches(is_separator).trim()).collect();
    let separated: Vec<Token> = whole.iter().flat_map(|line| line.split(is_separator)).collect();
    let spaced: Vec<Token> = separated.iter().flat_map(|part| part.split(char::is_whitespace)).collect();
    let is_one_line = lines.len() == 1;
    let names = match stated {
        Some(stated) if lines.is_empty() => {
            if stated.value > 0 {
                draft.note(
                    stated.span,
                    format!("{0} players have no names; seat them with `--players {0}`", stated.value),
                );
            }
            return Ok(());
        }
        Some(stated) => {
            let readings = [&whole, &separated, &spaced].into_iter().take(if is_one_line { 3 } else { 1 });
            readings.into_iter().find(|names| names.len() as i64 == stated.value).ok_or_else(|| {
                let message =
                    format!("the count is {}, but the list has {}", count(stated.value, "player"), lines.len());
                let fault =
                    fault(message, stated.span, "the count", "write one name on each line, or correct the count");
                Box::new(fault.label(lines[lines.len() - 1].span, "the list ends here"))
            })?
        }
        None if !is_one_line => &whole,
        None if separated.len() > 1 => &separated,
        None => {
            if spaced.len() > 1 {
                let names = count(spaced.len(), "name");
                draft.note(
                    lines[0].span,
                    format!("{} is read as {names}; put a count above it if it is one", quoted(lines[0].text)),
                );
            }
            &spaced
        }
    };
    names.iter().map(|name| name.unquoted()).try_for_each(|name| draft.add_name(name.text, name.span))
}
