//! A fight in progress, with its dice and whoever watches.

use super::choice::Choice;
use super::day::Game;
use super::decision::Decision;
use super::event::Event;
use super::field::Field;
use super::observer::Observer;
use super::player::Player;
use super::record::LeftStanding;
use super::set::Id;
use super::setup::Setup;
use super::state::State;
use crate::dice::Roller;

#[derive(Clone)]
pub struct Fight<'p, P, R, O> {
    pub(in crate::game) game: &'p Game,
    pub(in crate::game) field: Field<'p>,
    pub player: P,
    pub roller: R,
    pub observer: O,
    /// For the record: how the sides stood as each of the encounter's rounds ended.
    pub(in crate::game) standing: Vec<LeftStanding>,
    /// How each earlier encounter of the day ended, for the weapons and vehicles last used there.
    pub(in crate::game) ended: Vec<State>,
    /// How deep talents have set off talents.
    pub(in crate::game) depth: u8,
}

/// A day as it stands between two turns, to be played on from any number of times.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub state: State,
    ended: Vec<State>,
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// With room for any of `game`'s fights, so that playing them allocates nothing.
    pub fn new(game: &'p Game, player: P, roller: R, observer: O) -> Self {
        let mut field = Field::new(&game.setups[0], &game.starts[0]);
        let most = |of: fn(&Setup) -> usize| game.setups.iter().map(of).max().unwrap_or(0);
        field.slots.order.reserve(most(|setup| setup.people));
        field.timed.reserve(most(|setup| 4 * setup.roster.len()));
        let mut fight = Self::on(game, field, player, roller, observer);
        fight.standing.reserve(most(|setup| setup.max_rounds.into()));
        fight
    }

    pub(in crate::game) fn on(
        game: &'p Game,
        field: Field<'p>,
        player: P,
        roller: R,
        observer: O,
    ) -> Self {
        Self {
            game,
            field,
            player,
            roller,
            observer,
            standing: Vec::new(),
            ended: vec![State::default(); game.setups.len() - 1],
            depth: 0,
        }
    }

    pub fn field(&self) -> &Field<'p> {
        &self.field
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.field.state(), ended: self.ended.clone() }
    }

    /// Goes back or on to `snapshot`. The record of the rounds before it is lost.
    pub fn take_up(&mut self, snapshot: &Snapshot) {
        self.field.restore(&self.game.setups[snapshot.state.scene.encounter], &snapshot.state);
        self.ended.clone_from(&snapshot.ended);
        self.standing.clear();
        self.player.begin(&self.field);
    }

    /// Puts `decision` to the player.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn ask(&mut self, decision: Decision) -> Choice {
        let choice = self.player.choose(&self.field, decision, || self.roller.tiebreak());
        self.note_choice(decision, choice);
        choice
    }

    /// Every choice in a fight passes here before it is applied.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn note_choice(&mut self, decision: Decision, choice: Choice) {
        debug_assert!(
            self.field.is_legal(decision, choice),
            "{choice:?} is not legal for {}",
            decision.who()
        );
        self.observer.see_choice(&self.field, decision, choice);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn accepts(&mut self, decision: Decision) -> bool {
        matches!(self.ask(decision), Choice::Accept)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn pick(&mut self, decision: Decision) -> Option<Id> {
        if let Choice::Who(id) = self.ask(decision) { Some(id) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn see(&mut self, event: Event<'p>) {
        self.observer.see(event);
    }
}
