//! The mods behind the keys of OggDude's data sets, which Hyperdrive and Foundry use too.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Adjustment::{self, *};
use super::Stat::{self, *};
use super::{Mod, Rating};
use crate::import::clean::{qualities, skills};
use crate::import::draft::TalentDraft;
use crate::import::formats::oggdude::keys;
use crate::import::prose;
use crate::import::tables::{Part, Tables};
use crate::model::Arc::{Aft, Fore, Port, Starboard};
use crate::rules::{Characteristic, Quality, RangeBand, Skill};
use crate::text::{Word, fold};

/// A key, the name that Foundry shows for it, and what each one of its count does.
#[rustfmt::skip]
const FIGURES: [(&str, &str, &[Stat], Adjustment, i32); 48] = [
    ("DAMADD", "Additional Damage", &[Damage], Add, 1),
    ("DAMSUB", "Reduced Damage", &[Damage], Add, -1),
    ("DAMSET", "Base Damage", &[Damage], Set, 1),
    ("DAMADDCRYS", "Additional Damage for Crystal", &[CrystalDamage], Add, 1),
    ("DAMSUBCRYS", "Reduced Damage for Crystal", &[CrystalDamage], Add, -1),
    ("CRITADD", "Increase Critical", &[Crit], Add, 1),
    ("CRITSUB", "Decrease Critical", &[Crit], Add, -1),
    ("CRITSET", "Base Critical Rating", &[Crit], Set, 1),
    ("RANGEADD", "Additional Range", &[Range], Add, 1),
    ("RANGESUB", "Reduced Range", &[Range], Add, -1),
    ("SOAKADD", "Increase Soak", &[Soak], Add, 1),
    ("SOAKSET", "Set Soak", &[Soak], Set, 1),
    ("DEFADD", "Increase Defense", &Stat::DEFENCE, Add, 1),
    ("DEFSET", "Set Defense", &Stat::DEFENCE, Set, 1),
    ("MELEEDEFADD", "Increase Melee Defense", &[MeleeDefence], Add, 1),
    ("RANGEDEFADD", "Increase Ranged Defense", &[RangedDefence], Add, 1),
    ("STRAINADD", "Additional Strain", &[Strain], Add, 1),
    ("FORCEADD", "Add Force Rating", &[ForceRating], Add, 1),
    ("FORCESUB", "Subtract from Force Rating", &[ForceRating], Add, -1),
    ("SILHADD", "Increase Silhouette", &[Silhouette], Add, 1),
    ("SPEEDADD", "Increase Speed", &[Speed], Add, 1),
    ("SPEEDADD2", "Increases Speed by 2", &[Speed], Add, 2),
    ("SPEEDSUB", "Decrease Speed", &[Speed], Add, -1),
    ("SETSPEED", "Sets Speed", &[Speed], Set, 1),
    ("HANDLINGADD", "Increases Handling", &[Handling], Add, 1),
    ("HANDLINGSUB", "Decreases Handling", &[Handling], Add, -1),
    ("SETHAND", "Sets Handling", &[Handling], Set, 1),
    ("ARMORADD", "Increase Armor", &[Armour], Add, 1),
    ("SETARMOR", "Sets Armor", &[Armour], Set, 1),
    ("HULLADD", "Increase Hull Trauma", &[Hull], Add, 1),
    ("HULLADD3", "Increase Hull Trauma by 3", &[Hull], Add, 3),
    ("HULLADDSIL", "Increase Hull Trauma by Silhouette", &[Hull], AddSilhouettes, 1),
    ("HULLSUB", "Decrease Hull Trauma", &[Hull], Add, -1),
    ("SSTRAINADD", "Increases System Strain", &[SystemStrain], Add, 1),
    ("SSTRAINADDSIL", "Increases System Strain by Silhouette", &[SystemStrain], AddSilhouettes, 1),
    ("SSTRAINSUB", "Decreases System Strain", &[SystemStrain], Add, -1),
    ("SSTRAINSUB2", "Decreases System Strain by 2", &[SystemStrain], Add, -2),
    ("SETSSTRAIN", "Sets System Strain", &[SystemStrain], Set, 1),
    ("SETSSTRAINSIL", "Sets System Strain to Silhouette", &[SystemStrain], SetSilhouettes, 1),
    ("DEFZONEADD", "Increase Defense Zone", &[AnyZone], Add, 1),
    ("ADDDEFFORE", "Increase Forward Defense", &[Zone(Fore)], Add, 1),
    ("ADDDEFAFT", "Increase Aft Defense", &[Zone(Aft)], Add, 1),
    ("ADDDEFPORT", "Increase Port Defense", &[Zone(Port)], Add, 1),
    ("ADDDEFSTAR", "Increase Starboard Defense", &[Zone(Starboard)], Add, 1),
    ("SETDEFFORE", "Sets Forward Defense", &[Zone(Fore)], Set, 1),
    ("SETDEFAFT", "Sets Aft Defense", &[Zone(Aft)], Set, 1),
    ("SETDEFPORT", "Sets Port Defense", &[Zone(Port)], Set, 1),
    ("SETDEFSTAR", "Sets Starboard Defense", &[Zone(Starboard)], Set, 1),
];

