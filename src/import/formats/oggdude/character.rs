//! Player characters and adversaries, whose figures are stored as parts to add up.

use super::powers::is_bought;
use super::{equipment, keys, powers, weapon};
use crate::import::draft::{
    self, CharacterDraft, DefenceBasis, Draft, SkillDraft, TalentDraft, WeaponDraft,
};
use crate::import::figure::{Stated, sum};
use crate::import::log::Log;
use crate::import::mods::Totals;
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::import::tables::Tables;
use crate::rules::Characteristic::{self, Brawn, Willpower};
use crate::text::{fold, same};

/// The parts of a defence that come from weapons.
const FROM_WEAPONS: [&str; 2] = ["DefWeaponRanks", "DefWeaponAttachRanks"];

/// What a new adversary's thresholds start from, before its characteristic is added.
const MINION_WOUNDS: i32 = 2;
const THRESHOLD: i32 = 10;

pub fn player(sheet: SourceNode, tables: &Tables) -> Draft {
    let mut log = Log::default();
    let mut character = shared(sheet, tables, &mut log);
    character.kind = "pc".into();
    character.species =
        ["Species.SpeciesKey", "Species.SubSpeciesKey"].map(|it| sheet.at(it).text()).join(" ");
    equipment::put_on(&mut character, sheet, Totals::Stored, tables, &mut log);
    compare_soak(&character, sheet.at("Attributes.SoakValue.StartingRanks"), &mut log);
    powers::add(&mut character, sheet, &mut log);
    for (list, member, what) in
        [("NPCs", "Adversary", "NPCs"), ("Vehicles", "CharVehicle", "vehicles")]
    {
        if sheet.list(list, member).next().is_some() {
            log.harmless(
                NoteKind::Dropped,
                format!("the {what} on its sheet; export those by themselves"),
            );
            sheet.get(list).reported();
        }
    }
    sheet.get("Name").harmless();
    Draft::new(sheet.at("Description.CharName").text_or(&sheet.name()), character, log)
}

pub fn adversary(sheet: SourceNode, tables: &Tables) -> Draft {
    let mut log = Log::default();
    let mut character = shared(sheet, tables, &mut log);
    character.kind = sheet.get("Type").text_or("minion");
    character.silhouette = sheet.get("Silhouette").figure();
    if same(&character.kind, "minion") {
        character.skills.iter_mut().for_each(|skill| skill.rank = Stated::Missing);
        sheet.list("Skills", "CharSkill").for_each(|skill| skill.get("Rank").harmless());
    }
    // These are typed in from a stat block.
    let special = |entry| WeaponDraft { own_damage: false, ..weapon::weapon(entry, tables) };
    character.weapons.extend(sheet.list("SpecialWeapons", "AdvWeapon").map(special));
    character.talents.extend(sheet.list("Abilities", "AdvAbility").map(|ability| TalentDraft {
        description: ability.get("Description").text(),
        ..TalentDraft::new(ability.name())
    }));
    fill_in(&mut character, sheet, &mut log);
    let soak = sheet.at("Attributes.SoakValue");
    let totals = if soak.is_object() { Totals::Stored } else { Totals::ToAdd };
    equipment::put_on(&mut character, sheet, totals, tables, &mut log);
    compare_soak(&character, soak.get("CharRanks"), &mut log);
    powers::add(&mut character, sheet, &mut log);
    Draft::new(sheet.name(), character, log).tagged([sheet.get("Category").text()])
}

fn shared(sheet: SourceNode, tables: &Tables, log: &mut Log) -> CharacterDraft {
    let attribute = |name| total(sheet.get("Attributes").get(name));
    let characteristic = |which: Characteristic| {
        let mut all = sheet.list("Characteristics", "CharCharacteristic");
        let own = all.find(|entry| entry.get("Key").word() == Some(which));
        own.map_or(Stated::Missing, |entry| zero_if_missing(total(entry.get("Rank"))))
    };
    let carried = sheet.list("Weapons", "CharWeapon").filter(|&item| !weapon::is_unarmed(item));
    CharacterDraft {
        characteristics: draft::characteristics(characteristic),
        soak: attribute("SoakValue"),
        wounds: attribute("WoundThreshold"),
        strain: attribute("StrainThreshold"),
        melee_defence: defence(sheet, "DefenseMelee", log),
        ranged_defence: defence(sheet, "DefenseRanged", log),
        defence_basis: DefenceBasis::WithoutWeapons,
        force_rating: attribute("ForceRating"),
        skills: sheet.list("Skills", "CharSkill").map(|entry| skill(entry, tables)).collect(),
        talents: talents(sheet, tables),
        weapons: carried.map(|item| weapon::owned(item, tables)).collect(),
        ..CharacterDraft::default()
    }
}

