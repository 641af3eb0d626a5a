//! Changes as a form makes them: to one card, by its place, with all that refers to it following.
//!
//! Each is made to the scenario as it was read, and the text is then brought to match.

use serde_json::Value as Json;

use super::{Editor, TableList};
use crate::diagnostic::{Error, Problem};
use crate::model::{Encounter, NameChange, Profile, Scenario, limits};
use crate::rules::Side;
use crate::rules::talent::Definition;
use crate::scenario::keys::Fullness;
use crate::scenario::path::KeyOwner;
use crate::scenario::{NoFiles, Shelf};
use crate::text::same;

/// A scenario's text that is being changed. It need not be complete, before or after.
pub struct Revision<'a> {
    editor: Editor<'a>,
    wanted: Scenario,
}

fn cannot_write() -> Error {
    Problem::new("the forms cannot write this change").help("make it in the text").into()
}

impl<'a> Revision<'a> {
    pub fn of(file_name: &'a str, text: &str) -> Result<Self, Error> {
        let editor = Editor::open(file_name, text, &NoFiles)?;
        Ok(Self { wanted: editor.scenario.clone(), editor })
    }

    /// The scenario with the changes so far.
    pub fn scenario(&self) -> &Scenario {
        &self.wanted
    }

    /// Whether some of the text could not be read, so that values may be missing.
    pub fn is_misread(&self) -> bool {
        self.editor.faults_of_reading > 0
    }

    /// The new text. Its `[set]` stays unless it is in the way; then its values go where they apply.
    pub fn finish(self) -> Result<String, Error> {
        let faults = self.editor.faults_of_reading;
        match self.editor.clone().matching(&self.wanted) {
            Some((text, now)) if now <= faults => Ok(text),
            _ => self.finish_without_set(),
        }
    }

    /// The new text, with every value written where it applies.
    pub fn finish_without_set(mut self) -> Result<String, Error> {
        self.editor.drop_indirect_values();
        self.editor.matching(&self.wanted).map(|it| it.0).ok_or_else(cannot_write)
    }

    pub fn set(&mut self, owner: KeyOwner, keys: &[String], value: &Json) -> Result<(), Error> {
        self.wanted.set_field(owner, keys, value, !self.is_misread())
    }

    /// Changes the item `at` of the list under `keys`, or else adds one. Without `to`, it takes it out.
    pub fn set_item(
        &mut self,
        owner: KeyOwner,
        keys: &[String],
        at: Option<usize>,
        to: Option<Json>,
    ) -> Result<(), Error> {
        self.wanted.require(owner)?;
        let table = self.wanted.table_of(owner, Fullness::Everything);
        let list =
            keys.iter().fold(&table, |it, key| key.parse().map_or(&it[key], |at: usize| &it[at]));
        let mut items = list.as_array().cloned().unwrap_or_default();
        match at {
            Some(at) if at < items.len() => _ = items.splice(at..=at, to),
            Some(_) => return Err(Problem::new("that is no longer in the list").into()),
            None => items.extend(to),
        }
        self.set(owner, keys, &items.into())
    }

    pub fn clear(&mut self, owner: KeyOwner, key: &str) -> Result<(), Error> {
        self.wanted.require(owner)?;
        self.wanted.clear(owner, key);
        Ok(())
    }

    pub fn define(&mut self, talents: &[Definition]) {
        self.wanted.define(talents);
    }

    /// Adds all of `shelf`: its entries to `side`, in that encounter, and its vehicles.
    pub fn add(&mut self, shelf: Shelf, side: Side, encounter: usize) -> Result<(), Error> {
        self.wanted.require(KeyOwner::Encounter(encounter))?;
        let before = self.wanted.owners();
        self.wanted.admit(shelf, side, encounter);
        let new = self.wanted.owners().into_iter().filter(|owner| !before.contains(owner));
        new.collect::<Vec<_>>().into_iter().try_for_each(|owner| self.list(owner))
    }

    /// Writes the table of one that has been added.
    fn list(&mut self, owner: KeyOwner) -> Result<(), Error> {
        let table = self.wanted.table_of(owner, Fullness::Minimal);
        let pushed = TableList::holding(owner).and_then(|it| self.editor.push(it.0, &table));
        pushed.ok_or_else(cannot_write)
    }

