//! Files that are dropped on the page together: scenarios, parties, talents, and other tools' exports.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::FILE;
use super::listing::Listing;
use super::work::Work;
use crate::diagnostic::{Error, Problem};
use crate::import::{self, File};
use crate::model::Scenario;
use crate::scenario::edit::Revision;
use crate::scenario::{KeyOwner, MemoryFiles, NoFiles, Shelf, read_stock, read_talents, top_keys};
use crate::text::decode::decode;

/// The keys of a file that lists anyone.
const LISTS: [&str; 4] = ["party", "adversaries", "vehicles", "encounters"];

#[derive(Deserialize)]
pub struct Upload {
    name: String,
    base64: String,
}

/// What some files came to.
#[derive(Default, Serialize)]
struct Contents {
    scenarios: Vec<Work>,
    listings: Vec<Listing>,
    /// The text of each file that holds only talents.
    talents: Vec<String>,
    problems: Vec<Problem>,
}

pub fn import(uploads: Vec<Upload>) -> Result<Json, Error> {
    let (mut all, mut ours, mut exports) = (MemoryFiles::default(), Vec::new(), Vec::new());
    for Upload { name, base64 } in uploads {
        let unsent = |_| Problem::new("the file did not arrive whole").at(&name, None);
        let bytes = STANDARD.decode(base64).map_err(unsent)?;
        all.insert(&name, bytes.clone());
        match toml_text(&name, &bytes) {
            Some(text) => ours.push((name, text)),
            None => exports.push(File::new(name, bytes)),
        }
    }
    let mut contents = Contents::default();
    for (name, text) in ours {
        let taken = contents.take_toml(&name, &text, &Beside(&all));
        contents.problems.extend(taken.err().into_iter().flat_map(|it| it.problems().to_vec()));
    }
    let imported = import::read(&exports);
    if imported.records.is_empty() && contents.scenarios.is_empty() {
        contents.problems.extend(imported.tables.iter().map(|table| {
            let problem = Problem::new("this holds weapons or talents, and no profile");
            problem.at(table, None).help("drop it in together with the files that refer to it")
        }));
    }
    let shelf = Shelf::from(imported);
    contents.listings.extend(Listing::each(&shelf));
    contents.problems.extend(shelf.failures.into_iter().map(|failure| failure.problem));
    Ok(json!(contents))
}

/// Whether a line of `text` gives one of `keys`, or is the header of its table.
fn has_key(text: &str, keys: &[&str]) -> bool {
    text.lines().any(|line| {
        let key = line.trim_start().trim_start_matches('[').split(['=', ']']).next();
        line.contains(['=', ']']) && key.is_some_and(|key| keys.contains(&key.trim()))
    })
}

/// The text of a file that is in this program's own format, by its name or by its tables.
fn toml_text(name: &str, bytes: &[u8]) -> Option<String> {
    let text = decode(bytes).ok()?;
    let is_ours = name.to_lowercase().ends_with(".toml") || has_key(&text, &LISTS);
    (is_ours || text.contains("[[talents]]")).then_some(text)
}

impl Contents {
    fn take_toml(&mut self, name: &str, text: &str, files: &Beside) -> Result<(), Error> {
        let work = Work::from_file(text);
        let keys = match top_keys(name, &work.source) {
            Ok(keys) => keys,
            // Opened with its faults, it can be mended in place.
            Err(_) if has_key(text, &LISTS) && work.is_within_limits() => vec!["range"],
            Err(error) => return Err(error),
        };
        let has = |key| keys.contains(&key);
        let has_both_sides = has("party") && has("adversaries");
        if has("range") || has("encounters") || has_both_sides {
            let whole = Scenario::load(name, work.source.as_bytes(), files).ok();
            let source = whole.map_or(work.source.clone(), |it| standalone(&it, &work.source));
            self.scenarios.push(Work { source, ..work });
        } else if LISTS.into_iter().any(has) {
            let shelf = read_stock(name, text)?;
            if shelf.entries.len() > 1 {
                self.listings.push(Listing::party(&format!("All of {name}"), &shelf));
            }
            self.listings.extend(Listing::each(&shelf));
        } else if has("talents") {
            read_talents(name, text)?;
            self.talents.push(text.into());
        } else {
            let holds = if text.trim().is_empty() {
                "is empty"
            } else {
                "holds no encounter, party or talents"
            };
            return Err(Problem::new(format!("this file {holds}")).at(name, None).into());
        }
        Ok(())
    }
}

/// The user's own text, comments and all, if it says everything; otherwise `whole` written out.
fn standalone(whole: &Scenario, text: &str) -> String {
    let says_it =
        |text: &String| Scenario::load(FILE, text.as_bytes(), &NoFiles).as_ref() == Ok(whole);
    let named = || {
        let mut revision = Revision::of(FILE, text).ok()?;
        revision.set(KeyOwner::Scenario, &["name".into()], &json!(whole.name)).ok()?;
        revision.finish().ok().filter(says_it)
    };
    Some(text.into()).filter(says_it).or_else(named).unwrap_or_else(|| whole.to_toml())
}

/// Files that were dropped together. A browser does not tell their folders, so a reference is to
/// the file of that name.
struct Beside<'a>(&'a MemoryFiles);

impl crate::scenario::Files for Beside<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.read(path.rsplit('/').next().unwrap_or(path))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        match self.read(folder) {
            Ok(_) => Ok(vec![folder.into()]),
            Err(_) => self.0.list("."),
        }
    }
}
