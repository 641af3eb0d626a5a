//! Telling which upgrades of a Force power someone has: from a key, a tree's node, or a profile's own words.

use std::sync::LazyLock;

use crate::import::draft::TalentDraft;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::Format;
use crate::model::Ranked;
use crate::rules::talent::builtin::key;
use crate::rules::talent::force::names::POWER;
use crate::rules::talent::{self, Standing};
use crate::text::{fold, same};

/// Those that most trees have.
const COMMON: [&str; 5] = ["Range", "Magnitude", "Strength", "Duration", "Mastery"];
/// Marks a power whose upgrades, if it has any, are all listed.
pub const AS_BOUGHT: &str = "as bought";

struct NamedUpgrade {
    tree: &'static str,
    name: &'static str,
    key: &'static str,
    phrases: Vec<&'static str>,
}

static NAMED: LazyLock<Vec<NamedUpgrade>> = LazyLock::new(|| {
    let rows = include_str!("upgrades.txt").lines().filter(|line| !line.starts_with('#'));
    let row = |line: &'static str| {
        let mut cells = line.split('|').map(str::trim);
        let (tree, name, key) = (cells.next()?, cells.next()?, cells.next()?);
        let phrases = cells.next()?.split(", ").filter(|it| !it.is_empty()).collect();
        Some(NamedUpgrade { tree, name, key, phrases })
    };
    rows.filter_map(row).collect()
});

/// The named upgrades of `power`, which is a tree or half of one.
fn named(power: &str) -> impl Iterator<Item = &'static NamedUpgrade> {
    NAMED.iter().filter(move |it| it.tree.split('/').chain([it.tree]).any(|tree| same(tree, power)))
}

fn common(text: &str) -> Option<&'static str> {
    COMMON.into_iter().find(|name| fold(text).contains(&fold(name)))
}

/// The upgrade of `power` that has OggDude's `key`; `None` for the basic power.
pub fn by_key(power: &str, key: &str) -> Option<String> {
    let key = key.to_uppercase();
    let named = named(power).find(|it| key.ends_with(it.key)).map(|it| it.name);
    let known = named.or_else(|| common(&key)).or(key.contains("CONT").then_some("Control"));
    (!key.contains("BASIC") && !same(&key, power)).then(|| known.map_or(key.clone(), Into::into))
}

/// The upgrade of `power` that a node of its tree is, by its `name` and `description`.
pub fn by_node(power: &str, name: &str, description: &str) -> Option<String> {
    if fold(name).contains("basic") || same(name, power) {
        return None;
    }
    let find = |text: &str| named(power).find(|it| prose::mentions(text, &it.phrases));
    let own = || named(power).find(|it| same(it.name, name) && !same(name, "Control"));
    let named = || own().or_else(|| find(name)).or_else(|| find(description)).map(|it| it.name);
    Some(common(name).or_else(named).unwrap_or("Control").into())
}

/// The whole name of `upgrade` for each half of `tree`, with each half's basic power first.
pub fn talents(tree: &str, upgrades: &[String]) -> Vec<TalentDraft> {
    let mut talents = Vec::new();
    for (half, power) in tree.split('/').map(str::trim).enumerate() {
        talents
            .push(TalentDraft { description: AS_BOUGHT.into(), ..TalentDraft::force_power(power) });
        for (at, upgrade) in
            upgrades.iter().enumerate().filter(|&(at, it)| !upgrades[..at].contains(it))
        {
            let name = upgrade.split('/').nth(half).unwrap_or(upgrade);
            let copies = upgrades[at..].iter().filter(|it| *it == upgrade).count() as i32;
            talents.push(TalentDraft::ranked(
                &format!("{power}: {name}"),
                (copies > 1).then_some(copies),
            ));
        }
    }
    talents
}

/// The first number among the few words that follow one of `phrases`.
fn number_after(text: &str, phrases: &[&str]) -> Option<u8> {
    const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
    let number = |word: &str| {
        let word = word.trim_matches(|it: char| !it.is_alphanumeric());
        word.parse().ok().or_else(|| (1..).zip(NUMBERS).find(|it| it.1 == word).map(|it| it.0))
    };
    let rests = phrases.iter().flat_map(|phrase| text.split(phrase).skip(1));
    rests.filter_map(|rest| rest.split_whitespace().take(5).find_map(number)).max()
}

