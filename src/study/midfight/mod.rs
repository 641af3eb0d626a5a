//! What a game master can do about a fight that is going too badly or too well.
//!
//! Fights are stopped at a cue that anyone at the table can see. Each change is made to those very
//! fights, which are then played out. The change is picked on some of them and measured on others.

mod cue;
mod remedy;

pub use cue::Going;

use rayon::prelude::*;

use self::cue::{Lookout, Stopped};
use self::remedy::Remedy;
use crate::model::Scenario;
use crate::plan::{Arena, Plan, StandingOrder};
use crate::sim::{Cancelled, MOST_FIGHTS, Watch};
use crate::stats::moments::Moments;
use crate::stats::{Estimate, Figure, Scorer, Summary};

/// The fights that are watched for a cue.
const WATCHED: u64 = 4000;
/// Of those that are stopped, so many pick the change and so many more measure it.
const PICKING: usize = 60;
const MEASURING: usize = 240;
/// With fewer than this, an interval would say nothing.
const FEWEST: usize = 25;
/// How often each is played out.
const ENDINGS: u32 = 12;
/// A change that moves the odds by less than this is not worth making.
const LEAST_EFFECT: f64 = 0.02;
/// A fight that goes too well should get at least this much more dangerous.
const WANTED_RISE: f64 = 0.15;

/// One way that a fight may go.
#[derive(Clone, Debug, PartialEq)]
pub struct MidFight {
    pub going: Going,
    pub cue: String,
    /// Of the fights that get as far as this encounter.
    pub comes_up: Estimate,
    pub figure: Figure,
    /// The figure from the cue on. Nothing, if the cue is too rare to tell.
    pub left_alone: Option<Estimate>,
    /// What to do, and the figure then. Nothing, if no change moved it enough.
    pub change: Option<(String, Estimate)>,
}

/// One encounter of a scenario, and how it usually goes.
pub struct Course<'a> {
    pub scenario: &'a Scenario,
    pub plan: &'a Plan,
    pub encounter: usize,
    pub summary: &'a Summary,
    pub seed: u64,
}

impl Course<'_> {
    /// For a fight that goes badly, then for one that goes well. No more are watched than `most`.
    pub fn changes(&self, most: u64, watch: &dyn Watch) -> Result<Vec<MidFight>, Cancelled> {
        let lookout = Lookout::new(self, most.min(WATCHED));
        let one = |going| {
            let (comes_up, stopped) = lookout.watch(going, PICKING + MEASURING);
            let is_chase = self.scenario.encounters[self.encounter].chase.is_some();
            let figure = match going {
                Going::Well if !is_chase => Figure::AnyPcDown,
                Going::Well | Going::Badly => Figure::PartyLoss,
            };
            let cue = lookout.cue(going);
            let mut found =
                MidFight { going, cue, comes_up, figure, left_alone: None, change: None };
            if stopped.len() >= FEWEST {
                let (picking, measuring) =
                    stopped.split_at(stopped.len() * PICKING / (PICKING + MEASURING));
                let measure = |remedy| self.play_out(measuring, remedy, figure, watch);
                let left_alone = *found.left_alone.insert(measure(None)?);
                if let Some(remedy) = self.pick(going, picking, figure, watch)? {
                    let changed = measure(Some(&remedy))?;
                    let helps = effect(going, left_alone.value, changed.value) >= LEAST_EFFECT;
                    found.change = helps.then(|| (remedy.words.clone(), changed));
                }
            }
            Ok(found)
        };
        [Going::Badly, Going::Well].into_iter().map(one).collect()
    }

    /// The change that comes nearest to what is wanted: the odds from before the first roll, and at
    /// least a clear step from those at the cue. One that falls well short is a last resort.
    fn pick(
        &self,
        going: Going,
        stopped: &[Stopped],
        figure: Figure,
        watch: &dyn Watch,
    ) -> Result<Option<Remedy>, Cancelled> {
        let now = self.play_out(stopped, None, figure, watch)?.value;
        let step = match going {
            Going::Badly => now / 2.0,
            Going::Well => WANTED_RISE.min((1.0 - now) / 2.0),
        };
        let wanted = effect(going, now, self.summary.estimate(figure).value).max(step);
        let mut tried = Vec::new();
        for remedy in remedy::all(self.scenario, self.encounter, going) {
            let got =
                effect(going, now, self.play_out(stopped, Some(&remedy), figure, watch)?.value);
            tried.push((got < wanted * 0.75, (got - wanted).abs(), remedy));
        }
        let best = tried.into_iter().min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Ok(best.map(|(.., remedy)| remedy))
    }

    /// The endings of one fight are alike, so the interval is taken over the fights.
    fn play_out(
        &self,
        stopped: &[Stopped],
        remedy: Option<&Remedy>,
        figure: Figure,
        watch: &dyn Watch,
    ) -> Result<Estimate, Cancelled> {
        watch.expect(stopped.len() as u64 * u64::from(ENDINGS));
        let times = |fight: &Stopped| {
            if watch.cancelled() {
                return Err(Cancelled);
            }
            let changed = remedy.and_then(|remedy| remedy.made_to(fight));
            let plan = Plan::plain(changed.as_ref().unwrap_or(&fight.saved));
            let plan = plan.following(self.strategy());
            let (mut arena, scorer) = (Arena::new(&plan), Scorer::new(plan.roster(0)));
            let first = MOST_FIGHTS + fight.number * u64::from(ENDINGS);
            let ending = |number| scorer.score(&arena.play(self.seed, number)[..1])[figure];
            let times = (first..first + u64::from(ENDINGS)).map(ending).sum();
            watch.played(ENDINGS.into());
            Ok(times)
        };
        let mut moments = Moments::default();
        for times in stopped.par_iter().map(times).collect::<Result<Vec<u32>, _>>()? {
            moments.add_many(times, 1);
        }
        let Estimate { value, low, high } = Estimate::mean(&moments);
        let [value, low, high] = [value, low, high].map(|it| (it / f64::from(ENDINGS)).min(1.0));
        Ok(Estimate { value, low, high })
    }

    /// The `ruthless` keep their orders. A saved fight begins at this encounter.
    fn strategy(&self) -> Vec<StandingOrder> {
        let orders = self.plan.strategy.iter();
        let here = orders.filter(|order| order.encounter.is_none_or(|at| at == self.encounter));
        here.map(|it| StandingOrder { encounter: it.encounter.and(Some(0)), ..it.clone() })
            .collect()
    }
}

/// How far the danger has moved the way that it should, in a fight that is `going` so.
fn effect(going: Going, from: f64, to: f64) -> f64 {
    match going {
        Going::Badly => from - to,
        Going::Well => to - from,
    }
}
