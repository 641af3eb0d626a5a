//! Saving what the party takes from a fight that is over into some other scenario.

use super::saving_now::one_or_several;
use crate::dice::Roller;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::model::{Destiny, Scenario, Start, crew};
use crate::rules::Side;
use crate::text::same;

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Has the party of `next`, and its vehicles, begin as the next encounter of a day would find
    /// them. They go by name. This fight must be a single one, and cannot be played on.
    pub fn carry_into(&mut self, next: &mut Scenario) {
        self.end_short_effects();
        let (setup, ended) = (self.field.setup, [self.field.state()]);
        let (fresh, [light, dark]) = (Field::lay_out(setup), self.field.board.destiny.0);
        self.field = fresh.clone();
        setup.sides[Side::Party].into_iter().for_each(|id| self.carry(id, &ended));
        if setup.uses_destiny {
            next.destiny = Destiny::Fixed { light, dark };
        }
        let called = |name: &str| {
            (0..setup.roster.len())
                .filter(|&id| setup.stats(id).side == Side::Party && same(setup.name(id), name))
                .collect::<Vec<_>>()
        };
        for entry in next.party.iter_mut().filter(|entry| !entry.copies().is_empty()) {
            let start = |(copy, (name, _)): (usize, (String, u16))| {
                let given = entry.starts.get(copy).unwrap_or(&entry.start).clone();
                match called(&name).into_iter().find(|&id| id < setup.people) {
                    Some(id) if setup.body(id) == id => {
                        lasting(self.field.save_combatant(id, &fresh, false), given)
                    }
                    // Its own weapons were put away.
                    Some(id) => Start {
                        weapons: given.weapons.clone(),
                        ..lasting(self.field.save_combatant(id, &fresh, false), given)
                    },
                    None => given,
                }
            };
            (entry.start, entry.starts) =
                one_or_several(entry.copies().into_iter().enumerate().map(start));
        }
        let (listed, mut field) = (next.clone(), fresh.clone());
        let craft = crew::craft(&listed, &listed.encounters[0]);
        for (at, vehicle) in next.vehicles.iter_mut().enumerate() {
            let mut own: Vec<_> = craft.iter().filter(|it| it.listed == at).collect();
            own.sort_by_key(|it| it.copy);
            let names =
                own.iter().map(|it| &it.name).chain(own.is_empty().then_some(&vehicle.name));
            let ids: Vec<_> =
                names.map(|it| called(it).into_iter().find(|&id| id >= setup.people)).collect();
            if ids.iter().any(Option::is_some) {
                let mut saved = |id| self.save_parked(id, &ended, &mut field, &fresh);
                (vehicle.start, vehicle.starts) = one_or_several(
                    ids.into_iter().map(|id| id.map(&mut saved).unwrap_or_default()),
                );
            }
        }
    }
}

/// What lasts of the state that was `saved`, in one who is placed as `given`.
fn lasting(saved: Start, given: Start) -> Start {
    Start {
        wounds: saved.wounds,
        strain: saved.strain,
        criticals: saved.criticals,
        injuries: saved.injuries,
        criticals_tried: saved.criticals_tried,
        lowered: saved.lowered,
        lost: saved.lost,
        dead: saved.dead,
        members_removed: saved.members_removed,
        stimpacks_used: saved.stimpacks_used,
        stimpacks: saved.stimpacks,
        repair_patches: saved.repair_patches,
        reloads: saved.reloads,
        weapons: saved.weapons,
        uses: saved.uses,
        ..given
    }
}
