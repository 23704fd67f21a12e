//! Decisions one by one, with the figures of each option.

use serde::Serialize;

use super::factors::{Quantity, roll_so_far};
use crate::cli::figures::aligned;
use crate::cli::margins::{plain_number, plain_percent as percent};
use crate::cli::output::BOLD;
use crate::diagnostic::count;
use crate::game::front_ends::{Decision, Guide, RatedOption, Situation};
use crate::language::capitalised;
use crate::source::{abridged, one_line, printable};

/// The most decisions that the text shows.
const MOST_SHOWN: usize = 60;

/// A decision as JSON and CSV list it.
#[derive(Serialize)]
pub(super) struct DecisionRecord<'a> {
    #[serde(flatten)]
    situation: &'a Situation,
    so_far: Replies<'a>,
    question: &'a str,
    options: &'a [RatedOption],
}

#[derive(Serialize)]
struct Replies<'a> {
    rolls: &'a [u32],
    answers: Vec<&'static str>,
    choices: Vec<i64>,
}

impl DecisionRecord<'_> {
    pub fn new(Decision { situation, so_far, question, options, .. }: &Decision) -> DecisionRecord<'_> {
        let answers = so_far.answers_in_words().collect();
        let so_far = Replies { rolls: so_far.faces_left(), answers, choices: so_far.numbers_chosen().collect() };
        DecisionRecord { situation, so_far, question, options }
    }
}

/// What rounding leaves of a chance that is 0 is not shown.
fn loses(option: &RatedOption) -> f64 {
    Some(option.win - option.value).filter(|&chance| chance > 1e-9).unwrap_or(0.0).min(1.0)
}

/// For the decisions of one roll.
pub(super) fn text(guide: &Guide) -> String {
    if guide.decisions.is_empty() {
        return "\nThere is no choice to make in the roll from there.\n".into();
    }
    let decision = |decision: &Decision| {
        let has_turns = decision.options.iter().any(|option| option.turns.is_some());
        let has_risk = decision.options.iter().any(|option| option.turns.is_none());
        let tells_losses =
            guide.figures.players == 2 && decision.options.iter().any(|option| option.win + loses(option) < 1.0 - 1e-6);
        let row = |option: &RatedOption| {
            let verb = if guide.figures.players == 1 { "finishes" } else { "wins" };
            let turns = option.turns.map_or("-".into(), |turns| format!("{} turns left", plain_number(turns, 2)));
            let cells = [
                Some(match decision.picks_piece {
                    true => format!("the piece on {}", option.text),
                    false => printable(&abridged(&one_line(&option.text), 200)).into(),
                }),
                has_risk.then(|| format!("{verb} {}", percent(option.win))),
                tells_losses.then(|| format!("loses {}", percent(loses(option)))),
                has_turns.then_some(turns),
                Some(if option.best { "best" } else { "" }.into()),
            ];
            cells.into_iter().flatten().collect()
        };
        let so_far = Some(capitalised(&roll_so_far(decision).join(", "))).filter(|words| !words.is_empty());
        let heading = format!("{}{}", so_far.map_or(String::new(), |words| words + ": "), one_line(&decision.question));
        let rows: Vec<Vec<String>> = decision.options.iter().map(row).collect();
        format!("\n{BOLD}{}{BOLD:#}\n{}", printable(&heading), aligned(&rows, "  "))
    };
    let left_out = guide.decisions.len().saturating_sub(MOST_SHOWN) as u64 + guide.omitted;
    let rest =
        (left_out > 0).then(|| format!("\nThis roll has {} more; see `--format csv`.\n", count(left_out, "decision")));
    let opening = "\nFor a turn that begins there, with nobody held and counters as they start:\n".into();
    std::iter::once(opening).chain(guide.decisions.iter().take(MOST_SHOWN).map(decision)).chain(rest).collect()
}

/// A row for each option.
pub(super) fn csv(decisions: &[Decision]) -> String {
    const HEADINGS: &str = "seat,position,other_position,origin,counters,other_state,rolls,answers,choices,question,\
                            choice,option,best,win,value,turns\n";
    fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
        items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
    }
    let mut writer = csv::Writer::from_writer(Vec::from(HEADINGS));
    for DecisionRecord { situation, so_far, question, options } in decisions.iter().map(DecisionRecord::new) {
        let shared = [
            situation.seat.to_string(),
            spaced(situation.cells()),
            spaced(situation.other_cells()),
            spaced(&situation.origins),
            spaced(situation.own.counters.iter().map(|(name, value)| format!("{name}={value}"))),
            other_state(situation),
            spaced(so_far.rolls),
            spaced(so_far.answers),
            spaced(so_far.choices),
            as_text(question),
        ];
        for RatedOption { choice, text, best, win, value, turns } in options {
            let figures = [win.to_string(), value.to_string(), spaced(*turns)];
            let option = [choice.to_string(), as_text(text), best.to_string()];
            writer.write_record(shared.iter().chain(&option).chain(&figures)).expect("memory takes any record");
        }
    }
    String::from_utf8(writer.into_inner().expect("memory can be flushed")).expect("all the fields are text")
}

/// What else sets the situation apart, in words.
fn other_state(situation: &Situation) -> String {
    let rest = super::factors::rarities(situation).into_iter().filter(|words| !words.is_empty());
    let counters = situation.other.iter().flat_map(|other| &other.counters);
    let counters = counters.map(|(name, value)| format!("the other has {name}={value}"));
    let round = situation.round.map(|round| Quantity::Round.around(&round.to_string()));
    let cards =
        situation.cards.iter().map(|kind| Quantity::CardsLeft(kind.card.clone()).around(&kind.left.to_string()));
    as_text(&rest.chain(counters).chain(round).chain(cards).collect::<Vec<_>>().join("; "))
}

/// A spreadsheet would run a text that begins like a formula, unless it has an apostrophe before it.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    format!("{}{}", if is_formula { "'" } else { "" }, printable(&one_line(text)))
}
