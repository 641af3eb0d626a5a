//! The studies that the page offers.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Download;
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::report::html::study::{self as pictures, Pictured, Venue};
use crate::report::study::csv;
use crate::scenario::NoFiles;
use crate::sim::Watch;
use crate::studies::{Groups, Matters, Tune};
use crate::study::Sampling;

/// For each variant. It is fewer than the command line plays, since a study has one worker.
const FIGHTS: u64 = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StudyRequest {
    Tune { target: String },
    Groups { minions: String, total: u16 },
    Matters,
}

impl StudyRequest {
    pub fn play(self, scenario: Scenario, seed: u64, watch: &dyn Watch) -> Result<Json, Error> {
        let sampling = Sampling { seed, fights: Some(FIGHTS) };
        Ok(match self {
            Self::Tune { target } => {
                let tune = Tune::new(&target).setup(scenario, &NoFiles)?.play(sampling, watch)?;
                findings(&tune, tune.is_met().then(|| pictures::settings(&tune.changes())))
            }
            Self::Groups { minions, total } => {
                let setup =
                    Groups::new().minions(&minions).total(total).setup(scenario, &NoFiles)?;
                findings(&setup.play(sampling, watch)?, None)
            }
            Self::Matters => {
                let setup = Matters::new().setup(scenario, &NoFiles)?;
                findings(&setup.play(sampling, watch)?, None)
            }
        })
    }
}

fn findings<S: Pictured>(study: &S, best: Option<Vec<String>>) -> Json {
    let files = [("csv", csv(study)), ("html", pictures::report(study))]
        .map(|(ending, text)| Download { name: format!("{}.{ending}", S::NAME), text });
    let html = pictures::findings(study, Venue::Page).into_string();
    json!({ "html": html, "best": best, "files": files })
}