/// Soak follows Brawn, unless the program was told not to work it out again.
fn compare_soak(character: &CharacterDraft, share: SourceNode, log: &mut Log) {
    let brawn = character.characteristic(Brawn);
    if let Some(share) = share.number().filter(|&share| share != brawn) {
        log.guessed(format!(
            "its soak is kept as stored, with {share} for Brawn, which is {brawn}"
        ));
    }
}

fn zero_if_missing(figure: Stated) -> Stated {
    if figure.is_blank() { Stated::Number(0) } else { figure }
}

/// The sum of a block of ranks, without what weapons add. It is missing if the block is empty.
fn total(block: SourceNode) -> Stated {
    let mut total = if block.is_object() { Stated::Missing } else { block.figure() };
    for (part, ranks) in block.fields() {
        let is = |name: &&str| name.eq_ignore_ascii_case(part);
        // `NonCareerRanks` repeats the ranks bought, to price them.
        if !part.to_lowercase().ends_with("ranks") || is(&"NonCareerRanks") {
            continue;
        }
        match ranks.figure() {
            unreadable @ Stated::Unreadable(_) => return unreadable,
            _ if FROM_WEAPONS.iter().any(is) => ranks.harmless(),
            ranks if is(&"InjuryRanks") => total.add(-ranks.or_zero()),
            ranks => total.add(ranks.or_zero()),
        }
    }
    total
}

fn defence(sheet: SourceNode, name: &str, log: &mut Log) -> Stated {
    let block = sheet.get("Attributes").get(name);
    let from_weapons = sum(FROM_WEAPONS.map(|part| block.get(part).figure().or_zero()));
    if from_weapons > 0 {
        let against = name.trim_start_matches("Defense").to_lowercase();
        log.harmless(
            NoteKind::Corrected,
            format!(
                "{against} defence leaves out {from_weapons} from weapons, which is added in play"
            ),
        );
    }
    total(block)
}

fn skill(entry: SourceNode, tables: &Tables) -> SkillDraft {
    let rank = zero_if_missing(total(entry.get("Rank")));
    if rank == Stated::Number(0) {
        entry.get("Key").harmless();
    }
    SkillDraft {
        name: keys::any_skill(&entry.get("Key").text(), tables),
        rank,
        characteristic: entry.get("CharKeyOverride").word(),
    }
}

/// Those bought in talent trees, a rank at a time, and an adversary's own.
fn talents(sheet: SourceNode, tables: &Tables) -> Vec<TalentDraft> {
    let trees = sheet.list("Specializations", "CharSpecialization");
    let in_trees = trees.flat_map(|tree| tree.list("Talents", "CharTalent"));
    let bought = in_trees.filter(|&talent| is_bought(talent)).map(|talent| {
        talent.get("Ranks").harmless();
        (talent, 1)
    });
    let own =
        sheet.list("Talents", "CharTalent").map(|t| (t, t.get("Ranks").figure().or_zero().max(1)));
    let talent = |(entry, ranks): (SourceNode, i32)| {
        let chosen =
            entry.list("SelectedSkills", "Key").next().map(SourceNode::text).unwrap_or_default();
        let description = keys::skill(&chosen).unwrap_or("").into();
        TalentDraft { description, ..keys::talent(&entry.get("Key").text(), ranks, tables) }
    };
    bought.chain(own).map(talent).collect()
}

/// Data sets leave out the figures that the program works out when it loads an adversary.
fn fill_in(character: &mut CharacterDraft, sheet: SourceNode, log: &mut Log) {
    let kind = fold(&character.kind);
    let (brawn, willpower) = (character.characteristic(Brawn), character.characteristic(Willpower));
    let wounds = if kind == "minion" { MINION_WOUNDS } else { THRESHOLD };
    let mut figures = vec![
        ("soak", "SoakValue", &mut character.soak, 0, ("Brawn", brawn)),
        ("wound threshold", "WoundThreshold", &mut character.wounds, wounds, ("Brawn", brawn)),
    ];
    if kind == "nemesis" {
        let strain = &mut character.strain;
        figures.push((
            "strain threshold",
            "StrainThreshold",
            strain,
            THRESHOLD,
            ("Willpower", willpower),
        ));
    } else {
        character.strain = Stated::Missing;
        sheet.at("Attributes.StrainThreshold").harmless();
    }
    for (what, block, figure, start, (name, share)) in figures {
        let stored = !figure.is_blank();
        if stored && (share == 0 || sheet.get("Attributes").get(block).has("CharRanks")) {
            continue;
        }
        let base = if stored { figure.or_zero() } else { start };
        figure.add(if stored { share } else { start + share });
        log.guessed(format!("its {what} is not stored whole, so it is {base} + {name} {share}"));
    }
}
