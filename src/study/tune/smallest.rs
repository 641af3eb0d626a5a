//! Looks for the smallest change that meets a target, without trying every combination.
//!
//! It starts from the scenario as written and alters one aspect at a time, the smaller changes
//! first. It goes on from the few lineups that come nearest for their size. Once one meets the
//! target, nothing much larger is played.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::change::{Aspect, Picks, Way, picked};
use crate::sim::Cancelled;

/// The winner and the runners-up.
pub const FINALISTS: usize = 3;
/// The lineups that each round goes on from.
const STARTS: usize = 3;
/// Lineups that are played side by side. It is fixed, so that the threads change no result.
const BATCH: usize = 8;
/// Of each search, so that a scenario with dozens of entries is done in time too.
const MOST_LINEUPS: usize = 1000;
/// So few changes to one aspect are all played.
const FEW: usize = 6;
/// Past this many values, a stat block is no longer the one that was chosen.
const MOST_REWRITTEN: usize = 3;
/// A lineup at the edge of the target counts as this much larger than it is.
const NARROWLY: u32 = 4;
/// And one that often ends in a draw, this much: it may hit the odds, but it is no fight to run.
const DRAWN: u32 = 20;
/// Lineups this much larger than the best are still played, as runners-up.
const SLACK: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Surely,
    Narrowly,
    /// It lies on this side of the target.
    Under,
    Over,
}

/// How a lineup did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub fit: Fit,
    /// From the middle of the target.
    pub miss: f64,
    /// Whether it misses by more than luck explains.
    pub is_far: bool,
    /// Whether it ends in a draw far more often than the scenario as written.
    pub is_drawn: bool,
    pub fights: u64,
}

/// Plays a lineup, or gives nothing if it makes no scenario.
pub type Judge<'a> = &'a (dyn Fn(&Picks) -> Result<Option<Trial>, Cancelled> + Sync);

pub struct Search<'a> {
    aspects: &'a [Aspect],
    ways: &'a [Way],
    judge: Judge<'a>,
    tried: BTreeMap<Picks, Option<Trial>>,
}

impl<'a> Search<'a> {
    /// Each lineup goes in one of `ways` only: a game master who asks for an easier fight does not
    /// expect to be told to bring more of anyone.
    pub fn new(
        aspects: &'a [Aspect],
        ways: &'a [Way],
        as_written: Trial,
        judge: Judge<'a>,
    ) -> Self {
        Self { aspects, ways, judge, tried: [(Picks::new(), Some(as_written))].into() }
    }

    /// It may be run again with `profiles`, and then keeps what it has learnt.
    pub fn run(&mut self, profiles: bool) -> Result<(), Cancelled> {
        let open = |&at: &usize| profiles || !self.aspects[at].rewrites_profile;
        let open: Vec<usize> = (0..self.aspects.len()).filter(open).collect();
        let (mut left, most) = (BTreeSet::new(), self.tried.len() + MOST_LINEUPS);
        for _ in 0..open.len() + 2 {
            let starts = self.starts(&left);
            let pairs = starts.iter().flat_map(|start| open.iter().map(move |&at| (start, at)));
            let lines: Vec<_> = pairs.flat_map(|(start, at)| self.neighbours(start, at)).collect();
            left.extend(starts);
            // Where the largest of many changes is nowhere near enough, the rest are not played.
            let largest = |line: &[Picks]| line.last().filter(|_| line.len() > FEW).cloned();
            self.play(lines.iter().filter_map(|line| largest(line)), most)?;
            let hopeful =
                lines.iter().filter(|line| !largest(line).is_some_and(|it| self.is_far_short(&it)));
            let hopeful: Vec<Picks> = hopeful.flatten().cloned().collect();
            self.play(hopeful.into_iter(), most)?;
        }
        Ok(())
    }

    /// Plays those that are new, the smallest first, until they are too large or `most` are tried.
    fn play(&mut self, lineups: impl Iterator<Item = Picks>, most: usize) -> Result<(), Cancelled> {
        let new = lineups.filter(|picks| !self.tried.contains_key(picks));
        let new: BTreeSet<_> = new.map(|picks| (self.size(&picks), picks)).collect();
        let mut new = new.into_iter().peekable();
        while self.tried.len() < most {
            let bound = self.bound();
            let next = std::iter::from_fn(|| new.next_if(|(size, _)| *size <= bound));
            let batch: Vec<Picks> = next.take(BATCH).map(|(_, picks)| picks).collect();
            if batch.is_empty() {
                break;
            }
            let trials: Result<Vec<_>, _> = batch.par_iter().map(self.judge).collect();
            self.tried.extend(batch.into_iter().zip(trials?));
        }
        Ok(())
    }

