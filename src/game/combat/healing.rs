//! Stimpacks, medical checks, and coming round.

use crate::dice::{Dice, Roller};
use crate::game::event::{Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::history::Mark;
use crate::game::talents::context::Context;
use crate::model::MedicalKit;
use crate::rules::switches::StimpackDraw;
use crate::rules::talent::{Trait, When};
use crate::rules::{Skill, Status};

impl Field<'_> {
    /// Whether it is a repair patch that `giver` would use on `patient`, and not a stimpack.
    fn takes_patch(&self, giver: Id, patient: Id) -> bool {
        let traits = &self.sheet(patient).traits;
        traits.has(Trait::Droid) || (traits.has(Trait::Repairable) && self[giver].stimpacks == 0)
    }

    /// The wounds that the next stimpack or repair patch from `giver` would heal on `patient`.
    pub fn stimpack_heals(&self, giver: Id, patient: Id) -> i32 {
        const A_DAY: u8 = 5;
        let left = i32::from(A_DAY.saturating_sub(self[patient].stimpacks_used));
        match (self.takes_patch(giver, patient), left) {
            (_, 0) => 0,
            (true, _) => {
                (3 + i32::from(self.sheet(giver).traits[Trait::RepairPatch]))
                    * i32::from(self[giver].repair_patches > 0)
            }
            (false, _) => {
                (left + i32::from(self.sheet(giver).traits[Trait::Stimpack]))
                    * i32::from(self[giver].stimpacks > 0)
            }
        }
    }

    /// Whether a house rule has `id` take a stimpack out before it can use one.
    #[inline]
    pub fn must_ready_stimpack(&self, id: Id) -> bool {
        self.setup.rules.stimpack_draw == StimpackDraw::Separate
            && !self[id].status.contains(Status::StimpackReady)
    }

    pub fn allows_stimpack(&self, giver: Id, patient: Id) -> bool {
        self.is_beside(giver, patient)
            && self.stimpack_heals(giver, patient) > 0
            && !self.must_ready_stimpack(giver)
    }

    pub fn is_conscious(&self, id: Id) -> bool {
        !self[id].marks.contains(Mark::Dead)
            && self.wounds_to_wake(id) == 0
            && self.strain_left(id) >= 0
    }

    /// The wounds that must be healed for `id` to be within its threshold.
    pub fn wounds_to_wake(&self, id: Id) -> i32 {
        let below = self.setup.rules.wake_threshold == crate::rules::switches::WakeThreshold::Below;
        let margin =
            i32::from(below && self[id].status.contains(Status::Felled) && !self.sheet(id).pooled);
        (margin - self.wounds_left(id)).max(0)
    }

    /// The skill that treats `patient`.
    pub fn medical_skill(&self, patient: Id) -> Skill {
        if self.sheet(patient).traits.has(Trait::Droid) {
            Skill::Mechanics
        } else {
            Skill::Medicine
        }
    }

    /// The difficulty of treating `patient`'s wounds.
    pub fn wound_difficulty(&self, patient: Id) -> u8 {
        let (wounds, threshold) = (self[patient].wounds, self.sheet(patient).threshold);
        1 + u8::from(2 * wounds > threshold) + u8::from(wounds > threshold)
    }

    /// The dice that the occasion adds to a medical check of `difficulty`.
    pub fn medical_dice(&self, healer: Id, patient: Id, difficulty: u8) -> Dice {
        let kit = self.sheet(healer).medical_kit;
        let on_itself = if self.sheet(patient).traits.has(Trait::Droid) { 1 } else { 2 };
        Dice::difficulty(
            difficulty
                + on_itself * u8::from(healer == patient)
                + u8::from(kit == MedicalKit::None),
        ) + Dice::boost((kit == MedicalKit::Medpac).into())
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Takes off `wounds` and `strain`, and brings `id` round if that is enough.
    #[inline]
    pub(in crate::game) fn heal(&mut self, id: Id, wounds: i32, strain: i32) {
        let (sheet, combatant) = (self.field.sheet(id), &self.field[id]);
        let healable = self.field.setup.healable(sheet, combatant.wounds);
        let (wounds, strain) = (wounds.clamp(0, healable), strain.clamp(0, combatant.strain));
        if wounds + strain == 0 || combatant.marks.contains(Mark::Dead) {
            return;
        }
        self.field[id].wounds -= wounds;
        self.field[id].strain -= strain;
        self.see(Event::Heals { who: id, wounds, strain });
        if wounds > 0 || !self.field.board.standing.has(id) {
            self.revive(id);
        }
    }

    fn revive(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        self.field.note_healing(id);
        if sheet.pooled {
            self.recount(id);
        }
        let wrecked = sheet.body != id && self.field.members(sheet.body) == 0;
        let away = (self.field.board.standing | self.field.board.pending).has(id)
            || self.field[id].marks.contains(Mark::Gone);
        if !away && !wrecked && self.field.is_conscious(id) {
            self.see(Event::Rises { who: id });
            let combatant = &mut self.field[id];
            combatant.alive = combatant.alive.max(1);
            combatant.status -= Status::Felled | Status::InCover;
            self.enter(id);
            // It comes to where it fell.
            self.set_posture(id, Status::Prone, sheet.body == id);
        }
    }

    pub(in crate::game) fn use_stimpack(&mut self, giver: Id, patient: Id) {
        let heals = self.field.stimpack_heals(giver, patient);
        let droid = self.field.takes_patch(giver, patient);
        let combatant = &mut self.field[giver];
        let stock = if droid { &mut combatant.repair_patches } else { &mut combatant.stimpacks };
        *stock = stock.saturating_sub(1);
        combatant.status -= Status::StimpackReady;
        self.field[patient].stimpacks_used = self.field[patient].stimpacks_used.saturating_add(1);
        self.heal(patient, heals, 0);
    }

    /// The one check on `patient`'s wounds that an encounter allows.
    pub(in crate::game) fn treat(&mut self, healer: Id, patient: Id, occasion: Occasion) {
        let dice = self.field.medical_dice(healer, patient, self.field.wound_difficulty(patient));
        let skill = self.field.medical_skill(patient);
        self.field[patient].status |= Status::Treated;
        let rolled = self.check(healer, occasion, skill, dice);
        if rolled.passed() {
            let surgeon = self.field.sheet(healer).traits[Trait::Surgeon]
                * u8::from(skill == crate::rules::Skill::Medicine);
            self.heal(
                patient,
                i32::from(rolled.success) + i32::from(surgeon),
                rolled.advantage.into(),
            );
            if self.field.sheet(healer).reacts_at.contains(When::Healing) {
                self.react(
                    When::Healing,
                    &mut Context { skill: Some(skill), ..Context::between(healer, Some(patient)) },
                );
            }
        }
    }

    /// A check on one of `patient`'s critical injuries of `severity`.
    pub(in crate::game) fn operate(
        &mut self,
        healer: Id,
        patient: Id,
        severity: u8,
        occasion: Occasion,
    ) {
        let dice = self.field.medical_dice(healer, patient, severity);
        if self.check(healer, occasion, self.field.medical_skill(patient), dice).passed() {
            self.mend(patient, severity);
        }
    }
}
