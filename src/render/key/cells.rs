//! The entries on jumps, cells, colours, and the labels that their cells have no room for.

use std::collections::{HashMap, HashSet};

use super::KeyWriter;
use super::clauses::LONGEST_REPEATED;
use super::outline::{Clause, length};
use super::words::Trigger;
use crate::ir::{Action, Body, Cell, CellSet, Handler, JumpKind, Paint};
use crate::language::{say, spaced};
use crate::render::built_in;
use crate::render::icons::Icon;
use crate::render::marks::{self, beginning};

impl<'a> KeyWriter<'a> {
    pub(super) fn board(&mut self, lacks_room: &dyn Fn(Cell) -> bool) {
        self.jumps();
        self.landing(&self.rules.handlers.land);
        let labelled = self.bodies();
        self.labels(&|cell| lacks_room(cell) && !labelled.contains(&cell));
        self.colours();
        self.chaining();
    }

    fn jumps(&mut self) {
        let rules = self.rules;
        let has = |kind| rules.jumps.iter().any(|jump| jump.kind == kind);
        if has(JumpKind::Ladder) {
            self.add(Some(Icon::Ladder), say!(self.words, "ladders"));
            self.handlers(&rules.handlers.ladder, "on-ladder", Trigger::Ladder);
        }
        if has(JumpKind::Snake) {
            self.add(Some(Icon::Snake), say!(self.words, "snakes"));
            self.handlers(&rules.handlers.snake, "on-snake", Trigger::Snake);
        }
    }

    pub(super) fn landing(&mut self, handlers: &'a [Handler]) {
        for handler in handlers {
            let (icon, heading) = match &handler.cells {
                Some(at) => (Some(Icon::Star), say!(self.words, "on-land-at", cells = self.words.any_cell(at))),
                None => (None, say!(self.words, "on-land")),
            };
            self.handler(icon, heading, handler, Trigger::Land);
        }
    }

    pub(super) fn on_cells(&self, cells: &CellSet) -> String {
        match cells.runs() {
            [(0, 0)] => say!(self.words, "on-start"),
            _ => say!(self.words, "on-cells", cells = self.words.any_cell(cells)),
        }
    }

    /// Returns the cells whose labels now stand in the key.
    fn bodies(&mut self) -> HashSet<Cell> {
        let (rules, mut labelled) = (self.rules, HashSet::new());
        // Cells that look the same and do the same share an entry.
        let mut groups: HashMap<(Option<String>, Icon, Vec<Clause>), Vec<Cell>> = HashMap::new();
        for body in &rules.bodies {
            let (actions, told) = (&body.body.actions, self.cell_rule(&body.body));
            let only_call = if let [Action::Call(effect, _)] = actions[..] { Some(effect) } else { None };
            let effect = only_call.map(|effect| spaced(beginning(&rules.effect(effect).name)));
            let (mut looks, is_short) = (HashMap::<_, Vec<Cell>>::new(), length(&told) <= LONGEST_REPEATED);
            for cell in body.cells.iter() {
                let label = marks::label(rules, cell).filter(|label| is_short && label.len() <= LONGEST_REPEATED);
                labelled.extend(label.is_some().then_some(cell));
                looks.entry((label, marks::icon(rules, actions, cell))).or_default().push(cell);
            }
            for ((label, icon), alike) in looks {
                let name = label.map(String::from).or(effect.as_deref().map(crate::language::capitalised));
                groups.entry((name, icon, told.clone())).or_default().extend(alike);
            }
        }
        let mut groups: Vec<(CellSet, _)> =
            groups.into_iter().map(|(look, at)| (at.into_iter().collect(), look)).collect();
        groups.sort_by_key(|(at, _)| at.iter().next());
        for (at, (name, icon, told)) in groups {
            let name = name.map_or(String::new(), |name| format!(", {}", self.words.language.quote(name)));
            self.add_headed(Some(icon), self.on_cells(&at) + &name, told);
        }
        labelled
    }

    /// A cell that only runs an effect with words of its own has those words.
    pub(super) fn cell_rule(&mut self, body: &'a Body) -> Vec<Clause> {
        if let [Action::Call(id, arguments)] = &body.actions[..]
            && let Some(text) = &self.rules.effect(*id).text
            && arguments.is_empty()
            && text.len() <= LONGEST_REPEATED
        {
            let is_named = self.writer.named.contains(&id.0);
            self.tell(body, Trigger::Other);
            if !is_named {
                self.writer.named.remove(&id.0);
            }
            return vec![Clause::verbatim(text)];
        }
        self.tell(body, Trigger::Other)
    }

    fn labels(&mut self, is_wanted: &dyn Fn(Cell) -> bool) {
        let labels = self.rules.labels.iter().filter(|label| !label.text.trim().is_empty());
        let mut wanted: Vec<(CellSet, &String)> =
            labels.map(|label| (label.cells.iter().filter(|&cell| is_wanted(cell)).collect(), &label.text)).collect();
        wanted.sort_by_key(|(at, _)| at.iter().next());
        for (at, text) in wanted.into_iter().filter(|(at, _)| !at.is_empty()) {
            let text = Clause::verbatim(&built_in::translated(self.rules, text));
            self.add_headed(Some(Icon::SeeKey), self.on_cells(&at), vec![text]);
        }
    }

    /// For those who cannot tell the colours apart, or have a board in black and white.
    fn colours(&mut self) {
        let (rules, language) = (self.rules, self.words.language);
        for (paint, _) in Paint::ALL {
            let cells = (0..).map(Cell).zip(&rules.paints);
            let painted: CellSet = cells.filter(|(_, at)| **at == Some(paint)).map(|(cell, _)| cell).collect();
            if !painted.is_empty() {
                let cells = Clause::simple(language.all_of(self.words.cells(&painted)));
                self.add_headed(Some(Icon::Colour(paint)), paint.name_in(language), vec![cells]);
            }
        }
        if rules.tables.landmarks.iter().any(|landmark| landmark.is_colour) {
            self.add(None, say!(self.words, "no-colour-ahead"));
        }
    }

    /// Left out where one jump or effect can never lead to another.
    fn chaining(&mut self) {
        let rules = self.rules;
        let effect_cells: usize = rules.bodies.iter().map(|body| body.cells.len()).sum();
        if effect_cells > 0 && effect_cells + rules.jumps.len() > 1
            || !rules.handlers.land.is_empty()
            || rules.jumps.iter().any(|jump| rules.jump_at(jump.to).is_some())
        {
            self.chain_setting();
        }
    }

    pub(super) fn chain_setting(&mut self) {
        self.add(None, say!(self.words, if self.rules.settings.chain { "chain-on" } else { "chain-off" }));
    }
}
