//! The keys of the scenario as a whole, and of each encounter.

use serde_json::{Value as Json, json};

use super::definitions::Definitions;
use super::forms::{Band, Each, Flag, List, Maybe, Text, Whole, choice, table};
use super::members::Members;
use super::{Form, Fullness, Key, Keyed, Read, Reader, Writing, keys, object};
use crate::diagnostic::Problem;
use crate::model::{
    Air, Chase, Destiny, Encounter, Environment, Fear, Initiative, Now, Objective, Play, Recovery,
    Scenario, Seat, Tactics, Terrain, Water, limits,
};
use crate::rules::{Ruleset, Scale, Side, Switches};
use crate::scenario::node::Node;
use crate::text::{Word, same, words};

const SIDES: [&str; 2] = ["party", "adversaries"];
const DICE: Whole<u8> = Whole(0, limits::DICE);

impl Keyed for Scenario {
    const WHAT: &'static str = "a scenario";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "name": it.name, Text::Name, "What results call it: the file's name unless given.";
        Optional "description": it.description, Text::Prose, "A few words on the fight.";
        Optional "ruleset": it.ruleset, choice::<Ruleset>(), "Which game is played.";
        Optional "tactics": it.tactics.0, SideTactics, "How well both sides play, or each.";
        Optional "destiny": it.destiny, DestinyForm, "The Destiny pool: rolled, none, or fixed.";
        Optional "notes": it.notes, List(Text::Prose, &[]), "Remarks shown with the results.";
        Optional "rules": it.rules, Rules, "Disputed readings and house rules.";
        Optional "play": it.play.0, Each(table::<Play>(), SIDES), "Orders for a whole side.";
        Optional "now": it.now, Maybe(table::<Now>()), "The round and the slots of a fight under way.";
        Optional "talents": it.talents, Definitions, "Talents and abilities of your own.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for Encounter {
    const WHAT: &'static str = "an encounter";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "scale": it.scale, Scaling, "Personal on foot, planetary between starships.";
        Required "range": it.range, Band, "The distance between the sides at the start.";
        Optional "initiative": it.initiative, choice::<Initiative>(), "How the order is settled.";
        Optional "max_rounds": it.max_rounds, Whole(1, limits::ROUNDS), "After this, a draw.";
        Optional "fear": it.fear, Maybe(FearCheck), "A fear check for the party at the start.";
        Optional "environment": it.environment, table::<Environment>(), "The ground fought on.";
        Optional "objective": it.objective, table::<Objective>(), "Other ways to win or lose.";
        Optional "chase": it.chase, Maybe(ChaseForm), "Makes it a chase.";
        Optional "aboard": it.aboard, Members(Text::Name),
            "The vehicle that the party is aboard here, or each member's: \"none\" is on foot.";
        Optional "seats": it.seats, Members(choice::<Seat>()), "The seats that its members have here.";
        Optional "recovery": it.recovery, table::<Recovery>(), "The pause before the next fight.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for Environment {
    const WHAT: &'static str = "`environment`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "concealment": it.concealment, DICE, "Setback dice on ranged attacks.";
        Optional "cover": it.cover, DICE, "The defence that cover gives: 1 unless given, 0 for none.";
        Optional "terrain": it.terrain, choice::<Terrain>(), "How hard it is to move.";
        Optional "water": it.water, choice::<Water>(), "Whether the fight is in water.";
        Optional "air": it.air, choice::<Air>(), "What there is to breathe.";
        Optional "gravity": it.gravity, Whole(-(limits::DICE as i8), limits::DICE as i8),
            "Setback dice above zero, Boost dice below, on Brawn checks and Coordination.";
        Optional "fire": it.fire, Whole(0, limits::DAMAGE), "Wounds a round from fire or acid.";
        Optional "soft_ground": it.soft_ground, Flag, "Makes it Easy to put oneself out.";
        Optional "ledge": it.ledge, Maybe(Band), "The height of a drop that someone may go over.";
        Optional "objects": it.objects, Whole(0, 4), "The largest silhouette that lies about for Move to hurl: 1 unless given.";
        Optional "hazard": it.hazard, Maybe(DICE), "Obstacles for pilots, and for runners in a chase: their Setback dice.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for Objective {
    const WHAT: &'static str = "`objective`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "hold_out": it.hold_out, Maybe(Whole(1, limits::ROUNDS)),
            "The party wins if anyone of it stands at the end of this round.";
        Optional "drop": it.drop, List(Text::Name, &[]), "The party wins once these are all down.";
        Optional "protect": it.protect, List(Text::Name, &[]), "The party loses if one goes down.";
        Optional "escape": it.escape, Maybe(Band), "The party wins by getting this far away.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for Chase {
    const WHAT: &'static str = "`chase`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "quarry": it.quarry, choice::<Side>(), "The side that is trying to get away.";
    };

    fn blank() -> Self {
        Self { quarry: Side::Party }
    }
}

