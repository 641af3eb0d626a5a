//! A fight for programs: one flat record an event, with names in place of places.
//!
//! The names of events and fields are public, and so never change.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::choices::{self, Wording};
use super::ending;
use crate::game::{Event, Id, Record, Setup};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::plan::rollouts::Luck;
use crate::rules::Side;

/// One event. Its fields are written in order, `event` first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEntry(Vec<(String, Value)>);

impl Serialize for LogEntry {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(Some(self.0.len()))?;
        self.0.iter().try_for_each(|(field, value)| map.serialize_entry(field, value))?;
        map.end()
    }
}

macro_rules! entry {
    ($event:literal $(, $field:ident $(: $value:expr)?)*) => {
        LogEntry(vec![
            ("event".into(), json!($event)),
            $((stringify!($field).into(), entry!(@value $field $(, $value)?))),*
        ])
    };
    (@value $field:ident) => { json!($field) };
    (@value $field:ident, $value:expr) => { json!($value) };
}

impl LogEntry {
    /// The field at `path`, which has dots between its steps.
    pub fn field(&self, path: &str) -> Option<&Value> {
        let mut steps = path.split('.');
        let first = steps.next()?;
        let (_, field) = self.0.iter().find(|(name, _)| name == first)?;
        steps.try_fold(field, |it, step| {
            it.get(step).or_else(|| it.get(step.parse::<usize>().ok()?))
        })
    }

    fn choosing(mut self, choice: Wording) -> Self {
        if let Value::Object(fields) = json!(choice) {
            self.0.extend(fields);
        }
        self
    }
}

/// Every event of a fight that has been played. The last, `end`, is for the whole day.
pub fn log_of(
    scenario: &Scenario,
    plan: &Plan,
    (seed, number): Luck,
    (events, records): (Vec<Event>, Vec<Record>),
) -> Vec<LogEntry> {
    let mut entries = vec![entry!("start", scenario: scenario.name, seed, fight: number)];
    let mut setup = &plan.game.setups[0];
    for event in events {
        entries.push(match event {
            Event::Encounter(index) => {
                setup = &plan.game.setups[index];
                let (name, roster) = (&scenario.encounters[index].name, roster(setup));
                entry!("encounter", number: index + 1, name, roster)
            }
            Event::End { .. } if plan.encounters() == 1 => continue,
            event => entry(setup, event),
        });
    }
    let (outcome, rounds) = ending(&records);
    entries.push(entry!("end", outcome, rounds));
    entries
}

fn roster(setup: &Setup) -> Vec<Value> {
    let member = |member: &crate::game::Member| {
        json!({
            "name": member.name,
            "side": member.side,
            "kind": member.kind.map_or(json!("vehicle"), |kind| json!(kind)),
            "size": member.size,
            "wound_threshold": member.wound_threshold,
            "strain_threshold": member.strain_threshold,
            "aboard": member.aboard.map(|vehicle| setup.name(vehicle)),
        })
    };
    setup.roster.iter().map(member).collect()
}

