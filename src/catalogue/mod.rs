//! What comes with the program: stock adversaries, parties, vehicles and weapons. Each list is
//! read when it is first wanted.

pub mod weapons;

use std::sync::OnceLock;

use crate::scenario::{Shelf, read_stock};
use crate::text::same;

/// The stock parties: one crew at three stages of its career.
pub const PARTIES: [&str; 3] = ["starting", "seasoned", "veteran"];

macro_rules! shelf {
    ($file:literal) => {{
        static SHELF: OnceLock<Shelf> = OnceLock::new();
        SHELF.get_or_init(|| {
            read_stock("the catalogue", include_str!($file)).expect("the tests read every stock file")
        })
    }};
}

pub fn adversaries() -> &'static Shelf {
    shelf!("adversaries.toml")
}

pub fn vehicles() -> &'static Shelf {
    shelf!("vehicles.toml")
}

/// One of the [`PARTIES`].
pub fn party(name: &str) -> Option<&'static Shelf> {
    Some(match PARTIES.iter().position(|party| same(party, name))? {
        0 => shelf!("starting.toml"),
        1 => shelf!("seasoned.toml"),
        _ => shelf!("veteran.toml"),
    })
}
