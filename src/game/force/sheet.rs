//! All that is fixed about one combatant's use of the Force.

use crate::game::talents::effect::Effect;
use crate::game::talents::modifiers::Modifiers;
use crate::rules::talent::{Alignment, Feat, Gain, Impact, Ongoing, PowerAttack, When};
use crate::rules::{RangeBand, Skill};

#[derive(Clone, Debug, Default)]
pub struct ForceSheet {
    pub rating: u8,
    pub is_dark: bool,
    pub powers: Vec<Power>,
    pub commitments: Vec<Commitment>,
    /// Protections and ongoing gains that no timer counts down.
    pub held: Vec<Held>,
    /// Whether anyone in the encounter can limit whom it attacks.
    pub may_be_barred: bool,
    /// Which of the fight's counters holds the dice of its first commitment; the rest follow.
    pub first_counter: usize,
}

/// A talent for which a roll decides how much can be had.
#[derive(Clone, Debug)]
pub struct Power {
    /// With the upgrades that cost nothing, and as far as any of its ways reaches.
    pub effect: Effect,
    /// Each way to spend one roll on it, the cheapest first.
    pub ways: Vec<PowerUse>,
    /// Whether it is a Force power, and not a talent that uses Force dice.
    pub is_power: bool,
    pub test: Option<Test>,
    pub attack: Option<PowerAttack>,
    /// That attack's damage, if it has its own.
    pub damage: u8,
}

/// An opposed check that a power must pass.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub skill: Skill,
    pub against: Skill,
    /// Whether minions and rivals oppose it too.
    pub by_anyone: bool,
}

/// A power with some of its upgrades paid for.
#[derive(Clone, Debug)]
pub struct PowerUse {
    pub points: u8,
    pub advantage: u8,
    pub triumph: u8,
    /// Whether no dark pip, or at least one, must be among the points.
    pub pips: Option<Alignment>,
    /// The commitment that keeps it up.
    pub sustained_by: Option<u8>,
    /// What it adds to the roll in hand.
    pub modifiers: Modifiers,
    /// The same by name, for those who watch.
    pub added: Vec<(Gain, i16)>,
    /// What it gives to others, under a name that lists its upgrades.
    pub effect: Effect,
    /// What the first that it works on has besides.
    pub for_the_first: Option<Effect>,
    /// How far it would reach, and how many, with one payment less for either.
    pub lesser_reach: Option<RangeBand>,
    pub lesser_count: Option<i16>,
}

/// Something to which Force dice can be committed.
#[derive(Clone, Debug)]
pub struct Commitment {
    /// The talent.
    pub name: String,
    pub kind: CommitmentKind,
    /// The dice that it takes.
    pub least: u8,
    pub most: u8,
    /// Those that it has as an encounter begins.
    pub at_start: u8,
    /// What each die gives, or all of them together if their number is set.
    pub gives: Vec<(Gain, i16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommitmentKind {
    /// Made with an action, or before the fight.
    Action,
    /// Made with a manoeuvre, and kept up with this much strain a turn.
    Manoeuvre(u8),
    /// Made as a power is used, to keep up what that gave.
    Sustaining,
    /// It gives a trait that the sheet is worked out from, and so is settled before the fight.
    Settled,
}

#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub gain: Gain,
    pub amount: u8,
    /// The commitment that it needs, and the dice in that.
    pub commitment: Option<(u8, u8)>,
}

impl ForceSheet {
    /// The dice that it has to roll as an encounter begins.
    pub fn dice_at_start(&self) -> u8 {
        self.commitments.iter().fold(self.rating, |left, it| left.saturating_sub(it.at_start))
    }

    /// The pips of its own side that its talents add to every roll for a power.
    pub fn added_own_pips(&self) -> u8 {
        let own =
            [Ongoing::OwnPips, if self.is_dark { Ongoing::DarkPips } else { Ongoing::LightPips }];
        let added = self.held.iter().filter(|held| own.map(Gain::from).contains(&held.gain));
        added.fold(0, |all, held| all.saturating_add(held.amount))
    }

    /// Whether Force points can change the weapon of an attack.
    pub fn alters_weapons(&self) -> bool {
        let mut added = self.powers.iter().flat_map(|it| &it.ways).flat_map(|way| &way.added);
        added.any(|(gain, _)| matches!(gain, Gain::Weapon(_)))
    }

    pub fn power(&self, place: u8) -> &Power {
        &self.powers[usize::from(place)]
    }
}

impl Power {
    /// Dice on a check that is no attack, or a little strain, do not make up for a committed die.
    pub fn is_worth_dice(&self) -> bool {
        let only_strains = self.effect.gives.iter().all(|it| it.0 == Impact::Strain.into());
        self.rolls_force_dice()
            && match self.effect.when {
                When::Checking | When::Initiative => false,
                When::Attacking => true,
                _ => !only_strains,
            }
    }

    pub fn rolls_force_dice(&self) -> bool {
        self.ways.last().is_some_and(|way| way.points > 0)
    }

    pub fn least_points(&self) -> u8 {
        self.ways.first().map_or(u8::MAX, |way| way.points)
    }

    /// Whether `way` lets its attack hit at `band`, with several objects if it is on `auto_fire`.
    pub fn can_hit(&self, way: &PowerUse, band: RangeBand, auto_fire: bool) -> bool {
        self.attack.as_ref().is_none_or(|attack| {
            band <= way.effect.within
                && attack.hurls.is_none_or(|size| i16::from(size) <= way.amount(Feat::Lift))
                && (!auto_fire || attack.hurls.is_none() || way.count() > 1)
                && (!attack.thrown || way.amount(Feat::Guide) > 0)
        })
    }

    /// Whether `way` leaves a thrown weapon where it lands.
    pub fn loses_weapon(&self, way: Option<&PowerUse>) -> bool {
        self.attack.as_ref().is_some_and(|attack| attack.thrown)
            && way.is_none_or(|way| way.amount(Feat::Return) == 0)
    }
}

impl PowerUse {
    /// As much of `gain` as does not depend on the roll.
    pub fn amount(&self, gain: impl Into<Gain>) -> i16 {
        self.effect.gives(gain).map_or(0, |sum| sum.fixed)
    }

    /// How much of `gain` it adds to the roll in hand.
    pub fn adds(&self, gain: impl Into<Gain>) -> i16 {
        let gain = gain.into();
        self.added.iter().filter(|it| it.0 == gain).map(|it| it.1).fold(0, i16::saturating_add)
    }

    /// Whether an attack leaves it something to give. What is done to the target once needs a `hit`.
    pub fn gives_after(&self, hit: bool) -> bool {
        let gains = || self.effect.gives.iter().map(|&(gain, _)| gain);
        let lasts = gains().any(|gain| matches!(gain, Gain::Ongoing(_)));
        gains().any(|gain| !matches!(gain, Gain::Feat(feat) if feat.shapes_an_attack()))
            && (hit || lasts || !self.effect.who.is_opponent())
    }

    /// The targets or objects of an attack.
    pub fn count(&self) -> i16 {
        self.effect.count.map_or(1, |count| count.fixed)
    }
}