/// A table that has to say who is chased.
struct ChaseForm;

impl Form for ChaseForm {
    type Value = Chase;

    fn read(&self, node: &Node, old: Option<&Chase>, cx: &mut Reader) -> Read<Chase> {
        if old.is_none() && node.is_table() {
            let advice = "write quarry = \"party\", or quarry = \"adversaries\"";
            cx.require::<Chase>(node, Chase::WHAT, Some(advice.into()));
        }
        table().read(node, old, cx)
    }

    fn write(&self, value: &Chase, style: Writing) -> Json {
        table().write(value, style)
    }

    fn schema(&self) -> Json {
        table::<Chase>().schema()
    }
}

impl Keyed for Recovery {
    const WHAT: &'static str = "`recovery`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "breather": it.breather, Flag, "The check that recovers strain: true unless given.";
        Optional "first_aid": it.first_aid, Flag, "A medical check for each: true unless given.";
        Optional "stimpacks": it.stimpacks, Flag, "Whether stimpacks are used: true unless given.";
        Optional "nights": it.nights, Whole(0, u8::MAX), "Full nights of rest.";
        Optional "bacta_hours": it.bacta_hours, Whole(0, u8::MAX), "Hours in bacta or an oil bath.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for Fear {
    const WHAT: &'static str = "`fear`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "difficulty": it.difficulty, DifficultyForm, "Difficulty dice, or their word.";
        Optional "upgrades": it.upgrades, DICE, "Upgrades of the difficulty.";
    };

    fn blank() -> Self {
        Self { difficulty: 2, upgrades: 0 }
    }
}

/// The scale, which decides how the ranges after it are read.
struct Scaling;

impl Form for Scaling {
    type Value = Scale;

    fn read(&self, node: &Node, _: Option<&Scale>, cx: &mut Reader) -> Read<Scale> {
        cx.scale = choice().read(node, None, cx)?;
        Ok(cx.scale)
    }

    fn write(&self, value: &Scale, style: Writing) -> Json {
        choice().write(value, style)
    }

    fn schema(&self) -> Json {
        choice::<Scale>().schema()
    }
}

words! {
    pub enum Ladder {
        Simple = "simple",
        Easy = "easy",
        Average = "average",
        Hard = "hard",
        Daunting = "daunting",
        Formidable = "formidable",
    }
}

struct DifficultyForm;

impl Form for DifficultyForm {
    type Value = u8;

    fn read(&self, node: &Node, _: Option<&u8>, cx: &mut Reader) -> Read<u8> {
        let typed = node.text().unwrap_or_default();
        let dice = |cx| DICE.read(node, None, cx).map_err(|it| it.help(Ladder::advice(typed)));
        Ladder::parse(typed).map_or_else(|| dice(cx), |word| Ok(word as u8))
    }

    fn write(&self, value: &u8, _: Writing) -> Json {
        json!(value)
    }

    fn schema(&self) -> Json {
        json!({ "anyOf": [DICE.schema(), choice::<Ladder>().schema()] })
    }
}

/// A difficulty alone, or a table with its upgrades.
struct FearCheck;

impl Form for FearCheck {
    type Value = Fear;

    fn read(&self, node: &Node, old: Option<&Fear>, cx: &mut Reader) -> Read<Fear> {
        if node.is_table() {
            return table().read(node, old, cx);
        }
        let upgrades = old.map_or(0, |old| old.upgrades);
        Ok(Fear { difficulty: DifficultyForm.read(node, None, cx)?, upgrades })
    }

