//! The mods and attachments of any item, as OggDude's data sets and Hyperdrive write them.

use super::{keys, weapon_figures};
use crate::import::audit;
use crate::import::clean::{qualities, skills};
use crate::import::draft::WeaponDraft;
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::mods::{self, Adjustment, Attachment, Mod, Rating, Stat};
use crate::import::source::SourceNode;
use crate::import::tables::{Part, Tables};
use crate::model::Arc;
use crate::text::{Word, same};

/// The fields of a `DieModifier`, and what each adds.
const DICE: [(&str, &str); 10] = [
    ("BoostCount", "Boost"),
    ("AddSetbackCount", "Setback"),
    ("SetbackCount", "removed Setback"),
    ("AdvantageCount", "Advantage"),
    ("ThreatCount", "Threat"),
    ("SuccessCount", "Success"),
    ("FailureCount", "Failure"),
    ("ForceCount", "Force dice"),
    ("UpgradeAbilityCount", "upgrade"),
    ("UpgradeDifficultyCount", "difficulty upgrade"),
];

/// The names under which an item lists what it does of itself, and the element of one entry.
const OWN_MODS: [(&str, &str); 4] = [
    ("Qualities", "Quality"),
    ("Descriptors", "Descriptor"),
    ("ItemDescriptors", "ItemDescInfo"),
    ("BaseMods", "Mod"),
];

/// What one quality or mod does.
pub fn mods(entry: SourceNode, tables: &Tables) -> Vec<Mod> {
    counted(entry, entry.get("Count").number(), tables)
}

/// The same, for `count` of it.
pub fn counted(entry: SourceNode, count: Option<i32>, tables: &Tables) -> Vec<Mod> {
    let words: Vec<_> = entry.get("MiscDesc").items().map(SourceNode::text).collect();
    let (key, words) = (entry.get("Key").text(), words.join(" "));
    let mut all = if key.is_empty() { Vec::new() } else { mods::keyed(&key, count, tables) };
    if key.is_empty() || all == mods::keyed(&key, Some(count.unwrap_or(1) + 1), tables) {
        entry.get("Count").harmless();
    }
    // A skill's key with one of these makes it cheaper, and gives no rank.
    if entry.get("SkillIsCareer").is_true() && !entry.get("SkillIsRanked").is_true() {
        all.retain(|one| !matches!(one.stat(), Some(Stat::Rank(_))));
        entry.get("Count").harmless();
    }
    all.iter_mut().for_each(|one| qualify(one, entry));
    ["QualSet", "QualReplace", "DefZone"].iter().for_each(|field| entry.get(field).harmless());
    let dice = entry.list("DieModifiers", "DieModifier").flat_map(dice);
    all.extend(dice.map(|one| if words.is_empty() { one } else { one.sometimes() }));
    for innate in entry.list("InnateSkills", "InnateSkill") {
        let skill = keys::any_skill(&innate.get("SkillKey").text(), tables);
        let ranks = ["SkillRank", "AbilityRank"].map(|it| innate.get(it).figure().or_zero());
        all.push(Mod::dice(&skill, &format!("its own ability {} and rank", ranks[1]), ranks[0]));
    }
    all.extend((!words.is_empty()).then_some(Mod::Words(words)));
    all
}

/// Adds what the fields beside a mod's key say of it.
fn qualify(one: &mut Mod, entry: SourceNode) {
    match one {
        Mod::Quality(_, rating) => {
            let sets = ["QualSet", "QualReplace"].map(|field| entry.get(field).is_true());
            let share = entry.get("WeaponCountDamageMult");
            let hundredths = share.exists().then(|| share.text().parse::<f32>().ok()).flatten();
            match (*rating, hundredths.map(|share| (share * 100.0) as i32)) {
                (_, Some(share @ 1..)) => *rating = Rating::ShareOfDamage(share),
                (Rating::Add(count), _) if sets.contains(&true) => *rating = Rating::Set(count),
                _ => {}
            }
        }
        Mod::Figure(stat @ Stat::AnyZone, ..) => {
            let written = entry.get("DefZone").text().to_lowercase();
            let is = |zone: &&Arc| {
                zone.aliases().iter().chain([&zone.name()]).any(|it| written.contains(it))
            };
            *stat = Arc::ALL.iter().find(is).map_or(*stat, |&zone| Stat::Zone(zone));
        }
        _ => {}
    }
}

