//! A squad's formations.

use crate::dice::Dice;
use crate::dice::Roller;
use crate::game::event::{Occasion, SquadNews};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::model::squad::Squad;
use crate::rules::{Formation, Skill};

/// On a passed check, this much makes the order an incidental.
const ADVANTAGE_FOR_AN_INCIDENTAL: i16 = 2;

impl Field<'_> {
    /// That of the squad around a person or a vehicle.
    #[inline]
    pub fn formation(&self, body: Id) -> Option<Formation> {
        self.squad_around(body).and_then(|squad| self[squad.leader].squad.formation)
    }

    /// What that adds to the price of Auto-fire and of Blast.
    #[inline]
    pub fn spread(&self, body: Id) -> i16 {
        self.formation(body).is_some_and(Formation::is_spread_out).into()
    }

    pub fn allows_formation(&self, leader: Id, formation: Formation) -> bool {
        self.squad_led_by(leader).is_some_and(|squad| squad.flies == formation.is_for_craft())
            && self[leader].squad.formation != Some(formation)
    }

    /// What the occasion adds to the Leadership check for `formation`.
    pub fn formation_dice(&self, squad: Squad, formation: Formation) -> Dice {
        let is_drilled = self.sheet(squad.minions).is_group_skill(Skill::Discipline);
        let is_unshielded =
            formation == Formation::Screen && !self.has_shields(self.sheet(squad.leader).body);
        Dice::difficulty(2)
            + Dice::boost(is_drilled.into())
            + Dice::difficulty_upgrades(is_unshielded.into())
    }

    /// What evasive formations add to a try by `vehicle` for the advantage over `foe`.
    pub fn formation_advantage(&self, vehicle: Id, foe: Id) -> Dice {
        let evades = |body| u8::from(self.formation(body) == Some(Formation::Evasive));
        Dice::boost(evades(vehicle)) + Dice::setback(evades(foe))
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// The old formation is lost, pass or fail. If it `took_a_manoeuvre`, that may be given back.
    pub(in crate::game) fn order_formation(
        &mut self,
        leader: Id,
        formation: Formation,
        took_a_manoeuvre: bool,
    ) {
        let Some(squad) = self.field.squad_led_by(leader) else { return };
        let dice = self.field.formation_dice(squad, formation);
        let rolled = self.check(leader, Occasion::Action, Skill::Leadership, dice);
        if self.field.squad_led_by(leader).is_none() {
            return;
        }
        self.set_formation(squad, Some(formation).filter(|_| rolled.passed()));
        let is_quick = rolled.advantage >= ADVANTAGE_FOR_AN_INCIDENTAL || rolled.triumph > 0;
        if took_a_manoeuvre && rolled.passed() && is_quick {
            let turn = &mut self.field.board.turn;
            (turn.left, turn.free) = (turn.left + 1, turn.free + 1);
            self.tell(squad, SquadNews::Incidental);
        }
    }

    pub(super) fn set_formation(&mut self, squad: Squad, formation: Option<Formation>) {
        self.field[squad.leader].squad.formation = formation;
        self.field.note_squad(squad.leader);
        self.tell(squad, SquadNews::Formation);
    }
}
