//! How long importing takes: a folder of real files, and each format at two sizes.
//!
//! The folder is `$LONGODDS_FORMATS`, or `../shared/formats` if that is there.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use longodds::unstable::{ImportFile, ROSTER_TEMPLATE, import, is_candidate};

/// Copies of a fixture's records in the smaller of the two sizes.
const COPIES: usize = 50;

fn gather(folder: &Path, files: &mut Vec<ImportFile>) {
    for entry in std::fs::read_dir(folder).into_iter().flatten() {
        let path = entry.unwrap().path();
        let name = path.to_string_lossy();
        if path.is_dir() {
            gather(&path, files);
        } else if is_candidate(&name) {
            files.push(ImportFile::new(name, std::fs::read(&path).unwrap()));
        }
    }
}

/// Measures `files`, which must give at least `least` profiles.
fn measure(
    criterion: &mut Criterion,
    name: &str,
    times: usize,
    files: &[ImportFile],
    least: usize,
) {
    assert!(import(files).records.len() >= least, "{name} gives too few profiles");
    let bytes = files.iter().map(|file| file.bytes.len() as u64).sum();
    let mut group = criterion.benchmark_group("import");
    group.sample_size(10).throughput(Throughput::Bytes(bytes));
    let id = BenchmarkId::new(name, format!("{times}x"));
    group.bench_function(id, |bencher| bencher.iter(|| import(black_box(files))));
}

fn folder(criterion: &mut Criterion) {
    let folder =
        std::env::var_os("LONGODDS_FORMATS").map_or("../shared/formats".into(), PathBuf::from);
    let mut files = Vec::new();
    gather(&folder, &mut files);
    if files.is_empty() {
        return eprintln!("{} holds no files, so no folder is measured", folder.display());
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    for times in [1, 10] {
        let copies: Vec<_> = files.iter().cycle().take(files.len() * times).cloned().collect();
        measure(criterion, "folder", times, &copies, times);
    }
}

/// One file with ten times the records, all of the same names, which is the hardest case.
fn one_file(criterion: &mut Criterion) {
    let fixture =
        |name| std::fs::read_to_string(Path::new("src/import/tests/fixtures").join(name)).unwrap();
    let (header, rows) = ROSTER_TEMPLATE.split_at(ROSTER_TEMPLATE.find('\n').unwrap());
    let adversaries = fixture("adversaries.json").trim().trim_matches(['[', ']']).to_owned();
    let character = fixture("character.xml").split_once("?>").unwrap().1.to_owned();
    let formats = [
        ("sw-adversaries", "[", adversaries, ",", "]"),
        ("oggdude", "<Characters>", character, "", "</Characters>"),
        ("foundry", "[", fixture("foundry.json"), ",", "]"),
        ("text", "", fixture("blocks.txt"), "\n", ""),
        ("roster", header, rows.into(), "", ""),
    ];
    for (name, open, records, between, close) in formats {
        for times in [1, 10] {
            let all = vec![records.as_str(); COPIES * times].join(between);
            let file = ImportFile::new(name, format!("{open}{all}{close}"));
            measure(criterion, name, times, &[file], COPIES * times);
        }
    }
}

criterion_group!(benches, folder, one_file);
criterion_main!(benches);
