//! Puts a command's files in place as one set.
//!
//! They are written whole in a hidden folder first. Then, with the folder locked and interrupts
//! held off, the old files all leave before the first new one arrives, so two sets never mix. If
//! the process is killed during those few renames, the next run there finishes them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use super::{console, inputs, progress};
use crate::diagnostic::{Error, Problem};

const STAGING: &str = ".longodds-staging";
/// What a shell reports for a program that Ctrl-C stopped.
const INTERRUPTED: i32 = 130;

/// Whether the results are in place. Held while they are being put there.
static PUBLISHED: Mutex<bool> = Mutex::new(false);

/// A folder that results can be written to.
pub struct Folder {
    path: PathBuf,
    /// Each file of the set, and when it was last written before this run began.
    found: Vec<(PathBuf, Option<SystemTime>)>,
}

impl Folder {
    /// Checks that `files` can be written in `path`, leaving what is there as it is. None of them
    /// may be an input, so everything must have been read by now.
    pub fn prepare(path: PathBuf, files: &[&str]) -> Result<Self, Error> {
        Self::open(path.clone(), files).map_err(|cause| failure(&path, &cause).into())
    }

    /// The same, for a caller that words the fault itself.
    pub fn open(path: PathBuf, files: &[&str]) -> io::Result<Self> {
        if let Some(input) = files.iter().find_map(|name| inputs::replaced_by(&path.join(name))) {
            return Err(io::Error::other(format!(
                "that would overwrite {input}, which is an input"
            )));
        }
        Self::open_to_edit(path, files)
    }

    /// The same, where `files` are inputs that the user asked to have edited.
    pub fn open_to_edit(path: PathBuf, files: &[&str]) -> io::Result<Self> {
        let files = files.iter().map(|name| path.join(name));
        let mut folder = Self { found: files.map(|file| (file, None)).collect(), path };
        folder.probe()?;
        folder.found.iter_mut().for_each(|(file, written)| *written = modified(file));
        // If no handler can be set, an interrupt still leaves the files whole, only unannounced.
        _ = ctrlc::set_handler(interrupt);
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes every file, each given as a name and its text, or none of them.
    pub fn publish(&self, files: &[(&str, String)]) -> Result<(), Error> {
        self.put(files).map_err(|cause| failure(&self.path, &cause).into())
    }

    /// The same, for a caller that words the fault itself.
    pub fn put(&self, files: &[(&str, String)]) -> io::Result<()> {
        let mut published = PUBLISHED.lock().unwrap_or_else(PoisonError::into_inner);
        self.replace(files)?;
        *published = true;
        Ok(())
    }

    fn probe(&self) -> io::Result<()> {
        if self.path.as_os_str().is_empty() {
            return Err(io::Error::other("the name is empty"));
        }
        if self.path.exists() && !self.path.is_dir() {
            return Err(io::Error::other("it is a file, not a folder"));
        }
        if let Some((file, _)) = self.found.iter().find(|(file, _)| file.is_dir()) {
            return Err(io::Error::other(format!("{} is a folder", file.display())));
        }
        fs::create_dir_all(&self.path)?;
        let _lock = self.lock()?;
        self.recover()?;
        tempfile::tempfile_in(&self.path)?.write_all(b"room")
    }

    fn replace(&self, files: &[(&str, String)]) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let _lock = self.lock()?;
        self.recover()?;
        let overtaken = self.found.iter().any(|(file, written)| modified(file) > *written);
        let staging = self.path.join(STAGING);
        let done = stage(&staging, files).and_then(|()| swap(&staging, &self.path));
        // What cannot be removed now is removed by the next run.
        _ = fs::remove_dir_all(&staging);
        if done.is_ok() && overtaken {
            let path = self.path.display();
            console::warn(&format!(
                "another run wrote to {path} while this one was playing, and its results have \
                 been replaced; give each run its own --out to keep both"
            ));
        }
        done
    }

    /// Finishes or forgets what a killed run left behind.
    fn recover(&self) -> io::Result<()> {
        let staging = self.path.join(STAGING);
        if staging.join("ready").is_dir() {
            swap(&staging, &self.path)?;
        }
        if staging.exists() { fs::remove_dir_all(staging) } else { Ok(()) }
    }

    /// Keeps other runs out until the handle is dropped or the process ends.
    fn lock(&self) -> io::Result<File> {
        let handle = if cfg!(unix) {
            File::open(&self.path)?
        } else {
            File::create(self.path.join(".longodds-lock"))?
        };
        // Some network drives have no locks, and that is no reason to refuse them.
        _ = handle.lock();
        Ok(handle)
    }
}

fn failure(folder: &Path, cause: &io::Error) -> Problem {
    let advice = match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space, or choose another folder with --out"
        }
        _ => "choose another folder with --out",
    };
    Problem::new(format!("cannot write results to \"{}\": {cause}", folder.display()))
        .help(format!("{advice}; any earlier results are as they were"))
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|about| about.modified()).ok()
}

/// Writes the files, and names their folder `ready` once all of them are whole.
fn stage(staging: &Path, files: &[(&str, String)]) -> io::Result<()> {
    let writing = staging.join("writing");
    fs::create_dir_all(&writing)?;
    fs::create_dir(staging.join("old"))?;
    for (name, text) in files {
        fs::write(writing.join(name), text)?;
    }
    fs::rename(writing, staging.join("ready"))
}

/// Moves the old set out and the new set in, or on failure puts everything back.
fn swap(staging: &Path, folder: &Path) -> io::Result<()> {
    let (ready, old) = (staging.join("ready"), staging.join("old"));
    let names = fs::read_dir(&ready)?.map(|entry| Ok(entry?.file_name()));
    let names = names.collect::<io::Result<Vec<_>>>()?;
    let is_there = |file: &Path| file.symlink_metadata().is_ok_and(|about| !about.is_dir());
    let leaving = names.iter().map(|name| (folder.join(name), old.join(name)));
    let arriving = names.iter().map(|name| (ready.join(name), folder.join(name)));
    let moves: Vec<_> = leaving.filter(|(file, _)| is_there(file)).chain(arriving).collect();
    for (made, (from, to)) in moves.iter().enumerate() {
        if let Err(cause) = fs::rename(from, to) {
            moves[..made].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
            return Err(cause);
        }
    }
    Ok(())
}

fn interrupt() {
    let published = PUBLISHED.lock().unwrap_or_else(PoisonError::into_inner);
    progress::clear();
    console::note(if *published {
        "interrupted after the results were written; they are whole"
    } else {
        "interrupted; nothing was written, and any earlier results are as they were"
    });
    std::process::exit(INTERRUPTED);
}
