//! One thing that a lineup can have: a profile on foot, or a vehicle with its crew.

use super::names;
use super::theme::Theme;
use crate::model::{Entry, Profile, Vehicle};
use crate::rules::{Characteristic, Kind, Skill};
use crate::scenario::Sourced;
use crate::text::same;

/// The largest craft that one pilot flies alone.
const STARFIGHTER: u8 = 3;
/// The largest that a fighter pilot would have the helm of.
const FREIGHTER: u8 = 4;
/// The abilities of creatures that do not leave the water.
const WATER: [&str; 2] = ["Aquatic Creature", "Creature of the Sea"];
/// The most snipers, heavy gunners or scouts of one kind.
const SPECIALISTS: u16 = 2;

/// What each thing that a game master would frown at adds to a unit's `oddness`.
mod odd {
    pub const UNPLAYED: u32 = 8;
    pub const BYSTANDER: u32 = 4;
    pub const NAMED: u32 = 3;
    pub const OUT_OF_ITS_JOB: u32 = 3;
    pub const IN_THE_WRONG_SEAT: u32 = 1;
    pub const OWNED: u32 = 2;
    pub const HEROIC: u32 = 2;
    pub const ON_THE_PARTYS_SIDE: u32 = 6;
}

/// A profile of the library, with what casting asks of it.
#[derive(Clone, Debug)]
pub struct Person {
    pub item: Sourced<Entry>,
    pub theme: Theme,
}

impl Person {
    pub fn new(item: Sourced<Entry>, origin: &str) -> Self {
        let profile = &item.it.profile;
        let mut theme = Theme::new(&profile.name, &profile.tags, origin);
        theme.is_beast |= theme.is_untagged() && looks_like_a_beast(profile);
        Self { item, theme }
    }

    pub fn profile(&self) -> &Profile {
        &self.item.it.profile
    }

    pub fn is_trained_in(&self, skill: Skill) -> bool {
        self.profile().skills.get(&skill).is_some_and(|&ranks| ranks > 0)
    }

    pub fn is_minion(&self) -> bool {
        self.profile().kind == Kind::Minion
    }

    pub fn leads(&self) -> bool {
        let name = &self.profile().name;
        !self.is_minion() && (self.theme.has_role(&["leader"]) || names::is_a_leader(name))
    }

    /// Whether it is one particular character.
    pub fn is_named(&self) -> bool {
        let Profile { name, tags, .. } = self.profile();
        let is_tagged = |start: &str| tags.iter().any(|tag| tag.to_lowercase().starts_with(start));
        let is_a_type = self.is_minion() || self.theme.is_beast || is_tagged("role:");
        tags.iter().any(|tag| same(tag, "role:named")) || !(is_a_type || names::is_a_type(name))
    }

    fn oddness(&self, party: &[Theme]) -> u32 {
        let name = &self.profile().name;
        let reasons = [
            (odd::UNPLAYED, !self.profile().unmodelled(&self.item.talents).is_empty()),
            (odd::BYSTANDER, self.theme.is_bystander() || names::is_a_bystander(name)),
            (odd::OWNED, names::is_owned(name)),
            (odd::NAMED, self.is_named()),
            (odd::HEROIC, self.theme.is_heroic()),
            (odd::ON_THE_PARTYS_SIDE, party.iter().any(|it| it.shares_a_faction(&self.theme))),
        ];
        reasons.into_iter().filter(|reason| reason.1).map(|reason| reason.0).sum()
    }
}

fn looks_like_a_beast(profile: &Profile) -> bool {
    profile.characteristic(Characteristic::Intellect) <= 1
        && profile.weapons.iter().all(|weapon| weapon.skill == Skill::Brawl)
        && profile.ranks_in("Droid") == 0
}

#[derive(Clone, Debug)]
pub struct Craft {
    pub item: Sourced<Vehicle>,
    pub theme: Theme,
}

impl Craft {
    pub fn new(item: Sourced<Vehicle>) -> Self {
        Self { theme: Theme::new(&item.it.name, &item.it.tags, ""), item }
    }

    /// Whether it has a helm and gunners, and not one pilot.
    pub fn is_large(&self) -> bool {
        self.item.it.silhouette > STARFIGHTER
    }
}

/// It refers to the people and the craft of a [`Pool`](super::pool::Pool) by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Of a vehicle, the pilot.
    pub person: usize,
    pub craft: Option<usize>,
    pub gunners: Option<usize>,
    /// The part that it can play. A large ship counts as a nemesis.
    pub kind: Kind,
    /// The most of it that one lineup may have, unless it is a minion.
    pub most: u16,
    pub is_beast: bool,
    /// How unlikely a game master is to field it: 0 for an ordinary adversary.
    pub oddness: u32,
}

impl Unit {
    /// `party` has the themes of the party and its vehicles.
    pub fn on_foot(place: usize, person: &Person, party: &[Theme]) -> Self {
        let Profile { name, kind, weapons, .. } = person.profile();
        let is_trained = weapons.iter().any(|weapon| person.is_trained_in(weapon.skill));
        let is_crew = person.theme.has_role(&["pilot", "crew"]) || names::is_crew(name);
        let swims = WATER.iter().any(|talent| person.profile().ranks_in(talent) > 0);
        let is_out_of_its_job = !is_trained || is_crew || swims;
        let kind = if *kind == Kind::Pc { Kind::Nemesis } else { *kind };
        let comes_in_twos = person.theme.is_beast || person.theme.has_role(&["guard"]);
        let most = match kind {
            _ if person.is_named() || person.leads() => 1,
            Kind::Rival if person.theme.has_role(&["heavy", "marksman", "scout"]) => SPECIALISTS,
            Kind::Rival => u16::MAX,
            _ => 1 + u16::from(comes_in_twos),
        };
        let oddness = person.oddness(party) + odd::OUT_OF_ITS_JOB * u32::from(is_out_of_its_job);
        let is_beast = person.theme.is_beast;
        Self { person: place, craft: None, gunners: None, kind, most, is_beast, oddness }
    }

    pub fn aboard(pilot: (usize, &Person), craft: (usize, &Craft), party: &[Theme]) -> Self {
        let on_foot = Self::on_foot(pilot.0, pilot.1, party);
        let (kind, most) = match craft.1.is_large() {
            true => (Kind::Nemesis, if pilot.1.is_named() { 1 } else { 2 }),
            false => (on_foot.kind, on_foot.most),
        };
        let is_a_pilot = pilot.1.theme.has_role(&["pilot"]);
        let is_in_place = match craft.1.item.it.silhouette {
            ..=STARFIGHTER => is_a_pilot,
            FREIGHTER => is_a_pilot || pilot.1.leads(),
            _ => pilot.1.leads(),
        };
        let oddness = pilot.1.oddness(party)
            + odd::IN_THE_WRONG_SEAT * u32::from(!is_in_place)
            + odd::UNPLAYED * u32::from(!craft.1.item.it.unmodelled().is_empty());
        Self { craft: Some(craft.0), kind, most, oddness, ..on_foot }
    }
}
