//! `snl generate`.

use std::path::{Path, PathBuf};

use clap::value_parser;

use super::figures::PaceFlag;
use super::input::{self, ExtraRules};
use super::progress::Progress;
use super::{Failure, Result, margins, output};
use crate::diagnostic::count;
use crate::game::front_ends::built_in;
use crate::generate::{BaseGame, BoardRequest, JumpCounts, Unmet, WantedLength, generate};
use crate::ir::MAX_CELLS;
use crate::source::is_unprintable;
use crate::{Measures, syntax};

/// Print a new board that passes every check
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  snl generate > board.snl\n  snl generate --size 64 --turns 30 --base house.snl --seed 7\n  snl generate --players 4 --minutes 15"
)]
pub(super) struct Generate {
    /// The number of cells [default: the base's, else 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=i64::from(MAX_CELLS)))]
    size: Option<u32>,
    /// The number of snakes [default: as suits the size and --turns]
    #[arg(long, value_name = "N")]
    snakes: Option<u32>,
    /// The number of ladders [default: as suits the size and --turns]
    #[arg(long, value_name = "N")]
    ladders: Option<u32>,
    /// How many play the game that --turns or --minutes is the length of [default: the base's names, else 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// How many turns all the players together need on average; met within 2%
    #[arg(long, value_name = "MEAN", value_parser = mean_turns)]
    turns: Option<WantedLength>,
    /// How many minutes a game takes on average; met within 2%
    #[arg(long, value_name = "MEAN", value_parser = mean_minutes, conflicts_with = "turns")]
    minutes: Option<WantedLength>,
    #[command(flatten)]
    pace: PaceFlag,
    /// Keep this game's rules, and replace its snakes and ladders
    #[arg(long, value_name = "RULES")]
    base: Option<PathBuf>,
    #[command(flatten)]
    extra: ExtraRules,
    /// The same seed gives the same board [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn mean_turns(text: &str) -> std::result::Result<WantedLength, &'static str> {
    let length = text.parse().ok().map(WantedLength::Turns);
    length.filter(|length| length.is_possible()).ok_or("give a number from 1 to 1000000000, such as 25")
}

fn mean_minutes(text: &str) -> std::result::Result<WantedLength, &'static str> {
    let length = text.parse().ok().map(WantedLength::Minutes);
    length.filter(|length| length.is_possible()).ok_or("give a number above 0, such as 15 or 7.5")
}

impl Generate {
    pub fn run(self) -> Result {
        let request = BoardRequest {
            size: self.size,
            snakes: self.snakes.map(|count| count as usize),
            ladders: self.ladders.map(|count| count as usize),
            players: self.players,
            length: self.turns.or(self.minutes),
            pace: self.pace.pace(),
            base: self.base.as_deref().map(base).transpose()?,
            rules: self.extra.rules,
            seed: input::seed_or_random(self.seed)?,
        };
        let board = generate(&request, &Progress::new())?.map_err(|unmet| match unmet {
            Unmet::Room { asked, fewer, cells } => Failure::usage(no_room(asked, fewer, cells)),
            Unmet::Length(closest) => {
                Failure::usage(out_of_reach(request.length.unwrap_or(WantedLength::Turns(closest)), closest))
            }
        })?;
        if board.left_over > 0 {
            let texts = count(board.left_over, "text");
            output::note(format_args!(
                "{texts} of the base's jumps had no new jump to go on; comments hold what is left over"
            ));
        }
        let describe = |game: &Measures| {
            let who = match game.win.len() {
                1 => "One player needs".into(),
                players => format!("{players} players need"),
            };
            let (turns, minutes) = (margins::number(game.length()?, 1), margins::minutes(game.time()?));
            Some(format!(" {who} {turns} turns on average: {minutes} minutes, at {}.", self.pace.in_words([game])))
        };
        let length = board.measures.as_ref().and_then(describe).unwrap_or_default();
        output::print_raw(&format!("# Generated with the seed {}.{length}\n{}", request.seed, board.text))
    }
}

fn no_room(asked: JumpCounts, JumpCounts { snakes, ladders }: JumpCounts, cells: u32) -> String {
    let asked = format!("{} and {}", count(asked.snakes, "snake"), count(asked.ladders, "ladder"));
    format!(
        "found no room for {asked} on these {cells} cells, as no two may share an end; try `--snakes {snakes} --ladders \
         {ladders}`, or a larger `--size`"
    )
}

fn out_of_reach(length: WantedLength, closest: f64) -> String {
    let (target, unit) = (length.value(), length.unit());
    // The edge of what was reached is hard to reach again, so the advice keeps clear of it.
    let (advice, other_size, other_counts) = match closest > target {
        true => (format!("`--{unit} {}` or more", (closest * 1.2).ceil()), "smaller", "fewer snakes and more ladders"),
        false => (format!("`--{unit} {}` or less", (closest * 0.6).ceil()), "larger", "more snakes and fewer ladders"),
    };
    format!(
        "found no board whose mean length in {unit} is {target}; the closest was {closest:.1}. Try {advice}, a {other_size} \
         `--size`, or {other_counts}"
    )
}

/// A rule file or a built-in game is extended. Standard input and other formats cannot be, so their rules are copied.
fn base(path: &Path) -> Result<BaseGame> {
    let rules = ExtraRules::default().open(path)?.rules;
    let is_imported = rules.texts[0].text() != rules.sources.get(Default::default()).text();
    let name = path.to_str().filter(|&name| name != "-" && !is_imported && !name.contains(is_unprintable));
    let name = name.and_then(|name| match path.is_file() {
        true => Some(syntax::quote(&name.replace(std::path::MAIN_SEPARATOR, "/"))),
        false => built_in(name).map(|built_in| built_in.name().into()),
    });
    if name.is_some() && path.is_file() && path.is_relative() {
        output::note(format_args!("the board extends {}, so save it in the current folder", path.display()));
    }
    Ok(BaseGame { rules, name })
}
