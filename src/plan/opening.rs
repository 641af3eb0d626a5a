//! How one combatant comes by its initiative slot.

use super::{Sheet, Stage};
use crate::dice::Dice;
use crate::model::Initiative;
use crate::rules::minion::group_ranks;
use crate::rules::talent::When;
use crate::rules::{Side, Skill};

#[derive(Clone, Copy, Debug)]
pub enum Opening {
    /// The scenario says which side goes first: this stands for its successes.
    Placed(i16),
    /// A check that talents may add to.
    Aided(Skill),
    /// A check with just these dice, unless it comes to the fight hurt or late.
    Bare(Skill, Dice),
}

impl Stage {
    pub(super) fn opening(&self, sheet: &Sheet) -> Opening {
        use Initiative::*;
        let skill = match (self.initiative, sheet.side) {
            (PartyFirst, Side::Party) | (AdversariesFirst, Side::Adversaries) => {
                return Opening::Placed(1);
            }
            (PartyFirst | AdversariesFirst, _) => return Opening::Placed(0),
            (Cool, _) | (PartyAmbush, Side::Party) | (AdversariesAmbush, Side::Adversaries) => {
                Skill::Cool
            }
            _ => Skill::Vigilance,
        };
        if [When::Initiative, When::Checking].iter().any(|&when| !sheet.effects(when).is_empty()) {
            return Opening::Aided(skill);
        }
        let ranks = sheet.ranks(skill, group_ranks(sheet.size, &self.rules));
        Opening::Bare(
            skill,
            Dice::skill(sheet.characteristics[skill.characteristic() as usize], ranks),
        )
    }
}