fn dice(modifier: SourceNode) -> Vec<Mod> {
    let [key, by, kind] = ["SkillKey", "SkillChar", "SkillType"].map(|it| modifier.get(it).text());
    let checks = keys::skill(&key).map_or_else(|| format!("{key}{by}{kind}"), Into::into);
    let never_in_fights = ["Knowledge", "CUN"].iter().any(|idle| same(idle, &checks));
    let one = |&(field, die): &(&str, &str)| {
        let count = modifier.get(field).number().filter(|&count| count != 0)?;
        Some(match Mod::dice(if checks.is_empty() { "all" } else { &checks }, die, count) {
            Mod::Unplayed(text) if never_in_fights => Mod::Harmless(text),
            other => other,
        })
    };
    DICE.iter().filter_map(one).collect()
}

/// Adds one mod to an attachment, or to the attachment's weapon that it is for.
pub fn add(attachment: &mut Attachment, entry: SourceNode, mods: Vec<Mod>, listed: SourceNode) {
    let own = entry.get("WeaponModifierIndex").number();
    let place = own.or_else(|| weapon_of(listed, &entry.get("Key").text()));
    attachment.add(mods, place.and_then(|place| place.try_into().ok()));
}

/// The place of the weapon that a data set's attachment offers the mod `key` for.
pub fn weapon_of(listed: SourceNode, key: &str) -> Option<i32> {
    let offered = listed.list("AddedMods", "Mod").take(100).find(|it| it.get("Key").is(key));
    offered.filter(|_| !key.is_empty())?.get("WeaponModifierIndex").number()
}

/// The entries of an item's lists of qualities and mods. Data sets edited by hand repeat a list.
fn own_mods(item: SourceNode) -> impl Iterator<Item = SourceNode> {
    let lists = OWN_MODS
        .into_iter()
        .flat_map(move |(list, member)| item.get(list).items().map(move |it| (it, member)));
    let entries = lists
        .flat_map(|(list, member)| if list.has(member) { list.get(member) } else { list }.items());
    entries.chain(item.get("Mod").items())
}

/// What an item does of itself.
pub fn built_in(entry: SourceNode, name: &str, tables: &Tables) -> Attachment {
    let mut own = Attachment { built_in: true, ..armed(entry, name, tables) };
    let is_lightsaber = entry.get("SkillKey").is("LTSABER");
    for listed in own_mods(entry) {
        // Hyperdrive runs the words of all its attachments' mods into one copy.
        if listed.get("FromAttachment").is_true() && !listed.has("Key") && entry.has("Attachments")
        {
            listed.harmless();
            continue;
        }
        let mut mods = mods(listed, tables);
        if is_lightsaber {
            mods.iter_mut().for_each(of_hilt);
        }
        add(&mut own, listed, mods, SourceNode::default());
    }
    // Some weapons also have their qualities as elements, which stand if the list lacks them.
    for (name, rating) in entry.get("Qualities").fields() {
        let Some(quality) = qualities::exact(name) else { continue };
        if own.mods.iter().any(|it| matches!(it, Mod::Quality(listed, _) if *listed == quality)) {
            rating.harmless();
        } else if let Some(rating) =
            rating.number().or(rating.flag().map(i32::from)).filter(|&it| it > 0)
        {
            own.mods.push(Mod::Quality(quality, Rating::Add(rating)));
        }
    }
    own
}

