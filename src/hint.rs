//! What the engine tells the compiler about its branches. Neither changes a result.

/// One of two values, with no branch: for what the dice decide, which no processor can guess.
pub use std::hint::select_unpredictable as either;

/// `holds`, which in most fights it never does. The code behind it is kept out of the way.
#[inline(always)]
pub fn rarely(holds: bool) -> bool {
    if holds {
        std::hint::cold_path();
    }
    holds
}
