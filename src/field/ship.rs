//! The state of a vehicle, and what vehicles add to an attack.

use super::{Attack, Field, Lasting};
use crate::dice::Dice;
use crate::model::Arc;
use crate::plan::{Id, Mode, for_size};
use crate::rules::switches::{AdvantageScope, LinkedAmmo, YesNo};
use crate::rules::talent::Gain;
use crate::rules::vehicle::{CriticalHit, SMALL_CRAFT, gunnery_difficulty};
use crate::rules::{Quality, Scale};
use crate::text::Word;

/// What a vehicle has besides its unit.
#[derive(Clone, Copy, Debug)]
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
}

impl Field<'_> {
    pub fn ship(&self, craft: Id) -> &Ship {
        &self.ships[craft - self.stage.people]
    }

    pub fn ship_mut(&mut self, craft: Id) -> &mut Ship {
        &mut self.ships[craft - self.stage.people]
    }

    pub fn suffers(&self, craft: Id, hit: CriticalHit) -> bool {
        self[craft].scars.active >> hit as u32 & 1 == 1
    }

    /// Who is at the controls: the pilot, or with the pilot down the first of the crew who stands.
    pub fn pilot(&self, craft: Id) -> Option<Id> {
        let hull = self.stage.hull(craft);
        hull.pilot
            .filter(|&pilot| self.board.standing.has(pilot))
            .or((hull.crew & self.board.standing).first())
    }

    pub fn is_pilot(&self, id: Id) -> bool {
        self.pilot(self.sheet(id).body) == Some(id)
    }

    fn pilot_trait(&self, craft: Id, gain: Gain) -> u8 {
        self.pilot(craft).map_or(0, |pilot| self.sheet(pilot).traits[gain])
    }

    /// The hull and system strain thresholds of one ship.
    pub fn thresholds(&self, craft: Id) -> (i32, i32) {
        let sheet = self.sheet(craft);
        let whole = [sheet.shares.each, sheet.strain_threshold.unwrap_or(1).into()];
        let halved = self.suffers(craft, CriticalHit::Destabilized);
        whole.map(|threshold| if halved { (threshold + 1) / 2 } else { threshold }).into()
    }

    /// Whether system strain has shut it down.
    pub fn is_ionised(&self, craft: Id) -> bool {
        !self.sheet(craft).pooled && self[craft].strain > self.thresholds(craft).1
    }

    pub fn top_speed(&self, craft: Id) -> u8 {
        let top = self.ship(craft).top_speed;
        if self.is_ionised(craft) || self.suffers(craft, CriticalHit::EnginesDown) {
            return 0;
        }
        let damaged = top
            .saturating_sub(self.suffers(craft, CriticalHit::EngineDamaged).into())
            .max(top.min(1));
        damaged + u8::from(self.is_under(craft, Lasting::Throttle))
    }

    /// The pilot-only manoeuvres that `craft` can still make this round.
    pub fn helm_left(&self, craft: Id) -> u8 {
        let pushes = self.sheet(craft).silhouette <= SMALL_CRAFT
            && !self.suffers(craft, CriticalHit::PowerFluctuations);
        let most = if self.top_speed(craft) == 0 { 0 } else { 1 + u8::from(pushes) };
        most.saturating_sub(self.ship(craft).helm_used)
    }

    /// Whether `id` can get at the hull, as the lone pilot of a fighter cannot.
    pub fn can_patch_hull(&self, id: Id) -> bool {
        let craft = self.sheet(id).body;
        self.stage.hull(craft).crew.len() > 1 && !self.is_pilot(id)
            || self.sheet(craft).silhouette >= SMALL_CRAFT
    }

    /// Whether Master Pilot can still be used this round.
    pub fn may_hurry(&self, id: Id) -> bool {
        let craft = self.sheet(id).body;
        !self.stage.hull(craft).planetary && self.may_strain(id) && !self.board.turn.hurried
    }

    pub fn zones(&self, craft: Id) -> &'static [Arc] {
        &Arc::ALL[..if self.sheet(craft).silhouette <= SMALL_CRAFT { 2 } else { 4 }]
    }

    /// The zone that the defender has an attack hit.
    fn defended_zone(&self, craft: Id) -> Arc {
        let ship = self.ship(craft);
        match ship.defense {
            _ if self.sheet(craft).silhouette > SMALL_CRAFT => ship.facing,
            [fore, aft, ..] if aft > fore => Arc::Aft,
            _ => Arc::Fore,
        }
    }

    pub fn best_defense(&self, craft: Id) -> u8 {
        self.zone_defense(craft, self.defended_zone(craft))
    }

    /// Whether `by` has the advantage over `craft`.
    pub fn has_advantage(&self, by: Id, craft: Id) -> bool {
        let shared = self.stage.rules.advantage_scope == AdvantageScope::Ship;
        self.is_under(self.sheet(by).body, Lasting::Advantage(craft as u8))
            && (shared || self.is_pilot(by))
    }

    /// The zone of `craft` that `by` hits.
    pub fn zone_hit(&self, by: Id, craft: Id) -> Arc {
        let weakest =
            || self.zones(craft).iter().copied().min_by_key(|&zone| self.zone_defense(craft, zone));
        self.has_advantage(by, craft)
            .then(weakest)
            .flatten()
            .unwrap_or_else(|| self.defended_zone(craft))
    }

    pub fn zone_defense(&self, craft: Id, zone: Arc) -> u8 {
        const MOST: u8 = 4;
        let mut shields = self.ship(craft).defense[zone as usize];
        if !self.timed.is_empty() {
            shields += self.lasting(craft, Lasting::ShieldsBoosted)
                * u8::from(zone == self.defended_zone(craft));
            shields = shields.saturating_sub(self.lasting(craft, Lasting::ShieldsSliced));
            shields *= u8::from(!self.is_under(craft, Lasting::ShieldsOff));
        }
        let defense =
            shields.saturating_add(self.pilot_trait(craft, Gain::VehicleDefense)).min(MOST);
        if self.is_ionised(craft) { 0 } else { defense }
    }

    /// The weapon with which `craft` lays a blanket barrage, and the upgrades that it imposes.
    pub fn blanket(&self, craft: Id) -> Option<(usize, u8)> {
        self.timed.iter().find_map(|timed| match timed.what {
            Lasting::Blanket(arm) if Id::from(timed.on) == craft => {
                Some((arm.into(), timed.amount))
            }
            _ => None,
        })
    }

    /// Whether a mount of `mode`'s weapon is ready and bears on the enemy.
    pub fn can_fire(&self, mode: &Mode) -> bool {
        let (craft, ship) = (mode.owner, self.ship(mode.owner));
        self.mounts_ready(craft, mode.arm) > 0
            && self.sheet(craft).arms[mode.arm].bears(ship.facing)
            && !self.is_ionised(craft)
            && !ship.jury_rigged
    }

    /// All the personal bands lie within Close, which every vehicle weapon reaches.
    pub(super) fn in_gun_range(&self, by: Id, target: Id, mode: &Mode) -> bool {
        (self.stage.scale == Scale::Personal || self.band(by, target) <= mode.reach)
            && !self.is_under(self.sheet(target).body, Lasting::Evading(mode.owner as u8))
    }

    pub(super) fn has_round_for_linked(&self, attack: &Attack) -> bool {
        !self.linked_uses_ammo(attack.mode) || self.arm(attack.mode.owner, attack.mode.arm).ammo > 0
    }

    pub fn linked_uses_ammo(&self, mode: &Mode) -> bool {
        mode.strike.qualities.has(Quality::LimitedAmmo)
            && self.stage.rules.linked_ammo == LinkedAmmo::PerHit
    }

    /// The silhouette that `body` has for those who attack it.
    pub fn profile(&self, body: Id) -> u8 {
        let sheet = self.sheet(body);
        sheet.silhouette.saturating_sub(if sheet.is_craft {
            self.pilot_trait(body, Gain::TrickyTarget)
        } else {
            0
        })
    }

    /// Adds what the attacker's vehicle and the target's bring to an attack.
    pub(super) fn add_vehicles(&self, attack: &mut Attack) {
        let (mode, body) = (attack.mode, attack.body);
        let outflown = self.has_advantage(attack.by, body);
        let evasive = |craft| u8::from(!outflown && self.is_under(craft, Lasting::Evasive));
        if mode.strike.mounted {
            let craft = mode.owner;
            let seen =
                self.profile(body).saturating_add(self.lasting(craft, Lasting::FireControl).min(1));
            attack.dice += Dice::difficulty(gunnery_difficulty(self.sheet(craft).silhouette, seen))
                + Dice::boost((self.ship(craft).directed > 0).into());
            if !self.timed.is_empty() {
                attack.dice += Dice::difficulty_upgrades(evasive(craft))
                    + Dice::upgrades(self.is_under(craft, Lasting::OnTarget).into())
                    + Dice::setback(2 * u8::from(self.is_under(craft, Lasting::Tailspin)));
            }
        }
        attack.edge.dice =
            for_size(attack.edge.dice, mode, attack.sheet.silhouette, self.profile(body));
        if body == attack.target {
            return;
        }
        attack.dice += self.craft_guard(body, self.zone_hit(attack.by, body), mode.melee);
        if !self.timed.is_empty() {
            let small = self.sheet(attack.sheet.body).silhouette <= SMALL_CRAFT;
            let flak = self.blanket(body).filter(|_| small).map_or(0, |(_, upgrades)| upgrades);
            let spoofed = self.lasting(body, Lasting::Spoofing)
                * u8::from(mode.strike.qualities.has(Quality::Guided));
            attack.dice += Dice::difficulty_upgrades(evasive(body) + flak + spoofed).capped()
                + Dice::upgrades(self.is_under(body, Lasting::OnTarget).into());
        }
    }

    /// The dice that defence and its crew's talents put on an attack against `craft`.
    pub fn craft_guard(&self, craft: Id, zone: Arc, melee: bool) -> Dice {
        let crew = self.stage.hull(craft).crew & self.board.standing;
        let commanded =
            crew.into_iter().map(|member| self.sheet(member).traits[Gain::VehicleGuard]).max();
        let own = if melee { Gain::MeleeGuard } else { Gain::RangedGuard };
        let piloted = self.pilot_trait(craft, own)
            * u8::from(self.stage.rules.adversary_in_vehicle == YesNo::Yes);
        let upgrades = commanded.unwrap_or(0).max(piloted).min(Dice::MOST);
        Dice::setback(self.zone_defense(craft, zone)) + Dice::difficulty_upgrades(upgrades)
    }
}
