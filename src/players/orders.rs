//! How one combatant is played: its own orders over its side's.

use crate::game::{Set, Sheet, Step};
use crate::model::{Encounter, Entry, Scenario, Spend, Tactics, Targeting};
use crate::rules::{Kind, RangeBand, Side};

#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub tactics: Tactics,
    /// Left to the tactics if not set.
    pub target: Option<Targeting>,
    pub focus: Vec<Set>,
    pub spend: Vec<Spend>,
    pub range: Option<RangeBand>,
    /// Whether that range is where it gets away, and so worth any attack.
    pub escapes: bool,
    pub heal_at: Option<u8>,
    pub flee_at_wounds: Option<u8>,
    pub flee_at_losses: Option<u8>,
    pub flee_without: Set,
    pub surrender: bool,
    /// Does not advance: it is to be protected, or shoots for a party that has only to hold out.
    pub holds_ground: bool,
    /// Whether the game master plays it, and what the scenario says of going for kills.
    pub run_by_gm: bool,
    pub lethal: Option<bool>,
    /// Whether it always sets to stun where it can, or never does.
    pub stuns: Option<bool>,
    pub keeps_strain: bool,
    pub keeps_destiny: bool,
    /// Whether it thinks much less of its own safety than usual, or much more.
    pub bold: Option<bool>,
    /// Whether it takes its side's first slot, or its last.
    pub early: Option<bool>,
    pub strongest_first: bool,
    pub preferred: Set,
    pub hunted: Set,
    pub finishes: bool,
    /// A bit for each of its first modes that it does not attack in.
    pub unused_modes: u64,
    /// The steps that it begins each turn with, and whether the turn ends with them.
    pub opening: Vec<Step>,
    pub stops: bool,
}

/// One change to a combatant's orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// To play as an ordinary table would.
    Typical,
    Target(Targeting),
    Focus(Set),
    Range(RangeBand),
    Spend(Spend),
    HealAt(u8),
    Stun(bool),
    KeepStrain,
    KeepDestiny,
    Bold(bool),
    Early(bool),
    /// To lean toward these, where no other is a much better target.
    Prefer(Set),
    /// To go for these whenever they can be attacked, but not to follow them out of the fight.
    Hunt(Set),
    /// To weigh how soon a target would fall, and hardly what harm it does.
    Finish,
    StrongestFirst,
    /// To do without the weapon at that place.
    Without(usize),
    /// To attack only in the mode at that place.
    Mode(usize),
    Opening {
        steps: Vec<Step>,
        stops: bool,
    },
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
            return Self { tactics, ..Self::default() };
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
        // Players go for whoever they came for.
        let quarry =
            encounter.objective.drop.iter().fold(Set::EMPTY, |all, name| all | named(name));
        let is_after_them = side == Side::Party && target.is_none() && !quarry.is_empty();
        let focus = if focus.is_empty() && is_after_them && tactics == Tactics::Typical {
            vec![quarry]
        } else {
            focus
        };
        Self {
            tactics,
            target,
            run_by_gm,
            lethal: own.lethal.or(all.lethal),
            stuns: None,
            keeps_strain: false,
            keeps_destiny: false,
            bold: None,
            early: None,
            strongest_first: false,
            preferred: Set::EMPTY,
            hunted: Set::EMPTY,
            finishes: false,
            unused_modes: 0,
            opening: Vec::new(),
            stops: false,
            focus,
            spend: if own.spend.is_empty() { all.spend.clone() } else { own.spend.clone() },
            range: own.range.or(all.range).or(escape).filter(|_| encounter.chase.is_none()),
            escapes: escape.is_some(),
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

    /// Whether these, as the scenario gives them, leave `order` to the tactics.
    pub fn leave_open(&self, order: &Order) -> bool {
        match order {
            Order::Target(_)
            | Order::Focus(_)
            | Order::Prefer(_)
            | Order::Hunt(_)
            | Order::Finish => self.target.is_none() && self.focus.is_empty(),
            Order::Range(_) => self.range.is_none(),
            Order::Spend(_) => self.spend.is_empty(),
            Order::HealAt(_) => self.heal_at.is_none(),
            Order::Typical
            | Order::StrongestFirst
            | Order::KeepDestiny
            | Order::Bold(_)
            | Order::Early(_)
            | Order::Stun(_)
            | Order::KeepStrain
            | Order::Without(_)
            | Order::Mode(_)
            | Order::Opening { .. } => true,
        }
    }

    /// `sheet` is of the combatant whose orders they are.
    pub fn add(&mut self, order: &Order, sheet: &Sheet) {
        let bit = |place: usize| 1u64.unbounded_shl(place as u32);
        match *order {
            Order::Typical => {
                self.tactics = Tactics::Typical;
                self.target = self.target.or(self.run_by_gm.then_some(Targeting::Spread));
            }
            Order::Target(rule) => self.target = Some(rule),
            Order::Focus(those) => self.focus.insert(0, those),
            Order::Range(band) => (self.range, self.holds_ground) = (Some(band), false),
            Order::Spend(first) => self.spend.insert(0, first),
            Order::HealAt(share) => self.heal_at = Some(share),
            Order::Stun(always) => self.stuns = Some(always),
            Order::KeepDestiny => self.keeps_destiny = true,
            Order::Bold(is_bold) => self.bold = Some(is_bold),
            Order::Early(is_early) => self.early = Some(is_early),
            Order::Prefer(those) => self.preferred |= those,
            Order::Hunt(those) => self.hunted |= those,
            Order::Finish => self.finishes = true,
            Order::StrongestFirst => self.strongest_first = true,
            Order::KeepStrain => self.keeps_strain = true,
            Order::Without(weapon) => {
                let using = sheet.modes.iter().filter(|mode| mode.weapons >> weapon & 1 == 1);
                using.for_each(|mode| self.unused_modes |= bit(mode.place));
            }
            Order::Mode(place) => (self.unused_modes, self.stuns) = (!bit(place), Some(true)),
            Order::Opening { ref steps, stops } => {
                (self.opening, self.stops) = (steps.clone(), stops)
            }
        }
    }

    /// Whether it picks its targets by habit alone.
    pub fn is_casual(&self) -> bool {
        let by_habit = self.target.map_or(self.is_typical(), |rule| rule == Targeting::Spread);
        by_habit && self.focus.is_empty()
    }

    /// Whether it buys no critical injury that could kill a PC.
    pub fn is_merciful(&self) -> bool {
        let is_ordered = self.spend.contains(&Spend::Critical);
        !self.lethal.unwrap_or(is_ordered || !(self.run_by_gm && self.is_typical()))
    }

    /// Whether it pays for a person's critical injury only once: other things win more fights.
    pub fn buys_one_critical(&self) -> bool {
        self.is_ruthless() && self.lethal != Some(true) && !self.spend.contains(&Spend::Critical)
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
