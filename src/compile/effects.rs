//! Effects, and what can only be judged through calls: recursion, size, depth and actions misplaced by a caller.

use super::board::CellContents;
use super::order::{Cycle, used_first};
use super::placement::{Construct, Surroundings, Timing};
use super::{Context, limit_exceeded};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::{Cell, Effect, Site};
use crate::source::Span;
use crate::syntax::{self, MAX_NESTING};

const MAX_ACTIONS: u64 = 100_000;
/// Blocks and calls together. The engine recurses once for each, and must fit a small thread's stack.
const MAX_DEPTH: usize = 256;

/// What is noted about one body as it is compiled, so that its calls can be checked once all bodies are known.
#[derive(Default)]
pub(super) struct Outline {
    pub span: Span,
    /// Calls are not counted.
    pub actions: u64,
    /// The deepest nesting of blocks.
    pub depth: usize,
    /// For each requirement, the first construct in the body that has it.
    pub constructs: Vec<Construct>,
    pub calls: Vec<Call>,
    /// It is a deck's: its calls are its cards, of which one runs.
    pub is_a_deck: bool,
}

pub(super) struct Call {
    /// The outlines of the effects come first, by id, and then those of the decks.
    pub outline: usize,
    pub span: Span,
    pub depth: usize,
    pub surroundings: Surroundings,
}

/// An outline with its calls expanded.
#[derive(Clone, Copy, Default)]
struct Expanded {
    actions: u64,
    depth: usize,
    call_depth: usize,
    /// It, or something that it calls, has been reported as too large.
    blamed: bool,
}