    pub fn remove(&mut self, owner: KeyOwner) -> Result<(), Error> {
        self.wanted.require(owner)?;
        let taken = match (owner, TableList::holding(owner)) {
            (_, Some((list, at))) => self.editor.take_out(list, at),
            (KeyOwner::Encounter(at), _) if self.wanted.encounters.len() > 1 => {
                self.editor.remove_encounter(at)
            }
            _ => return Err(Problem::new("the last encounter cannot be removed").into()),
        };
        self.wanted.remove(owner);
        taken.ok_or_else(cannot_write)
    }

    /// Puts `profile` in the place of that entry's. How it is fielded stays.
    pub fn replace(&mut self, owner: KeyOwner, profile: Profile) -> Result<(), Error> {
        self.wanted.require(owner)?;
        self.wanted.replace_profile(owner, profile);
        Ok(())
    }

    /// Adds an encounter at the end of the day, and makes a day of a single fight.
    pub fn add_encounter(&mut self) -> Result<(), Error> {
        let all = &mut self.wanted.encounters;
        if all.len() >= limits::ENCOUNTERS {
            let most = limits::ENCOUNTERS;
            return Err(Problem::new(format!("a day has {most} encounters at most")).into());
        }
        if let Some(only) = all.first_mut().filter(|_| !self.editor.is_day()) {
            only.name = "Encounter 1".into();
            self.editor.make_day(&only.name).ok_or_else(cannot_write)?;
        }
        let mut names = (all.len() + 1..).map(|number| format!("Encounter {number}"));
        let name =
            names.find(|name| !all.iter().any(|it| same(&it.name, name))).unwrap_or_default();
        self.editor.push_encounter(&name).ok_or_else(cannot_write)?;
        let Encounter { scale, aboard, seats, .. } = all.last().cloned().unwrap_or_default();
        all.push(Encounter { name, scale, aboard, seats, ..Encounter::default() });
        Ok(())
    }

    pub fn move_encounter(&mut self, from: usize, to: usize) -> Result<(), Error> {
        self.wanted.require(KeyOwner::Encounter(from.max(to)))?;
        if from == to {
            return Ok(());
        }
        self.editor.move_encounter(from, to).ok_or_else(cannot_write)?;
        let moved = self.wanted.encounters.remove(from);
        self.wanted.encounters.insert(to, moved);
        Ok(())
    }

    /// Gives the party the sheets of `party`. `known` has the name that each of those last had
    /// here, if it was here, and `gone` the names of those who have left it.
    pub fn follow_party(
        &mut self,
        party: &Scenario,
        known: &[Option<String>],
        gone: &[String],
    ) -> Result<(), Error> {
        let place = |it: &Scenario, name: &str| {
            it.party.iter().position(|entry| same(&entry.profile.name, name))
        };
        for name in gone {
            place(&self.wanted, name).map_or(Ok(()), |at| self.remove(KeyOwner::Party(at)))?;
        }
        let known = known.iter().map(|name| place(&self.wanted, name.as_ref()?));
        let known: Vec<Option<usize>> =
            known.chain(std::iter::repeat(None)).take(party.party.len()).collect();
        // Two may have swapped names, so each first gets one that is no one else's.
        for (member, &at) in party.party.iter().zip(&known) {
            if let Some(at) =
                at.filter(|&at| self.wanted.party[at].profile.name != member.profile.name)
            {
                let passing = format!("{} (renamed)", member.profile.name);
                let old =
                    std::mem::replace(&mut self.wanted.party[at].profile.name, passing.clone());
                self.wanted.follow_entry(&NameChange::new(&old, Some(&passing)), None);
            }
        }
        for (member, at) in party.party.iter().zip(known) {
            match at.or_else(|| self.place_of_newcomer(&member.profile)) {
                Some(at) => {
                    self.wanted.replace_profile(KeyOwner::Party(at), member.profile.clone())
                }
                None => {
                    self.wanted.party.push(member.travelling());
                    self.list(KeyOwner::Party(self.wanted.party.len() - 1))?;
                }
            }
        }
        self.wanted.define(&party.talents);
        Ok(())
    }

    /// Where the encounter has this character already. An ally of another kind is someone else, and
    /// keeps its sheet under another name.
    fn place_of_newcomer(&mut self, newcomer: &Profile) -> Option<usize> {
        let party = &self.wanted.party;
        let at = party.iter().position(|it| same(&it.profile.name, &newcomer.name))?;
        if party[at].profile.kind == newcomer.kind {
            return Some(at);
        }
        let name = self.wanted.unused_name(&newcomer.name);
        let ally = Profile { name, ..party[at].profile.clone() };
        self.wanted.replace_profile(KeyOwner::Party(at), ally);
        None
    }
}
