//! Runs the target named by `FUZZ_TARGET` under libFuzzer. scripts/fuzz builds and starts it.
//!
//! With `FUZZ_FINDINGS` set, a panic does not end the run: the shortest input for each kind of
//! panic is saved in that folder.
#![no_main]

use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic, path::PathBuf};

use libfuzzer_sys::{Corpus, fuzz_target};
use longodds::fuzz::{COUNTS, TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.0 == name).expect("FUZZ_TARGET names no target").1
});

/// The file for the input that last panicked.
static FINDING: Mutex<PathBuf> = Mutex::new(PathBuf::new());

fn keep_findings_in(folder: PathBuf) {
    panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(|at| format!("{}-{}", at.file(), at.line()));
        let place = place.unwrap_or_default();
        let place = place.rsplit("src/").next().unwrap_or_default().replace('/', "-");
        // What is quoted varies with the input.
        let cause = panic.payload_as_str().and_then(|all| all.lines().next()).unwrap_or_default();
        let cause = cause.split(['"', '`']).step_by(2).flat_map(str::chars);
        let cause: String = cause.filter(char::is_ascii_alphabetic).take(30).collect();
        *FINDING.lock().unwrap() = folder.join(format!("{place}-{cause}"));
    }));
}

unsafe extern "C" {
    /// libFuzzer ends the process itself.
    safe fn atexit(run: extern "C" fn()) -> std::ffi::c_int;
}

extern "C" fn print_counts() {
    for (kind, (accepted, all)) in COUNTS.lock().unwrap().iter() {
        eprintln!("accepted: {accepted} of {all} {kind}");
    }
}

fuzz_target!(
    init: {
        LazyLock::force(&TARGET);
        atexit(print_counts);
        if let Some(folder) = env::var_os("FUZZ_FINDINGS") {
            keep_findings_in(folder.into());
        }
    },
    |input: &[u8]| -> Corpus {
        if panic::catch_unwind(|| TARGET(input)).is_ok() {
            return Corpus::Keep;
        }
        let file = FINDING.lock().unwrap();
        if fs::read(&*file).map_or(true, |kept| input.len() < kept.len()) {
            fs::write(&*file, input).unwrap();
        }
        Corpus::Reject
    }
);
