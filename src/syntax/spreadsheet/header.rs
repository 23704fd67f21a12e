//! Finds the row that names the columns, and with it the delimiter and what each column is for.

use std::cmp::Reverse;

use super::Table;
use super::columns::Columns;
use super::doubts::Doubt;
use super::headings::{Heading, Meaning};
use super::rows::{MOST_ROWS_ABOVE, Row, SheetText, asks, only_numbers_the_rows};
use crate::diagnostic::quoted;
use crate::syntax::{Column, ColumnUse};

pub(super) enum Found {
    /// The row's number, and the delimiter.
    Header(usize, u8),
    /// A word such as `Questions` alone in the row of this number: a header or a title.
    Word(usize),
    Nothing,
}

fn meanings(row: &Row) -> impl Iterator<Item = (Column, Meaning)> {
    row.fields.iter().filter_map(|(column, field)| Some((*column, Heading::of(&field.value)?.meaning)))
}

/// The row in which the most columns have a name.
pub(super) fn find(text: SheetText, first_row: usize) -> Found {
    let mut candidates = vec![];
    // Only a header can show that `|` parts the columns.
    for delimiter in text.delimiters().into_iter().chain(text.stated.is_none().then_some(b'|')) {
        let rows = text.each_row(delimiter, |fields| fields).map_while(Result::ok);
        let mut is_top = true;
        for row in rows.skip_while(|row| row.number < first_row).take(MOST_ROWS_ABOVE) {
            let named: Vec<_> = meanings(&row).collect();
            let names =
                |wanted| named.iter().any(|&(_, one)| matches!(one, Meaning::Sole(purpose, _) if purpose == wanted));
            // A sentence may have such a word before its comma.
            let is_prose =
                delimiter != b'\t' && text.value[row.span().range()].contains(&format!("{} ", char::from(delimiter)));
            let fit = named.len();
            if (names(ColumnUse::Question) || is_top && !row.is_lone() && names(ColumnUse::Answer))
                && !row.texts().any(|field| asks(field) && Heading::of(field).is_some())
                && (fit > 1 || !is_prose || row.texts().all(|field| !field.contains(' ')))
            {
                candidates.push(((Reverse(fit), row.is_lone(), row.number), delimiter));
            }
            is_top &= row.is_lone();
        }
    }
    match candidates.into_iter().min_by_key(|&(rank, _)| rank) {
        Some(((_, false, number), delimiter)) => Found::Header(number, delimiter),
        Some(((_, true, number), _)) => Found::Word(number),
        None => Found::Nothing,
    }
}

/// `rows` are all of the sheet's, and one of them has the number.
pub(super) fn table(mut rows: Vec<Row>, number: usize) -> Result<Table, Box<(Table, Doubt)>> {
    let mut above: Vec<Row> = rows.drain(..rows.partition_point(|row| row.number <= number)).collect();
    let header = above.pop().expect("the header is a row");
    let named: Vec<(Column, Meaning)> = meanings(&header).collect();
    let mut table = Table::under(header.clone(), rows, Columns { first_row: number + 1, ..Columns::default() });
    let mut twins = vec![];
    use ColumnUse::*;
    for purpose in [Question, Answer, Picture, Copies, Value, Action] {
        let rank = |&(column, meaning): &(Column, Meaning)| match meaning {
            Meaning::Sole(its, rank) if its == purpose => {
                Some(((purpose == Question && only_numbers_the_rows(&table.rows, column), rank), column))
            }
            _ => None,
        };
        let mut ranked: Vec<_> = named.iter().filter_map(rank).collect();
        ranked.sort();
        if let [(one, first), (other, second), ..] = ranked[..]
            && one == other
        {
            twins.push((purpose, first, second));
        }
        table.columns.assign(purpose, ranked.first().map(|&(_, column)| column).into_iter().collect());
    }
    let is_from_zero = assign_options(&mut table.columns, &named);
    if let Some(heading) = table.columns.answers.first().and_then(|&column| Heading::of(&header.get(column)?.value)) {
        table.columns.first_place = (heading.has_places && !table.columns.options.is_empty()).then_some(1);
        table.has_an_index = heading.is_an_index || is_from_zero;
    }
    let doubt = match (table.columns.question, &twins[..]) {
        (None, _) => Some(no_question(&table, &header)),
        (_, [first, more @ ..]) => Some(same_use(&table, &header, *first, more.is_empty())),
        (Some(question), []) => cards_above(&table, &header, &above, question),
    };
    match doubt {
        Some(doubt) => Err(Box::new((table, doubt))),
        None => Ok(table),
    }
}

