use super::exact::Odds;
use super::faces::{FORCE, TRIUMPH};
use super::outlook::Outlook;
use super::pool::HALVES;
use super::scripted::Scripted;
use super::table::DiceTable;
use super::*;

fn pool(letters: &str) -> Pool {
    let count = |letter| letters.matches(letter).count() as u8;
    Pool {
        ability: count('g'),
        proficiency: count('y'),
        boost: count('b'),
        difficulty: count('p'),
        challenge: count('r'),
        setback: count('k'),
        force: 0,
    }
}

/// Pass, pass with two Advantage, any Triumph, any Despair: from enumerating the faces.
const CHECK_VALUES: [(&str, [f64; 4]); 7] = [
    ("gp", [0.343750, 0.0, 0.0, 0.0]),
    ("ggpp", [0.435059, 0.007568, 0.0, 0.0]),
    ("ygpp", [0.501953, 0.011393, 0.083333, 0.0]),
    ("yygpp", [0.700412, 0.099040, 0.159722, 0.0]),
    ("yygbppk", [0.684546, 0.158398, 0.159722, 0.0]),
    ("yygrp", [0.638202, 0.088415, 0.159722, 0.083333]),
    ("yyyggrrp", [0.736030, 0.234903, 0.229745, 0.159722]),
];

const QUESTIONS: [fn(Symbols) -> bool; 4] =
    [|s| s.passed(), |s| s.passed() && s.advantage >= 2, |s| s.triumph > 0, |s| s.despair > 0];

#[test]
fn exact_odds_match_the_check_values() {
    for (letters, expected) in CHECK_VALUES {
        let odds = Odds::of(pool(letters));
        for (question, expected) in QUESTIONS.into_iter().zip(expected) {
            assert!((odds.chance(question) - expected).abs() < 6e-7, "{letters}");
        }
    }
}

#[test]
fn the_outlook_matches_the_check_values() {
    for (letters, [pass, with_two, ..]) in CHECK_VALUES {
        let outlook = Outlook::of(pool(letters));
        let two = outlook.over_advantage(|advantage| f32::from(advantage >= 2));
        assert!((f64::from(outlook.pass()) - pass).abs() < 1e-5, "{letters}");
        assert!((f64::from(two) - with_two).abs() < 1e-5, "{letters}");
    }
}

#[test]
fn tables_and_single_dice_both_roll_the_exact_odds() {
    const ROLLS: u32 = 60_000;
    let too_large_for_a_table = "yyyyyyyygggbbbrrrrrrrrpppkkk";
    for letters in
        CHECK_VALUES.map(|(letters, _)| letters).into_iter().chain([too_large_for_a_table])
    {
        let (pool, mut seeded) = (pool(letters), Seeded::new(1, 0));
        let tabled: Vec<_> = (0..ROLLS).map(|_| seeded.roll(pool.into())).collect();
        let single: Vec<_> = (0..ROLLS)
            .map(|_| seeded.roll_each(pool.good()) + seeded.roll_each(pool.bad()))
            .collect();
        let odds = Odds::of(pool);
        for question in QUESTIONS {
            let exact = odds.chance(question);
            let error = (exact * (1.0 - exact) / f64::from(ROLLS)).sqrt();
            for rolls in [&tabled, &single] {
                let seen = rolls.iter().filter(|&&s| question(s)).count() as f64 / f64::from(ROLLS);
                assert!((seen - exact).abs() <= 4.0 * error, "{letters}: {seen} v {exact}");
            }
        }
    }
}

#[test]
fn the_proficiency_die_has_ten_successes_and_eight_advantages() {
    let sum = Die::Proficiency.faces().iter().fold(Symbols::default(), |sum, &face| sum + face);
    assert_eq!((sum.success, sum.advantage, sum.triumph), (10, 8, 1));
}

#[test]
fn the_force_die_has_eight_pips_of_each_side_on_unequal_faces() {
    assert_eq!(FORCE.iter().map(|face| face.light).sum::<u8>(), 8);
    assert_eq!(FORCE.iter().map(|face| face.dark).sum::<u8>(), 8);
    assert_eq!(FORCE.iter().filter(|face| face.dark > 0).count(), 7);
}

#[test]
fn a_triumph_counts_as_a_success_and_is_never_cancelled() {
    let mut dice = Scripted::default();
    dice.push("!sf");
    let rolled = dice.roll(Pool::default().into());
    assert_eq!((rolled.success, rolled.triumph), (1, 1));
    let added = Symbols { success: 2, ..Symbols::default() } + TRIUMPH;
    assert_eq!((added.success, added.triumph), (3, 1));
}

