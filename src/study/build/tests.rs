//! Casts and their numbers, with no fight played. tests/build.rs has the command.

use std::sync::atomic::{AtomicU64, Ordering};

use super::numbers::{heads, steps, turns};
use super::*;
use crate::model::crew::craft;
use crate::model::{Profile, Seat};
use crate::rules::{Kind, Side};
use crate::scenario::{NoFiles, example, read_party};

fn setup(scenario: Scenario, with: &[&str]) -> BuildSetup {
    let with = with.iter().map(|&name| name.into()).collect();
    let request = Request { target: Difficulty::Hard, tags: Vec::new(), with, lineups: 3 };
    BuildSetup::new(scenario, None, request).unwrap()
}

fn starting() -> Scenario {
    read_party("starting", &NoFiles).unwrap()
}

/// Many casts, each at every step.
fn lineups(setup: &BuildSetup) -> Vec<Lineup> {
    let limits = Limits::against(setup.party());
    let casts = Casting::new(&setup.pool, 7, Difficulty::Hard).next(120);
    let sized = |cast| {
        let field = move |it: Vec<_>| Lineup::new(&setup.stage, &setup.pool, cast, &it).unwrap();
        steps(cast, limits).into_iter().map(field)
    };
    casts.iter().flat_map(sized).collect()
}

fn stock_profile(name: &str) -> &'static Profile {
    &stock::adversaries().entries.iter().find(|it| it.it.profile.name == name).unwrap().it.profile
}

#[test]
fn every_cast_is_as_printed_of_one_theme_and_in_numbers_that_a_table_can_run() {
    let lineups = lineups(&setup(starting(), &[]));
    assert!(lineups.len() > 500);
    for lineup in lineups {
        let entries = &lineup.variant.scenario.encounters[0].adversaries;
        let numbers: Vec<_> = lineup.parts.iter().map(|part| part.numbers).collect();
        assert!(turns(&numbers) <= 6 && heads(&numbers) <= 20, "{:?}", lineup.parts);
        for entry in entries {
            assert_eq!(&entry.profile, stock_profile(&entry.profile.name));
            let is_leader = entry.profile.tags.iter().any(|tag| tag == "role:leader");
            let sizes = if entry.profile.kind == Kind::Minion { 2..=6 } else { 1..=1 };
            assert!(sizes.contains(&entry.size) && (entry.count == 1 || !is_leader), "{entry:?}");
        }
        let is_faction = |tag: &&String| !tag.contains(':');
        for (a, b) in entries.iter().flat_map(|a| entries.iter().map(move |b| (a, b))) {
            let mut factions = a.profile.tags.iter().filter(is_faction);
            assert!(factions.any(|tag| b.profile.tags.contains(tag)), "{:?}", lineup.parts);
        }
    }
}

#[test]
fn every_cast_has_what_is_pinned() {
    let lineups = lineups(&setup(starting(), &["rancor", "Hutt boss"]));
    assert!(lineups.iter().any(|lineup| lineup.parts.len() == 3));
    for lineup in lineups {
        let count = |name| lineup.parts.iter().filter(|part| part.name == name).count();
        assert_eq!([count("Rancor"), count("Hutt boss")], [1, 1]);
    }
}

#[test]
fn every_ship_is_fielded_as_it_is_listed_with_one_pilot() {
    let dogfight = Scenario::from_toml(&example("dogfight").unwrap().standalone()).unwrap();
    let lineups = lineups(&setup(dogfight, &[]));
    assert!(lineups.iter().flat_map(|it| &it.parts).any(|part| part.gunners.is_some()));
    for Lineup { variant, parts, .. } in lineups {
        let mut fielded = craft(&variant.scenario, &variant.scenario.encounters[0]);
        fielded.retain(|it| it.side == Side::Adversaries);
        let numbers: Vec<_> = parts.iter().map(|part| part.numbers).collect();
        assert_eq!(fielded.iter().map(|it| it.ships).sum::<u16>(), heads(&numbers), "{parts:?}");
        for ship in fielded {
            assert_eq!(ship.crew.iter().filter(|it| it.1 == Seat::Pilot).count(), 1);
            assert!(!ship.vehicle.planetary);
        }
    }
}

#[test]
fn every_stock_adversary_has_a_faction_a_place_and_a_role() {
    for Profile { name, tags, .. } in stock::adversaries().entries.iter().map(|it| &it.it.profile) {
        let has = |start| tags.iter().any(|tag| tag.starts_with(start));
        assert!(!tags[0].contains(':') && has("location:") && has("role:"), "{name}");
    }
}

#[derive(Default)]
struct Counter {
    expected: AtomicU64,
    played: AtomicU64,
    stops: bool,
}

impl Watch for Counter {
    fn expect(&self, fights: u64) {
        self.expected.fetch_add(fights, Ordering::Relaxed);
    }

    fn played(&self, fights: u64) {
        self.played.fetch_add(fights, Ordering::Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.stops && self.played.load(Ordering::Relaxed) > 0
    }
}

#[test]
fn a_watcher_hears_of_every_fight_and_can_stop_it() {
    let request = Request {
        target: Difficulty::Average,
        tags: vec!["desert raider".into()],
        with: Vec::new(),
        lineups: 1,
    };
    let setup = || BuildSetup::new(starting(), None, request.clone()).unwrap();
    let (sampling, watch) = (Sampling { seed: 1, fights: Some(1) }, Counter::default());
    let build = setup().play(sampling, &watch).unwrap();
    let played = watch.played.into_inner();
    assert!(played >= build.search_fights + 2000 && played <= watch.expected.into_inner());
    assert_eq!(
        setup().play(sampling, &Counter { stops: true, ..Counter::default() }),
        Err(Cancelled)
    );
}
