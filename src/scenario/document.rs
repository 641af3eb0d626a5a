//! The top of a scenario or party file: its size, its format and its keys.

use super::files::MAX_SCENARIO_BYTES;
use super::keys::forms::Whole;
use super::keys::{Form, Keyed, Reader};
use super::node::Node;
use crate::diagnostic::{Error, Problem};
use crate::model::{Encounter, Scenario};
use crate::text::decode::decode;

/// The version of the scenario format that is read and written.
pub const FORMAT: u16 = 1;

/// The keys of an encounter in a day, besides [`Encounter`]'s own.
pub const ENCOUNTER_KEYS: [&str; 3] = ["name", "description", "adversaries"];

/// Every key that may stand at the top of a file.
pub fn scenario_keys() -> Vec<&'static str> {
    let structure = ["party", "adversaries", "vehicles", "encounters"];
    let loading = ["library", "weapon_tables", "set", "format"];
    [&Scenario::names()[..], &Encounter::names(), &structure, &loading].concat()
}

/// The tables of a scenario or party file, if it is of a size and format that is read.
pub fn parse(file: &str, bytes: &[u8]) -> Result<Node, Error> {
    if bytes.len() > MAX_SCENARIO_BYTES {
        let message =
            format!("the file is larger than the limit of {} MiB", MAX_SCENARIO_BYTES >> 20);
        return Err(Problem::new(message).at(file, None).into());
    }
    let text = decode(bytes).map_err(|problem| problem.at(file, None))?;
    if text.trim_start().starts_with(['{', '<']) {
        let problem = Problem::new("this is not a scenario, which is written in TOML");
        return Err(problem
            .at(file, None)
            .help("`longodds import` reads other tools' files")
            .into());
    }
    let root = Node::parse(file, &text)?;
    if let Some(format) = root.get("format") {
        let version = Whole(1, u16::MAX).read(format, None, &mut Reader::default())?;
        if version > FORMAT {
            let message =
                format!("this file has format {version}, and only format {FORMAT} is read");
            return Err(format
                .problem(message)
                .help("it needs a later version of longodds")
                .into());
        }
    }
    Ok(root)
}

/// Those of a scenario's keys that stand at the top of the file `text`.
pub fn top_keys(file: &str, text: &str) -> Result<Vec<&'static str>, Error> {
    let root = parse(file, text.as_bytes())?;
    Ok(scenario_keys().into_iter().filter(|key| root.has(key)).collect())
}
