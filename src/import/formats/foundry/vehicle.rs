//! Starships and other vehicles.

use super::item::{Holder, Item};
use super::totals::SheetTotals;
use super::{body, weapon};
use crate::import::draft::VehicleDraft;
use crate::import::log::Log;
use crate::import::mods;
use crate::import::source::SourceNode;

pub fn vehicle<'a>(
    actor: SourceNode<'a>,
    mut items: Vec<Item<'a>>,
    holder: &Holder,
    log: &mut Log,
) -> VehicleDraft {
    items.insert(0, Item::of_actor(actor, holder, log));
    let stats = body(actor).get("stats");
    let mut vehicle = VehicleDraft {
        silhouette: stats.at("silhouette.value").figure(),
        speed: stats.at("speed.max").figure(),
        handling: stats.at("handling.value").figure(),
        armour: stats.at("armour.value").figure(),
        hull: stats.at("hullTrauma.max").figure(),
        system_strain: stats.at("systemStrain.max").figure(),
        defence: ["fore", "aft", "port", "starboard"]
            .map(|zone| stats.get("shields").get(zone).figure()),
        starship: body(actor).get("spaceShip").flag(),
        ..VehicleDraft::default()
    };
    let totals = SheetTotals::apply(&mut vehicle, &items, holder, log);
    totals.compare(&mut vehicle, log);
    let mut attachments = totals.others;
    for item in &mut items {
        if item.is(&super::item::WEAPONS) {
            vehicle.weapons.push(weapon::weapon(item, None));
        }
        attachments.append(&mut item.attachments);
    }
    mods::equip(&mut vehicle, attachments, mods::Totals::ToAdd, log);
    if vehicle.silhouette.or_zero() >= 5 && !vehicle.weapons.is_empty() {
        log.guessed(
            "each weapon is as many mounts as its quantity says; Foundry often loses battery sizes",
        );
    }
    note_state(actor, log);
    vehicle
}

/// A profile is a vehicle that is undamaged and has no one aboard.
fn note_state(actor: SourceNode, log: &mut Log) {
    for (track, what) in [("hullTrauma", "hull trauma"), ("systemStrain", "system strain")] {
        if let Some(taken @ 1..) = body(actor).get("stats").get(track).get("value").number() {
            log.dropped(format!("the {taken} {what} it has suffered; it starts undamaged"));
        }
    }
    let crew = actor.at("flags.starwarsffg.crew");
    let names: Vec<_> =
        crew.items().take(20).map(|member| member.get("actor_name").text()).collect();
    if !names.is_empty() {
        log.dropped(format!("its crew ({}); import them and put them `aboard`", names.join(", ")));
        crew.reported();
    }
}
