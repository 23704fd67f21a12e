//! Best play in as few lines as will say it.
//!
//! The decisions of one question are laid along an axis, such as the mover's cell. Circumstances that make no
//! difference are dropped, neighbours with the same advice are joined, and the axis that gives the shortest text wins.

use std::collections::{BTreeMap, HashMap};

use super::circumstances::{Circumstance, capitalised, circumstances, origin};
use crate::cli::output::{BOLD, DIM};
use crate::diagnostic::{count, join};
use crate::game::front_ends::{Decision, Guide};
use crate::render::wrapped_for_terminal;
use crate::source::{abridged, one_line, printable};

/// The most lines for one question, and the most questions.
const MOST_LINES: usize = 50;
const MOST_QUESTIONS: usize = 40;
/// What is shown of a question that needs more.
const SAMPLE_LINES: usize = 12;
const WIDTH: usize = 100;

/// The options that are as good as any, as a script names them.
type Good = Vec<i64>;
/// The advice at each place along an axis.
type Row = BTreeMap<i64, Good>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Yardstick {
    /// The mover's cell when the choice is put.
    Position,
    /// Where the roll would take them.
    Reach,
    /// How far that is from where the turn began.
    Gain,
}

impl Yardstick {
    fn place(self, decision: &Decision) -> Option<i64> {
        let is_unmoved = decision.position == decision.situation.cell();
        let reach = decision.roll.filter(|_| is_unmoved).map(|roll| i64::from(decision.position) + roll);
        match self {
            Yardstick::Position => Some(decision.position.into()),
            Yardstick::Reach => reach,
            Yardstick::Gain => Some(reach? - origin(decision)),
        }
    }

    fn around(self, places: &str) -> String {
        match self {
            Yardstick::Position => format!("on {places}"),
            Yardstick::Reach => format!("if the roll reaches {places}"),
            Yardstick::Gain => format!("at a gain of {places}"),
        }
    }
}

fn good(decision: &Decision, may_stall: bool) -> Good {
    let options = decision.options.iter().enumerate();
    let good = options.filter(|&(index, option)| index == decision.played || option.best && !may_stall);
    good.map(|(_, option)| option.choice).collect()
}

/// Keeps the options that both have, and returns whether there are any.
fn agree(known: &mut Good, other: &Good) -> bool {
    known.retain(|choice| other.contains(choice));
    !known.is_empty()
}

/// By question, in the order in which they are first met.
fn by_question(guide: &Guide) -> Vec<Vec<&Decision>> {
    let (mut groups, mut indexes) = (Vec::<Vec<&Decision>>::new(), HashMap::new());
    for decision in &guide.decisions {
        let index = *indexes.entry(decision.site).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(decision);
    }
    groups
}

pub(super) fn text(guide: &Guide) -> String {
    let has_origins = guide.decisions.iter().any(|decision| decision.situation.origin.is_some());
    let (groups, mut text, mut is_whole) = (by_question(guide), String::new(), guide.omitted == 0);
    for decisions in groups.iter().take(MOST_QUESTIONS) {
        let question = Dilemma::new(decisions, guide, has_origins);
        let axes = [Yardstick::Position, Yardstick::Reach, Yardstick::Gain]
            .into_iter()
            .filter(|&axis| axis != Yardstick::Gain || has_origins);
        let tellings = axes.filter_map(|axis| Some((axis, question.lines(axis)?)));
        let shortest = tellings.min_by_key(|(_, lines)| lines.iter().map(String::len).sum::<usize>());
        let (axis, lines) =
            shortest.unwrap_or((Yardstick::Position, vec!["It depends on too much to say here.".into()]));
        let asked = abridged(&one_line(&decisions[0].question), 400).into_owned();
        let varies = decisions.iter().any(|decision| decision.question != decisions[0].question);
        text += &format!("\n{BOLD}{}{BOLD:#}{}\n", printable(&asked), if varies { " (and the like)" } else { "" });
        if axis == Yardstick::Gain {
            text += "  The gain is how far the roll takes you from where the turn began.\n";
        }
        let shown = if lines.len() <= MOST_LINES || question.is_plain(&lines) { lines.len() } else { SAMPLE_LINES };
        text.extend(lines.iter().take(shown).map(|line| wrapped_for_terminal(line, WIDTH)));
        text.extend(
            (lines.len() > shown).then(|| format!("  {DIM}and {} more{DIM:#}\n", count(lines.len() - shown, "line"))),
        );
        is_whole &= lines.len() <= shown;
    }
    if !is_whole || groups.len() > MOST_QUESTIONS {
        let at = vec!["--at CELL"; guide.figures.players].join(" ");
        text += &format!("\nThat is not all. `{at}` gives the advice for any one roll, and `--format csv` a table.\n");
        if guide.figures.players > 1 {
            text += "The advice for a lone player, with `--players 1`, is shorter.\n";
        }
    }
    text
}

