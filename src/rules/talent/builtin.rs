//! Finding a talent by name, among a scenario's own and the built-in ones.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::choice::{WrittenChoice, has_choice, splits};
use super::{Definition, force};
use crate::rules::Skill;
use crate::text::{Word, fold};

/// Played talents of one kind.
#[derive(serde::Deserialize)]
pub struct Chapter {
    #[cfg(test)]
    pub heading: String,
    pub talents: Vec<Definition>,
}

/// The built-in talents, in the same words that a scenario can use for its own.
pub fn chapters() -> Vec<Chapter> {
    [
        include_str!("played/defence.toml"),
        include_str!("played/attack.toml"),
        include_str!("played/readiness.toml"),
        include_str!("played/leading.toml"),
        include_str!("played/damage.toml"),
        include_str!("played/dice.toml"),
        include_str!("played/staying_up.toml"),
        include_str!("played/healing.toml"),
        include_str!("played/movement.toml"),
        include_str!("played/hindering.toml"),
        include_str!("played/helping.toml"),
        include_str!("played/creatures.toml"),
        include_str!("played/beasts.toml"),
        include_str!("played/poisons.toml"),
        include_str!("played/species.toml"),
        include_str!("played/commanders.toml"),
        include_str!("played/adversaries.toml"),
        include_str!("played/attachments.toml"),
        include_str!("played/skills.toml"),
        include_str!("played/vehicles.toml"),
        include_str!("played/crews.toml"),
        include_str!("played/chases.toml"),
        include_str!("played/genesys.toml"),
    ]
    .map(|file| toml::from_str(file).expect("a test reads these files"))
    .into()
}

/// The same for the Force, the lightsaber forms and signature abilities.
pub fn force_chapters() -> [Chapter; 5] {
    force::names::FILES.map(|file| toml::from_str(file).expect("a test reads these files"))
}

/// The talents that are played.
pub static PLAYED: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let chapters = chapters().into_iter().chain(force_chapters());
    let mut played: Vec<_> = chapters.flat_map(|chapter| chapter.talents).collect();
    played.extend(force::names::whole_trees(&played));
    played
});

/// The places in [`PLAYED`] of each name's effects.
static BY_NAME: LazyLock<HashMap<String, Vec<usize>>> = LazyLock::new(|| {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, talent) in PLAYED.iter().enumerate() {
        by_name.entry(key(&talent.name)).or_default().push(place);
    }
    for talent in PLAYED.iter() {
        let places = by_name[&key(&talent.name)].clone();
        by_name.extend(talent.also.iter().map(|name| (key(name), places.clone())));
    }
    by_name
});

/// Names that do nothing in a fight, under a heading (`# ...`) that says why.
pub const NO_EFFECT: &str = include_str!("no_effect.txt");

fn no_effect() -> impl Iterator<Item = &'static str> {
    NO_EFFECT.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

static NO_EFFECT_KEYS: LazyLock<std::collections::HashSet<String>> =
    LazyLock::new(|| no_effect().map(key).collect());

const GRADES: [&str; 2] = ["improved", "supreme"];

fn is_graded(name: &str) -> bool {
    GRADES.iter().any(|grade| fold(name).contains(grade))
}

/// One form for "Improved Parry" and "Parry (Improved)", and for "Move" and "Force Power: Move".
pub fn key(name: &str) -> String {
    let folded = fold(name);
    let name = folded.strip_prefix("forcepower").unwrap_or(&folded);
    let grade = GRADES.into_iter().find_map(|g| Some((name.strip_prefix(g)?, g)));
    grade.map_or(name.into(), |(base, grade)| format!("{base}{grade}"))
}

/// One form for a talent and its improved and supreme forms.
pub fn family(name: &str) -> String {
    let key = key(name);
    GRADES.iter().find_map(|grade| key.strip_suffix(grade)).unwrap_or(&key).into()
}

/// Splits "Deadly Accuracy (Melee)" into the talent and the skill it was taken for.
fn for_skill(name: &str) -> Option<(&str, Skill)> {
    let (talent, skill) = name.split_once(['(', ':'])?;
    Some((talent, Skill::parse(skill)?))
}

