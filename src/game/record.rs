//! What one fight leaves behind for the statistics.

use super::chases::ending::ChaseEnding;
use super::outcome::Outcome;
use super::setup::Setup;
use super::setup::stats::Stats;
use super::state::combatant::Combatant;
use super::state::history::Mark;
use super::state::vehicle::VehicleState;
use crate::rules::BySide;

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
    pub attacks: u32,
    /// Hits that landed on it.
    pub hits_taken: u32,
    /// Those of them that did nothing past soak.
    pub hits_soaked: u32,
    /// Members of a group, or ships of a squadron, lost. One for a lone combatant who ends down.
    pub lost: u16,
}

impl Fate {
    /// Incapacitated at some time; for a group, all of it; for a vehicle or its crew, disabled.
    pub const DOWN: u8 = 1 << Mark::WentDown as u8;

    /// For a vehicle, destroyed.
    pub const DEAD: u8 = 1 << Mark::Dead as u8;

    /// Alive at the end with Bleeding Out or The End is Nigh.
    pub const DYING: u8 = 4;

    pub const DOWN_IN_ROUND_ONE: u8 = 1 << Mark::DownInRoundOne as u8;

    pub const DOWN_BEFORE_ACTING: u8 = 1 << Mark::DownBeforeActing as u8;

    /// Fled or surrendered.
    pub const GAVE_UP: u8 = 1 << Mark::Gone as u8;

    #[inline]
    pub fn of_combatant(combatant: &Combatant, stats: &Stats) -> Self {
        let dying = combatant.injuries.are_mortal() & !combatant.marks.contains(Mark::Dead);
        Self {
            marks: combatant.marks.as_repr() | (Self::DYING * u8::from(dying)),
            criticals: combatant.injuries.all.count,
            strain: combatant.strain as u16,
            wounds: combatant.wounds as u32,
            damage_dealt: combatant.damage_dealt,
            attacks: combatant.attacks,
            hits_taken: combatant.hits.all,
            hits_soaked: combatant.hits.soaked,
            lost: (stats.size - combatant.alive).into(),
        }
    }

    #[inline]
    pub fn of_vehicle(vehicle: &VehicleState, stats: &Stats) -> Self {
        Self {
            marks: vehicle.marks.as_repr(),
            criticals: vehicle.criticals.all.count,
            strain: vehicle.system_strain.min(2 * stats.strain_threshold + 1) as u16,
            wounds: vehicle.hull_trauma as u32,
            hits_taken: vehicle.hits.all,
            hits_soaked: vehicle.hits.soaked,
            lost: (stats.size - vehicle.ships).into(),
            ..Self::default()
        }
    }
}

/// How many of a side are in the fight at the end of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeftStanding {
    /// Minions count one each.
    pub heads: BySide<u16>,
}

/// One encounter, played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub outcome: Outcome,
    pub chase: Option<ChaseEnding>,
    pub rounds: u8,
    /// Combat checks rolled by both sides.
    pub attacks: u32,
    /// In roster order. The party comes first, in the same places in every encounter of a day.
    pub fates: Vec<Fate>,
    /// One for each round played, the last as the fight ended.
    pub standing: Vec<LeftStanding>,
}

impl Record {
    /// With room for any fight of `setup`.
    pub fn blank(setup: &Setup) -> Self {
        Self {
            outcome: Outcome::Draw,
            chase: None,
            rounds: 0,
            attacks: 0,
            fates: vec![Fate::default(); setup.roster.len()],
            standing: Vec::with_capacity(setup.max_rounds.into()),
        }
    }
}
