//! The parser, compiler, formatter and engine: no text may make them panic, and formatting keeps the game.

#![no_main]

use snl::{Error, Game, Seeded, Source};

/// The codes of the faults, or else the first rolls of a game.
fn meaning(text: &str) -> Vec<String> {
    match Game::parse(text) {
        Err(Error::Rules(diagnostics)) => {
            assert!(!diagnostics.render().contains('\x1b'));
            diagnostics.iter().map(|diagnostic| diagnostic.code().into()).collect()
        }
        Err(other) => panic!("{other}"),
        Ok(game) => {
            let (Ok(mut table), mut dice) = (game.table(game.default_players()), Seeded::new(1)) else { return vec![] };
            (0..12).map_while(|_| table.roll(&mut dice).ok()).map(|step| format!("{step:?}")).collect()
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::from_bytes("", bytes) else { return };
    let before = meaning(source.text());
    if let Ok(tidy) = snl::format(source.text()) {
        assert_eq!(snl::format(&tidy).expect("tidy text parses"), tidy);
        assert_eq!(meaning(&tidy), before);
    }
});
