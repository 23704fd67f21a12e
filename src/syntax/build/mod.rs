//! pest's pairs to the tree. The grammar has fixed each pair's shape, so only limits can fail here.
//!
//! Every choice of the grammar is matched by name, and ends in `not_built`. `tests/suite/grammar.rs` takes each choice once.

mod actions;
mod cards;
mod expressions;
mod tests_in_file;

use std::cell::RefCell;

use pest::iterators::Pairs;

use super::Rule;
use super::tree::*;
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::source::{Span, Spanned};

type Pair<'t> = pest::iterators::Pair<'t, Rule>;
type Built<T> = Result<T, Box<Diagnostic>>;

/// Builds the statement at `span` from its parse, and adds to `named_figures`.
pub(super) fn statement(span: Span, mut pairs: Pairs<'_, Rule>, named_figures: &mut Vec<Span>) -> Built<Statement> {
    let pair = pairs.next().expect("a statement has a declaration");
    let is_size = matches!(pair.as_rule(), Rule::board | Rule::players);
    let too_large = if is_size { Code::LimitExceeded } else { Code::OutOfRange };
    let builder = Builder { statement: span, too_large, named_figures: RefCell::default() };
    let statement = builder.statement(pair)?;
    named_figures.append(&mut builder.named_figures.take());
    Ok(statement)
}

/// The children of a pair, taken from the front, without the punctuation that carries no meaning.
struct Parts<'t>(Pairs<'t, Rule>);

impl<'t> Iterator for Parts<'t> {
    type Item = Pair<'t>;

    fn next(&mut self) -> Option<Pair<'t>> {
        use Rule::*;
        self.0.find(|pair| {
            let rule = pair.as_rule();
            !matches!(rule, comma | colon | arrow | by | dots | percent | line_end | kw_and)
                && !matches!(rule, open_round | close_round | open_square | close_square | open_curly | close_curly)
        })
    }
}

impl<'t> Parts<'t> {
    fn of(pair: Pair<'t>) -> Self {
        Parts(pair.into_inner())
    }

    fn part(&mut self) -> Pair<'t> {
        self.next().expect("the grammar requires this part")
    }

    fn rule(&mut self) -> Rule {
        self.part().as_rule()
    }

    /// The part after the next one, which is a keyword such as `at`.
    fn after_keyword(&mut self) -> Option<Pair<'t>> {
        self.nth(1)
    }
}

#[track_caller]
fn not_built(rule: Rule) -> ! {
    unreachable!("the grammar allows `{rule:?}` here, but nothing builds it")
}

/// The choice that a keyword or sign stands for.
#[track_caller]
fn choice<T: FromWord>(pair: &Pair) -> T {
    let Some(choice) = T::from_word(pair.as_str()) else { not_built(pair.as_rule()) };
    choice
}

#[track_caller]
fn is_yes(pair: &Pair) -> bool {
    match pair.as_rule() {
        Rule::kw_yes | Rule::kw_on => true,
        Rule::kw_no | Rule::kw_off => false,
        other => not_built(other),
    }
}

struct Builder {
    statement: Span,
    /// The code for a number that does not fit in 64 bits.
    too_large: Code,
    named_figures: RefCell<Vec<Span>>,
}

impl Builder {
    fn span(&self, pair: &Pair) -> Span {
        let (base, span) = (self.statement.start as usize, pair.as_span());
        Span::new(self.statement.file, base + span.start()..base + span.end())
    }

