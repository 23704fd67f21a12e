//! One row under a header, or one JSON object: named values that describe a jump, several, or a plain cell.

use super::{
    BoardPart, DeclaredKind, Draft, Field, Grouping, Heading, KindWord, Read, Role, Snippet, Words, faults, refuse,
};
use crate::source::Spanned;
use crate::syntax::{JumpKind, Number};

/// `list` is the kind of the list that the record is in.
pub(super) fn read(fields: &[Field], list: Option<DeclaredKind>, draft: &mut Draft) -> Read {
    read_beside(fields, &[], list, draft)
}

/// `unread` are the record's other fields, which give no jump.
pub(super) fn read_beside(fields: &[Field], unread: &[Field], list: Option<DeclaredKind>, draft: &mut Draft) -> Read {
    // A sheet may have snakes and ladders side by side, so a role that comes again begins another jump.
    let (mut groups, mut shared): (Vec<Vec<Field>>, Vec<Field>) = (vec![vec![]], vec![]);
    for &field in fields {
        let Heading { role, kind } = field.heading;
        let clashes = |other: &Field| {
            other.heading.role == role || kind.zip(other.heading.kind).is_some_and(|(one, other)| one != other)
        };
        match groups.last_mut() {
            // `"snake": true` names the kind.
            _ if field.value.is_one_of("true yes") && kind.is_some() => {
                shared.push(Field::implied(Role::Kind, field.name))
            }
            _ if !role.is_place() || role == Role::Cell && kind.is_none() => shared.push(field),
            Some(group) if !group.iter().any(clashes) => group.push(field),
            _ => groups.push(vec![field]),
        }
    }
    let (before, is_empty) = (draft.jumps.len(), |group: &Vec<Field>| group.iter().all(|field| field.value.is_blank()));
    let mut filled = groups.iter().filter(|group| !is_empty(group)).peekable();
    let lone_cell = groups.first().filter(|_| filled.peek().is_none());
    filled.chain(lone_cell).try_for_each(|own| JumpRecord { own, shared: &shared }.read(list, draft))?;
    // Beside a cell that leads nowhere, a number could be where it leads.
    let known = || fields.iter().filter(|field| field.heading.role.is_meaningful() && draft.jumps.len() == before);
    let first_of = |role| known().filter(|field| field.heading.role == role).find_map(|field| field.value.number());
    let cell = first_of(Role::Cell).or(first_of(Role::Id)).or(known().find_map(|field| field.value.number()));
    fields.iter().chain(unread).filter(|_| cell.is_some()).for_each(|field| draft.spare.add(field, cell));
    for field in shared.iter().filter(|field| field.heading.role == Role::Unknown && !field.value.is_blank()) {
        let matters = cell.is_some() || Words::of(field.name.text).board_part().is_some();
        let own = field.value.numbers_within().pop().filter(|_| matters);
        draft.notes.pass_over(field.name, &Vec::from_iter(own.into_iter().chain(own.and(cell))), Grouping::Loose);
    }
    Ok(())
}

/// Where a jump ends. A snake's distance may be written with a minus or without.
pub(super) fn at_distance(from: Number, distance: Number, kind: Option<JumpKind>) -> Read<Number> {
    match from.value + if kind == Some(JumpKind::Snake) { -distance.value.abs() } else { distance.value } {
        ..0 => refuse("this jump leads off the board", distance.span, "too far back", "make the distance shorter"),
        value => Ok(Spanned { value, span: distance.span }),
    }
}

struct JumpRecord<'r, 'a> {
    own: &'r [Field<'a>],
    shared: &'r [Field<'a>],
}

