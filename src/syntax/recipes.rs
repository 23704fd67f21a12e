//! The recipes in `data/recipes.json`, and the search for the one that is nearest to a line of plain English.
//!
//! A line is compared with a recipe's title and its other wordings, whose numbers stand for any others.
//! `tests/suite/docs.rs` checks that the cookbook shows the same recipes.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use super::JumpKind;
use super::repair::{ParseMode, parse_error};
use super::token::{TokenKind, tokens};
use super::vocabulary::{number_in, synonym};

/// A longer line is not one rule.
const LONGEST_LINE: usize = 200;
/// The share of a line that a recipe must account for, and of one of its wordings that the line must.
const LEAST_EXPLAINED: f64 = 0.6;
const LEAST_SAID: f64 = 0.55;
/// A number counts for as much as a fairly common word, and for less if it only stands in another's place.
const NUMBER_WEIGHT: f64 = 2.0;
const OTHER_NUMBER: f64 = 0.7;

#[rustfmt::skip]
const SMALL_WORDS: &[&str] = &[
    "a", "an", "the", "you", "your", "we", "our", "us", "i", "they", "their", "them", "it", "its", "he", "she", "his",
    "her", "is", "are", "be", "on", "at", "to", "of", "for", "in", "by", "with", "and", "or", "if", "when", "then",
    "that", "this", "some", "too", "s", "do", "does", "will", "can", "should", "must", "have", "has", "get", "gets", "give", "gives", "earn", "earns", "make", "makes", "means", "use", "please", "rule", "allow",
    "player", "players", "go", "goes", "from", "there", "play", "playing",
];
const COUNTED: &[&str] = &["snakes", "ladders", "chutes", "players", "times"];
const NEGATIONS: &[&str] = &["no", "not", "never", "without", "cannot", "cant", "dont", "doesnt", "nobody", "off"];

/// What a line or a wording says, in no order.
#[derive(Default)]
struct Phrasing {
    stems: BTreeSet<String>,
    /// In order; `1 or 6` and `1 to 3` are one list each.
    numbers: Vec<Vec<u32>>,
    /// How many of them are no cell or roll, as in `2 snakes`, `player 1` and `three sixes`.
    counts: usize,
    ends_in_a_number: bool,
    is_negated: bool,
}

impl Phrasing {
    fn of(text: &str) -> Phrasing {
        let (mut said, mut in_a_list) = (Phrasing::default(), false);
        let text = text.to_lowercase().replace("n't", "nt").replace("n’t", "nt").replace(',', " and ");
        let (mut previous, mut range_from) = ("", None);
        for word in text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()) {
            let number = ["", "es", "s"].iter().find_map(|plural| number_in(word.strip_suffix(plural)?));
            match (number, said.numbers.last_mut()) {
                (Some(number), Some(list)) if in_a_list => list.push(number),
                (Some(last), Some(list))
                    if let Some(first) = range_from.filter(|&first| first < last && last - first < 20) =>
                {
                    list.extend(first + 1..=last)
                }
                (Some(number), _) => said.numbers.push(vec![number]),
                // "Bounce off" denies nothing, but "bounce: off" does.
                _ if NEGATIONS.contains(&word) => said.is_negated |= word != "off" || text.trim_end().ends_with(word),
                _ if SMALL_WORDS.contains(&word) => {}
                _ => drop(said.stems.insert(stem(word))),
            }
            in_a_list = matches!(word, "and" | "or") && number_in(previous).is_some() || in_a_list && word == "a";
            let is_counted = COUNTED.contains(&word) || number.is_some() && number_in(word).is_none();
            said.counts +=
                usize::from(is_counted && number_in(previous).is_some() || previous == "player" && number.is_some());
            (said.ends_in_a_number, range_from) = (number.is_some(), number_in(previous).filter(|_| word == "to"));
            previous = word;
        }
        said
    }
}