/// The upgrades, with their ranks, that a profile's own wording of `power` shows.
fn in_wording(power: &str, wording: &str, intellect: u8) -> Vec<(&'static str, u8)> {
    let text = &wording.to_lowercase();
    let says = |phrases: &[&str]| prose::mentions(text, phrases);
    let mut found: Vec<_> = named(power)
        .filter(|it| says(&it.phrases) && !it.name.contains('/'))
        .map(|it| (it.name, 1))
        .collect();
    let mut add =
        |name, rank: Option<u8>| found.extend(rank.filter(|&it| it > 0).map(|it| (name, it)));
    let counted =
        |phrases: &[&str]| says(phrases).then(|| number_after(text, phrases).unwrap_or(1));
    let beyond = |bands: &[&str]| {
        let reached = (1..).zip(bands).filter(|(_, band)| says(&[&format!("{band} range")]));
        reached.map(|(bands, _)| bands).max()
    };
    let starts_engaged = ["Influence", "Heal", "Harm", "Battle Meditation"].contains(&power);
    let bands = &["short", "medium", "long", "extreme"][usize::from(!starts_engaged)..];
    if !["Sense", "Seek", "Foresee", "Farsight"].contains(&power) {
        add("Range", counted(&["increase the range", "increase range"]).or_else(|| beyond(bands)));
    }
    let more = ["additional target", "number of targets", "number of enemies", "multiple objects"];
    let targets =
        number_after(text, &["to affect", "add up to", "targets affected", "enemies affected"]);
    add("Magnitude", says(&more).then(|| targets.unwrap_or(1)));
    let sustains = says(&["sustain"]).then_some(1);
    add("Duration", counted(&["increase the duration"]).or(sustains));
    match power {
        "Move" => {
            let size = number_after(text, &["silhouette "]).filter(|_| !says(&["times 10"]));
            add("Strength", size.or(says(&["times 10", "silhouette of the object"]).then_some(1)));
        }
        "Sense" => {
            add(
                "Duration",
                says(&["twice per round", "twice a round", "twice each round"]).then_some(1),
            );
            let is_strong = text.matches("twice").count()
                > text.matches("twice per").count()
                    + text.matches("twice a ").count()
                    + text.matches("twice each").count();
            add("Strength", is_strong.then_some(1));
        }
        "Influence" => add("Strength", says(&["2 strain"]).then_some(1)),
        "Heal" | "Harm" => {
            let by_intellect = says(&["by intellect"]).then_some(intellect);
            add("Strength", by_intellect.or(counted(&["increase wounds", "increase the wounds"])));
        }
        "Unleash" => {
            add("Strength", number_after(text, &["to deal", "to add"]));
            add("Duration", says(&["burn"]).then_some(1));
        }
        "Bind" => {
            add("Strength", says(&["disorient"]).then_some(1));
            add("Mastery", says(&["stagger", "critical injury"]).then_some(1));
        }
        "Seek" => add("Mastery", says(&["triumph"]).then_some(1)),
        "Jerserra's Influence" => add("Strength", counted(&["increase the difficulty"])),
        _ => {}
    }
    found.dedup();
    found
}

