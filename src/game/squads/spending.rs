//! The rows that squads add to the spending tables: each one's price and effect.

use crate::dice::Roller;
use crate::game::attack::Attack;
use crate::game::choice::{SquadMishap, SquadPurchase};
use crate::game::event::SquadNews;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::symbols::Price;
use crate::model::squad::Squad;
use crate::rules::minion::group_ranks;

/// Those of a group that attacks on its leader's Triumph.
const MOST_RANKS: u8 = 5;

impl Field<'_> {
    /// Whether `what` can be had now, and its price.
    #[cold]
    pub fn squad_price(&self, attack: &Attack, what: SquadPurchase) -> (bool, Price) {
        let has_any = |squad: Option<Squad>| squad.is_some_and(|it| self.in_position(it) > 0);
        let theirs = || has_any(self.squad_around(attack.body));
        match what {
            SquadPurchase::Formation(it) => {
                (self.allows_formation(attack.by, it), Price::Advantage(3))
            }
            SquadPurchase::Attack => (has_any(self.squad_led_by(attack.by)), Price::Triumph(1)),
            SquadPurchase::Separate => (theirs(), Price::Advantage(3)),
            SquadPurchase::Remove => (theirs(), Price::Triumph(1)),
        }
    }

    /// Whether `what` can happen to the attacker's squad now, and its price.
    #[cold]
    pub fn squad_mishap_price(&self, attack: &Attack, what: SquadMishap) -> (bool, Price) {
        let (squad, state) = (self.squad_led_by(attack.by), self[attack.by].squad);
        let near = squad.map_or(0, |squad| self.in_position(squad));
        match what {
            SquadMishap::Separated => (near > 0, Price::Threat(1)),
            SquadMishap::LeaderExposed => {
                (squad.is_some() && !state.leader_exposed, Price::Threat(2))
            }
            SquadMishap::FormationBreaks => (state.formation.is_some(), Price::Threat(3)),
            SquadMishap::Collision => {
                (squad.is_some_and(|it| it.flies) && near > 1, Price::Despair(1))
            }
            SquadMishap::Ends => (squad.is_some(), Price::Despair(2)),
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    #[cold]
    pub(in crate::game) fn buy_for_squad(&mut self, attack: &Attack, what: SquadPurchase) {
        let (own, theirs) =
            (self.field.squad_led_by(attack.by), self.field.squad_around(attack.body));
        match (what, own, theirs) {
            (SquadPurchase::Formation(it), ..) => self.order_formation(attack.by, it, false),
            (SquadPurchase::Attack, Some(squad), _) => self.squad_attacks(squad),
            (SquadPurchase::Separate, _, Some(squad)) => self.separate(squad, 1),
            (SquadPurchase::Remove, _, Some(squad)) => self.lose_minion(squad, attack.by),
            (SquadPurchase::Attack | SquadPurchase::Separate | SquadPurchase::Remove, ..) => {}
        }
    }

    #[cold]
    pub(in crate::game) fn suffer_in_squad(&mut self, leader: Id, what: SquadMishap) {
        let Some(squad) = self.field.squad_led_by(leader) else { return };
        match what {
            SquadMishap::Separated => self.separate(squad, 1),
            SquadMishap::LeaderExposed => self.field[leader].squad.leader_exposed = true,
            SquadMishap::FormationBreaks => self.set_formation(squad, None),
            SquadMishap::Collision => self.wingmen_collide(squad),
            SquadMishap::Ends => self.end_squad(leader),
        }
    }

    fn separate(&mut self, squad: Squad, minions: u8) {
        self.field[squad.leader].squad.out_of_position += minions;
        self.field.note_upkeep(squad.leader);
    }

    /// Minions have no turn to rejoin in, so they are back as their leader's begins.
    pub(in crate::game) fn rejoin(&mut self, leader: Id) {
        if std::mem::take(&mut self.field[leader].squad.out_of_position) > 0
            && let Some(squad) = self.field.squad_led_by(leader)
        {
            self.tell(squad, SquadNews::Rejoined);
        }
    }

    /// Two have a minor collision, and those who come through it are separated.
    fn wingmen_collide(&mut self, squad: Squad) {
        let (ships, before) =
            (self.field.sheet(squad.minions).body, self.field[squad.minions].alive);
        for _ in 0..2 {
            let eased = 10 * i32::from(self.field.best_defense(ships));
            if i32::from(self.roller.die(100)) > eased {
                self.destroy(ships, false);
            }
        }
        self.separate(squad, 2u8.saturating_sub(before - self.field[squad.minions].alive));
        self.count_losses(squad);
    }

    /// Those in position attack as one group, and are on the field for as long as that takes.
    fn squad_attacks(&mut self, squad: Squad) {
        let (minions, rules) = (squad.minions, &self.field.setup.rules);
        let ranks = group_ranks(self.field.in_position(squad), rules).min(MOST_RANKS);
        self.detach(squad);
        self.field[minions].ranks = ranks;
        self.free_attack(minions);
        self.set_members(minions, self.field[minions].alive);
        let standing = self.field.board.standing;
        if standing.has(minions) && standing.has(squad.leader) {
            self.attach(squad);
            self.count_losses(squad);
        } else {
            self.disband(squad);
        }
    }
}
