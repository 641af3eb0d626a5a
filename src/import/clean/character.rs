//! A character's draft to its profile.

use super::skills::{self, Skills};
use super::upgrades;
use super::{Origin, body, doubles, gear, namesakes, own_numbers, talents, weapon, wordings};
use crate::import::draft::{CharacterDraft, WeaponDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::{Format, NoteKind};
use crate::model::{Damage, Profile, Weapon, limits};
use crate::rules::{Characteristic, Kind, Quality, Scale, Skill};
use crate::text::{Word, capitalised, same};

/// What most species add to Willpower for their strain threshold.
const USUAL_STRAIN: u16 = 10;

/// Words in a weapon's name that make it two. "Twin" may be one gun with two barrels.
const PAIRS: [&str; 3] = ["dual ", "pair of ", "paired"];

pub fn profile(name: String, mut draft: CharacterDraft, origin: &Origin, log: &mut Log) -> Profile {
    let kind = kind(&draft, origin.format, log);
    let mut profile = Profile { name, kind, ..Profile::default() };
    figures(&mut profile, &draft, origin, log);
    let skills = skills::clean(&draft.skills, kind, log);
    for talent in &draft.talents {
        if let Some(written) = &talent.renamed {
            let text = format!("\"{}\" is read as {}", prose::shorten(written), talent.name);
            log.harmless(NoteKind::Corrected, text);
        }
    }
    let kit = gear::sort(&draft.gear, origin, log);
    body::add(&mut draft, &kit, origin.format, log);
    wordings::read(&mut draft, log);
    profile.talents = talents::clean(&draft.talents, log);
    namesakes::tell_apart(&mut profile.talents, &draft.talents, origin.format, log);
    own_numbers::compare(&draft.talents, &profile.talents, log);
    let intellect = profile.characteristic(Characteristic::Intellect);
    upgrades::add(&mut profile.talents, &draft.talents, origin.format, intellect, log);
    let mut listed = draft.weapons;
    kit.apply(&mut profile, &mut listed, origin, log);
    let printed = arm(&mut profile, listed, origin, log);
    roll_with(&mut profile, &skills, log);
    profile.skills = skills.ranks;
    doubles::take_out_defence(&mut profile, kit.defence_basis(draft.defence_basis), log);
    doubles::take_out_damage(&mut profile, &printed, log);
    profile.with_choices(&[]).1.iter().for_each(|guess| log.guessed(guess.to_string()));
    if origin.format == Format::Roster {
        doubt_lost_plus(&profile, log);
    }
    profile
}

fn kind(draft: &CharacterDraft, format: Format, log: &mut Log) -> Kind {
    let written = draft.kind.trim();
    let players = ["character", "hero"];
    let known = Kind::parse(written)
        .or_else(|| players.iter().any(|word| same(word, written)).then_some(Kind::Pc))
        .or_else(|| same(written, "minion group").then_some(Kind::Minion));
    if let Some(kind) = known {
        return kind;
    }
    if !prose::is_none(written) && !same(written, "npc") {
        log.faults.push(format!(
            "\"{}\" is not a kind; {}",
            prose::shorten(written),
            Kind::advice(written)
        ));
    }
    let unranked = !draft.skills.is_empty() && draft.skills.iter().all(|s| s.rank.is_blank());
    let (kind, why) = match draft.strain.or_zero() {
        1.. if format == Format::Roster && written.is_empty() => (Kind::Pc, "it has strain"),
        1.. => (Kind::Nemesis, "it has strain"),
        _ if unranked => (Kind::Minion, "its skills have no ranks"),
        _ if draft.size.or_zero() > 1 => (Kind::Minion, "it is a group"),
        _ => (Kind::Rival, "it has no strain"),
    };
    log.guessed(format!("its kind is {kind}, since {why}"));
    kind
}

fn figures(profile: &mut Profile, draft: &CharacterDraft, origin: &Origin, log: &mut Log) {
    for (index, (which, given)) in
        Characteristic::ALL.iter().zip(&draft.characteristics).enumerate()
    {
        let name = capitalised(which.name());
        profile.characteristics[index] = log.required(&name, given, 0..=limits::CHARACTERISTIC);
    }
    profile.soak = log.required("soak", &draft.soak, 0..=limits::SOAK);
    profile.wounds = log.required("wound threshold", &draft.wounds, 1..=limits::THRESHOLD);
    profile.strain = strain(profile, &draft.strain, origin, log);
    let mut defence = |what, given| log.optional(what, given, 0..=limits::DEFENSE).unwrap_or(0);
    profile.melee_defense = defence("melee defence", &draft.melee_defence);
    profile.ranged_defense = defence("ranged defence", &draft.ranged_defence);
    let silhouette = log.optional("silhouette", &draft.silhouette, 0..=limits::SILHOUETTE);
    profile.silhouette = silhouette.unwrap_or(profile.silhouette);
}

fn strain(profile: &Profile, given: &Stated, origin: &Origin, log: &mut Log) -> Option<u16> {
    let kind = profile.kind;
    if matches!(kind, Kind::Minion | Kind::Rival) {
        if given.or_zero() > 0 {
            log.harmless(
                NoteKind::Dropped,
                format!("strain threshold {}, since a {kind} has none", given.or_zero()),
            );
        }
        return None;
    }
    if (given.is_blank() || given.value() == Some(0)) && !origin.is_typed() {
        let usual = USUAL_STRAIN + u16::from(profile.characteristic(Characteristic::Willpower));
        log.guessed(format!("it has no strain threshold, so it is given {usual}"));
        return Some(usual);
    }
    Some(log.required("strain threshold", given, 1..=limits::THRESHOLD))
}

/// Gives the profile its weapons, and returns the places of those whose damage may be a total.
fn arm(
    profile: &mut Profile,
    listed: Vec<WeaponDraft>,
    origin: &Origin,
    log: &mut Log,
) -> Vec<usize> {
    let (mut weapons, mut printed): (Vec<Weapon>, _) = (Vec::new(), Vec::new());
    for draft in listed {
        let own_damage = draft.own_damage;
        let Some(weapon) = weapon::clean(draft, Scale::Personal, origin, log) else { continue };
        let alike = |other: &&mut Weapon| {
            other.name == weapon.name
                && Weapon { count: weapon.count, ..(**other).clone() } == weapon
        };
        match weapons.iter_mut().find(alike) {
            Some(other) => {
                other.count = other.count.saturating_add(weapon.count).min(limits::SUPPLIES)
            }
            None => {
                printed.extend((!own_damage).then_some(weapons.len()));
                weapons.push(weapon);
            }
        }
    }
    weapon::keep_within_limit(&mut weapons, log);
    if let Some(pair) = weapons.iter().find(|weapon| is_pair(weapon)) {
        log.guessed(format!("{} is a pair, which may attack together", pair.name));
        profile.two_weapons = Some([pair.name.clone(), pair.name.clone()]);
    }
    printed.retain(|&place| place < weapons.len());
    profile.weapons = weapons;
    printed
}

/// Two of a one-handed weapon. Where a block makes them Linked, that already stands for the second.
fn is_pair(weapon: &Weapon) -> bool {
    use Skill::*;
    let two = weapon.count == 2 || prose::mentions(&weapon.name, &PAIRS);
    two && matches!(weapon.skill, RangedLight | Melee | MeleeLight | Lightsaber | Brawl)
        && weapon.rating(Quality::LimitedAmmo) != 1
        && !prose::mentions(&weapon.name, &["grenade"])
        && [Quality::Linked, Quality::Cumbersome].iter().all(|&quality| weapon.rating(quality) == 0)
}

/// A skill's unusual characteristic is kept on the weapons that use the skill.
fn roll_with(profile: &mut Profile, skills: &Skills, log: &mut Log) {
    for (&skill, &characteristic) in &skills.rolled_with {
        let mut weapons = profile.weapons.iter_mut().filter(|w| w.skill == skill).peekable();
        if weapons.peek().is_none() && skills.ranks.contains_key(&skill) {
            log.dropped(format!("that {skill} is rolled with {characteristic}"));
        }
        weapons.for_each(|weapon| {
            weapon.characteristic = weapon.characteristic.or(Some(characteristic))
        });
    }
}

/// A spreadsheet turns a typed +2 into 2.
fn doubt_lost_plus(profile: &Profile, log: &mut Log) {
    let brawn = profile.characteristic(Characteristic::Brawn);
    for weapon in profile.weapons.iter().filter(|weapon| weapon.skill.is_melee()) {
        if let Damage::Final(damage) = weapon.damage
            && damage <= brawn
        {
            let name = &weapon.name;
            log.guessed(format!(
                "{name} deals {damage} in all; write Brawn+{damage} if it adds Brawn"
            ));
        }
    }
}
