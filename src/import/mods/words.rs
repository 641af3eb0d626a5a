//! Rules that a source gives only in words. None is played, and its words tell whether that matters.

use crate::import::prose::mentions;

/// A sentence that has one of these might change a fight.
#[rustfmt::skip]
const OF_FIGHTS: &[&str] = &[
    // Attacks and their harm
    "damage", "wound", "strain", "hit", "attack", "combat", "crit", "qualit", "target", "poison",
    "all rolls", "two-weapon", "droids only", "misfire", "ammo", "reload", "stun", "cumbersome",
    "use this weapon", " mines", "hull trauma",
    // Protection and conditions
    "soak", "defense", "defence", "shield", "parry", "reflect", "fear", "prone", "stagger",
    "disorient", "immobiliz", "ensnare", "silhouette", "to fly", "hover",
    // Time in a fight, and results that are spent
    "initiative", "maneuver", "manoeuvre", "incidental", " round", " turns", "encounter",
    "may spend", "[de]", "[despair]",
    // What is rolled in one
    "brawl", "melee", "ranged", "gunnery", "piloting", "cool ", "vigilance", "discipline",
    "resilience", "athletics", "coordination", "medicine", "leadership", "coercion", "brawn",
    "agility", "force rating", "force check", "force power",
];

/// A sentence that has one of these is about hiding a thing, though it speaks of its "target".
const OF_SEARCHING: [&str; 6] =
    ["to find", "to locate", "to detect", "to notice", "to discover", "noticing"];

/// These say that an item is a weapon.
const OF_BEING_A_WEAPON: [&str; 8] = [
    "weapon profile",
    "as a weapon",
    "as a melee weapon",
    "as a brawl weapon",
    "melee mode",
    "weapon to fire",
    "armor to fire",
    "item to fire",
];

/// On an item that has a weapon, these speak of it too.
const OF_HAVING_ONE: [&str; 6] =
    ["to the weapon", "equipped with", "built-in", "cannon", "blaster", "blade"];

/// Whether a rule might change a fight.
pub fn could_matter(words: &str) -> bool {
    let matters = |it: &str| mentions(it, OF_FIGHTS) || mentions(it, &OF_BEING_A_WEAPON);
    words.split(['.', ';']).any(|sentence| matters(sentence) && !mentions(sentence, &OF_SEARCHING))
}

/// Whether a rule of an item that has a weapon says no more than that.
pub fn only_tell_of_a_weapon(words: &str) -> bool {
    let is_one_sentence = !words.trim_end_matches('.').contains('.');
    let says_more = mentions(words, &["damage", "check", "may spend"]);
    is_one_sentence
        && !says_more
        && (mentions(words, &OF_BEING_A_WEAPON) || mentions(words, &OF_HAVING_ONE))
}
