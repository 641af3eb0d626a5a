//! Rolling critical injuries, and what each does.

use super::Fight;
use super::event::{Cause, Condition, Event, Observer};
use crate::dice::{Dice, Roller};
use crate::field::{Status, Unit};
use crate::plan::{Id, Set};
use crate::rules::switches::{CritMerge, YesNo};
use crate::rules::talent::Gain;
use crate::rules::{Characteristic, Critical};

/// What a hit brings to the critical table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blow {
    /// How often the critical rating was paid.
    pub payments: i16,
    /// Vicious, Lethal Blows and the like.
    pub bonus: i32,
    /// A disruptor's: never milder than Crippled.
    pub maims: bool,
    pub by: Option<Id>,
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// The injury that was paid for, then the `free` one for passing the threshold. Tells whether
    /// one was Overpowered.
    #[inline(never)]
    pub(super) fn roll_injuries(&mut self, id: Id, blow: Blow, free: bool) -> bool {
        let rules = &self.field.stage.rules;
        let extra = i32::from(rules.threshold_crit_extra.0.unwrap_or(0));
        let paid = blow.bonus + 10 * i32::from(blow.payments - 1);
        if blow.payments > 0 && free && rules.threshold_crit_merge == CritMerge::Merged {
            return self.roll_injury(id, paid + 10 + extra, blow.maims, false);
        }
        let carried = rules.threshold_crit_bonus == YesNo::Yes;
        let first = blow.payments > 0 && self.roll_injury(id, paid, blow.maims, false);
        let second = free
            && self.roll_injury(
                id,
                blow.bonus * i32::from(carried) + extra,
                blow.maims && carried,
                true,
            );
        first | second
    }

    /// One roll on the table with `bonus`. Tells whether it was Overpowered.
    pub(super) fn roll_injury(&mut self, id: Id, bonus: i32, maims: bool, free: bool) -> bool {
        let (scars, sheet) = (self.field[id].scars, self.field.sheet(id));
        if self.field[id].status.has(Status::DEAD) {
            return false;
        }
        let bonus = bonus + 10 * i32::from(scars.count) - i32::from(sheet.traits[Gain::Durable]);
        let mildest = if maims { Critical::Crippled } else { Critical::MinorNick };
        let (roll, injury) = loop {
            let roll = self.roller.die(100);
            let injury = Critical::rolled(i32::from(roll) + bonus).max(mildest);
            // Whoever is bleeding out already rolls that result again.
            if !(injury == Critical::BleedingOut && scars.hinder(injury)) {
                break (roll, injury);
            }
        };
        self.see(Event::Injury { who: id, roll, bonus, injury, free });
        self.field[id].scars.add(injury.severity());
        self.suffer(id, injury);
        injury == Critical::Overpowered
    }

    /// The effect of `injury`. Those not named here are read from the scars where they apply.
    pub(super) fn suffer(&mut self, id: Id, injury: Critical) {
        use Critical::*;
        let (round, unit) = (self.field.board.round, &mut self.field[id]);
        let again = unit.scars.hinder(injury);
        if injury >= HeadRinger && !matches!(injury, Overpowered | GruesomeInjury | Dead) {
            unit.scars.active |= 1 << injury as u32;
            unit.status.set(Status::HINDERED | Status::TROUBLED);
        }
        match injury {
            MinorNick => self.strain(id, 1, Cause::Injury),
            SlowedDown => self.field.board.slowed |= Set::of(id),
            SuddenJolt => self.drop_weapons(id, true),
            Distracted => self.field[id].status.set(Status::DISTRACTED | Status::TROUBLED),
            OffBalance => self.add_to_next(id, Dice::setback(1)),
            DiscouragingWound => self.flip_destiny(self.field.sheet(id).side, id),
            Stunned => self.afflict(id, Condition::Staggered, 1),
            Stinger => self.add_to_next(id, Dice::difficulty(1)),
            BowledOver => {
                self.knock_down(id);
                self.strain(id, 1, Cause::Injury);
            }
            SlightlyDazed => self.afflict(id, Condition::Disoriented, Unit::ENCOUNTER),
            KnockedSenseless => self.afflict(id, Condition::Staggered, Unit::ENCOUNTER),
            HorrificInjury | GruesomeInjury => {
                self.lose_characteristic(id, injury == GruesomeInjury)
            }
            Blinded => self.field.refresh(id),
            BleedingOut => self.field.board.failing |= Set::of(id),
            TheEndIsNigh if !again => {
                self.field[id].scars.doom = round + 1;
                self.field.board.failing |= Set::of(id);
            }
            Dead => self.die(id),
            _ => {}
        }
    }

    fn lose_characteristic(&mut self, id: Id, for_good: bool) {
        let which = match self.roller.die(10) {
            1..=3 => Characteristic::Brawn,
            4..=6 => Characteristic::Agility,
            7 => Characteristic::Intellect,
            8 => Characteristic::Cunning,
            9 => Characteristic::Presence,
            _ => Characteristic::Willpower,
        };
        let unit = &mut self.field[id];
        let value = &mut unit.characteristics[which as usize];
        let lost = u8::from(*value > u8::from(for_good));
        *value -= lost;
        if !for_good {
            unit.scars.horrific[which as usize] += lost;
        }
        unit.status.set(Status::HINDERED);
        self.field.refresh(id);
    }

    /// Heals one injury of `severity`: the worst that is in force, if one is.
    pub(super) fn mend(&mut self, id: Id, severity: u8) {
        self.see(Event::Mended { who: id, severity });
        let unit = &mut self.field[id];
        unit.scars.remove(severity);
        if let Some(injury) = unit.scars.injuries().rfind(|injury| injury.severity() == severity) {
            unit.scars.active &= !(1 << injury as u32);
            match injury {
                Critical::HorrificInjury => {
                    let lost = std::mem::take(&mut unit.scars.horrific);
                    unit.characteristics
                        .iter_mut()
                        .zip(lost)
                        .for_each(|(value, lost)| *value += lost);
                }
                Critical::SlightlyDazed => unit.disoriented = 0,
                Critical::KnockedSenseless => unit.staggered = 0,
                _ => {}
            }
        }
        if !unit.scars.are_mortal() {
            self.field.board.failing -= Set::of(id);
        }
        self.field.refresh(id);
    }
}
