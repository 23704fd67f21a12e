//! Charts: here of how long games take.

mod bars;
mod trends;

pub(crate) use bars::{Bar, bars};
use kurbo::Vec2;
pub(crate) use trends::{Trend, trends};

use super::svg::{self, Drawing, Font, INK, put, short, vector, xy};
use crate::diagnostic::{count, thousands};

/// The lengths of one game.
pub(crate) struct Curve {
    pub name: String,
    /// `chances[n]` is the chance that the game takes `n` turns.
    pub chances: Vec<f64>,
    /// How many games those are from, if they are simulated.
    pub games: Option<u64>,
}

const WIDTH: f64 = 900.0;
const LEFT: f64 = 96.0;
const RIGHT: f64 = WIDTH - 40.0;
const TOP: f64 = 70.0;
const BOTTOM: f64 = 430.0;
const LEGEND_ROW: f64 = 24.0;
/// Longer curves are averaged down to this many points.
const MAX_POINTS: usize = 400;
/// The share of each curve that the chart must show; the rest is a long, flat tail.
const SHOWN: f64 = 0.995;
/// These stay apart for colour-blind readers; dashes tell curves apart once they repeat.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const DASHES: [&str; 3] = ["none", "9 6", "1 6"];
const SMALL: Font = Font::new(14.0);

