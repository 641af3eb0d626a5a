//! Abilities and weapons' rules that are known by what their text says, and not by a name.

use crate::import::draft::{CharacterDraft, QualityDraft, TalentDraft, WeaponDraft};
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::text::same;

const TABLE: &str = include_str!("wordings.txt");
const WEAPON: &str = "weapon";
/// The one rule that is about its wielder, whatever else that carries.
const OF_THE_WIELDER: &str = "Hand-held Shield";
const FRIGHTENING: [&str; 3] = ["Terrifying", "Supremely Terrifying", "Fearsome"];

/// What `text` is read as, when it belongs to `owner`.
fn reading(owner: &str, text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    TABLE.lines().filter(|line| !line.starts_with('#')).find_map(|row| {
        let [name, words, reading] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            return None;
        };
        (same(name, owner) && words.split(" + ").all(|it| text.contains(it))).then_some(reading)
    })
}

pub fn read(character: &mut CharacterDraft, log: &mut Log) {
    let mut more = Vec::new();
    character.talents.retain_mut(|talent| {
        more.extend(fear_dice(talent));
        let Some(reading) = reading(&talent.name, &talent.description) else { return true };
        let what = if reading.is_empty() { "already in its figures" } else { reading };
        log.harmless(NoteKind::Corrected, format!("by its text, {} is {what}", talent.name));
        *talent = TalentDraft::new(reading);
        !reading.is_empty()
    });
    for place in 0..character.weapons.len() {
        more.extend(weapon_rules(&mut character.weapons, place, log));
    }
    // With no other weapon to draw, the talent is the same as the quality.
    if let [only] = &mut character.weapons[..] {
        let quick = only.qualities.extract_if(.., |it| same(&it.name, "Quick Draw"));
        more.extend(quick.map(|it| TalentDraft::new(it.name)));
    }
    character.talents.append(&mut more);
}

/// Takes the known rules off the weapon at `place`, and gives the talents that play them.
fn weapon_rules(weapons: &mut [WeaponDraft], place: usize, log: &mut Log) -> Vec<TalentDraft> {
    let own = &weapons[place];
    if own.rules.is_empty() {
        return Vec::new();
    }
    // A talent works with every weapon of a kind, so it can stand only for the one such.
    let is_alike = |it: &&WeaponDraft| same(&it.skill, &own.skill) && same(&it.range, &own.range);
    let is_alone = weapons.iter().filter(is_alike).count() == 1;
    let (WeaponDraft { name, rules, qualities, .. }, mut talents) = (&mut weapons[place], vec![]);
    rules.retain(|rule| {
        let Some(reading) = reading(WEAPON, rule) else { return true };
        if reading.is_empty() {
            log.harmless(NoteKind::Dropped, format!("{name}'s note: \"{}\"", prose::shorten(rule)));
            return false;
        } else if super::qualities::exact(reading).is_some() {
            qualities.push(QualityDraft::new(reading, None));
        } else if is_alone || reading == OF_THE_WIELDER {
            talents.push(TalentDraft::new(reading));
        } else {
            return true;
        }
        log.harmless(NoteKind::Corrected, format!("{name}'s special rule is played as {reading}"));
        false
    });
    talents
}

/// The upgrades, as in ":hard-2:", and the Setback dice that a text puts on its fear check.
fn fear_dice(talent: &TalentDraft) -> Vec<TalentDraft> {
    if !FRIGHTENING.iter().any(|name| talent.is(name)) {
        return Vec::new();
    }
    let text = talent.description.to_lowercase();
    let check = text.rsplit_once("fear").map_or("", |(check, _)| check);
    let upgraded = check.split(':').filter_map(|it| it.split_once('-')?.1.parse::<u8>().ok());
    let upgrades = upgraded.map(usize::from).sum::<usize>() + check.matches(":challenge:").count();
    let dice = [("Fear Upgrade", upgrades), ("Fear Setback", check.matches(":setback:").count())];
    let given = dice.into_iter().filter(|&(_, count)| count > 0);
    given.map(|(name, count)| TalentDraft::new(format!("{name} {count}"))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::import::{Described, File, read};
    use crate::model::Profile;
    use crate::rules::Quality;
    use crate::rules::talent::{Standing, standing};

    fn rival(abilities: Value, weapons: Value) -> Profile {
        let file = json!([{
            "name": "Vos", "type": "Rival", "abilities": abilities, "weapons": weapons,
            "characteristics": {
                "Brawn": 2, "Agility": 2, "Intellect": 2, "Cunning": 2, "Willpower": 2, "Presence": 2,
            },
            "derived": { "soak": 3, "wounds": 12 },
        }]);
        let import = read(&[File::new("vos.json", file.to_string())]);
        let Described::Character(profile) = &import.records[0].subject else { panic!("a vehicle") };
        profile.clone()
    }

    fn described(name: &str, description: &str) -> Vec<String> {
        let profile = rival(json!([{ "name": name, "description": description }]), json!([]));
        profile.talents.iter().map(ToString::to_string).collect()
    }

    fn dart(notes: &str) -> Value {
        json!({
            "name": "Dart", "skill": "Ranged: Light", "damage": 1, "range": "Short", "critical": 5,
            "notes": notes,
        })
    }

    #[test]
    fn every_reading_is_played() {
        for row in TABLE.lines().filter(|line| line.contains(" | ") && !line.starts_with('#')) {
            let reading = row.rsplit('|').next().unwrap().trim();
            let is_played = standing(reading, &[]) == Standing::Played
                || super::super::qualities::exact(reading).is_some();
            assert!(is_played || reading.is_empty(), "{row}");
        }
    }

    #[test]
    fn an_ability_is_read_by_its_text() {
        assert_eq!(described("Infravision", "Drops all :setback: for the dark."), ["Nightvision"]);
        assert_eq!(described("Infravision", "Drops :setback: for the dark."), ["Infravision"]);
        assert_eq!(described("All Walks of Life", "The minion group gains Cool."), [""; 0]);
        assert_eq!(described("All Walks of Life", "Roll on a chart."), ["All Walks of Life"]);
        assert_eq!(
            described("Terrifying", "Foes face a :hard-2::setback: fear check."),
            ["Terrifying 3", "Fear Upgrade 2", "Fear Setback 1"]
        );
    }

    #[test]
    fn a_weapons_rule_is_played_only_where_it_cannot_spread_to_another() {
        let clumsy = rival(json!([]), json!([dart("Add :setback: to all rolls.")]));
        assert_eq!(clumsy.weapons[0].rating(Quality::Inaccurate), 1);
        let mut quick = dart("");
        quick["qualities"] = json!(["Quick Draw"]);
        assert_eq!(rival(json!([]), json!([quick])).talents[0].name, "Quick Draw");
        assert_eq!(rival(json!([]), json!([quick, dart("")])).unmodelled(&[]), ["Quick Draw"]);
        let sleep = dart("On a hit, :hard: Resilience or 10 strain and 1 strain per :threat:.");
        let alone = rival(json!([]), json!([sleep]));
        assert_eq!((&*alone.talents[0].name, alone.unresolved.len()), ("Sleeping Powder", 0));
        let one_of_two = rival(json!([]), json!([sleep, dart("")]));
        assert_eq!(one_of_two.unmodelled(&[]), ["Dart's special rule"]);
    }
}
