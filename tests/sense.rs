//! Kinds of senseless play that have been found, each as a small fight.

use longodds::{Figure, Scenario, Simulation};

/// In points. The fights measure a difference to within about one.
const MOST_COST: f64 = 3.0;

fn chance(text: &str, changes: &[(&str, &str)], figure: Figure) -> f64 {
    let mut scenario = Scenario::from_toml(text).unwrap();
    changes.iter().for_each(|(path, value)| scenario.set(path, value).unwrap());
    100.0 * Simulation::new().fights(10_000).run(&scenario).unwrap().estimate(figure).value
}

fn assert_costs_little(text: &str, addition: (&str, &str), wins: Figure) {
    let (before, after) = (chance(text, &[], wins), chance(text, &[addition], wins));
    assert!((5.0..95.0).contains(&before), "a lopsided fight would show nothing: {before}");
    assert!(after > before - MOST_COST, "{addition:?}: from {before} to {after}");
}

const STREET: &str = "range = 'long'\nparty = 'starting'
adversaries = [{ name = 'Street tough', size = 4, count = 5 }]";

#[test]
fn a_rifle_does_not_keep_a_brawler_from_closing() {
    assert_costs_little(STREET, ("Bruiser.weapons.Blaster rifle", "true"), Figure::PartyWin);
}

#[test]
fn nor_does_a_gun_that_cannot_hurt() {
    let toy = "{ skill = 'Ranged (Light)', damage = 1, range = 'extreme' }";
    assert_costs_little(STREET, ("Smuggler.weapons.Toy", toy), Figure::PartyWin);
}

#[test]
fn a_longer_gun_does_not_send_its_owner_past_the_enemy_at_hand() {
    let text = "range = 'long'\nparty = 'starting'
        [[adversaries]]
        name = 'Foe'
        kind = 'rival'
        count = 5
        soak = 3
        wounds = 12
        weapons = [{ name = 'Scattergun', skill = 'Ranged (Light)', damage = 11, crit = 2, range = 'short' }]
        [[adversaries]]
        name = 'Street tough'
        size = 3";
    assert_costs_little(text, ("Foe.weapons.Blaster rifle", "true"), Figure::PartyLoss);
}

#[test]
fn dodge_does_not_take_the_strain_that_reflect_needs() {
    let text = "range = 'medium'\nparty = 'starting'
        [[adversaries]]
        name = 'Foe'
        kind = 'nemesis'
        brawn = 3
        soak = 4
        wounds = 16
        strain = 18
        skills.Lightsaber = 4
        talents = ['Adversary 3', 'Parry 3', 'Reflect 4']
        weapons = [{ name = 'Blade', skill = 'Lightsaber', damage = 9, crit = 2, range = 'engaged', qualities = ['Breach 1'] }]";
    assert_costs_little(text, ("Foe.talents.Dodge", "1"), Figure::PartyLoss);
}

#[test]
fn those_who_keep_a_range_still_fire_at_an_enemy_who_will_not_stay_there() {
    // Two missiles wreck this walker, so a party that fires them wins more often than not.
    for band in ["engaged", "extreme"] {
        let moving = [("play.adversaries.range", band)];
        let wins = chance(include_str!("../scenarios/walker.toml"), &moving, Figure::PartyWin);
        assert!(wins > 50.0, "{band}: {wins}");
    }
}

#[test]
fn the_first_to_move_does_not_walk_into_reach() {
    let text = "range = 'long'\nparty = 'starting'\nadversaries = [{ name = 'Foe', from = 'Gamorrean guard', count = 4 }]";
    assert_costs_little(text, ("Foe.skills.Vigilance", "4"), Figure::PartyLoss);
}

#[test]
fn burn_does_not_take_the_place_of_auto_fire() {
    let text = "range = 'short'\nparty = 'starting'\nadversaries = [{ name = 'Foe', from = 'Stormtrooper sergeant', count = 3 }]";
    assert_costs_little(text, ("Foe.Heavy blaster rifle.Burn", "1"), Figure::PartyLoss);
}

#[test]
fn an_ordinary_game_master_does_not_go_for_kills_unless_told_to() {
    let text = "range = 'engaged'\nparty = 'veteran'\nset.party.wounds = 25
        [[adversaries]]
        name = 'Reaper'
        kind = 'nemesis'
        brawn = 5
        soak = 9
        wounds = 40
        strain = 20
        skills.Melee = 5
        talents = ['Adversary 3', 'Lethal Blows 3']
        weapons = [{ name = 'Scythe', skill = 'Melee', damage = 10, crit = 1, range = 'engaged', qualities = ['Vicious 2'] }]";
    assert!(chance(text, &[], Figure::AnyPcDead) < 10.0);
    assert!(chance(text, &[("play.adversaries.lethal", "true")], Figure::AnyPcDead) > 10.0);
}

#[test]
fn ruthless_adversaries_go_for_whoever_is_to_be_protected() {
    let text = include_str!("../scenarios/hold-out.toml");
    let ruthless = ("tactics.adversaries", "ruthless");
    let ordered =
        chance(text, &[ruthless, ("play.adversaries.target", "weakest")], Figure::PartyLoss);
    assert!(chance(text, &[ruthless], Figure::PartyLoss) > ordered - MOST_COST);
}

#[test]
fn a_side_that_is_losing_does_not_stall() {
    let text =
        "range = 'long'\nparty = 'seasoned'\nadversaries = [{ name = 'Stormtrooper', size = 3 }]";
    assert!(chance(text, &[("tactics", "ruthless")], Figure::Draw) < 1.0);
}
