//! Forming a squad, and ending it.

use crate::dice::Dice;
use crate::dice::Roller;
use crate::game::event::{Event, Exit, Occasion, SquadNews};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::Setup;
use crate::game::state::history::Mark;
use crate::game::state::squad::SquadState;
use crate::model::squad::Squad;
use crate::rules::talent::When;
use crate::rules::{BySide, Side, Skill};

impl Setup {
    /// Takes hits on leaders, and everyone's Triumphs, off the paths that know nothing of squads.
    pub(in crate::game) fn link_squads(&mut self) {
        for &Squad { leader, .. } in &self.squads {
            self.sheets[leader].moments |= When::Struck;
            if let Some(at) = self.sheets[leader].body.checked_sub(self.people) {
                self.vehicles[at].has_reactions = true;
            }
        }
        let modes = self.sheets.iter_mut().flat_map(|sheet| &mut sheet.modes);
        for mode in modes.filter(|_| !self.squads.is_empty()) {
            mode.cheapest_own_option = mode.cheapest_own_option.map(|least| least.min(2));
        }
    }

    /// The groups that are in a squad, or could be.
    pub fn squad_minions(&self) -> Set {
        self.squads.iter().map(|squad| squad.minions).collect()
    }

    /// The squad that `leader` has or could form.
    pub fn squad_of(&self, leader: Id) -> Option<Squad> {
        self.squads.iter().copied().find(|squad| squad.leader == leader)
    }
}

impl Field<'_> {
    /// Those that are on the field.
    pub fn squads(&self) -> impl Iterator<Item = Squad> {
        let is_formed = |squad: &Squad| {
            self.board.pending.has(squad.minions) && !self.board.pending.has(squad.leader)
        };
        self.setup.squads.iter().copied().filter(is_formed)
    }

    pub fn squad_led_by(&self, leader: Id) -> Option<Squad> {
        self.squads().find(|squad| squad.leader == leader)
    }

    /// The squad that takes hits for a person or a vehicle.
    pub fn squad_around(&self, body: Id) -> Option<Squad> {
        self.squads().find(|squad| self.sheet(squad.leader).body == body)
    }

    /// The minions of `squad` who are any use to its leader.
    pub fn in_position(&self, squad: Squad) -> u8 {
        self[squad.minions].alive.saturating_sub(self[squad.leader].squad.out_of_position)
    }

    /// One more than that of its largest member.
    #[cold]
    pub fn silhouette_with_squad(&self, body: Id) -> u8 {
        let (own, of) = (self.stats(body).silhouette, |id| self.stats(self.sheet(id).body));
        self.squad_around(body).map_or(own, |it| own.max(of(it.minions).silhouette) + 1)
    }

    /// Those who stand, and those in squads.
    pub fn on_the_field(&self) -> Set {
        self.board.standing | self.squads().map(|squad| squad.minions).collect()
    }

    pub fn count_heads(&mut self) {
        let heads = |side| self.heads(self.on_the_field() & self.setup.sides[side]) as u16;
        self.board.heads = BySide(Side::BOTH.map(heads));
    }

    /// Its minions must be engaged with it, or at Close range.
    pub fn can_form_squad(&self, leader: Id) -> bool {
        self.setup.squad_of(leader).is_some_and(|Squad { minions, flies, .. }| {
            let is_near = match flies {
                true => self.gap(leader, minions) == 0,
                false => self[leader].engaged.has(minions),
            };
            is_near && (self.board.standing - self.board.fleeing).has(minions)
        })
    }

    /// Works out again all that follows from the state of `leader`'s squad.
    pub(in crate::game) fn note_squad(&mut self, leader: Id) {
        self[leader].needs_extra_dice = true;
        self.refresh(leader);
        self.note_upkeep(leader);
        self.count_heads();
        if self.sheet(leader).body != leader {
            self.note_crew(self.sheet(leader).body);
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(super) fn tell(&mut self, Squad { leader, minions, .. }: Squad, what: SquadNews) {
        self.see(Event::Squad {
            leader,
            minions,
            what,
            formation: self.field[leader].squad.formation,
        });
    }

    /// An Easy Leadership check.
    pub(in crate::game) fn form_squad(&mut self, leader: Id) {
        let rolled = self.check(leader, Occasion::Action, Skill::Leadership, Dice::difficulty(1));
        // Talents that the check set off may have done anything.
        let is_possible =
            self.field.board.standing.has(leader) && self.field.can_form_squad(leader);
        if let Some(squad) =
            self.field.setup.squad_of(leader).filter(|_| rolled.passed() && is_possible)
        {
            self.field.remove_slot(squad.minions);
            self.attach(squad);
            self.tell(squad, SquadNews::Formed);
        }
    }

    pub(super) fn attach(&mut self, squad: Squad) {
        self.withdraw(squad.minions);
        self.field.disengage(squad.minions);
        self.field.board.pending |= Set::of(squad.minions);
        self.field.note_squad(squad.leader);
    }

    /// Puts the minions on the field, beside their leader.
    pub(super) fn detach(&mut self, Squad { leader, minions, flies, .. }: Squad) {
        self.field.put(minions, self.field[leader].place);
        self.enter(minions);
        if !flies && !self.field[leader].marks.contains(Mark::Dead) {
            self.field.engage(minions, leader);
        }
        self.field.refresh(minions);
        self.field.count_heads();
    }

    /// Any who are left become an ordinary group, which acts straight after `leader`.
    #[cold]
    pub(in crate::game) fn end_squad(&mut self, leader: Id) {
        if let Some(squad) = self.field.squad_led_by(leader) {
            self.detach(squad);
            self.disband(squad);
        }
    }

    /// The same, once they are on the field or out of the fight.
    pub(super) fn disband(&mut self, squad: Squad) {
        self.field[squad.leader].squad = SquadState::default();
        self.field.note_squad(squad.leader);
        self.tell(squad, SquadNews::Ended);
        if self.field.board.standing.has(squad.minions) {
            self.field.add_slot_after(squad.minions, squad.leader);
        }
    }

    /// What becomes of a squad as `id`, its leader or the last of its minions, goes down.
    #[cold]
    pub(in crate::game) fn squad_loses(&mut self, id: Id) {
        let pending = self.field.board.pending;
        let is_theirs =
            |it: &&Squad| pending.has(it.minions) && [it.leader, it.minions].contains(&id);
        let Some(&squad) = self.field.setup.squads.iter().find(is_theirs) else { return };
        if id == squad.minions {
            self.field[squad.leader].squad = SquadState::default();
            self.field.note_squad(squad.leader);
        } else if pending.has(id) {
            // It was to come with its leader, who never will.
            self.see(Event::Leaves { who: squad.minions, how: Exit::Stranded });
            self.incapacitate(squad.minions);
        } else {
            self.end_squad(id);
        }
    }

    /// A squad leaves the fight with the person or the vehicle that it is around, or was to come with.
    #[cold]
    pub(in crate::game) fn squad_departs(&mut self, body: Id, how: Exit) {
        let setup = self.field.setup;
        for squad in setup.squads.iter().filter(|it| setup.body(it.leader) == body) {
            if self.field.board.pending.has(squad.minions) {
                self.field[squad.leader].squad = SquadState::default();
                self.depart(squad.minions, how);
                self.field.note_squad(squad.leader);
            }
        }
    }
}
