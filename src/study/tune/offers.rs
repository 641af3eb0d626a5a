//! The changes that a game master would make to an encounter.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::change::{Aspect, Change, Way};
use crate::model::crew::Craft;
use crate::model::{Arrival, Damage, Encounter, Entry, Scenario, Vehicle, Weapon};
use crate::rules::{Kind, RangeBand, Scale, Side, Skill};
use crate::scenario::{entry_inline, vehicle_inline};
use crate::study::groups::{even_split, fielding, written};
use crate::study::owner::Owner;
use crate::study::role::{Cast, Role};
use crate::study::setting::{PathValue, path};
use crate::text::{Word, same};

/// The sizes of changes, where one minion or one group more or fewer counts 1.
const ANY_CHANGE: u32 = 2;
const RIVAL: u32 = 4;
const LEAVING_OUT: u32 = 5;
const SECOND_TURN: u32 = 5;
const NEW_ENTRY: u32 = 5;
const NEW_VEHICLE: u32 = 12;
const RANGE_BAND: u32 = 3;
const PROFILE_STEP: u32 = 2;

/// A group's skill rises no further past this many members.
const LARGEST_GROUP: u16 = 6;
/// Groups that are joined may be a little larger.
const LARGEST_JOINED: u16 = 8;
/// Of one entry, or else two more than were written.
const MOST_GROUPS: u16 = 4;
const LARGEST_GUN_CREW: u16 = 5;
const MOST_RANKS: i32 = 5;
const MOST_ADVERSARY: i32 = 3;

/// All that may change in some encounters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offers {
    pub aspects: Vec<Aspect>,
    /// Named or leading, and so never copied.
    pub characters: Vec<String>,
    /// The vehicles whose crews are held to their seats and guns.
    pub crewed: Vec<String>,
}

impl Offers {
    /// For the encounter at the place `only`, or else for them all.
    pub fn new(scenario: &Scenario, only: Option<usize>) -> Self {
        let mut offers = Self::default();
        for (at, encounter) in scenario.encounters.iter().enumerate() {
            if only.is_none_or(|only| only == at) {
                let cast = Cast::new(scenario, encounter);
                offers.add(&Scene { scenario, encounter, cast, is_alone: only.is_some() });
            }
        }
        offers.aspects.retain(|aspect| !aspect.changes.is_empty());
        offers
    }

    fn add(&mut self, scene: &Scene) {
        let cast = &scene.cast;
        for entry in cast.adversaries() {
            self.aspects.extend([scene.numbers(entry), scene.second_turn(entry)]);
            self.characters.extend(cast.is_character(entry).then(|| entry.profile.name.clone()));
        }
        for craft in cast.shared_craft().filter(|craft| craft.side == Side::Adversaries) {
            self.aspects.extend(scene.second_vehicle(craft));
            self.crewed.push(craft.name.clone());
        }
        self.aspects.extend(scene.escort().into_iter().chain(scene.head_start()));
        self.aspects.extend(cast.leader().into_iter().flat_map(|leader| scene.profile(leader)));
    }
}

struct Scene<'a> {
    scenario: &'a Scenario,
    encounter: &'a Encounter,
    cast: Cast<'a>,
    /// Whether no other encounter is tuned with it.
    is_alone: bool,
}

/// How far an entry's minions may grow.
#[derive(Clone, Copy)]
struct Room {
    groups: u16,
    size: u16,
    /// The size of a group where there are fewer groups than before.
    joined: u16,
}

