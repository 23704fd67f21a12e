//! The importers: no text may make them panic, and what they make is tidy and compiles.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    match snl::import(text) {
        Ok(rules) => {
            assert_eq!(snl::format(&rules).expect("imported rules parse"), rules);
            snl::Game::parse(&rules).expect("imported rules compile");
        }
        Err(snl::Error::Rules(diagnostics)) => assert!(!diagnostics.render().contains('\x1b')),
        Err(_) => {}
    }
});
