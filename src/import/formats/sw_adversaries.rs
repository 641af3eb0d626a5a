//! The data files and user exports of the Star Wars: Adversaries site.

use super::FormatReader;
use crate::import::draft::{
    self, CharacterDraft, Draft, QualityDraft, SkillDraft, TalentDraft, VehicleDraft, WeaponDraft,
};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::record::Format;
use crate::import::source::{Source, SourceNode};
use crate::import::tables::Tables;
use crate::import::{RECORD_LIMIT, audit, prose};
use crate::text::Word;

pub const READER: FormatReader =
    FormatReader { format: Format::SwAdversaries, recognises, learn, drafts };

fn recognises(source: &Source) -> bool {
    source.records().any(|record| is_profile(record) || is_weapon(record) || is_skill(record))
}

fn is_profile(record: SourceNode) -> bool {
    record.has("derived") || (record.has("characteristics") && record.has("type"))
}

fn is_weapon(record: SourceNode) -> bool {
    record.has("name") && record.has("skill") && record.has("range")
}

/// The site's list of skills, which says nothing new.
fn is_skill(record: SourceNode) -> bool {
    record.has("name") && record.has("characteristic")
}

fn learn(source: &Source, tables: &mut Tables) -> bool {
    for record in source.records().filter(|&record| is_weapon(record)) {
        let (mut weapon, left) = audit::entry(record, &audit::SITES, weapon);
        weapon.log.append(left);
        tables.add_weapon(Format::SwAdversaries, "", weapon);
    }
    source.records().any(|record| is_weapon(record) || is_skill(record))
}

fn drafts(source: &Source, _: &Tables) -> Vec<Draft> {
    let records = (1..).zip(source.records());
    let profiles = records.filter(|&(_, record)| !is_weapon(record) && !is_skill(record));
    profiles.take(RECORD_LIMIT + 1).map(|(number, record)| profile(number, record)).collect()
}

/// An adversary or a vehicle, the `number`th of its file.
pub fn profile(number: usize, record: SourceNode) -> Draft {
    audit::record(record, &audit::SITES, |record| read(number, record))
}

fn read(number: usize, record: SourceNode) -> Draft {
    let name = prose::unescape(&record.get("name").text());
    if !record.is_object() || (name.is_empty() && !is_profile(record)) {
        return Draft::unreadable(
            format!("record {number}"),
            "it is not an adversary or a vehicle",
        );
    }
    let mut log = Log::default();
    if record.has("characteristics.Silhouette") && !record.has("characteristics.Brawn") {
        return Draft::new(name, vehicle(record), log).tagged(tags(record));
    }
    for spell in record.at("spells.spells").items() {
        log.unresolved(&spell.name(), "spells are not played");
    }
    Draft::new(name, character(record, &mut log), log).tagged(tags(record))
}

/// The site files its vehicles by `group`, and the rest by `tags`.
pub fn tags(record: SourceNode) -> impl Iterator<Item = String> {
    let listed = entries(record.get("tags")).into_iter().map(|(tag, _)| tag);
    listed.chain([record.get("group").text()]).map(|tag| prose::unescape(&tag))
}

fn character(record: SourceNode, log: &mut Log) -> CharacterDraft {
    let derived = record.get("derived");
    let [melee_defence, ranged_defence] = defence(derived.any(&["defence", "defense"]), log);
    let powers = ["talents", "abilities"].into_iter().flat_map(|list| entries(record.get(list)));
    CharacterDraft {
        kind: record.get("type").text(),
        characteristics: draft::characteristics(|c| {
            record.get("characteristics").get(c.name()).figure()
        }),
        soak: derived.get("soak").figure(),
        wounds: derived.get("wounds").figure(),
        strain: derived.get("strain").figure(),
        melee_defence,
        ranged_defence,
        skills: skills(record.get("skills")),
        talents: powers.map(talent).collect(),
        weapons: record.get("weapons").items().map(weapon).collect(),
        gear: record.get("gear").items().map(|thing| prose::unescape(&thing.name())).collect(),
        ..CharacterDraft::default()
    }
}

