//! Finding the game's word for what a source wrote, slips included.

use std::collections::HashMap;

use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::Ranked;
use crate::rules::spelling::suggestion;
use crate::text::{Word, fold};

/// Names shorter than this are too easily another word to be corrected.
const SHORTEST_SLIP: usize = 5;
/// From this length, a name may have more than one slip.
const LONG: usize = 11;

/// A name and its rank. A known name may have its rank anywhere, even joined to it: "Pierce2".
pub fn split_rank(written: &str) -> (String, Option<i32>) {
    match Ranked::known(written) {
        // Its own reading holds a rank at 255, and a note would quote that.
        Some(Ranked { name, rank }) if rank != Some(u8::MAX) => (name, rank.map(i32::from)),
        _ => {
            let (name, number) = prose::trailing_number(written);
            (name.into(), number)
        }
    }
}

/// A name as a scenario will read it once it is written out, which may be as several.
pub fn as_read_back(name: String, rank: Option<i32>) -> Vec<(String, Option<i32>)> {
    let written = match rank {
        Some(_) => Ranked { name: name.clone(), rank: Some(1) },
        None => unranked(&name),
    };
    let mut read = Ranked::list(&written.to_string());
    if read == [written] {
        return vec![(name, rank)];
    }
    if let Some(rank) = rank {
        read = Ranked::list(&format!("{name} {}", rank.max(0)));
    }
    read.into_iter().map(|it| (it.name, it.rank.map(i32::from))).collect()
}

/// A name that has no rank, kept from being read as having one when it ends in a digit.
pub fn unranked(name: &str) -> Ranked {
    let stop = if name.ends_with(|c: char| c.is_ascii_digit()) { "." } else { "" };
    Ranked { name: format!("{name}{stop}"), rank: None }
}

/// Says that `written` is left as it is, and what it may be a slip for. Results name it in any case.
pub fn suggest(written: &str, meant: Option<&str>, log: &mut Log) {
    if let Some(meant) = meant {
        log.harmless(NoteKind::Dropped, suggestion(written, meant));
    }
}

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
