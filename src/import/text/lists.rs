//! Reads the rows that a label, a header or a word explains, and sets the other numbers aside for `counted`.

use super::counted::{self, Entry};
use super::{Header, RowKind, TextRow, players};
use crate::diagnostic::quoted;
use crate::import::words::{BoardPart, KindWord, Role, Words};
use crate::import::{BoardFormat, DeclaredKind, Draft, Grouping, Read, Snippet, faults, record, refuse};
use crate::syntax::Number;

/// What the rows of numbers that come next belong to.
#[derive(Clone, Copy)]
enum Section<'a> {
    Unlabelled,
    /// The kind, and how many entries came before the label.
    Jumps(Option<DeclaredKind>, usize),
    Unknown(Snippet<'a>),
}

struct ListReader<'r, 'a> {
    rest: &'r [TextRow<'a>],
    draft: &'r mut Draft,
    header: Option<Header<'a>>,
    section: Section<'a>,
    entries: Vec<Entry>,
    /// The rows begin with 1, 2, 3 and so on, so that a lone number is a plain cell and no count.
    lists_every_cell: bool,
    /// No row is a bare pair, so that three numbers may be a jump after the number of its row.
    has_no_pairs: bool,
    /// Rows say `snake` or `ladder`, so that another word means another thing.
    marks_rows: bool,
    /// Signs show the second number of a row to be how far the jump goes. One alone is more likely a typo.
    has_distances: bool,
    /// How many rows come after the last that could be a jump.
    closing_rows: usize,
    /// Those of them that could be names without a count.
    footer: Vec<&'r TextRow<'a>>,
    row_number: i64,
}

pub(super) fn read(rows: &[TextRow], format: Option<BoardFormat>, draft: &mut Draft) -> Read {
    let sample = || rows.iter().take(200);
    let firsts: Vec<i64> = sample().filter_map(|row| Some(row.words().first()?.number()?.value)).collect();
    let pluses = |row: &TextRow| row.words().iter().filter(|word| word.text.starts_with('+')).count();
    let has_a_sign = |row: &&TextRow| matches!(RowKind::of(row).1[..], [_, to] if to.value < -1 || pluses(row) == 1);
    let mut reader = ListReader {
        rest: rows,
        draft,
        header: None,
        section: Section::Unlabelled,
        entries: vec![],
        lists_every_cell: firsts.len() > 3 && firsts[0] <= 1 && firsts.windows(2).all(|pair| pair[1] == pair[0] + 1),
        has_no_pairs: sample().filter_map(TextRow::numbers).all(|numbers| [1, 3].contains(&numbers.len())),
        marks_rows: sample().any(|row| matches!(RowKind::of(row).0, RowKind::Marked(KindWord::Jump(_), _))),
        has_distances: sample().filter(has_a_sign).count() > 1,
        closing_rows: rows.iter().rev().take_while(|row| !row.line.could_be_a_row()).count(),
        footer: vec![],
        row_number: 0,
    };
    let (earlier, mut other_rows) = (reader.draft.jumps.len(), 0);
    while let Some(row) = reader.rest.split_off_first() {
        let read =
            |reader: &ListReader| reader.entries.len() + reader.draft.plain.len() + reader.draft.unfinished.len();
        let before = read(&reader);
        reader.row(row)?;
        reader.entries.extend(reader.draft.jumps.drain(earlier..).map(Entry::Jump));
        other_rows += usize::from(before == read(&reader));
        if other_rows > faults::MOST_OTHER_ROWS {
            return faults::too_many_other_rows(row.line.span);
        }
    }
    let ListReader { entries, footer, draft, .. } = reader;
    let is_counted = counted::read(&entries, format, draft)?;
    if let Some(last) = rows.last().filter(|_| format == Some(BoardFormat::Interview) && !is_counted) {
        let help = "write a count and that many pairs for the snakes, then the same for the ladders";
        return refuse("the interview format has two counted lists", last.line.span, "the file ends here", help);
    }
    if is_counted && draft.names.is_empty() {
        return players::read(&footer, None, draft);
    }
    footer.iter().for_each(|row| draft.notes.pass_over(row.line, &row.line.numbers_within(), Grouping::Loose));
    Ok(())
}

impl<'r, 'a> ListReader<'r, 'a> {
    /// Whether a label has been met, and no jump under it yet.
    fn awaits_jumps(&self) -> bool {
        matches!(self.section, Section::Jumps(_, before) if before == self.entries.len())
    }

    fn has_begun(&self) -> bool {
        matches!(self.entries[..], [_, _, _, ..] | [.., Entry::Jump(_) | Entry::Number(_, _, 2)])
    }

