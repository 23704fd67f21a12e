//! `--interactive`: a game at a table, with snl as the dice or as the referee.
//!
//! A roll is played only once all its throws, answers and choices are in, so the game can be saved or undone at
//! any prompt.

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::computers::Computers;
use super::input::Input;
use super::prompt::{self, advice, help, may_replace, show};
use super::saves::{self, resuming};
use super::{PlayOptions, TranscriptFormat, cards, story_line, view};
use crate::cli::output::{self, BAD, BOLD, DIM, GOOD};
use crate::cli::render::terminal_width;
use crate::cli::{Failure, Result};
use crate::diagnostic::count;
use crate::language::say;
use crate::play::{self, Attempt, Chance, Choice, Event, Need, Question, Seeded, Table, TurnLimit};
use crate::render::{self, Terminal};
use crate::source::{one_line, printable};
use crate::{Script, report};

const MAX_UNDO: usize = 1000;
/// The most rolls that are told together under one board, when snl's players roll on.
const MAX_UNTOLD: usize = 50;
/// Fewer rolls can be undone where a table's state has so many numbers that they would come to more than this.
const MAX_UNDO_NUMBERS: usize = 32 << 20;

struct Session {
    table: Table,
    dice: Seeded,
    computers: Computers,
    format: TranscriptFormat,
    limit: Option<TurnLimit>,
    /// Written after every roll; or, if it is a stream, at the end.
    autosave: Option<PathBuf>,
    /// Where `save` writes if it is given no name.
    file: Option<PathBuf>,
    /// The file that holds the game as it stands now.
    saved_in: Option<PathBuf>,
    /// The game before each roll of a person's.
    history: VecDeque<(Table, Seeded)>,
    pending: PendingRoll,
    /// The events of the rolls since the board was last shown.
    untold: Vec<Vec<Event>>,
}

/// The roll that is being played. It is tried afresh after each reply.
#[derive(Default)]
struct PendingRoll {
    replies: Script,
    /// How many lines of its story have been shown.
    told: usize,
    /// Whether a person has replied in it.
    has_begun: bool,
}

/// `resumed` is the file that the game came from.
pub(super) fn play(
    table: Table,
    dice: Seeded,
    computers: Computers,
    options: PlayOptions,
    resumed: Option<PathBuf>,
) -> Result {
    let (format, autosave) = (options.format(), options.save);
    let file = autosave.clone().or(resumed).filter(|path| !output::is_stream(path));
    // Nobody is asked to stop a game that snl's players have to themselves.
    let limit = options.max_turns.map(TurnLimit).or((!computers.is_empty()).then(|| table.default_limit()));
    let (saved_in, (history, pending, untold)) = (file.clone(), Default::default());
    Session { table, dice, computers, format, limit, autosave, file, saved_in, history, pending, untold }.run()
}

