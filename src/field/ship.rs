//! The state of a vehicle, and what vehicles add to an attack.

use super::{Attack, Field, Helm, Lasting};
use crate::dice::Dice;
use crate::hint::rarely;
use crate::model::Arc;
use crate::plan::{Id, Mode, Set, Sheet, for_size};
use crate::rules::switches::{AdvantageScope, LinkedAmmo, YesNo};
use crate::rules::talent::Gain;
use crate::rules::vehicle::{
    CriticalHit, DOGFIGHT_SPEED, EVASIVE_SPEED, MOST_DEFENSE, SMALL_CRAFT, flight,
    gunnery_difficulty,
};
use crate::rules::{Quality, RangeBand, Scale};
use crate::text::Word;

/// What a vehicle has besides its unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ship {
    pub speed: u8,
    pub top_speed: u8,
    pub handling: i8,
    /// By zone, as angled and as damaged.
    pub defense: [u8; 4],
    /// The side that it turns to the enemy.
    pub facing: Arc,
    /// Pilot-only manoeuvres this round.
    pub helm_used: u8,
    /// Whether this round's pilot-only action has been taken.
    pub piloted: bool,
    /// The vehicle it last duelled for the advantage, and how often either has gained it.
    pub duel: (u8, u8),
    /// The vehicle whose tractor beam holds it, and the beam's rating.
    pub tractor: Option<(u8, u8)>,
    /// Downgrades from a copilot, and terrain Setback plotted away, for the next Piloting check.
    pub copiloted: u8,
    pub plotted: u8,
    /// The gunners still owed a Boost die by Fire Discipline.
    pub directed: u8,
    pub off_course: bool,
    /// The round from which its crew has no air.
    pub airless_from: u8,
    pub evaded_brilliantly: bool,
    /// Restarted after drifting: no weapons, and a critical hit with any more hull trauma.
    pub jury_rigged: bool,
    pub crewing: Crewing,
}

/// What follows from who aboard a vehicle still stands; kept by [`Field::note_crew`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Crewing {
    pilot: Set,
    /// What the pilot takes off its silhouette, and adds to its defence.
    tricky: u8,
    driven: u8,
    /// Upgrades on ranged and on melee attacks against it.
    upgrades: [u8; 2],
}

