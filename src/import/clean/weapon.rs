//! Weapons: looking them up, checking their numbers, and naming those that cannot be used.

use std::sync::LazyLock;

use super::spelling::Spellings;
use super::{Origin, qualities, skills};
use crate::catalogue::weapons;
use crate::import::draft::WeaponDraft;
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::mods::{self, Rating};
use crate::import::prose;
use crate::import::record::{Format, NoteKind};
use crate::model::{Damage, Weapon, limits};
use crate::rules::{Quality, RangeBand, Scale, Skill};
use crate::text::{Word, fold};

static RANGES: LazyLock<Spellings<RangeBand>> = LazyLock::new(|| {
    Spellings::of_words(&[("melee", RangeBand::Engaged), ("med", RangeBand::Medium)])
});

/// A word that any source uses in describing the rule of a weapon that is known by name.
fn telltale(rule: Quality) -> Option<&'static str> {
    Some(match rule {
        Quality::Disruptor => "crippled",
        Quality::Detonator => "blast",
        Quality::Hungry => "ammo",
        Quality::Flame => "burn",
        Quality::BluntOnStun => "stun",
        Quality::Cocked => "cock",
        _ => return None,
    })
}

/// Guns that vehicles carry and whose printed figures are on the personal scale.
const SMALL_ARMS: [&str; 4] = ["repeating blaster", "grenade launcher", "blaster rifle", "e-web"];

/// The weapon at `scale`, or nothing and an entry in the log that names it.
pub fn clean(draft: WeaponDraft, scale: Scale, origin: &Origin, log: &mut Log) -> Option<Weapon> {
    let listed_as = super::name(&draft.name);
    let listed_as = if fold(&listed_as).is_empty() { "Weapon".into() } else { listed_as };
    let mut draft = WeaponDraft { name: listed_as.clone(), ..draft };
    if draft.count == Stated::Number(0) || draft.shots == Some(0) {
        let what =
            if draft.shots == Some(0) { "it has no ammunition" } else { "its quantity is 0" };
        log.dropped(format!("{listed_as}: {what}"));
        return None;
    }
    let built = complete(&mut draft, scale, origin).and_then(|()| {
        load(&mut draft);
        if draft.rules.iter().any(|rule| forbids_reloading(rule)) {
            mods::rate(&mut draft, Quality::NoReload, Rating::Set(1));
        }
        build(&mut draft, scale)
    });
    match built {
        Ok(weapon) => {
            log.append(draft.log);
            draft.rules.iter().for_each(|rule| drop_rule(&weapon, rule, log));
            Some(weapon)
        }
        Err(why) => {
            log.unresolved(&listed_as, why);
            None
        }
    }
}

/// Counted shots are Limited Ammo. More than the weapon holds at once are further loads.
fn load(draft: &mut WeaponDraft) {
    let Some(shots) = draft.shots else { return };
    let listed = qualities::clean(&draft.qualities, &draft.name, &mut Log::default());
    let holds = listed.iter().find(|quality| quality.name == Quality::LimitedAmmo.name());
    match holds.map(|quality| i32::from(quality.ranks())).filter(|&holds| holds < shots) {
        Some(holds) => {
            let loads = (shots / holds).max(draft.count.or_zero()).min(limits::SUPPLIES.into());
            draft.count = Stated::Number(loads);
            draft.log.guessed(format!("{}: its {shots} shots are {loads} loads", draft.name));
        }
        None => mods::rate(draft, Quality::LimitedAmmo, Rating::Set(shots)),
    }
}

/// Keeps the weapons that fit in a profile, and names the rest.
pub fn keep_within_limit(weapons: &mut Vec<Weapon>, log: &mut Log) {
    for weapon in weapons.drain(limits::WEAPONS.min(weapons.len())..) {
        log.unresolved(&weapon.name, format!("a profile holds {} weapons", limits::WEAPONS));
    }
}

fn forbids_reloading(words: &str) -> bool {
    prose::mentions(words, &["not be reloaded"])
}