/// The decisions of one `choose`.
struct Dilemma<'a> {
    decisions: &'a [&'a Decision],
    good: Vec<Good>,
    /// For each circumstance, its values in order.
    values: Vec<Vec<Circumstance>>,
    /// For each decision, the index of each circumstance's value.
    contexts: Vec<Vec<u32>>,
    /// The listing stops somewhere along the first circumstance, so nothing shows that it makes no difference.
    is_cut_short: bool,
    names: HashMap<i64, String>,
}

impl<'a> Dilemma<'a> {
    fn new(decisions: &'a [&'a Decision], guide: &Guide, has_origins: bool) -> Dilemma<'a> {
        let all: Vec<_> = decisions.iter().map(|decision| circumstances(decision, has_origins)).collect();
        let values_of = |index: usize| {
            let values: std::collections::BTreeSet<_> = all.iter().map(|context| &context[index]).collect();
            values.into_iter().cloned().collect::<Vec<_>>()
        };
        let values: Vec<_> = (0..all[0].len()).map(values_of).collect();
        let indexes = |context: &Vec<Circumstance>| {
            context.iter().zip(&values).map(|(value, all)| all.partition_point(|other| other < value) as u32).collect()
        };
        let mut names = HashMap::new();
        for option in decisions.iter().flat_map(|decision| &decision.options) {
            let is_number = option.text == option.choice.to_string();
            let text = abridged(&one_line(&option.text), 200).into_owned();
            let name = if is_number { text } else { format!("\"{text}\"") };
            let known = names.entry(option.choice).or_insert_with(|| name.clone());
            if *known != name {
                *known = format!("option {}", option.choice);
            }
        }
        let good = decisions.iter().map(|decision| good(decision, guide.may_stall)).collect();
        let contexts = all.iter().map(indexes).collect();
        Dilemma { decisions, good, values, contexts, is_cut_short: guide.omitted > 0, names }
    }

    /// Whether it depends on the cell alone, so that a board's worth of lines is all there is.
    fn is_plain(&self, lines: &[String]) -> bool {
        lines.len() <= 5 * MOST_LINES && self.rows(&self.places(Yardstick::Position).unwrap_or_default(), &[]).is_some()
    }

    fn places(&self, axis: Yardstick) -> Option<Vec<i64>> {
        self.decisions.iter().map(|decision| axis.place(decision)).collect()
    }

    /// A row for each combination of these circumstances; `None` if they leave the advice in doubt.
    fn rows(&self, places: &[i64], kept: &[usize]) -> Option<BTreeMap<Vec<u32>, Row>> {
        let mut rows = BTreeMap::<Vec<u32>, Row>::new();
        for ((context, &place), good) in self.contexts.iter().zip(places).zip(&self.good) {
            let row = rows.entry(kept.iter().map(|&index| context[index]).collect()).or_default();
            agree(row.entry(place).or_insert_with(|| good.clone()), good).then_some(())?;
        }
        Some(rows)
    }

    fn lines(&self, axis: Yardstick) -> Option<Vec<String>> {
        let places = self.places(axis)?;
        let mut kept: Vec<usize> = (0..self.values.len()).filter(|&index| self.values[index].len() > 1).collect();
        let is_needed = |index: usize| self.is_cut_short && (index == 0 || self.values[0].len() == 1);
        if self.is_cut_short && !kept.contains(&0) {
            kept.insert(0, 0);
        }
        for index in kept.clone().into_iter().filter(|&index| !is_needed(index)) {
            let fewer: Vec<usize> = kept.iter().copied().filter(|&other| other != index).collect();
            kept = if self.rows(&places, &fewer).is_some() { fewer } else { kept };
        }
        let mut rows = self.rows(&places, &kept)?.into_iter().peekable();
        let mut lines = vec![];
        while let Some((first, mut row)) = rows.next() {
            let mut last = first.clone();
            while let Some((next, joined)) = rows.peek().and_then(|(next, other)| {
                self.are_neighbours(&kept, &last, next)
                    .then(|| joined(&row, other))
                    .flatten()
                    .map(|row| (next.clone(), row))
            }) {
                (last, row) = (next, joined);
                rows.next();
            }
            match (self.setting(&kept, &first, &last), runs(row)) {
                (_, runs) if kept.is_empty() && axis == Yardstick::Position && runs.len() > 1 => {
                    lines.extend(runs.iter().map(|run| self.run_in_words(run)));
                }
                (setting, runs) => lines.push(self.row_in_words(&setting, axis, &runs)),
            }
        }
        Some(lines)
    }

    /// Whether two combinations differ only in their last circumstance, and it is a number.
    fn are_neighbours(&self, kept: &[usize], one: &[u32], next: &[u32]) -> bool {
        let Some((&index, earlier)) = kept.split_last() else { return false };
        let is_number =
            |context: &[u32]| matches!(self.values[index][context[earlier.len()] as usize], Circumstance::Number(..));
        one[..earlier.len()] == next[..earlier.len()] && is_number(one) && is_number(next)
    }

    fn setting(&self, kept: &[usize], first: &[u32], last: &[u32]) -> String {
        let words = |((&index, &first), &last): ((&usize, &u32), &u32)| match (
            &self.values[index][first as usize],
            &self.values[index][last as usize],
        ) {
            (Circumstance::Number(first, quantity), Circumstance::Number(last, _)) => {
                quantity.around(&span(*first, *last, "or"))
            }
            (Circumstance::Words(words), _) => words.clone(),
            (Circumstance::Number(..), Circumstance::Words(_)) => unreachable!("only numbers are joined"),
        };
        let parts = kept.iter().zip(first).zip(last).map(words).filter(|words| !words.is_empty()).collect::<Vec<_>>();
        if parts.is_empty() && !kept.is_empty() { "except as follows".into() } else { parts.join(", ") }
    }

    fn run_in_words(&self, &AdviceRun { first, last, choice }: &AdviceRun) -> String {
        let cells = if last > first + 1 {
            format!("From {first} to {last}")
        } else {
            format!("On {}", span(first, last, "and"))
        };
        format!("{cells} take {}.", self.names[&choice])
    }

    /// The option that has the most stretches, or else the widest, comes last and needs no list.
    fn row_in_words(&self, setting: &str, axis: Yardstick, runs: &[AdviceRun]) -> String {
        let mut by_choice = BTreeMap::<i64, Vec<&AdviceRun>>::new();
        runs.iter().for_each(|run| by_choice.entry(run.choice).or_default().push(run));
        let bulk = |runs: &[&AdviceRun]| (runs.len(), runs.iter().map(|run| run.last - run.first).sum::<i64>());
        let usual =
            by_choice.iter().max_by_key(|(_, runs)| bulk(runs)).map(|(&choice, _)| choice).expect("a row has a place");
        by_choice.remove(&usual);
        let exception = |(choice, runs): (&i64, &Vec<&AdviceRun>)| {
            let spans = runs.iter().flat_map(|run| match run.last - run.first {
                1 => vec![run.first.to_string(), run.last.to_string()],
                _ => vec![span(run.first, run.last, "or")],
            });
            format!("{} {}; ", self.names[choice], axis.around(&join(spans, "or")))
        };
        let (exceptions, usual) = (by_choice.iter().map(exception).collect::<String>(), &self.names[&usual]);
        let advice = if exceptions.is_empty() {
            format!("always take {usual}")
        } else {
            format!("take {exceptions}otherwise {usual}")
        };
        capitalised(&format!("{setting}{}{advice}.", if setting.is_empty() { "" } else { ": " }))
    }
}