/// The effects of the talent `name`, and the skill it was taken for. A scenario's `own`
/// definition takes the place of a built-in one.
pub fn lookup<'a>(
    name: &str,
    own: &'a [Definition],
) -> Option<(Vec<&'a Definition>, Option<Skill>)> {
    if let Some(tables) = find(name, own) {
        return Some((tables, None));
    }
    if let Some((mut tables, choice)) = with_choice(name, own) {
        tables.retain(|table| choice.keeps(table));
        return Some((tables, None));
    }
    let (talent, skill) = for_skill(name)?;
    Some((find(talent, own)?, Some(skill)))
}

fn find<'a>(name: &str, own: &'a [Definition]) -> Option<Vec<&'a Definition>> {
    let wanted = key(name);
    let called =
        |t: &&Definition| key(&t.name) == wanted || t.also.iter().any(|n| key(n) == wanted);
    match own.iter().find(called).map(|talent| key(&talent.name)) {
        Some(found) => Some(own.iter().filter(|talent| key(&talent.name) == found).collect()),
        None => BY_NAME.get(&wanted).map(|places| places.iter().map(|&at| &PLAYED[at]).collect()),
    }
}

/// All the tables of a talent that has something to choose, and what `name` chooses.
pub fn with_choice<'a, 'n>(
    name: &'n str,
    own: &'a [Definition],
) -> Option<(Vec<&'a Definition>, WrittenChoice<'n>)> {
    if let Some(tables) = find(name, own) {
        return has_choice(&tables).then_some((tables, WrittenChoice::default()));
    }
    let (tables, inside) =
        splits(name).find_map(|(talent, inside)| Some((find(talent, own)?, inside)))?;
    let is_another_talent = GRADES.iter().any(|grade| fold(inside) == *grade);
    (has_choice(&tables) && !is_another_talent).then(|| {
        let choice = WrittenChoice::read(inside, &tables);
        (tables, choice)
    })
}

/// What the engine makes of a talent's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Played,
    /// Known to do nothing in a fight, or already counted in a sheet's numbers.
    NoEffect,
    Unmodelled,
}

/// What the engine makes of `name`, given the scenario's `own` definitions.
pub fn standing(name: &str, own: &[Definition]) -> Standing {
    let harmless = |name: &str| NO_EFFECT_KEYS.contains(&key(name));
    // "Camouflaged (Snow)" is still camouflage, but an improved talent is another talent.
    let variant = name.split_once(['(', ':']).filter(|(_, which)| !is_graded(which));
    if lookup(name, own).is_some() {
        Standing::Played
    } else if harmless(name) || variant.is_some_and(|(talent, _)| harmless(talent)) {
        Standing::NoEffect
    } else {
        Standing::Unmodelled
    }
}

/// The built-in names, played or not.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<&str> = PLAYED.iter().map(|talent| &*talent.name).collect();
    names.dedup();
    names.extend(no_effect());
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_talent_is_sound() {
        let faults = PLAYED.iter().map(|talent| (&talent.name, talent.faults()));
        assert_eq!(faults.filter(|(_, faults)| !faults.is_empty()).collect::<Vec<_>>(), []);
    }

    #[test]
    fn no_name_is_both_played_and_without_effect() {
        assert_eq!(no_effect().find(|name| lookup(name, &[]).is_some()), None);
    }

    #[test]
    fn names_are_found_as_people_write_them() {
        for name in
            ["improved parry", "Parry (Improved)", "Move", "Deadly Accuracy (Ranged: Heavy)"]
        {
            assert_eq!(standing(name, &[]), Standing::Played, "{name}");
        }
        assert_eq!(standing("Another’s Treasure", &[]), Standing::NoEffect);
        assert_eq!(standing("Camouflaged (Snow)", &[]), Standing::NoEffect);
        assert_eq!(standing("Grit (Supreme)", &[]), Standing::Unmodelled);
        assert_eq!(standing("Parry (Legendary)", &[]), Standing::Unmodelled);
    }
}
