//! To be written.
pub mod weapons;
