//! What is known of names that are not played: when each could matter, and to whose benefit.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::builtin::key;
use crate::text::{Word, words};

words! {
    /// What a fight must have for a talent to make a difference to it.
    pub enum Need {
        OnFoot = "Its owner on foot",
        Lightsaber = "Its owner on foot, with a lightsaber",
        Aboard = "Its owner aboard a vehicle",
        EnemyVehicle = "An enemy vehicle",
        Blast = "A weapon of its own with Blast",
        Ally = "An ally",
        FriendlyDroid = "A droid on its side",
        EnemyForceUser = "An enemy who uses the Force",
        Coercion = "A talent that rolls Coercion",
        Concealment = "Darkness or other concealment",
        Hazards = "Hard terrain, water, a ledge, bad air or odd gravity",
        Poison = "Poison, bad air or stimpacks",
        LaterEncounter = "Another encounter to follow",
        OrdersToFlee = "Its owner under orders to flee",
    }
}

/// Names under a heading (`# ...`) that is a [`Need`] or [`WEAKNESS`].
pub const LISTS: &str = include_str!("unplayed.txt");
const WEAKNESS: &str = "Weaknesses, which favour the other side";

/// A name that is not listed may matter in any fight, and is taken to help its owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bearing {
    pub need: Option<Need>,
    pub is_weakness: bool,
}

fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    LISTS.split("# ").flat_map(|group| {
        let mut lines = group.lines().filter(|line| !line.is_empty());
        let heading = lines.next().unwrap_or_default();
        lines.map(move |name| (heading, name))
    })
}

static BEARINGS: LazyLock<HashMap<String, Bearing>> = LazyLock::new(|| {
    let mut bearings: HashMap<String, Bearing> = HashMap::new();
    for (heading, name) in listed() {
        let bearing = bearings.entry(key(name)).or_default();
        match heading {
            WEAKNESS => bearing.is_weakness = true,
            _ => bearing.need = Need::parse(heading),
        }
    }
    bearings
});

/// An improved or supreme talent that is not listed bears on what the plain one does.
pub fn bearing(name: &str) -> Bearing {
    let key = key(name);
    let plain = || key.strip_suffix("improved").or_else(|| key.strip_suffix("supreme"));
    BEARINGS.get(&key).or_else(|| BEARINGS.get(plain()?)).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::talent::{Standing, standing};

    #[test]
    fn every_listed_name_is_unplayed_and_has_one_known_need() {
        let mut seen = HashSet::new();
        for (heading, name) in listed() {
            assert!(heading == WEAKNESS || Need::parse(heading).is_some(), "{heading}");
            assert_eq!(standing(name, &[]), Standing::Unmodelled, "{name}");
            assert_eq!(crate::rules::spelling::meant_talent(name, &[]), None, "{name}");
            assert!(seen.insert((key(name), heading == WEAKNESS)), "{name} is listed twice");
        }
    }
}
