//! What a game has that an act can change, as data.

use serde_json::{Value, json};

use super::effects::recognised;
use super::{Editor, Result, name_of};
use crate::ide::Revision;
use crate::ide::text::one_line;
use crate::ir::{Cell, CellSet, Paint, Phrase};
use crate::language::Language;
use crate::source::NoFiles;

const MOST_QUESTIONS_SHOWN: usize = 200;

impl Revision {
    /// Cells come as runs, from a first to a last.
    pub fn overview(&self) -> Result<Value> {
        let editor = Editor::new(self, &NoFiles)?;
        let (rules, effects) = (editor.rules, editor.effects());
        let jump = |jump: &crate::ir::Jump| json!({"kind": jump.kind.name(), "from": jump.from.0, "to": jump.to.0});
        let body = |body: &crate::ir::CellBody| {
            let text = self.text(body.body_site.span());
            let (effect, amount) = recognised(&effects, text).map(|(offer, amount)| (&offer.effect, amount)).unzip();
            json!({"cells": body.cells.runs(), "text": one_line(text), "effect": effect, "amount": amount})
        };
        let colour = |(paint, name): (Paint, &str)| {
            let cells = (0..rules.paints.len() as u32).map(Cell).filter(|&cell| rules.paint_at(cell) == Some(paint));
            json!({"name": name, "cells": cells.collect::<CellSet>().runs()})
        };
        let language = |language: Language| json!({"code": language.code(), "name": name_of(language)});
        let outline = |phrase: &Phrase| one_line(&rules.text(phrase.text).outline());
        let card =
            |card: &crate::ir::Card| json!({"text": outline(&card.text), "answer": card.answers.first().map(outline)});
        let cards = editor.question_deck().map_or(&[][..], |deck| &deck.cards);
        Ok(json!({
            "title": rules.settings.title,
            "last": rules.board.last.0,
            "language": rules.settings.language.code(),
            "languages": Language::all().map(language).collect::<Value>(),
            "jumps": rules.jumps.iter().map(jump).collect::<Value>(),
            "labels": rules.labels.iter().map(|label| json!({"cells": label.cells.runs(), "text": label.text})).collect::<Value>(),
            "colours": Paint::ALL.map(colour),
            "pictures": (1..=rules.board.last.0).map(Cell).filter(|&cell| rules.picture_at(cell).is_some()).collect::<CellSet>().runs(),
            "bodies": rules.bodies.iter().map(body).collect::<Value>(),
            "effects": effects,
            "house_rules": editor.switches(),
            "question_count": cards.len(),
            "questions": cards.iter().take(MOST_QUESTIONS_SHOWN).map(card).collect::<Value>(),
        }))
    }
}