/// What `bounce`, `bounces` and `bouncing` have in common, or `throws` and `roll`.
fn stem(word: &str) -> String {
    let cut = |ending| word.strip_suffix(ending).filter(|stem| stem.len() > 2);
    let bare = ["ing", "ed", "ly", "s"].into_iter().find_map(cut).unwrap_or(word);
    let usual = [word, bare, &format!("{bare}e")].into_iter().find_map(synonym).unwrap_or(bare);
    let mut letters: Vec<char> = usual.trim_end_matches(['e', 's']).chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

/// The `&str` fields are borrowed from the JSON, so they can have no escapes in them.
#[derive(serde::Deserialize)]
pub(crate) struct Recipe {
    /// The heading that its switch stands under in the studio.
    pub section: &'static str,
    pub title: &'static str,
    /// What only one rule of a game can decide, besides its settings. It may be the keyword of a setting.
    pub decides: Option<&'static str>,
    /// Other ways to say the title.
    pub wordings: Vec<String>,
    pub statements: Vec<String>,
    /// More statements, which make the rule work on the classic board.
    pub fittings: Vec<&'static str>,
    /// Of the wordings and the title.
    #[serde(skip)]
    phrasings: Vec<Phrasing>,
    /// The stems of the phrasings and of the statements.
    #[serde(skip)]
    stems: BTreeSet<String>,
}

pub(crate) static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
    let mut recipes: Vec<Recipe> =
        serde_json::from_str(include_str!("../../data/recipes.json")).expect("the recipes are well formed");
    for Recipe { title, wordings, statements, phrasings, stems, .. } in &mut recipes {
        *phrasings = wordings.iter().map(String::as_str).chain([*title]).map(Phrasing::of).collect();
        *stems = Phrasing::of(&statements.join(" ")).stems;
        stems.extend(phrasings.iter().flat_map(|said| said.stems.clone()));
    }
    recipes
});

/// A word counts for more, the fewer recipes have it.
fn weight(stem: &String) -> f64 {
    static RECIPES_WITH: LazyLock<HashMap<&String, usize>> = LazyLock::new(|| {
        let mut counts = HashMap::new();
        RECIPES.iter().flat_map(|recipe| &recipe.stems).for_each(|stem| *counts.entry(stem).or_default() += 1);
        counts
    });
    (1.0 + RECIPES.len() as f64 / RECIPES_WITH.get(stem).map_or(2, |&recipes| recipes.max(2)) as f64).ln()
}

impl Phrasing {
    /// How much of this is among some stems and in the other's numbers, by weight.
    fn share_in(&self, stems: &BTreeSet<String>, other: &Phrasing) -> f64 {
        let stand_in = if self.numbers.len() == other.numbers.len() { OTHER_NUMBER } else { 0.0 };
        let numbers: f64 =
            self.numbers.iter().map(|list| if other.numbers.contains(list) { 1.0 } else { stand_in }).sum();
        let found = self.stems.intersection(stems).map(weight).sum::<f64>() + NUMBER_WEIGHT * numbers;
        found / (self.stems.iter().map(weight).sum::<f64>() + NUMBER_WEIGHT * self.numbers.len() as f64)
    }
}

pub(super) struct NearestRecipe {
    pub title: &'static str,
    /// With the line's numbers, if the recipe has a place for each.
    pub statements: Vec<String>,
    /// The line has the very words of this recipe and of no other, and gives every number that the recipe needs.
    pub is_certain: bool,
}

pub(super) fn nearest(line: &str) -> Option<NearestRecipe> {
    let is_english = |character: char| character.is_alphanumeric() || " \t,.:!?'’-*=()".contains(character);
    if line.len() > LONGEST_LINE || !line.chars().all(is_english) {
        return None;
    }
    let numbering = line.split_once(['.', ')']).filter(|(number, _)| number_in(number).is_some());
    let line = Phrasing::of(numbering.map_or(line, |(_, rest)| rest));
    let mut near: Vec<(f64, &Recipe, &Phrasing)> = vec![];
    for recipe in RECIPES.iter() {
        let is_related = |wording: &&Phrasing| {
            (wording.is_negated, wording.counts) == (line.is_negated, line.counts)
                && !wording.stems.is_disjoint(&line.stems)
        };
        for wording in recipe.phrasings.iter().filter(is_related) {
            let (explained, said) = (line.share_in(&recipe.stems, wording), wording.share_in(&line.stems, &line));
            if explained >= LEAST_EXPLAINED && said >= LEAST_SAID {
                near.push(((explained + line.share_in(&wording.stems, wording)) * said, recipe, wording));
            }
        }
    }
    let is_same = |wording: &Phrasing| wording.stems == line.stems && wording.numbers.len() == line.numbers.len();
    let is_in_order = |wording: &Phrasing| is_same(wording) && wording.ends_in_a_number == line.ends_in_a_number;
    near.sort_by(|a, b| {
        is_same(b.2).cmp(&is_same(a.2)).then(is_in_order(b.2).cmp(&is_in_order(a.2))).then(b.0.total_cmp(&a.0))
    });
    let &(_, recipe, wording) = near.first()?;
    // Of the recipe's wordings, one with a place for each of the line's numbers is of most use.
    let fits =
        |other: &Recipe, wording: &Phrasing| other.title == recipe.title && wording.numbers.len() == line.numbers.len();
    let wording =
        near.iter().find(|&&(_, other, wording)| fits(other, wording)).map_or(wording, |&(.., fitting)| fitting);
    let has_a_rival = near.iter().any(|&(_, other, wording)| other.title != recipe.title && is_same(wording));
    let (statements, is_complete) = with_numbers(&recipe.statements, &wording.numbers, &line.numbers)
        .unwrap_or_else(|| (recipe.statements.clone(), false));
    Some(NearestRecipe { title: recipe.title, statements, is_certain: is_complete && is_same(wording) && !has_a_rival })
}

