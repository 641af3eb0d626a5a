//! A scenario's own talents. Their keys are those of [`Definition`], read through serde.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::forms::{Band, Flag, LIST_LENGTH, List, Text, Whole, at_most, choice};
use super::{Form, Read, Reader, Writing, object};
use crate::model::{Ranked, limits};
use crate::rules::talent::builtin::{key, lookup};
use crate::rules::talent::{Alignment, Definition, Fact, Gain, Uses, When, Who, Whose};
use crate::rules::{Characteristic, Quality, Skill};
use crate::scenario::de;
use crate::scenario::node::{KeyValue, Node, Value};
use crate::scenario::schema::keys;
use crate::text::{Word, same};

/// Other names for one talent. Every talent of every entry is compared with each.
const SPELLINGS: usize = 10;

/// A list of definitions, or a table of changes to them by name.
pub struct Definitions;

impl Definitions {
    fn one(node: &Node) -> Read<Definition> {
        for KeyValue { form, node, .. } in node.fields() {
            let most = if form == "also" { SPELLINGS } else { LIST_LENGTH };
            let items = at_most(most, node, &[])?;
            if ["name", "also", "includes", "replaces", "option"].contains(&form.as_str()) {
                items.iter().try_for_each(|it| {
                    Text::Name.read(it, None, &mut Reader::default()).map(drop)
                })?;
            }
        }
        let read = Definition::deserialize(de::Placed(node));
        let talent = read.map_err(|fault| node.place.mark(fault.0))?;
        match &talent.faults()[..] {
            [] => Ok(talent),
            faults => Err(node.problem(faults.join("; "))),
        }
    }

    fn change(field: &KeyValue, held: &mut Vec<Definition>) -> Read<()> {
        let mut named = held.iter_mut().filter(|it| same(&it.name, &field.key)).peekable();
        if named.peek().is_none() {
            if !field.node.is_table() {
                return Err(field.node.not("a talent's definition"));
            }
            held.push(Self::one(&field.node.with("name", field.key_node()))?);
            return Ok(());
        }
        named.try_for_each(|it| {
            *it = Self::one(&merged(&Node::from(&json!(it)), &field.node))?;
            Ok(())
        })
    }
}

/// `old` with what `new` names put in its place.
fn merged(old: &Node, new: &Node) -> Node {
    if !old.is_table() || !new.is_table() {
        return new.clone();
    }
    let fields = new.fields().iter().map(|field| match old.get(&field.key) {
        Some(was) => KeyValue { node: merged(was, &field.node), ..field.clone() },
        None => field.clone(),
    });
    let kept = old.fields().iter().filter(|field| !new.has(&field.key)).cloned();
    Node { value: Value::Table(kept.chain(fields).collect()), place: new.place.clone() }
}

impl Form for Definitions {
    type Value = Vec<Definition>;

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        let items = at_most(limits::TALENTS, node, &[])?;
        if !node.is_table() || node.has("name") {
            return Ok(items.iter().filter_map(|item| cx.keep(Self::one(item))).collect());
        }
        let mut held = old.cloned().unwrap_or_default();
        node.fields().iter().try_for_each(|field| Self::change(field, &mut held))?;
        if held.len() > limits::TALENTS {
            let most = limits::TALENTS;
            return Err(node.problem(format!("a scenario may define {most} talents at most")));
        }
        Ok(held)
    }

    fn write(&self, value: &Self::Value, _: Writing) -> Json {
        json!(value)
    }

    fn schema(&self) -> Json {
        let mut talent = object(properties());
        talent["required"] = json!(["name"]);
        json!({ "type": "array", "items": talent })
    }
}

