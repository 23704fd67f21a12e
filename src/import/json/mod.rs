//! Finds the board in a JSON document: pairs, maps, objects, tiles or a matrix, at the top or under telling keys.

mod program;
mod value;

use std::collections::HashMap;

use value::{Json, Member, Shape};

use super::draft::{DeclaredKind, Draft, DraftJump};
use super::words::{BoardPart, Heading, KindWord, Role, Words};
use super::{BoardFormat, Field, Grouping, Read, Snippet, Unescaped, clash, faults, matrix, record, refuse};
use crate::diagnostic::count;
use crate::source::{Span, Spanned};
use crate::syntax::JumpKind;

fn is_a_document(whole: Snippet) -> bool {
    let first_line = value::skip_space(whole).text.lines().next().unwrap_or_default().trim_end();
    // `[Snakes]` heads a section of a text file, and `[-1 -1 3]` is a row of one.
    let inside = first_line.trim_matches(['[', ']']);
    let is_text = first_line.ends_with(']') && !inside.is_empty() && !inside.contains([',', '{', '"']);
    first_line.starts_with(['[', '{']) && !is_text
}

pub(super) fn is_meant(whole: Snippet) -> bool {
    is_a_document(whole) || program::is_meant(whole)
}

pub(super) fn read(text: Snippet, format: Option<BoardFormat>, draft: &mut Draft) -> Read {
    let unescaped = Unescaped::new();
    let (root, rest) = match !is_a_document(text) && program::is_meant(text) {
        true => (program::parse(text, &unescaped, &mut draft.notes)?, text.slice(0..0)),
        false => value::parse(text, &unescaped)?,
    };
    let rest = value::skip_space(rest.trim_start(|mark| mark == ',' || mark == ';'));
    if !rest.text.is_empty() {
        return value::unexpected(rest, "the end of the file");
    }
    let earlier = draft.jumps.len();
    let mut reader = JsonReader { draft, format, lists: HashMap::new(), unnamed: vec![], headings: HashMap::new() };
    reader.find_distances(&root);
    reader.collection(&root, None)?;
    let unnamed = std::mem::take(&mut reader.unnamed);
    match unnamed[..] {
        [(key, only)] if reader.draft.jumps.len() == earlier && reader.draft.matrix.is_none() => {
            reader.draft.notes.remark(key, "is read as the jumps");
            reader.collection(only, None)?;
        }
        _ => unnamed.iter().for_each(|&(key, value)| reader.pass_over(key, value, Grouping::Loose)),
    }
    Ok(())
}

type Fields<'a> = Vec<Field<'a>>;

struct JsonReader<'r, 'a> {
    draft: &'r mut Draft,
    format: Option<BoardFormat>,
    /// The key of each list that was read, by its kind or else its name. One that comes again is a second board's.
    lists: HashMap<&'a str, Span>,
    /// What could be jumps, under keys that do not say so.
    unnamed: Vec<(Snippet<'a>, &'r Json<'a>)>,
    /// The same few keys come up in every record.
    headings: HashMap<&'a str, Heading>,
}

impl<'r, 'a> JsonReader<'r, 'a> {
    fn heading(&mut self, key: Snippet<'a>) -> Heading {
        *self.headings.entry(key.text).or_insert_with(|| Words::of(key.text).heading())
    }

    /// No cell has a sign, so a key such as `action` or `jump` that has one holds distances. Beside a second such key,
    /// or with no more than the -1 that also means "nowhere", that is not certain.
    fn find_distances(&mut self, root: &Json<'a>) {
        let mut keys = HashMap::new();
        root.each_member(&mut |(key, value)| {
            let Some((text, number)) = value.scalar().and_then(|text| Some((text.text, text.number()?))) else {
                return;
            };
            keys.entry(key.text).or_insert((*key, false)).1 |= number.value < -1 || text.starts_with('+');
        });
        keys.retain(|&name, _| Words::of(name).names_a_landing());
        if let [(key, true)] = keys.into_values().collect::<Vec<_>>()[..]
            && let heading @ Heading { role: Role::Kind | Role::To | Role::Unknown, .. } = self.heading(key)
        {
            self.headings.insert(key.text, Heading { role: Role::Distance, ..heading });
            self.draft.notes.remark(key, "is read as a distance");
        }
    }

    /// Whether an object describes one jump or cell, rather than holding lists of them, and has a key that passes.
    fn is_record(&mut self, value: &Json<'a>, test: fn(Role) -> bool) -> bool {
        let holds_a_list = |(key, value): &Member| {
            let is_list = matches!(value.shape, Shape::List(_)) && !key.is_one_of("action actions");
            value.is_map()
                || is_list && matches!(Words::of(key.text).board_part(), Some(BoardPart::Jumps(_) | BoardPart::Cells))
        };
        let mut keys = value.entries().iter().filter(|(_, value)| value.numbers().is_none());
        let is_flat = !value.is_map() && !value.entries().iter().any(holds_a_list);
        is_flat && keys.any(|&(key, _)| test(self.heading(key).role))
    }

