//! From one roll up to a whole run. `cargo bench --bench engine`

use std::hint::black_box;
use std::process::Command;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use longodds::unstable::{Arena, Plan, Pool, Roller, Seeded, Tally};
use longodds::{Scenario, Simulation};

/// Four PCs against two minion groups and a rival.
const REFERENCE: &str = include_str!("scenarios/reference.toml");
const ENTRIES: [(&str, u32); 6] = [
    ("Smuggler", 1),
    ("Hired gun", 1),
    ("Marauder", 1),
    ("Medic", 1),
    ("Troopers", 2),
    ("Sergeant", 1),
];

/// The reference fight with everyone in it this many times.
fn reference(times: u32) -> Scenario {
    let mut scenario = Scenario::from_toml(REFERENCE).unwrap();
    for (name, count) in ENTRIES {
        scenario.set(&format!("{name}.count"), &(count * times).to_string()).unwrap();
    }
    scenario
}

fn rolls(c: &mut Criterion) {
    let mut group = c.benchmark_group("roll");
    for letters in ["yygpp", "yyyggbbrrpk"] {
        let (pool, mut dice) = (Pool::parse(letters).unwrap().into(), Seeded::new(1, 0));
        group.bench_function(letters, |b| b.iter(|| dice.roll(black_box(pool))));
    }
}

/// What the tally costs is the difference between the two.
fn one_fight(c: &mut Criterion) {
    let plan = Plan::new(&reference(1));
    let (mut arena, mut tally, mut number) = (Arena::new(&plan), Tally::new(&plan), 0);
    let mut group = c.benchmark_group("fight");
    group.bench_function("played", |b| {
        b.iter(|| {
            number += 1;
            black_box(arena.play(1, number));
        });
    });
    group.bench_function("played and tallied", |b| {
        b.iter(|| {
            number += 1;
            tally.add(number, arena.play(1, number));
        });
    });
}

/// An element is one attack.
fn attacks(c: &mut Criterion) {
    let dogfight = Scenario::from_toml(include_str!("../scenarios/dogfight.toml")).unwrap();
    let mut group = c.benchmark_group("attack");
    // A fight that is played over and over leaves the processor nothing to mispredict.
    for (name, scenario, fights, repeats) in [
        ("among 7", reference(1), 20_000, 1),
        ("among 56", reference(8), 2500, 1),
        ("in a dogfight", dogfight.clone(), 20_000, 1),
        ("among 7, foreseen", reference(1), 100, 200),
        ("in a dogfight, foreseen", dogfight, 100, 200),
    ] {
        let plan = Plan::new(&scenario);
        let mut arena = Arena::new(&plan);
        let numbers = (0..fights * repeats).map(|played| played / repeats);
        let mut play = || numbers.clone().map(|n| u64::from(arena.play(1, n)[0].attacks)).sum();
        group.sample_size(30).throughput(Throughput::Elements(play()));
        group.bench_function(name, |b| b.iter(&mut play));
    }
}

/// An element is one fight.
fn parallel_run(c: &mut Criterion) {
    const FIGHTS: u64 = 200_000;
    let (scenario, simulation) = (reference(1), Simulation::new().fights(FIGHTS));
    let mut group = c.benchmark_group("run");
    group.sample_size(10).throughput(Throughput::Elements(FIGHTS));
    for (name, threads) in [("one thread", 1), ("two threads", 2)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        group.bench_function(name, |b| b.iter(|| pool.install(|| simulation.run(&scenario))));
    }
}

/// The whole process for a single fight, so start-up is less than this by the writing of results.
fn start_up(c: &mut Criterion) {
    let out = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_longodds"));
    command.args(["run", "benches/scenarios/reference.toml", "--fights", "1", "--out"]);
    command.arg(out.path());
    c.bench_function("start-up", |b| {
        b.iter(|| assert!(command.output().unwrap().status.success()))
    });
}

criterion_group!(benches, rolls, one_fight, attacks, parallel_run, start_up);
criterion_main!(benches);
