//! Attachments whose rules, given in words, are played as talents.

use super::{Attachment, Mod};
use crate::import::draft::TalentDraft;
use crate::import::prose::mentions;

/// An attachment, words of one of its rules, and the talent that plays it; `{}` is its weapon.
const RULES: [(&str, &str, &str); 5] = [
    ("Standard Neurotoxin", "5 wound", "Neurotoxin Doses"),
    ("Combat Tested", "discipline", "Combat Tested"),
    ("Combat Tested", "resist fear", "Combat Tested (Fear)"),
    ("Removed Safety Features", "first combat check", "Removed Safety Features ({})"),
    ("Removed Safety Features", "misfire", "Removed Safety Features ({})"),
];
/// OggDude keeps this talent's choice as an attachment of the same name.
const JURY_RIGGED: &str = "Jury Rigged";

/// Puts talents in place of the rules that they play, for an attachment on the item called `item`.
pub fn replace_rules(attachment: &mut Attachment, item: &str) {
    let mut talents: Vec<String> = Vec::new();
    for (_, words, talent) in
        RULES.iter().filter(|it| mentions(&attachment.name, &[&it.0.to_lowercase()]))
    {
        let is_it = |one: &mut Mod| match one {
            // The talents give one die, so more than that is still named as not played.
            Mod::Unplayed(it) if it.starts_with("Boost ") && !it.starts_with("Boost 1 ") => false,
            Mod::Words(it) | Mod::Unplayed(it) => mentions(it, &[words]),
            _ => false,
        };
        if attachment.mods.extract_if(.., is_it).count() > 0 {
            talents.push(talent.replace("{}", item));
        }
    }
    if attachment.name.starts_with(JURY_RIGGED) {
        // Damage, a critical rating and defence go into the figures. Only a cheaper quality cannot.
        let is_cheaper = |one: &mut Mod| matches!(one, Mod::Other(it, _) if mentions(it, &["qualadvsub", "advantage"]));
        talents.push(match attachment.mods.extract_if(.., is_cheaper).count() {
            0 => format!("{JURY_RIGGED} (counted)"),
            _ => format!("{JURY_RIGGED} ({item}: quality)"),
        });
    }
    talents.dedup();
    attachment.mods.extend(talents.into_iter().map(|name| Mod::Talent(TalentDraft::new(&name))));
}
