//! Characters, minions, rivals and nemeses.

use super::item::{Holder, Item};
use super::totals::SheetTotals;
use super::{body, is_type, key, option, talents, weapon};
use crate::import::clean::{gear, skills};
use crate::import::draft::{self, CharacterDraft, SkillDraft};
use crate::import::figure::Stated;
use crate::import::formats::oggdude;
use crate::import::log::Log;
use crate::import::mods;
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::text::Word;

pub fn character<'a>(
    actor: SourceNode<'a>,
    mut items: Vec<Item<'a>>,
    holder: &Holder,
    log: &mut Log,
) -> CharacterDraft {
    items.insert(0, Item::of_actor(actor, holder, log));
    let mut character = stored(actor);
    let mut totals = SheetTotals::apply(&mut character, &items, holder, log);
    totals.finish(&mut character, &mut items, log);
    totals.compare(&mut character, log);
    if !totals.by_effects {
        // The sheet works a skill's dice out afresh from the modifiers.
        let fields = body(actor).get("skills").fields().flat_map(|(_, skill)| skill.fields());
        fields.filter(|(name, _)| DICE.contains(name)).for_each(|(_, field)| field.harmless());
    }
    // The adversary importer copies printed figures, and so does a game master.
    let is_adversary = !is_type(actor, &["character"]) || key(actor).contains(".json");
    let mut attachments = totals.others;
    for item in &mut items {
        character.talents.extend(talents::listed(item));
        if item.is(&super::item::WEAPONS) {
            let mut weapon = weapon::weapon(item, Some(&character));
            weapon.own_damage |= !is_adversary;
            character.weapons.push(weapon);
        } else if item.is(&["gear"]) {
            carry(&mut character, item.node);
        } else if item.is(&["species"]) {
            character.species = item.name();
        } else if item.is(&["career"]) {
            item.node.get("name").harmless();
        }
        attachments.append(&mut item.attachments);
    }
    mods::equip(&mut character, attachments, mods::Totals::ToAdd, log);
    oggdude::force(&mut character, items.iter().filter_map(talents::power).collect(), log);
    settle_kind(&mut character, actor, log);
    note_state(actor, log);
    character
}

/// The fields in which a skill holds the dice and symbols that are added to its checks.
#[rustfmt::skip]
const DICE: [&str; 13] = [
    "boost", "setback", "remsetback", "force", "advantage", "threat", "success", "failure",
    "triumph", "despair", "light", "dark", "upgrades",
];

fn stored(actor: SourceNode) -> CharacterDraft {
    let (fields, stats) = (body(actor), body(actor).get("stats"));
    CharacterDraft {
        kind: actor.get("type").text(),
        species: fields.at("species.value").text(),
        characteristics: draft::characteristics(|it| {
            fields.get("characteristics").get(it.name()).get("value").figure()
        }),
        soak: stats.at("soak.value").figure(),
        wounds: stats.at("wounds.max").figure(),
        strain: stats.at("strain.max").figure(),
        melee_defence: stats.at("defence.melee").figure(),
        ranged_defence: stats.at("defence.ranged").figure(),
        force_rating: stats.at("forcePool.max").figure(),
        skills: fields.get("skills").fields().map(skill).collect(),
        ..CharacterDraft::default()
    }
}

fn skill((name, entry): (&str, SourceNode)) -> SkillDraft {
    let mut rank = entry.get("rank").figure();
    rank.add(0);
    entry.fields().filter(|(name, _)| name.ends_with("source")).for_each(|(_, it)| it.harmless());
    let known = skills::exact(name);
    SkillDraft {
        characteristic: entry.get("characteristic").word().or(known.and_then(|(_, it)| it)),
        ..SkillDraft::new(known.map_or(name, |(skill, _)| skill.name()), rank)
    }
}