impl Session {
    fn run(mut self) -> Result {
        let (rules, language) = (self.table.rules().clone(), self.table.language());
        if let Err(why) = Terminal::new(&rules, terminal_width(&rules)) {
            output::note(format_args!("the board is not shown: {why}"));
        }
        self.show(format_args!("{BOLD}{}{BOLD:#}\n{}", printable(&rules.settings.title), view::position(&self.table)))?;
        if self.table.next_player().is_some() && !self.table.names().iter().all(|name| self.computers.plays(name)) {
            let how = say!(language, if rules.dice(rules.dice).deck.is_some() { "how-to-draw" } else { "how-to-roll" });
            self.show(format_args!("{DIM}{how}{DIM:#}\n"))?;
        }
        while let Some((need, events)) = self.advance()?
            && let Some(line) = self.ask(&need, &events)?
        {
            match (Input::parse(&line, &need, &rules), &need) {
                (Some(Input::Roll), _) if let Some(throw) = need.throw() => {
                    let faces = self.dice.throw(&throw).expect("a seed never runs out");
                    self.reply().add_throw(&faces);
                }
                (Some(Input::Faces(faces)), _)
                    if let Some(throw) = need.throw()
                        && faces.len() == throw.size() =>
                {
                    match throw.objection_to(&faces) {
                        Some(why) => self.complain(say!(language, "advice-impossible", why))?,
                        None => self.reply().add_throw(&faces),
                    }
                }
                (Some(Input::Answer(answer)), Need::Answer(question)) => self.answer(question, answer)?,
                (Some(Input::Cards), Need::Card(_, left)) => self.show(cards::list(&rules, left))?,
                (Some(Input::Cards), _) => self.complain(say!(language, "no-card-now"))?,
                (Some(Input::Choice(choice)), _) => self.reply().add_choice(choice),
                (Some(Input::Hint), Need::Choice(choice)) => self.hint(choice)?,
                (Some(Input::Hint), _) => self.complain(say!(language, "no-choice-now"))?,
                (Some(Input::Undo), _) => self.undo()?,
                (Some(Input::Save(file)), _) => self.save(file)?,
                (Some(Input::Board), _) => self.show(view::position(&self.table))?,
                (Some(Input::Rules), _) => self.show(render::key_for_terminal(&rules, terminal_width(&rules)))?,
                (Some(Input::Help), _) => self.show(help(&rules))?,
                (Some(Input::Quit), _) => break,
                _ => self.complain(advice(&line, &need, language))?,
            }
        }
        self.finish()
    }

    /// Plays and tells every roll that has its replies. Returns what the next one needs, and its events so far.
    fn advance(&mut self) -> Result<Option<(Need, Vec<Event>)>> {
        let waiting = self.roll_on();
        self.tell()?;
        if self.is_stopped() {
            output::note(format_args!("stopped by --max-turns after {}", count(self.table.turns(), "turn")));
        }
        waiting
    }

    fn is_stopped(&self) -> bool {
        self.limit.is_some_and(|limit| self.table.has_reached(limit))
    }

    fn roll_on(&mut self) -> Result<Option<(Need, Vec<Event>)>> {
        while !self.is_stopped() {
            // An extra move is taken back with the roll that earned it.
            let is_own = !self.computers.moves_next(&self.table) && self.table.extra_move().is_none();
            let before = is_own.then(|| (self.table.clone(), self.dice.clone()));
            let attempt = self.computers.attempt(&mut self.table, &mut self.pending.replies, &mut self.dice)?;
            let Some(Attempt { need, events, .. }) = attempt else { break };
            if let Some(need) = need {
                return Ok(Some((need, events)));
            }
            self.history.extend(before);
            if self.history.len() > (MAX_UNDO_NUMBERS / self.table.state_size()).clamp(1, MAX_UNDO) {
                self.history.pop_front();
            }
            let was_typed = self.pending.has_begun;
            self.dice.commit();
            self.moved_on();
            // What was typed is safe while snl's players think.
            if was_typed && self.computers.moves_next(&self.table) {
                self.autosave();
            }
            self.untold.push(events);
            if self.untold.len() == MAX_UNTOLD {
                self.tell()?;
            }
        }
        Ok(None)
    }

    /// Where a person's reply goes.
    fn reply(&mut self) -> &mut Script {
        self.pending.has_begun = true;
        &mut self.pending.replies
    }

    /// Starts a fresh roll, once the table has changed.
    fn moved_on(&mut self) {
        (self.pending, self.saved_in) = Default::default();
        self.dice.rewind();
    }

    /// A full disk is no reason to end the game: `save` may still find another place for it.
    fn autosave(&mut self) {
        self.saved_in = self.autosave.clone().filter(|path| !output::is_stream(path) && self.store(path));
    }

    fn store(&self, path: &Path) -> bool {
        saves::store(path, &self.table, Some(&self.dice)).map_err(Failure::report).is_ok()
    }

