//! Whole commands on two cores, on the reference fight unless they name another.
//! `cargo bench --bench studies`

use std::process::Command;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// `tune` should take no longer than the `run`, which plays its default million fights.
const COMMANDS: [(&str, &str); 9] = [
    ("advise", "advise"),
    // CI plays each benchmark once, without optimisation.
    ("review", if cfg!(debug_assertions) { "review --fights 2" } else { "review" }),
    ("run", "run"),
    ("tune 24", "tune --target party_win=0.8 --vary Troopers.size=1..6 --vary Troopers.count=1..4"),
    ("tune 96", "tune --target hard --vary Troopers.size=1..12 --vary Troopers.count=1..8"),
    ("tune own choice", "tune --target daunting"),
    ("tune six entries", "tune --target hard benches/scenarios/six-entries.toml"),
    ("sheet", "sheet"),
    (
        "sweep 400 small",
        "sweep --vary Sergeant.wounds=1..40 --vary Troopers.size=1..10 --fights 500",
    ),
];

fn commands(c: &mut Criterion) {
    let out = tempfile::tempdir().unwrap();
    let mut group = c.benchmark_group("command");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_millis(1));
    for (name, line) in COMMANDS {
        let mut command = Command::new(env!("CARGO_BIN_EXE_longodds"));
        let reference = (!line.ends_with(".toml")).then_some("benches/scenarios/reference.toml");
        command.args(line.split(' ')).args(reference);
        command.args(["--threads", "2", "--out"]).arg(out.path());
        // Status 1 is a search that ran in full and fell short.
        let mut run = || assert!(matches!(command.output().unwrap().status.code(), Some(0 | 1)));
        group.bench_function(name, |b| b.iter(&mut run));
    }
}

criterion_group!(benches, commands);
criterion_main!(benches);