fn drop_rule(weapon: &Weapon, rule: &str, log: &mut Log) {
    let matters = rule.split('.').filter(|it| !forbids_reloading(it)).any(mods::could_matter);
    let weapon = &weapon.name;
    if Quality::implied_by(weapon).filter_map(telltale).any(|word| prose::mentions(rule, &[word])) {
        return;
    }
    let quoted = format!("\"{}\"", prose::shorten(rule));
    if matters {
        log.unresolved(&format!("{weapon}'s special rule"), quoted);
    } else if !rule.is_empty() {
        log.harmless(NoteKind::Dropped, format!("{weapon}'s note: {quoted}"));
    }
}

/// Takes what the draft leaves out from the weapon of the same name.
fn complete(draft: &mut WeaponDraft, scale: Scale, origin: &Origin) -> Result<(), String> {
    let (quantity, bare_name) = prose::quantity(&draft.name);
    if let Some(quantity) = quantity.filter(|_| draft.count.or_zero() <= 1) {
        draft.count = Stated::Number(quantity);
    }
    if scale == Scale::Planetary && draft.skill.is_empty() && draft.damage != Stated::Missing {
        draft.skill = Skill::Gunnery.name().into();
    }
    let gaps = [
        ("skill", draft.skill.is_empty()),
        ("damage", draft.damage == Stated::Missing),
        ("critical rating", draft.crit == Stated::Missing),
        ("range", draft.range.is_empty()),
    ];
    let mut gaps: Vec<&str> = gaps.iter().filter(|(_, gap)| *gap).map(|&(what, _)| what).collect();
    if gaps.is_empty() {
        return Ok(());
    }
    let find = |name| origin.tables.weapon_named(name, origin.format);
    let name_only = draft.skill.is_empty() && draft.damage == Stated::Missing;
    match find(&draft.name).or_else(|| find(bare_name)) {
        Some(known) if name_only => fill_reference(draft, known),
        Some(mut known) => {
            if origin.is_typed() && draft.qualities.is_empty() && !known.qualities.is_empty() {
                draft.qualities = std::mem::take(&mut known.qualities);
                gaps.push("qualities");
            }
            let text = format!("{}: {} as on the standard weapon", draft.name, gaps.join(", "));
            draft.log.guessed(text);
            fill_gaps(draft, known);
        }
        None if name_only => return Err(not_found(&draft.name, origin.format)),
        None => {}
    }
    Ok(())
}

/// A reference takes the whole weapon; qualities listed with it replace those of the same name.
fn fill_reference(draft: &mut WeaponDraft, mut known: WeaponDraft) {
    let own: Vec<_> = draft.qualities.iter().filter_map(|q| qualities::exact(&q.name)).collect();
    known.qualities.retain(|q| qualities::exact(&q.name).is_none_or(|q| !own.contains(&q)));
    draft.qualities.splice(..0, std::mem::take(&mut known.qualities));
    draft.rules.append(&mut known.rules);
    draft.log.append(std::mem::take(&mut known.log));
    if !known.for_bearer.is_empty() {
        let why = "what its table says that it does beyond its own figures";
        draft.log.unresolved(&format!("{}'s special rule", known.name), why);
    }
    (draft.name, draft.scale) = (super::name(&known.name), known.scale);
    fill_gaps(draft, known);
}

fn fill_gaps(draft: &mut WeaponDraft, known: WeaponDraft) {
    for (own, standard) in [(&mut draft.skill, known.skill), (&mut draft.range, known.range)] {
        if own.is_empty() {
            *own = standard;
        }
    }
    for (own, standard) in [(&mut draft.damage, known.damage), (&mut draft.crit, known.crit)] {
        if *own == Stated::Missing {
            *own = standard;
        }
    }
}

fn not_found(name: &str, format: Format) -> String {
    let advice = match (format, weapons::nearest(name)) {
        (Format::OggDude | Format::Hyperdrive, _) => {
            "import the data set's Weapons.xml with it".into()
        }
        (_, Some(near)) => {
            format!("did you mean \"{near}\"? If not, import a weapon table with it")
        }
        (_, None) => "give its numbers, or import a weapon table with it".into(),
    };
    format!("not a standard weapon; {advice}")
}

