//! What a program that embeds snl sees: its errors in miette, its paths, and its long work.

use crate::common::Folder;
use miette::{Diagnostic, Report, Severity};
use snl::{AnalysisOptions, Error, Game, GenerateOptions, MeasureOptions, Script, SimulationOptions, Skill};

/// Each diagnostic's labels: the file, line and column that miette reads for it, and the text at its offset.
fn labels(report: &Report, text: &str) -> Vec<String> {
    let first: &dyn Diagnostic = report.as_ref();
    let all = std::iter::once(first).chain(first.related().into_iter().flatten());
    let of_one = |one: &dyn Diagnostic| -> Vec<String> {
        let read = |label: miette::LabeledSpan| {
            let place = one.source_code().unwrap().read_span(label.inner(), 0, 0).unwrap();
            let marked = text.get(label.offset()..label.offset() + label.len()).unwrap_or("elsewhere");
            format!("{}:{}:{} {marked}", place.name().unwrap(), place.line() + 1, place.column() + 1)
        };
        one.labels().unwrap().map(read).collect()
    };
    all.flat_map(of_one).collect()
}

#[test]
fn miette_is_given_each_fault_once_with_its_real_places() {
    let rules = format!("board 20\n# é\nsnake 5 -> 9\nlabel 3 \"{}\"; cell 4: bite\n", "x".repeat(300));
    let report = Report::from(Game::parse(&rules).unwrap_err());
    assert_eq!(labels(&report, &rules), ["game.snl:3:7 5 -> 9", "game.snl:4:321 bite"]);
    assert_eq!((report.to_string(), report.related().unwrap().count()), ("a snake must go down".into(), 1));

    let warned = Game::parse("board 9; effect idle: stay").unwrap().check().diagnostics;
    assert_eq!(warned.severity(), Some(Severity::Warning));
    assert_eq!(Report::from(Error::from(warned)).severity(), Some(Severity::Warning));
    assert!(Report::from(Game::load("no such.snl").unwrap_err()).to_string().starts_with("cannot read no such.snl"));
}

#[test]
fn a_fault_across_two_files_is_one_report_with_paths_from_the_folder() {
    let folder = Folder::new();
    let rules = "extends \"base.snl\"\nladder 5 -> 12\n";
    folder.write("games/top.snl", rules).write("games/base.snl", "board 20\nsnake 12 -> 5");
    for path in [folder.path("games/top.snl"), "games/top.snl".into()] {
        let report = Report::from(Game::load_in(folder.path(""), path).unwrap_err());
        assert_eq!(labels(&report, rules), ["games/top.snl:2:8 5 -> 12", "games/base.snl:2:7 elsewhere"]);
        assert!(report.related().is_none());
    }
    let lost = Game::load_in(folder.path(""), folder.path("lost.snl")).unwrap_err();
    assert_eq!(lost.to_string(), "cannot read lost.snl: there is no such file");
}

#[cfg(feature = "fancy")]
#[test]
fn every_faulty_file_can_be_drawn_from_its_real_offsets() {
    let handler = miette::GraphicalReportHandler::new_themed(miette::GraphicalTheme::unicode_nocolor());
    insta::glob!("..", "ui/*.snl", |path| {
        let Err(Error::Rules(faults)) = Game::load_in(crate::common::repository("tests/ui"), path) else { return };
        let (count, mut drawn) = (faults.iter().count(), String::new());
        handler.render_report(&mut drawn, Report::from(Error::Rules(faults)).as_ref()).unwrap();
        let codes = drawn.lines().filter(|line| line.trim_start_matches("Error: ").trim_start().starts_with("snl::"));
        assert!(codes.count() == count.min(50) && !drawn.contains("Failed to read"), "{drawn}");
    });
}