impl Field<'_> {
    #[inline]
    pub fn ship(&self, craft: Id) -> &Ship {
        &self[craft].ship
    }

    #[inline]
    pub fn ship_mut(&mut self, craft: Id) -> &mut Ship {
        &mut self[craft].ship
    }

    #[inline]
    pub fn suffers(&self, craft: Id, hit: CriticalHit) -> bool {
        self[craft].scars.active & hit.bit() != 0
    }

    /// Whether those aboard have a fire or a hull breach to suffer.
    pub fn endangers_crew(&self, craft: Id) -> bool {
        self.suffers(craft, CriticalHit::Fire) || self.suffers(craft, CriticalHit::MajorHullBreach)
    }

    /// Works out again what `craft` has from its crew. Call it when one of them enters or leaves.
    #[inline(never)]
    pub fn note_crew(&mut self, craft: Id) {
        let crew = self.sheet(craft).company & self.board.standing;
        // With the pilot down, the first who stands takes the controls.
        let seated = self.stage.hull(craft).pilot.map_or(Set::EMPTY, Set::of);
        let Some(pilot) = crew.preferring(seated).first() else {
            self.ship_mut(craft).crewing = Crewing::default();
            return;
        };
        let commanded =
            crew.into_iter().map(|one| self.sheet(one).traits[Gain::VehicleGuard]).max();
        let (traits, counts) =
            (&self.sheet(pilot).traits, self.stage.rules.adversary_in_vehicle == YesNo::Yes);
        let upgrades =
            |own| commanded.unwrap_or(0).max(traits[own] * u8::from(counts)).min(Dice::MOST);
        self.ship_mut(craft).crewing = Crewing {
            pilot: Set::of(pilot),
            tricky: traits[Gain::TrickyTarget],
            driven: traits[Gain::VehicleDefense],
            upgrades: [Gain::RangedGuard, Gain::MeleeGuard].map(upgrades),
        };
    }

    /// Who is at the controls.
    #[inline]
    pub fn pilot(&self, craft: Id) -> Option<Id> {
        self.ship(craft).crewing.pilot.first()
    }

    #[inline]
    pub fn is_pilot(&self, id: Id) -> bool {
        self.ship(self.sheet(id).body).crewing.pilot.has(id)
    }

    /// The hull and system strain thresholds of one ship.
    #[inline]
    pub fn thresholds(&self, craft: Id) -> (i32, i32) {
        let sheet = self.sheet(craft);
        let halved = i32::from(self.suffers(craft, CriticalHit::Destabilized));
        let left = |whole: i32| (whole + halved) >> halved;
        (left(sheet.shares.each), left(sheet.strain_threshold))
    }

    /// Whether system strain has shut it down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_ionised(&self, craft: Id) -> bool {
        // No threshold is less than half of what the sheet says.
        let (sheet, strain) = (self.sheet(craft), self[craft].strain);
        rarely(2 * strain > sheet.strain_threshold)
            && strain > self.thresholds(craft).1
            && !sheet.pooled
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn top_speed(&self, craft: Id) -> u8 {
        if self.is_ionised(craft) || self.suffers(craft, CriticalHit::EnginesDown) {
            return 0;
        }
        self.ship(craft).top_speed + u8::from(self.is_under(craft, Lasting::Throttle))
    }

    /// Whether its pilot can choose to give it system strain.
    #[inline]
    fn can_be_pushed(&self, craft: Id) -> bool {
        self.sheet(craft).silhouette <= SMALL_CRAFT
            && !self.suffers(craft, CriticalHit::PowerFluctuations)
    }

    /// The pilot-only manoeuvres that `craft` can still make this round.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn helm_left(&self, craft: Id) -> u8 {
        let most =
            if self.top_speed(craft) == 0 { 0 } else { 1 + u8::from(self.can_be_pushed(craft)) };
        most.saturating_sub(self.ship(craft).helm_used)
    }

    /// Whether `craft` has the size, the speed and the freedom for `helm`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn can_steer(&self, craft: Id, helm: Helm) -> bool {
        let ship = self.ship(craft);
        let under_way = |speed| ship.speed >= speed && ship.tractor.is_none();
        match helm {
            Helm::Accelerate | Helm::Decelerate => true,
            Helm::PunchIt => self.can_be_pushed(craft),
            Helm::Evade | Helm::StayOnTarget => {
                self.sheet(craft).silhouette <= SMALL_CRAFT && under_way(EVASIVE_SPEED)
            }
            Helm::Fly(..) => under_way(1),
        }
    }

    /// Whether `craft` can try to gain the advantage.
    pub fn can_dogfight(&self, craft: Id) -> bool {
        self.can_steer(craft, Helm::Evade) && self.ship(craft).speed >= DOGFIGHT_SPEED
    }

    /// The manoeuvres of one move by `craft` between two gaps. Among people on foot, every move is
    /// within Close range.
    #[inline]
    pub fn flight(&self, craft: Id, from: u8, to: u8) -> Option<u8> {
        let speed = self.ship(craft).speed;
        match self.stage.scale {
            Scale::Personal => flight(speed, 0, 0),
            Scale::Planetary => flight(speed, from.min(to), from.max(to)),
        }
    }

    /// Whether `id` can get at the hull, as the lone pilot of a fighter cannot.
    pub fn can_patch_hull(&self, id: Id) -> bool {
        !self.is_pilot(id) || self.sheet(self.sheet(id).body).silhouette >= SMALL_CRAFT
    }

    /// The severity of the worst critical hit that can be repaired now.
    pub fn worst_repairable(&self, craft: Id) -> Option<u8> {
        let scars = &self[craft].scars;
        (1..=4)
            .rfind(|&severity| scars.of_severity(severity) > scars.tried[usize::from(severity) - 1])
    }

    /// Whether `id` has Master Pilot, and can still use it this round.
    #[inline]
    pub fn may_hurry(&self, id: Id) -> bool {
        let sheet = self.sheet(id);
        sheet.traits.has(Gain::MasterPilot)
            && !self.stage.hull(sheet.body).planetary
            && self.may_strain(id)
            && !self.board.turn.hurried
    }

    pub fn zones(&self, craft: Id) -> &'static [Arc] {
        &Arc::ALL[..if self.sheet(craft).silhouette <= SMALL_CRAFT { 2 } else { 4 }]
    }

    pub fn has_shields(&self, craft: Id) -> bool {
        self.stage.hull(craft).defense != [0; 4]
            && !self.suffers(craft, CriticalHit::ShieldOverload)
    }

    /// The zone that takes the hits with these `shields`: a small ship's pick, a large one's facing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turned_zone(&self, craft: Id, shields: [u8; 4]) -> Arc {
        match shields {
            _ if self.sheet(craft).silhouette > SMALL_CRAFT => self.ship(craft).facing,
            [fore, aft, ..] if aft > fore => Arc::Aft,
            _ => Arc::Fore,
        }
    }

    /// The zone that its crew would strengthen, and an enemy weaken.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn angled_zone(&self, craft: Id) -> Arc {
        self.turned_zone(craft, self.ship(craft).defense)
    }

    /// Its shields by zone, as boosted, sliced or knocked out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shields(&self, craft: Id) -> [u8; 4] {
        let tampering = [Lasting::ShieldsBoosted, Lasting::ShieldsSliced, Lasting::ShieldsOff];
        if self.is_under_any(craft, tampering) {
            self.tampered_shields(craft)
        } else {
            self.ship(craft).defense
        }
    }

    #[cold]
    fn tampered_shields(&self, craft: Id) -> [u8; 4] {
        let mut shields = self.ship(craft).defense;
        let angled = self.angled_zone(craft) as usize;
        let (mut boosted, mut sliced) = (0, 0);
        for timed in self.timed.iter().filter(|timed| Id::from(timed.on) == craft) {
            match timed.what {
                Lasting::ShieldsBoosted => boosted += 1,
                Lasting::ShieldsSliced => sliced += 1,
                Lasting::ShieldsOff => return [0; 4],
                _ => {}
            }
        }
        shields[angled] = shields[angled].saturating_add(boosted).saturating_sub(sliced);
        shields
    }

    /// The defence that `shields` in a zone come to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defense_from(&self, craft: Id, shields: u8) -> u8 {
        let driven = self.ship(craft).crewing.driven;
        if self.is_ionised(craft) { 0 } else { shields.saturating_add(driven).min(MOST_DEFENSE) }
    }

    /// The zone that the defender has an attack hit, and its defence.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defended_zone(&self, craft: Id) -> (Arc, u8) {
        let shields = self.shields(craft);
        let zone = self.turned_zone(craft, shields);
        (zone, self.defense_from(craft, shields[zone as usize]))
    }

    /// The zone that an attacker with the advantage picks, and its defence.
    #[inline(never)]
    pub fn weakest_zone(&self, craft: Id) -> (Arc, u8) {
        let shields = self.shields(craft);
        let zones = self.zones(craft).iter().copied();
        let zone = zones.min_by_key(|&zone| shields[zone as usize]).unwrap_or(Arc::Fore);
        (zone, self.defense_from(craft, shields[zone as usize]))
    }

    pub fn best_defense(&self, craft: Id) -> u8 {
        self.defended_zone(craft).1
    }

    /// Whether `by` has the advantage over `craft`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has_advantage(&self, by: Id, craft: Id) -> bool {
        self.is_under(self.sheet(by).body, Lasting::Advantage(craft as u8))
            && (self.stage.rules.advantage_scope == AdvantageScope::Ship || self.is_pilot(by))
    }

    /// The zone of `craft` that `by` hits, and its defence.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn zone_hit(&self, by: Id, craft: Id) -> (Arc, u8) {
        if self.has_advantage(by, craft) {
            self.weakest_zone(craft)
        } else {
            self.defended_zone(craft)
        }
    }

    /// The weapon with which `craft` lays a blanket barrage, and the upgrades that it imposes.
    #[inline]
    pub fn blanket(&self, craft: Id) -> Option<(usize, u8)> {
        if !self.is_under_any(craft, [Lasting::Blanket(0)]) {
            return None;
        }
        self.timed.iter().find_map(|timed| match timed.what {
            Lasting::Blanket(arm) if Id::from(timed.on) == craft => {
                Some((arm.into(), timed.amount))
            }
            _ => None,
        })
    }

    /// Those of `gunner`'s targets that an overwhelming barrage at `target` can catch.
    pub fn beside(&self, target: Id, gunner: &Sheet) -> Set {
        let size = |one: Id| self.sheet(self.sheet(one).body).silhouette;
        let near = self.around(target, RangeBand::Short as u8) & self.targets(gunner);
        near.such_that(|one| size(one) >= size(target))
    }

    /// A bit for each of `craft`'s weapons that has a mount ready and bears on the enemy.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn guns_ready(&self, craft: Id) -> u32 {
        let ship = self.ship(craft);
        if ship.jury_rigged || self.is_ionised(craft) {
            return 0;
        }
        let bearing = self.sheet(craft).bearing[ship.facing as usize] & !self[craft].unusable;
        let taxed = Set::from_bits((bearing & self[craft].taxed).into()).into_iter();
        taxed.fold(bearing, |ready, arm| {
            ready & !(u32::from(self.mounts_ready(craft, arm) == 0) << arm)
        })
    }

    pub fn can_fire(&self, mode: &Mode) -> bool {
        self.guns_ready(mode.owner) & mode.arms != 0
    }

    /// Whether Brilliant Evasion keeps `craft` from attacking `target`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_shaken_off(&self, craft: Id, target: Id) -> bool {
        self.is_under(self.sheet(target).body, Lasting::Evading(craft as u8))
    }

    /// All the personal bands lie within Close, which every vehicle weapon reaches.
    pub(super) fn in_gun_range(&self, by: Id, target: Id, mode: &Mode) -> bool {
        (self.stage.scale == Scale::Personal || self.band(by, target) <= mode.reach)
            && !self.is_shaken_off(mode.owner, target)
    }

    pub(super) fn has_round_for_linked(&self, attack: &Attack) -> bool {
        !self.linked_uses_ammo(attack.mode) || self.arm(attack.mode.owner, attack.mode.arm).ammo > 0
    }

    pub fn linked_uses_ammo(&self, mode: &Mode) -> bool {
        mode.strike.qualities.has(Quality::LimitedAmmo)
            && self.stage.rules.linked_ammo == LinkedAmmo::PerHit
    }

    /// The silhouette that `body` has for those who attack it.
    #[inline]
    pub fn profile(&self, body: Id) -> u8 {
        self.sheet(body).silhouette.saturating_sub(self.ship(body).crewing.tricky)
    }

    /// Adds what silhouettes, the attacker's vehicle and the target's bring to an attack.
    #[inline(never)]
    pub(super) fn add_sizes(&self, attack: &mut Attack) {
        let (mode, body) = (attack.mode, attack.body);
        let seen = self.profile(body) + u8::from(self.is_under(mode.owner, Lasting::FireControl));
        if self[attack.sheet.body].under | self[body].under != 0
            && (body != attack.target || mode.strike.mounted)
        {
            attack.dice += self.lasting_dice(attack);
        }
        if mode.strike.mounted {
            attack.dice +=
                Dice::difficulty(gunnery_difficulty(self.sheet(mode.owner).silhouette, seen))
                    + Dice::boost((self.ship(mode.owner).directed > 0).into());
        } else {
            attack.edge.dice = for_size(attack.edge.dice, mode, attack.sheet.silhouette, seen);
        }
        if body != attack.target {
            attack.dice += self.craft_guard(body, self.zone_hit(attack.by, body), mode.melee);
        }
    }

    /// The dice from what either vehicle has been doing.
    fn lasting_dice(&self, attack: &Attack) -> Dice {
        let (own, foe) = (attack.sheet.body, attack.body);
        let outflown = self.has_advantage(attack.by, foe);
        let fighter = own != attack.by && self.sheet(own).silhouette <= SMALL_CRAFT;
        let guided = attack.mode.strike.qualities.has(Quality::Guided);
        self.timed.iter().fold(Dice::NONE, |dice, timed| {
            let (mine, theirs) = (Id::from(timed.on) == own, Id::from(timed.on) == foe);
            let more = match timed.what {
                _ if !(mine || theirs) => return dice,
                Lasting::Evasive if !outflown => Dice::difficulty_upgrades(1),
                Lasting::OnTarget => Dice::upgrades(1),
                Lasting::Tailspin if mine => Dice::setback(2),
                Lasting::Blanket(_) if theirs && fighter => Dice::difficulty_upgrades(timed.amount),
                Lasting::Spoofing if theirs && guided => Dice::difficulty_upgrades(timed.amount),
                _ => return dice,
            };
            (dice + more).capped()
        })
    }

    /// The dice that the zone hit and its crew's talents put on an attack against `craft`.
    #[inline]
    pub fn craft_guard(&self, craft: Id, (_, defense): (Arc, u8), melee: bool) -> Dice {
        Dice::setback(defense)
            + Dice::difficulty_upgrades(self.ship(craft).crewing.upgrades[usize::from(melee)])
    }
}
