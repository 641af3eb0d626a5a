//! What the WebAssembly module exports to the page's workers, and imports from them.
//!
//! A worker asks for a [`buffer`], writes a request into it, makes the [`call`], and reads the
//! [`answer`].
#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::api::Api;
use crate::sim::Watch;

thread_local! {
    static API: RefCell<Api> = RefCell::default();
    /// The request, and then its answer.
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Tells the page what share of a study is done.
    safe fn progress(share: f64);
}

#[derive(Default)]
struct PageProgress {
    expected: AtomicU64,
    played: AtomicU64,
}

impl Watch for PageProgress {
    fn expect(&self, fights: u64) {
        self.expected.fetch_add(fights, Relaxed);
    }

    fn played(&self, fights: u64) {
        let played = self.played.fetch_add(fights, Relaxed) + fights;
        progress(played as f64 / self.expected.load(Relaxed).max(1) as f64);
    }
}

/// Makes room for a request of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BYTES.set(vec![0; length]);
    BYTES.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// Answers the request in the buffer, and gives the answer's length.
#[unsafe(no_mangle)]
extern "C" fn call() -> usize {
    let answer = API.with_borrow_mut(|api| api.answer(&BYTES.take(), &PageProgress::default()));
    BYTES.set(answer.into_bytes());
    BYTES.with_borrow(Vec::len)
}

/// Where the answer starts.
#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    BYTES.with_borrow(|bytes| bytes.as_ptr())
}
