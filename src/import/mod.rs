//! Characters, adversaries and vehicles from the files that other tools save.

mod record;

pub use record::{Failure, File, Format, Import, Note, NoteKind, Record, Subject};

/// Reads `files` together: weapon and talent tables among them resolve the others.
pub fn read(_files: &[File]) -> Import {
    Import::default()
}

/// Whether a file met in a folder is worth handing to [`read`], by its name.
pub fn is_candidate(name: &str) -> bool {
    const ENDINGS: [&str; 8] = ["json", "jsonl", "db", "xml", "csv", "tsv", "txt", "md"];
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
}