    fn row(&mut self, row: &'r TextRow<'a>) -> Read {
        let declared = if let Section::Jumps(declared, _) = self.section { declared } else { None };
        if let Some(header) = Header::of(row) {
            (self.header, self.draft.has_list) = (Some(header), true);
            self.section = Section::Jumps(declared, self.entries.len());
            return Ok(());
        }
        if let Some(header) = self.header.as_ref().filter(|header| header.covers(row)) {
            let Section::Unknown(name) = self.section else { return header.read(row, declared, self.draft) };
            self.draft.notes.pass_over(name, &row.line.numbers_within(), Grouping::Paired);
            return Ok(());
        }
        let (row_kind, numbers) = RowKind::of(row);
        let is_a_tile = self.lists_every_cell && numbers.get(1).is_none_or(|to| to.value == 0);
        let is_a_described_pair = !self.marks_rows && numbers.get(1).is_some_and(|to| to.value != 0);
        match (row_kind, &numbers[..]) {
            (RowKind::Numbers, _) => self.numbers(row, &numbers, declared),
            (RowKind::Label(about, word), _) => self.label(row, about, word, numbers),
            (RowKind::Marked(KindWord::Jump(kind), word), [_]) if word.text.len() == 1 && !row.is_delimited => {
                self.label(row, BoardPart::Jumps(Some(kind)), word, numbers)
            }
            (RowKind::Marked(KindWord::Jump(kind) | KindWord::Class(kind), word), _) => {
                self.jumps(row, &numbers, Some(DeclaredKind::Word(kind, word.span)))
            }
            (RowKind::Marked(kind, word), [_] | [_, _])
                if kind == KindWord::Plain || is_a_tile || is_a_described_pair =>
            {
                (kind == KindWord::Other).then(|| self.draft.notes.leave_out(word));
                let (&[cell] | &[cell, Number { value: 0, .. }]) = &numbers[..] else {
                    return self.numbers(row, &numbers, declared);
                };
                self.draft.plain.push(cell);
                Ok(())
            }
            _ => self.text(row),
        }
    }

    fn numbers(&mut self, row: &TextRow<'a>, numbers: &[Number], declared: Option<DeclaredKind>) -> Read {
        let is_punctuated = row.line.without_comment().text.contains([':', '(', '-', '–', '>', '→']);
        let lacks_a_start = |row: &TextRow| row.is_delimited && row.fields[0].is_blank();
        let counts_players = |stated: Number| stated.value > 0 && (stated.value <= players::MOST || self.has_begun());
        match (numbers, self.section) {
            _ if self.lists_every_cell => return self.jumps(row, numbers, declared),
            (&[stated], _) if counts_players(stated) && self.rest.first().is_some_and(players::could_be_one) => {
                return self.players(Some(stated));
            }
            ([_], _) if lacks_a_start(row) && !self.rest.first().is_none_or(lacks_a_start) => {
                return faults::not_a_pair(row.line.span, 1);
            }
            ([_], _) => self.section = Section::Unlabelled,
            _ if self.header.is_some() => {
                return refuse("this row does not fit the header", row.line.span, "not read", "fill in each column");
            }
            (_, Section::Unknown(name)) => {
                self.draft.notes.pass_over(name, numbers, Grouping::Paired);
                return Ok(());
            }
            (_, Section::Unlabelled) if !is_punctuated && !self.has_no_pairs && !self.has_distances => {}
            _ => return self.jumps(row, numbers, declared),
        }
        self.entries.extend(numbers.iter().map(|&number| Entry::Number(number, row.line.span, numbers.len())));
        Ok(())
    }

    fn jumps(&mut self, row: &TextRow, mut numbers: &[Number], declared: Option<DeclaredKind>) -> Read {
        if numbers.len() == 3 && [0, 1, self.row_number + 1].contains(&numbers[0].value) {
            self.draft.notes.add(numbers[0].span, "the first of three numbers is read as the number of the row");
            (self.row_number, numbers) = (numbers[0].value, &numbers[1..]);
        }
        match *numbers {
            [from, distance] if self.has_distances => {
                self.draft.notes.add(distance.span, "the second number of each row is read as a distance");
                self.draft.add(from, record::at_distance(from, distance, declared.map(DeclaredKind::kind))?, declared);
            }
            [cell] if declared.is_none() => self.draft.unfinished.push(cell),
            [_, _, _, ..] if self.lists_every_cell => return faults::not_a_pair(row.line.span, numbers.len()),
            _ if numbers.len() % 2 == 1 => return faults::not_a_pair(row.line.span, numbers.len()),
            _ => numbers.chunks(2).for_each(|pair| self.draft.add(pair[0], pair[1], declared)),
        }
        Ok(())
    }

