//! What an attack is worth, in wounds, by the exact odds of its pool.

use super::force::pips::attack_worth;
use super::view::{Known, View};
use crate::dice::outlook::Outlook;
use crate::dice::{Dice, Pool};
use crate::game::{
    Effect, Harm, Id, Mode, Modifiers, RANGED, Sheet, Stats, Strike, Style, for_size,
};
use crate::rules::minion::group_ranks;
use crate::rules::talent::{AttackGain, DiceGain, Gain, When};
use crate::rules::{Quality, RangeBand, Scale};

/// A Boost or Setback die on one check.
pub const DIE: f32 = 0.8;

/// An attack worth less than this is not going to hurt.
pub const FUTILE: f32 = 0.4;
/// In net successes.
const VERY_GOOD_HIT: i16 = 5;
/// What a point of strain is worth against a wound.
pub const STRAIN: f32 = 0.3;
/// An Advantage with nothing better to buy.
const SPARE_ADVANTAGE: f32 = 0.3;

/// The kinds of question that are put to the memo.
#[derive(Clone, Copy)]
pub enum Question {
    Script = 1,
    Exposure,
    Threat,
    Gun,
    Worth,
    Cure,
    Formation,
}

impl Question {
    /// This kind of question about `a` and `b`, with room above for 40 bits of detail.
    #[inline]
    pub fn about(self, a: &Stats, b: &Stats) -> u64 {
        self as u64 | u64::from(a.twin) << 8 | u64::from(b.twin) << 16
    }
}

/// An attack that is being thought about.
#[derive(Clone, Copy)]
pub struct AttackEstimate<'p> {
    pub known: Known<'p>,
    pub attacker: &'p Sheet,
    pub target: &'p Stats,
    /// Members of the target's group.
    pub members: u8,
    /// Other enemies whom a Blast would catch; `None` if it would catch a friend.
    pub bystanders: Option<u8>,
}

/// What a critical injury from `strike` is worth against `target`.
#[inline]
pub fn critical_worth(known: Known, strike: &Strike, target: &Stats, talents: i16) -> f32 {
    if target.pooled {
        target.shares.each as f32
    } else {
        2.5 + 0.06 * known.critical_bonus(strike, target, talents) as f32
    }
}