impl Scene<'_> {
    fn others(&self) -> impl Iterator<Item = &Encounter> {
        self.scenario.encounters.iter().filter(|other| !std::ptr::eq(*other, self.encounter))
    }

    /// The path of a key of this encounter alone.
    fn here(&self, steps: &[&str]) -> String {
        let is_one_of_several = self.others().next().is_some() && !self.encounter.name.is_empty();
        path(&[is_one_of_several.then_some(&*self.encounter.name).as_slice(), steps].concat())
    }

    /// The start of the paths of `entry`, and what to call it, where a day may have it twice.
    fn naming(&self, entry: &Entry) -> (String, String) {
        let owner = Owner::new(self.scenario, self.encounter, &entry.profile.name);
        (owner.path(&[]), if self.is_alone { owner.name.into() } else { owner.to_string() })
    }

    /// Where a whole day is tuned, `what` with the name of this encounter.
    fn placed(&self, what: &str) -> String {
        match self.others().next().filter(|_| !self.is_alone) {
            Some(_) => format!("{what} ({})", self.encounter.name),
            None => what.into(),
        }
    }

    fn numbers(&self, entry: &Entry) -> Aspect {
        let ((owner, name), sizes) = (self.naming(entry), entry.sizes());
        let (groups, role) = (sizes.len() as u16, self.cast.role(entry));
        let room = match role {
            Role::RankAndFile => Some(Room {
                groups: MOST_GROUPS.max(groups + 2),
                size: LARGEST_GROUP,
                joined: LARGEST_JOINED,
            }),
            Role::Gunners { mounts, is_small_craft } if !self.cast.is_character(entry) => {
                let size = if is_small_craft { 1 } else { LARGEST_GUN_CREW };
                Some(Room { groups: mounts.max(groups), size, joined: size })
            }
            Role::Gunners { .. } | Role::Crew { .. } | Role::Character => None,
        };
        let is_minion = entry.profile.kind == Kind::Minion;
        let mut changes = match room {
            Some(room) if is_minion => regroupings(&owner, &name, &sizes, room),
            Some(room) => recounts(&owner, &name, groups, room.groups.min(groups + 2)),
            None => Vec::new(),
        };
        // A nemesis is the point of its fight, and a vehicle needs its crew.
        if matches!(role, Role::RankAndFile | Role::Character)
            && matches!(entry.profile.kind, Kind::Minion | Kind::Rival)
            && self.cast.adversaries().nth(1).is_some()
            && !self.cast.is_singled_out(&entry.profile.name)
        {
            let gone = if is_minion { heads(&sizes) + groups } else { groups * RIVAL as u16 };
            changes.push(Change {
                way: Way::Easier,
                size: ANY_CHANGE + LEAVING_OUT + u32::from(gone),
                shown: "left out".into(),
                words: format!("leave out {name}"),
                settings: vec![PathValue::new(format!("{owner}.count"), 0)],
            });
        }
        let now = if is_minion { written(&sizes) } else { groups.to_string() };
        Aspect { title: name, now, rewrites_profile: false, changes }
    }

    fn second_turn(&self, entry: &Entry) -> Aspect {
        let ((owner, name), has_one) = (self.naming(entry), entry.second_turn);
        let turns = |has_second| if has_second { "2" } else { "1" }.to_owned();
        let change = Change {
            way: Way::between(has_one, !has_one),
            size: ANY_CHANGE + SECOND_TURN,
            shown: turns(!has_one),
            words: match has_one {
                true => format!("take away the second turn of {name}"),
                false => format!("give {name} a second turn each round"),
            },
            settings: vec![PathValue::new(format!("{owner}.second_turn"), !has_one)],
        };
        let may_change = has_one || entry.profile.kind == Kind::Nemesis && entry.count == 1;
        let changes = may_change.then_some(change).into_iter().collect();
        let title = format!("{name} turns");
        Aspect { title, now: turns(has_one), rewrites_profile: false, changes }
    }

    /// Another like `craft` with a crew of its own, from the start or as a reinforcement.
    fn second_vehicle(&self, craft: &Craft) -> Option<Aspect> {
        let (crew, second) = (self.cast.crew(craft), |name: &str| format!("Second {name}"));
        if crew.iter().any(|it| self.cast.is_character(it) || it.arrives != Arrival::AtStart) {
            return None;
        }
        let vehicle = Vehicle { name: second(&craft.name), ..craft.vehicle.clone().undamaged() };
        let listed = PathValue::new(path(&["vehicles", &vehicle.name]), vehicle_inline(&vehicle));
        let change = |round: u8| {
            let copy = |entry: &&Entry| {
                let mut copy = entry.fresh_copy(second(&entry.profile.name));
                copy.aboard = Some(vehicle.name.clone());
                copy.arrives = if round == 1 { Arrival::AtStart } else { Arrival::Round(round) };
                self.adding(&copy)
            };
            let (shown, when) = match round {
                1 => ("at the start".into(), String::new()),
                _ => (format!("in round {round}"), format!(", arriving in round {round}")),
            };
            Change {
                way: Way::Harder,
                size: ANY_CHANGE + NEW_VEHICLE,
                shown,
                words: format!("add a second {} with its own crew{when}", self.placed(&craft.name)),
                settings: [listed.clone()].into_iter().chain(crew.iter().map(copy)).collect(),
            }
        };
        let (title, changes) = (self.placed(&vehicle.name), (1..=4).map(change).collect());
        Some(Aspect { title, now: "none".into(), rewrites_profile: false, changes })
    }

    /// Minions on foot for a fight that has none. They are taken from the scenario, so that they
    /// belong in it: from another of its encounters, or else from a vehicle's crew.
    fn escort(&self) -> Option<Aspect> {
        const NAME: &str = "Escort";
        let is_minion = |entry: &&Entry| entry.profile.kind == Kind::Minion;
        let is_on_foot = |entry: &&Entry| entry.aboard.is_none();
        let everyone = || self.scenario.entries(self.encounter).map(|(_, entry)| entry);
        // Minions who were left out on purpose are not brought back under another name.
        if self.encounter.scale != Scale::Personal
            || self.encounter.adversaries.iter().filter(is_minion).any(|it| is_on_foot(&it))
            || everyone().any(|entry| same(&entry.profile.name, NAME))
        {
            return None;
        }
        let elsewhere = self.others().flat_map(|it| &it.adversaries).filter(is_on_foot);
        let mut armed = elsewhere.chain(self.cast.adversaries()).filter(is_minion);
        let model = armed.find(|it| !it.profile.weapons.is_empty() && !it.sizes().is_empty())?;
        let change = |(count, size): (u16, u16)| {
            let mut escort = Entry { count, size, ..Entry::new(model.profile.clone()) };
            escort.profile.name = NAME.into();
            let (sizes, like) = (escort.sizes(), &model.profile.name);
            let whom = format!("{} of {}", self.placed("an escort"), counted(&sizes));
            Change {
                way: Way::Harder,
                size: ANY_CHANGE + NEW_ENTRY + u32::from(heads(&sizes) + count),
                shown: written(&sizes),
                words: format!("add {whom} on foot, with the profile of {like}"),
                settings: vec![self.adding(&escort)],
            }
        };
        let shapes = (1..=2).flat_map(|count| (2..=LARGEST_GROUP).map(move |size| (count, size)));
        let (title, changes) = (self.placed(NAME), shapes.map(change).collect());
        Some(Aspect { title, now: "none".into(), rewrites_profile: false, changes })
    }

    fn adding(&self, entry: &Entry) -> PathValue {
        let table = entry_inline(entry, self.encounter.scale);
        PathValue::new(self.here(&[Side::Adversaries.name(), &entry.profile.name]), table)
    }

    /// A chase turns on the gap that it starts with more than on anyone's numbers.
    fn head_start(&self) -> Option<Aspect> {
        let Encounter { range: now, scale, chase, .. } = *self.encounter;
        let flees = chase?.quarry == Side::Party;
        let change = |&band: &RangeBand| Change {
            way: if flees { Way::between(band, now) } else { Way::between(now, band) },
            size: ANY_CHANGE + RANGE_BAND * u32::from((band as u8).abs_diff(now as u8)),
            shown: band.word(scale).into(),
            words: format!("start {} at {} range", self.placed("the chase"), band.word(scale)),
            settings: vec![PathValue::new(self.here(&["range"]), band.word(scale))],
        };
        let bands = RangeBand::ALL.iter().filter(|&&it| it != now && it >= RangeBand::Short);
        let (title, changes) = (self.placed("Range"), bands.map(change).collect());
        Some(Aspect { title, now: now.word(scale).into(), rewrites_profile: false, changes })
    }

    /// How tough and how skilled the `leader` is, or its vehicle.
    fn profile(&self, leader: &Entry) -> Vec<Aspect> {
        let (own, profile) = (self.naming(leader), &leader.profile);
        let vehicle = self.scenario.vehicle_of(leader);
        let mut aspects = match vehicle {
            Some(vehicle) => self.vehicle_profile(vehicle),
            None => {
                let soak = stat(&own, &["soak"], "soak", profile.soak.into(), 0..=i32::MAX);
                let wounds = threshold(&own, "wounds", "wound threshold", profile.wounds);
                let damage = profile.weapons.first().map(|weapon| damage(&own, weapon));
                [wounds, soak].into_iter().chain(damage).collect()
            }
        };
        if profile.kind == Kind::Minion {
            return aspects;
        }
        let ranks = profile.ranks_in("Adversary").into();
        aspects.push(stat(&own, &["talents", "Adversary"], "Adversary", ranks, 0..=MOST_ADVERSARY));
        let weapons = vehicle.map_or(&profile.weapons, |it| &it.weapons);
        let runs = self.encounter.chase.is_some() && vehicle.is_none();
        let skill = if runs { Some(Skill::Athletics) } else { weapons.first().map(|it| it.skill) };
        aspects.extend(skill.map(|skill| {
            let ranks = profile.skills.get(&skill).copied().unwrap_or(0).into();
            stat(&own, &["skills", skill.name()], skill.name(), ranks, 0..=MOST_RANKS)
        }));
        aspects
    }

    /// Nothing, if that would change the party's ships or another encounter's too.
    fn vehicle_profile(&self, vehicle: &Vehicle) -> Vec<Aspect> {
        let is_ours = |entry| self.encounter.adversaries.iter().any(|it| std::ptr::eq(it, entry));
        let mut crews = self.scenario.boarded().filter(|(_, name)| same(name, &vehicle.name));
        if !crews.all(|(entry, _)| is_ours(entry)) {
            return Vec::new();
        }
        let own = (path(&[&vehicle.name]), vehicle.name.clone());
        let armour = stat(&own, &["armor"], "armour", vehicle.armor.into(), 0..=i32::MAX);
        let speed = |_| stat(&own, &["speed"], "speed", vehicle.speed.into(), 1..=6);
        [threshold(&own, "hull", "hull", vehicle.hull), armour]
            .into_iter()
            .chain(vehicle.weapons.first().map(|weapon| damage(&own, weapon)))
            .chain(self.encounter.chase.map(speed))
            .collect()
    }
}

