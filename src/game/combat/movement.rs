//! Moving on foot.

use crate::dice::{Dice, Roller};
use crate::game::event::{Cause, Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::setup::Setup;
use crate::game::setup::sheet::{Movement, Sheet};
use crate::game::state::line::MOST_GAP;
use crate::game::state::timed::Lasting;
use crate::game::talents::context::Context;
use crate::model::{Terrain, Water};
use crate::rules::range::widening;
use crate::rules::talent::force::words::Ongoing;
use crate::rules::talent::{Trait, When};
use crate::rules::{Skill, Status};

impl Sheet {
    /// The manoeuvres that each move takes there.
    fn moves_over_difficult_ground(&self) -> u8 {
        1 + u8::from(!self.traits.has(Trait::Flight) && !self.traits.has(Trait::Swift))
    }
}

impl Setup {
    pub fn movement(&self, sheet: &Sheet) -> Movement {
        let (terrain, water) = (self.environment.terrain, self.water_for(sheet));
        let flies = sheet.traits.has(Trait::Flight);
        let rough = terrain == Terrain::Difficult || water != Water::None;
        Movement {
            manoeuvres: if rough { sheet.moves_over_difficult_ground() } else { 1 },
            climbs: (terrain == Terrain::Impassable && !flies) || water == Water::Rough,
        }
    }
}

impl Field<'_> {
    /// Whether `id` can take a step toward `other`, or away.
    #[inline]
    pub fn allows_move(&self, id: Id, other: Id) -> bool {
        let (sheet, turn) = (self.sheet(id), &self.board.turn);
        let has_moved = Id::from(turn.who) == id && turn.moves > 0;
        sheet.body == id
            && other != id
            && self.is_present(other)
            && (!self[id].status.contains(Status::Prone) || sheet.traits.has(Trait::JumpUp))
            && !(has_moved && sheet.traits.has(Trait::Ponderous))
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// One manoeuvre of moving toward `other`, or away if `direction` is negative.
    #[inline(never)]
    pub(in crate::game) fn walk(&mut self, id: Id, other: Id, direction: i8) -> bool {
        let sheet = self.field.sheet(id);
        let own_turn = Id::from(self.field.board.turn.who) == id;
        let moves = if own_turn { self.field.board.turn.moves } else { 0 };
        if sheet.movement.climbs && moves == 0 && !self.climb(id, own_turn) {
            return false;
        }
        self.field.board.turn.moves += u8::from(own_turn);
        self.field[id].prepared = 0;
        // Someone who can jump up does so on the way; anyone else has stood first.
        if self.field[id].status.remove(Status::Prone) {
            self.field.refresh(id);
        }
        self.field.set_cover(id, false);
        let (gap, pinned) = (self.field.gap(id, other), !self.field.foes_engaged(id).is_empty());
        let (beside, was_with) = (self.field[id].engaged.has(other), self.field[id].engaged);
        let length = if direction < 0 && !pinned { widening(gap) } else { 1 };
        let begun = (self.field[id].stride * direction).max(0) + 1;
        let each = match self.field.is_under(id, Lasting::Ongoing(Ongoing::DifficultGround)) {
            true => sheet.moves_over_difficult_ground(),
            false => sheet.movement.manoeuvres,
        };
        if (begun as u8) < length * each {
            self.field[id].stride = begun * direction;
        } else {
            self.field[id].stride = 0;
            match direction {
                1 if beside => {}
                _ if pinned => self.field.disengage(id),
                1 if gap == 0 => self.engage_with(id, other),
                _ => {
                    self.field.disengage(id);
                    self.field.set_gap(
                        id,
                        other,
                        gap.saturating_add_signed(-direction * length as i8).min(MOST_GAP),
                    );
                }
            }
            self.see(Event::Range { who: id, to: other, band: self.field.band(id, other) });
        }
        if self.field[id].status.contains(Status::Hobbled) {
            self.strain(id, 1, Cause::Talent);
        }
        if sheet.reacts_at.contains(When::Moving) {
            let left = was_with - self.field[id].engaged;
            self.react(When::Moving, &mut Context { left, ..Context::of(id) });
        }
        true
    }

    /// The action and the check that impassable ground asks for.
    #[cold]
    fn climb(&mut self, id: Id, own_turn: bool) -> bool {
        let skill = self.field.better_skill(id, [Skill::Athletics, Skill::Coordination]);
        let swimming = self.field.setup.environment.water == crate::model::Water::Rough;
        own_turn
            && std::mem::take(&mut self.field.board.turn.action)
            && self
                .check(
                    id,
                    Occasion::Terrain,
                    if swimming { Skill::Athletics } else { skill },
                    Dice::difficulty(2),
                )
                .passed()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn engage_with(&mut self, id: Id, other: Id) {
        self.field.engage(id, other);
        if self.field.setup.has_events {
            self.on_engaging(id);
        }
    }

    #[inline(never)]
    fn on_engaging(&mut self, id: Id) {
        for foe in self.field.foes_engaged(id) {
            self.trigger(foe, When::Engaged, Some(id));
            self.trigger(id, When::Engaged, Some(foe));
        }
    }
}
