//! Actions as clauses.

use std::collections::{BTreeSet, HashMap};

use super::consequences::Consequences;
use super::outline::{Clause, ClauseKind, length, run};
use super::secrets::Secrets;
use super::words::{Held, Trigger, Words};
use crate::ir::{
    Action, Arithmetic, Body, Cell, Chosen, Condition, DeckId, Direction, EffectId, Menu, MenuOption, MoveKind, Number,
    Partner, Rival, Rules, Target, Value, Who,
};
use crate::language::say;
use crate::render::marks::has_collisions;

/// What is longer than this stands once in the key, however often it is used.
pub(super) const LONGEST_REPEATED: usize = 400;
/// An effect of more actions gets its own entry, and is named where it is used.
const MOST_SPELLED_OUT: usize = 12;

pub(super) struct ClauseWriter<'a> {
    rules: &'a Rules,
    /// Of the body that was told last.
    pub consequences: Consequences,
    /// The effects that were named and not spelled out.
    pub named: BTreeSet<u32>,
    /// Each effect's consequences, and whether to spell it out: it is short, and has no words of its own.
    effects: HashMap<u32, (Consequences, bool)>,
    /// The most that one card of each deck can do.
    decks: HashMap<DeckId, Consequences>,
    secrets: Secrets,
}

