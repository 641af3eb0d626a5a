//! Talents, abilities and Force powers. Most are rulings: the gun does 6 and the blade 3, against
//! soak 2. In `own`, a scenario defines them, and `plays` shows that the tactics use them.

use super::bench::{Bench, scenario, stock};
use super::script::hold;
use crate::dice::Dice;
use crate::game::event::Occasion;
use crate::rules::Skill::{self, *};
use crate::rules::talent::builtin::chapters;

const TOPICS: [&str; 19] = [
    "adversaries",
    "attachments",
    "attack",
    "beasts",
    "commanders",
    "creatures",
    "damage",
    "defence",
    "dice",
    "healing",
    "helping",
    "hindering",
    "leading",
    "movement",
    "own",
    "poisons",
    "readiness",
    "species",
    "staying_up",
];

#[test]
fn the_rulings_hold() {
    let fails =
        |topic: &&str| std::panic::catch_unwind(|| hold(&format!("talents/{topic}"))).is_err();
    assert_eq!(TOPICS.into_iter().filter(fails).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_built_in_talent_has_a_ruling() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/tests/rulings/talents");
    let files = TOPICS
        .iter()
        .chain(&["crews"])
        .map(|topic| std::fs::read_to_string(format!("{folder}/{topic}.txt")).unwrap());
    let tests = files.collect::<String>()
        + include_str!("talents.rs")
        + include_str!("vehicles/talents.rs")
        + include_str!("rulings/chases.txt");
    let is_given = |name: &&str| {
        let listed = ["'", " 1'", " 2'"].map(|end| format!("'{name}{end}"));
        [format!("talents.{name}="), format!("\"{name}\"")]
            .iter()
            .chain(&listed)
            .any(|way| tests.contains(way))
    };
    // The Force's have rulings of their own.
    let talents: Vec<_> = chapters().into_iter().flat_map(|chapter| chapter.talents).collect();
    let lacking: Vec<_> =
        talents.iter().map(|talent| &*talent.name).filter(|name| !is_given(name)).collect();
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn a_name_that_is_no_talent_is_pointed_out() {
    let scenario = scenario(&stock("Hero v Foe"), &["talents.Mine={includes='Dodj'}"]);
    assert!(scenario.notes().iter().any(|note| note.contains("\"Dodj\", which is not a played")));
}

#[test]
fn recovering_after_an_encounter() {
    for (talent, rest, hurt, dice, after) in [
        ("Rapid Recovery", "nights=0", "9 strain", "s", "Hero strain is 6"),
        ("Bacta Specialist", "bacta_hours=4", "9 wounds", "", "Hero wounds is 3"),
        ("Regeneration", "nights=2", "9 wounds", "", "Hero wounds is 5"),
    ] {
        let (talent, rest) = (format!("Hero.talents.{talent}=2"), format!("recovery.{rest}"));
        let mut bench =
            Bench::changed(&stock("Hero v Foe"), &[&talent, &rest, "recovery.first_aid=false"]);
        bench.play_out(&format!("Hero takes {hurt}")).dice(dice).recover();
        bench.play_out(after);
    }
}

fn with(talent: &str) -> Bench {
    Bench::changed(
        &stock("Hero v Foe"),
        &["tactics.party=typical", &format!("Hero.talents.{talent}=2")],
    )
}

/// Hero's net successes and Advantage on an Average check with three Setback.
fn check(bench: &mut Bench, skill: Skill, dice: &str) -> (i16, i16) {
    let hero = bench.id("Hero");
    bench.dice(dice).observer.clear();
    let rolled = bench.check(hero, Occasion::Action, skill, Dice::difficulty(2) + Dice::setback(3));
    (rolled.success, rolled.advantage)
}

#[test]
fn dice_and_symbols_go_to_the_right_skills() {
    /// A talent, its skills, the pool that it makes, and the successes and Advantage that it adds.
    type Row<'a> = (&'a str, &'a [Skill], &'a str, (i16, i16));
    let table: [Row; 22] = [
        ("Command", &[Leadership], "ggbbppkkk", (0, 0)),
        ("Stalker", &[Coordination], "ggbbppkkk", (0, 0)),
        ("Physical Training", &[Athletics, Resilience], "ggbbppkkk", (0, 0)),
        ("Uncanny Senses", &[Perception], "ggbbppkkk", (0, 0)),
        ("Sense Emotions", &[Coercion], "ggbppkkk", (0, 0)),
        ("Keen Senses", &[Perception], "ggbppkkk", (0, 0)),
        ("Keen Senses (Genesys)", &[Perception], "ggppk", (0, 0)),
        ("Uncanny Senses (Genesys)", &[Perception, Vigilance], "ggbppkkk", (0, 0)),
        ("Enhanced Senses", &[Perception], "ggppkkk", (0, 1)),
        ("Resilient Metabolism", &[Resilience], "ggppkkk", (1, 0)),
        ("Intimidating Countenance", &[Coercion], "ggppkkk", (0, 2)),
        ("Commanding Presence", &[Leadership, Cool], "ggppk", (0, 0)),
        ("Kill with Kindness", &[Leadership], "ggppk", (0, 0)),
        ("Plausible Deniability", &[Coercion], "ggppk", (0, 0)),
        ("Gearhead", &[Mechanics], "ggppk", (0, 0)),
        ("Galaxy Mapper", &[Astrogation], "ggppk", (0, 0)),
        ("Keen Eyed", &[Perception, Vigilance], "ggppk", (0, 0)),
        ("Outdoorsman", &[Athletics, Coordination], "ggppk", (0, 0)),
        ("Master Doctor", &[Medicine], "ggpkkk", (0, 0)),
        ("Master Leader", &[Leadership], "ggpkkk", (0, 0)),
        ("Master Artisan", &[Mechanics], "ggpkkk", (0, 0)),
        ("Master Slicer", &[Computers], "ggpkkk", (0, 0)),
    ];
    for (talent, skills, pool, symbols) in table {
        let mut bench = with(talent);
        assert_eq!(check(&mut bench, Discipline, "-"), (0, 0), "{talent}");
        bench.play_out("pool is ggppkkk");
        for &skill in skills {
            assert_eq!(check(&mut bench, skill, "-"), symbols, "{talent}");
            assert_eq!(bench.read(&["pool"]), pool, "{talent}");
        }
        let strain = if talent.starts_with("Master") { "2" } else { "0" };
        assert_eq!(bench.read(&["Hero", "strain"]), strain, "{talent}");
    }
}

#[test]
fn a_natural_rolls_one_failure_again() {
    for (talent, skill) in [
        ("Natural Leader", Leadership),
        ("Natural Doctor", Medicine),
        ("Natural Enforcer", Coercion),
        ("Natural Hunter", Vigilance),
        ("Natural Negotiator", Cool),
        ("Natural Outdoorsman", Resilience),
        ("Natural Programmer", Computers),
        ("Natural Tinkerer", Mechanics),
    ] {
        let mut bench = with(talent);
        let tries = [(Discipline, "f"), (skill, "s"), (skill, "f ss"), (skill, "f")];
        let successes = tries.map(|(skill, dice)| check(&mut bench, skill, dice).0);
        assert_eq!(successes, [-1, 1, 2, -1], "{talent}");
    }
}
