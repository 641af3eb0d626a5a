//! What one fight leaves behind for the statistics.

use crate::rules::{BySide, Kind, Side};
use crate::text::words;

words! {
    /// How a fight ended.
    #[non_exhaustive]
    pub enum Outcome {
        /// Every adversary is down, fled or surrendered, or the objective is met.
        PartyWin = "party_win",
        /// The party fell, retreated or failed its objective.
        PartyLoss = "party_loss",
        /// Both sides still stood after the last round.
        Draw = "draw",
    }
}

/// A combatant, minion group, vehicle or squadron, as results name it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub side: Side,
    /// `None` for a vehicle, whose wounds are hull trauma and whose strain is system strain.
    pub kind: Option<Kind>,
    pub size: u16,
    /// Of the whole group.
    pub wound_threshold: u32,
    /// No [`Fate`] holds more wounds than this.
    pub most_wounds: u32,
    pub strain_threshold: Option<u16>,
    /// The vehicle it is aboard, by its place in the roster.
    pub aboard: Option<usize>,
    /// False for a vehicle and for crew who are not there to shoot.
    pub meant_to_attack: bool,
}

/// What became of one member of the roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fate {
    /// The constants of this type, or-ed together.
    pub marks: u8,
    /// Unhealed at the end.
    pub criticals: u8,
    /// At the end; at most twice the threshold, plus one.
    pub strain: u16,
    /// At the end.
    pub wounds: u32,
    /// Wounds and strain caused by its attacks, past soak, on the target's scale.
    pub damage_dealt: u32,
    pub attacks: u16,
    /// Hits that landed on it.
    pub hits_taken: u16,
    /// Those of them that did nothing past soak.
    pub hits_soaked: u16,
    /// Members of a group, or ships of a squadron, lost. One for a lone combatant who ends down.
    pub lost: u16,
}

impl Fate {
    /// Incapacitated at some time; for a group, all of it; for a vehicle or its crew, disabled.
    pub const DOWN: u8 = 1;
    /// For a vehicle, destroyed.
    pub const DEAD: u8 = 2;
    /// Alive at the end with Bleeding Out or The End is Nigh.
    pub const DYING: u8 = 4;
    pub const DOWN_IN_ROUND_ONE: u8 = 8;
    pub const DOWN_BEFORE_ACTING: u8 = 16;
    /// Fled or surrendered.
    pub const GAVE_UP: u8 = 32;
}

/// How many of a side are in the fight at the end of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Minions count one each.
    pub heads: BySide<u16>,
}

/// One encounter, played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub outcome: Outcome,
    pub rounds: u8,
    /// Combat checks rolled by both sides.
    pub attacks: u32,
    /// In roster order. The party comes first, in the same places in every encounter of a day.
    pub fates: Vec<Fate>,
    /// One for each round played, the last as the fight ended.
    pub standing: Vec<Standing>,
}
