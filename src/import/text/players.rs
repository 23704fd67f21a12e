//! The players' names: a row each, or all on one row.

use super::{Header, RowKind, TextRow};
use crate::import::{BoardPart, Draft, Read, Snippet, Words, faults};
use crate::syntax::Number;

/// A larger number is not taken for a seat, nor for a count of players before the jumps.
pub(super) const MOST: i64 = 20;

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '\t')
}

pub(super) fn could_be_one(row: &TextRow) -> bool {
    let is_text = matches!(RowKind::of(row), (RowKind::Text, numbers) if numbers.iter().all(|seat| seat.value <= MOST));
    is_text && !row.line.begins_like_a_number() && Header::of(row).is_none()
}

/// Takes the rows of names that come next. While the count is not met, a name may be `Player 2`, or
/// even `Ladder` in the `last` rows, which no jump follows.
pub(super) fn take<'r, 'a>(rest: &mut &'r [TextRow<'a>], count: Option<Number>, last: usize) -> Vec<&'r TextRow<'a>> {
    let mut names = vec![];
    while let Some(row) = rest.first().filter(|_| names.len() < faults::MOST_OTHER_ROWS) {
        let is_owed = count.is_some_and(|count| (names.len() as i64) < count.value);
        let (row_kind, numbers) = RowKind::of(row);
        match row_kind {
            RowKind::Label(BoardPart::Players, _) if numbers.is_empty() && names.is_empty() => {}
            RowKind::Label(..) if numbers.is_empty() && is_owed && rest.len() <= last => names.push(row),
            _ if numbers.len() > usize::from(is_owed) || !is_owed && row.line.text.contains([':', '=']) => break,
            _ if could_be_one(row) => names.push(row),
            _ => break,
        }
        *rest = &rest[1..];
    }
    names
}

/// What follows the label in `Players: 2 Asha Ben`, and the count. `Player 2` is a count, unless `next` is like it.
pub(super) fn on_one_row<'a>(row: &TextRow<'a>, next: Option<&TextRow>) -> Option<(TextRow<'a>, Option<Number>)> {
    let line = row.line.without_comment();
    let end = line.text.find([':', '=', ',', ';', '\t']).or(line.text.find(char::is_numeric))?;
    let rest = line.after(end).trim_matches(|character| ":=[] ".contains(character) || is_separator(character));
    let is_alone = next.is_some_and(|next| !next.line.text.to_lowercase().starts_with("player"));
    let is_a_count = line.slice(0..end).trim().is_one_of("player") && rest.number().is_some() && is_alone;
    (is_a_count || Words::of(&line.text[..end]).board_part() == Some(BoardPart::Players)).then_some(())?;
    let stated = rest.words().first().and_then(|word| word.number());
    let line = rest.trim_start(|character| stated.is_some() && character.is_numeric()).trim();
    let fields = row.filled().filter(|field| field.span.start >= line.span.start).collect();
    let is_delimited = row.is_delimited && row.fields[0].text.len() == end;
    Some((if is_delimited { TextRow { line, fields, is_delimited } } else { TextRow::of_words(line) }, stated))
}

pub(super) fn read(rows: &[&TextRow], stated: Option<Number>, draft: &mut Draft) -> Read {
    let (mut whole, mut separated) = (vec![], vec![]);
    for row in rows {
        let line = row.line.without_comment().trim_matches(is_separator).trim();
        let parts: Vec<_> = if row.is_delimited { row.filled().collect() } else { line.split(is_separator).collect() };
        whole.push(if let [only] = parts[..] { only } else { line });
        separated.extend(parts);
    }
    let spaced: Vec<Snippet> = separated.iter().flat_map(|part| part.split(char::is_whitespace)).collect();
    let mut readings = [&whole, &separated, &spaced].into_iter().take(if rows.len() == 1 { 3 } else { 1 });
    let names = match stated {
        Some(stated) if rows.is_empty() && stated.value > 0 => {
            draft.notes.add(stated.span, "the number of players is not imported");
            &whole
        }
        Some(stated) => match readings.find(|names| names.len() as i64 == stated.value) {
            Some(names) => names,
            None => return faults::miscount(stated, "player", rows.len(), rows.last().map(|last| last.line.span)),
        },
        None => readings.find(|names| names.len() > 1).unwrap_or(&whole),
    };
    if stated.is_none() && names.len() > separated.len() {
        draft.notes.remark(whole[0], &format!("is read as {} names; put a count above it if it is one", names.len()));
    }
    names.iter().try_for_each(|name| draft.add_name(name.unquoted()))
}
