//! Flames, bad air, bleeding and falling.

use crate::dice::{Dice, Roller};
use crate::game::event::{Cause, Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::setup::Setup;
use crate::game::setup::sheet::Sheet;
use crate::game::setup::stats::Stats;
use crate::game::state::Board;
use crate::model::{Air, Environment, Water};
use crate::rules::switches::Soaking;
use crate::rules::talent::Trait;
use crate::rules::vehicle::CriticalHit;
use crate::rules::{Characteristic, Critical, Kind, RangeBand, Side, Skill, Status};

/// The largest silhouette that a crate, a doorway or a low wall hides.
const LARGEST_IN_COVER: u8 = 2;

impl Setup {
    #[inline]
    pub fn has_cover_for(&self, who: &Stats) -> bool {
        (self.environment.cover > 0) & (who.silhouette <= LARGEST_IN_COVER)
    }

    pub(in crate::game) fn water_for(&self, sheet: &Sheet) -> Water {
        let water = self.environment.water;
        let above = sheet.traits.has(Trait::Flight) && water != Water::Under;
        if above || sheet.traits.has(Trait::Aquatic) { Water::None } else { water }
    }

    /// What `sheet` has to breathe in the open, and whether it can hold its breath at first.
    pub fn air_for(&self, sheet: &Sheet) -> (Air, bool) {
        match self.environment.air {
            Air::Breathable if self.water_for(sheet) == Water::Under => (Air::Suffocating, true),
            air => (air, air == Air::Vacuum),
        }
    }
}

pub fn is_hazardous(environment: &Environment) -> bool {
    environment.fire > 0 || environment.air != Air::Breathable || environment.water == Water::Under
}

/// The wounds a round from a fire aboard; the rules leave the figure to the game master.
const SHIP_FIRE: u8 = 2;

impl Field<'_> {
    /// Whether anything wears `id` down round by round: blood loss, flames, or where it is.
    #[inline]
    pub fn suffers_each_round(&self, id: Id) -> bool {
        let (combatant, body) = (&self[id], self.sheet(id).body);
        combatant.injuries.has(Critical::BleedingOut)
            || combatant.burning > 0
            || self.setup.hazardous
            || (body != id && self.endangers_crew(body))
    }

    /// Whether there is a drop for `id` to go over.
    pub fn can_fall(&self, id: Id) -> bool {
        self.setup.environment.ledge.is_some()
            && !self.is_vehicle(id)
            && !self.sheet(id).traits.has(Trait::Flight)
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// What `id` suffers as its turn begins, or each round if it has no turn.
    pub(in crate::game) fn suffer_round(&mut self, id: Id) {
        let (setup, sheet) = (self.field.setup, self.field.sheet(id));
        if self.field[id].injuries.has(Critical::BleedingOut) {
            self.bleed(id);
        }
        if self.field[id].burning > 0 {
            self.field[id].burning -= 1;
            let soak =
                if setup.rules.burn_soak == Soaking::Soaked { self.field[id].soak } else { 0 };
            let wounds = i32::from(self.field[id].burn_damage - soak);
            if wounds > 0 {
                self.wound(id, wounds, Cause::Fire);
            }
        }
        let (fire, air) = self.surroundings(id);
        if fire > 0 && !sheet.traits.has(Trait::Fireproof) {
            self.wound_each(id, fire.into(), Cause::Fire);
        }
        if let Some((air, rounds)) = air.filter(|_| !sheet.traits.has(Trait::Sealed)) {
            self.choke(id, air, rounds);
        }
    }

    /// The fire around `id`, and any bad air with the rounds for which its breath has been spent.
    fn surroundings(&self, id: Id) -> (u8, Option<(Air, i16)>) {
        let (setup, sheet, round) =
            (self.field.setup, self.field.sheet(id), i16::from(self.field.board.round));
        let breath = i16::from(self.field[id].characteristics[Characteristic::Brawn as usize]);
        if sheet.body != id {
            let airless = round + 1 - i16::from(self.field.vehicle(sheet.body).airless_from);
            let fire = SHIP_FIRE * u8::from(self.field.suffers(sheet.body, CriticalHit::Fire));
            return (fire, (airless > 0).then_some((Air::Vacuum, airless - breath)));
        }
        let (air, held) = setup.air_for(sheet);
        (
            setup.environment.fire,
            (air != Air::Breathable).then_some((air, round - breath * i16::from(held))),
        )
    }

    /// A hazard wounds every member of a group.
    fn wound_each(&mut self, id: Id, wounds: i32, cause: Cause) {
        self.wound(id, wounds * i32::from(self.field[id].alive.max(1)), cause);
    }

    fn choke(&mut self, id: Id, air: Air, breathless_rounds: i16) {
        let sheet = self.field.sheet(id);
        let tracked = sheet.tracks_strain();
        let past = [
            air == Air::Vacuum && self.field.wounds_left(id) < 0,
            breathless_rounds > 0 && tracked && self.field.strain_left(id) < 0,
        ];
        let harm = if sheet.traits.has(Trait::Trance) { 1 } else { 3 };
        if air == Air::Vacuum {
            self.wound_each(id, harm, Cause::Air);
        }
        if breathless_rounds > 0 {
            self.strain(id, harm * i32::from(self.field[id].alive.max(1)), Cause::Air);
        }
        for _ in past.into_iter().filter(|&past| past && !sheet.pooled) {
            self.roll_injury(id, 0, false, true);
        }
    }

    fn bleed(&mut self, id: Id) {
        self.wound(id, 1, Cause::Injury);
        self.strain(id, 1, Cause::Injury);
    }

    /// As a round ends: those who had no turn still bleed, burn and choke, and the doomed die.
    pub(in crate::game) fn bleed_and_die(&mut self) {
        let Board { standing, pending, acted_this_round, dying, round, .. } = self.field.board;
        let setup = self.field.setup;
        let everyone = setup.sides[Side::Party] | setup.sides[Side::Adversaries];
        for id in everyone - standing - pending - acted_this_round {
            if !self.field.suffers_each_round(id) {
                continue;
            }
            let (fire, air) = self.surroundings(id);
            let at_risk =
                self.field[id].injuries.has(Critical::BleedingOut) || fire > 0 || air.is_some();
            let matters =
                matches!(self.field.sheet(id).kind, Kind::Pc | Kind::Nemesis) || dying.has(id);
            if at_risk && matters && !self.field[id].is_dead_or_gone() {
                self.see(Event::Upkeep { who: id });
                self.suffer_round(id);
            }
        }
        for id in self.field.board.dying - pending {
            let injuries = self.field[id].injuries;
            if injuries.has(Critical::TheEndIsNigh) && round >= injuries.last_round {
                self.see(Event::Upkeep { who: id });
                self.die(id);
            }
        }
    }

    /// `id` goes over the edge. If it can still fight, it does so from where it lands, prone.
    pub(in crate::game) fn fall_from_ledge(&mut self, id: Id) {
        let Some(height) = self.field.setup.environment.ledge else { return };
        let skill = self.field.better_skill(id, [Skill::Athletics, Skill::Coordination]);
        let rolled = self.check(id, Occasion::Falling, skill, Dice::difficulty(2));
        let height = height.max(RangeBand::Short) as usize - usize::from(rolled.triumph > 0);
        let (damage, strain, critical) =
            [(0, 0, 0), (10, 10, 0), (30, 20, 0), (0, 30, 50), (0, 40, 75)][height];
        let softer = i32::from(self.field.sheet(id).traits[Trait::SoftFall]);
        let (damage, strain) = (damage - softer, strain - softer);
        self.field.disengage(id);
        self.field[id].status -= Status::InCover;
        self.knock_down(id);
        let left = self.field.wounds_left(id);
        let wounds = damage - i32::from(rolled.success.max(0)) - i32::from(self.field[id].soak);
        match (critical, self.field.sheet(id).pooled) {
            (0, _) if wounds > 0 => self.wound(id, wounds, Cause::Fall),
            (0, _) => {}
            // One of a group goes over, and is out.
            (_, true) => return self.remove_members(id, 1),
            (bonus, false) => {
                self.add_wounds(id, (left + 1).max(0), Cause::Fall);
                self.roll_injury(id, bonus, false, true);
            }
        }
        self.strain(id, strain - i32::from(rolled.advantage.max(0)), Cause::Fall);
    }
}