    fn write(&self, value: &Fear, style: Writing) -> Json {
        table().write(value, style)
    }

    fn schema(&self) -> Json {
        json!({ "anyOf": [DifficultyForm.schema(), table::<Fear>().schema()] })
    }
}

/// One word where both sides agree.
struct SideTactics;

impl Form for SideTactics {
    type Value = [Tactics; 2];

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        Each(choice(), SIDES).read(node, old, cx)
    }

    fn write(&self, both: &Self::Value, style: Writing) -> Json {
        match style.detail {
            Fullness::Minimal if both[0] == both[1] => both[0].name().into(),
            _ => Each(choice(), SIDES).write(both, Writing { detail: Fullness::Defaults, ..style }),
        }
    }

    fn schema(&self) -> Json {
        Each(choice::<Tactics>(), SIDES).schema()
    }
}

struct DestinyForm;

impl DestinyForm {
    const POINTS: Each<Whole<u8>, 2> = Each(Whole(0, limits::DESTINY), ["light", "dark"]);
}

impl Form for DestinyForm {
    type Value = Destiny;

    fn read(&self, node: &Node, old: Option<&Destiny>, cx: &mut Reader) -> Read<Destiny> {
        let old = match old {
            Some(&Destiny::Fixed { light, dark }) => [light, dark],
            _ => [0, 0],
        };
        let [light, dark] = match node.text() {
            None => Self::POINTS.read(node, Some(&old), cx)?,
            Some(text) if same(text, "rolled") => return Ok(Destiny::Rolled),
            Some(text) if node.is_none() || text == "0" => [0, 0],
            Some(_) => return Err(node.not("\"rolled\", \"none\" or { light = 2, dark = 2 }")),
        };
        Ok(Destiny::Fixed { light, dark })
    }

    fn write(&self, value: &Destiny, _: Writing) -> Json {
        match value {
            Destiny::Rolled => json!("rolled"),
            Destiny::Fixed { light, dark } => json!({ "light": light, "dark": dark }),
        }
    }

    fn schema(&self) -> Json {
        json!({ "anyOf": [{ "enum": ["rolled", "none"] }, Self::POINTS.schema()["anyOf"][1]] })
    }
}

struct Rules;

impl Form for Rules {
    type Value = Switches;

    fn read(&self, node: &Node, old: Option<&Switches>, cx: &mut Reader) -> Read<Switches> {
        if !node.is_table() {
            return Err(node.not("a table of rules, such as { autofire = \"cost_3\" }"));
        }
        let mut rules = old.copied().unwrap_or_default();
        let all = Switches::all();
        let names: Vec<&str> = all.iter().map(|switch| switch.name).collect();
        cx.only(node, "`rules`", &names);
        for (name, given) in names.iter().filter_map(|name| Some((name, node.get(name)?))) {
            let typed = given.text().ok_or_else(|| given.not("a word or a number"));
            let refused = |cause: String| given.place.mark(Problem::new(cause));
            cx.keep(typed.and_then(|typed| rules.set(name, typed).map_err(refused)));
        }
        Ok(rules)
    }

    fn write(&self, rules: &Switches, style: Writing) -> Json {
        let defaults = if style.detail == Fullness::Minimal { Vec::new() } else { Switches::all() };
        let values = defaults.into_iter().map(|it| (it.name, it.default)).chain(rules.changed());
        values.map(|(name, it)| (name, it.parse::<u8>().map_or(json!(it), Json::from))).collect()
    }

    fn schema(&self) -> Json {
        let switches = Switches::all().into_iter().map(|switch| {
            let word = |it: &&str| it.parse::<u8>().map_or(json!(it), Json::from);
            let mut schema = match &switch.choices[..] {
                [] => Maybe(Whole(0, 200)).schema(),
                words => json!({ "enum": words.iter().map(word).collect::<Json>() }),
            };
            schema["description"] = switch.about.into();
            (switch.name.to_owned(), schema)
        });
        object(switches.collect())
    }
}