    fn statement(&self, pair: Pair) -> Built<Statement> {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let keyword = parts.part();
        let optional_amount = |pair: Option<Pair>| pair.map(|pair| self.amount(&pair)).transpose();
        let optional_cells = |pair: Option<Pair>| pair.map(|pair| self.cells(pair)).transpose();
        Ok(match rule {
            Rule::jumps => {
                let mut jumps: Vec<Jump> = Vec::with_capacity(1);
                while let Some(part) = parts.next() {
                    if let Some(jump) = jumps.last_mut().filter(|_| part.as_rule() == Rule::string) {
                        jump.text = Some(Box::new(self.text(&part)));
                        continue;
                    }
                    let (from, to) = (self.place(&part)?, self.place(&parts.part())?);
                    jumps.push(Jump { span: from.span.to(to.span), from, to, text: None });
                }
                Statement::Jumps(choice(&keyword), jumps)
            }
            Rule::title => Statement::Title(self.text(&parts.part())),
            Rule::extends => {
                let base = parts.part();
                let Spanned { value, span } = self.text(&base);
                let value = if base.as_rule() == Rule::string { Base::Path(value) } else { Base::BuiltIn(value) };
                Statement::Extends(Spanned { value, span })
            }
            Rule::board => Statement::Board(self.amount(&parts.part())?, optional_amount(parts.next())?),
            Rule::layout => Statement::Layout(choice(&parts.part())),
            Rule::map => {
                let rows = parts.part();
                let span = self.span(&rows);
                let value = Parts::of(rows).map(|row| self.map_row(row)).collect::<Built<_>>()?;
                Statement::Map(Spanned { value, span })
            }
            Rule::routes => Statement::Routes(choice(&parts.part())),
            Rule::start => Statement::Start(self.amount(&parts.part())?),
            Rule::goal => Statement::Goal(self.amount(&parts.part())?, optional_amount(parts.next())?),
            Rule::players => Statement::Players(self.amount(&parts.part())?, optional_amount(parts.next())?),
            Rule::names => Statement::Names(parts.map(|name| self.text(&name)).collect()),
            Rule::dice_rule if keyword.as_rule() == Rule::spinner => {
                let spinner = self.dice_group(keyword)?;
                let dice = Dice { span: spinner.span, groups: vec![spinner], combine: Combine::Sum };
                Statement::Dice(DiceOrDeck::Dice(dice), optional_cells(parts.after_keyword())?)
            }
            Rule::dice_rule => {
                Statement::Dice(self.dice_or_deck(parts.part())?, optional_cells(parts.after_keyword())?)
            }
            Rule::overshoot => {
                let option = parts.part();
                let value = match option.as_rule() {
                    Rule::kw_stay => Overshoot::Stay,
                    Rule::kw_bounce => Overshoot::Bounce,
                    Rule::kw_win => Overshoot::Win,
                    Rule::kw_goto => Overshoot::Goto(self.place(&parts.part())?),
                    other => not_built(other),
                };
                Statement::Overshoot(Spanned { value, span: self.span(&option).to(self.statement) })
            }
            Rule::chain => Statement::Chain(is_yes(&parts.part())),
            Rule::enter => {
                let (mut pattern, mut cell) = (None, None);
                while let Some(keyword) = parts.next() {
                    match keyword.as_rule() {
                        Rule::kw_on => pattern = Some(self.pattern(parts.part())?),
                        Rule::kw_at => cell = Some(self.place(&parts.part())?),
                        other => not_built(other),
                    }
                }
                Statement::Enter(pattern, cell)
            }
            Rule::collision => {
                let collision = choice(&parts.part());
                Statement::Collision(collision, optional_cells(parts.find(|part| part.as_rule() == Rule::cells))?)
            }
            Rule::finish => Statement::Finish(choice(&parts.part())),
            Rule::pieces => {
                let count = self.amount(&parts.part())?;
                let cells = parts.after_keyword().into_iter().flat_map(Parts::of);
                Statement::Pieces(count, cells.map(|cell| self.place(&cell)).collect::<Built<_>>()?)
            }
            Rule::rounds => Statement::Rounds(self.amount(&parts.part())?),
            Rule::forbid | Rule::must_move => {
                let kind = match parts.rule() {
                    _ if rule == Rule::must_move => MoveRuleKind::Must,
                    Rule::kw_move => MoveRuleKind::Forbid,
                    Rule::kw_passing => MoveRuleKind::ForbidPassing,
                    other => not_built(other),
                };
                let condition = self.expression(parts.after_keyword().expect("`if` has a condition"))?;
                Statement::MoveRule(kind, condition, parts.next().map(|text| self.text(&text)))
            }
            Rule::deck => Statement::Deck(Box::new(self.deck(parts)?)),
            Rule::colour => Statement::Colour(self.cells(parts.part())?, self.text(&parts.part())),
            Rule::language => Statement::Language(self.text(&parts.part())),
            Rule::cell_body => match (self.cells(parts.part())?, parts.part(), parts.next()) {
                (cells, text, Some(body)) => Statement::Cell(cells, Some(Box::new(self.text(&text))), self.body(body)?),
                (cells, text, None) if text.as_rule() == Rule::string => Statement::Label(cells, self.text(&text)),
                (cells, body, None) => Statement::Cell(cells, None, self.body(body)?),
            },
            Rule::label => Statement::Label(self.cells(parts.part())?, self.text(&parts.part())),
            Rule::picture => Statement::Picture(self.cells(parts.part())?, self.text(&parts.part())),
            Rule::effect => {
                let name = self.text(&parts.part());
                let mut rest: Vec<Pair> = parts.collect();
                let body = self.body(rest.pop().expect("an effect has a body"))?;
                let text = rest.pop_if(|last| last.as_rule() == Rule::string).map(|text| self.text(&text));
                let parameters = rest.iter().map(|name| self.text(name)).collect();
                Statement::Effect(Box::new(Effect { name, parameters, text, body }))
            }
            Rule::counter => Statement::Counter(Box::new(Counter {
                shared: keyword.as_rule() == Rule::kw_shared,
                name: self.text(&parts.find(|part| part.as_rule() == Rule::name).expect("a counter has a name")),
                low: self.amount(&parts.part())?,
                high: self.amount(&parts.part())?,
                initial: optional_amount(parts.after_keyword())?,
            })),
            Rule::handler => Statement::Handler(Box::new(self.handler(&keyword, parts)?)),
            Rule::definition => {
                let name = self.text(&parts.part());
                let value = self.expression(parts.after_keyword().expect("`let` has a value"))?;
                Statement::Constant(Constant { name, value })
            }
            Rule::note => Statement::Note(self.text(&parts.part())),
            Rule::message => Statement::Message(self.text(&parts.part()), self.text(&parts.part())),
            Rule::lints => {
                let level = match keyword.as_rule() {
                    Rule::kw_allow => Level::Allow,
                    Rule::kw_warn => Level::Warn,
                    Rule::kw_deny => Level::Deny,
                    other => not_built(other),
                };
                Statement::Lints(level, parts.map(|name| self.text(&name)).collect())
            }
            Rule::clear => Statement::Clear(self.cells(parts.part())?),
            Rule::test => {
                Statement::Test(self.text(&parts.part()), parts.map(|step| self.test_step(step)).collect::<Built<_>>()?)
            }
            other => not_built(other),
        })
    }

