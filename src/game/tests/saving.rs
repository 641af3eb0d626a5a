//! A fight that is saved and loaded again is the same fight.

use super::bench::{Bench, scenario, stock};
use super::vehicles::SPACE;
use crate::dice::Seeded;
use crate::game::Fight;
use crate::game::invariants::for_lineups;
use crate::game::invariants::lineup::Lineups;
use crate::game::invariants::saving::{assert_same, play_on, settled};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::players::{Random, Tactician};

/// Saves one fight at three of its turns. `$player` makes a player for a plan.
macro_rules! save_and_load {
    ($scenario:ident, $seed:ident, |$plan:pat_param| $player:expr) => {{
        let plan = Plan::plain($scenario);
        let $plan = &plan;
        let mut fight = Fight::new(&plan.game, $player, Seeded::new($seed, 0), Vec::new());
        fight.start();
        // Every lineup has its own stride, so that early and late turns alike are met.
        let stride = 1 + $seed % 12;
        for _ in 0..3 {
            let ended = (0..stride).find_map(|_| fight.play_next_turn());
            if ended.is_some() || fight.advance_in_day().is_break() {
                break;
            }
            let text = fight.save($scenario).to_toml();
            let saved =
                Scenario::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            let plan = Plan::plain(&saved);
            let $plan = &plan;
            let mut loaded = Fight::new(&plan.game, $player, Seeded::new(0, 0), Vec::new());
            loaded.start();
            assert_same(&settled(&fight), &settled(&loaded), &format!("{text}\nthe state differs"));
            assert_eq!(loaded.save(&saved).to_toml(), text, "it is saved differently");
            assert_same(&play_on(fight.clone()), &play_on(loaded), "the fight differs");
        }
    }};
}

/// The lineup as a file gives it, if it is a valid one.
fn as_read(scenario: &Scenario) -> Option<Scenario> {
    Scenario::from_toml(&Scenario { name: "Lineup".into(), ..scenario.clone() }.to_toml()).ok()
}

#[test]
fn a_fight_by_the_tactics_is_the_same_once_saved_and_loaded() {
    for_lineups(150, |scenario, seed| {
        let Some(scenario) = &as_read(scenario) else { return };
        save_and_load!(scenario, seed, |plan| Tactician::new(&plan.briefings));
    });
}

/// Each once went wrong: a group with every member removed, and squads whose leader or minions were
/// lost before they took the field.
#[test]
fn so_are_some_rare_fights() {
    for seed in [338, 350, 742, 963, 1180, 1435, 1978, 2009, 2024] {
        let scenario = &as_read(&Lineups(Seeded::new(seed, 0)).scenario()).unwrap();
        save_and_load!(scenario, seed, |plan| Tactician::new(&plan.briefings));
        save_and_load!(scenario, seed, |_| Random);
    }
}

#[test]
fn so_is_a_fight_of_random_choices() {
    for_lineups(100, |scenario, seed| {
        let Some(scenario) = &as_read(scenario) else { return };
        save_and_load!(scenario, seed, |_| Random);
    });
}

/// What is saved of `toml` with `changes`, once `script` has been played. It must be fit to load.
fn saved(toml: &str, changes: &[&str], script: &str) -> Scenario {
    let saved = Bench::changed(toml, changes).play_out(script).save(&scenario(toml, changes));
    scenario(&saved.to_toml(), &[])
}

#[test]
fn cover_is_saved_under_its_own_key_unless_an_encounter_is_to_come() {
    let in_cover =
        |cast| saved(&stock(cast), &[], "start; Hero makes cover").party[0].start.in_cover;
    assert_eq!(["Hero v Foe", "Hero v Foe then Rival"].map(in_cover), [true, false]);
}

#[test]
fn a_condition_for_the_whole_encounter_is_saved_with_no_injury_behind_it() {
    let saved = saved(&stock("Hero v Foe"), &["Hero.start.staggered=encounter"], "start");
    assert_eq!(saved.get("Hero.start.staggered").unwrap(), "encounter");
    assert_eq!(saved.party[0].start.disoriented, None);
}

#[test]
fn a_crews_starting_range_is_kept_for_one_of_it_who_is_still_to_come() {
    let range = |arrives| {
        let saved = saved(SPACE, &["Pilot.start.range=long", arrives], "start");
        saved.get("Pilot.start.range").unwrap()
    };
    assert_eq!(["Mech.arrives=3", "Ace.arrives=3"].map(range), ["long", "none"]);
}

/// The party is aboard its ship, and then on foot against someone who is aboard another.
const DAY: &str = r#"
range = "long"
initiative = "party-first"
tactics = "basic"
destiny = "none"
recovery = { breather = false, first_aid = false }
party = [
  { name = "Hero", soak = 2, wounds = 12, strain = 12 },
  { name = "Ally", seat = "gunner", soak = 2, wounds = 12, strain = 12 },
]
vehicles = [
  { name = "Ship", silhouette = 3, speed = 3, armor = 1, hull = 10, system_strain = 10 },
  { name = "Raider", silhouette = 3, speed = 3, armor = 1, hull = 10, system_strain = 10 },
]

[[encounters]]
aboard = "Ship"
adversaries = [{ name = "Foe", kind = "rival", soak = 2, wounds = 12 }]

[[encounters]]
adversaries = [{ name = "Rival", kind = "rival", aboard = "Raider", soak = 2, wounds = 12 }]
"#;

#[test]
fn a_seat_is_dropped_with_the_last_encounter_aboard() {
    assert_eq!(saved(DAY, &[], "onward; round").party[1].seat, None);
}

#[test]
fn a_parked_vehicle_is_saved_with_no_speed_and_no_facing() {
    let chase = r#"
        [[encounters]]
        aboard = "Ship"
        chase.quarry = "party"
        adversaries = [{ name = "Hunter", kind = "rival", aboard = "Raider", soak = 2, wounds = 9 }]"#;
    let saved = saved(&format!("{DAY}{chase}"), &[], "onward; round");
    let start = &saved.vehicles[0].start;
    assert_eq!((start.speed, start.facing), (None, Default::default()));
}

#[test]
fn a_reload_that_was_used_is_gone_in_the_next_scenario() {
    let (toml, changes) = (stock("Hero v Foe"), ["Hero.reloads=2"]);
    let mut next = scenario(&toml, &changes);
    Bench::changed(&toml, &changes)
        .play_out("Hero attacks Foe: x; Hero suffers empty; Hero makes draw Gun")
        .carry_into(&mut next);
    assert_eq!(next.party[0].start.reloads, Some(1));
}
