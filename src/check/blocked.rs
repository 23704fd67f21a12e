//! Says why pieces do not get to the goal, and what would help.

use super::MOST_LABELS;
use super::blockage::Blockage;
use super::cures::Cures;
use super::survey::Route;
use super::thrown::{DicePick, dice_thrown_from};
use crate::diagnostic::{Code, Diagnostic, Label, count, join};
use crate::ir::{Cell, Dice, Landing, Rules, Site, Trait};

pub(super) fn unreachable_goal(rules: &Rules, players: usize, blockages: &[Blockage], cures: &mut Cures) -> Diagnostic {
    let board = &rules.board;
    let table = if rules.traits.company_matters() {
        format!(" in a game for {}", count(players, "player"))
    } else {
        String::new()
    };
    let furthest = blockages.iter().map(|blockage| blockage.furthest).max().unwrap_or(board.start);
    if blockages.iter().any(|blockage| blockage.gets_some_home) {
        let message = format!("nobody can bring all their pieces to the goal{table}");
        return Blame { rules, cures, lint: Diagnostic::new(Code::UnreachableGoal, message) }.explain(blockages);
    }
    let reason = if furthest == board.start {
        "no piece gets anywhere from the start".into()
    } else if furthest < board.goal {
        format!("no piece gets past cell {furthest}")
    } else {
        "every piece passes it by".into()
    };
    let lint = Diagnostic::new(Code::UnreachableGoal, format!("nobody can reach the goal{table}: {reason}"));
    Blame { rules, cures, lint }.explain(blockages)
}

pub(super) fn dead_end(rules: &Rules, route: &Route, blockages: &[Blockage], cures: &mut Cures) -> Diagnostic {
    let end = &route.end;
    if rules.traits.has(Trait::LimitsRounds) {
        let message =
            format!("a turn can never end once its piece is on cell {}", rules.board.foremost(end.cells(end.mover())));
        let mut blame = Blame { rules, cures, lint: Diagnostic::new(Code::DeadEnd, message) };
        blame.label(blockages.iter().flat_map(|blockage| &blockage.bonuses).copied(), "always gives another roll");
        return blame.lint.with_help("the round cannot end either; let some roll go without `roll again`");
    }
    let playing: Vec<&[i64]> = end.seats().filter(|&seat| end.is_playing(seat)).map(|seat| end.cells(seat)).collect();
    let listed = |cells: &&[i64]| format!("{cells:?}");
    let message = match playing[..] {
        [[cell]] => format!("a player on cell {cell} can never finish"),
        [cells] => format!("a player with pieces on cells {} can never finish", join(cells, "and")),
        [[cell], ..] if playing.iter().all(|other| *other == [*cell]) => {
            format!("the game can never end once everybody is on cell {cell}")
        }
        [[_], ..] => {
            let cells = join(playing.iter().take(8).map(|cells| cells[0]), "and");
            format!("the game can never end once the players are on cells {cells}")
        }
        _ => {
            format!("the game can never end once the pieces are on {}", join(playing.iter().take(8).map(listed), "and"))
        }
    };
    Blame { rules, cures, lint: Diagnostic::new(Code::DeadEnd, message) }.explain(blockages)
}

struct Blame<'b, 'c> {
    rules: &'b Rules,
    cures: &'b mut Cures<'c>,
    lint: Diagnostic,
}

