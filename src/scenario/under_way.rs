//! Changing a saved fight: one combatant's values, and who is in it.

use serde_json::Value as Json;

use super::Shelf;
use super::keys::Fullness;
use super::path::KeyOwner;
use crate::diagnostic::{Error, Problem};
use crate::model::{ListedSlot, Scenario, crew};
use crate::rules::Side;

impl Scenario {
    /// The entry or vehicle that the first encounter's `who` is of, and which of its copies that is.
    fn copy_called(&self, who: &str) -> Result<(KeyOwner, usize), Problem> {
        let person = self.owned_entries().find_map(|(owner, _, entry)| {
            Some((owner, entry.copies().iter().position(|(name, _)| name == who)?))
        });
        let craft = crew::craft(self, &self.encounters[0]).into_iter().find(|it| it.name == who);
        let found = person.or(craft.map(|craft| (KeyOwner::Vehicle(craft.listed), craft.copy)));
        found.ok_or_else(|| Problem::new(format!("no one in the fight is called \"{who}\"")))
    }

    /// Exchanges the `start` of an entry or a vehicle for that of one of its copies, if it has several.
    fn swap_start(&mut self, owner: KeyOwner, copy: usize) {
        fn swap<T>(start: &mut T, starts: &mut [T], copy: usize) {
            starts.get_mut(copy).into_iter().for_each(|own| std::mem::swap(start, own));
        }
        if let KeyOwner::Vehicle(at) = owner {
            let vehicle = &mut self.vehicles[at];
            swap(&mut vehicle.start, &mut vehicle.starts, copy);
        } else if let Some(entry) = self.entry_mut(owner) {
            swap(&mut entry.start, &mut entry.starts, copy);
        }
    }

    /// All the values of `who`, with its own state as `start`.
    pub(crate) fn values_of(&self, who: &str) -> Result<Json, Problem> {
        let ((owner, copy), mut own) = (self.copy_called(who)?, self.clone());
        own.swap_start(owner, copy);
        Ok(own.table_of(owner, Fullness::Everything))
    }

    /// Sets the value under `keys` for `who`, or else for the encounter. What is under `start` is its
    /// own, and the rest is shared with its copies.
    pub(crate) fn set_for(
        &mut self,
        who: Option<&str>,
        keys: Vec<String>,
        value: &Json,
    ) -> Result<(), Error> {
        let (owner, copy) =
            who.map_or(Ok((KeyOwner::Encounter(0), 0)), |it| self.copy_called(it))?;
        let mut cx = super::keys::Reader::default();
        self.swap_start(owner, copy);
        self.apply(&[super::path::Route { owner, keys }], &value.into(), &mut cx);
        self.swap_start(owner, copy);
        Error::unless_empty(cx.problems)?;
        self.check()
    }

    /// Brings all of `shelf` into the fight on `side`. Each has a slot at the end of the order.
    pub(crate) fn join(&mut self, shelf: Shelf, side: Side) -> Result<(), Error> {
        let before = self.listed(side, 0).len();
        self.admit(shelf, side, 0);
        let newcomers = &mut self.listed(side, 0)[before..];
        newcomers.iter_mut().for_each(|entry| entry.start.so_far.had_a_turn = Some(false));
        let names: Vec<_> = newcomers.iter().flat_map(|entry| entry.copies()).collect();
        for (name, _) in names {
            let Some(now) = &mut self.now else { break };
            let last = now.slots.last().and_then(|slot| slot.successes).unwrap_or(0);
            now.slots.push(ListedSlot {
                side: Some(side),
                rolled_by: Some(name),
                successes: Some(last - 1),
                advantage: 0,
                passed: Some(false),
            });
        }
        self.check()
    }
}
