//! What happens in a fight, for those who watch. Places are in the encounter's roster.

use super::choice::{Action, Manoeuvre, Mishap, Paid, Purchase};
use super::force::sheet::PowerUse;
use super::outcome::Outcome;
use super::overruling::Ruling;
use super::set::Id;
use super::setup::mode::Mode;
use super::setup::weapon::Harm;
use super::symbols::Spendable;
use super::talents::effect::Effect;
use crate::dice::{Pips, Pool, Symbols};
use crate::rules::vehicle::CriticalHit;
use crate::rules::{BySide, Critical, Formation, RangeBand, Side, Skill};
use crate::text::words;

words! {
    /// Why a check other than an attack is made.
    pub enum Occasion {
        Initiative = "initiative",
        Fear = "fear",
        Action = "action",
        Talent = "talent",
        Terrain = "terrain",
        /// Under way in a hazard, with no move to make.
        Hazard = "hazard",
        Chase = "chase",
        Falling = "falling",
        Control = "control",
        Breather = "breather",
        FirstAid = "first aid",
        Rest = "rest",
        Repair = "repair",
    }
}

words! {
    /// Where wounds or strain came from.
    pub enum Cause {
        Hit = "hit",
        /// The one who suffers it chose to.
        Choice = "choice",
        Threat = "threat",
        Stun = "stun",
        Injury = "critical",
        Talent = "talent",
        Fear = "fear",
        Fire = "fire",
        Air = "lack of air",
        Fall = "fall",
    }
}

words! {
    pub enum Condition {
        Staggered = "staggered",
        Immobilised = "immobilised",
        Disoriented = "disoriented",
        Burning = "burning",
        Prone = "prone",
        Afraid = "afraid",
        Terrified = "terrified",
        Hobbled = "hobbled",
        Tractored = "held by a tractor beam",
    }
}

words! {
    /// What became of a weapon.
    pub enum WeaponFate {
        Dropped = "dropped",
        Empty = "empty",
        Minor = "minor damage",
        Moderate = "moderate damage",
        Major = "major damage",
        Destroyed = "destroyed",
        Offline = "offline",
    }
}

words! {
    /// How someone or something leaves the fight.
    pub enum Exit {
        Down = "down",
        Dead = "dead",
        Fled = "fled",
        Surrendered = "surrendered",
        Adrift = "adrift",
        Destroyed = "destroyed",
        /// Crew whose vehicle is out.
        Stranded = "stranded",
        /// A pursuer who has lost the quarry.
        Outrun = "outrun",
        Caught = "caught",
    }
}

words! {
    /// What happens to a squad.
    pub enum SquadNews {
        Formed = "formed",
        Ended = "ended",
        TakesHit = "takes the hit",
        Rejoined = "rejoined",
        /// It has a new one, or none.
        Formation = "formation",
        /// Ordering that took no manoeuvre after all.
        Incidental = "incidental",
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'p> {
    /// An encounter of the day begins; later places are in its roster.
    Encounter(usize),
    /// The pool as the encounter begins.
    Destiny(BySide<u8>),
    Round(u8),
    /// Each slot in order, by who rolled it, before the first round and whenever one is added.
    Slot {
        owner: Id,
    },
    Arrives {
        who: Id,
    },
    Turn {
        who: Id,
    },
    /// Attention to someone who has no turn, such as a bleeding PC who is down.
    Upkeep {
        who: Id,
    },
    Manoeuvre {
        who: Id,
        what: Manoeuvre,
        paid: Paid,
    },
    /// A move is complete.
    Range {
        who: Id,
        to: Id,
        band: RangeBand,
    },
    /// A chase check has widened the gap between a pursuer and its quarry by `change` bands, or
    /// closed it. No `band` is beyond Extreme.
    Gap {
        who: Id,
        from: Id,
        change: i8,
        band: Option<RangeBand>,
    },
    /// It is going nowhere, and so fails the chase check.
    Stalls {
        who: Id,
    },
    Action {
        who: Id,
        what: Action,
    },
    Check {
        who: Id,
        occasion: Occasion,
        skill: Skill,
        pool: Pool,
        rolled: Symbols,
    },
    Force {
        who: Id,
        dice: u8,
        pips: Pips,
        enough: bool,
    },
    /// A roll is spent, with so many of the other side's pips.
    ForceSpent {
        who: Id,
        way: &'p PowerUse,
        crossed: u8,
    },
    /// No dice means that they are let go.
    Committed {
        who: Id,
        to: &'p str,
        dice: u8,
    },
    /// A point flips, leaving `pool`; for `who`'s sake, or by its injury.
    DestinySpent {
        side: Side,
        who: Id,
        pool: BySide<u8>,
    },
    Talent {
        who: Id,
        effect: &'p Effect,
        paid: u8,
    },
    /// A talent works on someone else.
    Affects {
        who: Id,
        effect: &'p Effect,
    },
    /// `again` is for an attack that a critical injury or Guided gave.
    Attack {
        who: Id,
        target: Id,
        mode: &'p Mode,
        band: RangeBand,
        pool: Pool,
        rolled: Symbols,
        again: bool,
    },
    /// The attack just shown is rolled again; it is still one attack.
    Reroll {
        who: Id,
        rolled: Symbols,
    },
    /// A talent has changed the roll just shown, which now stands at this.
    Result {
        who: Id,
        rolled: Symbols,
    },
    /// The hit goes to someone who was not aimed at.
    Stray {
        victim: Id,
    },
    /// `damage` is on the victim's scale before anything is taken off; `dealt` is what gets through.
    Hit {
        victim: Id,
        damage: i32,
        reduced: i32,
        soak: i16,
        dealt: i32,
        harm: Harm,
    },
    /// Wounds, or hull trauma.
    Wounds {
        who: Id,
        amount: i32,
        total: i32,
        cause: Cause,
    },
    /// Strain, or system strain.
    Strain {
        who: Id,
        amount: i32,
        total: i32,
        cause: Cause,
    },
    Heals {
        who: Id,
        wounds: i32,
        strain: i32,
    },
    /// A group's strength changes.
    Members {
        who: Id,
        alive: u8,
    },
    Bought {
        who: Id,
        what: Purchase,
        paid: Spendable,
    },
    Mishap {
        who: Id,
        what: Mishap,
        paid: Spendable,
    },
    /// `free` is for one that nobody paid for, as on passing the wound threshold.
    Injury {
        who: Id,
        roll: u8,
        bonus: i32,
        injury: Critical,
        free: bool,
    },
    CriticalHit {
        vehicle: Id,
        roll: u8,
        bonus: i32,
        hit: CriticalHit,
    },
    /// A critical injury or hit of this severity is put right.
    Mended {
        who: Id,
        severity: u8,
    },
    /// For so many turns; 0 for until it is dealt with, or for the encounter.
    Condition {
        who: Id,
        what: Condition,
        turns: u8,
    },
    Weapon {
        owner: Id,
        weapon: usize,
        fate: WeaponFate,
    },
    Speed {
        vehicle: Id,
        speed: u8,
    },
    /// With the formation that it is now in.
    Squad {
        leader: Id,
        minions: Id,
        what: SquadNews,
        formation: Option<Formation>,
    },
    Flees {
        who: Id,
    },
    Leaves {
        who: Id,
        how: Exit,
    },
    Rises {
        who: Id,
    },
    End {
        outcome: Outcome,
        rounds: u8,
    },
    /// The game master steps in. What comes of it follows.
    Ruling(Ruling),
    /// The pause before the next encounter begins.
    Recovery,
}
