//! A sheet with no header: questions, and perhaps their answers.

use std::collections::BTreeSet;

use super::Table;
use super::columns::Columns;
use super::doubts::Doubt;
use super::headings::mentions;
use super::rows::{Row, asks, only_numbers_the_rows};
use crate::diagnostic::quoted;
use crate::syntax::{Column, ColumnUse};

const NAME_THE_COLUMNS: &str = "name the columns in a first row, as in `Question,Answer`";

/// `set_aside` are the columns that the sheet itself says are for something else.
pub(super) fn table(mut rows: Vec<Row>, set_aside: &[Column]) -> Result<Table, Box<(Table, Doubt)>> {
    let titles: Vec<Row> = rows.drain(..titles(&rows)).collect();
    let used =
        rows.iter().flat_map(|row| &row.fields).map(|field| field.0).filter(|column| !set_aside.contains(column));
    let used: Vec<Column> = used.collect::<BTreeSet<_>>().into_iter().collect();
    let Some(first) = rows.first().filter(|_| !used.is_empty()) else { return Ok(Table::of(rows, Columns::default())) };
    let is_numbered = used.len() > 1 && rows.len() > 1 && only_numbers_the_rows(&rows, used[0]);
    let most_ask = |column| {
        2 * rows.iter().filter_map(|row| row.get(column)).filter(|field| asks(&field.value)).count() > rows.len()
    };
    let question = used.iter().copied().find(|&column| most_ask(column)).unwrap_or(used[usize::from(is_numbered)]);
    let others = || used.iter().copied().skip(is_numbered.into()).filter(|&column| column != question);
    let answer = others().find(|&column| column > question).or(others().next());
    let (likely, plain) = (Columns::pair(first, question, answer), Columns::pair(first, used[0], used.get(1).copied()));
    let has_single_words = first.texts().all(|field| !field.contains(' ') && field.contains(char::is_alphabetic));
    let speaks_of = |purpose| first.texts().any(|field| mentions(field, purpose));
    let has_names = rows.len() > 1
        && !first.texts().any(asks)
        && (has_single_words && rows[1..].iter().all(|row| row.texts().any(asks))
            || !first.is_lone() && speaks_of(ColumnUse::Question) && speaks_of(ColumnUse::Answer));
    let doubt = if has_names {
        let message = format!(
            "{} may be the name of a column, but not one that snl knows",
            quoted(&first.get(question).unwrap_or(first.first()).value)
        );
        let under = Columns { first_row: rows[1].number, ..likely.clone() };
        Doubt::new(message, first.span(), "a header, or a card?", NAME_THE_COLUMNS)
            .or_read_like(under)
            .or_read_as([likely.clone()])
    } else if used.len() > 2 {
        let row = rows.iter().find(|row| row.get(used[2]).is_some()).expect("the column is used");
        let message = format!(
            "this sheet has {} columns, and no header that snl knows: it begins with {}",
            used.len(),
            quoted(&first.texts().collect::<Vec<_>>().join(", "))
        );
        let under = rows.get(1).map(|second| Columns { first_row: second.number, ..likely.clone() });
        // Above questions, a row that asks nothing is likelier a header than a card.
        let reading = under.filter(|_| most_ask(question) && !first.texts().any(asks)).unwrap_or(likely.clone());
        Doubt::new(message, row.span(), "which is the question, and which the answer?", NAME_THE_COLUMNS)
            .or_read_like(reading)
    } else if question != used[0] && !(is_numbered && most_ask(question)) {
        let second = rows.iter().find_map(|row| row.get(question)).expect("the column is used");
        let message = format!("{} may be a question, but it is in the second column", quoted(&second.value));
        Doubt::new(message, second.span, "a question, or an answer?", NAME_THE_COLUMNS)
            .or_read_as([likely.clone(), plain])
    } else if used.len() == 1 && rows.len() > 1 && rows.iter().all(|row| is_a_pair(&row.first().value)) {
        let message = format!("{} may be one card's text, or a question and its answer", quoted(&first.first().value));
        let parted = Columns::pair(first, Column(0), [Column(1)]);
        Doubt::new(message, first.span(), "one column, or two?", NAME_THE_COLUMNS).or_read_as([parted, plain])
    } else {
        return Ok(Table {
            asking_title: titles.into_iter().find(|row| asks(&row.first().value)),
            ..Table::of(rows, likely)
        });
    };
    Err(Box::new((Table::of(rows, likely), doubt)))
}

/// How many lone fields at the top are titles. In a sheet where some questions have no answer, one that asks is a card.
fn titles(rows: &[Row]) -> usize {
    let lone_at_top = rows.iter().take_while(|row| row.is_lone()).count();
    let (wide, is_bare_question) =
        (rows.iter().filter(|row| !row.is_lone()).count(), |row: &&Row| row.is_lone() && asks(&row.first().value));
    if lone_at_top > wide.max(2) || wide == 0 {
        return 0;
    }
    let has_bare_questions = rows.iter().filter(is_bare_question).count() > 1;
    rows[..lone_at_top].iter().take_while(|row| !(has_bare_questions && is_bare_question(row))).count()
}

/// As `dog, perro` or `10 x 10,100`: one word or number after the only comma.
fn is_a_pair(text: &str) -> bool {
    text.split_once([',', ';']).is_some_and(|(_, after)| after.trim().chars().all(char::is_alphanumeric))
}