    fn label(&mut self, row: &TextRow<'a>, about: BoardPart, word: Snippet<'a>, mut numbers: Vec<Number>) -> Read {
        let are_sides = |next: &[Number]| next[0].value == next[1].value || Words::of(row.line.text).has("size");
        let is_value =
            |next: &Vec<_>| next.len() == 1 || next.len() == 2 && about == BoardPart::Cells && are_sides(next);
        let next = self.rest.first().and_then(TextRow::numbers).filter(is_value);
        if let Some(next) = next.filter(|_| numbers.is_empty() && !self.lists_every_cell) {
            (numbers, self.rest) = (next, &self.rest[1..]);
        }
        match (about, &numbers[..]) {
            (BoardPart::Jumps(kind), _) => {
                // Counts that come together, before any jump, do not say which list is next.
                let is_owed = self.draft.counts.last().is_some_and(|(_, first)| first.value > 0) && self.awaits_jumps();
                let kind = kind.filter(|_| !is_owed || numbers.len() != 1);
                let declared = kind.map(|kind| DeclaredKind::Word(kind, word.span));
                self.section = Section::Jumps(declared, self.entries.len());
                if !self.draft.measure(about, &numbers) {
                    self.jumps(row, &numbers, declared)?;
                }
            }
            (BoardPart::Players, [] | [_]) => self.players(numbers.first().copied())?,
            (BoardPart::Cells, []) => {}
            (BoardPart::Rule | BoardPart::Players, [_, ..]) => self.draft.notes.leave_out(row.line),
            _ if self.draft.measure(about, &numbers) => {}
            _ => self.not_understood(row.line, &numbers, Grouping::Paired),
        }
        Ok(())
    }

    fn players(&mut self, stated: Option<Number>) -> Read {
        let names = players::take(&mut self.rest, stated, self.closing_rows);
        (self.header, self.section) = (None, Section::Unlabelled);
        players::read(&names, stated, self.draft)
    }

    /// A title, a footnote, a setting, names, or a jump with a typo in it.
    fn text(&mut self, row: &'r TextRow<'a>) -> Read {
        match players::on_one_row(row, self.rest.first()) {
            Some((names, stated)) if names.fields.is_empty() => return self.players(stated),
            Some((names, stated)) => return players::read(&[&names], stated, self.draft),
            None => {}
        }
        let (words, numbers) = (row.words(), row.line.without_comment().numbers_within());
        let lead = Words::of(words.first().map_or("", |first| first.text));
        let is_title = !self.has_begun() && self.header.is_none() || self.awaits_jumps();
        let is_above_a_header = is_title && self.rest.iter().take(20).any(|row| Header::of(row).is_some());
        let is_a_caption = lead.heading().role == Role::Decoration && !row.line.begins_like_a_number();
        let is_total = lead.has("total totals sum");
        let is_remark = is_a_caption || is_total || is_above_a_header && (numbers.len() < 2 || words.len() > 3);
        let is_closing = self.rest.len() < self.closing_rows;
        let is_amid_pairs = !is_closing && matches!(self.entries.last(), Some(Entry::Number(_, _, 2)));
        let is_like_a_jump = words.first().is_some_and(|first| first.begins_like_a_number())
            || words.len() == 2 && (is_amid_pairs || row.is_delimited && !self.marks_rows)
            || self.marks_rows && matches!(lead.kind(), KindWord::Jump(_));
        let is_a_setting = row.line.text.trim_end_matches(':').contains([':', '=']);
        let is_one_end = self.awaits_jumps() && words.len() == 2 && lead.heading().role.is_place();
        match numbers.len() {
            1 if is_one_end => return faults::not_a_pair(row.line.span, 1),
            1.. if is_like_a_jump && words.len() <= 3 && !is_remark => {
                let culprit = words.iter().rfind(|word| word.number().is_none()).unwrap_or(&row.line);
                let message = format!("{} is neither a cell nor a kind of jump", quoted(culprit.text));
                let help = "a row has two whole numbers, from and to, and perhaps `snake` or `ladder`";
                return refuse(message, culprit.span, "not understood", help);
            }
            _ if is_total && self.header.is_some() => self.draft.notes.leave_out(row.line),
            _ if is_closing && self.header.is_none() && !is_a_setting => self.footer.push(row),
            0 if is_title && !is_above_a_header && row.is_delimited && row.filled().count() > 1 => {
                self.draft.notes.remark(row.line, "is not understood, so the columns are read as from and to");
            }
            0 if is_title && !is_a_setting => {}
            _ => self.not_understood(row.line, &numbers, if is_remark { Grouping::Loose } else { Grouping::Paired }),
        }
        Ok(())
    }

    /// The numbers under such a row are its own, unless it is at the top, or a count vouches for them.
    fn not_understood(&mut self, line: Snippet<'a>, numbers: &[Number], grouping: Grouping) {
        if self.has_begun() && !self.awaits_jumps() && (self.header.is_none() || numbers.is_empty()) {
            self.section = Section::Unknown(line);
        }
        let heads_a_count = self.rest.first().and_then(TextRow::numbers).is_some_and(|next| next.len() == 1);
        if !numbers.is_empty() || !heads_a_count && !line.text.starts_with('[') {
            self.draft.notes.pass_over(line, numbers, grouping);
        }
    }
}
