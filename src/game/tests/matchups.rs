//! `matchups` against a count of every way that the dice can fall.

use super::bench::{scenario, stock};
use crate::game::{Matchup, matchups};
use crate::plan::Plan;

/// The faces of each die as they are printed, in the letters of a script.
fn faces(die: char) -> &'static str {
    match die {
        'b' => "- - s sa aa a",
        'g' => "- s s ss a a sa aa",
        'y' => "- s s ss ss a sa sa sa aa aa !",
        'k' => "- - f f t t",
        'p' => "- f ff t t t tt ft",
        _ => "- f f ff ff t t ft ft tt tt x",
    }
}

/// Net successes, net Advantage and Triumphs of every fall of `pool`, all equally likely.
fn falls(pool: &str) -> Vec<[i32; 3]> {
    pool.chars().fold(vec![[0; 3]], |falls, die| {
        let with = |face: &str| {
            let count = |any: &str| face.matches(|letter| any.contains(letter)).count() as i32;
            let adds = [count("s!") - count("fx"), count("a") - count("t"), count("!")];
            falls.iter().map(move |fall: &[i32; 3]| [0, 1, 2].map(|at| fall[at] + adds[at]))
        };
        faces(die).split(' ').flat_map(with).collect()
    })
}

fn of_hero(changes: &str) -> Vec<Matchup> {
    let changes: Vec<_> = changes.split(';').collect();
    let all = matchups(&Plan::plain(&scenario(&stock("Hero Ally v Foe"), &changes)).game);
    all.into_iter().filter(|matchup| matchup.attacker == "Hero").collect()
}

#[test]
fn the_odds_are_those_of_counting() {
    // The changes; then the pool, base damage less soak, the crit rating and automatic Advantage.
    for (changes, pool, past_soak, crit, automatic) in [
        ("Hero.Gun.crit=2", "ggp", 4, 2, 0),
        ("Hero.skills.Ranged (Light)=1", "ygp", 4, 0, 0),
        ("Hero.skills.Ranged (Light)=2; Hero.Gun.crit=3; Foe.soak=7", "yyp", -1, 3, 0),
        ("Hero.Gun.crit=1; Foe.soak=8; Hero.Gun.Pierce=2; Hero.Gun.Accurate=1", "ggbp", 0, 1, 0),
        ("Hero.Gun.Breach=1; Foe.soak=9; Foe.talents.Adversary=1", "ggr", 6, 0, 0),
        ("Hero.Gun.crit=2; Hero.Gun.Superior=1; Foe.ranged_defense=1", "ggpk", 5, 2, 1),
        ("Hero.talents.Point Blank=2; Foe.talents.Dodge=2", "ggp", 6, 0, 0),
        ("Hero.Gun.damaged=minor", "ggpk", 4, 0, 0),
        // The ally in the same engagement is not counted.
        ("range=engaged", "ggpp", 4, 0, 0),
    ] {
        let (found, falls) = (of_hero(changes).remove(0), falls(pool));
        let mut sums = [0; 3];
        for &[successes, advantage, triumphs] in falls.iter().filter(|fall| fall[0] > 0) {
            let wounds = (past_soak + successes).max(0);
            let crits = crit > 0 && wounds > 0 && (advantage + automatic >= crit || triumphs > 0);
            sums = [sums[0] + 1, sums[1] + wounds, sums[2] + i32::from(crits)];
        }
        assert_eq!(found.pool.to_string(), pool, "{changes}");
        for (found, sum) in [found.p_hit, found.mean_damage, found.p_crit].into_iter().zip(sums) {
            let expected = f64::from(sum) / falls.len() as f64;
            assert!((found - expected).abs() < 1e-12, "{changes}: {found}, not {expected}");
        }
    }
}

#[test]
fn only_weapons_that_reach_are_listed() {
    for (changes, weapons) in [
        ("range=engaged", &["Gun", "Blade"][..]),
        ("range=short", &["Gun"]),
        ("range=long; Hero.Gun.range=medium", &[]),
    ] {
        let listed: Vec<_> = of_hero(changes).into_iter().map(|matchup| matchup.weapon).collect();
        assert_eq!(listed, weapons, "{changes}");
    }
}

#[test]
fn whoever_starts_engaged_is_matched_so_with_each_enemy_in_that_place() {
    let scenario = scenario(&stock("Hero v Foe Rival"), &["Hero.start.range=engaged"]);
    let all = matchups(&Plan::plain(&scenario).game);
    let blows = all.iter().filter(|it| it.attacker == "Hero" && it.weapon == "Blade");
    assert_eq!(blows.map(|it| &it.target).collect::<Vec<_>>(), ["Foe", "Rival"]);
}
