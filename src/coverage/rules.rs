//! The rules of a file that a test can run, and those that none has.

use std::collections::BTreeMap;

use crate::engine::{Engine, Fact, Sink};
use crate::ir::{Action, Body, Rules, Site};
use crate::script::Script;
use crate::source::{abridged, one_line};

/// A part of a file that a test can run.
#[derive(Clone, Copy)]
pub(crate) struct Rule {
    /// A word of the JSON: `snake`, `ladder`, `cell`, `handler`, `effect`, `arm`, `option` or `card`.
    pub kind: &'static str,
    pub site: Site,
}

impl Rule {
    /// As it is written, as in `snake 17 -> 4`.
    pub fn in_words(self, rules: &Rules) -> String {
        let card = rules.decks.iter().filter(|_| self.kind == "card").find_map(|deck| {
            let index = deck.cards.binary_search_by_key(&self.site, |card| card.site).ok()?;
            Some(rules.text(deck.cards[index].text.text).outline())
        });
        let written = card.as_deref().unwrap_or(rules.sources.text(self.site.span()));
        let written = one_line(&abridged(written, 80)).split_whitespace().collect::<Vec<_>>().join(" ");
        match self.kind {
            "handler" => written,
            "arm" if written.starts_with('{') => format!("else {written}"),
            "arm" => format!("if {written}"),
            "option" => format!("option {}", written.trim_matches(['"', '“', '”'])),
            kind => format!("{kind} {written}"),
        }
    }
}

pub(crate) struct Untested<'a> {
    rules: &'a Rules,
    left: BTreeMap<Site, Rule>,
    /// How many there were at first.
    pub total: usize,
}

impl<'a> Untested<'a> {
    /// All of the file, of its spreadsheets and of any extra rules, but nothing of its bases.
    pub fn new(rules: &'a Rules) -> Untested<'a> {
        let own_texts = &rules.texts[..=rules.main];
        let is_own = |site: Site| {
            let source = rules.sources.get(site.span().file);
            own_texts.iter().any(|text| text.is(source)) || !rules.texts.iter().any(|text| text.is(source))
        };
        let mut left = BTreeMap::new();
        let mut add = |kind, site, body: Option<&Body>| {
            if is_own(site) {
                let all = body.into_iter().flat_map(branches).chain([Rule { kind, site }]);
                left.extend(all.map(|rule| (rule.site, rule)));
            }
        };
        rules.jumps.iter().for_each(|jump| add(jump.kind.name(), jump.site, None));
        let cells = rules.bodies.iter().filter(|cell| !cell.cells.is_empty());
        cells.for_each(|cell| add("cell", cell.site, Some(&cell.body)));
        rules.handlers.all().for_each(|handler| add("handler", handler.site, Some(&handler.body)));
        rules.effects.iter().for_each(|effect| add("effect", effect.site, Some(&effect.body)));
        for deck in rules.decks.iter().filter(|deck| is_own(deck.site)) {
            let cards = deck.cards.iter().enumerate().filter(|(_, card)| card.copies > 0);
            cards.for_each(|(index, card)| add("card", card.site, Some(&deck.kind_of(index).body)));
        }
        Untested { rules, total: left.len(), left }
    }

    /// In the order in which they are written.
    pub fn iter(&self) -> impl Iterator<Item = Rule> {
        self.left.values().copied()
    }

    pub(super) fn has(&self, site: Site) -> bool {
        self.left.contains_key(&site)
    }

    /// Strikes out what these rolls run at a real table.
    pub fn strike(&mut self, (mut table, rolls): (Engine, Vec<Script>)) {
        for mut roll in rolls {
            table.roll(&mut roll, self).expect("a roll that was played can be played again");
        }
    }
}

impl Sink for Untested<'_> {
    fn tell(&mut self, fact: Fact) {
        site_of(self.rules, fact).inspect(|site| _ = self.left.remove(site));
    }
}

/// The rule that a fact shows to have run.
#[inline]
pub(super) fn site_of(rules: &Rules, fact: Fact) -> Option<Site> {
    Some(match fact {
        Fact::Jumped(jump) => jump.site,
        Fact::BodyRan(cell) => rules.body_at(cell)?.site,
        Fact::HandlerRan(site) | Fact::Entered(site) => site,
        Fact::EffectRan(_, effect) => rules.effect(effect).site,
        Fact::Drew { deck, card, .. } => rules.deck(deck).cards[card].site,
        _ => return None,
    })
}

/// The arms and options of a body.
fn branches(body: &Body) -> impl Iterator<Item = Rule> {
    use Action::*;
    body.own_actions().flat_map(|action| match action {
        If(.., sites) => sites.iter().map(|&site| Rule { kind: "arm", site }).collect(),
        Choose(menu) => menu.options.iter().map(|option| Rule { kind: "option", site: option.site }).collect(),
        Move { .. } | Swap(_) | Skip(_) | HoldUntilRelieved(..) | HoldUntilRoll(_) | Eliminate(_) | Release | Stay => {
            vec![]
        }
        RollAgain | EndTurn | CancelMove | CancelTurn | Write(..) | With(..) | Say(_) | Call(..) | Throw(_)
        | Draw(_) | ExtraMove(_) => vec![],
    })
}
