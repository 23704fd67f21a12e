//! Finds the board in a JSON document: pairs, maps, objects, tiles or a matrix, at the top or under telling keys.

mod players;
mod value;

use std::collections::HashMap;

use value::{Entry, Shape, Value};

use super::draft::{Claim, Draft};
use super::record::{self, Field};
use super::token::Token;
use super::words::{Heading, Kind, Role, Topic, Words};
use super::{Format, Read, fault, matrix, refuse};
use crate::diagnostic::{count, quoted};
use crate::source::{Span, Spanned};
use crate::syntax::{JumpKind, Number};

/// A larger `width` or `height` is that of a picture of the board.
const WIDEST: i64 = 100;

/// The text from its first bracket on, if it is JSON, perhaps after `board =`.
pub(super) fn beginning(whole: Token) -> Option<Token> {
    let text = value::skip_space(whole);
    let is_name = |name: &str| name.chars().all(|character| character.is_alphanumeric() || " _:[]".contains(character));
    let assigned = text.text.split_once('=').filter(|(name, _)| is_name(name));
    let value = assigned.map_or(text, |(name, _)| value::skip_space(text.after(name.len() + 1)));
    let first_line = value.text.lines().next()?.trim_end();
    // `[Snakes]` heads a section of a text file, and `[-1 -1 3]` is a row of one.
    let inside = first_line.trim_matches(['[', ']']);
    let is_text = first_line.ends_with(']') && !inside.is_empty() && !inside.contains([',', '{', '"']);
    let assigns_again = assigned.is_some() && value.text.contains('=');
    (value.text.starts_with(['[', '{']) && !is_text && !assigns_again).then_some(value)
}

pub(super) fn read(text: Token, format: Option<Format>, draft: &mut Draft) -> Read {
    let root = value::parse(text)?;
    let mut reader =
        Reader { draft, format, lists: HashMap::new(), counts: vec![], unnamed: vec![], headings: HashMap::new() };
    let earlier = reader.draft.jumps.len();
    reader.collection(&root, None)?;
    let Reader { unnamed, counts, .. } = &mut reader;
    let (unnamed, counts) = (std::mem::take(unnamed), std::mem::take(counts));
    let has_no_jumps = reader.draft.jumps.len() == earlier && reader.draft.matrix.is_none();
    match unnamed[..] {
        [(key, only)] if has_no_jumps => {
            reader.draft.note(key.span, format!("{} is read as the jumps", quoted(key.text)));
            reader.collection(only, None)?;
        }
        [(first, _), (second, _), ..] if has_no_jumps => {
            let help = "keep one board in a file, with its jumps under `snakes` and `ladders`";
            let fault = fault("it is not clear which key holds the jumps", first.span, "this one?", help);
            return Err(Box::new(fault.label(second.span, "or this one?")));
        }
        _ => unnamed.iter().for_each(|(key, _)| reader.draft.leave_out(*key)),
    }
    for (kind, stated) in counts {
        let given = draft.jumps[earlier..].iter().filter(|jump| jump.direction() == kind).count();
        if given as i64 != stated.value {
            let message = format!("the count is {}, but the file has {given}", count(stated.value, kind.name()));
            return refuse(
                message,
                stated.span,
                "the count",
                "list every jump with its two ends, or correct the count",
            );
        }
    }
    Ok(())
}

struct Reader<'r, 'a> {
    draft: &'r mut Draft,
    format: Option<Format>,
    /// The key of each list that was read. One that comes again belongs to a second board.
    lists: HashMap<&'a str, Span>,
    counts: Vec<(JumpKind, Number)>,
    /// What could be jumps, under keys that do not say so.
    unnamed: Vec<(Token<'a>, &'r Value<'a>)>,
    /// The same few keys come up in every record.
    headings: HashMap<&'a str, Heading>,
}

fn numbers(list: &Value) -> Option<Vec<Number>> {
    matches!(list.shape, Shape::List(_)).then(|| list.items().iter().map(|item| item.scalar()?.number()).collect())?
}

fn ends_not_named(jump: &Value) -> Read {
    refuse(
        "these keys do not name the two ends of a jump",
        jump.token.span,
        "not understood",
        "call them `from` and `to`",
    )
}

fn is_map(value: &Value) -> bool {
    value.entries().iter().any(|(key, _)| key.number().is_some())
}

impl<'r, 'a> Reader<'r, 'a> {
    fn heading(&mut self, key: Token<'a>) -> Heading {
        *self.headings.entry(key.text).or_insert_with(|| Words::of(key.text).heading())
    }

