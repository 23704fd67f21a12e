//! What people call things in headers, keys, labels and file names, in any letter case and joined in any way.

use std::path::Path;

use heck::ToSnakeCase;

use crate::syntax::JumpKind;

const SNAKE: &str = "snake snakes chute chutes slide slides serpent serpents";
const LADDER: &str = "ladder ladders";
const FROM: &str = "from start starts starting source src begin begins beginning origin entry entrance initial";
const TO: &str = "to end ends ending destination destinations dest dst target finish goto exit final";
const HEAD: &str = "head heads mouth";
const TAIL: &str = "tail tails";
const TOP: &str = "top tops upper high";
const BOTTOM: &str = "bottom bottoms base bases foot feet lower low";
const DISTANCE: &str = "distance offset delta steps length change shift move movement amount displacement";
const KIND: &str = "type kind action category effect class entity";
const CELL: &str = "cell square tile position pos field space location box spot";
const CELLS: &str = "cells squares tiles fields spaces boxes";
const ID: &str = "id index idx number num no nr";
const COUNT: &str = "number num no nr n count total of the max enter";
/// These add nothing to a name.
const FILLER: &str = "default standard classic my all";
const SIZE: &str = "size dimension dimensions board grid";
const JUMPS: &str = "jump jumps jumpers moves transitions portals teleports links connections shortcuts entities actions \
    effects obstacles edges pairs special specials";
const PLAIN: &str =
    "plain normal none empty blank regular default standard basic ordinary noop op n start end finish goal";
/// Nothing with such a name changes how the game goes.
const DECORATION: &str = "name title description desc label text message note notes comment comments remark remarks \
    color colour colors colours image img icon sprite background theme style version author created updated date \
    schema x y row col column coordinates unnamed previous prev";

/// What a column or a key says about one jump or cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    From,
    To,
    Head,
    Tail,
    Top,
    Bottom,
    Distance,
    /// The cell that a row is about.
    Cell,
    /// The same, if nothing else names a cell; otherwise it only counts the rows.
    Id,
    /// The following cell, which is a jump only if it is not the neighbour.
    Next,
    Kind,
    Decoration,
    Unknown,
}

impl Role {
    pub fn is_origin(self) -> bool {
        matches!(self, Role::From | Role::Head | Role::Bottom | Role::Cell)
    }

    pub fn is_destination(self) -> bool {
        matches!(self, Role::To | Role::Tail | Role::Top | Role::Distance)
    }

    pub fn is_meaningful(self) -> bool {
        !matches!(self, Role::Unknown | Role::Decoration)
    }

    pub fn is_place(self) -> bool {
        self.is_origin() || self.is_destination()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Heading {
    pub role: Role,
    /// As in `snake_head`.
    pub kind: Option<JumpKind>,
}

impl Heading {
    /// What a key means inside another: `"action": {"tile": 4}`, `"from": {"id": 4}`.
    pub fn within(self, outer: Heading) -> Heading {
        let role = match self.role {
            Role::Cell | Role::Id if outer.role.is_place() || outer.role == Role::Next => outer.role,
            Role::Cell => Role::To,
            Role::Id => Role::Decoration,
            role => role,
        };
        Heading { role, kind: self.kind.or(outer.kind) }
    }
}

/// What a label or a key says about the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoardPart {
    Jumps(Option<JumpKind>),
    /// The size, or what is on each cell.
    Cells,
    Rows,
    Columns,
    Goal,
    Players,
    /// A rule that is not imported.
    Rule,
}

/// What the value in a column of kinds says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KindWord {
    Jump(JumpKind),
    /// A name from a program, such as `LadderAction`, which often serves for both directions.
    Class(JumpKind),
    Other,
    Plain,
}

pub(super) struct Words(Vec<String>);

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn is_known(word: &str) -> bool {
    let parts = [SNAKE, LADDER, FROM, TO, HEAD, TAIL, TOP, BOTTOM, KIND, CELL, CELLS, SIZE, JUMPS, DISTANCE];
    let others = [DECORATION, "id num count next and rows cols columns players"];
    word.len() > 1 && parts.iter().chain(&others).any(|list| is_in(list, word))
}

impl Words {
    pub fn of(text: &str) -> Words {
        let letters: String = text.chars().take(80).map(|one| if one.is_alphabetic() { one } else { ' ' }).collect();
        let parts = |word: &str| {
            let mut halves = (2..word.len()).filter_map(|at| word.split_at_checked(at));
            let glued = halves.find(|(first, second)| is_known(first) && is_known(second) && !is_known(word));
            glued.map_or_else(|| vec![word.into()], |(first, second)| vec![first.into(), second.into()])
        };
        Words(letters.to_snake_case().split_terminator('_').flat_map(parts).collect())
    }

