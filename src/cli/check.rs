//! `longodds check`.

use std::path::PathBuf;

use serde_json::json;

use super::flags::{Format, Loading};
use super::{Status, console};
use crate::diagnostic::Error;
use crate::model::{Entry, Scenario};
use crate::report::screen::{Screen, Tone};
use crate::report::table::Table;
use crate::rules::Kind;
use crate::scenario::Detail;

/// Find the mistakes in a scenario, and name what in it is not played
#[derive(clap::Args)]
#[command(after_help = "Examples:
  longodds check ambush.toml
  longodds check ambush.toml --resolved > whole.toml")]
pub struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// Print the scenario whole, with all that it takes from the catalogue and other files
    #[arg(long)]
    resolved: bool,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let scenario = args.loading.load(&args.scenario)?;
    match (args.resolved, args.format.json) {
        (true, true) => console::json(&scenario.tables(Detail::Minimal)),
        (true, false) => console::print(&scenario.to_toml()),
        (false, true) => console::json(
            &json!({ "unmodelled": scenario.unmodelled(), "notes": scenario.notes() }),
        ),
        (false, false) => console::show(&summary(&scenario)),
    }?;
    Ok(Status::Done)
}

fn summary(scenario: &Scenario) -> Screen {
    let mut screen = Screen::new();
    screen.heading(&format!("{} is ready to run", scenario.name));
    screen.gap().line("Party").table(&lineup(&scenario.party));
    for encounter in &scenario.encounters {
        let title = if encounter.name.is_empty() { "Adversaries" } else { &encounter.name };
        let range = encounter.range.word(encounter.scale);
        screen
            .gap()
            .line(&format!("{title}, at {range} range"))
            .table(&lineup(&encounter.adversaries));
    }
    screen.gap();
    match &scenario.unmodelled()[..] {
        [] => screen.line("Everything in it is played."),
        names => screen.labelled(Tone::Warning, "Not played: ", &names.join(", ")),
    };
    for note in scenario.notes() {
        screen.labelled(Tone::Warning, "Note: ", &note);
    }
    screen
}

fn lineup(entries: &[Entry]) -> Table {
    let mut table = Table::default()
        .left("Name")
        .left("Kind")
        .right("Soak")
        .right("Wounds")
        .left("Fights with");
    for entry in entries {
        let profile = &entry.profile;
        let sizes: Vec<String> = entry.copies().iter().map(|(_, size)| size.to_string()).collect();
        let kind = match (profile.kind, sizes.len()) {
            (_, 0) => "left out".into(),
            (Kind::Minion, 1..=6) => format!("minions {}", sizes.join("+")),
            (Kind::Minion, groups) => format!("{groups} minion groups"),
            (kind, 1) => kind.to_string(),
            (kind, copies) => format!("{kind} x{copies}"),
        };
        let weapons = profile.weapons.iter().map(|weapon| weapon.name.as_str());
        let arms =
            entry.aboard.as_deref().into_iter().chain(weapons).collect::<Vec<_>>().join(", ");
        table.row([
            profile.name.clone(),
            kind,
            profile.soak.to_string(),
            profile.wounds.to_string(),
            arms,
        ]);
    }
    table
}
