//! Rolling critical injuries, and what each does.

use crate::dice::{Dice, Roller};
use crate::game::event::{Cause, Condition, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::state::combatant::Combatant;
use crate::game::state::history::Mark;
use crate::hint::rarely;
use crate::rules::switches::{CritMerge, YesNo};
use crate::rules::talent::{Trait, When};
use crate::rules::{Characteristic, Critical, Status};

/// What a hit brings to the critical table.
#[derive(Clone, Copy, Debug, Default)]
pub struct CriticalRoll {
    /// How often the critical rating was paid.
    pub payments: i16,
    /// Vicious, Lethal Blows and the like.
    pub bonus: i32,
    /// A disruptor's: never milder than Crippled.
    pub maims: bool,
}

impl Field<'_> {
    /// What critical injuries add to a check with `characteristic`.
    pub fn injury_dice(&self, id: Id, characteristic: Characteristic) -> Dice {
        use Characteristic::*;
        let combatant = &self[id];
        let ignoring = match characteristic {
            Brawn | Agility => Status::Fortitude,
            Intellect | Cunning => Status::Focus,
            Willpower | Presence => Status::Nerve,
        };
        if combatant.injuries.in_force.is_empty() || combatant.status.contains(ignoring) {
            return Dice::NONE;
        }
        let has = |injury| u8::from(combatant.injuries.has(injury));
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
        if rarely(self[id].injuries.has(Critical::ScatteredSenses)) {
            dice.without_boost()
        } else {
            dice
        }
    }
}

