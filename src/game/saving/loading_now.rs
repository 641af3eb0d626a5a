//! Loading a whole encounter: where everyone is, and the round, slots and effects of one under way.

use super::loader::{Blamed, Loader};
use crate::dice::Dice;
use crate::game::field::Field;
use crate::game::outcome::Outcome;
use crate::game::set::{Id, Set};
use crate::game::setup::Setup;
use crate::game::setup::mode::{Mode, Style};
use crate::game::state::line::HOME;
use crate::game::state::slots::Slot;
use crate::game::state::timed::{Lasting, Timed};
use crate::game::state::{Board, Missile};
use crate::model::limits::COMBATANTS;
use crate::model::{ListedEffect, ListedMissile, ListedSlot, Now};
use crate::rules::switches::DeadSlots;
use crate::rules::talent::Gain;
use crate::rules::{BySide, Characteristic, Quality, Side, TimedEffect};
use crate::text::{Word, same};

/// What stands for a slot's successes when they are not given. A latecomer's slot then goes last.
const UNKNOWN_RESULT: i16 = 1000;

impl<'p> Loader<'p> {
    /// The state in which `setup` starts, with whatever cannot be so of it.
    pub fn load(setup: &'p Setup) -> Self {
        let mut loader =
            Self { field: Field::lay_out(setup), faults: Vec::new(), whose: Blamed::Fight };
        loader.field.board.round = setup.now.as_ref().map_or(0, |now| now.round);
        setup.vehicle_ids().for_each(|id| loader.load_vehicle(id));
        let (everyone, led) = ((0..setup.people).collect::<Set>(), setup.squad_minions());
        (everyone - led).into_iter().chain(led).for_each(|id| loader.load_combatant(id));
        for id in everyone {
            loader.whose = Blamed::Combatant(id);
            loader.load_squad(id);
        }
        loader.load_places();
        if let Some(now) = &setup.now {
            loader.load_now(now);
        }
        loader.field.settle();
        loader.require_a_fight();
        loader
    }

    fn load_places(&mut self) {
        let everyone: Set = (0..self.field.setup.people).collect();
        self.field.deploy(everyone.such_that(|id| self.has_arrived(id)));
        let given = |id| {
            self.field.sheet(id).start.place.map(|place| (id, HOME.saturating_add_signed(place)))
        };
        let given: Vec<(Id, u8)> = everyone.into_iter().filter_map(given).collect();
        for &(id, place) in &given {
            for one in self.field.sheet(id).company {
                self.field.disengage(one);
                self.field.put(one, place);
            }
        }
        given.into_iter().for_each(|(id, place)| self.field.put(id, place));
        everyone
            .such_that(|id| self.field[id].is_dead_or_gone())
            .into_iter()
            .for_each(|id| self.field.disengage(id));
        // Leaving an engagement forgets these.
        for id in everyone {
            self.whose = Blamed::Combatant(id);
            self.field[id].openings =
                self.combatants("open_to", &self.field.sheet(id).start.open_to);
        }
    }

    fn load_now(&mut self, now: &Now) {
        self.whose = Blamed::Fight;
        let (setup, round) = (self.field.setup, now.round);
        self.require(
            round <= setup.max_rounds,
            "round",
            format_args!("round {round} is past the last, {}", setup.max_rounds),
            "raise `max_rounds`",
        );
        self.require(
            setup.goal.hold_out.is_none_or(|last| round <= last)
                || setup.latecomers.iter().any(|&(id, _)| setup.sides[Side::Party].has(id)),
            "round",
            "the party has already held out",
            "raise `objective.hold_out`",
        );
        let (acted, twice) = (
            self.combatants("acted", &now.acted),
            self.combatants("acted_twice", &now.acted_twice),
        );
        for id in acted & (self.field.board.pending - self.field.on_the_field()) {
            self.require(
                false,
                "acted",
                format_args!("{} has not arrived", setup.name(id)),
                "give it `start.arrived = true`",
            );
        }
        for id in twice - setup.second_turn {
            self.require(
                false,
                "acted_twice",
                format_args!("{} has no second turn", setup.name(id)),
                "give it `second_turn = true`",
            );
        }
        self.require(
            setup.is_chase() || !now.hard_to_follow,
            "hard_to_follow",
            "this is no chase",
            "add a [chase] table, or take it off",
        );
        let passers = self.combatants("passed_by", &now.passed_by);
        let board = &mut self.field.board;
        (board.passers, board.hard_to_follow) = (passers, now.hard_to_follow);
        (board.acted_this_round, board.second_turns) = (acted, setup.second_turn - twice);
        board.acted |= acted.such_that(|id| setup.sheets[id].start.so_far.had_a_turn.is_none());
        board.passed = BySide(now.passed_boost.0.map(Dice::boost));
        board.destiny_spent = BySide(now.destiny_spent.0.map(|spent| round * u8::from(spent)));
        self.load_slots(&now.slots);
        self.load_engagements(&now.engaged);
        now.effects.iter().for_each(|effect| _ = self.load_effect(effect));
        now.missiles.iter().for_each(|missile| _ = self.load_missile(missile));
    }

