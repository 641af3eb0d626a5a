//! All that is fixed about one combatant, minion group or vehicle.

use super::effect::Talents;
use super::ground::Going;
use super::mode::Wielder;
use super::{Arm, Effect, Id, Mode, Opening, Orders, Set, Traits};
use crate::dice::Dice;
use crate::model::{
    Arc, Encounter, Entry, MedicalKit, Profile, Scenario, Seat, Start, Tactics, Vehicle,
};
use crate::rules::minion::{Shares, group_ranks};
use crate::rules::switches::{DefensiveStacks, OnOff, WoundCap};
use crate::rules::talent::{Gain, When};
use crate::rules::{Characteristic, Kind, Quality, RangeBand, Side, Skill, Switches};
use crate::text::{Word, same};

/// Indexes what differs between melee and ranged attacks.
pub const MELEE: usize = 1;
pub const RANGED: usize = 0;

const UNTRACKED: i32 = -1;

/// A combatant's or a vehicle's numbers.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub side: Side,
    pub kind: Kind,
    pub is_craft: bool,
    /// The first sheet with the same numbers; they share tactical answers.
    pub twin: u8,
    /// What takes the hits aimed at it: itself, or the vehicle it is aboard.
    pub body: Id,
    pub seat: Option<Seat>,
    /// Its whole side, and the other.
    pub allies: Set,
    pub enemies: Set,
    /// Itself, and all who are aboard with it.
    pub company: Set,
    /// The allies who would make much more of a Destiny Point.
    pub betters: Set,
    pub going: Going,
    pub opening: Opening,
    pub orders: Orders,
    pub size: u8,
    /// Whether its members share one total of wounds.
    pub pooled: bool,
    /// The wound or hull threshold of one member.
    pub shares: Shares,
    /// That of the whole group.
    pub threshold: i32,
    pub wound_cap: i32,
    /// Negative where strain is taken as wounds.
    pub strain_threshold: i32,
    pub characteristics: [u8; 6],
    skills: [u8; Skill::ALL.len()],
    pub soak: u8,
    /// Defence from armour and the like, of which only the best source counts.
    pub provided: [u8; 2],
    /// Defence from talents, which adds on top.
    pub increase: [u8; 2],
    pub silhouette: u8,
    pub traits: Traits,
    /// Talents that are not folded into `modes`, by when they work.
    effects: [Vec<Effect>; When::ALL.len()],
    pub force_dice: u8,
    pub arms: Vec<Arm>,
    /// For each fire arc, a bit for each weapon that bears on it.
    pub bearing: [u32; 4],
    /// Where the fight keeps the state of its first weapon.
    pub first_arm: usize,
    pub modes: Vec<Mode>,
    pub stimpacks: u8,
    pub repair_patches: u8,
    pub reloads: u8,
    pub medical_kit: MedicalKit,
    pub start: Start,
    /// Whether it has more to think about on its turn than attacking.
    pub busy: bool,
    /// Whether it is on foot and has a mind of its own, so that it follows scripts.
    pub scripted: bool,
    /// Whether any weapon it carries has Defensive or Deflection.
    pub shielded: bool,
    /// A rough measure of its best weapon in its hands.
    pub punch: i32,
    /// Whether that is for melee.
    pub brawler: bool,
    /// The furthest that its weapons reach, grenades aside.
    pub reach: RangeBand,
    /// The gap within which it looks for a target first, and whether it shoots from there.
    pub sight: u8,
    pub shoots: bool,
    /// Whether any weapon it carries has Blast.
    pub blasts: bool,
    /// Whether it carries stimpacks or patches, or is trained to treat wounds.
    pub healer: bool,
    /// Whether it heals at some other point than half the threshold.
    pub attentive: bool,
    /// Whether it has a better use for a Destiny Point than an upgrade.
    pub saves_destiny: bool,
    /// The strain that it does not spend on anything but staying up.
    pub strain_reserve: i32,
}