impl Field<'_> {
    /// What `id`'s earlier injuries and its talents add to a roll for another.
    pub fn injury_bonus(&self, id: Id) -> i32 {
        10 * i32::from(self[id].injuries.all.count)
            - i32::from(self.sheet(id).traits[Trait::Durable])
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// The injury that was paid for, then the `free` one for passing the threshold. Tells whether
    /// one was Overpowered.
    #[inline(never)]
    pub(in crate::game) fn roll_injuries(
        &mut self,
        id: Id,
        critical: CriticalRoll,
        free: bool,
    ) -> bool {
        let rules = &self.field.setup.rules;
        let extra = i32::from(rules.threshold_crit_extra.0.unwrap_or(0));
        let paid = critical.bonus + 10 * i32::from(critical.payments - 1);
        if critical.payments > 0 && free && rules.threshold_crit_merge == CritMerge::Merged {
            return self.roll_injury(id, paid + 10 + extra, critical.maims, false);
        }
        let carried = rules.threshold_crit_bonus == YesNo::Yes;
        let first = critical.payments > 0 && self.roll_injury(id, paid, critical.maims, false);
        let second = free
            && self.roll_injury(
                id,
                critical.bonus * i32::from(carried) + extra,
                critical.maims && carried,
                true,
            );
        first | second
    }

    /// One roll on the table with `bonus`. Tells whether it was Overpowered.
    pub(in crate::game) fn roll_injury(
        &mut self,
        id: Id,
        bonus: i32,
        maims: bool,
        free: bool,
    ) -> bool {
        let (injuries, sheet) = (self.field[id].injuries, self.field.sheet(id));
        if self.field[id].marks.contains(Mark::Dead) {
            return false;
        }
        let bonus = bonus + self.field.injury_bonus(id);
        let mildest = if maims { Critical::Crippled } else { Critical::MinorNick };
        let (roll, bonus, injury) = loop {
            let mut rolled = Some((self.roller.die(100), bonus));
            if let Some((roll, _)) = rolled.filter(|_| sheet.reacts_at.contains(When::Injured)) {
                rolled = self.react_to_injury(id, roll, bonus);
            }
            let Some((roll, bonus)) = rolled else { return false };
            let injury = Critical::rolled(i32::from(roll) + bonus).max(mildest);
            // Whoever is bleeding out already rolls that result again.
            if !(injury == Critical::BleedingOut && injuries.has(injury)) {
                break (roll, bonus, injury);
            }
        };
        self.see(Event::Injury { who: id, roll, bonus, injury, free });
        self.field[id].injuries.all.add(injury.severity());
        self.suffer(id, injury);
        injury == Critical::Overpowered
    }

    /// The effect of `injury`. Those not named here are read from the scars where they apply.
    pub(in crate::game) fn suffer(&mut self, id: Id, injury: Critical) {
        use Critical::*;
        let (round, combatant) = (self.field.board.round, &mut self.field[id]);
        let again = combatant.injuries.has(injury);
        combatant.put_in_force(injury);
        match injury {
            MinorNick => self.strain(id, 1, Cause::Injury),
            SlowedDown => self.field.board.slowed |= Set::of(id),
            SuddenJolt => self.drop_weapons(id, true),
            Distracted => {
                self.field[id].status |= Status::Distracted;
                self.field[id].needs_upkeep = true;
            }
            OffBalance => self.add_to_next(id, Dice::setback(1)),
            DiscouragingWound => self.flip_destiny(self.field.sheet(id).side, id),
            Stunned => self.afflict(id, Condition::Staggered, 1),
            Stinger => self.add_to_next(id, Dice::difficulty(1)),
            BowledOver => {
                self.knock_down(id);
                self.strain(id, 1, Cause::Injury);
            }
            SlightlyDazed => self.afflict(id, Condition::Disoriented, Combatant::ENCOUNTER),
            KnockedSenseless => self.afflict(id, Condition::Staggered, Combatant::ENCOUNTER),
            HorrificInjury | GruesomeInjury => {
                self.lose_characteristic(id, injury == GruesomeInjury)
            }
            Blinded => self.field.refresh(id),
            BleedingOut => self.field.board.dying |= Set::of(id),
            TheEndIsNigh if !again => {
                self.field[id].injuries.last_round = round + 1;
                self.field.board.dying |= Set::of(id);
            }
            Dead => self.die(id),
            _ => {}
        }
    }

    pub(in crate::game) fn lose_characteristic(&mut self, id: Id, for_good: bool) {
        let which = match self.roller.die(10) {
            1..=3 => Characteristic::Brawn,
            4..=6 => Characteristic::Agility,
            7 => Characteristic::Intellect,
            8 => Characteristic::Cunning,
            9 => Characteristic::Presence,
            _ => Characteristic::Willpower,
        };
        let combatant = &mut self.field[id];
        let least = u8::from(for_good) + combatant.raised[which as usize];
        let value = &mut combatant.characteristics[which as usize];
        let lost = u8::from(*value > least);
        *value -= lost;
        if !for_good {
            combatant.injuries.horrific[which as usize] += lost;
        }
        combatant.needs_extra_dice = true;
        self.field.refresh(id);
    }

    /// Heals one injury of `severity`: the worst that is in force, if one is.
    pub(in crate::game) fn mend(&mut self, id: Id, severity: u8) {
        self.see(Event::Mended { who: id, severity });
        let combatant = &mut self.field[id];
        combatant.injuries.all.remove(severity);
        if let Some(injury) =
            combatant.injuries.in_force.iter().rfind(|injury| injury.severity() == severity)
        {
            combatant.injuries.in_force -= injury;
            match injury {
                Critical::HorrificInjury => {
                    let lost = std::mem::take(&mut combatant.injuries.horrific);
                    combatant
                        .characteristics
                        .iter_mut()
                        .zip(lost)
                        .for_each(|(value, lost)| *value += lost);
                }
                Critical::SlightlyDazed => combatant.disoriented = 0,
                Critical::KnockedSenseless => combatant.staggered = 0,
                _ => {}
            }
        }
        if !combatant.injuries.are_mortal() {
            self.field.board.dying -= Set::of(id);
        }
        self.field.refresh(id);
    }
}
