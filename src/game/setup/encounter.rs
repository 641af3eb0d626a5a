//! Working out a setup from a scenario's encounter.

use super::sheet::Sheet;
use super::vehicle::Hull;
use super::{ArrivesOn, Goal, Member, Setup};
use crate::game::combat::environment::is_hazardous;
use crate::game::set::{Id, Set};
use crate::model::crew::Craft;
use crate::model::{Arrival, Encounter, Entry, Scenario, Seat};
use crate::players::{memo::Memo, orders::Orders};
use crate::rules::switches::{FirstSuccess, SquadronDamage, VehicleScale};
use crate::rules::talent::When;
use crate::rules::{BySide, Kind, Side, Skill, Switches};
use crate::text::same;

/// One copy of an entry.
struct Fielded<'a> {
    side: Side,
    entry: &'a Entry,
    name: String,
    size: u16,
}

impl Setup {
    pub fn new(scenario: &Scenario, encounter: &Encounter) -> Self {
        let copies = |(side, entry)| {
            Entry::copies(entry).into_iter().map(move |(name, size)| Fielded {
                side,
                entry,
                name,
                size,
            })
        };
        let people: Vec<Fielded> = scenario.entries(encounter).flat_map(copies).collect();
        let craft = crate::model::crew::craft(scenario, encounter);
        let those = |test: &dyn Fn(&Fielded) -> bool| -> Set {
            (0..people.len()).filter(|&id| test(&people[id])).collect()
        };
        let named = |name: &str| {
            let ships = craft
                .iter()
                .filter(|craft| same(&craft.name, name) || same(&craft.vehicle.name, name));
            ships.flat_map(|craft| &craft.crew).map(|&(id, _)| id).collect::<Set>()
                | those(&|one| one.entry.answers_to(&one.name, name))
        };
        let all_named =
            |names: &[String]| names.iter().fold(Set::EMPTY, |set, name| set | named(name));
        let sheets = sheets(&people, &craft, &named, (scenario, encounter));
        let arrives_on = |(id, one): (Id, &Fielded)| match &one.entry.arrives {
            Arrival::AtStart | Arrival::Round(..=1) => None,
            Arrival::Round(round) => Some((id, ArrivesOn::Round(*round))),
            Arrival::WhenFalls(name) => Some((id, ArrivesOn::Fallen(named(name) - Set::of(id)))),
        };
        let unlike = |side| {
            sheets
                .iter()
                .enumerate()
                .filter(|&(id, s)| s.side == side && id == Id::from(s.twin))
                .count()
        };
        let played =
            |test: fn(&Sheet) -> bool| (0..people.len()).filter(|&id| test(&sheets[id])).collect();
        let (objective, rules) = (&encounter.objective, scenario.rules);
        let mut setup = Self {
            rules,
            ruleset: scenario.ruleset,
            scale: encounter.scale,
            bands: std::array::from_fn(|gap| encounter.scale.band((gap as i8).unsigned_abs())),
            range: encounter.range,
            initiative: encounter.initiative,
            max_rounds: encounter.max_rounds,
            environment: encounter.environment,
            fear: encounter.fear,
            recovery: encounter.recovery,
            goal: Goal {
                hold_out: objective.hold_out,
                drop: all_named(&objective.drop),
                protect: all_named(&objective.protect),
                escape: objective.escape,
            },
            people: people.len(),
            hulls: craft.iter().map(|craft| hull(craft, &people, &rules)).collect(),
            roster: roster(&people, &craft, &sheets),
            sides: BySide(Side::BOTH.map(|side| those(&|one| one.side == side))),
            crew: (0..people.len()).filter(|&id| sheets[id].body != id).collect(),
            latecomers: people.iter().enumerate().filter_map(arrives_on).collect(),
            second_turn: those(&|one| one.entry.second_turn),
            weapons: 0,
            counters: 0,
            first_success: -i16::from(rules.first_success_damage == FirstSuccess::ExtraOnly),
            vehicle_scale: if rules.vehicle_scale == VehicleScale::Ten { 10 } else { 5 },
            players: those(&|one| one.side == Side::Party && one.entry.profile.kind == Kind::Pc)
                .len() as u8,
            all_basic: sheets[..people.len()].iter().all(|sheet| sheet.orders.is_basic()),
            typical: played(|sheet| sheet.orders.is_typical()),
            ruthless: played(|sheet| sheet.orders.is_ruthless()),
            given_destiny: played(|sheet| !sheet.pooled && !sheet.orders.is_basic()),
            has_events: false,
            hazardous: is_hazardous(&encounter.environment),
            scaled: false,
            memo: Memo::new(
                unlike(Side::Party) * unlike(Side::Adversaries),
                sheets.iter().any(|sheet| sheet.orders.is_ruthless()),
                scenario.encounters.len(),
            ),
            sheets,
        };
        (0..setup.sheets.len()).for_each(|id| setup.seat(id));
        setup.has_events = setup.finds_events();
        setup.scaled = setup.has_scales();
        setup
    }

