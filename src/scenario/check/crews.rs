//! What vehicles and their crews must satisfy.

use super::{CheckedEncounter, Faults, entries, is_fielded, unique};
use crate::diagnostic::Problem;
use crate::model::{Damage, Scenario, Seat, Vehicle, crew, limits};
use crate::rules::{Ruleset, Scale, Side};
use crate::scenario::path::KeyOwner;
use crate::text::{Word, nearest, same};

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
    members(fight, faults);
    for &(owner, side, entry) in &fight.entries {
        let (name, aboard) = (&entry.profile.name, fight.encounter.vehicle_of(side, entry));
        let is_own = aboard == entry.aboard.as_deref();
        let owner = if is_own { owner } else { KeyOwner::Encounter(fight.at) };
        match aboard {
            None if fight.encounter.scale == Scale::Planetary && is_fielded(entry) => {
                let problem = Problem::new(format!("\"{name}\" is on foot at planetary scale"));
                let help = "put it in a vehicle with `aboard`; for vehicles among people on foot, leave `scale` personal";
                faults.add(owner, &[if is_own { "name" } else { "aboard" }], problem.help(help));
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
            let help = "give one another `seat` (`seats`, in an encounter), or a [[vehicles]] table of their own";
            faults.add(*owner, &["seat"], Problem::new(message).help(help));
        }
    }
}

/// An encounter's `aboard` and `seats` must name the party's members, and seat only those aboard.
fn members(fight: &CheckedEncounter<'_>, faults: &mut Faults) {
    let (owner, encounter) = (KeyOwner::Encounter(fight.at), fight.encounter);
    let party = fight.side(Side::Party);
    let aboard = encounter.aboard.0.iter().map(|it| ("aboard", &it.0, false));
    let seats = encounter.seats.0.iter().map(|it| ("seats", &it.0, it.1.is_some()));
    for (key, name, sits) in aboard.chain(seats).filter(|it| !same(it.1, Side::Party.name())) {
        let names = party.iter().map(|entry| entry.profile.name.as_str());
        let problem = match party.iter().find(|entry| same(&entry.profile.name, name)) {
            None => Problem::new(format!("`{key}` names \"{name}\", who is no entry of the party"))
                .help(match nearest(name, names.clone()) {
                    Some(near) => format!("did you mean \"{near}\"?"),
                    None => format!("they are: {}", names.collect::<Vec<_>>().join(", ")),
                }),
            Some(entry)
                if sits && fight.scenario.boarded().all(|it| !std::ptr::eq(it.0, *entry)) =>
            {
                Problem::new(format!("\"{name}\" has a seat but no vehicle"))
                    .help("name the vehicle with `aboard`")
            }
            Some(_) => continue,
        };
        faults.add(owner, &[key, name], problem);
    }
}

/// Damage is carried from one encounter to the next, so it must be clear which ship is which.
pub fn same_ships_all_day(scenario: &Scenario, faults: &mut Faults) {
    let all: Vec<_> = scenario.encounters.iter().map(|it| crew::craft(scenario, it)).collect();
    for (listed, vehicle) in scenario.vehicles.iter().enumerate() {
        let ships_of_party = |craft: &Vec<crew::Craft<'_>>| {
            let mut fielded = craft.iter().filter(|it| it.listed == listed).peekable();
            fielded.peek()?;
            Some(fielded.filter(|it| it.side == Side::Party).map(|it| it.ships).collect::<Vec<_>>())
        };
        let mut uses =
            all.iter().enumerate().filter_map(|(at, it)| Some((at, ships_of_party(it)?)));
        let Some((first, ships)) = uses.next() else { continue };
        if let Some((at, _)) = uses.find(|it| it.1 != ships) {
            let [first, other] = [first, at].map(|at| &scenario.encounters[at].name);
            let message = format!(
                "the party does not fly the same number of \"{}\" in \"{first}\" and in \"{other}\"",
                vehicle.name
            );
            let help = "give each ship a [[vehicles]] table and a name of its own, so that its damage can be carried over";
            faults.add(KeyOwner::Encounter(at), &["aboard"], Problem::new(message).help(help));
        }
    }
}
