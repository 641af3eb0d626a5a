//! Saving a whole fight as a scenario.

use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::setup::mode::Style;
use crate::game::state::Missile;
use crate::game::state::slots::Slot;
use crate::game::state::timed::{Lasting, Timed};
use crate::model::{Destiny, ListedEffect, ListedMissile, ListedSlot, Now, Scenario};
use crate::rules::{BySide, Side};
use crate::text::Word;

impl Field<'_> {
    /// `scenario` as this encounter of it stands, with those that have been won left out.
    pub(super) fn save(&self, scenario: &Scenario) -> Scenario {
        let mut field = self.clone();
        field.settle();
        let (fresh, encounter) = (Field::lay_out(self.setup), &scenario.encounters[self.encounter]);
        let [light, dark] = self.board.destiny.0;
        let mut saved = Scenario {
            now: Some(field.save_now()),
            destiny: Destiny::Fixed { light, dark },
            ..scenario.clone()
        };
        saved.encounters.drain(..self.encounter);
        let (has_more, mut ids) = (saved.encounters.len() > 1, 0..);
        for entry in saved.party.iter_mut().chain(&mut saved.encounters[0].adversaries) {
            let copies = ids.by_ref().take(entry.copies().len());
            let goes_on = |id| has_more && self.sheet(id).side == Side::Party;
            (entry.start, entry.starts) =
                one_or_several(copies.map(|id| field.save_combatant(id, &fresh, goes_on(id))));
        }
        let craft = crate::model::crew::craft(scenario, encounter);
        for (vehicle, listed) in saved.vehicles.iter_mut().zip(&scenario.vehicles) {
            let mut copies: Vec<_> = craft
                .iter()
                .zip(self.setup.vehicle_ids())
                .filter(|(it, _)| std::ptr::eq(it.vehicle, listed))
                .collect();
            copies.sort_by_key(|(craft, _)| craft.copy);
            if !has_more && !copies.is_empty() {
                (vehicle.start_speed, vehicle.start_hull_trauma, vehicle.start_system_strain) =
                    (None, 0, 0);
            }
            (vehicle.start, vehicle.starts) =
                one_or_several(copies.into_iter().map(|(_, id)| field.save_vehicle(id, &fresh)));
        }
        drop_orders_about_the_absent(&mut saved);
        saved
    }

    fn save_now(&self) -> Now {
        let (setup, board) = (self.setup, &self.board);
        let name = |id: Id| setup.name(id).to_owned();
        let names = |those: Set| those.into_iter().map(name).collect::<Vec<_>>();
        let slot = |(at, slot): (usize, &Slot)| ListedSlot {
            side: Some(setup.sheets[slot.owner()].side),
            rolled_by: Some(name(slot.owner())),
            successes: Some(slot.result().0),
            advantage: slot.result().1,
            passed: Some(board.slots_ahead >> at & 1 == 0),
        };
        let engagements = board.engaged.into_iter().map(|id| (id, self[id].engaged | Set::of(id)));
        let missile = |it: &Missile| {
            let mode = &self.sheet(it.by).modes[it.mode];
            ListedMissile {
                by: name(it.by),
                at: name(it.target),
                weapon: self.stats(mode.owner).weapons[mode.weapon].name.clone(),
                style: (mode.style != Style::Plain).then(|| mode.style.name().into()),
            }
        };
        Now {
            round: board.round,
            slots: self.slots.order.iter().enumerate().map(slot).collect(),
            acted: names(board.acted_this_round),
            acted_twice: names(setup.second_turn - board.second_turns),
            engaged: engagements
                .filter(|&(id, all)| all.first() == Some(id))
                .map(|(_, all)| names(all))
                .collect(),
            passed_boost: BySide(board.passed.0.map(|dice| dice.extras()[0])),
            passed_by: names(board.passers),
            destiny_spent: BySide(board.destiny_spent.0.map(|round| round == board.round)),
            hard_to_follow: board.hard_to_follow,
            effects: self.timed.iter().map(|timed| self.save_effect(timed)).collect(),
            missiles: self.missiles.iter().map(missile).collect(),
        }
    }

    fn save_effect(&self, timed: &Timed) -> ListedEffect {
        let name = |id: u8| self.setup.name(id.into()).to_owned();
        let (gives, about) = match timed.what {
            Lasting::Dice(gain) => (Some(gain.into()), None),
            Lasting::Ongoing(gain) => (Some(gain.into()), None),
            Lasting::Protection(gain) => (Some(gain.into()), None),
            Lasting::Advantage(other) | Lasting::Evading(other) => (None, Some(name(other))),
            Lasting::Blanket(at) => {
                (None, Some(self.stats(timed.on.into()).weapons[usize::from(at)].name.clone()))
            }
            Lasting::Raised(which) => (None, Some(which.to_string())),
            Lasting::Mark(family) => {
                let mut readers = self.sheet(timed.owner.into()).mark_readers();
                (None, readers.find(|it| it.scope.family == family).map(|it| it.name.clone()))
            }
            _ => (None, None),
        };
        ListedEffect {
            on: name(timed.on),
            effect: timed.what.effect(),
            gives,
            amount: timed.amount,
            about,
            by: (timed.owner != timed.on).then(|| name(timed.owner)),
            until: timed.moment,
            times: timed.left,
        }
    }
}

/// A `start` if there is just one, and otherwise `starts`.
pub(super) fn one_or_several<T: Default>(starts: impl Iterator<Item = T>) -> (T, Vec<T>) {
    let mut starts: Vec<T> = starts.collect();
    if starts.len() == 1 { (starts.remove(0), starts) } else { (T::default(), starts) }
}

/// Orders may name adversaries who were only in the encounters that have been left out.
pub(super) fn drop_orders_about_the_absent(saved: &mut Scenario) {
    let Scenario { encounters, party, play, .. } = saved;
    let entries = encounters.iter().flat_map(|encounter| &encounter.adversaries);
    let is_left = |name: &String| {
        entries
            .clone()
            .any(|entry| entry.copies().iter().any(|(copy, _)| entry.answers_to(copy, name)))
    };
    party.iter_mut().for_each(|entry| entry.play.focus.retain(is_left));
    play[Side::Party].focus.retain(is_left);
    play[Side::Adversaries].flee_without.take_if(|name| !is_left(name));
}