    /// Whether it is clearly still on the side of the target that the scenario was written on.
    fn is_far_short(&self, picks: &Picks) -> bool {
        let [own, written] = [picks, &Picks::new()].map(|it| self.tried.get(it).copied().flatten());
        own.zip(written).is_some_and(|(own, written)| own.is_far && own.fit == written.fit)
    }

    /// `picks` without each of its changes in turn, where that nearly met the target too. Among
    /// many lineups, one may get in by luck with a change that does nothing.
    pub fn close_parts(&self, picks: &Picks) -> Vec<Picks> {
        let parts = (0..picks.len()).map(|at| [&picks[..at], &picks[at + 1..]].concat());
        let is_close = |part: &Picks| {
            self.tried.get(part).copied().flatten().is_some_and(|it| !it.is_far && !it.is_drawn)
        };
        parts.filter(|part| !part.is_empty() && is_close(part)).collect()
    }

    /// Whether a lineup meets the target that does not often end in a draw.
    pub fn has_a_winner(&self) -> bool {
        self.trials().any(|(picks, trial)| !trial.is_drawn && self.score(picks, trial).is_some())
    }

    /// Those that meet the target, the smallest first; or if none does, the nearest.
    pub fn finalists(&self) -> Vec<Picks> {
        let mut all: Vec<_> = self.trials().collect();
        if let Some(best) = self.best_score() {
            let is_near = |score: u32| score < best + DRAWN / 2;
            all.retain(|(picks, trial)| self.score(picks, trial).is_some_and(is_near));
        }
        all.sort_by(|a, b| {
            let by_score = self.score(a.0, a.1).cmp(&self.score(b.0, b.1));
            by_score.then(a.1.miss.total_cmp(&b.1.miss)).then(self.size(a.0).cmp(&self.size(b.0)))
        });
        all.into_iter().take(FINALISTS).map(|(picks, _)| picks.clone()).collect()
    }

    pub fn trials(&self) -> impl Iterator<Item = (&Picks, &Trial)> {
        self.tried.iter().filter_map(|(picks, trial)| Some((picks, trial.as_ref()?)))
    }

    /// How many lineups made no scenario.
    pub fn impossible(&self) -> usize {
        self.tried.len() - self.trials().count()
    }

    /// Takes back a lineup that met the target here and missed it in fresh fights.
    pub fn correct(&mut self, picks: &Picks, fresh: Trial) {
        if let Some(Some(trial)) = self.tried.get_mut(picks) {
            *trial = Trial { fights: trial.fights, ..fresh };
        }
    }

    fn size(&self, picks: &Picks) -> u32 {
        picked(self.aspects, picks).map(|change| change.size).sum()
    }

    /// Nothing, for a lineup that misses the target.
    fn score(&self, picks: &Picks, trial: &Trial) -> Option<u32> {
        let size = self.size(picks) + if trial.is_drawn { DRAWN } else { 0 };
        match trial.fit {
            Fit::Surely => Some(size),
            Fit::Narrowly => Some(size + NARROWLY),
            Fit::Under | Fit::Over => None,
        }
    }

    /// Nothing, until a lineup meets the target.
    fn best_score(&self) -> Option<u32> {
        self.trials().filter_map(|(picks, trial)| self.score(picks, trial)).min()
    }

    /// The size of the largest lineup that is still worth playing.
    fn bound(&self) -> u32 {
        self.best_score().map_or(u32::MAX, |best| best + SLACK)
    }

