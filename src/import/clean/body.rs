//! What a character has from its species and its implants, beyond the figures on its sheet.

use super::gear::Kit;
use crate::import::draft::{CharacterDraft, QualityDraft, TalentDraft, WeaponDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::{Format, NoteKind};
use crate::text::{fold, same};

const SPECIES: &str = include_str!("species.txt");

/// Each adds to Brawn: its name, damage, critical rating and qualities.
const NATURAL_WEAPONS: [(&str, i32, i32, &[&str]); 3] = [
    ("Claws", 1, 3, &[]),
    ("Tail", 1, 5, &["Disorient 2", "Knockdown"]),
    ("Tusks", 2, 4, &["Vicious 1"]),
];

/// Implants that give a talent, by a part of their name and their OggDude key. The rest change a
/// sheet's figures, which hold them already.
const IMPLANTS: [(&str, &str, &str); 4] = [
    ("adrenalimplant", "CYADRENAL", "Rapid Recovery 1"),
    ("cyberneticreflexes", "CYREFLEX", "Rapid Reaction 1"),
    ("cyberneticrespirator", "CYRESPIR", "Blooded 1"),
    ("retinaltracker", "CYRETINALTRACK", "Retinal Tracker"),
];

/// The talent that the piece of gear called `name` gives, if it is such an implant.
pub fn implant(name: &str) -> Option<&'static str> {
    let folded = fold(name);
    IMPLANTS.iter().find(|(part, key, _)| folded.contains(part) || name == *key).map(|it| it.2)
}

struct Species {
    names: &'static str,
    talents: &'static str,
    weapon: &'static str,
}

fn all_species() -> impl Iterator<Item = Species> {
    let rows = SPECIES.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    rows.map(|row| {
        let mut cells = row.split('|').map(str::trim);
        let [names, talents, weapon] = std::array::from_fn(|_| cells.next().unwrap_or(""));
        Species { names, talents, weapon }
    })
}

/// The first species all of whose name is among the words of `written`, in either number.
fn species(written: &str) -> Option<Species> {
    let singular = |word: &str| fold(word).trim_end_matches('s').to_owned();
    let words = |text: &str| -> Vec<String> {
        text.split([' ', '(', ')', ',', '/', ':', '-']).map(singular).collect()
    };
    let (whole, given) = (singular(written), words(written));
    let is_named =
        |name: &str| singular(name) == whole || words(name).iter().all(|it| given.contains(it));
    // A protocol droid "for humans" is a droid, and a "human clone" a clone: the order decides.
    all_species().find(|species| species.names.split(", ").any(is_named))
}

pub fn add(character: &mut CharacterDraft, kit: &Kit, format: Format, log: &mut Log) {
    for name in kit.names() {
        if let Some(talent) = implant(name) {
            grant(&mut character.talents, talent, name, format, log);
        }
    }
    let written = super::name(&character.species);
    if prose::is_none(&written) {
        return;
    }
    let Some(species) = species(&written) else {
        return log
            .dropped(format!("what its species ({written}) gives beyond the sheet's numbers"));
    };
    for talent in species.talents.split(", ").filter(|it| !it.is_empty()) {
        grant(&mut character.talents, talent, "its species", format, log);
    }
    let natural = NATURAL_WEAPONS.iter().find(|it| it.0 == species.weapon);
    if let Some(&(name, damage, crit, qualities)) = natural
        && !character.weapons.iter().any(|it| fold(&it.name).contains(&fold(&name[..4])))
    {
        log.harmless(NoteKind::Guessed, format!("it has {name}, from its species"));
        character.weapons.push(WeaponDraft {
            skill: "Brawl".into(),
            damage: Stated::Plus(damage),
            crit: Stated::Number(crit),
            range: "engaged".into(),
            qualities: qualities.iter().map(|&it| QualityDraft::new(it, None)).collect(),
            own_damage: true,
            ..WeaponDraft::named(name)
        });
    }
}

/// OggDude and Hyperdrive list only the ranks that were bought. Any other list is of totals.
fn grant(talents: &mut Vec<TalentDraft>, talent: &str, from: &str, format: Format, log: &mut Log) {
    let (name, rank) = prose::trailing_number(talent);
    let adds = matches!(format, Format::OggDude | Format::Hyperdrive)
        && rank.is_some()
        && !same(name, "Silhouette");
    if adds || !talents.iter().any(|it| it.is(name)) {
        log.harmless(NoteKind::Guessed, format!("it has {talent}, from {from}"));
        talents.push(TalentDraft::new(talent));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::{Described, File, read};
    use crate::model::Profile;

    fn pc(species: &str, talents: &str, gear: &str) -> Profile {
        let text = format!(
            "Name,Species,Soak,Wounds,Strain,Talents,Gear\nVos,{species},3,12,12,{talents},{gear}\n"
        );
        let import = read(&[File::new("crew.csv", text)]);
        let Described::Character(profile) = &import.records[0].subject else { panic!("a vehicle") };
        profile.clone()
    }

    fn talents(profile: &Profile) -> Vec<String> {
        profile.talents.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_species_is_found_as_people_and_programs_write_it() {
        for (written, has) in [
            ("Toydarians", "Hoverer, Silhouette 0"),
            ("kel-dor", "Dark Vision, Atmospheric Requirement"),
            ("MONCAL", "Amphibious"),
            ("Nikto (Mountain)", "Natural Outdoorsman"),
            ("NIKTO NIKTOCH1OP3", "Natural Outdoorsman"),
            ("Arkanian Offshoot", "Genetically Engineered"),
            ("Corellian Human", ""),
        ] {
            assert_eq!(species(written).expect(written).talents, has, "{written}");
        }
        assert!(species("Nikto").is_none() && species("Grand Wampa").is_none());
    }

    #[test]
    fn a_species_brings_its_talents_and_its_claws() {
        let hunter = pc("Trandoshan", "Dodge 1", "");
        assert_eq!(talents(&hunter), ["Dodge 1", "Regeneration"]);
        assert_eq!((&*hunter.weapons[0].name, hunter.weapons[0].crit), ("Claws", Some(3)));
        assert_eq!(talents(&pc("Chevin", "Durable 2", "")), ["Durable 2"]);
        assert_eq!(pc("Ithorian", "", "").unmodelled(&[]), ["Bellow"]);
        let is_known = |it: Species| NATURAL_WEAPONS.iter().any(|weapon| weapon.0 == it.weapon);
        assert!(all_species().filter(|it| !it.weapon.is_empty()).all(is_known));
    }

    #[test]
    fn a_rank_adds_to_those_bought_but_not_to_a_total() {
        for (format, entries) in [(Format::OggDude, 2), (Format::Foundry, 1)] {
            let mut talents = vec![TalentDraft::new("Durable 1")];
            grant(&mut talents, "Durable 1", "its species", format, &mut Log::default());
            assert_eq!(talents.len(), entries);
        }
    }

    #[test]
    fn an_implant_brings_its_talent() {
        assert_eq!(talents(&pc("Human", "", "Cybernetic reflexes")), ["Rapid Reaction 1"]);
    }
}
