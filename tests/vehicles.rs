//! Vehicles against calculations made here from the faces of the dice, and crews against each other.

mod common;

use std::collections::BTreeMap;

use common::{Desk, Row, source};

/// Each face's net successes and net Advantage. A Triumph is told apart only by [`TRIUMPH`].
type Die = &'static [(i32, i32)];
#[rustfmt::skip]
const DICE: [(&str, Die); 4] = [
    ("ability", &[(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)]),
    ("proficiency", &[(0, 0), (1, 0), (1, 0), (2, 0), (2, 0), (0, 1), (1, 1), (1, 1), (1, 1), (0, 2), (0, 2), (1, TRIUMPH)]),
    ("difficulty", &[(0, 0), (-1, 0), (-2, 0), (0, -1), (0, -1), (0, -1), (0, -2), (-1, -1)]),
    ("setback", &[(0, 0), (0, 0), (-1, 0), (-1, 0), (0, -1), (0, -1)]),
];
/// A Triumph pays for any critical, as this much Advantage would.
const TRIUMPH: i32 = 100;

/// The chance of each net result of so many of each of [`DICE`].
fn results(pool: [i32; 4]) -> BTreeMap<(i32, i32), f64> {
    let dice = DICE.iter().zip(pool).flat_map(|(&(_, die), count)| (0..count).map(move |_| die));
    dice.fold(BTreeMap::from([((0, 0), 1.0)]), |before, die| {
        let mut after = BTreeMap::new();
        for ((successes, advantage), chance) in before {
            for face in die {
                *after.entry((successes + face.0, advantage + face.1)).or_default() +=
                    chance / die.len() as f64;
            }
        }
        after
    })
}

/// Checks a line of `matchups` against `pool`, a hit of which does `dealt` and crits for 3 Advantage.
fn agree(found: &serde_json::Value, pool: [i32; 4], dealt: impl Fn(i32) -> i32) {
    for ((die, _), count) in DICE.iter().zip(pool) {
        assert_eq!(found["pool"][die], count, "{die} dice in {found}");
    }
    let mut exact = [("p_hit", 0.0), ("mean_damage", 0.0), ("p_crit", 0.0)];
    for ((successes, advantage), chance) in results(pool).into_iter().filter(|hit| hit.0.0 > 0) {
        exact[0].1 += chance;
        exact[1].1 += chance * f64::from(dealt(successes));
        exact[2].1 += chance * f64::from(dealt(successes) > 0 && advantage >= 3);
    }
    for (figure, exact) in exact {
        assert!((found[figure].as_f64().unwrap() - exact).abs() < 1e-5, "{exact} for {found}");
    }
}

/// A pilot with Agility 3 and Gunnery 1, alone in a craft that has `profile` and the same name + "s".
fn flier(side: &str, name: &str, profile: &str, weapon: &str) -> String {
    format!(
        "[[{side}]]\nname = '{name}'\nkind = 'pc'\naboard = '{name}s'\nagility = 3\nsoak = 2\n\
         wounds = 12\nstrain = 12\nskills = {{ Gunnery = 1 }}\n\
         [[vehicles]]\nname = '{name}s'\nspeed = 3\nsystem_strain = 10\n{profile}\n\
         weapons = [{{ name = 'Gun', skill = 'Gunnery', range = 'close', {weapon} }}]\n"
    )
}

fn matchups(toml: &str) -> Vec<serde_json::Value> {
    let desk = Desk::new();
    desk.write("fight.toml", toml);
    desk.run("matchups fight.toml --json").json().as_array().unwrap().clone()
}

/// The rules' table of difficulty by the attacker's silhouette less the target's.
fn difficulty(larger_by: i32) -> i32 {
    [1, 2, 2, 2, 3, 4, 5][(larger_by.clamp(-2, 4) + 2) as usize]
}

