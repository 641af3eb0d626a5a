//! A cast in certain numbers, and how its fights went.

use std::ops::Range;

use super::cast::Cast;
use super::fielding::{Part, field};
use super::pool::Pool;
use super::shape::Shape;
use super::theme::Theme;
use crate::diagnostic::Error;
use crate::model::{Scenario, Weapon};
use crate::plan::Plan;
use crate::rules::{Kind, Side};
use crate::sim::{Cancelled, Watch};
use crate::study::measure::Lot;
use crate::study::play::Contestant;
use crate::study::rank::Numbers;
use crate::study::{Measure, Variant};

/// A PC who does less than this part of an equal share of the party's damage has little to hurt.
const LITTLE: f64 = 0.25;

#[derive(Clone, Debug, PartialEq)]
pub struct Lineup {
    pub shape: Shape,
    /// The tags that hold it together.
    pub theme: Vec<String>,
    /// The leader first.
    pub parts: Vec<Part>,
    pub variant: Variant,
    pub(super) cast: Cast,
    /// Each PC, and whether it is there to attack.
    pcs: Vec<(String, bool)>,
}

/// How the adversaries mostly attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Ranged,
    Melee,
    Mixed,
    /// In starfighters alone.
    Dogfight,
    Starships,
    Planetary,
}

impl Lineup {
    /// Checked, and not yet played.
    pub(super) fn new(
        stage: &Scenario,
        pool: &Pool,
        cast: &Cast,
        numbers: &[Numbers],
    ) -> Result<Self, Error> {
        let (scenario, parts) = field(stage, pool, cast, numbers);
        scenario.check()?;
        let plan = Plan::plain(&scenario);
        let pcs = plan.roster(0).iter();
        let pcs = pcs.filter(|it| it.side == Side::Party && it.kind == Some(Kind::Pc));
        Ok(Self {
            shape: Shape::of(cast, numbers, pool),
            theme: Theme::common(&cast.units().map(|unit| pool.theme(unit)).collect::<Vec<_>>()),
            parts,
            pcs: pcs.map(|it| (it.name.clone(), it.meant_to_attack)).collect(),
            variant: Variant::of(scenario),
            cast: cast.clone(),
        })
    }

    pub(super) fn contestant(&self) -> Contestant {
        let pcs = self.pcs.iter().map(|(name, _)| name);
        let all = pcs.clone().chain(self.parts.iter().flat_map(|part| &part.entries));
        let falls = pcs.map(|name| measure(name, Lot::Down));
        let measures: Vec<_> = falls.chain(all.map(|it| measure(it, Lot::DamageDealt))).collect();
        let unplayed = Variant { summary: Default::default(), ..self.variant.clone() };
        Contestant::new(&unplayed, &measures)
    }

    /// With the figures of these fights alone.
    pub(super) fn replayed(
        &self,
        seed: u64,
        fights: Range<u64>,
        watch: &dyn Watch,
    ) -> Result<Self, Cancelled> {
        Ok(Self { variant: self.contestant().play(seed, fights, watch)?, ..self.clone() })
    }

    /// Whether its members were put together with no tags to go by.
    pub fn is_unthemed(&self) -> bool {
        self.cast.is_unthemed
    }

    fn mean(&self, name: &str, lot: Lot) -> f64 {
        self.variant.estimate(&measure(name, lot)).value
    }

    /// The PCs who are there to attack and do little damage.
    pub fn sidelined(&self) -> Vec<&str> {
        let fighters = || self.pcs.iter().filter(|pc| pc.1).map(|pc| pc.0.as_str());
        let damage = |name: &str| self.mean(name, Lot::DamageDealt);
        let share = fighters().map(damage).sum::<f64>() / fighters().count().max(1) as f64;
        fighters().filter(|name| damage(name) < LITTLE * share).collect()
    }

    /// The PC who goes down most often, if that is clear of the noise.
    pub fn most_at_risk(&self) -> Option<&str> {
        let falls = || {
            let names = self.pcs.iter().map(|pc| pc.0.as_str());
            names.map(|name| (name, self.variant.estimate(&measure(name, Lot::Down))))
        };
        let (name, most) = falls().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        let is_clear = falls().all(|(other, chance)| other == name || chance.high < most.low);
        (self.pcs.len() > 1 && is_clear).then_some(name)
    }

    /// The part, of several, that does well over half of the adversaries' damage.
    pub fn main_threat(&self) -> Option<&Part> {
        let damage = |part: &Part| -> f64 {
            part.entries.iter().map(|name| self.mean(name, Lot::DamageDealt)).sum()
        };
        let all: f64 = self.parts.iter().map(damage).sum();
        self.parts.iter().find(|part| self.parts.len() > 1 && damage(part) > 0.55 * all)
    }

    /// By the weapon that each lists first.
    pub fn style(&self) -> Style {
        let scenario = &self.variant.scenario;
        let entries = &scenario.encounters[0].adversaries;
        let vehicles = || entries.iter().filter_map(|entry| scenario.vehicle_of(entry));
        let is_melee = |weapon: &Weapon| weapon.skill.is_melee();
        let melee = entries.iter().filter(|it| it.profile.weapons.first().is_none_or(is_melee));
        match melee.count() {
            _ if vehicles().any(|it| it.planetary) => Style::Planetary,
            _ if entries.iter().any(|entry| entry.seat.is_some()) => Style::Starships,
            _ if vehicles().next().is_some() => Style::Dogfight,
            0 => Style::Ranged,
            all if all == entries.len() => Style::Melee,
            _ => Style::Mixed,
        }
    }
}

fn measure(name: &str, lot: Lot) -> Measure {
    Measure::Of { name: name.into(), encounter: None, lot }
}