fn heads(sizes: &[u16]) -> u16 {
    sizes.iter().sum()
}

/// "6 (3+3)", or for one group "6".
fn counted(sizes: &[u16]) -> String {
    match sizes {
        [size] => size.to_string(),
        _ => format!("{} ({})", heads(sizes), written(sizes)),
    }
}

fn verb(way: Way) -> &'static str {
    match way {
        Way::Harder => "raise",
        Way::Easier => "cut",
    }
}

/// Other ways to field minions who are now in groups of these `sizes`.
fn regroupings(owner: &str, name: &str, sizes: &[u16], room: Room) -> Vec<Change> {
    let mut now = sizes.to_vec();
    now.sort_by(|a, b| b.cmp(a));
    let (total, groups) = (heads(&now), now.len() as u16);
    let largest = |count| now[0].max(if count < groups { room.joined } else { room.size });
    let mut ways = BTreeSet::new();
    for count in 1..=room.groups {
        ways.extend((1..=largest(count)).map(|size| vec![size; count.into()]));
        ways.insert(even_split(total, count));
    }
    let few = total.saturating_sub(groups.min(3))..=total + groups.min(3);
    ways.extend(few.chain(groups..=2 * largest(groups)).map(|total| even_split(total, groups)));
    ways.extend((2..=now[now.len() - 1]).map(|size| [&now[..], &[size]].concat()));
    ways.insert(now[..now.len() - 1].to_vec());
    let change = |to: Vec<u16>| {
        let (count, smallest) = (to.len() as u16, *to.last()?);
        let (more, more_groups) = (heads(&to).cmp(&total), count.cmp(&groups));
        let way = Way::between((total, groups), (heads(&to), count));
        // Minions who each act alone are a choice, which is left to whoever wrote the scenario.
        let strands_one = smallest == 1 && count > 1 && (groups == 1 || now[now.len() - 1] > 1);
        let fits = smallest > 0 && count <= room.groups && to[0] <= largest(count);
        let goes_one_way =
            more.is_eq() != more_groups.is_eq() || more == more_groups && more.is_ne();
        let uneven = u32::from(to[0] != smallest);
        let moved = heads(&to).abs_diff(total) + count.abs_diff(groups);
        // One left of a crowd is an odder sight than none.
        let lone = if to == [1] && total > 2 { LEAVING_OUT + 3 } else { 0 };
        (fits && goes_one_way && !strands_one).then(|| Change {
            way,
            size: ANY_CHANGE + u32::from(moved) + uneven + lone,
            shown: written(&to),
            words: match more {
                Ordering::Equal => {
                    format!("regroup {name} from {} to {}", written(sizes), written(&to))
                }
                _ => format!("{} {name} from {} to {}", verb(way), counted(sizes), counted(&to)),
            },
            settings: fielding(owner, &to),
        })
    };
    ways.into_iter().filter_map(change).collect()
}