#[test]
fn matchups_agree_across_silhouettes() {
    let mut toml = String::from("scale = 'planetary'\nrange = 'close'\n");
    for (side, letter) in [("party", 'P'), ("adversaries", 'A')] {
        for size in 1..=8 {
            let profile =
                format!("silhouette = {size}\narmor = {size}\nhull = 50\ndefense = {}", size % 3);
            let weapon = format!("damage = 4, crit = 3, qualities = ['Breach {}']", size / 3 + 1);
            toml += &flier(side, &format!("{letter}{size}"), &profile, &weapon);
        }
    }
    let lines = matchups(&toml);
    assert_eq!(lines.len(), 2 * 8 * 8);
    for line in lines {
        let [own, theirs] = ["attacker", "target"]
            .map(|name| line[name].as_str().unwrap()[1..2].parse::<i32>().unwrap());
        let armour = (theirs - (own / 3 + 1)).max(0);
        agree(&line, [2, 1, difficulty(own - theirs), theirs % 3], |s| (4 + s - armour).max(0));
    }
}

#[test]
fn matchups_agree_across_the_two_scales() {
    for (size, armour, scale) in [(2, 0, 10), (3, 1, 10), (4, 3, 10), (5, 4, 5)] {
        let on_foot = format!(
            "range = 'long'\n[rules]\nvehicle_scale = {scale}\n[[party]]\nname = 'Soldier'\n\
             soak = 4\nwounds = 12\nstrain = 12\nranged_defense = 1\nweapons = [{{ name = 'Tube', \
             skill = 'Gunnery', damage = 18, crit = 3, range = 'long', qualities = ['Breach 1'] }}]\n"
        );
        let profile = format!("silhouette = {size}\narmor = {armour}\nhull = 10");
        let lines = matchups(
            &(on_foot + &flier("adversaries", "Driver", &profile, "damage = 3, crit = 3")),
        );
        let [tube, gun] = &lines[..] else { panic!("{lines:?}") };
        // Long range is Hard, and one less against something two sizes larger.
        let stopped = scale * (armour - 1).max(0);
        agree(tube, [2, 0, 3 - i32::from(size >= 3), 0], |s| (18 + s - stopped).max(0) / scale);
        agree(gun, [2, 1, difficulty(size - 1), 1], |s| (3 + s) * scale - 4);
    }
}

fn summary(desk: &Desk, arguments: &str) -> Row {
    desk.run(&format!("run {arguments} --out o"));
    desk.rows("o/summary.csv").remove(0)
}

/// The chance of each amount of hull trauma from `pool`, where a hit does `base` and its successes.
fn trauma(pool: [i32; 4], base: i32) -> Vec<(i32, f64)> {
    let mut chances = BTreeMap::<i32, f64>::new();
    for ((successes, _), chance) in results(pool) {
        *chances.entry(if successes > 0 { base + successes } else { 0 }).or_default() += chance;
    }
    chances.into_iter().collect()
}

/// The party's chance and the mean rounds, when it fires first for `ours` at an enemy of `hull`,
/// who answers with what `theirs` gives for the trauma that it has taken. The party's hull is 10.
fn solve(ours: &[(i32, f64)], hull: i32, theirs: impl Fn(i32) -> Vec<(i32, f64)>) -> [f64; 2] {
    let answers: Vec<_> = (0..=hull).map(theirs).collect();
    let (mut open, mut win, mut rounds) = (BTreeMap::from([((0, 0), 1.0)]), 0.0, 0.0);
    for _ in 0..20 {
        for ((dealt, taken), chance) in std::mem::take(&mut open) {
            rounds += chance;
            for &(hit, p) in ours {
                let Some(answer) = answers.get((dealt + hit) as usize) else {
                    win += chance * p;
                    continue;
                };
                for &(back, q) in answer.iter().filter(|back| taken + back.0 <= 10) {
                    *open.entry((dealt + hit, taken + back)).or_default() += chance * p * q;
                }
            }
        }
    }
    [win, rounds]
}

