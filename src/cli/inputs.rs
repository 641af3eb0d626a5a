//! The files that this command has read, so that it writes over none of them.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::{Handle, is_same_file};

use crate::import;

/// Why a file was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// For the profiles or tables that it may hold. Every file of a library is, and among them
    /// may be the results of an earlier run.
    Source,
    /// As a scenario. "-" is standard input.
    Scenario,
}

static READ: Mutex<BTreeMap<PathBuf, Purpose>> = Mutex::new(BTreeMap::new());

pub fn record(path: impl Into<PathBuf>, role: Purpose) {
    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    read.entry(path.into()).and_modify(|known| *known = role.max(*known)).or_insert(role);
}

/// The input that writing to `target` would replace, as the command was given it.
pub fn replaced_by(target: &Path) -> Option<String> {
    let target = reached(target);
    let read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    let is_replaced = |path: &Path, role: Purpose| match role {
        Purpose::Scenario if path == "-" => is_standard_input(&target),
        Purpose::Scenario => is_one_file(&target, path),
        Purpose::Source => is_one_file(&target, path) && holds_profiles(path),
    };
    let (path, _) = read.iter().find(|&(path, &role)| is_replaced(path, role))?;
    Some(if path == "-" { "standard input".into() } else { path.display().to_string() })
}

/// Whether both paths lead to one file, by whatever links. A pipe is not opened to find out.
pub fn is_one_file(target: &Path, file: &Path) -> bool {
    let target = reached(target);
    target.is_file() && file.is_file() && is_same_file(target, file).unwrap_or(false)
}

fn is_standard_input(target: &Path) -> bool {
    target.is_file() && Handle::stdin().is_ok_and(|it| Handle::from_path(target).ok() == Some(it))
}

/// Where `path` will lead once the folders in it are made: `new/../a` leads nowhere until then.
fn reached(path: &Path) -> PathBuf {
    path.components().fold(std::env::current_dir().unwrap_or_default(), |mut path, part| {
        match part {
            Component::ParentDir => _ = path.pop(),
            _ => path.push(part),
        }
        path.canonicalize().unwrap_or(path)
    })
}

/// Whether the file is meant as a source of profiles, even if it has faults.
fn holds_profiles(path: &Path) -> bool {
    let is_source = |bytes: Vec<u8>| {
        // Our own CSV files all have this column, and some look like rosters with figures missing.
        let mut sheet = csv::Reader::from_reader(&bytes[..]);
        let is_result = sheet.headers().is_ok_and(|row| row.iter().any(|it| it == "scenario"));
        let read = import::read(&[import::File::new(path.to_string_lossy(), bytes)]);
        !read.records.is_empty() || !is_result && !read.failures.iter().any(|it| it.unrecognised)
    };
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        || std::fs::read(path).is_ok_and(is_source)
}
