//! What was proved and what was only tried. Every front end takes its words from here.

use std::ops::RangeInclusive;

use crate::diagnostic::{Diagnostics, count, join};

/// The numbers of players to check for.
pub(super) type Tables = RangeInclusive<usize>;

/// What a check sets out to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// No calculation meets a fault.
    Arithmetic,
    /// Every roll ends.
    Cycles,
    /// There is no dead end.
    Endings,
}

impl Claim {
    pub const ALL: [Claim; 3] = [Claim::Arithmetic, Claim::Cycles, Claim::Endings];

    fn name(self) -> &'static str {
        ["arithmetic", "cycles", "endings"][self as usize]
    }
}

/// The claims that are neither proved nor refuted for one table, and how many random games it had.
pub(super) struct Open {
    pub players: usize,
    pub claims: Vec<Claim>,
    pub games: u64,
}

/// What [`Game::check`](crate::Game::check) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Errors and warnings.
    pub diagnostics: Diagnostics,
    /// Whether there is no error, and it is proved that no calculation fails, that every roll ends and that the game
    /// can always end. That holds for each number of players that the rules allow, up to 6.
    pub proved: bool,
    /// What was not proved, in sentences. In a game with no error, it is empty just when all is proved.
    pub unproved: Vec<String>,
    /// What was proved, in words that follow those sentences; empty if nothing was.
    pub(crate) proofs: String,
}

impl Verdict {
    /// For rules that did not compile.
    pub(crate) fn of(diagnostics: Diagnostics) -> Verdict {
        Verdict { diagnostics, proved: false, unproved: vec![], proofs: String::new() }
    }

    /// `dead_end` is the smallest table that has one, whatever the lint's level. `hint` ends the first sentence.
    pub(super) fn new(
        diagnostics: Diagnostics,
        tables: &Tables,
        open: &[Open],
        dead_end: Option<usize>,
        mut hint: String,
    ) -> Verdict {
        let tried = |alike: &[Open]| {
            let (claims, games) = (&alike[0].claims, alike.iter().map(|open| open.games).sum::<u64>());
            let (names, tables) = (names(claims), in_words(&(alike[0].players..=alike[alike.len() - 1].players)));
            let was = if claims == &[Claim::Arithmetic] { "was" } else { "were" };
            let hint = std::mem::take(&mut hint);
            match games {
                0 => format!("{names} {was} not proved for {tables}{hint}"),
                _ => format!("{names} {was} only tried for {tables}, on {}{hint}", count(games, "random game")),
            }
        };
        let are_alike = |a: &Open, b: &Open| a.claims == b.claims && a.players + 1 == b.players;
        let mut unproved: Vec<String> = open.chunk_by(are_alike).map(tried).collect();
        let has_errors = diagnostics.has_errors();
        let allowed = dead_end.filter(|_| !has_errors).map(|players| count(players, "player"));
        unproved.extend(allowed.map(|players| format!("a game for {players} can get stuck, which its rules allow")));
        let is_proved = |claim: &Claim| {
            open.iter().all(|open| !open.claims.contains(claim)) && (*claim != Claim::Endings || dead_end.is_none())
        };
        let proofs = match &Claim::ALL.into_iter().filter(is_proved).collect::<Vec<_>>()[..] {
            _ if has_errors => String::new(),
            [] => String::new(),
            [Claim::Arithmetic] => format!("arithmetic is proved for {}", in_words(tables)),
            claims => format!("{} are proved for {}", names(claims), in_words(tables)),
        };
        Verdict { diagnostics, proved: !has_errors && unproved.is_empty(), unproved, proofs }
    }
}

fn names(claims: &[Claim]) -> String {
    join(claims.iter().map(|claim| claim.name()), "and")
}

fn in_words(tables: &Tables) -> String {
    let (fewest, most) = (tables.start(), tables.end());
    match most - fewest {
        0 => count(*most, "player"),
        1 => format!("{fewest} and {most} players"),
        _ => format!("{fewest} to {most} players"),
    }
}