/// Other numbers of rivals, up to `most`.
fn recounts(owner: &str, name: &str, now: u16, most: u16) -> Vec<Change> {
    let change = |count: u16| Change {
        way: Way::between(now, count),
        size: ANY_CHANGE + RIVAL * u32::from(count.abs_diff(now)),
        shown: count.to_string(),
        words: format!("{} {name} from {now} to {count}", verb(Way::between(now, count))),
        settings: vec![PathValue::new(format!("{owner}.count"), count)],
    };
    (1..=most).filter(|&count| count != now).map(change).collect()
}

/// The start of someone's paths, and their name.
type Naming = (String, String);

/// A value of a stat block, and each of its other `values` with how many steps off it is.
fn rewritten(
    (owner, name): &Naming,
    (keys, label): (&[&str], &str),
    (now, sign): (i32, &str),
    values: impl Iterator<Item = (i32, i32)>,
) -> Aspect {
    let change = |(value, steps): (i32, i32)| {
        let verb = if value > now { "raise" } else { "lower" };
        Change {
            way: Way::between(now, value),
            size: ANY_CHANGE + PROFILE_STEP * steps.unsigned_abs(),
            shown: format!("{sign}{value}"),
            words: format!("{verb} the {label} of {name} from {sign}{now} to {sign}{value}"),
            settings: vec![PathValue::new(
                format!("{owner}.{}", path(keys)),
                format!("{sign}{value}"),
            )],
        }
    };
    let mut changes: Vec<Change> = values.filter(|it| it.0 != now).map(change).collect();
    changes.dedup_by(|a, b| a.shown == b.shown);
    let (title, now) = (format!("{name} {label}"), format!("{sign}{now}"));
    Aspect { title, now, rewrites_profile: true, changes }
}

