//! Bringing profiles and talents into a scenario that has been read.

use super::Shelf;
use super::keys::used_by;
use crate::model::{Entry, NameChange, Scenario};
use crate::rules::Side;
use crate::rules::talent::Definition;
use crate::text::same;

impl Scenario {
    /// Puts all of `shelf` at the end of `side`, in that encounter, and of the vehicles. Whoever has
    /// a name that is taken gets another.
    pub(crate) fn admit(&mut self, shelf: Shelf, side: Side, encounter: usize) {
        let mut newcomers = Self::default();
        newcomers.party = shelf.entries.into_iter().map(|item| self.adopt(item)).collect();
        for item in shelf.vehicles {
            let mut vehicle = self.adopt(item);
            let old = std::mem::take(&mut vehicle.name);
            vehicle.name = self.unused_name(&old);
            newcomers.follow_vehicle(&NameChange::new(&old, Some(&vehicle.name)));
            self.vehicles.push(vehicle);
        }
        for mut entry in newcomers.party {
            entry.profile.name = self.unused_name(&entry.profile.name);
            self.listed(side, encounter).push(entry);
        }
    }

    /// `name`, or if it is taken, with letters after it. Numbers are for an entry's copies.
    pub(super) fn unused_name(&self, name: &str) -> String {
        let entries = self.owned_entries().map(|(.., entry)| &entry.profile.name);
        let taken: Vec<_> = entries.chain(self.vehicles.iter().map(|it| &it.name)).collect();
        let letters = |times| ('B'..='Z').map(move |it| it.to_string().repeat(times));
        let lettered = (1..).flat_map(letters).map(|letters| format!("{name} {letters}"));
        let mut names = std::iter::once(name.to_owned()).chain(lettered);
        names.find(|name| !taken.iter().any(|it| same(it, name))).expect("the letters never end")
    }

    /// Those of `talents` that any of `entries` has.
    pub(crate) fn talents_of<'a>(
        entries: impl Iterator<Item = &'a Entry>,
        talents: &'a [Definition],
    ) -> Vec<Definition> {
        let had = entries.flat_map(|entry| &entry.profile.talents);
        used_by(talents, had).into_iter().cloned().collect()
    }

    /// Defines those of `talents` that anyone has, in place of any of the same name.
    pub(crate) fn define(&mut self, talents: &[Definition]) {
        let used = Self::talents_of(self.owned_entries().map(|it| it.2), talents);
        for name in used.iter().map(|it| &it.name) {
            let named = |it: &&Definition| same(&it.name, name);
            if !self.talents.iter().filter(named).eq(used.iter().filter(named)) {
                self.talents.retain(|it| !named(&it));
                self.talents.extend(used.iter().filter(named).cloned());
            }
        }
    }
}