    fn has_two_ends(&mut self, value: &Json<'a>) -> bool {
        self.is_record(value, Role::is_origin) && self.is_record(value, Role::is_destination)
    }

    /// Something that is known to hold the board, or a part of it.
    fn collection(&mut self, value: &'r Json<'a>, declared: Option<DeclaredKind>) -> Read {
        match &value.shape {
            Shape::Scalar => self.pairs(value, declared),
            Shape::List(items) => self.list(value, items, declared),
            Shape::Object(map) if value.is_map() => map.iter().try_for_each(|entry| self.map_entry(entry, declared)),
            Shape::Object(_) if declared.is_some() && self.has_two_ends(value) => self.record(value, None, declared),
            Shape::Object(entries) => self.object(entries, declared),
        }
    }

    fn list(&mut self, list: &'r Json<'a>, items: &'r [Json<'a>], declared: Option<DeclaredKind>) -> Read {
        if list.numbers().is_some_and(|flat| !flat.is_empty()) {
            return self.pairs(list, declared);
        }
        let rows = items.iter().map(|item| Some(Spanned { value: item.numbers()?, span: item.token.span }));
        let is_matrix = |rows: &Vec<_>| self.format == Some(BoardFormat::Matrix) || matrix::is_meant(rows);
        if let Some(rows) = rows.collect::<Option<Vec<_>>>().filter(|rows| declared.is_none() && is_matrix(rows)) {
            return matrix::read(&rows, list.token.span, self.draft);
        }
        for item in items.iter().filter(|item| !item.token.is_blank()) {
            let has_keys = !item.entries().is_empty() && !item.is_map();
            let is_flat = item.items().iter().all(|part| part.scalar().is_some());
            match &item.shape {
                Shape::List(_) if declared.is_some() || is_flat => self.pairs(item, declared)?,
                _ if has_keys && declared.is_some() => self.record(item, None, declared)?,
                _ if self.is_record(item, Role::is_meaningful) => self.record(item, None, declared)?,
                _ if has_keys && !holds_board(item) => self.pass_over(item.token, item, Grouping::Paired),
                _ => self.collection(item, declared)?,
            }
        }
        Ok(())
    }

    /// Two cells, perhaps with a word for the kind; or all the pairs of one kind, unless their order shows heads alone.
    fn pairs(&mut self, value: &Json, mut declared: Option<DeclaredKind>) -> Read {
        let parts = value.items().iter().map(|item| item.token.trim());
        let mut ends = vec![];
        for part in parts.chain(value.scalar().map_or(vec![], Snippet::words)) {
            match part.number().is_none().then(|| Words::of(part.text).kind()) {
                Some(KindWord::Jump(kind)) => declared = Some(DeclaredKind::Word(kind, part.span)),
                _ => ends.push(part.expect_number()?),
            }
        }
        let is_ordered = ends.is_sorted_by_key(|cell| cell.value) || ends.is_sorted_by_key(|cell| -cell.value);
        if ends.len() != 2 && (declared.is_none() || ends.len() % 2 == 1 || is_ordered && value.scalar().is_none()) {
            return faults::not_a_pair(value.token.span, ends.len());
        }
        ends.chunks(2).for_each(|pair| self.draft.add(pair[0], pair[1], declared));
        Ok(())
    }

    fn map_entry(&mut self, (key, value): &'r Member<'a>, declared: Option<DeclaredKind>) -> Read {
        let cell = key.expect_number()?;
        match value.scalar().or(if let [only] = value.items() { only.scalar() } else { None }) {
            Some(to) if to.is_blank() && declared.is_none() => self.draft.plain.push(cell),
            Some(to) => self.draft.add(cell, to.expect_number()?, declared),
            None if self.is_record(value, Role::is_meaningful) => self.record(value, Some(*key), declared)?,
            None => self.collection(value, declared)?,
        }
        Ok(())
    }

    fn record(&mut self, value: &Json<'a>, key: Option<Snippet<'a>>, declared: Option<DeclaredKind>) -> Read {
        let mut fields = Vec::from_iter(key.map(|key| Field::implied(Role::Id, key)));
        let mut unread = vec![];
        self.flatten(value, None, &mut fields, &mut unread);
        if declared.is_some() && !fields.iter().any(|field| field.heading.role.is_place()) {
            let help = "call them `from` and `to`";
            return refuse("these keys do not name the two ends of a jump", value.token.span, "not understood", help);
        }
        record::read_beside(&fields, &unread, declared, self.draft)
    }

