//! Statements, blocks and actions, which may take several lines.

use unicode_width::UnicodeWidthStr;

use super::inline::{self, expression, optional, optional_text, place};
use super::page::{BlankLines, Page};
use crate::diagnostic::Level;
use crate::script;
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
        match &statement.value {
            Statement::Title(title) => write!(self, "game {}", quote(&title.value)),
            Statement::Extends(base) => match &base.value {
                Base::Path(path) => write!(self, "extends {}", quote(path)),
                Base::BuiltIn(name) => write!(self, "extends {}", name.to_ascii_lowercase()),
            },
            Statement::Board(columns, rows) => {
                write!(self, "board {}{}", columns.value, optional(" x ", rows))
            }
            Statement::Layout(layout) => write!(self, "layout {}", layout.name()),
            Statement::Start(cell) => write!(self, "start {}", cell.value),
            Statement::Goal(first, last) => write!(self, "goal {}{}", first.value, optional("..", last)),
            Statement::Map(rows) => self.map(rows),
            Statement::Routes(routes) => write!(self, "routes {}", routes.name()),
            Statement::Players(fewest, most) => {
                write!(self, "players {}{}", fewest.value, optional("..", most))
            }
            Statement::Names(names) => self.items("names ", names, |name| quote(name)),
            Statement::Dice(dice, cells) => {
                let is_short = matches!(dice, DiceOrDeck::Dice(dice)
                    if matches!(dice.groups[0].faces, Faces::Spinner(..)) && dice.span.start == statement.span.start);
                write!(self, "{}{}", if is_short { "" } else { "dice " }, inline::dice_or_deck(dice));
                self.cells(" at ", cells);
            }
            Statement::Overshoot(overshoot) => match &overshoot.value {
                Overshoot::Stay => self.write("overshoot stay"),
                Overshoot::Bounce => self.write("overshoot bounce"),
                Overshoot::Win => self.write("overshoot win"),
                Overshoot::Goto(cell) => write!(self, "overshoot goto {}", place(&cell.value)),
            },
            Statement::Chain(on) => self.write(if *on { "chain on" } else { "chain off" }),
            Statement::Enter(pattern, cell) => {
                self.write("enter");
                pattern.iter().for_each(|pattern| self.items(" on ", &pattern.value, inline::pattern_item));
                cell.iter().for_each(|cell| write!(self, " at {}", place(&cell.value)));
            }
            Statement::Collision(collision, safe) => {
                write!(self, "collision {}", collision.name());
                self.cells(" except ", safe);
            }
            Statement::Finish(finish) => write!(self, "finish {}", finish.name()),
            Statement::Pieces(count, cells) if cells.is_empty() => write!(self, "pieces {}", count.value),
            Statement::Pieces(count, cells) => self.items(&format!("pieces {} at ", count.value), cells, place),
            Statement::Rounds(count) => write!(self, "rounds {}", count.value),
            Statement::Language(code) => write!(self, "language {}", code.value.to_ascii_lowercase()),
            Statement::MoveRule(kind, condition, text) => {
                write!(self, "{} if {}{}", kind.name(), expression(condition), optional_text(text.as_ref()))
            }
            Statement::Deck(deck) => {
                let put_back = if deck.put_back { " put back" } else { "" };
                write!(self, "deck {}{}{put_back}", deck.name.value, optional_text(deck.title.as_ref()));
                match &deck.contents {
                    Contents::Cards(cards) => self.block(cards.span, &cards.value, Self::card),
                    Contents::Spreadsheet(Spreadsheet { path, lines }) => {
                        write!(self, " from {}", quote(&path.value));
                        lines.iter().for_each(|lines| self.block(lines.span, &lines.value, Self::sheet_line));
                    }
                }
            }
            Statement::Colour(cells, name) => {
                self.cells(if self.begins_with(statement.span, "color") { "color " } else { "colour " }, Some(cells));
                write!(self, " {}", name.value.to_ascii_lowercase());
            }
            Statement::Jumps(kind, jumps) => {
                write!(self, "{} ", kind.name());
                let text = |Jump { from, to, text, .. }: &Jump| {
                    format!("{} -> {}{}", place(&from.value), place(&to.value), optional_text(text.as_deref()))
                };
                self.list(jumps.iter().map(|jump| (text(jump), jump.span)));
            }
            Statement::Cell(cells, text, body) => {
                self.cells("cell ", Some(cells));
                self.rule(text.as_deref(), body);
            }
            Statement::Label(cells, text) => {
                self.cells(if self.begins_with(statement.span, "cell") { "cell " } else { "label " }, Some(cells));
                write!(self, " {}", quote(&text.value));
            }
            Statement::Picture(cells, picture) => {
                self.cells("picture ", Some(cells));
                write!(self, " {}", quote(&picture.value));
            }
            Statement::Effect(effect) => {
                let parameters = inline::arguments(effect.parameters.iter().map(|parameter| &parameter.value));
                write!(self, "effect {}{parameters}", effect.name.value);
                self.rule(effect.text.as_ref(), &effect.body);
            }
            Statement::Counter(counter) => {
                let Counter { name, shared, low, high, initial } = &**counter;
                let shared = if *shared { "shared " } else { "" };
                let initial = optional(" = ", initial);
                write!(self, "{shared}counter {} {}..{}{initial}", name.value, low.value, high.value);
            }
            Statement::Handler(handler) => {
                self.write(match handler.trigger {
                    Trigger::BeforeRoll => "before roll",
                    Trigger::Throw => "on throw",
                    Trigger::Roll => "on roll",
                    Trigger::Land => "on land",
                    Trigger::Jump(JumpKind::Snake) => "on snake",
                    Trigger::Jump(JumpKind::Ladder) => "on ladder",
                    Trigger::Collision => "on collision",
                });
                handler.pattern.iter().for_each(|pattern| self.items(" ", &pattern.value, inline::pattern_item));
                self.cells(" at ", &handler.cells);
                self.write(&optional(" times ", &handler.times));
                self.rule(handler.text.as_ref(), &handler.body);
            }
            Statement::Constant(Constant { name, value }) => {
                write!(self, "let {} = {}", name.value, expression(value))
            }
            Statement::Note(text) => write!(self, "note {}", quote(&text.value)),
            Statement::Message(event, text) => {
                write!(self, "message {} {}", event.value.to_ascii_lowercase(), quote(&text.value))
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
                write!(self, "test {}", quote(&name.value));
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
        self.write(&optional_text(text));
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
        self.write(" {");
        if !self.breaks_between(span.start, span.end) {
            let was_on_one_line = std::mem::replace(&mut self.on_one_line, true);
            for (index, item) in items.iter().enumerate() {
                self.write(if index == 0 { " " } else { "; " });
                write(self, &item.value);
            }
            self.write(if items.is_empty() { "}" } else { " }" });
            self.on_one_line = was_on_one_line;
            return;
        }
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
                write!(self, "{} {}{quietly}", kind.name(), expression(amount));
            }
            Action::Swap(partner) => {
                self.write("swap with ");
                self.partner(partner);
            }
            Action::ExtraMove(distance) => write!(self, "extra move {}", expression(distance)),
            Action::Skip(turns) => write!(self, "skip {}", inline::turns(turns)),
            Action::HoldUntilRelieved(None) => self.write("hold until relieved"),
            Action::HoldUntilRelieved(Some(turns)) => {
                write!(self, "hold until relieved or {}", inline::turns(turns))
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
                write!(self, "{target} {} {}", kind.name(), expression(value));
            }
            Action::Let(name, value) => write!(self, "let {} = {}", name.value, expression(value)),
            Action::If(arms, otherwise) => self.arms(arms, otherwise.as_ref()),
            Action::With(who, body) => {
                self.write("with ");
                match who {
                    Who::Occupants => self.write("occupants"),
                    Who::Others => self.write("others"),
                    Who::One(partner) => self.partner(partner),
                }
                self.body(body);
            }
            Action::Say(text) => write!(self, "say {}", quote(&text.value)),
            Action::Choose(question, options) => {
                write!(self, "choose {}", quote(&question.value));
                self.block(options.span, &options.value, Self::option);
            }
            Action::Throw(dice) => write!(self, "throw {}", inline::dice_or_deck(dice)),
            Action::Draw(deck) => write!(self, "draw {}", deck.value),
            Action::Call(name, arguments) => {
                write!(self, "{}{}", name.value, inline::arguments(arguments.iter().map(expression)))
            }
        }
    }

    fn partner(&mut self, partner: &Partner) {
        match partner {
            Partner::Rival(rival) => self.write(rival.name()),
            Partner::Chosen(cells) => {
                self.write("chosen");
                self.cells(" at ", cells);
            }
        }
    }

    /// On several lines, every item takes as much room as the widest, so the map keeps its shape.
    fn map(&mut self, rows: &Spanned<Vec<MapRow>>) {
        /// One long name does not spread all the columns.
        const WIDEST: usize = 5;
        let text = |item: &Spanned<MapItem>| match &item.value {
            MapItem::Cell(figure) => figure.to_string(),
            MapItem::Empty => ".".into(),
            MapItem::Stray(text) => text.to_string(),
        };
        let texts: Vec<Vec<String>> = rows.value.iter().map(|row| row.value.iter().map(text).collect()).collect();
        let least = texts.iter().flatten().map(|text| text.width()).filter(|&width| width <= WIDEST).max().unwrap_or(1);
        let mut widths = vec![];
        for row in texts.iter().filter(|_| self.breaks_between(rows.span.start, rows.span.end)) {
            widths.resize(row.len().max(widths.len()), least);
            widths.iter_mut().zip(row).for_each(|(width, text)| *width = text.width().clamp(*width, 40));
        }
        let line = |(row, texts): (&MapRow, &Vec<String>)| {
            let room =
                |column: usize| widths.get(column).map_or(0, |width| width.saturating_sub(texts[column].width()));
            let padded = texts.iter().enumerate().map(|(column, text)| format!("{text}{:1$} ", "", room(column)));
            Spanned { value: padded.collect::<String>(), span: row.span }
        };
        let lines: Vec<_> = rows.value.iter().zip(&texts).map(line).collect();
        self.write("map");
        self.block(rows.span, &lines, |page, line| page.write(line.trim_end()));
    }

    /// Its parts keep their order.
    fn card(&mut self, Card { text, copies, value, options, answers, picture, colour, body }: &Card) {
        write!(self, "card {}", quote(&text.value));
        let number = |lead, part: &Amount| (part.span, format!(" {lead} {}", part.value), &[][..]);
        let list = |lead, texts| <[Text]>::first(texts).map(|first| (first.span, format!(" {lead} "), texts));
        let colour = colour.as_ref().map(|name| {
            let word = if self.follows(name.span, "color") { "color" } else { "colour" };
            (name.span, format!(" {word} {}", name.value.to_ascii_lowercase()), &[][..])
        });
        let mut parts = [
            copies.as_ref().map(|copies| number("x", copies)),
            value.as_ref().map(|value| number("value", value)),
            list("options", options),
            list("answer", answers),
            list("picture", picture.as_slice()),
            colour,
        ];
        parts.sort_by_key(|part| part.as_ref().map(|(span, ..)| span.start));
        parts.iter().flatten().for_each(|(_, lead, texts)| self.items(lead, texts, |text| quote(text)));
        body.iter().for_each(|body| self.body(body));
    }

    fn sheet_line(&mut self, line: &SheetLine) {
        match line {
            SheetLine::Sheet(name) => write!(self, "sheet {}", quote(&name.value)),
            SheetLine::FirstRow(row) => write!(self, "first row {}", row.value),
            SheetLine::Columns(purpose, ranges, first_place) => {
                self.items(&format!("{} ", purpose.name()), ranges, |(first, last)| match last {
                    Some(last) => format!("{first}..{last}"),
                    None => first.to_string(),
                });
                first_place.iter().for_each(|place| write!(self, " from {}", place.value));
            }
        }
    }

    fn option(&mut self, MenuOption { text, condition, body }: &MenuOption) {
        self.write(&quote(&text.value));
        condition.iter().for_each(|condition| write!(self, " if {}", expression(condition)));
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
                write!(self, "{}if {}", if previous.is_some() { " " } else { "" }, expression(condition));
            }
            self.body(body);
            previous = Some(body.span);
        }
    }

    fn test_step(&mut self, step: &TestStep) {
        let player = |name: &Text| if is_word(&name.value) { name.value.clone() } else { quote(&name.value) };
        match step {
            TestStep::Player(name, cells) if cells.is_empty() => write!(self, "player {}", player(name)),
            TestStep::Player(name, cells) => self.items(&format!("player {} at ", player(name)), cells, place),
            TestStep::Answers(answers) => self.items("answers ", answers, |answer| match answer {
                script::Answer::Verdict(yes) => if *yes { "yes" } else { "no" }.into(),
                script::Answer::Typed(text) | script::Answer::TypedEarlier(text) => quote(text),
            }),
            TestStep::Choices(choices) => self.items("choices ", choices, |choice| match choice {
                ScriptedChoice::Figure(figure) => figure.value.to_string(),
                ScriptedChoice::Text(text) => quote(text),
            }),
            TestStep::Rolls(throws) => {
                self.items("rolls ", throws, |faces| inline::faces(faces.iter().map(|face| face.value)))
            }
            TestStep::Seed(SeedNumber::Digits(seed)) => write!(self, "seed {seed}"),
            TestStep::Seed(SeedNumber::Other(seed)) => write!(self, "seed {}", seed.value),
            TestStep::ExpectDraw => self.write("expect draw"),
            TestStep::ExpectSays(text) => write!(self, "expect says {}", quote(&text.value)),
            TestStep::ExpectSnapshot => self.write("expect snapshot"),
            TestStep::Expect(name, expectation) => {
                let expectation = match expectation {
                    Expectation::At(cells) => return self.items(&format!("expect {} at ", player(name)), cells, place),
                    Expectation::Wins => "wins".into(),
                    Expectation::Next => "next".into(),
                    Expectation::Has(count, counter) => format!("has {} {}", count.value, counter.value),
                };
                write!(self, "expect {} {expectation}", player(name));
            }
        }
    }
}
