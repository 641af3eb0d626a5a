//! The Force, the lightsaber forms and signature abilities. Most are rulings, in which the tactics
//! spend the pips.

use super::bench::{scenario, stock};
use super::script::hold;
use crate::dice::{Roller, Seeded};
use crate::game::invariants::{check, check_random_play, for_lineups};
use crate::model::Ranked;
use crate::plan::Plan;
use crate::rules::talent::builtin::force_chapters;

const TOPICS: [&str; 5] = ["powers", "talents", "forms", "signatures", "adversaries"];

#[test]
fn the_rulings_hold() {
    let fails =
        |topic: &&str| std::panic::catch_unwind(|| hold(&format!("force/{topic}"))).is_err();
    assert_eq!(TOPICS.into_iter().filter(fails).collect::<Vec<_>>(), [""; 0]);
}

fn names() -> Vec<String> {
    let tables = force_chapters().into_iter().flat_map(|chapter| chapter.talents);
    let mut names: Vec<_> = tables.map(|table| table.name).collect();
    names.dedup();
    names
}

#[test]
fn each_has_a_ruling() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/tests/rulings/force");
    let read = |topic| std::fs::read_to_string(format!("{folder}/{topic}.txt")).unwrap();
    let rulings = TOPICS.map(read).concat();
    let mut names = names();
    names.retain(|name| !rulings.contains(&format!("talents.{name}=")));
    assert_eq!(names, [""; 0]);
}

#[test]
fn a_bare_power_is_told_what_it_lacks() {
    let notes = |more: &str| {
        let changes = ["Hero.talents.Force Power: Move=1", &format!("Hero.talents.{more}=1")];
        scenario(&stock("Hero v Foe"), &changes).notes().join("\n")
    };
    assert!(notes("Dodge").contains("such as \"Move: Hurl\" or \"Move: Strength\""));
    assert!(!notes("Move: Hurl").contains("only the basic power"));
}

/// Random lineups seldom hold a power together with its upgrades, so these are given runs of the list.
#[test]
fn force_users_keep_to_the_rules() {
    let names = names();
    for_lineups(150, |scenario, seed| {
        let (mut scenario, mut dice) = (scenario.clone(), Seeded::new(seed, 1));
        let foes = scenario.encounters.iter_mut().flat_map(|it| &mut it.adversaries);
        for entry in scenario.party.iter_mut().chain(foes) {
            let runs = [(); 2].map(|()| dice.tiebreak() as usize % names.len());
            let listed = runs.into_iter().flat_map(|first| names.iter().skip(first).take(9));
            let talents = listed.map(String::as_str).chain(["Force Rating"]);
            let talents = talents.map(|name| Ranked { name: name.into(), rank: Some(dice.die(3)) });
            entry.profile.talents.extend(talents);
            for weapon in entry.profile.weapons.iter_mut().filter(|it| it.skill.is_melee()) {
                weapon.skill = crate::rules::Skill::Lightsaber;
            }
        }
        let plan = Plan::plain(&scenario);
        check(&plan);
        check_random_play(&plan, seed);
    });
}
