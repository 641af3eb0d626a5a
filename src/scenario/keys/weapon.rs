//! The keys of a weapon, and lists of weapons.

use serde_json::{Value as Json, json};

use super::forms::{Band, Flag, List, Maybe, Text, Whole, at_most, choice};
use super::ranks::Ranks;
use super::{Form, Key, Keyed, Read, Reader, Writing, keys, object};
use crate::catalogue::weapons;
use crate::model::{Arc, Damage, ItemDamage, Ranked, Weapon, limits};
use crate::rules::{Characteristic, Quality, RangeBand, Scale, Skill};
use crate::scenario::node::{KeyValue, Node};
use crate::scenario::schema;
use crate::text::{Word, rank, same};

impl Keyed for Weapon {
    const WHAT: &'static str = "a weapon";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "name": it.name, Text::Name, "Alone, it names a catalogue weapon.";
        Required "skill": it.skill, choice::<Skill>(), "The skill that it attacks with.";
        Optional "characteristic": it.characteristic, Maybe(choice::<Characteristic>()),
            "Rolled in place of the skill's own.";
        Required "damage": it.damage, BaseDamage, "A number is final; \"+2\" adds Brawn.";
        Optional "crit": it.crit, Maybe(Whole(1, limits::CRIT_RATING)),
            "Crit rating. Without one, it can never crit.";
        Required "range": it.range, Band, "The farthest that it reaches.";
        Optional "qualities": it.qualities, Ranks::Qualities, "Qualities, with their ratings.";
        Optional "count": it.count, Whole(1, limits::SUPPLIES), "Grenades carried, or like mounts.";
        Optional "arcs": it.arcs, Arcs, "A mounted weapon's fire arcs: all unless given.";
        Optional "damaged": it.damaged, Maybe(choice::<ItemDamage>()),
            "The damage that it starts with.";
    };

    fn blank() -> Self {
        Self {
            name: String::new(),
            skill: Skill::RangedLight,
            characteristic: None,
            damage: Damage::Final(0),
            crit: None,
            range: RangeBand::Engaged,
            qualities: Vec::new(),
            count: 1,
            arcs: Vec::new(),
            damaged: None,
        }
    }
}

