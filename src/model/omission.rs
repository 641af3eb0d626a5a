//! What a scenario holds and the engine does not play, and whether it could change this fight.

use std::collections::BTreeSet;

use super::{Air, Arrival, Encounter, Entry, Profile, Scenario, Terrain, Vehicle, Water, Weapon};
use crate::rules::talent::unplayed::{Bearing, Need, bearing};
use crate::rules::talent::{self, Definition, Standing, Trait, Who, genesys};
use crate::rules::{Quality, Ruleset, Side, Skill, spelling};
use crate::text::same;

const MAGIC_SKILLS: [Skill; 5] =
    [Skill::Arcana, Skill::Divine, Skill::Primal, Skill::Runes, Skill::Verse];

/// A talent, ability, quality or weapon that is not played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Omission {
    /// The entry or vehicle that has it.
    pub owner: String,
    pub name: String,
    pub weight: Weight,
    /// The known name that it is a misspelling of.
    pub meant: Option<String>,
}

/// Whether an [`Omission`] could change the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    /// It could, and playing it would probably help this side.
    Favours(Side),
    /// Its owner takes no part.
    Absent,
    /// The fight lacks this.
    Lacks(Need),
}

impl Omission {
    /// The names among `omissions`, each once, in order.
    pub fn names(omissions: &[Self]) -> Vec<String> {
        let names: BTreeSet<&String> = omissions.iter().map(|it| &it.name).collect();
        names.into_iter().cloned().collect()
    }

    /// Whether any of `omissions` could change the fight.
    pub fn any_matters(omissions: &[Self]) -> bool {
        omissions.iter().any(|omission| omission.favours().is_some())
    }

    /// What is said in place of "not played", if it is a misspelling.
    pub fn suggestion(&self) -> Option<String> {
        self.meant.as_ref().map(|meant| spelling::suggestion(&self.name, meant))
    }

    /// The side that playing it would probably help, if it could change the fight.
    pub fn favours(&self) -> Option<Side> {
        match self.weight {
            Weight::Favours(side) => Some(side),
            Weight::Absent | Weight::Lacks(_) => None,
        }
    }
}

impl Scenario {
    /// Talents, abilities, qualities and weapons that might matter and that are not played.
    pub fn unmodelled(&self) -> Vec<String> {
        Omission::names(&self.omissions())
    }

    /// Whether any of what is [`unmodelled`](Self::unmodelled) could change this fight, as a
    /// pilot's talents on foot could not. Its figures are then not to be taken at their word.
    pub fn is_provisional(&self) -> bool {
        Omission::any_matters(&self.omissions())
    }

    /// All that is not played: the party's, the adversaries', then the vehicles'.
    pub(crate) fn omissions(&self) -> Vec<Omission> {
        let fights: Vec<Participants<'_>> =
            (0..self.encounters.len()).map(|at| Participants::new(self, at)).collect();
        let party = self.party.iter().map(|entry| (Side::Party, entry, &fights[..]));
        let adversaries = self.encounters.iter().zip(fights.chunks(1)).flat_map(|(it, fight)| {
            it.adversaries.iter().map(move |entry| (Side::Adversaries, entry, fight))
        });
        let mut omissions = Vec::new();
        let omission = |owner: &str, name: &str, weight| {
            let meant = spelling::meant_name(name, &self.talents).map(Into::into);
            Omission { owner: owner.into(), name: name.into(), weight, meant }
        };
        for (side, entry, fights) in party.chain(adversaries) {
            let fights: Vec<_> =
                fights.iter().filter(|it| takes_part(entry, it.encounter)).collect();
            for (name, bearing) in self.unplayed(&entry.profile) {
                let weight = match bearing.need {
                    _ if fights.is_empty() => Weight::Absent,
                    Some(need) if !fights.iter().any(|it| it.has(need, side, entry)) => {
                        Weight::Lacks(need)
                    }
                    _ if bearing.is_weakness => Weight::Favours(side.other()),
                    _ => Weight::Favours(side),
                };
                omissions.push(omission(&entry.profile.name, &name, weight));
            }
        }
        for vehicle in &self.vehicles {
            let crews = fights.iter().flat_map(|fight| {
                fight.present.iter().filter(|it| fight.is_aboard(it.0, it.1, vehicle))
            });
            let sides = Side::BOTH.into_iter().filter(|&side| crews.clone().any(|it| it.0 == side));
            let mut weights: Vec<Weight> = sides.map(Weight::Favours).collect();
            if weights.is_empty() {
                weights.push(Weight::Absent);
            }
            for name in vehicle.unmodelled() {
                omissions.extend(weights.iter().map(|&it| omission(&vehicle.name, &name, it)));
            }
        }
        omissions
    }