    fn load_slots(&mut self, listed: &[ListedSlot]) {
        let (setup, Board { acted_this_round: acted, standing, pending, .. }) =
            (self.field.setup, self.field.board);
        let faults = self.faults.len();
        let owners = self.slot_owners(listed);
        if listed.is_empty() || self.faults.len() > faults {
            return;
        }
        let result = |(slot, before): (&ListedSlot, i16)| {
            (slot.successes.unwrap_or(UNKNOWN_RESULT - before), slot.advantage)
        };
        let slots = listed.iter().zip(0..).map(result).zip(&owners);
        let mut order: Vec<Slot> = slots
            .map(|((successes, advantage), &owner)| Slot::new(owner, successes, advantage))
            .collect();
        self.require(
            order.is_sorted_by(|a, b| a >= b),
            "slots",
            "they are not in the order of their results",
            "put the most successes first, or give `successes` for none",
        );
        // The fallen may yet be brought round, and those who have no slot then go last.
        let slotless = (setup.sides[Side::Party] | setup.sides[Side::Adversaries])
            - pending
            - owners.iter().copied().collect();
        // Not so a squad that was wiped out, or a crew whose vehicle was lost before they arrived.
        let slotless = slotless - setup.squad_minions();
        let can_rise = |&id: &Id| {
            let body = setup.sheets[id].body;
            !self.field[id].is_dead_or_gone() && (body == id || self.field.vehicle(body).ships > 0)
        };
        let fallen = (slotless - standing).into_iter().filter(can_rise);
        order.extend(fallen.map(|id| Slot::new(id, -100, 0)));
        let most = COMBATANTS - pending.len();
        self.require(
            order.len() <= most,
            "slots",
            format_args!("there are more than {most}"),
            "take out the slots of those who are gone",
        );
        order.truncate(most);
        self.field.slots.order = order;
        self.field.slots.sort(setup.sides[Side::Party]);

        let used = self.field.first_slots_of(acted);
        if listed.iter().any(|slot| slot.passed.is_some()) {
            let passed =
                listed.iter().take(most).zip(0..).filter(|(slot, _)| slot.passed == Some(true));
            return self.field.board.slots_ahead =
                passed.fold(u64::MAX, |bits, (_, at)| bits & !(1 << at));
        }
        self.field.board.slots_ahead = u64::MAX.unbounded_shl(u64::BITS - used.leading_zeros());
        for side in Side::BOTH {
            let skipped = self.field.slots.sides[side] & !used & !self.field.board.slots_ahead;
            let waiting = (self.field.standing(side) - acted - self.field.board.slowed).first();
            if let Some(id) = waiting.filter(|_| skipped != 0) {
                let wrong = format_args!(
                    "slot {} has gone by, yet {} has not acted",
                    skipped.trailing_zeros() + 1,
                    setup.name(id)
                );
                self.require(
                    false,
                    "acted",
                    wrong,
                    "add whoever took that slot, or change `slots`",
                );
            }
        }
    }