    /// The values of a record, with those of the objects in it: `"action": {"destination": 4}`, `"to": {"id": 4}`.
    /// Decorations, and lists that could be a cell's coordinates, are `unread`.
    fn flatten(&mut self, record: &Json<'a>, outer: Option<Heading>, fields: &mut Fields<'a>, unread: &mut Fields<'a>) {
        for (name, value) in record.entries() {
            let heading = self.heading(*name);
            let (heading, before) = (outer.map_or(heading, |outer| heading.within(outer)), fields.len());
            let field = Field { heading, name: *name, value: value.token.trim() };
            if heading.role == Role::Decoration {
                unread.push(field);
                continue;
            }
            value.items().iter().chain([value]).for_each(|part| self.flatten(part, Some(heading), fields, unread));
            match heading.role {
                _ if value.scalar().is_some() => fields.push(field),
                _ if fields.len() > before || value.is_empty() => {}
                Role::Cell | Role::Next => unread.push(field),
                _ => fields.push(field),
            }
        }
    }

    /// An object whose keys name the parts of a board.
    fn object(&mut self, entries: &'r [Member<'a>], declared: Option<DeclaredKind>) -> Read {
        let mut columns = vec![];
        for &(key, ref value) in entries {
            let (words, heading) = (Words::of(key.text), self.heading(key));
            let inner = heading.kind.map(|kind| DeclaredKind::Word(kind, key.span)).or(declared);
            let counted = declared.filter(|_| value.scalar().is_some() && words.has("count number total size length"));
            let about = counted.map(|list| BoardPart::Jumps(Some(list.kind()))).or_else(|| words.board_part());
            let holds_cells = matches!(about, Some(BoardPart::Jumps(_) | BoardPart::Cells));
            let is_a_column = heading.role.is_place() && value.numbers().is_some() && !holds_cells;
            match (about, value.scalar()) {
                (_, Some(scalar)) if scalar.is_blank() && scalar.text != "false" => {}
                (Some(BoardPart::Players), None) => self.players(key, value)?,
                (Some(BoardPart::Rule | BoardPart::Players), _) => self.draft.notes.leave_out(key),
                _ if is_a_column => columns.push((heading, key, value)),
                (Some(about), _) if self.measure(&words, about, value) => {}
                (Some(BoardPart::Cells), Some(size)) if size.text.parse::<f64>().is_ok() => {
                    size.expect_number().map(drop)?
                }
                (Some(BoardPart::Jumps(_)), Some(pairs)) if pairs.could_be_a_row() => self.pairs(value, inner)?,
                (_, None) if holds_cells => self.named_list(key, value, inner)?,
                _ if heading.role == Role::Decoration && !holds_board(value) || words.has("id") => {
                    let field = Field { heading, name: key, value: value.token };
                    self.has_pairs(value).then(|| self.draft.spare.add(&field, None));
                }
                // A jump that has a name for its key: `"s1": [40, 7]`.
                (None, None) if declared.is_some() => self.collection(value, declared)?,
                (None, None) if words.names_a_kind() && self.has_pairs(value) => self.named_list(key, value, inner)?,
                (None, None) if self.has_pairs(value) => self.unnamed.push((key, value)),
                (None, None) if holds_board(value) => self.collection(value, None)?,
                (_, None) if value.is_empty() => {}
                _ => self.pass_over(key, value, Grouping::Loose),
            }
        }
        self.columns(&columns, declared)
    }

    /// Takes a count or a size: `100`, `"10x10"`, `[10, 10]`. A `width` of more than 100 is that of a picture.
    fn measure(&mut self, words: &Words, about: BoardPart, value: &Json) -> bool {
        let has_sides = value.numbers().is_some() || value.entries().first().is_some_and(|(key, _)| key.is_one_of("x"));
        let is_stated = value.scalar().map_or(about == BoardPart::Cells && has_sides, Snippet::begins_like_a_number);
        let parts = if is_stated && about != BoardPart::Jumps(None) { value.token.words() } else { vec![] };
        let stated = parts.into_iter().filter(|part| part.begins_like_a_number()).map(Snippet::number);
        let stated: Vec<_> = stated.collect::<Option<_>>().unwrap_or_default();
        let is_in_pixels = words.has("width height") && stated.iter().any(|side| side.value > 100);
        !is_in_pixels && self.draft.measure(about, &stated)
    }

    /// Strings, or objects that have a name.
    fn players(&mut self, key: Snippet, players: &Json<'a>) -> Read {
        for player in players.items().iter().chain(Some(players).filter(|players| !players.entries().is_empty())) {
            let name = player.entries().iter().find(|(key, _)| Words::of(key.text).has("name"));
            match name.map_or(player, |(_, name)| name).scalar().filter(|name| name.number().is_none()) {
                Some(name) => self.draft.add_name(name)?,
                None => self.draft.notes.leave_out(key),
            }
            for (key, _) in name.iter().flat_map(|_| player.entries()) {
                let is_a_rule = !matches!(self.heading(*key).role, Role::Decoration | Role::Id);
                is_a_rule.then(|| self.draft.notes.leave_out(*key));
            }
        }
        Ok(())
    }

    fn named_list(&mut self, key: Snippet<'a>, value: &'r Json<'a>, declared: Option<DeclaredKind>) -> Read {
        let (jumps, plain) = (self.draft.jumps.len(), self.draft.plain.len());
        self.collection(value, declared)?;
        let is_a_list = value.is_map() || matches!(value.shape, Shape::List(_));
        self.draft.has_list |= self.draft.plain.len() > plain || value.is_empty() && (is_a_list || declared.is_some());
        // `snake2: [40, 7]` is one jump, and `pairs` a part of the list that it is in.
        let (earlier, own) = self.draft.jumps.split_at(jumps);
        let name =
            Words::of(key.text).jump_kind().map(JumpKind::name).or(Some(key.text).filter(|_| declared.is_none()));
        let name = name.filter(|_| is_a_list && !own.is_empty() && value.numbers().is_none());
        let is_a_repeat = |same: &[DraftJump]| same.iter().map(DraftJump::ends).eq(own.iter().map(DraftJump::ends));
        match name.and_then(|name| self.lists.insert(name, key.span)).filter(|first| *first < key.span) {
            Some(first) if !earlier.windows(own.len()).take(1000).any(is_a_repeat) => {
                let places = [(key.span, "a second list"), (first, "the first")];
                clash("this file holds more than one board", places, "put each board in a file of its own")
            }
            _ => Ok(()),
        }
    }

    fn has_pairs(&mut self, value: &Json<'a>) -> bool {
        let is_a_pair = |item: &Json<'a>| item.numbers().is_some_and(|ends| ends.len() > 1) || self.has_two_ends(item);
        value.items().iter().any(is_a_pair)
            || value.is_map() && value.entries().iter().any(|(_, to)| to.token.text.contains(char::is_numeric))
    }

    /// Hands on each group of numbers in a value that is not read.
    fn pass_over(&mut self, name: Snippet, value: &Json<'a>, grouping: Grouping) {
        let text = value.scalar().filter(|text| text.begins_like_a_number() && !text.text.starts_with('-'));
        let mut own = value.numbers().or(text.map(Snippet::numbers_within)).unwrap_or_default();
        for (key, member) in value.entries() {
            match (key.number(), member.scalar().and_then(Snippet::number)) {
                (Some(from), Some(to)) => self.draft.notes.pass_over(name, &[from, to], Grouping::Paired),
                (None, _) if matches!(self.heading(*key).role, Role::Decoration) || key.is_one_of("id") => {}
                (None, Some(end)) if grouping == Grouping::Paired => own.push(end),
                (cell, _) => self.pass_over(name, member, if cell.is_some() { Grouping::Paired } else { grouping }),
            }
        }
        value.items().iter().filter(|_| own.is_empty()).for_each(|item| self.pass_over(name, item, Grouping::Paired));
        self.draft.notes.pass_over(name, &own, grouping);
    }

    /// Lists that run side by side: `"heads": [40, 77], "tails": [7, 31]`.
    fn columns(&mut self, columns: &[(Heading, Snippet<'a>, &Json<'a>)], declared: Option<DeclaredKind>) -> Read {
        for kind in [Some(JumpKind::Snake), Some(JumpKind::Ladder), None] {
            let lists = || columns.iter().filter(move |(heading, ..)| heading.kind == kind);
            let Some((_, first, list)) = lists().next() else { continue };
            let length = list.items().len();
            if let Some((_, key, odd)) = lists().find(|(.., list)| list.items().len() != length) {
                let places = [(key.span, &*count(odd.items().len(), "cell")), (first.span, &*count(length, "cell"))];
                return clash("these lists differ in length", places, "give each jump both ends");
            }
            for at in 0..length {
                let fields = lists().map(|&(heading, name, all)| Field { heading, name, value: all.items()[at].token });
                record::read(&fields.collect::<Vec<_>>(), declared, self.draft)?;
            }
        }
        Ok(())
    }
}

/// Whether jumps or a size are named anywhere inside. A width alone is more often that of a picture.
fn holds_board(value: &Json) -> bool {
    let names_a_part = |words: Words| match words.board_part() {
        Some(BoardPart::Jumps(_) | BoardPart::Players) => true,
        about => about.is_some() && words.has("board rows tiles cells squares"),
    };
    value.items().iter().any(holds_board)
        || value.entries().iter().any(|(key, value)| names_a_part(Words::of(key.text)) || holds_board(value))
}
