//! What a game master may decide, whatever the dice said.

use super::bench::{Bench, stock};
use crate::game::{Ruled, Ruling};
use crate::rules::RangeBand;

fn bench() -> Bench {
    Bench::changed(&stock("Hero v Foe Rival"), &["Rival.arrives=3"])
}

fn on_hero(bench: &Bench, what: Ruled, other: &str) -> Ruling {
    Ruling { on: bench.id("Hero"), other: bench.id(other), what }
}

fn dice(boost: u8) -> Ruled {
    Ruled::Dice { boost, setback: 1, upgrades: 0, difficulty_upgrades: 0 }
}

#[test]
fn a_ruling_has_its_effect() {
    let mut bench = bench();
    for (what, then) in [
        (dice(2), "Hero at Foe is ggbbpk"),
        (Ruled::Prone { is: true }, "Hero prone is yes"),
        (Ruled::Prone { is: false }, "Hero prone is no"),
        (Ruled::Staggered { turns: 3 }, "Hero staggered is 3"),
        (Ruled::Staggered { turns: 1 }, "Hero staggered is 1"),
        (Ruled::Staggered { turns: 0 }, "Hero staggered is 0"),
        (Ruled::Immobilised { turns: 2 }, "Hero immobilised is 2"),
        (Ruled::Disoriented { turns: 2 }, "Hero disoriented is 2"),
        (Ruled::Range { band: RangeBand::Long }, "Hero range Foe is long"),
    ] {
        let ruling = on_hero(&bench, what, "Foe");
        assert_eq!(bench.field.obstacle_to(ruling), None, "{what:?}");
        bench.overrule(ruling);
        bench.play_out(then);
    }
}

#[test]
fn a_ruling_adds_ten_dice_of_a_kind_at_most() {
    let bench = bench();
    let obstacle = |boost| bench.field.obstacle_to(on_hero(&bench, dice(boost), "Foe"));
    assert_eq!([10, 11].map(obstacle), [None, Some("that is too many dice")]);
}

#[test]
fn a_range_is_from_someone_else_who_is_there() {
    let (bench, range) = (bench(), Ruled::Range { band: RangeBand::Long });
    let obstacle = |other| bench.field.obstacle_to(on_hero(&bench, range, other));
    assert_eq!(obstacle("Hero"), Some("they are in one place"));
    assert_eq!(obstacle("Rival"), Some("the other is not there"));
}
