//! Actions as clauses, and how clauses are joined so that it stays clear what depends on what.

use std::collections::{BTreeSet, HashMap};

use super::marks::has_collisions;
use super::words::{Moment, Wording, beginning, card_of, combined, dice, spaced, verb};
use crate::diagnostic::{count, join};
use crate::ir::{
    Action, Arithmetic, Body, Cell, DeckId, Die, EffectId, Menu, MenuOption, MoveKind, Number, Rival, Rules, Target,
    Value, Who,
};

/// What is longer than this stands once in the key, however often it is used.
pub(super) const LONGEST_REPEATED: usize = 240;
/// An effect of more actions gets its own entry, and is named where it is used.
const MOST_SPELLED_OUT: usize = 12;
pub(super) const QUIETLY: &str = " (nothing happens there)";
const QUIETLY_AMONG_OTHERS: &str = " (nothing happens there, unless you land on another player)";

/// Words without capital or full stop.
struct Prose {
    text: String,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Form {
    Move,
    Skip,
    Hold,
    RollAgain,
    EndTurn,
    Throw,
    Leave,
    Cancel,
    Speech,
    Simple,
    /// From here on, a clause cannot be an item in a list.
    Involved,
    /// From here on, it is unclear where a clause ends.
    Conditional,
    Sentences,
}

impl Form {
    /// Whether an action of this form comes to nothing if the other follows it.
    fn is_undone_by(self, later: Form) -> bool {
        use Form::*;
        matches!((self, later), (Skip, Skip) | (Throw, Throw) | (Hold, Hold | Move) | (RollAgain, RollAgain | EndTurn))
    }

    /// Whether it does if the other came first.
    fn is_void_after(self, earlier: Form) -> bool {
        use Form::*;
        matches!((earlier, self), (EndTurn, RollAgain) | (Leave, Move | Skip | Hold | RollAgain))
    }
}

/// What the rest of the key must know of some actions.
#[derive(Clone, Copy, Default)]
pub(super) struct Consequences {
    /// They can move the one whom they are about.
    pub moves: bool,
    /// They do so other than by an option, which says for itself what that replaces.
    moves_outright: bool,
    pub moves_others: bool,
    /// They move the leader or the last, who may be the mover.
    moves_a_rival: bool,
    stays: bool,
    pub rolls_again: bool,
    /// They pick the dice.
    pub throws: bool,
    pub holds: usize,
    pub skips: usize,
    actions: usize,
}

impl Consequences {
    pub fn add(&mut self, more: Consequences) {
        let Consequences {
            moves,
            moves_outright,
            moves_others,
            moves_a_rival,
            stays,
            rolls_again,
            throws,
            holds,
            skips,
            actions,
        } = self;
        (*moves, *moves_others) = (*moves || more.moves, *moves_others || more.moves_others);
        *moves_outright |= more.moves_outright;
        (*moves_a_rival, *stays) = (*moves_a_rival || more.moves_a_rival, *stays || more.stays);
        (*rolls_again, *throws) = (*rolls_again || more.rolls_again, *throws || more.throws);
        (*holds, *skips, *actions) = (*holds + more.holds, *skips + more.skips, *actions + more.actions);
    }
}

pub(super) struct Teller<'a> {
    rules: &'a Rules,
    /// Of the body that was told last.
    pub consequences: Consequences,
    /// The effects that were named and not spelled out.
    pub named: BTreeSet<u32>,
    /// Each effect's consequences, and whether to spell it out: it is short, and has no words of its own.
    effects: HashMap<u32, (Consequences, bool)>,
    /// The most that one card of each deck can do.
    decks: HashMap<DeckId, Consequences>,
}

