//! What mods do to armour, and for the character or vehicle that has them.

use std::collections::BTreeMap;

use super::as_talents::replace_rules;
use super::figures::changed;
use super::weapon::{fit, rate};
use super::words::only_tell_of_a_weapon;
use super::{Adjustment, Attachment, Mod, Modifiable, Rating, Stat, could_matter, in_order};
use crate::import::clean::{LIST_LIMIT, skills};
use crate::import::draft::{TalentDraft, WeaponDraft};
use crate::import::figure::{Stated, sum};
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::rules::talent::builtin::with_choice;
use crate::rules::{Quality, Skill};

/// Whether a sheet's own figures already hold what its items add to them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Totals {
    Stored,
    ToAdd,
}

/// A suit's soak, melee defence and ranged defence, with the mods to them taken from `attachments`.
pub fn armour(soak: i32, defence: i32, attachments: &mut [Attachment]) -> [i32; 3] {
    let mut figures = [soak, defence, defence];
    attachments.iter_mut().for_each(|it| replace_rules(it, "armour"));
    for (place, one) in in_order(attachments) {
        let (which, change, by) = match one {
            Mod::Figure(Stat::Soak, change, by) => (0..1, change, by),
            Mod::Figure(Stat::MeleeDefence, change, by) => (1..2, change, by),
            Mod::Figure(Stat::RangedDefence, change, by) => (2..3, change, by),
            Mod::Quality(Quality::Superior, _) => (0..1, Adjustment::Add, 1),
            Mod::Quality(Quality::Inferior, _) if defence > 0 => (1..3, Adjustment::Add, -1),
            Mod::Quality(Quality::Inferior, _) => (0..1, Adjustment::Add, -1),
            other => {
                attachments[place].mods.push(other);
                continue;
            }
        };
        figures[which].iter_mut().for_each(|it| *it = changed(*it, change, by, 0).max(0));
    }
    figures
}

/// Gives a character or vehicle what `attachments`, and those on its weapons, do for it.
pub fn equip(
    bearer: &mut impl Modifiable,
    mut attachments: Vec<Attachment>,
    totals: Totals,
    log: &mut Log,
) {
    let at_hand = bearer.weapons().iter_mut().filter(|it| it.count != Stated::Number(0));
    let on_weapons: Vec<_> = at_hand.flat_map(|it| std::mem::take(&mut it.for_bearer)).collect();
    let first_on_weapon = attachments.len();
    attachments.extend(on_weapons);
    let armed: Vec<bool> = attachments.iter().map(|it| !it.weapons.is_empty()).collect();
    attachments.iter_mut().for_each(|it| add_weapons(bearer.weapons(), it, log));
    let mut dice = BTreeMap::new();
    for (place, one) in in_order(&mut attachments) {
        let from = &attachments[place].name;
        match as_worn(one) {
            Mod::Figure(stat, change, by) if bearer.figure(stat).is_some() => {
                if stat == Stat::AnyZone {
                    log.guessed(format!(
                        "{from}: its zone is not stored, so it is taken to be fore"
                    ));
                }
                if totals == Totals::ToAdd {
                    bearer.change(stat, change, by);
                } else {
                    let what = Mod::Figure(stat, change, by);
                    log.harmless(
                        NoteKind::Guessed,
                        format!("{from}: {what} is in the stored total"),
                    );
                }
            }
            Mod::Talent(talent) if bearer.talents().is_some() => {
                if place >= first_on_weapon && with_choice(&talent.name, &[]).is_none() {
                    log.guessed(format!("{}, from {from}, works with every weapon", talent.name));
                }
                bearer.talents().into_iter().for_each(|all| all.push(talent.clone()));
            }
            Mod::OnAttacks(skill, quality, count) => {
                let total = dice.entry((skill, quality)).or_default();
                *total = sum([*total, count]);
            }
            Mod::Words(words) => weigh(&attachments[place], &words, armed[place], log),
            Mod::Harmless(text) => log.harmless(NoteKind::Dropped, format!("{from}: {text}")),
            other => log
                .unresolved(&attachments[place].unplayed_name(), format!("{other} is not played")),
        }
    }
    for ((skill, quality), count) in dice {
        add_dice(bearer.weapons(), skill, quality, count);
    }
}

/// What a quality means on something that is not a weapon.
fn as_worn(one: Mod) -> Mod {
    match one {
        Mod::Quality(Quality::Cortosis, _) => Mod::Talent(TalentDraft::new("Cortosis Armor")),
        Mod::Quality(Quality::Defensive, Rating::Add(by) | Rating::Set(by)) => {
            Mod::Figure(Stat::MeleeDefence, Adjustment::Add, by)
        }
        Mod::Quality(Quality::Deflection, Rating::Add(by) | Rating::Set(by)) => {
            Mod::Figure(Stat::RangedDefence, Adjustment::Add, by)
        }
        other => other,
    }
}

fn add_weapons(weapons: &mut Vec<WeaponDraft>, attachment: &mut Attachment, log: &mut Log) {
    let mut own = std::mem::take(&mut attachment.weapons);
    let mut mods = vec![Vec::new(); own.len()];
    for (place, one) in attachment.weapon_mods.drain(..) {
        match mods.get_mut(place) {
            Some(mods) => mods.push(one),
            None => {
                let why = format!("{one} is for a weapon whose numbers are not given");
                log.unresolved(&attachment.name, why);
            }
        }
    }
    for (weapon, mods) in own.iter_mut().zip(mods) {
        fit(weapon, vec![Attachment { built_in: true, ..Attachment::new(&attachment.name, mods) }]);
        attachment.mods.extend(weapon.for_bearer.drain(..).flat_map(|it| it.mods));
    }
    // A sheet may list a built-in weapon by itself as well.
    let listed = &weapons[..weapons.len().min(LIST_LIMIT)];
    own.retain(|weapon| !listed.iter().any(|other| other.innate && other.name == weapon.name));
    weapons.append(&mut own);
}

fn add_dice(weapons: &mut [WeaponDraft], skill: Skill, quality: Quality, count: i32) {
    for weapon in weapons.iter_mut().take(LIST_LIMIT) {
        if skills::exact(&weapon.skill).is_some_and(|(own, _)| own == skill) {
            rate(weapon, quality, Rating::Add(count));
        }
    }
}

/// Notes a rule in words. One that only tells of a weapon which was read has nothing more to say.
fn weigh(from: &Attachment, words: &str, armed: bool, log: &mut Log) {
    let quoted = format!("\"{}\"", prose::shorten(words));
    if (armed && only_tell_of_a_weapon(words)) || !could_matter(words) {
        log.harmless(NoteKind::Dropped, format!("{}'s note: {quoted}", from.name));
    } else {
        log.unresolved(&from.unplayed_name(), quoted);
    }
}
