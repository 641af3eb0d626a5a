//! Committed Force dice. [`Field::committed`] and [`Field::set_committed`] are all that touch them.

use super::sheet::CommitmentKind;
use crate::dice::Roller;
use crate::game::event::{Cause, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::timed::Lasting;
use crate::rules::talent::Gain;
use crate::rules::talent::MarkGain;

impl Field<'_> {
    /// The dice that `id` has in its commitment at that place.
    pub fn committed(&self, id: Id, place: usize) -> u8 {
        self.counters[self.sheet(id).force.first_counter + place].uses
    }

    pub fn set_committed(&mut self, id: Id, place: usize, dice: u8) {
        let force = &self.sheet(id).force;
        self.counters[force.first_counter + place].uses = dice;
        let commitment = &force.commitments[place];
        if dice == 0 && commitment.kind == CommitmentKind::Sustaining {
            let is_kept_up = |what: Lasting| {
                let gain: Gain = match what {
                    Lasting::Dice(gain) => gain.into(),
                    Lasting::Protection(gain) => gain.into(),
                    Lasting::Ongoing(gain) => gain.into(),
                    Lasting::Mark(_) => MarkGain::Mark.into(),
                    _ => return false,
                };
                commitment.gives.iter().any(|&(given, _)| given == gain)
            };
            self.end_timed(|timed| Id::from(timed.owner) == id && is_kept_up(timed.what));
        }
        self.refresh(id);
    }

    /// Commits the dice that `id` comes to an encounter with.
    pub fn commit_beforehand(&mut self, id: Id) {
        for (place, commitment) in self.sheet(id).force.commitments.iter().enumerate() {
            self.set_committed(id, place, commitment.at_start);
        }
    }

    /// Whether `id` can commit `dice` to the one at that place, given an action or else a manoeuvre.
    pub fn allows_commitment(&self, id: Id, place: u8, dice: u8, by_action: bool) -> bool {
        let commitment = self.sheet(id).force.commitments.get(usize::from(place));
        commitment.is_some_and(|it| {
            let is_paid_for = match it.kind {
                CommitmentKind::Action => by_action,
                CommitmentKind::Manoeuvre(_) => !by_action && self.may_strain(id),
                CommitmentKind::Sustaining | CommitmentKind::Settled => false,
            };
            is_paid_for
                && self.committed(id, place.into()) == 0
                && (it.least..=it.most.min(self.force_dice(id))).contains(&dice)
        })
    }

    pub fn allows_release(&self, id: Id, place: u8) -> bool {
        let commitment = self.sheet(id).force.commitments.get(usize::from(place));
        commitment.is_some_and(|it| it.kind != CommitmentKind::Settled)
            && self.committed(id, place.into()) > 0
    }

    /// Each commitment that `id` might make, with its dice.
    pub fn conceivable_commitments(&self, id: Id) -> impl Iterator<Item = (u8, u8)> {
        let commitments = (0..=u8::MAX).zip(&self.sheet(id).force.commitments);
        commitments.flat_map(|(place, it)| (it.least..=it.most).map(move |dice| (place, dice)))
    }

    /// Lets go of all that can be let go.
    #[cold]
    pub fn release_all(&mut self, id: Id) {
        for place in 0..self.sheet(id).force.commitments.len() {
            if self.allows_release(id, place as u8) {
                self.set_committed(id, place, 0);
            }
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Puts `dice` in `id`'s commitment at that place; none lets it go.
    pub(in crate::game) fn commit(&mut self, id: Id, place: usize, dice: u8) {
        let commitment = &self.field.sheet(id).force.commitments[place];
        self.see(Event::Committed { who: id, to: &commitment.name, dice });
        self.field.set_committed(id, place, dice);
        self.field[id].needs_upkeep = true;
        if let CommitmentKind::Manoeuvre(strain) = commitment.kind
            && dice > 0
        {
            self.strain(id, strain.into(), Cause::Choice);
        }
    }

    /// The strain for what `id` keeps up. What it cannot pay for ends.
    pub(in crate::game) fn keep_up_commitments(&mut self, id: Id) {
        for (place, commitment) in self.field.sheet(id).force.commitments.iter().enumerate() {
            if let CommitmentKind::Manoeuvre(strain) = commitment.kind
                && self.field.committed(id, place) > 0
            {
                if self.field.may_strain(id) && self.field.strain_left(id) >= strain.into() {
                    self.strain(id, strain.into(), Cause::Choice);
                } else {
                    self.commit(id, place, 0);
                }
            }
        }
    }
}