fn properties() -> Map<String, Json> {
    let (text, flag, number) = (Text::Name.schema(), Flag.schema(), Whole(0, u8::MAX).schema());
    let amount = json!({ "type": ["integer", "string", "boolean"] });
    let cost = keys([
        ("strain", number.clone(), "Strain."),
        ("strain_up_to", amount.clone(), "Strain of its owner's choosing, known as \"paid\"."),
        ("manoeuvre", flag.clone(), "A manoeuvre before the attack."),
        ("destiny", flag.clone(), "A Destiny Point."),
        ("advantage", number.clone(), "Advantage from the attack."),
        ("triumph", number.clone(), "Triumphs from the attack."),
        ("threat", number.clone(), "Threat from the roll."),
        ("despair", number.clone(), "Despairs from the roll."),
        ("wounds", number.clone(), "Wounds."),
        ("system_strain", number.clone(), "System strain on its vehicle."),
        ("boost", number.clone(), "Boost dice given up from the roll."),
        ("up_to", amount.clone(), "How many times the cost may be paid, known as \"paid\"."),
        ("force", number, "Force points."),
        ("commit", flag.clone(), "A Force die, while it works."),
    ]);
    let check = keys([
        ("skill", choice::<Skill>().schema(), "The skill rolled."),
        ("difficulty", amount.clone(), "Difficulty dice."),
        ("or", List(choice::<Skill>(), &[]).schema(), "Other skills that will do."),
        (
            "opposed",
            choice::<Skill>().schema(),
            "The other party's skill, in place of a difficulty.",
        ),
    ]);
    let gains = Gain::ALL.iter().map(|gain| (gain.name().into(), amount.clone()));
    let qualities = Quality::ALL.iter().map(|quality| (quality.name().into(), amount.clone()));
    let facts = || List(choice::<Fact>(), &[]).schema();
    keys([
        ("name", text.clone(), "What entries list it as. Tables of one name make one talent."),
        ("also", List(Text::Name, &[]).schema(), "Other spellings of the name."),
        ("includes", text.clone(), "A talent that comes with it, at the same rank."),
        ("replaces", text.clone(), "A talent that it takes the place of."),
        ("rank", Whole(0, u8::MAX).schema(), "Its rank where a sheet gives none."),
        ("when", choice::<When>().schema(), "The moment at which it works."),
        ("option", text.clone(), "The alternative that this table belongs to."),
        ("one_weapon", flag.clone(), "Whether it works with one chosen weapon."),
        ("whose", choice::<Whose>().schema(), "At whose moment it works."),
        ("near", Band.schema(), "How near its owner they must be."),
        ("only", facts(), "What must be so for it to work."),
        ("unless", facts(), "What must not be so."),
        ("against", facts(), "What must be so of the other party."),
        ("among", facts(), "What must be so of those that it works on."),
        ("optional", flag.clone(), "Whether its owner may decline it, though it is free."),
        ("shares_uses", flag.clone(), "Whether its uses count with those of the table before."),
        ("qualities", object(qualities.collect()), "Qualities that its owner's weapons gain."),
        (
            "cheaper",
            List(choice::<Quality>(), &[]).schema(),
            "Qualities that cost one Advantage less.",
        ),
        ("skills", List(choice::<Skill>(), &[]).schema(), "The skills that it works with."),
        ("characteristic", choice::<Characteristic>().schema(), "May be rolled with those skills."),
        ("cost", object(cost), "What using it costs."),
        ("per", choice::<Uses>().schema(), "The span in which its uses are counted."),
        ("times", amount.clone(), "Uses in that span."),
        ("check", object(check.clone()), "A check that must be passed."),
        ("who", choice::<Who>().schema(), "Whom it works on."),
        ("within", Band.schema(), "How far it reaches."),
        ("further", amount.clone(), "Bands that it reaches beyond that."),
        ("resist", object(check), "A check that spares whoever passes it."),
        ("count", amount.clone(), "How many it works on."),
        ("lasts", amount.clone(), "Rounds that it lasts."),
        ("gives", object(gains.collect()), "What it does."),
        ("force", object(force()), "Upgrades, Force dice, resisting and committing."),
        ("on_sheet", flag, "Whether its defence is already in a sheet's figure."),
        ("note", text, "For people to read."),
    ])
}

