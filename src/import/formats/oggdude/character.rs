//! Player characters and adversaries, whose figures are stored as parts to add up.

use super::{keys, weapon};
use crate::import::draft::{self, CharacterDraft, DefenceBasis, Draft, SkillDraft, TalentDraft};
use crate::import::figure::{Figure, sum};
use crate::import::log::Log;
use crate::import::record::NoteKind;
use crate::import::source::Node;
use crate::import::tables::{Part, Tables};
use crate::rules::Characteristic::{self, Brawn, Willpower};
use crate::text::{Word, fold, same};

/// The parts of a defence that come from weapons.
const FROM_WEAPONS: [&str; 2] = ["DefWeaponRanks", "DefWeaponAttachRanks"];

/// What a new adversary's thresholds start from, before its characteristic is added.
const MINION_WOUNDS: i32 = 2;
const THRESHOLD: i32 = 10;

pub fn player(sheet: Node, tables: &Tables) -> Draft {
    let mut log = Log::default();
    let mut character = shared(sheet, tables, &mut log);
    character.kind = "pc".into();
    character.species = sheet.at("Species.SpeciesKey").text();
    for (list, member, what) in
        [("NPCs", "Adversary", "NPCs"), ("Vehicles", "CharVehicle", "vehicles")]
    {
        if sheet.list(list, member).next().is_some() {
            log.dropped(format!("the {what} on its sheet; export those by themselves"));
        }
    }
    Draft::new(sheet.at("Description.CharName").text_or(&sheet.name()), character, log)
}

pub fn adversary(sheet: Node, tables: &Tables) -> Draft {
    let mut log = Log::default();
    let mut character = shared(sheet, tables, &mut log);
    character.kind = sheet.get("Type").text_or("minion");
    character.silhouette = sheet.get("Silhouette").figure();
    if same(&character.kind, "minion") {
        character.skills.iter_mut().for_each(|skill| skill.rank = Figure::Missing);
    }
    fill_in(&mut character, sheet, tables, &mut log);
    let special = sheet.list("SpecialWeapons", "AdvWeapon");
    character.weapons.extend(special.map(|entry| weapon::weapon(entry, tables)));
    character.talents.extend(sheet.list("Abilities", "AdvAbility").map(|ability| TalentDraft {
        name: ability.name(),
        description: ability.get("Description").text(),
    }));
    character.gear.extend(sheet.list("Items", "AdvItem").map(Node::name));
    Draft::new(sheet.name(), character, log)
}

fn shared(sheet: Node, tables: &Tables, log: &mut Log) -> CharacterDraft {
    let attribute = |name| total(sheet.get("Attributes").get(name));
    let characteristic = |which: Characteristic| {
        let mut all = sheet.list("Characteristics", "CharCharacteristic");
        let own = all.find(|entry| Word::parse(&entry.get("Key").text()) == Some(which));
        own.map_or(Figure::Missing, |entry| zero_if_missing(total(entry.get("Rank"))))
    };
    let carried = sheet.list("Weapons", "CharWeapon").filter(|&item| !weapon::is_unarmed(item));
    let mut character = CharacterDraft {
        characteristics: draft::characteristics(characteristic),
        soak: attribute("SoakValue"),
        wounds: attribute("WoundThreshold"),
        strain: attribute("StrainThreshold"),
        melee_defence: defence(sheet, "DefenseMelee", log),
        ranged_defence: defence(sheet, "DefenseRanged", log),
        defence_basis: DefenceBasis::WithoutWeapons,
        skills: sheet.list("Skills", "CharSkill").map(|entry| skill(entry, tables)).collect(),
        talents: talents(sheet, tables),
        weapons: carried.map(|item| weapon::owned(item, tables)).collect(),
        ..CharacterDraft::default()
    };
    character.talents.extend(force(attribute("ForceRating").or_zero(), force_powers(sheet), log));
    for item in sheet.list("Gear", "CharGear") {
        let name = tables.part_name(Part::Gear, &item.get("ItemKey").text());
        character.carry(&name, &item.get("Count").figure());
    }
    character
}

fn zero_if_missing(figure: Figure) -> Figure {
    if figure.is_blank() { Figure::Number(0) } else { figure }
}

/// The sum of a block of ranks, without what weapons add. It is missing if the block is empty.
fn total(block: Node) -> Figure {
    let mut total = if block.is_object() { Figure::Missing } else { block.figure() };
    for (part, ranks) in block.fields() {
        let is = |name: &&str| name.eq_ignore_ascii_case(part);
        match ranks.figure() {
            // `NonCareerRanks` repeats the ranks bought, to price them.
            _ if !part.to_lowercase().ends_with("ranks") || is(&"NonCareerRanks") => {}
            unreadable @ Figure::Unreadable(_) => return unreadable,
            _ if FROM_WEAPONS.iter().any(is) => {}
            ranks if is(&"InjuryRanks") => total.add(-ranks.or_zero()),
            ranks => total.add(ranks.or_zero()),
        }
    }
    total
}

