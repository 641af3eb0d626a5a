//! A run as CSV and JSON.

use serde::{Serialize, Serializer};

use super::{CombatantResult, EncounterReport, Report, RoundResult, chase};
use crate::report::caveats::Caveats;
use crate::report::sheet::{self, CsvRow, Streamed};
use crate::report::{json, provenance};
use crate::rules::Side;

pub const SUMMARY: &str = "summary.csv";
const COMBATANTS: &str = "combatants.csv";
const ROUNDS: &str = "rounds.csv";
const ENCOUNTERS: &str = "encounters.csv";
/// What [`csvs`] gives. Every run writes them all, so that none is left over from another.
pub const CSVS: [&str; 4] = [SUMMARY, COMBATANTS, ROUNDS, ENCOUNTERS];

/// The name and text of each CSV file.
pub fn csvs(reports: &[Report]) -> Vec<(&'static str, String)> {
    let summary = |report: &Report| report.summary_row().and(provenance::program());
    let chases = reports.iter().any(Report::has_chase);
    let reports = || reports.iter();
    vec![
        (SUMMARY, sheet::csv(reports().map(summary))),
        (COMBATANTS, sheet::csv(reports().flat_map(|r| r.named(r.combatant_rows())))),
        (ROUNDS, sheet::csv(reports().flat_map(|r| r.named(r.round_rows())))),
        (ENCOUNTERS, sheet::csv(reports().flat_map(|r| r.named(r.encounter_rows(chases))))),
    ]
}

/// What `run --json` prints, with the outcome of `--against` if there is one.
pub fn document(reports: &[Report], against: Option<&impl Serialize>) -> String {
    #[derive(Serialize)]
    struct Document<'a, A> {
        #[serde(flatten)]
        program: CsvRow,
        scenarios: &'a [Report],
        #[serde(skip_serializing_if = "Option::is_none")]
        against: Option<A>,
    }
    json::document(&Document { program: provenance::program(), scenarios: reports, against })
}

impl Report {
    fn summary_row(&self) -> CsvRow {
        CsvRow::new()
            .summary(&self.scenario.name, self.seed, &self.summary)
            .with("typical_fight", self.typical_fight)
            .with("worst_fight", self.worst_fight)
            .and(provenance::assumptions(&self.scenario))
    }

    fn named(&self, rows: impl Iterator<Item = CsvRow>) -> impl Iterator<Item = CsvRow> {
        rows.map(|row| CsvRow::new().with("scenario", &self.scenario.name).and(row))
    }

    /// The rows for the whole scenario have no `encounter`.
    fn combatant_rows(&self) -> impl Iterator<Item = CsvRow> {
        let day = self.day.iter().map(|one| CsvRow::new().with("encounter", "").and(one.row()));
        day.chain(
            self.by_encounter(|encounter| encounter.combatants.iter().map(CombatantResult::row)),
        )
    }

    fn round_rows(&self) -> impl Iterator<Item = CsvRow> {
        self.by_encounter(|encounter| encounter.rounds.iter().map(RoundResult::row))
    }

    /// With the columns for `chases` if any row beside them has one.
    fn encounter_rows(&self, chases: bool) -> impl Iterator<Item = CsvRow> {
        self.by_encounter(move |encounter| {
            let row =
                CsvRow::new().estimate("reached", encounter.reached).figures(&encounter.summary);
            [if chases { row.and(chase::row(&encounter.chase)) } else { row }]
        })
    }

    fn by_encounter<'a, R: IntoIterator<Item = CsvRow>>(
        &'a self,
        rows: impl Fn(&'a EncounterReport) -> R,
    ) -> impl Iterator<Item = CsvRow> {
        self.encounters.iter().flat_map(move |encounter| {
            let named = |row| CsvRow::new().with("encounter", &encounter.name).and(row);
            rows(encounter).into_iter().map(named)
        })
    }

    fn pairing_rows(&self) -> impl Iterator<Item = CsvRow> {
        self.pairings.iter().map(|(tactics, summary)| {
            CsvRow::new()
                .with("party_tactics", tactics[Side::Party])
                .with("adversary_tactics", tactics[Side::Adversaries])
                .figures(summary)
        })
    }
}

/// One of the `scenarios` that `longodds run --json` prints.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<E, C, R, P> {
            #[serde(flatten)]
            summary: CsvRow,
            warnings: Vec<String>,
            encounters: E,
            combatants: C,
            rounds: R,
            pairings: P,
            if_ruthless: Option<CsvRow>,
            plans: Vec<String>,
            #[serde(flatten)]
            inputs: CsvRow,
        }
        let whole = Whole {
            summary: self.summary_row().and(provenance::standing(&Caveats::of(&self.scenario))),
            warnings: self.warnings.iter().map(ToString::to_string).collect(),
            encounters: Streamed(|| self.encounter_rows(self.has_chase())),
            combatants: Streamed(|| self.combatant_rows()),
            rounds: Streamed(|| self.round_rows()),
            pairings: Streamed(|| self.pairing_rows()),
            if_ruthless: self.if_ruthless.as_ref().map(|it| CsvRow::new().figures(&it.0)),
            plans: self.plans.clone(),
            inputs: provenance::inputs(&self.scenario),
        };
        whole.serialize(to)
    }
}