/// What `stay` says, and the name of what it or a move prevents.
fn prevented(moment: Moment) -> Option<(&'static str, &'static str)> {
    match moment {
        Moment::Roll => Some(("do not move", "your usual move")),
        Moment::Land => Some(("ignore what the cell does", "what the cell does")),
        Moment::Snake => Some(("do not slide", "the slide")),
        Moment::Ladder => Some(("do not climb", "the climb")),
        Moment::Pick | Moment::Collision | Moment::Other => None,
    }
}

impl<'a> Teller<'a> {
    pub fn new(rules: &'a Rules) -> Teller<'a> {
        Teller {
            rules,
            consequences: Consequences::default(),
            named: BTreeSet::new(),
            effects: HashMap::new(),
            decks: HashMap::new(),
        }
    }

    pub fn body(&mut self, body: &'a Body, moment: Moment) -> String {
        self.consequences = Consequences::default();
        let Prose { text, form } = self.actions(&body.actions, &Wording::new(self.rules, body, moment));
        let Consequences { moves_outright: moves, moves_a_rival, stays, holds, .. } = self.consequences;
        match prevented(moment) {
            Some(_) if moves && form == Form::Move => text + " instead",
            Some((_, usual)) if moves => format!("{text}. Move like this instead of {usual}"),
            Some((_, usual)) if moves_a_rival => format!("{text}. If that player is you, this is instead of {usual}"),
            Some((_, usual)) if holds > 0 && !stays && moment != Moment::Land => {
                format!("{text}. But {usual} still follows, and that ends the wait")
            }
            _ => text,
        }
    }

    fn actions(&mut self, actions: &'a [Action], words: &Wording<'a>) -> Prose {
        let mut clauses = vec![];
        self.add_all(actions, words, &mut clauses);
        let (text, form) = match &clauses[..] {
            [] => ("do nothing".into(), Form::Simple),
            [only] => (only.text.clone(), only.form),
            [first, ..] if clauses.iter().any(|clause| clause.form >= Form::Involved) => {
                let link =
                    |before: &Prose| if before.form == Form::Conditional { ". In any case, " } else { ". Then " };
                let rest = clauses.windows(2).flat_map(|pair| [link(&pair[0]), &pair[1].text]);
                (std::iter::once(&*first.text).chain(rest).collect(), Form::Sentences)
            }
            _ => (join(clauses.iter().map(|clause| &clause.text), "and"), Form::Involved),
        };
        Prose { text, form }
    }

    /// `lead` comes before brackets, which are used if it would be unclear where the actions end.
    fn branch(&mut self, actions: &'a [Action], words: &Wording<'a>, lead: &str) -> String {
        let Prose { text, form } = self.actions(actions, words);
        if form >= Form::Conditional { format!("{lead}({text})") } else { text }
    }

    /// Leaves out what never runs, and what a later action replaces.
    fn add_all(&mut self, actions: &'a [Action], words: &Wording<'a>, clauses: &mut Vec<Prose>) {
        for action in actions {
            if clauses.last().is_some_and(|last| last.form == Form::Cancel) {
                break;
            }
            self.consequences.actions += 1;
            if let Action::Call(id, arguments) = action
                && let Some(arguments) = arguments.iter().map(|argument| words.known(argument)).collect()
                && self.effect(*id).1
            {
                let body = &self.rules.effects[id.0 as usize].body;
                self.add_all(&body.actions, &words.within(body, arguments), clauses);
                continue;
            }
            let (mut text, form) = self.action(action, words);
            // The key's general rules cover what lies further apart.
            let near = clauses.len().saturating_sub(MOST_SPELLED_OUT);
            if clauses[near..].iter().any(|earlier| form.is_void_after(earlier.form)) {
                continue;
            }
            for undone in clauses.extract_if(near.., |earlier| earlier.form.is_undone_by(form)) {
                self.consequences.skips -= usize::from(undone.form == Form::Skip);
                self.consequences.holds -= usize::from(undone.form == Form::Hold && !words.is_about_others);
            }
            let stands = |earlier: &Prose| matches!(earlier.form, Form::Speech | Form::RollAgain);
            if matches!(action, Action::CancelMove) && !clauses.iter().all(stands) {
                text = "undo all that this roll has done".into();
            }
            clauses.push(Prose { text, form });
        }
    }

    fn menu(&mut self, menu: &'a Menu, words: &Wording<'a>) -> (String, Form) {
        match &menu.options[..] {
            [] => return ("do nothing".into(), Form::Simple),
            // A lone option is not put.
            [MenuOption { condition: None, actions, .. }] => return (self.branch(actions, words, ""), Form::Involved),
            [MenuOption { condition: Some(condition), actions, .. }] => {
                let told = self.branch(actions, words, "");
                return (format!("if {}, {told}", words.condition(condition, true)), Form::Conditional);
            }
            _ => {}
        }
        let option = |MenuOption { text, condition, actions, .. }: &'a MenuOption| {
            let condition =
                condition.as_ref().map(|condition| format!("only if {}: ", words.condition(condition, true)));
            format!("“{}” ({}{})", words.phrase(text), condition.unwrap_or_default(), self.option(actions, words))
        };
        let options: Vec<String> = menu.options.iter().map(option).collect();
        (format!("choose your answer to “{}”: {}", words.phrase(&menu.question), join(options, "or")), Form::Involved)
    }