/// The kind and the cells of the jumps that a line asks to have cleared. Only the board can tell if they are there.
pub(crate) fn jumps_to_remove(line: &str) -> Option<(JumpKind, Vec<u32>)> {
    nearest(line).filter(|recipe| recipe.statements[0].starts_with("clear "))?;
    let Phrasing { stems, numbers, .. } = Phrasing::of(line);
    let kind = [JumpKind::Snake, JumpKind::Ladder].into_iter().find(|kind| stems.contains(&stem(kind.name())))?;
    Some((kind, numbers.into_iter().next_back()?))
}

/// The statements with `wanted` for the numbers that a wording `has`, and whether no other is left but 0 and 1.
fn with_numbers(statements: &[String], has: &[Vec<u32>], wanted: &[Vec<u32>]) -> Option<(Vec<String>, bool)> {
    let old: Vec<&Vec<u32>> = has.iter().filter(|list| !wanted.contains(list)).collect();
    let new: Vec<&Vec<u32>> = wanted.iter().filter(|list| !has.contains(list)).collect();
    if old.len() != new.len() {
        return None;
    }
    let listed = |list: &[u32]| list.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    let (mut is_complete, mut placed) = (true, BTreeSet::new());
    let mut adapt = |statement: &str| {
        // A list is cut down to its first number, which then stands for it.
        let statement =
            &old.iter().fold(statement.to_string(), |text, list| text.replace(&listed(list), &listed(&list[..1])));
        let mut text = statement.clone();
        let numbers = tokens(statement).filter(|token| token.kind != TokenKind::String).filter_map(|token| {
            // The count of `dice 2d6` is a number too, and so are the faces of `dice d8`.
            if let Some(faces) = token.text.strip_prefix('d').filter(|_| statement.starts_with("dice")) {
                return Some((token.start + 1..token.end(), faces.parse().ok()?));
            }
            let digits = token.text.split('d').next()?;
            Some((token.start..token.start + digits.len(), digits.parse::<u32>().ok()?))
        });
        for (range, number) in numbers.collect::<Vec<_>>().into_iter().rev() {
            is_complete &= number < 2 || has.iter().flatten().any(|&given| given == number);
            // Only the first 1 is the wording's: a later one is as in `skip 1 turn`.
            let is_later = number == 1 && statement[..range.start].contains('1');
            if let Some(index) = old.iter().position(|list| list[0] == number).filter(|_| !is_later) {
                placed.insert(index);
                text.replace_range(range, &listed(new[index]));
            }
        }
        parse_error(&text, ParseMode::WithConstants).is_none().then_some(text)
    };
    let statements = statements.iter().map(|statement| adapt(statement)).collect::<Option<_>>()?;
    (placed.len() == old.len()).then_some((statements, is_complete))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_wording_finds_its_own_recipe() {
        let mut wordings = 0;
        for recipe in RECIPES.iter() {
            for wording in recipe.wordings.iter().map(String::as_str).chain([recipe.title]) {
                let found = nearest(wording).unwrap_or_else(|| panic!("{wording:?} finds nothing"));
                assert_eq!(found.title, recipe.title, "{wording:?}");
                assert_eq!(found.statements, recipe.statements, "{wording:?}");
                wordings += 1;
            }
        }
        assert!(wordings > 100, "only {wordings} wordings were read");
    }
}
