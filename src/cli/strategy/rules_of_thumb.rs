//! Best play in as few lines as will say it. Of the axes that suit a question, the shortest text wins.

use std::collections::{BTreeMap, HashMap};

use super::blocks::{AdviceBlock, AdviceRun, AdviceTable, HINDMOST, best_options};
use super::factors::{Factor, origin};
use super::naming;
use crate::cli::output::{BOLD, DIM};
use crate::diagnostic::{count, join};
use crate::game::front_ends::{Decision, Guide};
use crate::ir::Rules;
use crate::language::capitalised;
use crate::render::wrapped_for_terminal;
use crate::source::{one_line, printable};

const MOST_QUESTIONS: usize = 40;
/// For one question; and for one that depends on the cell alone, and so is simple to look up.
const MOST_LINES: usize = 50;
const MOST_PLAIN_LINES: usize = 250;
/// What is shown of a question that needs more.
const SAMPLE_LINES: usize = 12;
const WIDTH: usize = 100;

type OptionNames = HashMap<i64, String>;

/// The number by which the decisions of a question are lined up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    /// The mover's cell when the choice is put.
    Position,
    /// Where the roll would take them.
    Destination,
    /// How far that is from where the turn began.
    Gain,
}

impl Axis {
    fn place(self, decision: &Decision) -> Option<i64> {
        let (position, is_unmoved) = (i64::from(decision.position), decision.position == decision.from);
        let destination = decision.roll.filter(|_| is_unmoved).map(|roll| position + roll);
        match self {
            Axis::Position => Some(position),
            Axis::Destination => destination,
            Axis::Gain => Some(destination? - origin(decision)),
        }
    }

    fn around(self, places: &str) -> String {
        match self {
            Axis::Position => format!("on {places}"),
            Axis::Destination => format!("if the roll reaches {places}"),
            Axis::Gain => format!("at a gain of {places}"),
        }
    }
}

/// In the order in which they are first met.
fn by_question(guide: &Guide) -> Vec<Vec<&Decision>> {
    let (mut groups, mut indexes) = (Vec::<Vec<&Decision>>::new(), HashMap::new());
    for decision in &guide.decisions {
        let index = *indexes.entry(decision.site).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(decision);
    }
    groups
}

pub(super) fn text(rules: &Rules, guide: &Guide) -> String {
    let has_origin = |decision: &Decision| decision.situation.origin.is_some();
    let has_origins = rules.settings.pieces == 1 && guide.decisions.iter().any(has_origin);
    let (mut questions, mut text) = (by_question(guide), String::new());
    let mut is_whole = guide.omitted == 0 && questions.len() <= MOST_QUESTIONS;
    questions.truncate(MOST_QUESTIONS);
    for (decisions, heading) in questions.iter().zip(naming::headings(rules, &questions)) {
        let (table, names) = (AdviceTable::new(decisions, guide, has_origins), naming::option_names(decisions));
        let tell = |axis: Axis| {
            let places: Vec<i64> = decisions.iter().map(|decision| axis.place(decision)).collect::<Option<_>>()?;
            Some(lines(&table.blocks(&places)?, axis, &names))
        };
        let axes = [Axis::Position, Axis::Destination].into_iter().chain(has_origins.then_some(Axis::Gain));
        let shortest = axes.filter_map(tell).min_by_key(|(lines, _)| lines.iter().map(String::len).sum::<usize>());
        let (lines, most) = shortest.unwrap_or((vec!["It depends on too much to say here.".into()], 0));
        let (is_short, picks_piece) = (lines.len() <= most, decisions[0].picks_piece);
        let shown = if is_short { lines.len() } else { SAMPLE_LINES };
        text += &format!("\n{BOLD}{}{BOLD:#}\n", printable(&heading));
        is_whole &= is_short;
        if picks_piece && !is_short {
            text += &wrapped_for_terminal(&on_picking(decisions, guide.may_stall), WIDTH);
            continue;
        } else if picks_piece && lines.iter().any(|line| line.contains(char::is_numeric)) {
            text += "  Cells with no piece named are those of your foremost piece that is not home.\n";
        }
        text.extend(lines.iter().take(shown).map(|line| wrapped_for_terminal(line, WIDTH)));
        if lines.len() > shown {
            let more = if guide.omitted > 0 { "many lines".into() } else { count(lines.len() - shown, "line") };
            text += &format!("  {DIM}and {more} more{DIM:#}\n");
        }
    }
    if !is_whole {
        text +=
            "\nThat is not all. `--at` gives the advice at the start of any turn, `hint` in `snl play --interactive`\n";
        text += "gives it at any point of a game, and `--format csv` makes a table.\n";
        if guide.figures.players > 1 && rules.settings.players.contains(&1) {
            text += "The advice for a lone player, with `--players 1`, is shorter.\n";
        }
    }
    text
}

