//! `build` as a whole command on two cores. `cargo bench --bench build`
//!
//! With `LONGODDS_LIBRARY` set to a folder of profiles, it also builds from that.

use std::process::Command;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// A usual request; the rarest falls, which take most fights to tell; and the largest lineups.
const REQUESTS: [(&str, &str); 3] =
    [("starting", "hard"), ("veteran", "easy"), ("veteran", "daunting")];

fn build(c: &mut Criterion) {
    let out = tempfile::tempdir().unwrap();
    let mut group = c.benchmark_group("build");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_millis(1));
    // CI plays each benchmark once, without optimisation.
    let requests = &REQUESTS[..if cfg!(debug_assertions) { 1 } else { REQUESTS.len() }];
    for library in [None].into_iter().chain(std::env::var_os("LONGODDS_LIBRARY").map(Some)) {
        for (party, target) in requests {
            let mut command = Command::new(env!("CARGO_BIN_EXE_longodds"));
            command.args(["build", party, "--target", target, "--threads", "2", "--out"]);
            command.arg(out.path()).args(cfg!(debug_assertions).then_some("--fights=1"));
            library.iter().for_each(|folder| _ = command.arg("--library").arg(folder));
            let source = if library.is_some() { "library" } else { "catalogue" };
            let mut run = || assert!(command.output().unwrap().status.success());
            group.bench_function(format!("{source} {party} {target}"), |b| b.iter(&mut run));
        }
    }
}

criterion_group!(benches, build);
criterion_main!(benches);
