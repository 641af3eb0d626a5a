//! The names behind OggDude's keys.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::import::draft::TalentDraft;
use crate::import::prose;
use crate::import::tables::{Part, Tables};
use crate::rules::Skill::{self, *};
use crate::rules::talent::{self, Standing};
use crate::text::{Word, fold};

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
const FORCE_POWERS: [(&str, &str); 22] = [
    ("ALTER", "Alter"), ("BATMED", "Battle Meditation"), ("BIND", "Bind"), ("CONJURE", "Conjure"),
    ("EBBFLOW", "Ebb/Flow"), ("ENDURE", "Endure"), ("ENHANCE", "Enhance"),
    ("FARSIGHT", "Farsight"), ("FORSEE", "Foresee"), ("FORESEE", "Foresee"),
    ("HEALHARM", "Heal/Harm"), ("IMBUE", "Imbue"), ("INFLUENCE", "Influence"),
    ("MANIPULATE", "Manipulate"), ("MISDIR", "Misdirect"), ("MOVE", "Move"),
    ("PROTUNL", "Protect/Unleash"), ("SEEK", "Seek"), ("SENSE", "Sense"), ("SUPPRESS", "Suppress"),
    ("JERINF", "Jerserra's Influence"), ("WARFOR", "Warde's Foresight"),
];

/// Each talent's name, and whether it has ranks.
static TALENTS: LazyLock<HashMap<&str, (&str, bool)>> = LazyLock::new(|| {
    let rows = include_str!("talent_keys.txt").lines().filter(|line| !line.starts_with('#'));
    let talent = |name: &'static str| (name.trim_end_matches(" N"), name.ends_with(" N"));
    rows.filter_map(|row| row.split_once(' ')).map(|(key, name)| (key, talent(name))).collect()
});

/// Whether each published talent has ranks, by its folded name.
static RANKED: LazyLock<HashMap<String, bool>> = LazyLock::new(|| {
    let mut all = HashMap::new();
    TALENTS.values().for_each(|&(name, ranked)| *all.entry(fold(name)).or_default() |= ranked);
    all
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
    known_talent(key, ranks, tables).unwrap_or_else(|| bought(key, "", ranks, false))
}

pub fn known_talent(key: &str, ranks: i32, tables: &Tables) -> Option<TalentDraft> {
    let listed = tables.part(Part::Talent, key);
    if listed.has("Name") {
        return Some(bought(&listed.name(), key, ranks, listed.get("Ranked").is_true()));
    }
    Some(bought(&published(key)?, "", ranks, false))
}

fn published(key: &str) -> Option<String> {
    let key = key.to_uppercase();
    TALENTS.get(key.as_str()).map(|&(name, _)| name.into()).or_else(|| {
        [("IMP", "Improved"), ("SUP", "Supreme")].iter().find_map(|(ending, tier)| {
            let (base, _) = TALENTS.get(key.strip_suffix(ending)?)?;
            Some(format!("{base} ({tier})"))
        })
    })
}

/// A talent as a character builder stores it, where its user may have renamed it and the program
/// may have lost the flag that says it is `ranked`. Its `key`, if it has one, says what it was.
pub fn bought(name: &str, key: &str, ranks: i32, ranked: bool) -> TalentDraft {
    let (bare, in_name) = prose::trailing_number(name);
    let is_known = |name: &str| talent::standing(name, &[]) != Standing::Unmodelled;
    let original = if is_known(bare) || RANKED.contains_key(&fold(bare)) {
        None
    } else {
        published(key).filter(|name| is_known(name)).or_else(|| without_remark(bare))
    };
    let name = original.as_deref().unwrap_or(bare);
    let ranks = in_name.map_or(ranks, |in_name| in_name.max(ranks));
    let ranked = ranked || in_name.is_some() || RANKED.get(&fold(name)) == Some(&true);
    TalentDraft {
        renamed: original.as_ref().map(|_| bare.into()),
        ..TalentDraft::ranked(name, (ranked || ranks > 1).then_some(ranks))
    }
}

/// The ranked talent in "Parry (Warden)" or "Parry - Warden", by which players tell ranks apart.
fn without_remark(name: &str) -> Option<String> {
    let at = name.find(['(', '[', ':']).or_else(|| name.find(" - "))?;
    let (base, remark) = name.split_at(at);
    let is_a_rank = !prose::mentions(remark, &["improved", "supreme"]);
    (is_a_rank && RANKED.get(&fold(base)) == Some(&true)).then(|| base.trim().into())
}