    fn map_row(&self, row: Pair) -> Built<MapRow> {
        let item = |item: Pair| {
            let value = match item.as_rule() {
                Rule::no_cell => MapItem::Empty,
                Rule::stray_item => MapItem::Stray(item.as_str().into()),
                _ => MapItem::Cell(self.amount(&item)?.value),
            };
            Ok(Spanned { value, span: self.span(&item) })
        };
        Ok(Spanned { span: self.span(&row), value: Parts::of(row).map(item).collect::<Built<_>>()? })
    }

    fn handler(&self, keyword: &Pair, mut parts: Parts) -> Built<Handler> {
        let trigger = parts.part();
        let mut heading = self.statement.to(self.span(&trigger));
        let trigger = match trigger.as_rule() {
            Rule::kw_roll if keyword.as_rule() == Rule::kw_before => Trigger::BeforeRoll,
            Rule::kw_roll => Trigger::Roll,
            Rule::kw_throw => Trigger::Throw,
            Rule::kw_land => Trigger::Land,
            Rule::kw_collision => Trigger::Collision,
            Rule::kw_snake | Rule::kw_ladder => Trigger::Jump(choice(&trigger)),
            other => not_built(other),
        };
        let (mut pattern, mut cells, mut times, mut text) = (None, None, None, None);
        loop {
            let part = parts.part();
            let span = self.span(&part);
            match part.as_rule() {
                Rule::pattern => pattern = Some(self.pattern(part)?),
                Rule::cells => cells = Some(self.cells(part)?),
                Rule::number | Rule::constant => times = Some(self.amount(&part)?),
                Rule::string => {
                    text = Some(self.text(&part));
                    continue;
                }
                Rule::single | Rule::block => {
                    return Ok(Handler { trigger, pattern, cells, times, heading, text, body: self.body(part)? });
                }
                Rule::kw_at | Rule::kw_times => {}
                other => not_built(other),
            }
            heading = heading.to(span);
        }
    }

    fn integer(&self, digits: &str, span: Span, code: Code) -> Built<i64> {
        digits.parse().map_err(|_| {
            let fault = Diagnostic::new(code, "this number is too large").label(span, "more than snl can count");
            Box::new(fault.with_help("numbers go up to 9,223,372,036,854,775,807"))
        })
    }

    fn number(&self, pair: &Pair) -> Built<Number> {
        let span = self.span(pair);
        Ok(Spanned { value: self.integer(pair.as_str(), span, self.too_large)?, span })
    }

