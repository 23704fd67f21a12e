//! Constants pasted from JavaScript or Python, as the members of one object. Nothing is ever worked out.

use super::value::{self, Json, Member, Shape};
use crate::import::{BoardPart, Grouping, Notes, Read, Snippet, Unescaped, Words, faults};

/// The name in `export const SNAKES: Record<number, number> = …` or `snakes: …`, and all from the value on.
fn assignment(text: Snippet<'_>) -> Option<(Snippet<'_>, Snippet<'_>)> {
    let start = text.text[..text.text.floor_char_boundary(200)].split(['\n', '(']).next()?;
    let end = start.find([':', '='])?;
    let equals = start.find('=').filter(|&equals| !start[end..equals].contains(char::is_numeric));
    let target = text.slice(0..end).trim_matches(|character| " \t\"'[]".contains(character));
    let name = target.split(|character| !character.is_alphanumeric() && character != '_').last()?;
    let is_name = name.span.end == target.span.end
        && !target.text.contains(',')
        && target.words().iter().all(|word| word.number().is_none());
    is_name.then(|| (name, text.after(equals.unwrap_or(end) + 1)))
}

/// Whether a line gives a name to something in brackets, or stores into an array.
pub(super) fn is_meant(whole: Snippet) -> bool {
    whole.sample().any(|line| {
        let Some((target, value)) = line.text.split_once('=') else { return line.text.starts_with("export default") };
        let value = value.trim_start_matches(|first: char| first.is_alphabetic() || " .(<,>".contains(first));
        target.trim_end().ends_with(']') || value.starts_with(['[', '{']) && assignment(line).is_some()
    })
}

/// Statements of any other form are passed over.
pub(super) fn parse<'a>(whole: Snippet<'a>, unescaped: &'a Unescaped, notes: &mut Notes) -> Read<Json<'a>> {
    let (mut members, mut rest) = (vec![], value::skip_space(whole));
    for _ in 0..faults::MOST_OTHER_ROWS {
        if rest.text.is_empty() {
            let is_anonymous =
                |(name, only): &mut Member| only.scalar().is_none() && Words::of(name.text).board_part().is_none();
            let only = if members.len() == 1 { members.pop_if(is_anonymous) } else { None };
            return Ok(only.map_or(Json { token: whole, shape: Shape::Object(members) }, |(_, only)| only));
        }
        let (member, after) = constant(rest, unescaped)?.unzip();
        members.extend(member.filter(says_something));
        rest = after.unwrap_or_else(|| {
            let line = rest.slice(0..rest.text.find('\n').unwrap_or(rest.text.len()));
            let code = line.without_comment();
            if code.words().iter().any(|word| word.begins_like_a_number()) {
                notes.pass_over(code, &code.numbers_within(), Grouping::Paired);
            }
            rest.after(line.text.len())
        });
        rest = value::skip_space(rest.trim_start(|character| " \t,;".contains(character)));
    }
    faults::too_many_other_rows(rest.span_of(0))
}

fn constant<'a>(text: Snippet<'a>, unescaped: &'a Unescaped) -> Read<Option<(Member<'a>, Snippet<'a>)>> {
    let Some((name, rest)) = assignment(text) else { return Ok(None) };
    let is_a_list = Words::of(name.text).names_a_kind() && rest.text.trim_start().starts_with(['[', '{']);
    let parsed = value::parse(rest, unescaped);
    let Some((value, after)) = (if is_a_list { Some(parsed?) } else { parsed.ok() }) else { return Ok(None) };
    let next = after.trim_start(|character| " \t".contains(character));
    let ends = next.text.is_empty()
        || ["\n", ";", ",", "}", "#", "//", "/*", "as "].iter().any(|end| next.text.starts_with(end));
    Ok(ends.then_some(((name, value), after)))
}

/// Types, references and messages have no bearing on the board.
fn says_something((name, value): &Member) -> bool {
    value.token.text.contains(char::is_numeric)
        || value.token.is_one_of("true false")
        || value.scalar().is_none()
            && (value.is_empty() || Words::of(name.text).board_part() == Some(BoardPart::Players))
}
