//! Working out every way to spend one roll on a power and its upgrades.

use super::sheet::PowerUse;
use crate::game::talents::effect::{Effect, Sum, Usage};
use crate::game::talents::modifiers::Modifiers;
use crate::rules::RangeBand;
use crate::rules::talent::{Alignment, Gain, When, Who};
use crate::text::Word;

/// The most Force points that are spent on one roll: all that six dice can show.
pub const MOST_POINTS: u8 = 12;
/// The most Advantage, and Triumphs, that go on a power's upgrades.
const MOST_SYMBOLS: [u8; 2] = [6, 1];
/// A power with more ways than this has its dearest left out.
const MOST_WAYS: usize = 4000;
/// What is kept up lasts for the longest fight.
pub const SUSTAINED: u8 = 200;

/// What one payment adds to a power.
#[derive(Clone, Debug, Default)]
pub struct Upgrade {
    pub name: String,
    pub points: u8,
    pub advantage: u8,
    pub triumph: u8,
    pub repeats: bool,
    pub for_the_first: bool,
    pub pips: Option<Alignment>,
    pub sustained_by: Option<u8>,
    pub who: Who,
    pub within: Option<RangeBand>,
    pub further: u8,
    pub count: Sum,
    pub lasts: u8,
    pub times: u8,
    pub gives: Vec<(Gain, Sum)>,
    pub per_point: Vec<(Gain, Sum)>,
}

fn plus(a: Sum, b: Sum, times: u8) -> Sum {
    let add = |a: i16, b: i16| a.saturating_add(b.saturating_mul(times.into())).clamp(-1000, 1000);
    Sum {
        fixed: add(a.fixed, b.fixed),
        paid: add(a.paid, b.paid),
        successes: add(a.successes, b.successes),
        advantage: add(a.advantage, b.advantage),
        threat: add(a.threat, b.threat),
        counted: std::array::from_fn(|at| add(a.counted[at], b.counted[at])),
    }
}

fn add_gain(gives: &mut Vec<(Gain, Sum)>, gain: Gain, sum: Sum, times: u8) {
    let at = gives.partition_point(|&(given, _)| given < gain);
    if gives.get(at).is_none_or(|&(given, _)| given != gain) {
        gives.insert(at, (gain, Sum::default()));
    }
    gives[at].1 = plus(gives[at].1, sum, times);
}

impl Upgrade {
    pub fn is_free(&self) -> bool {
        self.points.max(self.advantage).max(self.triumph) == 0 && self.sustained_by.is_none()
    }

    /// Adds all but what it gives.
    fn widen(&self, effect: &mut Effect, times: u8) {
        let further = usize::from(self.further) * usize::from(times);
        let within = self.within.map_or(effect.within, |within| within.max(effect.within));
        effect.within =
            RangeBand::ALL.get(within as usize + further).copied().unwrap_or(RangeBand::Extreme);
        if self.count != Sum::default() {
            let one = Sum { fixed: 1, ..Sum::default() };
            effect.count = Some(plus(effect.count.unwrap_or(one), self.count, times));
        }
        if self.lasts > 0 {
            let more = self.lasts.saturating_mul(times);
            effect.lasts = Some(effect.lasts.unwrap_or(1).saturating_add(more).min(SUSTAINED));
        }
        if self.who != Who::Owner {
            effect.who = self.who;
        }
        effect.times = effect.times.saturating_add(self.times);
    }

    /// Makes it a part of `effect` for good.
    pub fn fold_into(&self, effect: &mut Effect) {
        self.widen(effect, 1);
        for &(gain, sum) in &self.gives {
            add_gain(&mut effect.gives, gain, sum, 1);
            for (paid, modifiers) in (0..=u8::MAX).zip(&mut effect.by_strain_paid) {
                modifiers.give(gain, sum.of(Usage { paid, ..Usage::default() }));
            }
        }
    }

    /// How often it is worth paying for, with `effect` as it stands.
    fn most_times(&self, effect: &Effect) -> u8 {
        let only_reaches = self.further > 0 && self.gives.is_empty();
        match () {
            _ if only_reaches && self.repeats => {
                (RangeBand::Extreme as u8 - effect.within as u8).div_ceil(self.further)
            }
            _ if self.repeats => MOST_POINTS,
            _ => 1,
        }
    }
}

/// A basic effect, and what can be added to it.
pub struct Tree<'a> {
    pub effect: &'a Effect,
    pub points: u8,
    /// Whether the basic effect can be paid for again.
    pub repeats: bool,
    pub pips: Option<Alignment>,
    pub per_point: &'a [(Gain, Sum)],
    pub upgrades: &'a [Upgrade],
}

