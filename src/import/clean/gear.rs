//! What a list of gear says about a fight: supplies, grenades and armour.

use super::Origin;
use crate::import::draft::{DefenceBasis, WeaponDraft};
use crate::import::figure::{Stated, sum};
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::model::{MedicalKit, Profile, limits};
use crate::text::{fold, singular};

const ARMOUR: [&str; 9] = [
    "armor",
    "armour",
    "soak",
    "defense",
    "defence",
    "deflector",
    "clothing",
    "robes",
    "shield generator",
];

/// How the name of a weapon ends, singular.
const ARMS: [&str; 23] = [
    "blaster",
    "pistol",
    "rifle",
    "carbine",
    "grenade",
    "detonator",
    "saber",
    "sword",
    "knife",
    "blade",
    "dagger",
    "cannon",
    "launcher",
    "spear",
    "baton",
    "axe",
    "vibroax",
    "bowcaster",
    "crossbow",
    "shotgun",
    "thrower",
    "whip",
    "club",
];

/// What may stand between two things in one entry.
const JOINTS: [&str; 5] = [" and ", " & ", " plus ", " with ", " w/ "];

/// A full stop after a longer word ends a sentence. After "Hvy" or "Emerg" it does not.
const LONGEST_ABBREVIATION: usize = 5;

/// How many "stimpacks" are, when no number is given.
const SOME: i32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Stimpack,
    RepairPatch,
    Reload,
    Medical(MedicalKit),
    Armour { defence: Option<i32> },
    Weapon,
    Implant,
    Other,
}

struct Thing {
    name: String,
    count: Option<i32>,
    is: Use,
}

/// A character's gear, sorted by what it is for.
pub struct Kit(Vec<Thing>);

pub fn sort(gear: &[String], origin: &Origin, log: &mut Log) -> Kit {
    let entries = gear.iter().flat_map(|list| prose::split_outside(list, &[',', ';']));
    let mut all = entries.filter(|entry| !prose::is_none(entry)).flat_map(|it| things(it, origin));
    let things = all.by_ref().take(super::LIST_LIMIT).collect();
    if all.next().is_some() {
        log.dropped(format!("its gear past the first {} things", super::LIST_LIMIT));
    }
    Kit(things)
}

/// "Bowcaster and vibro-ax" is two things. "Flint and steel" is one, since neither is for a fight.
fn things(entry: &str, origin: &Origin) -> Vec<Thing> {
    let names = &entry[..entry.find(['(', '[', ':']).unwrap_or(entry.len())];
    let mut parts = JOINTS.iter().fold(sentences(names, origin), |parts, joint| {
        parts.into_iter().flat_map(|part| part.split(joint)).collect()
    });
    if parts.len() == 1 || origin.tables.weapon_named(names, origin.format).is_some() {
        return vec![thing(entry, origin)];
    }
    // What is said after the names is of the last, and "frag and stun grenades" share its noun.
    let last = parts.pop().unwrap_or_default();
    let (noun, last) = (last.trim().rsplit(' ').next(), &entry[names.len() - last.len()..]);
    let earlier = |part: &str| {
        let whole = thing(&format!("{} {}", part.trim(), noun.unwrap_or_default()), origin);
        let is_known = origin.tables.weapon_named(&whole.name, origin.format).is_some();
        let alone = thing(part.trim(), origin);
        if is_known && alone.is == Use::Other { whole } else { alone }
    };
    let mut things: Vec<_> = parts.into_iter().map(earlier).collect();
    let last = thing(last.trim(), origin);
    // The count in "Stimpack with injector x3" is the stimpack's.
    if let [only] = &mut things[..]
        && last.is == Use::Other
    {
        only.count = only.count.or(thing(entry, origin).count);
    }
    things.push(last);
    let is_of_use = |it: &Thing| !matches!(it.is, Use::Other | Use::Armour { .. });
    if things.iter().any(is_of_use) { things } else { vec![thing(entry, origin)] }
}

/// There is always one, and the last runs to the end of `text`.
fn sentences<'a>(text: &'a str, origin: &Origin) -> Vec<&'a str> {
    let (mut sentences, mut start, mut last_stop) = (Vec::new(), 0, 0);
    for (stop, mark) in text.match_indices(". ") {
        let piece = &text[std::mem::replace(&mut last_stop, stop + mark.len())..stop];
        let is_short = piece.rsplit(' ').next().is_some_and(|it| it.len() <= LONGEST_ABBREVIATION);
        if !is_short || thing(piece, origin).is != Use::Other {
            sentences.push(&text[std::mem::replace(&mut start, last_stop)..stop]);
        }
    }
    sentences.push(&text[start..]);
    sentences
}

