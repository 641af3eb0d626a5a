//! The result of a run: one model, which the screen, the files and the HTML all render.

pub mod baseline;
mod chase;
mod combatant;
pub mod files;
pub mod gate;
mod if_ruthless;
mod losing;
mod round;
mod simulation;
pub mod text;
mod warning;

pub use chase::ChaseResult;
pub use combatant::CombatantResult;
pub use if_ruthless::IfRuthless;
pub use round::RoundResult;
pub use simulation::Simulation;
pub use warning::{MANY_DRAWS, Warning};

use super::number::{mean, percent};
use crate::model::{Scenario, Tactics};
use crate::plan::{Plan, StandingOrder};
use crate::rules::{BySide, Side};
use crate::sim;
use crate::stats::{Estimate, Figure, Summary, Tally, Verdict};
use crate::story::plays;

/// The figures beside a verdict.
pub const KEY_FIGURES: [Figure; 4] =
    [Figure::PartyWin, Figure::AnyPcDown, Figure::AnyPcDead, Figure::MeanRounds];

/// The chances of each ending. A draw and a dying PC are left out if they never came up.
pub fn endings(summary: &Summary) -> impl Iterator<Item = (Figure, Estimate)> {
    use Figure::*;
    let order = [PartyWin, PartyLoss, Draw, AnyPcDown, PartyWipe, AnyPcDying, AnyPcDead];
    let all = order.into_iter().map(|figure| (figure, summary.estimate(figure)));
    all.filter(|(figure, chance)| chance.value > 0.0 || ![Draw, AnyPcDying].contains(figure))
}

/// What many fights of one scenario came to.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) scenario: Scenario,
    pub(crate) seed: u64,
    /// Of the whole day.
    pub(crate) summary: Summary,
    /// One, or several for a day.
    pub(crate) encounters: Vec<EncounterReport>,
    /// The party over the whole day. Empty outside a day.
    pub(crate) day: Vec<CombatantResult>,
    pub(crate) typical_fight: u64,
    pub(crate) worst_fight: u64,
    pub(crate) warnings: Vec<Warning>,
    /// The same fights under other tactics, if that was asked for.
    pub(crate) pairings: Vec<(BySide<Tactics>, Summary)>,
    pub(crate) if_ruthless: Option<IfRuthless>,
    /// What the `ruthless` settled on, and the same in words.
    pub(crate) strategy: Vec<StandingOrder>,
    pub(crate) plans: Vec<String>,
}

/// The fights that reached one encounter.
#[derive(Clone, Debug)]
pub struct EncounterReport {
    /// Empty outside a day.
    pub name: String,
    pub reached: Estimate,
    pub summary: Summary,
    /// The party, the adversaries, then the vehicles. Empty if no fight got this far.
    pub combatants: Vec<CombatantResult>,
    pub rounds: Vec<RoundResult>,
    /// Empty unless it is a chase.
    pub chase: Vec<ChaseResult>,
}

impl Report {
    /// Reads a tally of the fights from number 0 up. It plays a few again to pick a typical one.
    pub(crate) fn new(scenario: &Scenario, plan: &Plan, seed: u64, tally: &Tally) -> Self {
        let encounter = |n: usize| {
            let (own, summary) = (&tally.encounters[n], tally.summary_of(n).clone());
            let members = if summary.fights() > 0 { &own.members[..] } else { &[] };
            let first_round = plan.game.setups[n].now.as_ref().map_or(1, |now| now.round);
            EncounterReport {
                name: encounter_name(scenario, n),
                reached: Estimate::chance(summary.fights(), tally.summary.fights()),
                combatants: combatant::all(plan.roster(n), members),
                rounds: round::all(&own.rounds, summary.fights(), first_round),
                chase: chase::all(plan.game.setups[n].goal.quarry, &own.rounds, summary.fights()),
                summary,
            }
        };
        let mut report = Self {
            scenario: scenario.clone(),
            seed,
            summary: tally.summary.clone(),
            encounters: (0..plan.encounters()).map(encounter).collect(),
            day: combatant::all(plan.roster(0), &tally.day),
            typical_fight: sim::typical_fight(plan, seed, &tally.summary),
            worst_fight: tally.worst_fight().unwrap_or(0),
            warnings: Vec::new(),
            pairings: Vec::new(),
            if_ruthless: None,
            strategy: plan.strategy.clone(),
            plans: plays::strategy(&plan.game, &plan.strategy),
        };
        report.warnings = warning::all(&report);
        report
    }

    /// How many fights were played.
    pub fn fights(&self) -> u64 {
        self.summary.fights()
    }

    /// How hard the scenario is.
    pub fn verdict(&self) -> Verdict {
        self.summary.verdict()
    }

