//! Given to one side of a mirror match, a helpful talent or quality never lowers its odds.
//!
//! The full measurement wants an optimised build:
//! `cargo test --release --test talents -- --ignored --nocapture`.
#![cfg(feature = "cli")]

mod common;

use std::process::Command;

use common::{PROGRAM, finish, source};
use serde::Deserialize;

#[derive(Deserialize)]
struct Table {
    unhelpful: Vec<String>,
    settings: Vec<Setting>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Setting {
    set: Vec<String>,
    rises: Vec<String>,
    grows: Vec<String>,
    holds: Vec<String>,
    qualities: Vec<String>,
    growing_qualities: Vec<String>,
    slight_qualities: Vec<String>,
}

/// A change to the party, and whether it must be shown to help.
struct Gift {
    label: String,
    change: String,
    rises: bool,
}

/// The party's weapons, with the qualities that each has already.
const WEAPONS: [(&str, &[&str]); 4] = [
    ("Smuggler.Heavy blaster pistol", &[]),
    ("Hired gun.Heavy blaster rifle", &[]),
    ("Marauder.Vibro-ax", &["Pierce", "Vicious"]),
    ("Medic.Blaster pistol", &[]),
];

const UNRATED: [&str; 9] = [
    "Auto-fire",
    "Cortosis",
    "Disruptor",
    "Knockdown",
    "Sniper Shot",
    "Stun Setting",
    "Sunder",
    "Superior",
    "Breach",
];

fn read<T: serde::de::DeserializeOwned>(path: &std::path::Path) -> T {
    toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn table() -> Table {
    read(&source("tests/talents/settings.toml"))
}

fn has_ranks(talent: &toml::Value) -> bool {
    let mut keys = talent.as_table().unwrap().iter().filter(|(key, _)| *key != "note");
    keys.any(|(key, value)| key == "includes" || value.to_string().contains("rank"))
}

/// The played talents that have a setting, and whether each has ranks.
fn played() -> Vec<(String, bool)> {
    let files = std::fs::read_dir(source("src/rules/talent/played")).unwrap();
    let unplaced = [
        "vehicles",
        "crews",
        "damage",
        "dice",
        "staying_up",
        "healing",
        "movement",
        "hindering",
        "helping",
    ];
    let personal = (files.map(|file| file.unwrap().path()))
        .filter(|it| !unplaced.iter().any(|name| it.ends_with(format!("{name}.toml"))));
    let talents =
        personal.flat_map(|path| read::<toml::Table>(&path)["talents"].as_array().unwrap().clone());
    talents.map(|talent| (talent["name"].as_str().unwrap().into(), has_ranks(&talent))).collect()
}

impl Setting {
    fn gifts(&self) -> Vec<Gift> {
        let played = played();
        let marked = |sure: &[String], slight: &[String]| -> Vec<(String, bool)> {
            sure.iter()
                .map(|it| (it.clone(), true))
                .chain(slight.iter().map(|it| (it.clone(), false)))
                .collect()
        };
        let ranks = |ranked: bool| [1, 3].into_iter().take(1 + usize::from(ranked));
        let mut gifts = Vec::new();
        for (name, rises) in marked(&self.rises, &[&self.grows[..], &self.holds].concat()) {
            gifts.extend(ranks(played.contains(&(name.clone(), true))).map(|rank| Gift {
                label: format!("{name} {rank}"),
                change: format!("party.talents.{name}={rank}"),
                rises: rises || (rank > 1 && self.grows.contains(&name)),
            }));
        }
        let slight = [&self.growing_qualities[..], &self.slight_qualities].concat();
        for (name, rises) in marked(&self.qualities, &slight) {
            let lacking = WEAPONS.iter().filter(|(_, has)| !has.contains(&name.as_str()));
            gifts.extend(ranks(!UNRATED.contains(&name.as_str())).map(|rank| {
                let changes = lacking.clone().map(|(weapon, _)| format!("{weapon}.{name}={rank}"));
                let change = changes.collect::<Vec<_>>().join("; ");
                let rises = rises || (rank > 1 && self.growing_qualities.contains(&name));
                Gift { label: format!("{name} {rank} (quality)"), change, rises }
            }));
        }
        gifts
    }

    /// Plays each of `gifts` on the same dice as the plain mirror, and gives those that fall short.
    fn measure(&self, gifts: &[Gift], fights: &str) -> Vec<String> {
        let out = tempfile::tempdir().unwrap();
        let mut command = Command::new(PROGRAM);
        command.arg("compare").arg(source("tests/talents/mirror.toml"));
        command.args(["--json", "--fights", fights, "--out"]).arg(out.path());
        for set in &self.set {
            let sides = if set.starts_with('*') { &["party", "adversaries"][..] } else { &[""] };
            command.args(sides.iter().map(|side| format!("--set={}", set.replacen('*', side, 1))));
        }
        command.args(gifts.iter().map(|gift| format!("--try={}", gift.change)));
        let json = finish(0, &mut command).json();
        let results = &json["scenarios"].as_array().unwrap()[1..];
        assert_eq!(results.len(), gifts.len());
        let short = gifts.iter().zip(results).filter_map(|(gift, result)| {
            let points =
                |key: &str| 100.0 * result["against_a"]["party_win"][key].as_f64().unwrap();
            let (change, low, high) = (points("difference"), points("low"), points("high"));
            let line = format!("{}: {change:+.1} ({low:+.1} to {high:+.1})", gift.label);
            println!("{line}");
            // With hundreds of gifts, a 95% interval would condemn several by chance.
            let harms = change + 1.7 * (high - change) < 0.0;
            (harms || (gift.rises && low <= 0.0)).then_some(line)
        });
        short.collect()
    }
}

#[test]
fn every_played_talent_has_a_setting() {
    let Table { unhelpful, settings } = table();
    let placed: Vec<_> =
        settings.iter().flat_map(|it| it.rises.iter().chain(&it.grows).chain(&it.holds)).collect();
    for (name, _) in played() {
        assert!(placed.contains(&&name) != unhelpful.contains(&name), "{name}");
    }
}

#[test]
fn the_strongest_gifts_show_in_a_few_fights() {
    let setting = &table().settings[0];
    let mut gifts = setting.gifts();
    let few = ["Dodge 3", "True Aim 3", "Pirate Leader 1", "Linked 1 (quality)"];
    gifts.retain(|gift| few.contains(&gift.label.as_str()));
    assert_eq!(gifts.len(), few.len());
    assert_eq!(setting.measure(&gifts, "500"), [""; 0]);
}

#[test]
#[ignore = "plays fifteen million fights"]
fn every_gift_helps_where_it_can_and_none_harms() {
    let short = table().settings.into_iter().flat_map(|it| it.measure(&it.gifts(), "40k"));
    assert_eq!(short.collect::<Vec<_>>(), [""; 0]);
}