fn thing(entry: &str, origin: &Origin) -> Thing {
    let entry = prose::after_word(entry, &["and", "or", "an", "a"]).unwrap_or(entry);
    let (count, rest) = prose::quantity(entry.trim_end_matches('.'));
    let name = rest.split(['(', '[', ':']).next().unwrap_or(rest).trim();
    let key = fold(name);
    let is = if let Some(supply) = supply(name, rest) {
        supply
    } else if super::body::implant(name).is_some() {
        Use::Implant
    } else if origin.tables.weapon_named(name, origin.format).is_some()
        || ARMS.iter().any(|ending| singular(&key).ends_with(ending))
    {
        Use::Weapon
    } else if prose::mentions(entry, &ARMOUR) {
        Use::Armour { defence: stated_defence(entry) }
    } else {
        Use::Other
    };
    let is_supply = matches!(is, Use::Stimpack | Use::RepairPatch | Use::Reload);
    let after_name = || prose::trailing_number(name).1.filter(|_| is != Use::Weapon);
    // No supply has a number for a name, so one before it counts even a singular: "4 Stimpack".
    let before_name = || name.split_once(' ')?.0.parse().ok().filter(|_| is_supply);
    Thing { name: super::name(name), count: count.or_else(after_name).or_else(before_name), is }
}

/// What a thing is for, if it is used up or used for healing. `entry` is all that is said of it.
fn supply(name: &str, entry: &str) -> Option<Use> {
    let key = fold(name);
    let has = |part: &str| key.contains(part);
    Some(if has("stimpa") || singular(&key) == "stim" {
        Use::Stimpack
    } else if has("repairpatch") || key == "erp" {
        Use::RepairPatch
    } else if has("reload") {
        Use::Reload
    } else if has("medpa") || has("medkit") || prose::mentions(entry, &["as medpa", "as a medpa"]) {
        Use::Medical(if has("emerg") { MedicalKit::Kit } else { MedicalKit::Medpac })
    } else {
        return None;
    })
}

/// How many there are of the gear called `name`, which matters only if it is used up.
pub fn quantity(name: &str, stored: SourceNode) -> Stated {
    if matches!(supply(name, name), None | Some(Use::Medical(_))) {
        stored.harmless();
    }
    stored.figure()
}

/// Whether the engine plays the piece of gear called `name`, and so the rules that come with it.
pub fn is_played(name: &str) -> bool {
    supply(name, name).is_some() || super::body::implant(name).is_some()
}

/// The defence in "(+2 soak, +1 defence)" or "Defense +1"; zero where only soak is stated.
fn stated_defence(entry: &str) -> Option<i32> {
    let number = |part: &str| part.split(' ').find_map(|word| Stated::parse(word).value());
    let parts = || entry.split([',', ';', ':', '(', ')', '[', ']', '.']);
    let stated = |word| parts().filter(|part| prose::mentions(part, &[word])).find_map(number);
    stated("defen").or_else(|| stated("soak").map(|_| 0))
}

impl Kit {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|thing| thing.name.as_str())
    }

    pub fn apply(
        &self,
        profile: &mut Profile,
        weapons: &mut Vec<WeaponDraft>,
        origin: &Origin,
        log: &mut Log,
    ) {
        profile.stimpacks = self.supply(Use::Stimpack, log);
        profile.repair_patches = self.supply(Use::RepairPatch, log);
        profile.reloads = self.supply(Use::Reload, log);
        let mut left_out = Vec::new();
        for thing in &self.0 {
            match thing.is {
                Use::Medical(kit) => profile.medical_kit = kit.max(profile.medical_kit),
                Use::Weapon => add_weapon(thing, weapons, origin, log),
                Use::Other if !thing.name.is_empty() => left_out.push(thing.name.as_str()),
                _ => {}
            }
        }
        if !left_out.is_empty() {
            log.harmless(NoteKind::Dropped, format!("other gear ({})", left_out.join(", ")));
        }
    }

    fn supply(&self, wanted: Use, log: &mut Log) -> u8 {
        let counts =
            self.0.iter().filter(|thing| thing.is == wanted).map(|thing| match thing.count {
                Some(count) => count,
                None if thing.name.ends_with('s') && wanted != Use::Reload => {
                    log.guessed(format!("\"{}\" means {SOME}", thing.name));
                    SOME
                }
                None => 1,
            });
        sum(counts).clamp(0, limits::SUPPLIES.into()) as u8
    }

    /// `basis`, with what the gear says of armour.
    pub fn defence_basis(&self, basis: DefenceBasis) -> DefenceBasis {
        let worn = self.0.iter().filter_map(|thing| match thing.is {
            Use::Armour { defence } => Some(defence),
            _ => None,
        });
        match (basis, worn.max()) {
            (DefenceBasis::Printed | DefenceBasis::ArmourUnknown, Some(stated)) => {
                stated.map_or(DefenceBasis::ArmourUnknown, DefenceBasis::Armour)
            }
            _ => basis,
        }
    }
}

/// Gear may count a weapon that is listed, or in a pasted block be the only mention of one.
fn add_weapon(thing: &Thing, weapons: &mut Vec<WeaponDraft>, origin: &Origin, log: &mut Log) {
    let key = singular(&fold(&thing.name));
    let count = thing.count.map_or(Stated::Missing, Stated::Number);
    match weapons.iter_mut().find(|weapon| singular(&fold(&weapon.name)) == key) {
        Some(listed) if listed.count.is_blank() => listed.count = count,
        Some(_) => {}
        None if origin.is_typed() => {
            weapons.push(WeaponDraft { count, ..WeaponDraft::named(&thing.name) })
        }
        None => log.dropped(format!("{}: among its gear, and not among its weapons", thing.name)),
    }
}
