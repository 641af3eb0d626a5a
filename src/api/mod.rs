//! The simulator as JSON requests and answers, which is how the web page reaches it.
//!
//! The page ships with the module that it calls, so this protocol is free to change.
//! src/web/script/protocol.d.ts describes it to the script.

mod building;
mod campaign;
mod dropped;
mod edit;
mod listing;
mod outline;
mod reference;
mod stage;
mod study;
#[cfg(test)]
mod tests;
mod tracking;
mod work;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::diagnostic::{Error, Problem};
use crate::sim::Watch;
use stage::Stage;
pub use work::Work;

/// What messages call the page's scenario, and its name if it gives none.
const FILE: &str = "Untitled.toml";

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// What does not change: keys, examples and the catalogue.
    Reference {},
    Read {
        source: String,
    },
    Edit {
        source: String,
        change: edit::FormEdit,
    },
    Import {
        files: Vec<dropped::Upload>,
    },
    /// Brings an encounter's copies of its party and of the user's talents up to date.
    Refresh {
        source: String,
        party: Option<campaign::PartyUpdate>,
        talents: String,
        own: Vec<String>,
    },
    PartyOf {
        source: String,
        members: Vec<usize>,
    },
    TalentNames {
        source: String,
    },
    RemoveTalent {
        source: String,
        name: String,
    },
    MergeTalents {
        source: String,
        more: String,
        replaces: bool,
    },
    /// The verdict alone, for a list.
    Glance {
        work: Work,
    },
    ScenarioFile {
        work: Work,
    },
    Sheet {
        work: Work,
    },
    Build(building::BuildRequest),
    BeginFight {
        source: String,
        encounter: usize,
        after: Option<Json>,
    },
    Track {
        log: Json,
        ask: tracking::TrackRequest,
    },
    Play {
        work: Work,
        from: u64,
        to: u64,
    },
    /// Merges the tallies that `Play` gave, and draws them.
    Odds {
        work: Work,
        tallies: Vec<String>,
    },
    Ruthless {
        work: Work,
    },
    Files {
        work: Work,
        tally: String,
    },
    Replay {
        work: Work,
        fight: u64,
    },
    Study {
        work: Work,
        study: study::StudyRequest,
    },
    Share {
        work: Work,
    },
    Follow {
        fragment: String,
    },
}

/// A file for the user to save.
#[derive(Serialize)]
struct Download {
    name: String,
    text: String,
}

/// Answers requests. No answer depends on an earlier one.
#[derive(Default)]
pub struct Api {
    /// The scenario last played, since a run asks for the same one many times.
    stage: Option<Stage>,
    planner: tracking::Planner,
}

impl Api {
    /// Gives `{"ok": ...}` or `{"problems": [...]}`.
    pub fn answer(&mut self, request: &[u8], watch: &dyn Watch) -> String {
        let answer = parse(request).and_then(|request| self.serve(request, watch));
        match answer {
            Ok(answer) => json!({ "ok": answer }).to_string(),
            Err(error) => json!({ "problems": error.problems() }).to_string(),
        }
    }

    fn serve(&mut self, request: Request, watch: &dyn Watch) -> Result<Json, Error> {
        Ok(match request {
            Request::Reference {} => reference::reference(),
            Request::Read { source } => outline::read(&source),
            Request::Edit { source, change } => json!({ "source": change.make(&source)? }),
            Request::Import { files } => dropped::import(files)?,
            Request::Refresh { source, party, talents, own } => {
                json!({ "source": campaign::refresh(&source, party, &talents, &own)? })
            }
            Request::PartyOf { source, members } => {
                json!({ "source": campaign::party_of(&source, &members) })
            }
            Request::TalentNames { source } => campaign::talent_names(&source)?,
            Request::RemoveTalent { source, name } => {
                json!({ "source": campaign::remove_talent(&source, &name)? })
            }
            Request::MergeTalents { source, more, replaces } => {
                campaign::merge_talents(&source, &more, replaces)?
            }
            Request::Glance { work } => self.stage(&work)?.glance(work.seed()?, work.fights)?,
            Request::ScenarioFile { work } => json!(work.to_file()),
            Request::Sheet { work } => {
                self.stage(&work)?.sheet(work.seed()?, work.fights, watch)?
            }
            Request::Build(request) => request.play(watch)?,
            Request::BeginFight { source, encounter, after } => {
                tracking::begin(&source, encounter, after.as_ref())?
            }
            Request::Track { log, ask } => ask.serve(&log, &mut self.planner, watch)?,
            Request::Play { work, from, to } => self.stage(&work)?.play(work.seed()?, from..to)?,
            Request::Odds { work, tallies } => self.stage(&work)?.odds(work.seed()?, &tallies)?,
            Request::Ruthless { work } => {
                self.stage(&work)?.if_ruthless(work.seed()?, work.fights)?
            }
            Request::Files { work, tally } => self.stage(&work)?.files(work.seed()?, tally)?,
            Request::Replay { work, fight } => self.stage(&work)?.replay(work.seed()?, fight),
            Request::Study { work, study } => {
                study.play(self.stage(&work)?.scenario.clone(), work.seed()?, watch)?
            }
            Request::Share { work } => json!({ "fragment": work.to_link()? }),
            Request::Follow { fragment } => json!(Work::from_link(&fragment)?),
        })
    }

    fn stage(&mut self, work: &Work) -> Result<&Stage, Error> {
        let kept = self.stage.take().filter(|stage| stage.source == work.source);
        Ok(self.stage.insert(kept.map_or_else(|| Stage::new(&work.source), Ok)?))
    }
}

fn parse<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    let unread = |error| Problem::new(format!("the request cannot be read: {error}")).into();
    serde_json::from_slice(json).map_err(unread)
}
