//! Running away and surrendering.

use crate::dice::Roller;
use crate::game::event::{Event, Exit};
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::history::Mark;

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn flee(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        self.see(Event::Flees { who: sheet.body });
        let board = &mut self.field.board;
        board.fleeing |= sheet.company & board.standing;
        sheet.company.into_iter().for_each(|runner| self.field[runner].needs_upkeep = true);
    }

    /// Whoever is still running when its next turn comes is gone.
    pub(in crate::game) fn has_got_away(&self, id: Id) -> bool {
        let (field, body) = (&self.field, self.field.sheet(id).body);
        let flies = || {
            field.is_pilot(id) && field.top_speed(body) > 0 && field.vehicle(body).tractor.is_none()
        };
        field.board.fleeing.has(id) && field[id].immobilised == 0 && (body == id || flies())
    }

    /// Takes `id` out of the fight unharmed, with its vehicle and all aboard.
    pub(in crate::game) fn depart(&mut self, id: Id, how: Exit) {
        let body = self.field.sheet(id).body;
        self.see(Event::Leaves { who: body, how });
        self.squad_departs(body, how);
        if body != id {
            self.field.vehicle_mut(body).marks |= Mark::Gone;
        }
        for one in self.field.sheet(id).company {
            self.field[one].marks |= Mark::Gone;
            self.field.disengage(one);
            self.withdraw(one);
        }
    }
}