fn span(first: i64, last: i64, conjunction: &str) -> String {
    match last.abs_diff(first) {
        0 => first.to_string(),
        1 => format!("{first} {conjunction} {last}"),
        _ => format!("{first} to {last}"),
    }
}

/// One row that says what both do; `None` if they disagree somewhere.
fn joined(row: &Row, other: &Row) -> Option<Row> {
    let disagree = |(place, good): (&i64, &Good)| row.get(place).is_some_and(|known| !agree(&mut known.clone(), good));
    let mut row = (!other.iter().any(disagree)).then(|| row.clone())?;
    other.iter().for_each(|(&place, good)| _ = agree(row.entry(place).or_insert_with(|| good.clone()), good));
    Some(row)
}

/// Places in a row that have one piece of advice. No such decision comes up at any that are missing between them.
struct AdviceRun {
    first: i64,
    last: i64,
    choice: i64,
}

fn runs(row: Row) -> Vec<AdviceRun> {
    let mut runs: Vec<(i64, i64, Good)> = vec![];
    for (place, good) in row {
        match runs.last_mut().filter(|(.., known)| known.iter().any(|choice| good.contains(choice))) {
            Some((_, last, known)) => (*last, _) = (place, agree(known, &good)),
            None => runs.push((place, place, good)),
        }
    }
    runs.into_iter().map(|(first, last, good)| AdviceRun { first, last, choice: good[0] }).collect()
}

/// For each cell from 0, the text of the option that is best in every first choice of a roll that is put there.
pub(super) fn by_cell(guide: &Guide, cells: usize) -> Vec<Option<String>> {
    let mut texts: Vec<Option<Vec<&str>>> = vec![None; cells];
    for decision in guide.decisions.iter().filter(|decision| decision.chosen.is_empty()) {
        let good = good(decision, guide.may_stall);
        let own = decision.options.iter().filter(|option| good.contains(&option.choice)).map(|option| &*option.text);
        let known = texts[decision.position as usize].get_or_insert_with(|| own.clone().collect());
        known.retain(|text| own.clone().any(|own| own == *text));
    }
    texts.into_iter().map(|texts| Some(one_line(texts?.first()?).into())).collect()
}
