//! When to heal, and whom.

use super::intent::Intent;
use super::strain::budget;
use super::view::View;
use super::worth::Question;
use crate::dice::outlook::Outlook;
use crate::game::{Action, Id, Manoeuvre, Set};
use crate::rules::Status;
use crate::rules::switches::MinionHealing;
use crate::rules::talent::Trait;

/// The percentage of the wound threshold at which an ordinary table reaches for a stimpack.
const HEAL_AT: u8 = 50;
/// The least chance for which a medic gives up an attack.
const WORTH_A_TRY: f32 = 0.3;
/// The least chance for one who fights as well as the patient; a better fighter must be surer.
const WORTH_A_PEER: f32 = 0.6;
/// No medical check is likely to heal more wounds than this.
const MOST_BY_CHECK: i32 = 4;

/// The next step of healing someone, if `id` should.
#[inline(never)]
pub fn order(field: View, id: Id) -> Option<Intent> {
    let mut patients = patients(field, id);
    loop {
        // The fallen come first.
        let patient = patients.preferring(patients - field.board.standing).first()?;
        let order = match field.board.standing.has(patient) {
            _ if !is_within_help(field, id, patient) => None,
            true => tend_the_standing(field, id, patient),
            false => tend_the_fallen(field, id, patient),
        };
        if order.is_some() {
            return order;
        }
        patients -= Set::of(patient);
    }
}

/// Those whom the healer `id` might do something for.
#[inline]
pub fn patients(field: View, id: Id) -> Set {
    let (sheet, board) = (field.sheet(id), &field.board);
    let hurt = if field.habits(id).heals_early { board.wounded } else { board.half_wounded };
    if ((hurt | board.dying) & sheet.allies).is_empty() {
        return Set::EMPTY;
    }
    let stocked = field[id].stimpacks | field[id].repair_patches > 0;
    let (walking, grave) =
        ((hurt & board.standing).when(stocked), (hurt - board.standing) | board.dying);
    if sheet.body != id {
        return (walking | grave) & Set::of(id);
    }
    let handy =
        if stays_put(field, id) { walking & (field[id].engaged | Set::of(id)) } else { walking };
    let within = |gap, those: Set| match those & (sheet.allies - field.setup.crew) {
        Set::EMPTY => Set::EMPTY,
        those => those & field.around(id, gap),
    };
    // A turn has room for a stimpack after one step, and for a check or a rush after two.
    within(0, handy) | within(1, grave)
}

/// Whether `id` takes no step to give a stimpack to someone who stands.
#[inline]
fn stays_put(field: View, id: Id) -> bool {
    field.habits(id).brawler || field.habits(id).orders.is_ruthless()
}

/// Whether `id` could get to `patient` and do any good.
#[inline]
fn is_within_help(field: View, id: Id, patient: Id) -> bool {
    let (sheet, combatant, down) =
        (field.sheet(id), &field[patient], !field.board.standing.has(patient));
    let in_melee = !(field.foes_engaged(id) | field.foes_engaged(patient)).is_empty();
    // Only the fallen are worth walking into a melee for, or out of one.
    let cut_off = !is_beside(field, id, patient) & ((!down & in_melee) | sheet.movement.climbs);
    let past_help = || {
        combatant.is_dead_or_gone()
            || field.board.pending.has(patient)
            || (field.sheet(patient).pooled
                && (down || field.setup.rules.minion_healing == MinionHealing::None))
    };
    !cut_off && !past_help()
}

#[inline]
fn is_beside(field: View, id: Id, patient: Id) -> bool {
    (field[id].engaged | Set::of(id)).has(patient)
}

#[inline]
fn tend_the_standing(field: View, id: Id, patient: Id) -> Option<Intent> {
    let heals = field.stimpack_heals(id, patient);
    let handy = is_beside(field, id, patient) || !stays_put(field, id);
    let wanted = heals >= 3 && handy && is_in_need(field, id, patient, heals);
    let operation =
        || field[patient].injuries.are_mortal().then(|| give_treatment(field, id, patient, None));
    wanted.then(|| give_stimpack(field, id, patient)).flatten().or_else(|| operation()?)
}