    fn option(&mut self, actions: &'a [Action], words: &Wording<'a>) -> String {
        if actions.is_empty() {
            return "carry on as usual".into();
        }
        let outside = std::mem::take(&mut self.consequences);
        let (text, own) = (self.actions(actions, words).text, &mut self.consequences);
        let remark = prevented(words.moment).map(|(_, usual)| {
            match (std::mem::take(&mut own.moves_outright), std::mem::take(&mut own.moves_a_rival)) {
                _ if own.stays => String::new(),
                (true, _) => format!(", instead of {usual}"),
                (false, true) => format!(", instead of {usual} if that player is you"),
                (false, false) => String::new(),
            }
        });
        own.add(outside);
        text + &remark.unwrap_or_default()
    }

    /// Takes note of what a body does whose author has put it into words. Effects that have their own are still named.
    pub fn body_in_other_words(&mut self, body: &'a Body, moment: Moment) {
        let earlier = std::mem::take(&mut self.named);
        self.body(body, moment);
        let named = std::mem::replace(&mut self.named, earlier);
        self.named.extend(named.into_iter().filter(|&id| self.rules.effects[id as usize].text.is_some()));
    }

    fn effect(&mut self, id: EffectId) -> (Consequences, bool) {
        if !self.effects.contains_key(&id.0) {
            let (consequences, named) = (self.consequences, std::mem::take(&mut self.named));
            let effect = &self.rules.effects[id.0 as usize];
            let text = self.body(&effect.body, Moment::Other);
            let is_short = effect.text.is_none()
                && text.len() <= LONGEST_REPEATED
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
                self.body(&kind.body, Moment::Other);
                let (one, holds, skips) = (self.consequences, most.holds, most.skips);
                most.add(one);
                (most.holds, most.skips) = (holds.max(one.holds), skips.max(one.skips));
            }
            self.consequences = outside;
            self.decks.insert(deck, most);
        }
        self.decks[&deck]
    }

    fn action(&mut self, action: &'a Action, words: &Wording<'a>) -> (String, Form) {
        let (you, your) = words.pronouns();
        let is_hushed = words.is_about_others || words.moment == Moment::Collision;
        let simple = |text: &str| (text.into(), Form::Simple);
        self.consequences.moves |= matches!(action, Action::Move { .. } | Action::Swap(_));
        self.consequences.moves_outright |= matches!(action, Action::Move { .. } | Action::Swap(_));
        let is_a_hold = matches!(action, Action::HoldUntilRelieved(..) | Action::HoldUntilRoll(_));
        self.consequences.holds += usize::from(is_a_hold && !words.is_about_others);
        self.consequences.moves_others |= matches!(action, Action::Swap(_));
        self.consequences.stays |= matches!(action, Action::Stay);
        self.consequences.rolls_again |= matches!(action, Action::RollAgain);
        let quietly = if has_collisions(self.rules) && !is_hushed { QUIETLY_AMONG_OTHERS } else { QUIETLY };
        match action {
            Action::Choose(menu) => self.menu(menu, words),
            &Action::Draw(deck) => {
                let card = self.card(deck);
                // The card says for itself where it leads.
                self.consequences.add(Consequences { moves_outright: false, moves_a_rival: false, actions: 0, ..card });
                let aside = match prevented(words.moment).filter(|_| card.moves && !words.is_about_others) {
                    Some((_, usual)) => format!(" (a move on it is instead of {usual})"),
                    None if is_hushed && card.moves => " (nothing happens where it leads)".into(),
                    None => String::new(),
                };
                simple(&format!("draw {}{aside}", card_of(&self.rules.deck(deck).name)))
            }
            Action::Release => simple("stop waiting or missing turns"),
            Action::Throw(id) => {
                let thrown = self.rules.dice(*id);
                let part = combined(thrown).map_or(String::new(), |part| format!(", counting the {part}"));
                self.consequences.throws = true;
                // Beside other dice, "one die" would not say which.
                let which = if thrown.dice == [Die::UpTo(6)] { "one 6-sided die".into() } else { dice(thrown) };
                (format!("{} {which} this time{part}", verb(thrown)), Form::Throw)
            }
            Action::Move { kind, amount, quietly: is_quiet } => {
                let is_home = *kind == MoveKind::Goto && matches!(amount, Number::Value(Value::Start));
                let is_idle = is_home && self.rules.settings.start == Cell(0) && self.rules.handlers.land.is_empty();
                let aside = if (*is_quiet || is_hushed) && !is_idle { quietly } else { "" };
                (movement(*kind, amount, words) + aside, Form::Move)
            }
            Action::Swap(rival) => (format!("swap places with {}{quietly}", rival_name(*rival)), Form::Move),
            Action::Skip(turns) => {
                // Another player may have turns to miss already.
                self.consequences.skips += 1 + usize::from(words.is_about_others);
                let text = match words.known(turns) {
                    Some(..=0) => "miss no more turns".into(),
                    Some(1) => "miss a turn".into(),
                    _ => format!("miss {}", words.amount(turns, "turn")),
                };
                (text, Form::Skip)
            }
            Action::HoldUntilRelieved(limit, _) => {
                let limit = limit.as_ref().map_or(String::new(), |turns| words.amount(turns, "turn") + " or ");
                (format!("wait {limit}until another player lands on the same cell"), Form::Hold)
            }
            Action::HoldUntilRoll(hold) => {
                let pattern = self.rules.pattern(self.rules.tables.holds[*hold as usize].0);
                (format!("wait until {you} roll {pattern}"), Form::Hold)
            }
            Action::Eliminate(_) => ("leave the game".into(), Form::Leave),
            Action::RollAgain => ("roll again".into(), Form::RollAgain),
            Action::EndTurn => ("take no extra roll".into(), Form::EndTurn),
            Action::Stay => simple(prevented(words.moment).map_or("stay where you are", |(stay, _)| stay)),
            Action::CancelMove => ("take the move back".into(), Form::Cancel),
            Action::CancelTurn => (format!("end {your} turn back where it began"), Form::Cancel),
            Action::Write(target, value) => simple(&write(*target, value, words)),
            Action::If(branches, otherwise, _) => {
                let mut told = vec![];
                for (condition, actions) in branches {
                    told.push(format!("if {}, {}", words.condition(condition, true), self.branch(actions, words, "")));
                }
                told.extend((!otherwise.is_empty()).then(|| self.branch(otherwise, words, "")));
                (told.join("; otherwise "), Form::Conditional)
            }
            Action::With(who, actions) => {
                let whom = match who {
                    Who::Occupants if self.rules.settings.pieces > 1 => "the other players’ pieces on your cell",
                    Who::Occupants => "anyone else on your cell",
                    Who::Others => "all the other players",
                    Who::Rival(rival) => rival_name(*rival),
                };
                let moves = std::mem::take(&mut self.consequences.moves);
                let moves_outright = self.consequences.moves_outright;
                let told = self.branch(actions, &words.about_others(), "do this: ");
                self.consequences.moves_outright = moves_outright;
                let moves_them = std::mem::replace(&mut self.consequences.moves, moves);
                self.consequences.moves_others |= moves_them;
                self.consequences.moves_a_rival |= moves_them && matches!(who, Who::Rival(_));
                (format!("make {whom} {told}"), Form::Involved)
            }
            Action::Say(phrase) => (format!("say “{}”", words.phrase(phrase)), Form::Speech),
            Action::Call(id, arguments) => {
                let (effect, (consequences, _)) = (&self.rules.effects[id.0 as usize], self.effect(*id));
                self.named.insert(id.0);
                self.consequences.add(consequences);
                let given = effect.parameters.iter().zip(arguments);
                let given =
                    given.map(|(name, value)| format!("“{}” is {}", spaced(beginning(name)), words.number(value)));
                let given =
                    if arguments.is_empty() { String::new() } else { format!(" (where {})", join(given, "and")) };
                let aside = if is_hushed && consequences.moves { " (nothing happens where it leads)" } else { "" };
                simple(&format!("follow the “{}” rule{given}{aside}", spaced(&effect.name)))
            }
        }
    }
}