    /// Fills in what `id`'s sheet has from the rest of the encounter.
    fn seat(&mut self, id: Id) {
        let sheet = &self.sheets[id];
        let (body, movement, initiative) =
            (sheet.body, self.movement(sheet), self.initiative_roll(sheet));
        let better_shots = (self.given_destiny & self.sides[sheet.side]).such_that(|ally| {
            let its = &self.sheets[ally];
            its.scripted
                && sheet.scripted
                && !its.saves_destiny
                && 2 * its.strength > 3 * sheet.strength
        });
        let company = if body < self.people { Set::of(id) } else { self.hull(body).crew };
        let sheet = &mut self.sheets[id];
        (sheet.allies, sheet.enemies) = (self.sides[sheet.side], self.sides[sheet.side.other()]);
        (sheet.company, sheet.better_shots) = (company, better_shots);
        (sheet.movement, sheet.initiative) = (movement, initiative);
        sheet.number(&mut self.weapons, &mut self.counters);
    }

    fn has_scales(&self) -> bool {
        let sizes = || self.sheets.iter().map(|sheet| sheet.silhouette);
        !self.hulls.is_empty() || sizes().any(|one| sizes().any(|other| one.abs_diff(other) >= 2))
    }

    fn finds_events(&self) -> bool {
        let stirs = |sheet: &Sheet| {
            sheet.is_vehicle
                || !sheet.start.injuries.is_empty()
                || [When::Arriving, When::Engaged]
                    .into_iter()
                    .any(|when| !sheet.effects(when).is_empty())
        };
        self.sheets.iter().any(stirs)
            || self.goal != Goal::default()
            || self.fear.is_some()
            || self.hazardous
            || !self.latecomers.is_empty()
            || !self.second_turn.is_empty()
    }
}

fn sheets(
    people: &[Fielded],
    craft: &[Craft],
    named: &dyn Fn(&str) -> Set,
    setting: (&Scenario, &Encounter),
) -> Vec<Sheet> {
    let scenario = setting.0;
    let ship = |(at, craft): (usize, &Craft)| {
        Sheet::craft(
            people.len() + at,
            craft.side,
            craft.vehicle,
            craft.ships,
            is_squadron(craft, people),
            scenario,
        )
    };
    let ships: Vec<Sheet> = craft.iter().enumerate().map(ship).collect();
    let mut sheets: Vec<Sheet> = Vec::new();
    for (id, one) in people.iter().enumerate() {
        let aboard = craft.iter().enumerate().find_map(|(at, craft)| {
            let &(_, seat) = craft.crew.iter().find(|&&(member, _)| member == id)?;
            Some((people.len() + at, &ships[at], seat))
        });
        let orders = Orders::new(setting, one.side, one.entry, named);
        let mut sheet = Sheet::person((id, one.side, one.size), one.entry, orders, aboard, setting);
        let alike =
            |other: &Fielded| std::ptr::eq(other.entry, one.entry) && other.size == one.size;
        sheet.twin = people.iter().position(alike).filter(|_| aboard.is_none()).unwrap_or(id) as u8;
        sheets.push(sheet);
    }
    sheets.extend(ships);
    sheets
}

/// Whether minions fly it, one ship each.
fn is_squadron(craft: &Craft, people: &[Fielded]) -> bool {
    let minions =
        |id: Id| people[id].entry.profile.kind == Kind::Minion && people[id].size == craft.ships;
    matches!(craft.crew[..], [(id, _)] if minions(id))
        && craft.vehicle.silhouette <= crate::rules::vehicle::SMALL_CRAFT
}

fn hull(craft: &Craft, people: &[Fielded], rules: &Switches) -> Hull {
    let vehicle = craft.vehicle;
    let pilot = craft.crew.iter().find(|&&(_, seat)| seat == Seat::Pilot).map(|&(id, _)| id);
    let usual = if vehicle.planetary { Skill::PilotingPlanetary } else { Skill::PilotingSpace };
    let matters =
        |&(id, _): &(Id, Seat)| matches!(people[id].entry.profile.kind, Kind::Pc | Kind::Nemesis);
    Hull {
        crew: craft.crew.iter().map(|&(id, _)| id).collect(),
        pilot,
        top_speed: vehicle.speed,
        start_speed: vehicle.start_speed.unwrap_or(vehicle.speed),
        handling: vehicle.handling,
        defense: vehicle.defense,
        piloting: usual,
        planetary: vehicle.planetary,
        per_ship: is_squadron(craft, people) && rules.squadron_damage == SquadronDamage::PerShip,
        important: vehicle.silhouette > 3 || craft.crew.iter().any(matters),
    }
}

fn roster(people: &[Fielded], craft: &[Craft], sheets: &[Sheet]) -> Vec<Member> {
    let names = people.iter().map(|one| &one.name).chain(craft.iter().map(|craft| &craft.name));
    let member = |(id, (name, sheet)): (Id, (&String, &Sheet))| {
        let alone = |craft: &Craft| craft.crew.len() == 1 && craft.crew[0].0 == id;
        let shoots = sheet.seat.is_none_or(|seat| seat == Seat::Gunner || craft.iter().any(alone));
        Member {
            name: name.clone(),
            side: sheet.side,
            kind: (!sheet.is_vehicle).then_some(sheet.kind),
            size: sheet.size.into(),
            wound_threshold: sheet.threshold as u32,
            most_wounds: sheet.wound_cap as u32,
            strain_threshold: sheet.strain_threshold.try_into().ok(),
            aboard: (sheet.body != id).then_some(sheet.body),
            meant_to_attack: shoots
                && sheet.modes.iter().any(|mode| sheets[mode.owner].weapons[mode.weapon].listed),
        }
    };
    names.zip(sheets).enumerate().map(member).collect()
}
