//! The dice of a skill check that is not an attack, and what injuries add to any check.

use super::{Field, Status};
use crate::dice::Dice;
use crate::hint::rarely;
use crate::model::MedicalKit;
use crate::plan::Id;
use crate::rules::talent::Gain;
use crate::rules::{Characteristic, Critical, Skill};

impl Field<'_> {
    /// The good dice that `id` has for `skill`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skill_dice(&self, id: Id, skill: Skill) -> Dice {
        let characteristic = self[id].characteristics[skill.characteristic() as usize];
        Dice::skill(characteristic, self.sheet(id).ranks(skill, self[id].ranks))
    }

    /// The bad dice of a check that `id` opposes with `skill`.
    pub fn opposing_dice(&self, id: Id, skill: Skill) -> Dice {
        let characteristic = self[id].characteristics[skill.characteristic() as usize];
        Dice::opposed(characteristic, self.sheet(id).ranks(skill, self[id].ranks))
    }

    /// Whichever of `skills` gives `id` the better dice.
    pub fn better_skill(&self, id: Id, skills: [Skill; 2]) -> Skill {
        let strength = |skill: Skill| self.skill_dice(id, skill).pool().strength();
        if strength(skills[1]) > strength(skills[0]) { skills[1] } else { skills[0] }
    }

    /// All the dice of a check in `skill` but those that the occasion and talents add.
    pub fn check_dice(&self, id: Id, skill: Skill) -> Dice {
        let (unit, characteristic) = (&self[id], skill.characteristic());
        let heavy = characteristic == Characteristic::Brawn || skill == Skill::Coordination;
        let blind = unit.scars.hinder(Critical::Blinded)
            && matches!(skill, Skill::Perception | Skill::Vigilance);
        self.skill_dice(id, skill)
            + unit.next
            + unit.lasting
            + self.board.passed[self.sheet(id).side]
            + self.injury_dice(id, characteristic)
            + Dice::signed(-self.stage.environment.gravity * i8::from(heavy))
            + Dice::difficulty_upgrades(blind.into())
    }

    /// What critical injuries add to a check with `characteristic`.
    pub fn injury_dice(&self, id: Id, characteristic: Characteristic) -> Dice {
        use Characteristic::*;
        let unit = &self[id];
        let bodily = matches!(characteristic, Brawn | Agility);
        if unit.scars.active == 0 || (bodily && unit.status.has(Status::FORTITUDE)) {
            return Dice::NONE;
        }
        let has = |injury| u8::from(unit.scars.hinder(injury));
        let particular = match characteristic {
            // The crippled limb is taken to be one that fighting needs.
            Brawn | Agility => has(Critical::AgonizingWound) + has(Critical::Crippled),
            Intellect | Cunning => has(Critical::HeadRinger),
            Willpower | Presence => has(Critical::FearsomeWound),
        };
        Dice::difficulty(particular + has(Critical::Compromised))
            + Dice::setback(has(Critical::Maimed))
    }

    /// `dice` as they are rolled, once everything has been added.
    #[inline]
    pub fn after_removals(&self, id: Id, dice: Dice) -> Dice {
        if rarely(self[id].scars.hinder(Critical::ScatteredSenses)) {
            dice.without_boost()
        } else {
            dice
        }
    }

    /// The skill that treats `patient`.
    pub fn medical_skill(&self, patient: Id) -> Skill {
        if self.sheet(patient).traits.has(Gain::Droid) { Skill::Mechanics } else { Skill::Medicine }
    }

    /// The difficulty of treating `patient`'s wounds.
    pub fn wound_difficulty(&self, patient: Id) -> u8 {
        let (wounds, threshold) = (self[patient].wounds, self.sheet(patient).threshold);
        1 + u8::from(2 * wounds > threshold) + u8::from(wounds > threshold)
    }

    /// The dice that the occasion adds to a medical check of `difficulty`.
    pub fn medical_dice(&self, healer: Id, patient: Id, difficulty: u8) -> Dice {
        let kit = self.sheet(healer).medical_kit;
        let on_itself = if self.sheet(patient).traits.has(Gain::Droid) { 1 } else { 2 };
        Dice::difficulty(
            difficulty
                + on_itself * u8::from(healer == patient)
                + u8::from(kit == MedicalKit::None),
        ) + Dice::boost((kit == MedicalKit::Medpac).into())
    }
}
