//! What mods do to a weapon.

use super::as_talents::replace_rules;
use super::figures::changed;
use super::{Adjustment, Attachment, Mod, Rating, Stat, in_order};
use crate::import::clean::{LIST_LIMIT, qualities};
use crate::import::draft::{QualityDraft, WeaponDraft};
use crate::import::figure::{Stated, sum};
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::rules::{Quality, RangeBand, Skill};
use crate::text::{Word, same};

/// Words in the names of attachments that are weapons, and the key of the one that is best known.
const IS_A_WEAPON: [&str; 7] =
    ["bayonet", "launcher", "under-barrel", "underslung", "secondary", "stun blaster", "ubgl"];

/// Applies `attachments` to a weapon. What they do for its bearer is kept on it for [`super::equip`].
pub fn fit(weapon: &mut WeaponDraft, mut attachments: Vec<Attachment>) {
    attachments.iter_mut().for_each(|it| keep_off_unlisted_weapon(it, &mut weapon.log));
    attachments.iter_mut().for_each(|it| replace_rules(it, &weapon.name));
    for (place, one) in in_order(&mut attachments) {
        let from = &mut attachments[place];
        match one {
            Mod::Figure(stat, change, by) if change_weapon(weapon, stat, change, by) => {}
            Mod::Quality(quality, rating) => rate(weapon, quality, rating),
            Mod::Skill(skill) => weapon.skill = skill.name().into(),
            Mod::Other(name, rating) => weapon.qualities.push(QualityDraft::new(name, rating)),
            Mod::Words(words) if from.built_in && from.weapons.is_empty() => {
                weapon.rules.push(words);
            }
            for_bearer => from.mods.push(for_bearer),
        }
    }
    let has_more = |it: &Attachment| it.mods.len() + it.weapons.len() + it.weapon_mods.len() > 0;
    weapon.for_bearer.extend(attachments.into_iter().filter(has_more));
}

/// An attachment such as a grenade launcher is a weapon whose numbers the file may not have. Its
/// mods are that weapon's, though they are listed as if they were its host's.
fn keep_off_unlisted_weapon(attachment: &mut Attachment, log: &mut Log) {
    let fires = |it: &Mod| matches!(it, Mod::Words(words) if prose::mentions(words, &["can fire"]));
    let is_weapon =
        prose::mentions(&attachment.name, &IS_A_WEAPON) || attachment.mods.iter().any(fires);
    if attachment.built_in || !attachment.weapons.is_empty() || !is_weapon {
        return;
    }
    let its_own = |it: &mut Mod| match it {
        Mod::Quality(quality, _) => *quality != Quality::Cumbersome,
        _ => matches!(it.stat(), Some(Stat::Damage | Stat::Crit | Stat::Range)),
    };
    let own: Vec<_> = attachment.mods.extract_if(.., its_own).map(|it| it.to_string()).collect();
    let with = if own.is_empty() { String::new() } else { format!(", with {},", own.join(", ")) };
    log.unresolved(
        &attachment.name,
        format!("a weapon of its own{with} whose numbers are not given"),
    );
}

/// Changes one of a weapon's figures, and says whether `stat` is one.
fn change_weapon(weapon: &mut WeaponDraft, stat: Stat, change: Adjustment, by: i32) -> bool {
    let to = |now| changed(now, change, by, 0);
    let is_hilt = weapon.damage == Stated::Dash && same(&weapon.skill, Skill::Lightsaber.name());
    let replaced = match stat {
        Stat::Damage => weapon.damage.or_zero(),
        Stat::Crit => weapon.crit.or_zero(),
        _ => 0,
    };
    if change == Adjustment::Set && replaced != 0 {
        let text = format!("{}: an attachment replaces its {stat} of {replaced}", weapon.name);
        weapon.log.harmless(NoteKind::Corrected, text);
    }
    match stat {
        Stat::CrystalDamage => weapon.crystal_damage = to(weapon.crystal_damage),
        Stat::Damage if change == Adjustment::Set => {
            weapon.damage = Stated::Number(sum([by, weapon.crystal_damage]).max(0));
        }
        Stat::Damage if is_hilt => weapon.crystal_damage = to(weapon.crystal_damage),
        Stat::Damage => {
            let now = weapon.damage.or_zero();
            weapon.damage.add(to(now).max(0) - now);
        }
        Stat::Crit if change == Adjustment::Set => weapon.crit = Stated::Number(by),
        // A critical rating never falls below 1, and a weapon without one gains none by a fall.
        Stat::Crit => match weapon.crit.or_zero() {
            now @ 1.. => weapon.crit = Stated::Number(to(now).max(1)),
            _ if by > 0 => weapon.crit = Stated::Number(by),
            _ => {}
        },
        Stat::Range => {
            if let Some(band) = RangeBand::parse(&weapon.range) {
                let place = to(band as i32).clamp(0, RangeBand::Extreme as i32);
                weapon.range = RangeBand::ALL[place as usize].name().into();
            }
        }
        _ => return false,
    }
    true
}

pub fn rate(weapon: &mut WeaponDraft, quality: Quality, rating: Rating) {
    if !matches!(rating, Rating::Add(by) if by >= 0 || quality.is_rated()) {
        remove(weapon, quality);
    }
    let amount = match rating {
        Rating::Remove => return,
        Rating::Add(..0) if !quality.is_rated() => return,
        Rating::Add(amount) | Rating::Set(amount) => amount,
        Rating::ShareOfDamage(share) => {
            sum([weapon.damage.or_zero().saturating_mul(share), 99]) / 100
        }
    };
    weapon.qualities.push(QualityDraft::new(quality.name(), quality.is_rated().then_some(amount)));
}

fn remove(weapon: &mut WeaponDraft, quality: Quality) {
    // A list this long is refused later, and searching it each time would be slow.
    if weapon.qualities.len() <= LIST_LIMIT {
        weapon.qualities.retain(|listed| qualities::exact(&listed.name) != Some(quality));
    }
}
