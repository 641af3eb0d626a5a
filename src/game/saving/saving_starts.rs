//! Saving the state of one combatant or vehicle. What loading would assume is left out.

use enumset::EnumSet;

use crate::game::field::Field;
use crate::game::set::Id;
use crate::game::setup::weapon::WeaponSheet;
use crate::game::state::combatant::Combatant;
use crate::game::state::history::{HitsTaken, Mark};
use crate::game::state::injuries::Severities;
use crate::game::state::line::HOME;
use crate::game::state::timed::Lasting;
use crate::game::state::vehicle::VehicleState;
use crate::game::state::weapon::WeaponState;
use crate::model::{
    BySeverity, ExtraDice, ItemDamage, SoFar, Start, TalentCount, VehicleStart, WeaponStart,
};
use crate::rules::Characteristic;
use crate::rules::vehicle::CriticalHit;
use crate::rules::{Critical, Status};
use crate::text::{Word, same};

/// `value`, unless it is what is `assumed`.
fn unless<T: PartialEq>(value: T, assumed: T) -> Option<T> {
    (value != assumed).then_some(value)
}

/// The counts of `all`, less those that are `named` by their severities.
fn passed(all: &Severities, named: impl Iterator<Item = u8> + Clone) -> BySeverity {
    [1, 2, 3, 4].map(|severity| {
        all.of_severity(severity)
            .saturating_sub(named.clone().filter(|&it| it == severity).count() as u8)
    })
}

/// Those of `all` that differ from a `blank` one, with any of the same name before them, since names
/// are matched in order.
fn differing<T: Clone>(
    all: &[T],
    name: impl Fn(&T) -> &str,
    is_blank: impl Fn(&T) -> bool,
) -> Vec<T> {
    let is_needed = |at: &usize| {
        all[*at..].iter().any(|later| same(name(later), name(&all[*at])) && !is_blank(later))
    };
    (0..all.len()).filter(is_needed).map(|at| all[at].clone()).collect()
}

fn history(marks: EnumSet<Mark>, hits: HitsTaken, is_down: bool) -> SoFar {
    SoFar {
        hits_taken: hits.all,
        hits_soaked: hits.soaked,
        went_down: marks.contains(Mark::WentDown) && !is_down,
        down_in_round_one: marks.contains(Mark::DownInRoundOne),
        down_before_acting: marks.contains(Mark::DownBeforeActing),
        ..SoFar::default()
    }
}