impl Sheet {
    fn blank(
        id: Id,
        side: Side,
        size: u16,
        threshold: u16,
        pooled: bool,
        rules: &Switches,
    ) -> Self {
        let shares = Shares::new(threshold, rules);
        let wound_cap = match rules.wound_cap {
            _ if pooled => shares.felling(size.into()),
            WoundCap::Double => 2 * shares.each,
            WoundCap::Triple => 3 * shares.each,
        };
        Self {
            side,
            kind: Kind::Rival,
            is_craft: false,
            twin: id as u8,
            body: id,
            seat: None,
            allies: Set::EMPTY,
            enemies: Set::EMPTY,
            company: Set::EMPTY,
            betters: Set::EMPTY,
            going: Going::default(),
            orders: Orders::default(),
            size: size as u8,
            pooled,
            shares,
            threshold: shares.each * i32::from(size),
            wound_cap,
            strain_threshold: UNTRACKED,
            characteristics: [0; 6],
            skills: [0; _],
            soak: 0,
            provided: [0; 2],
            increase: [0; 2],
            silhouette: 1,
            traits: Traits::default(),
            effects: Default::default(),
            force_dice: 0,
            arms: Vec::new(),
            bearing: [0; 4],
            first_arm: 0,
            modes: Vec::new(),
            stimpacks: 0,
            repair_patches: 0,
            reloads: 0,
            medical_kit: MedicalKit::None,
            start: Start::default(),
            busy: false,
            scripted: false,
            opening: Opening::Placed(0),
            shielded: false,
            punch: 0,
            brawler: false,
            reach: RangeBand::Engaged,
            sight: 0,
            shoots: false,
            blasts: false,
            healer: false,
            attentive: false,
            saves_destiny: false,
            strain_reserve: 0,
        }
    }

    /// The sheet of a vehicle, or with `pooled` of a squadron of `ships`.
    pub fn craft(
        id: Id,
        side: Side,
        vehicle: &Vehicle,
        ships: u16,
        pooled: bool,
        scenario: &Scenario,
    ) -> Self {
        Self {
            is_craft: true,
            strain_threshold: vehicle.system_strain.max(1).into(),
            soak: vehicle.armor,
            silhouette: vehicle.silhouette,
            arms: vehicle
                .weapons
                .iter()
                .map(|weapon| Arm::new(weapon, 0, true, scenario.ruleset))
                .collect(),
            start: Start {
                wounds: vehicle.start_hull_trauma,
                strain: vehicle.start_system_strain,
                ..Start::default()
            },
            ..Self::blank(id, side, ships, vehicle.hull, pooled, &scenario.rules)
        }
    }

