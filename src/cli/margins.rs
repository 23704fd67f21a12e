//! A figure in writing. One that is from a sample always has its margin: ± one standard error.

use crate::game::front_ends::Estimate;

/// With so many decimals. A margin is rounded up, so that only a figure without any error shows none.
pub(super) fn number(figure: Estimate, decimals: usize) -> String {
    plain_number(figure.value, decimals) + &margin(figure, decimals)
}

pub(super) fn plain_number(value: f64, decimals: usize) -> String {
    if value < 1e12 { format!("{value:.decimals$}") } else { format!("{value:.2e}") }
}

/// As [`number`], with a sign.
pub(super) fn change(figure: Estimate) -> String {
    format!("{:+.2}{}", figure.value, margin(figure, 2))
}

pub(super) fn minutes(figure: Estimate) -> String {
    number(figure, if figure.error.is_none() && figure.value >= 0.95 { 1 } else { 2 })
}

/// For a chance. Its margin is in points.
pub(super) fn percent(chance: Estimate) -> String {
    plain_percent(chance.value) + &margin(chance.times(100.0), 2)
}

/// A chance that is not 0 or 1 never looks like either.
pub(super) fn plain_percent(chance: f64) -> String {
    match 100.0 * chance {
        percent if percent > 0.0 && percent < 0.005 => "under 0.01%".into(),
        percent if (99.995..100.0).contains(&percent) => "over 99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}

/// Nothing for a figure that was worked out.
pub(super) fn margin(figure: Estimate, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    match figure.error {
        None => String::new(),
        Some(error) if error.is_finite() => format!(" ± {:.decimals$}", (error * scale - 1e-6).ceil().abs() / scale),
        Some(_) => " ± ?".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_is_never_rounded_away() {
        let shown = |error, games| minutes(Estimate::new(8.694, error, games));
        assert_eq!(shown(None, None), "8.7");
        assert_eq!(shown(Some(0.001), Some(9)), "8.69 ± 0.01");
        assert_eq!(shown(Some(0.0), Some(9)), "8.69 ± 0.00");
        assert_eq!(shown(None, Some(1)), "8.69 ± ?");
    }
}
