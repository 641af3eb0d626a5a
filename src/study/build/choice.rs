//! Which of the lineups that meet the target to offer. Each fault has a cost, and the least wins.

use super::band::{Band, Standing};
use super::fielding::Part;
use super::lineup::Lineup;
use super::names::are_versions;
use super::numbers::{heads, turns};
use super::pool::Pool;
use super::search::CENTRED;
use crate::stats::Figure;

/// The fights that a game master likes best last this many rounds.
const ROUNDS: (f64, f64) = (3.0, 5.0);
/// A lineup that costs no more than this is worth no further search.
pub const GOOD: f64 = 2.25;
/// One that costs no more than this repeats no profile or shape of those already chosen.
pub const UNLIKE: f64 = SAME_PROFILE - 1.0;

const ROUND_SHORT: f64 = 1.5;
const ROUND_OVER: f64 = 1.0;
const PC_SIDELINED: f64 = 1.5;
const POINT_OF_ODDNESS: f64 = 0.5;
const BAND_OFF_CENTRE: f64 = 4.0;
const NEAR_AN_EDGE: f64 = 3.0;
const ALL_DRAWN: f64 = 30.0;
/// For each turn past the party's own number, and each four heads past three to a PC.
const CROWD: f64 = 0.25;
/// Two minions are hardly a group.
const GROUPS_OF_TWO: f64 = 0.5;
const WORST_LUCK: f64 = 1.0;
const SAME_THEME: f64 = 1.0;
const SAME_SHAPE: f64 = 50.0;
const SAME_PROFILE: f64 = 20.0;

pub struct Chooser<'a> {
    pub pool: &'a Pool,
    pub band: Band,
    /// How many the party has.
    pub party: u16,
}

impl Chooser<'_> {
    /// The place among `offers` of the best to put beside the `chosen`, and its cost.
    pub fn next(&self, offers: &[&Lineup], chosen: &[&Lineup]) -> Option<(usize, f64)> {
        let cost = |offer: &Lineup| {
            let repeats = chosen.iter().map(|other| self.repetition(offer, other));
            Some(self.cost(offer) + repeats.sum::<Option<f64>>()?)
        };
        let costs = offers.iter().enumerate().filter_map(|(at, offer)| Some((at, cost(offer)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether the `chosen` can be brought up to `count` by `offers` that cost `most` at most.
    pub fn has_enough(
        &self,
        offers: &[Lineup],
        chosen: &[Lineup],
        count: usize,
        most: f64,
    ) -> bool {
        let [mut offers, mut chosen] = [offers, chosen].map(|all| all.iter().collect::<Vec<_>>());
        (chosen.len()..count).all(|_| {
            let good = self.next(&offers, &chosen).filter(|&(_, cost)| cost <= most);
            good.map(|(at, _)| chosen.push(offers.remove(at))).is_some()
        })
    }

    fn cost(&self, lineup: &Lineup) -> f64 {
        let summary = &lineup.variant.summary;
        let rounds = summary.estimate(Figure::MeanRounds).value;
        let numbers: Vec<_> = lineup.parts.iter().map(|part| part.numbers).collect();
        let is_two = |part: &Part| part.numbers.size == 2 && part.pilot.is_none();
        let crowd = f64::from(turns(&numbers).saturating_sub(self.party))
            + f64::from(heads(&numbers).saturating_sub(3 * self.party)) / 4.0;
        ROUND_SHORT * (ROUNDS.0 - rounds).max(0.0)
            + ROUND_OVER * (rounds - ROUNDS.1).max(0.0)
            + PC_SIDELINED * lineup.sidelined().len() as f64
            + POINT_OF_ODDNESS * f64::from(lineup.cast.oddness())
            + BAND_OFF_CENTRE * (self.band.offset(summary).abs() - CENTRED).max(0.0)
            + if self.band.standing(summary) == Standing::Inside { 0.0 } else { NEAR_AN_EDGE }
            + ALL_DRAWN * summary.estimate(Figure::Draw).value
            + CROWD * crowd
            + if lineup.parts.iter().any(is_two) { GROUPS_OF_TWO } else { 0.0 }
            + WORST_LUCK * lineup.cast.luck
    }

    /// The cost of offering both, or nothing if they are one lineup in all but numbers.
    fn repetition(&self, a: &Lineup, b: &Lineup) -> Option<f64> {
        let is_in_b = |name: &str| b.parts.iter().any(|part| are_versions(&part.name, name));
        if a.parts.len() == b.parts.len() && a.parts.iter().all(|part| is_in_b(&part.name)) {
            return None;
        }
        let is_pinned = |unit| self.pool.pins.iter().any(|pin| pin.contains(unit));
        let drawn = a.cast.units().filter(|&unit| !is_pinned(unit));
        let repeated = drawn.filter(|unit| is_in_b(self.pool.name(unit))).count();
        // What is true of every lineup, as a tag that was asked for is, tells none apart.
        let is_everyones = |tag: &String| {
            let people = || self.pool.units.iter().map(|unit| self.pool.person(unit).profile());
            !self.pool.pins.is_empty() || people().all(|it| it.tags.contains(tag))
        };
        let is_same_theme = a.theme.iter().any(|tag| b.theme.contains(tag) && !is_everyones(tag));
        Some(
            SAME_PROFILE * repeated as f64
                + if a.shape.is_like(b.shape) { SAME_SHAPE } else { 0.0 }
                + if is_same_theme { SAME_THEME } else { 0.0 },
        )
    }
}
