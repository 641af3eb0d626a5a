//! Working out a sheet from a profile.

use super::mode::Mode;
use super::sheet::{InitiativeRoll, MELEE, Movement, RANGED, Sheet};
use super::stats::{Stats, UNTRACKED};
use super::vehicle::VehicleSheet;
use super::weapon::WeaponSheet;
use super::wielder::Wielder;
use crate::game::set::{Id, Set};
use crate::game::talents::effect::{Effect, Traits};
use crate::game::talents::taken::Talents;
use crate::model::{Encounter, Entry, MedicalKit, Profile, Scenario, Seat, Tactics};
use crate::players::orders::Orders;
use crate::rules::minion::group_ranks;
use crate::rules::switches::OnOff;
use crate::rules::talent::{Gain, When};
use crate::rules::{Characteristic, Kind, Quality, RangeBand, Scale, Side, Skill, Switches};
use crate::text::{Word, same};

impl Sheet {
    /// The sheet of one copy of `entry`. Crew are given their vehicle's.
    pub fn person(
        (id, side, size): (Id, Side, u16),
        entry: &Entry,
        orders: Orders,
        aboard: Option<(&VehicleSheet, Seat)>,
        (scenario, encounter): (&Scenario, &Encounter),
    ) -> Self {
        let (profile, rules) = (&entry.profile, &scenario.rules);
        let chooses = orders.tactics != Tactics::Basic;
        let mut talents =
            Talents::of(profile, &scenario.definitions(), group_ranks(size as u8, rules), chooses);
        let stats = Stats {
            company: aboard.map_or(Set::of(id), |(vehicle, _)| vehicle.company),
            strain_threshold: strain_threshold(profile, rules),
            soak: profile.soak.saturating_add(talents.traits[Gain::Soak]),
            silhouette: talents.silhouette.unwrap_or(profile.silhouette),
            is_droid: talents.traits.has(Gain::Droid),
            cortosis: talents.traits.has(Gain::Cortosis),
            ..Stats::new(id, side, size, profile.wounds, profile.kind == Kind::Minion, rules)
        };
        let mut sheet = Self {
            stats,
            kind: profile.kind,
            body: aboard.map_or(id, |(vehicle, _)| vehicle.id),
            seat: aboard.map(|(_, seat)| seat),
            allies: Set::EMPTY,
            enemies: Set::EMPTY,
            movement: Movement::default(),
            initiative: InitiativeRoll::Placed(0),
            characteristics: profile.characteristics,
            skills: [0; _],
            provided: [0; 2],
            increase: [0; 2],
            traits: Traits::default(),
            effects: Default::default(),
            force_dice: talents.force_dice,
            modes: Vec::new(),
            stimpacks: profile.stimpacks,
            repair_patches: profile.repair_patches,
            reloads: profile.reloads,
            medical_kit: profile.medical_kit,
            start: entry.start.clone(),
            shielded: false,
            orders,
            better_shots: Set::EMPTY,
            has_other_options: false,
            scripted: false,
            strength: 0,
            brawler: false,
            reach: RangeBand::Engaged,
            search_gap: 0,
            shoots: false,
            blasts: false,
            healer: false,
            heals_early: false,
            saves_destiny: false,
            strain_reserve: 0,
        };
        for (&skill, &rank) in &profile.skills {
            sheet.skills[skill as usize] = if sheet.pooled { 1 } else { rank };
        }
        for (kind, gain, listed) in [
            (MELEE, Gain::MeleeDefense, profile.melee_defense),
            (RANGED, Gain::RangedDefense, profile.ranged_defense),
        ] {
            sheet.provided[kind] = listed.saturating_sub(talents.on_sheet[gain]);
            sheet.increase[kind] = talents.traits[gain];
        }
        sheet.traits = std::mem::take(&mut talents.traits);
        let (fixed, effects): (Vec<_>, Vec<_>) =
            talents.effects.drain(..).partition(Effect::is_fixed);
        for effect in effects.into_iter().filter(|effect| chooses || !effect.chosen) {
            sheet.effects[effect.when as usize].push(effect);
        }
        let pair = if aboard.is_none() { sheet.equip(profile, &talents, scenario) } else { None };

        let wielder = Wielder {
            sheet: &sheet,
            fixed: &fixed,
            environment: &encounter.environment,
            ruleset: scenario.ruleset,
        };
        let mut modes = wielder
            .modes(sheet.body, aboard.map_or(&sheet.weapons, |(vehicle, _)| &vehicle.weapons));
        modes.extend(pair.map(|pair| wielder.pair(id, &sheet.weapons, pair)));
        modes.iter_mut().enumerate().for_each(|(place, mode)| mode.place = place);
        sheet.modes = modes;
        sheet.sum_up(aboard.map(|_| encounter.scale));
        sheet
    }

