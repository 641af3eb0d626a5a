//! The orders that a `ruthless` side gives itself for a whole fight.
//!
//! Reasoning turn by turn cannot see that a fight is won by keeping out of reach, or by all going for
//! one enemy. So each side tries such orders in practice fights, and keeps those that help. The dice
//! for that are always the same, so that a scenario has one strategy whatever the seed of a run.

use super::Plan;
use super::race::{Course, Gain, race};
use super::rollouts::{Rollouts, WIN};
use crate::game::{Game, Id, Set, Setup};
use crate::model::{Spend, Targeting};
use crate::players::{Briefing, Order};
use crate::rules::{RangeBand, Side};
use crate::text::Word;

/// Far from any seed that someone would type.
const SEED: u64 = 0x5EED << 48;
const STAGES: [(u64, usize); 4] = [(48, 24), (192, 12), (640, 5), (1920, 5)];
/// Longer fights than this get fewer practice fights, down to an eighth.
const USUAL_TURNS: u64 = 30;
const TRIFLE: f64 = 0.02 * WIN as f64;
/// An order is kept if it gains this many standard errors, and this much.
const SURE: f64 = 2.0;
const LEAST_GAIN: f64 = 0.004 * WIN as f64;
/// After a gain this large the fight is another one, and all orders are tried again.
const LARGE_GAIN: f64 = 0.04 * WIN as f64;
/// The most times that the party answers the adversaries, and that a side improves one answer.
const MOST_ANSWERS: usize = 2;
const MOST_CHANGES: usize = 4;
/// The most kinds of combatant on a side that get orders of their own, or are singled out.
const MOST_KINDS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingOrder {
    pub side: Side,
    /// The one encounter that it is for, if it names anyone.
    pub encounter: Option<usize>,
    /// Not set for the whole side.
    pub who: Option<Set>,
    pub order: Order,
}

impl StandingOrder {
    /// Whether it takes the place of `other`.
    fn replaces(&self, other: &Self) -> bool {
        use Order::*;
        let is_alike = matches!(
            (&self.order, &other.order),
            (Target(_), Target(_))
                | (Range(_), Range(_))
                | (HealAt(_), HealAt(_))
                | (Stun(_), Stun(_))
                | (Bold(_), Bold(_))
                | (Early(_), Early(_))
        );
        self == other
            || (is_alike
                && (self.side, self.encounter, self.who)
                    == (other.side, other.encounter, other.who))
    }
}

/// `plain` briefings with `strategy` in them, for the `ruthless` whose own orders leave room for it.
pub fn brief(game: &Game, plain: &[Briefing], strategy: &[StandingOrder]) -> Vec<Briefing> {
    let one = |(at, (setup, briefing)): (usize, (&Setup, &Briefing))| {
        briefing.with(setup, |id, orders| {
            let (sheet, given) = (&setup.sheets[id], &briefing.habits[id].orders);
            let is_meant = |it: &&StandingOrder| {
                it.side == sheet.side
                    && it.encounter.is_none_or(|only| only == at)
                    && it.who.is_none_or(|who| who.has(id))
                    && !(setup.is_chase() && matches!(it.order, Order::Range(_)))
                    && given.is_ruthless()
                    && given.leave_open(&it.order)
            };
            strategy.iter().filter(is_meant).for_each(|it| orders.add(&it.order, sheet));
        })
    };
    game.setups.iter().zip(plain).enumerate().map(one).collect()
}

/// The sides take turns to answer each other. Where each answer has its counter, whoever spoke last
/// would decide the odds. So the party keeps the orders that did best once they were answered.
pub fn find(plan: &Plan) -> Vec<StandingOrder> {
    let [party, adversaries] = Side::BOTH.map(|side| proposals(plan, side));
    if party.is_empty() && adversaries.is_empty() {
        return Vec::new();
    }
    let mut practice = Practice::new(plan);
    practice.improve(Side::Adversaries, &adversaries);
    if party.is_empty() || adversaries.is_empty() {
        practice.improve(Side::Party, &party);
        return practice.strategy;
    }
    while practice.answered.len() < MOST_ANSWERS {
        practice.answered.push(practice.strategy.clone());
        let goes_on = practice.improve(Side::Party, &party)
            && practice.improve(Side::Adversaries, &adversaries);
        if !goes_on || practice.answered.contains(&practice.strategy) {
            break;
        }
    }
    let mut trials = std::mem::take(&mut practice.answered);
    trials.retain(|it| *it != practice.strategy);
    trials.insert(0, practice.strategy.clone());
    let best = practice.gains(Side::Party, &trials).first().map_or(0, |it| it.0);
    trials.swap_remove(best)
}