/// How far the two simplest rules go.
fn on_picking(decisions: &[&Decision], may_stall: bool) -> String {
    let [front, back] = [1, HINDMOST].map(|key| {
        let right = decisions.iter().filter(|decision| best_options(decision, may_stall).contains(&key)).count();
        100 * right / decisions.len()
    });
    format!(
        "No short rule says. Of the pieces that can move, the front one is best in {front}% of {}, and the back one in {back}%.",
        count(decisions.len(), "decision")
    )
}

/// With the most lines that are worth showing of such advice.
fn lines(blocks: &[AdviceBlock], axis: Axis, names: &OptionNames) -> (Vec<String>, usize) {
    match blocks {
        [AdviceBlock { setting, runs }] if setting.is_empty() && axis == Axis::Position && runs.len() > 1 => {
            (runs.iter().map(|run| run_in_words(run, names)).collect(), MOST_PLAIN_LINES)
        }
        _ => {
            let legend = (axis == Axis::Gain)
                .then(|| "The gain is how far the roll takes you from where the turn began.".into());
            let lines = blocks.iter().map(|block| {
                let (setting, advice) = (setting_in_words(block), row_in_words(&block.runs, axis, names));
                match (&*setting, blocks.len()) {
                    ("", 1) => capitalised(&advice),
                    ("", _) => format!("Unless another line applies: {advice}"),
                    _ => format!("{}: {advice}", capitalised(&setting)),
                }
            });
            (legend.into_iter().chain(lines).collect(), MOST_LINES)
        }
    }
}

fn setting_in_words(block: &AdviceBlock) -> String {
    let words = |ends: &[&Factor; 2]| match ends {
        [Factor::Number(first, quantity), Factor::Number(last, _)] => quantity.around(&span(*first, *last, "or")),
        [Factor::Words(words), _] | [_, Factor::Words(words)] => words.clone(),
    };
    block.setting.iter().map(words).filter(|words| !words.is_empty()).collect::<Vec<_>>().join(", ")
}

fn run_in_words(&AdviceRun { first, last, choice }: &AdviceRun, names: &OptionNames) -> String {
    let preposition = if last > first + 1 { "From" } else { "On" };
    format!("{preposition} {} take {}.", span(first, last, "and"), names[&choice])
}

/// The option that has the most runs, or else the widest, comes last and needs no list.
fn row_in_words(runs: &[AdviceRun], axis: Axis, names: &OptionNames) -> String {
    let mut by_choice = BTreeMap::<i64, Vec<&AdviceRun>>::new();
    runs.iter().for_each(|run| by_choice.entry(run.choice).or_default().push(run));
    let bulk = |runs: &[&AdviceRun]| (runs.len(), runs.iter().map(|run| run.last - run.first).sum::<i64>());
    let usual = *by_choice.iter().max_by_key(|(_, runs)| bulk(runs)).expect("a row has a place").0;
    by_choice.remove(&usual);
    let exception = |(choice, runs): (&i64, &Vec<&AdviceRun>)| {
        let spans = runs.iter().flat_map(|run| match run.last - run.first {
            1 => vec![run.first.to_string(), run.last.to_string()],
            _ => vec![span(run.first, run.last, "or")],
        });
        format!("{} {}; ", names[choice], axis.around(&join(spans, "or")))
    };
    match (&*by_choice.iter().map(exception).collect::<String>(), &names[&usual]) {
        ("", usual) => format!("always take {usual}."),
        (exceptions, usual) => format!("take {exceptions}otherwise {usual}."),
    }
}

fn span(first: i64, last: i64, conjunction: &str) -> String {
    match last.abs_diff(first) {
        0 => first.to_string(),
        1 => format!("{first} {conjunction} {last}"),
        _ => format!("{first} to {last}"),
    }
}

/// For each cell from 0, the text of the option that is always best there, for each question that has one.
pub(super) fn by_cell(guide: &Guide, cells: usize) -> Vec<Option<String>> {
    let mut tips: Vec<Option<String>> = vec![None; cells];
    for decisions in by_question(guide).into_iter().filter(|decisions| !decisions[0].picks_piece) {
        let mut texts = BTreeMap::<u32, Vec<&str>>::new();
        for decision in decisions {
            let best = best_options(decision, guide.may_stall);
            let own =
                decision.options.iter().filter(|option| best.contains(&option.choice)).map(|option| &*option.text);
            let known = texts.entry(decision.position).or_insert_with(|| own.clone().collect());
            known.retain(|text| own.clone().any(|own| own == *text));
        }
        for (cell, text) in texts.into_iter().filter_map(|(cell, texts)| Some((cell, one_line(texts.first()?)))) {
            let tip = &mut tips[cell as usize];
            *tip = Some(tip.take().map_or(text.to_string(), |earlier| format!("{earlier} / {text}")));
        }
    }
    tips
}