#[test]
fn a_basic_duel_matches_its_exact_solution() {
    let top =
        "scale = 'planetary'\nrange = 'close'\ntactics = 'basic'\ninitiative = 'party-first'\n";
    let red =
        flier("party", "Red", "silhouette = 3\narmor = 3\nhull = 10\ndefense = 1", "damage = 6");
    let boat = "silhouette = 5\narmor = 4\nhull = 14\ndefense = 2";
    let boat = flier("adversaries", "Blue", boat, "damage = 7");
    let squadron =
        flier("adversaries", "Blue", "silhouette = 3\narmor = 2\nhull = 6", "damage = 6")
            .replace("kind = 'pc'", "kind = 'minion'\nsize = 3")
            .replace("\nstrain = 12\nskills = { Gunnery = 1 }", "\nskills = ['Gunnery']");
    // A squadron has a rank for each ship after the first, and loses one as each 6 is exceeded.
    let ranks = |taken: i32| 2 - (taken - 1).max(0) / 6;
    let fights = [
        (boat, solve(&trauma([2, 1, 1, 2], 2), 14, |_| trauma([2, 1, 3, 1], 4))),
        (
            squadron,
            solve(&trauma([2, 1, 2, 0], 4), 18, |at| trauma([3 - ranks(at), ranks(at), 2, 1], 3)),
        ),
    ];
    let desk = Desk::new();
    for (blue, exact) in fights {
        desk.write("fight.toml", &format!("{top}{red}{blue}"));
        let found = summary(&desk, "fight.toml --fights 20000");
        for (name, exact) in ["party_win", "mean_rounds"].into_iter().zip(exact) {
            // The whole interval is about four standard errors wide.
            let [low, high] = ["low", "high"].map(|end| found.number(&format!("{name}_{end}")));
            assert!((found.number(name) - exact).abs() <= high - low, "{name} {exact}: {found:?}");
        }
    }
}

#[test]
fn better_tactics_win_a_mirror_dogfight() {
    let side = |side: &str, name: &str| {
        format!(
            "[[vehicles]]\nname = '{name} wing'\nfrom = 'X-wing'\n[[{side}]]\nname = '{name}'\n\
             kind = 'pc'\ncount = 2\naboard = '{name} wing'\nagility = 3\nsoak = 3\nwounds = 12\n\
             strain = 13\nskills = {{ Gunnery = 2 }}\n"
        )
    };
    let desk = Desk::new();
    let sides = side("party", "Red") + &side("adversaries", "Blue");
    desk.write("mirror.toml", &format!("scale = 'planetary'\nrange = 'close'\n{sides}"));
    // The better side plays the adversaries, who lose the ties for initiative.
    for (worse, better) in [("basic", "typical"), ("typical", "ruthless")] {
        let tactics = format!("--set tactics.party={worse} --set tactics.adversaries={better}");
        let found = summary(&desk, &format!("mirror.toml --fights 2000 {tactics}"));
        assert!(found.number("party_loss_low") > 0.5, "{better} against {worse}: {found:?}");
    }
}

#[test]
fn groups_splits_a_flight_of_fighters() {
    let desk = Desk::new();
    std::fs::copy(source("scenarios/dogfight.toml"), desk.path("dogfight.toml")).unwrap();
    desk.run("groups dogfight.toml --minions TIEs --total 6 --fights 500 --out o");
    let rows = desk.rows("o/groups.csv");
    let attacks = |split| {
        rows.iter().find(|row| row.text("split") == split).expect(split).number("mean_attacks")
    };
    assert!(attacks("2+2+2") > attacks("6"), "each squadron has one attack a round");
}

#[test]
fn a_tractor_beam_is_told_as_a_hold_and_does_no_harm() {
    let hull = "silhouette = 3\narmor = 0\nhull = 1";
    let beam = |side, name| flier(side, name, hull, "damage = 0, qualities = ['Tractor 2']");
    let sides = beam("party", "Red") + &beam("adversaries", "Blue");
    let desk = Desk::new();
    desk.write(
        "tug.toml",
        &format!("scale = 'planetary'\nrange = 'close'\ntactics = 'basic'\n{sides}"),
    );
    assert!(desk.run("replay tug.toml --fight 0").words().contains("held by a tractor beam"));
    assert_eq!(summary(&desk, "tug.toml --fights 50").number("draw"), 1.0);
}
