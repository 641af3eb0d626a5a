//! Saving a fight with what the party has set aside for later encounters of its day.

use super::saving_now::{drop_orders_about_the_absent, one_or_several};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::set::Id;
use crate::game::setup::Setup;
use crate::game::setup::fielded::Fielded;
use crate::game::state::State;
use crate::game::state::history::Mark;
use crate::model::squad::squads;
use crate::model::{Scenario, VehicleStart};
use crate::rules::Side;

impl<'p, P, R, O> Fight<'p, P, R, O> {
    /// `scenario`, which this is a fight of, as it stands between two turns. The encounters that
    /// have been won are left out.
    pub fn save(&self, scenario: &Scenario) -> Scenario {
        let mut saved = self.field.save(scenario);
        self.save_stowed_weapons(scenario, &mut saved);
        self.save_parked_vehicles(scenario, &mut saved);
        drop_what_is_past(&mut saved);
        saved
    }

    /// The next encounter that is `wanted`, as it begins and as it is laid out, unless this one is.
    fn later(&self, wanted: impl Fn(&Setup) -> bool) -> Option<(Field<'p>, Field<'p>)> {
        let all = self.game.setups.iter().zip(&self.game.starts).skip(self.field.encounter);
        let (setup, start) =
            all.into_iter().find(|it| wanted(it.0)).filter(|_| !wanted(self.field.setup))?;
        Some((Field::new(setup, start), Field::lay_out(setup)))
    }

    fn save_stowed_weapons(&self, scenario: &Scenario, saved: &mut Scenario) {
        let people = Fielded::all(scenario, &scenario.encounters[0]);
        let (ended, mut ids) = (&self.ended[..self.field.encounter], 0..);
        for entry in saved.party.iter_mut().filter(|entry| !entry.copies().is_empty()) {
            let only = entry.starts.is_empty().then_some(&mut entry.start);
            for (start, id) in only.into_iter().chain(&mut entry.starts).zip(ids.by_ref()) {
                if let Some((mut field, fresh)) = self.later(|setup| setup.body(id) == id) {
                    start.weapons = match field.take_up_weapons(id, &self.game.setups, ended) {
                        true => field.save_weapons(id, &fresh),
                        false => people[id].start.weapons.clone(),
                    };
                }
            }
        }
    }

    fn save_parked_vehicles(&self, scenario: &Scenario, saved: &mut Scenario) {
        for (listed, (vehicle, given)) in
            saved.vehicles.iter_mut().zip(&scenario.vehicles).enumerate()
        {
            let copies = |setup: &Setup| {
                let mut all: Vec<_> =
                    setup.vehicles.iter().filter(|it| it.listed.0 == listed).collect();
                all.sort_by_key(|it| it.listed);
                all.iter().map(|it| it.id).collect::<Vec<Id>>()
            };
            let flies_it =
                |setup: &Setup| copies(setup).iter().any(|&id| setup.stats(id).side == Side::Party);
            let Some((mut field, fresh)) = self.later(flies_it) else { continue };
            (vehicle.start, vehicle.starts) =
                if self.game.setups[..self.field.encounter].iter().any(flies_it) {
                    let ids = copies(field.setup).into_iter();
                    let ended = &self.ended[..self.field.encounter];
                    one_or_several(ids.map(|id| self.save_parked(id, ended, &mut field, &fresh)))
                } else {
                    (given.start.clone(), given.starts.clone())
                };
        }
    }

    /// The party's vehicle `id` as it was left in the last of the encounters that have `ended`.
    pub(super) fn save_parked(
        &self,
        id: Id,
        ended: &[State],
        field: &mut Field,
        fresh: &Field,
    ) -> VehicleStart {
        let Some(old) = field.take_up_vehicle(id, &self.game.setups, ended) else {
            return VehicleStart::default();
        };
        let ship = field.vehicle_mut(id);
        (ship.ships, ship.marks) = (old.ships, old.marks & Mark::Dead);
        VehicleStart { speed: None, facing: Default::default(), ..field.save_vehicle(id, fresh) }
    }
}

/// The encounter at that place in `day`, as a scenario of its own.
pub fn only_encounter(day: &Scenario, at: usize) -> Option<Scenario> {
    let mut one = Scenario { encounters: vec![day.encounters.get(at)?.clone()], ..day.clone() };
    if day.encounters.len() > 1 {
        one.name = std::mem::take(&mut one.encounters[0].name);
        one.now.take_if(|_| at > 0);
        drop_orders_about_the_absent(&mut one);
        drop_what_is_past(&mut one);
    }
    Some(one)
}

/// A seat or a squad may have been only for the encounters that have been left out.
fn drop_what_is_past(saved: &mut Scenario) {
    let whole = saved.clone();
    let formed: Vec<_> = whole.encounters.iter().flat_map(|it| squads(&whole, it)).collect();
    for (entry, read) in saved.party.iter_mut().zip(&whole.party) {
        if read.aboard.is_none() && whole.boarded().all(|it| !std::ptr::eq(it.0, read)) {
            entry.seat = None;
            let name = &read.profile.name;
            for encounter in &mut saved.encounters {
                encounter.seats.0.retain(|it| !crate::text::same(&it.0, name));
            }
        }
        let mut own =
            formed.iter().filter(|it| std::ptr::eq(it.0, read)).filter_map(|it| it.1.ok());
        entry.leads.take_if(|_| own.clone().next().is_none());
        entry.formation.take_if(|_| own.all(|squad| squad.formation.is_none()));
    }
}
