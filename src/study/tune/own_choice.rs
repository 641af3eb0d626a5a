//! Tuning with no `--vary`: the smallest of a game master's changes that meets the target.

use rayon::prelude::*;

use super::change::{self, Aspect, Picks, Way};
use super::offers::Offers;
use super::smallest::{FINALISTS, Fit, Search, Trial};
use super::{SEARCH_FROM, Target, Tune, changes_others};
use crate::scenario::NoFiles;
use crate::sim::{Cancelled, Watch};
use crate::stats::{Figure, Merge};
use crate::study::{Knob, Variant};

/// A lineup has played so many fights after each heat. Most are far off, and stop at the first.
/// Only a figure needs the last, since its tolerance is narrower than a verdict.
const HEATS: [u64; 4] = [80, 320, 1000, 3000];
/// A lineup with this many more draws than were written has a side that cannot finish the other.
const MORE_DRAWS: f64 = 0.05;

/// What the search had to choose from, and what it chose.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnChoice {
    pub offers: Offers,
    pub ways: &'static [Way],
    /// For each finalist.
    pub picks: Vec<Picks>,
    /// Whether numbers were not enough, so that it tried the leader's stat block too.
    pub tried_profiles: bool,
    /// Whether any lineup came out under the target, and any over it.
    pub under: bool,
    pub over: bool,
}

impl OwnChoice {
    /// Those that were open to the search.
    pub fn aspects(&self) -> impl Iterator<Item = (usize, &Aspect)> {
        let all = self.offers.aspects.iter().enumerate();
        all.filter(|(_, aspect)| self.tried_profiles || !aspect.rewrites_profile)
    }

    /// Each path to a plain value that they set, with its values.
    fn knobs(&self) -> Vec<Knob> {
        let mut knobs: Vec<Knob> = Vec::new();
        let changes = self.aspects().flat_map(|(_, aspect)| &aspect.changes);
        for setting in changes.flat_map(|it| &it.settings).filter(|it| !it.is_table()) {
            match knobs.iter_mut().find(|knob| knob.path == setting.path) {
                Some(knob) if knob.values.contains(&setting.value) => {}
                Some(knob) => knob.values.push(setting.value.clone()),
                None => knobs.push(Knob::new(setting.path.clone(), [&setting.value])),
            }
        }
        knobs.iter_mut().for_each(|knob| knob.values.sort_by_key(|it| it.parse::<i32>().ok()));
        knobs
    }
}

impl Tune {
    pub(super) fn choose(&mut self, watch: &dyn Watch) -> Result<(), Cancelled> {
        let offers = Offers::new(&self.basis.scenario, self.encounter);
        let mut finalists = vec![(Picks::new(), self.before.clone())];
        let (ways, aspects) = (self.target.ways(&self.before), &offers.aspects);
        let judge = |picks: &Picks| {
            self.lineup(aspects, picks).map(|it| self.try_out(&it, watch)).transpose()
        };
        let mut search = Search::new(aspects, ways, self.trial(&self.before, 0), &judge);
        let mut tried_profiles = false;
        for profiles in [false, true] {
            if self.meets(&finalists[0].1) {
                break;
            }
            tried_profiles = profiles;
            search.run(profiles)?;
            if profiles || search.has_a_winner() {
                let mut found = search.finalists();
                let mut smaller = search.close_parts(&found[0]);
                smaller.retain(|part| !found.contains(part));
                let places = smaller.len();
                found.splice(..0, smaller);
                found.truncate(FINALISTS.max(places + 1));
                finalists = self.confirm(aspects, found, watch)?;
                finalists.iter().for_each(|(picks, it)| search.correct(picks, self.trial(it, 0)));
                finalists.truncate(FINALISTS);
            }
        }
        let trials = || search.trials().map(|(_, trial)| trial);
        let [under, over] = [Fit::Under, Fit::Over].map(|fit| trials().any(|it| it.fit == fit));
        let fights = trials().map(|trial| trial.fights).sum();
        (self.candidates, self.impossible, self.search_fights) =
            (trials().count(), search.impossible(), fights);
        let picks;
        (picks, self.finalists) = finalists.into_iter().unzip();
        let choice = OwnChoice { offers, ways, picks, tried_profiles, under, over };
        (self.knobs, self.own_choice) = (choice.knobs(), Some(choice));
        Ok(())
    }

    fn lineup(&self, aspects: &[Aspect], picks: &Picks) -> Option<Variant> {
        let scenario = &self.basis.scenario;
        let variant = Variant::new(scenario, change::settings(aspects, picks), &NoFiles).ok()?;
        let fits = changes_others(scenario, &variant, self.encounter).is_none();
        (fits && !variant.revives_anyone_of(scenario)).then_some(variant)
    }

    fn trial(&self, played: &Variant, fights: u64) -> Trial {
        let (fit, miss) = (self.target.fit(played, self.tolerance), self.target.miss(played).value);
        let draws = |variant: &Variant| variant.summary.estimate(Figure::Draw).value;
        let is_far = !self.target.is_close(played, self.tolerance, 2.0);
        Trial {
            fit,
            miss,
            is_far,
            is_drawn: draws(played) > draws(&self.before) + MORE_DRAWS,
            fights,
        }
    }

    /// Plays `variant` for as long as it may meet the target and is not sure to.
    fn try_out(&self, variant: &Variant, watch: &dyn Watch) -> Result<Trial, Cancelled> {
        let (contestant, most) = (self.contestant(variant), self.basis.fights.div_ceil(2));
        let (mut tally, mut played) = (contestant.unplayed(), 0);
        let heats = HEATS.len() - usize::from(matches!(self.target, Target::Difficulty(_)));
        for fights in HEATS[..heats].iter().map(|&fights| fights.min(most)) {
            watch.expect(fights - played);
            let heat = SEARCH_FROM + played..SEARCH_FROM + fights;
            tally.merge(&contestant.play(self.basis.seed, heat, watch)?);
            played = fights;
            let goes_on = match self.target.fit(&tally, self.tolerance) {
                Fit::Surely => false,
                Fit::Narrowly => true,
                Fit::Under | Fit::Over => {
                    played == HEATS[0] && self.target.is_close(&tally, self.tolerance, 1.0)
                }
            };
            if !goes_on {
                break;
            }
        }
        Ok(self.trial(&tally, played))
    }

    /// Plays fresh fights. Those that meet the target keep their order, but that a borderline
    /// verdict goes behind a clear one. The rest follow, the nearest first.
    fn confirm(
        &self,
        aspects: &[Aspect],
        finalists: Vec<Picks>,
        watch: &dyn Watch,
    ) -> Result<Vec<(Picks, Variant)>, Cancelled> {
        let (seed, fights) = (self.basis.seed, self.basis.fights);
        watch.expect(fights * finalists.iter().filter(|picks| !picks.is_empty()).count() as u64);
        let play = |picks: Picks| {
            let played = match self.lineup(aspects, &picks).filter(|_| !picks.is_empty()) {
                Some(variant) => self.contestant(&variant).play(seed, 0..fights, watch)?,
                None => self.before.clone(),
            };
            Ok((picks, played))
        };
        let mut played: Vec<_> = finalists.into_par_iter().map(play).collect::<Result<_, _>>()?;
        let is_word = matches!(self.target, Target::Difficulty(_));
        let place = |variant: &Variant| match self.meets(variant) {
            true => (u8::from(is_word && variant.summary.verdict().borderline.is_some()), 0.0),
            false => (2, self.target.miss(variant).value),
        };
        played.sort_by(|(_, a), (_, b)| {
            let (a, b) = (place(a), place(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        Ok(played)
    }
}
