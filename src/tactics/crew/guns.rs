//! Which of a vehicle's weapons to fire.

use crate::dice::Dice;
use crate::field::Field;
use crate::model::Seat;
use crate::plan::{Id, Mode, Set, Style};
use crate::rules::vehicle::{SMALL_CRAFT, gunnery_difficulty};
use crate::rules::{Kind, Quality, RangeBand};
use crate::tactics::worth::{Prospect, Question};

#[derive(Clone, Copy)]
pub struct Gun {
    pub target: Id,
    /// The mode's place on the gunner's sheet.
    pub mode: usize,
    pub mounts: u8,
    pub worth: f32,
}

/// What firing `id`'s mode at `place` is worth against `target`.
pub fn worth(field: &Field, id: Id, place: usize, target: Id) -> f32 {
    let (stage, sheet) = (field.stage, field.sheet(id));
    let body = field.sheet(target).body;
    let (foe, mode) = (field.sheet(body), &sheet.modes[place]);
    let (ranks, members) = (field[id].ranks, field[body].alive.clamp(1, 4));
    let detail = u64::from(ranks) | u64::from(members) << 8;
    stage.memo.number([Question::Gun.about(sheet, foe), place as u64, detail], || {
        let defense = if foe.is_craft { stage.hull(body).defense[0] } else { foe.provided[0] };
        let edge = &mode.at[RangeBand::Engaged as usize];
        let dice =
            Dice::skill(sheet.characteristics[mode.characteristic as usize], mode.ranks(ranks))
                + Dice::difficulty(gunnery_difficulty(
                    field.sheet(mode.owner).silhouette,
                    foe.silhouette,
                ))
                + Dice::setback(defense.min(4))
                + edge.dice;
        let prospect =
            Prospect { stage, attacker: sheet, target: foe, members, bystanders: Some(0) };
        // Ion damage helps only if the rest of the side's fire is ion too.
        let apart = if mode.strike.qualities.has(Quality::Ion) { 0.7 } else { 1.0 };
        let holds = 0.3 * f32::from(mode.strike.qualities.has(Quality::Tractor) && foe.is_craft);
        apart * prospect.worth(mode, edge, dice.pool()) + holds
    })
}

/// Whether `target` is worth a torpedo: large, or flown by someone who matters.
fn deserves_ordnance(field: &Field, id: Id, target: Id) -> bool {
    let sheet = field.sheet(target);
    field.sheet(sheet.body).silhouette >= SMALL_CRAFT
        || (sheet.body != target
            && (matches!(sheet.kind, Kind::Pc | Kind::Nemesis)
                || field.sheet(id).orders.is_ruthless()))
}

/// `id`'s modes that it is willing to use on `target`, each with its place and worth.
pub fn choices<'p>(
    field: &Field<'p>,
    id: Id,
    target: Id,
) -> impl Iterator<Item = (usize, &'p Mode, f32)> {
    let (modes, craft) = (&field.sheet(id).modes, field.sheet(id).body);
    let works =
        move |mode: &Mode| field[craft].unusable >> mode.arm & 1 == 0 && mode.style != Style::Stun;
    let limited = |mode: &Mode| mode.strike.qualities.has(Quality::LimitedAmmo);
    let sparing = !deserves_ordnance(field, id, target)
        && modes.iter().any(|mode| works(mode) && !limited(mode));
    let willing = modes
        .iter()
        .enumerate()
        .filter(move |(_, mode)| works(mode) && !(sparing && limited(mode)));
    willing.map(move |(place, mode)| (place, mode, worth(field, id, place, target)))
}

fn best_at(field: &Field, id: Id, target: Id) -> Option<Gun> {
    let body = field.sheet(target).body;
    let held = body != target && field.ship(body).tractor.is_some();
    let ready = choices(field, id, target).filter(|(_, mode, worth)| {
        *worth > 0.0
            && field.can_fire(mode)
            && field.reaches(id, target, mode)
            && !(held && mode.strike.qualities.has(Quality::Tractor))
    });
    let (place, mode, worth) =
        ready.reduce(|best, next| if next.2 > best.2 { next } else { best })?;
    // Mounts that would otherwise stand idle join in as a barrage.
    let mounts = field.mounts_ready(mode.owner, mode.arm);
    let barrage = field.sheet(mode.owner).silhouette > SMALL_CRAFT
        && usize::from(mounts) > 1 + gunners_waiting(field, id).len();
    Some(Gun { target, mode: place, mounts: if barrage { mounts } else { 1 }, worth })
}

/// The best shot that `id` has now: at `target`, or failing that at anyone.
pub fn best(field: &Field, id: Id, target: Id) -> Option<Gun> {
    best_at(field, id, target).or_else(|| {
        let others = field.targets(field.sheet(id).side) - Set::of(target);
        others
            .into_iter()
            .filter_map(|foe| best_at(field, id, foe))
            .reduce(|best, next| if next.worth > best.worth { next } else { best })
    })
}

/// What `id`'s turn is worth if it goes for `target`.
pub fn turn_worth(field: &Field, id: Id, target: Id) -> f32 {
    let in_time = |(_, mode, worth): (usize, &Mode, f32)| {
        if field.reaches(id, target, mode) { worth } else { 0.5 * worth }
    };
    choices(field, id, target).map(in_time).fold(0.0, f32::max)
}

/// The other gunners of `id`'s vehicle who have yet to act this round.
pub fn gunners_waiting(field: &Field, id: Id) -> Set {
    let crew = field.stage.hull(field.sheet(id).body).crew & field.board.standing;
    (crew - field.board.acted_this_round - Set::of(id))
        .such_that(|one| field.sheet(one).seat == Some(Seat::Gunner))
}

/// Whether `id` can fire its mode at `place` and leave a weapon for every gunner still to act.
pub fn is_spare(field: &Field, id: Id, place: usize) -> bool {
    let waiting = gunners_waiting(field, id).len();
    let craft = field.sheet(id).modes[place].owner;
    let arms = field
        .sheet(craft)
        .arms
        .iter()
        .enumerate()
        .filter(|(_, arm)| arm.bears(field.ship(craft).facing));
    waiting == 0
        || arms.map(|(arm, _)| usize::from(field.mounts_ready(craft, arm))).sum::<usize>() > waiting
}
