//! The competitive check that opens each round of a chase, and Lose Them.

use std::cmp::Ordering;

use crate::dice::{Dice, Roller};
use crate::game::choice::Choice;
use crate::game::decision::Decision;
use crate::game::event::{Cause, Event, Exit, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::rules::chase::{bands_moved, compete};
use crate::rules::vehicle::hazard_difficulty;
use crate::rules::{RangeBand, Side, Skill};
use crate::text::Word;

/// What one side brings to the check.
#[derive(Clone, Copy)]
struct Effort {
    /// As [`compete`] takes it.
    roll: [i16; 3],
    /// As it rolled, whatever a collision then did.
    speed: u8,
}

impl Field<'_> {
    /// What obstacles put on `id`'s check on foot: a hazard's dice, at no speed.
    pub fn obstacle_dice(&self, id: Id) -> Dice {
        self.setup.environment.hazard.map_or(Dice::NONE, |terrain| {
            let (difficulty, _) = hazard_difficulty(0, self.sheet(id).silhouette.max(1));
            Dice::difficulty(difficulty) + Dice::setback(terrain)
        })
    }

    /// What Lose Them puts on `id`'s check.
    pub fn following_dice(&self, id: Id) -> Dice {
        Dice::setback(2).when(self.board.hard_to_follow && !self.setup.is_quarry(id))
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// The quarry rolls once, and each pursuer against that.
    #[cold]
    pub(in crate::game) fn open_chase_round(&mut self, quarry: Side) {
        if self.field.board.round == 1 && self.field.setup.environment.hazard.is_some() {
            [quarry, quarry.other()].into_iter().for_each(|side| self.choose_speeds(side));
        }
        let pursuers = self.field.runners(quarry.other());
        let pacesetter = self.field.pacesetter().filter(|_| !pursuers.is_empty());
        let ahead = pacesetter.map(|id| self.make_chase_check(id));
        // The hazard is there for those whose roll does not count, too.
        let rolling = pacesetter.map_or(Set::EMPTY, |id| Set::of(id) | pursuers);
        for id in self.field.setup.crew - rolling {
            if self.goes_on(id) && self.field.is_under_way_in_hazard(id) {
                self.check_under_way(id, Occasion::Hazard, Dice::NONE);
            }
        }
        for id in pursuers {
            if let Some(ahead) = ahead.filter(|_| self.goes_on(id)) {
                self.pursue(id, ahead);
            }
        }
    }

    /// Those whose speed the scenario leaves open enter a hazard as fast as they choose.
    fn choose_speeds(&mut self, side: Side) {
        for who in self.field.runners(side) & self.field.setup.crew {
            let vehicle = self.field.sheet(who).body;
            if self.field.setup.vehicle(vehicle).start.speed.is_none()
                && self.field.top_speed(vehicle) > 1
                && let Choice::Speed(speed) = self.ask(Decision::OpeningSpeed { who })
            {
                self.set_speed(vehicle, speed);
            }
        }
    }

    fn make_chase_check(&mut self, id: Id) -> Effort {
        let (speed, following) = (self.field.chase_speed(id), self.field.following_dice(id));
        let rolled = if !self.field.is_moving(id) {
            self.see(Event::Stalls { who: self.field.sheet(id).body });
            return Effort { roll: [0; 3], speed: 0 };
        } else if self.field.setup.crew.has(id) {
            self.check_under_way(id, Occasion::Chase, following)
        } else {
            let dice = self.field.obstacle_dice(id) + following;
            let rolled = self.check(id, Occasion::Chase, Skill::Athletics, dice);
            if rolled.advantage < 0 && self.field.sheet(id).tracks_strain() {
                self.strain(id, (-rolled.advantage).into(), Cause::Threat);
            }
            rolled
        };
        Effort { roll: [rolled.success, rolled.triumph, rolled.advantage], speed }
    }

    /// Rolls for the pursuer `id`, and moves its gap the winner's way.
    fn pursue(&mut self, id: Id, ahead: Effort) {
        let behind = self.make_chase_check(id);
        let Some(quarry) = self.field.hindmost(id).filter(|_| self.goes_on(id)) else { return };
        let change = match compete(ahead.roll, behind.roll) {
            Ordering::Greater => bands_moved(ahead.speed, behind.speed) as i8,
            Ordering::Equal => 0,
            Ordering::Less => -(bands_moved(behind.speed, ahead.speed) as i8),
        };
        let band = (self.field.band(id, quarry) as u8).saturating_add_signed(change);
        let band = RangeBand::ALL.get(usize::from(band)).copied();
        let (who, from) = (self.field.sheet(id).body, self.field.sheet(quarry).body);
        self.see(Event::Gap { who, from, change, band });
        match band {
            None => self.depart(id, Exit::Outrun),
            Some(_) if change == 0 => {}
            Some(RangeBand::Engaged) => self.take_out(self.field.sheet(quarry).side, Exit::Caught),
            Some(band) => {
                self.field.sheet(id).company.into_iter().for_each(|one| self.field.disengage(one));
                self.field.set_gap(id, quarry, self.field.setup.scale.gap(band));
            }
        }
    }

    /// Ends the chase for all of `side` who are still in it, or yet to come.
    fn take_out(&mut self, side: Side, how: Exit) {
        while let Some(id) = self.field.standing(side).first() {
            self.depart(id, how);
        }
        self.field.scene.board.pending -= self.field.setup.sides[side];
    }

    pub(in crate::game) fn lose_them(&mut self, id: Id) {
        let Some(rolled) = self.attempt(id, Skill::Stealth, 3) else { return };
        self.field.board.hard_to_follow = true;
        if rolled.triumph > 0 {
            self.take_out(self.field.sheet(id).side.other(), Exit::Outrun);
        }
    }
}
