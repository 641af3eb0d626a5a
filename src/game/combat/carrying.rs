//! What the party carries from one encounter of a day into the next.

use crate::dice::Roller;
use crate::game::event::Event;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::Setup;
use crate::game::setup::stats::Stats;
use crate::game::state::State;
use crate::game::state::combatant::Combatant;
use crate::game::state::history::Mark;
use crate::game::state::vehicle::VehicleState;
use crate::game::state::weapon::WeaponState;
use crate::game::talents::effect::Effect;
use crate::rules::talent::Uses;
use crate::rules::{Critical, Side, Status};

/// In each of these, `ended` has how the first few of `setups` ended.
impl Field<'_> {
    /// Gives `id`, if it is on foot, its weapons as they were when it last was. False if it never was.
    pub(in crate::game) fn take_up_weapons(
        &mut self,
        id: Id,
        setups: &[Setup],
        ended: &[State],
    ) -> bool {
        let is_on_foot = |setup: &Setup| setup.body(id) == id;
        let last = setups.iter().zip(ended).rfind(|it| is_on_foot(it.0));
        let Some((setup, before)) = last.filter(|_| is_on_foot(self.setup)) else { return false };
        let (empty, lost) = self.carry_weapons(id, &setup.sheets[id], before);
        let combatant = &mut self[id];
        (combatant.unusable, combatant.held) = (lost, combatant.held & !(empty | lost));
        combatant.needs_extra_dice |= before.combatants[id].needs_extra_dice;
        true
    }

    /// Gives the party's `vehicle` the damage that it had when it was last left, and returns that state.
    pub(in crate::game) fn take_up_vehicle(
        &mut self,
        vehicle: Id,
        setups: &[Setup],
        ended: &[State],
    ) -> Option<VehicleState> {
        let sheet = Some(self.setup.vehicle(vehicle)).filter(|it| it.side == Side::Party)?;
        let (was, before) = setups.iter().zip(ended).rev().find_map(|(setup, before)| {
            Some((setup.vehicles.iter().find(|it| it.listed == sheet.listed)?, before))
        })?;
        let (_, lost) = self.carry_weapons(vehicle, was, before);
        let (old, state) =
            (before.vehicles[was.id - before.combatants.len()], self.vehicle_mut(vehicle));
        *state = VehicleState {
            hull_trauma: old.hull_trauma,
            system_strain: old.system_strain,
            armour: old.armour,
            criticals: old.criticals,
            size: old.size,
            unusable: lost,
            top_speed: old.top_speed,
            handling: old.handling,
            defense: old.defense,
            jury_rigged: old.jury_rigged,
            ..*state
        };
        Some(old)
    }

    /// Gives `owner`'s weapons the state that they had as those of `was`. Gives a bit for each that
    /// is empty, and for each that is lost.
    fn carry_weapons(&mut self, owner: Id, was: &Stats, before: &State) -> (u32, u32) {
        let (mut all_empty, mut all_lost) = (0, 0);
        for (place, weapon) in was.weapons.iter().enumerate().take(self.stats(owner).weapons.len())
        {
            let old = before.scene.weapons[was.first_weapon + place];
            *self.weapon_mut(owner, place) =
                WeaponState { ready: 0, fired: 0, offline_until: 0, ..old };
            // A power pack that ran dry is easily replaced. Grenades and broken blades are not.
            let empty = old.is_empty(weapon);
            let lost = old.is_spent(weapon) || old.damage >= WeaponState::MAJOR;
            all_empty |= u32::from(empty) << place;
            all_lost |= u32::from(lost) << place;
        }
        (all_empty, all_lost)
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn open_next(&mut self) {
        let (last, next) = (self.field.encounter, self.field.encounter + 1);
        let mut ended = std::mem::take(&mut self.ended);
        self.field.copy_into(&mut ended[last]);
        self.field.restore(&self.game.setups[next], &self.game.starts[next]);
        self.player.begin(&self.field);
        self.see(Event::Encounter(next));
        self.field.board.destiny = ended[last].scene.board.destiny;
        for id in self.field.setup.sides[Side::Party] {
            self.carry(id, &ended[..next]);
        }
        for vehicle in self.field.setup.vehicle_ids() {
            self.carry_vehicle(vehicle, &ended[..next]);
        }
        for squad in &self.field.setup.squads {
            if !self.field.board.pending.has(squad.minions) {
                self.field[squad.leader].squad = Default::default();
            }
            self.field.note_squad(squad.leader);
        }
        self.ended = ended;
    }

    fn carry_vehicle(&mut self, vehicle: Id, ended: &[State]) {
        let Some(old) = self.field.take_up_vehicle(vehicle, &self.game.setups, ended) else {
            return;
        };
        let stats = self.field.stats(vehicle);
        if stats.pooled {
            self.recount_ships(vehicle);
        }
        stats.company.into_iter().for_each(|crew| self.field.note_upkeep(crew));
        if old.ships == 0 {
            self.wreck(vehicle, old.marks.contains(Mark::Dead));
        }
    }

    /// Gives `id` what it had at the end of the encounter before.
    pub(in crate::game) fn carry(&mut self, id: Id, ended: &[State]) {
        let (setup, before) = (&self.game.setups[ended.len() - 1], &ended[ended.len() - 1]);
        let (old, fresh) = (before.combatants[id], self.field[id]);
        self.field[id] = Combatant {
            wounds: old.wounds,
            strain: old.strain,
            injuries: old.injuries,
            characteristics: old.characteristics,
            raised: old.raised,
            size: old.size,
            bearable: old.bearable,
            stimpacks: old.stimpacks,
            repair_patches: old.repair_patches,
            stimpacks_used: old.stimpacks_used,
            reloads: old.reloads,
            status: fresh.status | (old.status & Status::Felled),
            marks: old.marks & Mark::Dead,
            needs_extra_dice: old.needs_extra_dice || fresh.needs_extra_dice,
            ..fresh
        };
        self.field.take_up_weapons(id, &self.game.setups, ended);
        let spent_today =
            |effect: &&Effect| effect.per == Some(Uses::Session) && setup.recovery.nights == 0;
        for effect in self.field.sheet(id).all_effects().filter(spent_today) {
            self.field.counters[effect.counter] = before.scene.counters[effect.counter];
        }
        let (combatant, injuries) = (&mut self.field[id], old.injuries);
        combatant.disoriented =
            Combatant::ENCOUNTER * u8::from(injuries.has(Critical::SlightlyDazed));
        combatant.staggered =
            Combatant::ENCOUNTER * u8::from(injuries.has(Critical::KnockedSenseless));
        let dead = combatant.marks.contains(Mark::Dead);
        if dead {
            self.field.disengage(id);
        }
        self.field.board.dying |=
            if injuries.are_mortal() && !dead { Set::of(id) } else { Set::EMPTY };
        self.note_starting_state(id);
        if !self.field.is_conscious(id) {
            self.incapacitate(id);
        }
    }
}
