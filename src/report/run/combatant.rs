//! What becomes of one combatant, minion group, vehicle or squadron.

use crate::game::{Fate, Member};
use crate::report::sheet::CsvRow;
use crate::rules::{Kind, Side};
use crate::stats::Estimate;
use crate::stats::histogram::Histogram;
use crate::stats::tally::MemberTally;
use crate::text::Word;

const WOUND_PERCENTILES: [u8; 4] = [10, 50, 90, 99];

/// Chances and means, by the fight. [`Fate`] says what each is, for a vehicle too.
#[derive(Clone, Debug)]
pub struct CombatantResult {
    pub member: Member,
    /// The name of its vehicle.
    pub aboard: Option<String>,
    pub down: Estimate,
    pub dead: Estimate,
    pub dying: Estimate,
    pub down_in_round_one: Estimate,
    pub down_before_acting: Estimate,
    pub gave_up: Estimate,
    pub lost: Estimate,
    pub wounds: Estimate,
    pub wound_spread: Histogram,
    pub strain: Estimate,
    pub criticals: Estimate,
    pub attacks: Estimate,
    pub damage_dealt: Estimate,
    /// Of all the damage that its side deals, if it deals any.
    pub damage_share: Option<Estimate>,
    pub hits_taken: Estimate,
    pub hits_soaked: Estimate,
}

/// One for each tally, which may be of only the start of the roster.
pub(super) fn all(roster: &[Member], tallies: &[MemberTally]) -> Vec<CombatantResult> {
    let dealt: Vec<Estimate> = tallies.iter().map(|tally| tally.damage_dealt.mean()).collect();
    let one = |(place, (member, tally)): (usize, (&Member, &MemberTally))| {
        let allies = (0..dealt.len()).filter(|&n| n != place && roster[n].side == member.side);
        CombatantResult {
            member: member.clone(),
            aboard: member.aboard.map(|vehicle| roster[vehicle].name.clone()),
            down: tally.chance(Fate::DOWN),
            dead: tally.chance(Fate::DEAD),
            dying: tally.chance(Fate::DYING),
            down_in_round_one: tally.chance(Fate::DOWN_IN_ROUND_ONE),
            down_before_acting: tally.chance(Fate::DOWN_BEFORE_ACTING),
            gave_up: tally.chance(Fate::GAVE_UP),
            lost: tally.lost.mean(),
            wounds: tally.wounds.mean(),
            wound_spread: tally.wounds.clone(),
            strain: tally.strain.mean(),
            criticals: tally.criticals.mean(),
            attacks: tally.attacks.mean(),
            damage_dealt: dealt[place],
            damage_share: share(dealt[place], allies.map(|n| dealt[n])),
            hits_taken: tally.hits_taken.mean(),
            hits_soaked: tally.hits_soaked.mean(),
        }
    };
    roster.iter().zip(tallies).enumerate().map(one).collect()
}

/// The interval sets each end of `own` against the others' opposite ends, so it errs wide.
fn share(own: Estimate, others: impl Iterator<Item = Estimate> + Clone) -> Option<Estimate> {
    let of = |own: f64, end: fn(Estimate) -> f64| {
        if own > 0.0 { own / (own + others.clone().map(end).sum::<f64>()) } else { 0.0 }
    };
    let any = own.value > 0.0 || others.clone().any(|other| other.value > 0.0);
    any.then(|| Estimate {
        value: of(own.value, |other| other.value),
        low: of(own.low, |other| other.high),
        high: of(own.high, |other| other.low),
    })
}

impl CombatantResult {
    pub fn is_pc(&self) -> bool {
        self.member.side == Side::Party && self.member.kind == Some(Kind::Pc)
    }

    pub fn is_vehicle(&self) -> bool {
        self.member.kind.is_none()
    }

    pub(super) fn chances(&self) -> [Estimate; 6] {
        let (first_round, unready) = (self.down_in_round_one, self.down_before_acting);
        [self.down, self.dead, self.dying, first_round, unready, self.gave_up]
    }

    /// Its columns of combatants.csv.
    pub(super) fn row(&self) -> CsvRow {
        let member = &self.member;
        let row = CsvRow::new()
            .with("name", &member.name)
            .with("side", member.side)
            .with("kind", member.kind.map_or("vehicle", Kind::name))
            .with("size", member.size)
            .with("aboard", &self.aboard)
            .with("wound_threshold", member.wound_threshold)
            .with("strain_threshold", member.strain_threshold)
            .with("fights", self.wound_spread.moments().count)
            .estimate("down", self.down)
            .estimate("dead", self.dead)
            .estimate("dying", self.dying)
            .estimate("down_in_round_one", self.down_in_round_one)
            .estimate("down_before_acting", self.down_before_acting)
            .estimate("gave_up", self.gave_up)
            .estimate("mean_lost", self.lost)
            .estimate("mean_attacks", self.attacks)
            .estimate("mean_damage_dealt", self.damage_dealt)
            .estimate("damage_share", self.damage_share)
            .estimate("mean_hits_taken", self.hits_taken)
            .estimate("mean_hits_soaked", self.hits_soaked)
            .estimate("mean_strain", self.strain)
            .estimate("mean_criticals", self.criticals)
            .estimate("mean_wounds", self.wounds);
        WOUND_PERCENTILES.into_iter().fold(row, |row, percent| {
            row.estimate(&format!("wounds_p{percent}"), self.wound_spread.percentile(percent))
        })
    }
}
