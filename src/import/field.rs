//! One value of a row or of a JSON object, with what its name says of it.

use super::{Heading, Role, Snippet};

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub heading: Heading,
    /// The key, or the column's name.
    pub name: Snippet<'a>,
    pub value: Snippet<'a>,
}

impl<'a> Field<'a> {
    /// A value that has no name of its own.
    pub fn implied(role: Role, value: Snippet<'a>) -> Field<'a> {
        Field { heading: Heading { role, kind: None }, name: value, value }
    }
}