/// The sheet's option says what a medical item is, whatever it is called.
fn carry(character: &mut CharacterDraft, thing: SourceNode) {
    let name = match (thing.name(), option(thing, "medicalType").number()) {
        (name, Some(1)) if !gear::is_played(&name) => "Stimpack".into(),
        (name, Some(2)) if !gear::is_played(&name) => "Repair patch".into(),
        (name, _) => {
            option(thing, "medicalType").harmless();
            name
        }
    };
    character.carry(&name, &gear::quantity(&name, body(thing).at("quantity.value")));
}

fn settle_kind(character: &mut CharacterDraft, actor: SourceNode, log: &mut Log) {
    if is_type(actor, &["minion"]) {
        make_group(character, actor, log);
    } else {
        body(actor).get("skills").fields().for_each(|(_, it)| it.get("groupskill").harmless());
        // Left over from when it was saved as a minion.
        ["quantity", "unit_wounds"].iter().for_each(|it| body(actor).get(it).harmless());
    }
    if is_type(actor, &["character"]) {
        character.kind = player_or_adversary(character, log).into();
    } else if !is_type(actor, &["nemesis"]) {
        character.strain = Stated::Missing;
        body(actor).at("stats.strain.max").harmless();
    }
}

/// Before the system had types for them, rivals and nemeses were saved as characters.
fn player_or_adversary(character: &CharacterDraft, log: &mut Log) -> &'static str {
    let is_adversary = character.talents.iter().any(|talent| talent.is("Adversary"));
    let kind = match (is_adversary, character.strain.or_zero()) {
        (false, 1..) => return "pc",
        (true, 1..) => "nemesis",
        _ => "rival",
    };
    log.guessed(format!("it is saved as a character, and its talents or strain make it a {kind}"));
    kind
}

fn make_group(character: &mut CharacterDraft, actor: SourceNode, log: &mut Log) {
    let body = body(actor);
    let (each, size) = (
        body.at("unit_wounds.value").figure(),
        body.at("quantity.max").number().filter(|&n| n > 0),
    );
    let (stored, whole) =
        (character.wounds.or_zero(), each.or_zero().saturating_mul(size.unwrap_or(1)));
    if stored != whole {
        let text = format!(
            "the group's wound threshold is {whole}, as on the sheet; the file stores {stored}"
        );
        log.harmless(NoteKind::Corrected, text);
    }
    (character.wounds, character.size) = (each, size.map_or(Stated::Missing, Stated::Number));
    // Those still standing, which the sheet works out from the wounds suffered.
    body.at("quantity.value").harmless();
    let entries: Vec<SourceNode> = body.get("skills").fields().map(|(_, entry)| entry).collect();
    let ticked: Vec<bool> = entries.iter().map(|entry| entry.get("groupskill").is_true()).collect();
    let by_rank = !ticked.contains(&true);
    for (place, skill) in character.skills.iter_mut().enumerate() {
        let (rank, ticked) = (skill.rank.or_zero(), ticked.get(place) == Some(&true));
        let name = &skill.name;
        if ticked {
            entries[place].get("rank").harmless();
        } else if by_rank && rank > 0 {
            log.guessed(format!("no skill is marked as a group skill, so {name} {rank} is one"));
        } else if rank > 0
            && skills::exact(name).is_some_and(|(it, _)| skills::is_rolled_in_fights(it))
        {
            let why = "a fixed rank, where a minion's come only from the size of its group";
            log.unresolved(&format!("{name} {rank}"), why);
        } else if rank > 0 {
            log.harmless(NoteKind::Dropped, format!("{name} {rank}, which is no group skill"));
        }
        skill.rank = Stated::Number((ticked || by_rank && rank > 0).into());
    }
}

/// A profile is a character at full health.
fn note_state(actor: SourceNode, log: &mut Log) {
    let states = [
        ("wounds.value", "wounds it has suffered; it starts unhurt"),
        ("strain.value", "strain it has suffered; it starts unhurt"),
        ("medical.uses", "stimpacks it has had today; it starts with none used"),
        ("forcePool.value", "Force dice it has committed; it starts with them free"),
    ];
    for (path, what) in states {
        if let Some(taken @ 1..) = body(actor).get("stats").at(path).number() {
            log.dropped(format!("the {taken} {what}"));
        }
    }
}