fn build(draft: &mut WeaponDraft, scale: Scale) -> Result<Weapon, String> {
    check_scale(draft, scale)?;
    let name = draft.name.clone();
    let (skill, characteristic) = match skills::read(&draft.skill, &mut draft.log) {
        Some(found) => found,
        None if draft.skill.is_empty() => return Err("it has no skill".into()),
        None => return Err(format!("\"{}\" is not a known skill", prose::shorten(&draft.skill))),
    };
    let (range, damage) = (range(draft, skill)?, damage(draft, skill, scale)?);
    let log = &mut draft.log;
    if draft.crit == Stated::Missing {
        log.guessed(format!("{name} has no critical rating, so it causes no critical injuries"));
    }
    let crit = log.optional("its critical rating", &draft.crit, 0..=limits::CRIT_RATING);
    let count = log.optional("its count", &draft.count, 0..=limits::SUPPLIES);
    if draft.qualities.len() > super::LIST_LIMIT {
        return Err(format!("it lists more than {} qualities", super::LIST_LIMIT));
    }
    let qualities = qualities::clean(&draft.qualities, &name, log);
    if !log.faults.is_empty() {
        return Err(log.faults.join("; "));
    }
    Ok(Weapon {
        name,
        skill,
        characteristic: characteristic.filter(|&other| other != skill.characteristic()),
        damage,
        crit: crit.filter(|&crit| crit > 0),
        range,
        qualities,
        count: count.unwrap_or(1).max(1),
        arcs: Vec::new(),
        damaged: draft.damaged,
    })
}

/// A weapon at the wrong scale would be ten times too strong or too weak.
fn check_scale(draft: &WeaponDraft, scale: Scale) -> Result<(), String> {
    let said = draft.rules.iter().any(|rule| prose::mentions(rule, &["personal scale"]));
    let by_name = prose::mentions(&draft.name, &SMALL_ARMS) && draft.damage.or_zero() >= 8;
    let own = if said || by_name { Some(Scale::Personal) } else { draft.scale };
    match own {
        Some(Scale::Personal) if scale == Scale::Planetary => {
            Err("its figures are on the personal scale; give it to one of the crew".into())
        }
        Some(Scale::Planetary) if scale == Scale::Personal => {
            Err("its figures are on the planetary scale; mount it on a vehicle".into())
        }
        _ => Ok(()),
    }
}

fn range(draft: &mut WeaponDraft, skill: Skill) -> Result<RangeBand, String> {
    let written = prose::after_word(&draft.range, &["range"]).unwrap_or(&draft.range);
    match RANGES.read(written, &mut draft.log) {
        Some(range) => Ok(range),
        None if prose::is_none(written) && skill.is_melee() => Ok(RangeBand::Engaged),
        None if prose::is_none(written) => Err("it has no range".into()),
        None if fold(written) == "strategic" => {
            draft.log.guessed(format!("{}: Strategic range is read as Extreme", draft.name));
            Ok(RangeBand::Extreme)
        }
        None => Err(format!("\"{}\" is not a range band", prose::shorten(written))),
    }
}

fn damage(draft: &mut WeaponDraft, skill: Skill, scale: Scale) -> Result<Damage, String> {
    let amount = draft.log.optional("its damage", &draft.damage, 0..=limits::DAMAGE).unwrap_or(0);
    match draft.damage {
        Stated::Missing => Err("it has no damage".into()),
        Stated::Dash if skill == Skill::Lightsaber => Err("it has no crystal, or no damage".into()),
        Stated::Dash if skill.is_melee() && scale == Scale::Personal => {
            draft.log.guessed(format!("{} has no damage figure, so it deals Brawn", draft.name));
            Ok(Damage::PlusBrawn(0))
        }
        Stated::Plus(_) if scale == Scale::Personal => Ok(Damage::PlusBrawn(amount)),
        _ => Ok(Damage::Final(amount)),
    }
}
