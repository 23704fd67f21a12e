//! Takes every choice and every optional part of `grammar/snl.pest` once, so that none can be added to the grammar and
//! then be dropped, or built or printed as something else.

use std::collections::HashMap;

use pest_meta::ast::Expr;
use pest_meta::parser::{Rule, consume_rules, parse};

/// One spelling for each rule that is made of characters and not of words and signs.
const SPELLINGS: &[(&[&str], &str)] = &[
    (&["SOI", "EOI", "digit"], ""),
    (&["s", "ml", "gap", "before_else"], " "),
    (&["end_of_action"], ";"),
    (&["name", "word"], "abc"),
    (&["string"], "\"a b\""),
    (&["number"], "3"),
    (&["column"], "AB"),
    (&["stray_item"], "?"),
    (&["plain_dice"], "2d6"),
    (&["dice_head"], "d["),
    (&["arrow"], "->"),
    (&["by"], "x"),
];

struct Sentences {
    /// The rules whose choices have not been taken yet.
    rules: HashMap<String, Expr>,
    /// The first text of each of the others.
    first: HashMap<String, String>,
}

impl Sentences {
    /// Texts that match, the simplest first. A rule gives all of its texts only where it is first used.
    fn of(&mut self, expr: &Expr) -> Vec<String> {
        match expr {
            Expr::Str(text) | Expr::Insens(text) => vec![text.clone()],
            Expr::PosPred(_) | Expr::NegPred(_) => vec![String::new()],
            Expr::Choice(one, other) => [self.of(one), self.of(other)].concat(),
            Expr::Opt(part) | Expr::Rep(part) => [vec![String::new()], self.of(part)].concat(),
            Expr::RepOnce(part) => self.of(part),
            Expr::Seq(head, tail) => {
                let (heads, tails) = (self.of(head), self.of(tail));
                let by_head = heads.iter().map(|head| format!("{head}{}", tails[0]));
                by_head.chain(tails[1..].iter().map(|tail| format!("{}{tail}", heads[0]))).collect()
            }
            Expr::Ident(name) => match self.rules.remove(name) {
                Some(rule) => {
                    let texts = self.of(&rule);
                    self.first.insert(name.clone(), texts[0].clone());
                    texts
                }
                None => vec![self.first.get(name).unwrap_or_else(|| panic!("`{name}` needs a spelling")).clone()],
            },
            other => panic!("a rule with {other:?} needs a spelling"),
        }
    }
}

/// Without what the formatter may choose.
fn words_and_signs(text: &str) -> String {
    text.replace("turns", "").replace("turn", "").replace([' ', ';', '\n'], "").replace("()", "")
}

#[test]
fn every_choice_of_the_grammar_is_built_and_printed_as_it_was_written() {
    let grammar = consume_rules(parse(Rule::grammar_rules, include_str!("../../grammar/snl.pest")).unwrap()).unwrap();
    let mut rules: HashMap<_, _> = grammar.into_iter().map(|rule| (rule.name, rule.expr)).collect();
    for &(names, text) in SPELLINGS {
        rules.extend(names.iter().map(|name| (name.to_string(), Expr::Str(text.into()))));
    }
    // These contain themselves.
    let first = [("action", "stay"), ("block", "{}"), ("body", ": stay"), ("listed_expr", "3"), ("primary", "3")];
    let first = first.map(|(name, text)| (name.into(), text.into())).into();
    let statements = Sentences { rules, first }.of(&Expr::Ident("statement".into()));
    assert!(statements.len() > 150, "only {} statements", statements.len());
    for statement in statements {
        let tidy = snl::format(&statement).unwrap_or_else(|fault| panic!("`{statement}`: {fault}"));
        assert_eq!(words_and_signs(&tidy), words_and_signs(&statement), "`{statement}` came back as `{tidy}`");
    }
}
