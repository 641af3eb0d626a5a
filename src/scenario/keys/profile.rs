//! The keys of a stat block and of a vehicle.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::forms::{Each, Flag, List, Maybe, Text, Whole, choice, table, tables};
use super::ranks::{Ranks, rank, ranked_items};
use super::weapon::Weapons;
use super::{Form, Key, Keyed, Read, Reader, Writing, keys, object};
use crate::model::VehicleStart;
use crate::model::{MedicalKit, Profile, Ranked, Vehicle, limits};
use crate::rules::{Kind, Scale, Skill};
use crate::scenario::node::{KeyValue, Node};
use crate::text::{Word, same};

const CHARACTERISTIC: Whole<u8> = Whole(0, limits::CHARACTERISTIC);
const THRESHOLD: Whole<u16> = Whole(1, limits::THRESHOLD);
const DEFENSE: Whole<u8> = Whole(0, limits::DEFENSE);
const SUPPLIES: Whole<u8> = Whole(0, limits::SUPPLIES);
const TAGS: List<Text> = List(Text::Name, &[',']);

impl Keyed for Profile {
    const WHAT: &'static str = "an entry";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "name": it.name, Text::Name, "What results call it. No two may share one.";
        Optional "kind": it.kind, choice::<Kind>(), "How it takes harm. An adversary must have one.";
        Optional "brawn": it.characteristics[0], CHARACTERISTIC, "2 unless given.";
        Optional "agility": it.characteristics[1], CHARACTERISTIC, "2 unless given.";
        Optional "intellect": it.characteristics[2], CHARACTERISTIC, "2 unless given.";
        Optional "cunning": it.characteristics[3], CHARACTERISTIC, "2 unless given.";
        Optional "willpower": it.characteristics[4], CHARACTERISTIC, "2 unless given.";
        Optional "presence": it.characteristics[5], CHARACTERISTIC, "2 unless given.";
        Required "soak": it.soak, Whole(0, limits::SOAK), "Final, with armour and talents in it.";
        Required "wounds": it.wounds, THRESHOLD, "Wound threshold; for minions, of one member.";
        Optional "strain": it.strain, Maybe(THRESHOLD), "Strain threshold of a PC or nemesis.";
        Optional "strain_track": it.strain_track, Flag, "Whether this rival keeps strain apart from wounds.";
        Shorthand "defense": *it, BothDefenses, "Melee and ranged defence at once.";
        Optional "melee_defense": it.melee_defense, DEFENSE, "Without Defensive weapons.";
        Optional "ranged_defense": it.ranged_defense, DEFENSE, "Without Deflection weapons.";
        Optional "silhouette": it.silhouette, Whole(0, limits::SILHOUETTE), "Size: 1 unless given.";
        Optional "stimpacks": it.stimpacks, SUPPLIES, "Stimpacks carried.";
        Optional "repair_patches": it.repair_patches, SUPPLIES, "Emergency repair patches carried.";
        Optional "reloads": it.reloads, SUPPLIES, "Extra reloads, for a weapon that runs dry.";
        Optional "medical_kit": it.medical_kit, choice::<MedicalKit>(), "Gear for medical checks.";
        Optional "skills": it.skills, SkillsForm(it.kind), "Ranks by skill, or a list of group skills.";
        Optional "talents": it.talents, Ranks::Talents, "Talents, abilities and Force powers.";
        Optional "weapons": it.weapons, Weapons(Scale::Personal), "Weapons, the favourite first.";
        Optional "two_weapons": it.two_weapons, Maybe(Pair), "Two weapons that attack together.";
        Optional "tags": it.tags, TAGS, "Its faction, places and role. They change no fight.";
        Optional "unresolved": it.unresolved, List(Text::Prose, &[]), "What an import could not read.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for Vehicle {
    const WHAT: &'static str = "a vehicle";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "name": it.name, Text::Name, "What `aboard` and the results call it.";
        Required "silhouette": it.silhouette, Whole(0, limits::SILHOUETTE), "Size.";
        Required "speed": it.speed, Whole(0, limits::SPEED), "Top speed.";
        Optional "handling": it.handling, Whole(-(limits::HANDLING as i8), limits::HANDLING as i8),
            "Boost dice on Piloting checks, or Setback dice below zero.";
        Required "armor": it.armor, Whole(0, limits::SOAK), "Taken from each hit.";
        Required "hull": it.hull, THRESHOLD, "Hull trauma threshold.";
        Required "system_strain": it.system_strain, Whole(0, limits::THRESHOLD),
            "System strain threshold.";
        Optional "defense": it.defense, Each(DEFENSE, ["fore", "aft", "port", "starboard"]),
            "Defence by zone. Port and starboard count from silhouette 5.";
        Optional "planetary": it.planetary, Flag, "Whether it is driven with Piloting (Planetary).";
        Optional "massive": it.massive, Whole(0, limits::MASSIVE), "Added to the critical rating of hits on it.";
        Optional "start_speed": it.start_speed, Maybe(Whole(0, limits::SPEED)),
            "Speed at the start: top speed unless given.";
        Optional "start_hull_trauma": it.start_hull_trauma, Whole(0, limits::THRESHOLD),
            "Hull trauma already suffered.";
        Optional "start_system_strain": it.start_system_strain, Whole(0, limits::THRESHOLD),
            "System strain already suffered.";
        Optional "start": it.start, table::<VehicleStart>(), "The state it starts in.";
        Optional "starts": it.starts, tables::<VehicleStart>(),
            "One `start` for each of it that is fielded, in order.";
        Optional "weapons": it.weapons, Weapons(Scale::Planetary), "Weapons, at planetary scale.";
        Optional "tags": it.tags, TAGS, "Its faction, places and role. They change no fight.";
        Optional "unresolved": it.unresolved, List(Text::Prose, &[]), "What an import could not read.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

/// Changes `vehicle` by the table `node`, which may also hold the keys `also`.
pub fn read_vehicle(vehicle: &mut Vehicle, node: &Node, also: &[&'static str], cx: &mut Reader) {
    // `import` marks its vehicles this way.
    if let Some(kind) =
        node.get("kind").filter(|it| !it.text().is_some_and(|it| same(it, "vehicle")))
    {
        cx.report(kind.not("\"vehicle\"").help("people go under [[party]] or [[adversaries]]"));
    }
    vehicle.take_all(node, &[also, &["kind"]].concat(), cx);
}

struct BothDefenses;

impl Form for BothDefenses {
    type Value = Profile;

    fn read(&self, node: &Node, old: Option<&Profile>, cx: &mut Reader) -> Read<Profile> {
        let old = old.cloned().unwrap_or_default();
        let both = [old.melee_defense, old.ranged_defense];
        let [melee_defense, ranged_defense] = Self::FORM.read(node, Some(&both), cx)?;
        Ok(Profile { melee_defense, ranged_defense, ..old })
    }

    fn write(&self, it: &Profile, style: Writing) -> Json {
        Self::FORM.write(&[it.melee_defense, it.ranged_defense], style)
    }

    fn schema(&self) -> Json {
        Self::FORM.schema()
    }
}

impl BothDefenses {
    const FORM: Each<Whole<u8>, 2> = Each(DEFENSE, ["melee", "ranged"]);
}

struct Pair;

impl Form for Pair {
    type Value = [String; 2];

    fn read(&self, node: &Node, _: Option<&[String; 2]>, cx: &mut Reader) -> Read<[String; 2]> {
        let names = List(Text::Name, &[',']).read(node, None, cx)?;
        names.try_into().map_err(|_| node.problem("expected two names: primary, then secondary"))
    }

    fn write(&self, names: &[String; 2], _: Writing) -> Json {
        json!(names)
    }

    fn schema(&self) -> Json {
        json!({ "type": "array", "items": { "type": "string" }, "minItems": 2, "maxItems": 2 })
    }
}

/// The skills of a combatant of this kind.
struct SkillsForm(Kind);

impl SkillsForm {
    fn skill(name: &str, at: &Node) -> Read<Skill> {
        let unknown = || at.problem(format!("there is no skill \"{name}\""));
        Skill::parse(name).ok_or_else(|| unknown().help(Skill::advice(name)))
    }

    fn listed(&self, item: &Node) -> Vec<Read<(Skill, u8)>> {
        let Some(text) = item.text() else { return vec![Err(item.not("a skill"))] };
        Ranked::list(text).iter().map(|listed| self.one(listed, item)).collect()
    }

    fn one(&self, listed: &Ranked, item: &Node) -> Read<(Skill, u8)> {
        let skill = Self::skill(&listed.name, item)?;
        match listed.rank {
            None if self.0 != Kind::Minion => Err(item
                .problem(format!("{skill} needs a rank: only minions list skills without one"))
                .help(format!("write skills = {{ \"{skill}\" = 1 }}"))),
            Some(rank) if rank > limits::SKILL_RANK => {
                Err(item.not(&format!("a rank of {} at most", limits::SKILL_RANK)))
            }
            _ => Ok((skill, listed.ranks())),
        }
    }

    fn ranked(field: &KeyValue, cx: &mut Reader) -> Read<(Skill, u8)> {
        let skill = Self::skill(&field.key, &field.key_node())?;
        Ok((skill, rank(&field.node, limits::SKILL_RANK, cx)?.unwrap_or(1)))
    }
}

impl Form for SkillsForm {
    type Value = BTreeMap<Skill, u8>;

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        let items = ranked_items(Skill::ALL.len(), node)?;
        let (mut skills, given): (_, Vec<_>) = if node.is_table() {
            let given = node.fields().iter().map(|field| Self::ranked(field, cx));
            (old.cloned().unwrap_or_default(), given.collect())
        } else {
            (BTreeMap::new(), items.iter().flat_map(|item| self.listed(item)).collect())
        };
        let mut seen = BTreeMap::new();
        for (skill, rank) in given.into_iter().filter_map(|it| cx.keep(it)).collect::<Vec<_>>() {
            if seen.insert(skill, rank).is_some_and(|earlier| earlier != rank) {
                cx.report(node.problem(format!("{skill} is given twice, with different ranks")));
            }
        }
        skills.extend(seen);
        skills.retain(|_, rank| *rank > 0);
        Ok(skills)
    }

    fn write(&self, skills: &Self::Value, _: Writing) -> Json {
        if self.0 == Kind::Minion && skills.values().all(|&rank| rank <= 1) {
            return skills.keys().map(|skill| skill.name()).collect();
        }
        let trained = skills.iter().filter(|&(_, &rank)| rank > 0);
        trained.map(|(skill, &rank)| (skill.name(), rank)).collect()
    }

    fn schema(&self) -> Json {
        let rank = Whole(0, limits::SKILL_RANK).schema();
        let ranks = object(Skill::ALL.iter().map(|it| (it.name().into(), rank.clone())).collect());
        json!({ "anyOf": [ranks, { "type": "array", "items": choice::<Skill>().schema() }] })
    }
}
