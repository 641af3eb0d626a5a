//! Every choice goes through a player, and any player can make them.

use super::bench::{scenario, stock};
use crate::dice::{Dice, Pips, Roller, Seeded, Symbols};
use crate::game::invariants::for_lineups;
use crate::game::{
    Choice, Decision, Event, Field, Fight, IllegalChoice, Manoeuvre, Observer, Outcome, Paid,
    Player, Position, State, Step,
};
use crate::plan::Plan;
use crate::players::{ScriptedPlayer, Tactician};

/// Dice that are the same however many tiebreaks a player asks for.
#[derive(Clone)]
struct SameDice(Seeded);

impl SameDice {
    fn new(seed: u64) -> Self {
        Self(Seeded::new(seed, 0))
    }
}

impl Roller for SameDice {
    fn roll(&mut self, dice: Dice) -> Symbols {
        self.0.roll(dice)
    }

    fn die(&mut self, sides: u8) -> u8 {
        self.0.die(sides)
    }

    fn force(&mut self, dice: u8) -> Pips {
        self.0.force(dice)
    }

    fn tiebreak(&mut self) -> u32 {
        self.0.clone().tiebreak()
    }
}

fn play<'p, P: Player, O: Observer<'p>>(
    plan: &'p Plan,
    player: P,
    observer: O,
    seed: u64,
) -> (Outcome, Fight<'p, P, SameDice, O>) {
    let mut fight = Fight::new(&plan.game, player, SameDice::new(seed), observer);
    fight.start();
    let outcome = std::iter::repeat_with(|| fight.play_next_turn()).flatten().next().unwrap();
    (outcome, fight)
}

fn recorded(plan: &Plan, seed: u64) -> (Outcome, State, Vec<Choice>) {
    let (outcome, fight) = play(plan, Tactician::new(&plan.briefings), Vec::new(), seed);
    (outcome, fight.field.state(), fight.observer)
}

#[test]
fn the_choices_alone_play_a_fight_again() {
    for_lineups(200, |scenario, seed| {
        let plan = Plan::plain(scenario);
        let (outcome, state, choices) = recorded(&plan, seed);
        let (again, fight) =
            play(&plan, ScriptedPlayer { choices: choices.into(), refused: None }, (), seed);
        assert_eq!((fight.player.refused, fight.player.choices.len()), (None, 0));
        assert_eq!((again, fight.field.state()), (outcome, state));
    });
}

/// Holds each choice to the list of options.
struct Listed;

impl Observer<'_> for Listed {
    fn see(&mut self, _: Event) {}

    fn see_choice(&mut self, field: &Field, decision: Decision, choice: Choice) {
        assert!(field.options(decision).contains(&choice), "{choice:?} is not listed");
    }
}

#[test]
fn the_options_hold_whatever_the_tactics_choose() {
    for_lineups(150, |scenario, seed| {
        let plan = Plan::plain(scenario);
        play(&plan, Tactician::new(&plan.briefings), Listed, seed);
    });
}

#[test]
fn a_position_stepped_choice_by_choice_ends_as_the_whole_fight_does() {
    let plan = Plan::plain(&scenario(
        &stock("Hero Ally v Foe Troopers then Rival"),
        &["tactics=ruthless", "destiny=rolled"],
    ));
    for seed in 0..10 {
        let (outcome, state, choices) = recorded(&plan, seed);
        let mut position = Position::new(&plan.game, SameDice::new(seed));
        choices.into_iter().for_each(|choice| position.apply(choice).unwrap());
        assert_eq!((position.decision().err(), position.state()), (Some(outcome), state));
    }
}

#[test]
fn a_position_says_whose_decision_it_is_and_refuses_what_the_rules_do() {
    let plan = Plan::plain(&scenario(&stock("Hero v Foe"), &["tactics=typical"]));
    let mut position = Position::new(&plan.game, Seeded::new(1, 0));
    assert_eq!(position.decision().unwrap().options, [Choice::Who(0)]);
    position.apply(Choice::Who(0)).unwrap();
    let aim = |paid| Choice::Step(Step::Manoeuvre(Manoeuvre::Aim, paid));
    // The blade does not reach at Short range.
    let stab = Choice::Step(Step::Attack { target: 1, mode: 1, mounts: 1 });
    assert_eq!(position.apply(stab), Err(IllegalChoice));
    position.apply(aim(Paid::Free)).unwrap();
    assert_eq!(position.apply(aim(Paid::Free)), Err(IllegalChoice));

    let mut other = position.clone();
    other.apply(aim(Paid::Strain)).unwrap();
    let hero = |position: &Position<_>| {
        (position.state().combatants[0].aims, position.state().combatants[0].strain)
    };
    assert_eq!((hero(&position), hero(&other)), ((1, 0), (2, 2)));
    assert_eq!(other.apply(aim(Paid::Action)), Err(IllegalChoice), "a third manoeuvre");
    other.apply(Choice::Pass).unwrap();
    assert_eq!(other.decision().unwrap().who, 1);
}
