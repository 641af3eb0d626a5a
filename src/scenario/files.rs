//! How a scenario reaches the files that it names.

use std::collections::BTreeMap;

/// The largest scenario or party file, in bytes.
pub const MAX_SCENARIO_BYTES: usize = 1 << 20;

/// The files that a scenario may refer to. Each error is a short cause, such as "no such file".
pub trait Files {
    /// The bytes of the file at `path`.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// The paths of the files in `folder` and below it, sorted. A file lists itself.
    fn list(&self, folder: &str) -> Result<Vec<String>, String>;

    /// The path that `reference` means when it is written in the file `referrer`.
    fn resolve(&self, referrer: &str, reference: &str) -> String {
        let reference = reference.replace('\\', "/");
        let absolute = reference.starts_with('/') || reference.get(1..3) == Some(":/");
        match referrer.rfind(['/', '\\']) {
            Some(end) if !absolute => tidy(&format!("{}/{reference}", &referrer[..end])),
            _ => tidy(&reference),
        }
    }

    /// Libraries that every scenario may draw on, besides those it names.
    fn libraries(&self) -> Vec<String> {
        Vec::new()
    }
}

/// `path` without the steps that lead nowhere, so that one file has one name.
fn tidy(path: &str) -> String {
    let mut steps: Vec<&str> = Vec::new();
    for step in path.split('/') {
        match (step, steps.last()) {
            (".", _) | ("", Some(_)) => {}
            ("..", Some(&last)) if last != ".." && !last.is_empty() => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    if steps.is_empty() { ".".into() } else { steps.join("/") }
}

/// For a scenario that must stand alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Err("other files cannot be reached from here".into())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        self.read(folder).map(|_| Vec::new())
    }
}

/// Files held in memory, under paths with `/` between their steps.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<String, Vec<u8>>,
    libraries: Vec<String>,
}

impl MemoryFiles {
    /// Adds a file, or replaces the one at `path`.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(tidy(path), bytes.into());
    }

    /// Lets every scenario use the profiles in a file or folder by name.
    pub fn add_library(&mut self, path: &str) {
        self.libraries.push(tidy(path));
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.get(path).cloned().ok_or_else(|| "no such file".into())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        let prefix = format!("{folder}/");
        let inside = |path: &&String| folder == "." || *path == folder || path.starts_with(&prefix);
        let paths: Vec<String> = self.files.keys().filter(inside).cloned().collect();
        if paths.is_empty() { Err("no such folder".into()) } else { Ok(paths) }
    }

    fn libraries(&self) -> Vec<String> {
        self.libraries.clone()
    }
}
