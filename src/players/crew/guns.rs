//! Which of a vehicle's weapons to fire.

use crate::dice::Dice;
use crate::game::{Harm, Id, Mode, Set, Style};
use crate::model::Seat;
use crate::players::intent::Intent;
use crate::players::memo::Key;
use crate::players::view::View;
use crate::players::worth::{AttackEstimate, Question};
use crate::rules::vehicle::{SMALL_CRAFT, gunnery_difficulty};
use crate::rules::{Kind, Quality, RangeBand, Scale};

/// What holding a ship in a tractor beam is worth, in hull trauma.
const HOLD: f32 = 0.3;
/// Ion damage helps only if the rest of the side's fire is ion too.
const ION: f32 = 0.7;
/// How many times better than its other weapons a ship's ordnance is, for it to set the range.
const STANDOFF: f32 = 3.0;

/// The answer that no weapon will do.
const NONE: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub struct Gun {
    pub target: Id,
    /// The mode's place on the gunner's sheet.
    pub mode: usize,
    pub mounts: u8,
    pub worth: f32,
}

impl Gun {
    pub fn order(self) -> Intent {
        Intent::Fire { target: self.target, mode: self.mode, mounts: self.mounts }
    }
}

/// What a gunner asks itself about a target.
#[derive(Clone, Copy)]
enum Asking {
    /// The best of the weapons given that reach this band.
    Shot(RangeBand),
    /// The weapon that should set the range.
    MainWeapon,
}

/// What firing `mode` is worth to `id` against `body`.
fn worth(field: View, id: Id, mode: &Mode, body: Id) -> f32 {
    let (setup, sheet, foe) = (field.setup, field.sheet(id), field.stats(body));
    if mode.strike.qualities.has(Quality::Tractor) && mode.strike.damage == 0 {
        return HOLD * f32::from(foe.is_vehicle && field.vehicle(body).tractor.is_none());
    }
    let defense =
        if foe.is_vehicle { setup.vehicle(body).defense[0] } else { field.sheet(body).provided[0] };
    let modifiers = &mode.at[RangeBand::Engaged as usize];
    let characteristic = sheet.characteristics[mode.characteristic as usize];
    let dice = Dice::skill(characteristic, mode.ranks(field[id].ranks))
        + Dice::difficulty(gunnery_difficulty(field.stats(mode.owner).silhouette, foe.silhouette))
        + Dice::setback(defense.min(4))
        + modifiers.dice;
    let members = field.members(body).clamp(1, 4);
    let estimate = AttackEstimate {
        known: field.known(),
        attacker: sheet,
        target: foe,
        members,
        bystanders: Some(0),
    };
    let apart = match mode.strike.harm {
        Harm::Ion if foe.is_vehicle && field.is_ionised(body) => 0.1 * ION,
        Harm::Ion => ION,
        _ => 1.0,
    };
    apart * estimate.worth(mode, modifiers, dice.pool())
}

/// What `mode`'s weapon adds round after round, at `worth` a shot. Ordnance counts for little, so
/// that a ship does not hang back between salvoes if its other weapons are of any use.
fn weight(field: View, mode: &Mode, worth: f32) -> f32 {
    let mounts = usize::from(field.stats(mode.owner).weapons[mode.weapon].count);
    let slow = 1.0 + f32::from(mode.strike.qualities[Quality::SlowFiring]);
    let rounds = if is_ordnance(mode) { STANDOFF } else { slow };
    worth * mounts.min(field.stats(mode.owner).company.len()) as f32 / rounds
}

fn is_ordnance(mode: &Mode) -> bool {
    mode.strike.qualities.has(Quality::LimitedAmmo)
}

/// Whether `target` is worth a torpedo: large, or flown by someone who matters.
fn deserves_ordnance(field: View, id: Id, target: Id) -> bool {
    let sheet = field.sheet(target);
    let matters =
        matches!(sheet.kind, Kind::Pc | Kind::Nemesis) || field.habits(id).orders.is_ruthless();
    field.stats(sheet.body).silhouette >= SMALL_CRAFT || (sheet.body != target && matters)
}

