//! What the fuzzer runs on each input, and what must hold of the result. See docs/fuzzing.md.

pub(crate) mod choices;
mod engine;
pub(crate) mod import;
mod line;
mod link;
pub(crate) mod log;
mod random;
mod saved;
mod scenario;
mod sheet;
mod values;

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde_json::Value as Json;

use crate::api::Api;
use crate::diagnostic::{Error, is_unprintable};

/// Checks one input, and panics on a finding.
pub type Target = fn(&[u8]);

/// Every target, by name.
pub const TARGETS: [(&str, Target); 12] = [
    ("line", line::check),
    ("link", link::check),
    ("scenario", scenario::check),
    ("json", import::json),
    ("xml", import::xml),
    ("roster", import::any),
    ("block", import::any),
    ("engine", engine::check),
    ("saved", saved::check),
    ("sheet", sheet::check),
    ("log", log::check),
    ("random", random::check),
];

/// For each kind of thing that was tried, how many were accepted and how many there were.
pub static COUNTS: Mutex<BTreeMap<&str, (u64, u64)>> = Mutex::new(BTreeMap::new());

fn count<T, E>(kind: &'static str, result: Result<T, E>) -> Result<T, E> {
    let mut counts = COUNTS.lock().unwrap();
    let (accepted, all) = counts.entry(kind).or_default();
    (*accepted, *all) = (*accepted + u64::from(result.is_ok()), *all + 1);
    result
}

/// Writes what an input stands for into the file that `FUZZ_SHOW` names.
fn show<T: ToString>(text: impl FnOnce() -> T) {
    if let Some(file) = std::env::var_os("FUZZ_SHOW") {
        std::fs::write(file, text().to_string()).unwrap();
    }
}

/// What the page would be answered, or null.
fn ask(request: Json) -> Json {
    let answer = Api::default().answer(request.to_string().as_bytes(), &());
    serde_json::from_str::<Json>(&answer).unwrap()["ok"].take()
}

/// A form feed divides an input into several files.
fn files(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.splitn(3, |&byte| byte == b'\x0C')
}

/// A refusal has a cause, and is safe to print.
fn is_explained(error: impl Into<Error>) {
    let error = error.into();
    let problems = error.problems();
    assert!(!problems.is_empty() && problems.iter().all(|it| !it.message.is_empty()), "no cause");
    let printed = error.to_string();
    assert!(!printed.chars().any(|c| c != '\n' && is_unprintable(c)), "unprintable\n{printed:?}");
}

/// The same, and it says where each fault is.
fn is_placed(error: impl Into<Error>) {
    let error = error.into();
    error.problems().iter().for_each(|it| assert!(it.file.is_some(), "no place: {}", it.message));
    is_explained(error);
}

#[test]
fn every_kept_input_passes() {
    for (name, target) in TARGETS {
        let folder = format!("{}/tests/fuzz/{name}", env!("CARGO_MANIFEST_DIR"));
        for file in std::fs::read_dir(&folder).expect(&folder) {
            let path = file.unwrap().path();
            println!("{}", path.display());
            target(&std::fs::read(path).unwrap());
        }
    }
}
