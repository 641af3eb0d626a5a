//! Puts a cast into a scenario.

use super::cast::Cast;
use super::pool::Pool;
use super::unit::{Craft, Person, Unit};
use crate::model::{Entry, Scenario, Seat, Vehicle};
use crate::rules::Kind;
use crate::scenario::Sourced;
use crate::study::rank::Numbers;
use crate::text::same;

/// The most groups at the guns of one ship, each of which takes a turn.
const GUN_CREWS: u16 = 4;

/// One profile or vehicle of a lineup.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// As in its library.
    pub name: String,
    /// Of a vehicle, its pilot's.
    pub kind: Kind,
    /// For small craft flown by minions, the ships of a squadron and the squadrons.
    pub numbers: Numbers,
    /// The profiles of a vehicle's pilot, and of its gunners with their numbers.
    pub pilot: Option<String>,
    pub gunners: Option<(String, Numbers)>,
    /// The group at the helm of a large ship, if its pilots are minions.
    pub helm: Option<Numbers>,
    /// The file that it came from.
    pub source: String,
    /// What its entries are called in the scenario.
    pub entries: Vec<String>,
}

pub fn field(
    stage: &Scenario,
    pool: &Pool,
    cast: &Cast,
    numbers: &[Numbers],
) -> (Scenario, Vec<Part>) {
    let mut scenario = stage.clone();
    let parts = cast.units().zip(numbers).map(|(unit, &numbers)| {
        let person = pool.person(unit);
        let mut part = Part {
            name: pool.name(unit).into(),
            kind: person.profile().kind,
            numbers,
            pilot: None,
            gunners: None,
            helm: None,
            source: person.item.file.clone(),
            entries: Vec::new(),
        };
        match pool.craft_of(unit) {
            Some(craft) => crew(&mut scenario, &mut part, craft, unit, pool),
            None => part.entries.push(enter(&mut scenario, person, numbers, None)),
        }
        part
    });
    let parts = parts.collect();
    (scenario, parts)
}

/// Each pilot of a small craft flies one. A large one has a helm and groups at its guns.
fn crew(scenario: &mut Scenario, part: &mut Part, craft: &Craft, unit: &Unit, pool: &Pool) {
    let pilot = pool.person(unit);
    (part.pilot, part.source) = (Some(pilot.profile().name.clone()), craft.item.file.clone());
    if !craft.is_large() {
        let ship = launch(scenario, &craft.item);
        return part.entries.push(enter(scenario, pilot, part.numbers, Some((&ship, None))));
    }
    let Vehicle { silhouette, weapons, .. } = &craft.item.it;
    let size = if *silhouette > 4 { 3 } else { 2 };
    let mounts: u16 = weapons.iter().map(|weapon| u16::from(weapon.count)).sum();
    let at_guns = Numbers { size, count: mounts.clamp(1, GUN_CREWS) };
    let gunners = unit.gunners.map(|at| &pool.people[at]);
    // Without gunners, a group of minions would fly one ship each.
    part.helm = (pilot.is_minion() && gunners.is_some()).then_some(Numbers { size, count: 1 });
    for _ in 0..part.numbers.count {
        let ship = launch(scenario, &craft.item);
        let post = |seat| Some((ship.as_str(), Some(seat)));
        let helm = part.helm.unwrap_or(Numbers { size: 1, count: 1 });
        part.entries.push(enter(scenario, pilot, helm, post(Seat::Pilot)));
        part.entries.extend(gunners.map(|it| enter(scenario, it, at_guns, post(Seat::Gunner))));
    }
    part.gunners = gunners.map(|it| (it.profile().name.clone(), at_guns));
}

/// Adds an entry, and gives its name.
fn enter(
    scenario: &mut Scenario,
    person: &Person,
    Numbers { size, count }: Numbers,
    post: Option<(&str, Option<Seat>)>,
) -> String {
    let (mut item, (aboard, seat)) = (person.item.clone(), post.unzip());
    let remark = seat.flatten().map_or("enemy".into(), |seat| seat.to_string());
    let name = free_name(scenario, &item.it.profile.name, &remark);
    item.it.profile.name.clone_from(&name);
    let (aboard, seat) = (aboard.map(String::from), seat.flatten());
    let entry = Entry { size, count, aboard, seat, ..Entry::new(scenario.adopt(item).profile) };
    scenario.encounters[0].adversaries.push(entry);
    name
}

/// Adds a vehicle, undamaged, and gives its name.
fn launch(scenario: &mut Scenario, item: &Sourced<Vehicle>) -> String {
    let mut item = item.clone();
    let name = free_name(scenario, &item.it.name, "enemy");
    item.it.name.clone_from(&name);
    let it = scenario.adopt(item).undamaged();
    scenario.vehicles.push(Vehicle { start_speed: None, ..it });
    name
}

/// `name`, with a remark after it if someone has it already.
fn free_name(scenario: &Scenario, name: &str, remark: &str) -> String {
    let entries = scenario.entries(&scenario.encounters[0]).map(|(_, entry)| &entry.profile.name);
    let taken: Vec<&String> = entries.chain(scenario.vehicles.iter().map(|it| &it.name)).collect();
    let lettered = ('B'..='Z').map(|letter| format!("{name} ({remark} {letter})"));
    let mut names = [name.to_owned(), format!("{name} ({remark})")].into_iter().chain(lettered);
    names.find(|it| !taken.iter().any(|taken| same(taken, it))).unwrap_or_else(|| name.into())
}