fn movement(kind: MoveKind, amount: &Number, words: &Wording) -> String {
    let settings = &words.rules.settings;
    let way = |is_reversed: bool| if (kind == MoveKind::Forward) != is_reversed { "forward" } else { "back" };
    match (kind, words.known(amount), amount) {
        (MoveKind::Goto, Some(..=0), _) if settings.start == Cell(0) => "go to the start".into(),
        (MoveKind::Goto, Some(cell), _) => format!("go to {}", cell.clamp(1, settings.last.number())),
        (MoveKind::Goto, ..) => format!("go to {}", words.number(amount)),
        (_, Some(cells), _) => format!("go {} {}", way(cells < 0), count(cells.unsigned_abs(), "cell")),
        (MoveKind::Forward, _, Number::Value(Value::Steps)) if !words.is_about_others => {
            "move on by the same number of steps".into()
        }
        _ => format!("go {} by {}", way(false), words.number(amount)),
    }
}

fn write(target: Target, value: &Number, words: &Wording) -> String {
    let name = match target {
        Target::Local(local) => {
            return format!("let {} be {}", words.number(&Number::Local(local)), words.number(value));
        }
        Target::Steps => words.value(Value::Steps),
        Target::Counter(id) => words.number(&Number::Counter(id)),
    };
    let is_target = |number: &Number| match (target, number) {
        (Target::Counter(id), Number::Counter(other)) => id == *other,
        _ => matches!((target, number), (Target::Steps, Number::Value(Value::Steps))),
    };
    match value {
        Number::Arithmetic(Arithmetic::Add, both, _) if is_target(&both[0]) => {
            format!("add {} to {name}", words.operand(&both[1]))
        }
        Number::Arithmetic(Arithmetic::Subtract, both, _) if is_target(&both[0]) => {
            format!("take {} from {name}", words.operand(&both[1]))
        }
        _ if matches!(target, Target::Steps) => format!("count the roll as {}", words.number(value)),
        _ => format!("set {name} to {}", words.number(value)),
    }
}

fn rival_name(rival: Rival) -> &'static str {
    match rival {
        Rival::Leader => "the leader",
        Rival::Last => "the player furthest behind",
    }
}
