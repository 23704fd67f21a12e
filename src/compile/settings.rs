//! Settings and lint levels: at most one of each in a file, and a variant's in place of its base's.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::Path;

use super::{Context, limit_exceeded, no_such, out_of_range};
use crate::diagnostic::{Code, Diagnostic, closest, join, quoted, thousands};
use crate::ir::{
    self, Board, Cell, LintLevels, MAX_CELLS, MAX_PIECES, MAX_PLAYERS, MAX_ROUNDS, SettingSites, Settings, Site,
};
use crate::language::Language;
use crate::source::{FileId, Span, Spanned};
use crate::syntax::{
    Amount, BoardLayout, Cells, Collision, DiceOrDeck, Finish, MapRow, Number, Overshoot, Pattern, Place, Routes,
    Statement, Text,
};

/// The settings in force, as they were written.
#[derive(Default)]
pub(super) struct WrittenSettings<'a> {
    title: Option<&'a Text>,
    board: Option<(&'a Amount, Option<&'a Amount>)>,
    layout: Option<BoardLayout>,
    map: Option<&'a Spanned<Vec<MapRow>>>,
    routes: Option<Spanned<Routes>>,
    entry: Option<&'a Spanned<Place>>,
    first_cells: &'a [Spanned<Place>],
    start: Option<&'a Amount>,
    goal: Option<&'a Amount>,
    last_goal: Option<&'a Amount>,
    players: Option<(&'a Amount, Option<&'a Amount>)>,
    names: &'a [Text],
    overshoot: Option<&'a Spanned<Overshoot>>,
    chain: Option<bool>,
    collision: Option<Spanned<Collision>>,
    finish: Option<Finish>,
    pieces: Option<&'a Amount>,
    rounds: Option<&'a Amount>,
    language: Option<&'a Text>,
    pub dice: Option<&'a DiceOrDeck>,
    pub enter: Option<&'a Pattern>,
    pub safe_cells: Option<&'a Cells>,
}

pub(super) fn duplicate_setting(what: &str, first: Span, second: Span) -> Diagnostic {
    Diagnostic::new(Code::DuplicateSetting, format!("`{what}` is set twice"))
        .label(second, "set again here")
        .label(first, "first set here")
        .with_help("keep one of the two")
}