struct Practice<'p> {
    game: &'p Game,
    /// With a memo that all the trials share.
    plain: Vec<Briefing>,
    stages: [(u64, usize); 4],
    strategy: Vec<StandingOrder>,
    /// The strategy after each of the adversaries' earlier answers.
    answered: Vec<Vec<StandingOrder>>,
    seed: u64,
}

impl<'p> Practice<'p> {
    fn new(plan: &'p Plan) -> Self {
        let plain: Vec<_> =
            plan.briefings.iter().map(|it| it.with_large_memo(plan.encounters())).collect();
        let mut rollouts = Rollouts::new(&plan.game, &plain);
        let turns =
            (0..8).map(|fight| u64::from(rollouts.play_whole((SEED, fight)).turns)).sum::<u64>()
                / 8;
        let turns = turns.clamp(USUAL_TURNS, 8 * USUAL_TURNS);
        let stages = STAGES.map(|(fights, most)| (fights * USUAL_TURNS / turns, most));
        drop(rollouts);
        Self {
            game: &plan.game,
            plain,
            stages,
            strategy: Vec::new(),
            answered: Vec::new(),
            seed: SEED,
        }
    }

    /// The `trials` that surely do better for `side` than the first, best first.
    fn gains(&mut self, side: Side, trials: &[Vec<StandingOrder>]) -> Vec<(usize, Gain)> {
        self.seed += 1;
        let course = Course { stages: &self.stages, fewest: 0, trifle: TRIFLE };
        let mut lasting = race(trials.len(), course, |trial, fights| {
            // Made anew each time, since those of all a large day's trials would take 100 MiB.
            let briefings = brief(self.game, &self.plain, &trials[trial]);
            let mut rollouts = Rollouts::new(self.game, &briefings);
            fights.map(|fight| rollouts.play_whole((self.seed, fight)).score(side)).collect()
        });
        lasting.retain(|it| it.1.mean > LEAST_GAIN.max(SURE * it.1.error));
        lasting
    }

    /// Tells whether `side` found anything better.
    fn improve(&mut self, side: Side, proposals: &[StandingOrder]) -> bool {
        let (before, mut open) = (self.strategy.clone(), proposals.iter().collect::<Vec<_>>());
        for _ in 0..MOST_CHANGES {
            if open.is_empty() {
                break;
            }
            let mut trials = self.trials(side, &open);
            let gains = self.gains(side, &trials);
            let Some((&(best, gain), others)) = gains.split_first() else { break };
            self.strategy = trials.swap_remove(best);
            if gain.mean < LARGE_GAIN {
                open = others.iter().filter_map(|it| open.get(it.0 - 1).copied()).collect();
            }
        }
        self.strategy != before
    }

    /// The strategy as it stands; with each of `proposals`; without each of `side`'s orders; with
    /// that side playing just as `typical` does; and with its orders as they were earlier.
    fn trials(&self, side: Side, proposals: &[&StandingOrder]) -> Vec<Vec<StandingOrder>> {
        let keeping = |kept: &dyn Fn(&StandingOrder) -> bool, added: Option<&StandingOrder>| {
            self.strategy.iter().filter(|it| kept(it)).chain(added).cloned().collect::<Vec<_>>()
        };
        let own = self.strategy.iter().filter(|it| it.side == side);
        let typical = StandingOrder { side, encounter: None, who: None, order: Order::Typical };
        let as_before = |earlier: &Vec<StandingOrder>| {
            let own = earlier.iter().filter(|it| it.side == side).cloned();
            own.chain(keeping(&|old| old.side != side, None)).collect()
        };
        std::iter::once(self.strategy.clone())
            .chain(proposals.iter().map(|new| keeping(&|old| !new.replaces(old), Some(new))))
            .chain(own.map(|dropped| keeping(&|old| old != dropped, None)))
            .chain([keeping(&|old| old.side != side, Some(&typical))])
            .chain(self.answered.iter().map(as_before))
            .collect()
    }
}

