//! Lineups that are built for one encounter's party and ground.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::FILE;
use super::edit::listing_tables;
use crate::diagnostic::{Error, Problem};
use crate::game::only_encounter;
use crate::model::{Encounter, Scenario};
use crate::report::html::dice;
use crate::report::study::Study;
use crate::scenario::{Loaded, NoFiles, Shelf, read_tables};
use crate::sim::Watch;
use crate::study::build::{self, Lineup, USUAL_LINEUPS};
use crate::study::{BuildSetup, Sampling};

/// Those that confirm each lineup. It is fewer than the command line plays, since it has one worker.
const FIGHTS: u64 = 5_000;

#[derive(Deserialize)]
pub struct BuildRequest {
    source: String,
    encounter: usize,
    target: String,
    tags: Vec<String>,
    /// To draw from in place of the catalogue.
    library: Option<Vec<Filed>>,
    seed: u64,
}

/// A listing's tables, and the file that it came from.
#[derive(Deserialize)]
struct Filed {
    file: String,
    tables: Json,
}

impl BuildRequest {
    pub fn play(self, watch: &dyn Watch) -> Result<Json, Error> {
        let Loaded { scenario, misread, .. } =
            Scenario::load_in_parts(FILE, self.source.as_bytes(), &NoFiles)?;
        Error::unless_empty(misread)?;
        let stage = only_encounter(&scenario, self.encounter).filter(|it| !it.party.is_empty());
        let stage = stage.ok_or_else(|| Problem::new("add the party first"))?;
        let target = build::target(&self.target)?;
        let request =
            build::Request { target, tags: self.tags, with: Vec::new(), lineups: USUAL_LINEUPS };
        let setup = BuildSetup::new(stage, self.library.map(shelf).transpose()?, request)?;
        let built = setup.play(Sampling { seed: self.seed, fights: Some(FIGHTS) }, watch)?;
        let lineups = built.shown().map(|lineup| offer(lineup, &built.basis.scenario));
        // What follows its first sentence is about the command line's flags.
        let headline = built.headline();
        Ok(json!({
            "lineups": lineups.collect::<Json>(),
            "is_met": built.nearest.is_none() && !built.lineups.is_empty(),
            "headline": headline.split(" Try ").next(),
            "warnings": built.warnings(),
            "method": built.method(),
        }))
    }
}

fn shelf(library: Vec<Filed>) -> Result<Shelf, Error> {
    let mut all = Shelf::default();
    for Filed { file, tables } in library {
        let shelf = read_tables(&file, &tables)?;
        all.entries.extend(shelf.entries);
        all.vehicles.extend(shelf.vehicles);
    }
    Ok(all)
}

/// With its adversaries, and the vehicles that it adds to `stage`, as a listing's tables.
fn offer(lineup: &Lineup, stage: &Scenario) -> Json {
    let whole = &lineup.variant.scenario;
    let holder = Scenario {
        party: whole.encounters[0].adversaries.clone(),
        vehicles: whole.vehicles[stage.vehicles.len()..].to_vec(),
        talents: whole.talents.clone(),
        encounters: vec![Encounter::default()],
        ..Scenario::default()
    };
    json!({
        "name": whole.name,
        "title": lineup.title(),
        "parts": lineup.labels(),
        "kind_of_fight": lineup.kind_of_fight(),
        "odds": lineup.odds(),
        "verdict": dice::verdict(lineup.variant.summary.verdict()).into_string(),
        "tables": listing_tables(&holder),
    })
}