    /// The sheet of one copy of `entry`. Crew are given their vehicle's place and sheet.
    pub fn person(
        (id, side, size): (Id, Side, u16),
        entry: &Entry,
        orders: Orders,
        aboard: Option<(Id, &Sheet, Seat)>,
        (scenario, encounter): (&Scenario, &Encounter),
    ) -> Self {
        let (profile, rules) = (&entry.profile, &scenario.rules);
        let chooses = orders.tactics != Tactics::Basic;
        let mut talents =
            Talents::of(profile, &scenario.talents, group_ranks(size as u8, rules), chooses);
        let mut sheet = Self {
            kind: profile.kind,
            body: aboard.map_or(id, |(craft, ..)| craft),
            seat: aboard.map(|(.., seat)| seat),
            orders,
            strain_threshold: strain_threshold(profile, rules),
            characteristics: profile.characteristics,
            soak: profile.soak.saturating_add(talents.traits[Gain::Soak]),
            silhouette: talents.silhouette.unwrap_or(profile.silhouette),
            force_dice: talents.force_dice,
            stimpacks: profile.stimpacks,
            repair_patches: profile.repair_patches,
            reloads: profile.reloads,
            medical_kit: profile.medical_kit,
            start: entry.start.clone(),
            ..Self::blank(id, side, size, profile.wounds, profile.kind == Kind::Minion, rules)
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
        let pair = if aboard.is_none() { sheet.arm(profile, &talents, scenario) } else { None };

        let wielder = Wielder {
            sheet: &sheet,
            fixed: &fixed,
            environment: &encounter.environment,
            ruleset: scenario.ruleset,
        };
        let mut modes =
            wielder.modes(sheet.body, aboard.map_or(&sheet.arms, |(_, craft, _)| &craft.arms));
        modes.extend(pair.map(|pair| wielder.pair(id, &sheet.arms, pair)));
        sheet.modes = modes;
        sheet.sum_up(aboard.map(|_| encounter.scale));
        sheet
    }

    /// Gives it its weapons, and finds the pair that it can use together.
    fn arm(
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
        self.soak =
            self.soak.saturating_add(if enhanced == Characteristic::Brawn { enhance } else { 0 });

        let value = |which: Characteristic| self.characteristics[which as usize];
        let brawn = value(Characteristic::Brawn);
        let mut arms: Vec<Arm> =
            profile.weapons.iter().map(|w| Arm::new(w, brawn, false, scenario.ruleset)).collect();
        for arm in &mut arms {
            let forms = talents
                .forms
                .iter()
                .filter(|&&(skill, _)| skill == arm.skill)
                .map(|&(_, form)| form);
            arm.characteristic =
                forms.fold(arm.characteristic, |a, b| if value(b) > value(a) { b } else { a });
        }
        let place =
            |name: &String| profile.weapons.iter().position(|weapon| same(&weapon.name, name));
        let mut pair = profile.two_weapons.as_ref().and_then(|[a, b]| Some([place(a)?, place(b)?]));
        if let Some([first, second]) = pair.as_mut().filter(|[first, second]| first == second) {
            *second = arms.len();
            arms.push(Arm { listed: false, ..arms[*first].clone() });
        }
        // A stat block's own numbers for a power come as a Discipline weapon, and take its place.
        let own_power = arms.iter().any(|arm| arm.skill == Skill::Discipline);
        if self.traits.has(Gain::Unleash) && self.force_dice > 0 && !own_power {
            arms.push(Arm::power(
                "Force Unleash",
                value(Characteristic::Willpower),
                Some(4),
                (2, 2),
            ));
        }
        if self.traits.has(Gain::Move) && self.force_dice > 0 {
            arms.push(Arm::power("Force Move (small object)", 5, None, (1, 0)));
            arms.push(Arm::power("Force Move (person-sized object)", 10, None, (2, 1)));
        }
        arms.push(Arm::unarmed(brawn, scenario.ruleset));
        self.arms = arms;
        pair
    }

    /// Numbers its weapons and its talents' counters from `arms` and `counters` on.
    pub fn number(&mut self, arms: &mut usize, counters: &mut usize) {
        for (place, arm) in self.arms.iter().enumerate() {
            Arc::ALL
                .iter()
                .for_each(|&arc| self.bearing[arc as usize] |= u32::from(arm.bears(arc)) << place);
        }
        self.first_arm = *arms;
        *arms += self.arms.len();
        for effect in self.effects.iter_mut().flatten().filter(|effect| effect.per.is_some()) {
            effect.counter = *counters;
            *counters += 1;
        }
    }

    #[inline]
    pub fn tracks_strain(&self) -> bool {
        self.strain_threshold >= 0
    }

    #[inline]
    pub fn effects(&self, when: When) -> &[Effect] {
        &self.effects[when as usize]
    }

    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().flatten()
    }

    pub fn is_group_skill(&self, skill: Skill) -> bool {
        self.pooled && self.skills[skill as usize] > 0
    }

    /// Its ranks in `skill`, given its group's.
    #[inline]
    pub fn ranks(&self, skill: Skill, group_ranks: u8) -> u8 {
        self.skills[skill as usize] * if self.pooled { group_ranks } else { 1 }
    }

    /// The difficulty that Cumbersome and Unwieldy add for these `characteristics`.
    pub fn handling(&self, arm: &Arm, characteristics: &[u8; 6]) -> u8 {
        let cumbersome = arm.rating(Quality::Cumbersome);
        let cumbersome = cumbersome.saturating_sub(self.traits[Gain::Burly]).max(cumbersome.min(1));
        let lacking = |needed: u8, which: Characteristic| {
            needed.saturating_sub(characteristics[which as usize])
        };
        let both = lacking(cumbersome, Characteristic::Brawn)
            .saturating_add(lacking(arm.rating(Quality::Unwieldy), Characteristic::Agility));
        both.min(Dice::MOST)
    }

    /// The defence that its weapons add, leaving out those in `lost`.
    pub fn weapon_defense(&self, lost: u32, rules: &Switches) -> [u8; 2] {
        let total = |quality| {
            let kept = self.arms.iter().enumerate().filter(|(place, _)| lost >> place & 1 == 0);
            let ratings = kept.map(|(_, arm)| arm.rating(quality));
            match rules.defensive_stacks {
                DefensiveStacks::Yes => ratings.fold(0, u8::saturating_add),
                DefensiveStacks::BestWeapon => ratings.max().unwrap_or(0),
            }
        };
        [total(Quality::Deflection), total(Quality::Defensive)]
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
