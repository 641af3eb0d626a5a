//! The library's own modules. All that is public here is promised to users, so it wraps the rest
//! of the crate, which stays free to change.
#![warn(missing_docs)]

mod figures;
pub mod imports;
pub mod odds;
pub mod play;
pub mod replay;
pub mod studies;

pub use figures::Figures;
