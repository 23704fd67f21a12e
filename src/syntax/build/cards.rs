//! Decks and their cards.

use super::{Builder, Built, Pair, Parts, choice, not_built};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Spanned;
use crate::syntax::{Card, Column, Contents, Deck, DiceOrDeck, Rule, SheetLine, Spreadsheet};

impl Builder {
    pub(super) fn deck(&self, mut parts: Parts) -> Built<Deck> {
        let (name, mut title, mut put_back) = (self.text(&parts.part()), None, false);
        let contents = loop {
            let part = parts.part();
            match part.as_rule() {
                Rule::string => title = Some(self.text(&part)),
                Rule::kw_put | Rule::kw_back => put_back = true,
                Rule::cards => break Contents::Cards(self.braced(part, Self::card)?),
                Rule::kw_from => {
                    let path = self.text(&parts.part());
                    let lines = parts.next().map(|lines| self.braced(lines, Self::sheet_line)).transpose()?;
                    break Contents::Spreadsheet(Spreadsheet { path, lines });
                }
                other => not_built(other),
            }
        };
        Ok(Deck { name, title, put_back, contents })
    }

    fn braced<T>(&self, pair: Pair, build: fn(&Self, Parts) -> Built<T>) -> Built<Spanned<Vec<Spanned<T>>>> {
        let item = |item: Pair| Ok(Spanned { span: self.span(&item), value: build(self, Parts::of(item))? });
        Ok(Spanned { span: self.span(&pair), value: Parts::of(pair).map(item).collect::<Built<_>>()? })
    }

    fn card(&self, mut parts: Parts) -> Built<Card> {
        let mut card = Card::new(self.text(&parts.after_keyword().expect("a card has a text")));
        let mut seen = vec![];
        for part in parts {
            if part.as_rule() != Rule::card_part {
                card.body = Some(self.body(part)?);
                continue;
            }
            let (span, mut pairs) = (self.span(&part), part.into_inner());
            let (keyword, mut rest) = (pairs.next().expect("a part has a keyword").as_rule(), Parts(pairs));
            let keyword = if keyword == Rule::kw_color { Rule::kw_colour } else { keyword };
            if let Some(&(_, first)) = seen.iter().find(|(known, _)| *known == keyword) {
                let help = match keyword {
                    Rule::kw_answer | Rule::kw_options => "list the texts once, with commas between them",
                    _ => "keep one of the two",
                };
                let fault = Diagnostic::new(Code::DuplicateSetting, "this card has one of its parts twice");
                return Err(Box::new(fault.label(span, "the second").label(first, "the first").with_help(help)));
            }
            seen.push((keyword, span));
            match keyword {
                Rule::by => card.copies = Some(self.amount(&rest.part())?),
                Rule::kw_value => card.value = Some(self.amount(&rest.part())?),
                Rule::kw_options => card.options = rest.map(|text| self.text(&text)).collect(),
                Rule::kw_answer => card.answers = rest.map(|text| self.text(&text)).collect(),
                Rule::kw_picture => card.picture = Some(self.text(&rest.part())),
                Rule::kw_colour => card.colour = Some(self.text(&rest.part())),
                other => not_built(other),
            }
        }
        Ok(card)
    }

    fn sheet_line(&self, mut parts: Parts) -> Built<SheetLine> {
        let column = |letters: Pair| {
            let digits = letters.as_str().bytes().map(|letter| usize::from(letter.to_ascii_uppercase() - b'A') + 1);
            Column(digits.fold(0, |number, digit| 26 * number + digit) - 1)
        };
        let keyword = parts.part();
        match keyword.as_rule() {
            Rule::kw_sheet => return Ok(SheetLine::Sheet(self.text(&parts.part()))),
            Rule::kw_first => {
                return self.number(&parts.after_keyword().expect("`first row` has a number")).map(SheetLine::FirstRow);
            }
            _ => {}
        }
        let (mut ranges, mut first_place) = (vec![], None);
        while let Some(part) = parts.next() {
            let span = self.span(&part);
            match part.as_rule() {
                Rule::column => ranges.push(Spanned { value: (column(part), None), span }),
                Rule::column_range => {
                    let mut ends = Parts::of(part);
                    ranges.push(Spanned { value: (column(ends.part()), ends.next().map(column)), span });
                }
                Rule::kw_from => first_place = Some(self.number(&parts.part())?),
                other => not_built(other),
            }
        }
        Ok(SheetLine::Columns(choice(&keyword), ranges, first_place))
    }

    pub(super) fn dice_or_deck(&self, pair: Pair) -> Built<DiceOrDeck> {
        match pair.as_rule() {
            Rule::dice => self.dice(pair).map(DiceOrDeck::Dice),
            Rule::deck_name => Ok(DiceOrDeck::Deck(self.text(&pair))),
            other => not_built(other),
        }
    }
}
