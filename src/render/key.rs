//! The key: every rule of a game as a sentence, in the order in which players meet them.

mod cards;
mod ends;

use std::collections::{BTreeSet, HashMap};

use super::clauses::{Consequences, LONGEST_REPEATED, QUIETLY, Teller};
use super::icons::Icon;
use super::marks;
use super::words::{self, Moment, Wording, beginning, capitalised, cells, spaced};
use crate::ir::{Action, Body, Cell, CellSet, Collision, DiceId, ForbiddenMove, Handler, JumpKind, Rules};

pub(super) struct KeyEntry {
    /// What stands for this rule on the board.
    pub icon: Option<Icon>,
    pub text: String,
}

pub(super) fn entries(rules: &Rules) -> Vec<KeyEntry> {
    let mut key = KeyWriter {
        rules,
        teller: Teller::new(rules),
        entries: vec![],
        all: Consequences::default(),
        skips_can_meet: false,
        holds_can_end: false,
    };
    key.beginning();
    key.preparing();
    key.picking();
    key.rolling();
    key.jumps();
    key.landing();
    key.chaining();
    key.meeting();
    key.cards();
    key.colours();
    key.named_effects();
    key.waiting();
    key.ending();
    rules.notes.iter().for_each(|note| key.quote(None, note));
    key.entries
}

struct KeyWriter<'a> {
    rules: &'a Rules,
    teller: Teller<'a>,
    entries: Vec<KeyEntry>,
    /// Of all that has been told.
    all: Consequences,
    /// One `skip` may come on top of another.
    skips_can_meet: bool,
    /// A player may be moved by the very roll that holds them.
    holds_can_end: bool,
}

impl<'a> KeyWriter<'a> {
    fn tell(&mut self, body: &'a Body, moment: Moment) -> String {
        let text = self.teller.body(body, moment);
        self.take_note(moment);
        text
    }

    /// Of the consequences of the body that was told last.
    fn take_note(&mut self, moment: Moment) {
        let Consequences { moves, skips, holds, .. } = self.teller.consequences;
        self.all.add(self.teller.consequences);
        self.holds_can_end |= holds > 0 && (moves || moment == Moment::Land);
        self.skips_can_meet |= skips > 1 || skips == 1 && (moves || moment != Moment::Other);
    }

    fn add(&mut self, icon: Option<Icon>, text: String) {
        self.entries.push(KeyEntry { icon, text: capitalised(&text) + "." });
    }

    /// An author's own words stay as they are.
    fn quote(&mut self, icon: Option<Icon>, text: &str) {
        if !text.trim().is_empty() {
            self.entries.push(KeyEntry { icon, text: text.into() });
        }
    }

    fn handler(&mut self, icon: Option<Icon>, heading: &str, handler: &'a Handler, moment: Moment) {
        let Some(text) = &handler.text else {
            let told = self.tell(&handler.body, moment);
            return self.add(icon, format!("{heading}: {told}"));
        };
        self.teller.body_in_other_words(&handler.body, moment);
        self.take_note(moment);
        self.quote(icon, text);
    }

    /// Which dice are thrown, and what comes before that.
    fn preparing(&mut self) {
        let rules = self.rules;
        let who = if rules.settings.pieces > 1 { "all your pieces that are not home stand" } else { "you stand" };
        for (at, dice) in rules.dice_at.iter().filter(|(at, _)| !at.is_empty()) {
            self.add(Some(Icon::Die), format!("while {who} on {}, {}", cells(at, "or"), throw(rules, *dice)));
        }
        let mut throwing = 0;
        for handler in &rules.handlers.before_roll {
            let at = handler.cells.as_ref().map_or(String::new(), |at| format!(" from {}", cells(at, "or")));
            self.handler(die_mark(handler), &format!("before each roll{at}"), handler, Moment::Other);
            throwing += usize::from(self.teller.consequences.throws);
        }
        if throwing > 1 {
            self.add(None, "if several of these rules say what to roll, the last one counts".into());
        }
    }

