//! The lines of a `test`.

use super::{Builder, Built, Pair, Parts, is_yes, not_built};
use crate::script::Answer;
use crate::source::Spanned;
use crate::syntax::{Expectation, Number, Place, Rule, ScriptedChoice, SeedNumber, TestStep};

impl Builder {
    fn places(&self, pair: Pair) -> Built<Vec<Spanned<Place>>> {
        Parts::of(pair).map(|place| self.place(&place)).collect()
    }

    pub(super) fn test_step(&self, pair: Pair) -> Built<Spanned<TestStep>> {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let mut parts = Parts::of(pair);
        parts.part();
        let value = match rule {
            Rule::seat_player => {
                let name = self.text(&parts.part());
                TestStep::Player(name, parts.after_keyword().map_or(Ok(vec![]), |cells| self.places(cells))?)
            }
            Rule::answers => {
                let answer = |item: Pair| {
                    let value = match item.as_rule() {
                        Rule::string => Answer::Typed(self.text(&item).value),
                        _ => Answer::Verdict(is_yes(&item)),
                    };
                    Spanned { value, span: self.span(&item) }
                };
                TestStep::Answers(parts.map(answer).collect())
            }
            Rule::choices => {
                let choice = |item: Pair| {
                    let value = match item.as_rule() {
                        Rule::string => ScriptedChoice::Text(self.text(&item).value),
                        _ => ScriptedChoice::Figure(self.amount(&item)?),
                    };
                    Ok(Spanned { value, span: self.span(&item) })
                };
                TestStep::Choices(parts.map(choice).collect::<Built<_>>()?)
            }
            Rule::rolls => {
                let mut throws: Vec<Spanned<Vec<Number>>> = vec![];
                while let Some(part) = parts.next() {
                    if let Some(throw) = throws.last_mut().filter(|_| part.as_rule() == Rule::plus) {
                        let face = self.number(&parts.part())?;
                        throw.span = throw.span.to(face.span);
                        throw.value.push(face);
                    } else {
                        throws.push(Spanned { value: vec![self.number(&part)?], span: self.span(&part) });
                    }
                }
                TestStep::Rolls(throws)
            }
            Rule::seed => {
                let seed = parts.part();
                TestStep::Seed(match seed.as_str().parse() {
                    Ok(digits) => SeedNumber::Digits(digits),
                    Err(_) => SeedNumber::Other(self.amount(&seed)?),
                })
            }
            Rule::expect => match parts.part() {
                word if word.as_rule() == Rule::kw_draw => TestStep::ExpectDraw,
                word if word.as_rule() == Rule::kw_says => TestStep::ExpectSays(self.text(&parts.part())),
                word if word.as_rule() == Rule::kw_snapshot => TestStep::ExpectSnapshot,
                name => {
                    let expectation = match parts.rule() {
                        Rule::kw_at => Expectation::At(self.places(parts.part())?),
                        Rule::kw_wins => Expectation::Wins,
                        Rule::kw_next => Expectation::Next,
                        Rule::kw_has => Expectation::Has(self.amount(&parts.part())?, self.text(&parts.part())),
                        other => not_built(other),
                    };
                    TestStep::Expect(self.text(&name), expectation)
                }
            },
            other => not_built(other),
        };
        Ok(Spanned { value, span })
    }
}