    /// One figure of summary.csv, with its interval.
    pub fn estimate(&self, figure: Figure) -> Estimate {
        self.summary.estimate(figure)
    }

    /// Reasons not to take the figures at their word, such as many draws, each as a sentence.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(Warning::to_string).collect()
    }

    /// Every figure, down to each combatant and round, as `longodds run --json` prints it.
    ///
    /// ```
    /// # use longodds::{Scenario, Simulation};
    /// let text = "range = 'short'\nparty = 'starting'\nadversaries = ['Wampa']";
    /// let report = Simulation::new().fights(100).run(&Scenario::from_toml(text)?)?;
    /// let json: serde_json::Value = serde_json::from_str(&report.to_json())?;
    /// assert_eq!(json["scenarios"][0]["combatants"][4]["name"], "Wampa");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_json(&self) -> String {
        files::document(std::slice::from_ref(self), None::<&()>)
    }

    /// The margin of the least certain chance. Those within a day's later encounters are left
    /// out: the party may almost never get there.
    fn widest_margin(&self) -> f64 {
        let first = &self.encounters[0];
        let marks = first.combatants.iter().chain(&self.day).flat_map(CombatantResult::chances);
        let ends =
            first.rounds.iter().flat_map(|round| round.outcomes.into_iter().chain([round.ended]));
        let ends = ends.chain(first.chase.iter().map(|ending| ending.chance));
        let chances = marks.chain(ends).chain(self.encounters.iter().map(|each| each.reached));
        let figures = self.summary.widest_margin().max(first.summary.widest_margin());
        chances.map(|chance| chance.margin()).fold(figures, f64::max)
    }

    fn has_chase(&self) -> bool {
        self.scenario.encounters.iter().any(|encounter| encounter.chase.is_some())
    }

    pub(crate) fn is_day(&self) -> bool {
        self.encounters.len() > 1
    }

    /// What one play of the scenario is called.
    pub(crate) fn unit(&self) -> &'static str {
        if self.is_day() { "day" } else { "fight" }
    }

    /// Those whose fate spans the whole scenario: everyone, or in a day the party.
    pub(crate) fn cast(&self) -> &[CombatantResult] {
        if self.is_day() { &self.day } else { &self.encounters[0].combatants }
    }

    /// The PC most likely to go down, if any did.
    pub(crate) fn most_at_risk(&self) -> Option<&CombatantResult> {
        let fallen = self.cast().iter().filter(|one| one.is_pc() && one.down.value > 0.0);
        fallen.min_by(|a, b| b.down.value.total_cmp(&a.down.value))
    }

    /// What ruthless play would come to, or what it is in this run.
    pub(crate) fn remarks_on_play(&self) -> impl Iterator<Item = String> {
        self.if_ruthless.iter().map(IfRuthless::sentence).chain(self.plans.iter().cloned())
    }

    /// The result in one plain sentence.
    pub(crate) fn sentence(&self) -> String {
        let value = |figure| self.estimate(figure).value;
        let (unit, rounds) = (self.unit(), mean(value(Figure::MeanRounds)));
        let wins = format!("The party wins {} of {unit}s", percent(value(Figure::PartyWin)));
        let down = percent(value(Figure::AnyPcDown));
        let pcs = || self.cast().iter().filter(|one| one.is_pc());
        let stands_out =
            |pc: &CombatantResult| pcs().filter(|one| one.down.value >= pc.down.low).count() == 1;
        if let Some(how) = self.how_it_is_lost() {
            return format!("{wins}, and a PC goes down in {down}. {how}");
        }
        match self.most_at_risk() {
            Some(pc) if !stands_out(pc) => format!("{wins}, and a PC goes down in {down}."),
            Some(pc) if pcs().count() > 1 => {
                format!("{wins}, and a PC goes down in {down}, most often {}.", pc.member.name)
            }
            Some(pc) => format!("{wins}, and {} goes down in {down}.", pc.member.name),
            None => format!("{wins}, in {rounds} rounds on average, and no PC went down in any."),
        }
    }
}

/// What to say of the party's fate if any of it is aboard a vehicle.
pub fn stranding(cast: &[CombatantResult]) -> Option<&'static str> {
    let flies = |one: &CombatantResult| one.member.side == Side::Party && one.aboard.is_some();
    let remark = "Everyone aboard a disabled vehicle counts as down, however unhurt.";
    cast.iter().any(flies).then_some(remark)
}

/// Empty outside a day.
pub fn encounter_name(scenario: &Scenario, n: usize) -> String {
    match &scenario.encounters[n].name {
        _ if scenario.encounters.len() == 1 => String::new(),
        name if name.is_empty() => format!("Encounter {}", n + 1),
        name => name.clone(),
    }
}
