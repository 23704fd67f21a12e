//! What the figures of variants come to, in sentences that claim no more than is known.

use super::{Variant, tables};
use crate::cli::margins::{self, margin};
use crate::diagnostic::{count, quoted};
use crate::game::front_ends::Estimate;
use crate::source::printable;

pub(super) fn changes(variants: &[Variant]) -> String {
    variants[1..].iter().map(|variant| printable(&change(&variants[0], variant)).into_owned()).collect()
}

fn change(first: &Variant, variant: &Variant) -> String {
    let with = variant.rules.strip_prefix("+ ").map(|statements| format!("With {}, it", quoted(statements)));
    let (name, other, mut doubts) = (with.as_ref().unwrap_or(&variant.rules), &first.rules, vec![]);
    let length = match (first.time(), variant.time()) {
        (Some(old), Some(new)) if new.less(old).is_noise() => None,
        (Some(old), Some(new)) => Some(match 100.0 * (new.value / old.value - 1.0) {
            change if change.abs() < 0.05 => format!("is as long as {other}"),
            change => {
                // An error in the first game's minutes counts for more, the longer the other is.
                let margin = margin(new.less(old.times(new.value / old.value)).times(100.0 / old.value), 1);
                format!(
                    "is {:.1}{margin}% {} than {other}",
                    change.abs(),
                    if change < 0.0 { "shorter" } else { "longer" }
                )
            }
        }),
        (_, None) => Some(if variant.simulated { "had games that did not end" } else { "may never end" }.into()),
        (None, _) if variant.simulated => Some(format!("ended in every game, unlike {other}")),
        (None, _) => Some(format!("always ends, unlike {other}")),
    };
    doubts.extend(length.is_none().then_some("in length"));
    let against = |word| if length.is_none() { format!(" {word} {other}") } else { String::new() };
    let fairness = match 100.0 * (variant.gap().value - first.gap().value) {
        _ if variant.win.len() == 1 || [first, variant].iter().any(|game| game.win.iter().all(|&win| win == 0.0)) => {
            None
        }
        _ if variant.gap().less(first.gap()).is_noise() => {
            doubts.push("in fairness");
            None
        }
        change if change.abs() < 0.05 => Some(format!("is about as fair{}", against("as"))),
        change => Some(format!("is {}{}", if change < 0.0 { "fairer" } else { "less fair" }, against("than"))),
    };
    let claims = length.into_iter().chain(fairness).reduce(|length, fairness| format!("{length}, and {fairness}"));
    let mut text = claims.map_or(String::new(), |claims| format!("{name} {claims}.\n"));
    if !doubts.is_empty() {
        let (name, how) = (if with.is_some() { &quoted(&variant.rules) } else { name }, doubts.join(" or "));
        text += &format!("snl cannot tell whether {name} and {other} differ {how}; more `--games` may show it.\n");
    }
    text
}

/// The shortest, the longest and the fairest of a sweep.
pub(super) fn extremes(variants: &[Variant]) -> String {
    let ended = || variants.iter().filter_map(|variant| Some((variant, variant.time()?)));
    let minutes = |time: Estimate| format!("{} minutes", margins::number(time.times(time.value.signum()), 2));
    let negated = ended().map(|(variant, time)| (variant, time.times(-1.0)));
    let mut text = least("shortest", ended().collect(), minutes) + &least("longest", negated.collect(), minutes);
    if variants[0].win.len() > 1 {
        let points = |gap: Estimate| format!("{} between the best and the worst seat", tables::points(gap));
        text += &least("fairest", ended().map(|(variant, _)| (variant, variant.gap().times(100.0))).collect(), points);
    }
    let endless = variants.len() - ended().count();
    text.extend((endless > 0).then(|| format!("With {} the game may never end.\n", count(endless, "value"))));
    printable(&text).into()
}

fn least(superlative: &str, figures: Vec<(&Variant, Estimate)>, in_words: fn(Estimate) -> String) -> String {
    let Some(&(variant, least)) = figures.iter().min_by(|a, b| a.1.value.total_cmp(&b.1.value)) else {
        return String::new();
    };
    let like = |is_like: &dyn Fn(Estimate) -> bool| {
        figures.iter().filter(|other| !std::ptr::eq(other.0, variant) && is_like(other.1)).count()
    };
    let (name, figure) = (&variant.rules, in_words(least));
    match (like(&|other| least.less(other).is_noise()), like(&|other| (other.value - least.value).abs() < 0.005)) {
        (0, 0) => format!("The {superlative} is {name}: {figure}.\n"),
        (0, equal) if equal + 1 == figures.len() => format!("None is the {superlative}: each has {figure}.\n"),
        (0, equal) => format!("The {superlative} are {name} and {}: {figure}.\n", count(equal, "other")),
        (blurred, _) => format!(
            "snl cannot tell whether {name} or {} is the {superlative}; more `--games` may show it.\n",
            count(blurred, "other")
        ),
    }
}
