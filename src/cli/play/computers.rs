//! The seats whose choices snl makes, and the hints that it gives to the others.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::cli::progress::Progress;
use crate::cli::replay::shell_word;
use crate::cli::skills::or_strong;
use crate::cli::{Failure, Result};
use crate::diagnostic::{join, quoted};
use crate::ir::name_key;
use crate::play::{self, Attempt, Chance, Choice, Question, Seeded, Strategy, Table, Throw};
use crate::{Advice, Computer, Pick, Script, Skill};

#[derive(Default)]
pub(super) struct Computers {
    /// By the player's name.
    skills: HashMap<String, Skill>,
    /// Seats of one skill share what it has worked out.
    prepared: HashMap<Skill, Computer>,
    /// By seat, if they were named.
    advisers: Vec<Skill>,
    /// What seats them again in a resumed game.
    pub flags: String,
}

impl Computers {
    /// Every seat, if any skill is named.
    pub fn for_all(table: &Table, skills: &[Skill]) -> Result<Computers> {
        if skills.is_empty() { Ok(Computers::default()) } else { Computers::new(table, 0..table.names().len(), skills) }
    }

    /// No seat. Any skills that are named give the hints.
    pub fn for_hints(table: &Table, skills: &[Skill]) -> Result<Computers> {
        let advisers = if skills.is_empty() { vec![] } else { Skill::for_each_seat(skills, table.names().len())? };
        let mut computers = Computers { advisers, flags: strategy_flag(skills), ..Computers::default() };
        skills
            .iter()
            .filter(|_| table.has_choices())
            .try_for_each(|&skill| computers.prepare(table, skill).map(drop))?;
        Ok(computers)
    }

    /// The players in a list of names or seats.
    pub fn named(table: &Table, list: &str, skills: &[Skill]) -> Result<Computers> {
        let seats = list.split(',').map(|name| seat_of(table.names(), name.trim())).collect::<Result<Vec<_>>>()?;
        let gap = if list.starts_with('-') { '=' } else { ' ' };
        let flags = format!(" --computer{gap}{}{}", shell_word(list), strategy_flag(skills));
        let skills = if skills.is_empty() { &[Skill::Strong] } else { skills };
        Ok(Computers { flags, ..Computers::new(table, seats, skills)? })
    }

    fn new(table: &Table, seats: impl IntoIterator<Item = usize>, skills: &[Skill]) -> Result<Computers> {
        let (skills, mut computers) = (Skill::for_each_seat(skills, table.names().len())?, Computers::default());
        for seat in seats {
            computers.skills.insert(table.names()[seat].clone(), skills[seat]);
            if table.has_choices() {
                computers.prepare(table, skills[seat])?;
            }
        }
        Ok(computers)
    }

    fn prepare(&mut self, table: &Table, skill: Skill) -> Result<&mut Computer> {
        Ok(match self.prepared.entry(skill) {
            Entry::Occupied(computer) => computer.into_mut(),
            Entry::Vacant(place) => place.insert(table.computer_watched(skill, &Progress::new()).map_err(or_strong)?),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.skills.is_empty()
    }

    pub fn plays(&self, player: &str) -> bool {
        self.skills.contains_key(player)
    }

    pub fn moves_next(&self, table: &Table) -> bool {
        table.next_player().is_some_and(|seat| self.plays(&table.names()[seat]))
    }

    pub fn need_a_seed(&self) -> bool {
        self.prepared.contains_key(&Skill::Random)
    }

    /// Tries a roll with the replies that it has had, to which it adds those of snl's players.
    pub fn attempt(&mut self, table: &mut Table, given: &mut Script, dice: &mut Seeded) -> Result<Option<Attempt>> {
        let (Computers { skills, prepared, .. }, chosen) = (self, given.choices_left().len());
        let mut decide = |table: &Table, choice: &Choice| decide(skills, prepared, table, choice);
        let attempt =
            table.attempt_with(&mut StandIn { given, dice, skills }, &mut play::after(chosen, &mut decide))?;
        Ok(attempt.inspect(|attempt| given.clone_from(&attempt.replies)))
    }

    pub fn hint(&mut self, table: &Table, choice: &Choice) -> Result<Vec<Advice>> {
        let strongest = if self.prepared.contains_key(&Skill::Best) { Skill::Best } else { Skill::Strong };
        let skill = table.next_player().and_then(|seat| self.advisers.get(seat).copied()).unwrap_or(strongest);
        Ok(self.prepare(table, skill)?.rank(table, choice))
    }
}

fn strategy_flag(skills: &[Skill]) -> String {
    let names: Vec<String> = skills.iter().map(Skill::to_string).collect();
    if names.is_empty() { String::new() } else { format!(" --strategy {}", names.join(",")) }
}

fn seat_of(names: &[String], typed: &str) -> Result<usize> {
    let by_name = || names.iter().position(|name| name_key(name) == name_key(typed));
    let by_number = || typed.parse::<usize>().ok()?.checked_sub(1).filter(|&seat| seat < names.len());
    names.iter().position(|name| name == typed).or_else(by_name).or_else(by_number).ok_or_else(|| {
        let (typed, players) = (quoted(typed), join(names.iter().map(|name| quoted(name)), "and"));
        Failure::usage(format!("--computer names {typed}, who is not at the table; there sit {players}"))
    })
}

impl Strategy for Computers {
    fn choose(&mut self, table: &Table, choice: &Choice) -> Option<i64> {
        decide(&self.skills, &mut self.prepared, table, choice)
    }
}

fn decide(
    skills: &HashMap<String, Skill>,
    prepared: &mut HashMap<Skill, Computer>,
    table: &Table,
    choice: &Choice,
) -> Option<i64> {
    prepared.get_mut(skills.get(&choice.player)?)?.choose(table, choice)
}

/// What has been given to a roll so far; and then the dice, but only for a player whom snl plays.
struct StandIn<'a> {
    given: &'a mut Script,
    dice: &'a mut Seeded,
    skills: &'a HashMap<String, Skill>,
}

impl StandIn<'_> {
    fn reply<T>(&mut self, player: &str, of: impl Fn(&mut dyn Chance) -> Option<T>) -> Option<T> {
        of(self.given).or_else(|| self.skills.get(player).and_then(|_| of(self.dice)))
    }
}

impl Chance for StandIn<'_> {
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>> {
        self.reply(throw.player(), |chance| chance.throw(throw))
    }

    fn answer(&mut self, question: &Question) -> Option<bool> {
        self.reply(&question.player, |chance| chance.answer(question))
    }

    fn choose(&mut self, choice: &Choice) -> Option<Pick> {
        self.reply(&choice.player, |chance| chance.choose(choice))
    }
}