#[inline(never)]
fn tend_the_fallen(field: View, id: Id, patient: Id) -> Option<Intent> {
    let (heals, mortal) = (field.stimpack_heals(id, patient), field[patient].injuries.are_mortal());
    if -field.wounds_left(patient) > heals.max(most_by_check(field, id)) && !mortal {
        return None;
    }
    let to_wake = field.wounds_to_wake(patient);
    let woken_strain =
        field.strain_left(patient) + i32::from(!field.sheet(patient).tracks_strain()) * to_wake;
    let can_rise = to_wake > 0 && woken_strain >= 0;
    let stimpack =
        (can_rise && heals >= to_wake).then(|| give_stimpack(field, id, patient)).flatten();
    stimpack.or_else(|| give_treatment(field, id, patient, can_rise.then_some(to_wake)))
}

/// Whether `id` thinks `patient` hurt enough for a stimpack that `heals` so much.
#[inline]
fn is_in_need(field: View, id: Id, patient: Id, heals: i32) -> bool {
    let (orders, wounds) = (&field.habits(id).orders, field[patient].wounds);
    match orders.heal_at {
        None if orders.is_ruthless() => wounds >= heals,
        percent => {
            100 * wounds >= i32::from(percent.unwrap_or(HEAL_AT)) * field.sheet(patient).threshold
        }
    }
}

fn most_by_check(field: View, id: Id) -> i32 {
    MOST_BY_CHECK + i32::from(field.sheet(id).traits[Trait::Surgeon])
}

/// The manoeuvres that it takes `id` to get beside `patient`, and the first of them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn way_to(field: View, id: Id, patient: Id) -> (u8, Option<Manoeuvre>) {
    if is_beside(field, id, patient) {
        return (0, None);
    }
    let prone = field[id].status.contains(Status::Prone);
    let steps = 1 + field.gap(id, patient) + u8::from(!field.foes_engaged(id).is_empty());
    let first = if prone { Manoeuvre::Stand } else { Manoeuvre::Close(patient) };
    (u8::from(prone) + steps * field.sheet(id).movement.manoeuvres, Some(first))
}

/// The next step toward a stimpack, if the turn has room for it. The fallen are worth the action.
#[cfg_attr(not(debug_assertions), inline(always))]
fn give_stimpack(field: View, id: Id, patient: Id) -> Option<Intent> {
    let draws = field.must_ready_stimpack(id);
    let ((walk, step), turn) = (way_to(field, id, patient), &field.board.turn);
    let next =
        step.unwrap_or(if draws { Manoeuvre::ReadyStimpack } else { Manoeuvre::Stimpack(patient) });
    if walk + u8::from(draws) < budget(field, id) {
        return Some(Intent::Manoeuvre(next));
    }
    let rushed = turn.left.min(turn.free + u8::from(turn.action));
    (!field.board.standing.has(patient) && walk < rushed).then_some(Intent::Rush(next))
}

/// The next step toward a medical check, given the wounds that would wake `patient`.
#[inline(never)]
fn give_treatment(field: View, id: Id, patient: Id, to_wake: Option<i32>) -> Option<Intent> {
    let (walk, step) = way_to(field, id, patient);
    if !field.board.turn.action || walk > budget(field, id) {
        return None;
    }
    let action = medical_check(field, id, patient, to_wake)?;
    Some(step.map_or(Intent::Action(action), Intent::Manoeuvre))
}

/// The medical check on `patient` that is worth an action, given the wounds that would wake it.
fn medical_check(field: View, id: Id, patient: Id, to_wake: Option<i32>) -> Option<Action> {
    let (combatant, skill) = (&field[patient], field.medical_skill(patient));
    let mortal = combatant.injuries.are_mortal() && !combatant.status.contains(Status::Operated);
    let chance = |difficulty, needed: i32| {
        let dice = field.skill_dice(id, skill) + field.medical_dice(id, patient, difficulty);
        field
            .briefing()
            .memo
            .number([Question::Cure as u64 | (needed.max(1) as u64) << 8, dice.bits()], || {
                Outlook::of(dice.pool()).over_successes(|successes| f32::from(successes >= needed))
            })
    };
    if mortal && chance(4, 1) >= 0.5 * WORTH_A_TRY {
        return Some(Action::Operate(patient));
    }
    let to_wake = to_wake.filter(|&wounds| mortal || wounds <= most_by_check(field, id));
    let needed = to_wake.filter(|_| !combatant.status.contains(Status::Treated))?
        - i32::from(field.sheet(id).traits[Trait::Surgeon]);

    let stake = field.habits(id).strength as f32 / field.habits(patient).strength.max(1) as f32;
    let least = WORTH_A_TRY.max(WORTH_A_PEER * stake);
    (chance(field.wound_difficulty(patient), needed) >= least).then_some(Action::Treat(patient))
}
