//! Abilities that share a name with a built-in talent and are another rule.

use crate::import::draft::TalentDraft;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::{Format, NoteKind};
use crate::model::Ranked;
use crate::rules::talent::builtin::key;
use crate::rules::talent::genesys;

/// Names that stat blocks also give to other rules, each with words of which any description of
/// the built-in rule has one.
const TELLTALES: [(&str, &[&str]); 4] = [
    ("Commanding Presence", &["remove"]),
    ("Coordinated Assault", &["advantage", "leadership"]),
    ("Force Power: Move", &["object", "hurl", "throw", "attack"]),
    ("Overwhelming Fire", &["attack", "combat check"]),
];

/// Renames those of `talents` that do not mean the Star Wars rule of their name.
pub fn tell_apart(talents: &mut [Ranked], drafts: &[TalentDraft], format: Format, log: &mut Log) {
    for talent in talents {
        let renamed = match format {
            Format::GenesysRef => genesys::namesake(&talent.name),
            // Other formats' descriptions may be no more than a page number.
            Format::SwAdversaries if is_another_rule(&talent.name, drafts) => {
                Some(format!("{} (Own Rule)", talent.name))
            }
            _ => None,
        };
        if let Some(renamed) = renamed {
            let text = format!("its {} is another rule than the usual one: {renamed}", talent.name);
            log.harmless(NoteKind::Corrected, text);
            talent.name = renamed;
        }
    }
}

fn is_another_rule(name: &str, drafts: &[TalentDraft]) -> bool {
    let wanted = key(name);
    TELLTALES.iter().find(|it| key(it.0) == wanted).is_some_and(|(_, words)| {
        let own = drafts.iter().filter(|draft| key(&Ranked::parse(&draft.name).name) == wanted);
        let mut described = own.filter(|draft| !draft.description.trim().is_empty()).peekable();
        described.peek().is_some() && !described.any(|it| prose::mentions(&it.description, words))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::import::{Described, File, read};

    fn adversary(abilities: &Value) -> Value {
        json!({
            "name": "Vos", "type": "Rival", "abilities": abilities,
            "characteristics": {
                "Brawn": 2, "Agility": 2, "Intellect": 2, "Cunning": 2, "Willpower": 2, "Presence": 2,
            },
            "derived": { "soak": 3, "wounds": 12 },
        })
    }

    /// Its talents, and those of them that are not played.
    fn talents(file: &Value) -> (Vec<String>, Vec<String>) {
        let import = read(&[File::new("vos.json", file.to_string())]);
        let Described::Character(profile) = &import.records[0].subject else { panic!("a vehicle") };
        (profile.talents.iter().map(ToString::to_string).collect(), profile.unmodelled(&[]))
    }

    #[test]
    fn a_genesys_profile_keeps_its_own_rules() {
        let ogre = adversary(&json!(["Regeneration 3", "Dodge 1"]));
        let (names, unplayed) = talents(&json!({ "_meta": {}, "adversary": [ogre] }));
        assert_eq!(names, ["Regeneration (Genesys) 3", "Dodge 1"]);
        assert_eq!(unplayed, [""; 0]);
        assert_eq!(talents(&json!([ogre])).0, ["Regeneration 3", "Dodge 1"]);
    }

    #[test]
    fn a_description_of_another_rule_is_not_played_as_the_usual_one() {
        let unplayed = |description: &str| {
            let ability = json!([{ "name": "Coordinated Assault", "description": description }]);
            talents(&json!([adversary(&ability)])).1
        };
        assert_eq!(
            unplayed("Foes pay 2 more strain to Dodge."),
            ["Coordinated Assault (Own Rule)"]
        );
        assert_eq!(unplayed("Engaged allies add :advantage: to their attacks."), [""; 0]);
        assert_eq!(unplayed(""), [""; 0]);
    }
}
