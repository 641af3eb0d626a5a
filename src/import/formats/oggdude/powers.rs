//! Force ratings, Force powers and signature abilities.

use super::keys;
use crate::import::clean::upgrades;
use crate::import::draft::{CharacterDraft, TalentDraft};
use crate::import::log::Log;
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::rules::talent::{self, Standing};

/// More than all the trees hold together.
pub const MOST_NODES: usize = 1000;

/// A Force power. "Heal/Harm" is two.
pub struct BoughtPower {
    pub name: String,
    /// Those bought beyond the basic power, once for each copy.
    pub upgrades: Vec<String>,
}

impl BoughtPower {
    /// The powers of a list of what was bought: each one's power, and its key.
    pub fn tally(bought: impl Iterator<Item = (String, String)>) -> Vec<Self> {
        let mut powers: Vec<Self> = Vec::new();
        for (name, key) in bought.take(MOST_NODES) {
            let upgrade = upgrades::by_key(&name, &key);
            match powers.iter_mut().find(|power| power.name == name) {
                Some(power) => power.upgrades.extend(upgrade),
                None => powers.push(Self { name, upgrades: Vec::from_iter(upgrade) }),
            }
        }
        powers
    }
}

/// Gives a character its Force rating and `powers`, as talents.
pub fn force(character: &mut CharacterDraft, powers: Vec<BoughtPower>, log: &mut Log) {
    let rating = character.force_rating.or_zero();
    if rating < 0 {
        log.harmless(NoteKind::Corrected, format!("its Force rating of {rating} is read as 0"));
    } else if rating > 0 {
        // The stored rating already counts these.
        let ranks = character.talents.extract_if(.., |talent| talent.is("Force Rating")).count();
        if ranks > 0 {
            let text = format!("its Force rating of {rating} holds the {ranks} bought as a talent");
            log.harmless(NoteKind::Guessed, text);
        }
        character.talents.push(TalentDraft::ranked("Force Rating", Some(rating)));
    }
    for BoughtPower { name, upgrades: bought } in powers {
        character.talents.extend(upgrades::talents(&name, &bought));
    }
}

/// A sheet lists every power and ability that there is; an adversary only its own.
pub fn add(character: &mut CharacterDraft, sheet: SourceNode, log: &mut Log) {
    for ability in sheet.list("SigAbilities", "CharSigAbility") {
        let nodes = ability.list("SigAbilityNodes", "CharSigAbilityNode");
        if let Some(upgrades) = nodes.filter(|&it| is_bought(it)).count().checked_sub(1) {
            if upgrades > 0 && talent::standing(&ability.name(), &[]) == Standing::Played {
                let why = format!("it has {upgrades}, and only the basic ability is played");
                log.unresolved(&format!("Upgrades to {}", ability.name()), why);
            }
            character.talents.push(TalentDraft::new(ability.name()));
            ability.reported();
        } else {
            ability.harmless();
        }
    }
    let key = |entry: SourceNode| entry.get("Key").text_or(&entry.text());
    let bought = |power: SourceNode| {
        let nodes = power.list("ForceAbilities", "CharForceAbility").filter(|&it| is_bought(it));
        let nodes: Vec<_> = nodes.take(MOST_NODES).map(|node| node.get("Key").text()).collect();
        if nodes.is_empty() {
            power.harmless();
            return None;
        }
        let name = power.get("Name").text_or(&keys::force_power(&key(power)));
        // The basic power comes first, if nothing else tells it.
        let known = nodes.iter().enumerate().filter(|(at, key)| *at > 0 || !key.is_empty());
        let named =
            |key: &String| upgrades::by_key(&name, if key.is_empty() { "CONTROL" } else { key });
        Some(BoughtPower { upgrades: known.filter_map(|(_, key)| named(key)).collect(), name })
    };
    let mut powers: Vec<_> =
        sheet.list("ForcePowers", "CharForcePower").filter_map(bought).collect();
    let own = sheet.get("ForceAbilities").fields().flat_map(|(_, abilities)| abilities.items());
    powers.extend(BoughtPower::tally(own.map(key).map(|key| (keys::force_power(&key), key))));
    force(character, powers, log);
}

/// A sheet lists all that there is in a tree, bought or not.
pub fn is_bought(node: SourceNode) -> bool {
    let bought = node.get("Purchased").is_true();
    if !bought {
        node.harmless();
    }
    bought
}
