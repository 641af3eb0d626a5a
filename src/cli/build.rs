//! `longodds build`.

use std::path::{Path, PathBuf};

use super::flags::quoted;
use super::study::Studying;
use super::{ExitStatus, console, new, rank};
use crate::diagnostic::{Error, Problem};
use crate::report::number::{count, list};
use crate::studies;
use crate::study::Build;
use crate::study::build::{self, FEWEST_CONFIRMING_FIGHTS, MOST_LINEUPS, Request, USUAL_LINEUPS};

const EXAMPLES: &str = "\
Without --library it draws from the built-in adversaries. A scenario also gives its range, ground,
rules and tactics; a party alone starts at medium range. If the scenario is between ships, so are
the lineups. Another --seed gives others. Each is confirmed on 20,000 fresh fights unless told
otherwise. It exits 1 if the target is out of reach.

Examples:
  longodds build starting --target hard
  longodds build ambush.toml --target average --tag \"bounty hunter\" --write hunters
  longodds build veteran --target daunting --with Inquisitor
  longodds build crew.toml --target easy --library bestiary/";

/// Offer lineups of adversaries that are as hard for a party as you want
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A scenario, a party's file, or a stock party: starting, seasoned or veteran
    party: PathBuf,
    /// Simple, easy, average, hard, daunting or formidable
    #[arg(long)]
    target: String,
    /// Draw only profiles with this tag, such as empire, pirate or desert; repeat it to narrow
    #[arg(long, value_name = "WORD")]
    tag: Vec<String>,
    /// A profile or vehicle that every lineup must have
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// How many lineups to offer
    #[arg(long, value_name = "N", default_value_t = USUAL_LINEUPS as u8,
        value_parser = clap::value_parser!(u8).range(1..=MOST_LINEUPS as i64))]
    lineups: u8,
    /// Save the lineups as the scenarios NAME-1.toml, NAME-2.toml and so on, overwriting none
    #[arg(long, value_name = "NAME")]
    write: Option<PathBuf>,
    #[command(flatten)]
    studying: Studying,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let Args { party, target, tag: tags, with, lineups, write, studying } = args;
    let target = build::target(&target)?;
    let scenario = rank::load(&party, &studying)?;
    let request = Request { target, tags, with, lineups: lineups.into() };
    let setup = studies::Build(request).setup(scenario, &studying.files())?;
    let files = write.map(|name| files(&name, lineups)).transpose()?;
    let done = studying.play(&party, |sampling, watch| {
        if sampling.fights.is_some_and(|fights| fights < FEWEST_CONFIRMING_FIGHTS) {
            let fewest = count(FEWEST_CONFIRMING_FIGHTS);
            console::warn(&format!(
                "it takes {fewest} fights to confirm a verdict, so each lineup has that many; the \
                 search is hurried, and takes the first lineups that it finds"
            ));
        }
        setup.play(sampling, watch)
    })?;
    let saved = files.map(|files| save(&done.study, &files));
    done.show()?;
    if done.study.lineups.is_empty() {
        return Ok(ExitStatus::NotHeld);
    }
    console::note(&saved.transpose()?.unwrap_or_else(|| {
        "add --write NAME to save these as scenarios, or --seed with another number for others"
            .into()
    }));
    Ok(ExitStatus::Done)
}

/// The files that `--write` names, none of which is there yet.
fn files(name: &Path, lineups: u8) -> Result<Vec<PathBuf>, Problem> {
    let name = name.to_string_lossy();
    let stem = name.strip_suffix(".toml").unwrap_or(&name);
    let stem =
        if stem.ends_with(std::path::is_separator) { &format!("{stem}lineup") } else { stem };
    let files: Vec<PathBuf> = (1..=lineups).map(|n| format!("{stem}-{n}.toml").into()).collect();
    if let Some(file) = files.iter().find(|file| file.symlink_metadata().is_ok()) {
        let problem = Problem::new(format!("{} already exists", file.display()));
        return Err(problem.help("give --write another name"));
    }
    let folder = files[0].parent().filter(|it| !it.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .map_err(|cause| cannot_create(&files[0], &cause))?;
    Ok(files)
}

fn cannot_create(file: &Path, cause: &std::io::Error) -> Problem {
    let problem = Problem::new(format!("cannot create {}: {cause}", file.display()));
    problem.help("give --write another name")
}

/// Writes each lineup to its file, and says so.
fn save(build: &Build, files: &[PathBuf]) -> Result<String, Problem> {
    let mut saved = Vec::new();
    for (lineup, file) in build.lineups.iter().zip(files) {
        let text = lineup.variant.scenario.to_toml();
        new::create(file, &text).map_err(|cause| cannot_create(file, &cause))?;
        saved.push(file.to_string_lossy());
    }
    let first = quoted(&files[0].to_string_lossy());
    Ok(format!("saved {}; to see one in full: longodds run {first}", list(&saved)))
}
