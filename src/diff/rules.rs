//! The rules that are in force in a game, each with its meaning and its place.

use super::meaning::Meaning;
use crate::ir::{
    Board, Cell, CellSet, CellSlot, Counter, DeckId, Effect, Handler, Message, MoveRule, Rules, Settings, Side,
    name_key,
};
use crate::render::Topic;
use crate::source::Span;
use crate::syntax::quote;

pub(super) struct Rule<'a> {
    pub kind: &'static str,
    /// A rule can only replace one of its kind that has the same name or heading.
    pub name: String,
    pub meaning: Meaning,
    /// A part of its statement; `None` for a default.
    pub span: Option<Span>,
    pub text: Text,
    /// How many cells it is on, if its statement says nothing else.
    pub cells: usize,
    pub topic: Option<Topic<'a>>,
}

/// A rule's statement, where the one in its file will not do.
pub(super) enum Text {
    None,
    /// For a default, or for what was written in another format.
    Whole(String),
    /// For some of its cells, which go between these words.
    Around(&'static str, String),
}

pub(super) struct RuleList<'a> {
    pub game: &'a Rules,
    /// Those that belong to no cell. Handlers are in the order in which they run.
    pub general: Vec<Rule<'a>>,
    pub on_cells: Vec<(CellSlot, CellSet, Rule<'a>)>,
}

impl<'a> Rule<'a> {
    pub fn new(kind: &'static str, name: impl Into<String>, span: Option<Span>, meaning: Meaning) -> Rule<'a> {
        Rule { kind, name: name.into(), meaning, span, text: Text::None, cells: 0, topic: None }
    }

    fn about(self, topic: Topic<'a>) -> Rule<'a> {
        Rule { topic: Some(topic), ..self }
    }
}

fn plays(part: impl std::fmt::Debug) -> Meaning {
    Meaning::default().plays(part)
}

fn shows(part: impl std::fmt::Debug) -> Meaning {
    Meaning::default().shows(part)
}

impl<'a> RuleList<'a> {
    pub fn of(game: &'a Rules) -> RuleList<'a> {
        #[rustfmt::skip]
        let Rules {
            counters, effects, decks, handlers, forbidden, impassable, compulsory, notes, origins,
            // These are among the settings, or on the cells.
            board: _, settings: _, dice: _, enter: _, collision_rule: _, safe_cells: _, features: _, jumps: _, bodies: _,
            dice_at: _, dice_by_cell: _, labels: _, label_by_cell: _, paints: _, pictures: _, picture_by_cell: _,
            // These are reached through the others, or are no rules.
            messages: _, tables: _, traits: _, constants: _, sources: _, texts: _, files: _, main: _, lint_levels: _,
            tests: _,
        } = game;
        let named = |kind, name: &str, meaning| {
            Rule::new(kind, name_key(name), origins.named.get(&format!("{kind} {}", name_key(name))).copied(), meaning)
        };
        let mut general = settings(game);
        for counter @ Counter { name, shared, bounds, initial } in counters {
            general.push(named("counter", name, plays((shared, bounds, initial))).about(Topic::Counter(counter)));
        }
        for effect @ Effect { name, parameters, text, body, site } in effects {
            let meaning = plays(parameters.len()).shows(text).actions(game, &body.actions);
            general.push(Rule::new("effect", name_key(name), Some(site.span()), meaning).about(Topic::Effect(effect)));
        }
        for (id, deck) in (0..).map(DeckId).zip(decks) {
            let meaning = Meaning::default().deck(game, deck);
            general
                .push(Rule::new("deck", name_key(&deck.name), Some(deck.site.span()), meaning).about(Topic::Deck(id)));
        }
        for (event, list) in handlers.lists().into_iter().enumerate() {
            for handler @ Handler { pattern, cells, times, text, body, site } in list {
                let heading = format!("{:?}", (event, pattern.map(|id| &game.pattern(id).throws), cells, times));
                let meaning = plays(&heading).shows(text).actions(game, &body.actions);
                general.push(
                    Rule::new("handler", heading, Some(site.span()), meaning).about(Topic::Handler(event, handler)),
                );
            }
        }
        for (index, list) in [forbidden, impassable, compulsory].into_iter().enumerate() {
            let first = general.len();
            for rule @ MoveRule { condition, text, site } in list {
                let meaning = shows(text).condition(game, condition);
                let topic = Topic::MoveRule(index, rule);
                general.push(Rule::new("move_rule", index.to_string(), Some(site.span()), meaning).about(topic));
            }
            // One `forbid` can keep the next from dividing by zero. Otherwise their order is nothing to a roll.
            if !std::ptr::eq(list, compulsory) && game.traits.ranges.rule_out_bad_arithmetic() {
                general[first..].sort_by(|a, b| a.meaning.play.cmp(&b.meaning.play));
            }
        }
        general.extend(Message::ALL.map(|(message, name)| named("message", name, shows(game.message(message)))));
        general.extend(
            notes.iter().zip(&origins.notes).map(|(note, &span)| Rule::new("note", "", Some(span), shows(note))),
        );
        RuleList { game, general, on_cells: on_cells(game) }
    }

    /// For each cell from 0 to `last`, the index in `on_cells` of what it has in a slot.
    pub fn by_cell(&self, slot: CellSlot, last: Cell) -> Vec<Option<u32>> {
        let mut by_cell = vec![];
        for (index, (_, cells, _)) in (0..).zip(&self.on_cells).filter(|(_, (own, ..))| *own == slot) {
            by_cell.resize(last.index() + 1, None);
            cells.iter().for_each(|cell| by_cell[cell.index()] = Some(index));
        }
        by_cell
    }

    /// Whether all that a roll can depend on is the same in both, and runs in the same order. That proves them alike.
    pub fn plays_as(&self, other: &RuleList) -> bool {
        let same_cells = |slot| {
            let [own, others] = [self, other].map(|list| list.by_cell(slot, list.game.board.last));
            let is_same = |(own, others): (Option<u32>, Option<u32>)| match own.zip(others) {
                Some((a, b)) => self.on_cells[a as usize].2.meaning.play == other.on_cells[b as usize].2.meaning.play,
                None => own == others,
            };
            own.len() == others.len() && own.into_iter().zip(others).all(is_same)
        };
        self.in_play() == other.in_play()
            && [CellSlot::JumpOrBody, CellSlot::Dice, CellSlot::Paint].into_iter().all(same_cells)
    }

    fn in_play(&self) -> Vec<(&str, &str, &str)> {
        let rules = self.general.iter().filter(|rule| !rule.meaning.play.is_empty());
        let mut rules: Vec<_> = rules.map(|rule| (rule.kind, &*rule.name, &*rule.meaning.play)).collect();
        rules.sort_by_key(|&(kind, name, _)| (kind, if kind == "handler" { "" } else { name }));
        rules
    }
}

/// The title is none of them.
fn settings(game: &Rules) -> Vec<Rule<'_>> {
    let Board { last, start, goal, last_goal, entry, overshoot, columns, layout, map } = &game.board;
    #[rustfmt::skip]
    let Settings {
        players, names, chain, collision, finish, pieces, first_cells, rounds, language, title: _, sites: _,
    } = &game.settings;
    let squares = |map: &crate::ir::Map| Vec::from_iter((0..=last.0).map(|cell| map.square(Side(0), Cell(cell))));
    let placed: Vec<_> = first_cells.iter().filter(|&cell| cell != start).collect();
    let size = columns.map_or(last.to_string(), |columns| format!("{columns} x {}", last.0 / columns));
    let quoted_names = names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(", ");
    let settings = [
        ("board", plays(last).shows(columns), size),
        ("layout", plays(map.as_ref().map(|map| (map.columns, map.rows, squares(map)))).shows(layout), "zigzag".into()),
        ("routes", plays(game.board.routes()), "shared".into()),
        ("start", plays(start), start.to_string()),
        ("goal", plays((goal, last_goal)), goal.to_string()),
        ("players", shows(players), format!("{}..{}", players.start(), players.end())),
        ("names", shows(names), quoted_names),
        ("pieces", plays((pieces, placed)), "1".into()),
        ("dice", Meaning::default().dice(game, game.dice), "d6".into()),
        ("enter", plays((game.enter.map(|id| &game.pattern(id).throws), entry)), String::new()),
        ("overshoot", plays(overshoot), "stay".into()),
        ("chain", plays(chain), if *chain { "on" } else { "off" }.into()),
        ("collision", plays((collision, &game.safe_cells)), "share".into()),
        ("finish", plays(finish), "first".into()),
        ("rounds", plays(rounds), String::new()),
        ("language", shows(language.code()), "en".into()),
    ];
    let rule = |(keyword, meaning, unwritten): (&'static str, _, String)| {
        let text = if unwritten.is_empty() { Text::None } else { Text::Whole(format!("{keyword} {unwritten}")) };
        let span = game.origins.named.get(keyword).copied();
        Rule { text, ..Rule::new("setting", keyword, span, meaning).about(Topic::Setting(keyword)) }
    };
    settings.map(rule).into()
}

fn on_cells(game: &Rules) -> Vec<(CellSlot, CellSet, Rule<'_>)> {
    let around =
        |kind, span, meaning, rest| Rule { text: Text::Around(kind, rest), ..Rule::new(kind, "", Some(span), meaning) };
    let jumps = game.jumps.iter().map(|jump| {
        let rule = around(jump.kind.name(), jump.site.span(), plays(("to", jump.to.0)), format!(" -> {}", jump.to));
        (CellSlot::JumpOrBody, CellSet::from_iter([jump.from]), rule)
    });
    let bodies = game.bodies.iter().map(|cell| {
        let (listed, meaning) = (cell.site.span(), Meaning::default().actions(game, &cell.body.actions));
        let rest = game.origins.statement_at(listed).map(|whole| Span { start: listed.end, ..whole });
        let rule = around("cell", listed, meaning, rest.map_or("", |rest| game.sources.text(rest)).into());
        (
            CellSlot::JumpOrBody,
            cell.cells.clone(),
            Rule { cells: cell.cells.len(), ..rule.about(Topic::Body(&cell.body)) },
        )
    });
    let others = game.origins.on_cells.iter().filter_map(|&(slot, ref cells, span)| {
        let cell = cells.iter().next()?;
        let only_shown = |kind, text: &str| around(kind, span, shows(text), format!(" {}", quote(text)));
        let rule = match slot {
            CellSlot::JumpOrBody => return None,
            CellSlot::Dice => {
                let id = game.dice_for(cell);
                Rule::new("dice", "", Some(span), Meaning::default().dice(game, id)).about(Topic::Dice(id))
            }
            CellSlot::Label => only_shown("label", game.label_at(cell)?),
            CellSlot::Paint => {
                let paint = game.paint_at(cell)?.name();
                around("colour", span, plays(paint), format!(" {paint}"))
            }
            CellSlot::Picture => {
                let file = game.sources.get(span.file).name();
                only_shown("picture", &game.picture_in_words(game.picture_at(cell)?, Some(file)))
            }
        };
        // A label may be the text of a jump or a body.
        let is_alone = !game.sources.text(span).starts_with(['"', '“']);
        Some((slot, cells.clone(), Rule { cells: if is_alone { cells.len() } else { 0 }, ..rule }))
    });
    jumps.chain(bodies).chain(others).collect()
}
