//! A scenario as it was understood: who is in it, and what of it is not played.

use super::account::{Remark, by_character};
use super::caveats::Caveats;
use super::screen::{Screen, Tone};
use super::table::Table;
use crate::model::crew::{Craft, craft};
use crate::model::{Encounter, Entry, Scenario, Vehicle, Weapon};
use crate::rules::{Kind, Side};
use crate::story::objective;

pub fn screen(scenario: &Scenario) -> Screen {
    let mut screen = Screen::new();
    screen.heading(&format!("{} is ready to run", scenario.name));
    let caveats = Caveats::of(scenario);
    if let Some(doubt) = caveats.doubt() {
        screen.paragraph(&format!("Its verdict will be provisional: {doubt}."));
    }
    screen.gap().line("Party").table(&people(&scenario.party));
    for encounter in &scenario.encounters {
        let title = if encounter.name.is_empty() { "Adversaries" } else { &encounter.name };
        let range = encounter.range.word(encounter.scale);
        screen.gap().line(&format!("{title}, at {range} range"));
        screen.table(&people(&encounter.adversaries));
        screen.labelled(Tone::Plain, "  ", &objective(encounter).join(" "));
        if !(encounter.aboard.0.is_empty() && encounter.seats.0.is_empty()) {
            screen.labelled(Tone::Plain, "  ", &crews(scenario, encounter));
        }
    }
    if !scenario.vehicles.is_empty() {
        screen.gap().line("Vehicles").table(&vehicles(&scenario.vehicles));
    }
    // A note may be of something that was dropped, or that does nothing as it stands.
    if scenario.omissions().is_empty() && caveats.notes().next().is_none() {
        screen.gap().line("Everything in it is played.");
    }
    for (name, remarks) in by_character(scenario) {
        screen.gap().line(name.as_deref().unwrap_or("The scenario"));
        for Remark { label, text, could_matter } in remarks {
            let tone = if could_matter { Tone::Warning } else { Tone::Faint };
            screen.labelled(tone, &format!("  {label}"), &text);
        }
    }
    screen
}

/// Who of the party is aboard what in `encounter`.
fn crews(scenario: &Scenario, encounter: &Encounter) -> String {
    let people: Vec<_> = scenario.party.iter().flat_map(Entry::copies).collect();
    let crew = |craft: &Craft| {
        let seated = craft.crew.iter().map(|(at, seat)| format!("{} as {seat}", people[*at].0));
        format!("Aboard {}: {}.", craft.name, seated.collect::<Vec<_>>().join(", "))
    };
    let craft = craft(scenario, encounter);
    let crews: Vec<String> = craft.iter().filter(|it| it.side == Side::Party).map(crew).collect();
    if crews.is_empty() { "The party is on foot.".into() } else { crews.join(" ") }
}

fn people(entries: &[Entry]) -> Table {
    let table = Table::default().left("Name").left("Kind").right("Soak").right("Wounds");
    let mut table = table.left("Fights with");
    for entry in entries {
        let profile = &entry.profile;
        let arms = match (&entry.aboard, entry.seat) {
            (Some(vehicle), Some(seat)) => format!("{vehicle}, as {seat}"),
            (Some(vehicle), None) => vehicle.clone(),
            (None, _) => names(&profile.weapons),
        };
        let leads = entry.leads.iter().map(|squad| format!("leads {squad}"));
        let arms: Vec<_> = [arms].into_iter().filter(|it| !it.is_empty()).chain(leads).collect();
        let figures = [profile.soak.into(), profile.wounds].map(|figure: u16| figure.to_string());
        table.row(
            [profile.name.clone(), kind(entry)].into_iter().chain(figures).chain([arms.join("; ")]),
        );
    }
    table
}

/// What an entry is, and how many.
fn kind(entry: &Entry) -> String {
    let sizes: Vec<String> = entry.copies().iter().map(|(_, size)| size.to_string()).collect();
    match (entry.profile.kind, &sizes[..]) {
        (_, []) => "left out".into(),
        (kind, [size]) if size == "1" => kind.to_string(),
        (Kind::Minion, ..) if sizes.len() <= 6 => format!("{} minions", sizes.join("+")),
        (Kind::Minion, ..) => format!("{} minion groups", sizes.len()),
        (kind, ..) => format!("{kind} ×{}", sizes.len()),
    }
}

fn vehicles(vehicles: &[Vehicle]) -> Table {
    let table = Table::default().left("Name").right("Sil").right("Speed").right("Armour");
    let mut table = table.right("Hull").left("Weapons");
    for it in vehicles {
        let figures = [it.silhouette.into(), it.speed.into(), it.armor.into(), it.hull];
        let figures = figures.map(|figure: u16| figure.to_string());
        table.row([it.name.clone()].into_iter().chain(figures).chain([names(&it.weapons)]));
    }
    table
}

fn names(weapons: &[Weapon]) -> String {
    weapons.iter().map(|weapon| weapon.name.as_str()).collect::<Vec<_>>().join(", ")
}