impl AttackEstimate<'_> {
    /// What a hit for `damage` does, as far as the target can take it.
    pub fn harm(&self, strike: &Strike, damage: i32, pierce: i16) -> f32 {
        let (known, target) = (self.known, self.target);
        let past = known.past_soak(
            strike,
            target,
            known.scaled(strike, target, damage),
            target.soak.into(),
            pierce,
        );
        let all = target.shares.felling(self.members.into());
        if target.tracks_strain() && strike.harm != Harm::Wounds {
            // Stimpacks do not heal it, and the target spends some of its own.
            (1.25 * past as f32 * target.shares.each as f32 / target.strain_threshold.max(1) as f32)
                .min(all as f32)
        } else {
            past.min(all) as f32
        }
    }

    /// Whether even a very good hit in `mode` from `band` would do nothing at all.
    pub fn is_soaked(&self, mode: &Mode, band: RangeBand) -> bool {
        let modifiers = &mode.at[band as usize];
        let hurts = |strike: &Strike| {
            let damage = self.known.damage(strike, VERY_GOOD_HIT, modifiers[AttackGain::Damage]);
            self.harm(strike, damage, modifiers[AttackGain::Pierce]) > 0.0
                || self.quality_worth(strike, modifiers) >= 2.0
        };
        let adds = |effect: &Effect| {
            let gains = [AttackGain::Damage, AttackGain::Pierce];
            effect.works_with(mode.skill) && gains.iter().any(|&it| effect.gives(it).is_some())
        };
        let rescued = mode.has_hitting_talents
            || self.attacker.effects(When::Attacking).iter().filter(|it| it.chosen).any(adds);
        !(rescued || hurts(&mode.strike) || mode.second.iter().any(|(_, other)| hurts(other)))
    }

    /// The worth of rolling `pool` in `mode`.
    pub fn worth(&self, mode: &Mode, modifiers: &Modifiers, pool: Pool) -> f32 {
        let crowd = self.bystanders.map_or(0, |others| others + 1);
        let how = [mode.weapon as u8, mode.style as u8, self.members, crowd];
        let dice = pool.counts().into_iter().fold(0, |bits, count| bits << 8 | u64::from(count));
        let gains =
            [AttackGain::Damage, AttackGain::Pierce, AttackGain::Critical, AttackGain::Linked]
                .map(Gain::from);
        let gains = gains
            .into_iter()
            .chain([DiceGain::Advantage.into()])
            .fold(0, |bits, gain| bits << 12 | (modifiers[gain] as u64 & 0xFFF));
        let about = Question::Worth.about(self.attacker, self.target)
            | u64::from(u32::from_le_bytes(how)) << 24;
        let question = [about | u64::from(modifiers.count(AttackGain::Blast)) << 56, dice, gains];
        self.known.briefing.memo.number(question, || self.work_out(mode, modifiers, pool))
    }

    fn work_out(&self, mode: &Mode, modifiers: &Modifiers, pool: Pool) -> f32 {
        let (outlook, strike) = (Outlook::of(pool), &mode.strike);
        let pass = outlook.pass().max(1e-6);
        let hit = |strike: &Strike, bonus: i16| {
            outlook.over_successes(|s| {
                self.harm(
                    strike,
                    self.known.damage(strike, s as i16, bonus),
                    modifiers[AttackGain::Pierce],
                )
            }) / pass
        };
        let first = hit(strike, modifiers[AttackGain::Damage]);
        let room = (self.target.shares.felling(self.members.into()) as f32 * 1.5 - first).max(0.0);
        let linked =
            i32::from(strike.qualities[Quality::Linked]) + i32::from(modifiers[AttackGain::Linked]);
        let (again, most_hits) = match &mode.second {
            Some((_, second)) => (hit(second, 0), 1 + linked),
            None if mode.style == Style::AutoFire => (hit(strike, 0), 99),
            None => (hit(strike, 0), linked),
        };
        let critical =
            critical_worth(self.known, strike, self.target, modifiers[AttackGain::Critical])
                .min(room)
                * first.min(1.0);
        let quality = self.quality_worth(strike, modifiers);
        let spend = |advantage: i32| {
            let hits = (self.hits_for(mode, advantage).min(most_hits) as f32 * again).min(room);
            let crit =
                if strike.crit > 0 && advantage >= strike.crit.into() { critical } else { 0.0 };
            let after_crit = (advantage - i32::from(strike.crit)).max(0);
            let both = crit
                + (self.hits_for(mode, after_crit).min(most_hits) as f32 * again).min(room - crit);
            let best = hits.max(both).max(if advantage >= strike.least_price().into() {
                quality
            } else {
                0.0
            });
            (best - 2.0 * SPARE_ADVANTAGE).max(0.0)
        };
        let automatic = i32::from(modifiers[DiceGain::Advantage]);
        let worth = pass * first
            + outlook.over_advantage(|advantage| spend(advantage + automatic))
            + outlook.triumphs * pass.sqrt() * spend(i32::from(strike.crit).max(2)).max(DIE)
            + SPARE_ADVANTAGE
                * pass
                * (outlook.mean_advantage + automatic as f32).clamp(-3.0, 3.0)
                * first.min(1.0);
        worth.max(0.0)
    }

    /// The extra hits that `advantage` buys.
    fn hits_for(&self, mode: &Mode, mut advantage: i32) -> i32 {
        if mode.style != Style::AutoFire {
            return advantage / i32::from(mode.strike.price(Quality::Linked, 2));
        }
        let costs = (0..).map_while(|bought| self.known.auto_fire_cost(bought, bought == 0));
        let costs = costs.map(|usual| mode.strike.price(Quality::AutoFire, usual));
        costs
            .take(8)
            .take_while(|&cost| {
                advantage -= i32::from(cost);
                advantage >= 0
            })
            .count() as i32
    }

    /// The best that two Advantage buy among the weapon's qualities.
    fn quality_worth(&self, strike: &Strike, modifiers: &Modifiers) -> f32 {
        if self.target.is_vehicle {
            return 0.0;
        }
        let rating = |quality| f32::from(strike.qualities[quality]);
        let blast = strike.qualities[Quality::Blast];
        let caught = self
            .bystanders
            .filter(|_| blast > 0)
            .map_or(0, |others| others + self.known.blast_hits(self.members - 1));
        let blast =
            self.known.blast_damage(blast.saturating_add(modifiers.count(AttackGain::Blast)), 2);
        [
            f32::from(caught) * self.harm(strike, blast, 0),
            // It comes later, and only if the target is still up.
            0.4 * rating(Quality::Burn).min(2.0) * self.harm(strike, strike.damage.into(), 0),
            rating(Quality::Concussive).min(2.0) * 5.0,
            rating(Quality::Stun) * if self.target.tracks_strain() { STRAIN } else { 1.0 },
            rating(Quality::Ensnare).min(2.0)
                * if self.known.habits(self.target.id).brawler { 2.0 } else { DIE },
            rating(Quality::Disorient).min(3.0) * DIE,
        ]
        .into_iter()
        .fold(0.0, f32::max)
    }
}

