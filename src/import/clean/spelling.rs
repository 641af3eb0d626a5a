//! Finding the game's word for what a source wrote, slips included.

use std::collections::HashMap;

use crate::import::log::Log;
use crate::import::prose;
use crate::text::{Word, fold};

/// Names shorter than this are too easily another word to be corrected.
const SHORTEST_SLIP: usize = 5;
/// From this length, a name may have more than one slip.
const LONG: usize = 11;

/// A set of names, folded once.
pub struct Spellings<T>(HashMap<String, T>);

impl<W: Word + PartialEq> Spellings<W> {
    /// The spellings of a closed set of words, and `more`.
    pub fn of_words(more: &[(&'static str, W)]) -> Self {
        let own = W::ALL.iter().flat_map(|&word| {
            word.aliases().iter().copied().chain([word.name()]).map(move |name| (name, word))
        });
        Self::new(more.iter().copied().chain(own))
    }

    /// The word that `written` is, noting a slip as a correction.
    pub fn read(&self, written: &str, log: &mut Log) -> Option<W> {
        self.exact(written).or_else(|| {
            let word = self.slip(written, 2)?;
            log.corrected(format!("\"{}\" is read as {}", written.trim(), word.name()));
            Some(word)
        })
    }
}

impl<T: Copy + PartialEq> Spellings<T> {
    pub fn new<'a>(names: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        Self(names.into_iter().map(|(name, meaning)| (fold(name), meaning)).collect())
    }

    pub fn exact(&self, written: &str) -> Option<T> {
        self.0.get(&fold(written)).copied()
    }

    /// A name and the number after it. A known name needs no space before its number: "Pierce2".
    pub fn split_number<'a>(&self, written: &'a str) -> (&'a str, Option<i32>) {
        let (name, number) = prose::trailing_number(written);
        let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
        match name[letters.len()..].parse::<u8>() {
            Ok(joined) if self.exact(letters).is_some() => (letters, Some(joined.into())),
            _ => (name, number),
        }
    }

    /// The one meaning that `written` is at `most` so many slips from. The first letter is no slip.
    pub fn slip(&self, written: &str, most: usize) -> Option<T> {
        let written = fold(written);
        let allowed = match written.len() {
            ..SHORTEST_SLIP => return None,
            SHORTEST_SLIP..LONG => 1,
            LONG.. => most,
        };
        let mut near = self.0.iter().filter(|(name, _)| {
            name.len().abs_diff(written.len()) <= allowed
                && name.chars().next() == written.chars().next()
                && strsim::osa_distance(name, &written) <= allowed
        });
        let (_, &meaning) = near.next()?;
        near.all(|(_, &other)| other == meaning).then_some(meaning)
    }
}
