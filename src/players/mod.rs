//! Those who play the game. They read a fight and answer its decisions; none changes it.

/// The first of the `wanted => choice` wishes that an attack's symbols can pay for, by
/// `field.purchase_cost(attack)` or `field.mishap_cost(attack)`.
macro_rules! first_of {
    ($field:ident.$price:ident($attack:ident); $($wanted:expr => $choice:expr),+ $(,)?) => {
        $(if $wanted && let choice = $choice && $field.$price($attack, choice).is_some() {
            Some(choice)
        } else)+ { None }
    };
}

mod advantage;
mod basic;
mod briefing;
mod chase;
mod crew;
mod destiny;
mod dice_worth;
mod force;
mod gifts;
mod habits;
mod healing;
mod intent;
mod marks;
mod memo;
mod on_foot;
mod orders;
mod own;
mod preparing;
mod qualities;
mod random;
mod reactions;
mod script;
mod scripted;
mod spare;
mod squads;
mod strain;
mod tactician;
mod taking_over;
mod talent_steps;
mod talents;
mod targets;
mod threat;
mod view;
mod waiting;
mod worth;

pub use basic::Basic;
pub use briefing::Briefing;
pub use orders::Order;
pub use own::{Chooser, OneSide, OwnPlayer};
pub use random::Random;
pub use scripted::ScriptedPlayer;
pub use tactician::Tactician;
#[cfg(test)]
pub use tactician::play_by_tactics;
pub use taking_over::finish_by_tactics;
pub use view::OpenBriefing;
