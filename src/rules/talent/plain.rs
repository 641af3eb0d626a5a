//! Plain tables, which the engine plays by a quicker path than the rest.
//!
//! A plain table works at its owner's own moment, and all that it asks, costs and gives but for
//! strain is known before the fight.

use super::{Cost, Definition, Fact, Gain, Impact, Subject, Term, When, Who, Whose};

impl Gain {
    /// Whether a plain table can give it at `when`.
    pub fn is_plain(self, when: When) -> bool {
        match self {
            Self::Dice(_) | Self::Check(_) | Self::Attack(_) | Self::Reduction(_) => true,
            Self::Trait(_) | Self::Impact(Impact::Hobble) => true,
            Self::Impact(Impact::TakeHit | Impact::Hit | Impact::Disengage | Impact::Engage) => {
                false
            }
            Self::Impact(_) | Self::Protection(_) | Self::Ongoing(_) | Self::Feat(_) => {
                !when.is_before_a_roll()
            }
            Self::Roll(_)
            | Self::Weapon(_)
            | Self::Injury(_)
            | Self::Vehicle(_)
            | Self::Mark(_) => false,
        }
    }
}

impl Definition {
    /// Whether it is plain, leaving aside what it gives: a mark that nothing asks for is dropped.
    pub fn is_plain(&self) -> bool {
        let cost = &self.cost;
        let plain_cost = Cost {
            threat: 0,
            despair: 0,
            wounds: 0,
            system_strain: 0,
            boost: 0,
            up_to: None,
            ..cost.clone()
        };
        let is_known = |&fact: &Fact| match fact.subject() {
            Subject::WeaponAndRange => true,
            Subject::Attack => fact == Fact::Unready || fact == Fact::Wounding,
            Subject::Owner => fact != Fact::Marked,
            Subject::Roll | Subject::Both => false,
        };
        let mut checks = self.check.iter().chain(&self.resist);
        self.when <= When::Action
            && self.who <= Who::Living
            && self.whose == Whose::Owner
            && *cost == plain_cost
            && !self.optional
            && !self.one_weapon
            && self.only.iter().all(is_known)
            && [&self.unless, &self.against, &self.among].iter().all(|facts| facts.is_empty())
            && checks.all(|check| check.opposed.is_none())
            && !self.terms_in_use().any(|term| matches!(term, Term::Count(_)))
    }

    pub(super) fn is_plain_throughout(&self) -> bool {
        self.is_plain() && self.gives.keys().all(|gain| gain.is_plain(self.when))
    }
}