    /// Whether an object describes one jump or cell, rather than holding lists of them.
    fn is_record(&mut self, value: &Value<'a>) -> bool {
        let holds_a_list = |(key, value): &Entry| {
            let is_list = matches!(value.shape, Shape::List(_)) && !Words::of(key.text).has("action actions");
            is_map(value) || is_list && matches!(Words::of(key.text).topic(), Some(Topic::Jumps(_) | Topic::Cells))
        };
        let mut roles = value.entries().iter().filter(|(_, value)| numbers(value).is_none_or(|list| list.len() < 3));
        roles.any(|&(key, _)| !matches!(self.heading(key).role, Role::Unknown | Role::Decoration))
            && !is_map(value)
            && !value.entries().iter().any(holds_a_list)
    }

    fn has_two_ends(&mut self, value: &Value<'a>) -> bool {
        let roles: Vec<Role> = value.entries().iter().map(|&(key, _)| self.heading(key).role).collect();
        roles.iter().any(|role| role.is_origin())
            && roles.iter().any(|role| role.is_destination())
            && self.is_record(value)
    }

    /// Something that is known to hold the board, or a part of it.
    fn collection(&mut self, value: &'r Value<'a>, claim: Option<Claim>) -> Read {
        match &value.shape {
            Shape::Scalar => self.pair(&value.token.words(), value.token.span, claim),
            Shape::List(items) => self.list(value, items, claim),
            Shape::Object(entries) if is_map(value) => {
                entries.iter().try_for_each(|entry| self.map_entry(entry, claim))
            }
            Shape::Object(entries)
                if claim.is_some() && self.has_two_ends(value) && numbers(&entries[0].1).is_none() =>
            {
                self.record(value, None, claim)
            }
            Shape::Object(entries) => self.object(entries, claim),
        }
    }

    fn list(&mut self, list: &'r Value<'a>, items: &'r [Value<'a>], claim: Option<Claim>) -> Read {
        if let Some(flat) = numbers(list).filter(|flat| !flat.is_empty()) {
            if claim.is_none() && flat.len() != 2 || flat.len() % 2 == 1 {
                let help = "write each jump as a pair, `[40, 7]`, or each row of a matrix in its own brackets";
                return refuse(
                    "this list of numbers does not say which cell leads to which",
                    list.token.span,
                    "no pairs",
                    help,
                );
            }
            flat.chunks(2).for_each(|pair| self.draft.add(pair[0], pair[1], claim));
            return Ok(());
        }
        let rows = items.iter().map(|item| Some(Spanned { value: numbers(item)?, span: item.token.span }));
        let is_matrix = |rows: &Vec<matrix::Row>| match self.format {
            Some(format) => {
                format == Format::Matrix || rows.iter().any(|row| row.value.len() > 2) && matrix::is_meant(rows)
            }
            None => matrix::is_meant(rows),
        };
        if let Some(rows) = rows.collect::<Option<Vec<_>>>().filter(|rows| claim.is_none() && is_matrix(rows)) {
            return matrix::read(&rows, list.token.span, self.draft);
        }
        for (index, item) in (1..).zip(items) {
            match &item.shape {
                Shape::List(parts) => match parts.iter().map(Value::scalar).collect::<Option<Vec<_>>>() {
                    Some(parts) => self.pair(&parts, item.token.span, claim)?,
                    None if numbers(&parts[0]).is_some() && parts.len() == 2 && claim.is_some() => {
                        let help = "write the number of each cell, as in `[40, 7]`";
                        return refuse(
                            "these ends are not numbers of cells",
                            item.token.span,
                            "rows and columns?",
                            help,
                        );
                    }
                    None => self.list(item, parts, claim)?,
                },
                Shape::Object(entries)
                    if self.is_record(item)
                        || items.len() > 1
                            && entries.iter().all(|&(key, _)| {
                                key.number().is_none() && self.heading(key).role == Role::Decoration
                            }) =>
                {
                    self.record(item, Some(Spanned { value: index, span: item.token.span }), claim)?;
                }
                Shape::Object(entries) if claim.is_some() && !entries.is_empty() && !is_map(item) => {
                    return ends_not_named(item);
                }
                Shape::Scalar if item.token.is_blank() => {}
                _ => self.collection(item, claim)?,
            }
        }
        Ok(())
    }

