//! Expressions, through the Pratt parser.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::{Builder, Built, Pair, Parts, choice, not_built};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::source::Spanned;
use crate::syntax::{
    Answer, Asked, Expr, ExprKind, FromWord, Landmark, MAX_OPERATORS, Operator, Rule, Value, too_many_operators,
};

static PRATT: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    let comparisons = [Rule::not_equal, Rule::less, Rule::at_most, Rule::greater, Rule::at_least].map(left);
    let comparisons = comparisons.into_iter().fold(left(Rule::equal), |all, one| all | one);
    PrattParser::new()
        .op(left(Rule::kw_or))
        .op(left(Rule::kw_and))
        .op(Op::prefix(Rule::kw_not))
        .op(comparisons | Op::postfix(Rule::membership) | Op::postfix(Rule::listed_membership))
        .op(left(Rule::plus) | left(Rule::minus))
        .op(left(Rule::multiply) | left(Rule::divide) | left(Rule::kw_mod))
        .op(Op::prefix(Rule::negate))
});

/// The operator that a pair is, if it is one that stands between two terms.
fn operator(pair: &Pair) -> Option<Operator> {
    match (pair.as_rule(), pair.as_str()) {
        (Rule::kw_or, _) => Some(Operator::Or),
        (Rule::kw_and, _) => Some(Operator::And),
        (Rule::kw_min | Rule::kw_max, _) => None,
        (_, sign) => {
            FromWord::from_word(sign).map(Operator::Compare).or(FromWord::from_word(sign).map(Operator::Arithmetic))
        }
    }
}

impl Builder {
    /// A whole expression. Its size is checked first, since everything that walks the tree recurses.
    pub(super) fn expression(&self, pair: Pair) -> Built<Expr> {
        let is_operator =
            |pair: &Pair| operator(pair).is_some() || matches!(pair.as_rule(), Rule::kw_not | Rule::kw_in);
        if pair.clone().into_inner().flatten().filter(is_operator).count() > MAX_OPERATORS {
            return Err(Box::new(too_many_operators(self.span(&pair))));
        }
        self.operators(pair)
    }

    fn operators(&self, pair: Pair) -> Built<Expr> {
        let node = |span, value| Ok(Box::new(Spanned { value, span }));
        PRATT
            .map_primary(|primary| node(self.span(&primary), self.primary(primary)?))
            .map_prefix(|prefix, operand: Built<Expr>| {
                let operand = operand?;
                let span = self.span(&prefix).to(operand.span);
                match prefix.as_rule() {
                    Rule::negate => node(span, ExprKind::Negate(operand)),
                    Rule::kw_not => node(span, ExprKind::Not(operand)),
                    other => not_built(other),
                }
            })
            .map_postfix(|item, membership| {
                let item = item?;
                let span = item.span.to(self.span(&membership));
                let mut parts = Parts::of(membership);
                let negated = parts.rule() == Rule::kw_not;
                node(span, ExprKind::In { item, cells: self.cells(parts.last().expect("`in` has a list"))?, negated })
            })
            .map_infix(|left, infix, right| {
                let (left, right) = (left?, right?);
                let infix = operator(&infix).unwrap_or_else(|| not_built(infix.as_rule()));
                node(left.span.to(right.span), ExprKind::Binary(infix, left, right))
            })
            .parse(pair.into_inner())
    }

    fn ask(&self, mut parts: Parts) -> Built<ExprKind> {
        let (question, mut percent) = (parts.after_keyword().expect("`ask` has a question"), None);
        let mut answer = Answer::Unknown;
        while let Some(part) = parts.next() {
            match part.as_rule() {
                Rule::kw_answer => {
                    answer = match parts.part() {
                        first if first.as_rule() == Rule::string => {
                            Answer::Texts([first].into_iter().chain(&mut parts).map(|text| self.text(&text)).collect())
                        }
                        number => Answer::Number(self.operators(number)?),
                    }
                }
                _ => percent = Some(self.amount(&part)?),
            }
        }
        let asked = match question.as_rule() {
            Rule::string => Asked::Text(self.text(&question), answer),
            Rule::deck_name => Asked::Deck(self.text(&question)),
            other => not_built(other),
        };
        Ok(ExprKind::Ask(Box::new((asked, percent))))
    }

    fn piece_count(&self, mut parts: Parts) -> Built<ExprKind> {
        let (whose, first, last) = (choice(&parts.part()), parts.part(), parts.next());
        let is_one_term = |bound: &Pair| {
            let mut terms = bound.clone().into_inner();
            let signs = usize::from(terms.peek().is_some_and(|sign| sign.as_rule() == Rule::negate));
            terms.nth(signs).is_some_and(|term| !matches!(term.as_rule(), Rule::listed_ask | Rule::listed_pick))
                && terms.next().is_none()
        };
        if let Some(bound) = last.iter().flat_map(|last| [&first, last]).find(|bound| !is_one_term(bound)) {
            let (span, mended) = (self.span(bound), format!("({})", bound.as_str()));
            let fault = Diagnostic::new(Code::Syntax, "a calculation at an end of a range needs brackets");
            let fault = fault.label(span, "not in brackets").with_help(format!("write {}", quoted(&mended)));
            return Err(Box::new(fault.fix(span, mended)));
        }
        Ok(ExprKind::Pieces(whose, self.operators(first)?, last.map(|last| self.operators(last)).transpose()?))
    }

    fn primary(&self, pair: Pair) -> Built<ExprKind> {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair.clone());
        Ok(match rule {
            Rule::number => ExprKind::Number(self.number(&pair)?.value),
            Rule::value => ExprKind::Value(Value::from_name(pair.as_str()).expect("the grammar lists the values")),
            Rule::name => ExprKind::Name(pair.as_str().into()),
            Rule::throw | Rule::listed_throw => ExprKind::Throw(self.dice(pair)?),
            Rule::group => ExprKind::Group(self.operators(parts.part())?),
            Rule::die => ExprKind::Die(self.operators(parts.after_keyword().expect("`die` has a number"))?),
            Rule::nearest => {
                let (direction, landmark) = (choice(&parts.part()), parts.part());
                match landmark.as_rule() {
                    Rule::name => ExprKind::Nearest(direction, Landmark::Named(self.text(&landmark))),
                    Rule::kw_snake | Rule::kw_ladder => ExprKind::Nearest(direction, Landmark::Jump(choice(&landmark))),
                    other => not_built(other),
                }
            }
            Rule::extreme => {
                let extreme = Operator::Arithmetic(choice(&parts.part()));
                ExprKind::Binary(extreme, self.operators(parts.part())?, self.operators(parts.part())?)
            }
            Rule::pick | Rule::listed_pick => {
                let question = self.text(&parts.after_keyword().expect("`choose` has a question"));
                ExprKind::Choose(Box::new((question, [self.operators(parts.part())?, self.operators(parts.part())?])))
            }
            Rule::piece_count => self.piece_count(parts)?,
            Rule::ask | Rule::listed_ask => self.ask(parts)?,
            other => not_built(other),
        })
    }
}
