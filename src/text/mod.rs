//! Text as people type and save it.

pub mod decode;
pub mod list;
pub mod rank;
pub mod words;

pub(crate) use words::words;
pub use words::{Word, fold, nearest, same, singular};

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
