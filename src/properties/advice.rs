//! A fix is offered only if the text parses after it and means what was meant.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::programs::{Company, any_game, compiled, config, for_players, game};
use super::{faults, meaning};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::source::{FileId, Source};
use crate::syntax::token::{TokenKind, tokens};

/// Some right text, and a way to get it wrong.
#[rustfmt::skip]
const SLIPS: &[(&str, &str)] = &[
    (" -> ", " to "), (" -> ", "-"), (" -> ", " "), (" -> ", " ->\n  "), ("snake ", "chute "), ("ladder ", "ladders: "),
    (" == ", " = "), (" == ", " is "), (" != ", " is not "), (" and roll", " && roll"), (" and roll", " and\n    roll"),
    (" or ", " || "), (" + ", " +  # more\n      "), (" + ", "\n      + "), (" < ", " <\n      "), (" mod ", " % "),
    ("\"Krokodil\"", "„Krokodil“"), ("\"Krokodil\"", "'Krokodil'"), ("\"Krokodil\"", "\"Krokodil"),
    ("\"Krokodil\"", "“Krokodil\""), ("\"{own}?\"", "«{own}?»"), ("\"{own}?\"", "\"{own}?"),
    ("\"{player} {own}\"", "„{player} {own}“"), ("\"{player} {own}\"", "\"{player} {own}"), ("{player}", "{name}"),
    ("skip 1 turn", "skip next turn"), ("skip 1 turn", "miss a turn"), ("skip 2 turns", "lose two turns"),
    ("skip 1 turn", "skip turn"), ("back 2", "go back 2 spaces"), ("back 2", "move 2 back"), ("back 2", "bakc 2"),
    ("goto 5", "go back to 5"), ("goto 5", "jump to square 5"), ("goto 5", "position = 5"), ("roll again", "extra turn"),
    ("roll again", "roll agian"), ("on roll 3: roll again", "roll again on 3"), ("on roll 3", "when roll a three"),
    ("cell 7: goto 5", "goto 5 at 7"), ("cell 7: goto 5", "cell 7:\n  goto 5"), ("cell 7: goto 5", "cell 7 goto 5"),
    ("on land at 1 { back 2; skip 1 turn }", "on land at 1: back 2; skip 1 turn"),
    ("on land at 1 { back 2; skip 1 turn }", "on land at 1: back 2 and skip 1 turn"),
    ("on land at 1 { back 2; skip 1 turn }", "on cell 1:\n  back 2\n  skip 1 turn"),
    ("\n  }\n", "\n"), ("\n}\n", "\n"), (" }", ""), ("players 1..2", "players 1 to 2"), ("players 1..2", "players: 1-2"),
    ("\"Ann\", \"Ben\"", "Ann and Ben"), ("\"Ann\", \"Ben\"", "\"Ann\" \"Ben\""), ("board 8", "board = 8"),
    ("overshoot bounce", "bounce at the end"), ("enter on 1\n", "need a one to start\n"), ("finish all", "finnish all"),
    ("collision send home", "landing on someone sends them home"), ("position", "postion"), ("own += 1", "own++"),
];

