//! Saves of the Hyperdrive Generator, which uses OggDude's keys and carries its items whole.

mod equipment;

use super::oggdude::{self, BoughtPower, keys};
use super::{FormatReader, no_tables};
use crate::import::audit;
use crate::import::draft::{self, CharacterDraft, DefenceBasis, Draft, SkillDraft, TalentDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::record::{Format, NoteKind};
use crate::import::source::{Source, SourceNode};
use crate::import::tables::Tables;
use crate::text::{Word, fold};

pub const READER: FormatReader =
    FormatReader { format: Format::Hyperdrive, recognises, learn: no_tables, drafts };

fn recognises(source: &Source) -> bool {
    let own = ["BoughtTalents", "Species", "CareerRanks"];
    source.records().any(|save| {
        save.has("Characteristics") && !save.has("derived") && own.iter().any(|key| save.has(key))
    })
}

fn drafts(source: &Source, tables: &Tables) -> Vec<Draft> {
    source
        .records()
        .map(|save| audit::record(save, &audit::HYPERDRIVE, |it| character(it, tables)))
        .collect()
}

fn character(save: SourceNode, tables: &Tables) -> Draft {
    let mut log = Log::default();
    let carried = save.get("Weapons").items().filter(|weapon| !oggdude::is_unarmed(*weapon));
    let mut character = CharacterDraft {
        kind: "pc".into(),
        species: ["Species", "Species.SubSpecies"].map(|it| save.at(it).name()).join(" "),
        characteristics: draft::characteristics(|c| {
            save.get("Characteristics").get(c.name()).figure()
        }),
        soak: save.get("Soak").figure(),
        // `WoundThreshold` and `StrainThreshold` are there too, and hold zero.
        wounds: save.any(&["Wounds", "WoundThreshold"]).figure(),
        strain: save.any(&["Strain", "StrainThreshold"]).figure(),
        melee_defence: save.at("Defense.Melee").figure(),
        ranged_defence: save.at("Defense.Ranged").figure(),
        defence_basis: DefenceBasis::ArmourUnknown,
        skills: skills(save, tables, &mut log),
        force_rating: save.get("ForceRating").figure(),
        talents: talents(save, tables),
        weapons: carried.map(|weapon| equipment::weapon(weapon, tables)).collect(),
        ..CharacterDraft::default()
    };
    equipment::put_on(&mut character, save, tables, &mut log);
    let powers = bought(save.get("BoughtPowers")).flat_map(|(entry, count)| {
        let key = entry.get("key").text();
        let name = entry.at("data.Power").text_or(&keys::force_power(&key));
        // A basic power has no ranks.
        if key.ends_with("BASIC") {
            entry.get("count").harmless();
        }
        std::iter::repeat_n((name, key), count.clamp(1, 100) as usize)
    });
    oggdude::force(&mut character, BoughtPower::tally(powers), &mut log);
    for vehicle in save.get("Vehicles").items() {
        log.harmless(NoteKind::Dropped, format!("its vehicle, {}", vehicle.name()));
        vehicle.reported();
    }
    Draft::new(save.name(), character, log)
}

fn skills(save: SourceNode, tables: &Tables, log: &mut Log) -> Vec<SkillDraft> {
    let lists = ["CareerRanks", "SpecRanks", "Species.SelectedSkills"].map(|list| save.at(list));
    let by_option = save.at("Species.OptionSelectedSkills").members();
    let free = lists.into_iter().chain(by_option).flat_map(SourceNode::items).take(100);
    let mut free: Vec<String> = free.map(|skill| keys::any_skill(&skill.text(), tables)).collect();
    if !free.is_empty() {
        log.harmless(
            NoteKind::Guessed,
            "free ranks from career, specialisation and species add to those bought",
        );
    }
    let skill = |skill: SourceNode| {
        let (key, written) = (skill.get("Key").text(), skill.get("skill").text());
        let names = [fold(&written), fold(&keys::any_skill(&key, tables))];
        let mut rank = skill.get("value").figure();
        rank.add(free.extract_if(.., |name| names.contains(&fold(name))).count() as i32);
        // Either of the two is enough to tell the skill.
        ["Key", "skill"].iter().for_each(|field| skill.get(field).harmless());
        SkillDraft {
            characteristic: skill.get("characteristic").word(),
            ..SkillDraft::new(keys::skill(&key).map_or(written, Into::into), rank)
        }
    };
    let mut skills: Vec<_> = save.get("Skills").items().map(skill).collect();
    // Free ranks in a skill that is not listed.
    for name in &free {
        let ranks = free.iter().filter(|other| *other == name).count() as i32;
        skills.push(SkillDraft::new(name, Stated::Number(ranks)));
    }
    skills
}

/// The entries that are bought, and how often. All of a tree's are listed.
fn bought(list: SourceNode) -> impl Iterator<Item = (SourceNode, i32)> {
    list.items().filter_map(|entry| match entry.get("count").number() {
        Some(0) => {
            entry.harmless();
            None
        }
        count => Some((entry, count.unwrap_or(1))),
    })
}

fn talents(save: SourceNode, tables: &Tables) -> Vec<TalentDraft> {
    let talent = |(entry, ranks): (SourceNode, i32)| {
        let (key, ranked) = (entry.get("key").text(), entry.at("data.Ranked"));
        ranked.harmless();
        match entry.get("data").name() {
            name if name.is_empty() => keys::talent(&key, ranks, tables),
            name => keys::bought(&name, &key, ranks, ranked.is_true()),
        }
    };
    let signature = save.get("SignatureAbilities").items();
    let signature = signature.map(|ability| TalentDraft::new(ability.name()));
    bought(save.get("BoughtTalents")).map(talent).chain(signature).collect()
}