#[test]
fn a_fix_mends_the_text_and_a_witness_plays_into_its_fault() {
    let mut rules = "board 12\nlabel 2 \"é\"; dice 2d6\n".to_string();
    let game = Game::parse(&rules).unwrap();
    let verdict = game.check();
    let fault = verdict.diagnostics.iter().next().unwrap();
    let (place, _) = fault.places().next().unwrap();
    assert_eq!((&*place.file, place.line, place.column, &rules[place.bytes]), ("game.snl", 2, 19, "2d6"));
    let witness = fault.witness().unwrap();
    let mut table = game.table((0..witness.players).map(|seat| seat.to_string())).unwrap();
    assert_eq!(table.play(&mut witness.script.clone()).unwrap().players[0].position, 11);
    let (place, replacement) = fault.fixes().next().unwrap();
    rules.replace_range(place.bytes, replacement);
    assert!(Game::parse(&rules).unwrap().check().diagnostics.is_empty());
}

#[test]
fn added_rules_lie_over_a_game_and_over_each_other() {
    let folder = Folder::with_game("board 9\ntest \"t\" { player A at 8; rolls 3; expect A at 8 }");
    folder.write("cards.csv", "text,value\nFour,4");
    let game = Game::load(folder.path("game.snl")).unwrap();
    let bouncing = game.with_rules("overshoot win").unwrap().with_rules("overshoot bounce").unwrap();
    assert!(bouncing.title() == "game" && game.run_tests().is_ok());
    assert!(bouncing.run_tests().unwrap_err().to_string().contains("test_failed"));
    let dealt = bouncing.with_rules(&format!("dice moves; deck moves from {:?}", folder.path("cards.csv"))).unwrap();
    let (table, _) = snl::Table::resume(&dealt.table(["A"]).unwrap().save(None)).unwrap();
    assert_eq!(table.clone().play(&mut Script::new([1, 1, 1])).unwrap().players[0].position, 6);
    assert!(game.with_rules("snake 3 -> 8").unwrap_err().to_string().starts_with("added rules:1:7:"));
    assert!(Game::from_jumps(9, [(3, 3)]).is_err() && Game::from_jumps(9, [(3, 10)]).is_err());
}

#[test]
fn a_transcript_is_serialised_as_play_prints_it() {
    let transcript = Game::from_jumps(4, []).unwrap().play(Script::new([4])).unwrap();
    let json = serde_json::to_value(transcript).unwrap();
    assert_eq!((&json["outcome"], &json["events"][0]["event"]), (&"win".into(), &"move".into()));
    assert_eq!(json["players"][0]["rank"], 1);
}

#[test]
fn all_long_work_can_be_stopped() {
    let game = Game::parse(r#"board 300000; on roll: choose "?" { "On" {}; "Off": stay }"#).unwrap();
    let stop = &|_, _, _| false;
    let stopped = [
        game.check_watched(stop).err(),
        game.solve_watched(stop).err(),
        game.analyze_watched(&AnalysisOptions::default(), stop).err(),
        game.simulate_watched(&SimulationOptions::default(), stop).err(),
        game.impact_watched(&MeasureOptions::default(), stop).err(),
        snl::compare_watched(std::slice::from_ref(&game), &MeasureOptions::default(), stop).err(),
        game.table(["A"]).unwrap().computer_watched(Skill::Best, stop).err(),
        GenerateOptions::default().turns(30.0).generate_watched(stop).err(),
    ];
    assert!(stopped.iter().all(|error| matches!(error, Some(Error::Cancelled))), "{stopped:?}");
}

#[test]
fn a_board_that_cannot_be_made_is_refused() {
    let options = GenerateOptions::default;
    for asked in
        [options().size(1), options().turns(f64::NAN), options().size(10).snakes(30), options().size(20).turns(1.0)]
    {
        assert!(matches!(snl::generate(&asked), Err(Error::Usage(_))), "{asked:?}");
    }
}

#[cfg(feature = "print")]
#[test]
fn a_board_is_printed() {
    let game = Game::from_jumps(4, []).unwrap();
    assert!(game.render_png().unwrap().bytes.starts_with(b"\x89PNG"));
    let options = snl::PrintOptions::default().paper(snl::Paper::Letter).kit(true);
    let kit = game.with_rules("dice d1000").unwrap().render_pdf(&options).unwrap();
    assert!(kit.bytes.starts_with(b"%PDF"));
    assert_eq!(kit.notes, ["the kit has nothing for `d1000`: a spinner has at most 100 numbers"]);
}