    /// Two cells, perhaps with a word for the kind.
    fn pair(&mut self, parts: &[Token], span: Span, mut claim: Option<Claim>) -> Read {
        let mut ends = vec![];
        for part in parts {
            match part.number().is_none().then(|| Words::of(part.text).kind()) {
                Some(Kind::Jump(kind)) => claim = Some(Claim::Word(kind, part.span)),
                _ => ends.push(part.expect_number()?),
            }
        }
        let [from, to] = ends[..] else {
            let label = format!("this has {}", count(ends.len(), "number"));
            return refuse("a jump has two ends", span, label, "write it as `[from, to]`; a matrix must be square");
        };
        self.draft.add(from, to, claim);
        Ok(())
    }

    fn map_entry(&mut self, (key, value): &'r Entry<'a>, claim: Option<Claim>) -> Read {
        let cell = key.expect_number()?;
        match (value.scalar(), value.items()) {
            (Some(to), _) if to.is_blank() && claim.is_none() => self.draft.plain.push(cell),
            (Some(to), _) | (None, &[Value { token: to, shape: Shape::Scalar }]) => {
                self.draft.add(cell, to.expect_number()?, claim)
            }
            _ if self.is_record(value) => {
                let mut fields =
                    vec![Field { heading: Heading { role: Role::Id, kind: None }, name: *key, value: *key }];
                self.flatten(value, None, &mut fields);
                record::read(&fields, claim, self.draft)?;
            }
            _ => self.collection(value, claim)?,
        }
        Ok(())
    }

    /// `position` is the record's place in its list, which is the cell of a tile that names none.
    fn record(&mut self, value: &Value<'a>, position: Option<Number>, claim: Option<Claim>) -> Read {
        let mut fields = vec![];
        self.flatten(value, None, &mut fields);
        if claim.is_some() && !fields.iter().any(|field| field.heading.role.is_place()) {
            return ends_not_named(value);
        }
        let names_a_cell = |field: &Field| field.heading.role.is_origin() || field.heading.role == Role::Id;
        match position.filter(|_| claim.is_none() && !fields.iter().any(names_a_cell)) {
            Some(position) => {
                self.draft.note(position.span, "these tiles have no numbers, and are counted from 1");
                let text = position.value.to_string();
                let (heading, token) =
                    (Heading { role: Role::Cell, kind: None }, Token { text: &text, span: position.span });
                let mut fields = fields;
                fields.push(Field { heading, name: token, value: token });
                record::read(&fields, claim, self.draft)
            }
            None => record::read(&fields, claim, self.draft),
        }
    }

    /// The values of a record, with those of the objects in it: `"action": {"destination": 4}`, `"to": {"id": 4}`.
    fn flatten(&mut self, record: &Value<'a>, outer: Option<Heading>, fields: &mut Vec<Field<'a>>) {
        for (name, value) in record.entries() {
            let mut heading = self.heading(*name);
            if let Some(outer) = outer {
                heading.kind = heading.kind.or(outer.kind);
                heading.role = match heading.role {
                    Role::Cell | Role::Id if outer.role.is_place() || outer.role == Role::Next => outer.role,
                    Role::Cell => Role::To,
                    Role::Id => Role::Decoration,
                    role => role,
                };
            }
            let before = fields.len();
            match &value.shape {
                _ if heading.role == Role::Decoration => {}
                Shape::Scalar => fields.push(Field { heading, name: *name, value: value.token.trim() }),
                Shape::Object(_) => self.flatten(value, Some(heading), fields),
                Shape::List(items) => items.iter().for_each(|item| self.flatten(item, Some(heading), fields)),
            }
            let is_unread = fields.len() == before && value.items().len() + value.entries().len() > 0;
            if is_unread && !matches!(heading.role, Role::Decoration | Role::Cell | Role::Next) {
                fields.push(Field { heading, name: *name, value: value.token });
            }
        }
    }

