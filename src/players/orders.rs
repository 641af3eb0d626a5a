//! How one combatant is played: its own orders over its side's.

use crate::game::Set;
use crate::model::{Encounter, Entry, Scenario, Spend, Tactics, Targeting};
use crate::rules::{Kind, RangeBand, Side};

#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub tactics: Tactics,
    /// Left to the tactics if not set.
    pub target: Option<Targeting>,
    pub focus: Vec<Set>,
    /// Whether it picks its targets by a rule, a list or a reckoning, and not by habit.
    pub particular: bool,
    pub spend: Vec<Spend>,
    pub range: Option<RangeBand>,
    pub heal_at: Option<u8>,
    pub flee_at_wounds: Option<u8>,
    pub flee_at_losses: Option<u8>,
    pub flee_without: Set,
    pub surrender: bool,
    /// Does not advance: it is to be protected, or shoots for a party that has only to hold out.
    pub holds_ground: bool,
}

impl Orders {
    /// `named` finds everyone of a name.
    pub fn new(
        (scenario, encounter): (&Scenario, &Encounter),
        side: Side,
        entry: &Entry,
        named: impl Fn(&str) -> Set,
    ) -> Self {
        let (own, all) = (&entry.play, &scenario.play[side]);
        let tactics = own.tactics.unwrap_or(scenario.tactics[side]);
        if tactics == Tactics::Basic {
            return Self { tactics, particular: true, ..Self::default() };
        }
        // A game master spreads the hurt around. PCs choose as players do, on either side.
        let run_by_gm = side == Side::Adversaries && entry.profile.kind != Kind::Pc;
        let habit = (run_by_gm && tactics == Tactics::Typical).then_some(Targeting::Spread);
        let escape = encounter.objective.escape.filter(|_| side == Side::Party);
        let runs = escape.is_some() || encounter.chase.is_some_and(|chase| chase.quarry == side);
        let habit = runs.then_some(Targeting::Nearest).or(habit);
        let focus = if own.focus.is_empty() { &all.focus } else { &own.focus };
        // In a day, some of those named are in other encounters.
        let focus: Vec<Set> =
            focus.iter().map(|name| named(name)).filter(|it| !it.is_empty()).collect();
        let leader = own.flee_without.as_ref().or(all.flee_without.as_ref());
        let target = own.target.or(all.target).or(habit);
        let idle = target.map_or(tactics == Tactics::Typical, |rule| rule == Targeting::Spread);
        Self {
            tactics,
            target,
            particular: !(idle && focus.is_empty()),
            focus,
            spend: if own.spend.is_empty() { all.spend.clone() } else { own.spend.clone() },
            range: own.range.or(all.range).or(escape).filter(|_| encounter.chase.is_none()),
            heal_at: own.heal_at.or(all.heal_at),
            flee_at_wounds: own.flee_at_wounds.or(all.flee_at_wounds),
            flee_at_losses: own.flee_at_losses.or(all.flee_at_losses),
            flee_without: leader.map_or(Set::EMPTY, |name| named(name)),
            surrender: own.surrender.or(all.surrender).unwrap_or(false),
            holds_ground: side == Side::Party
                && own.range.or(all.range).is_none()
                && (encounter
                    .objective
                    .protect
                    .iter()
                    .any(|name| crate::text::same(name, &entry.profile.name))
                    || (encounter.objective.hold_out.is_some()
                        && entry
                            .profile
                            .weapons
                            .first()
                            .is_none_or(|weapon| !weapon.skill.is_melee()))),
        }
    }

    pub fn may_give_up(&self) -> bool {
        self.flee_at_wounds.or(self.flee_at_losses).is_some() || !self.flee_without.is_empty()
    }

    #[inline]
    pub fn is_basic(&self) -> bool {
        self.tactics == Tactics::Basic
    }

    #[inline]
    pub fn is_typical(&self) -> bool {
        self.tactics == Tactics::Typical
    }

    #[inline]
    pub fn is_ruthless(&self) -> bool {
        self.tactics == Tactics::Ruthless
    }
}
