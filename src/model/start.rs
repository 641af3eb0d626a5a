//! The state in which a combatant or a vehicle enters an encounter, or is found in one under way.

use super::weapon_words::{Arc, ItemDamage};
use crate::rules::vehicle::CriticalHit;
use crate::rules::{Critical, Formation, RangeBand, Status};

/// A count for each severity of critical, from Easy to Daunting.
pub type BySeverity = [u8; 4];

/// A condition of this many turns lasts for the encounter.
pub const WHOLE_ENCOUNTER: u8 = u8::MAX;

/// What is left unset follows from the rest. In a day, a party member's is for its first encounter,
/// but for `range` and `in_cover`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub wounds: u32,
    pub strain: u16,
    /// Unhealed critical injuries whose effects have passed.
    pub criticals: BySeverity,
    /// Unhealed critical injuries by name, with any lasting effect. They add to `criticals`.
    pub injuries: Vec<Critical>,
    /// How many of them all have had their one medical check.
    pub criticals_tried: BySeverity,
    /// What Horrific Injuries have taken from each characteristic; rolled if not given.
    pub lowered: Option<[u8; 6]>,
    /// What Gruesome Injuries have.
    pub lost: [u8; 6],
    pub dies_in_round: Option<u8>,
    pub dead: bool,
    pub fleeing: bool,
    /// Or surrendered.
    pub fled: bool,
    pub arrived: Option<bool>,
    /// Those who stand, and those whom a house rule took out of the group.
    pub members: Option<u8>,
    pub members_removed: u8,

    /// From the other side, in place of the encounter's range.
    pub range: Option<RangeBand>,
    /// Along the line, from where the party began toward where its adversaries did.
    pub place: Option<i8>,
    /// Manoeuvres put toward a move that takes more; negative when moving away.
    pub moving: i8,
    pub in_cover: bool,
    pub left_cover: bool,
    pub prone: bool,

    pub staggered: Option<u8>,
    pub immobilised: u8,
    pub disoriented: Option<u8>,
    pub burning: u8,
    pub burn_damage: i16,
    pub slowed: bool,
    pub conditions: Vec<Status>,
    pub aims: u8,
    pub next_check: ExtraDice,
    pub target: Option<String>,
    /// Engaged enemies whom its shooting has given a Boost die.
    pub open_to: Vec<String>,

    /// Stimpacks already received today.
    pub stimpacks_used: u8,
    pub stimpacks: Option<u8>,
    pub repair_patches: Option<u8>,
    pub reloads: Option<u8>,
    pub weapons: Vec<WeaponStart>,
    pub uses: Vec<TalentCount>,
    /// Left to the tactics if empty.
    pub committed: Vec<TalentCount>,
    pub squad: SquadStart,
    pub so_far: SoFar,
}

impl Start {
    /// Whether it says which characteristic `injury` has taken, so that none is rolled for.
    pub fn gives_loss_from(&self, injury: Critical) -> bool {
        match injury {
            Critical::HorrificInjury => self.lowered.is_some(),
            Critical::GruesomeInjury => self.lost != [0; 6],
            _ => false,
        }
    }
}

/// How things stand with the squad that someone leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquadStart {
    /// Its minions are an ordinary group.
    pub ended: bool,
    /// In place of the leader's own `formation`.
    pub formation: Option<Formation>,
    pub formation_lost: bool,
    pub out_of_position: u8,
    pub leader_exposed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtraDice {
    pub boost: u8,
    pub setback: u8,
    pub difficulty: u8,
    pub upgrades: u8,
    pub difficulty_upgrades: u8,
}

/// A name that stands twice means a talent's second effect of that kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TalentCount {
    pub talent: String,
    pub count: u8,
}

/// A name that stands twice means the second weapon of that name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WeaponStart {
    pub name: String,
    pub in_hand: Option<bool>,
    pub dropped: bool,
    /// Out of ammunition for good.
    pub spent: Option<bool>,
    pub damaged: Option<ItemDamage>,
    pub destroyed: bool,
    pub shots: Option<u16>,
    pub spares: Option<u8>,
    pub prepared: u8,
    /// The round from which the mounts that have `fired` can fire again.
    pub ready_in_round: u8,
    pub fired: Option<u8>,
    pub mounts_wrecked: u8,
    pub offline_through_round: u8,
}

/// What has already happened to someone or something in this encounter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoFar {
    pub attacks: u32,
    pub damage_dealt: u32,
    pub hits_taken: u32,
    pub hits_soaked: u32,
    pub went_down: bool,
    pub down_in_round_one: bool,
    pub down_before_acting: bool,
    pub had_a_turn: Option<bool>,
    pub up_as_round_began: Option<bool>,
    /// Since everyone on its side last was; for a vehicle, damaged. The tactics go by it.
    pub attacked: bool,
}

/// In a day, it is for the first encounter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VehicleStart {
    pub hull_trauma: Option<u32>,
    pub system_strain: Option<u32>,
    pub speed: Option<u8>,
    pub criticals: BySeverity,
    pub critical_hits: Vec<CriticalHit>,
    pub criticals_tried: BySeverity,
    pub breaks_up_in_round: Option<u8>,
    pub airless_from_round: Option<u8>,
    pub adrift: bool,
    pub destroyed: bool,
    pub fled: bool,
    pub jury_rigged: bool,
    pub ships: Option<u8>,
    pub ships_removed: u8,

    pub armor: Option<u8>,
    pub top_speed: Option<u8>,
    pub handling: Option<i8>,
    pub defense: Option<[u8; 4]>,
    pub facing: Arc,
    pub off_course: bool,
    pub hull_repaired: bool,
    pub evaded_brilliantly: bool,

    /// This round's.
    pub pilot_manoeuvres: u8,
    pub pilot_acted: bool,
    /// The vehicle that it last vied with for the advantage, and how often either has gained it.
    pub rival: Option<String>,
    pub advantage_gained: u8,
    pub held_by: Option<String>,
    pub tractor_rating: u8,
    pub copiloted: u8,
    pub course_plotted: u8,
    pub gunners_directed: u8,
    pub weapons: Vec<WeaponStart>,
    pub so_far: SoFar,
}
