//! The account that is kept while one record is read.

use std::ops::RangeInclusive;

use super::figure::Stated;
use super::prose;
use super::record::{ImportNote, NoteKind};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub notes: Vec<ImportNote>,
    /// Names of what might matter in a fight and could not be read.
    pub unresolved: Vec<String>,
    /// The figures that it must have and lacks.
    pub missing: Vec<String>,
    /// Other reasons why it cannot be used.
    pub faults: Vec<String>,
}

impl Log {
    pub fn dropped(&mut self, text: impl AsRef<str>) {
        self.note(NoteKind::Dropped, text.as_ref());
    }

    pub fn guessed(&mut self, text: impl AsRef<str>) {
        self.note(NoteKind::Guessed, text.as_ref());
    }

    pub fn corrected(&mut self, text: impl AsRef<str>) {
        self.note(NoteKind::Corrected, text.as_ref());
    }

    fn note(&mut self, kind: NoteKind, text: &str) {
        self.notes.push(ImportNote { kind, text: prose::tidy(text), harmless: false });
    }

    /// A departure that cannot make a fight's figures wrong. `check` shows it, and `run` does not.
    pub fn harmless(&mut self, kind: NoteKind, text: impl AsRef<str>) {
        self.notes.push(ImportNote { kind, text: prose::tidy(text.as_ref()), harmless: true });
    }

    /// Drops something that might matter. Every result that uses the profile then names it and is
    /// provisional, so the note that says why need not be shown as well.
    pub fn unresolved(&mut self, name: &str, why: impl AsRef<str>) {
        let name = prose::shorten(&prose::tidy(name));
        self.harmless(NoteKind::Dropped, format!("{name}: {}", why.as_ref()));
        self.unresolved.push(name);
    }

    pub fn append(&mut self, other: Self) {
        self.notes.extend(other.notes);
        self.unresolved.extend(other.unresolved);
        self.missing.extend(other.missing);
        self.faults.extend(other.faults);
    }

    /// A figure that may be left out. One that is given must be a number within `range`.
    pub fn optional<N>(&mut self, what: &str, given: &Stated, range: RangeInclusive<N>) -> Option<N>
    where
        N: Copy + PartialOrd + TryFrom<i32> + std::fmt::Display,
    {
        if let Stated::Unreadable(text) = given {
            self.faults.push(format!("{what} is \"{text}\", which is not a whole number"));
        }
        let number = given.value()?;
        let within = N::try_from(number).ok().filter(|number| range.contains(number));
        if within.is_none() {
            let (least, most) = range.into_inner();
            self.faults.push(format!("{what} is {number}, and must be from {least} to {most}"));
        }
        within
    }

    /// A figure without which the record fails; what is returned then is never used.
    pub fn required<N>(&mut self, what: &str, given: &Stated, range: RangeInclusive<N>) -> N
    where
        N: Copy + PartialOrd + TryFrom<i32> + std::fmt::Display,
    {
        if given.is_blank() {
            self.missing.push(what.into());
        }
        let least = *range.start();
        self.optional(what, given, range).unwrap_or(least)
    }
}