impl<'b> Blame<'b, '_> {
    /// Labels each cause once, and gives its advice.
    fn explain(mut self, blockages: &[Blockage]) -> Diagnostic {
        let mut advice: Vec<String> =
            blockages.iter().take(MOST_LABELS).flat_map(|blockage| self.causes(blockage)).collect();
        advice.dedup();
        if advice.is_empty() {
            advice.push("look at the dice, and at the rules that act on a piece".into());
        }
        let Rules { board, settings, .. } = self.rules;
        let goal = settings.sites.goal.unwrap_or(settings.sites.board);
        let goals = match board.is_home(board.goal) {
            true => format!("the goal is cell {}", board.goal),
            false => format!("the goals are cells {} to {}", board.goal, board.last_goal),
        };
        if self.lint.labels.is_empty() || self.lint.code == Code::UnreachableGoal {
            self.label([goal], &goals);
        }
        let furthest = blockages.iter().map(|blockage| blockage.furthest).max().filter(|&cell| cell < board.goal);
        let is_walled_in = self.lint.code == Code::DeadEnd && blockages.iter().any(|one| !one.obstacles.is_empty());
        let limit =
            furthest.filter(|_| is_walled_in).map(|cell| format!("from there no piece gets past cell {cell}; "));
        self.lint.with_help(limit.unwrap_or_default() + &advice.join("; or "))
    }

    fn causes(&mut self, blockage: &Blockage) -> Vec<String> {
        let (rules, furthest) = (self.rules, blockage.furthest);
        let mut advice = vec![];
        for &(pattern, site) in blockage.holds.iter().map(|&hold| &rules.tables.holds[hold as usize]) {
            if self.label([site], &format!("held here until a roll of {}", rules.pattern(pattern))) {
                advice.push("hold the piece until a roll that its dice can throw".into());
            }
        }
        if blockage.awaits_relief && self.label(rules.traits.endless_holds.iter().copied(), "nobody comes to relieve") {
            advice.push("give the hold a limit, as in `hold until relieved or 3 turns`".into());
        }
        let enter = rules.enter.filter(|_| blockage.is_gated && furthest == rules.board.start);
        if self.label(enter.map(|id| rules.pattern(id).site), "a piece needs this to leave the start") {
            advice.push(match self.label(blockage.obstacles.iter().copied(), "in the way") {
                true => "clear the way for this roll, or enter on another too".into(),
                false => "enter on a roll that the dice can throw, and that stays on the board".into(),
            });
        }
        if enter.is_some() || !blockage.holds.is_empty() && blockage.obstacles.is_empty() {
            return advice;
        }
        if self.label(blockage.obstacles.iter().copied(), "in the way") {
            let is_a_wall = furthest > rules.board.start && !blockage.can_aim_at_goal;
            let over_it = if is_a_wall { ", or add a ladder that leads past it" } else { "" };
            advice.push(format!("change what is in the way{over_it}"));
        }
        let blames_dice = blockage.overshoots_from.filter(|_| !blockage.can_aim_at_goal);
        if furthest > rules.board.last_goal && blockage.obstacles.is_empty() {
            advice.extend(self.past_the_goal());
        } else if let Some(cell) = blames_dice {
            advice.extend(self.dice(cell));
        } else if blockage.obstacles.is_empty() && self.label(blockage.suspects.iter().copied(), "holds the piece back")
        {
            advice.push("change what holds the piece back".into());
        }
        advice
    }

    fn past_the_goal(&mut self) -> Option<String> {
        let Rules { board, settings, .. } = self.rules;
        let is_news = self.label(settings.sites.goal, &format!("the goal is cell {}", board.goal));
        let otherwise = match self.lint.code {
            Code::DeadEnd => "add a snake that leads back below the goal",
            _ => {
                self.label(self.dice_on(board.start).site, "no throws add up to the goal");
                "put the goal on a cell that pieces land on"
            }
        };
        is_news.then(|| self.cure(&["overshoot bounce", "overshoot win"], otherwise))
    }

    /// No throw from this cell is the one that the goal takes.
    fn dice(&mut self, cell: Cell) -> Option<String> {
        let (Rules { board, settings, .. }, dice) = (self.rules, self.dice_on(cell));
        let (least, last) = (dice.extremes().0, board.last.number());
        let (site, room) = (dice.site.unwrap_or(settings.sites.board), last - cell.number());
        let (throws, too_high, with_a_one) = match dice.deck {
            Some(_) => ("cards", "its lowest card is", "a deck with a card of value 1"),
            None => ("throws", "throws at least", "dice that can throw a 1"),
        };
        let result = match board.landing(cell, least) {
            Landing::On(_) | Landing::Bounced(_) => {
                let is_news = self.label([site], &format!("no {throws} add up to the goal"));
                return is_news.then(|| self.cure(&["overshoot win"], &format!("use {with_a_one}")));
            }
            Landing::Diverted(to) => format!("so every move goes to {to}"),
            Landing::Refused => "so every move is refused".into(),
        };
        let is_news = self.label([site], &format!("{too_high} {least}, but the goal is {room} away"));
        self.label(settings.sites.overshoot, &result);
        let one_die = match ((last - least + 1).max(board.floor().number()), last - 1) {
            (first, before_last) if first == before_last => format!("dice d6 at {first}"),
            (first, before_last) => format!("dice d6 at {first}..{before_last}"),
        };
        is_news.then(|| {
            // Winning by any roll changes the game most, so it is the last resort.
            let bounce = self.cures.advise(&mut self.lint, &["overshoot bounce"]);
            let overshoot = bounce.or_else(|| self.cures.advise(&mut self.lint, &["overshoot win"]));
            let dice = self.cures.advise(&mut self.lint, &[&one_die]);
            let cures: Vec<String> = overshoot.into_iter().chain(dice).collect();
            format!("use {}", if cures.is_empty() { with_a_one.into() } else { cures.join(", or ") })
        })
    }

    /// The statements that work, and then the advice that is no one statement.
    fn cure(&mut self, statements: &[&str], otherwise: &str) -> String {
        self.cures
            .advise(&mut self.lint, statements)
            .map_or(otherwise.into(), |advice| format!("use {advice}, or {otherwise}"))
    }

    /// Of the dice that may be thrown there, those that can throw least.
    fn dice_on(&self, cell: Cell) -> &'b Dice {
        let ids = dice_thrown_from(self.rules, Some(&[cell].into_iter().collect()), &DicePick::all(self.rules));
        ids.into_iter().map(|id| self.rules.dice(id)).min_by_key(|dice| dice.extremes().0).expect("every roll has dice")
    }

    /// Labels each place once. Returns whether any is new.
    fn label(&mut self, sites: impl IntoIterator<Item = Site>, text: &str) -> bool {
        let (before, labels) = (self.lint.labels.len(), &mut self.lint.labels);
        for span in sites.into_iter().map(Site::span).take(MOST_LABELS) {
            if labels.iter().all(|label| label.span != span) {
                labels.push(Label { span, text: text.into() });
            }
        }
        labels.len() > before
    }
}
