//! From a user's TOML to a checked [`Scenario`](crate::model::Scenario), and back.

mod admitting;
mod check;
mod de;
mod document;
pub mod edit;
mod entries;
mod examples;
mod fields;
mod files;
mod keys;
mod library;
mod lineup;
mod load;
mod node;
mod outlive;
mod overridden;
mod path;
mod schema;
mod set;
mod shelf;
pub mod stock;
mod syntax;
#[cfg(test)]
mod tests;
mod under_way;
mod write;

pub use document::top_keys;
pub use examples::{Example, STARTER, example, examples};
pub use fields::CLEARABLE;
pub use files::{Files, MAX_SCENARIO_BYTES, MemoryFiles, NoFiles};
pub use keys::Fullness;
pub use library::{read_libraries, read_party, read_stock, read_tables, read_talents};
pub use load::Loaded;
pub use path::{KeyOwner, quote_step, split_assignment, written_path};
pub use schema::schema;
pub use shelf::{Shelf, Sourced};
pub use write::{
    entry_inline, entry_json, entry_toml, plain, vehicle_inline, vehicle_json, vehicle_toml,
    weapon_json, weapon_toml,
};
