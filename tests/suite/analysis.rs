//! Published figures, and ones that can be worked out by hand.

use snl::{Analysis, AnalysisOptions, Error, Game, HitKind, Simulation, SimulationOptions};

fn players(count: usize) -> AnalysisOptions {
    AnalysisOptions::default().players(count)
}

fn analyze(rules: &str, options: AnalysisOptions) -> Analysis {
    let analysis = Game::parse(rules).unwrap().analyze(&options).unwrap();
    assert!(analysis.error_bound <= 1e-9 && analysis.notes.is_empty(), "{:?}", analysis.notes);
    analysis
}

fn simulate(rules: &str, options: SimulationOptions) -> Simulation {
    Game::parse(rules).unwrap().simulate(&options).unwrap()
}

/// `expected` is right to its last digit.
#[track_caller]
fn check(found: impl Into<Option<f64>>, expected: &str) {
    let decimals = expected.split_once('.').map_or(0, |(_, digits)| digits.len());
    assert_eq!(format!("{:.decimals$}", found.into().unwrap()), expected);
}

#[test]
fn the_classic_board() {
    // The mean is that of Althoen, King and Schilling (1993).
    let turns = analyze("extends classic", players(1)).turns;
    check(turns.mean, "39.2251223082");
    assert_eq!([turns.mode, turns.median], [Some(22), Some(32)]);
    check(analyze("extends classic; overshoot bounce", players(1)).turns.mean, "43.3246");
    check(analyze("extends classic", players(2)).win[0], "0.507912");
    assert_eq!(Game::parse("extends classic").unwrap().solve().unwrap().unwrap().rolls, 7);
}

#[test]
fn the_goose_is_often_drawn() {
    // Groote, Wiedijk and Zantema.
    check(analyze("extends goose", players(2).summary()).draw, "0.23");
}

#[test]
fn a_wait_for_one_face_is_geometric() {
    let analysis = analyze("board 2; start 1", players(1).exact());
    check(analysis.turns.std_dev.map(|spread| spread * spread), "30.000000000");
    assert_eq!([analysis.turns.mode, analysis.turns.median, analysis.turns.p90], [Some(1), Some(4), Some(13)]);
    check(analysis.distribution[2] * 36.0, "5.000000000");
    assert_eq!(analysis.exact.unwrap().turns.unwrap(), "6");
    assert_eq!(analyze("board 2; start 1", players(2).exact()).exact.unwrap().win, ["6/11", "5/11"]);
    // Exactly half of these games take one turn.
    assert_eq!(analyze("board 2; start 1; dice d2", players(1)).turns.median, Some(1));
}

#[test]
fn hits_and_turns_left() {
    let analysis = analyze("board 4; dice d2; overshoot win; effect e: skip 1; cell 1: e; ladder 2 -> 4", players(1));
    let hits = analysis.hits.unwrap();
    assert!(matches!(hits[1].kind, HitKind::Ladder { from: 2, to: 4, .. }));
    assert_eq!(hits.iter().map(|hit| hit.per_game).collect::<Vec<_>>(), [0.5, 0.75, 0.5]);
    assert_eq!(analysis.turns_left.unwrap(), [Some(2.25), Some(1.5), None, Some(1.0), Some(0.0)]);
    assert_eq!(analysis.rolls.mean, Some(1.75));
}

#[test]
fn games_that_may_never_end_have_no_mean() {
    let stuck = analyze("board 3; dice d[2, 3]", players(2).exact());
    assert_eq!((stuck.endless, stuck.turns.mean, stuck.turns.median, stuck.turns.p90), (0.25, None, Some(1), None));
    assert_eq!(stuck.exact.unwrap().endless, "1/4");
    assert_eq!(analyze("board 11; dice d[2, 4]", players(1)).endless, 1.0);
    assert_eq!(analyze("board 11; dice d[2, 4]", players(3)).endless, 1.0);
    assert_eq!(Game::parse("board 11; dice d[2, 4]").unwrap().solve().unwrap(), None);
}

