//! Text as people type and save it.

pub mod decode;
pub mod list;
pub mod rank;
pub mod words;

pub(crate) use words::words;
pub use words::{Word, fold, nearest, same};
