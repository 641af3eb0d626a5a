//! What the parts of loading share: finding names, and saying what cannot be.

use enumset::EnumSet;

use crate::diagnostic::Problem;
use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::state::history::{HitsTaken, Mark};
use crate::game::state::injuries::Severities;
use crate::model::{BySeverity, SoFar};
use crate::text::{nearest, same};

/// Whose table a fault is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blamed {
    Fight,
    Combatant(Id),
    /// By its place among the vehicles.
    Vehicle(usize),
}

/// Why a state cannot arise, with the key that is to blame.
#[derive(Debug)]
pub struct StateFault {
    pub whose: Blamed,
    pub key: &'static str,
    pub problem: Problem,
}

/// A field that is being put into the state that its setup describes.
pub struct Loader<'p> {
    pub field: Field<'p>,
    pub faults: Vec<StateFault>,
    /// Whose table is being read.
    pub whose: Blamed,
}

impl Loader<'_> {
    /// Reports a fault unless `holds`. For a combatant or a vehicle, `wrong` follows its name.
    pub fn require(
        &mut self,
        holds: bool,
        key: &'static str,
        wrong: impl std::fmt::Display,
        help: &str,
    ) {
        if holds {
            return;
        }
        let setup = self.field.setup;
        let message = match self.whose {
            Blamed::Fight => format!("`now.{key}`: {wrong}"),
            Blamed::Combatant(id) => format!("\"{}\" {wrong}", setup.name(id)),
            Blamed::Vehicle(nth) => format!("\"{}\" {wrong}", setup.name(setup.people + nth)),
        };
        self.faults.push(StateFault {
            whose: self.whose,
            key,
            problem: Problem::new(message).help(help),
        });
    }

    /// The place in `names` of the `nth` that `typed` means.
    pub fn find(
        &mut self,
        key: &'static str,
        typed: &str,
        nth: usize,
        names: &[&str],
    ) -> Option<usize> {
        let found = (0..names.len()).filter(|&at| same(names[at], typed)).nth(nth);
        if found.is_none() {
            let help = match nearest(typed, names.iter().copied()) {
                _ if nth > 0 => "name it once".into(),
                Some(near) => format!("did you mean \"{near}\"?"),
                None if names.is_empty() => "there is nothing that it could name".into(),
                None => format!("it can name: {}", names.join(", ")),
            };
            let lead = if self.whose == Blamed::Fight {
                String::new()
            } else {
                format!("has `{key}`, where ")
            };
            let wrong = if nth > 0 { "stands too often" } else { "is not known" };
            self.require(false, key, format_args!("{lead}\"{typed}\" {wrong}"), &help);
        }
        found
    }

    pub fn combatant(&mut self, key: &'static str, typed: &str) -> Option<Id> {
        self.in_roster(key, typed, 0..self.field.setup.people)
    }

    pub fn vehicle(&mut self, key: &'static str, typed: &str) -> Option<Id> {
        self.in_roster(key, typed, self.field.setup.vehicle_ids())
    }

    fn in_roster(
        &mut self,
        key: &'static str,
        typed: &str,
        among: std::ops::Range<Id>,
    ) -> Option<Id> {
        let names: Vec<&str> = among.clone().map(|id| self.field.setup.name(id)).collect();
        self.find(key, typed, 0, &names).map(|at| among.start + at)
    }

    pub fn combatants(&mut self, key: &'static str, typed: &[String]) -> Set {
        typed.iter().filter_map(|name| self.combatant(key, name)).collect()
    }

    /// The counts of `passed` criticals and of those `in_force`, which are given by severity.
    pub fn severities(
        passed: BySeverity,
        in_force: impl Iterator<Item = u8>,
        tried: BySeverity,
    ) -> Severities {
        let mut all = Severities::default();
        let passed = (1..)
            .zip(passed)
            .flat_map(|(severity, count)| std::iter::repeat_n(severity, count.into()));
        passed.chain(in_force).for_each(|severity| all.add(severity));
        all.tried = tried;
        all
    }

    /// The marks and the hits of `so_far`, for one that is now down, dead or gone, or is not.
    pub fn history(
        &mut self,
        so_far: &SoFar,
        [is_down, is_dead, is_gone]: [bool; 3],
    ) -> (EnumSet<Mark>, HitsTaken) {
        let is_under_way = self.field.setup.now.is_some();
        self.require(
            is_under_way || *so_far == SoFar::default(),
            "so_far",
            "has `so_far` in a fight that has not begun",
            "add a [now] table",
        );
        self.require(
            so_far.hits_soaked <= so_far.hits_taken,
            "so_far",
            "has soaked more hits than it took",
            "raise `hits_taken`",
        );
        let marks = [
            (
                Mark::WentDown,
                is_down
                    || so_far.went_down
                    || so_far.down_in_round_one
                    || so_far.down_before_acting,
            ),
            (Mark::DownInRoundOne, so_far.down_in_round_one),
            (Mark::DownBeforeActing, so_far.down_before_acting),
            (Mark::Dead, is_dead),
            (Mark::Gone, is_gone),
        ];
        let marks = marks.into_iter().filter_map(|(mark, holds)| holds.then_some(mark)).collect();
        (marks, HitsTaken { all: so_far.hits_taken, soaked: so_far.hits_soaked })
    }
}

/// Each of `listed`, with how many before it have the same `name`.
pub fn with_repeats<T>(
    listed: &[T],
    name: impl Fn(&T) -> &str,
) -> impl Iterator<Item = (&T, usize)> {
    listed.iter().enumerate().map(move |(at, it)| {
        (it, listed[..at].iter().filter(|other| same(name(other), name(it))).count())
    })
}
