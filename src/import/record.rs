//! One row under a header, or one JSON object: named values that describe a jump, several, or a plain cell.

use super::draft::{Claim, Draft};
use super::token::Token;
use super::words::{Heading, Kind, Role, Words};
use super::{Read, refuse};
use crate::diagnostic::quoted;
use crate::source::Spanned;
use crate::syntax::{JumpKind, Number};

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub heading: Heading,
    /// The key, or the column's name.
    pub name: Token<'a>,
    pub value: Token<'a>,
}

/// `list` is the kind of the list that the record is in.
pub(super) fn read(fields: &[Field], list: Option<Claim>, draft: &mut Draft) -> Read {
    // A sheet may have snakes and ladders side by side, so a role that comes again begins another jump.
    let (mut groups, mut shared): (Vec<Vec<Field>>, Vec<Field>) = (vec![vec![]], vec![]);
    for &field in fields {
        let Heading { role, kind } = field.heading;
        let clashes = |other: &Field| {
            other.heading.role == role || kind.zip(other.heading.kind).is_some_and(|(one, other)| one != other)
        };
        let is_flag = ["true", "yes"].iter().any(|flag| flag.eq_ignore_ascii_case(field.value.text));
        match groups.last_mut() {
            // `"snake": true` names the kind.
            _ if is_flag && kind.is_some() => {
                shared.push(Field { heading: Heading { role: Role::Kind, kind }, value: field.name, ..field });
            }
            _ if role == Role::Unknown && !field.value.is_blank() => draft.leave_out(field.name),
            _ if !role.is_place() || role == Role::Cell && kind.is_none() => shared.push(field),
            Some(group) if !group.iter().any(clashes) => group.push(field),
            _ => groups.push(vec![field]),
        }
    }
    let is_filled = |group: &Vec<Field>| group.iter().any(|field| !field.value.is_blank());
    if groups.iter().any(is_filled) {
        groups.retain(is_filled);
    } else {
        groups.truncate(1);
    }
    groups.iter().try_for_each(|own| Record { own, shared: &shared }.read(list, draft))
}

/// Where a jump ends. A snake's distance may be written with a minus or without.
pub(super) fn at_distance(from: Number, distance: Number, kind: Option<JumpKind>) -> Read<Number> {
    let step = if kind == Some(JumpKind::Snake) { -distance.value.abs() } else { distance.value };
    if from.value + step < 0 {
        return refuse("this jump leads off the board", distance.span, "too far back", "make the distance shorter");
    }
    Ok(Spanned { value: from.value + step, span: distance.span })
}

struct Record<'r, 'a> {
    own: &'r [Field<'a>],
    shared: &'r [Field<'a>],
}

