//! What each row of the spending tables costs, and when it can be had.

use super::{Attack, Field, Lasting, Mishap, Purchase, Status};
use crate::plan::{Id, Set, Style};
use crate::rules::switches::{BoostPassing, ThreatStrain};
use crate::rules::talent::{Fact, Gain, When};
use crate::rules::vehicle::SMALL_CRAFT;
use crate::rules::{Quality, RangeBand, Ruleset};

/// Advantage and Triumphs, or Threat and Despairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Purse {
    pub common: i16,
    pub rare: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    /// This much Advantage or Threat, or else one Triumph or Despair.
    Common(i16),
    Rare(i16),
}

impl Purse {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.common | self.rare == 0
    }

    /// Whether it can pay `common`, one way or the other.
    #[inline]
    pub fn covers(self, common: i16) -> bool {
        (self.common >= common) | (self.rare > 0)
    }

    /// What would be handed over for `price`, if there is enough.
    #[inline]
    pub fn tender(self, price: Price) -> Option<Self> {
        match price {
            Price::Common(common) if common <= self.common => Some(Self { common, rare: 0 }),
            Price::Common(_) => (self.rare > 0).then_some(Self { common: 0, rare: 1 }),
            Price::Rare(rare) => (rare <= self.rare).then_some(Self { common: 0, rare }),
        }
    }

    #[inline]
    pub fn pay(&mut self, paid: Self) {
        self.common -= paid.common;
        self.rare -= paid.rare;
    }

    /// How many times `common` can be paid.
    #[inline]
    pub fn times(self, common: i16) -> i16 {
        (self.common as u16 / common as u16) as i16 + self.rare
    }
}

impl Purchase {
    /// Its bit in an attack's record of what was bought; none if it can be had again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bit(self) -> u64 {
        let place = match self {
            Self::Quality(Quality::Sunder)
            | Self::Critical
            | Self::Hit(_)
            | Self::Ignite(_)
            | Self::Talent(_)
            | Self::RecoverStrain => return 0,
            Self::Quality(quality) => quality as u32,
            Self::SecondWeapon => 40,
            Self::BoostNextAlly => 41,
            Self::Boost(_) => 42,
            Self::Setback => 43,
            Self::Manoeuvre | Self::Helm => 44,
            Self::Expose => 45,
            Self::IgnoreEnvironment => 46,
            Self::Defend(_) => 47,
            Self::Disarm => 48,
            Self::Hinder => 49,
            Self::Upgrade(_) => 50,
            Self::Disable | Self::Destroy => 51,
            Self::Unsettle => 52,
            Self::Barrage => 53,
        };
        1 << place
    }
}

impl Mishap {
    /// As [`Purchase::bit`]. The mishaps without one stop being possible once they have happened.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bit(self) -> u64 {
        let place = match self {
            Self::OpponentManoeuvres => 55,
            Self::BoostTarget => 56,
            Self::Setback => 57,
            Self::Upgrade => 58,
            Self::Riposte | Self::Flak => 59,
            Self::Detonate | Self::Collision | Self::OverTheLedge => 60,
            Self::OutOfAmmo | Self::DamageWeapon => 61,
            _ => return 0,
        };
        1 << place
    }
}

impl Attack<'_> {
    #[inline]
    pub fn has(&self, purchase: Purchase) -> bool {
        self.bought & purchase.bit() != 0
    }

    /// Pays for `purchase` and remembers that it was had.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note(&mut self, purchase: Purchase, paid: Purse) {
        self.luck.pay(paid);
        self.bought |= purchase.bit();
        match purchase {
            Purchase::Hit(_) => self.extra_hits += 1,
            Purchase::Talent(place) => self.talents_bought |= 1 << place,
            Purchase::Ignite(victim) => self.ignited |= Set::of(victim),
            _ => {}
        }
    }

    #[inline]
    pub fn has_second_hit(&self) -> bool {
        self.has(Purchase::SecondWeapon)
    }
}

