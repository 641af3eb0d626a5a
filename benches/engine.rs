//! From one roll up to a whole run. `cargo bench --bench engine`

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group};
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

/// Makes this program a child of the benchmark `aim/two threads`, with so many threads.
const CHILD: &str = "LONGODDS_BENCH_THREADS";
/// For each thread of such a child: enough that starting and warming up count for little. A test
/// build only shows that it works.
const CHILD_FIGHTS: u64 = if cfg!(debug_assertions) { 1000 } else { 400_000 };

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

/// Times `ours` and `theirs` by turns, so that both meet the same load, and prints the median ratio
/// of their rates with the `aim`. Each gives how much it did. Criterion's time is that of the pair.
fn side_by_side(
    c: &mut Criterion,
    (name, aim): (&str, &str),
    mut ours: impl FnMut() -> u64,
    mut theirs: impl FnMut() -> u64,
) {
    fn rate(work: impl FnOnce() -> u64) -> f64 {
        let start = Instant::now();
        work() as f64 / start.elapsed().as_secs_f64()
    }
    let mut ratios = Vec::new();
    let mut pair = || {
        ratios.push(rate(&mut ours) / rate(&mut theirs));
    };
    let mut group = c.benchmark_group("aim");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function(name, |b| b.iter(&mut pair));
    ratios.sort_by(f64::total_cmp);
    if let (Some(least), Some(most)) = (ratios.first(), ratios.last()) {
        let (median, pairs) = (ratios[ratios.len() / 2], ratios.len());
        println!("{name}: {median:.2} ({least:.2} to {most:.2} in {pairs} pairs), {aim}\n");
    }
}

/// Two processes share no memory, and so show what the machine's two cores can give.
fn threads_against_processes(c: &mut Criterion) {
    let run = |processes: u64, threads: u64| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env(CHILD, threads.to_string());
        let children: Vec<_> = (0..processes).map(|_| command.spawn().unwrap()).collect();
        children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
        processes * threads * CHILD_FIGHTS
    };
    let aim = ("two threads", "of the fights that two processes play; the aim is at least 0.95");
    side_by_side(c, aim, || run(1, 2), || run(2, 1));
}

fn play_as_child(threads: usize) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let simulation = Simulation::new().fights(threads as u64 * CHILD_FIGHTS);
    black_box(pool.install(|| simulation.run(&reference(1))).unwrap());
}

fn crowd_against_few(c: &mut Criterion) {
    let (few, crowd) = (Plan::new(&reference(1)), Plan::new(&reference(8)));
    let (mut few, mut crowd) = (Arena::new(&few), Arena::new(&crowd));
    let attacks = |arena: &mut Arena, fights: u64| {
        (0..fights).map(|number| u64::from(arena.play(1, number)[0].attacks)).sum()
    };
    let aim = ("an attack among 56", "times the cost of one among 7; the aim is at most 2");
    side_by_side(c, aim, || attacks(&mut few, 20_000), || attacks(&mut crowd, 2500));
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

criterion_group!(
    benches,
    rolls,
    one_fight,
    attacks,
    parallel_run,
    threads_against_processes,
    crowd_against_few,
    start_up
);

fn main() {
    if let Ok(threads) = std::env::var(CHILD) {
        return play_as_child(threads.parse().unwrap());
    }
    benches();
    Criterion::default().configure_from_args().final_summary();
}
