//! One attack, from its declaration to the last symbol spent.

use super::{Field, Lasting, Purse, Status};
use crate::dice::{Dice, Symbols};
use crate::hint::rarely;
use crate::plan::{Edge, Effect, Facts, Id, Mode, Set, Sheet};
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
    /// What range, qualities and talents add.
    pub edge: Edge,
    /// What skill, conditions and the target add; once it is rolled, all of the dice.
    pub dice: Dice,
    /// Whether a Despair would send the hit into an ally.
    pub risky: bool,
    /// The weapons firing together in a barrage.
    pub barrage: u8,
    /// A talent that would have a miss rolled again.
    pub reroll: Option<&'p Effect>,
    /// A Guided weapon coming round by itself: its symbols are the weapon's, not the firer's.
    pub unmanned: bool,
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
        strike.mounted | (strike.damage + strike.pierce + 1 > field[self.body].soak)
    }

    /// The rating of `quality` on the weapons that hit, with what talents add.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rating(&self, quality: Quality) -> u8 {
        let mut rating = self.mode.strike.qualities[quality];
        if self.has_second_hit()
            && let Some((_, second)) = &self.mode.second
        {
            rating = rating.max(second.qualities[quality]);
        }
        match quality {
            _ if !self.edge.unusual => rating,
            Quality::Blast if rating > 0 => rating.saturating_add(self.edge.count(Gain::Blast)),
            Quality::Linked => rating.saturating_add(self.edge.count(Gain::Linked)),
            _ => rating,
        }
    }
}

impl<'p> Field<'p> {
    /// An attack with the dice that need no choice.
    pub fn declare(&self, by: Id, target: Id, mode: &'p Mode) -> Attack<'p> {
        let mut attack = self.take_aim(by, target, mode);
        self.add_handicaps(&mut attack);
        attack
    }

    /// The same, but for what [`Field::add_handicaps`] adds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take_aim(&self, by: Id, target: Id, mode: &'p Mode) -> Attack<'p> {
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
            edge: mode.at[band as usize],
            dice: skill + own + foe.guard[usize::from(mode.melee)],
            risky: false,
            barrage: 0,
            reroll: None,
            unmanned: false,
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
        if self.is_in_melee(by, target) {
            self.add_engagement(&mut attack);
        }
        attack
    }

    /// What is so of `attack`, for the talents that ask.
    #[inline]
    pub fn facts(&self, attack: &Attack) -> Facts {
        attack.mode.facts(attack.band).with(Fact::Unready, !self.board.acted.has(attack.target))
    }

    /// Whether either is engaged with anyone.
    #[inline]
    pub fn is_in_melee(&self, a: Id, b: Id) -> bool {
        !(self[a].engaged | self[b].engaged).is_empty()
    }

    /// Whether [`Field::add_handicaps`] could add anything to an attack by `id`.
    #[inline]
    pub fn has_handicaps(&self, id: Id) -> bool {
        self[id].status.has(Status::HINDERED) || self.stage.scaled
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_handicaps(&self, attack: &mut Attack) {
        if self[attack.by].status.has(Status::HINDERED) {
            self.add_hindrances(attack);
        }
        if self.stage.scaled {
            self.add_sizes(attack);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_engagement(&self, attack: &mut Attack) {
        let (by, target, mode) = (attack.by, attack.target, attack.mode);
        let pressing =
            match rarely(self.stage.rules.engaged_penalty == EngagedPenalty::EngagedTarget) {
                true => Set::of(target),
                false => self.targets(attack.sheet),
            };
        let pressed = self[by].engaged.meets(pressing);
        let crowded = self[target].engaged.meets(self.friends(attack.sheet) - Set::of(by));
        attack.risky = crowded & !mode.melee;
        attack.dice += mode.pressed.when(pressed)
            + Dice::difficulty_upgrades(attack.risky.into())
            + Dice::boost((self[target].openings.has(by) & mode.melee).into());
    }

    /// Injuries, a guarded stance and a damaged weapon.
    #[inline(never)]
    fn add_hindrances(&self, attack: &mut Attack) {
        let (by, sheet, mode) = (attack.by, attack.sheet, attack.mode);
        let wear = self.arm(mode.owner, mode.arm).wear;
        let arm = &self.sheet(mode.owner).arms[mode.arm];
        let (now, before) = (&self[by].characteristics, &sheet.characteristics);
        let weakened = match now == before {
            true => 0,
            false => sheet.handling(arm, now).saturating_sub(sheet.handling(arm, before)),
        };
        attack.dice += self.injury_dice(by, mode.characteristic)
            + Dice::setback(
                u8::from(wear == 1) + u8::from(self.is_under(by, Lasting::GuardedStance)),
            )
            + Dice::difficulty(u8::from(wear == 2) + weakened);
        if self.is_under(by, Lasting::Inured) {
            attack.edge.give(Gain::IgnoreEnvironment, mode.environment.into());
        }
    }

    /// The dice that are rolled, once everything has been declared.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn dice(&self, attack: &Attack) -> Dice {
        let mut dice = attack.dice + attack.edge.dice;
        if rarely(attack.edge.unusual) {
            let defense = self[attack.body].defense[usize::from(attack.mode.melee)];
            dice = attack.mode.eased(dice, &attack.edge, attack.band, defense);
        }
        self.after_removals(attack.by, dice)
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
        let unready =
            if unit.status.has(Status::COOLING) { self.unready(by) } else { unit.unusable };
        mode.arms & (unready | unit.dropped) == 0
            && self.is_prepared(by, mode)
            && !(mode.two_handed && unit.scars.hinder(crate::rules::Critical::Maimed))
            && (!mode.fussy
                || mode.strike.qualities[Quality::LimitedAmmo] == 0
                || self.arm(by, mode.arm).ammo > 0)
    }
}