impl Field<'_> {
    /// `fresh` is the same encounter as it is laid out. If it `goes_on` to another, `in_cover` has to
    /// stay as it is, for that one.
    pub fn save_combatant(&self, id: Id, fresh: &Field, goes_on: bool) -> Start {
        let (setup, sheet, board, it) = (self.setup, self.sheet(id), &self.board, &self[id]);
        let (injuries, name) = (it.injuries, |one: Id| setup.name(one).to_owned());
        let (is_up, is_pending, is_down) =
            (board.standing.has(id), board.pending.has(id), it.alive == 0);
        let (is_covered, felled) =
            (it.status.contains(Status::InCover), !sheet.pooled && self.wounds_left(id) < 0);
        let in_cover = if goes_on { sheet.start.in_cover } else { is_covered };
        let keyed = [(Status::Prone, true), (Status::InCover, in_cover), (Status::Felled, felled)];
        let keyed: EnumSet<Status> =
            keyed.into_iter().filter_map(|(status, holds)| holds.then_some(status)).collect();
        let from_injury = |injury| Combatant::ENCOUNTER * u8::from(injuries.has(injury));
        let is_late = setup.latecomers.iter().any(|&(late, _)| late == id);
        let is_stranded = sheet.body != id && self.vehicle(sheet.body).ships == 0;
        let is_out = it.marks.contains(Mark::Dead) || !self.is_conscious(id) || is_stranded;
        let [boost, setback, difficulty, upgrades, difficulty_upgrades] = it.next.extras();
        let uses = sheet.all_effects().filter(|effect| effect.per.is_some()).map(|effect| {
            TalentCount { talent: effect.name.clone(), count: self.counters[effect.counter].uses }
        });
        Start {
            wounds: it.wounds as u32,
            strain: it.strain as u16,
            criticals: passed(&injuries.all, injuries.in_force.iter().map(Critical::severity)),
            injuries: injuries.in_force.iter().collect(),
            criticals_tried: injuries.all.tried,
            lowered: injuries.has(Critical::HorrificInjury).then_some(injuries.horrific),
            lost: std::array::from_fn(|at| {
                let raised = self.is_under(id, Lasting::Raised(Characteristic::ALL[at]));
                sheet.characteristics[at] + u8::from(raised) + it.raised[at]
                    - it.characteristics[at]
                    - injuries.horrific[at]
            }),
            dies_in_round: injuries.has(Critical::TheEndIsNigh).then_some(injuries.last_round),
            dead: it.marks.contains(Mark::Dead),
            fleeing: board.fleeing.has(id),
            fled: it.marks.contains(Mark::Gone),
            arrived: is_late.then_some(!is_pending),
            members: unless(it.alive, if is_out { 0 } else { self.members_by_damage(id) }),
            members_removed: sheet.size - it.size,
            range: sheet.start.range.filter(|_| {
                goes_on
                    || is_pending
                    || !sheet.company.such_that(|one| board.pending.has(one)).is_empty()
            }),
            place: Some(it.place as i8 - HOME as i8)
                .filter(|_| !is_pending || it.place > 0 || sheet.body != id),
            moving: it.stride,
            in_cover,
            left_cover: in_cover && !is_covered,
            prone: it.status.contains(Status::Prone),
            staggered: unless(it.staggered, from_injury(Critical::KnockedSenseless)),
            immobilised: it.immobilised,
            disoriented: unless(it.disoriented, from_injury(Critical::SlightlyDazed)),
            burning: it.burning,
            burn_damage: it.burn_damage,
            slowed: board.slowed.has(id),
            conditions: (it.status - keyed).iter().collect(),
            aims: it.aims,
            next_check: ExtraDice { boost, setback, difficulty, upgrades, difficulty_upgrades },
            target: it.target.first().map(name),
            open_to: it.openings.into_iter().map(name).collect(),
            stimpacks_used: it.stimpacks_used,
            stimpacks: unless(it.stimpacks, sheet.stimpacks),
            repair_patches: unless(it.repair_patches, sheet.repair_patches),
            reloads: unless(it.reloads, sheet.reloads),
            weapons: self.save_weapons(id, fresh),
            uses: differing(&uses.collect::<Vec<_>>(), |it| &it.talent, |it| it.count == 0),
            committed: (sheet.force.commitments.iter().enumerate())
                .map(|(at, it)| TalentCount {
                    talent: it.name.clone(),
                    count: self.committed(id, at),
                })
                .collect(),
            squad: self.save_squad(id),
            so_far: SoFar {
                attacks: it.attacks,
                damage_dealt: it.damage_dealt,
                had_a_turn: unless(
                    board.acted.has(id),
                    (board.round > 1 && !is_pending) || board.acted_this_round.has(id),
                ),
                up_as_round_began: unless(board.at_round_start.has(id), is_up),
                attacked: board.shot_at.has(id),
                ..history(it.marks, it.hits, is_down)
            },
        }
    }

    pub fn save_vehicle(&self, id: Id, fresh: &Field) -> VehicleStart {
        let (sheet, it) = (self.setup.vehicle(id), self.vehicle(id));
        let (criticals, name) = (it.criticals, |one: u8| self.setup.name(one.into()).to_owned());
        let mut assumed = VehicleState { criticals, ..*fresh.vehicle(id) };
        assumed.take_lasting_losses(sheet, self.board.round);
        let destroyed = it.marks.contains(Mark::Dead);
        VehicleStart {
            hull_trauma: Some(it.hull_trauma as u32),
            system_strain: Some(it.system_strain as u32),
            speed: Some(it.speed),
            criticals: passed(&criticals.all, criticals.in_force.iter().map(CriticalHit::severity)),
            critical_hits: criticals.in_force.iter().collect(),
            criticals_tried: criticals.all.tried,
            breaks_up_in_round: criticals
                .in_force
                .contains(CriticalHit::BreakingUp)
                .then_some(criticals.last_round),
            airless_from_round: unless(it.airless_from, assumed.airless_from),
            adrift: it.ships == 0 && !destroyed,
            destroyed,
            fled: it.marks.contains(Mark::Gone),
            jury_rigged: it.jury_rigged,
            ships: unless(
                it.ships,
                if it.ships == 0 || destroyed { 0 } else { self.ships_by_damage(id) },
            ),
            ships_removed: sheet.size - it.size,
            armor: unless(it.armour, assumed.armour).map(|armour| armour as u8),
            top_speed: unless(it.top_speed, assumed.top_speed),
            handling: unless(it.handling, assumed.handling),
            defense: unless(it.defense, assumed.defense),
            facing: it.facing,
            off_course: it.off_course,
            hull_repaired: it.hull_repaired,
            evaded_brilliantly: it.evaded_brilliantly,
            pilot_manoeuvres: it.pilot_manoeuvres,
            pilot_acted: it.piloted,
            rival: (it.duel.1 > 0).then(|| name(it.duel.0)),
            advantage_gained: it.duel.1,
            held_by: it.tractor.map(|(by, _)| name(by)),
            tractor_rating: it.tractor.map_or(0, |(_, rating)| rating),
            copiloted: it.copiloted,
            course_plotted: it.plotted,
            gunners_directed: it.directed,
            weapons: self.save_weapons(id, fresh),
            so_far: SoFar {
                attacked: sheet.company.first().is_some_and(|first| self.board.wounded.has(first)),
                ..history(it.marks, it.hits, it.ships == 0)
            },
        }
    }

    pub(super) fn save_weapons(&self, owner: Id, fresh: &Field) -> Vec<WeaponStart> {
        let weapon = |(at, sheet): (usize, &WeaponSheet)| {
            let (it, was, has) =
                (self.weapon(owner, at), fresh.weapon(owner, at), |bits: u32| bits >> at & 1 == 1);
            let (is_unusable, is_broken) =
                (has(self.unusable(owner)), it.damage >= WeaponState::MAJOR);
            let holder = self.combatant(owner);
            let is_to_hand = |holder: &Combatant| {
                has(fresh[owner].held)
                    && !has(holder.dropped)
                    && !is_unusable
                    && !it.is_empty(sheet)
            };
            WeaponStart {
                name: sheet.name.clone(),
                in_hand: holder.and_then(|holder| unless(has(holder.held), is_to_hand(holder))),
                dropped: holder.is_some_and(|holder| has(holder.dropped)),
                spent: unless(is_unusable, it.is_spent(sheet)).filter(|_| !is_broken),
                damaged: unless(it.damage, was.damage)
                    .and_then(|steps| ItemDamage::ALL.get(usize::from(steps) - 1).copied()),
                destroyed: it.damage > WeaponState::MAJOR,
                shots: unless(it.ammo, was.ammo),
                spares: unless(it.spares, was.spares),
                prepared: holder
                    .filter(|holder| usize::from(holder.preparing) == at)
                    .map_or(0, |holder| holder.prepared),
                ready_in_round: it.ready,
                fired: unless(it.fired, (it.ready > 0).into()),
                mounts_wrecked: it.wrecked,
                offline_through_round: it.offline_until,
            }
        };
        let all: Vec<WeaponStart> =
            self.stats(owner).weapons.iter().enumerate().map(weapon).collect();
        differing(
            &all,
            |it| &it.name,
            |it| *it == WeaponStart { name: it.name.clone(), ..WeaponStart::default() },
        )
    }
}
