//! The options that several commands share.

use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::files::Disk;
use super::output::Folder;
use super::{Cli, console};
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::report::html;
use crate::scenario::split_assignment;
use crate::sim::{DEFAULT_SEED, MOST_FIGHTS};
use crate::study::tune;

const MOST_THREADS: i64 = 256;

#[derive(clap::Args)]
pub struct JsonFlag {
    /// Print JSON in place of text
    #[arg(long)]
    pub json: bool,
}

/// How a scenario is read.
#[derive(clap::Args)]
pub struct Loading {
    /// Change one value without editing the file, such as range=short or Thugs.size=4
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// A folder of profiles that scenarios may then use by name
    #[arg(long, value_name = "DIR")]
    pub library: Vec<PathBuf>,
}

impl Loading {
    /// Reads and checks a scenario file, with every `--set` applied.
    pub fn load(&self, path: &Path) -> Result<Scenario, Error> {
        let (name, files) = (path.to_string_lossy(), Disk::new(&self.library));
        let mut scenario = Scenario::load(&name, &files.scenario(&name)?, &files)?;
        let changes: Result<Vec<_>, _> = self.set.iter().map(|it| split_assignment(it)).collect();
        scenario.set_all_with(changes?, &files)?;
        Ok(scenario)
    }

    /// The command that plays one fight of `scenario` again.
    pub fn replay_command(&self, scenario: &Path, seed: u64, fight: u64) -> String {
        let mut command =
            format!("longodds replay {} --fight {fight}", quoted(&scenario.to_string_lossy()));
        if seed != DEFAULT_SEED {
            command += &format!(" --seed {seed}");
        }
        for change in &self.set {
            command += &format!(" --set {}", quoted(change));
        }
        for library in &self.library {
            command += &format!(" --library {}", quoted(&library.to_string_lossy()));
        }
        command
    }
}

#[derive(clap::Args)]
pub struct Seed {
    /// Picks the dice: the same seed gives the same fights
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
}

/// The options of every command that plays many fights.
#[derive(clap::Args)]
pub struct Simulating {
    /// How many fights to play, such as 50000, 200k or 10m
    #[arg(long, value_name = "N", value_parser = count_of_fights)]
    pub fights: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    /// How many cores to use; the results are the same on any number [default: all]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// The folder to write results to [default: one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Simulating {
    pub fn seed(&self) -> u64 {
        self.seed.seed
    }

    /// Where the results go. A default ends in the command's name, so that it is never one of
    /// the folders kept under `results/`.
    pub fn out(&self, command: &str, scenario: &Path) -> PathBuf {
        self.out.clone().unwrap_or_else(|| {
            let stem = scenario.file_stem().unwrap_or_default().to_string_lossy();
            Path::new("results").join(format!("{stem}-{command}"))
        })
    }

    /// Starts the threads and makes sure that `files` can be written. Call it once, when the
    /// input is known to be good and before any fight is played.
    pub fn begin(&self, command: &str, scenario: &Path, files: &[&str]) -> Result<Folder, Error> {
        let folder = Folder::prepare(self.out(command, scenario), files)?;
        if files.contains(&html::FILE) {
            warn_of_others(folder.path(), files);
        }
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()
            .map_err(|cause| {
                Problem::new(format!("cannot start the threads: {cause}"))
                    .help("ask for fewer with --threads")
            })?;
        Ok(folder)
    }
}

/// Every command calls its report the same, so one folder cannot hold the whole sets of two.
fn warn_of_others(folder: &Path, files: &[&str]) {
    for other in Cli::command().get_subcommands().map(clap::Command::get_name) {
        let document = format!("{other}.json");
        if !files.contains(&document.as_str()) && folder.join(&document).is_file() {
            console::warn(&format!(
                "{} also holds {document} from `{other}`; that command's files stay, but for \
                 report.html, which will be this one's",
                folder.display()
            ));
        }
    }
}

/// Reads 50000, 50,000, 50_000, 50k, 2m or 1e6.
pub fn count_of_fights(typed: &str) -> Result<u64, String> {
    let wrong = || format!("use a whole number from 1 to {MOST_FIGHTS}, such as 50000 or 200k");
    let mut groups = typed.trim().split([',', '_']);
    let first = groups.next().unwrap_or_default();
    if !groups.clone().all(|group| group.len() == 3) {
        return Err(wrong());
    }
    let text = groups.fold(first.to_owned(), |text, group| text + group).to_lowercase();
    let text = text.replace('k', "e3").replace('m', "e6");
    // "1.000" is a thousand in much of the world.
    let ambiguous = text.contains('.') && !text.contains('e');
    match text.parse::<f64>() {
        Ok(n) if !ambiguous && n.fract() == 0.0 && (1.0..=MOST_FIGHTS as f64).contains(&n) => {
            Ok(n as u64)
        }
        _ => Err(wrong()),
    }
}

/// Reads 0.02 or 2%.
pub fn fraction(typed: &str) -> Result<f64, &'static str> {
    let fraction = tune::fraction(typed).filter(|&fraction| fraction <= 1.0);
    fraction.ok_or("use a fraction from 0 to 1, such as 0.02, or a percentage, 2%")
}

/// `word` as it must be typed into a command.
pub fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-+=./:,".contains(c) || cfg!(windows) && c == '\\';
    match word {
        _ if word.chars().all(is_plain) => word.into(),
        // Double quotes are the only ones that every shell has, Windows' too.
        _ if !word.contains(['"', '$', '`', '!']) && (cfg!(windows) || !word.contains('\\')) => {
            format!("\"{word}\"")
        }
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::{count_of_fights, quoted};

    #[test]
    fn a_word_is_quoted_only_as_far_as_a_shell_needs() {
        assert_eq!(quoted("Thugs.size=4"), "Thugs.size=4");
        assert_eq!(quoted("Vos's guard.size=4"), "\"Vos's guard.size=4\"");
        assert_eq!(quoted("\"Lt. Vos\".soak=4"), "'\"Lt. Vos\".soak=4'");
        assert_eq!(quoted("$5 o'clock"), r"'$5 o'\''clock'");
    }

    #[test]
    fn counts_are_read_as_people_write_them() {
        for typed in ["1500000", "1,500,000", "1_500_000", "1500k", "1.5M", "1.5e6"] {
            assert_eq!(count_of_fights(typed), Ok(1_500_000), "{typed}");
        }
        assert_eq!(count_of_fights("1000000000000"), Ok(1_000_000_000_000));
        for typed in ["0", "-3", "1.000", "1,5", "1,5m", "many", "", "nan", "inf", "1000000000001"]
        {
            assert!(count_of_fights(typed).is_err(), "{typed}");
        }
    }
}
