//! A fight that a test drives by hand.

use std::ops::{Deref, DerefMut};

use crate::dice::scripted::Scripted;
use crate::fight::{Event, Fight};
use crate::model::Scenario;
use crate::plan::{Id, Plan};
use crate::rules::BySide;

/// A fight in its first round, before any turn, with no initiative rolled and no Destiny Points.
pub(super) struct Bench(Box<Fight<'static, Scripted, Vec<Event<'static>>>>);

impl Bench {
    pub fn new(toml: &str) -> Self {
        let scenario = Scenario::from_toml(toml).unwrap_or_else(|error| panic!("{error}"));
        let plan: &'static Plan = Box::leak(Box::new(Plan::new(&scenario)));
        let mut fight = Box::new(Fight::new(plan, Scripted::default(), Vec::new()));
        fight.set_up(&plan.stages[0]);
        (fight.field.board.round, fight.field.board.destiny) = (1, BySide([0, 0]));
        fight.observer.clear();
        Self(fight)
    }

    pub fn id(&self, name: &str) -> Id {
        self.field.stage.roster.iter().position(|member| member.name == name).expect(name)
    }

    /// Says how the next dice fall; see [`Scripted`].
    pub fn dice(&mut self, rolls: &str) -> &mut Self {
        self.roller.push(rolls);
        self
    }
}

impl Deref for Bench {
    type Target = Fight<'static, Scripted, Vec<Event<'static>>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
