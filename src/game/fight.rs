//! A fight in progress, with its dice and whoever watches.

use super::day::Game;
use super::event::{Event, Observer};
use super::field::Field;
use super::record::Standing;
use super::setup::Setup;
use super::state::State;
use crate::dice::Roller;

#[derive(Clone)]
pub struct Fight<'p, R, O> {
    pub(in crate::game) game: &'p Game,
    pub(in crate::game) field: Field<'p>,
    pub roller: R,
    pub observer: O,
    /// For the record: how the sides stood as each of the encounter's rounds ended.
    pub(in crate::game) standing: Vec<Standing>,
    /// Room for the end of one encounter while the next is opened.
    pub(in crate::game) before: State,
    /// How deep talents have set off talents.
    pub(in crate::game) depth: u8,
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// With room for any of `game`'s fights, so that playing them allocates nothing.
    pub fn new(game: &'p Game, roller: R, observer: O) -> Self {
        let mut field = Field::new(&game.setups[0], game.starts[0].clone());
        let most = |of: fn(&Setup) -> usize| game.setups.iter().map(of).max().unwrap_or(0);
        field.slots.order.reserve(most(|setup| setup.people));
        field.timed.reserve(most(|setup| 4 * setup.roster.len()));
        let mut fight = Self::on(game, field, roller, observer);
        fight.standing.reserve(most(|setup| setup.max_rounds.into()));
        fight
    }

    pub(in crate::game) fn on(game: &'p Game, field: Field<'p>, roller: R, observer: O) -> Self {
        Self {
            game,
            field,
            roller,
            observer,
            standing: Vec::new(),
            before: State::default(),
            depth: 0,
        }
    }

    pub fn field(&self) -> &Field<'p> {
        &self.field
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn see(&mut self, event: Event<'p>) {
        self.observer.see(event);
    }
}
