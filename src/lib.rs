//! An encounter simulator for Star Wars: Edge of the Empire. An unofficial fan tool.
#![allow(dead_code, unused_imports)]

mod api;
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod dice;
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

pub use diagnostic::{Error, Problem};
pub use model::Scenario;
