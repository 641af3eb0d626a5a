//! `longodds catalogue`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::files::Disk;
use super::flags::JsonFlag;
use super::{ExitStatus, console};
use crate::catalogue::weapons;
use crate::diagnostic::{Error, Problem};
use crate::model::{Damage, Entry, Ranked, Vehicle, Weapon};
use crate::report::screen::Screen;
use crate::report::table::Table;
use crate::rules::{Kind, Scale, Side};
use crate::scenario::{self, Shelf, Sourced, stock};
use crate::text::{Word, fold, nearest, same};

/// List, search or show the adversaries, parties, vehicles and weapons that work by name
#[derive(clap::Args)]
#[command(
    alias = "catalog",
    after_help = "Examples:
  longodds catalogue                   All but the weapons
  longodds catalogue weapons
  longodds catalogue droid             Search
  longodds catalogue stormtrooper      Show one, as a scenario would write it
  longodds catalogue rival --library bestiary"
)]
pub struct Args {
    /// A name to show, words to search for, or one of: adversaries, parties, vehicles, weapons
    words: Vec<String>,
    /// A folder or file of profiles to look in too
    #[arg(long, value_name = "DIR")]
    library: Vec<PathBuf>,
    #[command(flatten)]
    format: JsonFlag,
}

/// The parts of the listing, each with its columns. A `>` marks a column of numbers.
const SECTIONS: [(&str, &[&str]); 4] = [
    ("Adversaries", &["Name", "Kind", ">Soak", ">Wounds", ""]),
    ("Parties", &["Name", ""]),
    ("Vehicles", &["Name", ">Sil", ">Armour", ">Hull", ""]),
    ("Weapons", &["Name", "Skill", ">Damage", ">Crit", "Range", "Qualities"]),
];

#[derive(Clone, Copy)]
enum Shown<'a> {
    Profile(&'a Sourced<Entry>),
    Party(&'a str, &'a Shelf),
    Vehicle(&'a Sourced<Vehicle>),
    Weapon(&'a Weapon, Scale),
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let library = scenario::read_libraries(&Disk::new(&args.library))?;
    for problem in library.failures.iter().filter(|it| !it.unrecognised).map(|it| &it.problem) {
        console::warn(&format!(
            "{}: {}",
            problem.file.as_deref().unwrap_or_default(),
            problem.message
        ));
    }
    let armoury =
        Scale::ALL.iter().flat_map(|&scale| weapons::list(scale).map(move |it| (it, scale)));
    let armoury: Vec<(Weapon, Scale)> = armoury.collect();
    let all = everything(&library, &armoury);
    let query = args.words.join(" ");
    let named: Vec<Shown<'_>> = all.iter().copied().filter(|it| same(it.name(), &query)).collect();
    let found =
        if named.is_empty() { search(&all, &query, args.format.json)? } else { named.clone() };
    if args.format.json {
        console::json(&found.iter().map(|thing| thing.json()).collect::<Json>())?;
    } else if named.is_empty() {
        console::show(&listing(&found, query.is_empty()))?;
    } else {
        console::print(&named.iter().map(|thing| thing.toml()).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(ExitStatus::Done)
}

fn everything<'a>(library: &'a Shelf, armoury: &'a [(Weapon, Scale)]) -> Vec<Shown<'a>> {
    let profiles = [library, stock::adversaries(), stock::members()].map(|it| &it.entries);
    let parties = stock::PARTIES.iter().filter_map(|it| Some(Shown::Party(it, stock::party(it)?)));
    let vehicles = library.vehicles.iter().chain(&stock::vehicles().vehicles).map(Shown::Vehicle);
    let weapons = armoury.iter().map(|(weapon, scale)| Shown::Weapon(weapon, *scale));
    parties
        .chain(profiles.into_iter().flatten().map(Shown::Profile))
        .chain(vehicles)
        .chain(weapons)
        .collect()
}

/// The things that have every word of `query` somewhere in them.
fn search<'a>(all: &[Shown<'a>], query: &str, complete: bool) -> Result<Vec<Shown<'a>>, Problem> {
    let words: Vec<String> = query.split_whitespace().map(fold).collect();
    let fits = |thing: &Shown<'_>| {
        let text = fold(&format!("{} {}", thing.cells().join(" "), thing.keywords()));
        let is_section = |word: &str| SECTIONS.iter().any(|it| same(it.0, word));
        words.iter().all(|word| {
            if is_section(word) {
                same(SECTIONS[thing.section()].0, word)
            } else {
                text.contains(word)
            }
        })
    };
    let wanted =
        |thing: &Shown<'_>| complete || !words.is_empty() || !matches!(thing, Shown::Weapon(..));
    let found: Vec<Shown<'_>> = all.iter().copied().filter(wanted).filter(fits).collect();
    if found.is_empty() {
        let mut problem = Problem::new(format!("nothing in the catalogue matches \"{query}\""));
        problem.help = nearest(query, all.iter().map(|it| it.name()))
            .map(|it| format!("did you mean \"{it}\"?"));
        return Err(problem);
    }
    Ok(found)
}

