//! Everything that `run` keeps of its fights. Its size does not grow with their number.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::histogram::{COMMON, Histogram};
use super::{Estimate, Figure, Merge, Sample, Scorer, Summary};
use crate::game::{ChaseEnding, Fate, Member, Record};
use crate::plan::Plan;
use crate::rules::Side;
use crate::text::Word;

/// The bins that all members' histograms of one kind may have between them.
const BINS: usize = 1 << 15;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    scorer: Scorer,
    /// Of the whole day.
    pub summary: Summary,
    pub encounters: Vec<EncounterTally>,
    /// The party over the whole day. Empty outside a day.
    pub day: Vec<MemberTally>,
    /// The severity and number of the fight that went worst for the party; the first such.
    worst: Option<(u64, Reverse<u64>)>,
}

/// The fights that reached one encounter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncounterTally {
    /// Empty outside a day: see [`Tally::summary_of`].
    summary: Summary,
    /// In roster order.
    pub members: Vec<MemberTally>,
    /// From round one to the last that any fight reached.
    pub rounds: Vec<RoundTally>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberTally {
    /// By [`Fate::marks`].
    marks: Histogram,
    pub wounds: Histogram,
    pub strain: Histogram,
    pub criticals: Histogram,
    pub damage_dealt: Histogram,
    pub attacks: Histogram,
    pub hits_taken: Histogram,
    pub hits_soaked: Histogram,
    pub lost: Histogram,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundTally {
    /// The fights that ended in this round, by outcome.
    pub outcomes: [u64; 3],
    /// The chases that did, by their ending.
    pub chases: [u64; ChaseEnding::ALL.len()],
    /// Those standing on each side, in the fights that ended in this round.
    pub ended: [Histogram; 2],
    /// And in those that went on.
    pub going: [Histogram; 2],
}

impl Tally {
    pub fn new(plan: &Plan) -> Self {
        Self::of(&(0..plan.encounters()).map(|n| plan.roster(n)).collect::<Vec<_>>())
    }

    pub(crate) fn of(rosters: &[&[Member]]) -> Self {
        let everyone: usize = rosters.iter().map(|roster| roster.len()).sum();
        let member = MemberTally::new((BINS / everyone.max(1)).min(4096) as u32);
        let encounter = |roster: &&[Member]| EncounterTally {
            members: vec![member.clone(); roster.len()],
            ..EncounterTally::default()
        };
        let party = rosters[0].iter().take_while(|m| m.side == Side::Party && m.kind.is_some());
        Self {
            scorer: Scorer::new(rosters[0]),
            summary: Summary::default(),
            encounters: rosters.iter().map(encounter).collect(),
            day: vec![member.clone(); if rosters.len() > 1 { party.count() } else { 0 }],
            worst: None,
        }
    }

    /// Counts fight `number`.
    #[inline]
    pub fn add(&mut self, number: u64, records: &[Record]) {
        let sample = self.scorer.score(records);
        self.summary.add(&sample);
        self.worst = self.worst.max(Some((severity(&sample), Reverse(number))));
        self.encounters.iter_mut().zip(records).for_each(|(tally, record)| tally.add(record));
        if self.encounters.len() > 1 {
            self.add_day(records);
        }
    }

    #[inline(never)]
    fn add_day(&mut self, records: &[Record]) {
        for (tally, record) in self.encounters.iter_mut().zip(records) {
            tally.summary.add(&self.scorer.score(std::slice::from_ref(record)));
        }
        for (place, tally) in self.day.iter_mut().enumerate() {
            let fates = records.iter().map(|record| record.fates[place]);
            tally.add(&fates.reduce(followed_by).unwrap_or_default());
        }
    }

    /// One encounter's figures, over the fights that reached it.
    pub fn summary_of(&self, encounter: usize) -> &Summary {
        if self.encounters.len() > 1 { &self.encounters[encounter].summary } else { &self.summary }
    }

    pub fn worst_fight(&self) -> Option<u64> {
        self.worst.map(|(_, Reverse(number))| number)
    }
}

/// Deaths come first, then defeat, the dying, the fallen, critical injuries and wounds.
fn severity(sample: &Sample) -> u64 {
    use Figure::*;
    let bits = [(AnyPcDead, 1), (PartyLoss, 1), (AnyPcDying, 1), (MeanPcsDown, 8)];
    let bits = bits.into_iter().chain([(MeanPcCriticals, 16), (MeanPcWounds, 24)]);
    bits.fold(0, |severity, (figure, bits)| severity << bits | u64::from(sample[figure]))
}

/// Two encounters as one: deeds add up, and the later state stands.
fn followed_by(first: Fate, second: Fate) -> Fate {
    Fate {
        marks: first.marks | second.marks,
        damage_dealt: first.damage_dealt.saturating_add(second.damage_dealt),
        attacks: first.attacks.saturating_add(second.attacks),
        hits_taken: first.hits_taken.saturating_add(second.hits_taken),
        hits_soaked: first.hits_soaked.saturating_add(second.hits_soaked),
        ..second
    }
}

impl EncounterTally {
    #[inline(never)]
    fn add(&mut self, record: &Record) {
        self.members.iter_mut().zip(&record.fates).for_each(|(tally, fate)| tally.add(fate));
        let Some((last, earlier)) = record.standing.split_last() else { return };
        if self.rounds.len() <= earlier.len() {
            self.rounds.resize_with(earlier.len() + 1, RoundTally::new);
        }
        for (round, standing) in self.rounds.iter_mut().zip(earlier) {
            round.going.iter_mut().zip(standing.heads.0).for_each(|(side, heads)| side.add(heads));
        }
        let round = &mut self.rounds[earlier.len()];
        round.outcomes[record.outcome as usize] += 1;
        if let Some(ending) = record.chase {
            round.chases[ending as usize] += 1;
        }
        round.ended.iter_mut().zip(last.heads.0).for_each(|(side, heads)| side.add(heads));
    }
}

impl RoundTally {
    fn new() -> Self {
        let sides = || [Histogram::new(COMMON), Histogram::new(COMMON)];
        Self { outcomes: [0; 3], chases: [0; _], ended: sides(), going: sides() }
    }
}

impl MemberTally {
    fn new(bins: u32) -> Self {
        let count = || Histogram::new(bins);
        Self {
            marks: Histogram::new(1 << u8::BITS),
            wounds: count(),
            strain: count(),
            criticals: count(),
            damage_dealt: count(),
            attacks: count(),
            hits_taken: count(),
            hits_soaked: count(),
            lost: count(),
        }
    }

    #[inline(always)]
    fn add(&mut self, fate: &Fate) {
        self.marks.add(fate.marks);
        self.wounds.add(fate.wounds);
        self.strain.add(fate.strain);
        self.criticals.add(fate.criticals);
        self.damage_dealt.add(fate.damage_dealt);
        self.attacks.add(fate.attacks);
        self.hits_taken.add(fate.hits_taken);
        self.hits_soaked.add(fate.hits_soaked);
        self.lost.add(fate.lost);
    }

    /// The chance of one of [`Fate`]'s marks.
    pub fn chance(&self, mark: u8) -> Estimate {
        let marked = self.marks.bins().filter(|&(marks, _, _)| marks & u32::from(mark) != 0);
        Estimate::chance(marked.map(|(_, _, times)| times).sum(), self.marks.moments().count)
    }
}

/// Merges a struct field by field. The pattern is exhaustive, so none can be forgotten.
macro_rules! merge_fields {
    ($($tally:ident { $($field:ident),+ })+) => {$(
        impl Merge for $tally {
            fn merge(&mut self, Self { $($field),+ }: &Self) {
                $(self.$field.merge($field);)+
            }
        }
    )+};
}

merge_fields! {
    EncounterTally { summary, members, rounds }
    MemberTally { marks, wounds, strain, criticals, damage_dealt, attacks, hits_taken, hits_soaked, lost }
    RoundTally { outcomes, chases, ended, going }
}

impl Merge for Tally {
    fn merge(&mut self, other: &Self) {
        self.summary.merge(&other.summary);
        self.encounters.merge(&other.encounters);
        self.day.merge(&other.day);
        self.worst = self.worst.max(other.worst);
    }
}

#[cfg(test)]
mod tests;