    /// The story comes last, where it stays in sight on a short terminal.
    fn tell(&mut self) -> Result {
        if self.untold.is_empty() {
            return Ok(());
        }
        self.autosave();
        self.show(format_args!("\n{}\n", view::position(&self.table)))?;
        for events in self.untold.drain(..) {
            output::send(output::stdout(), self.format.roll(&events, self.table.language()))?;
        }
        Ok(())
    }

    /// Tells what is new in the pending roll, and waits for a line.
    fn ask(&mut self, need: &Need, so_far: &[Event]) -> Result<Option<String>> {
        let story = play::story(so_far, self.table.language());
        self.show(story[self.pending.told..].iter().map(story_line).collect::<String>())?;
        self.pending.told = story.len();
        prompt::ask(need, so_far.iter().any(|event| !event.before_roll), self.format, self.table.rules())
    }

    /// Only now is the right answer shown.
    fn answer(&mut self, question: &Question, is_right: bool) -> Result {
        self.reply().add_answer(is_right);
        let Some(right) = question.right_answers.first() else { return Ok(()) };
        let (style, verdict) = if is_right { (GOOD, "answer-right") } else { (BAD, "answer-wrong") };
        let verdict = say!(question.language, verdict, right = printable(&one_line(right)));
        self.show(format_args!("{style}{verdict}{style:#}\n"))
    }

    fn hint(&mut self, choice: &Choice) -> Result {
        let ranking = self.computers.hint(&self.table, choice)?;
        self.show(view::ranking(choice, &ranking, self.table.language()))
    }

    fn undo(&mut self) -> Result {
        if !self.pending.has_begun {
            let Some(before) = self.history.pop_back() else {
                return self.complain(say!(self.table.language(), "no-roll-to-undo"));
            };
            (self.table, self.dice) = before;
        }
        self.moved_on();
        self.autosave();
        if self.format == TranscriptFormat::Json {
            output::print(output::json_line(&serde_json::json!({"event": "take_back", "rolls": self.table.rolls()})))?;
        }
        self.show(format_args!("\n{}\n{}\n", view::position(&self.table), say!(self.table.language(), "roll-undone")))
    }

    fn save(&mut self, file: Option<PathBuf>) -> Result {
        let language = self.table.language();
        let Some(path) = file.or(self.file.clone()) else {
            return self.complain(say!(language, "save-where"));
        };
        match saves::holds_another_game(&path, self.file.as_deref()) {
            Err(why) => return self.complain(why + "."),
            Ok(true) if !may_replace(&path, self.format, language)? => {
                return self.complain(say!(language, "not-saved"));
            }
            _ => {}
        }
        if self.store(&path) {
            let saved = say!(
                language,
                if self.pending.has_begun { "saved-before-roll" } else { "saved" },
                file = path.display()
            );
            self.show(printable(&(saved + "\n")))?;
            (self.file, self.saved_in) = (Some(path.clone()), Some(path));
        }
        Ok(())
    }

    fn finish(mut self) -> Result {
        if self.format == TranscriptFormat::Json {
            output::print(output::json_line(&report::end(&self.table)))?;
        }
        if let Some(path) = self.autosave.take().filter(|_| self.saved_in.is_none()) {
            saves::store(&path, &self.table, Some(&self.dice))?;
            self.saved_in = Some(path);
        }
        match &self.saved_in {
            _ if self.table.next_player().is_none() => {}
            Some(path) if output::is_stream(path) => {}
            Some(path) => output::note(format_args!("to go on: {}", resuming(path, &self.computers.flags))),
            None => output::note("the game is unfinished, and was not saved"),
        }
        Ok(())
    }

    fn show(&self, text: impl Display) -> Result {
        show(text, self.format)
    }

    fn complain(&self, text: impl Display) -> Result {
        self.show(format_args!("{BAD}{}{BAD:#}\n", printable(&text.to_string())))
    }
}
