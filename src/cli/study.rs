//! What the commands that play a study share.

use std::path::Path;

use super::console;
use super::files::Disk;
use super::flags::{JsonFlag, Loading, Simulating};
use super::output::Folder;
use super::progress::Progress;
use crate::diagnostic::Error;
use crate::report::html::{self, study::Pictured};
use crate::report::study::{self as report, Study};
use crate::sim::Watch;
use crate::study::Sampling;

#[derive(clap::Args)]
pub struct Studying {
    #[command(flatten)]
    pub loading: Loading,
    #[command(flatten)]
    simulating: Simulating,
    #[command(flatten)]
    format: JsonFlag,
}

/// A study whose files are in place, and that is still to be shown.
pub struct Done<S> {
    pub study: S,
    folder: Folder,
    json: bool,
}

impl Studying {
    pub fn files(&self) -> Disk {
        Disk::new(&self.loading.library)
    }

    /// Makes sure that the results can be written, plays, and writes them.
    pub fn play<S: Pictured, E: Into<Error>>(
        &self,
        scenario: &Path,
        play: impl FnOnce(Sampling, &dyn Watch) -> Result<S, E>,
    ) -> Result<Done<S>, Error> {
        let (csv, json) = (format!("{}.csv", S::NAME), format!("{}.json", S::NAME));
        let folder = self.simulating.begin(S::NAME, scenario, &[&csv, &json, html::FILE])?;
        let sampling = Sampling { seed: self.simulating.seed(), fights: self.simulating.fights };
        let study = play(sampling, &Progress::start()).map_err(Into::into)?;
        folder.publish(&[
            (&csv, report::csv(&study)),
            (&json, report::document(&study)),
            (html::FILE, html::study::report(&study)),
        ])?;
        Ok(Done { study, folder, json: self.format.json })
    }
}

impl<S: Study> Done<S> {
    pub fn show(&self) -> Result<(), Error> {
        if self.json {
            self.study.warnings().iter().for_each(|warning| console::warn(warning));
            return console::print(&report::document(&self.study));
        }
        let csv = self.folder.path().join(format!("{}.csv", S::NAME));
        let pictures = self.folder.path().join(html::FILE);
        let mut screen = report::screen(&self.study);
        screen.line(&format!("Every figure: {}", csv.display()));
        console::show(screen.line(&format!("In pictures:  {}", pictures.display())))
    }
}
