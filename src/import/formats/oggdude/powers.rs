//! Force ratings, Force powers and signature abilities.

use super::keys;
use crate::import::draft::{CharacterDraft, TalentDraft};
use crate::import::log::Log;
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::rules::talent::{self, Standing};

/// A Force power. "Heal/Harm" is two.
pub struct Power {
    pub name: String,
    /// Those bought beyond the basic power.
    pub upgrades: usize,
}

impl Power {
    /// The powers of a list that names one once for the basic power and once for each upgrade.
    pub fn tally(names: impl Iterator<Item = String>) -> Vec<Self> {
        let mut powers: Vec<Self> = Vec::new();
        for name in names {
            match powers.iter_mut().take(100).find(|power| power.name == name) {
                Some(power) => power.upgrades += 1,
                None => powers.push(Self { name, upgrades: 0 }),
            }
        }
        powers
    }
}

/// Gives a character its Force rating and `powers`, as talents.
pub fn force(character: &mut CharacterDraft, powers: Vec<Power>, log: &mut Log) {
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
    for Power { name, upgrades } in powers {
        let halves: Vec<_> =
            name.split('/').map(|it| TalentDraft::force_power(it.trim())).collect();
        let standings: Vec<_> = halves.iter().map(|it| talent::standing(&it.name, &[])).collect();
        match (standings.contains(&Standing::Played), upgrades) {
            (true, 0) => log.guessed(format!("{name} is played in its usual form")),
            (true, _) => log.unresolved(
                &format!("Upgrades to {name}"),
                format!("it has {upgrades}, and the power is played in its usual form"),
            ),
            (false, 0) => {}
            (false, _) => {
                log.harmless(NoteKind::Dropped, format!("upgrades to {name}: {upgrades}"))
            }
        }
        character.talents.extend(halves);
    }
}

/// A sheet lists every power and ability that there is; an adversary only its own.
pub fn add(character: &mut CharacterDraft, sheet: SourceNode, log: &mut Log) {
    for ability in sheet.list("SigAbilities", "CharSigAbility") {
        if ability.list("SigAbilityNodes", "CharSigAbilityNode").any(is_bought) {
            character.talents.push(TalentDraft::new(ability.name()));
            ability.reported();
        } else {
            ability.harmless();
        }
    }
    let key = |entry: SourceNode| keys::force_power(&entry.get("Key").text_or(&entry.text()));
    let bought = |power: SourceNode| {
        let nodes = power.list("ForceAbilities", "CharForceAbility").filter(|&it| is_bought(it));
        let Some(upgrades) = nodes.count().checked_sub(1) else {
            power.harmless();
            return None;
        };
        Some(Power { name: power.get("Name").text_or(&key(power)), upgrades })
    };
    let mut powers: Vec<_> =
        sheet.list("ForcePowers", "CharForcePower").filter_map(bought).collect();
    let own = sheet.get("ForceAbilities").fields().flat_map(|(_, abilities)| abilities.items());
    powers.extend(Power::tally(own.map(key)));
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
