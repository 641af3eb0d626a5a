//! Passing a hit to a squad, and its losses.

use crate::dice::Roller;
use crate::game::attack::{Attack, Row};
use crate::game::decision::Decision;
use crate::game::event::{Event, Exit, SquadNews};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::weapon::{Harm, Strike};
use crate::model::squad::Squad;
use crate::rules::talent::AttackGain;

/// What a hit would do to the leader, or to its vehicle.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    /// Past soak or armour.
    pub amount: i32,
    pub harm: Harm,
    /// Whether the attacker could pay for a critical with it.
    pub could_crit: bool,
}

impl Attack<'_> {
    /// Whether a squad has taken every hit so far, so that nothing can be triggered on its leader.
    #[inline]
    pub fn was_passed_on(&self) -> bool {
        self.spent_on.contains(Row::HitPassed) && !self.struck.has(self.target)
    }
}

impl Field<'_> {
    /// The squads whose leaders are `caught`.
    fn squads_among(&self, caught: Set) -> Set {
        self.squads().filter(|squad| caught.has(squad.leader)).map(|it| it.leader).collect()
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Offers a hit of `attack` on `victim`, for `damage` as scaled, to any squad around it. Tells
    /// whether a minion took it.
    #[cold]
    pub(in crate::game) fn passes_hit(
        &mut self,
        attack: &mut Attack,
        victim: Id,
        strike: &Strike,
        damage: i32,
    ) -> bool {
        let (body, field) = (self.field.setup.body(victim), &mut self.field);
        let Some(squad) = field.squad_around(body) else { return false };
        if std::mem::take(&mut field[squad.leader].squad.leader_exposed) {
            attack.spent_on |= Row::LeaderExposed;
        }
        let pierce = attack.modifiers[AttackGain::Pierce];
        let blow = Blow {
            amount: field.setup.past_soak(
                strike,
                field.stats(body),
                damage,
                field.soak(body),
                pierce,
            ),
            harm: strike.harm,
            could_crit: strike.crit > 0 && attack.unspent.covers(strike.crit),
        };
        let is_passed = !attack.spent_on.contains(Row::LeaderExposed)
            && self.passes_blow(squad, attack.by, blow);
        attack.spent_on.extend((is_passed && victim == attack.target).then_some(Row::HitPassed));
        is_passed
    }

    /// The same for any hit, which `by` gets the credit for. The minion is out whatever the damage.
    pub(in crate::game) fn passes_blow(&mut self, squad: Squad, by: Id, blow: Blow) -> bool {
        let is_passed = self.field.in_position(squad) > 0
            && self.accepts(Decision::PassHit { who: squad.leader, blow });
        if is_passed {
            self.tell(squad, SquadNews::TakesHit);
            self.lose_minion(squad, by);
        }
        is_passed
    }

    pub(super) fn lose_minion(&mut self, squad: Squad, by: Id) {
        let body = self.field.sheet(squad.minions).body;
        if self.field.sheet(by).side != self.field.stats(body).side {
            let share = self.field.stats(body).shares.each;
            self.field[by].note_damage(share);
        }
        match squad.flies {
            true => self.destroy(body, false),
            false => self.remove_members(body, 1),
        }
        self.count_losses(squad);
    }

    /// The squad ends with its last minion.
    pub(super) fn count_losses(&mut self, squad: Squad) {
        let (left, state) = (self.field[squad.minions].alive, &mut self.field[squad.leader].squad);
        state.out_of_position = state.out_of_position.min(left);
        if left == 0 && self.field.board.pending.has(squad.minions) {
            self.see(Event::Leaves { who: squad.minions, how: Exit::Down });
            self.incapacitate(squad.minions);
        }
        match left {
            0 => self.disband(squad),
            _ => self.field.count_heads(),
        }
    }

    /// A Blast that has `caught` leaders on foot hits their minions too, as it would any group.
    #[cold]
    pub(in crate::game) fn blast_squads(
        &mut self,
        attack: &Attack<'p>,
        caught: Set,
        strike: &Strike,
        damage: i32,
    ) {
        for leader in self.field.squads_among(caught) {
            let Some(squad) = self.field.squad_led_by(leader) else { continue };
            let near = self.field.in_position(squad);
            let damage = self.field.setup.scaled(strike, self.field.sheet(squad.minions), damage);
            for _ in 0..self.field.setup.blast_hits(near).max(near.min(1)) {
                if self.field[squad.minions].alive > 0 {
                    self.strike_flat(attack.by, squad.minions, strike, damage);
                }
            }
            self.count_losses(squad);
        }
    }
}
