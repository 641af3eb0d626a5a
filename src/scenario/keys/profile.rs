//! The keys of a stat block and of a vehicle.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::forms::{Each, Flag, List, Maybe, Text, Whole, at_most, choice, table};
use super::weapon::Weapons;
use super::{Form, Key, Keyed, Read, Reader, Writing, keys, object};
use crate::model::VehicleStart;
use crate::model::{MedicalKit, Profile, Ranked, Vehicle, limits};
use crate::rules::talent::{self, Standing};
use crate::rules::{Kind, Quality, Scale, Skill};
use crate::scenario::node::{KeyValue, Node, same_ranked};
use crate::text::{Word, nearest, same};

const CHARACTERISTIC: Whole<u8> = Whole(0, limits::CHARACTERISTIC);
const THRESHOLD: Whole<u16> = Whole(1, limits::THRESHOLD);
const DEFENSE: Whole<u8> = Whole(0, limits::DEFENSE);
const SUPPLIES: Whole<u8> = Whole(0, limits::SUPPLIES);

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
        Optional "start_speed": it.start_speed, Maybe(Whole(0, limits::SPEED)),
            "Speed at the start: top speed unless given.";
        Optional "start_hull_trauma": it.start_hull_trauma, Whole(0, limits::THRESHOLD),
            "Hull trauma already suffered.";
        Optional "start_system_strain": it.start_system_strain, Whole(0, limits::THRESHOLD),
            "System strain already suffered.";
        Optional "start": it.start, table::<VehicleStart>(), "The state it starts in.";
        Optional "starts": it.starts, List(table::<VehicleStart>(), &[]),
            "One `start` for each of it that is fielded, in order.";
        Optional "weapons": it.weapons, Weapons(Scale::Planetary), "Weapons, at planetary scale.";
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

/// A rank given by name in a table, where true is a plain yes and 0 or false takes it away.
fn rank(node: &Node, most: u8, cx: &mut Reader) -> Read<Option<u8>> {
    Whole(0, most).read(node, None, cx).map(Some).or_else(|problem| {
        match Flag.read(node, None, cx) {
            Ok(true) => Ok(None),
            Ok(false) => Ok(Some(0)),
            Err(_) => Err(problem),
        }
    })
}

/// The items of a list of names with ranks, which may be typed as one text.
fn ranked_items(most: usize, node: &Node) -> Read<Vec<Node>> {
    let items = at_most(most, node, &[',', ';'])?;
    let Some(text) = node.text() else { return Ok(items) };
    let entries = Ranked::entries(text).into_iter().map(|entry| node.with_text(entry));
    Ok(entries.filter(|entry| !entry.is_none()).collect())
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

/// Names with ranks: a list such as `["Dodge 1"]`, or a table of changes such as `{ Dodge = 2 }`.
pub enum Ranks {
    Talents,
    Qualities,
}

impl Ranks {
    fn most(&self) -> u8 {
        match self {
            Self::Talents => limits::TALENT_RANK,
            Self::Qualities => limits::QUALITY_RATING,
        }
    }

    fn known(&self) -> Vec<&'static str> {
        match self {
            Self::Talents => talent::names(),
            Self::Qualities => Quality::ALL.iter().map(|quality| quality.name()).collect(),
        }
    }

    /// The names in one item of a list, which may hold several.
    fn listed(&self, item: &Node, cx: &mut Reader) -> Read<Vec<Ranked>> {
        let text = item.text().ok_or_else(|| item.not("a name"))?;
        let (plain, mut listed) = (Ranked::plain(text), Ranked::list(text));
        let lacks_rating = |it: &Ranked| {
            it.rank.is_none() && Quality::parse(&it.name).is_some_and(Quality::is_rated)
        };
        let stays_whole = match self {
            Self::Talents => cx.is_defined(&plain.name),
            // It is then named as not played, and the file still opens.
            Self::Qualities => listed.iter().any(lacks_rating),
        };
        if stays_whole {
            listed = vec![plain];
        }
        listed.into_iter().map(|it| self.checked(it, item, cx)).collect()
    }

    fn checked(&self, mut listed: Ranked, item: &Node, cx: &mut Reader) -> Read<Ranked> {
        // Its length is measured without the rank, which a change can add.
        Text::Name.read(&item.with_text(&listed.name), None, cx)?;
        if listed.ranks() > self.most() {
            return Err(item.not(&format!("a rank of {} at most", self.most())));
        }
        if let (Self::Qualities, Some(_), Some(quality)) =
            (self, listed.rank, Quality::shortened(&listed.name))
        {
            listed.name = quality.name().into();
        }
        Ok(listed)
    }

    /// Refuses a name in a path that means nothing: it is a slip, and would change no fight.
    fn vet(&self, name: &str, field: &KeyValue, held: &[Ranked], cx: &Reader) -> Read<()> {
        let Some(own) = &cx.setting else { return Ok(()) };
        let (unknown, what) = match self {
            Self::Talents => (talent::standing(name, own) == Standing::Unmodelled, "talent"),
            Self::Qualities => (Quality::is_unmodelled(name), "quality"),
        };
        if !unknown || held.iter().any(|it| same_ranked(&it.name, name)) {
            return Ok(());
        }
        let mut problem = field.node.problem(format!("no {what} called \"{name}\" is played"));
        let names = held.iter().map(|it| it.name.as_str()).chain(self.known());
        problem.help = nearest(name, names).map(|near| format!("did you mean \"{near}\"?"));
        Err(problem)
    }

    fn change(&self, field: &KeyValue, held: &mut Vec<Ranked>, cx: &mut Reader) -> Read<()> {
        let key = field.key_node();
        let Ranked { name, rank: None } = Ranked::plain(&field.key) else {
            return Err(key.not("a name without its rank"));
        };
        let given = match rank(&field.node, self.most(), cx)? {
            None if !cx.is_defined(&name) => Ranked::parse(&name),
            rank => Ranked { name, rank },
        };
        let Ranked { name, rank } = self.checked(given, &key, cx)?;
        self.vet(&name, field, held, cx)?;
        let place = held.iter().position(|it| same_ranked(&it.name, &name));
        let spelt = place.map_or(name, |place| held[place].name.clone());
        held.retain(|it| !same_ranked(&it.name, &spelt));
        if rank != Some(0) {
            held.insert(place.unwrap_or(held.len()), Ranked { name: spelt, rank });
        }
        Ok(())
    }
}

impl Form for Ranks {
    type Value = Vec<Ranked>;

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        let items = ranked_items(limits::TALENTS, node)?;
        if !node.is_table() {
            let listed: Read<Vec<_>> = items.iter().map(|item| self.listed(item, cx)).collect();
            return Ok(listed?.concat());
        }
        let mut held = old.cloned().unwrap_or_default();
        node.fields().iter().try_for_each(|field| self.change(field, &mut held, cx))?;
        Ok(held)
    }

    fn write(&self, value: &Self::Value, _: Writing) -> Json {
        value.iter().map(Ranked::to_string).collect()
    }

    fn schema(&self) -> Json {
        let rank = json!({ "anyOf": [Whole(0, self.most()).schema(), Flag.schema()] });
        json!({ "anyOf": [
            { "type": "array", "items": { "type": "string", "examples": self.known() } },
            { "type": "object", "additionalProperties": rank },
        ] })
    }
}