/// `id`'s modes that it is willing to use on `target`, each with its place and worth.
fn choices<'p>(
    field: View<'p>,
    id: Id,
    target: Id,
) -> impl Iterator<Item = (usize, &'p Mode, f32)> {
    let (sheet, body) = (field.sheet(id), field.sheet(target).body);
    let spent = field.unusable(sheet.body);
    let rated = move || {
        let modes = sheet.modes.iter().enumerate();
        let working = modes
            .filter(move |(_, mode)| spent >> mode.weapon & 1 == 0 && mode.style != Style::Stun);
        working.map(move |(place, mode)| (place, mode, worth(field, id, mode, body)))
    };
    let sparing = !deserves_ordnance(field, id, target)
        && rated().any(|(_, mode, worth)| !is_ordnance(mode) && worth > HOLD);
    rated().filter(move |&(_, mode, worth)| worth > 0.0 && !(sparing && is_ordnance(mode)))
}

/// The place and worth of the mode that answers `asking`, among the weapons whose bits are in `weapons`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pick(field: View, id: Id, target: Id, asking: Asking, weapons: u32) -> Option<(usize, f32)> {
    let (sheet, body) = (field.sheet(id), field.sheet(target).body);
    let foe = field.stats(body);
    let (members, hobbled) = match field.is_vehicle(body) {
        true => {
            let ship = field.vehicle(body);
            (ship.ships, u8::from(ship.tractor.is_some()) | u8::from(field.is_ionised(body)) << 1)
        }
        false => (field[body].alive, 0),
    };
    let asked = match asking {
        Asking::Shot(band) => band as u8,
        Asking::MainWeapon => u8::MAX,
    };
    let detail = u32::from_le_bytes([asked, field[id].ranks, members.min(4), hobbled]);
    let carried = u64::from(weapons) | u64::from(field.unusable(sheet.body)) << 32;
    let key = Key::of([Question::Gun.about(sheet, foe) | u64::from(detail) << 32, carried]);
    let answer = match field.briefing().memo.recall(key) {
        Some(known) => known,
        None => find(field, id, target, asking, weapons, key),
    };
    (answer != NONE).then(|| ((answer >> 32) as usize, f32::from_bits(answer as u32)))
}

#[cold]
fn find(field: View, id: Id, target: Id, asking: Asking, weapons: u32, key: Key) -> u64 {
    field.briefing().memo.find(key, || work_out(field, id, target, asking, weapons))
}

fn work_out(field: View, id: Id, target: Id, asking: Asking, weapons: u32) -> u64 {
    let offered = choices(field, id, target).filter(|(_, mode, _)| match asking {
        Asking::Shot(band) => weapons >> mode.weapon & 1 == 1 && band <= mode.reach,
        Asking::MainWeapon => weapons >> mode.weapon & 1 == 1,
    });
    let rank = |&(_, mode, worth): &(usize, &Mode, f32)| match asking {
        Asking::Shot(_) => worth,
        Asking::MainWeapon if field.sheet(id).company.len() == 1 => weight(field, mode, worth),
        // A crew fires everything that reaches, so it closes for any weapon that adds much.
        Asking::MainWeapon => {
            let reaching = choices(field, id, target).filter(|other| other.1.reach >= mode.reach);
            let all: f32 = reaching.map(|(_, other, worth)| weight(field, other, worth)).sum();
            all * (1.0 + 0.1 * f32::from(mode.reach as u8))
        }
    };
    let best = offered.reduce(|best, next| if rank(&next) > rank(&best) { next } else { best });
    best.map_or(NONE, |(place, _, worth)| (place as u64) << 32 | u64::from(worth.to_bits()))
}

/// The reach of the weapon that `id` means to fight `target` with.
#[inline(never)]
pub fn fighting_range(field: View, id: Id, target: Id) -> Option<RangeBand> {
    let (place, _) = pick(field, id, target, Asking::MainWeapon, u32::MAX)?;
    Some(field.sheet(id).modes[place].reach)
}

/// Whether a weapon that `id` would use on `target` reaches it from here.
pub fn reach(field: View, id: Id, target: Id) -> bool {
    pick(field, id, target, Asking::Shot(band(field, id, target)), u32::MAX).is_some()
}

/// The band that a weapon must reach. All the personal bands lie within Close.
#[cfg_attr(not(debug_assertions), inline(always))]
fn band(field: View, id: Id, target: Id) -> RangeBand {
    match field.setup.scale {
        Scale::Planetary => field.band(id, target),
        Scale::Personal => RangeBand::Engaged,
    }
}

