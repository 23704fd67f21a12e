//! The seats whose choices snl makes, and the hints that it gives to the others.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::cli::progress::Progress;
use crate::cli::replay::flag;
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
    /// snl plays the names or seats in `list`. Without a list, the `named` skills give the hints in an interactive
    /// game, and play every seat in any other.
    pub fn new(table: &Table, list: Option<&str>, named: &[Skill], is_interactive: bool) -> Result<Computers> {
        let (names, mut computers) = (table.names(), Computers { flags: flags(list, named), ..Computers::default() });
        let seats: Vec<usize> = match list {
            Some(list) => list.split(',').map(|name| seat_of(names, name.trim())).collect::<Result<_>>()?,
            None if named.is_empty() => return Ok(computers),
            None => (0..names.len()).collect(),
        };
        let skills = Skill::for_each_seat(if named.is_empty() { &[Skill::Strong] } else { named }, names.len())?;
        for &seat in seats.iter().filter(|_| table.has_choices()) {
            computers.prepare(table, skills[seat])?;
        }
        match list {
            None if is_interactive => computers.advisers = skills,
            _ => computers.skills = seats.into_iter().map(|seat| (names[seat].clone(), skills[seat])).collect(),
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
        let mut decide =
            |table: &Table, choice: &Choice| prepared.get_mut(skills.get(&choice.player)?)?.choose(table, choice);
        let attempt =
            table.attempt_with(&mut ComputerDice { given, dice, skills }, &mut play::after(chosen, &mut decide))?;
        Ok(attempt.inspect(|attempt| given.clone_from(&attempt.replies)))
    }

    pub fn hint(&mut self, table: &Table, choice: &Choice) -> Result<Vec<Advice>> {
        let strongest = if self.prepared.contains_key(&Skill::Best) { Skill::Best } else { Skill::Strong };
        let skill = table.next_player().and_then(|seat| self.advisers.get(seat).copied()).unwrap_or(strongest);
        Ok(self.prepare(table, skill)?.rank(table, choice))
    }
}

fn flags(list: Option<&str>, skills: &[Skill]) -> String {
    let names: Vec<&str> = skills.iter().map(|skill| skill.name()).collect();
    let strategy = if names.is_empty() { String::new() } else { format!(" --strategy {}", names.join(",")) };
    list.map_or(String::new(), |list| flag("computer", list)) + &strategy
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
        self.prepared.get_mut(self.skills.get(&choice.player)?)?.choose(table, choice)
    }
}

/// What has been given to a roll so far; and then the dice, but only for a player whom snl plays.
struct ComputerDice<'a> {
    given: &'a mut Script,
    dice: &'a mut Seeded,
    skills: &'a HashMap<String, Skill>,
}

impl ComputerDice<'_> {
    fn reply<T>(&mut self, player: &str, of: impl Fn(&mut dyn Chance) -> Option<T>) -> Option<T> {
        of(self.given).or_else(|| self.skills.get(player).and_then(|_| of(self.dice)))
    }
}

impl Chance for ComputerDice<'_> {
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