/// A short blade's loss of damage is already in its figure, and comes off any crystal put in it.
pub fn of_hilt(one: &mut Mod) {
    if let Mod::Figure(stat @ Stat::Damage, Adjustment::Add, ..0) = one {
        *stat = Stat::CrystalDamage;
    }
}

/// An attachment with no more than the weapons that `entry` gives it.
pub fn armed(entry: SourceNode, name: &str, tables: &Tables) -> Attachment {
    let mut attachment = Attachment::new(name, Vec::new());
    for modifier in entry.list("WeaponModifiers", "WeaponModifier") {
        let weapon = granted(modifier, name, tables);
        if skills::exact(&weapon.skill).is_some_and(|(skill, _)| skills::attacks(skill)) {
            attachment.weapons.push(weapon);
        } else {
            let what = if weapon.skill.is_empty() {
                "a change to other weapons"
            } else {
                "its use as a weapon"
            };
            attachment.mods.push(Mod::Unplayed(what.into()));
            modifier.reported();
        }
    }
    attachment
}

fn granted(modifier: SourceNode, holder: &str, tables: &Tables) -> WeaponDraft {
    let name = modifier.get("UnarmedName").text_or(holder);
    let mut weapon = weapon_figures::figures(modifier, name, tables);
    if weapon.damage == Stated::Number(0) && !modifier.has("Damage") && !modifier.has("Crit") {
        // A launcher, whose figures are those of what it is loaded with.
        weapon.damage = Stated::Missing;
    }
    weapon.count = modifier.get("VehicleWeaponCount").figure();
    weapon.arcs = modifier.at("VehicleWeaponProperties.FiringArcs").arcs();
    let mut own = Attachment { built_in: true, ..Attachment::new(&weapon.name, Vec::new()) };
    own.mods.extend(own_mods(modifier).flat_map(|it| mods(it, tables)));
    if modifier.get("Unarmed").is_true() {
        own.mods.push(Mod::Unplayed("its change to unarmed attacks".into()));
    }
    mods::fit(&mut weapon, vec![own]);
    weapon
}

/// A data set's attachment as it is bought, if the tables have it.
pub fn listed(key: &str, tables: &Tables, log: &mut Log) -> Option<Attachment> {
    let entry = Some(tables.part(Part::Attachment, key)).filter(|entry| entry.exists())?;
    let name = tables.part_name(Part::Attachment, key);
    let (attachment, left) = audit::entry(entry, &audit::OGGDUDE, |entry| {
        entry.get("Name").harmless();
        built_in(entry, &name, tables)
    });
    log.append(left);
    Some(Attachment { built_in: false, ..attachment })
}

/// The attachments on a sheet's `item`, which is called `host`, with the mods installed on them.
pub fn purchased(item: SourceNode, host: &str, tables: &Tables, log: &mut Log) -> Vec<Attachment> {
    let one = |saved: SourceNode| {
        let key = saved.get("AttachKey").text();
        let entries = |list| saved.get(list).fields().flat_map(|(_, entries)| entries.items());
        let whole = entries("AllMods").next().is_some();
        let mut attachment = listed(&key, tables, log).unwrap_or_else(|| {
            if !whole {
                log.unresolved(
                    &key,
                    format!("an attachment on {host}; import ItemAttachments.xml with it"),
                );
            }
            Attachment::new(&key, Vec::new())
        });
        if whole {
            // The saved list has the base mods and the installed ones together.
            (attachment.mods, attachment.weapon_mods) = Default::default();
            saved.get("PurchasedMods").harmless();
            saved.get("AttachKey").harmless();
        }
        let offers =
            if whole { SourceNode::default() } else { tables.part(Part::Attachment, &key) };
        for entry in entries(if whole { "AllMods" } else { "PurchasedMods" }) {
            add(&mut attachment, entry, mods(entry, tables), offers);
        }
        attachment
    };
    item.list("PurchasedAttachments", "CharItemAttachment").map(one).collect()
}
