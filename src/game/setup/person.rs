//! Working out a sheet from a profile.

use super::agreements::Agreements;
use super::fielded::Fielded;
use super::sheet::{InitiativeRoll, MELEE, Movement, RANGED, Sheet};
use super::stats::{Stats, UNTRACKED};
use super::vehicle::VehicleSheet;
use super::weapon::WeaponSheet;
use super::wielder::Wielder;
use crate::game::set::{Id, Set};
use crate::game::talents::effect::{Effect, Traits};
use crate::game::talents::linking::link_marks;
use crate::game::talents::taken::Talents;
use crate::model::{Encounter, Profile, Scenario, Seat, Start};
use crate::rules::minion::group_ranks;
use crate::rules::talent::{Protection, Trait};
use crate::rules::{Characteristic, Kind, Quality, Side, Switches};
use crate::text::same;

/// The tactics keep a mode's place in a byte, and weapons take up to half of those.
const MOST_FORMS: usize = 128;

impl Sheet {
    /// The sheet of one copy of `entry`. Crew are given their vehicle's.
    pub fn person(
        id: Id,
        one: &Fielded,
        agreed: &dyn Agreements,
        aboard: Option<(&VehicleSheet, Seat)>,
        (scenario, encounter): (&Scenario, &Encounter),
    ) -> Self {
        let Fielded { side, entry, size, start, .. } = *one;
        let (chosen, _) = entry.profile.with_choices(&scenario.definitions());
        let (profile, rules) = (&*chosen, &scenario.rules);
        let commits = |dice| agreed.dice_to_commit(side, entry, dice);
        let mut talents = Talents::of(
            profile,
            &scenario.definitions(),
            group_ranks(size as u8, rules),
            &start.committed,
            commits,
        );
        let stats = Stats {
            company: aboard.map_or(Set::of(id), |(vehicle, _)| vehicle.company),
            strain_threshold: strain_threshold(profile, rules),
            soak: profile.soak.saturating_add(talents.traits[Protection::Soak]),
            silhouette: talents.silhouette.unwrap_or(profile.silhouette),
            is_droid: talents.traits.has(Trait::Droid),
            cortosis: talents.traits.has(Trait::Cortosis),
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
            reactions: Vec::new(),
            set_off: Vec::new(),
            reacts_at: Default::default(),
            moments: Default::default(),
            force: std::mem::take(&mut talents.force),
            modes: Vec::new(),
            stimpacks: profile.stimpacks,
            repair_patches: profile.repair_patches,
            reloads: profile.reloads,
            medical_kit: profile.medical_kit,
            start: start_in(one, scenario, encounter),
            shielded: false,
            tracks_hands: agreed.tracks_hands(side, entry),
        };
        for (&skill, &rank) in &profile.skills {
            sheet.skills[skill as usize] = if sheet.pooled { 1 } else { rank };
        }
        for (kind, gain, listed) in [
            (MELEE, Protection::MeleeDefense, profile.melee_defense),
            (RANGED, Protection::RangedDefense, profile.ranged_defense),
        ] {
            sheet.provided[kind] = listed.saturating_sub(talents.on_sheet[gain]);
            sheet.increase[kind] = talents.traits[gain];
        }
        sheet.traits = std::mem::take(&mut talents.traits);
        link_marks(&mut talents.effects);
        sheet.force.share_marks(&talents.effects);
        let (fixed, effects): (Vec<_>, Vec<_>) =
            talents.effects.drain(..).partition(Effect::is_fixed);
        effects.into_iter().for_each(|effect| sheet.keep(effect));
        let objects = encounter.environment.objects;
        let pair =
            aboard.is_none().then(|| sheet.equip(profile, &talents, scenario, objects)).flatten();

        let wielder = Wielder {
            sheet: &sheet,
            fixed: &fixed,
            environment: &encounter.environment,
            ruleset: scenario.ruleset,
        };
        let mut modes = wielder
            .modes(sheet.body, aboard.map_or(&sheet.weapons, |(vehicle, _)| &vehicle.weapons));
        modes.extend(pair.map(|pair| wielder.pair(id, &sheet.weapons, pair)));
        let forms = sheet.force.uses_of(&sheet.weapons).into_iter().take(MOST_FORMS);
        modes.extend(forms.map(|(place, weapon)| wielder.form(id, place, &weapon)));
        modes.iter_mut().enumerate().for_each(|(place, mode)| mode.place = place);
        sheet.modes = modes;
        sheet.shielded = sheet
            .weapons
            .iter()
            .any(|it| it.strike.qualities.any(Quality::Defensive | Quality::Deflection));
        sheet
    }

    /// Gives it its weapons, and finds the pair that it can use together.
    fn equip(
        &mut self,
        profile: &Profile,
        talents: &Talents,
        scenario: &Scenario,
        objects: u8,
    ) -> Option<[usize; 2]> {
        let brawn = self.characteristics[Characteristic::Brawn as usize];
        let weapon = |listed| WeaponSheet::new(listed, brawn, false, scenario.ruleset);
        let mut weapons: Vec<WeaponSheet> = profile.weapons.iter().map(weapon).collect();
        let mut fists = WeaponSheet::unarmed(brawn, scenario.ruleset);
        for weapon in weapons.iter_mut().chain([&mut fists]) {
            weapon.characteristic =
                talents.characteristic(weapon.skill, weapon.characteristic, profile);
        }
        let place =
            |name: &String| profile.weapons.iter().position(|listed| same(&listed.name, name));
        let mut pair = profile.two_weapons.as_ref().and_then(|[a, b]| Some([place(a)?, place(b)?]));
        if let Some([first, second]) = pair.as_mut().filter(|[first, second]| first == second) {
            *second = weapons.len();
            weapons.push(WeaponSheet { listed: false, ..weapons[*first].clone() });
        }
        // A set of weapons is one `u32`, and fists need a place in it.
        let (powers, room) = (self.force.weapons(&weapons, objects), 31 - weapons.len());
        weapons.extend(powers.into_iter().take(room));
        weapons.push(fists);
        for effect in &talents.weapon_changes {
            let chosen = weapons
                .iter_mut()
                .enumerate()
                .filter(|it| effect.scope.weapon.is_none_or(|at| at == it.0));
            chosen.for_each(|(_, weapon)| weapon.change(effect));
        }
        self.stats.weapons = weapons;
        pair
    }
}

/// What of a party member's `start` is for `encounter`. The rest is carried from the one before.
fn start_in(one: &Fielded, scenario: &Scenario, encounter: &Encounter) -> Start {
    let start = one.start;
    if one.side == Side::Adversaries {
        return start.clone();
    }
    let is_here = |first: &Encounter| std::ptr::eq(first, encounter);
    let first_armed = scenario.first_on_foot(one.entry).unwrap_or(&scenario.encounters[0]);
    let weapons = if is_here(first_armed) { start.weapons.clone() } else { Vec::new() };
    match is_here(&scenario.encounters[0]) {
        true => Start { weapons, ..start.clone() },
        false => {
            Start { weapons, range: start.range, in_cover: start.in_cover, ..Start::default() }
        }
    }
}

fn strain_threshold(profile: &Profile, rules: &Switches) -> i32 {
    // A rival's block seldom gives one; the usual sum for a character stands in.
    let usual = 10 + u16::from(profile.characteristic(Characteristic::Willpower));
    if profile.tracks_strain(rules) { profile.strain.unwrap_or(usual).into() } else { UNTRACKED }
}