    /// Gives it its weapons, and finds the pair that it can use together.
    fn equip(
        &mut self,
        profile: &Profile,
        talents: &Talents,
        scenario: &Scenario,
    ) -> Option<[usize; 2]> {
        let main = profile.weapons.first().map_or(Characteristic::Brawn, |w| {
            w.characteristic.unwrap_or(w.skill.characteristic())
        });
        let enhanced = if main == Characteristic::Agility { main } else { Characteristic::Brawn };
        let enhance = self.traits[Gain::Enhance]
            .min(6u8.saturating_sub(self.characteristics[enhanced as usize]));
        self.characteristics[enhanced as usize] += enhance;
        self.stats.soak =
            self.soak.saturating_add(if enhanced == Characteristic::Brawn { enhance } else { 0 });

        let value = |which: Characteristic| self.characteristics[which as usize];
        let brawn = value(Characteristic::Brawn);
        let mut weapons: Vec<WeaponSheet> = profile
            .weapons
            .iter()
            .map(|w| WeaponSheet::new(w, brawn, false, scenario.ruleset))
            .collect();
        for weapon in &mut weapons {
            let forms = talents
                .forms
                .iter()
                .filter(|&&(skill, _)| skill == weapon.skill)
                .map(|&(_, form)| form);
            weapon.characteristic =
                forms.fold(weapon.characteristic, |a, b| if value(b) > value(a) { b } else { a });
        }
        let place =
            |name: &String| profile.weapons.iter().position(|listed| same(&listed.name, name));
        let mut pair = profile.two_weapons.as_ref().and_then(|[a, b]| Some([place(a)?, place(b)?]));
        if let Some([first, second]) = pair.as_mut().filter(|[first, second]| first == second) {
            *second = weapons.len();
            weapons.push(WeaponSheet { listed: false, ..weapons[*first].clone() });
        }
        // A stat block's own numbers for a power come as a Discipline weapon, and take its place.
        let own_power = weapons.iter().any(|weapon| weapon.skill == Skill::Discipline);
        if self.traits.has(Gain::Unleash) && self.force_dice > 0 && !own_power {
            weapons.push(WeaponSheet::power(
                "Force Unleash",
                value(Characteristic::Willpower),
                Some(4),
                (2, 2),
            ));
        }
        if self.traits.has(Gain::Move) && self.force_dice > 0 {
            weapons.push(WeaponSheet::power("Force Move (small object)", 5, None, (1, 0)));
            weapons.push(WeaponSheet::power("Force Move (person-sized object)", 10, None, (2, 1)));
        }
        weapons.push(WeaponSheet::unarmed(brawn, scenario.ruleset));
        self.stats.weapons = weapons;
        pair
    }

    /// Crew are given the scale that they are `flying` at.
    pub fn sum_up(&mut self, flying: Option<Scale>) {
        let deeds = When::ALL.iter().any(|&when| when.is_deed() && !self.effects(when).is_empty());
        self.has_other_options = deeds || self.orders.may_give_up();
        self.scripted = flying.is_none() && !self.orders.is_basic();
        self.shielded = self.weapons.iter().any(|weapon| {
            weapon.rating(Quality::Defensive).max(weapon.rating(Quality::Deflection)) > 0
        });
        let strength = |mode: &&Mode| {
            let dice = self.characteristics[mode.characteristic as usize]
                + mode.ranks(self.size.min(6) - 1);
            i32::from(mode.strike.damage + mode.strike.pierce.min(5)) * i32::from(dice + 2)
        };
        let best = self.modes.iter().filter(|mode| !mode.thrown).max_by_key(strength);
        (self.strength, self.brawler) =
            best.map_or((0, false), |mode| (strength(&mode), mode.melee));
        self.reach = self
            .modes
            .iter()
            .filter(|mode| !mode.thrown)
            .map(|mode| mode.reach)
            .max()
            .unwrap_or(RangeBand::Engaged);
        let search_gap = match (flying, self.reach) {
            _ if self.brawler => None,
            (None, RangeBand::Engaged) => None,
            (None, RangeBand::Extreme) | (Some(Scale::Personal), _) => Some(u8::MAX),
            (scale, reach) => Some(scale.unwrap_or(Scale::Personal).gap(reach)),
        };
        (self.search_gap, self.shoots) = (search_gap.unwrap_or(0), search_gap.is_some());
        self.blasts = self.modes.iter().any(|mode| mode.strike.qualities.has(Quality::Blast));
        self.healer = self.stimpacks.max(self.repair_patches).max(self.ranks(Skill::Medicine, 0))
            > 0
            || (self.medical_kit != MedicalKit::None && !self.pooled);
        self.heals_early = self.orders.is_ruthless() || self.orders.heal_at.is_some();
        self.saves_destiny = self.effects(When::Hitting).iter().any(|effect| effect.destiny);
        let parry =
            self.effects(When::Struck).iter().map(|effect| effect.strain).max().unwrap_or(0);
        self.strain_reserve = i32::from(parry)
            + match self.tracks_strain() {
                false => 6,
                true if self.orders.is_ruthless() => 2,
                true => 4,
            };
    }
}

fn strain_threshold(profile: &Profile, rules: &Switches) -> i32 {
    let tracked = match profile.kind {
        Kind::Minion => false,
        Kind::Rival => rules.rival_strain == OnOff::On,
        Kind::Pc | Kind::Nemesis => true,
    };
    // A rival's block seldom gives one; the usual sum for a character stands in.
    let usual = 10 + u16::from(profile.characteristic(Characteristic::Willpower));
    if tracked { profile.strain.unwrap_or(usual).into() } else { UNTRACKED }
}