    pub fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(list, word))
    }

    fn only(&self, lists: &[&str]) -> bool {
        self.0.iter().all(|word| is_in(FILLER, word) || lists.iter().any(|list| is_in(list, word)))
    }

    pub fn names_a_kind(&self) -> bool {
        self.has(SNAKE) || self.has(LADDER)
    }

    /// Whether a number under this name cannot be the size of the board: `maxTurns`, `cellSize`.
    pub fn measures_something_else(&self) -> bool {
        self.has("turns rolls rounds simulations iterations seed speed delay") || self.has(CELL) && self.has("size")
    }

    /// Whether this names only what happens on a cell, so that its number may be a destination or a distance.
    pub fn names_a_landing(&self) -> bool {
        let happenings = [SNAKE, LADDER, "jump action effect"];
        happenings.iter().any(|list| self.has(list))
            && self.only(&[&happenings[..], &[CELL, "on land landing"]].concat())
    }

    /// The kind that is named, unless both are.
    pub fn jump_kind(&self) -> Option<JumpKind> {
        let kind = if self.has(SNAKE) { JumpKind::Snake } else { JumpKind::Ladder };
        (self.has(SNAKE) != self.has(LADDER)).then_some(kind)
    }

    pub fn heading(&self) -> Heading {
        let role = match () {
            () if self.0.is_empty() || self.has(DECORATION) => Role::Decoration,
            () if self.has("is has") => Role::Unknown,
            () if self.has("type kind") => Role::Kind,
            () if self.has("next") => Role::Next,
            () if self.has(FROM) && self.has(TO) => Role::Unknown,
            () if self.has(FROM) => Role::From,
            // `stepsToMove`, unlike `moveTo`.
            () if self.has("to") && self.0.last().is_some_and(|last| is_in(DISTANCE, last)) => Role::Distance,
            () if self.has(TO) => Role::To,
            () if self.has(HEAD) => Role::Head,
            () if self.has(TAIL) => Role::Tail,
            () if self.has(TOP) => Role::Top,
            () if self.has(BOTTOM) => Role::Bottom,
            () if self.has(DISTANCE) => Role::Distance,
            () if self.has(CELL) && self.only(&[CELL, ID, SNAKE, LADDER, "board current"]) => Role::Cell,
            () if self.has(KIND) || self.has(SNAKE) && self.has(LADDER) => Role::Kind,
            () if self.has(ID) => Role::Id,
            () if self.only(&[SNAKE, LADDER, "jump"]) => Role::To,
            () => Role::Unknown,
        };
        Heading { role, kind: self.jump_kind() }
    }

    pub fn board_part(&self) -> Option<BoardPart> {
        let is_about = |list: &str, extras: &str| self.has(list) && self.only(&[list, extras, COUNT]);
        let is_counted = |list: &str, extras: &str| self.has("count") && is_about(list, extras);
        let containers = "and or s list map dict table positions locations data array config obj details";
        let is_a_list = self.only(&[SNAKE, LADDER, JUMPS, CELL, CELLS, COUNT, containers]);
        let is_the_end = self.only(&[TO, CELL, ID, "goal winning win last point"]);
        Some(match () {
            () if self.has(if self.names_a_kind() { "max min" } else { "dice die dices dies" }) => BoardPart::Rule,
            () if (self.names_a_kind() || self.has(JUMPS)) && is_a_list => BoardPart::Jumps(self.jump_kind()),
            () if is_about("rows height", SIZE) || is_counted("row", "") => BoardPart::Rows,
            () if is_about("columns cols width", SIZE) || is_counted("col column", "") => BoardPart::Columns,
            () if is_about(SIZE, "game length matrix") || is_about(CELLS, "board list map action") => BoardPart::Cells,
            () if is_counted(CELL, "board") || is_about("matrix", "") => BoardPart::Cells,
            () if self.has("goal winning win finish end last final") && is_the_end => BoardPart::Goal,
            () if is_about("players names", "player list") || is_counted("player", "") => BoardPart::Players,
            () => return None,
        })
    }

    pub fn kind(&self) -> KindWord {
        match (self.jump_kind(), &self.0[..]) {
            (Some(kind), [_]) => KindWord::Jump(kind),
            (Some(_), _) if self.has("up") => KindWord::Jump(JumpKind::Ladder),
            (Some(_), _) if self.has("down") => KindWord::Jump(JumpKind::Snake),
            (Some(kind), _) => KindWord::Class(kind),
            (None, [word]) if is_in("s c down", word) => KindWord::Jump(JumpKind::Snake),
            (None, [word]) if is_in("l up", word) => KindWord::Jump(JumpKind::Ladder),
            _ if self.only(&[PLAIN, CELL, "action no"]) => KindWord::Plain,
            _ => KindWord::Other,
        }
    }
}

/// The kind that a name such as `snakes.txt` or `ladders_easy.csv` promises. `snake_game.txt` promises none.
pub(super) fn kind_of_file(name: &str) -> Option<JumpKind> {
    let words = Words::of(&Path::new(name).file_stem()?.to_string_lossy());
    let is_plural = words.has("snakes chutes ladders") && !words.has("game board and n input config");
    words.jump_kind().filter(|_| words.0.len() == 1 || is_plural)
}
