//! What any study found.

use std::fmt;

use crate::model::Scenario;
use crate::public::Figures;
use crate::report::html::study::{self as html, Pictured};
use crate::report::study as report;
use crate::stats::{Estimate, Figure};
use crate::study::setting::phrase;
use crate::study::{self, Contrast};
use crate::text::same;

/// A study, played. It prints as the screen that its command shows, with all that a reader should
/// know before acting on it.
#[derive(Debug)]
pub struct Findings(Box<dyn Reported>);

impl Findings {
    pub(super) fn of(study: impl Reported + 'static) -> Self {
        Self(Box::new(study))
    }

    /// What it found, in a sentence or two.
    pub fn headline(&self) -> String {
        self.0.headline()
    }

    /// False if [`Tune`](super::Tune) or [`Build`](super::Build) found its target out of reach.
    pub fn is_met(&self) -> bool {
        self.0.is_met()
    }

    /// Reasons not to take it at its word, such as many draws, each as a sentence. What is not played
    /// and what was guessed are not among them: for those, print it or see [`Variant::is_provisional`].
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    /// The versions of the scenario that were played. Each study says in what order.
    pub fn variants(&self) -> Vec<Variant<'_>> {
        self.0.listed()
    }

    /// The CSV file that its command writes.
    pub fn to_csv(&self) -> String {
        self.0.csv()
    }

    /// What its command prints with `--json`.
    pub fn to_json(&self) -> String {
        self.0.json()
    }

    /// The report.html that its command writes.
    pub fn to_html(&self) -> String {
        self.0.html()
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text())
    }
}

/// One version of the scenario, and how its fights went.
#[derive(Clone, Debug)]
pub struct Variant<'a> {
    label: String,
    played: &'a study::Variant,
    differences: &'a [study::Difference],
}

impl<'a> Variant<'a> {
    fn new(label: impl Into<String>, played: &'a study::Variant) -> Self {
        Self { label: label.into(), played, differences: &[] }
    }

    fn by_settings(played: &'a study::Variant) -> Self {
        Self::new(phrase(&played.settings), played)
    }

    fn contrasted(Contrast { label, variant, differences }: &'a Contrast) -> Self {
        Self { differences, ..Self::new(label, variant) }
    }

    /// What tells it from the others, in words.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The paths and values that make it from the study's scenario, for [`Scenario::set_all`].
    /// There are none where it is a scenario of its own, as a lineup or a ranked profile is.
    pub fn settings(&self) -> Vec<(&'a str, &'a str)> {
        self.played.settings.iter().map(|it| (it.path.as_str(), it.value.as_str())).collect()
    }

    /// What was played. A sweep has too many to keep: make those from their settings.
    pub fn scenario(&self) -> Option<&'a Scenario> {
        self.played.own_scenario()
    }

    /// Whether something that is not played could change its fights.
    pub fn is_provisional(&self) -> bool {
        self.played.premises().is_provisional()
    }

    /// How its fights went.
    pub fn figures(&self) -> Figures {
        Figures(self.played.summary.clone())
    }

    /// One combatant's figure, named as its CSV column is, if the study was asked for it.
    pub fn figure(&self, name: &str) -> Option<Estimate> {
        let measure = self.played.followed().find(|it| same(&it.to_string(), name))?;
        Some(self.played.estimate(measure))
    }

    /// Its figure less the scenario's own, measured fight by fight. Only the later variants of
    /// [`Compare`](super::Compare) and [`Matters`](super::Matters) have this.
    pub fn difference(&self, figure: Figure) -> Option<Estimate> {
        self.differences.iter().find(|it| it.measure == figure.into()).map(|it| it.change)
    }
}

/// What differs between the studies.
pub(super) trait Listed: fmt::Debug + Send + Sync {
    fn listed(&self) -> Vec<Variant<'_>>;

    fn is_met(&self) -> bool {
        true
    }
}

/// A study's reports, whatever its type.
pub(super) trait Reported: Listed {
    fn headline(&self) -> String;
    fn warnings(&self) -> Vec<String>;
    fn text(&self) -> String;
    fn csv(&self) -> String;
    fn json(&self) -> String;
    fn html(&self) -> String;
}

impl<S: Pictured + Listed> Reported for S {
    fn headline(&self) -> String {
        report::Study::headline(self)
    }

    fn warnings(&self) -> Vec<String> {
        report::Study::warnings(self)
    }

    fn text(&self) -> String {
        report::screen(self).plain()
    }

    fn csv(&self) -> String {
        report::csv(self)
    }

    fn json(&self) -> String {
        report::document(self)
    }

    fn html(&self) -> String {
        html::report(self)
    }
}

impl Listed for study::Sweep {
    fn listed(&self) -> Vec<Variant<'_>> {
        self.variants.iter().map(Variant::by_settings).collect()
    }
}

impl Listed for study::Compare {
    fn listed(&self) -> Vec<Variant<'_>> {
        let others = self.others.iter().map(Variant::contrasted);
        [Variant::new(&self.label, &self.base)].into_iter().chain(others).collect()
    }
}

impl Listed for study::Groups {
    fn listed(&self) -> Vec<Variant<'_>> {
        self.splits.iter().map(|split| Variant::new(split.label(), &split.variant)).collect()
    }
}

impl Listed for study::Matters {
    fn listed(&self) -> Vec<Variant<'_>> {
        let changes = self.changes.iter().map(|change| Variant::contrasted(&change.contrast));
        [Variant::new(&self.basis.scenario.name, &self.base)].into_iter().chain(changes).collect()
    }
}

impl Listed for study::Rank {
    fn listed(&self) -> Vec<Variant<'_>> {
        self.foes.iter().map(|foe| Variant::new(&foe.name, &foe.variant)).collect()
    }
}

impl Listed for study::Tune {
    fn listed(&self) -> Vec<Variant<'_>> {
        self.finalists.iter().map(Variant::by_settings).collect()
    }

    fn is_met(&self) -> bool {
        self.is_met()
    }
}

impl Listed for study::Build {
    fn listed(&self) -> Vec<Variant<'_>> {
        self.lineups.iter().map(|it| Variant::new(it.labels().join("; "), &it.variant)).collect()
    }

    fn is_met(&self) -> bool {
        !self.lineups.is_empty()
    }
}
