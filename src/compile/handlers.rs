//! `on …` and `before roll` handlers in the order in which they run, and the `collision` setting as one more of them.

use std::collections::HashMap;

use super::placement::Timing;
use super::replaced_handlers::Replacement;
use super::{Context, out_of_range};
use crate::ir::{
    self, Action, Body, CellSet, Collision, Handlers, HandlersByCell, JumpKind, MoveKind, Number, Pattern, Site,
    Throws, Value, Who,
};
use crate::syntax::{self, Cells, Statement, Trigger};

/// A variant's handlers replace the base's that have an equal heading.
#[derive(Clone, PartialEq, Eq, Hash)]
struct HandlerHeading {
    trigger: Trigger,
    throws: Option<Throws>,
    cells: Option<CellSet>,
    times: i64,
}

/// The handlers that one file gives a heading, and where in the order each goes.
struct Group<'a> {
    layer: usize,
    handlers: Vec<((usize, usize), &'a syntax::Handler)>,
    /// The place of the base's first handler, if these replace it.
    inherited_place: Option<usize>,
    replaced: Vec<&'a syntax::Handler>,
}

impl<'a> Context<'a> {
    pub(super) fn handlers(&mut self) -> Handlers {
        let mut groups: HashMap<HandlerHeading, Group<'a>> = HashMap::new();
        for (place, (layer, statement)) in self.layers.base_first().enumerate() {
            let Statement::Handler(handler) = &statement.value else { continue };
            let group = groups.entry(self.heading(handler)).or_insert(Group {
                layer,
                handlers: vec![],
                inherited_place: None,
                replaced: vec![],
            });
            if group.layer != layer {
                (group.layer, group.inherited_place) = (layer, Some(group.handlers[0].0.0));
                group.replaced = group.handlers.drain(..).map(|(_, handler)| handler).collect();
                for replaced in &group.replaced {
                    self.only_index(|context| replaced.text.as_ref().map(|text| context.fixed_text(text)));
                    self.only_index(|context| context.body(&replaced.body, &[], Timing::Callers));
                }
            }
            group.handlers.push(((group.inherited_place.unwrap_or(place), place), handler));
        }
        let mut ordered = vec![];
        for (heading, group) in groups {
            let new = || group.handlers.iter().map(|&(_, handler)| handler).collect();
            self.replacements
                .extend((!group.replaced.is_empty()).then(|| Replacement { old: group.replaced, new: new() }));
            ordered.extend(group.handlers.into_iter().map(|(order, handler)| (order, heading.clone(), handler)));
        }
        ordered.sort_by_key(|&(order, ..)| order);

        let mut handlers = Handlers::default();
        for (_, HandlerHeading { trigger, throws, cells, times }, handler) in ordered {
            let pattern = throws.zip(handler.pattern.as_ref());
            let pattern =
                pattern.map(|(throws, written)| self.add_pattern(Pattern { throws, site: Site(written.span) }));
            let (list, timing) = match trigger {
                Trigger::BeforeRoll => (&mut handlers.before_roll, Timing::BeforeThrow(handler.heading)),
                Trigger::Throw => (&mut handlers.throw, Timing::BeforePick(handler.heading)),
                Trigger::Roll => (&mut handlers.roll, Timing::BeforeMove),
                Trigger::Land => (&mut handlers.land, Timing::AfterMove),
                Trigger::Jump(JumpKind::Snake) => (&mut handlers.snake, Timing::AfterMove),
                Trigger::Jump(JumpKind::Ladder) => (&mut handlers.ladder, Timing::AfterMove),
                Trigger::Collision => (&mut handlers.collision, Timing::AfterMove),
            };
            list.push(ir::Handler {
                pattern,
                cells,
                times,
                text: handler.text.as_ref().map(|text| self.fixed_text(text)),
                body: self.body(&handler.body, &[], timing),
                site: Site(handler.heading),
            });
        }
        handlers.before_roll_by_cell = HandlersByCell::new(&handlers.before_roll, self.bounds.last);
        handlers.roll_by_cell = HandlersByCell::new(&handlers.roll, self.bounds.last);
        handlers.land_by_cell = HandlersByCell::new(&handlers.land, self.bounds.last);
        handlers
    }

    fn heading(&mut self, handler: &syntax::Handler) -> HandlerHeading {
        let times = handler.times.as_ref().and_then(|times| self.amount(times));
        if let Some(times) = times.filter(|times| times.value < 1) {
            self.report(
                out_of_range("`times` counts rolls in a row, so it is at least 1").label(times.span, "too few"),
            );
        }
        HandlerHeading {
            trigger: handler.trigger,
            throws: handler.pattern.as_ref().map(|pattern| self.throws(pattern)),
            cells: handler.cells.as_ref().map(|cells| self.positions(cells)),
            times: times.map_or(1, |times| times.value),
        }
    }

    /// The setting's actions, and the cells where nothing happens.
    pub(super) fn collision(&mut self, setting: Collision, safe: Option<&Cells>) -> (Body, CellSet) {
        let send_occupants_to = |amount| {
            let goto = Action::Move { kind: MoveKind::Goto, amount, quietly: true };
            vec![Action::With(Who::Occupants, vec![goto])]
        };
        let actions = match setting {
            Collision::Share => vec![],
            Collision::SendHome => send_occupants_to(Number::Value(Value::Start)),
            Collision::Swap => send_occupants_to(Number::Vacated),
            Collision::Block => vec![Action::CancelMove],
        };
        let safe = safe.map(|cells| self.positions(cells));
        (Body { actions, locals: vec![] }, safe.unwrap_or_default())
    }
}
