//! Characters, minions, rivals and nemeses.

use super::totals::{self, Totals};
use super::{body, is_type, weapon};
use crate::import::draft::{self, CharacterDraft, DefenceBasis, SkillDraft, TalentDraft};
use crate::import::figure::Figure;
use crate::import::formats::oggdude;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::source::Node;
use crate::rules::Characteristic::{Brawn, Willpower};
use crate::text::Word;

pub fn character(actor: Node, items: &[Node], log: &mut Log) -> CharacterDraft {
    let totals = Totals::new(actor, items, log);
    let of_type = |types| items.iter().copied().filter(move |&item| is_type(item, types));
    let mut character = CharacterDraft {
        kind: actor.get("type").text(),
        species: of_type(&["species"]).next().map(Node::name).unwrap_or_default(),
        characteristics: draft::characteristics(|which| totals.characteristic(which)),
        soak: totals.soak(log),
        melee_defence: totals.defence("melee", log),
        ranged_defence: totals.defence("ranged", log),
        defence_basis: totals
            .armour
            .map_or(DefenceBasis::Printed, |(_, d)| DefenceBasis::Armour(d)),
        skills: body(actor).get("skills").fields().map(|entry| skill(entry, &totals)).collect(),
        talents: items.iter().flat_map(|&item| talents(item)).collect(),
        ..CharacterDraft::default()
    };
    if is_type(actor, &["minion"]) {
        make_group(&mut character, actor, log);
    } else {
        character.wounds = totals.threshold("wounds", Brawn, log);
    }
    if is_type(actor, &["character", "nemesis"]) {
        character.strain = totals.threshold("strain", Willpower, log);
    }
    if is_type(actor, &["character"]) {
        character.kind = player_or_adversary(&character, log).into();
    }
    if totals.force_rating() > 0 {
        character.talents.retain(|talent| !talent.is("Force Rating"));
    }
    let powers = of_type(&["forcepower"]).map(Node::name).collect();
    character.talents.extend(oggdude::force(totals.force_rating(), powers, log));
    let weapons = of_type(&weapon::TYPES).map(|item| weapon::weapon(item, Some(&character)));
    character.weapons = weapons.collect();
    for thing in of_type(&["gear"]) {
        character.carry(&thing.name(), &body(thing).at("quantity.value").figure());
    }
    note_damage(actor, items, log);
    character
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

fn skill((name, entry): (&str, Node), totals: &Totals) -> SkillDraft {
    let mut rank = totals.skill_rank(name);
    rank.add(0);
    SkillDraft {
        characteristic: Word::parse(&entry.get("characteristic").text()),
        ..SkillDraft::new(name, rank)
    }
}

fn make_group(character: &mut CharacterDraft, actor: Node, log: &mut Log) {
    let body = body(actor);
    // `stats.wounds.max` is the whole group's, and can be stale.
    character.wounds = body.at("unit_wounds.value").figure();
    character.size =
        body.at("quantity.max").number().filter(|&n| n > 0).map_or(Figure::Missing, Figure::Number);
    let ticked: Vec<bool> =
        body.get("skills").fields().map(|(_, s)| s.get("groupskill").is_true()).collect();
    let by_rank = !ticked.contains(&true);
    if by_rank && character.skills.iter().any(|skill| skill.rank.or_zero() > 0) {
        log.guessed("no skill is marked as a group skill, so those with ranks are");
    }
    for (skill, ticked) in character.skills.iter_mut().zip(ticked) {
        let listed = if by_rank { skill.rank.or_zero() > 0 } else { ticked };
        skill.rank = Figure::Number(listed.into());
    }
}

fn talents(item: Node) -> Vec<TalentDraft> {
    let named = |name: String, rank: Option<i32>, description: Node| TalentDraft {
        description: prose::without_tags(&description.text()),
        ..TalentDraft::ranked(&name, rank.filter(|_| prose::trailing_number(&name).1.is_none()))
    };
    if is_type(item, &["talent", "ability", "signatureability"]) {
        let ranks = body(item).get("ranks");
        let rank = ranks.get("current").number().unwrap_or(0);
        let rank = (ranks.get("ranked").is_true() || rank > 1).then_some(rank.max(1));
        return vec![named(item.name(), rank, body(item).get("description"))];
    }
    let in_tree = |node: Node| {
        named(node.name(), node.get("isRanked").is_true().then_some(1), node.get("description"))
    };
    totals::learned(item).map(in_tree).collect()
}

/// A profile is a character at full health.
fn note_damage(actor: Node, items: &[Node], log: &mut Log) {
    for track in ["wounds", "strain"] {
        if let Some(taken @ 1..) = body(actor).get("stats").get(track).get("value").number() {
            log.dropped(format!("the {taken} {track} it has suffered; it starts unhurt"));
        }
    }
    for injury in items.iter().filter(|&&item| is_type(item, &["criticalinjury"])) {
        log.dropped(format!("its critical injury, {}; it starts unhurt", injury.name()));
    }
}