pub(crate) fn plot(title: &str, curves: &[Curve]) -> String {
    let turns = Axis::up_to(curves.iter().map(Curve::reach).max().unwrap_or(0).max(5) as f64, 9.0);
    let lines: Vec<Vec<Vec2>> = curves.iter().map(|curve| curve.points(turns.end() as usize)).collect();
    let peak = lines.iter().flatten().map(|at| at.y).fold(0.0, f64::max);
    let percent = Axis::up_to(if peak > 0.0 { peak } else { 1.0 }, 6.0);
    let place =
        |at: Vec2| vector(LEFT + (RIGHT - LEFT) * at.x / turns.end(), BOTTOM - (BOTTOM - TOP) * at.y / percent.end());

    let height = BOTTOM + 80.0 + LEGEND_ROW * curves.len() as f64;
    let mut out = titled(title, height);
    percent.draw_upright(&mut out, BOTTOM, BOTTOM - TOP, "%", "Chance of that length");
    turns.ticks().for_each(|tick| draw_tick(&mut out, place(vector(tick, 0.0)), &thousands(tick as u64)));
    SMALL.bold().centred().write(&mut out, vector((LEFT + RIGHT) / 2.0, BOTTOM + 50.0), "Turns in a game");

    for (index, (curve, line)) in curves.iter().zip(&lines).enumerate() {
        let (colour, dashes) = (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
        let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}""#);
        let path = line.iter().map(|&at| xy(place(at))).collect::<Vec<_>>().join(" ");
        let (first, last) = (short(place(line[0]).x), short(place(line[line.len() - 1]).x));
        put!(out, r#"<path d="M{first} {BOTTOM} {path} {last} {BOTTOM}z" fill="{colour}" fill-opacity=".1"/>"#);
        let mut name = curve.name.clone();
        if let Some(games) = curve.games {
            let stride = curve.stride(turns.end() as usize) as f64;
            let error = |percent: f64| (percent * (100.0 / stride - percent).max(0.0) / games as f64).sqrt();
            let side = |sign: f64| line.iter().map(move |at| vector(at.x, at.y + sign * error(at.y)));
            let band = side(1.0).chain(side(-1.0).rev()).map(|at| xy(place(vector(at.x, at.y.min(percent.end())))));
            let band = band.collect::<Vec<_>>().join(" ");
            put!(out, r#"<path class="margin" d="M{band}z" fill="{colour}" fill-opacity=".3"/>"#);
            name += &format!(", from {}; the band is ± one standard error", count(games, "game"));
        }
        put!(out, r#"<path class="curve" d="M{path}" {stroke}/>"#);
        let row = vector(LEFT, BOTTOM + 76.0 + LEGEND_ROW * index as f64);
        put!(out, r#"<path d="M{}h34" {stroke}/>"#, xy(row));
        let (font, name) = SMALL.fit(&name, RIGHT - LEFT - 44.0, 11.0);
        font.write(&mut out, row + vector(44.0, 5.0), &name);
    }
    svg::document(title, WIDTH, height, 1.0, &out).svg()
}

fn titled(title: &str, height: f64) -> Drawing {
    let mut out = Drawing::default();
    put!(out, r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#);
    let (font, heading) = Font::new(22.0).bold().centred().fit(title, WIDTH - 40.0, 14.0);
    font.write(&mut out, vector(WIDTH / 2.0, 40.0), &heading);
    out
}

/// Below a level axis.
fn draw_tick(out: &mut Drawing, at: Vec2, text: &str) {
    put!(out, r#"<path d="M{}v6" stroke="{INK}"/>"#, xy(at));
    SMALL.centred().write(out, at + vector(0.0, 23.0), text);
}

impl Curve {
    fn chance(&self, turns: usize) -> f64 {
        self.chances.get(turns).copied().filter(|chance| chance.is_finite()).map_or(0.0, |chance| chance.max(0.0))
    }

    /// The turns within which nearly all of its games end.
    fn reach(&self) -> usize {
        let turns = 0..self.chances.len();
        let mut wanted = SHOWN * turns.clone().map(|turns| self.chance(turns)).sum::<f64>();
        let is_enough = |&turns: &usize| {
            wanted -= self.chance(turns);
            wanted <= 0.0
        };
        turns.into_iter().find(is_enough).unwrap_or(0)
    }

    /// How many lengths each point stands for, in a chart that goes to `end`.
    fn stride(&self, end: usize) -> usize {
        // With few games to a point, a curve is mostly spikes.
        let points = self.games.map_or(MAX_POINTS, |games| (games.isqrt() as usize).clamp(10, MAX_POINTS));
        end.div_ceil(points).next_multiple_of(period(&self.chances))
    }

    /// Turns and percent, from 0 turns to `end`; at least one point.
    fn points(&self, end: usize) -> Vec<Vec2> {
        let stride = self.stride(end);
        let average = |first: usize| {
            let last = (first + stride - 1).min(end);
            let sum: f64 = (first..=last).map(|turns| self.chance(turns)).sum();
            vector((first + last) as f64 / 2.0, 100.0 * sum / (last - first + 1) as f64)
        };
        std::iter::once(vector(0.0, 0.0)).chain((1..=end).step_by(stride).map(average)).collect()
    }
}

/// What all the lengths are multiples of, as when rounds are played out. A chart that ignores it looks like a comb.
pub(crate) fn period(chances: &[f64]) -> usize {
    const FEWEST_TEETH: usize = 4;
    let lengths = || (1..chances.len()).filter(|&turns| chances[turns] > 0.0);
    let least_step = lengths().zip(lengths().skip(1)).map(|(shorter, longer)| longer - shorter).min();
    let is_period = |step: &usize| lengths().count() >= FEWEST_TEETH && lengths().all(|turns| turns % step == 0);
    least_step.filter(is_period).unwrap_or(1)
}

/// From 0, in round steps.
struct Axis {
    step: f64,
    steps: u32,
}

impl Axis {
    fn up_to(largest: f64, most_steps: f64) -> Axis {
        let power = 10f64.powf((largest / most_steps).log10().floor());
        let is_enough = |step: &f64| step * most_steps >= largest;
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(is_enough).unwrap_or(10.0 * power);
        Axis { step, steps: (largest / step).ceil() as u32 }
    }

    fn end(&self) -> f64 {
        self.step * f64::from(self.steps)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|index| self.step * f64::from(index))
    }

    /// With its lines across the chart, and the level axis.
    fn draw_upright(&self, out: &mut Drawing, bottom: f64, height: f64, unit: &str, name: &str) {
        for tick in self.ticks() {
            let at = vector(LEFT, bottom - height * tick / self.end());
            put!(out, r##"<path d="M{}H{RIGHT}" stroke="#dfe3ea"/>"##, xy(at));
            SMALL.flush_right().write(out, at + vector(-9.0, 5.0), &format!("{tick:.*}{unit}", self.decimals()));
        }
        put!(out, r#"<g transform="translate(22 {}) rotate(-90)">"#, bottom - height / 2.0);
        SMALL.bold().centred().write(out, vector(0.0, 0.0), name);
        put!(out, r#"</g><path d="M{LEFT} {bottom}v-{height}m0 {height}H{RIGHT}" fill="none" stroke="{INK}"/>"#);
    }

    fn decimals(&self) -> usize {
        (-self.step.log10() - 1e-9).ceil() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(name: &str, chances: Vec<f64>) -> Curve {
        Curve { name: name.into(), chances, games: None }
    }

    #[test]
    fn the_peak_is_where_the_axes_say() {
        let chart = plot("A & B", &[curve("<one>", vec![0.0, 0.0, 0.0, 0.0, 0.0, 0.6, 0.0, 0.0, 0.0, 0.0, 0.4])]);
        assert!(chart.contains(">A &amp; B<") && chart.contains(">&lt;one&gt;<"));
        assert!(chart.contains(">60%<") && chart.contains(">10<") && !chart.contains(">70%<"));
        assert!(chart.contains(&format!(" {} {TOP} ", (LEFT + RIGHT) / 2.0)));
    }

    #[test]
    fn a_sample_has_a_band() {
        // Half of 100 games is 50% ± 5, and the axis ends at 50%.
        let chart = plot("", &[Curve { games: Some(100), ..curve("A", vec![0.0, 0.5, 0.5]) }]);
        let band = chart.split(r#"class="margin""#).nth(1).unwrap().split("/>").next().unwrap();
        assert!(band.contains(&format!(" {} ", TOP + (BOTTOM - TOP) / 10.0)), "{band}");
        assert!(chart.contains("A, from 100 games") && !plot("", &[curve("A", vec![0.0, 1.0])]).contains("margin"));
    }

    #[test]
    fn whole_rounds_make_a_line_and_not_a_comb() {
        let rounds = curve("", (0..=40).map(|turns| if turns % 4 == 0 && turns > 0 { 0.1 } else { 0.0 }).collect());
        assert!(rounds.points(40)[1..].iter().all(|at| at.y == 2.5));
    }

    #[test]
    fn a_long_curve_makes_a_small_file() {
        let chart = plot("", &[curve("flat", vec![1e-6; 1_000_000])]);
        assert!(chart.len() < 20_000 && chart.contains(">1,000,000<"));
    }

    #[test]
    fn nothing_to_show_is_still_a_chart() {
        for curves in [vec![], vec![curve("", vec![])], vec![curve("", vec![0.0, f64::NAN])]] {
            let chart = plot("", &curves);
            assert!(chart.contains("Turns in a game") && !chart.contains("NaN") && !chart.contains("inf"));
        }
    }
}