/// The analysis leaves out what no rule reads, so each thing that a rule can read must be noticed.
#[test]
fn whatever_a_rule_reads_is_part_of_the_state() {
    let first_wins = |rules: &str| analyze(rules, players(2).exact()).exact.unwrap().win.remove(0);
    let race = "board 4; dice d2; overshoot win";
    for rules in [
        "on roll: if leader == 0 { stay; goto 1 }",
        "on roll: if last > 0 { steps = 3 }",
        "shared counter c 0..1; on roll { steps += 2 * c }; cell 1: c = 1",
        "on roll: steps += seat - 1",
        "on roll 1: roll again; on land at 3: if origin == 0 { goto 1 quietly }",
    ] {
        // An empty handler makes snl solve the whole table, whatever the other rules read.
        assert_eq!(first_wins(&format!("{race}; {rules}")), first_wins(&format!("{race}; {rules}; on collision {{}}")));
        assert_ne!(first_wins(&format!("{race}; {rules}")), first_wins(race), "{rules}");
    }
    let turns = |condition: &str| {
        let rules = format!("board 2; dice d2 and d3 and d4; on roll {{ stay; if {condition} {{ goto 2 }} }}");
        analyze(&rules, players(1).exact()).exact.unwrap().turns.unwrap()
    };
    assert_eq!(
        ["die(1) == 1", "die(2) == 1", "die(3) == 1", "die(roll - roll + 2) == 1"].map(turns),
        ["2", "3", "4", "3"]
    );
}

#[test]
fn rules_that_never_run_cost_nothing() {
    for unused in
        ["effect thief: swap with leader", "shared counter pot 0..9", "clear 1..99; on snake: with others: back 1"]
    {
        assert!(analyze(&format!("extends classic; {unused}"), players(4).summary()).states <= 101, "{unused}");
    }
}

