//! Stimpacks, medical checks, and coming round.

use super::Fight;
use super::event::{Event, Observer, Occasion};
use crate::dice::Roller;
use crate::field::Status;
use crate::plan::Id;
use crate::rules::switches::MinionHealing;
use crate::rules::talent::Gain;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Takes off `wounds` and `strain`, and brings `id` round if that is enough.
    #[inline]
    pub(super) fn heal(&mut self, id: Id, wounds: i32, strain: i32) {
        let (sheet, unit) = (self.field.sheet(id), &self.field[id]);
        let floor = match self.field.stage.rules.minion_healing {
            _ if !sheet.pooled => 0,
            MinionHealing::None => unit.wounds,
            MinionHealing::Survivors if sheet.shares.fallen(unit.wounds) > 0 => {
                sheet.shares.felling(sheet.shares.fallen(unit.wounds))
            }
            MinionHealing::Survivors | MinionHealing::Revive => 0,
        };
        let (wounds, strain) = (wounds.clamp(0, unit.wounds - floor), strain.clamp(0, unit.strain));
        if wounds + strain == 0 || unit.status.has(Status::DEAD) {
            return;
        }
        self.field[id].wounds -= wounds;
        self.field[id].strain -= strain;
        self.see(Event::Heals { who: id, wounds, strain });
        if !sheet.is_craft && (wounds > 0 || !self.field.board.standing.has(id)) {
            self.revive(id);
        }
    }

    fn revive(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        self.field.note_healing(id);
        if sheet.pooled {
            self.recount(id);
        }
        let wrecked = sheet.body != id && self.field[sheet.body].alive == 0;
        let away = (self.field.board.standing | self.field.board.pending).has(id)
            || self.field[id].status.has(Status::GONE);
        if !away && !wrecked && self.field.is_conscious(id) {
            self.see(Event::Rises { who: id });
            let unit = &mut self.field[id];
            unit.alive = unit.alive.max(1);
            unit.status.clear(Status::FELLED | Status::IN_COVER);
            self.enter(id);
            // It comes to where it fell.
            self.set_posture(id, Status::PRONE, sheet.body == id);
        }
    }

    pub(super) fn use_stimpack(&mut self, giver: Id, patient: Id) {
        let heals = self.field.stimpack_heals(giver, patient);
        let droid = self.field.sheet(patient).traits.has(Gain::Droid);
        let unit = &mut self.field[giver];
        let stock = if droid { &mut unit.repair_patches } else { &mut unit.stimpacks };
        *stock = stock.saturating_sub(1);
        unit.status.clear(Status::STIMPACK_READY);
        self.field[patient].stimpacks_used = self.field[patient].stimpacks_used.saturating_add(1);
        self.heal(patient, heals, 0);
    }

    /// The one check on `patient`'s wounds that an encounter allows.
    pub(super) fn treat(&mut self, healer: Id, patient: Id, occasion: Occasion) {
        let dice = self.field.medical_dice(healer, patient, self.field.wound_difficulty(patient));
        let skill = self.field.medical_skill(patient);
        self.field[patient].status.set(Status::TREATED);
        let rolled = self.check(healer, occasion, skill, dice);
        if rolled.passed() {
            let surgeon = self.field.sheet(healer).traits[Gain::Surgeon]
                * u8::from(skill == crate::rules::Skill::Medicine);
            self.heal(
                patient,
                i32::from(rolled.success) + i32::from(surgeon),
                rolled.advantage.into(),
            );
        }
    }

    /// A check on one of `patient`'s critical injuries of `severity`.
    pub(super) fn operate(&mut self, healer: Id, patient: Id, severity: u8, occasion: Occasion) {
        let dice = self.field.medical_dice(healer, patient, severity);
        if self.check(healer, occasion, self.field.medical_skill(patient), dice).passed() {
            self.mend(patient, severity);
        }
    }
}
