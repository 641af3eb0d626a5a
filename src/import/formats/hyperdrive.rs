//! Saves of the Hyperdrive Generator, which uses OggDude's keys and carries its items whole.

use super::oggdude::{self, keys};
use super::{Reader, no_tables};
use crate::import::draft::{self, CharacterDraft, DefenceBasis, Draft, SkillDraft, TalentDraft};
use crate::import::figure::Figure;
use crate::import::log::Log;
use crate::import::record::{Format, NoteKind};
use crate::import::source::{Node, Source};
use crate::import::tables::Tables;
use crate::text::{Word, fold};

pub const READER: Reader =
    Reader { format: Format::Hyperdrive, recognises, learn: no_tables, drafts };

fn recognises(source: &Source) -> bool {
    let own = ["BoughtTalents", "Species", "CareerRanks"];
    source.records().any(|save| {
        save.has("Characteristics") && !save.has("derived") && own.iter().any(|key| save.has(key))
    })
}

fn drafts(source: &Source, tables: &Tables) -> Vec<Draft> {
    source.records().map(|save| character(save, tables)).collect()
}

fn character(save: Node, tables: &Tables) -> Draft {
    let mut log = Log::default();
    let carried = save.get("Weapons").items().filter(|weapon| !oggdude::is_unarmed(*weapon));
    let mut character = CharacterDraft {
        kind: "pc".into(),
        species: save.get("Species").name(),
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
        skills: skills(save, &mut log),
        talents: talents(save, tables, &mut log),
        weapons: carried.map(|weapon| oggdude::weapon(weapon, tables)).collect(),
        ..CharacterDraft::default()
    };
    for thing in save.get("Gear").items() {
        character.carry(&thing.name(), &thing.get("Quantity").figure());
    }
    for vehicle in save.get("Vehicles").items() {
        log.harmless(NoteKind::Dropped, format!("its vehicle, {}", vehicle.name()));
    }
    Draft::new(save.name(), character, log)
}

fn skills(save: Node, log: &mut Log) -> Vec<SkillDraft> {
    let lists = ["CareerRanks", "SpecRanks", "Species.SelectedSkills"];
    let free = lists.iter().flat_map(|list| save.at(list).items()).take(100);
    let free: Vec<String> = free.map(|skill| fold(&skill.text())).collect();
    if !free.is_empty() {
        log.harmless(
            NoteKind::Guessed,
            "free ranks from career, specialisation and species add to those bought",
        );
    }
    let skill = |skill: Node| {
        let key = skill.get("Key").text();
        let names = [fold(&skill.get("skill").text()), fold(&key)];
        let mut rank = skill.get("value").figure();
        rank.add(free.iter().filter(|name| names.contains(name)).count() as i32);
        SkillDraft {
            characteristic: Word::parse(&skill.get("characteristic").text()),
            ..SkillDraft::new(
                keys::skill(&key).map_or_else(|| skill.get("skill").text(), Into::into),
                rank,
            )
        }
    };
    save.get("Skills").items().map(skill).collect()
}

fn talents(save: Node, tables: &Tables, log: &mut Log) -> Vec<TalentDraft> {
    // Every talent of a tree is listed, bought or not.
    let bought = |key| {
        save.get(key).items().filter(|entry| entry.get("count").figure() != Figure::Number(0))
    };
    let talent = |entry: Node| {
        let ranks = entry.get("count").number().unwrap_or(1);
        match entry.get("data").name() {
            name if name.is_empty() => keys::talent(&entry.get("key").text(), ranks, tables),
            name => TalentDraft::ranked(&name, entry.at("data.Ranked").is_true().then_some(ranks)),
        }
    };
    let mut talents: Vec<_> = bought("BoughtTalents").map(talent).collect();
    talents.retain(|talent| !talent.is("Force Rating"));
    let powers = bought("BoughtPowers").map(|entry| match entry.at("data.Power").text() {
        name if name.is_empty() => keys::force_power(&entry.get("key").text()),
        name => name,
    });
    let signature = save.get("SignatureAbilities").items();
    talents.extend(signature.map(|ability| TalentDraft::new(ability.name())));
    talents.extend(oggdude::force(
        save.get("ForceRating").figure().or_zero(),
        powers.collect(),
        log,
    ));
    talents
}