    /// What a profile has that is not played, by name.
    fn unplayed(&self, profile: &Profile) -> Vec<(String, Bearing)> {
        let on_foot = Bearing { need: Some(Need::OnFoot), is_weakness: false };
        let mut names = Vec::new();
        for name in profile.talents.iter().map(|it| &it.name) {
            let is_genesys =
                self.ruleset == Ruleset::Genesys && !genesys::is_defined(name, &self.talents);
            let meant = is_genesys.then(|| genesys::namesake(name)).flatten();
            let meant = meant.as_ref().unwrap_or(name);
            if talent::standing(meant, &self.talents) == Standing::Unmodelled {
                names.push((meant.clone(), bearing(meant)));
            }
            let is_slow = |weapon: &Weapon| weapon.rating(Quality::Prepare) > 1;
            if is_genesys && same(name, "Quick Draw") && profile.weapons.iter().any(is_slow) {
                names.push(("Quick Draw's shorter Prepare".into(), on_foot));
            }
        }
        for weapon in &profile.weapons {
            names.extend(weapon.unmodelled().map(|quality| (quality, on_foot)));
        }
        for name in &profile.unresolved {
            let is_on = |weapon: &Weapon| {
                name.strip_prefix(&weapon.name).is_some_and(|rest| rest.starts_with(['\'', ':']))
            };
            let is_weapons = profile.weapons.iter().any(is_on);
            names.push((name.clone(), if is_weapons { on_foot } else { bearing(name) }));
        }
        // A caster's spells may have been written as weapons, or named as unresolved.
        let has_spells = |skill| profile.weapons.iter().any(|weapon| weapon.skill == skill);
        for skill in MAGIC_SKILLS.into_iter().filter(|_| profile.unresolved.is_empty()) {
            if profile.skills.get(&skill).is_some_and(|&rank| rank > 0) && !has_spells(skill) {
                names.push((format!("{skill} spells"), Bearing::default()));
            }
        }
        names.sort_by(|a, b| a.0.cmp(&b.0));
        names.dedup_by(|a, b| a.0 == b.0);
        names
    }
}

fn takes_part(entry: &Entry, encounter: &Encounter) -> bool {
    let is_late = matches!(entry.arrives, Arrival::Round(round) if round > encounter.max_rounds);
    (entry.count > 0 || !entry.split.is_empty()) && !is_late
}

/// One encounter, with those who take part in it.
struct Participants<'a> {
    scenario: &'a Scenario,
    encounter: &'a Encounter,
    is_last: bool,
    present: Vec<(Side, &'a Entry)>,
}

impl<'a> Participants<'a> {
    fn new(scenario: &'a Scenario, at: usize) -> Self {
        let encounter = &scenario.encounters[at];
        let present = scenario.entries(encounter).filter(|it| takes_part(it.1, encounter));
        let is_last = at + 1 == scenario.encounters.len();
        Self { scenario, encounter, is_last, present: present.collect() }
    }

    fn is_aboard(&self, side: Side, entry: &Entry, vehicle: &Vehicle) -> bool {
        self.encounter.vehicle_of(side, entry).is_some_and(|name| same(name, &vehicle.name))
    }

    /// Whether it has what a talent of `owner`, who is on `side`, needs.
    fn has(&self, need: Need, side: Side, owner: &Entry) -> bool {
        let on = |side| self.present.iter().filter(move |it| it.0 == side).map(|it| it.1);
        let gives = |entry, gain| self.talents(entry).any(|it| it.gives.contains_key(&gain));
        let ship =
            self.scenario.vehicles.iter().find(|vehicle| self.is_aboard(side, owner, vehicle));
        let mut weapons = ship.map_or(&owner.profile.weapons, |ship| &ship.weapons).iter();
        let ground = &self.encounter.environment;
        match need {
            Need::OnFoot => ship.is_none(),
            Need::Lightsaber => weapons.any(|weapon| weapon.skill == Skill::Lightsaber),
            Need::Aboard => ship.is_some(),
            Need::EnemyVehicle => on(side.other())
                .any(|enemy| self.encounter.vehicle_of(side.other(), enemy).is_some()),
            Need::Blast => weapons.any(|weapon| weapon.rating(Quality::Blast) > 0),
            Need::Ally => on(side).flat_map(Entry::copies).nth(1).is_some(),
            Need::FriendlyDroid => on(side).any(|friend| gives(friend, Trait::Droid.into())),
            Need::EnemyForceUser => on(side.other()).any(|enemy| {
                let is_power = |it: &Definition| it.name.starts_with("Force Power");
                gives(enemy, Trait::ForceRating.into()) || self.talents(enemy).any(is_power)
            }),
            Need::Coercion => self.present.iter().flat_map(|it| self.talents(it.1)).any(|it| {
                it.check.iter().chain(&it.resist).any(|check| check.skill == Skill::Coercion)
            }),
            Need::Concealment => ground.concealment > 0,
            Need::Hazards => {
                ground.terrain != Terrain::Open
                    || ground.water != Water::None
                    || ground.air != Air::Breathable
                    || ground.ledge.is_some()
                    || ground.gravity != 0
                    || ground.fire > 0
            }
            Need::Poison => {
                let is_poison =
                    |it: &Definition| matches!(it.who, Who::LivingOpponent | Who::Living);
                // What cannot be drugged cannot take a stimpack either.
                ground.air != Air::Breathable
                    || ground.water != Water::None
                    || on(side).any(|friend| friend.profile.stimpacks > 0)
                    || on(side.other()).any(|enemy| self.talents(enemy).any(is_poison))
            }
            Need::LaterEncounter => side == Side::Party && !self.is_last,
            Need::OrdersToFlee => [&owner.play, &self.scenario.play[side]].iter().any(|play| {
                play.flee_at_wounds.or(play.flee_at_losses).is_some() || play.flee_without.is_some()
            }),
        }
    }

    /// The effects of an entry's played talents.
    fn talents(&self, entry: &'a Entry) -> impl Iterator<Item = &'a Definition> + use<'a> {
        let own = &self.scenario.talents;
        let found = entry.profile.talents.iter().filter_map(|it| talent::lookup(&it.name, own));
        found.flat_map(|(effects, _)| effects)
    }
}
