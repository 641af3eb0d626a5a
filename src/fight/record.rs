//! What one fight leaves behind for the statistics.

use crate::field::{Field, Status};
use crate::plan::{Id, Stage};
use crate::rules::BySide;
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
    /// With room for any fight of `stage`.
    pub(super) fn blank(stage: &Stage) -> Self {
        Self {
            outcome: Outcome::Draw,
            rounds: 0,
            attacks: 0,
            fates: vec![Fate::default(); stage.sheets.len()],
            standing: Vec::with_capacity(stage.max_rounds.into()),
        }
    }

    /// Takes down how the fight on `field` ended.
    #[inline]
    pub(super) fn close(&mut self, field: &Field, outcome: Outcome) {
        (self.outcome, self.rounds, self.attacks) = (outcome, field.board.round, 0);
        for (id, fate) in self.fates.iter_mut().enumerate() {
            *fate = Fate::of(field, id);
            self.attacks += fate.attacks;
        }
    }
}

impl Fate {
    #[inline]
    fn of(field: &Field, id: Id) -> Self {
        let (unit, sheet) = (&field[id], field.sheet(id));
        let marks = unit.status.marks();
        let dying = !sheet.is_craft & unit.scars.are_mortal() & !unit.status.has(Status::DEAD);
        Self {
            marks: marks | (Self::DYING * u8::from(dying)),
            criticals: unit.scars.count,
            strain: unit.strain.min(2 * sheet.strain_threshold.max(0) + 1) as u16,
            wounds: unit.wounds as u32,
            damage_dealt: unit.damage_dealt,
            attacks: unit.attacks,
            hits_taken: unit.hits_taken,
            hits_soaked: unit.hits_soaked,
            lost: (sheet.size - unit.alive).into(),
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