    fn picking(&mut self) {
        let (rules, no_body) = (self.rules, Body::default());
        let has_several = rules.settings.pieces > 1;
        if has_several {
            self.add(
                None,
                "you pick the piece, but you must move one if you can. A piece on the finish is home, and stays".into(),
            );
        }
        for ForbiddenMove { condition, text, .. } in &rules.forbidden {
            let condition = || Wording::new(rules, &no_body, Moment::Pick).condition(condition, true);
            match text {
                Some(text) => self.quote(None, text),
                None => self.add(
                    None,
                    format!("{} piece may not move if {}", if has_several { "a" } else { "your" }, condition()),
                ),
            }
        }
        if !rules.forbidden.is_empty() {
            self.add(
                None,
                format!("if {}, your turn ends", if has_several { "no piece may move" } else { "it may not" }),
            );
        }
    }

    fn rolling(&mut self) {
        let rules = self.rules;
        for handler in &rules.handlers.roll {
            let at = handler.cells.as_ref().map_or(String::new(), |at| format!(" from {}", cells(at, "or")));
            let what = handler.pattern.map_or(String::new(), |pattern| format!(" {}", rules.pattern(pattern)));
            let heading = match handler.times {
                1 if what.is_empty() => format!("whenever you roll{at}"),
                1 => format!("when you roll{what}{at}"),
                2 => format!("when you roll{what}{at} twice in a row in one turn"),
                times => format!("when you roll{what}{at} {} times in a row in one turn", words::small(times as usize)),
            };
            self.handler(die_mark(handler), &heading, handler, Moment::Roll);
        }
    }

    fn jumps(&mut self) {
        let rules = self.rules;
        let has = |kind| rules.jumps.iter().any(|jump| jump.kind == kind);
        if has(JumpKind::Ladder) {
            self.add(Some(Icon::Ladder), "land at the foot of a ladder, and climb to its top".into());
            self.handlers(&rules.handlers.ladder, "before you climb a ladder", Moment::Ladder);
        }
        if has(JumpKind::Snake) {
            self.add(Some(Icon::Snake), "land on the head of a snake, and slide down to its tail".into());
            self.handlers(&rules.handlers.snake, "before you slide down a snake", Moment::Snake);
        }
    }

    fn handlers(&mut self, handlers: &'a [Handler], heading: &str, moment: Moment) {
        handlers.iter().for_each(|handler| self.handler(None, heading, handler, moment));
    }

    fn landing(&mut self) {
        let rules = self.rules;
        for handler in &rules.handlers.land {
            match &handler.cells {
                Some(at) => self.handler(
                    Some(Icon::Star),
                    &format!("when you land on {}", cells(at, "or")),
                    handler,
                    Moment::Land,
                ),
                None => self.handler(None, "wherever you land", handler, Moment::Land),
            }
        }
        // Cells that look the same and do the same share an entry.
        let mut groups: HashMap<(Option<String>, Icon, String), Vec<Cell>> = HashMap::new();
        for body in &rules.bodies {
            let (actions, told) = (&body.body.actions, self.cell_rule(&body.body));
            let effect = match actions[..] {
                [Action::Call(effect, _)] => Some(spaced(beginning(&rules.effects[effect.0 as usize].name))),
                _ => None,
            };
            let mut looks: HashMap<_, Vec<Cell>> = HashMap::new();
            for cell in body.cells.iter() {
                let label = marks::label(rules, cell).filter(|_| told.len() <= LONGEST_REPEATED);
                looks.entry((label, marks::icon(rules, actions, cell))).or_default().push(cell);
            }
            for ((label, icon), alike) in looks {
                let name = label.map(String::from).or(effect.clone());
                groups.entry((name, icon, told.clone())).or_default().extend(alike);
            }
        }
        let mut groups: Vec<(CellSet, _)> =
            groups.into_iter().map(|(look, at)| (at.into_iter().collect(), look)).collect();
        groups.sort_by_key(|(at, _)| at.iter().next());
        for (at, (name, icon, told)) in groups {
            let heading = match name {
                Some(name) => format!("{name} ({})", cells(&at, "and")),
                None => format!("on {}", cells(&at, "or")),
            };
            self.quote(Some(icon), &format!("{}: {told}", capitalised(&heading)));
        }
    }

