//! Taking out of a printed figure what the engine adds itself, so that nothing counts twice.

use crate::catalogue::weapons;
use crate::import::draft::DefenceBasis;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::{Damage, Profile, Weapon};
use crate::rules::{Characteristic, Quality, Skill};
use crate::text::{Word, same};

/// A printed defence holds the best weapon's Defensive or Deflection unless armour accounts for it.
pub fn take_out_defence(profile: &mut Profile, basis: DefenceBasis, log: &mut Log) {
    let best = |quality| profile.weapons.iter().map(|w| w.rating(quality)).max().unwrap_or(0);
    let ratings = [best(Quality::Defensive), best(Quality::Deflection)];
    let printed = [profile.melee_defense, profile.ranged_defense];
    let talents = ["Superior Reflexes", "Sixth Sense"].map(|name| ranks(profile, name).min(1));
    let sides = [
        ("melee", Quality::Defensive, &mut profile.melee_defense),
        ("ranged", Quality::Deflection, &mut profile.ranged_defense),
    ];
    for (side, (against, quality, defence)) in sides.into_iter().enumerate() {
        let (rating, total, other) = (ratings[side], printed[side], 1 - side);
        let talent = i32::from(talents[side]);
        let from_elsewhere = match basis {
            DefenceBasis::WithoutWeapons => return,
            DefenceBasis::Printed => talent,
            DefenceBasis::Armour(defence) => defence.max(0) + talent,
            DefenceBasis::Accounted(known) if known[side] >= total.into() => continue,
            DefenceBasis::Accounted(known) => known[side].max(talent),
            // Armour guards both ways, so the other figure shows how much it gives.
            DefenceBasis::ArmourUnknown => {
                let rest = printed[other].saturating_sub(ratings[other]);
                i32::from(rest.saturating_sub(talents[other])) + talent
            }
        };
        if rating == 0 || i32::from(total) <= talent {
            continue;
        }
        if i32::from(total) - i32::from(rating) >= from_elsewhere {
            *defence = total - rating;
            log.harmless(NoteKind::Corrected, format!(
                "{against} defence {total} is now {defence}: it held a weapon's {quality} {rating}, \
                 which is added in play"
            ));
        } else {
            log.guessed(format!(
                "{against} defence {total} is taken not to hold a weapon's {quality} {rating}, which adds to it"
            ));
        }
    }
}

/// A `printed` figure holds a bonus if it is the standard weapon's plus exactly that bonus.
pub fn take_out_damage(profile: &mut Profile, printed: &[usize], log: &mut Log) {
    let brawn = profile.characteristic(Characteristic::Brawn);
    for &index in printed {
        let bonuses = damage_bonuses(profile, &profile.weapons[index]);
        let blast_bonus = ranks(profile, "Powerful Blast");
        if bonuses.is_empty() && blast_bonus == 0 {
            continue;
        }
        let weapon = &mut profile.weapons[index];
        let Some(standard) = standard(weapon) else {
            let is_total = matches!(weapon.damage, Damage::Final(_));
            for (source, _) in bonuses.into_iter().filter(|_| is_total) {
                log.guessed(format!(
                    "{}: its damage is taken not to hold {source}, which adds to it",
                    weapon.name
                ));
            }
            continue;
        };
        take_out_bonuses(weapon, &standard, brawn, &bonuses, log);
        take_out_blast(weapon, &standard, blast_bonus, log);
    }
}

fn take_out_bonuses(
    weapon: &mut Weapon,
    standard: &Weapon,
    brawn: u8,
    bonuses: &[(&str, u8)],
    log: &mut Log,
) {
    let printed = weapon.damage.base(brawn);
    let excess = printed.saturating_sub(standard.damage.base(brawn));
    let total = bonuses.iter().fold(0_u8, |total, &(_, bonus)| total.saturating_add(bonus));
    let held = match bonuses.iter().position(|&(_, bonus)| bonus == excess) {
        _ if excess == 0 => return,
        _ if total == excess => bonuses,
        Some(at) => &bonuses[at..=at],
        None => return,
    };
    let (Damage::Final(amount) | Damage::PlusBrawn(amount)) = &mut weapon.damage;
    *amount = amount.saturating_sub(excess);
    let sources: Vec<&str> = held.iter().map(|&(source, _)| source).collect();
    log.harmless(
        NoteKind::Corrected,
        format!(
            "{}: damage {printed} is now {}: it held {}, which is added in play",
            weapon.name,
            weapon.damage.base(brawn),
            sources.join(" and ")
        ),
    );
}

fn take_out_blast(weapon: &mut Weapon, standard: &Weapon, bonus: u8, log: &mut Log) {
    let (printed, usual) = (weapon.rating(Quality::Blast), standard.rating(Quality::Blast));
    let listed = weapon.qualities.iter_mut().find(|quality| quality.name == Quality::Blast.name());
    if let Some(blast) =
        listed.filter(|_| bonus > 0 && usual > 0 && printed == usual.saturating_add(bonus))
    {
        blast.rank = Some(usual);
        log.harmless(NoteKind::Corrected, format!(
            "{}: Blast {printed} is now {usual}: it held Powerful Blast, which is added in play",
            weapon.name
        ));
    }
}

/// What the engine adds to this weapon's damage at any range, and so a block may have added.
fn damage_bonuses(profile: &Profile, weapon: &Weapon) -> Vec<(&'static str, u8)> {
    let skill = weapon.skill;
    let feral = if matches!(skill, Skill::Brawl | Skill::Melee) {
        ranks(profile, "Feral Strength")
    } else {
        0
    };
    let deadly = profile.talents.iter().any(|talent| {
        let rest = talent.name.strip_prefix("Deadly Accuracy");
        rest.is_some_and(|rest| rest.is_empty() || same(rest, skill.name()))
    });
    let bonuses = [
        ("Feral Strength", feral),
        ("Deadly Accuracy", profile.skills.get(&skill).copied().filter(|_| deadly).unwrap_or(0)),
        ("Superior", weapon.rating(Quality::Superior)),
    ];
    bonuses.into_iter().filter(|&(_, bonus)| bonus > 0).collect()
}

fn ranks(profile: &Profile, name: &str) -> u8 {
    let talent = profile.talents.iter().find(|talent| talent.name.eq_ignore_ascii_case(name));
    talent.map_or(0, |talent| talent.ranks())
}

/// The standard weapon that a name ends with, as "Ceremonial vibro-ax" does. A model with a
/// number, a modified weapon and a lightsaber have figures of their own.
fn standard(weapon: &Weapon) -> Option<Weapon> {
    if prose::mentions(&weapon.name, &["modded", "modified", "custom"]) {
        return None;
    }
    let starts = [0].into_iter().chain(weapon.name.match_indices(' ').map(|(at, _)| at));
    let unnumbered = |&at: &usize| !weapon.name[..at].contains(|c: char| c.is_ascii_digit());
    let found = starts.take_while(unnumbered).find_map(|at| weapons::by_name(&weapon.name[at..]));
    found.filter(|found| found.skill == weapon.skill && found.skill != Skill::Lightsaber)
}
