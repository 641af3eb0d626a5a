//! Changes to a weapon, by the keys that OggDude's data sets give qualities and attachment mods.

use crate::import::clean::qualities;
use crate::import::draft::{QualityDraft, WeaponDraft};
use crate::import::figure::Figure;
use crate::import::prose;
use crate::rules::{Quality, RangeBand};
use crate::text::Word;

/// How the keys begin of mods to weight, price and hard points, which do nothing in a fight.
const IDLE: [&str; 6] = ["ENCADD", "ENCSUB", "PRICE", "HPADD", "HPSUB", "JURYADD"];

/// "Pierce Quality" and "Reduced Damage Mod" without their last word.
pub fn bare_name(name: &str) -> &str {
    let is_sort =
        |word: &str| ["quality", "mod"].iter().any(|sort| sort.eq_ignore_ascii_case(word));
    name.rsplit_once(' ').filter(|(_, last)| is_sort(last)).map_or(name, |(bare, _)| bare)
}

/// Applies `count` of the mod `key`, and says whether the key is known.
pub fn apply(weapon: &mut WeaponDraft, key: &str, count: Option<i32>) -> bool {
    let times = count.unwrap_or(1).max(1);
    match key.to_uppercase().as_str() {
        "DAMADD" => weapon.damage.add(times),
        "DAMSUB" => weapon.damage.add(-times.min(weapon.damage.or_zero())),
        "DAMSET" => weapon.damage = Figure::Number(times),
        "CRITSET" => weapon.crit = Figure::Number(times),
        "CRITADD" => shift_crit(weapon, times),
        "CRITSUB" => shift_crit(weapon, -times),
        "RANGEADD" => shift_range(weapon, times),
        "RANGESUB" => shift_range(weapon, -times),
        "RANGEREDMED" if band(weapon) > Some(RangeBand::Medium) => weapon.range = "medium".into(),
        "RANGEREDMED" => {}
        "USERANGLT" => weapon.skill = "Ranged (Light)".into(),
        "NOSTUN" => remove(weapon, Quality::StunSetting),
        // A die more or less on every attack is what these two qualities are.
        "BOOSTADD" => add(weapon, Quality::Accurate, Some(times)),
        "SETBACKADD" => add(weapon, Quality::Inaccurate, Some(times)),
        "DIFFSUBLONGEXT" => add(weapon, Quality::SniperShot, None),
        key => return change_quality(weapon, key, count),
    }
    true
}

fn change_quality(weapon: &mut WeaponDraft, key: &str, count: Option<i32>) -> bool {
    let after = |start| prose::after(key, start).and_then(qualities::exact);
    let times = count.unwrap_or(1).max(1);
    if let Some(quality) = qualities::exact(key) {
        add(weapon, quality, quality.is_rated().then_some(times));
    } else if let Some(quality) = after("REMQUAL") {
        remove(weapon, quality);
    } else if let Some(quality) = after("SUBQUAL") {
        add(weapon, quality, Some(-times));
    } else {
        return IDLE.iter().any(|idle| key.starts_with(idle));
    }
    true
}

fn add(weapon: &mut WeaponDraft, quality: Quality, rating: Option<i32>) {
    weapon.qualities.push(QualityDraft::new(quality.name(), rating));
}

pub fn remove(weapon: &mut WeaponDraft, quality: Quality) {
    // A list this long is refused later, and searching it each time would be slow.
    if weapon.qualities.len() <= crate::import::clean::LIST_LIMIT {
        weapon.qualities.retain(|listed| qualities::exact(&listed.name) != Some(quality));
    }
}

/// A critical rating never falls below 1, and a weapon without one gains none.
pub fn shift_crit(weapon: &mut WeaponDraft, by: i32) {
    if let Some(crit @ 1..) = weapon.crit.value() {
        weapon.crit = Figure::Number(crit.saturating_add(by).max(1));
    }
}

fn band(weapon: &WeaponDraft) -> Option<RangeBand> {
    RangeBand::parse(&weapon.range)
}

pub fn shift_range(weapon: &mut WeaponDraft, by: i32) {
    if let Some(band) = band(weapon) {
        let index = (band as i32 + by).clamp(0, RangeBand::Extreme as i32);
        weapon.range = RangeBand::ALL[index as usize].name().into();
    }
}
