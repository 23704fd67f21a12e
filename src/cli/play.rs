//! `snl play` and `snl resume`.

mod cards;
mod computers;
mod input;
mod interactive;
mod lists;
mod prompt;
mod saves;
mod view;

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::styling::{AnsiColor, Style};
use computers::Computers;
use lists::{parse_answers, parse_choices, parse_faces};
use prompt::may_replace;
use saves::resuming;

use super::input::{GameArguments, LanguageFlag, seed_or_random};
use super::output::{self, BAD, BOLD, GOOD};
use super::progress::Progress;
use super::skills::StrategyFlag;
use super::{Failure, Result};
use crate::diagnostic::{count, quoted};
use crate::language::Language;
use crate::play::{self, Attempt, Event, Need, Question, Seeded, Table, Tone, TurnLimit};
use crate::source::{one_line, printable};
use crate::{Error, Game, Script, report};

/// Play one game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl play classic --players Asha,Ben --format story
  snl play goose --interactive --save game.json
  snl play examples/pig.snl --players Asha,Robot --interactive --computer Robot
  snl play ludo --players Asha,Robot --interactive --computer Robot
  snl play goose --seed 7
  snl play classic --rolls 4,1,6,2")]
pub(super) struct Play {
    #[command(flatten)]
    game: GameArguments,
    /// A number of players, or their names with commas between
    #[arg(long, value_name = "N|A,B")]
    players: Option<String>,
    /// The same seed always gives the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    options: PlayOptions,
}

/// Go on with a saved game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  snl resume game.json --interactive --save game.json")]
pub(super) struct Resume {
    /// What `--save` wrote
    file: PathBuf,
    #[command(flatten)]
    options: PlayOptions,
}

#[derive(clap::Args)]
pub(super) struct PlayOptions {
    /// The face of each die and the place of each card in its deck, with commas, spaces or `+` between; then no seed is used for them
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    rolls: Option<String>,
    /// For each question, `yes` or `no`, or a typed answer in double quotes: 'no,"1,000"'
    #[arg(long, value_name = "LIST")]
    answers: Option<String>,
    /// For each choice, an option's number or its text, or the cell of a piece, with commas between; quote a text that has a comma
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    choices: Option<String>,
    /// `story` tells every step; `json` is one object a line [default: text, or story for --interactive in a terminal]
    #[arg(long, value_enum)]
    format: Option<TranscriptFormat>,
    /// Show the board and wait for each roll: Enter, or what real dice showed
    #[arg(short, long, conflicts_with_all = ["rolls", "answers", "choices"])]
    interactive: bool,
    /// The players whom snl plays, by name or seat, with commas between; `strong` unless --strategy is given
    #[arg(long, value_name = "NAME,…", requires = "interactive")]
    computer: Option<String>,
    #[command(flatten)]
    strategy: StrategyFlag,
    /// Stop once the game has had N turns, or 100 times as many rolls
    #[arg(long, value_name = "N")]
    max_turns: Option<u64>,
    /// Save the game for `snl resume`: when it stops, and after every interactive roll
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum TranscriptFormat {
    Text,
    Story,
    Json,
}

impl Play {
    pub fn run(self) -> Result {
        self.options.check_input(&self.game.path)?;
        let game = self.language.apply(self.game.open()?)?;
        let names = names(&game, self.players.as_deref())?;
        // A script is let through, so that a witness plays into its fault.
        if self.options.rolls.is_none() {
            game.vet(names.len(), &Progress::new())?;
        }
        let table = game.without_denied_lints()?.table(names)?;
        self.options.run(table, self.seed.map(Seeded::new), None)
    }
}

impl Resume {
    pub fn run(self) -> Result {
        self.options.check_input(&self.file)?;
        let (table, dice) = saves::load(&self.file)?;
        if table.next_player().is_none() {
            output::note("this game is already over");
        }
        self.options.run(table, dice, Some(self.file))
    }
}

fn names(game: &Game, players: Option<&str>) -> Result<Vec<String>> {
    let Some(players) = players else { return Ok(game.default_players()) };
    let Ok(count) = players.trim().parse::<i128>() else { return Ok(players.split(',').map(String::from).collect()) };
    let count = usize::try_from(count).map_err(|_| Failure::usage(format!("{count} is not a number of players")))?;
    Ok(game.player_names(count)?)
}

impl PlayOptions {
    fn check_input(&self, path: &Path) -> Result {
        if self.interactive && path == "-" {
            return Err(Failure::usage(
                "--interactive reads the rolls from standard input, so the game must be in a file",
            ));
        }
        Ok(())
    }

    fn format(&self) -> TranscriptFormat {
        let is_watched = self.interactive && std::io::stdout().is_terminal();
        self.format.unwrap_or(if is_watched { TranscriptFormat::Story } else { TranscriptFormat::Text })
    }

