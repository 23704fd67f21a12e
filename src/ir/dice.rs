//! Dice, and the patterns that a throw is tested against.

use std::fmt;
use std::sync::Arc;

use super::{Combine, DeckId, Site};
use crate::language::{Language, say};

pub(crate) const MAX_DICE: usize = 16;
pub(crate) const MAX_FACES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct DiceId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PatternId(pub u32);

/// One die, with at least two faces unless it stands for a deck.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Die {
    UpTo(u32),
    Listed(Arc<[u32]>),
    /// Its lowest and highest number.
    Spinner(u32, u32),
}

impl Die {
    #[inline]
    pub fn sides(&self) -> u32 {
        match self {
            Die::UpTo(sides) => *sides,
            Die::Listed(faces) => faces.len() as u32,
            Die::Spinner(low, high) => high - low + 1,
        }
    }

    /// What a side shows; sides count from 0.
    #[inline]
    pub fn face(&self, side: u32) -> u32 {
        match self {
            Die::UpTo(_) => side + 1,
            Die::Listed(faces) => faces[side as usize],
            Die::Spinner(low, _) => low + side,
        }
    }

    pub fn faces(&self) -> impl Iterator<Item = u32> {
        (0..self.sides()).map(|side| self.face(side))
    }

    pub fn has(&self, face: i64) -> bool {
        match self {
            Die::UpTo(sides) => (1..=i64::from(*sides)).contains(&face),
            Die::Listed(faces) => faces.iter().any(|&shown| i64::from(shown) == face),
            Die::Spinner(low, high) => (i64::from(*low)..=i64::from(*high)).contains(&face),
        }
    }

    pub fn is_a_spinner(&self) -> bool {
        matches!(self, Die::Spinner(..))
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Die::UpTo(sides) => write!(f, "d{sides}"),
            Die::Listed(faces) => write!(f, "d{faces:?}"),
            Die::Spinner(low, high) => write!(f, "spinner {low}..{high}"),
        }
    }
}

/// The dice of one throw: at least one, at most [`MAX_DICE`].
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    pub dice: Vec<Die>,
    pub combine: Combine,
    /// `None` for the default `d6`.
    pub site: Option<Site>,
    /// A card is drawn from this deck, which has this name. The one die then lists the value of every copy.
    pub deck: Option<(DeckId, Arc<str>)>,
}

impl Combine {
    /// The value of a throw so far, with one more face.
    #[inline]
    pub fn with(self, value: i64, face: i64) -> i64 {
        match self {
            Combine::Sum => value + face,
            Combine::Max => value.max(face),
            Combine::Min => value.min(face),
        }
    }
}

impl Dice {
    #[inline]
    pub fn value(&self, faces: &[u32]) -> i64 {
        faces[1..].iter().fold(i64::from(faces[0]), |value, &face| self.combine.with(value, i64::from(face)))
    }

    /// The lowest and highest value of a throw.
    pub fn extremes(&self) -> (i64, i64) {
        let of_one = |die: &Die| match die {
            Die::UpTo(sides) => (1, *sides),
            Die::Spinner(low, high) => (*low, *high),
            Die::Listed(faces) => {
                faces.iter().fold((u32::MAX, 0), |(low, high), &face| (low.min(face), high.max(face)))
            }
        };
        let (lowest, highest): (Vec<u32>, Vec<u32>) = self.dice.iter().map(of_one).unzip();
        (self.value(&lowest), self.value(&highest))
    }
}

/// As in a rule file.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, name)) = &self.deck {
            return f.write_str(name);
        }
        for (index, alike) in self.dice.chunk_by(|a, b| a == b && !a.is_a_spinner()).enumerate() {
            let count = if alike.len() > 1 { alike.len().to_string() } else { String::new() };
            write!(f, "{}{count}{}", if index > 0 { " and " } else { "" }, alike[0])?;
        }
        f.write_str(match self.combine {
            Combine::Sum => "",
            Combine::Max => " max",
            Combine::Min => " min",
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub throws: Throws,
    pub site: Site,
}

/// The throws that a pattern matches. Every list is sorted, so that equal patterns are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Throws {
    /// Inclusive ranges of the combined value.
    pub values: Vec<(i64, i64)>,
    pub doubles: bool,
    /// Faces that some die must show.
    pub any: Vec<i64>,
    /// Whole throws, in any order.
    pub exact: Vec<Vec<i64>>,
}

impl Pattern {
    #[inline]
    pub fn matches(&self, value: i64, faces: &[u32]) -> bool {
        let Throws { values, doubles, any, exact } = &self.throws;
        let after = values.partition_point(|&(low, _)| low <= value);
        after > 0 && value <= values[after - 1].1
            || *doubles && faces.len() > 1 && faces.iter().all(|&face| face == faces[0])
            || !any.is_empty() && faces.iter().any(|&face| any.binary_search(&face.into()).is_ok())
            || !exact.is_empty() && is_among(exact, faces)
    }
}

fn is_among(throws: &[Vec<i64>], faces: &[u32]) -> bool {
    let mut sorted = [0; MAX_DICE];
    let sorted = &mut sorted[..faces.len()];
    sorted.iter_mut().zip(faces).for_each(|(slot, &face)| *slot = i64::from(face));
    sorted.sort_unstable();
    throws.binary_search_by(|throw| throw.as_slice().cmp(sorted)).is_ok()
}

impl Pattern {
    /// `1, 4 to 6 or doubles`.
    pub fn in_words(&self, language: Language) -> String {
        let Throws { values, doubles, any, exact } = &self.throws;
        let values = values.iter().flat_map(|&(first, last)| match last.abs_diff(first) {
            0 | 1 => (first..=last).map(|value| value.to_string()).collect(),
            _ => vec![say!(language, "range", first, last)],
        });
        let exact = exact.iter().map(|faces| faces.iter().map(i64::to_string).collect::<Vec<_>>().join("+"));
        let any = any.iter().map(|face| say!(language, "on-any-die", face));
        language.any_of(values.chain(doubles.then(|| say!(language, "doubles"))).chain(any).chain(exact))
    }
}

/// In English.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Language::ENGLISH))
    }
}
