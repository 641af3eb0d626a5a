//! A weapon's own numbers, before its qualities and mods.

use super::keys;
use crate::import::clean::skills;
use crate::import::draft::WeaponDraft;
use crate::import::figure::Stated;
use crate::import::prose;
use crate::import::source::SourceNode;
use crate::import::tables::Tables;
use crate::rules::{Scale, Skill};

/// A weapon without its qualities and mods.
pub fn figures(entry: SourceNode, name: String, tables: &Tables) -> WeaponDraft {
    let skill = keys::any_skill(&entry.get("SkillKey").text(), tables);
    let range = entry.get("RangeValue").text_or(&entry.get("Range").text());
    if entry.has("RangeValue") {
        entry.get("Range").harmless();
    }
    let range = prose::after(&range, "wr").unwrap_or(&range);
    let mounted = entry.get("Type").items().any(|kind| kind.is("Vehicle"));
    WeaponDraft {
        damage: damage(entry, &skill),
        crit: Some(entry.get("Crit").figure())
            .filter(|crit| !crit.is_blank())
            .unwrap_or(Stated::Dash),
        range: if range.eq_ignore_ascii_case("NoRange") { "none" } else { range }.into(),
        count: entry.get("Quantity").figure(),
        scale: match entry.get("Scale") {
            scale if scale.is("wsPersonal") => Some(Scale::Personal),
            // The damage is a vehicle's all the same.
            scale if scale.is("wsPersonalRange") || mounted => Some(Scale::Planetary),
            _ => entry.has("Type").then_some(Scale::Personal),
        },
        skill,
        own_damage: true,
        ..WeaponDraft::named(name)
    }
}

fn damage(entry: SourceNode, skill: &str) -> Stated {
    let skill = skills::exact(skill).map(|(skill, _)| skill);
    match (entry.get("Damage").figure(), entry.get("DamageAdd").figure()) {
        (unreadable @ Stated::Unreadable(_), _) | (_, unreadable @ Stated::Unreadable(_)) => {
            unreadable
        }
        // With both, the second is what each further charge adds, and not a Brawn bonus.
        (damage, _) if damage.or_zero() != 0 => {
            entry.get("DamageAdd").harmless();
            damage
        }
        (_, bonus) if bonus.or_zero() != 0 => Stated::Plus(bonus.or_zero()),
        _ if skill == Some(Skill::Lightsaber) => Stated::Dash,
        _ if skill.is_some_and(Skill::is_melee) => Stated::Plus(0),
        _ => Stated::Number(0),
    }
}