/// Melee, then ranged.
fn defence(defence: SourceNode, log: &mut Log) -> [Stated; 2] {
    if defence.is_object() {
        return ["melee", "ranged"].map(|side| defence.get(side).figure());
    }
    if !defence.is_list() {
        return super::stat_block::defence_pair(&defence.text());
    }
    if defence.items().count() > 2 {
        log.faults.push("its defence has more than two figures".into());
    }
    [0, 1].map(|side| defence.nth(side).figure())
}

/// The members of a list, or of one text that holds several with commas between.
fn entries(list: SourceNode) -> Vec<(String, SourceNode)> {
    if list.is_list() || list.is_object() {
        return list.items().map(|entry| (entry.name(), entry)).collect();
    }
    let text = list.text();
    prose::split_outside(&text, &[',', ';']).into_iter().map(|name| (name.into(), list)).collect()
}

/// The rank of an entry that gives it apart from the name.
fn rank(entry: SourceNode) -> Stated {
    entry.any(&["ranks", "rank", "value"]).figure()
}

fn skills(skills: SourceNode) -> Vec<SkillDraft> {
    if skills.is_object() {
        return skills.fields().map(|(name, rank)| SkillDraft::new(name, rank.figure())).collect();
    }
    let skill = |(name, entry): (String, SourceNode)| {
        let (name, in_name) = prose::trailing_number(&name);
        SkillDraft {
            characteristic: entry.get("characteristic").word(),
            ..SkillDraft::new(name, in_name.map_or_else(|| rank(entry), Stated::Number))
        }
    };
    entries(skills).into_iter().map(skill).collect()
}

fn talent((name, entry): (String, SourceNode)) -> TalentDraft {
    let rank = rank(entry).value().filter(|_| prose::trailing_number(&name).1.is_none());
    let description = entry.get("description").text();
    TalentDraft { description, ..TalentDraft::ranked(&prose::unescape(&name), rank) }
}

pub fn weapon(weapon: SourceNode) -> WeaponDraft {
    let quality = |(name, entry)| QualityDraft::new(name, rank(entry).value());
    let rules =
        ["notes", "details", "description"].map(|key| prose::unescape(&weapon.get(key).text()));
    WeaponDraft {
        skill: weapon.get("skill").name(),
        damage: match weapon.get("plus-damage").figure() {
            Stated::Number(bonus) => Stated::Plus(bonus),
            Stated::Missing | Stated::Dash => weapon.get("damage").figure(),
            other => other,
        },
        crit: weapon.any(&["critical", "crit"]).figure(),
        range: weapon.get("range").text(),
        qualities: entries(weapon.get("qualities")).into_iter().map(quality).collect(),
        count: weapon.any(&["count", "quantity"]).figure(),
        arcs: weapon.any(&["arc", "fireArc"]).text(),
        rules: rules.into_iter().filter(|rule| !rule.is_empty()).collect(),
        ..WeaponDraft::named(prose::unescape(&weapon.name()))
    }
}

fn vehicle(record: SourceNode) -> VehicleDraft {
    let (characteristics, derived) = (record.get("characteristics"), record.get("derived"));
    let defence = derived.any(&["defence", "defense"]);
    VehicleDraft {
        silhouette: characteristics.get("Silhouette").figure(),
        speed: characteristics.get("Speed").figure(),
        handling: characteristics.get("Handling").figure(),
        armour: derived.any(&["armour", "armor"]).figure(),
        hull: derived.get("hull").figure(),
        system_strain: derived.get("system").figure(),
        defence: ["fore", "aft", "port", "starboard"].map(|zone| defence.get(zone).figure()),
        weapons: record.get("weapons").items().map(weapon).collect(),
        starship: None,
        class: record.any(&["group", "info.type"]).text(),
    }
}