impl<'a> JumpRecord<'_, 'a> {
    fn all(&self, role: Role) -> impl Iterator<Item = &Field<'a>> {
        self.own.iter().chain(self.shared).filter(move |field| field.heading.role == role && !field.value.is_blank())
    }

    /// The number in the first of these roles that is filled.
    fn first(&self, roles: &[Role]) -> Read<Option<Number>> {
        roles.iter().find_map(|&role| self.all(role).next()).map(|field| field.value.expect_number()).transpose()
    }

    fn read(&self, list: Option<DeclaredKind>, draft: &mut Draft) -> Read {
        let kinds = self.all(Role::Kind).map(|field| (Words::of(field.value.text).kind(), field.value));
        let vagueness = |kind| (kind == KindWord::Plain, kind == KindWord::Other, !matches!(kind, KindWord::Jump(_)));
        let kind = kinds.min_by_key(|&(kind, _)| vagueness(kind));
        let in_heading =
            self.own.iter().find_map(|field| Some(DeclaredKind::Word(field.heading.kind?, field.name.span)));
        let declared = match kind {
            Some((KindWord::Jump(kind), word)) => Some(DeclaredKind::Word(kind, word.span)),
            _ => in_heading.or(list),
        };
        if self.read_named_ends(declared, draft)? {
            return Ok(());
        }
        let has_a_column = self.own.iter().any(|field| field.heading.role == Role::From);
        let origins = [Role::From, Role::Cell, Role::Id];
        let Some(from) = self.first(&origins[..if has_a_column { 2 } else { 3 }])? else {
            let mut meaningful = self.own.iter().chain(self.shared).filter(|field| field.heading.role.is_meaningful());
            let Some(field) = meaningful.find(|field| !field.value.is_blank()) else { return Ok(()) };
            let help = "name the two ends `from` and `to`, and fill in both";
            return refuse("this jump has no cell to begin on", field.value.span, "where does it begin?", help);
        };
        let leaning = match kind {
            Some((KindWord::Class(kind), _)) => Some(kind),
            _ => declared.map(DeclaredKind::kind).or(draft.file_kind),
        };
        let is_about_a_cell = self.all(Role::From).next().is_none();
        let is_a_jump = matches!(kind, Some((KindWord::Jump(_), _))) || list.is_some();
        // A tile such as `snake tail` only marks where a jump ends.
        let is_a_landing = |word: Snippet| Words::of(word.text).has("end destination target tail top");
        let is_a_class = matches!(kind, Some((KindWord::Class(_), word)) if !is_a_landing(word));
        let leads_somewhere = |to: &Number| {
            let is_nowhere =
                to.value == 0 && kind.map_or(is_about_a_cell, |(kind, _)| !matches!(kind, KindWord::Class(_)));
            is_a_jump || !(is_nowhere || to.value == from.value || to.value == -1)
        };
        match (self.destination(from, leaning)?.filter(leads_somewhere), kind) {
            (Some(to), Some((KindWord::Class(kind), word))) if (kind == JumpKind::Snake) != (to.value < from.value) => {
                draft.notes.remark(word, "goes the other way here; the destination decides");
                draft.add(from, to, None);
            }
            (Some(to), Some((KindWord::Other | KindWord::Plain, word))) if declared.is_none() => {
                draft.notes.remark(word, "is read as a snake or a ladder, by its direction");
                draft.add(from, to, None);
            }
            (Some(to), _) => draft.add(from, to, declared),
            (None, _) if is_a_jump || is_a_class => return Err(faults::no_destination(from).into()),
            (None, Some((_, word))) if Words::of(word.text).board_part() == Some(BoardPart::Goal) => {
                draft.measure(BoardPart::Goal, &[from]);
                draft.plain.push(from);
            }
            (None, Some((KindWord::Other | KindWord::Class(_), word))) => {
                draft.notes.leave_out(word);
                draft.plain.push(from);
            }
            (None, None) if !is_about_a_cell && self.all(Role::To).next().is_none() => draft.unfinished.push(from),
            (None, _) => draft.plain.push(from),
        }
        Ok(())
    }

    fn destination(&self, from: Number, leaning: Option<JumpKind>) -> Read<Option<Number>> {
        if let Some(to) = self.first(&[Role::To])? {
            return Ok(Some(to));
        }
        let Some(distance) = self.first(&[Role::Distance])? else {
            // The last cell may name the first as its next one.
            return Ok(self.first(&[Role::Next])?.filter(|next| next.value > 1 && next.value != from.value + 1));
        };
        at_distance(from, distance, leaning).map(Some)
    }

    /// Reads `head` and `tail`, or `bottom` and `top`, if the record has them.
    fn read_named_ends(&self, declared: Option<DeclaredKind>, draft: &mut Draft) -> Read<bool> {
        let roles = [Role::Head, Role::Tail, Role::Bottom, Role::Top];
        let Some(named) = roles.into_iter().find_map(|role| self.all(role).next()) else { return Ok(false) };
        if self.all(Role::From).next().is_some() && self.all(Role::To).next().is_some() {
            return Ok(false);
        }
        let is_animal = matches!(named.heading.role, Role::Head | Role::Tail);
        let usual = if is_animal { JumpKind::Snake } else { JumpKind::Ladder };
        let kind = declared.map(DeclaredKind::kind).or(draft.file_kind).unwrap_or(usual);
        let (origin, destination) = match kind {
            JumpKind::Snake => ([Role::Head, Role::Top], [Role::Tail, Role::Bottom]),
            JumpKind::Ladder => ([Role::Bottom, Role::Tail], [Role::Top, Role::Head]),
        };
        let from = self.first(&[origin[0], origin[1], Role::From, Role::Cell])?;
        let ends = from.zip(self.first(&[destination[0], destination[1], Role::To])?);
        let Some((mut from, mut to)) = ends else { return faults::not_a_pair(named.value.span, 1) };
        // People call either end of a ladder its head.
        if is_animal && kind == JumpKind::Ladder && from.value > to.value {
            (from, to) = (to, from);
        }
        draft.add(from, to, declared.or(Some(DeclaredKind::Word(kind, from.span))));
        Ok(true)
    }
}
