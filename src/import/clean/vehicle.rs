//! A vehicle's draft to its profile.

use std::sync::LazyLock;

use super::spelling::Spellings;
use super::{Origin, weapon};
use crate::import::draft::{VehicleDraft, WeaponDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::model::{Arc, Vehicle, Weapon, limits};
use crate::rules::Scale;
use crate::text::Word;

static ARCS: LazyLock<Spellings<Arc>> =
    LazyLock::new(|| Spellings::of_words(&[("forwards", Arc::Fore)]));

const PLANETARY: [&str; 12] = [
    "speeder",
    "walker",
    "terrain",
    "tank",
    "skiff",
    "swoop",
    "repulsor",
    "cloud car",
    "podracer",
    "submarine",
    "crawler",
    "land vehicle",
];

/// Words in a weapon's name that make it two mounts.
const TWO_MOUNTS: [&str; 3] = ["dorsal and ventral", "port and starboard", "forward and aft"];

pub fn vehicle(name: String, draft: VehicleDraft, origin: &Origin, log: &mut Log) -> Vehicle {
    let most_handling = limits::HANDLING as i8;
    let mut vehicle = Vehicle {
        silhouette: log.required("silhouette", &draft.silhouette, 0..=limits::SILHOUETTE),
        speed: log.required("speed", &draft.speed, 0..=limits::SPEED),
        handling: log.required("handling", &draft.handling, -most_handling..=most_handling),
        armor: log.required("armour", &draft.armour, 0..=limits::SOAK),
        hull: log.required("hull trauma threshold", &draft.hull, 0..=limits::THRESHOLD),
        system_strain: log.required(
            "system strain threshold",
            &draft.system_strain,
            0..=limits::THRESHOLD,
        ),
        defense: draft
            .defence
            .each_ref()
            .map(|zone| log.optional("defence", zone, 0..=limits::DEFENSE).unwrap_or(0)),
        planetary: is_planetary(&name, &draft, log),
        name,
        ..Vehicle::default()
    };
    for (what, threshold) in
        [("hull trauma", &mut vehicle.hull), ("system strain", &mut vehicle.system_strain)]
    {
        if *threshold == 0 {
            log.corrected(format!("its {what} threshold of 0 is raised to 1, the least there is"));
            *threshold = 1;
        }
    }
    let mounts = draft.weapons.into_iter().filter_map(|draft| mount(draft, origin, log));
    vehicle.weapons = mounts.collect();
    weapon::keep_within_limit(&mut vehicle.weapons, log);
    vehicle
}

fn is_planetary(name: &str, draft: &VehicleDraft, log: &mut Log) -> bool {
    if let Some(starship) = draft.starship {
        return !starship;
    }
    let planetary = prose::mentions(&format!("{name} {}", draft.class), &PLANETARY);
    if draft.class.is_empty() {
        let piloting = if planetary { "Planetary" } else { "Space" };
        log.guessed(format!("it is flown with Piloting ({piloting})"));
    }
    planetary
}

fn mount(mut draft: WeaponDraft, origin: &Origin, log: &mut Log) -> Option<Weapon> {
    let written = std::mem::take(&mut draft.arcs);
    // Guns that fire to port or to starboard never bear on one target together.
    let two = prose::mentions(&draft.name.replace('&', "and"), &TWO_MOUNTS)
        && !prose::mentions(&written, &[" or "]);
    if two && draft.count.is_blank() && prose::quantity(&draft.name).0.is_none() {
        draft.log.guessed(format!("{} is two mounts", draft.name));
        draft.count = Stated::Number(2);
    }
    let mut weapon = weapon::clean(draft, Scale::Planetary, origin, log)?;
    let words = written.split(|c: char| !c.is_alphabetic());
    let named: Vec<Arc> = words.filter_map(|word| ARCS.read(word, log)).collect();
    weapon.arcs = Arc::ALL.iter().copied().filter(|arc| named.contains(arc)).collect();
    if named.is_empty() && !written.is_empty() && !prose::mentions(&written, &["all", "any"]) {
        let written = prose::shorten(&written);
        log.guessed(format!("{}: \"{written}\" is read as every fire arc", weapon.name));
    }
    if weapon.arcs.len() == Arc::ALL.len() {
        weapon.arcs.clear();
    }
    Some(weapon)
}