impl Context<'_> {
    /// Must run before any other body is compiled, so that an effect's id indexes the outlines.
    pub(super) fn effects(&mut self) -> Vec<Effect> {
        self.names.effects.clone().into_iter().map(|effect| self.effect(effect)).collect()
    }

    pub(super) fn effect(&mut self, effect: &syntax::Effect) -> Effect {
        Effect {
            name: effect.name.value.clone(),
            site: Site(effect.name.span),
            parameters: effect.parameters.iter().map(|parameter| parameter.value.clone()).collect(),
            text: effect.text.as_ref().map(|text| self.fixed_text(text)),
            body: self.body(&effect.body, &effect.parameters, Timing::Callers),
        }
    }

    pub(super) fn check_calls(&mut self) {
        let called = |outline: usize, nth| self.outlines[outline].calls.get(nth).map(|call: &Call| call.outline);
        let (order, cycles) = used_first(self.outlines.len(), called);
        cycles.iter().for_each(|cycle| self.report(self.recursion(cycle)));
        let mut expanded = vec![None; self.outlines.len()];
        for outline in order {
            expanded[outline] = Some(self.expand(outline, &expanded));
        }
    }

    /// The outline takes on the constructs of the effects that it calls.
    fn expand(&mut self, index: usize, expanded: &[Option<Expanded>]) -> Expanded {
        let Outline { span, actions, depth, ref constructs, ref calls, is_a_deck } = self.outlines[index];
        let (mut whole, mut constructs) = (Expanded { actions, depth, ..Expanded::default() }, constructs.clone());
        for call in calls {
            let Some(called) = expanded[call.outline] else { continue };
            whole.actions = match is_a_deck {
                true => whole.actions.max(called.actions),
                false => whole.actions.saturating_add(called.actions.max(1)),
            };
            whole.depth = whole.depth.max(call.depth + called.depth);
            whole.call_depth = whole.call_depth.max(called.call_depth + usize::from(!is_a_deck));
            whole.blamed |= called.blamed;
            let mut refusal = None;
            for &construct in &self.outlines[call.outline].constructs {
                match call.surroundings.refusal(construct) {
                    Some(fault) => {
                        refusal = refusal.or(Some(fault.label(call.span, format!("this leads to {}", construct.what))))
                    }
                    None => construct.add_to(&mut constructs),
                }
            }
            if let Some(mut fault) = refusal {
                fault.labels.rotate_right(1);
                self.diagnostics.push(fault);
            }
        }
        self.outlines[index].constructs = constructs;
        let message = if whole.actions > MAX_ACTIONS {
            "this comes to more than 100,000 actions once its effects are written out".into()
        } else if whole.call_depth > MAX_NESTING {
            format!("effects run each other more than {MAX_NESTING} deep")
        } else if whole.depth > MAX_DEPTH {
            format!("blocks and effects together are nested more than {MAX_DEPTH} deep")
        } else {
            return whole;
        };
        if !std::mem::replace(&mut whole.blamed, true) {
            let help = "let effects call fewer other effects";
            self.report(limit_exceeded(message).label(span, "past the limit").with_help(help));
        }
        whole
    }

    fn recursion(&self, cycle: &Cycle) -> Diagnostic {
        let (effects, decks) = (&self.names.effects, &self.names.decks);
        let is_an_effect = |outline: usize| outline < effects.len();
        if !cycle.links.iter().all(|&(outline, _)| is_an_effect(outline)) {
            let deck_of = |outline: usize| Some(quoted(&decks.get(outline.checked_sub(effects.len())?)?.name.value));
            let deck = cycle.links.iter().find_map(|&(outline, _)| deck_of(outline)).unwrap_or_default();
            let fault = Diagnostic::new(Code::RecursiveEffect, format!("a card of {deck} can draw from its own deck"));
            let help = "every roll must come to an end; for one more card, use `roll again`, or draw from another deck";
            let uses = cycle.links.iter().filter(|&&(outline, _)| deck_of(outline).is_none());
            return uses.fold(fault.with_help(help), |fault, &(outline, nth)| {
                let Call { outline, span, .. } = self.outlines[outline].calls[nth];
                fault.label(span, deck_of(outline).map_or("leads on".into(), |deck| format!("draws from {deck}")))
            });
        }
        let name = |effect: usize| quoted(&effects[effect].name.value);
        let message = match cycle.links[..] {
            [(only, _)] => format!("the effect {} runs itself", name(only)),
            _ => format!("these effects run each other for ever: {}", cycle.path(name)),
        };
        let fault = Diagnostic::new(Code::RecursiveEffect, message)
            .with_help("every roll must come to an end, so remove one of these uses");
        cycle.links.iter().fold(fault, |fault, &(effect, nth)| {
            let call = &self.outlines[effect].calls[nth];
            fault.label(call.span, format!("{} runs {}", name(effect), name(call.outline)))
        })
    }

    pub(super) fn find_landmarks(&mut self, board: &CellContents) {
        if self.landmark_ids.is_empty() {
            return;
        }
        for jump in &board.jumps {
            if let Some(&id) = self.landmark_ids.get(jump.kind.name()) {
                self.tables.landmarks[id as usize].cells.push(jump.from);
            }
        }
        for (cell, paint) in (0..).map(Cell).zip(&board.paints) {
            let landmark = paint.and_then(|paint| self.landmark_ids.get(paint.name()));
            // An effect may have the colour's name.
            if let Some(landmark) =
                landmark.map(|&id| &mut self.tables.landmarks[id as usize]).filter(|one| one.is_colour)
            {
                landmark.cells.push(cell);
            }
        }
        for (body, &outline) in board.bodies.iter().zip(&board.body_outlines) {
            let effects = self.outlines[outline].calls.iter().filter_map(|call| self.names.effects.get(call.outline));
            let names = effects.map(|effect| effect.name.value.as_str());
            let mut ids: Vec<u32> = names.filter_map(|name| self.landmark_ids.get(name).copied()).collect();
            ids.sort_unstable();
            ids.dedup();
            for id in ids {
                if self.may_list(body.cells.len() as u64, body.site.span()) {
                    self.tables.landmarks[id as usize].cells.extend(body.cells.iter());
                }
            }
        }
        self.tables.landmarks.iter_mut().for_each(|landmark| landmark.cells.sort());
    }
}
