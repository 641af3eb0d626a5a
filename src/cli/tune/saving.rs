//! `tune --write`: the user's own file, with the winner's values in it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use toml_edit::visit_mut::{VisitMut, visit_table_like_kv_mut};
use toml_edit::{DocumentMut, Item, KeyMut, Value};

use crate::cli::files::Disk;
use crate::cli::flags::Loading;
use crate::cli::inputs;
use crate::cli::output::Folder;
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::rules::Side;
use crate::scenario::edit;
use crate::study::{PathValue, Tune};
use crate::text::decode::decode;
use crate::text::{Word, same};

/// The keys whose values may be paths.
const REFERENCES: [&str; 6] =
    ["party", "adversaries", "vehicles", "file", "library", "weapon_tables"];

pub struct Saving {
    from: PathBuf,
    /// Nothing, if it came from standard input.
    text: Option<String>,
    set: Vec<PathValue>,
    files: Disk,
    to: PathBuf,
    name: String,
    folder: Folder,
}

impl Saving {
    /// Makes sure that `to` can be written.
    pub fn prepare(from: &Path, to: &Path, loading: &Loading) -> Result<Self, Error> {
        let in_place = inputs::is_one_file(to, from);
        // A link to the scenario stays a link, and the file that it leads to is edited.
        let file = to.canonicalize().ok().filter(|_| in_place).unwrap_or(to.into());
        let name = file.file_name().and_then(|name| name.to_str()).filter(|_| !to.is_dir());
        let name = name.ok_or_else(|| refused(to, "it does not name a file"))?.to_owned();
        let open = if in_place { Folder::open_to_edit } else { Folder::open };
        let folder = open(folder_of(&file).into(), &[&name]).map_err(|cause| refused(to, cause))?;
        let files = Disk::new(&loading.library);
        let bytes = from.is_file().then(|| files.scenario(&from.to_string_lossy())).transpose()?;
        let text = bytes.map(|bytes| decode(&bytes)).transpose()?;
        let set =
            loading.set.iter().map(|typed| PathValue::parse(typed)).collect::<Result<_, _>>()?;
        Ok(Self { from: from.into(), text, set, files, to: to.into(), name, folder })
    }

    /// Writes the winner if it meets the target, and says what was done.
    pub fn save(&self, tune: &Tune) -> Result<String, Error> {
        let (to, best) = (self.to.display(), &tune.best().scenario);
        if !tune.is_met() {
            return Ok(format!("{to} was not written, since the target was not met"));
        }
        let edited = self.edited(&tune.changes()).into_iter().flatten();
        let (text, how) = match edited.into_iter().find(|text| self.reads_as(text, best)) {
            Some(text) => (text, ""),
            None => (best.to_toml(), ", spelled out in full: its comments could not be kept"),
        };
        self.folder.put(&[(&self.name, text)]).map_err(|cause| refused(&self.to, cause))?;
        Ok(format!("the tuned scenario is in {to}{how}"))
    }

    /// The file with the changes: as it is, and with its paths leading from the new folder.
    fn edited(&self, changes: &[PathValue]) -> Option<[String; 2]> {
        let mut changes: Vec<_> =
            self.set.iter().chain(changes).map(|it| (&it.path, &it.value)).collect();
        // A change outlives the side that it was made to, so it is written into the new one.
        changes.sort_by_key(|(path, _)| Side::parse(path).is_none());
        let text =
            edit::set(&self.from.to_string_lossy(), self.text.as_ref()?, &changes, &self.files)
                .ok()?;
        let mut moved: DocumentMut = text.parse().ok()?;
        let [from, to] = [&self.from, &self.to].map(|file| folder_of(file).canonicalize().ok());
        Move { from: from?, to: to? }.visit_document_mut(&mut moved);
        Some([text, moved.to_string()])
    }

    /// A scenario may take its name from its file, and its notes may name files.
    fn reads_as(&self, text: &str, wanted: &Scenario) -> bool {
        Scenario::load(&self.to.to_string_lossy(), text.as_bytes(), &self.files).is_ok_and(|read| {
            Scenario { name: wanted.name.clone(), notes: wanted.notes.clone(), ..read } == *wanted
        })
    }
}

fn refused(to: &Path, cause: impl Display) -> Problem {
    Problem::new(format!("cannot write \"{}\": {cause}", to.display()))
        .help("give --write the scenario itself, or a new file in a folder that has room")
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Rewrites the relative paths in a scenario that moves between two folders.
struct Move {
    from: PathBuf,
    to: PathBuf,
}

impl Move {
    fn rewrite(&self, value: &mut Value) {
        if let Value::Array(items) = value {
            return items.iter_mut().for_each(|item| self.rewrite(item));
        }
        let path = value.as_str().map(Path::new);
        let Some(path) = path.filter(|it| it.is_relative() && self.from.join(it).exists()) else {
            return;
        };
        let shared = self.from.iter().zip(&self.to).take_while(|(from, to)| from == to).count();
        let up = self.to.iter().skip(shared).map(|_| "..".as_ref());
        let path: PathBuf = up.chain(self.from.iter().skip(shared)).chain(path).collect();
        let comments = value.decor().clone();
        *value = path.to_string_lossy().as_ref().into();
        *value.decor_mut() = comments;
    }
}

impl VisitMut for Move {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        if REFERENCES.iter().any(|reference| same(reference, key.get())) {
            item.as_value_mut().into_iter().for_each(|value| self.rewrite(value));
        }
        visit_table_like_kv_mut(self, key, item);
    }
}
