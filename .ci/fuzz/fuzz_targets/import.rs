//! The importers: no text may make them panic, and what they make is tidy.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    match snl::import(text) {
        Ok(rules) => {
            assert_eq!(snl::format(&rules).expect("imported rules parse"), rules);
            // Faults that any board can have, such as a loop, are left to the compiler.
            drop(snl::Game::parse(&rules));
        }
        Err(snl::Error::Rules(diagnostics)) => assert!(!diagnostics.render().contains('\x1b')),
        Err(_) => {}
    }
});