    /// Who rolled each slot. One that gives only its side goes to those who have acted, then to those
    /// who stand, in the order that they are listed.
    fn slot_owners(&mut self, listed: &[ListedSlot]) -> Vec<Id> {
        let (setup, Board { acted_this_round: acted, standing, pending, .. }) =
            (self.field.setup, self.field.board);
        let faults = self.faults.len();
        let named: Vec<Option<Id>> =
            listed.iter().map(|slot| self.combatant("slots", slot.rolled_by.as_ref()?)).collect();
        let mut free = (0..setup.people).collect::<Set>()
            - pending
            - named.iter().flatten().copied().collect();
        let mut owners = Vec::new();
        for (slot, named) in listed.iter().zip(named) {
            let side = slot.side.or(named.map(|id| setup.sheets[id].side));
            self.require(
                side.is_some() || slot.rolled_by.is_some(),
                "slots",
                "one says neither its `side` nor who rolled it",
                "write \"pc\", \"npc\" or a name",
            );
            let own = side.map_or(Set::EMPTY, |side| setup.sides[side] - pending);
            let next = (free & own).preferring(acted).preferring(standing).first();
            self.require(
                named.is_none_or(|id| own.has(id)),
                "slots",
                "one was rolled by someone of the other side, or who has not arrived",
                "change its `rolled_by`",
            );
            // A slot may outlast someone whom the scenario no longer lists.
            let can_be_spare = named.or(next).is_some()
                || side.is_none()
                || setup.rules.dead_slots == DeadSlots::Keep;
            self.require(
                can_be_spare,
                "slots",
                "a side has more than it has combatants",
                "under this `rules.dead_slots`, the fallen's slots are dropped",
            );
            owners.extend(named.or(next).or(own.first()));
            free -= owners.last().copied().into_iter().collect();
        }
        // Minions who acted and then joined a squad gave their slot up, even if they have since fallen.
        let acted = acted - setup.squad_minions();
        for side in Side::BOTH.into_iter().filter(|_| !listed.is_empty()) {
            let has = owners.iter().filter(|&&id| setup.sides[side].has(id)).count();
            let needs = ((standing | (acted - pending)) & setup.sides[side]).len();
            self.require(
                has >= needs,
                "slots",
                format_args!("the {side} have {has} for {needs} combatants and groups"),
                "each who stands or has acted rolled one",
            );
            let slotless = self.field.standing(side)
                - setup.squad_minions()
                - owners.iter().copied().collect();
            if let Some(id) =
                slotless.first().filter(|_| has >= needs && self.faults.len() == faults)
            {
                let wrong = format_args!("none was rolled by {}", setup.name(id));
                self.require(false, "slots", wrong, "give it one of its side's, in `rolled_by`");
            }
        }
        owners
    }

    /// Those who give no place of their own go to that of the first in their engagement who does.
    fn load_engagements(&mut self, listed: &[Vec<String>]) {
        let setup = self.field.setup;
        let openings: Vec<Set> = self.field.combatants().iter().map(|it| it.openings).collect();
        if !listed.is_empty() {
            (0..setup.people).for_each(|id| self.field.disengage(id));
        }
        let placed =
            (0..setup.people).filter(|&id| setup.sheets[id].start.place.is_some()).collect();
        for names in listed {
            let group = self.combatants("engaged", names);
            let Some(first) = group.preferring(placed).first() else { continue };
            self.require(
                names.len() > 1,
                "engaged",
                "an engagement has only one in it",
                "write each as a list: engaged = [[\"Kessa\", \"Troopers\"]]",
            );
            for id in group {
                let (name, place) = (setup.name(id), self.field[first].place);
                let is_apart = placed.has(id) && self.field[id].place != place;
                self.require(
                    !is_apart,
                    "engaged",
                    format_args!("{name} is not at the place of {}", setup.name(first)),
                    "give both the same `start.place`",
                );
                self.require(
                    self.field.is_present(id),
                    "engaged",
                    format_args!("{name} is not on the field"),
                    "take it out of the engagement",
                );
                self.require(
                    (self.field[id].engaged - group).is_empty(),
                    "engaged",
                    format_args!("{name} is in two engagements"),
                    "join them into one list",
                );
                self.field.put(id, place);
            }
            (group - Set::of(first)).into_iter().for_each(|id| self.field.engage(id, first));
        }
        openings
            .into_iter()
            .enumerate()
            .for_each(|(id, open_to)| self.field[id].openings = open_to);
    }