    /// An object whose keys name the parts of a board.
    fn object(&mut self, entries: &'r [Entry<'a>], claim: Option<Claim>) -> Read {
        let mut columns = vec![];
        for (key, value) in entries {
            let (topic, heading) = (Words::of(key.text).topic(), self.heading(*key));
            let inner = heading.kind.map(|kind| Claim::Word(kind, key.span)).or(claim);
            let flat = numbers(value);
            match (topic, value.scalar()) {
                (_, Some(scalar)) if scalar.is_blank() && scalar.text != "false" => {}
                (Some(Topic::Players), None) => players::read(*key, value, self.draft)?,
                (Some(Topic::Jumps(Some(kind))), Some(stated)) => self.counts.push((kind, stated.expect_number()?)),
                (Some(topic), Some(scalar)) => {
                    let stated: Option<Vec<Number>> = scalar.words().iter().map(|word| word.number()).collect();
                    let is_in_pixels = |stated: &[Number]| {
                        Words::of(key.text).has("width height") && stated.iter().any(|side| side.value > WIDEST)
                    };
                    if !stated.is_some_and(|stated| !is_in_pixels(&stated) && self.draft.measure(topic, &stated)) {
                        self.draft.leave_out(*key);
                    }
                }
                (Some(Topic::Cells), None)
                    if flat.as_ref().is_some_and(|sides| self.draft.measure(Topic::Cells, sides)) => {}
                (Some(Topic::Jumps(_) | Topic::Cells), None) => self.named_list(*key, value, inner)?,
                _ if heading.role.is_place() && flat.is_some() => columns.push((heading, *key, value)),
                _ if matches!(heading.role, Role::Decoration | Role::Id) => {}
                (Some(_), _) | (_, Some(_)) => self.draft.leave_out(*key),
                (None, None) if claim.is_some() => self.list_item(value, claim)?,
                (None, None) => self.unknown(*key, value)?,
            }
        }
        self.columns(&columns, claim)
    }

    /// A jump that has a name for its key: `"s1": [40, 7]`.
    fn list_item(&mut self, value: &'r Value<'a>, claim: Option<Claim>) -> Read {
        if self.is_record(value) { self.record(value, None, claim) } else { self.collection(value, claim) }
    }

    fn named_list(&mut self, key: Token<'a>, value: &'r Value<'a>, claim: Option<Claim>) -> Read {
        let is_a_wrapper = matches!(value.shape, Shape::Object(_)) && !is_map(value) && claim.is_none();
        if !is_a_wrapper && let Some(first) = self.lists.insert(key.text, key.span) {
            let fault = fault(
                "this file holds more than one board",
                key.span,
                "a second list",
                "put each board in a file of its own",
            );
            return Err(Box::new(fault.label(first, "the first")));
        }
        let plain = self.draft.plain.len();
        self.collection(value, claim)?;
        self.draft.has_list |=
            self.draft.plain.len() > plain || value.items().is_empty() && value.entries().is_empty() && !is_a_wrapper;
        Ok(())
    }

    fn unknown(&mut self, key: Token<'a>, value: &'r Value<'a>) -> Read {
        let could_be_a_jump =
            |item: &Value<'a>| numbers(item).is_some_and(|ends| ends.len() > 1) || self.has_two_ends(item);
        if is_map(value) || value.items().iter().any(could_be_a_jump) {
            self.unnamed.push((key, value));
        } else if holds_board(value) {
            match &value.shape {
                Shape::List(items) => items.iter().try_for_each(|item| self.object(item.entries(), None))?,
                _ => self.object(value.entries(), None)?,
            }
        } else if value.items().len() + value.entries().len() > 0 {
            self.draft.leave_out(key);
        }
        Ok(())
    }

    /// Lists that run side by side: `"heads": [40, 77], "tails": [7, 31]`.
    fn columns(&mut self, columns: &[(Heading, Token<'a>, &Value<'a>)], claim: Option<Claim>) -> Read {
        for kind in [Some(JumpKind::Snake), Some(JumpKind::Ladder), None] {
            let lists: Vec<_> = columns.iter().filter(|(heading, ..)| heading.kind == kind).collect();
            let Some(&&(_, first_key, first)) = lists.first() else { continue };
            if let Some((_, key, odd)) = lists.iter().find(|(.., list)| list.items().len() != first.items().len()) {
                let fault = fault(
                    "these lists differ in length",
                    key.span,
                    count(odd.items().len(), "cell"),
                    "give each jump both ends",
                );
                return Err(Box::new(fault.label(first_key.span, count(first.items().len(), "cell"))));
            }
            for index in 0..first.items().len() {
                let field = |&&(heading, name, list): &&(_, _, &Value<'a>)| Field {
                    heading,
                    name,
                    value: list.items()[index].token.trim(),
                };
                record::read(&lists.iter().map(field).collect::<Vec<_>>(), claim, self.draft)?;
            }
        }
        Ok(())
    }
}

/// Whether jumps or a size are named anywhere inside. A width alone is more often that of a picture.
fn holds_board(value: &Value) -> bool {
    let names_a_part = |key: &Token| {
        let words = Words::of(key.text);
        matches!(words.topic(), Some(Topic::Jumps(_) | Topic::Players))
            || words.topic().is_some() && words.has("board rows tiles cells squares")
    };
    value.items().iter().any(holds_board)
        || value.entries().iter().any(|(key, value)| names_a_part(key) || holds_board(value))
}
