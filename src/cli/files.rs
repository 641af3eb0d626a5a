//! The files on disk, as scenarios reach them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::inputs::{self, Purpose};
use crate::diagnostic::Problem;
use crate::scenario::{self, Files, MAX_SCENARIO_BYTES};
use crate::text::decode::{FILE_LIMIT, check_size};
use crate::text::nearest;

/// Files and folders looked at in one library.
const MOST_LISTED: usize = 20_000;

pub struct Disk {
    libraries: Vec<String>,
}

impl Disk {
    pub fn new(libraries: &[PathBuf]) -> Self {
        Self { libraries: libraries.iter().map(|path| path.to_string_lossy().into()).collect() }
    }

    /// The bytes of a scenario, up to one past its limit. "-" is standard input.
    pub fn scenario(&self, path: &str) -> Result<Vec<u8>, Problem> {
        inputs::record(path, Purpose::Scenario);
        let bytes = match path {
            "-" => capped(io::stdin(), MAX_SCENARIO_BYTES),
            _ => File::open(path).and_then(|file| capped(file, MAX_SCENARIO_BYTES)),
        };
        bytes.map_err(|error| {
            let problem = Problem::new(format!("cannot read {path}: {}", cause(path, &error)));
            let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
            match scenario::example(&stem) {
                Some(_) => problem.help(format!("`longodds new --example {stem}` writes it here")),
                None => problem,
            }
        })
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let about = fs::metadata(path).map_err(|error| cause(path, &error))?;
        // A scenario from someone else must not be able to wait on a pipe or a device.
        if !about.is_file() {
            return Err(if about.is_dir() { "it is a folder" } else { "it is not a file" }.into());
        }
        check_size(about.len()).map_err(|problem| problem.message)?;
        inputs::record(path, Purpose::Source);
        let bytes = File::open(path).and_then(|file| capped(file, FILE_LIMIT));
        bytes.map_err(|error| cause(path, &error))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        if !fs::metadata(folder).map_err(|error| cause(folder, &error))?.is_dir() {
            return Ok(vec![folder.into()]);
        }
        let is_shown = |it: &DirEntry| !it.file_name().to_string_lossy().starts_with('.');
        let mut files = Vec::new();
        for (seen, entry) in
            WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown).enumerate()
        {
            let entry = entry.map_err(|error| error.to_string())?;
            if seen == MOST_LISTED {
                return Err(format!("it holds more than {MOST_LISTED} files"));
            }
            files.extend(
                (!entry.file_type().is_dir()).then(|| entry.path().to_string_lossy().into_owned()),
            );
        }
        files.sort();
        Ok(files)
    }

    fn libraries(&self) -> Vec<String> {
        self.libraries.clone()
    }
}

/// Reads to one byte past `limit`, which is enough to refuse it by.
pub fn capped(from: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn cause(path: &str, error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => match neighbour(Path::new(path)) {
            Some(near) => format!("no such file; did you mean {near}?"),
            None => "no such file".into(),
        },
        ErrorKind::IsADirectory => "it is a folder".into(),
        _ => error.to_string(),
    }
}

/// The name in the same folder that `path` is most likely a slip for.
fn neighbour(path: &Path) -> Option<String> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let entries = fs::read_dir(folder).ok()?.take(MOST_LISTED).flatten();
    let mut names: Vec<String> =
        entries.map(|it| it.file_name().to_string_lossy().into()).collect();
    names.sort();
    let typed = path.file_name()?.to_str()?;
    let names = || names.iter().map(String::as_str);
    // Windows hides the endings of names, so people leave them out.
    let lacks_ending = names().find(|name| name.rsplit_once('.').is_some_and(|it| it.0 == typed));
    lacks_ending.or_else(|| nearest(typed, names())).map(str::to_owned)
}