/// Options go by their numbers, wherever their columns are. Returns whether they are numbered from 0.
fn assign_options(columns: &mut Columns, named: &[(Column, Meaning)]) -> bool {
    let (mut options, mut lettered, mut numbered, mut wrong) = (vec![], vec![], vec![], vec![]);
    for &(column, meaning) in named {
        match meaning {
            Meaning::Option(number) => options.push((number.unwrap_or(options.len() + 1), column)),
            Meaning::Lettered(number) => lettered.push((number, column)),
            Meaning::Numbered(number) => numbered.push((number, column)),
            Meaning::WrongAnswer => wrong.push(column),
            Meaning::Sole(..) => {}
        }
    }
    let [options, lettered, numbered] = [options, lettered, numbered].map(|mut series| {
        series.sort_unstable();
        let is_whole = series.first().is_some_and(|first| first.0 <= 1) && series.is_sorted_by(|a, b| b.0 - a.0 == 1);
        if is_whole { series } else { vec![] }
    });
    let all = |series: &[(usize, Column)]| series.iter().map(|&(_, column)| column).collect();
    // `Answer 1` is an answer beside other options, and so is the `A` of `Q,A`.
    if columns.answers.is_empty() {
        let has_options = options.len().max(lettered.len()) > 1;
        columns.answers = all(if has_options || numbered.len() == 1 { &numbered } else { &lettered });
    }
    let series = match columns.answers[..] {
        _ if options.len() > 1 => options,
        _ if lettered.len() > 1 => lettered,
        [right] if !wrong.is_empty() => [right].into_iter().chain(wrong).map(|column| (1, column)).collect(),
        [_] if numbered.len() > 1 => numbered,
        _ => vec![],
    };
    columns.options = all(&series);
    series.first().is_some_and(|first| first.0 == 0)
}

fn no_question(table: &Table, header: &Row) -> Doubt {
    let guess = table.unread().into_iter().find(|&column| !only_numbers_the_rows(&table.rows, column));
    let field = guess.and_then(|column| header.get(column)).unwrap_or(header.first());
    let message = format!("no column is named `Question`; is it {}?", quoted(&field.value));
    let as_cards = Columns::pair(header, header.fields[0].0, header.fields.get(1).map(|field| field.0));
    let readings = [
        guess.map(|column| Columns { question: Some(column), ..table.columns.clone() }),
        (header.fields.len() == 2).then_some(as_cards),
    ];
    Doubt::new(message, field.span, "not a name that snl knows", "name the column of the questions `Question`")
        .or_read_as(readings.into_iter().flatten())
}

/// If other columns are doubled too, the second of these would be paired with the first of those.
fn same_use(
    table: &Table,
    header: &Row,
    (purpose, first, second): (ColumnUse, Column, Column),
    is_alone: bool,
) -> Doubt {
    let [one, other] = [first, second].map(|column| header.get(column).expect("it has a name"));
    let message = format!("two columns have the same use: {} and {}", quoted(&one.value), quoted(&other.value));
    let both = (purpose == ColumnUse::Answer).then(|| vec![first, second]);
    let readings = both.into_iter().chain([vec![first]]).chain(is_alone.then(|| vec![second])).map(|chosen| {
        let mut columns = table.columns.clone();
        columns.assign(purpose, chosen);
        columns
    });
    Doubt::new(message, other.span, "the second", "rename or remove one")
        .also(one.span, "the first")
        .or_read_as(readings)
}

/// A row of a list of words may look like a header, and a header may have been sorted in among the cards.
fn cards_above(table: &Table, header: &Row, above: &[Row], question: Column) -> Option<Doubt> {
    let name = &header.get(question)?.value;
    let is_alike = |row: &&Row| row.is_lone() == header.is_lone();
    let asking = above.iter().filter(is_alike).filter(|row| row.get(question).is_some_and(|field| asks(&field.value)));
    // Titles are apt to end in a colon or an empty row, and to begin with a capital.
    let touches = |(gap, row): &(usize, &Row)| {
        row.number + gap == header.number
            && row.fields.len() == header.fields.len()
            && !row.first().value.ends_with(':')
    };
    let run: Vec<&Row> = (1..).zip(above.iter().rev()).take_while(touches).map(|(_, row)| row).collect();
    let is_small = |row: &Row| row.first().value.starts_with(char::is_lowercase);
    let is_a_common_word = !name.to_lowercase().starts_with("question") && meanings(header).count() < 3;
    let has_single_words = |row: &&Row| row.texts().all(|field| field.chars().all(char::is_alphabetic));
    let is_in_a_list = match run[..] {
        [] => false,
        _ if is_small(header) && run.iter().all(|row| is_small(row)) => true,
        _ => !header.is_lone() && is_a_common_word && (run.len() > 2 || run.iter().all(has_single_words)),
    };
    if !is_in_a_list && asking.count() <= usize::from(header.is_lone()) {
        return None;
    }
    let first = above.iter().find(is_alike)?;
    let message = format!("{} names a column, but there seem to be cards above it", quoted(name));
    let as_cards = match &header.fields[..] {
        [(left, _), (right, _)] if is_in_a_list => Columns::pair(first, *left, [*right]),
        _ => Columns { first_row: first.number, ..table.columns.clone() },
    };
    Some(
        Doubt::new(message, header.span(), "taken for the header", "put the names of the columns at the top")
            .also(first.span(), "this would be left out")
            .or_read_as([as_cards, table.columns.clone()]),
    )
}
