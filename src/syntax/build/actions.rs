//! Bodies and actions.

use super::{Builder, Built, Pair, Parts, choice, not_built};
use crate::source::Spanned;
use crate::syntax::{Action, Body, MenuOption, Partner, Rule, Who};

impl Builder {
    pub(super) fn body(&self, pair: Pair) -> Built<Body> {
        let (span, braced) = (self.span(&pair), pair.as_rule() == Rule::block);
        let action = |pair: Pair| Ok(Spanned { span: self.span(&pair), value: self.action(pair)? });
        Ok(Body { actions: Parts::of(pair).map(action).collect::<Built<_>>()?, braced, span })
    }

    fn option(&self, pair: Pair) -> Built<Spanned<MenuOption>> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let (text, mut part, mut condition) = (self.text(&parts.part()), parts.part(), None);
        if part.as_rule() == Rule::kw_if {
            (condition, part) = (Some(self.expression(parts.part())?), parts.part());
        }
        Ok(Spanned { value: MenuOption { text, condition, body: self.body(part)? }, span })
    }

    fn partner(&self, pair: Pair) -> Built<Partner> {
        Ok(match pair.as_rule() {
            Rule::kw_leader | Rule::kw_last => Partner::Rival(choice(&pair)),
            Rule::chosen => Partner::Chosen(Parts::of(pair).nth(2).map(|cells| self.cells(cells)).transpose()?),
            other => not_built(other),
        })
    }

    fn action(&self, pair: Pair) -> Built<Action> {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair.clone());
        // An action of one word has no parts.
        let first = parts.next().unwrap_or(pair);
        Ok(match rule {
            Rule::kw_stay => Action::Stay,
            Rule::kw_eliminate => Action::Eliminate,
            Rule::move_action => {
                let (kind, amount) = (choice(&first), self.expression(parts.part())?);
                Action::Move { kind, amount, quietly: parts.any(|part| part.as_rule() == Rule::kw_quietly) }
            }
            Rule::swap => Action::Swap(self.partner(parts.after_keyword().expect("`swap with` has a player"))?),
            Rule::extra_move => {
                Action::ExtraMove(self.expression(parts.after_keyword().expect("a move has a length"))?)
            }
            Rule::skip => Action::Skip(self.expression(parts.part())?),
            Rule::hold => match parts.after_keyword().expect("`hold until` has an end").as_rule() {
                Rule::kw_roll => Action::HoldUntilRoll(self.pattern(parts.part())?),
                Rule::kw_relieved => {
                    Action::HoldUntilRelieved(parts.after_keyword().map(|turns| self.expression(turns)).transpose()?)
                }
                other => not_built(other),
            },
            Rule::roll_again => Action::RollAgain,
            Rule::end_turn => Action::EndTurn,
            Rule::cancel => match parts.rule() {
                Rule::kw_move => Action::CancelMove,
                Rule::kw_turn => Action::CancelTurn,
                other => not_built(other),
            },
            Rule::let_action => {
                let name = self.text(&parts.part());
                Action::Let(name, self.expression(parts.after_keyword().expect("`let` has a value"))?)
            }
            Rule::if_action => {
                let (mut arms, mut otherwise) = (vec![], None);
                while let Some(part) = parts.next() {
                    match part.as_rule() {
                        Rule::expr => arms.push((self.expression(part)?, self.body(parts.part())?)),
                        Rule::block => otherwise = Some(self.body(part)?),
                        Rule::kw_else | Rule::kw_if => {}
                        other => not_built(other),
                    }
                }
                Action::If(arms, otherwise)
            }
            Rule::with => {
                let who = parts.part();
                let who = match who.as_rule() {
                    Rule::kw_occupants => Who::Occupants,
                    Rule::kw_others => Who::Others,
                    _ => Who::One(self.partner(who)?),
                };
                Action::With(who, self.body(parts.part())?)
            }
            Rule::say => Action::Say(self.text(&parts.part())),
            Rule::menu => {
                let (question, options) = (self.text(&parts.part()), parts.part());
                let span = self.span(&options);
                let value = Parts::of(options).map(|option| self.option(option)).collect::<Built<_>>()?;
                Action::Choose(question, Spanned { value, span })
            }
            Rule::throw_dice => Action::Throw(self.dice_or_deck(parts.part())?),
            Rule::draw => Action::Draw(self.text(&parts.part())),
            Rule::write => {
                let target = match first.as_rule() {
                    Rule::name => Some(self.text(&first)),
                    Rule::kw_steps => None,
                    other => not_built(other),
                };
                Action::Write(target, choice(&parts.part()), self.expression(parts.part())?)
            }
            Rule::call => {
                Action::Call(self.text(&first), parts.map(|argument| self.expression(argument)).collect::<Built<_>>()?)
            }
            other => not_built(other),
        })
    }
}