/// The best that `foe` can do to `me` at `band` with its weapons for that range.
fn best_attack(
    known: Known,
    (foe, ranks): (&Sheet, u8),
    me: &Stats,
    band: RangeBand,
    extra: Dice,
) -> f32 {
    let estimate =
        AttackEstimate { known, attacker: foe, target: me, members: me.size, bystanders: Some(0) };
    let carried = me.weapon_defense(0, &known.rules);
    let own = |kind: usize| {
        known.sheets.get(me.id).map_or(0, |it| it.provided[kind].saturating_add(it.increase[kind]))
    };
    let reaching = foe
        .modes
        .iter()
        .filter(|mode| mode.reach >= band && !mode.thrown && mode.style != Style::Stun);
    let worths = reaching.map(|mode| {
        let kind = usize::from(mode.melee);
        let defense = own(kind).saturating_add(carried[kind]).min(4);
        let mut dice =
            Dice::skill(foe.characteristics[mode.characteristic as usize], mode.ranks(ranks))
                + Dice::setback(defense)
                + Dice::difficulty(if mode.strike.mounted {
                    crate::rules::vehicle::gunnery_difficulty(
                        known.stats(mode.owner).silhouette,
                        me.silhouette,
                    )
                } else {
                    0
                })
                + for_size(mode.at[band as usize].dice, mode, foe.silhouette, me.silhouette);
        if kind == RANGED {
            dice += extra;
        }
        attack_worth(foe, mode, band, estimate.worth(mode, &mode.at[band as usize], dice.pool()))
    });
    worths.fold(0.0, f32::max)
}

/// The harm that `foe` does to `me` in a turn at its best.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn threat(field: View, foe: Id, me: Id) -> f32 {
    match field.briefing().threats.recall(foe, field[foe].ranks, me) {
        Some(known) => known,
        None => find_threat(field, foe, me),
    }
}

#[cold]
fn find_threat(field: View, foe: Id, me: Id) -> f32 {
    let (known, ranks) = (field.known(), field[foe].ranks);
    let (sheet, body) = (field.sheet(foe), field.stats(field.sheet(me).body));
    let at = |band, extra| best_attack(known, (sheet, ranks), body, band, extra);
    let question = [Question::Threat.about(sheet, body), ranks.into()];
    let threat = known.briefing.memo.number(question, || {
        at(RangeBand::Engaged, Dice::difficulty(1)).max(at(RangeBand::Medium, Dice::NONE))
    });
    known.briefing.threats.keep(foe, ranks, me, threat);
    threat
}

/// The harm that `me` can expect in a round at `gap` from the enemy, with `setback` dice on shots
/// at it, if the enemy's attacks are shared among its side.
pub fn exposure(known: Known, me: &Sheet, gap: u8, setback: u8) -> f32 {
    known.briefing.memo.number(
        [Question::Exposure.about(me, me), u16::from_le_bytes([gap, setback]).into()],
        || {
            let from = |foe: Id| {
                let foe =
                    (&known.setup.sheets[foe], group_ranks(known.sheets[foe].size, &known.rules));
                let shot =
                    best_attack(known, foe, me, Scale::Personal.band(gap), Dice::setback(setback));
                let charge = [1.0, 0.8, 0.4].get(usize::from(gap)).unwrap_or(&0.25);
                let critical = if known.habits(foe.0.id).brawler {
                    charge * best_attack(known, foe, me, RangeBand::Engaged, Dice::difficulty(2))
                } else {
                    0.0
                };
                shot.max(critical)
            };
            known.sides[me.side.other()].into_iter().map(from).sum::<f32>()
                / known.sides[me.side].len() as f32
        },
    )
}
