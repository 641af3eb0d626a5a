//! Plays the variants of a study.

use std::ops::Range;

use rayon::prelude::*;

use super::measure::Follower;
use super::{Basis, Contrast, Difference, Evidence, Measure, Variant};
use crate::game::Record;
use crate::plan::Arena;
use crate::plan::Plan;
use crate::sim::{Cancelled, Watch, share_out};
use crate::stats::moments::Moments;
use crate::stats::{Estimate, Figure, Merge, Paired, Sample, Scorer};
use crate::text::Word;

/// Variants that share one playing of their base. More would crowd the processor's cache.
const BATCH: usize = 12;

/// A plan, and how to read a study's measures from its fights.
pub(super) struct Contestant {
    plan: Plan,
    scorer: Scorer,
    followers: Vec<Follower>,
    unplayed: Variant,
    /// The one encounter of a day that counts.
    only: Option<usize>,
}

impl Contestant {
    pub fn new(unplayed: &Variant, measures: &[Measure]) -> Self {
        let plan = Plan::new(&unplayed.scenario);
        let follow = |measure: &Measure| {
            Some((
                Follower::new(measure, &unplayed.scenario, &plan)?,
                (measure.clone(), Moments::default()),
            ))
        };
        let (followers, followed) = measures.iter().filter_map(follow).unzip();
        let unplayed = Variant { followed, ..unplayed.clone() };
        Self { scorer: Scorer::new(plan.roster(0)), plan, followers, unplayed, only: None }
    }

    /// With a place, the figures are of that encounter, over the days that reach it.
    pub fn within(mut self, only: Option<usize>) -> Self {
        if let Some(at) = only {
            self.followers.iter_mut().for_each(|follower| follower.keep_to(at));
        }
        Self { only, ..self }
    }

    pub fn unplayed(&self) -> Variant {
        self.unplayed.clone()
    }

    pub fn play(
        &self,
        seed: u64,
        fights: Range<u64>,
        watch: &dyn Watch,
    ) -> Result<Variant, Cancelled> {
        share_out(
            fights,
            1,
            watch,
            || self.unplayed.clone(),
            || {
                let mut arena = Arena::new(&self.plan);
                move |variant: &mut Variant, number| {
                    let records = arena.play(seed, number);
                    if let Some(records) =
                        self.only.map_or(Some(records), |at| records.get(at..=at))
                    {
                        variant.summary.add(&self.scorer.score(records));
                        self.follow(records, variant);
                    }
                }
            },
        )
    }

    fn follow(&self, records: &[Record], variant: &mut Variant) {
        for (follower, (_, moments)) in self.followers.iter().zip(&mut variant.followed) {
            moments.add_many(follower.read(records), 1);
        }
    }
}

/// Plays the basis's fights for each variant. A plan lives only while it is played.
pub(super) fn each(
    variants: &[Variant],
    measures: &[Measure],
    basis: &Basis,
    watch: &dyn Watch,
) -> Result<Vec<Variant>, Cancelled> {
    watch.expect(basis.fights.saturating_mul(variants.len() as u64));
    each_as_expected(variants, measures, basis, watch)
}

/// The same, where the watcher already expects the fights.
pub(super) fn each_as_expected(
    variants: &[Variant],
    measures: &[Measure],
    basis: &Basis,
    watch: &dyn Watch,
) -> Result<Vec<Variant>, Cancelled> {
    let play =
        |variant| Contestant::new(variant, measures).play(basis.seed, 0..basis.fights, watch);
    variants.par_iter().map(play).collect()
}

/// One variant's fights beside its base's.
#[derive(Clone)]
struct Pairing {
    figures: Paired,
    /// Only for its combatants' measures, until the end.
    variant: Variant,
    /// Of the size of each fight's difference in those.
    gaps: Vec<Moments>,
}

impl Merge for Pairing {
    fn merge(&mut self, other: &Self) {
        self.figures.merge(&other.figures);
        self.variant.merge(&other.variant);
        self.gaps.merge(&other.gaps);
    }
}

