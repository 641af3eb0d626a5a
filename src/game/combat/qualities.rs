//! The weapon qualities that Advantage triggers: their prices and effects.

use crate::dice::{Dice, Roller};
use crate::game::attack::Attack;
use crate::game::event::{Cause, Condition, Event, WeaponFate};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::Setup;
use crate::game::setup::mode::Style;
use crate::game::setup::weapon::Strike;
use crate::game::state::Missile;
use crate::game::state::timed::Lasting;
use crate::rules::switches::{AutoFire, BlastSuccesses, BlastVsMinions, Soaking};
use crate::rules::talent::WeaponGain;
use crate::rules::vehicle::gunnery_difficulty;
use crate::rules::{Quality, RangeBand, Ruleset, Status};
use crate::text::Word;

impl Setup {
    /// The damage of a Blast of `rating`.
    pub fn blast_damage(&self, rating: u8, successes: i16) -> i32 {
        let added = self.rules.blast_successes == BlastSuccesses::Added && successes > 0;
        i32::from(rating) + if added { i32::from(successes + self.first_success) } else { 0 }
    }

    /// How many Blast hits land on `members` of a minion group who are caught in it.
    pub fn blast_hits(&self, members: u8) -> u8 {
        match self.rules.blast_vs_minions {
            BlastVsMinions::PerMember => members,
            BlastVsMinions::Once => members.min(1),
            BlastVsMinions::None => 0,
        }
    }

    /// The Advantage that an Auto-fire hit costs after `bought` others, if it is allowed.
    /// `fresh` is whether its target has not yet been hit.
    #[inline]
    pub fn auto_fire_cost(&self, bought: u8, fresh: bool) -> Option<i16> {
        if self.rules.autofire_cap.0.is_some_and(|cap| bought >= cap) {
            return None;
        }
        match self.rules.autofire {
            AutoFire::Printed => Some(2),
            AutoFire::Cost3 => Some(3),
            AutoFire::Rising => Some(2 + i16::from(bought)),
            AutoFire::OnePerTarget => fresh.then_some(2),
        }
    }
}