fn defence(sheet: Node, name: &str, log: &mut Log) -> Figure {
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

fn skill(entry: Node, tables: &Tables) -> SkillDraft {
    SkillDraft {
        name: keys::any_skill(&entry.get("Key").text(), tables),
        rank: zero_if_missing(total(entry.get("Rank"))),
        characteristic: Word::parse(&entry.get("CharKeyOverride").text()),
    }
}

/// Those bought in talent trees and an adversary's own, then signature abilities.
fn talents(sheet: Node, tables: &Tables) -> Vec<TalentDraft> {
    let trees = sheet.list("Specializations", "CharSpecialization");
    let in_trees = trees.flat_map(|tree| tree.list("Talents", "CharTalent"));
    let bought =
        in_trees.filter(|talent| talent.get("Purchased").is_true()).map(|talent| (talent, 1));
    let own =
        sheet.list("Talents", "CharTalent").map(|t| (t, t.get("Ranks").figure().or_zero().max(1)));
    let talent = |(entry, ranks): (Node, i32)| {
        let chosen = entry.list("SelectedSkills", "Key").next().map(Node::text).unwrap_or_default();
        let description = keys::skill(&chosen).unwrap_or("").into();
        TalentDraft { description, ..keys::talent(&entry.get("Key").text(), ranks, tables) }
    };
    let mut talents: Vec<_> = bought.chain(own).map(talent).collect();
    // The sheet's Force rating already counts these.
    if total(sheet.at("Attributes.ForceRating")).or_zero() > 0 {
        talents.retain(|talent| !talent.is("Force Rating"));
    }
    let signature = sheet.list("SigAbilities", "CharSigAbility");
    let signature = signature
        .filter(|ability| any_bought(ability.list("SigAbilityNodes", "CharSigAbilityNode")));
    talents.extend(signature.map(|ability| TalentDraft::new(ability.name())));
    talents
}

fn any_bought<'a>(mut nodes: impl Iterator<Item = Node<'a>>) -> bool {
    nodes.any(|node| node.get("Purchased").is_true())
}

/// A sheet lists every power that there is, bought or not; an adversary only its own abilities.
fn force_powers(sheet: Node) -> Vec<String> {
    let key = |entry: Node| keys::force_power(&entry.get("Key").text_or(&entry.text()));
    let powers = sheet.list("ForcePowers", "CharForcePower");
    let bought =
        powers.filter(|power| any_bought(power.list("ForceAbilities", "CharForceAbility")));
    let own = sheet.get("ForceAbilities").fields().flat_map(|(_, abilities)| abilities.items());
    bought.map(|power| power.get("Name").text_or(&key(power))).chain(own.map(key)).collect()
}

/// A Force rating and powers as talents. "Heal/Harm" is two powers.
pub fn force(rating: i32, powers: Vec<String>, log: &mut Log) -> Vec<TalentDraft> {
    if !powers.is_empty() {
        log.dropped("the upgrades of its Force powers; each is played in its usual form");
    }
    let halves = powers.iter().flat_map(|power| power.split('/')).map(str::trim);
    let rating = (rating > 0).then(|| TalentDraft::ranked("Force Rating", Some(rating)));
    rating.into_iter().chain(halves.map(TalentDraft::force_power)).collect()
}

/// Data sets leave out the figures that the program works out when it loads an adversary.
fn fill_in(character: &mut CharacterDraft, sheet: Node, tables: &Tables, log: &mut Log) {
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
        character.strain = Figure::Missing;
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
    if !sheet.at("Attributes.SoakValue").is_object() {
        put_on_armour(character, sheet, tables, log);
    }
}

fn put_on_armour(character: &mut CharacterDraft, sheet: Node, tables: &Tables, log: &mut Log) {
    let mut suits: Vec<Node> = sheet.list("SpecialArmor", "AdvArmor").collect();
    for key in sheet.list("Armor", "CharArmor").map(|suit| suit.get("ItemKey").text()) {
        match tables.part(Part::Armour, &key) {
            listed if listed.exists() => suits.push(listed),
            _ => log.unresolved(&key, "armour that is not in its soak; import Armor.xml with it"),
        }
    }
    let figures =
        |suit: Node| (suit.get("Soak").figure().or_zero(), suit.get("Defense").figure().or_zero());
    let Some(suit) = suits.into_iter().max_by_key(|&suit| figures(suit)) else { return };
    let (soak, defence) = figures(suit);
    log.guessed(format!("{} adds soak {soak} and gives defence {defence}", suit.name()));
    character.soak.add(soak);
    for side in [&mut character.melee_defence, &mut character.ranged_defence] {
        side.add((defence - side.or_zero()).max(0));
    }
}