impl<'a> Record<'_, 'a> {
    fn all(&self, role: Role) -> impl Iterator<Item = &Field<'a>> {
        self.own.iter().chain(self.shared).filter(move |field| field.heading.role == role && !field.value.is_blank())
    }

    fn number(&self, role: Role) -> Read<Option<Number>> {
        self.all(role).next().map(|field| field.value.expect_number()).transpose()
    }

    fn kind(&self) -> Option<(Kind, Token<'a>)> {
        let kinds = self.all(Role::Kind).map(|field| (Words::of(field.value.text).kind(), field.value));
        kinds.min_by_key(|(kind, _)| match kind {
            Kind::Jump(_) => 0,
            Kind::Class(_) => 1,
            Kind::Other => 2,
            Kind::Plain => 3,
        })
    }

    fn read(&self, list: Option<Claim>, draft: &mut Draft) -> Read {
        let kind = self.kind();
        let in_heading = self.own.iter().find_map(|field| Some(Claim::Word(field.heading.kind?, field.name.span)));
        let claim = match kind {
            Some((Kind::Jump(kind), word)) => Some(Claim::Word(kind, word.span)),
            _ => in_heading.or(list),
        };
        if self.read_named_ends(claim, draft)? {
            return Ok(());
        }
        let from = match self.number(Role::From)? {
            Some(from) => Some(from),
            None if self.own.iter().any(|field| field.heading.role == Role::From) => self.number(Role::Cell)?,
            None => self.number(Role::Cell)?.map_or_else(|| self.number(Role::Id), |cell| Ok(Some(cell)))?,
        };
        let Some(from) = from else {
            let Some(field) = self.own.iter().chain(self.shared).find(|field| !field.value.is_blank()) else {
                return Ok(());
            };
            let help = "name the two ends `from` and `to`, and fill in both";
            return refuse("this jump has no cell to begin on", field.value.span, "where does it begin?", help);
        };
        let leaning = match kind {
            Some((Kind::Class(kind), _)) => Some(kind),
            _ => claim.map(Claim::kind).or(draft.file_kind),
        };
        let is_about_a_cell = self.all(Role::From).next().is_none();
        let is_a_jump = matches!(kind, Some((Kind::Jump(_), _))) || list.is_some();
        let is_a_class = matches!(kind, Some((Kind::Class(_), word)) if !Words::of(word.text).is_a_landing());
        let leads_somewhere = |to: &Number| {
            let is_nowhere =
                to.value == 0 && !matches!(kind, Some((Kind::Class(_), _))) && (is_about_a_cell || kind.is_some());
            is_a_jump || !(is_nowhere || to.value == from.value || to.value == -1)
        };
        match (self.destination(from, leaning)?.filter(leads_somewhere), kind) {
            (Some(to), Some((Kind::Class(kind), word))) if (kind == JumpKind::Snake) != (to.value < from.value) => {
                draft
                    .note(word.span, format!("{} goes the other way here; the destination decides", quoted(word.text)));
                draft.add(from, to, None);
            }
            (Some(to), Some((Kind::Other | Kind::Plain, word))) if claim.is_none() => {
                draft
                    .note(word.span, format!("{} is read as a snake or a ladder, by its direction", quoted(word.text)));
                draft.add(from, to, None);
            }
            (Some(to), _) => draft.add(from, to, claim),
            (None, _) if is_a_jump || is_a_class => {
                let help = "give the cell that it leads to as `to`, or how far it goes as `distance`";
                return refuse(
                    format!("the jump from {} has no destination", from.value),
                    from.span,
                    "only one end",
                    help,
                );
            }
            (None, Some((Kind::Other | Kind::Class(_), word))) => {
                draft.leave_out(word);
                draft.plain.push(from);
            }
            (None, None) if !is_about_a_cell && self.all(Role::To).next().is_none() => draft.unfinished.push(from),
            (None, _) => draft.plain.push(from),
        }
        Ok(())
    }

    fn destination(&self, from: Number, leaning: Option<JumpKind>) -> Read<Option<Number>> {
        if let Some(to) = self.number(Role::To)? {
            return Ok(Some(to));
        }
        let Some(distance) = self.number(Role::Distance)? else {
            // The last cell may name the first as its next one.
            return Ok(self.number(Role::Next)?.filter(|next| next.value > 1 && next.value != from.value + 1));
        };
        at_distance(from, distance, leaning).map(Some)
    }

    /// Reads `head` and `tail`, or `bottom` and `top`, if the record has them.
    fn read_named_ends(&self, claim: Option<Claim>, draft: &mut Draft) -> Read<bool> {
        let roles = [Role::Head, Role::Tail, Role::Bottom, Role::Top];
        let Some(named) = roles.into_iter().find_map(|role| self.all(role).next()) else { return Ok(false) };
        if self.all(Role::From).next().is_some() && self.all(Role::To).next().is_some() {
            return Ok(false);
        }
        let first_of = |roles: &[Role]| roles.iter().find_map(|&role| self.all(role).next());
        let is_animal = matches!(named.heading.role, Role::Head | Role::Tail);
        let usual = if is_animal { JumpKind::Snake } else { JumpKind::Ladder };
        let kind = claim.map(Claim::kind).or(draft.file_kind).unwrap_or(usual);
        let (origin, destination) = match kind {
            JumpKind::Snake => ([Role::Head, Role::Top], [Role::Tail, Role::Bottom]),
            JumpKind::Ladder => ([Role::Bottom, Role::Tail], [Role::Top, Role::Head]),
        };
        let origin = first_of(&origin).or(first_of(&[Role::From, Role::Cell]));
        let Some((from, to)) = origin.zip(first_of(&destination).or(first_of(&[Role::To]))) else {
            return refuse("this jump has only one end", named.value.span, "where is the other?", "fill in both ends");
        };
        let (mut from, mut to) = (from.value.expect_number()?, to.value.expect_number()?);
        // People call either end of a ladder its head.
        if is_animal && kind == JumpKind::Ladder && from.value > to.value {
            (from, to) = (to, from);
        }
        draft.add(from, to, claim.or(Some(Claim::Word(kind, from.span))));
        Ok(true)
    }
}