impl<'a> Context<'a> {
    pub(super) fn written_settings(&mut self) -> WrittenSettings<'a> {
        let (mut written, mut seen) = (WrittenSettings::default(), HashMap::new());
        for (layer, statement) in self.layers.base_first() {
            let Some(keyword) = statement.value.setting() else { continue };
            let first = *seen.entry((layer, keyword)).or_insert(statement.span);
            match &statement.value {
                Statement::Layout(_) | Statement::Map(_) if first != statement.span => {
                    self.report(self.second_layout(first, statement))
                }
                _ if first != statement.span => self.report(duplicate_setting(keyword, first, statement.span)),
                Statement::Title(title) => written.title = Some(title),
                Statement::Board(columns, rows) => written.board = Some((columns, rows.as_ref())),
                Statement::Layout(layout) => (written.layout, written.map) = (Some(*layout), None),
                Statement::Map(rows) => written.map = Some(rows),
                Statement::Routes(routes) => written.routes = Some(Spanned { value: *routes, span: statement.span }),
                Statement::Start(start) => written.start = Some(start),
                Statement::Goal(first, last) => (written.goal, written.last_goal) = (Some(first), last.as_ref()),
                Statement::Players(fewest, most) => written.players = Some((fewest, most.as_ref())),
                Statement::Names(names) => written.names = names,
                Statement::Dice(dice, _) => written.dice = Some(dice),
                Statement::Overshoot(overshoot) => written.overshoot = Some(overshoot),
                Statement::Chain(chain) => written.chain = Some(*chain),
                Statement::Enter(pattern, cell) => (written.enter, written.entry) = (pattern.as_ref(), cell.as_ref()),
                Statement::Collision(rule, safe) => {
                    (written.collision, written.safe_cells) =
                        (Some(Spanned { value: *rule, span: statement.span }), safe.as_ref())
                }
                Statement::Finish(finish) => written.finish = Some(*finish),
                Statement::Pieces(pieces, cells) => (written.pieces, written.first_cells) = (Some(pieces), cells),
                Statement::Rounds(rounds) => written.rounds = Some(rounds),
                Statement::Language(code) => written.language = Some(code),
                _ => {}
            }
        }
        written
    }

    /// Sets the bounds too.
    pub(super) fn settings(&mut self, written: &WrittenSettings) -> (Board, Settings) {
        let (layers, root) = (self.layers, self.sources.get(FileId(0)));
        if written.board.is_none() && !layers.may_lack("board") {
            let empty = layers.statements().next().is_none();
            let message =
                if empty { format!("{} has no rules in it", root.name()) } else { "this game has no board".into() };
            let start = Span::new(FileId(0), 0..0);
            // A second `extends` would be a fault of its own.
            let has_base = layers.statements().any(|(_, statement)| matches!(statement.value, Statement::Extends(_)));
            let fault = Diagnostic::new(Code::MissingBoard, message)
                .label(start, "the size is not given anywhere")
                .with_help("add `board 100`, or `extends classic` to begin with the usual snakes and ladders")
                .fix(start, "board 100\n");
            self.report(if has_base { fault } else { fault.fix(start, "extends classic\n") });
        }
        let board_span = written.board.map(|(columns, rows)| columns.span.to(rows.unwrap_or(columns).span));
        let sides = written.board.and_then(|board| self.one_or_two(board));
        let size = sides.zip(board_span).and_then(|(sides, span)| self.board_size(sides, span));
        let board = size.zip(board_span).filter(|_| !layers.may_lack("board"));
        let [start, goal, last_goal] = [written.start, written.goal, written.last_goal].map(|cell| self.amount(cell?));
        self.set_bounds(board, start, goal);
        if written.goal.is_some() && goal.is_none() || written.last_goal.is_some() && last_goal.is_none() {
            self.bounds.goal_span = None;
        }
        goal.zip(last_goal).into_iter().for_each(|(first, last)| self.set_last_goal(first, last));
        self.check_player_names(&Vec::from_iter(written.names));
        let pieces = written.pieces.and_then(|pieces| self.up_to(pieces, MAX_PIECES as u32, "a player has", "pieces"));
        self.several_pieces = written.pieces.filter(|_| pieces > Some(1)).map(|pieces| pieces.span);
        self.has_rounds = written.rounds.is_some() || layers.may_lack("rounds");
        // A number that is at fault must not put the tests at fault too.
        let is_unknown = pieces.is_none() && (written.pieces.is_some() || layers.may_lack("pieces"));
        let pieces = if is_unknown { MAX_PIECES } else { pieces.unwrap_or(1) as usize };
        let file_name =
            Path::new(layers.stack[layers.main].text.name()).file_stem().unwrap_or_default().to_string_lossy();
        let board = Board {
            last: self.bounds.last,
            columns: sides.and_then(|(columns, rows)| rows.and(u32::try_from(columns.value).ok())),
            layout: written.layout.unwrap_or(BoardLayout::Zigzag),
            start: self.bounds.start,
            goal: self.bounds.goal,
            last_goal: self.bounds.last_goal,
            entry: written.entry.and_then(|place| self.entry(place)),
            map: self.map(written.map, written.routes),
            overshoot: match written.overshoot.map(|overshoot| &overshoot.value) {
                None | Some(Overshoot::Stay) => ir::Overshoot::Stay,
                Some(Overshoot::Bounce) => ir::Overshoot::Bounce,
                Some(Overshoot::Win) => ir::Overshoot::Win,
                Some(Overshoot::Goto(place)) => ir::Overshoot::Goto(self.position(place).unwrap_or(Cell(0))),
            },
        };
        let settings = Settings {
            title: written.title.map_or(file_name.into(), |title| title.value.clone()),
            players: self.players(written),
            names: written.names.iter().map(|name| name.value.trim().into()).collect(),
            chain: written.chain.unwrap_or(true),
            collision: written.collision.map_or(Collision::Share, |collision| collision.value),
            finish: written.finish.unwrap_or(Finish::First),
            pieces,
            first_cells: self.first_cells(written.first_cells, pieces),
            rounds: written.rounds.and_then(|rounds| self.up_to(rounds, MAX_ROUNDS, "a game lasts", "rounds")),
            language: written.language.and_then(|code| self.language(code)).unwrap_or_default(),
            sites: SettingSites {
                board: Site(board_span.unwrap_or_default()),
                goal: written.goal.map(|goal| Site(goal.span.to(written.last_goal.unwrap_or(goal).span))),
                overshoot: written.overshoot.map(|overshoot| Site(overshoot.span)),
                collision: written.collision.map(|collision| Site(collision.span)),
                pieces: written.pieces.map(|pieces| Site(pieces.span)),
            },
        };
        (board, settings)
    }

    fn language(&mut self, code: &Text) -> Option<Language> {
        let language = Language::named(&code.value);
        if language.is_none() {
            let fault = Diagnostic::new(Code::UnknownName, format!("snl has no language {}", quoted(&code.value)));
            let known = join(Language::all().map(|language| quoted(language.code())), "and");
            let help = format!("it has {known}; `message` rewords the transcript");
            self.report(fault.label(code.span, "not known").suggest(code.span, Language::meant_by(&code.value), help));
        }
        language
    }

    fn up_to(&mut self, amount: &Amount, most: u32, subject: &str, things: &str) -> Option<u32> {
        let number = self.amount(amount)?.value;
        let count = u32::try_from(number).ok().filter(|count| (1..=most).contains(count));
        if count.is_none() {
            let fault = out_of_range(format!("{subject} from 1 to {} {things}", thousands(most)));
            self.report(fault.label(amount.span, if number < 1 { "too few" } else { "too many" }));
        }
        count
    }

    fn one_or_two(&mut self, (first, second): (&Amount, Option<&Amount>)) -> Option<(Number, Option<Number>)> {
        let (first, second) = (self.amount(first), second.map(|second| self.amount(second)));
        Some((first?, second.map_or(Some(None), |second| second.map(Some))?))
    }

    /// No two may have one side of a map.
    fn players(&mut self, written: &WrittenSettings) -> RangeInclusive<usize> {
        let counts = written.players.and_then(|players| self.player_counts(players));
        let Some(routes) = written.routes.filter(|routes| routes.value != Routes::Shared) else {
            return counts.unwrap_or(1..=MAX_PLAYERS);
        };
        let sides = routes.value.sides();
        if let Some((fewest, most)) = written.players.filter(|_| counts.as_ref().is_some_and(|all| *all.end() > sides))
        {
            let fault = out_of_range(format!("a {} map seats at most {sides} players", routes.value.name()));
            let fault = fault.label(most.unwrap_or(fewest).span, "too many");
            let fault = fault.label(routes.span, format!("this makes {sides} routes"));
            self.report(fault.with_help("allow fewer players, or write `routes shared`"));
        }
        counts.unwrap_or(1..=sides)
    }

    fn player_counts(&mut self, written: (&Amount, Option<&Amount>)) -> Option<RangeInclusive<usize>> {
        let (fewest, most) = self.one_or_two(written)?;
        let most = most.unwrap_or(fewest);
        if fewest.value < 1 {
            self.report(out_of_range("a game needs at least one player").label(fewest.span, "too few"));
        } else if most.value < fewest.value {
            self.report_empty_range(fewest.value, most.value, [fewest.span, most.span]);
        } else if most.value > MAX_PLAYERS as i64 {
            self.report(limit_exceeded("a game may have at most 1,000 players").label(most.span, "too many"));
        } else {
            return Some(fewest.value as usize..=most.value as usize);
        }
        None
    }

    fn board_size(&mut self, (columns, rows): (Number, Option<Number>), span: Span) -> Option<Cell> {
        let size = columns.value.max(0).saturating_mul(rows.map_or(1, |rows| rows.value.max(0)));
        self.report(match size {
            ..2 => out_of_range("a board needs at least 2 cells")
                .label(span, "too small")
                .with_help("the usual one is `board 100`"),
            _ if size <= i64::from(MAX_CELLS) => return Some(Cell(size as u32)),
            _ => limit_exceeded("a board may have at most 1,000,000 cells").label(span, "too large"),
        });
        None
    }

    pub(super) fn lint_levels(&mut self) -> LintLevels {
        let lints = || Code::ALL.iter().filter(|code| code.lint_level().is_some()).map(|code| code.name());
        let mut levels = Vec::new();
        let mut seen = HashMap::new();
        for (layer, statement) in self.layers.statements() {
            let Statement::Lints(level, names) = &statement.value else { continue };
            for name in names {
                let list = || format!("the lints are {}", join(lints().map(quoted), "and"));
                match Code::from_name(&name.value) {
                    Some(code) if code.lint_level().is_some() => {
                        let &mut (first_level, first) = seen.entry((layer, code)).or_insert_with(|| {
                            levels.push((code, *level));
                            (*level, name.span)
                        });
                        if first_level != *level {
                            self.report(duplicate_setting(code.name(), first, name.span));
                        }
                    }
                    Some(code) => {
                        let fault = Diagnostic::new(Code::UnknownName, format!("`{}` is always an error", code.name()));
                        self.report(fault.label(name.span, "not a lint").with_help(list()));
                    }
                    None => {
                        let fault = no_such("lint", &name.value).label(name.span, "not a lint");
                        self.report(fault.suggest(name.span, closest(&name.value, lints()), list()));
                    }
                }
            }
        }
        LintLevels(levels)
    }
}
