//! What the fuzzer runs on each input, and what must hold of the result. See docs/fuzzing.md.

mod engine;
pub(crate) mod import;
mod line;
mod link;
mod scenario;

use crate::diagnostic::{Error, is_unprintable};

/// Checks one input, and panics on a finding.
pub type Target = fn(&[u8]);

/// Every target, by name.
pub const TARGETS: [(&str, Target); 8] = [
    ("line", line::check),
    ("link", link::check),
    ("scenario", scenario::check),
    ("json", import::json),
    ("xml", import::xml),
    ("roster", import::any),
    ("block", import::any),
    ("engine", engine::check),
];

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