/// Gives each of `talents` that is a bare power the upgrades that its description shows. Where a
/// published profile does not describe it, they are unresolved.
pub fn add(
    talents: &mut Vec<Ranked>,
    drafts: &[TalentDraft],
    format: Format,
    intellect: u8,
    log: &mut Log,
) {
    let powers = talents.iter().filter_map(|it| it.name.strip_prefix(POWER).map(str::to_owned));
    for power in powers.collect::<Vec<_>>() {
        let is_listed = talents.iter().any(|it| it.name.starts_with(&format!("{power}: ")));
        let is_it = |draft: &&TalentDraft| fold(&draft.name).contains(&key(&power));
        let wordings =
            || drafts.iter().filter(is_it).map(|it| [&*it.name, &it.description].join(" "));
        let is_basic = wordings().any(|it| prose::mentions(&it, &[AS_BOUGHT, "basic"]));
        if is_listed || is_basic || talent::standing(&power, &[]) != Standing::Played {
            continue;
        }
        let rules = [
            "spend",
            "commit",
            "force point",
            "forcepip",
            "darkside",
            "lightside",
            "check",
            "[fp]",
        ];
        let Some(wording) = wordings().find(|it| prose::mentions(it, &rules)) else {
            // In a table of one's own, a bare name means what it does in a scenario.
            if format != Format::Roster {
                log.unresolved(
                    &format!("Upgrades to {power}"),
                    "its profile does not say which it has",
                );
            }
            continue;
        };
        let named = |(name, rank): (&str, u8)| Ranked {
            name: format!("{power}: {name}"),
            rank: (rank > 1).then_some(rank.min(crate::model::limits::TALENT_RANK)),
        };
        let upgrades = in_wording(&power, &wording, intellect).into_iter().map(named);
        let upgrades: Vec<_> =
            upgrades.filter(|it| talent::standing(&it.name, &[]) != Standing::NoEffect).collect();
        let names: Vec<_> = upgrades
            .iter()
            .map(|it| it.to_string().replacen(&format!("{power}: "), "", 1))
            .collect();
        let names = if names.is_empty() { "no upgrades".into() } else { names.join(", ") };
        log.guessed(format!(
            "its own wording of {power} is played as the usual power with {names}"
        ));
        talents.extend(upgrades);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::import::{Described, File, read};

    fn read_one(name: &str, file: String) -> (String, Vec<String>) {
        let import = read(&[File::new(name, file)]);
        let Described::Character(profile) = &import.records[0].subject else { panic!("a vehicle") };
        let talents: Vec<_> = profile.talents.iter().map(ToString::to_string).collect();
        (talents.join(", "), profile.unmodelled(&[]))
    }

    fn adversary(ability: &Value) -> (String, Vec<String>) {
        let file = json!([{
            "name": "Vos", "type": "Rival", "abilities": [ability],
            "characteristics": {
                "Brawn": 2, "Agility": 2, "Intellect": 3, "Cunning": 2, "Willpower": 2, "Presence": 2,
            },
            "derived": { "soak": 3, "wounds": 12 },
        }]);
        read_one("vos.json", file.to_string())
    }

    #[test]
    fn a_profiles_own_wording_gives_its_upgrades() {
        for (power, wording, upgrades) in [
            (
                "Move",
                "Spend a point to throw one object of silhouette 2.",
                "Move: Hurl, Move: Strength 2",
            ),
            (
                "Sense",
                "Commit a die to upgrade the difficulty of an attack on her twice.",
                "Sense: Defence, Sense: Strength",
            ),
            (
                "Sense",
                "Commit a die: twice per round, upgrade the ability of his attack once.",
                "Sense: Attack, Sense: Duration",
            ),
            ("Sense", "Spend a point to feel who is within Medium range.", ""),
            ("Enhance", "Commit a die to raise Agility by 1.", "Enhance: Agility"),
            ("Harm", "Spend a point to increase wounds dealt by Intellect.", "Harm: Strength 3"),
            ("Bind", "Spend a point to increase the range by two bands.", "Bind: Range 2"),
            ("Protect", "Spend a point to affect 2 additional targets.", "Protect: Magnitude 2"),
        ] {
            let name = format!("Force Power: {power}");
            let (talents, unplayed) = adversary(&json!({ "name": name, "description": wording }));
            assert_eq!(talents, format!("{name}, {upgrades}").trim_end_matches(", "));
            assert_eq!(unplayed, [""; 0]);
        }
    }

    #[test]
    fn a_bare_name_in_a_published_profile_is_provisional() {
        assert_eq!(adversary(&json!("Force Power: Move")).1, ["Upgrades to Move"]);
    }

    #[test]
    fn keys_and_nodes_are_named() {
        let keys = ["HEALHARMBASIC", "HEALHARMRANGE", "HEALHARMCONTROL2", "HEALHARMRANGE"];
        let upgrades: Vec<_> = keys.iter().filter_map(|key| by_key("Heal/Harm", key)).collect();
        let names: Vec<_> = talents("Heal/Harm", &upgrades).into_iter().map(|it| it.name).collect();
        let halves = "Force Power: Heal, Heal: Range 2, Heal: Strain, Force Power: Harm, Harm: Range 2, Harm: Strain";
        assert_eq!(names.join(", "), halves);
        assert_eq!(by_key("Enhance", "ENHANCECONT8").unwrap(), "Brawn");
        assert_eq!(by_node("Move", "Control", "May hurl objects at foes.").unwrap(), "Hurl");
        assert_eq!(by_node("Sense", "Control: Upgrade Ability", "").unwrap(), "Attack");
        assert_eq!(by_node("Move", "Control", "See page 298.").unwrap(), "Control");
    }
}
