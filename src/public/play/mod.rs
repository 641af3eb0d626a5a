//! A player of your own, in place of the built-in tactics.
//!
//! The game puts each [`Decision`] to the [`Player`], with the [`State`] of the fight and every
//! legal [`Choice`]. The player picks one, or leaves that decision to the scenario's tactics.
//!
//! ```
//! use longodds::play::{Choice, Decision, Player};
//! use longodds::{Figure, Scenario, Simulation};
//!
//! /// Ends each turn at once.
//! struct Idle;
//!
//! impl Player for Idle {
//!     fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
//!         let pass = || decision.choices().iter().find(|choice| choice.what() == "pass");
//!         (decision.asked() == "turn").then(pass).flatten()
//!     }
//! }
//!
//! let scenario = Scenario::from_toml("range = 'short'\nparty = 'starting'\nadversaries = ['Wampa']")?;
//! let idle = Simulation::new().fights(100).run_with(&scenario, &Idle)?;
//! assert_eq!(idle.estimate(Figure::PartyWin).value, 0.0);
//! # Ok::<(), longodds::Error>(())
//! ```
//!
//! `examples/own_player.rs` has a player that tries to win, and reviews it.

mod decision;
mod review;
mod state;

pub use decision::{Choice, Decision};
pub use review::{Blunder, Review};
pub use state::{Combatant, State};

use super::Figures;
use super::replay::{Playing, Replay};
use crate::diagnostic::{Error, Problem};
use crate::game::{self, Event, Field, Record};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::plan::own::OwnFight;
use crate::plan::rollouts::Luck;
use crate::players::Chooser;
use crate::report::run::Simulation;
use crate::rules::Side;
use crate::sim;
use crate::stats::{Scorer, Summary};

/// Makes the choices of one side, or of both.
///
/// One player serves all threads, and a review takes fights up in the middle. So it must choose from
/// the decision alone, and remember nothing: then the same seed gives the same results.
pub trait Player: Sync {
    /// Whether it plays `side`. By default it plays the party.
    fn plays(&self, side: Side) -> bool {
        side == Side::Party
    }

    /// One of the decision's [`choices`](Decision::choices), or `None` to leave it to the tactics.
    ///
    /// A `turn` is asked again after each step, up to 32 times. There, `None` has the tactics play
    /// the rest of the turn, or ends it if its action has been taken. Later versions may ask new
    /// kinds of decision, so give `None` for any that you do not know.
    fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>>;
}

/// A player as the game asks it.
struct Asked<'a>(&'a dyn Player);

impl Chooser for Asked<'_> {
    fn plays(&self, side: Side) -> bool {
        self.0.plays(side)
    }

    fn choose(&self, field: &Field, decision: game::Decision) -> Option<game::Choice> {
        self.0.choose(&Decision::new(field, decision)).map(|it| it.choice)
    }
}

/// Refuses a side with `basic` tactics, for which the game leaves out Destiny, drawing weapons and
/// committing Force dice beforehand.
fn plan_for(scenario: &Scenario, player: &dyn Player) -> Result<Plan, Problem> {
    let plan = Plan::new(scenario);
    let mut encounters = plan.briefings.iter().zip(&plan.game.setups);
    if encounters
        .any(|(it, setup)| it.basic.into_iter().any(|id| player.plays(setup.sheets[id].side)))
    {
        return Err(Problem::new("a player cannot play for anyone whose tactics are `basic`")
            .help("those are played by fewer rules; give them `typical` or `ruthless`"));
    }
    Ok(plan)
}

impl Playing for Asked<'_> {
    fn play_day<'p>(&'p self, plan: &'p Plan, luck: Luck) -> (Vec<Event<'p>>, Vec<Record>) {
        OwnFight::new(plan, self).play_day(luck)
    }
}

impl Simulation {
    /// Plays the fights with `player`. If it leaves every decision to the tactics, they are the
    /// fights of [`run`](Self::run). With a [`precision`](Self::precision), it stops once the
    /// chances among its own figures are that precise, or at the most fights: see their margins.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run), or if the player's side has anyone with `basic` tactics.
    pub fn run_with(&self, scenario: &Scenario, player: &dyn Player) -> Result<Figures, Error> {
        self.check()?;
        let (plan, asked) = (&plan_for(scenario, player)?, &Asked(player));
        let (scorer, seed) = (&Scorer::new(plan.roster(0)), self.seed);
        let play = |fights| {
            sim::share_out(fights, 1, &(), Summary::default, || {
                let mut fight = OwnFight::new(plan, asked);
                move |all: &mut Summary, number| {
                    all.add(&scorer.score(&fight.play_day((seed, number)).1))
                }
            })
        };
        Ok(Figures(self.tally(&(), play, Summary::widest_margin)?))
    }

    /// The very fight that [`run_with`](Self::run_with) counts under this number, from 0.
    ///
    /// # Errors
    ///
    /// If the player's side has anyone with `basic` tactics.
    pub fn replay_with<'a>(
        &self,
        scenario: &'a Scenario,
        fight: u64,
        player: &'a dyn Player,
    ) -> Result<Replay<'a>, Error> {
        Ok(Replay::new(scenario, plan_for(scenario, player)?, (self.seed, fight), Asked(player)))
    }
}