/// What the slips need, and the generated games lack.
const PLAIN_RULES: &str = "players 1..2\nnames \"Ann\", \"Ben\"\non roll 3: roll again\ncell 7: goto 5
on land at 1 { back 2; skip 1 turn }\non snake: if roll != 1 and roll < 3 { say \"Krokodil\"; skip 2 turns }\n";

#[rustfmt::skip]
const STRAY_WORDS: &[&str] = &[
    "", "", "", "a", "the", "to", "on", "at", "no", "turn", "next", "doubles", "win", "six", "true", "cell", "go", "and",
    "roll", "back", "if", "else", "3", ":", ";", ",", "{", "}", "(", ")", "\"", "'", "„", "“", "=", "-", "+", "\n", "\n  ",
    " # note\n", ".",
];

fn mend(text: &str, fix: &Fix) -> String {
    assert_eq!(fix.span.file, FileId(0));
    [&text[..fix.span.start as usize], &fix.replacement, &text[fix.span.end as usize..]].concat()
}

fn errors(text: &str) -> Vec<Diagnostic> {
    compiled(text).diagnostics.into_iter().filter(|fault| fault.code.lint_level().is_none()).collect()
}

fn tidy_game() -> impl Strategy<Value = String> {
    let tidy = |text: String| crate::format::format(&Source::new("game.snl", text + PLAIN_RULES)).unwrap();
    game(Company::Together).prop_map(tidy).prop_filter("it must compile", |text| errors(text).is_empty())
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn the_fix_for_a_slip_restores_what_was_meant(text in tidy_game(), which: Index) {
        let meant = meaning(&text);
        for &(right, wrong) in SLIPS {
            let places: Vec<usize> = text.match_indices(right).map(|(at, _)| at).collect();
            let Some(&at) = places.get(which.index(places.len().max(1))) else { continue };
            let typed = [&text[..at], wrong, &text[at + right.len()..]].concat();
            let fixes: Vec<Fix> = errors(&typed).into_iter().flat_map(|fault| fault.fixes).collect();
            // Inside brackets a line may end anywhere; a lost `}` may fit in several places, and so may a lost `"`.
            let line = typed[at..].lines().next().unwrap();
            let lacks_a_mark = wrong.trim().is_empty() && right.contains('}') || line.matches('"').count() > 2;
            let may_lack_a_fix = lacks_a_mark || meaning(&typed) == meant;
            prop_assert!(may_lack_a_fix || !fixes.is_empty(), "{wrong:?} has no fix in\n{typed}");
            for mended in fixes.iter().map(|fix| mend(&typed, fix)) {
                prop_assert!(meaning(&mended) == meant, "{wrong:?} in\n{typed}\nbecame\n{mended}");
                prop_assert_eq!(mended.matches('#').count(), typed.matches('#').count());
            }
        }
    }

    #[test]
    fn whatever_is_typed_parses_after_its_fix(
        text in tidy_game(),
        edits in prop::collection::vec((any::<Index>(), select(STRAY_WORDS), any::<bool>()), 30),
    ) {
        let all: Vec<_> = tokens(&text).filter(|token| token.kind != TokenKind::Comment).collect();
        for (which, word, replaces) in edits {
            let token = which.get(&all);
            let typed = format!("{}{word} {}", &text[..token.start], &text[if replaces { token.end() } else { token.start }..]);
            // A board that is added does not mend the line that was meant to give it.
            for fix in errors(&typed).iter().filter(|fault| fault.code != Code::MissingBoard).flat_map(|fault| &fault.fixes) {
                let (mended, written) = (mend(&typed, fix), fix.span.start..=fix.span.start + fix.replacement.trim_end().len() as u32);
                let mut faults = vec![];
                let file = crate::syntax::parse(FileId(0), &mended, &mut faults);
                let touched = file.statements.iter().filter(|one| one.span.start <= *written.end() && one.span.end >= *written.start());
                for statement in touched {
                    let parses = !matches!(statement.value, crate::syntax::Statement::Broken(..));
                    prop_assert!(parses, "{:?} in place of {:?} leaves\n{}", fix.replacement, &typed[fix.span.range()], &mended[statement.span.range()]);
                }
            }
        }
    }

    #[test]
    fn the_fix_for_a_fault_in_play_removes_it(text in any_game(), players in 1..=2usize) {
        let text = for_players(&text, players);
        for fault in faults(&text) {
            for mended in fault.fixes.iter().map(|fix| mend(&text, fix)) {
                prop_assert_eq!(errors(&mended), [], "{}", mended);
                let alike = |faults: Vec<Diagnostic>| faults.iter().filter(|other| other.message == fault.message).count();
                prop_assert!(alike(faults(&mended)) < alike(faults(&text)), "{fault:?} is still in\n{mended}");
                prop_assert!(fault.code != Code::UnreachableGoal || faults(&mended).iter().all(|other| other.code != fault.code));
            }
        }
    }
}