fn force() -> Map<String, Json> {
    let (flag, number) = (Flag.schema(), Whole(0, u8::MAX).schema());
    let amount = json!({ "type": ["integer", "string", "boolean"] });
    let gains = object(Gain::ALL.iter().map(|gain| (gain.name().into(), amount.clone())).collect());
    let (names, side) = (List(Text::Name, &[]).schema(), choice::<Alignment>().schema());
    let spend = keys([
        ("points", number.clone(), "Its price in Force points."),
        ("advantage", number.clone(), "Its price in Advantage."),
        ("triumph", number.clone(), "Its price in Triumphs."),
        ("once", flag.clone(), "It can be bought only once."),
        ("first", flag.clone(), "Only one of those that the talent works on has it."),
        ("who", choice::<Who>().schema(), "On a roll, who has what it gives."),
        ("further", number.clone(), "Bands further."),
        ("count", number.clone(), "More targets."),
        ("lasts", number.clone(), "More rounds."),
        ("gives", gains.clone(), "What it adds."),
    ]);
    let attack = keys([
        ("skill", choice::<Skill>().schema(), "The skill rolled."),
        ("characteristic", choice::<Characteristic>().schema(), "If not the skill's own."),
        ("damage", amount.clone(), "Without it, its owner's weapon of that skill is used."),
        ("crit", number.clone(), "The critical rating."),
        ("difficulty", number.clone(), "At any range."),
        ("hurls", number.clone(), "The silhouette of the object."),
        ("ranged", flag.clone(), "A melee weapon attacks at range."),
        ("thrown", flag.clone(), "The weapon leaves the hand."),
    ]);
    keys([
        ("improves", names.clone(), "The talents that it is an upgrade to."),
        ("repeats", flag.clone(), "It can be paid for again on one roll."),
        ("pips", side.clone(), "Only with no dark pip, or only with one."),
        ("user", side, "Only for a user of that side."),
        ("dice", flag.clone(), "Its Force points are rolled for with the check."),
        ("per_rank", flag.clone(), "An upgrade's count is had for each rank."),
        ("second_destiny", flag.clone(), "It costs two Destiny Points."),
        ("spend", json!({ "type": "array", "items": object(spend) }), "What the roll can buy."),
        ("per_point", gains, "Given for each Force point spent."),
        ("resisted", flag, "A PC or a nemesis opposes it with Discipline."),
        ("opposed", List(choice::<Skill>(), &[]).schema(), "The user's skill, and the target's."),
        ("attack", object(attack), "An attack that it gives."),
        ("commits", number.clone(), "The dice committed, if not one."),
        ("commits_up_to", amount, "The most dice committed, each giving the effect."),
        ("upkeep", number, "Strain a turn while they are committed."),
        ("wants", names, "The upgrades without which it is of no use in a fight."),
    ])
}

/// The definitions among `all` that someone with `talents` makes use of.
pub fn used_by<'a>(
    all: &'a [Definition],
    talents: impl Iterator<Item = &'a Ranked>,
) -> Vec<&'a Definition> {
    if all.is_empty() {
        return Vec::new();
    }
    let mut names: Vec<&str> = talents.map(|talent| talent.name.as_str()).collect();
    let keys: Vec<String> = all.iter().map(|it| key(&it.name)).collect();
    let (mut used, mut seen) = (vec![false; all.len()], HashSet::new());
    while let Some(name) = names.pop() {
        let tables = seen.insert(name).then(|| lookup(name, all)).flatten();
        for table in tables.into_iter().flat_map(|(tables, _)| tables) {
            // The tables of its other options go with it.
            let name = key(&table.name);
            let same = keys.iter().zip(&mut used).filter(|(key, _)| **key == name);
            same.for_each(|(_, used)| *used = true);
            names.extend(table.includes.iter().map(String::as_str));
        }
    }
    all.iter().zip(used).filter_map(|(definition, used)| used.then_some(definition)).collect()
}
