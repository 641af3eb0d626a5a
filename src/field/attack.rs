//! One attack, from its declaration to the last symbol spent.

use super::{Field, Lasting, Purse, Status};
use crate::dice::{Dice, Pool, Symbols};
use crate::plan::{Edge, Effect, Facts, Id, Mode, Set, Sheet, for_size};
use crate::rules::switches::EngagedPenalty;
use crate::rules::talent::{Fact, Gain};
use crate::rules::{Quality, RangeBand};

#[derive(Clone, Copy, Debug)]
pub struct Attack<'p> {
    pub by: Id,
    pub sheet: &'p Sheet,
    /// Who is aimed at; for a vehicle, the one of its crew who stands for it.
    pub target: Id,
    /// What takes the hits: the target, or its vehicle.
    pub body: Id,
    pub mode: &'p Mode,
    pub band: RangeBand,
    pub facts: Facts,
    /// What range, qualities and talents add.
    pub edge: Edge,
    /// What skill, conditions and the target add.
    pub dice: Dice,
    /// Whether a Despair would send the hit into an ally.
    pub risky: bool,
    /// The weapons firing together in a barrage.
    pub barrage: u8,
    /// A talent that would have a miss rolled again.
    pub reroll: Option<&'p Effect>,
    /// A Guided weapon coming round by itself: its symbols are the weapon's, not the firer's.
    pub unmanned: bool,
    pub pool: Pool,
    pub rolled: Symbols,
    pub hit: bool,
    /// Advantage and Triumph left to spend.
    pub luck: Purse,
    /// Threat and Despair left to spend.
    pub trouble: Purse,
    /// A bit for each kind of purchase and mishap that has been had.
    pub bought: u64,
    pub talents_bought: u64,
    pub extra_hits: u8,
    /// Everyone who has been hit, and those of them who were set alight.
    pub struck: Set,
    pub ignited: Set,
    /// The members of the target's group before the attack.
    pub members: u8,
    /// What the first hit did past soak.
    pub wounds: i32,
    /// The damage of a hit that Parry or Reflect reduced.
    pub deflected: i32,
    /// Whether a critical injury has earned another attack.
    pub overpowered: bool,
}

impl Attack<'_> {
    /// Whether an ordinary hit would get past the target's soak.
    #[inline]
    pub fn can_hurt(&self, field: &Field) -> bool {
        let strike = &self.mode.strike;
        strike.mounted || strike.damage + strike.pierce + 1 > field[self.body].soak
    }

    /// The rating of `quality` on the weapons that hit, with what talents add.
    #[inline]
    pub fn rating(&self, quality: Quality) -> u8 {
        let own = self.mode.strike.qualities[quality];
        let second = self.mode.second.as_ref().filter(|_| self.has_second_hit());
        let rating = second.map_or(own, |(_, strike)| own.max(strike.qualities[quality]));
        match quality {
            Quality::Blast if rating > 0 => rating.saturating_add(self.edge.count(Gain::Blast)),
            Quality::Linked => rating.saturating_add(self.edge.count(Gain::Linked)),
            _ => rating,
        }
    }
}