/// Plays the basis's scenario, and sets each labelled variant against it. A difference is weighed
/// as one of so many `tests`.
pub(super) fn against(
    labelled: &[(String, Variant)],
    measures: &[Measure],
    tests: usize,
    basis: &Basis,
    watch: &dyn Watch,
) -> Result<(Variant, Vec<Contrast>), Cancelled> {
    let playings = labelled.len() + labelled.len().div_ceil(BATCH);
    watch.expect(basis.fights.saturating_mul(playings as u64));
    let base = Contestant::new(&Variant::of(basis.scenario.clone()), measures);
    let (mut before, mut contrasts) = (base.unplayed.clone(), Vec::new());
    for batch in labelled.chunks(BATCH) {
        let variants: Vec<_> =
            batch.par_iter().map(|(_, it)| Contestant::new(it, measures)).collect();
        let mut pairings = pair(&base, &variants, basis, watch)?;
        pairings.iter_mut().for_each(|it| it.variant.summary = it.figures.b.clone());
        before = pairings.remove(0).variant;
        for ((label, _), pairing) in batch.iter().zip(pairings) {
            contrasts.push(contrast(label.clone(), &before, pairing, tests));
        }
    }
    Ok((before, contrasts))
}

/// The base against itself, then each variant against it.
fn pair(
    base: &Contestant,
    variants: &[Contestant],
    basis: &Basis,
    watch: &dyn Watch,
) -> Result<Vec<Pairing>, Cancelled> {
    let everyone = || std::iter::once(base).chain(variants);
    let unplayed = |contestant: &Contestant| Pairing {
        figures: Paired::default(),
        variant: contestant.unplayed.clone(),
        gaps: vec![Moments::default(); contestant.followers.len()],
    };
    let empty = || everyone().map(unplayed).collect::<Vec<_>>();
    share_out(0..basis.fights, variants.len() as u64 + 1, watch, empty, || {
        let mut arenas: Vec<_> = everyone().map(|it| (it, Arena::new(&it.plan))).collect();
        let (mut before, mut followed) = (Sample::default(), vec![0; base.followers.len()]);
        move |pairings: &mut Vec<Pairing>, number| {
            for (place, ((contestant, arena), pairing)) in
                arenas.iter_mut().zip(pairings).enumerate()
            {
                let records = arena.play(basis.seed, number);
                let sample = contestant.scorer.score(records);
                let readings = contestant.followers.iter().map(|follower| follower.read(records));
                if place == 0 {
                    before = sample;
                    followed.iter_mut().zip(readings.clone()).for_each(|(kept, it)| *kept = it);
                }
                pairing.figures.add(&before, &sample);
                contestant.follow(records, &mut pairing.variant);
                for ((gap, before), after) in pairing.gaps.iter_mut().zip(&followed).zip(readings) {
                    gap.add_many(before.abs_diff(after), 1);
                }
            }
        }
    })
}

fn contrast(label: String, before: &Variant, pairing: Pairing, tests: usize) -> Contrast {
    let Pairing { figures, variant, gaps } = pairing;
    let is_same = variant.summary == before.summary && variant.followed == before.followed;
    let whole = Figure::ALL.iter().map(|&figure| (figure.into(), figures.difference(figure)));
    let followed = before.followed.iter().zip(&variant.followed).zip(gaps);
    let followed = followed.map(|(((measure, a), (_, b)), gaps)| {
        let sum = b.sum as i128 - a.sum as i128;
        (measure.clone(), Estimate::difference(sum, gaps.squares, a.count, measure.is_chance()))
    });
    let differences = whole.chain(followed).map(|(measure, change)| Difference {
        a: before.estimate(&measure),
        b: variant.estimate(&measure),
        evidence: if is_same { Evidence::Same } else { Evidence::weigh(change, tests) },
        change,
        measure,
    });
    Contrast { label, differences: differences.collect(), variant }
}
