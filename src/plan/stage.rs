//! One encounter, compiled.

use super::ground::is_hazardous;
use super::{Id, Member, Memo, Orders, Set, Sheet};
use crate::model::crew::{self, Craft};
use crate::model::{
    Arrival, Encounter, Entry, Environment, Fear, Initiative, Recovery, Scenario, Seat,
};
use crate::rules::switches::{FirstSuccess, SquadronDamage, VehicleScale};
use crate::rules::talent::When;
use crate::rules::{BySide, Kind, RangeBand, Ruleset, Scale, Side, Skill, Switches};
use crate::text::same;

/// What brings a latecomer in.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Round(u8),
    Fallen(Set),
}

/// Ways to win or lose besides being the last side standing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Goal {
    pub hold_out: Option<u8>,
    pub drop: Set,
    pub protect: Set,
    pub escape: Option<RangeBand>,
}

/// What a vehicle has besides its sheet.
#[derive(Clone, Debug)]
pub struct Hull {
    pub crew: Set,
    pub pilot: Option<Id>,
    pub top_speed: u8,
    pub start_speed: u8,
    pub handling: i8,
    pub defense: [u8; 4],
    pub piloting: Skill,
    /// In an atmosphere or on the ground.
    pub planetary: bool,
    /// A squadron that takes its damage ship by ship.
    pub per_ship: bool,
    /// Whether it drifts, and is not destroyed, past its hull threshold.
    pub important: bool,
}

pub struct Stage {
    pub rules: Switches,
    pub ruleset: Ruleset,
    pub scale: Scale,
    /// By the difference between two places, as a signed byte.
    pub bands: [RangeBand; 256],
    pub range: RangeBand,
    pub initiative: Initiative,
    pub max_rounds: u8,
    pub environment: Environment,
    pub fear: Option<Fear>,
    pub recovery: Recovery,
    pub goal: Goal,
    /// People, then vehicles.
    pub sheets: Vec<Sheet>,
    pub people: usize,
    pub hulls: Vec<Hull>,
    pub roster: Vec<Member>,
    pub sides: BySide<Set>,
    /// Everyone who is aboard a vehicle.
    pub crew: Set,
    pub latecomers: Vec<(Id, Cue)>,
    pub second_turn: Set,
    /// How many weapons, and how many talents with counted uses, there are in all.
    pub arms: usize,
    pub counters: usize,
    /// Added to the successes that add to damage.
    pub first_success: i16,
    /// Personal points to a vehicle point.
    pub vehicle_scale: i32,
    /// The party's PCs, who each bring a Destiny roll.
    pub players: u8,
    pub all_basic: bool,
    /// Who is played with `typical` tactics, and who with `ruthless`.
    pub typical: Set,
    pub ruthless: Set,
    /// Those for whom their side would give a Destiny Point.
    pub destined: Set,
    /// Whether anything happens besides turns: arrivals, objectives, fear, hazards, vehicles.
    pub eventful: bool,
    /// Whether the environment can do anyone harm by itself.
    pub hazardous: bool,
    /// Whether there are vehicles, or people far apart in size.
    pub scaled: bool,
    pub memo: Memo,
}

/// One copy of an entry.
struct Fielded<'a> {
    side: Side,
    entry: &'a Entry,
    name: String,
    size: u16,
}

impl Stage {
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
        let craft = crew::craft(scenario, encounter);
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
        let cue = |(id, one): (Id, &Fielded)| match &one.entry.arrives {
            Arrival::AtStart | Arrival::Round(..=1) => None,
            Arrival::Round(round) => Some((id, Cue::Round(*round))),
            Arrival::WhenFalls(name) => Some((id, Cue::Fallen(named(name) - Set::of(id)))),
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
        let mut stage = Self {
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
            latecomers: people.iter().enumerate().filter_map(cue).collect(),
            second_turn: those(&|one| one.entry.second_turn),
            arms: 0,
            counters: 0,
            first_success: -i16::from(rules.first_success_damage == FirstSuccess::ExtraOnly),
            vehicle_scale: if rules.vehicle_scale == VehicleScale::Ten { 10 } else { 5 },
            players: those(&|one| one.side == Side::Party && one.entry.profile.kind == Kind::Pc)
                .len() as u8,
            all_basic: sheets[..people.len()].iter().all(|sheet| sheet.orders.is_basic()),
            typical: played(|sheet| sheet.orders.is_typical()),
            ruthless: played(|sheet| sheet.orders.is_ruthless()),
            destined: played(|sheet| !sheet.pooled && !sheet.orders.is_basic()),
            eventful: false,
            hazardous: is_hazardous(&encounter.environment),
            scaled: false,
            memo: Memo::new(
                unlike(Side::Party) * unlike(Side::Adversaries),
                sheets.iter().any(|sheet| sheet.orders.is_ruthless()),
                scenario.encounters.len(),
            ),
            sheets,
        };
        (0..stage.sheets.len()).for_each(|id| stage.seat(id));
        stage.eventful = stage.has_events();
        stage.scaled = stage.has_scales();
        stage
    }

    /// Fills in what `id`'s sheet has from the rest of the encounter.
    fn seat(&mut self, id: Id) {
        let sheet = &self.sheets[id];
        let (body, going, opening) = (sheet.body, self.going(sheet), self.opening(sheet));
        let betters = (self.destined & self.sides[sheet.side]).such_that(|ally| {
            let its = &self.sheets[ally];
            its.scripted && sheet.scripted && !its.saves_destiny && 2 * its.punch > 3 * sheet.punch
        });
        let company = if body < self.people { Set::of(id) } else { self.hull(body).crew };
        let sheet = &mut self.sheets[id];
        (sheet.allies, sheet.enemies) = (self.sides[sheet.side], self.sides[sheet.side.other()]);
        (sheet.company, sheet.betters) = (company, betters);
        (sheet.going, sheet.opening) = (going, opening);
        sheet.number(&mut self.arms, &mut self.counters);
    }

    fn has_scales(&self) -> bool {
        let sizes = || self.sheets.iter().map(|sheet| sheet.silhouette);
        !self.hulls.is_empty() || sizes().any(|one| sizes().any(|other| one.abs_diff(other) >= 2))
    }

    fn has_events(&self) -> bool {
        let stirs = |sheet: &Sheet| {
            sheet.is_craft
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

    pub fn hull(&self, craft: Id) -> &Hull {
        &self.hulls[craft - self.people]
    }

    pub fn name(&self, id: Id) -> &str {
        &self.roster[id].name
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
            kind: (!sheet.is_craft).then_some(sheet.kind),
            size: sheet.size.into(),
            wound_threshold: sheet.threshold as u32,
            most_wounds: sheet.wound_cap as u32,
            strain_threshold: sheet.strain_threshold.try_into().ok(),
            aboard: (sheet.body != id).then_some(sheet.body),
            meant_to_attack: shoots
                && sheet.modes.iter().any(|mode| sheets[mode.owner].arms[mode.arm].listed),
        }
    };
    names.zip(sheets).enumerate().map(member).collect()
}
