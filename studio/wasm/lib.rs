//! Binds `snl::worker` to `studio/page/worker.js`. Only bytes cross, so it needs no generated glue.

#![cfg(any(target_family = "wasm", clippy))]

use std::sync::LazyLock;

use snl::worker::{Browser, Worker};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Of the next part that the page has for the worker.
    safe fn next_length() -> usize;
    fn copy_next(to: *mut u8);
    /// Adds a part to the answer.
    fn give(from: *const u8, length: usize);
    /// The pixels are the next part.
    fn paint(order: *const u8, length: usize);
    safe fn random() -> u64;
    safe fn is_wanted(seconds: u32) -> bool;
}

fn next_part() -> Vec<u8> {
    let mut part = vec![0; next_length()];
    // SAFETY: the page writes as many bytes as it has just announced.
    unsafe { copy_next(part.as_mut_ptr()) };
    part
}

fn give_part(part: &[u8]) {
    // SAFETY: the page copies these bytes before it returns.
    unsafe { give(part.as_ptr(), part.len()) }
}

fn painted(order: &str) -> Vec<u8> {
    // SAFETY: as above.
    unsafe { paint(order.as_ptr(), order.len()) };
    next_part()
}

static WORKER: LazyLock<Worker> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| give_part(panic.to_string().as_bytes())));
    let browser = Browser { random: || random(), is_wanted: |seconds| is_wanted(seconds), paint: painted };
    if cfg!(feature = "making") { Worker::for_making(browser) } else { Worker::for_playing(browser) }
});

/// Takes a path, a body and a journal, and gives the parts of the answer. A panic gives its message, and traps.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    let (path, body, journal) = (next_part(), next_part(), next_part());
    let answered = WORKER.answer(&path, body, &journal);
    for part in
        [answered.media_type.as_bytes(), &answered.bytes, answered.first_line.as_bytes(), answered.lines.as_bytes()]
    {
        give_part(part);
    }
}