    fn amount(&self, pair: &Pair) -> Built<Amount> {
        let span = self.span(pair);
        let value = match pair.as_rule() {
            Rule::number => Figure::Digits(self.number(pair)?.value),
            Rule::constant => {
                self.named_figures.borrow_mut().push(span);
                Figure::Constant(pair.as_str().into())
            }
            other => not_built(other),
        };
        Ok(Spanned { value, span })
    }

    /// A string with its escapes resolved, or a word as it is.
    fn text(&self, pair: &Pair) -> Text {
        let span = self.span(pair);
        if pair.as_rule() != Rule::string {
            return Spanned { value: pair.as_str().into(), span };
        }
        let mut characters = pair.as_str().chars();
        characters.next();
        characters.next_back();
        let mut value = String::new();
        while let Some(character) = characters.next() {
            let escaped = if character == '\\' { characters.next() } else { None };
            value.push(escaped.map_or(character, |escaped| if escaped == 'n' { '\n' } else { escaped }));
        }
        Spanned { value, span }
    }

    fn place(&self, pair: &Pair) -> Built<Spanned<Place>> {
        let value = match pair.as_rule() {
            Rule::kw_start => Place::Start,
            Rule::kw_goal => Place::Goal,
            _ => Place::Figure(self.amount(pair)?.value),
        };
        Ok(Spanned { value, span: self.span(pair) })
    }

    fn cells(&self, pair: Pair) -> Built<Cells> {
        let span = self.span(&pair);
        let range = |pair: Pair| {
            let span = self.span(&pair);
            let mut parts = Parts::of(pair);
            Ok(CellRange {
                first: self.place(&parts.part())?,
                last: parts.next().map(|last| self.place(&last)).transpose()?,
                step: parts.after_keyword().map(|step| self.amount(&step)).transpose()?,
                span,
            })
        };
        Ok(Spanned { value: Parts::of(pair).map(range).collect::<Built<_>>()?, span })
    }

    fn dice(&self, pair: Pair) -> Built<Dice> {
        let mut dice = Dice { groups: vec![], combine: Combine::Sum, span: self.span(&pair) };
        for part in Parts::of(pair) {
            match part.as_rule() {
                Rule::kw_max => dice.combine = Combine::Max,
                Rule::kw_min => dice.combine = Combine::Min,
                Rule::plain_dice | Rule::listed_dice | Rule::spinner => dice.groups.push(self.dice_group(part)?),
                other => not_built(other),
            }
        }
        Ok(dice)
    }

    fn dice_group(&self, pair: Pair) -> Built<DiceGroup> {
        let span = self.span(&pair);
        if pair.as_rule() == Rule::spinner {
            let mut parts = Parts::of(pair);
            let first = self.amount(&parts.after_keyword().expect("a spinner has a range"))?;
            return Ok(DiceGroup { count: None, faces: Faces::Spinner(first, self.amount(&parts.part())?), span });
        }
        let integer = |digits| self.integer(digits, span, Code::LimitExceeded);
        let (count, sides) = pair.as_str().split_once(['d', 'D']).expect("dice are written with a `d`");
        let count = if count.is_empty() { None } else { Some(integer(count)?) };
        let faces = match pair.as_rule() {
            Rule::plain_dice => Faces::UpTo(integer(sides)?),
            Rule::listed_dice => {
                Faces::Listed(Parts::of(pair).skip(1).map(|face| self.amount(&face)).collect::<Built<_>>()?)
            }
            other => not_built(other),
        };
        Ok(DiceGroup { count, faces, span })
    }

    fn pattern(&self, pair: Pair) -> Built<Pattern> {
        let span = self.span(&pair);
        let item = |pair: Pair| {
            let span = self.span(&pair);
            let is_a_figure = |part: &Pair| matches!(part.as_rule(), Rule::number | Rule::constant);
            let (figures, signs): (Vec<_>, Vec<_>) = pair.into_inner().partition(is_a_figure);
            let value = match signs.first().map(Pair::as_rule) {
                None => PatternItem::Value(self.amount(&figures[0])?),
                Some(Rule::kw_doubles) => PatternItem::Doubles,
                Some(Rule::kw_any) => PatternItem::Any(self.amount(&figures[0])?),
                Some(Rule::dots) => PatternItem::Range(self.amount(&figures[0])?, self.amount(&figures[1])?),
                Some(Rule::plus) => {
                    PatternItem::Faces(figures.iter().map(|face| Ok(self.number(face)?.value)).collect::<Built<_>>()?)
                }
                Some(other) => not_built(other),
            };
            Ok(Spanned { value, span })
        };
        Ok(Spanned { value: Parts::of(pair).map(item).collect::<Built<_>>()?, span })
    }
}