/// Foundry's names for the other keys that are played.
const NAMES: [(&str, &str); 8] = [
    ("BOOSTADD", "Add Boost"),
    ("SETBACKADD", "Add Setback"),
    ("DIFFSUBLONGEXT", "Decrease Long and Extreme Range Difficulty"),
    ("RANGEREDMED", "Reduce Range to Medium"),
    ("NOSTUN", "Cannot deal strain damage"),
    ("USERANGLT", "Weapon's skill changes to Ranged-Light"),
    ("USERANGHVY", "Weapon's skill changes to Ranged-Heavy"),
    ("SEALED", "Sealed"),
];

/// Mods that add dice or symbols which a weapon here cannot have.
const UNPLAYED: [(&str, &str); 9] = [
    ("SETBACKSUB", "removed Setback"),
    ("ADVADD", "Advantage on a success"),
    ("ADVADDCOM", "Advantage"),
    ("ADVADDINIT", "Advantage on initiative"),
    ("SUCCADD", "Success"),
    ("THRADD", "Threat"),
    ("THRCANCEL", "cancelled Threat"),
    ("UPGRADEDIFF", "difficulty upgrade"),
    ("UPGUNN", "Gunnery upgrade"),
];

/// How the keys begin of mods to weight, price, room, cargo and travel.
#[rustfmt::skip]
const IDLE: [&str; 26] = [
    "ENCADD", "ENCSUB", "ENCCADD", "ENCCSUB", "ENCT", "PRICE", "HPADD", "HPSUB", "JURYADD", "CARRY",
    "HOLSTER", "MOUNT", "CYBER", "RESDOSE", "ADDCRYSTNC", "ADDSILWEAP", "PASSADD", "PASSSUB",
    "HYPERDRIVE", "CRANGE", "SRANGE", "HANGER", "SMUGENC", "ADDALT", "BOARDTUBE", "RETRACTWEAP",
];

static BY_NAME: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let figures = FIGURES.iter().map(|&(key, name, ..)| (key, name));
    figures.chain(NAMES).map(|(key, name)| (fold(name), key)).collect()
});

/// What `count` of the mod `key` do. It is nothing if they cannot change a fight.
pub fn keyed(key: &str, count: Option<i32>, tables: &Tables) -> Vec<Mod> {
    known(key, count, tables).unwrap_or_else(|| {
        let name = tables.part_name(Part::Descriptor, key);
        vec![Mod::Other(bare_name(&name).into(), count.filter(|&count| count > 1))]
    })
}

/// The same for a mod of Foundry's, if its `name` or `key` is known.
pub fn named(name: &str, key: &str, count: Option<i32>, tables: &Tables) -> Option<Vec<Mod>> {
    let name = bare_name(name);
    if let Some(quality) = qualities::exact(name) {
        let rating = prose::trailing_number(name).1.or(count);
        return Some(vec![more_of(quality, times(rating))]);
    }
    let innate = prose::after_word(name, &["Innate Talent"]).map(|rest| {
        let talent = prose::bracket(rest).map_or(rest.trim_matches([':', ' ']), |found| found.1);
        vec![Mod::Talent(keys::bought(talent, "", times(count), false))]
    });
    known(key, count, tables).or_else(|| known(BY_NAME.get(&fold(name))?, count, tables)).or(innate)
}