impl<'a> ClauseWriter<'a> {
    pub fn new(rules: &'a Rules) -> ClauseWriter<'a> {
        let (consequences, named, effects, decks, secrets) = Default::default();
        ClauseWriter { rules, consequences, named, effects, decks, secrets }
    }

    pub fn body(&mut self, body: &'a Body, trigger: Trigger) -> Vec<Clause> {
        self.consequences = Consequences::default();
        let words = Words::new(self.rules, trigger).within(body, vec![]);
        let clauses = self.actions(&body.actions, &words);
        instead(clauses, self.consequences, &words)
    }

    fn actions(&mut self, actions: &'a [Action], words: &Words<'a>) -> Vec<Clause> {
        let mut clauses = vec![];
        self.add_all(actions, words, &mut clauses);
        if clauses.is_empty() { vec![Clause::simple(say!(words, "do-nothing"))] } else { clauses }
    }

    /// Leaves out what never runs, and what a later action replaces.
    fn add_all(&mut self, actions: &'a [Action], words: &Words<'a>, clauses: &mut Vec<Clause>) {
        for action in actions {
            if clauses.last().is_some_and(|last| last.kind == ClauseKind::Cancel) {
                break;
            }
            self.consequences.actions += 1;
            if let Action::Call(id, arguments) = action
                && let arguments = self.arguments(*id, arguments, words)
                && arguments.iter().all(|held| matches!(held, Held::Number(_) | Held::Answer))
                && self.effect(*id).1
            {
                let body = &self.rules.effect(*id).body;
                self.add_all(&body.actions, &words.within(body, arguments), clauses);
                continue;
            }
            let mut told = self.action(action, words);
            let kind = told[0].kind;
            // The key's general rules cover what lies further apart.
            let near = clauses.len().saturating_sub(MOST_SPELLED_OUT);
            if clauses[near..].iter().any(|earlier| kind.is_void_after(earlier.kind)) {
                continue;
            }
            for undone in clauses.extract_if(near.., |earlier| earlier.kind.is_undone_by(kind)) {
                self.consequences.skips -= usize::from(undone.kind == ClauseKind::Skip);
                self.consequences.holds -= usize::from(undone.kind == ClauseKind::Hold && !words.is_about_others);
            }
            let stands = |earlier: &Clause| matches!(earlier.kind, ClauseKind::Speech | ClauseKind::RollAgain);
            if matches!(action, Action::CancelMove) && !clauses.iter().all(stands) {
                told[0].text = say!(words, "undo-roll");
            }
            clauses.append(&mut told);
        }
    }

    fn arguments(&mut self, effect: EffectId, arguments: &[Number], words: &Words) -> Vec<Held> {
        let held = |(argument, &is_secret)| match words.held(argument) {
            Held::Number(_) if is_secret => Held::Answer,
            held => held,
        };
        arguments.iter().zip(self.secrets.of(self.rules, effect)).map(held).collect()
    }

    fn branch(&mut self, id: &str, condition: &Condition, actions: &'a [Action], words: &Words<'a>) -> Vec<Clause> {
        let heading = words.condition(condition).reworded(|condition| say!(words, id, condition));
        Clause::branch(words.language, heading, self.actions(actions, words))
    }

    fn menu(&mut self, menu: &'a Menu, words: &Words<'a>) -> Vec<Clause> {
        match &menu.options[..] {
            [] => self.actions(&[], words),
            // A lone option is not put.
            [MenuOption { condition: None, actions, .. }] => self.actions(actions, words),
            [MenuOption { condition: Some(condition), actions, .. }] => self.branch("if", condition, actions, words),
            options => {
                let options = options.iter().flat_map(|option| self.option(option, words)).collect();
                vec![Clause::list(say!(words, "choose", question = words.quoted(&menu.question)), options)]
            }
        }
    }

    fn option(&mut self, option: &'a MenuOption, words: &Words<'a>) -> Vec<Clause> {
        let MenuOption { text, condition, actions, .. } = option;
        let outside = std::mem::take(&mut self.consequences);
        let clauses = match &actions[..] {
            [] => vec![Clause::simple(say!(words, "carry-on"))],
            _ => self.actions(actions, words),
        };
        // It says for itself what it replaces.
        let own = self.consequences;
        let clauses = if own.stays { clauses } else { instead(clauses, Consequences { holds: 0, ..own }, words) };
        self.consequences = Consequences { moves_outright: false, moves_a_rival: false, ..own };
        self.consequences.add(outside);
        let option = words.quoted(text);
        let heading = match condition {
            Some(open) => words.condition(open).reworded(|condition| say!(words, "option-only-if", option, condition)),
            None => Clause::simple(option),
        };
        if heading.below.is_empty() {
            vec![Clause::headed(words.language, heading.text, clauses)]
        } else {
            Clause::branch(words.language, heading, clauses)
        }
    }

    fn with(&mut self, who: &Who, actions: &'a [Action], words: &Words<'a>) -> Clause {
        let whom = match who {
            Who::Occupants => say!(words, "occupants"),
            Who::Others => say!(words, "others"),
            Who::One(partner) => partner_name(partner, words),
        };
        let moves = std::mem::take(&mut self.consequences.moves);
        let moves_outright = self.consequences.moves_outright;
        let clauses = self.actions(actions, &words.about_others());
        self.consequences.moves_outright = moves_outright;
        let moves_them = std::mem::replace(&mut self.consequences.moves, moves);
        self.consequences.moves_others |= moves_them;
        self.consequences.moves_a_rival |= moves_them && matches!(who, Who::One(Partner::Rival(_)));
        match run(words.language, &clauses, ClauseKind::Simple) {
            Some(actions) => Clause::new(say!(words, "others-must-do", whom, actions), ClauseKind::Conditional),
            None => Clause::list(say!(words, "others-must", whom), clauses),
        }
    }

    /// The author's `text` stands for the body, if there is one. Effects that have a text of their own are still named.
    pub fn body_or_text(&mut self, body: &'a Body, text: Option<&str>, trigger: Trigger) -> Vec<Clause> {
        let Some(text) = text else { return self.body(body, trigger) };
        let earlier = std::mem::take(&mut self.named);
        self.body(body, trigger);
        let named = std::mem::replace(&mut self.named, earlier);
        self.named.extend(named.into_iter().filter(|&id| self.rules.effects[id as usize].text.is_some()));
        vec![Clause::verbatim(text)]
    }

    fn effect(&mut self, id: EffectId) -> (Consequences, bool) {
        if !self.effects.contains_key(&id.0) {
            let (consequences, named) = (self.consequences, std::mem::take(&mut self.named));
            let effect = self.rules.effect(id);
            let clauses = self.body(&effect.body, Trigger::Other);
            let is_short = effect.text.is_none()
                && length(&clauses) <= LONGEST_REPEATED
                && self.consequences.actions <= MOST_SPELLED_OUT;
            self.effects.insert(id.0, (self.consequences, is_short));
            (self.consequences, self.named) = (consequences, named);
        }
        self.effects[&id.0]
    }

    fn card(&mut self, deck: DeckId) -> Consequences {
        if !self.decks.contains_key(&deck) {
            let (outside, mut most) = (self.consequences, Consequences::default());
            for kind in self.rules.deck(deck).kinds.iter().filter(|kind| kind.copies > 0) {
                self.body(&kind.body, Trigger::Other);
                let (one, holds, skips) = (self.consequences, most.holds, most.skips);
                most.add(one);
                (most.holds, most.skips) = (holds.max(one.holds), skips.max(one.skips));
            }
            self.consequences = outside;
            self.decks.insert(deck, most);
        }
        self.decks[&deck]
    }

    /// At least one clause.
    fn action(&mut self, action: &'a Action, words: &Words<'a>) -> Vec<Clause> {
        let rules = self.rules;
        let is_hushed = words.is_about_others || words.trigger == Trigger::Collision;
        self.consequences.moves |= action.moves();
        self.consequences.moves_outright |= action.moves();
        let is_a_hold = matches!(action, Action::HoldUntilRelieved(..) | Action::HoldUntilRoll(_));
        self.consequences.holds += usize::from(is_a_hold && !words.is_about_others);
        self.consequences.moves_others |= matches!(action, Action::Swap(_));
        self.consequences.stays |= matches!(action, Action::Stay);
        self.consequences.rolls_again |= matches!(action, Action::RollAgain);
        let quietly = |action| {
            say!(words, if has_collisions(rules) && !is_hushed { "quietly-among-others" } else { "quietly" }, action)
        };
        let (text, kind) = match action {
            Action::Choose(menu) => return self.menu(menu, words),
            Action::With(who, actions) => return vec![self.with(who, actions, words)],
            Action::If(arms, otherwise, _) => {
                let ids = std::iter::once("if").chain(std::iter::repeat("else-if"));
                let arm = |((condition, actions), id): (&'a (_, Vec<_>), _)| self.branch(id, condition, actions, words);
                let mut told: Vec<Clause> = arms.iter().zip(ids).flat_map(arm).collect();
                if !otherwise.is_empty() {
                    let heading = Clause::simple(say!(words, "else"));
                    told.extend(Clause::branch(words.language, heading, self.actions(otherwise, words)));
                }
                return told;
            }
            &Action::Draw(deck) => {
                let card = self.card(deck);
                // The card says for itself where it leads.
                self.consequences.add(Consequences { moves_outright: false, moves_a_rival: false, actions: 0, ..card });
                let action = say!(words, "draw", card = words.card_of(deck));
                let text = match words.trigger.usual().filter(|_| card.moves && !words.is_about_others) {
                    Some(usual) => say!(words, "card-instead", action, usual),
                    None if is_hushed && card.moves => say!(words, "leads-nowhere", action),
                    None => action,
                };
                (text, ClauseKind::Simple)
            }
            Action::Release => (say!(words, "release"), ClauseKind::Simple),
            Action::Throw(id) => {
                self.consequences.throws = true;
                (words.throw("throw-this-time", rules.dice(*id), &[]), ClauseKind::Throw)
            }
            Action::Move { kind, amount, quietly: is_quiet } => {
                let is_home = *kind == MoveKind::Goto && matches!(amount, Number::Value(Value::Start));
                let is_idle = is_home && rules.board.start == Cell(0) && rules.handlers.land.is_empty();
                let text = movement(*kind, amount, words);
                (if (*is_quiet || is_hushed) && !is_idle { quietly(text) } else { text }, ClauseKind::Move)
            }
            Action::Swap(partner) => {
                (quietly(say!(words, "swap", whom = partner_name(partner, words))), ClauseKind::Move)
            }
            Action::ExtraMove(length) => match words.known(length) {
                Some(back @ ..0) => (say!(words, "extra-move-back", number = back.unsigned_abs()), ClauseKind::Simple),
                _ => (say!(words, "extra-move", number = words.number(length)), ClauseKind::Simple),
            },
            Action::Skip(turns) => {
                // Another player may have turns to miss already.
                self.consequences.skips += 1 + usize::from(words.is_about_others);
                let text = match words.known(turns) {
                    Some(..=0) => say!(words, "miss-none"),
                    Some(count) => say!(words, "miss", count),
                    None => say!(words, "miss-as-many", number = words.number(turns)),
                };
                (text, ClauseKind::Skip)
            }
            Action::HoldUntilRelieved(None, _) => (say!(words, "wait-for-relief"), ClauseKind::Hold),
            Action::HoldUntilRelieved(Some(turns), _) => match words.known(turns) {
                Some(count) => (say!(words, "wait-turns", count), ClauseKind::Hold),
                None => (say!(words, "wait-as-many", number = words.number(turns)), ClauseKind::Hold),
            },
            Action::HoldUntilRoll(hold) => {
                let roll = rules.pattern(rules.tables.holds[*hold as usize].0).in_words(words.language);
                (say!(words, "wait-for-roll", roll), ClauseKind::Hold)
            }
            Action::Eliminate(_) => (say!(words, "leave"), ClauseKind::Leave),
            Action::RollAgain => (say!(words, "roll-again"), ClauseKind::RollAgain),
            Action::EndTurn => (say!(words, "no-extra-roll"), ClauseKind::EndTurn),
            Action::Stay => (say!(words, "stay", usual = words.trigger.usual().unwrap_or("move")), ClauseKind::Simple),
            Action::CancelMove => (say!(words, "take-back"), ClauseKind::Cancel),
            Action::CancelTurn => (say!(words, "cancel-turn"), ClauseKind::Cancel),
            // Naming a number has an "and" of its own.
            Action::Write(target @ Target::Local(_), value) => (write(*target, value, words), ClauseKind::Conditional),
            Action::Write(target, value) => (write(*target, value, words), ClauseKind::Simple),
            Action::Say(phrase) => (say!(words, "say", text = words.quoted(phrase)), ClauseKind::Speech),
            Action::Call(id, arguments) => {
                let (effect, (consequences, _)) = (rules.effect(*id), self.effect(*id));
                self.named.insert(id.0);
                self.consequences.add(consequences);
                let given = effect.parameters.iter().zip(arguments).zip(self.arguments(*id, arguments, words));
                let given = given.map(|((name, value), held)| {
                    let number = if held == Held::Answer { say!(words, "the-answer") } else { words.number(value) };
                    say!(words, "value-is", name = words.name(name), number)
                });
                let id = if arguments.is_empty() { "follow-rule" } else { "follow-rule-with" };
                let action = say!(words, id, name = words.name(&effect.name), values = words.language.all_of(given));
                let is_quiet = is_hushed && consequences.moves;
                (if is_quiet { say!(words, "leads-nowhere", action) } else { action }, ClauseKind::Simple)
            }
        };
        vec![Clause::new(text, kind)]
    }
}

/// Adds what becomes of the move, slide or climb that was due.
fn instead(mut clauses: Vec<Clause>, done: Consequences, words: &Words) -> Vec<Clause> {
    let Some(usual) = words.trigger.usual() else { return clauses };
    let remark = match &mut clauses[..] {
        [only] if done.moves_outright && only.kind == ClauseKind::Move && !only.text.contains(';') => {
            only.text = say!(words, "instead", action = only.text, usual);
            return clauses;
        }
        _ if done.moves_outright => "move-instead",
        _ if done.moves_a_rival => "instead-if-you",
        _ if done.holds > 0 && !done.stays && words.trigger != Trigger::Land => "usual-still-follows",
        _ => return clauses,
    };
    clauses.push(Clause::new(say!(words, remark, usual), ClauseKind::Remark));
    clauses
}

fn movement(kind: MoveKind, amount: &Number, words: &Words) -> String {
    let (board, is_forward) = (&words.rules.board, kind == MoveKind::Forward);
    match (kind, words.known(amount), amount) {
        (MoveKind::Goto, Some(..=0), _) if board.start == Cell(0) => say!(words, "go-to-start"),
        (MoveKind::Goto, Some(cell), _) => say!(words, "go-to", cell = board.nearest(cell.max(1))),
        (MoveKind::Goto, ..) if let Held::Colour(Direction::Next, paint) = words.held(amount) => {
            say!(words, "go-to-colour", count = 1, colour = paint.name_in(words.language))
        }
        (MoveKind::Goto, ..) => say!(words, "go-to", cell = words.number(amount)),
        (_, Some(cells), _) => {
            say!(words, if is_forward != (cells < 0) { "go-forward" } else { "go-back" }, count = cells.unsigned_abs())
        }
        (MoveKind::Forward, _, Number::Value(Value::Steps)) if !words.is_about_others => say!(words, "go-same-steps"),
        _ => say!(words, if is_forward { "go-forward-by" } else { "go-back-by" }, number = words.number(amount)),
    }
}

fn write(written: Target, value: &Number, words: &Words) -> String {
    let target = match written {
        Target::Local(local) => {
            let name = words.number(&Number::Local(local));
            return match value {
                Number::Throw(dice) => words.throw("name-throw", words.rules.dice(*dice), &[("name", &name)]),
                _ => say!(words, "name-number", name, number = words.number(value)),
            };
        }
        Target::Steps => words.value(Value::Steps),
        Target::Counter(id) => words.number(&Number::Counter(id)),
    };
    let is_target = |number: &Number| match (written, number) {
        (Target::Counter(id), Number::Counter(other)) => id == *other,
        _ => matches!((written, number), (Target::Steps, Number::Value(Value::Steps))),
    };
    let (id, number) = match value {
        Number::Arithmetic(Arithmetic::Add, both, _) if is_target(&both[0]) => ("add", &both[1]),
        Number::Arithmetic(Arithmetic::Subtract, both, _) if is_target(&both[0]) => ("subtract", &both[1]),
        _ if matches!(written, Target::Steps) => ("count-roll-as", value),
        _ => ("set", value),
    };
    say!(words, id, target, number = words.number(number))
}

fn partner_name(partner: &Partner, words: &Words) -> String {
    match partner {
        Partner::Rival(Rival::Leader) => say!(words, "leader"),
        Partner::Rival(Rival::Last) => say!(words, "last"),
        Partner::Chosen(Chosen { cells: None, .. }) => say!(words, "chosen"),
        Partner::Chosen(Chosen { cells: Some(cells), .. }) => say!(words, "chosen-on", cells = words.any_cell(cells)),
    }
}
