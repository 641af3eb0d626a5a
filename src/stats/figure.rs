//! The figures of summary.csv, and the value of each in one fight.

use std::ops::Index;

use crate::game::{Fate, Member, Outcome, Record};
use crate::rules::{Kind, Side};
use crate::text::{Word, words};

words! {
    /// A figure that sums up a fight, named as in summary.csv. A PC is a party member of kind `pc`.
    #[non_exhaustive]
    pub enum Figure {
        /// The chance that the party wins; in a day, every encounter.
        PartyWin = "party_win",
        /// The chance that it falls, retreats or fails its objective.
        PartyLoss = "party_loss",
        /// The chance that both sides still stand after the last round.
        Draw = "draw",
        /// The chance that a PC is incapacitated at some time.
        AnyPcDown = "any_pc_down",
        /// How many PCs are.
        MeanPcsDown = "mean_pcs_down",
        /// The chance that a PC dies before the fight ends.
        AnyPcDead = "any_pc_dead",
        /// The chance that a PC ends it with Bleeding Out or The End is Nigh untreated.
        AnyPcDying = "any_pc_dying",
        /// The round in which the fight ends.
        MeanRounds = "mean_rounds",
        /// Combat checks rolled by both sides.
        MeanAttacks = "mean_attacks",
        /// The chance that the party loses and every PC has gone down.
        PartyWipe = "party_wipe",
        /// The wounds that the PCs end with, all told.
        MeanPcWounds = "mean_pc_wounds",
        /// The strain that they end with.
        MeanPcStrain = "mean_pc_strain",
        /// The critical injuries that they carry away.
        MeanPcCriticals = "mean_pc_criticals",
    }
}

pub const FIGURES: usize = Figure::ALL.len();

impl Figure {
    /// Whether it is a probability, and not the mean of a count.
    pub const fn is_chance(self) -> bool {
        use Figure::*;
        matches!(self, PartyWin | PartyLoss | Draw | AnyPcDown | AnyPcDead | AnyPcDying | PartyWipe)
    }

    /// What to call it in a table or a chart.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::PartyWin => "Party wins",
            Self::PartyLoss => "Party loses",
            Self::Draw => "Draw",
            Self::AnyPcDown => "A PC goes down",
            Self::MeanPcsDown => "PCs down",
            Self::AnyPcDead => "A PC dies",
            Self::AnyPcDying => "A PC is left dying",
            Self::MeanRounds => "Rounds",
            Self::MeanAttacks => "Attacks",
            Self::PartyWipe => "Party is wiped out",
            Self::MeanPcWounds => "PC wounds",
            Self::MeanPcStrain => "PC strain",
            Self::MeanPcCriticals => "PC criticals",
        }
    }
}

/// Every figure's value in one fight. A chance is 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample(pub(super) [u32; FIGURES]);

impl Index<Figure> for Sample {
    type Output = u32;

    fn index(&self, figure: Figure) -> &u32 {
        &self.0[figure as usize]
    }
}

/// Reads the figures from a plan's records.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Scorer {
    /// By their places in the roster.
    pcs: Vec<usize>,
}

impl Scorer {
    /// For a plan with this roster in any of its encounters.
    pub fn new(roster: &[Member]) -> Self {
        let is_pc = |member: &Member| member.side == Side::Party && member.kind == Some(Kind::Pc);
        Self { pcs: (0..roster.len()).filter(|&place| is_pc(&roster[place])).collect() }
    }

    /// One encounter, or a whole day: it ends as its last record does.
    #[inline(always)]
    pub fn score(&self, records: &[Record]) -> Sample {
        match records.split_last().expect("a fight has a first encounter") {
            // Spelled out so that the usual case is compiled without the loops over a day.
            (only, []) => self.ending_with(only, &[]),
            (last, earlier) => self.ending_with(last, earlier),
        }
    }

    #[inline(always)]
    fn ending_with(&self, last: &Record, earlier: &[Record]) -> Sample {
        let (mut marks, mut down, mut wounds, mut strain, mut criticals) = (0, 0, 0, 0, 0);
        for &pc in &self.pcs {
            let fate = &last.fates[pc];
            let own = earlier.iter().fold(fate.marks, |own, record| own | record.fates[pc].marks);
            marks |= own;
            down += u32::from(own & Fate::DOWN != 0);
            wounds += fate.wounds;
            strain += u32::from(fate.strain);
            criticals += u32::from(fate.criticals);
        }
        let lost = last.outcome == Outcome::PartyLoss;
        let total =
            |of: fn(&Record) -> u32| earlier.iter().map(of).fold(of(last), u32::saturating_add);
        let mut sample = Sample::default();
        let mut set = |figure: Figure, value: u32| sample.0[figure as usize] = value;
        set(Figure::PartyWin, (last.outcome == Outcome::PartyWin).into());
        set(Figure::PartyLoss, lost.into());
        set(Figure::Draw, (last.outcome == Outcome::Draw).into());
        set(Figure::AnyPcDown, (down > 0).into());
        set(Figure::MeanPcsDown, down);
        set(Figure::AnyPcDead, (marks & Fate::DEAD != 0).into());
        set(Figure::AnyPcDying, (marks & Fate::DYING != 0).into());
        set(Figure::MeanRounds, total(|record| record.rounds.into()));
        set(Figure::MeanAttacks, total(|record| record.attacks));
        set(Figure::PartyWipe, (lost & (down > 0) & (down as usize == self.pcs.len())).into());
        set(Figure::MeanPcWounds, wounds);
        set(Figure::MeanPcStrain, strain);
        set(Figure::MeanPcCriticals, criticals);
        sample
    }
}