    /// Of the lineups that have not been `left` yet: the best or else the nearest, and a spread of
    /// those that are nearer than any smaller one.
    fn starts(&self, left: &BTreeSet<Picks>) -> Vec<Picks> {
        let bound = self.bound();
        let all = self.trials().map(|(picks, trial)| (self.size(picks), trial.miss, picks));
        let mut all: Vec<_> = all.filter(|it| it.0 <= bound).collect();
        all.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let first = match bound {
            // Where nothing has moved the odds yet, the largest is the likeliest to lead somewhere.
            u32::MAX => all.iter().rev().min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.2.clone()),
            _ => self.finalists().into_iter().next(),
        };
        let mut nearest = f64::INFINITY;
        all.retain(|&(_, miss, _)| {
            let is_nearer = miss < nearest;
            nearest = nearest.min(miss);
            is_nearer
        });
        all.retain(|it| !left.contains(it.2) && Some(it.2) != first.as_ref());
        let spread = (1..STARTS).filter_map(|n| all.get(n * all.len() / STARTS));
        let starts = first.into_iter().chain(spread.map(|it| it.2.clone()));
        starts.filter(|picks| !left.contains(picks)).collect()
    }

    /// The lineups that differ from `start` in one `aspect` and are worth playing: for each way,
    /// a line of them from the smallest.
    fn neighbours(&self, start: &Picks, aspect: usize) -> Vec<Vec<Picks>> {
        let rest: Picks = start.iter().copied().filter(|pick| pick.0 != aspect).collect();
        let with = |change| {
            let mut picks = [&rest[..], &[(aspect, change)]].concat();
            picks.sort_unstable();
            picks
        };
        let mut near: Vec<Picks> = (0..self.aspects[aspect].changes.len()).map(with).collect();
        near.push(rest);
        let bound = self.bound();
        near.retain(|picks| {
            let rewritten = picks.iter().filter(|pick| self.aspects[pick.0].rewrites_profile);
            rewritten.count() <= MOST_REWRITTEN && self.size(picks) <= bound
        });
        near.sort_by_key(|picks| self.size(picks));
        let line = |&way: &Way| {
            let goes = |picks: &&Picks| picked(self.aspects, picks).all(|change| change.way == way);
            near.iter().filter(goes).cloned().collect()
        };
        self.ways.iter().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::change::Change;
    use super::*;

    /// Each aspect can rise by 1 to 6 steps, at 2 and then 1 a step. A step adds its weight.
    fn search(weights: &[u32], wanted: std::ops::RangeInclusive<u32>) -> (Vec<u32>, usize) {
        let change = |steps: u32| Change {
            way: Way::Harder,
            size: 2 + steps,
            shown: String::new(),
            words: String::new(),
            settings: Vec::new(),
        };
        let (title, now, changes) = (String::new(), String::new(), (1..=6).map(change).collect());
        let aspects = vec![Aspect { title, now, rewrites_profile: false, changes }; weights.len()];
        let trial = |picks: &Picks| {
            let total: u32 = picks.iter().map(|&(at, step)| weights[at] * (step as u32 + 1)).sum();
            let fit = match total {
                _ if wanted.contains(&total) => Fit::Surely,
                _ if total < *wanted.start() => Fit::Under,
                _ => Fit::Over,
            };
            // As with odds, nothing shows until the fight is halfway there.
            let miss = total.max(wanted.start() / 2).abs_diff(*wanted.start()).into();
            Trial { fit, miss, is_far: miss > 4.0, is_drawn: false, fights: 0 }
        };
        let judge = |picks: &Picks| Ok(Some(trial(picks)));
        let mut search = Search::new(&aspects, &[Way::Harder], trial(&Picks::new()), &judge);
        search.run(false).unwrap();
        let mut steps = vec![0; weights.len()];
        search.finalists()[0].iter().for_each(|&(at, step)| steps[at] = step as u32 + 1);
        (steps, search.trials().count())
    }

    #[test]
    fn one_change_is_found_where_one_will_do_and_nothing_large_is_played() {
        let (steps, played) = search(&[1, 5, 2], 9..=12);
        assert_eq!(steps, [0, 2, 0]);
        // Every single change is 18 lineups, and all combinations are 343.
        assert!(played < 18, "{played}");
    }

    #[test]
    fn changes_are_combined_where_none_is_enough_alone() {
        // Six steps of 5 are 30, and the 9 that are still needed take three steps of 3.
        let (steps, _) = search(&[1, 5, 3, 1], 39..=40);
        assert_eq!(steps, [0, 6, 3, 0]);
    }

    #[test]
    fn a_target_that_needs_every_aspect_is_reached_and_one_beyond_gives_the_nearest() {
        assert_eq!(search(&[1; 6], 36..=40).0, [6; 6]);
        assert_eq!(search(&[1; 6], 40..=44).0, [6; 6]);
    }
}
