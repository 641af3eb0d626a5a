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
//! A number is only as good as what was played, so show its reader [`Scenario::is_provisional`],
//! [`Scenario::unmodelled`], [`Scenario::notes`] and [`Report::warnings`] too.
//!
//! # What else the program does
//!
//! | Module | For |
//! |---|---|
//! | [`odds`] | The exact odds of one roll |
//! | [`imports`] | Characters, adversaries and vehicles from other tools' files |
//! | [`replay`] | One fight, event by event |
//! | [`studies`] | `sweep`, `compare`, `groups`, `matters`, `rank`, `tune` and `build` |
//! | [`play`] | A player of your own, and a review of how well it plays |
//!
//! # Scenarios in several files
//!
//! The library touches no file, terminal or clock. A scenario gets the party files and exports
//! that it names through [`Files`]: implement that, or fill a [`MemoryFiles`].
//!
//! ```
//! use longodds::{MemoryFiles, Scenario};
//!
//! let mut files = MemoryFiles::default();
//! files.insert("crew.csv", "Name,Soak,Wounds,Strain,Talents\nKessa,3,12,12,Whistling\n");
//! let text = "range = 'short'\nparty = 'crew.csv'\nadversaries = ['Wampa']";
//! let scenario = Scenario::load("cave.toml", text.as_bytes(), &files)?;
//! assert_eq!(scenario.get("Kessa.soak")?, "3");
//! assert_eq!(scenario.unmodelled(), ["Whistling"]);
//! assert!(scenario.is_provisional());
//! # Ok::<(), longodds::Error>(())
//! ```
//!
//! Turn off the default feature, `cli`, to leave out the command line's crates.
//!
//! # What later versions keep
//!
//! Everything that this documentation shows keeps working. A later version may correct a rule or
//! draw its dice differently, and so give other figures, and it may reword any message. The
//! hidden modules, such as `unstable`, serve this package alone and may change at any time.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the default build shows what nothing uses")
)]

mod api;
mod catalogue;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
mod dice;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod game;
mod hint;
mod import;
mod model;
mod plan;
mod players;
mod public;
mod report;
mod rules;
mod scenario;
mod search;
mod sim;
mod stats;
mod story;
mod study;
mod text;
mod tracker;
#[doc(hidden)]
pub mod unstable;
mod web;

pub use diagnostic::{Error, Problem};
pub use model::Scenario;
pub use public::{Figures, imports, odds, play, replay, studies};
pub use report::run::{Report, Simulation};
pub use rules::{Kind, RangeBand, Side};
pub use scenario::{Files, MemoryFiles};
pub use stats::{Difficulty, Estimate, Figure, Verdict};