    /// A cell that only runs an effect with words of its own has those words.
    fn cell_rule(&mut self, body: &'a Body) -> String {
        if let [Action::Call(id, arguments)] = &body.actions[..]
            && let Some(text) = &self.rules.effects[id.0 as usize].text
            && arguments.is_empty()
            && text.len() <= LONGEST_REPEATED
        {
            let is_named = self.teller.named.contains(&id.0);
            self.tell(body, Moment::Other);
            if !is_named {
                self.teller.named.remove(&id.0);
            }
            return text.clone();
        }
        self.tell(body, Moment::Other) + "."
    }

    /// Left out where one jump or effect can never lead to another.
    fn chaining(&mut self) {
        let rules = self.rules;
        let effect_cells: usize = rules.bodies.iter().map(|body| body.cells.len()).sum();
        if effect_cells > 0 && effect_cells + rules.jumps.len() > 1
            || !rules.handlers.land.is_empty()
            || rules.jumps.iter().any(|jump| rules.jump_at(jump.to).is_some())
        {
            let then = if rules.settings.chain { "do what that one says too" } else { "nothing more happens there" };
            self.add(None, format!("if one cell sends you to another, {then}"));
        }
    }

    fn meeting(&mut self) {
        let rules = self.rules;
        if *rules.settings.players.end() == 1 {
            return;
        }
        let (heading, they_go) = match rules.settings.pieces {
            1 => ("when you land on another player", "they go"),
            _ => ("when you land on another player’s piece", "it goes"),
        };
        self.handlers(&rules.handlers.collision, heading, Moment::Collision);
        let heading = if rules.handlers.collision.is_empty() { heading } else { "if you then still share the cell" };
        match rules.settings.collision {
            Collision::Share if marks::has_collisions(rules) => {}
            Collision::Share => self.add(None, "players may share a cell".into()),
            Collision::SendHome => self.add(None, format!("{heading}, {they_go} back to the start")),
            Collision::Swap => self.add(None, format!("{heading}, {they_go} to the cell you came from{QUIETLY}")),
            Collision::Block => self.add(None, format!("{heading}, take your move back")),
        }
        if marks::has_collisions(rules) && !rules.safe_cells.is_empty() {
            self.add(Some(Icon::Shield), format!("players may safely share {}", cells(&rules.safe_cells, "and")));
        }
    }

    /// The effects that other entries name, and those that they name in turn.
    fn named_effects(&mut self) {
        let mut told = BTreeSet::new();
        while let Some(id) = self.teller.named.pop_first() {
            if told.insert(id) {
                let effect = &self.rules.effects[id as usize];
                let text = match &effect.text {
                    Some(text) => {
                        self.teller.body_in_other_words(&effect.body, Moment::Other);
                        text.clone()
                    }
                    None => self.teller.body(&effect.body, Moment::Other) + ".",
                };
                self.quote(None, &format!("The “{}” rule: {text}", spaced(&effect.name)));
            }
        }
    }

    /// How skips, holds and extra rolls bear on each other, where they can.
    fn waiting(&mut self) {
        let Consequences { skips, holds, rolls_again, moves_others, .. } = self.all;
        let displaces = moves_others || matches!(self.rules.settings.collision, Collision::SendHome | Collision::Swap);
        for (applies, text) in [
            (skips > 1 && self.skips_can_meet, "turns to miss do not add up: only the last number counts"),
            (self.holds_can_end || holds > 0 && displaces, "a player who is moved need wait no longer"),
            (rolls_again && skips + holds > 0, "a player who must wait or miss a turn gets no extra roll"),
        ] {
            applies.then(|| self.add(None, text.into()));
        }
    }
}

/// The mark on the cells that a handler of rolls names. The start has none.
fn die_mark(handler: &Handler) -> Option<Icon> {
    handler.cells.as_ref().is_some_and(|at| at.iter().any(|cell| cell > Cell(0))).then_some(Icon::Die)
}

fn throw(rules: &Rules, id: DiceId) -> String {
    let (dice, piece) = (rules.dice(id), if rules.settings.pieces > 1 { " one of your pieces" } else { "" });
    let then = match words::combined(dice) {
        _ if dice.deck.is_some() && piece.is_empty() => "do what it says".into(),
        _ if dice.deck.is_some() => format!("do what it says with{piece}"),
        Some(part) => format!("move{piece} by the {part}"),
        None => format!("move{piece} that many cells"),
    };
    format!("{} {} and {then}", words::verb(dice), words::dice(dice))
}
