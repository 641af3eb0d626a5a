use super::*;
use crate::game::Outcome::{self, Draw, PartyLoss, PartyWin};
use crate::game::record::LeftStanding;
use crate::rules::{BySide, Kind};
use crate::stats::Figure::*;

/// Two PCs, their ally, and an enemy who happens to be a PC too.
fn roster() -> Vec<Member> {
    let sides = [Side::Party, Side::Party, Side::Party, Side::Adversaries];
    let kinds = [Kind::Pc, Kind::Pc, Kind::Rival, Kind::Pc];
    let member = |(side, kind)| Member {
        name: String::new(),
        side,
        kind: Some(kind),
        size: 1,
        wound_threshold: 10,
        most_wounds: 20,
        strain_threshold: None,
        aboard: None,
        meant_to_attack: true,
    };
    sides.into_iter().zip(kinds).map(member).collect()
}

fn record(outcome: Outcome, rounds: u8, marks: [u8; 4], wounds: u32) -> Record {
    let fate = |marks| Fate { marks, wounds, damage_dealt: 3 * wounds, ..Fate::default() };
    let standing = vec![LeftStanding { heads: BySide([3, 1]) }; rounds.into()];
    Record { outcome, chase: None, rounds, attacks: 5, fates: marks.map(fate).into(), standing }
}

fn tally_of(encounters: usize, days: &[(u64, &[Record])]) -> Tally {
    let roster = roster();
    let mut tally = Tally::of(&vec![&roster[..]; encounters]);
    days.iter().for_each(|&(number, records)| tally.add(number, records));
    tally
}

const DOWN: u8 = Fate::DOWN;
const DEAD: u8 = Fate::DOWN | Fate::DEAD;

#[test]
fn only_the_partys_pcs_count_as_pcs() {
    let tally = tally_of(1, &[(0, &[record(PartyWin, 2, [0, 0, DEAD, DEAD], 4)])]);
    let figures = [AnyPcDown, AnyPcDead, MeanPcWounds].map(|f| tally.summary.estimate(f).value);
    assert_eq!(figures, [0.0, 0.0, 8.0]);
}

#[test]
fn a_wipe_is_a_loss_with_every_pc_down() {
    let wipe = |outcome, marks| {
        tally_of(1, &[(0, &[record(outcome, 1, marks, 0)])]).summary.estimate(PartyWipe).value
    };
    assert_eq!(wipe(PartyLoss, [DOWN, DOWN, 0, 0]), 1.0);
    assert_eq!(wipe(PartyLoss, [DOWN, Fate::GAVE_UP, DOWN, 0]), 0.0);
    assert_eq!(wipe(PartyWin, [DOWN, DOWN, 0, DOWN]), 0.0);
}

#[test]
fn a_day_adds_up_its_deeds_and_ends_as_its_last_encounter() {
    let day = [record(PartyWin, 2, [DOWN, 0, 0, DOWN], 9), record(Draw, 3, [DOWN, 0, 0, 0], 4)];
    let tally = tally_of(3, &[(0, &day)]);
    let figures = [Figure::PartyWin, Figure::Draw, MeanPcsDown, MeanRounds, MeanPcWounds];
    assert_eq!(figures.map(|f| tally.summary.estimate(f).value), [0.0, 1.0, 1.0, 5.0, 8.0]);
    assert_eq!([0, 1, 2].map(|n| tally.summary_of(n).fights()), [1, 1, 0]);
    assert_eq!((tally.day.len(), tally.day[0].damage_dealt.mean().value), (3, 39.0));
}

#[test]
fn shares_merge_to_the_whole_in_any_order_and_through_json() {
    let hurt = [record(PartyLoss, 4, [DOWN, DOWN, DOWN, 0], 300_000)];
    let killed = [record(PartyWin, 1, [DEAD, 0, 0, DOWN], 1)];
    let whole = tally_of(1, &[(0, &hurt), (1, &killed), (2, &killed)]);
    let sent = serde_json::to_string(&tally_of(1, &[(1, &killed), (0, &hurt)])).unwrap();
    let mut merged = tally_of(1, &[(2, &killed)]);
    merged.merge(&serde_json::from_str(&sent).unwrap());
    assert_eq!(merged, whole);
    assert_eq!(merged.worst_fight(), Some(1));
}

#[test]
fn a_chase_is_counted_by_its_ending_in_its_last_round() {
    let chase = |ending| [Record { chase: Some(ending), ..record(PartyLoss, 2, [0; 4], 0) }];
    let (caught, shot) = (chase(ChaseEnding::Caught), chase(ChaseEnding::ShotDown));
    let tally = tally_of(1, &[(0, &caught), (1, &shot), (2, &caught)]);
    let rounds: Vec<_> = tally.encounters[0].rounds.iter().map(|round| round.chases).collect();
    assert_eq!(rounds, [[0; 4], [0, 2, 1, 0]]);
}

#[test]
fn each_mark_has_its_own_chance() {
    let early = DOWN | Fate::DOWN_IN_ROUND_ONE;
    let [a, b, c, d] = [0, DEAD, early, early].map(|marks| [record(Draw, 1, [marks, 0, 0, 0], 0)]);
    let tally = tally_of(1, &[(0, &a), (1, &b), (2, &c), (3, &d)]);
    let chance = |mark| tally.encounters[0].members[0].chance(mark).value;
    let marks = [DOWN, Fate::DOWN_IN_ROUND_ONE, Fate::DEAD, Fate::GAVE_UP];
    assert_eq!(marks.map(chance), [0.75, 0.5, 0.25, 0.0]);
}
