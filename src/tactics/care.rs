//! When to heal, and whom.

use super::{Order, budget};
use crate::dice::outlook::Outlook;
use crate::field::{Action, Field, Manoeuvre, Status};
use crate::plan::{Id, Set};
use crate::rules::switches::{MinionHealing, StimpackDraw};
use crate::rules::talent::Gain;

/// The percentage of the wound threshold at which an ordinary table reaches for a stimpack.
const HEAL_AT: u8 = 50;
/// The least chance for which a medic gives up an attack.
const WORTH_A_TRY: f32 = 0.3;
/// No medical check is likely to heal more wounds than this.
const MOST_BY_CHECK: i32 = 4;

/// The next step of healing someone, if `id` should.
pub fn order(field: &Field, id: Id) -> Option<Order> {
    let near = if field.sheet(id).body == id {
        field.around(id, 1) - field.stage.crew
    } else {
        Set::of(id)
    };
    let (patients, standing) = (patients(field, id) & near, field.board.standing);
    // The fallen come first.
    let mut by_need = (patients - standing).into_iter().chain(patients & standing);
    by_need.find_map(|patient| tend(field, id, patient))
}

/// Those whom the healer `id` might do something for.
#[inline]
pub fn patients(field: &Field, id: Id) -> Set {
    let (sheet, board) = (field.sheet(id), &field.board);
    let hurt = if sheet.attentive { board.wounded } else { board.bloodied };
    let stocked = field[id].stimpacks | field[id].repair_patches > 0;
    let treatable = if stocked { hurt } else { hurt - board.standing };
    (treatable | board.failing) & field.stage.sides[sheet.side]
}

fn tend(field: &Field, id: Id, patient: Id) -> Option<Order> {
    let (sheet, unit) = (field.sheet(id), &field[patient]);
    let down = !field.board.standing.has(patient);
    let hurt =
        |percent: u8| 100 * unit.wounds >= i32::from(percent) * field.sheet(patient).threshold();
    let heals = field.stimpack_heals(id, patient);
    let best = heals.max(MOST_BY_CHECK + i32::from(sheet.traits[Gain::Surgeon]));
    if down && -field.wounds_left(patient) > best && !unit.scars.are_mortal() {
        return None;
    }
    let in_need = match sheet.orders.heal_at {
        Some(percent) => hurt(percent),
        None if sheet.orders.is_ruthless() => unit.wounds >= heals,
        None => hurt(HEAL_AT),
    };
    let past_help = unit.status.has(Status::DEAD | Status::GONE)
        || field.board.pending.has(patient)
        || (field.sheet(patient).pooled
            && (down || field.stage.rules.minion_healing == MinionHealing::None));
    if !(down || in_need || unit.scars.are_mortal()) || past_help {
        return None;
    }
    let beside = patient == id || field[id].engaged.has(patient);
    // Only the fallen are worth walking into a melee for, or out of one.
    if !beside
        && (!down && !(field.foes_engaged(id) | field.foes_engaged(patient)).is_empty()
            || field.stage.must_climb(sheet))
    {
        return None;
    }
    let prone = field[id].status.has(Status::PRONE);
    let walk = if beside {
        0
    } else {
        u8::from(prone)
            + (1 + field.gap(id, patient) + u8::from(!field.foes_engaged(id).is_empty()))
                * field.stage.going(sheet)
    };
    let step = if prone { Manoeuvre::Stand } else { Manoeuvre::Close(patient) };
    let to_wake = field.wounds_to_wake(patient);
    let can_rise = to_wake > 0
        && field.strain_left(patient)
            + i32::from(field.sheet(patient).strain_threshold.is_none()) * to_wake
            >= 0;

    if if down {
        can_rise && heals >= to_wake
    } else {
        in_need && heals >= 3 && (beside || !sheet.brawler)
    } {
        let draws = field.stage.rules.stimpack_draw == StimpackDraw::Separate
            && !field[id].status.has(Status::STIMPACK_READY);
        let next = if walk > 0 {
            step
        } else if draws {
            Manoeuvre::ReadyStimpack
        } else {
            Manoeuvre::Stimpack(patient)
        };
        let (needed, turn) = (walk + u8::from(draws) + 1, &field.board.turn);
        if needed <= budget(field, id) {
            return Some(Order::Manoeuvre(next));
        }
        if down && needed <= turn.left.min(turn.free + u8::from(turn.action)) + u8::from(draws) {
            return Some(Order::Rush(next));
        }
    }
    let action = medical_check(field, id, patient, (down && can_rise).then_some(to_wake))?;
    (walk <= budget(field, id)).then_some(if walk > 0 {
        Order::Manoeuvre(step)
    } else {
        Order::Action(action)
    })
}

/// The medical check on `patient` that is worth an action, given the wounds that would wake it.
fn medical_check(field: &Field, id: Id, patient: Id, to_wake: Option<i32>) -> Option<Action> {
    let (unit, skill) = (&field[patient], field.medical_skill(patient));
    let mortal = unit.scars.are_mortal() && !unit.status.has(Status::OPERATED);

    let wakeable = to_wake.is_some_and(|wounds| {
        wounds <= MOST_BY_CHECK + i32::from(field.sheet(id).traits[Gain::Surgeon])
    });
    if !field.board.turn.action || !(mortal || wakeable) {
        return None;
    }
    let outlook = |difficulty| {
        Outlook::of(
            (field.skill_dice(id, skill) + field.medical_dice(id, patient, difficulty)).pool(),
        )
    };
    if mortal && outlook(4).pass() >= 0.5 * WORTH_A_TRY {
        return Some(Action::Operate(patient));
    }
    let needed = to_wake.filter(|_| !unit.status.has(Status::TREATED))?
        - i32::from(field.sheet(id).traits[Gain::Surgeon]);
    let chance = outlook(field.wound_difficulty(patient))
        .over_successes(|successes| f32::from(successes >= needed));
    (chance >= WORTH_A_TRY).then_some(Action::Treat(patient))
}
