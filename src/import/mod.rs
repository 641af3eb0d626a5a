//! Characters, adversaries and vehicles from the files that other tools save.
//!
//! A file is parsed (`source`), one of the `formats` copies what it says into drafts, and `clean`
//! makes every draft a profile by the same rules, noting each departure from the source. `mods`
//! works out what attachments do, and `audit` reports the fields that a reader left.

mod audit;
mod clean;
mod draft;
mod figure;
mod formats;
mod log;
mod mods;
mod prose;
mod record;
mod source;
mod tables;
#[cfg(test)]
mod tests;

pub use formats::roster::TEMPLATE as ROSTER_TEMPLATE;
pub use record::{Described, Failure, File, Import, Reading, rename_repeats};

use crate::diagnostic::Problem;
use formats::FormatReader;
use source::Source;
use tables::Tables;

/// Characters and vehicles in one file.
const RECORD_LIMIT: usize = 10_000;

/// A file whose format is known.
struct Opened {
    reader: &'static FormatReader,
    source: Source,
    /// Records too damaged to parse.
    damaged: Vec<Problem>,
}

/// Reads `files` together: weapon and talent tables among them resolve the others.
pub fn read(files: &[File]) -> Import {
    let opened: Vec<_> = files.iter().map(open).collect();
    let mut tables = Tables::default();
    let learn = |file: &Opened| (file.reader.learn)(&file.source, &mut tables);
    let taught: Vec<bool> = opened.iter().flatten().map(learn).collect();
    let mut taught = taught.into_iter();
    let mut import = Import::default();
    for (file, opened) in files.iter().zip(opened) {
        match opened {
            Ok(opened) => import.add(file, &opened, taught.next() == Some(true), &tables),
            Err(failure) => import.failures.push(*failure),
        }
    }
    import
}

/// Whether a file met in a folder is worth handing to [`read`], by its name.
pub fn is_candidate(name: &str) -> bool {
    const ENDINGS: [&str; 8] = ["json", "jsonl", "db", "xml", "csv", "tsv", "txt", "md"];
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
}

fn open(file: &File) -> Result<Opened, Box<Failure>> {
    let (source, damaged) =
        source::parse(&file.bytes).map_err(|problem| Failure::of(file, None, problem))?;
    if let Some(reader) = formats::recognise(&source) {
        return Ok(Opened { reader, source, damaged });
    }
    Err(Box::new(match damaged.into_iter().next() {
        Some(problem) => Failure::of(file, None, problem),
        None => {
            Failure { unrecognised: true, ..Failure::of(file, None, formats::unknown(&source)) }
        }
    }))
}

impl Import {
    fn add(&mut self, file: &File, opened: &Opened, is_table: bool, tables: &Tables) {
        let Opened { reader, source, damaged } = opened;
        let drafts = (reader.drafts)(source, tables);
        if drafts.len() > RECORD_LIMIT {
            let problem = Problem::new(format!(
                "the file holds more than the limit of {RECORD_LIMIT} records"
            ));
            return self.failures.push(Failure::of(
                file,
                None,
                problem.help("split it into smaller files"),
            ));
        }
        if drafts.is_empty() && is_table {
            self.tables.push(file.name.clone());
        } else if drafts.is_empty() && damaged.is_empty() {
            let problem = Problem::new("the file holds no character, adversary or vehicle");
            self.failures.push(Failure { unrecognised: true, ..Failure::of(file, None, problem) });
        }
        let first = self.records.len();
        let origin = clean::Origin { file, format: reader.format, tables };
        for draft in drafts {
            match clean::record(draft, &origin) {
                Ok(record) => self.records.push(record),
                Err(failure) => self.failures.push(*failure),
            }
        }
        rename_repeats(&mut self.records[first..]);
        self.failures
            .extend(damaged.iter().map(|problem| Failure::of(file, None, problem.clone())));
    }
}