/// A line of a description: "Breach 1", "Damage +1", or "Base Damage Mod - what it means Count 6".
pub fn described(line: &str, tables: &Tables) -> Vec<Mod> {
    let (text, number) = prose::trailing_number(line);
    let (name, count) = match text.split_once(" - ") {
        Some((name, rest)) => (name, number.filter(|_| rest.to_lowercase().ends_with("count"))),
        None => (text, number),
    };
    let figure = || {
        let (name, amount) = line.rsplit_once(' ')?;
        let stat = match fold(name).as_str() {
            "damage" | "basedamage" => Damage,
            "crit" | "critical" | "criticalrating" => Crit,
            _ => return None,
        };
        let change = if amount.starts_with(['+', '-']) { Add } else { Set };
        Some(vec![Mod::Figure(stat, change, amount.parse::<i8>().ok()?.into())])
    };
    figure()
        .or_else(|| named(name, "", count, tables))
        .unwrap_or_else(|| vec![Mod::Words(line.into())])
}

/// "Pierce Quality" and "Reduced Damage Mod" without their last word.
pub fn bare_name(name: &str) -> &str {
    let is_sort =
        |word: &str| ["quality", "mod"].iter().any(|sort| sort.eq_ignore_ascii_case(word));
    name.rsplit_once(' ').filter(|(_, last)| is_sort(last)).map_or(name, |(bare, _)| bare)
}

fn more_of(quality: Quality, times: i32) -> Mod {
    Mod::Quality(quality, Rating::Add(if quality.is_rated() { times } else { times.signum() }))
}

/// Programs write a count of 0, or none, for a mod that is simply there.
fn times(count: Option<i32>) -> i32 {
    count.filter(|&count| count != 0).unwrap_or(1)
}

fn known(key: &str, count: Option<i32>, tables: &Tables) -> Option<Vec<Mod>> {
    let key = key.to_uppercase();
    // A part of a crafted vehicle does what the plain mod does.
    let key = key.strip_suffix("CRAFT").unwrap_or(&key);
    let times = times(count);
    if let Some(&(.., stats, change, each)) = FIGURES.iter().find(|row| row.0 == key) {
        let amount = if change == Set { count.unwrap_or(0) } else { times * each };
        return Some(stats.iter().map(|&stat| Mod::Figure(stat, change, amount)).collect());
    }
    let quality = |quality, rating| Mod::Quality(quality, rating);
    let one = match key {
        "RANGEREDMED" => Mod::Figure(Range, AtMost, RangeBand::Medium as i32),
        "USERANGLT" => Mod::Skill(Skill::RangedLight),
        "USERANGHVY" => Mod::Skill(Skill::RangedHeavy),
        "NOSTUN" => quality(Quality::StunSetting, Rating::Remove),
        // A die more or less on every attack is what these two qualities are.
        "BOOSTADD" => quality(Quality::Accurate, Rating::Add(times)),
        "SETBACKADD" => quality(Quality::Inaccurate, Rating::Add(times)),
        "DIFFSUBLONGEXT" => quality(Quality::SniperShot, Rating::Add(1)),
        "SEALED" => Mod::Talent(TalentDraft::new("Sealed Suit")),
        _ if key == "SEAL" || IDLE.iter().any(|idle| key.starts_with(idle)) => {
            return Some(
                keys::known_talent(key, times, tables).map(Mod::Talent).into_iter().collect(),
            );
        }
        _ => of_another_table(key, times, tables)?,
    };
    Some(vec![one])
}

/// The key of a quality, a characteristic, a skill or a talent is also a mod that gives it.
fn of_another_table(key: &str, times: i32, tables: &Tables) -> Option<Mod> {
    let after = |start| qualities::exact(prose::after(key, start)?);
    let unplayed = || UNPLAYED.iter().find(|row| row.0 == key);
    let skill = || Some(skills::exact(keys::skill(key)?)?.0);
    after("")
        .map(|quality| more_of(quality, times))
        .or_else(|| Some(Mod::Quality(after("REMQUAL")?, Rating::Remove)))
        .or_else(|| Some(more_of(after("SUBQUAL")?, -times.abs())))
        .or_else(|| unplayed().map(|(_, what)| Mod::Unplayed(format!("{what} {times}"))))
        .or_else(|| {
            Some(Mod::Figure(Stat::Characteristic(Characteristic::parse(key)?), Add, times))
        })
        .or_else(|| Some(Mod::Figure(Rank(skill()?), Add, times)))
        .or_else(|| keys::known_talent(key, times, tables).map(Mod::Talent))
}