impl Field<'_> {
    /// What `attack` would hand over for `purchase`, if the rules allow it and it can pay. Callers
    /// name the purchase outright, so only its row is compiled in.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bid(&self, attack: &Attack, purchase: Purchase) -> Option<Purse> {
        let again = matches!(purchase, Purchase::BoostNextAlly)
            && self.stage.rules.boost_passing == BoostPassing::Repeatable;
        let personal = !matches!(purchase, Purchase::Critical | Purchase::Quality(_));
        if (attack.has(purchase) && !again) || (attack.unmanned && personal) {
            return None;
        }
        attack.luck.tender(self.price(attack, purchase)?)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn price(&self, attack: &Attack, purchase: Purchase) -> Option<Price> {
        use Price::{Common, Rare};
        let (by, target) = (attack.by, attack.target);
        let (on_foot, person) = (attack.sheet.body == by, attack.body == target);
        let target_up = self.board.exposed.has(target);
        let own_turn = Id::from(self.board.turn.who) == by && self.board.turn.left > 0;
        let (allowed, price) = match purchase {
            Purchase::Critical => (attack.mode.strike.crit > 0, Common(attack.mode.strike.crit)),
            Purchase::Hit(victim) => return self.hit_price(attack, victim).map(Common),
            Purchase::SecondWeapon => (attack.hit && attack.mode.second.is_some(), Common(2)),
            Purchase::Quality(quality) => return self.quality_price(attack, quality).map(Common),
            Purchase::Ignite(victim) => {
                let caught = attack.struck - attack.ignited - Set::of(target);
                (attack.rating(Quality::Flame) > 0 && caught.has(victim), Common(2))
            }
            Purchase::Talent(place) => return self.talent_price(attack, place),
            Purchase::RecoverStrain => (on_foot && self[by].strain > 0, Common(1)),
            Purchase::BoostNextAlly => (true, Common(1)),
            Purchase::Boost(_) => (true, Common(2)),
            Purchase::Setback => (target_up, Common(2)),
            Purchase::Manoeuvre => (own_turn, Common(2)),
            Purchase::Expose => (target_up && person, Common(3)),
            Purchase::IgnoreEnvironment => (true, Common(3)),
            Purchase::Defend(_) => (on_foot, Common(3)),
            Purchase::Disarm => {
                (target_up && person && self.weapon_in_hand(target).is_some(), Common(3))
            }
            Purchase::Hinder => (target_up, Rare(1)),
            Purchase::Upgrade(_) => (true, Rare(1)),
            Purchase::Disable => (attack.hit && attack.struck.is_empty(), Common(3)),
            Purchase::Destroy => (
                attack.hit
                    && attack.struck.is_empty()
                    && self.weapon_in_hand(attack.body).is_some(),
                Rare(2),
            ),
            Purchase::Unsettle => (target_up && !person, Common(3)),
            Purchase::Helm => (own_turn && !on_foot && self.is_pilot(by), Common(3)),
            Purchase::Barrage => (attack.hit && attack.barrage > 1, Common(1)),
        };
        allowed.then_some(price)
    }

    #[inline]
    fn hit_price(&self, attack: &Attack, victim: Id) -> Option<i16> {
        let (linked, aimed) = (attack.rating(Quality::Linked), victim == attack.target);
        if !attack.hit {
            None
        } else if attack.extra_hits < linked && aimed && self.has_round_for_linked(attack) {
            Some(2)
        } else if attack.mode.style == Style::AutoFire
            && (aimed || self.could_be_named(attack, victim))
        {
            let auto_fired = attack.extra_hits.saturating_sub(linked);
            self.stage.auto_fire_cost(auto_fired, !attack.struck.has(victim))
        } else {
            None
        }
    }

    /// Auto-fire is rolled against the hardest target named, so naming an easier one costs nothing.
    #[inline(never)]
    fn could_be_named(&self, attack: &Attack, victim: Id) -> bool {
        let (kind, body) = (usize::from(attack.mode.melee), self.sheet(victim).body);
        let (its, theirs) = (self.sheet(body), self.sheet(attack.body));
        let crowded = self[victim].engaged.meets(self.friends(attack.sheet) - Set::of(attack.by));
        self.band(attack.by, victim) <= attack.band
            && self[body].guard[kind].within(self[attack.body].guard[kind])
            && (its.is_craft, its.silhouette >= theirs.silhouette) == (theirs.is_craft, true)
            && (!its.is_craft || self.best_defense(body) <= self.best_defense(attack.body))
            && (attack.risky || !crowded)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn quality_price(&self, attack: &Attack, quality: Quality) -> Option<i16> {
        if attack.rating(quality) == 0 {
            return None;
        }
        let on_person = attack.body == attack.target && self.board.standing.has(attack.target);
        let lands = attack.hit && on_person;
        let (allowed, price) = match quality {
            // Blast seldom reaches a second ship.
            Quality::Blast => {
                (attack.body == attack.target || !attack.hit, if attack.hit { 2 } else { 3 })
            }
            Quality::Guided => (!attack.hit, 3),
            Quality::Knockdown => (lands, 1 + i16::from(self.sheet(attack.body).silhouette.max(1))),
            Quality::Sunder => {
                let breakable =
                    |arm: usize| self.sheet(attack.target).arms[arm].rating(Quality::Cortosis) == 0;
                let tries = attack.hit || self.stage.ruleset == Ruleset::Genesys;
                (tries && on_person && self.weapon_in_hand(attack.target).is_some_and(breakable), 1)
            }
            Quality::Burn
            | Quality::Concussive
            | Quality::Disorient
            | Quality::Ensnare
            | Quality::Stun => (lands, 2),
            _ => (false, 0),
        };
        allowed.then_some(price)
    }

    fn talent_price(&self, attack: &Attack, place: usize) -> Option<Price> {
        let effect = &attack.sheet.effects(When::Hitting)[place];
        let facts = self.facts(attack).with(Fact::Wounding, attack.wounds > 0);
        let fresh = place < 64 && attack.talents_bought >> place & 1 == 0;
        let usable = attack.hit
            && fresh
            && effect.works_with(attack.mode.skill)
            && self.allows(attack.by, effect, facts);
        // Knocking something larger off its feet takes more.
        let bulk = self.sheet(attack.body).silhouette.saturating_sub(attack.sheet.silhouette);
        let extra = i16::from(bulk) * i16::from(effect.gives(Gain::Prone).is_some());
        match (effect.triumph, effect.advantage) {
            _ if !usable => None,
            (0, 0) => None,
            (0, advantage) => Some(Price::Common(i16::from(advantage) + extra)),
            (triumph, _) => Some(Price::Rare(i16::from(triumph) + extra)),
        }
    }

    /// The weapon that `id` can be made to drop or lose: the first that it is using.
    pub fn weapon_in_hand(&self, id: Id) -> Option<usize> {
        let (unit, sheet) = (&self[id], self.sheet(id));
        let in_use = if sheet.is_craft { u32::MAX } else { unit.held } & !unit.unusable;
        (0..sheet.arms.len())
            .find(|&arm| in_use >> arm & 1 == 1 && (sheet.is_craft || sheet.arms[arm].is_held()))
    }

    /// What `attack`'s Threat would hand over for `mishap`, if the rules allow it and it can pay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn toll(&self, attack: &Attack, mishap: Mishap) -> Option<Purse> {
        use Price::{Common, Rare};
        let (by, sheet, mode) = (attack.by, attack.sheet, attack.mode);
        let (status, on_foot) = (self[by].status, sheet.body == by);
        let target_up = self.board.exposed.has(attack.target);
        let has = |quality| mode.strike.qualities.has(quality);
        let (allowed, price) = match mishap {
            Mishap::Strain => {
                let spared = self.stage.rules.minion_threat_strain == ThreatStrain::Skip;
                (!(spared && on_foot && !sheet.tracks_strain()), Common(1))
            }
            Mishap::LoseFooting if on_foot => (
                status.has(Status::IN_COVER) || self.is_under(by, Lasting::GuardedStance),
                Common(1),
            ),
            Mishap::LoseFooting => (
                self.is_under(sheet.body, Lasting::Evasive)
                    || self.is_under(sheet.body, Lasting::OnTarget),
                Common(1),
            ),
            Mishap::OpponentManoeuvres | Mishap::BoostTarget => (target_up, Common(2)),
            Mishap::Setback => (true, Common(2)),
            Mishap::Prone => (on_foot && !status.has(Status::PRONE), Common(3)),
            Mishap::OutOfAmmo => {
                let empties = !mode.melee && mode.hands != 0 && !has(Quality::LimitedAmmo);
                (
                    empties && !sheet.traits.has(Gain::SpareClip),
                    if has(Quality::Hungry) { Common(3) } else { Rare(1) },
                )
            }
            Mishap::Upgrade => (true, Rare(1)),
            Mishap::DamageWeapon if has(Quality::Improvised) => (true, Common(2)),
            Mishap::DamageWeapon => (!on_foot || (mode.melee && mode.hands != 0), Rare(1)),
            Mishap::Riposte => {
                let knack = if mode.melee { Gain::Riposte } else { Gain::Redirect };
                (
                    attack.deflected > 0
                        && target_up
                        && self.sheet(attack.target).traits.has(knack),
                    Common(3),
                )
            }
            Mishap::OverTheLedge => (on_foot && self.can_fall(by), Rare(1)),
            Mishap::ShieldFails => {
                (sheet.traits.has(Gain::Shield) && !status.has(Status::SHIELD_OFF), Rare(1))
            }
            Mishap::Detonate => (has(Quality::Detonator), Rare(1)),
            Mishap::BurnAlly(ally) => {
                (has(Quality::Flame) && (attack.struck - attack.ignited).has(ally), Common(2))
            }
            Mishap::LoseSpeed => {
                (!on_foot && self.is_pilot(by) && self.ship(sheet.body).speed > 0, Common(1))
            }
            Mishap::LastSlot => (!on_foot && !status.has(Status::DEMOTED), Common(3)),
            Mishap::Collision => {
                let near = attack.body != attack.target && attack.band == RangeBand::Engaged;
                (
                    !on_foot
                        && self.ship(sheet.body).speed > 0
                        && (near || self.stage.environment.hazard.is_some()),
                    Rare(1),
                )
            }
            Mishap::Flak => {
                let small = !on_foot && self.sheet(sheet.body).silhouette <= SMALL_CRAFT;
                (
                    small && target_up && self.blanket(attack.body).is_some(),
                    if attack.trouble.rare > 0 { Rare(1) } else { Common(2) },
                )
            }
        };
        attack
            .trouble
            .tender(price)
            .filter(|_| allowed && !attack.unmanned && attack.bought & mishap.bit() == 0)
    }

    /// Whether there is a drop for `id` to go over.
    pub fn can_fall(&self, id: Id) -> bool {
        self.stage.environment.ledge.is_some() && !self.sheet(id).traits.has(Gain::Flight)
    }
}
