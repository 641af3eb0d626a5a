//! Loading the state of one combatant.

use crate::game::force::sheet::Commitment;
use crate::rules::talent::Ongoing;
use enumset::EnumSet;

use super::loader::{Blamed, Loader, with_repeats};
use crate::dice::Dice;
use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::setup::ArrivesOn;
use crate::game::state::Counter;
use crate::game::state::combatant::Combatant;
use crate::game::state::history::Mark;
use crate::game::state::injuries::CriticalInjuries;
use crate::game::talents::effect::Effect;
use crate::model::{ExtraDice, ListedEffect, Start};
use crate::rules::talent::Uses;
use crate::rules::{Characteristic, Critical, Status, TimedEffect};
use crate::text::{Word, same};

impl Loader<'_> {
    /// Whether `id` has joined the fight.
    pub fn has_arrived(&self, id: Id) -> bool {
        let (setup, round) = (self.field.setup, self.field.board.round);
        let is_due = setup.latecomers.iter().all(|&(late, arrives_on)| {
            late != id || matches!(arrives_on, ArrivesOn::Round(due) if due <= round)
        });
        self.field.sheet(id).start.arrived.unwrap_or(is_due) && !self.is_led(id)
    }

    /// Its vehicle, if it has one, must have been loaded.
    pub fn load_combatant(&mut self, id: Id) {
        self.whose = Blamed::Combatant(id);
        let start = &self.field.sheet(id).start;
        self.load_wounds(id, start);
        self.load_injuries(id, start);
        self.load_conditions(id, start);
        self.load_supplies(id, start);
        self.load_weapons(id, &start.weapons);
        self.load_talents(id, start);
        self.load_commitments(id, start);
        self.load_standing(id, start);
    }

    fn load_wounds(&mut self, id: Id, start: &Start) {
        let sheet = self.field.sheet(id);
        let (wounds, strain) = (start.wounds as i32, i32::from(start.strain));
        let (most_wounds, most_strain) = (sheet.wound_cap, 2 * sheet.strain_threshold.max(0) + 1);
        self.require(
            wounds <= most_wounds,
            "wounds",
            format_args!("has {wounds} wounds"),
            &format!("its wounds stop being counted at {most_wounds}"),
        );
        self.require(
            strain <= most_strain,
            "strain",
            format_args!("has {strain} strain"),
            &format!("its strain stops being counted at {most_strain}"),
        );
        let can_be =
            start.members_removed == 0 || (sheet.pooled && start.members_removed <= sheet.size);
        self.require(
            can_be,
            "members_removed",
            "has lost more members than it had",
            "lower `members_removed`",
        );
        let size = if can_be { sheet.size - start.members_removed } else { sheet.size };
        let combatant = &mut self.field[id];
        (combatant.wounds, combatant.strain) = (wounds, strain);
        (combatant.size, combatant.bearable) = (size, sheet.bearable(size));
    }

    /// Before a fight, named injuries take effect as it opens, since some call for a roll.
    fn load_injuries(&mut self, id: Id, start: &Start) {
        let (round, is_under_way) = (self.field.board.round, self.field.setup.now.is_some());
        let named = if is_under_way { &start.injuries[..] } else { &[] };
        let in_force: EnumSet<Critical> =
            named.iter().copied().filter(|it| it.stays_in_force()).collect();
        self.require(
            start.lowered.is_none() || start.injuries.contains(&Critical::HorrificInjury),
            "lowered",
            "has `lowered` without Horrific Injury",
            "it needs that among `injuries`",
        );
        self.require(
            start.dies_in_round.is_none() || in_force.contains(Critical::TheEndIsNigh),
            "dies_in_round",
            "has `dies_in_round` without The End is Nigh",
            "it needs that among `injuries`, and a [now] table",
        );
        let (horrific, sheet) = (start.lowered.unwrap_or_default(), self.field.sheet(id));
        let left: [_; 6] = std::array::from_fn(|at| {
            let is_raise = |it: &ListedEffect| {
                it.effect == Some(TimedEffect::Raised)
                    && same(&it.on, self.field.setup.name(id))
                    && it.about.as_deref().and_then(Characteristic::parse)
                        == Some(Characteristic::ALL[at])
            };
            let raised = self.field.setup.now.iter().flat_map(|now| &now.effects).any(is_raise);
            (sheet.characteristics[at] + u8::from(raised))
                .checked_sub(horrific[at] + start.lost[at])
        });
        self.require(
            !left.contains(&None),
            "lost",
            "has lost more of a characteristic than it had",
            "lower `lost` or `lowered`",
        );
        let all = Self::severities(
            start.criticals,
            named.iter().map(|it| it.severity()),
            start.criticals_tried,
        );
        let combatant = &mut self.field[id];
        (combatant.characteristics, combatant.raised) =
            (left.map(Option::unwrap_or_default), [0; 6]);
        combatant.injuries = CriticalInjuries {
            in_force,
            all,
            horrific,
            last_round: start.dies_in_round.unwrap_or(round + 1),
        };
    }

    fn load_conditions(&mut self, id: Id, start: &Start) {
        let ExtraDice { boost, setback, difficulty, upgrades, difficulty_upgrades } =
            start.next_check;
        let has_flames = start.burning == 0 || start.burn_damage > 0;
        self.require(
            has_flames,
            "burning",
            "is burning for no damage",
            "give `burn_damage`, the base damage of the weapon that set it alight",
        );
        let target = start.target.as_ref().and_then(|name| self.combatant("target", name));
        let openings = self.combatants("open_to", &start.open_to);
        let combatant = &mut self.field[id];
        let from_injury = |injury| Combatant::ENCOUNTER * u8::from(combatant.injuries.has(injury));
        (combatant.staggered, combatant.disoriented) = (
            start.staggered.unwrap_or(from_injury(Critical::KnockedSenseless)),
            start.disoriented.unwrap_or(from_injury(Critical::SlightlyDazed)),
        );
        (combatant.immobilised, combatant.burning) = (start.immobilised, start.burning);
        combatant.burn_damage = start.burn_damage;
        let keyed =
            [(Status::InCover, start.in_cover && !start.left_cover), (Status::Prone, start.prone)];
        combatant.status =
            keyed.into_iter().filter_map(|(status, holds)| holds.then_some(status)).collect();
        combatant.status.extend(start.conditions.iter().copied());
        combatant.next = Dice::boost(boost)
            + Dice::setback(setback)
            + Dice::difficulty(difficulty)
            + Dice::upgrades(upgrades)
            + Dice::difficulty_upgrades(difficulty_upgrades);
        (combatant.aims, combatant.stride) = (start.aims, start.moving);
        (combatant.target, combatant.openings) = (target.into_iter().collect(), openings);
        let is_held = start.immobilised > 0 || !start.conditions.contains(&Status::Ensnared);
        self.require(
            is_held,
            "conditions",
            "is ensnared but not immobilised",
            "give the turns left in `immobilised`",
        );
    }

    fn load_supplies(&mut self, id: Id, start: &Start) {
        let combatant = &mut self.field[id];
        combatant.stimpacks_used = start.stimpacks_used;
        combatant.stimpacks = start.stimpacks.unwrap_or(combatant.stimpacks);
        combatant.repair_patches = start.repair_patches.unwrap_or(combatant.repair_patches);
        combatant.reloads = start.reloads.unwrap_or(combatant.reloads);
    }

    fn load_talents(&mut self, id: Id, start: &Start) {
        let sheet = self.field.sheet(id);
        let counted: Vec<&Effect> = sheet.all_effects().filter(|it| it.per.is_some()).collect();
        let names: Vec<&str> = counted.iter().map(|it| it.name.as_str()).collect();
        for (used, nth) in with_repeats(&start.uses, |it| &it.talent) {
            let Some(effect) = self.find("uses", &used.talent, nth, &names).map(|at| counted[at])
            else {
                continue;
            };
            self.require(
                used.count <= effect.times,
                "uses",
                format_args!("has used {} {} times", effect.name, used.count),
                &format!("it can be used {} times", effect.times),
            );
            let round = self.field.board.round
                * u8::from(effect.per == Some(Uses::Round) && used.count > 0);
            self.field.counters[effect.counter] = Counter { round, uses: used.count };
        }
    }

    /// With no list, it keeps what it would commit before any fight.
    fn load_commitments(&mut self, id: Id, start: &Start) {
        let force = &self.field.sheet(id).force;
        let names: Vec<&str> = force.commitments.iter().map(|it| it.name.as_str()).collect();
        // Talents may have added to its rating since the fight began.
        let adds = self
            .field
            .setup
            .now
            .iter()
            .flat_map(|now| &now.effects)
            .any(|it| it.gives == Some(Ongoing::ForceDice.into()));
        let could_add = self
            .field
            .setup
            .sheets
            .iter()
            .any(|it| it.gives_ongoing(|it| it == Ongoing::ForceDice));
        let mut left = if adds || could_add { u8::MAX } else { force.rating };
        for (wanted, nth) in with_repeats(&start.committed, |it| &it.talent) {
            let Some(at) = self.find("committed", &wanted.talent, nth, &names) else { continue };
            let Commitment { least, most, .. } = force.commitments[at];
            let dice = if least == most { least.to_string() } else { format!("{least} to {most}") };
            self.require(
                wanted.count == 0 || (least..=most.min(left)).contains(&wanted.count),
                "committed",
                format_args!("cannot commit {} to {}", wanted.count, wanted.talent),
                &format!("that takes {dice} of its Force rating, which is {}", force.rating),
            );
            left = left.saturating_sub(wanted.count);
        }
        for (at, dice) in
            force.listed(&start.committed).enumerate().filter(|_| !start.committed.is_empty())
        {
            self.field.counters[force.first_counter + at].uses = dice;
        }
    }

    /// Whether it is up, down, gone or yet to come.
    fn load_standing(&mut self, id: Id, start: &Start) {
        let (sheet, one) = (self.field.sheet(id), Set::of(id));
        if !sheet.pooled && self.field.wounds_left(id) < 0 {
            self.field[id].status |= Status::Felled;
        }
        let vehicle = (sheet.body != id).then(|| *self.field.vehicle(sheet.body));
        let members = start.members.unwrap_or_else(|| self.field.members_by_damage(id));
        let is_down = start.dead
            || !self.field.is_conscious(id)
            || vehicle.is_some_and(|it| it.ships == 0)
            || members == 0;
        let is_gone = start.fled || vehicle.is_some_and(|it| it.marks.contains(Mark::Gone));
        let is_late = self.field.setup.latecomers.iter().any(|&(late, _)| late == id);
        self.require(
            start.arrived.is_none() || (is_late && self.field.setup.now.is_some()),
            "arrived",
            "has `arrived`, but is no latecomer to a fight under way",
            "it needs `arrives`, and a [now] table",
        );
        let is_pending = !self.has_arrived(id) && !is_down && !is_gone;
        let is_up = !(is_down || is_gone || is_pending);
        let alive = start.members.unwrap_or(if is_down { 0 } else { members });
        self.require(
            alive <= self.field[id].size,
            "members",
            "has more members than it began with, less any that were removed",
            "lower `members` or `members_removed`; a squadron's are counted on its vehicle",
        );
        self.require(
            !(start.fleeing && self.field.setup.is_quarry(id)),
            "fleeing",
            "is fleeing, but is the quarry of a chase",
            "take `fleeing` off: the chase says whether it gets away",
        );
        self.require(
            is_up || is_gone || !start.fleeing,
            "fleeing",
            "is fleeing, but is not on its feet in the fight",
            "take `fleeing` off",
        );
        let (marks, hits) = self.history(&start.so_far, [is_down, start.dead, is_gone]);
        let combatant = &mut self.field[id];
        (combatant.alive, combatant.marks, combatant.hits) = (alive, marks, hits);
        (combatant.attacks, combatant.damage_dealt) =
            (start.so_far.attacks, start.so_far.damage_dealt);
        let board = &mut self.field.board;
        board.pending -= one.when(!is_pending);
        board.standing |= one.when(is_up);
        board.fleeing |= one.when(start.fleeing);
        board.slowed |= one.when(start.slowed);
        board.shot_at |= one.when(start.so_far.attacked);
        board.acted |= one.when(start.so_far.had_a_turn.unwrap_or(board.round > 1 && !is_pending));
        board.at_round_start |= one.when(start.so_far.up_as_round_began.unwrap_or(is_up));
    }
}

impl Field<'_> {
    /// How many of `id` its wounds leave, or for a squadron's pilots their ships.
    pub fn members_by_damage(&self, id: Id) -> u8 {
        let (sheet, combatant) = (self.sheet(id), &self[id]);
        match sheet.pooled {
            false => 1,
            true if sheet.body != id && self.stats(sheet.body).pooled => {
                self.vehicle(sheet.body).ships
            }
            true => {
                (i32::from(combatant.size) - sheet.shares.fallen(combatant.wounds)).max(0) as u8
            }
        }
    }
}