/// The orders that `side` could give itself. There are none unless some of it are `ruthless`.
fn proposals(plan: &Plan, side: Side) -> Vec<StandingOrder> {
    use Targeting::*;
    let for_all =
        [First, Nearest, Weakest, Toughest, Deadliest, Spread].map(Order::Target).into_iter();
    let for_all = for_all
        .chain(RangeBand::ALL.iter().copied().map(Order::Range))
        .chain(Spend::ALL.iter().copied().map(Order::Spend))
        .chain([50, 80].map(Order::HealAt))
        .chain([Order::Stun(true), Order::Stun(false), Order::KeepStrain])
        .chain([
            Order::KeepDestiny,
            Order::Finish,
            Order::StrongestFirst,
            Order::Bold(true),
            Order::Bold(false),
        ]);
    let mut all: Vec<_> =
        for_all.map(|order| StandingOrder { side, encounter: None, who: None, order }).collect();
    for (at, (setup, briefing)) in plan.game.setups.iter().zip(&plan.briefings).enumerate() {
        let here = |(who, order)| StandingOrder { side, encounter: Some(at), who, order };
        if plan.encounters() > 1 {
            let ranges = RangeBand::ALL.iter().copied().map(Order::Range);
            let manners =
                [true, false].into_iter().flat_map(|it| [Order::Bold(it), Order::Stun(it)]);
            all.extend(ranges.chain(manners).map(|order| here((None, order))));
        }
        all.extend(
            naming_someone(setup, briefing.ruthless & setup.sides[side], side)
                .into_iter()
                .map(here),
        );
    }
    let is_open = |it: &StandingOrder| {
        plan.game.setups.iter().zip(&plan.briefings).any(|(setup, briefing)| {
            let mut own = (briefing.ruthless & setup.sides[side]).into_iter();
            own.any(|id| briefing.habits[id].orders.leave_open(&it.order))
        })
    };
    all.retain(is_open);
    all
}

/// Orders to single out some of the enemy, and orders for some of `own`.
fn naming_someone(setup: &Setup, own: Set, side: Side) -> Vec<(Option<Set>, Order)> {
    let (foes, goal) = (setup.sides[side.other()], &setup.goal);
    let is_a_part = |those: &Set| !those.is_empty() && *those != foes;
    let decisive = Some((goal.drop | goal.protect) & foes).filter(is_a_part);
    let mut orders: Vec<_> = kinds(setup, foes)
        .filter(is_a_part)
        .flat_map(|those| [Order::Prefer(those), Order::Hunt(those)])
        .chain(decisive.map(Order::Focus))
        .map(|it| (None, it))
        .collect();
    for those in kinds(setup, own - setup.crew) {
        let Some(sheet) = those.first().map(|id| &setup.sheets[id]) else { continue };
        if those != own {
            orders.extend([true, false].map(|early| (Some(those), Order::Early(early))));
            orders.extend(RangeBand::ALL.iter().map(|&band| (Some(those), Order::Range(band))));
        }
        // The last weapon is its fists, and it keeps at least one besides.
        let weapons =
            (0..sheet.weapons.len().saturating_sub(1)).filter(|_| sheet.weapons.len() > 2);
        orders.extend(weapons.take(MOST_KINDS).map(|weapon| (Some(those), Order::Without(weapon))));
    }
    orders
}

/// The first few sets of those in `among` who have one profile.
fn kinds(setup: &Setup, among: Set) -> impl Iterator<Item = Set> {
    let twin = |id: Id| setup.sheets[setup.sheets[id].company.first().unwrap_or(id)].twin;
    let like = move |id: Id| among.such_that(|other| twin(other) == twin(id));
    among.into_iter().filter(move |&id| like(id).first() == Some(id)).map(like).take(MOST_KINDS)
}
