//! The names behind OggDude's keys.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::import::draft::TalentDraft;
use crate::import::prose;
use crate::import::tables::{Part, Tables};
use crate::rules::Skill::{self, *};
use crate::text::Word;

#[rustfmt::skip]
const SKILLS: [(&str, Skill); 35] = [
    ("ASTRO", Astrogation), ("ATHL", Athletics), ("BRAWL", Brawl), ("CHARM", Charm),
    ("COERC", Coercion), ("COMP", Computers), ("COOL", Cool), ("COORD", Coordination),
    ("CORE", CoreWorlds), ("DECEP", Deception), ("DISC", Discipline), ("EDU", Education),
    ("GUNN", Gunnery), ("LEAD", Leadership), ("LORE", Lore), ("LTSABER", Lightsaber),
    ("MECH", Mechanics), ("MED", Medicine), ("MELEE", Melee), ("NEG", Negotiation),
    ("OUT", OuterRim), ("PERC", Perception), ("PILOTPL", PilotingPlanetary),
    ("PILOTSP", PilotingSpace), ("RANGHVY", RangedHeavy), ("RANGLT", RangedLight),
    ("RESIL", Resilience), ("SKUL", Skulduggery), ("STEAL", Stealth), ("SURV", Survival),
    ("SW", Streetwise), ("UND", Underworld), ("VIGIL", Vigilance), ("WARF", Warfare),
    ("XEN", Xenology),
];

/// How the keys of a Force power and of its upgrades begin.
#[rustfmt::skip]
const FORCE_POWERS: [(&str, &str); 20] = [
    ("ALTER", "Alter"), ("BATMED", "Battle Meditation"), ("BIND", "Bind"), ("CONJURE", "Conjure"),
    ("EBBFLOW", "Ebb/Flow"), ("ENDURE", "Endure"), ("ENHANCE", "Enhance"),
    ("FARSIGHT", "Farsight"), ("FORSEE", "Foresee"), ("FORESEE", "Foresee"),
    ("HEALHARM", "Heal/Harm"), ("IMBUE", "Imbue"), ("INFLUENCE", "Influence"),
    ("MANIPULATE", "Manipulate"), ("MISDIR", "Misdirect"), ("MOVE", "Move"),
    ("PROTUNL", "Protect/Unleash"), ("SEEK", "Seek"), ("SENSE", "Sense"), ("SUPPRESS", "Suppress"),
];

/// Each talent's name, and whether it has ranks.
static TALENTS: LazyLock<HashMap<&str, (&str, bool)>> = LazyLock::new(|| {
    let rows = include_str!("talent_keys.txt").lines().filter(|line| !line.starts_with('#'));
    let talent = |name: &'static str| (name.trim_end_matches(" N"), name.ends_with(" N"));
    rows.filter_map(|row| row.split_once(' ')).map(|(key, name)| (key, talent(name))).collect()
});

pub fn skill(key: &str) -> Option<&'static str> {
    SKILLS.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, skill)| skill.name())
}

/// The name of a skill from the standard list or a data set's, or else the key.
pub fn any_skill(key: &str, tables: &Tables) -> String {
    skill(key).map_or_else(|| tables.part_name(Part::Skill, key), Into::into)
}

pub fn force_power(key: &str) -> String {
    let known = FORCE_POWERS.iter().find(|(start, _)| prose::after(key, start).is_some());
    known.map_or(key, |(_, name)| name).into()
}

/// The talent with this key, bought `ranks` times. One that no table has keeps its key for a name.
pub fn talent(key: &str, ranks: i32, tables: &Tables) -> TalentDraft {
    let (name, ranked) = known_talent(key, tables).unwrap_or_else(|| (key.into(), ranks > 1));
    TalentDraft::ranked(&name, ranked.then_some(ranks))
}

fn known_talent(key: &str, tables: &Tables) -> Option<(String, bool)> {
    let listed = tables.part(Part::Talent, key);
    if listed.has("Name") {
        return Some((listed.name(), listed.get("Ranked").is_true()));
    }
    let key = key.to_uppercase();
    if let Some(&(name, ranked)) = TALENTS.get(key.as_str()) {
        return Some((name.into(), ranked));
    }
    [("IMP", "Improved"), ("SUP", "Supreme")].iter().find_map(|(ending, tier)| {
        let (base, _) = TALENTS.get(key.strip_suffix(ending)?)?;
        Some((format!("{base} ({tier})"), false))
    })
}
