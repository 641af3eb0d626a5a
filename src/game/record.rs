//! What one fight leaves behind for the statistics.

use super::field::Field;
use super::outcome::Outcome;
use super::set::Id;
use super::setup::Setup;
use super::state::status::Status;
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
    pub const DOWN: u8 = 1;

    /// For a vehicle, destroyed.
    pub const DEAD: u8 = 2;

    /// Alive at the end with Bleeding Out or The End is Nigh.
    pub const DYING: u8 = 4;

    pub const DOWN_IN_ROUND_ONE: u8 = 8;

    pub const DOWN_BEFORE_ACTING: u8 = 16;

    /// Fled or surrendered.
    pub const GAVE_UP: u8 = 32;

    #[inline]
    fn of(field: &Field, id: Id) -> Self {
        let (combatant, sheet) = (&field[id], field.sheet(id));
        let marks = combatant.status.marks();
        let dying = !sheet.is_vehicle
            & combatant.injuries.are_mortal()
            & !combatant.status.has(Status::DEAD);
        Self {
            marks: marks | (Self::DYING * u8::from(dying)),
            criticals: combatant.injuries.count,
            strain: combatant.strain.min(2 * sheet.strain_threshold.max(0) + 1) as u16,
            wounds: combatant.wounds as u32,
            damage_dealt: combatant.damage_dealt,
            attacks: combatant.attacks,
            hits_taken: combatant.hits_taken,
            hits_soaked: combatant.hits_soaked,
            lost: (sheet.size - combatant.alive).into(),
        }
    }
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

impl Record {
    /// With room for any fight of `setup`.
    pub fn blank(setup: &Setup) -> Self {
        Self {
            outcome: Outcome::Draw,
            rounds: 0,
            attacks: 0,
            fates: vec![Fate::default(); setup.sheets.len()],
            standing: Vec::with_capacity(setup.max_rounds.into()),
        }
    }

    /// Takes down how the fight on `field` ended.
    #[inline]
    pub fn close(&mut self, field: &Field, outcome: Outcome) {
        (self.outcome, self.rounds, self.attacks) = (outcome, field.board.round, 0);
        for (id, fate) in self.fates.iter_mut().enumerate() {
            *fate = Fate::of(field, id);
            self.attacks += fate.attacks;
        }
    }
}

const _: () = assert!(
    Status::WENT_DOWN.marks() == Fate::DOWN
        && Status::DEAD.marks() == Fate::DEAD
        && Status::DOWN_IN_ROUND_ONE.marks() == Fate::DOWN_IN_ROUND_ONE
        && Status::DOWN_BEFORE_ACTING.marks() == Fate::DOWN_BEFORE_ACTING
        && Status::GONE.marks() == Fate::GAVE_UP
);
