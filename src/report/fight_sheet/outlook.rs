//! What the simulation knows of one encounter: the end of its page.

use serde::Serialize;

use crate::game::{MELEE, Pools, RANGED, Setup};
use crate::report::number::{mean, percent};
use crate::report::run::EncounterReport;
use crate::report::sheet::CsvRow;
use crate::rules::Side;
use crate::stats::{Estimate, Figure, Verdict};
use crate::study::midfight::{Going, MidFight};
use crate::text::capitalised;

#[derive(Serialize)]
pub struct Outlook {
    /// Nothing, if the party never got this far.
    #[serde(skip)]
    pub verdict: Option<Verdict>,
    #[serde(flatten)]
    figures: CsvRow,
    pub odds: String,
    /// The party and its vehicles, the likeliest to go down first.
    pub at_risk: Vec<Target>,
    /// For going badly, then for going well.
    #[serde(rename = "mid_fight")]
    pub advice: Vec<Advice>,
}

/// One of the party, with what an attack on it needs.
#[derive(Serialize)]
pub struct Target {
    pub name: String,
    /// Or armour.
    pub soak: u8,
    pub threshold: u32,
    /// Nothing for a vehicle, whose shields are in the dice.
    pub melee_defense: Option<u8>,
    pub ranged_defense: Option<u8>,
    pub down: Estimate,
}

#[derive(Serialize)]
pub struct Advice {
    pub heading: &'static str,
    pub text: String,
    cue: String,
    comes_up: Estimate,
    change: Option<String>,
    figure: Figure,
    left_alone: Option<Estimate>,
    changed: Option<Estimate>,
}

impl Outlook {
    pub fn new(
        played: &EncounterReport,
        (setup, pools): (&Setup, &Pools),
        changes: Vec<MidFight>,
    ) -> Self {
        let summary = &played.summary;
        let is_reached = summary.fights() > 0;
        let bodies = played
            .combatants
            .iter()
            .enumerate()
            .filter(|(_, one)| one.member.side == Side::Party && one.aboard.is_none());
        let mut at_risk: Vec<Target> = bodies
            .map(|(id, one)| Target {
                name: one.member.name.clone(),
                soak: setup.stats(id).soak,
                threshold: one.member.wound_threshold,
                melee_defense: (!one.is_vehicle()).then(|| pools.defense(id)[MELEE]),
                ranged_defense: (!one.is_vehicle()).then(|| pools.defense(id)[RANGED]),
                down: one.down,
            })
            .collect();
        at_risk.sort_by(|a, b| b.down.value.total_cmp(&a.down.value));
        let [wins, down, dead] = [Figure::PartyWin, Figure::AnyPcDown, Figure::AnyPcDead]
            .map(|figure| chance(summary.estimate(figure)));
        let rounds = summary.estimate(Figure::MeanRounds);
        let arrival = match played.reached.value == 1.0 {
            true => String::new(),
            false => format!("The party gets this far on {} of days. ", chance(played.reached)),
        };
        let odds = match is_reached {
            true => format!(
                "{arrival}The party wins {wins}. A PC goes down in {down} and dies in {dead}. It \
                 lasts {} ±{} rounds on average.",
                mean(rounds.value),
                mean(rounds.margin()),
            ),
            false => "The party never got this far, so there are no odds.".into(),
        };
        Self {
            verdict: is_reached.then(|| summary.verdict()),
            figures: CsvRow::new().figures(summary),
            odds,
            at_risk,
            advice: changes.into_iter().filter(|_| is_reached).map(Advice::new).collect(),
        }
    }
}

impl Target {
    pub fn risk(&self) -> String {
        chance(self.down)
    }
}

/// "47.4% ±0.3".
fn chance(estimate: Estimate) -> String {
    let margin = percent(estimate.margin());
    format!("{}\u{a0}±{}", percent(estimate.value), margin.trim_end_matches('%'))
}

impl Advice {
    fn new(MidFight { going, cue, comes_up, figure, left_alone, change }: MidFight) -> Self {
        let what = match figure {
            Figure::PartyLoss => "the party then loses",
            _ => "a PC then goes down in",
        };
        let when = format!("If {cue} ({} of fights)", chance(comes_up));
        let text = match (left_alone, &change) {
            (None, _) => format!("{when}, use your judgement: that came up too seldom to test."),
            (Some(alone), None) => {
                format!(
                    "{when}, play on: {what} {}, and no change was found that clearly moves it.",
                    chance(alone)
                )
            }
            (Some(alone), Some((change, changed))) => format!(
                "{when}, {change}. {} {}, in place of {}.",
                capitalised(what),
                chance(*changed),
                chance(alone),
            ),
        };
        let heading = match going {
            Going::Badly => "Too badly",
            Going::Well => "Too well",
        };
        let (change, changed) = change.unzip();
        Self { heading, text, cue, comes_up, change, figure, left_alone, changed }
    }
}
