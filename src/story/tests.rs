//! Stories against the rules' arithmetic, and against the records of the same fights.

use super::*;
use crate::dice::{Pool, Symbols};
use crate::game::Harm;
use crate::game::{Event, Fate};
use crate::scenario::examples;

fn lines(story: &Story) -> impl Iterator<Item = &StoryLine> {
    let rounds = story.chapters.iter().flat_map(|chapter| &chapter.rounds);
    rounds.flat_map(|round| &round.turns).flat_map(|turn| &turn.lines)
}

/// The first fights of every bundled scenario.
fn each_bundled(mut test: impl FnMut(&Plan, u64, Story)) {
    for example in examples() {
        let scenario = Scenario::from_toml(&example.standalone()).unwrap();
        let plan = Plan::new(&scenario);
        (0..10).for_each(|number| test(&plan, number, Story::new(&scenario, &plan, 1, number)));
    }
}

#[test]
fn a_story_ends_as_its_record_does() {
    each_bundled(|plan, number, story| {
        let (_, records) = crate::plan::replay(plan, 1, number);
        assert_eq!(story.chapters.len(), records.len());
        for (chapter, record) in story.chapters.iter().zip(&records) {
            let end = chapter.rounds.iter().find(|round| round.title == "The end").unwrap();
            let roster = plan.roster(chapter.encounter);
            for ((state, fate), member) in end.turns[0].states.iter().zip(&record.fates).zip(roster)
            {
                let place = format!("{} in fight {number}", member.name);
                assert_eq!(state.wounds as u32, fate.wounds, "{place}");
                assert_eq!(state.criticals, fate.criticals, "{place}");
                assert!(state.out.is_some() || fate.marks & Fate::DEAD == 0, "{place}");
            }
        }
    });
}

#[test]
fn every_roll_is_told_and_no_line_is_left_unfinished() {
    each_bundled(|plan, number, story| {
        let (events, _) = crate::plan::replay(plan, 1, number);
        let rolled = events.iter().filter_map(|event| match *event {
            Event::Attack { rolled, .. }
            | Event::Check { rolled, .. }
            | Event::Reroll { rolled, .. }
            | Event::Result { rolled, .. } => Some(rolled),
            _ => None,
        });
        assert!(rolled.eq(lines(&story).filter_map(|line| Some(line.roll?.symbols))));
        lines(&story).for_each(|line| assert!(line.text.ends_with(['.', '!']), "{}", line.text));
    });
}

/// The lines that tell of `events`, after Ann has rolled two Success against the Brute.
fn told(events: &[Event<'static>]) -> Vec<String> {
    let scenario = Scenario::from_toml(
        r#"
        range = "short"
        [[party]]
        name = "Ann"
        soak = 3
        wounds = 12
        strain = 12
        weapons = [{ name = "Gun", skill = "Ranged (Light)", damage = 7, range = "short", qualities = ["Pierce 2", "Blast 5"] }]
        [[adversaries]]
        name = "Brute"
        kind = "rival"
        soak = 5
        wounds = 14
        "#,
    )
    .unwrap();
    let plan = Plan::new(&scenario);
    let attack = Event::Attack {
        who: 0,
        target: 1,
        mode: &plan.game.setups[0].sheets[0].modes[0],
        band: crate::rules::RangeBand::Short,
        pool: Pool::default(),
        rolled: Symbols { success: 2, ..Symbols::default() },
        again: false,
    };
    let start = [Event::Encounter(0), Event::Round(1), Event::Turn { who: 0 }, attack];
    let chapters =
        teller::tell(&scenario, &plan, [[&start, events].concat()].into_iter(), &mut |_| true);
    let lines = &chapters[0].rounds[1].turns[0].lines;
    assert_eq!(lines[0].text, "Fires Gun at Brute, at short range.");
    lines[1..].iter().map(|line| line.text.clone()).collect()
}

fn hit(damage: i32, reduced: i32, dealt: i32) -> Event<'static> {
    Event::Hit { victim: 1, damage, reduced, soak: 5, dealt, harm: Harm::Wounds }
}

#[test]
fn a_hit_shows_its_sum() {
    use crate::game::{Purchase, Spendable};
    let wounds =
        Event::Wounds { who: 1, amount: 7, total: 7, cause: crate::game::event::Cause::Hit };
    assert_eq!(
        told(&[hit(10, 0, 7), wounds]),
        ["Hit on Brute: 7 + 2 Success + 1 bonus = 10 damage, less soak 5 (2 of it pierced) = 7. \
          Takes 7 wounds, now 7 of 14."]
    );
    let what = Purchase::Quality(crate::rules::Quality::Blast);
    let blast =
        Event::Bought { who: 0, what, paid: Spendable { advantage: 2, ..Spendable::default() } };
    assert_eq!(
        told(&[blast, hit(7, 4, 0)]),
        [
            "2 Advantage: triggers Blast.",
            "Blast on Brute: 5 + 2 Success = 7 damage, less 4 turned aside, all stopped by soak 5 \
             though pierced."
        ]
    );
}

#[test]
fn a_critical_shows_its_roll_and_strain_is_added_up() {
    use crate::game::{Mishap, Spendable};
    let injury = crate::rules::Critical::Overpowered;
    let threat = Event::Mishap {
        who: 0,
        what: Mishap::Strain,
        paid: Spendable { threat: 1, ..Spendable::default() },
    };
    let strain = |total| Event::Strain {
        who: 0,
        amount: 1,
        total,
        cause: crate::game::event::Cause::Threat,
    };
    let critical = Event::Injury { who: 1, roll: 47, bonus: 30, injury, free: false };
    assert_eq!(
        told(&[critical, threat, strain(1), threat, strain(2)]),
        [
            "Brute suffers a critical injury: d100 47 + 30 = 77, Overpowered (the attacker may attack \
             again at once, with the same dice).",
            "2 Threat: takes 2 strain, now 2 of 12."
        ]
    );
}

fn dogfights() -> impl Iterator<Item = Story> {
    let scenario =
        Scenario::from_toml(&crate::scenario::example("dogfight").unwrap().standalone()).unwrap();
    let plan = Plan::new(&scenario);
    (0..10).map(move |number| Story::new(&scenario, &plan, 1, number))
}

#[test]
fn a_squadrons_pilots_are_as_many_as_its_ships() {
    for story in dogfights() {
        // Three pilots and two groups, and then what each of them flies.
        let turns = story.chapters[0].rounds.iter().flat_map(|round| &round.turns);
        turns.for_each(|it| {
            assert_eq!(
                [3, 4].map(|id| it.states[id].members),
                [8, 9].map(|id| it.states[id].members)
            )
        });
    }
}

#[test]
fn a_miss_and_the_outcome_of_an_action_are_told() {
    use crate::game::event::Occasion;
    let rolled = |success| Symbols { success, ..Symbols::default() };
    assert_eq!(told(&[Event::Reroll { who: 0, rolled: rolled(0) }]), ["Rolls again.", "A miss."]);
    let douse = |success| {
        let (skill, pool) = (crate::rules::Skill::Coordination, Pool::default());
        let check = Event::Check {
            who: 0,
            occasion: Occasion::Action,
            skill,
            pool,
            rolled: rolled(success),
        };
        told(&[Event::Action { who: 0, what: crate::game::Action::Douse }, check]).pop().unwrap()
    };
    assert_eq!([douse(1), douse(0)], ["The flames are out.", "It fails."]);
}