fn entry(setup: &Setup, event: Event) -> LogEntry {
    use Event::*;
    let name = |id: Id| setup.name(id);
    let side = |id: Id| setup.stats(id).side;
    match event {
        Encounter(index) => entry!("encounter", number: index + 1),
        Destiny(pool) => entry!("destiny", light: pool[Side::Party], dark: pool[Side::Adversaries]),
        Round(round) => entry!("round", round),
        Slot { owner } => entry!("slot", who: name(owner), side: side(owner)),
        Arrives { who } => entry!("arrives", who: name(who)),
        Turn { who } => entry!("turn", who: name(who), side: side(who)),
        Upkeep { who } => entry!("upkeep", who: name(who)),
        Manoeuvre { who, what, paid } => {
            entry!("manoeuvre", who: name(who), paid).choosing(choices::manoeuvre(setup, who, what))
        }
        Range { who, to, band } => {
            entry!("range", who: name(who), target: name(to), range: band.word(setup.scale))
        }
        Gap { who, from, change, band } => {
            let range = band.map_or("beyond extreme", |band| band.word(setup.scale));
            entry!("gap", who: name(who), target: name(from), change, range)
        }
        Stalls { who } => entry!("stalls", who: name(who)),
        Action { who, what } => {
            entry!("action", who: name(who)).choosing(choices::action(setup, who, what))
        }
        Check { who, occasion, skill, pool, rolled } => {
            entry!("check", who: name(who), occasion, skill, pool, symbols: rolled)
        }
        Force { who, dice, pips, enough } => {
            entry!("force", who: name(who), dice, light: pips.light, dark: pips.dark, enough)
        }
        ForceSpent { who, way, crossed } => {
            entry!("force_spent", who: name(who), on: way.effect.name, points: way.points, other_pips: crossed)
        }
        Committed { who, to, dice } => entry!("committed", who: name(who), talent: to, dice),
        DestinySpent { side, who, pool } => {
            let (light, dark) = (pool[Side::Party], pool[Side::Adversaries]);
            entry!("destiny_spent", who: name(who), side, light, dark)
        }
        Talent { who, effect, .. } => entry!("talent", who: name(who), talent: effect.name),
        Affects { who, effect } => entry!("affected", who: name(who), talent: effect.name),
        Attack { who, target, mode, band, pool, rolled, again } => entry!(
            "attack",
            who: name(who),
            target: name(target),
            weapon: choices::weapon_name(setup, mode.owner, mode.weapon),
            style: mode.style,
            range: band.word(setup.scale),
            pool,
            symbols: rolled,
            again
        ),
        Reroll { who, rolled } => entry!("reroll", who: name(who), symbols: rolled),
        Event::Result { who, rolled } => entry!("result", who: name(who), symbols: rolled),
        Stray { victim } => entry!("stray", who: name(victim)),
        Hit { victim, damage, reduced, soak, dealt, harm } => {
            entry!("hit", who: name(victim), damage, reduced, soak, dealt, harm)
        }
        Wounds { who, amount, total, cause } => {
            entry!("wounds", who: name(who), amount, total, cause)
        }
        Strain { who, amount, total, cause } => {
            entry!("strain", who: name(who), amount, total, cause)
        }
        Heals { who, wounds, strain } => entry!("heals", who: name(who), wounds, strain),
        Members { who, alive } => entry!("members", who: name(who), left: alive),
        Bought { who, what, paid } => {
            entry!("spend", who: name(who), advantage: paid.advantage, triumph: paid.triumph)
                .choosing(choices::purchase(setup, what))
        }
        Mishap { who, what, paid } => {
            entry!("mishap", who: name(who), threat: paid.threat, despair: paid.despair)
                .choosing(choices::mishap(setup, what))
        }
        Injury { who, roll, bonus, injury, free } => {
            entry!("critical_injury", who: name(who), roll, bonus, result: injury, free)
        }
        CriticalHit { vehicle, roll, bonus, hit } => {
            entry!("critical_hit", who: name(vehicle), roll, bonus, result: hit)
        }
        Mended { who, severity } => entry!("mended", who: name(who), severity),
        Condition { who, what, turns } => entry!("condition", who: name(who), what, turns),
        Weapon { owner, weapon, fate } => {
            entry!("weapon", who: name(owner), weapon: choices::weapon_name(setup, owner, weapon), what: fate)
        }
        Speed { vehicle, speed } => entry!("speed", who: name(vehicle), speed),
        Squad { leader, minions, what, formation } => {
            entry!("squad", who: name(leader), minions: name(minions), what, formation)
        }
        Flees { who } => entry!("flees", who: name(who)),
        Leaves { who, how } => entry!("leaves", who: name(who), how),
        Rises { who } => entry!("rises", who: name(who)),
        End { outcome, rounds } => entry!("encounter_end", outcome, rounds),
        Ruling(ruling) => entry!("ruling", who: name(ruling.on)),
        Recovery => entry!("recovery"),
    }
}