fn listing(found: &[Shown<'_>], whole: bool) -> Screen {
    let mut screen = Screen::new();
    for (section, (title, columns)) in SECTIONS.iter().enumerate() {
        let mut table =
            columns.iter().fold(Table::default(), |table, column| match column.strip_prefix('>') {
                Some(numbers) => table.right(numbers),
                None => table.left(column),
            });
        let mut things = found.iter().filter(|thing| thing.section() == section).peekable();
        if things.peek().is_some() {
            things.for_each(|thing| table.row(thing.cells()));
            screen.gap().heading(title).table(&table);
        }
    }
    if whole {
        screen.gap().line(
            "`longodds catalogue weapons` lists the weapons, and a name shows that one in full.",
        );
    }
    screen
}

fn joined(names: &[Ranked]) -> String {
    names.iter().map(Ranked::to_string).collect::<Vec<_>>().join(", ")
}

/// A stock profile has a description, and a library's has at least its file.
fn about<T>(item: &Sourced<T>) -> String {
    if item.description.is_empty() { &item.file } else { &item.description }.clone()
}

impl<'a> Shown<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Profile(item) => &item.it.profile.name,
            Self::Party(name, _) => name,
            Self::Vehicle(item) => &item.it.name,
            Self::Weapon(weapon, _) => &weapon.name,
        }
    }

    /// Its place in [`SECTIONS`].
    fn section(self) -> usize {
        match self {
            Self::Profile(item) => usize::from(item.it.profile.kind == Kind::Pc),
            Self::Party(..) => 1,
            Self::Vehicle(_) => 2,
            Self::Weapon(..) => 3,
        }
    }

    fn cells(self) -> Vec<String> {
        let rest = match self {
            Self::Profile(item) if self.section() == 1 => vec![about(item)],
            Self::Profile(item @ Sourced { it: Entry { profile: it, .. }, .. }) => {
                vec![it.kind.to_string(), it.soak.to_string(), it.wounds.to_string(), about(item)]
            }
            Self::Party(_, party) => vec![party.description.clone()],
            Self::Vehicle(item @ Sourced { it, .. }) => {
                vec![
                    it.silhouette.to_string(),
                    it.armor.to_string(),
                    it.hull.to_string(),
                    about(item),
                ]
            }
            Self::Weapon(it, scale) => vec![
                if scale == Scale::Planetary { "mounted".into() } else { it.skill.to_string() },
                match it.damage {
                    Damage::Final(damage) => damage.to_string(),
                    Damage::PlusBrawn(bonus) => format!("+{bonus}"),
                },
                it.crit.map_or("-".into(), |crit| crit.to_string()),
                it.range.word(scale).into(),
                joined(&it.qualities),
            ],
        };
        [vec![self.name().to_owned()], rest].concat()
    }

    /// What else a search looks at.
    fn keywords(self) -> String {
        let names = |weapons: &[Weapon]| {
            weapons.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(" ")
        };
        match self {
            Self::Profile(item) => {
                let it = &item.it.profile;
                joined(&it.talents) + &names(&it.weapons) + &it.tags.join(" ")
            }
            Self::Vehicle(item) => names(&item.it.weapons) + &item.it.tags.join(" "),
            Self::Party(..) | Self::Weapon(..) => String::new(),
        }
    }

    fn json(self) -> Json {
        let (mut json, description) = match self {
            Self::Profile(item) => (scenario::entry_json(&item.it), &item.description),
            Self::Vehicle(item) => (scenario::vehicle_json(&item.it), &item.description),
            Self::Party(name, party) => {
                let members: Json =
                    party.entries.iter().map(|it| scenario::entry_json(&it.it)).collect();
                (json!({ "name": name, "kind": "party", "party": members }), &party.description)
            }
            Self::Weapon(weapon, scale) => {
                let mut json = scenario::weapon_json(weapon, scale);
                (json["kind"], json["scale"]) = (json!("weapon"), json!(scale));
                return json;
            }
        };
        json["description"] = json!(description);
        json
    }

    fn toml(self) -> String {
        fn remarks<T>(item: &Sourced<T>, unmodelled: &[String]) -> String {
            let unplayed =
                (!unmodelled.is_empty()).then(|| format!("Not played: {}", unmodelled.join(", ")));
            let lines = [about(item)]
                .into_iter()
                .chain(item.notes.iter().map(ToString::to_string))
                .chain(unplayed);
            lines.map(|line| format!("# {}\n", crate::report::printable::one_line(&line))).collect()
        }
        match self {
            Self::Profile(item) => {
                let side = if self.section() == 1 { Side::Party } else { Side::Adversaries };
                remarks(item, &item.it.profile.unmodelled(&item.talents))
                    + &scenario::entry_toml(&item.it, side)
            }
            Self::Party(_, party) => party
                .entries
                .iter()
                .map(|it| Self::Profile(it).toml())
                .collect::<Vec<_>>()
                .join("\n"),
            Self::Vehicle(item) => {
                remarks(item, &item.it.unmodelled()) + &scenario::vehicle_toml(&item.it)
            }
            Self::Weapon(weapon, scale) => scenario::weapon_toml(weapon, scale),
        }
    }
}
