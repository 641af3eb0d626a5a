//! `longodds import`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::files::{Disk, capped};
use super::flags::JsonFlag;
use super::{ExitStatus, console};
use crate::diagnostic::{Error, Problem};
use crate::import::{self, Failure, File, Import, Reading};
use crate::report::imported;
use crate::rules::Side;
use crate::scenario::Files;
use crate::text::Word;
use crate::text::decode::FILE_LIMIT;

/// What text from standard input is called in messages.
const PASTED: &str = "standard input";

/// Turn characters, adversaries and vehicles from other tools into scenario entries
///
/// Reads sw-adversaries, OggDude, Foundry VTT, Hyperdrive and GenesysRef files, pasted stat blocks
/// and CSV rosters, telling them apart by their content. What it dropped, guessed or corrected is
/// said on standard error, and in a comment above each entry.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  longodds import kessa.xml Weapons.xml >> ambush.toml
  longodds import bestiary/ --name \"Imperial Stormtrooper\"
  longodds import --template > roster.csv")]
pub struct Args {
    /// Files or folders; a weapon table among them resolves the others. With none, or -, reads
    /// standard input
    files: Vec<PathBuf>,
    /// Only the profile with this name; may be given again
    #[arg(long, value_name = "NAME")]
    name: Vec<String>,
    /// Put every character on this side: party or adversaries [default: PCs in the party]
    #[arg(long, value_parser = side)]
    side: Option<Side>,
    /// Print a roster to fill in with a spreadsheet
    #[arg(long, conflicts_with_all = ["files", "name", "side", "json"])]
    template: bool,
    #[command(flatten)]
    format: JsonFlag,
}

fn side(typed: &str) -> Result<Side, String> {
    Side::parse(typed).ok_or_else(|| Side::advice(typed))
}

/// The files to read, and the names of those that were asked for one by one.
#[derive(Default)]
struct Input {
    files: Vec<File>,
    named: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    if args.template {
        console::print(import::ROSTER_TEMPLATE)?;
        return Ok(ExitStatus::Done);
    }
    let input = gather(&args.files)?;
    let import = import::read(&input.files);
    let mut records = chosen(&import, &args.name)?;
    // A file that was asked for and gave nothing is an error; one bad record is only a warning.
    let is_lost = |file: &String| {
        let gave = import.tables.contains(file) || import.records.iter().any(|r| r.file == *file);
        !gave && input.named.contains(file)
    };
    let nothing = records.is_empty() && import.tables.is_empty();
    let is_error =
        |failure: &&Failure| nothing || failure.problem.file.as_ref().is_some_and(is_lost);
    let (errors, others): (Vec<&Failure>, Vec<_>) = import.failures.iter().partition(is_error);
    if !records.is_empty() || errors.is_empty() {
        print(&mut records, &args)?;
        records.iter().for_each(tell);
        others.into_iter().filter(|_| args.name.is_empty()).for_each(warn);
        sum_up(&records, &import);
    }
    Error::unless_empty(errors.into_iter().map(|failure| failure.problem.clone()).collect())?;
    Ok(ExitStatus::Done)
}

fn gather(paths: &[PathBuf]) -> Result<Input, Error> {
    let (disk, dash) = (Disk::new(&[]), [PathBuf::from("-")]);
    let mut input = Input::default();
    for path in if paths.is_empty() { &dash } else { paths } {
        let name = path.to_string_lossy();
        let refused =
            |name: &str, cause: String| Problem::new(format!("cannot read {name}: {cause}"));
        if name == "-" {
            input.files.push(File::new(PASTED, pasted()?));
            input.named.push(PASTED.into());
        } else if path.is_dir() {
            let before = input.files.len();
            let listed = disk.list(&name).map_err(|cause| refused(&name, cause))?;
            for name in listed.into_iter().filter(|name| import::is_candidate(name)) {
                match disk.read(&name) {
                    Ok(bytes) => input.files.push(File::new(name, bytes)),
                    Err(cause) => console::warn(&refused(&name, cause).message),
                }
            }
            if input.files.len() == before {
                return Err(empty_folder(path).into());
            }
        } else {
            let is_pipe = path.exists() && !path.is_file();
            let bytes = if is_pipe { piped(path) } else { disk.read(&name) };
            input.files.push(File::new(&*name, bytes.map_err(|cause| refused(&name, cause))?));
            input.named.push(name.into());
        }
    }
    // A file that is named and is also in a named folder is read once.
    let mut seen = std::collections::HashSet::new();
    input.files.retain(|file| seen.insert(file.name.clone()));
    Ok(input)
}

fn empty_folder(folder: &Path) -> Problem {
    let help = if folder.join("CURRENT").exists() {
        "this looks like a pack of Foundry 11 or later; use Export Data on each actor instead"
    } else {
        "in a folder, files ending in .json, .db, .xml, .csv, .tsv, .txt or .md are read"
    };
    Problem::new(format!("{} holds no file to import", folder.display())).help(help)
}

fn pasted() -> Result<Vec<u8>, Problem> {
    if io::stdin().is_terminal() {
        console::note("paste a stat block, then press Ctrl-D (on Windows, Ctrl-Z and Enter)");
    }
    capped(io::stdin(), FILE_LIMIT)
        .map_err(|cause| Problem::new(format!("cannot read {PASTED}: {cause}")))
}

fn piped(path: &Path) -> Result<Vec<u8>, String> {
    std::fs::File::open(path).and_then(|pipe| capped(pipe, FILE_LIMIT)).map_err(|e| e.to_string())
}

fn chosen(import: &Import, names: &[String]) -> Result<Vec<Reading>, Problem> {
    if names.is_empty() {
        return Ok(import.records.clone());
    }
    names.iter().map(|name| import.pick(None, Some(name)).cloned()).collect()
}

fn print(records: &mut [Reading], args: &Args) -> Result<(), Error> {
    if args.format.json {
        return console::json(&records.iter().map(imported::json).collect::<Vec<_>>());
    }
    import::rename_repeats(records);
    // The blank line at the top lets the text be added to a file that has no last line end.
    let tables = records.iter().map(|record| format!("\n{}", imported::toml(record, args.side)));
    console::print(&tables.collect::<String>())
}

fn tell(record: &Reading) {
    imported::remarks(record)
        .for_each(|remark| console::note(&format!("{}: {remark}", record.name())));
}

fn warn(failure: &Failure) {
    let Problem { message, file, line, help, .. } = &failure.problem;
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    let help = help.as_ref().filter(|_| !failure.unrecognised);
    let help = help.map(|help| format!("; {help}")).unwrap_or_default();
    let skipped = if failure.unrecognised { "skipped, since " } else { "" };
    console::warn(&format!("{}{line}: {skipped}{message}{help}", file.as_deref().unwrap_or("")));
}

fn sum_up(records: &[Reading], import: &Import) {
    let failed = import.failures.iter().filter(|failure| !failure.unrecognised).count();
    if records.is_empty() {
        console::note("these are tables; import them together with the files that refer to them");
    } else if records.len() + failed > 1 {
        let whole = records.iter().filter(|record| record.unmodelled().is_empty()).count();
        let failed =
            if failed > 0 { format!("; {failed} could not be read") } else { String::new() };
        console::note(&format!(
            "{} imported, {whole} with nothing unmodelled{failed}",
            records.len()
        ));
    }
}
