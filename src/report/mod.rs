//! Results as people and programs read them: text, CSV, JSON and HTML.

pub mod account;
pub mod caveats;
pub mod fight_sheet;
pub mod html;
pub mod imported;
pub mod json;
pub mod lineup;
pub mod matchups;
pub mod number;
pub mod odds;
pub mod printable;
pub mod provenance;
pub mod replay;
pub mod run;
pub mod screen;
pub mod search;
pub mod sheet;
pub mod study;
pub mod table;
