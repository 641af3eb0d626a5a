//! The studies that change a scenario in set ways, and say what each change does.

use super::measures;
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::scenario::Files;
use crate::study::setting::phrase;
use crate::study::{CompareSetup, GroupsSetup, Knob, MattersSetup, PathValue, SweepSetup, Variant};

/// Settings that go together, or why they could not be read.
pub(crate) type Change = Result<Vec<PathValue>, Problem>;

/// Every combination of some values. Its variants are in order, with the last value turning fastest.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    pub(crate) vary: Vec<String>,
    pub(crate) figures: Vec<String>,
}

impl Sweep {
    /// Varies one value, such as `Thugs.size=1..6` or `range=short,long`.
    pub fn new(values: &str) -> Self {
        Self { vary: vec![values.into()], figures: Vec::new() }
    }

    /// Varies another too.
    pub fn vary(mut self, values: &str) -> Self {
        self.vary.push(values.into());
        self
    }

    /// Shows a figure, which may be one combatant's, such as `Boss.down`.
    pub fn figure(mut self, name: &str) -> Self {
        self.figures.push(name.into());
        self
    }

    pub(crate) fn setup<'f>(
        &self,
        scenario: Scenario,
        files: &'f dyn Files,
    ) -> Result<SweepSetup<'f>, Error> {
        let knobs = Knob::parse_each(&self.vary)?;
        let measures = measures(&self.figures, &scenario)?;
        SweepSetup::new(scenario, knobs, measures, files)
    }
}

/// Whether others really differ from the scenario. Its variants are the scenario, then the other
/// scenarios, then the changes.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Compare {
    /// In place of the scenario's name.
    pub(crate) label: Option<String>,
    pub(crate) others: Vec<(String, Scenario)>,
    pub(crate) changes: Vec<Change>,
    pub(crate) figures: Vec<String>,
}

impl Compare {
    /// With nothing to compare yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds another scenario, to be called `label`.
    pub fn against(mut self, label: &str, other: &Scenario) -> Self {
        self.others.push((label.into(), other.clone()));
        self
    }

    /// Adds the scenario after a change, as `--try` does: `Kessa.soak=4; Kessa.defense=1`.
    pub fn change(mut self, change: &str) -> Self {
        self.changes.push(PathValue::parse_all(change));
        self
    }

    /// Leads with a figure, which may be one combatant's.
    pub fn figure(mut self, name: &str) -> Self {
        self.figures.push(name.into());
        self
    }

    pub(crate) fn setup(
        &self,
        scenario: Scenario,
        files: &dyn Files,
    ) -> Result<CompareSetup, Error> {
        let mut others = Vec::new();
        for (label, other) in &self.others {
            measures(&self.figures, other)?;
            others.push((label.clone(), Variant::of(other.clone())));
        }
        for change in &self.changes {
            let settings = change.clone()?;
            others.push((phrase(&settings), Variant::new(&scenario, settings, files)?));
        }
        if others.is_empty() {
            let problem = Problem::new("there is nothing to compare the scenario with");
            return Err(problem
                .help("give a second one, or a change with --try PATH=VALUE")
                .into());
        }
        let label = self.label.clone().unwrap_or_else(|| scenario.name.clone());
        Ok(CompareSetup { measures: measures(&self.figures, &scenario)?, label, scenario, others })
    }
}

/// One headcount of minions, fielded in different ways. Its variants are the most dangerous first.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Groups {
    pub(crate) minions: Option<String>,
    pub(crate) total: Option<u16>,
    pub(crate) all: bool,
}

impl Groups {
    /// Regroups the only minions that there are, as many as now.
    pub fn new() -> Self {
        Self::default()
    }

    /// Regroups the entry of this name.
    pub fn minions(self, name: &str) -> Self {
        Self { minions: Some(name.into()), ..self }
    }

    /// Fields so many.
    pub fn total(self, total: u16) -> Self {
        Self { total: Some(total), ..self }
    }

    /// Tries every split, however lopsided.
    pub fn all(self) -> Self {
        Self { all: true, ..self }
    }

    pub(crate) fn setup(&self, scenario: Scenario, _: &dyn Files) -> Result<GroupsSetup, Error> {
        GroupsSetup::new(scenario, self.minions.as_deref(), self.total, self.all)
    }
}

/// Single changes, such as a point of soak. Its variants are the scenario, then the changes with the
/// largest effect first.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Matters {
    pub(crate) only: Vec<String>,
    pub(crate) changes: Vec<Change>,
    pub(crate) figure: Option<String>,
}

impl Matters {
    /// Tries the usual changes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes only what is named so: `party`, `adversaries`, `setting`, an entry or a vehicle.
    pub fn only(mut self, name: &str) -> Self {
        self.only.push(name.into());
        self
    }

    /// Ranks a change of your own too, as `--try` does.
    pub fn change(mut self, change: &str) -> Self {
        self.changes.push(PathValue::parse_all(change));
        self
    }

    /// Ranks by this figure, which may be one combatant's.
    pub fn figure(self, name: &str) -> Self {
        Self { figure: Some(name.into()), ..self }
    }

    pub(crate) fn setup(
        &self,
        scenario: Scenario,
        files: &dyn Files,
    ) -> Result<MattersSetup, Error> {
        let measure = measures(self.figure.as_slice(), &scenario)?.pop();
        let own = self.changes.iter().cloned().collect::<Result<_, _>>()?;
        MattersSetup::new(scenario, measure, &self.only, own, files)
    }
}
