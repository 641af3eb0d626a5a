//! The catalogue's adversaries, parties and vehicles. Each list is read when it is first wanted.

use std::sync::OnceLock;

use super::library::read_stock;
use super::shelf::Shelf;
use crate::text::same;

/// The stock parties: one crew at three stages of its career.
pub const PARTIES: [&str; 3] = ["starting", "seasoned", "veteran"];

macro_rules! shelf {
    ($file:literal) => {{
        static SHELF: OnceLock<Shelf> = OnceLock::new();
        SHELF.get_or_init(|| {
            read_stock("the catalogue", include_str!(concat!("../catalogue/", $file)))
                .expect("the tests read every stock file")
        })
    }};
}

pub fn adversaries() -> &'static Shelf {
    shelf!("adversaries.toml")
}

pub fn vehicles() -> &'static Shelf {
    shelf!("vehicles.toml")
}

/// One of the [`PARTIES`].
pub fn party(name: &str) -> Option<&'static Shelf> {
    Some(match PARTIES.iter().position(|party| same(party, name))? {
        0 => shelf!("starting.toml"),
        1 => shelf!("seasoned.toml"),
        _ => shelf!("veteran.toml"),
    })
}

/// The name by which one member of a stock party can be taken alone: "Veteran Medic".
pub fn member_name(party: &str, member: &str) -> String {
    let party = party.trim();
    let (initial, rest) = party.split_at(party.ceil_char_boundary(1));
    format!("{}{rest} {member}", initial.to_uppercase())
}

/// Every stock party's members, each under its [`member_name`].
pub fn members() -> &'static Shelf {
    static SHELF: OnceLock<Shelf> = OnceLock::new();
    SHELF.get_or_init(|| {
        let mut shelf = Shelf::default();
        for name in PARTIES {
            for mut member in party(name).into_iter().flat_map(|party| party.entries.clone()) {
                member.it.profile.name = member_name(name, &member.it.profile.name);
                shelf.entries.push(member);
            }
        }
        shelf
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Scenario;

    fn assert_clean(scenario: &str) {
        let read = Scenario::from_toml(scenario).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!((read.unmodelled(), read.notes()), (vec![], vec![]), "{scenario}");
        assert_eq!(Scenario::from_toml(&read.to_toml()), Ok(read));
    }

    #[test]
    fn every_stock_adversary_meets_every_party_with_nothing_left_out() {
        assert!(adversaries().entries.len() >= 25);
        for (item, party) in adversaries().entries.iter().zip(PARTIES.iter().cycle()) {
            let name = &item.it.profile.name;
            assert!(!item.description.is_empty(), "{name}");
            assert_clean(&format!("range = 'short'\nparty = '{party}'\nadversaries = ['{name}']"));
        }
    }

    #[test]
    fn every_stock_vehicle_can_be_crewed() {
        assert!(vehicles().vehicles.len() >= 12);
        for name in vehicles().vehicles.iter().map(|item| &item.it.name) {
            assert_clean(&format!(
                "range = 'short'\nparty = 'starting'\nvehicles = ['{name}']\n\
                 adversaries = [{{ name = 'TIE ace', aboard = '{name}' }}]"
            ));
        }
    }
}