    fn run(self, mut table: Table, mut dice: Option<Seeded>, resumed: Option<PathBuf>) -> Result {
        let language = table.language();
        let answers = self.answers.as_deref().map(|list| parse_answers(list, language));
        let answers = answers.transpose().map_err(Failure::fault)?;
        let faces = self.rolls.as_deref().map(parse_faces).transpose();
        let faces = faces.map_err(|item| Failure::fault(format!("`{item}` in --rolls is not the face of a die")))?;
        let choices = parse_choices(self.choices.as_deref().unwrap_or_default()).map_err(Failure::fault)?;
        let mut computers = Computers::new(&table, self.computer.as_deref(), &self.strategy.named, self.interactive)?;
        if let Some(path) = &self.save
            && saves::holds_another_game(path, resumed.as_deref()).map_err(Failure::usage)?
            && self.interactive
            && !may_replace(path, self.format(), language)?
        {
            let resume = resuming(path, &computers.flags);
            return Err(Failure::usage(format!("nothing was played; to go on with that game: {resume}")));
        }
        if dice.is_none() && (faces.is_none() || computers.need_a_seed()) {
            dice = Some(Seeded::new(seed_or_random(None)?));
        }
        // A path that cannot be written must cost no play. A stream gets one save, at the end.
        if let Some(path) = self.save.as_ref().filter(|path| !output::is_stream(path)) {
            saves::store(path, &table, dice.as_ref())?;
        }
        if self.interactive {
            return interactive::play(
                table,
                dice.expect("only --rolls plays without a seed"),
                computers,
                self,
                resumed,
            );
        }
        // A script alone draws nothing, so any seed will do for it.
        let mut chance = dice.clone().unwrap_or_else(|| Seeded::new(0));
        chance.draws_throws = faces.is_none();
        chance.draws_answers = faces.is_none() && answers.is_none();
        chance.draws_choices = faces.is_none() || computers.need_a_seed();
        let script = Script::new(faces.unwrap_or_default()).with_any_answers(answers.unwrap_or_default());
        chance.opening = script.with_choices(choices);
        let played = self.play(&mut table, &mut chance, &mut computers);
        let played = played.inspect(|()| note_leftovers(&table, &chance.opening));
        let dice = dice.and(Some(chance));
        // The rolls before a mistyped face or a closed pipe were played, and are not lost.
        if let Some(path) = &self.save {
            saves::store(path, &table, dice.as_ref())?;
        }
        played
    }

    fn play(&self, table: &mut Table, chance: &mut Seeded, computers: &mut Computers) -> Result {
        let limit = self.max_turns.map_or(table.default_limit(), TurnLimit);
        let (mut out, format) = (output::stdout(), self.format());
        let stop = loop {
            if table.has_reached(limit) {
                break Ok(Some(format!("stopped by --max-turns after {}", count(table.turns(), "turn"))));
            }
            // The choices on the list come before those of the computers.
            let listed = chance.opening.choices_left().len();
            match table.attempt_with(chance, &mut play::after(listed, computers)) {
                Ok(Some(Attempt { need: None, events, .. })) => {
                    out.write_all(format.roll(&events, table.language()).as_bytes())?
                }
                Ok(Some(Attempt { need: Some(need), .. })) => break Ok(Some(lack(need))),
                Ok(None) => break Ok(None),
                Err(Error::Script(why)) if self.choices.as_deref().is_some_and(lists::lacks_commas) => {
                    break Err(Error::Script(format!("{why}; put commas between the items of --choices")));
                }
                Err(error) => break Err(error),
            }
        };
        let is_summed_up = format == TranscriptFormat::Json && stop.is_ok();
        let written = output::send(out, if is_summed_up { output::json_line(&report::end(table)) } else { "".into() });
        let stop = stop?;
        written?;
        stop.into_iter().for_each(|why| output::note(format_args!("the game is unfinished: {why}")));
        Ok(())
    }
}

/// Why a script does not reach to the end of the next roll.
fn lack(need: Need) -> String {
    match need {
        Need::Throw(..) => "--rolls has no faces for the next roll".into(),
        Need::Card(player, left) => {
            format!("{} must draw from {}, and --rolls has no card for that", one_line(&player), quoted(left.called()))
        }
        Need::Answer(Question { player, text, .. }) => {
            format!("the next roll asks {} \"{text}\", and --answers has no answer", one_line(&player))
        }
        Need::Choice(choice) => {
            let (player, text, open) = (one_line(&choice.player), &choice.question, choice.in_words());
            format!("the next roll asks {player} \"{text}\", and --choices has nothing for it; it takes {open}")
        }
    }
}

fn note_leftovers(table: &Table, script: &Script) {
    let left = [
        (script.faces_left().len(), "face"),
        (script.answers_left().len(), "answer"),
        (script.choices_left().len(), "choice"),
    ];
    for (number, noun) in left.into_iter().filter(|&(number, _)| number > 0) {
        let when = if table.next_player().is_none() { "the game ended" } else { "play stopped" };
        output::note(format_args!("{when} with {} left over", count(number, noun)));
    }
}

impl TranscriptFormat {
    /// The lines for the events of one roll.
    fn roll(self, events: &[Event], language: Language) -> String {
        let plain = |event: &Event| Some(format!("{}\n", printable(event.text.as_ref()?)));
        match self {
            TranscriptFormat::Text => events.iter().filter_map(plain).collect(),
            TranscriptFormat::Json => events.iter().map(output::json_line).collect(),
            TranscriptFormat::Story => play::story(events, language).iter().map(story_line).collect(),
        }
    }
}

fn story_line((tone, text): &(Tone, String)) -> String {
    let style = match tone {
        Tone::Roll => BOLD,
        Tone::Plain => Style::new(),
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Voice => AnsiColor::Cyan.on_default(),
        Tone::Finale => AnsiColor::Yellow.on_default().bold(),
    };
    format!("{style}{}{style:#}\n", printable(text))
}
