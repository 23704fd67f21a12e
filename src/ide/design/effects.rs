//! What a cell can be made to do without typing: the usual actions, and those of the game's own effects and decks.

use serde::Serialize;

use super::rule_text::normal_form;
use super::{Editor, Result};
use crate::diagnostic::quoted;
use crate::language::{capitalised, spaced};

/// Stands for the amount, in an action and in its title.
const AMOUNT: &str = "…";

const USUAL: [(&str, &str); 9] = [
    ("forward …", "Go forward …"),
    ("back …", "Go back …"),
    ("goto …", "Go to cell …"),
    ("goto start", "Go back to the start"),
    ("goto next(ladder)", "Go to the next ladder"),
    ("skip … turns", "Miss … turns"),
    ("hold until roll …", "Wait until you roll …"),
    ("roll again", "Roll again"),
    ("swap with leader", "Swap with the leader"),
];

#[derive(Serialize)]
pub(super) struct CellEffect {
    pub effect: String,
    title: String,
    takes_amount: bool,
}

fn filled(text: &str, amount: Option<u32>) -> String {
    text.replace(AMOUNT, &amount.unwrap_or(0).to_string()).replace(" 1 turns", " 1 turn")
}

impl Editor<'_> {
    pub(super) fn effects(&self) -> Vec<CellEffect> {
        let mut offers: Vec<(String, String)> = USUAL.map(|(action, title)| (action.into(), title.into())).into();
        if let Some(name) = self.question_deck().map(|deck| &deck.name) {
            offers.push((format!("if ask {name} 70% {{ forward … }}"), "A question: if right, go forward …".into()));
            offers.push((format!("if not ask {name} 70% {{ back … }}"), "A question: if wrong, go back …".into()));
        }
        let acts = |deck: &&crate::ir::Deck| deck.kinds.iter().any(|kind| kind.body.own_actions().next().is_some());
        let decks = self.rules.decks.iter().filter(acts);
        offers
            .extend(decks.map(|deck| (format!("draw {}", deck.name), format!("Draw a card: {}", spaced(&deck.name)))));
        for effect in self.rules.effects.iter().filter(|effect| effect.parameters.len() < 2) {
            let (name, title) = (&effect.name, capitalised(&spaced(&effect.name)));
            let plain = effect.parameters.is_empty();
            offers.push(if plain { (name.clone(), title) } else { (format!("{name}(…)"), format!("{title} …")) });
        }
        let offer = |(effect, title): (String, _)| CellEffect { takes_amount: effect.contains(AMOUNT), effect, title };
        offers.into_iter().map(offer).collect()
    }

    /// The action, and its title.
    pub(super) fn action_for(&self, effect: &str, amount: Option<u32>) -> Result<(String, String)> {
        let offer = self.effects().into_iter().find(|offer| offer.effect == effect);
        match offer.ok_or_else(|| format!("{} is not among the effects", quoted(effect)))? {
            offer if offer.takes_amount && amount.is_none() => Err("this effect needs an amount".into()),
            offer => Ok((filled(&offer.effect, amount), filled(&offer.title, amount))),
        }
    }
}

/// The effect on offer that a body is, with its amount.
pub(super) fn recognised<'a>(offers: &'a [CellEffect], body: &str) -> Option<(&'a CellEffect, Option<u32>)> {
    let body = normal_form(body);
    let amount = body.iter().rev().find_map(|word| word.parse().ok());
    offers.iter().find(|offer| normal_form(&filled(&offer.effect, amount)) == body).map(|offer| (offer, amount))
}
