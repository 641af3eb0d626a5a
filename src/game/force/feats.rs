//! What a power does once, to those that it works on.

use crate::dice::Roller;
use crate::game::combat::injuries::CriticalRoll;
use crate::game::event::{Condition, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::line::MOST_GAP;
use crate::game::state::timed::Lasting;
use crate::game::talents::effect::Effect;
use crate::model::Water;
use crate::rules::talent::{Feat, Gain, Impact, Protection};
use crate::rules::{Characteristic, Moment, RangeBand, Scale, Status};
use crate::text::Word;

impl Field<'_> {
    /// Whether `id` has a condition that [`Feat::Cure`] would end.
    pub fn has_curable_condition(&self, id: Id) -> bool {
        self[id].conditions() != [0; 3] || self[id].burning > 0
    }

    /// Whether an enemy's power has put something on `id` that is still there.
    pub fn is_under_hostile_power(&self, id: Id) -> bool {
        self.timed.iter().any(|timed| {
            Id::from(timed.on) == id
                && matches!(timed.what, Lasting::Ongoing(it) if it.is_harmful())
        })
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn apply_feat(
        &mut self,
        owner: Id,
        effect: &Effect,
        to: Id,
        feat: Feat,
        amount: i16,
    ) {
        let also = |gain: Impact| effect.gives(Gain::from(gain)).map_or(0, |sum| sum.fixed.into());
        let turns = amount.min(200) as u8;
        match feat {
            // A power's own attack has seen to these.
            Feat::Guide | Feat::Return | Feat::Lift => {}
            // It is paid once, as the power ends.
            Feat::UserStrain => {}
            Feat::Push => self.shift(to, owner, amount),
            Feat::Pull => self.shift(to, owner, -amount),
            Feat::Leap if self.field[owner].immobilised > 0 || self.field.is_held_fast(owner) => {}
            Feat::Leap => self.bring_to(owner, to),
            Feat::Entangle => {
                self.afflict(to, Condition::Immobilised, turns);
                self.field[to].status |= Status::Ensnared;
            }
            Feat::Scorch if self.field.setup.environment.water != Water::None => {}
            Feat::Scorch => {
                let willpower =
                    self.field.sheet(owner).characteristics[Characteristic::Willpower as usize];
                self.field[to].burn_damage = willpower.max(1).into();
                self.afflict(to, Condition::Burning, turns);
            }
            Feat::UserRecovers => self.heal(owner, 0, amount.into()),
            Feat::UserStaggered if self.field[owner].staggered > 0 => {}
            Feat::UserStaggered => self.afflict(owner, Condition::Staggered, 1),
            Feat::ClearSight => {
                self.field[to].needs_extra_dice = true;
                self.field.add_timed(
                    to,
                    Lasting::IgnoresEnvironment,
                    1,
                    (to, Moment::RoundEnd, turns),
                );
            }
            Feat::Injure if self.field.sheet(to).pooled => {
                self.remove_members(to, self.field[to].alive.min(1).into())
            }
            Feat::Injure => {
                let bonus = i32::from(amount / 10 * 10);
                self.roll_injuries(
                    to,
                    CriticalRoll { payments: 1, bonus, ..Default::default() },
                    false,
                );
            }
            Feat::Drain => self.heal(owner, also(Impact::Wounds), 0),
            Feat::DrainStrain => self.heal(owner, 0, also(Impact::Wounds)),
            Feat::Soothe => self.heal(to, 0, also(Impact::Mend)),
            Feat::Cure => self.cure(to),
            Feat::MendInjury => {
                self.field[to].injuries.all.worst().into_iter().for_each(|it| self.mend(to, it))
            }
            Feat::FreeDice => {
                for place in 0..self.field.sheet(to).force.commitments.len() {
                    if self.field.allows_release(to, place as u8) {
                        self.commit(to, place, 0);
                    }
                }
            }
            Feat::EndPowers => self.field.end_timed(|timed| {
                Id::from(timed.on) == to
                    && matches!(timed.what, Lasting::Ongoing(it) if it.is_harmful())
            }),
            Feat::UsePower => self.use_free_power(to),
            Feat::RoundDefense => self.defend(to, amount, Moment::RoundEnd),
            Feat::EarlyDefense => {
                if !(self.field.board.acted | self.field.board.acted_this_round).has(to) {
                    self.defend(to, amount, Moment::TurnStart)
                }
            }
        }
    }

    fn defend(&mut self, id: Id, amount: i16, until: Moment) {
        for gain in [Protection::MeleeDefense, Protection::RangedDefense] {
            self.field.add_timed(
                id,
                Lasting::Protection(gain),
                amount.min(20) as u8,
                (id, until, 1),
            );
        }
    }

    /// Ends the worst of `id`'s conditions.
    fn cure(&mut self, id: Id) {
        let it = &mut self.field[id];
        let conditions =
            [&mut it.staggered, &mut it.burning, &mut it.immobilised, &mut it.disoriented];
        if let Some(turns) = conditions.into_iter().find(|turns| **turns > 0) {
            *turns = 0;
        }
        self.field.refresh(id);
        self.field.note_upkeep(id);
    }

    fn can_be_moved(&self, id: Id, other: Id) -> bool {
        id != other
            && [id, other]
                .iter()
                .all(|&it| self.field.sheet(it).body == it && self.field.is_present(it))
    }

    /// Takes `id` from where it was, with all that it had by staying there.
    fn uproot(&mut self, id: Id) {
        self.field.disengage(id);
        self.field.set_cover(id, false);
        let combatant = &mut self.field[id];
        (combatant.stride, combatant.prepared) = (0, 0);
    }

    /// `id` ends engaged with `other`.
    pub(in crate::game) fn bring_to(&mut self, id: Id, other: Id) {
        if !self.can_be_moved(id, other) || self.field[id].engaged.has(other) {
            return;
        }
        self.uproot(id);
        if Id::from(self.field.board.turn.who) == id
            && self.field[id].status.contains(Status::Prone)
        {
            self.set_posture(id, Status::Prone, false);
        }
        self.field.put(id, self.field[other].place);
        self.see(Event::Range { who: id, to: other, band: RangeBand::Engaged });
        self.engage_with(id, other);
    }

    /// Moves `id` so many `bands` away from `other`, or toward it if negative.
    fn shift(&mut self, id: Id, other: Id, bands: i16) {
        let band = (self.field.band(id, other) as i16 + bands).clamp(0, RangeBand::Extreme as i16);
        let band = RangeBand::ALL[band as usize];
        if band == RangeBand::Engaged {
            self.bring_to(id, other);
        } else if self.can_be_moved(id, other) {
            self.uproot(id);
            self.field.set_gap(id, other, Scale::Personal.gap(band).min(MOST_GAP));
            self.see(Event::Range { who: id, to: other, band: self.field.band(id, other) });
        }
    }
}