    fn load_effect(&mut self, listed: &ListedEffect) -> Option<()> {
        let is_on_vehicle = listed.effect.is_some_and(|effect| effect >= TimedEffect::Evasive);
        let on = if is_on_vehicle {
            self.vehicle("effects", &listed.on)
        } else {
            self.combatant("effects", &listed.on)
        }?;
        let owner = match &listed.by {
            Some(name) => self.combatant("effects", name)?,
            None if is_on_vehicle => {
                self.field.setup.vehicle(on).pilot.or(self.field.stats(on).company.first())?
            }
            None => on,
        };
        let what = match (listed.effect, listed.gives) {
            (Some(TimedEffect::Marked), None) => {
                let readers = self.field.sheet(owner).mark_readers();
                let names: Vec<&str> = readers.clone().map(|it| it.name.as_str()).collect();
                let at =
                    self.find("effects", listed.about.as_deref().unwrap_or_default(), 0, &names)?;
                Lasting::Mark(readers.clone().nth(at)?.scope.family)
            }
            (Some(TimedEffect::Raised), None) => {
                let names: Vec<&str> = Characteristic::ALL.iter().map(|it| it.name()).collect();
                let at =
                    self.find("effects", listed.about.as_deref().unwrap_or_default(), 0, &names)?;
                Lasting::Raised(Characteristic::ALL[at])
            }
            (Some(effect), None) => {
                Lasting::named(effect, self.subject_of(effect, on, listed.about.as_deref())?)
            }
            (None, Some(Gain::Dice(gain))) => Lasting::Dice(gain),
            (None, Some(Gain::Ongoing(gain))) => Lasting::Ongoing(gain),
            (None, Some(Gain::Protection(gain))) => Lasting::Protection(gain),
            _ => {
                self.require(
                    false,
                    "effects",
                    format_args!("the one on {} is not something that lasts", listed.on),
                    "give one `effect`, or dice, soak or a defence in `gives`",
                );
                return None;
            }
        };
        let timed = Timed {
            on: on as u8,
            what,
            amount: listed.amount,
            owner: owner as u8,
            moment: listed.until,
            left: listed.times,
        };
        let is_new = self
            .field
            .timed
            .iter()
            .all(|it| (it.on, it.what, it.owner) != (timed.on, what, timed.owner));
        self.require(
            is_new,
            "effects",
            format_args!("one stands twice on {}", listed.on),
            "like effects from one source do not stack",
        );
        self.field.timed.push(timed);
        Some(())
    }

    /// The vehicle or the weapon that `effect` is about, or 0 if it needs none.
    fn subject_of(&mut self, effect: TimedEffect, on: Id, about: Option<&str>) -> Option<u8> {
        let needs_one =
            matches!(effect, TimedEffect::Advantage | TimedEffect::Evading | TimedEffect::Blanket);
        self.require(
            needs_one == about.is_some(),
            "effects",
            format_args!("\"{effect}\" {} `about`", if needs_one { "needs" } else { "takes no" }),
            "it names the other vehicle, or the weapon of a barrage",
        );
        let found = match about {
            None => (!needs_one).then_some(0),
            Some(weapon) if effect == TimedEffect::Blanket => {
                let names: Vec<&str> =
                    self.field.stats(on).weapons.iter().map(|it| it.name.as_str()).collect();
                self.find("effects", weapon, 0, &names)
            }
            Some(vehicle) => self.vehicle("effects", vehicle),
        };
        found.map(|at| at as u8)
    }

    fn load_missile(&mut self, listed: &ListedMissile) -> Option<()> {
        let (by, target) =
            (self.combatant("missiles", &listed.by)?, self.combatant("missiles", &listed.at)?);
        let (setup, sheet) = (self.field.setup, self.field.sheet(by));
        let style = listed.style.as_deref().unwrap_or(Style::Plain.name());
        let guided = |mode: &&Mode| {
            let mut strikes =
                std::iter::once(mode.strike).chain(mode.second.map(|(_, second)| second));
            same(mode.style.name(), style) && strikes.any(|it| it.qualities.has(Quality::Guided))
        };
        let modes: Vec<&Mode> = sheet.modes.iter().filter(guided).collect();
        let names: Vec<&str> = modes
            .iter()
            .map(|mode| setup.stats(mode.owner).weapons[mode.weapon].name.as_str())
            .collect();
        let mode = modes[self.find("missiles", &listed.weapon, 0, &names)?].place;
        self.require(
            sheet.enemies.has(target),
            "missiles",
            format_args!("{} is no enemy of {}", listed.at, listed.by),
            "change `at`",
        );
        self.field.missiles.push(Missile {
            by,
            target: setup.sheets[target].company.first()?,
            mode,
        });
        Some(())
    }

    /// Each side must have someone who fights on, and the objective must be open.
    fn require_a_fight(&mut self) {
        let (setup, board) = (self.field.setup, self.field.board);
        let Some(outcome) = self.field.outcome() else { return };
        let side = if outcome == Outcome::PartyWin { Side::Adversaries } else { Side::Party };
        let fallen = setup.sides[side] - board.standing - board.pending;
        let blamed = (setup.sides[side] & (setup.goal.protect | setup.goal.drop))
            .preferring(fallen)
            .first()
            .or(fallen.first());
        self.whose = blamed.map_or(Blamed::Fight, Blamed::Combatant);
        self.require(
            false,
            "wounds",
            "is out of the fight, and with that it is already over",
            "each side needs someone standing, and the objective must be undecided",
        );
    }
}