impl Field<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn hit_price(&self, attack: &Attack, victim: Id) -> Option<i16> {
        let (linked, aimed) = (attack.rating(Quality::Linked), victim == attack.target);
        let is_out_of_objects =
            || attack.mode.style == Style::AutoFire && attack.extra_hits >= attack.most_extra_hits;
        if !attack.hit || (attack.mode.power.is_some() && is_out_of_objects()) {
            None
        } else if attack.extra_hits < linked && aimed && self.has_round_for_linked(attack) {
            Some(attack.mode.strike.price(Quality::Linked, 2))
        } else if attack.mode.style == Style::AutoFire
            && (aimed || self.could_be_named(attack, victim))
        {
            let auto_fired = attack.extra_hits.saturating_sub(linked);
            let usual = self.setup.auto_fire_cost(auto_fired, !attack.struck.has(victim))?;
            Some(
                attack.mode.strike.price(Quality::AutoFire, usual)
                    + self.spread(self.sheet(victim).body),
            )
        } else {
            None
        }
    }

    /// Auto-fire is rolled against the hardest target named, so naming an easier one costs nothing.
    #[inline(never)]
    fn could_be_named(&self, attack: &Attack, victim: Id) -> bool {
        let (kind, body) = (usize::from(attack.mode.melee), self.sheet(victim).body);
        let (its, theirs) = (self.stats(body), self.stats(attack.body));
        let crowded = self[victim].engaged.meets(self.friends(attack.sheet) - Set::of(attack.by));
        self.band(attack.by, victim) <= attack.band
            && self.guard(body)[kind].within(self.guard(attack.body)[kind])
            && (its.is_vehicle, its.silhouette >= theirs.silhouette) == (theirs.is_vehicle, true)
            && (!its.is_vehicle || self.best_defense(body) <= self.best_defense(attack.body))
            && (attack.risky || !crowded)
            && !self.barred(attack.by).has(victim)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn quality_price(&self, attack: &Attack, quality: Quality) -> Option<i16> {
        if attack.rating(quality) == 0 {
            return None;
        }
        let on_person = attack.body == attack.target && self.board.standing.has(attack.target);
        let lands = attack.hit && on_person && !attack.was_passed_on();
        let (allowed, price) = match quality {
            // Blast seldom reaches a second ship.
            Quality::Blast => {
                let usual = if attack.hit { 2 } else { 3 };
                (attack.body == attack.target || !attack.hit, usual + self.spread(attack.body))
            }
            Quality::Guided => (!attack.hit, 3),
            Quality::Knockdown => (lands, 1 + i16::from(self.stats(attack.body).silhouette.max(1))),
            Quality::Sunder => {
                let breakable = |weapon: usize| {
                    self.sheet(attack.target).weapons[weapon].rating(Quality::Cortosis) == 0
                };
                let tries = lands || self.setup.ruleset == Ruleset::Genesys;
                (tries && on_person && self.weapon_in_hand(attack.target).is_some_and(breakable), 1)
            }
            Quality::Burn
            | Quality::Concussive
            | Quality::Disorient
            | Quality::Ensnare
            | Quality::Stun => (lands, 2),
            _ => (false, 0),
        };
        allowed.then_some(attack.mode.strike.price(quality, price))
    }

    /// Everyone on foot in the Blast of `attack`: the target, the fallen and friends too.
    pub fn caught_in_blast(&self, attack: &Attack) -> Set {
        let bands = usize::from(attack.mode.strike.qualities.has(Quality::Detonator))
            + usize::from(attack.altered.kinds.contains(WeaponGain::WiderBlast));
        let (wide, around) = (bands > 0, self.within(attack.target, RangeBand::ALL[bands]));
        // The thrower of a detonator is taken to lob it from the far edge of Short range.
        let thrower =
            if wide && attack.band != RangeBand::Engaged { Set::of(attack.by) } else { Set::EMPTY };
        let caught = (around - thrower - self.setup.crew - self.board.pending)
            .such_that(|id| !self[id].is_dead_or_gone());
        caught
            - (caught & attack.sheet.allies)
                .into_iter()
                .take(attack.altered.spared.into())
                .collect()
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn hit_again(&mut self, attack: &mut Attack<'p>, victim: Id) {
        let mode = attack.mode;
        if self.field.linked_uses_ammo(mode) {
            self.spend_ammo(mode.owner, mode.weapon, 1);
            if self.field.weapon(mode.owner, mode.weapon).ammo == 0 {
                self.see(Event::Weapon {
                    owner: mode.owner,
                    weapon: mode.weapon,
                    fate: WeaponFate::Empty,
                });
            }
        }
        self.land_other(
            attack,
            victim,
            &mode.strike,
            self.field.damage_of(attack, &mode.strike, 0),
        );
    }

    pub(in crate::game) fn trigger_quality(&mut self, attack: &mut Attack<'p>, quality: Quality) {
        let (target, rating, strike) = (attack.target, attack.rating(quality), &attack.mode.strike);
        match quality {
            Quality::Blast if attack.body != target => {
                self.strike_flat(attack.by, attack.body, strike, rating.into())
            }
            Quality::Blast => {
                let successes = if attack.hit { attack.rolled.success } else { 0 };
                self.splash(
                    attack,
                    self.field.caught_in_blast(attack),
                    strike,
                    self.field.setup.blast_damage(rating, successes),
                );
            }
            Quality::Burn => self.ignite(attack, target),
            Quality::Concussive => self.afflict(target, Condition::Staggered, rating),
            Quality::Disorient => self.afflict(target, Condition::Disoriented, rating),
            Quality::Ensnare => {
                self.afflict(target, Condition::Immobilised, rating);
                self.field[target].status |= Status::Ensnared;
            }
            Quality::Guided => {
                self.field.missiles.push(Missile { by: attack.by, target, mode: attack.mode.place })
            }
            Quality::Knockdown => self.knock_over(target),
            Quality::Stun => {
                let soak = if self.field.setup.rules.stun_quality_soak == Soaking::Soaked {
                    self.field[target].soak
                } else {
                    0
                };
                let strain = (i32::from(rating) - i32::from(soak)).max(0);
                self.field[attack.by].note_damage(strain);
                self.strain(target, strain, Cause::Stun);
            }
            Quality::Sunder => self
                .field
                .weapon_in_hand(target)
                .into_iter()
                .for_each(|weapon| self.damage_weapon(target, weapon, 1)),
            _ => {}
        }
    }

    /// Knocks `id` prone, and over the ledge if there is one.
    pub(in crate::game) fn knock_over(&mut self, id: Id) {
        if self.field.can_fall(id) { self.fall_from_ledge(id) } else { self.knock_down(id) }
    }

    pub(in crate::game) fn ignite(&mut self, attack: &mut Attack, victim: Id) {
        let (setup, strike) = (self.field.setup, &attack.mode.strike);
        attack.ignited |= Set::of(victim);
        // Water puts it out at once.
        if setup.environment.water == crate::model::Water::None {
            let damage = setup.scaled(strike, self.field.sheet(victim), strike.damage.into());
            self.field[victim].burn_damage = damage.min(i16::MAX.into()) as i16;
            self.afflict(victim, Condition::Burning, attack.rating(Quality::Burn));
        }
    }

    /// Hits everyone `caught` for `damage`, with no critical injuries to be bought. A group takes a
    /// hit for each member but one who has had the direct hit.
    pub(in crate::game) fn splash(
        &mut self,
        attack: &mut Attack<'p>,
        caught: Set,
        strike: &Strike,
        damage: i32,
    ) {
        let unspent = std::mem::take(&mut attack.unspent);
        if !self.field.setup.squads.is_empty() {
            self.blast_squads(attack, caught, strike, damage);
        }
        for victim in caught {
            let direct = attack.hit && victim == attack.target;
            let hits = match (self.field.sheet(victim).pooled, direct) {
                (true, true) => self.field.setup.blast_hits(attack.members - 1),
                (true, false) => self.field.setup.blast_hits(self.field[victim].alive).max(1),
                (false, _) => u8::from(!direct),
            };
            for _ in 0..hits {
                if self.field[victim].alive > 0 || !self.field.sheet(victim).pooled {
                    self.land_other(attack, victim, strike, damage);
                }
            }
        }
        attack.unspent = unspent;
    }

    /// Guided weapons that missed come round again, on their own dice.
    pub(in crate::game) fn guide_missiles(&mut self) {
        let due = self.field.missiles.len();
        for place in 0..due {
            let Missile { by, target, mode } = self.field.missiles[place];
            let mode = &self.field.sheet(by).modes[mode];
            if !self.field.board.targetable.has(target) {
                continue;
            }
            let mut attack = self.field.declare(by, target, mode);
            let (body, field) = (attack.body, &self.field);
            let genesys = field.setup.ruleset == Ruleset::Genesys;
            let guard = if body == target {
                field.guard(body)[0]
            } else {
                field.vehicle_guard(body, field.zone_hit(by, body), false)
            };
            let dice = Dice::skill(mode.strike.qualities[Quality::Guided], 0)
                + Dice::difficulty(if genesys {
                    2
                } else {
                    gunnery_difficulty(0, field.profile(body))
                })
                + Dice::difficulty_upgrades(field.lasting(body, Lasting::Spoofing))
                + guard;
            (attack.dice, attack.modifiers, attack.unmanned) = (dice, Default::default(), true);
            self.resolve_again(&mut attack);
        }
        self.field.missiles.drain(..due);
    }
}
