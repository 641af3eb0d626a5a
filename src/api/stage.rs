//! A run in pieces: workers play ranges of fights, and their tallies are merged and drawn.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::{Download, FILE, parse};
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::report::fight_sheet::FightSheet;
use crate::report::html;
use crate::report::number::percent;
use crate::report::run::{IfRuthless, Report, files};
use crate::scenario::NoFiles;
use crate::sim;
use crate::stats::{Figure, Merge, Tally};
use crate::story::Story;
use crate::study::Sampling;

/// A scenario that is ready to play.
pub struct Stage {
    pub source: String,
    pub scenario: Scenario,
    plan: Plan,
}

/// A tally travels as text, because a script would round its 128-bit sums.
fn sealed(tally: &Tally) -> String {
    serde_json::to_string(tally).expect("a tally has only text for keys")
}

impl Stage {
    pub fn new(source: &str) -> Result<Self, Error> {
        let scenario = Scenario::load(FILE, source.as_bytes(), &NoFiles)?;
        Ok(Self { source: source.into(), plan: Plan::new(&scenario), scenario })
    }

    pub fn play(&self, seed: u64, fights: Range<u64>) -> Result<Json, Error> {
        Ok(json!({ "tally": sealed(&sim::tally(&self.plan, seed, fights, &())?) }))
    }

    fn merge(&self, seed: u64, tallies: &[String]) -> Result<(Tally, Report), Error> {
        let mut all = Tally::new(&self.plan);
        for tally in tallies {
            all.merge(&parse(tally.as_bytes())?);
        }
        if all.summary.fights() == 0 {
            return Err(Problem::new("no fight has been played yet").into());
        }
        let report = Report::new(&self.scenario, &self.plan, seed, &all);
        Ok((all, report))
    }

    pub fn odds(&self, seed: u64, tallies: &[String]) -> Result<Json, Error> {
        let (tally, report) = self.merge(seed, tallies)?;
        let wins = percent(report.estimate(Figure::PartyWin).value);
        let doubt = if self.scenario.is_provisional() { ", provisional" } else { "" };
        Ok(json!({
            "tally": sealed(&tally),
            "fights": report.fights(),
            "brief": format!("{}{doubt}: the party wins {wins}", report.verdict().difficulty),
            "verdict": html::run::verdict(&report).into_string(),
            "charts": html::run::live_panels(&report).into_string(),
            "typical": report.typical_fight,
            "worst": report.worst_fight,
        }))
    }

    /// The verdict from so many `fights`, and the chance of winning.
    pub fn glance(&self, seed: u64, fights: u64) -> Result<Json, Error> {
        let summary = sim::summary(&self.plan, seed, 0..fights, &())?;
        Ok(json!({
            "verdict": summary.verdict().to_string(),
            "party_win": summary.estimate(Figure::PartyWin),
            "is_provisional": self.scenario.is_provisional(),
        }))
    }

    /// What `longodds sheet` writes.
    pub fn sheet(&self, seed: u64, fights: u64, watch: &dyn sim::Watch) -> Result<Json, Error> {
        let sheet =
            FightSheet::play(&self.scenario, Sampling { seed, fights: Some(fights) }, watch)?;
        let (name, text) = (html::fight_sheet::FILE.into(), html::fight_sheet::document(&sheet));
        Ok(json!(Download { name, text }))
    }

    /// The line on ruthless adversaries, after a run of so many `fights`. It may be empty.
    pub fn if_ruthless(&self, seed: u64, fights: u64) -> Result<Json, Error> {
        let found = IfRuthless::after(fights, &self.scenario, seed, &())?;
        Ok(json!({ "sentence": found.as_ref().map_or_else(String::new, IfRuthless::sentence) }))
    }

    /// What `longodds run` writes.
    pub fn files(&self, seed: u64, tally: String) -> Result<Json, Error> {
        let mut report = self.merge(seed, &[tally])?.1;
        report.if_ruthless = IfRuthless::after(report.fights(), &self.scenario, seed, &())?;
        let reports = [report];
        let files = files::csvs(&reports).into_iter().chain([(html::FILE, html::run(&reports))]);
        Ok(files.map(|(name, text)| json!(Download { name: name.into(), text })).collect())
    }

    pub fn replay(&self, seed: u64, fight: u64) -> Json {
        let story = Story::new(&self.scenario, &self.plan, seed, fight);
        json!({
            "html": html::story::whole(&story).into_string(),
            "boards": html::story::boards(&story, &self.plan),
            "key": html::dice::key().into_string(),
        })
    }
}