fn nearby(now: i32) -> impl Iterator<Item = (i32, i32)> {
    (-2..=2).map(move |steps| (now + steps, steps))
}

fn stat(
    owner: &Naming,
    keys: &[&str],
    label: &str,
    now: i32,
    allowed: std::ops::RangeInclusive<i32>,
) -> Aspect {
    rewritten(owner, (keys, label), (now, ""), nearby(now).filter(|it| allowed.contains(&it.0)))
}

/// From half of it to double.
fn threshold(owner: &Naming, key: &str, label: &str, now: u16) -> Aspect {
    let now = i32::from(now);
    let values = [-2, -1, 1, 2, 4].map(|steps| ((now + now * steps / 4).max(1), steps));
    rewritten(owner, (&[key], label), (now, ""), values.into_iter())
}

fn damage(owner: &Naming, weapon: &Weapon) -> Aspect {
    let (now, sign, least) = match weapon.damage {
        Damage::Final(damage) => (damage.into(), "", 1),
        Damage::PlusBrawn(bonus) => (bonus.into(), "+", 0),
    };
    let (keys, label) = (["weapons", &weapon.name, "damage"], format!("{} damage", weapon.name));
    rewritten(owner, (&keys, &label), (now, sign), nearby(now).filter(|it| it.0 >= least))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `title` may become against these adversaries.
    fn offered(adversaries: &str, title: &str) -> Vec<String> {
        let ships = "vehicles = [{ name = 'Ship', from = 'Customs corvette' }]";
        let text =
            format!("range = 'short'\nparty = 'starting'\nadversaries = [{adversaries}]\n{ships}");
        let aspects = Offers::new(&Scenario::from_toml(&text).unwrap(), None).aspects;
        let changes = aspects.into_iter().filter(|it| it.title == title).flat_map(|it| it.changes);
        changes.map(|change| change.shown).collect()
    }

    #[test]
    fn only_the_rank_and_file_multiply() {
        assert_eq!(offered("'Wampa'", "Wampa"), ["2", "3"]);
        assert_eq!(offered("{ name = 'Vos', from = 'Sniper', count = 2 }", "Vos"), ["1", "3", "4"]);
        assert_eq!(offered("{ name = 'Vos', from = 'Sniper' }, 'Wampa'", "Vos"), ["left out"]);
        assert_eq!(offered("'Imperial officer', 'Rancor'", "Imperial officer"), ["left out"]);
        assert_eq!(offered("'Gang boss', 'Pirate'", "Gang boss"), ["left out"]);
        assert_eq!(offered("'Inquisitor', 'Pirate'", "Inquisitor"), [""; 0]);
        let loyal = "'Sniper', 'Rancor', { name = 'Pirate', play.flee_without = 'Sniper' }";
        assert_eq!(offered(loyal, "Sniper"), [""; 0]);
    }

    #[test]
    fn there_are_no_more_gun_crews_than_guns_and_one_pilot() {
        let crew = "{ name = 'TIE pilot', aboard = 'Ship', seat = 'pilot' }, \
                    { name = 'Pirate', aboard = 'Ship', seat = 'gunner', size = 2 }";
        // A turbolaser, two turrets and a tractor beam.
        let most = offered(crew, "Pirate").into_iter().max_by_key(|it| (it.len(), it.clone()));
        assert_eq!(most.as_deref(), Some("5+5+5+5"));
        assert_eq!(offered(crew, "TIE pilot"), [""; 0]);
    }

    #[test]
    fn groups_may_be_joined_but_no_minion_is_split_off_alone() {
        let ways = offered("{ name = 'Pirate', size = 5, count = 2 }", "Pirate");
        for (way, is_offered) in
            [("7", true), ("5+4", true), ("4+3+3", true), ("7+7", false), ("5+5+1", false)]
        {
            assert_eq!(ways.contains(&way.to_owned()), is_offered, "{way}");
        }
    }
}