impl Tree<'_> {
    /// Those that cost no more than `most_points`, the cheapest first.
    pub fn ways(&self, most_points: u8) -> Vec<PowerUse> {
        let again = Upgrade {
            name: "the basic effect again".into(),
            points: self.points,
            repeats: true,
            gives: self.effect.gives.clone(),
            ..Upgrade::default()
        };
        let upgrades: Vec<_> = self.upgrades.iter().chain(self.repeats.then_some(&again)).collect();
        let sides = match self.pips {
            None if upgrades.iter().any(|it| it.pips.is_some()) => {
                vec![Some(Alignment::Light), Some(Alignment::Dark)]
            }
            pips => vec![pips],
        };
        let mut ways = Vec::new();
        // Each total in turn, so that only the dearest can be left out.
        for total in self.points..=most_points.min(MOST_POINTS).max(self.points) {
            for &pips in &sides {
                let open = upgrades.iter().filter(|it| it.pips.is_none() || it.pips == pips);
                let open: Vec<&Upgrade> = open.copied().collect();
                let budget = [total - self.points, MOST_SYMBOLS[0], MOST_SYMBOLS[1]];
                let mut steps = 50 * MOST_WAYS;
                self.each_purchase(&open, &mut Vec::new(), budget, &mut steps, &mut |times| {
                    if ways.len() < MOST_WAYS {
                        ways.push(self.way(&open, times, pips, total));
                    }
                });
            }
        }
        ways
    }

    /// Calls `found` with each list of how often to pay for each of `open` that uses up the points.
    fn each_purchase(
        &self,
        open: &[&Upgrade],
        times: &mut Vec<u8>,
        left: [u8; 3],
        steps: &mut usize,
        found: &mut impl FnMut(&[u8]),
    ) {
        *steps = steps.saturating_sub(1);
        let Some(next) = open.get(times.len()).filter(|_| *steps > 0) else {
            if left[0] == 0 && times.len() == open.len() {
                found(times);
            }
            return;
        };
        let price = [next.points, next.advantage, next.triumph];
        let mut left = Some(left);
        for paid in u8::from(next.is_free())..=next.most_times(self.effect) {
            let Some(now) = left else { break };
            times.push(paid);
            self.each_purchase(open, times, now, steps, found);
            times.pop();
            left = (0..3)
                .all(|at| now[at] >= price[at])
                .then(|| [0, 1, 2].map(|at| now[at] - price[at]));
        }
    }

    fn way(
        &self,
        open: &[&Upgrade],
        times: &[u8],
        pips: Option<Alignment>,
        points: u8,
    ) -> PowerUse {
        // By the time that it gives anything, the roll is over.
        let when = match self.effect.when {
            When::Attacking => When::AfterAttack,
            When::Checking | When::Initiative => When::Incidental,
            when => when,
        };
        let effect = Effect {
            when,
            gives: Vec::new(),
            power: None,
            check: None,
            is_plain: false,
            ..self.effect.clone()
        };
        let mut way = PowerUse {
            points,
            advantage: 0,
            triumph: 0,
            pips,
            sustained_by: None,
            modifiers: Modifiers::default(),
            added: Vec::new(),
            effect,
            for_the_first: None,
            lesser_reach: None,
            lesser_count: None,
        };
        self.give(&mut way, &self.effect.gives, 1, Who::Owner);
        self.give(&mut way, self.per_point, points, Who::Owner);
        let mut names = Vec::new();
        for (upgrade, &times) in open.iter().zip(times).filter(|&(_, &times)| times > 0) {
            if !upgrade.is_free() {
                let mut lesser = way.effect.clone();
                upgrade.widen(&mut lesser, times - 1);
                if upgrade.gives.is_empty() && upgrade.further > 0 {
                    way.lesser_reach = Some(lesser.within);
                } else if upgrade.gives.is_empty() && upgrade.count != Sum::default() {
                    way.lesser_count = lesser.count.map(|count| count.fixed);
                }
            }
            if !upgrade.name.is_empty() && upgrade.name != self.effect.name {
                let name = upgrade.name.rsplit(": ").next().unwrap_or_default();
                names.push(if times > 1 { format!("{name} {times} times") } else { name.into() });
            }
            if upgrade.for_the_first {
                let blank = || Effect { gives: Vec::new(), count: None, ..way.effect.clone() };
                let effect = way.for_the_first.get_or_insert_with(blank);
                upgrade.widen(effect, times);
                upgrade
                    .gives
                    .iter()
                    .for_each(|&(gain, sum)| add_gain(&mut effect.gives, gain, sum, times));
            } else {
                upgrade.widen(&mut way.effect, times);
                self.give(&mut way, &upgrade.gives, times, upgrade.who);
                self.give(&mut way, &upgrade.per_point, points, upgrade.who);
            }
            way.advantage += upgrade.advantage * times;
            way.triumph += upgrade.triumph * times;
            way.sustained_by = way.sustained_by.or(upgrade.sustained_by);
        }
        if way.sustained_by.is_some() {
            (way.effect.lasts, way.effect.scope.span) = (Some(SUSTAINED), None);
        }
        names.dedup();
        if !names.is_empty() {
            way.effect.name += &format!(" with {}", names.join(", "));
        }
        way
    }

    /// Adds `gives` to the roll in hand, or else to what `way` gives to others.
    fn give(&self, way: &mut PowerUse, gives: &[(Gain, Sum)], times: u8, who: Who) {
        let on_the_roll = !self.effect.when.is_step() && who == Who::Owner;
        for &(gain, sum) in gives.iter().filter(|_| times > 0) {
            if !gain.goes_to_recipients() || (on_the_roll && matches!(gain, Gain::Dice(_))) {
                way.modifiers.give(gain, plus(Sum::default(), sum, times).fixed);
                way.added.push((gain, sum.fixed.saturating_mul(times.into())));
            } else {
                add_gain(&mut way.effect.gives, gain, sum, times);
            }
        }
    }
}
