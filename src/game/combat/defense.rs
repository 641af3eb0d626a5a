//! Defence, cover, soak and the dice that follow from a combatant's state.

use enumset::EnumSet;

use crate::dice::Dice;
use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::setup::sheet::{MELEE, RANGED};
use crate::game::state::timed::{Lasting, LastingKind};
use crate::game::talents::modifiers::dice_of;
use crate::rules::switches::YesNo;
use crate::rules::talent::{Gain, Protection, Trait};
use crate::rules::{Characteristic, Critical, Formation, Status};

impl Field<'_> {
    /// Works out again what follows from `id`'s conditions. Call it whenever one changes.
    pub fn refresh(&mut self, id: Id) {
        let on_it = self.timed.iter().filter(|timed| Id::from(timed.on) == id);
        let under: EnumSet<LastingKind> = on_it.map(|timed| timed.what.kind()).collect();
        self.kinds_in_play |= under;
        if self.is_vehicle(id) {
            let before = std::mem::replace(&mut self.vehicle_mut(id).under, under);
            if (before | under).contains(LastingKind::Smaller) {
                self.note_crew(id);
            }
        } else {
            self[id].under = under;
            self.refresh_person(id);
        }
    }

    #[inline(never)]
    fn refresh_person(&mut self, id: Id) {
        let is_touched = self.is_touched_by_the_force(id);
        if is_touched {
            self.refresh_characteristics(id);
        }
        let (sheet, combatant) = (self.sheet(id), &self[id]);
        let mut increase = sheet.increase;
        let mut upgrades =
            [sheet.traits[Protection::RangedGuard], sheet.traits[Protection::MeleeGuard]];
        let mut stance = 0;
        let (mut lasting, mut soak, mut advantage) =
            (self.condition_dice(id), i16::from(sheet.soak), 0u8);
        let (mut exposed, mut is_hidden, mut shelter, mut lowered) = (false, false, 0, 0);
        let add = |total: &mut u8, amount: u8| *total = total.saturating_add(amount);
        for timed in self.timed.iter().filter(|timed| Id::from(timed.on) == id) {
            match timed.what {
                Lasting::GuardedStance => stance = 1,
                Lasting::Exposed => exposed = true,
                Lasting::Protection(gain) => match gain {
                    Protection::MeleeDefense => add(&mut increase[MELEE], timed.amount),
                    Protection::RangedDefense => add(&mut increase[RANGED], timed.amount),
                    Protection::MeleeGuard => add(&mut upgrades[MELEE], timed.amount),
                    Protection::RangedGuard => add(&mut upgrades[RANGED], timed.amount),
                    Protection::Soak => soak = soak.saturating_add(timed.amount.into()),
                    Protection::Cover => shelter = timed.amount.max(shelter).min(Dice::MOST),
                    Protection::LowerDefense => add(&mut lowered, timed.amount),
                    Protection::Untargetable => is_hidden = true,
                    Protection::HumanShield | Protection::StrainGuard => {}
                },
                Lasting::Dice(gain) => match dice_of(gain, timed.amount.into()) {
                    Some(dice) => lasting = (lasting + dice).capped(),
                    None => add(&mut advantage, timed.amount),
                },
                _ => {}
            }
        }
        if is_touched {
            for (gain, amount) in self.held(id) {
                match gain {
                    Gain::Protection(Protection::MeleeDefense) => add(&mut increase[MELEE], amount),
                    Gain::Protection(Protection::RangedDefense) => {
                        add(&mut increase[RANGED], amount)
                    }
                    Gain::Protection(Protection::MeleeGuard) => add(&mut upgrades[MELEE], amount),
                    Gain::Protection(Protection::RangedGuard) => add(&mut upgrades[RANGED], amount),
                    Gain::Protection(Protection::Soak) => soak = soak.saturating_add(amount.into()),
                    _ => {}
                }
            }
        }
        if sheet.shielded {
            let carried =
                sheet.weapon_defense(combatant.dropped | combatant.unusable, &self.setup.rules);
            [RANGED, MELEE].into_iter().for_each(|kind| add(&mut increase[kind], carried[kind]));
        }
        let defense = |kind: usize, posture| {
            if exposed {
                0
            } else {
                self.defense(id, kind, posture, increase[kind]).saturating_sub(lowered)
            }
        };
        let open = defense(RANGED, shelter);
        let cover = defense(RANGED, self.setup.environment.cover.max(shelter)) - open;
        let defense = [
            open + cover * u8::from(combatant.status.contains(Status::InCover)),
            defense(MELEE, stance),
        ];
        let prone = u8::from(combatant.status.contains(Status::Prone));
        let lying = [Dice::setback(prone), Dice::boost(prone)];
        let dug_in = u8::from(combatant.squad.formation == Some(Formation::DugIn));
        let guard = [RANGED, MELEE].map(|kind| {
            Dice::setback(defense[kind] + dug_in)
                + Dice::difficulty_upgrades(upgrades[kind].min(Dice::MOST))
                + lying[kind]
        });
        let brawn = Characteristic::Brawn as usize;
        let weakened =
            i16::from(sheet.characteristics[brawn]) - i16::from(combatant.characteristics[brawn]);
        if sheet.body == id && self.board.standing.has(id) {
            self.board.targetable =
                (self.board.targetable | Set::of(id)) - Set::of(id).when(is_hidden);
        }
        let combatant = &mut self[id];
        (combatant.defense, combatant.cover, combatant.guard) = (defense, cover, guard);
        (combatant.lasting, combatant.automatic_advantage) = (lasting, advantage);
        (combatant.weakened, combatant.soak) = (weakened, (soak - weakened).max(0));
    }

    pub fn has_lasting_cover(&self, id: Id) -> bool {
        self.is_under(id, Lasting::Protection(Protection::Cover))
    }

    /// Puts `id` in cover or out of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_cover(&mut self, id: Id, covered: bool) {
        let combatant = &mut self[id];
        let cover = combatant.cover;
        if covered && combatant.status.insert(Status::InCover) {
            combatant.guard[RANGED] += Dice::setback(cover);
            combatant.defense[RANGED] += cover;
        } else if !covered && combatant.status.remove(Status::InCover) {
            combatant.guard[RANGED] = combatant.guard[RANGED] - Dice::setback(cover);
            combatant.defense[RANGED] -= cover;
        }
    }

    /// Only the best source that provides defence counts; increases add on top, up to the cap.
    #[inline]
    fn defense(&self, id: Id, kind: usize, posture: u8, increase: u8) -> u8 {
        let (sheet, rules) = (self.sheet(id), &self.setup.rules);
        let shield_lost =
            sheet.traits[Trait::Shield] * u8::from(self[id].status.contains(Status::ShieldOff));
        let worn = sheet.provided[kind].saturating_sub(shield_lost);
        let provided =
            if rules.cover_stacks == YesNo::Yes { worn + posture } else { worn.max(posture) };
        provided
            .saturating_add(increase)
            .min(rules.defence_cap.0.unwrap_or(u8::MAX))
            .min(Dice::MOST)
    }

    /// The dice that conditions and injuries put on every check.
    #[inline]
    fn condition_dice(&self, id: Id) -> Dice {
        let combatant = &self[id];
        let count = |holds: bool| u8::from(holds);
        Dice::setback(
            count(combatant.disoriented > 0) + count(combatant.status.contains(Status::Afraid)),
        ) + Dice::difficulty(count(combatant.status.contains(Status::Terrified)))
            + Dice::difficulty_upgrades(2 * count(combatant.injuries.has(Critical::Blinded)))
    }
}