/// Changes `weapon` as `node` says. A rule that came with its old name is kept as a quality.
pub fn read_weapon(weapon: &mut Weapon, node: &Node, others: &[&'static str], cx: &mut Reader) {
    let old = weapon.name.clone();
    weapon.take_all(node, others, cx);
    for quality in Quality::lost_in_renaming(&old, &weapon.name) {
        if weapon.rating(quality) == 0 {
            weapon.qualities.push(Ranked::parse(quality.name()));
        }
    }
}

struct BaseDamage;

impl Form for BaseDamage {
    type Value = Damage;

    fn read(&self, node: &Node, _: Option<&Damage>, _: &mut Reader) -> Read<Damage> {
        let number = |text: &str| {
            let digits = text.strip_suffix(".0").unwrap_or(text).trim();
            digits.parse().ok().filter(|&it| it <= limits::DAMAGE && !digits.starts_with('+'))
        };
        let is_brawn = |it: &str| Characteristic::parse(it) == Some(Characteristic::Brawn);
        let damage = node.text().and_then(|text| match text.split_once('+') {
            Some((base, bonus)) if base.is_empty() || is_brawn(base) => {
                number(bonus).map(Damage::PlusBrawn)
            }
            _ => number(text).map(Damage::Final),
        });
        let most = limits::DAMAGE;
        damage.ok_or_else(|| node.not(&format!("a number from 0 to {most}, with + to add Brawn")))
    }

    fn write(&self, value: &Damage, _: Writing) -> Json {
        match value {
            Damage::Final(damage) => json!(damage),
            Damage::PlusBrawn(bonus) => json!(format!("+{bonus}")),
        }
    }

    fn schema(&self) -> Json {
        let plus = json!({ "type": "string", "pattern": "^\\+[0-9]+$" });
        json!({ "anyOf": [Whole(0, limits::DAMAGE).schema(), plus] })
    }
}

struct Arcs;

impl Form for Arcs {
    type Value = Vec<Arc>;

    fn read(&self, node: &Node, _: Option<&Vec<Arc>>, cx: &mut Reader) -> Read<Vec<Arc>> {
        if node.items().iter().any(|arc| arc.text().is_some_and(|arc| same(arc, "all"))) {
            return Ok(Vec::new());
        }
        List(choice(), &[',']).read(node, None, cx)
    }

    fn write(&self, value: &Vec<Arc>, _: Writing) -> Json {
        json!(value)
    }

    fn schema(&self) -> Json {
        json!({ "anyOf": [List(choice::<Arc>(), &[]).schema(), { "const": "all" }] })
    }
}

/// The weapons of a person or a vehicle: a list, or a table of changes by name.
pub struct Weapons(pub Scale);

impl Weapons {
    /// The JSON Schema of one weapon's table.
    pub fn one_schema() -> Json {
        let from = ("from", Text::Name.schema(), "The catalogue weapon to start from.");
        object(
            Weapon::properties()
                .into_iter()
                .chain(schema::keys([from, schema::description()]))
                .collect(),
        )
    }

    fn standard(&self, name: &Node) -> Read<Weapon> {
        let typed = name.text().ok_or_else(|| name.not("a weapon's name"))?;
        match weapons::by_name(typed) {
            Some(weapon) if weapons::scale_of(typed) == Some(self.0) => Ok(weapon),
            Some(_) => Err(name
                .problem(format!("\"{typed}\" is not a weapon of {} scale", self.0))
                .help("give its skill, damage and range at the scale of whoever carries it")),
            None => {
                let near = weapons::nearest(typed).map(|near| format!("did you mean \"{near}\"? "));
                Err(name.problem(format!("the catalogue has no weapon called \"{typed}\"")).help(
                    near.unwrap_or_default()
                        + "A weapon of your own needs `skill`, `damage` and `range`",
                ))
            }
        }
    }

    /// A catalogue weapon, perhaps with how many: "Frag grenade x2", "2 frag grenades".
    fn counted(&self, node: &Node, cx: &mut Reader) -> Read<Weapon> {
        let typed = node.text().filter(|it| weapons::by_name(it).is_none()).unwrap_or_default();
        let mut readings = rank::after_name(typed).chain(rank::before_name(typed));
        let Some((name, count)) = readings.find(|it| weapons::by_name(it.0).is_some()) else {
            return self.standard(node);
        };
        let count =
            Whole(1, limits::SUPPLIES).read(&node.with_text(&count.to_string()), None, cx)?;
        Ok(Weapon { count, ..self.standard(&node.with_text(name))? })
    }

    /// A weapon that is written out, or taken from the catalogue and changed.
    fn fresh(&self, node: &Node, cx: &mut Reader) -> Read<Weapon> {
        if !node.is_table() {
            return self.counted(node, cx);
        }
        let written_out = node.has("skill") || node.has("damage") && node.has("range");
        let name = node.get("name").filter(|_| !written_out);
        let mut weapon = match node.get("from").or(name) {
            Some(name) => cx.keep(self.standard(name)).unwrap_or_else(Weapon::blank),
            None => {
                let name = node.get("name").and_then(Node::text);
                let who = name.map_or("this weapon".into(), |name| format!("\"{name}\""));
                let advice = "to start from the catalogue weapon, name it in `from`";
                cx.require::<Weapon>(
                    node,
                    &who,
                    name.and_then(weapons::by_name).map(|_| advice.into()),
                );
                Weapon::blank()
            }
        };
        read_weapon(&mut weapon, node, &["from", "description"], cx);
        Ok(weapon)
    }

    /// Changes, adds or (with false) removes the weapon that `field` names.
    fn change(&self, field: &KeyValue, held: &mut Vec<Weapon>, cx: &mut Reader) -> Read<()> {
        let named = |weapon: &Weapon| same(&weapon.name, &field.key);
        let (node, has) = (&field.node, held.iter().any(named));
        match (node.is_table(), has) {
            (true, true) => {
                held.iter_mut()
                    .filter(|it| named(it))
                    .for_each(|it| read_weapon(it, node, &[], cx));
            }
            (true, false) => held.push(self.fresh(&node.with("name", field.key_node()), cx)?),
            (false, _) => match (Flag.read(node, None, cx)?, has) {
                (true, true) => {}
                (true, false) => held.push(self.standard(&field.key_node())?),
                (false, true) => held.retain(|weapon| !named(weapon)),
                (false, false) => return Err(field.key_node().not("a weapon that it has")),
            },
        }
        Ok(())
    }

    fn all(&self, node: &Node, old: Option<&Vec<Weapon>>, cx: &mut Reader) -> Read<Vec<Weapon>> {
        let items = at_most(limits::WEAPONS, node, &[','])?;
        // `[party.weapons]` with single brackets is one weapon, not a table of changes.
        if !node.is_table() || node.has("name") || node.has("from") {
            let weapons: Vec<_> = items.iter().map(|item| self.fresh(item, cx)).collect();
            return Ok(weapons.into_iter().filter_map(|weapon| cx.keep(weapon)).collect());
        }
        let mut held = old.cloned().unwrap_or_default();
        node.fields().iter().try_for_each(|field| self.change(field, &mut held, cx))?;
        Ok(held)
    }
}

impl Form for Weapons {
    type Value = Vec<Weapon>;

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        let outer = std::mem::replace(&mut cx.scale, self.0);
        let weapons = self.all(node, old, cx);
        cx.scale = outer;
        weapons
    }

    fn write(&self, weapons: &Self::Value, style: Writing) -> Json {
        weapons
            .iter()
            .map(|weapon| Json::from(weapon.table(Writing { scale: self.0, ..style })))
            .collect()
    }

    fn schema(&self) -> Json {
        let names: Vec<String> = weapons::list(self.0).map(|weapon| weapon.name).collect();
        let name = json!({ "type": "string", "examples": names });
        let weapon = Self::one_schema();
        json!({ "anyOf": [
            { "type": "array", "items": { "anyOf": [name, weapon] }, "maxItems": limits::WEAPONS },
            { "type": "object", "additionalProperties": { "anyOf": [weapon, Flag.schema()] } },
        ] })
    }
}
