//! Effects, and what can only be judged through calls: recursion, size, depth and actions misplaced by a caller.

use super::board::Placements;
use super::ir::Effect;
use super::outline::Outline;
use super::placement::Timing;
use super::{Context, limit_exceeded};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::syntax::MAX_NESTING;

const MAX_ACTIONS: u64 = 100_000;
/// Blocks and calls together. The engine recurses once for each, and must fit a small thread's stack.
const MAX_DEPTH: usize = 256;

/// An outline with its calls expanded.
#[derive(Clone, Copy, Default)]
struct Expanded {
    actions: u64,
    depth: usize,
    call_depth: usize,
    /// It, or something that it calls, has been reported as too large.
    blamed: bool,
}

#[derive(Clone, Copy)]
enum Visit {
    New,
    /// On the path of calls that is being followed, at this position.
    Open(usize),
    Done(Expanded),
}

impl Context<'_> {
    /// Must run before any other body is compiled, so that an effect's id indexes the outlines.
    pub(super) fn effects(&mut self) -> Vec<Effect> {
        for effect in std::mem::take(&mut self.names.replaced_effects) {
            self.index_replaced_body(&effect.body, &effect.parameters);
        }
        let written = self.names.effects.clone();
        let compile = |effect: &crate::syntax::Effect| Effect {
            name: effect.name.value.clone(),
            parameters: effect.parameters.iter().map(|parameter| parameter.value.clone()).collect(),
            body: self.body(&effect.body, &effect.parameters, Timing::Callers),
        };
        written.into_iter().map(compile).collect()
    }

    /// Walks the calls depth first, with a stack of its own: a file can chain any number of effects.
    pub(super) fn check_calls(&mut self) {
        let mut visits = vec![Visit::New; self.outlines.len()];
        let mut in_reported_ring = vec![false; self.outlines.len()];
        for root in 0..self.outlines.len() {
            // Each outline on the path, and how many of its calls have been followed.
            let mut path = Vec::from_iter(matches!(visits[root], Visit::New).then_some((root, 0)));
            while let Some(&(outline, followed)) = path.last() {
                let position = path.len() - 1;
                visits[outline] = Visit::Open(position);
                path[position].1 += 1;
                match self.outlines[outline].calls.get(followed).map(|call| (call.effect, visits[call.effect])) {
                    Some((effect, Visit::New)) => path.push((effect, 0)),
                    Some((effect, Visit::Open(start))) if !std::mem::replace(&mut in_reported_ring[effect], true) => {
                        self.report(self.recursion(&path[start..]));
                    }
                    Some(_) => {}
                    None => {
                        visits[outline] = Visit::Done(self.expand(outline, &visits));
                        path.pop();
                    }
                }
            }
        }
    }

    /// The outline takes on the deeds of the effects that it calls.
    fn expand(&mut self, index: usize, visits: &[Visit]) -> Expanded {
        let Outline { span, actions, depth, ref deeds, ref calls } = self.outlines[index];
        let (mut whole, mut deeds) = (Expanded { actions, depth, ..Expanded::default() }, deeds.clone());
        for call in calls {
            let Visit::Done(called) = visits[call.effect] else { continue };
            whole.actions = whole.actions.saturating_add(called.actions.max(1));
            whole.depth = whole.depth.max(call.depth + called.depth);
            whole.call_depth = whole.call_depth.max(called.call_depth + 1);
            whole.blamed |= called.blamed;
            let mut refusal = None;
            for &deed in &self.outlines[call.effect].deeds.0 {
                match call.surroundings.refusal(deed) {
                    Some(fault) => {
                        refusal = refusal.or(Some(fault.label(call.span, format!("this leads to {}", deed.what))))
                    }
                    None => deeds.add(deed),
                }
            }
            if let Some(mut fault) = refusal {
                fault.labels.rotate_right(1);
                self.diagnostics.push(fault);
            }
        }
        self.outlines[index].deeds = deeds;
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
            self.report(
                limit_exceeded(message).label(span, "past the limit").with_help("let effects call fewer other effects"),
            );
        }
        whole
    }

    fn recursion(&self, ring: &[(usize, usize)]) -> Diagnostic {
        const MOST_SHOWN: usize = 8;
        let name = |effect: usize| quoted(&self.names.effects[effect].name.value);
        let mut names: Vec<String> = ring.iter().take(MOST_SHOWN).map(|&(effect, _)| name(effect)).collect();
        names.extend((ring.len() > MOST_SHOWN).then(|| "…".into()));
        let message = match ring {
            [_] => format!("the effect {} runs itself", names[0]),
            _ => format!("these effects run each other for ever: {} -> {}", names.join(" -> "), names[0]),
        };
        let fault = Diagnostic::new(Code::RecursiveEffect, message)
            .with_help("every roll must come to an end, so remove one of these uses");
        ring.iter().take(MOST_SHOWN).fold(fault, |fault, &(effect, followed)| {
            let call = &self.outlines[effect].calls[followed - 1];
            fault.label(call.span, format!("{} runs {}", name(effect), name(call.effect)))
        })
    }

    pub(super) fn find_landmarks(&mut self, board: &Placements) {
        if self.landmark_ids.is_empty() {
            return;
        }
        for jump in &board.jumps {
            if let Some(&id) = self.landmark_ids.get(jump.kind.name()) {
                self.tables.landmarks[id as usize].cells.push(jump.from);
            }
        }
        for (body, &outline) in board.bodies.iter().zip(&board.body_outlines) {
            let names =
                self.outlines[outline].calls.iter().map(|call| self.names.effects[call.effect].name.value.as_str());
            let mut ids: Vec<u32> = names.filter_map(|name| self.landmark_ids.get(name).copied()).collect();
            ids.sort_unstable();
            ids.dedup();
            for id in ids {
                if self.geometry.may_list(body.cells.len() as u64, body.site.span(), &mut self.diagnostics) {
                    self.tables.landmarks[id as usize].cells.extend(body.cells.iter());
                }
            }
        }
        self.tables.landmarks.iter_mut().for_each(|landmark| landmark.cells.sort());
    }
}
