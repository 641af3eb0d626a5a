//! What vehicles and their crews must satisfy.

use super::{CheckedEncounter, Faults, entries, is_fielded, unique};
use crate::diagnostic::Problem;
use crate::model::{Damage, Scenario, Seat, Vehicle, crew, limits};
use crate::rules::{Ruleset, Scale};
use crate::scenario::path::KeyOwner;
use crate::text::{nearest, same};

pub fn vehicles(scenario: &Scenario, faults: &mut Faults) {
    let (listed, most) = (scenario.vehicles.len(), limits::VEHICLES);
    if listed > most {
        let message = format!("the scenario lists {listed} vehicles; the limit is {most}");
        return faults.add(KeyOwner::Vehicle(most), &[], Problem::new(message));
    }
    let owned = scenario.vehicles.iter().enumerate().map(|(at, it)| (KeyOwner::Vehicle(at), it));
    unique(owned.clone().map(|(owner, it)| (owner, it.name.clone())), "vehicles", faults);
    for (owner, it) in owned {
        vehicle(it, &mut |keys: &[&str], problem| faults.add(owner, keys, problem));
    }
    let planetary = scenario.encounters.iter().any(|it| it.scale == Scale::Planetary);
    if scenario.ruleset == Ruleset::Genesys && (listed > 0 || planetary) {
        let problem = Problem::new("Genesys has vehicle rules of its own, which are not played");
        let help = "take the vehicles out, or fly them under ruleset = \"star-wars\"";
        faults.add(KeyOwner::Scenario, &["ruleset"], problem.help(help));
    }
}

fn vehicle(vehicle: &Vehicle, fault: &mut impl FnMut(&[&str], Problem)) {
    let name = &vehicle.name;
    let starts = [
        ("start_speed", vehicle.start_speed.unwrap_or(0).into(), "speed", vehicle.speed.into()),
        ("start_hull_trauma", vehicle.start_hull_trauma, "hull", vehicle.hull),
        (
            "start_system_strain",
            vehicle.start_system_strain,
            "system_strain",
            vehicle.system_strain,
        ),
    ];
    for (key, start, limit, most) in starts.into_iter().filter(|it| it.1 > it.3) {
        let message = format!("\"{name}\" has a `{key}` of {start}, above its `{limit}` of {most}");
        fault(&[key], Problem::new(message));
    }
    entries::weapons(name, &vehicle.weapons, fault);
    for weapon in vehicle.weapons.iter().filter(|it| matches!(it.damage, Damage::PlusBrawn(_))) {
        let problem =
            Problem::new(format!("{name}'s \"{}\" cannot add Brawn to its damage", weapon.name));
        fault(&["weapons", &weapon.name, "damage"], problem.help("take the + off"));
    }
}

pub fn crews(fight: &CheckedEncounter<'_>, faults: &mut Faults) {
    let ships = || fight.scenario.vehicles.iter().map(|vehicle| vehicle.name.as_str());
    for &(owner, _, entry) in &fight.entries {
        let name = &entry.profile.name;
        match &entry.aboard {
            None if fight.encounter.scale == Scale::Planetary && is_fielded(entry) => {
                let problem = Problem::new(format!("\"{name}\" is on foot at planetary scale"));
                let help = "put it in a vehicle with `aboard`; for vehicles among people on foot, leave `scale` personal";
                faults.add(owner, &["name"], problem.help(help));
            }
            Some(ship) if !ships().any(|it| same(it, ship)) => {
                let help = match nearest(ship, ships()) {
                    Some(near) => format!("did you mean \"{near}\"?"),
                    None => format!("add a [[vehicles]] table with name = \"{ship}\""),
                };
                let message =
                    format!("\"{name}\" is aboard \"{ship}\", which is not among the vehicles");
                faults.add(owner, &["aboard"], Problem::new(message).help(help));
            }
            _ => {}
        }
    }
    if fight.scenario.vehicles.is_empty() {
        return;
    }
    let copies = |&(owner, _, entry): &(KeyOwner, _, &crate::model::Entry)| {
        entry.copies().into_iter().map(move |(name, _)| (owner, name))
    };
    let combatants: Vec<(KeyOwner, String)> = fight.entries.iter().flat_map(copies).collect();
    for craft in crew::craft(fight.scenario, fight.encounter) {
        let mut pilots =
            craft.crew.iter().filter(|it| it.1 == Seat::Pilot).map(|it| &combatants[it.0]);
        if let (Some((_, first)), Some((owner, second))) = (pilots.next(), pilots.next()) {
            let message =
                format!("\"{first}\" and \"{second}\" are both the pilot of \"{}\"", craft.name);
            let help = "give one another `seat`, or a [[vehicles]] table of their own";
            faults.add(*owner, &["seat"], Problem::new(message).help(help));
        }
    }
}
