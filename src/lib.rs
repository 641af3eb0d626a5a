//! An encounter simulator for Star Wars: Edge of the Empire. An unofficial fan tool.
//!
//! Read a [`Scenario`], play it with a [`Simulation`], and ask the [`Report`] for a [`Verdict`] or
//! any [`Figure`]. The same scenario, seed and number of fights always give the same report.
//!
//! ```
//! use longodds::{Figure, Scenario, Simulation};
//!
//! let mut scenario = Scenario::from_toml(
//!     r#"
//!     range = "medium"
//!
//!     [[party]]
//!     name = "Kessa"
//!     agility = 4
//!     soak = 4
//!     wounds = 14
//!     strain = 12
//!     weapons = [{ name = "Pistol", skill = "Ranged (Light)", damage = 7, range = "medium" }]
//!
//!     [[adversaries]]
//!     name = "Thugs"
//!     kind = "minion"
//!     size = 2
//!     soak = 3
//!     wounds = 5
//!     skills = ["Ranged (Light)"]
//!     weapons = [{ name = "Pistol", skill = "Ranged (Light)", damage = 6, range = "medium" }]
//!     "#,
//! )?;
//! let simulation = Simulation::new().fights(10_000);
//! let two = simulation.run(&scenario)?;
//! println!("Against two thugs: {}", two.verdict());
//!
//! scenario.set("Thugs.size", "5")?;
//! let five = simulation.run(&scenario)?;
//! assert!(five.estimate(Figure::PartyWin).high < two.estimate(Figure::PartyWin).low);
//! # Ok::<(), longodds::Error>(())
//! ```
//!
//! The library touches no file, terminal or clock. A scenario that refers to other files gets them
//! through [`Files`]. Turn off the default feature, `cli`, to leave out the command line's crates.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the default build shows what nothing uses")
)]

mod api;
#[doc(hidden)]
pub mod bench;
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod dice;
mod field;
mod fight;
mod import;
mod model;
mod plan;
mod report;
mod rules;
mod scenario;
mod sim;
mod stats;
mod story;
mod study;
mod tactics;
mod text;
mod web;

#[doc(hidden)]
pub use api::Api;
pub use diagnostic::{Error, Problem};
pub use model::Scenario;
pub use report::run::{Report, Simulation};
pub use scenario::{Example, Files, MemoryFiles, NoFiles, example, examples};
pub use stats::{Difficulty, Estimate, Figure, Verdict};