/// What the weapons whose bits are in `weapons` are worth against `target`, at any range.
#[inline(never)]
pub fn worth_of(field: View, id: Id, target: Id, weapons: u32) -> f32 {
    pick(field, id, target, Asking::Shot(RangeBand::Engaged), weapons)
        .map_or(0.0, |(_, worth)| worth)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn best_at(field: View, id: Id, target: Id, ready: u32) -> Option<Gun> {
    if !field.board.targetable.has(target) || field.is_shaken_off(field.sheet(id).body, target) {
        return None;
    }
    let (mode, worth) = pick(field, id, target, Asking::Shot(band(field, id, target)), ready)?;
    Some(Gun { target, mode, mounts: 1, worth })
}

#[inline(never)]
fn best_elsewhere(field: View, id: Id, target: Id, ready: u32) -> Option<Gun> {
    let others = field.targets(field.sheet(id)) - Set::of(target);
    let shots = others.into_iter().filter_map(|foe| best_at(field, id, foe, ready));
    shots.reduce(|best, next| if next.worth > best.worth { next } else { best })
}

/// The best shot that `id` has now: at `target`, or failing that at anyone.
#[inline(never)]
pub fn best(field: View, id: Id, target: Id) -> Option<Gun> {
    best_inline(field, id, target)
}

/// The same, compiled into every turn: 40 instructions fewer.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn best_inline(field: View, id: Id, target: Id) -> Option<Gun> {
    let vehicle = field.sheet(id).body;
    let ready = field.guns_ready(vehicle);
    if ready == 0 || !field.board.turn.action && !field.may_use_master_pilot(id) {
        return None;
    }
    let gun =
        best_at(field, id, target, ready).or_else(|| best_elsewhere(field, id, target, ready))?;
    if field.habits(id).flies_alone { Some(gun) } else { among_crew(field, id, gun, ready) }
}

/// `gun`, if it is `id`'s to fire, with the mounts that join in.
#[inline(never)]
fn among_crew(field: View, id: Id, gun: Gun, ready: u32) -> Option<Gun> {
    let (sheet, waiting) = (field.sheet(id), gunners_waiting(field, id));
    let hands: usize = waiting.into_iter().map(|one| usize::from(field[one].alive)).sum();
    let mounts = |weapon: usize| field.mounts_ready(sheet.body, weapon);
    let weapons =
        (0..field.stats(sheet.body).weapons.len()).filter(|weapon| ready >> weapon & 1 == 1);
    // Others take only a gun that no gunner will get to.
    let spare = weapons.map(|weapon| usize::from(mounts(weapon))).sum::<usize>() > hands;
    if is_passenger(field, id) || !(spare || sheet.seat == Some(Seat::Gunner)) {
        return None;
    }
    // Mounts that would otherwise stand idle join in as a barrage.
    let battery = mounts(sheet.modes[gun.mode].weapon);
    let barrage = field.stats(sheet.body).silhouette > SMALL_CRAFT
        && battery > 1
        && (waiting.is_empty() || usize::from(battery) > hands + usize::from(field[id].alive))
        && repays_barrage(field, id, gun.target);
    Some(Gun { mounts: if barrage { battery } else { 1 }, ..gun })
}

/// Whether `target` is large enough for a concentrated barrage, or has company for an overwhelming one.
fn repays_barrage(field: View, id: Id, target: Id) -> bool {
    let body = field.sheet(target).body;
    field.stats(body).silhouette > SMALL_CRAFT
        || field.members(body) > 1
        || !(field.beside(target, field.sheet(id)) - Set::of(target)).is_empty()
}

/// Whether `id` would still have a shot after firing `gun`.
pub fn has_another(field: View, id: Id, gun: Gun) -> bool {
    let mode = &field.sheet(id).modes[gun.mode];
    let others = field.guns_ready(mode.owner) & !mode.weapons;
    field.mounts_ready(mode.owner, mode.weapon) > gun.mounts
        || best_at(field, id, gun.target, others).is_some()
}

/// What `id`'s turn is worth if it goes for `target`.
pub fn turn_worth(field: View, id: Id, target: Id) -> f32 {
    let now = pick(field, id, target, Asking::Shot(band(field, id, target)), u32::MAX);
    now.map_or(0.0, |(_, worth)| worth).max(0.5 * worth_of(field, id, target, u32::MAX))
}

/// The other gunners of `id`'s vehicle.
pub fn gunners(field: View, id: Id) -> Set {
    let crew = field.stats(field.sheet(id).body).company & field.board.standing;
    (crew - Set::of(id)).such_that(|one| field.sheet(one).seat == Some(Seat::Gunner))
}

/// Those of them who have yet to act this round.
fn gunners_waiting(field: View, id: Id) -> Set {
    gunners(field, id) - field.board.acted_this_round
}

/// A passenger takes no part, unless left at the controls.
pub fn is_passenger(field: View, id: Id) -> bool {
    field.sheet(id).seat == Some(Seat::Passenger) && !field.is_pilot(id)
}
