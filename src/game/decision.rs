//! What the game asks of those who play it.

use super::attack::Attack;
use super::force::roll::ForceRoll;
use super::force::sheet::Power;
use super::set::{Id, Set};
use super::setup::weapon::Strike;
use super::squads::hits::Blow;
use super::talents::context::Context;
use super::talents::effect::{Effect, Usage};

/// A point at which someone must choose.
#[derive(Clone, Copy, Debug)]
pub enum Decision<'a> {
    /// Which of `waiting` fills the slot that `owner` rolled.
    Slot {
        owner: Id,
        waiting: Set,
    },
    /// How fast the pilot `who` is going as a chase through a hazard begins.
    OpeningSpeed {
        who: Id,
    },
    /// The next step of a turn.
    Turn {
        who: Id,
    },
    /// What to do with a manoeuvre that it is given.
    FreeManoeuvre {
        who: Id,
    },
    /// The same, for a pilot's manoeuvre bought on an attack.
    FreePilotManoeuvre {
        attack: &'a Attack<'a>,
    },
    FreeAttack {
        who: Id,
    },
    /// Whether to use a talent, and with how much strain.
    Talent {
        who: Id,
        effect: &'a Effect,
        trigger: Trigger<'a>,
    },
    /// Whether to use a talent that is not plain, and what to pay from `least` to `most`.
    Reaction {
        who: Id,
        effect: &'a Effect,
        context: &'a Context<'a>,
        least: u8,
        most: u8,
    },
    /// What to do with a manoeuvre that it is given to move with.
    FreeMove {
        who: Id,
    },
    /// Which critical injury of that severity `victim` suffers.
    Injury {
        who: Id,
        victim: Id,
        severity: u8,
    },
    /// Which of `among` a talent works on next.
    Recipient {
        who: Id,
        effect: &'a Effect,
        usage: Usage,
        among: Set,
    },
    /// Whether to pay a strain to follow an order: for an attack, or else for a manoeuvre.
    FollowOrder {
        who: Id,
        attacks: bool,
    },
    /// Whether a leader has one of its squad take a hit.
    PassHit {
        who: Id,
        blow: Blow,
    },
    /// Which of `among` a hostile power is rolled against.
    PowerTarget {
        who: Id,
        power: &'a Power,
        among: Set,
    },
    /// What to spend a roll of Force dice on. That settles which of the other side's pips are used.
    ForcePoints {
        roll: &'a ForceRoll<'a>,
    },
    /// Which of `among` the hit of a power goes on to.
    FurtherTarget {
        attack: &'a Attack<'a>,
        among: Set,
    },
    /// Which Force power to use, when that takes no action.
    FreePower {
        who: Id,
    },
    /// Whether the attacker upgrades its check with a Destiny Point.
    Upgrade {
        attack: &'a Attack<'a>,
    },
    /// Whether the target upgrades the difficulty with one.
    UpgradeDifficulty {
        attack: &'a Attack<'a>,
    },
    /// What to buy in place of the first hit's damage.
    InPlaceOfDamage {
        attack: &'a Attack<'a>,
    },
    /// Whether to concentrate a barrage on a large ship.
    Concentrate {
        attack: &'a Attack<'a>,
    },
    /// How often to pay the critical rating of a hit that does `wounds` to `victim`.
    Criticals {
        attack: &'a Attack<'a>,
        strike: &'a Strike,
        victim: Id,
        wounds: i32,
    },
    /// What the attacker buys next with Advantage and Triumph.
    Advantage {
        attack: &'a Attack<'a>,
    },
    /// What the target's side makes next of Threat and Despair.
    Threat {
        attack: &'a Attack<'a>,
    },
    /// Which of `among` the target sends a reflected shot at.
    Redirect {
        attack: &'a Attack<'a>,
        among: Set,
    },
    /// Whether to attack again someone who is Overpowered.
    AttackAgain {
        attack: &'a Attack<'a>,
    },
}

/// What offers a talent.
#[derive(Clone, Copy, Debug)]
pub enum Trigger<'a> {
    /// Its owner has chosen it as a step, and only the strain is left to settle.
    Step,
    Attacking(&'a Attack<'a>),
    Attacked(&'a Attack<'a>),
    /// Its owner has hit, for `wounds` without it.
    Hitting {
        attack: &'a Attack<'a>,
        wounds: i32,
    },
    /// Its owner is hit for `damage`, which would be `wounds` without it.
    Struck {
        damage: i32,
        wounds: i32,
    },
    /// A check that is not an attack is about to be rolled, or has failed.
    Check,
    Missed,
    /// Its owner is rolling Force dice.
    Force(&'a ForceRoll<'a>),
    /// Its owner arrives, is engaged by `opponent`, or begins a turn.
    Moment {
        opponent: Option<Id>,
    },
}

impl Decision<'_> {
    /// Whose it is. A slot is its first claimant's to give.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn who(&self) -> Id {
        use Decision::*;
        match *self {
            Slot { owner, waiting } => waiting.first().unwrap_or(owner),
            Turn { who, .. }
            | OpeningSpeed { who }
            | FreeManoeuvre { who }
            | FreeAttack { who }
            | Talent { who, .. }
            | Reaction { who, .. }
            | FreeMove { who }
            | Injury { who, .. }
            | Recipient { who, .. }
            | FollowOrder { who, .. }
            | PassHit { who, .. }
            | PowerTarget { who, .. }
            | FreePower { who } => who,
            ForcePoints { roll } => roll.who,
            FreePilotManoeuvre { attack }
            | FurtherTarget { attack, .. }
            | Upgrade { attack }
            | InPlaceOfDamage { attack }
            | Concentrate { attack }
            | Criticals { attack, .. }
            | Advantage { attack }
            | AttackAgain { attack } => attack.by,
            UpgradeDifficulty { attack } | Threat { attack } | Redirect { attack, .. } => {
                attack.target
            }
        }
    }
}
