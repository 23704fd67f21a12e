//! A row that names the columns, and the rows under it.

use super::rows::TextRow;
use crate::import::{BoardPart, DeclaredKind, Draft, Heading, Notes, Read, Role, Snippet, Words, clash};
use crate::import::{Field, record};

pub(super) struct Header<'a> {
    line: Snippet<'a>,
    is_delimited: bool,
    columns: Vec<(Heading, Snippet<'a>)>,
}

/// What begins with `#` is no comment if it names the columns of the next row, or is a full row under a header.
pub(super) fn without_comments<'a>(rows: Vec<TextRow<'a>>, notes: &mut Notes) -> Vec<TextRow<'a>> {
    let (mut kept, mut header, mut rows) = (vec![], None, rows.into_iter());
    while let Some(row) = rows.next() {
        let fits =
            |next: &TextRow| next.fields.len() == row.fields.len() && (row.is_delimited || next.numbers().is_some());
        let next = || rows.as_slice().iter().take(20).find(|next| !next.line.is_comment());
        let is_plain = !row.line.is_comment() || row.is_delimited && row.fields[0].text == "#";
        let new = (is_plain || kept.len() < 200 && next().is_some_and(fits)).then(|| Header::of(&row)).flatten();
        match header.as_ref().filter(|header: &&Header| header.is_filled_by(&row)) {
            _ if !row.line.is_comment() || new.is_some() => kept.push(row),
            Some(header) if header.begins_with_any_text() => kept.push(row),
            Some(_) => notes.remark(row.line, "is read as a comment"),
            None => {}
        }
        header = new.or(header);
    }
    kept
}

impl<'a> Header<'a> {
    pub fn of(row: &TextRow<'a>) -> Option<Header<'a>> {
        row.fields.iter().all(|field| field.number().is_none()).then_some(())?;
        let mut columns: Vec<_> = row.fields.iter().map(|&name| (Words::of(name.text).heading(), name)).collect();
        // Spaces also part the words of one name: `Start square  End square`.
        columns.dedup_by(|(next, _), (kept, _)| !row.is_delimited && next.role == Role::Cell && kept.role.is_place());
        let has = |test: fn(Role) -> bool| columns.iter().any(|(heading, _)| test(heading.role));
        let has_origin = has(|role| role.is_origin() || role == Role::Id);
        let has_destination = has(|role| role.is_destination() || role == Role::Next);
        let may_be_prose = !row.is_delimited || row.line.is_comment() && row.fields[0].text != "#";
        let is_prose = may_be_prose && has(|role| role == Role::Unknown);
        let TextRow { line, is_delimited, .. } = *row;
        (has_origin && has_destination && !is_prose).then_some(Header { line, is_delimited, columns })
    }

    fn role(&self, column: usize) -> Role {
        self.columns.get(column).map_or(Role::Unknown, |(heading, _)| heading.role)
    }

    fn is_filled_by(&self, row: &TextRow) -> bool {
        let numbers = row.fields.iter().filter(|field| field.number().is_some()).count();
        row.is_delimited && row.fields.len() == self.columns.len() && numbers > usize::from(row.fields.len() > 2)
    }

    /// Whether the first column holds names or serial numbers, which may look like a comment or a label.
    fn begins_with_any_text(&self) -> bool {
        let has_other_origin = self.columns[1..].iter().any(|(heading, _)| heading.role.is_origin());
        has_other_origin && matches!(self.role(0), Role::Id | Role::Decoration | Role::Unknown)
    }

    /// Whether a row belongs to the table, rather than being a label, a total or a footnote.
    pub fn covers(&self, row: &TextRow) -> bool {
        let filled = || row.fields.iter().enumerate().filter(|(_, field)| !field.is_blank());
        let Some((index, first)) = filled().next() else { return false };
        let is_aside = |words: Words| match words.board_part() {
            None => words.has("total totals sum"),
            Some(BoardPart::Jumps(_) | BoardPart::Goal) => self.role(index).is_place(),
            Some(_) => !(self.begins_with_any_text() && self.is_filled_by(row)),
        };
        let is_prose = !row.is_delimited && row.fields.len() > self.columns.len();
        let lacks_columns =
            self.is_delimited && !row.is_delimited && (2..self.columns.len()).contains(&row.fields.len());
        let places = || filled().filter(|&(index, _)| self.role(index).is_place() || self.role(index) == Role::Id);
        !lacks_columns
            && (first.begins_like_a_number() || !is_prose && !is_aside(Words::of(first.text)))
            && (places().any(|(_, field)| field.begins_like_a_number()) || row.is_delimited && places().count() > 1)
    }

    pub fn read(&self, row: &TextRow<'a>, list: Option<DeclaredKind>, draft: &mut Draft) -> Read {
        let is_named =
            |index| index == 0 || self.columns.get(index).is_some_and(|(_, name): &(_, Snippet)| !name.text.is_empty());
        for (_, stray) in row.fields.iter().enumerate().filter(|&(at, field)| !is_named(at) && !field.is_blank()) {
            if stray.number().is_some() {
                let places = [(stray.span, "one value too many"), (self.line.span, "the header")];
                return clash("this number is in no column", places, "name its column in the header, or remove it");
            }
            draft.notes.leave_out(*stray);
        }
        let nothing = row.line.after(row.line.text.len());
        let values = row.fields.iter().map(|field| field.without_comment()).chain(std::iter::repeat(nothing));
        let fields = self.columns.iter().zip(values).map(|(&(heading, name), value)| Field { heading, name, value });
        record::read(&fields.collect::<Vec<_>>(), list, draft)
    }
}