#[test]
fn a_counter_that_decides_nothing_is_no_state() {
    let states = |rules: &str| {
        analyze(&format!("board 4; dice d2; counter a 0..5; counter b 0..5; {rules}"), players(1).summary()).states
    };
    let plain = states("");
    assert_eq!(states(r#"on roll { a += roll; b = a * 2; say "{a} and {b}" }"#), plain);
    assert_eq!(states(r#"on roll { a += 1; if ask "{a}?" { b += 1 } }"#), plain);
    assert!(states("on roll { a += 1; b = a; if b == 5 { steps = 1 } }") > plain, "it decides through another");
    assert!(states("on roll { a += 1; let n = a; if n == 5 { steps = 1 } }") > plain, "it decides through a `let`");
}

#[test]
fn a_thousand_players_who_never_meet() {
    let analysis = analyze("extends classic", players(1000).summary());
    check(analysis.win.iter().sum::<f64>(), "1.000000000");
    assert!(analysis.win.is_sorted_by(|earlier, later| earlier > later) && analysis.states < 100);
}

#[test]
fn iteration_agrees_with_the_one_player_chain() {
    // An empty handler changes nothing, but makes snl solve the joint chain, which is too dense to eliminate.
    let (race, joint) =
        (analyze("extends classic", players(2)), analyze("extends classic; on collision {}", players(2)));
    assert!(joint.states > 10_000);
    for (a, b) in [
        (race.turns.mean, joint.turns.mean),
        (race.turns.std_dev, joint.turns.std_dev),
        (Some(race.win[1]), Some(joint.win[1])),
    ] {
        assert!((a.unwrap() / b.unwrap() - 1.0).abs() < 1e-9, "{a:?} and {b:?}");
    }
}

#[test]
fn a_figure_that_cannot_be_vouched_for_says_so() {
    let analysis =
        Game::parse("board 20; on roll 2..6: goto 0").unwrap().analyze(&players(1).summary().exact()).unwrap();
    let exact: f64 = analysis.exact.unwrap().turns.unwrap().parse().unwrap();
    assert!((analysis.turns.mean.unwrap() / exact - 1.0).abs() <= analysis.error_bound);
    assert!(analysis.error_bound > 1e-9 && analysis.notes[0].contains("shown to be right"), "{:?}", analysis.notes);
}

#[test]
fn too_many_states_are_refused() {
    let game = Game::parse("extends classic; collision send home").unwrap();
    for options in [players(8), players(2).max_states(1000)] {
        assert!(matches!(game.analyze(&options), Err(Error::TooLarge(why)) if why.contains("states")));
    }
}

#[test]
fn large_states_are_counted_as_they_are() {
    let counters: String = (0..20)
        .map(|n| format!("counter c{n} 0..4000000000; on roll: if position == 500 {{ c{n} += c{n} + 1; back c{n} }}\n"))
        .collect();
    let game = Game::parse(&format!("board 500; {counters}")).unwrap();
    assert_eq!(game.analyze(&players(1).summary()).unwrap().states, 500);
    assert!(game.analyze(&players(1).max_states(1200)).unwrap_err().to_string().contains("has more than 200 states"));
}

#[test]
fn every_chance_in_a_distribution_is_whole() {
    for rules in [
        "board 4; dice d2; finish all; cell 1: eliminate",
        "board 6; dice d2; cell 3: eliminate",
        "board 5; dice d3; finish all",
    ] {
        let [raced, joint] =
            [rules, &format!("{rules}; on collision {{}}")].map(|rules| analyze(rules, players(4)).distribution);
        assert_eq!(raced.len(), joint.len());
        assert!(raced.iter().zip(&joint).all(|(a, b)| (a - b).abs() < 1e-14), "{rules}");
    }
}

#[test]
fn a_fault_is_an_error_with_a_witness() {
    let game = Game::parse("board 9; cell 4: back 1 / (roll - 4)").unwrap();
    assert!(game.analyze(&players(1)).unwrap_err().to_string().contains("divide by zero"));
    assert!(game.simulate(&SimulationOptions::default()).unwrap_err().to_string().contains("divide by zero"));
    assert_eq!(game.solve().unwrap().unwrap().rolls, 2);
}

/// One game for each way of simulating: a plain race, cached rolls, and the engine alone.
const SIMULATED: [&str; 3] = [
    "extends classic",
    "extends classic; collision swap; on roll 6: roll again; cell 5: skip 1",
    "board 60; dice 5d6; overshoot win; collision block",
];

#[test]
fn simulation_agrees_with_the_chain() {
    for rules in SIMULATED {
        let (exact, found) =
            (analyze(rules, players(2)), simulate(rules, SimulationOptions::default().players(2).games(30_000)));
        assert!(
            (found.turns.mean.unwrap() - exact.turns.mean.unwrap()).abs() < 4.0 * found.turns.std_error.unwrap(),
            "{rules}"
        );
        assert!((found.win[0] - exact.win[0]).abs() < 4.0 * found.win_std_error[0], "{rules}");
        assert!((found.rolls.mean.unwrap() / exact.rolls.mean.unwrap() - 1.0).abs() < 0.02, "{rules}");
        assert!(found.turns.median.unwrap().abs_diff(exact.turns.median.unwrap()) <= 1, "{rules}");
        assert!(
            found
                .hits
                .iter()
                .zip(exact.hits.unwrap())
                .all(|(a, b)| a.kind == b.kind && (a.per_game - b.per_game).abs() < 0.06)
        );
    }
}

#[test]
fn a_large_table_that_plays_for_places_agrees_with_the_chain() {
    for rules in ["cell 3: eliminate", "on roll 1: back d2"] {
        let rules = format!("board 6; dice d3; finish all; {rules}");
        let exact = Game::parse(&rules).unwrap().analyze(&players(70).summary()).unwrap().turns.mean.unwrap();
        let found = simulate(&rules, SimulationOptions::default().players(70).games(300)).turns;
        assert!((found.mean.unwrap() - exact).abs() < 4.0 * found.std_error.unwrap(), "{rules}");
    }
}

#[test]
fn threads_do_not_change_the_figures() {
    for rules in SIMULATED {
        let figures = |seed, threads| {
            format!(
                "{:?}",
                simulate(rules, SimulationOptions::default().players(4).games(9001).seed(seed).threads(threads))
                    .distribution
            )
        };
        assert_eq!(figures(9, 1), figures(9, 3), "{rules}");
        assert_ne!(figures(9, 1), figures(10, 1), "{rules}");
    }
}

#[test]
fn games_side_by_side_do_not_favour_short_ones() {
    // The batches of a short run have only a few games each.
    let options = |seed| SimulationOptions::default().players(1).games(120).seed(seed);
    let mean = |seed| simulate("extends classic", options(seed)).turns.mean.unwrap();
    assert!(((0..10).map(mean).sum::<f64>() / 10.0 - 39.2251).abs() < 2.5);
}

#[test]
fn games_are_cut_off_after_exactly_so_many_turns() {
    for rules in ["board 5; dice d[1, 1]", "board 5; dice d[1, 1]; on collision {}", "board 5; dice 16d[1, 1] max"] {
        let run = |turns| simulate(rules, SimulationOptions::default().players(2).games(10).max_turns(turns));
        assert_eq!((run(8).unfinished, run(8).total_rolls, run(8).turns.mean), (10, 80, None), "{rules}");
        assert_eq!((run(9).unfinished, run(9).turns.mean), (0, Some(9.0)), "{rules}");
    }
    let stuck = simulate("board 3; dice d[2, 3]", SimulationOptions::default().players(1).games(1000).max_turns(5000));
    assert!((450..550).contains(&stuck.unfinished) && stuck.turns.mean == Some(1.0) && stuck.turns.p90.is_none());
    assert_eq!(
        simulate("board 9; on roll { stay; roll again }", SimulationOptions::default().games(2).max_turns(3))
            .total_rolls,
        600
    );
}

#[test]
fn ten_cherries_take_the_known_turns() {
    check(analyze(include_str!("../../examples/cherry-o.snl"), players(1)).turns.mean, "15.801979");
}

#[test]
fn ur_with_two_pieces_is_as_royalur_net_found() {
    let ur = include_str!("../../examples/ur.snl").split("\ntest ").next().unwrap().replace("pieces 7", "pieces 2");
    let whole = analyze(&ur, players(2).summary());
    check(whole.win[0], "0.5185729075");
    // Short of room, it keeps a state and its mirror as one.
    let folded = analyze(&ur, players(2).summary().max_states(whole.states));
    check(folded.win[0], "0.5185729075");
    check(folded.turns.mean, &format!("{:.6}", whole.turns.mean.unwrap()));
    assert_eq!(folded.states * 2, whole.states);
}

#[test]
fn playing_the_round_out_makes_the_seats_fair() {
    let fair = analyze("extends classic; finish round", players(2));
    fair.win.iter().for_each(|&win| check(win, "0.5000000000"));
    check(fair.tie, "0.0158231877");
    let sampled = simulate("extends classic; finish round", SimulationOptions::default().players(2).games(20_000));
    assert!((sampled.tie - fair.tie).abs() < 0.004, "{}", sampled.tie);
}

#[test]
fn one_round_of_two_coins_by_hand() {
    let exact = |players_| analyze("board 9; dice d2; rounds 1", players(players_).exact()).exact.unwrap();
    assert_eq!((exact(2).win, exact(2).tie), (vec!["1/2".to_string(); 2], "1/2".into()));
    assert_eq!((exact(3).tie, exact(1).draw), ("5/8".into(), "1".into()));
}

#[test]
fn a_deck_that_runs_down_is_not_a_die() {
    let rules = r#"board 2; start 1; dice moves; deck moves { card "Go" value 1; card "Wait" x 3 }"#;
    check(analyze(rules, players(1)).turns.mean, "2.500000000");
    check(analyze(&rules.replace("moves {", "moves put back {"), players(1)).turns.mean, "4.000000000");
    let hits = analyze(rules, players(1)).hits.unwrap();
    assert_eq!(hits.iter().map(|hit| format!("{:.3}", hit.per_game)).collect::<Vec<_>>(), ["1.000", "1.500"]);
}

#[test]
fn a_deck_of_questions_adds_no_state() {
    let cards: String = (1..=200).map(|number| format!("card \"{number}?\" answer \"{number}\"\n")).collect();
    let asked = |what: &str| {
        let rules =
            format!("extends classic; allow unused; on snake: if ask {what} 70% {{ stay }}; deck quiz {{ {cards} }}");
        let analysis = analyze(&rules, players(2).summary());
        (analysis.states, analysis.turns.mean)
    };
    assert_eq!(asked("quiz"), asked("\"Right?\""));
}

#[test]
fn pieces_that_change_places_are_one_state() {
    assert_eq!(analyze("board 4; dice d2; pieces 2; overshoot win", players(1).summary()).states, 14);
}
