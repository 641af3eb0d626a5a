//! GenesysRef's books. Their adversaries have the shape that sw-adversaries gives its own.

use super::{FormatReader, no_tables, stat_block, sw_adversaries};
use crate::import::audit;
use crate::import::draft::{Draft, VehicleDraft, WeaponDraft};
use crate::import::log::Log;
use crate::import::record::Format;
use crate::import::source::{Source, SourceNode};
use crate::import::tables::Tables;

pub const READER: FormatReader =
    FormatReader { format: Format::GenesysRef, recognises, learn: no_tables, drafts };

fn recognises(source: &Source) -> bool {
    source.records().any(|book| book.has("_meta") || book.get("adversary").is_list())
}

fn drafts(source: &Source, _: &Tables) -> Vec<Draft> {
    let all = |key| source.records().flat_map(move |book| book.get(key).items());
    let adversaries =
        (1..).zip(all("adversary")).map(|(n, record)| sw_adversaries::profile(n, record));
    let vehicles = all("vehicle").map(|record| audit::record(record, &audit::SITES, vehicle));
    adversaries.chain(vehicles).collect()
}

fn vehicle(record: SourceNode) -> Draft {
    let mut log = Log::default();
    log.unresolved(
        "Genesys vehicle rules",
        "it flies by those of Star Wars, with its one defence in every zone",
    );
    let vehicle = VehicleDraft {
        silhouette: record.get("silhouette").figure(),
        speed: record.get("maxSpeed").figure(),
        handling: record.get("handling").figure(),
        armour: record.get("armor").figure(),
        hull: record.get("htt").figure(),
        system_strain: record.get("sst").figure(),
        defence: std::array::from_fn(|_| record.get("defense").figure()),
        weapons: record.get("weapons").items().map(mount).collect(),
        starship: record
            .get("controlSkill")
            .name()
            .eq_ignore_ascii_case("Driving")
            .then_some(false),
        class: String::new(),
    };
    Draft::new(record.name(), vehicle, log).tagged(sw_adversaries::tags(record))
}

/// A vehicle's weapon may have its numbers in prose.
fn mount(weapon: SourceNode) -> WeaponDraft {
    if weapon.has("damage") {
        return sw_adversaries::weapon(weapon);
    }
    stat_block::weapon(&weapon.name(), &without_markup(&weapon.get("description").text()))
}

/// "{@quality Pierce|Pierce 4|crb}" is shown as "Pierce 4", and "{@quality Sunder||crb}" as "Sunder".
fn without_markup(text: &str) -> String {
    let mut pieces = text.split("{@");
    let mut plain = pieces.next().unwrap_or("").to_owned();
    for (tag, after) in pieces.map(|piece| piece.split_once('}').unwrap_or(("", piece))) {
        let parts = tag.split_once(' ').map_or("", |(_, parts)| parts).split('|');
        plain.push_str(parts.take(2).filter(|part| !part.is_empty()).last().unwrap_or(""));
        plain.push_str(after);
    }
    plain
}