impl<'p> Field<'p> {
    /// An attack with the dice that need no choice.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn declare(&self, by: Id, target: Id, mode: &'p Mode) -> Attack<'p> {
        let (sheet, body) = (self.sheet(by), self.sheet(target).body);
        let (me, foe, band) = (&self[by], &self[body], self.band(by, target));
        let skill =
            Dice::skill(me.characteristics[mode.characteristic as usize], mode.ranks(me.ranks));
        let own = me.next + me.lasting + Dice::boost(me.aims) + self.board.passed[sheet.side];
        let mut attack = Attack {
            by,
            sheet,
            target,
            body,
            mode,
            band,
            facts: mode.facts(band).with(Fact::Unready, !self.board.acted.has(target)),
            edge: mode.at[band as usize],
            dice: skill + own + foe.guard[usize::from(mode.melee)],
            risky: false,
            barrage: 0,
            reroll: None,
            unmanned: false,
            pool: Pool::default(),
            rolled: Symbols::default(),
            hit: false,
            luck: Purse::default(),
            trouble: Purse::default(),
            bought: 0,
            talents_bought: 0,
            extra_hits: 0,
            struck: Set::EMPTY,
            ignited: Set::EMPTY,
            members: foe.alive,
            wounds: 0,
            deflected: 0,
            overpowered: false,
        };
        if !(me.engaged | self[target].engaged).is_empty() {
            self.add_engagement(&mut attack);
        }
        if me.status.has(Status::HINDERED) {
            self.add_hindrances(&mut attack);
        }
        if body != target || mode.strike.mounted {
            self.add_vehicles(&mut attack);
        } else {
            attack.edge.dice =
                for_size(attack.edge.dice, mode, sheet.silhouette, self.sheet(body).silhouette);
        }
        attack
    }

    #[inline]
    fn add_engagement(&self, attack: &mut Attack) {
        let (by, target) = (attack.by, attack.target);
        if attack.mode.melee {
            attack.dice += Dice::boost(self[target].openings.has(by).into());
            return;
        }
        let pressing = match self.stage.rules.engaged_penalty {
            EngagedPenalty::AnyTarget => self.foes_engaged(by),
            EngagedPenalty::EngagedTarget => self[by].engaged & Set::of(target),
        };
        if !pressing.is_empty() {
            attack.dice += Dice::difficulty(attack.mode.engaged.unwrap_or(0));
        }
        attack.risky = self[target].engaged.meets(self.standing(attack.sheet.side) - Set::of(by));
        attack.dice += Dice::difficulty_upgrades(attack.risky.into());
    }

    /// Injuries, a guarded stance and a damaged weapon.
    fn add_hindrances(&self, attack: &mut Attack) {
        let (by, sheet, mode) = (attack.by, attack.sheet, attack.mode);
        let wear = self.arm(mode.owner, mode.arm).wear;
        let arm = &self.sheet(mode.owner).arms[mode.arm];
        let weakened = sheet
            .handling(arm, &self[by].characteristics)
            .saturating_sub(sheet.handling(arm, &sheet.characteristics));
        attack.dice += self.injury_dice(by, mode.characteristic)
            + Dice::setback(
                u8::from(wear == 1) + u8::from(self.is_under(by, Lasting::GuardedStance)),
            )
            + Dice::difficulty(u8::from(wear == 2) + weakened);
        if self.is_under(by, Lasting::Inured) {
            attack.edge.give(Gain::IgnoreEnvironment, mode.environment.into());
        }
    }

    /// The pool that is rolled, once everything has been declared.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pool(&self, attack: &Attack) -> Pool {
        let mut dice = attack.dice + attack.edge.dice;
        if attack.edge.unusual {
            let defense = self[attack.body].defense[usize::from(attack.mode.melee)];
            dice = attack.mode.eased(dice, &attack.edge, attack.band, defense);
        }
        self.after_removals(attack.by, dice).pool()
    }

    /// Everyone on foot in the Blast of `attack`: the target, the fallen and friends too.
    pub fn caught_in_blast(&self, attack: &Attack) -> Set {
        let wide = attack.mode.strike.qualities.has(Quality::Detonator);
        let around =
            self.within(attack.target, if wide { RangeBand::Short } else { RangeBand::Engaged });
        // The thrower of a detonator is taken to lob it from the far edge of Short range.
        let thrower =
            if wide && attack.band != RangeBand::Engaged { Set::of(attack.by) } else { Set::EMPTY };
        (around - thrower - self.stage.crew - self.board.pending)
            .such_that(|id| !self[id].status.has(Status::DEAD | Status::GONE))
    }

    /// Whether `mode`'s weapon reaches `target` and may be used from where `by` stands.
    #[inline]
    pub fn reaches(&self, by: Id, target: Id, mode: &Mode) -> bool {
        if mode.strike.mounted {
            return self.in_gun_range(by, target, mode);
        }
        let barred = mode.engaged.is_none() && !self.foes_engaged(by).is_empty();
        self.band(by, target) <= mode.reach && !barred
    }

    /// Whether `by` could attack in `mode` without drawing, reloading or preparing anything.
    pub fn is_ready(&self, by: Id, mode: &Mode) -> bool {
        if mode.strike.mounted {
            return self.can_fire(mode);
        }
        let unit = &self[by];
        mode.arms & (self.unusable(by) | unit.dropped) == 0
            && self.is_prepared(by, mode)
            && !(mode.two_handed && unit.scars.hinder(crate::rules::Critical::Maimed))
            && (!mode.fussy
                || mode.strike.qualities[Quality::LimitedAmmo] == 0
                || self.arm(by, mode.arm).ammo > 0)
    }
}