#[test]
fn skill_dice_come_from_the_higher_and_upgrade_by_the_lower() {
    assert_eq!(Dice::skill(3, 0).pool(), pool("ggg"));
    assert_eq!(Dice::skill(3, 2).pool(), pool("yyg"));
    assert_eq!(Dice::skill(3, 5).pool(), pool("yyygg"));
    assert_eq!(Dice::opposed(2, 3).pool(), pool("rrp"));
}

#[test]
fn spare_upgrades_add_a_die_and_then_convert_it() {
    assert_eq!(pool("p").upgrade_difficulty(2), pool("rp"));
    assert_eq!(pool("pp").upgrade_difficulty(3), pool("rrp"));
    assert_eq!(pool("pp").upgrade_difficulty(4), pool("rrr"));
    assert_eq!(pool("p").upgrade_difficulty(4).downgrade_difficulty(4), pool("ppp"));
    assert_eq!(pool("y").upgrade(1).downgrade(3), pool("gg"));
}

#[test]
fn increases_come_before_upgrades_in_any_order() {
    let dice = Dice::difficulty(1) + Dice::difficulty_upgrades(2) + Dice::difficulty(1);
    assert_eq!(dice.pool(), pool("rr"));
}

#[test]
fn a_dies_strength_is_its_successes_in_eight_rolls() {
    for (die, letters) in [(Die::Boost, "bb"), (Die::Ability, "gg"), (Die::Proficiency, "yy")] {
        let successes: i16 = die.faces().iter().map(|face| face.success).sum();
        let each = (8.0 * f64::from(successes) / die.faces().len() as f64).round();
        assert_eq!(f64::from(pool(letters).strength()), 2.0 * each, "{letters}");
    }
}

#[test]
fn only_the_kind_that_has_too_many_dice_is_capped() {
    let with_boost = |count| Dice::skill(3, 2) + Dice::difficulty(2) + Dice::boost(count);
    assert_eq!(with_boost(Dice::MOST + 1).capped(), with_boost(Dice::MOST));
}

#[test]
fn neighbouring_fights_and_seeds_are_unrelated() {
    const PAIRS: u64 = 100_000;
    let low = |seed, fight| Seeded::new(seed, fight).die(2) == 1;
    for (seeds, fights) in [(0, 1), (1, 0), (1, 1)] {
        let agreeing = (0..PAIRS).filter(|&n| low(7, n) == low(7 + seeds, n + fights)).count();
        assert!(agreeing.abs_diff(PAIRS as usize / 2) < 640, "{agreeing}");
    }
}

#[test]
fn unlike_dice_never_share_a_table() {
    let mut seen = [vec![false; HALVES], vec![false; HALVES]];
    for counts in 0..1u16 << 12 {
        let [plain, better, small, upgrades] =
            [0, 3, 6, 9].map(|shift| (counts >> shift & 7) as u8);
        let good = Pool { ability: plain, proficiency: better, boost: small, ..Pool::default() };
        let pool = Pool { difficulty: plain, challenge: better, setback: small, ..good };
        let dice =
            Dice::from(pool) + Dice::upgrades(upgrades) + Dice::difficulty_upgrades(upgrades);
        for (seen, half) in seen.iter_mut().zip(dice.halves().unwrap()) {
            assert!(!std::mem::replace(&mut seen[half], true), "{dice:?}");
        }
    }
    assert_eq!(Dice::setback(8).halves(), None);
}

#[test]
fn a_draw_gives_the_row_that_a_plain_search_finds() {
    // The second has more rows than a guide reaches.
    for letters in ["yyg", "yyyyyggggbbb"] {
        let table = DiceTable::of(pool(letters).good()).unwrap();
        let mut seeded = Seeded::new(1, 0);
        for draw in (0..20_000).map(|_| seeded.tiebreak()).chain([0, u32::MAX]) {
            assert_eq!(table.roll(draw), table.search(draw).symbols(), "{letters} {draw}");
        }
    }
}

#[test]
fn a_simple_check_rolls_as_any_other() {
    let dice = Dice::skill(4, 2);
    for fight in 0..200 {
        assert_eq!(Seeded::new(1, fight).roll_simple(dice), Seeded::new(1, fight).roll(dice));
    }
}
