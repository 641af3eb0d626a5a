//! The regression gate: which figures have moved since a baseline.

use serde::Serialize;

use super::Report;
use super::baseline::Baseline;
use crate::diagnostic::Problem;
use crate::report::number::{self, counted};
use crate::report::screen::{Screen, Tone};
use crate::report::table::Table;
use crate::stats::Figure;
use crate::stats::drift::{Measured, by_chance};

#[derive(Debug, Serialize)]
pub struct Gate {
    pub held: bool,
    tolerance: f64,
    figures_tested: usize,
    moved: Vec<FigureChange>,
    /// Scenarios of the baseline that were left out of this run.
    not_run: Vec<String>,
    /// Whether the baseline has lost so many digits that they, and not chance, set an allowance.
    baseline_rounded: bool,
}

#[derive(Debug, Serialize)]
struct FigureChange {
    scenario: String,
    figure: Figure,
    baseline: f64,
    now: f64,
    difference: f64,
    /// The largest difference that would have passed.
    allowed: f64,
}

impl Gate {
    /// `tolerance` is added to what chance explains: as it is for a probability, and for a mean
    /// above one as that fraction of it.
    pub fn new(baseline: &Baseline, reports: &[Report], tolerance: f64) -> Result<Self, Problem> {
        let mut not_run: Vec<_> = baseline.rows.iter().map(|row| row.scenario.clone()).collect();
        let (mut changes, mut baseline_rounded) = (Vec::new(), false);
        for report in reports {
            let (spelling, figures) = baseline.find(&report.scenario.name)?;
            not_run.retain(|name| name != spelling);
            for &(figure, then, rounding) in figures {
                let now = Measured { estimate: report.estimate(figure), fights: report.fights() };
                let chance = by_chance(then, now, figure.is_chance(), reports.len());
                let (baseline, now) = (then.estimate.value, now.estimate.value);
                baseline_rounded |= rounding > chance;
                changes.push(FigureChange {
                    scenario: report.scenario.name.clone(),
                    figure,
                    baseline,
                    now,
                    difference: now - baseline,
                    allowed: chance + rounding + tolerance * baseline.max(1.0),
                });
            }
        }
        let figures_tested = changes.len();
        changes.retain(|change| change.difference.abs() > change.allowed);
        let held = changes.is_empty();
        Ok(Self { held, tolerance, figures_tested, moved: changes, not_run, baseline_rounded })
    }

    pub fn show(&self, screen: &mut Screen) {
        let excuse = if self.tolerance > 0.0 {
            "chance and the tolerance explain"
        } else {
            "chance explains"
        };
        let tested = counted(self.figures_tested as u64, "figure");
        let moved = if self.held { "none".into() } else { self.moved.len().to_string() };
        screen.heading(&format!(
            "Against the baseline, {moved} of {tested} moved more than {excuse}."
        ));
        for changes in self.moved.chunk_by(|a, b| a.scenario == b.scenario) {
            let start = Table::default().left(&changes[0].scenario);
            let mut table = start.right("Baseline").right("Now").right("Change").right("Allowed");
            changes.iter().for_each(|change| table.row(change.cells()));
            screen.gap().table(&table);
        }
        if self.baseline_rounded {
            let text = "The baseline was saved with few decimals, so a small change could pass.";
            screen.labelled(Tone::Warning, "Warning: ", text);
        }
        screen.labelled(Tone::Strong, "In the baseline but not run: ", &self.not_run.join(", "));
    }
}

impl FigureChange {
    fn cells(&self) -> [String; 5] {
        let write = |value| number::figure(self.figure, value);
        let sign = if self.difference > 0.0 { "+" } else { "" };
        let (change, allowed) = (write(self.difference), write(self.allowed));
        let (baseline, now) = (write(self.baseline), write(self.now));
        [self.figure.to_string(), baseline, now, format!("{sign}{change}"), format!("±{allowed}")]
    }
}

#[cfg(test)]
mod tests;
