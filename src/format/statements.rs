//! Statements, blocks and actions, which may take several lines.

use super::inline::{self, expression, place};
use super::page::{BlankLines, Page};
use crate::diagnostic::Level;
use crate::source::{Span, Spanned};
use crate::syntax::*;

const INDENT: usize = 2;

impl Page<'_> {
    pub fn file(mut self, file: &File) -> String {
        for statement in &file.statements {
            self.begin_line(statement.span.start, 0, BlankLines::Keep);
            self.statement(statement);
        }
        self.finish()
    }

    fn statement(&mut self, statement: &Spanned<Statement>) {
        let and_maybe = |separator: &str, number: &Option<Amount>| {
            number.as_ref().map_or(String::new(), |number| format!("{separator}{}", number.value))
        };
        match &statement.value {
            Statement::Title(title) => self.write(&format!("game {}", quote(&title.value))),
            Statement::Extends(base) => match &base.value {
                Base::Path(path) => self.write(&format!("extends {}", quote(path))),
                Base::BuiltIn(name) => self.write(&format!("extends {}", name.to_ascii_lowercase())),
            },
            Statement::Board(columns, rows) => {
                self.write(&format!("board {}{}", columns.value, and_maybe(" x ", rows)))
            }
            Statement::Layout(layout) => self.write(&format!("layout {}", layout.name())),
            Statement::Start(cell) => self.write(&format!("start {}", cell.value)),
            Statement::Goal(cell) => self.write(&format!("goal {}", cell.value)),
            Statement::Players(fewest, most) => {
                self.write(&format!("players {}{}", fewest.value, and_maybe("..", most)))
            }
            Statement::Names(names) => self.items("names ", names, |name| quote(name)),
            Statement::Dice(dice, cells) => {
                let is_short = matches!(dice, Lot::Dice(dice)
                    if matches!(dice.groups[0].faces, Faces::Spinner(..)) && dice.span.start == statement.span.start);
                self.write(&format!("{}{}", if is_short { "" } else { "dice " }, inline::lot(dice)));
                self.cells(" at ", cells);
            }
            Statement::Overshoot(overshoot) => match &overshoot.value {
                Overshoot::Stay => self.write("overshoot stay"),
                Overshoot::Bounce => self.write("overshoot bounce"),
                Overshoot::Win => self.write("overshoot win"),
                Overshoot::Goto(cell) => self.write(&format!("overshoot goto {}", place(&cell.value))),
            },
            Statement::Chain(on) => self.write(if *on { "chain on" } else { "chain off" }),
            Statement::Enter(pattern) => self.items("enter on ", &pattern.value, inline::pattern_item),
            Statement::Collision(collision, safe) => {
                self.write(&format!("collision {}", collision.name()));
                self.cells(" except ", safe);
            }
            Statement::Finish(finish) => self.write(&format!("finish {}", finish.name())),
            Statement::Pieces(count) => self.write(&format!("pieces {}", count.value)),
            Statement::Rounds(count) => self.write(&format!("rounds {}", count.value)),
            Statement::Language(code) => self.write(&format!("language {}", code.value.to_ascii_lowercase())),
            Statement::Forbid(condition, text) => {
                self.write(&format!("forbid move if {}", expression(condition)));
                text.iter().for_each(|text| self.write(&format!(" {}", quote(&text.value))));
            }
            Statement::Deck(deck) => {
                self.write(&format!("deck {}{}", deck.name.value, if deck.put_back { " put back" } else { "" }));
                match &deck.contents {
                    Contents::Cards(cards) => self.block(cards.span, &cards.value, Self::card),
                    Contents::Spreadsheet(path) => self.write(&format!(" from {}", quote(&path.value))),
                }
            }
            Statement::Colour(cells, name) => {
                self.cells(if self.begins_with(statement.span, "color") { "color " } else { "colour " }, Some(cells));
                self.write(&format!(" {}", name.value.to_ascii_lowercase()));
            }
            Statement::Jumps(kind, jumps) => {
                self.write(&format!("{} ", kind.name()));
                let text = |Jump { from, to, text, .. }: &Jump| {
                    let label = text.as_ref().map_or(String::new(), |text| format!(" {}", quote(&text.value)));
                    format!("{} -> {}{label}", place(&from.value), place(&to.value))
                };
                self.list(jumps.iter().map(|jump| (text(jump), jump.span)));
            }
            Statement::Cell(cells, text, body) => {
                self.cells("cell ", Some(cells));
                self.rule(text.as_deref(), body);
            }
            Statement::Label(cells, text) => {
                self.cells(if self.begins_with(statement.span, "cell") { "cell " } else { "label " }, Some(cells));
                self.write(&format!(" {}", quote(&text.value)));
            }
            Statement::Effect(effect) => {
                let parameters = inline::arguments(effect.parameters.iter().map(|parameter| &parameter.value));
                self.write(&format!("effect {}{parameters}", effect.name.value));
                self.rule(effect.text.as_ref(), &effect.body);
            }
            Statement::Counter(counter) => {
                let Counter { name, shared, low, high, initial } = &**counter;
                let shared = if *shared { "shared " } else { "" };
                let initial = and_maybe(" = ", initial);
                self.write(&format!("{shared}counter {} {}..{}{initial}", name.value, low.value, high.value));
            }
            Statement::Handler(handler) => {
                self.write(match handler.trigger {
                    Trigger::BeforeRoll => "before roll",
                    Trigger::Roll => "on roll",
                    Trigger::Land => "on land",
                    Trigger::Jump(JumpKind::Snake) => "on snake",
                    Trigger::Jump(JumpKind::Ladder) => "on ladder",
                    Trigger::Collision => "on collision",
                });
                handler.pattern.iter().for_each(|pattern| self.items(" ", &pattern.value, inline::pattern_item));
                self.cells(" at ", &handler.cells);
                self.write(&and_maybe(" times ", &handler.times));
                self.rule(handler.text.as_ref(), &handler.body);
            }
            Statement::Constant(Constant { name, value }) => {
                self.write(&format!("let {} = {}", name.value, expression(value)))
            }
            Statement::Note(text) => self.write(&format!("note {}", quote(&text.value))),
            Statement::Message(event, text) => {
                self.write(&format!("message {} {}", event.value.to_ascii_lowercase(), quote(&text.value)))
            }
            Statement::Lints(level, lints) => {
                let keyword = match level {
                    Level::Allow => "allow ",
                    Level::Warn => "warn ",
                    Level::Deny => "deny ",
                };
                self.items(keyword, lints, |lint| lint.to_ascii_lowercase());
            }
            Statement::Clear(cells) => self.cells("clear ", Some(cells)),
            Statement::Test(name, steps) => {
                self.write(&format!("test {}", quote(&name.value)));
                self.block(Span { start: name.span.end, ..statement.span }, steps, Self::test_step);
            }
            Statement::Broken(..) => unreachable!("a file with a broken statement is not formatted"),
        }
    }

    fn items<T>(&mut self, lead: &str, items: &[Spanned<T>], text: impl Fn(&T) -> String) {
        self.write(lead);
        self.list(items.iter().map(|item| (text(&item.value), item.span)));
    }

    fn cells<'c>(&mut self, lead: &str, cells: impl Into<Option<&'c Cells>>) {
        if let Some(cells) = cells.into() {
            self.write(lead);
            self.list(cells.value.iter().map(|range| (inline::range(range), range.span)));
        }
    }

    fn rule(&mut self, text: Option<&Text>, body: &Body) {
        text.iter().for_each(|text| self.write(&format!(" {}", quote(&text.value))));
        self.body(body);
    }

    fn body(&mut self, body: &Body) {
        if body.braced {
            return self.block(body.span, &body.actions, Self::action);
        }
        self.write(": ");
        body.actions.iter().for_each(|action| self.action(&action.value));
    }

    fn block<T>(&mut self, span: Span, items: &[Spanned<T>], write: fn(&mut Self, &T)) {
        if !self.breaks_between(span.start, span.end) {
            let was_on_one_line = std::mem::replace(&mut self.on_one_line, true);
            self.write(" {");
            for (index, item) in items.iter().enumerate() {
                self.write(if index == 0 { " " } else { "; " });
                write(self, &item.value);
            }
            self.write(if items.is_empty() { "}" } else { " }" });
            self.on_one_line = was_on_one_line;
            return;
        }
        self.write(" {");
        self.indent += INDENT;
        for (index, item) in items.iter().enumerate() {
            let blank_lines = if index == 0 { BlankLines::NotFirst } else { BlankLines::Keep };
            self.begin_line(item.span.start, self.indent, blank_lines);
            write(self, &item.value);
        }
        self.flush(span.end, self.indent, if items.is_empty() { BlankLines::Drop } else { BlankLines::NotLast });
        self.indent -= INDENT;
        self.begin_line(span.end, self.indent, BlankLines::Drop);
        self.write("}");
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Move { kind, amount, quietly } => {
                let quietly = if *quietly { " quietly" } else { "" };
                self.write(&format!("{} {}{quietly}", kind.name(), expression(amount)));
            }
            Action::Swap(other) => self.write(&format!("swap with {}", other.name())),
            Action::Skip(turns) => self.write(&format!("skip {}", inline::turns(turns))),
            Action::HoldUntilRelieved(None) => self.write("hold until relieved"),
            Action::HoldUntilRelieved(Some(turns)) => {
                self.write(&format!("hold until relieved or {}", inline::turns(turns)))
            }
            Action::HoldUntilRoll(pattern) => self.items("hold until roll ", &pattern.value, inline::pattern_item),
            Action::Eliminate => self.write("eliminate"),
            Action::RollAgain => self.write("roll again"),
            Action::EndTurn => self.write("end turn"),
            Action::Stay => self.write("stay"),
            Action::CancelMove => self.write("cancel move"),
            Action::CancelTurn => self.write("cancel turn"),
            Action::Write(target, kind, value) => {
                let target = target.as_ref().map_or("steps", |name| &name.value);
                self.write(&format!("{target} {} {}", kind.name(), expression(value)));
            }
            Action::Let(name, value) => self.write(&format!("let {} = {}", name.value, expression(value))),
            Action::If(arms, otherwise) => self.arms(arms, otherwise.as_ref()),
            Action::With(who, body) => {
                self.write("with ");
                self.write(match who {
                    Who::Occupants => "occupants",
                    Who::Others => "others",
                    Who::Rival(other) => other.name(),
                });
                self.body(body);
            }
            Action::Say(text) => self.write(&format!("say {}", quote(&text.value))),
            Action::Choose(question, options) => {
                self.write(&format!("choose {}", quote(&question.value)));
                self.block(options.span, &options.value, Self::option);
            }
            Action::Throw(dice) => self.write(&format!("throw {}", inline::lot(dice))),
            Action::Draw(deck) => self.write(&format!("draw {}", deck.value)),
            Action::Call(name, arguments) => {
                self.write(&format!("{}{}", name.value, inline::arguments(arguments.iter().map(expression))))
            }
        }
    }

    fn card(&mut self, Card { text, copies, value, answers, body }: &Card) {
        self.write(&format!("card {}", quote(&text.value)));
        copies.iter().for_each(|copies| self.write(&format!(" x {}", copies.value)));
        value.iter().for_each(|value| self.write(&format!(" value {}", value.value)));
        if !answers.is_empty() {
            self.items(" answer ", answers, |answer| quote(answer));
        }
        body.iter().for_each(|body| self.body(body));
    }

    fn option(&mut self, MenuOption { text, condition, body }: &MenuOption) {
        self.write(&quote(&text.value));
        condition.iter().for_each(|condition| self.write(&format!(" if {}", expression(condition))));
        self.body(body);
    }

    fn arms(&mut self, arms: &[(Expr, Body)], otherwise: Option<&Body>) {
        let arms =
            arms.iter().map(|(condition, body)| (Some(condition), body)).chain(otherwise.map(|body| (None, body)));
        let mut previous: Option<Span> = None;
        for (condition, body) in arms {
            let start = condition.map_or(body.span, |condition| condition.span).start;
            match previous {
                // `} else` shares a line, unless a comment is in the way or the arms are one line each.
                Some(previous)
                    if self.has_comment_before(start)
                        || !self.breaks_between(previous.start, previous.end)
                            && self.breaks_between(previous.end, start) =>
                {
                    self.begin_line(start, self.indent, BlankLines::Drop);
                    self.write("else");
                }
                Some(_) => self.write(" else"),
                None => {}
            }
            if let Some(condition) = condition {
                self.write(&format!("{}if {}", if previous.is_some() { " " } else { "" }, expression(condition)));
            }
            self.body(body);
            previous = Some(body.span);
        }
    }

    fn test_step(&mut self, step: &TestStep) {
        let player = |name: &Text| if is_word(&name.value) { name.value.clone() } else { quote(&name.value) };
        match step {
            TestStep::Player(name, cells) if cells.is_empty() => self.write(&format!("player {}", player(name))),
            TestStep::Player(name, cells) => self.items(&format!("player {} at ", player(name)), cells, place),
            TestStep::Answers(answers) => self.items("answers ", answers, |&yes| if yes { "yes" } else { "no" }.into()),
            TestStep::Choices(choices) => self.items("choices ", choices, |choice| match choice {
                ScriptedChoice::Figure(figure) => figure.value.to_string(),
                ScriptedChoice::Text(text) => quote(text),
            }),
            TestStep::Rolls(throws) => {
                self.items("rolls ", throws, |faces| inline::faces(faces.iter().map(|face| face.value)))
            }
            TestStep::Seed(SeedNumber::Digits(seed)) => self.write(&format!("seed {seed}")),
            TestStep::Seed(SeedNumber::Other(seed)) => self.write(&format!("seed {}", seed.value)),
            TestStep::ExpectDraw => self.write("expect draw"),
            TestStep::ExpectSays(text) => self.write(&format!("expect says {}", quote(&text.value))),
            TestStep::ExpectSnapshot => self.write("expect snapshot"),
            TestStep::Expect(name, expectation) => {
                let expectation = match expectation {
                    Expectation::At(cells) => return self.items(&format!("expect {} at ", player(name)), cells, place),
                    Expectation::Wins => "wins".into(),
                    Expectation::Next => "next".into(),
                    Expectation::Has(count, counter) => format!("has {} {}", count.value, counter.value),
                };
                self.write(&format!("expect {} {expectation}", player(name)));
            }
        }
    }
}
