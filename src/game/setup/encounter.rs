//! Working out a setup from a scenario's encounter.

use super::agreements::Agreements;
use super::fielded::{Fielded, everyone_named};
use super::sheet::Sheet;
use super::stats::Stats;
use super::vehicle::VehicleSheet;
use super::{ArrivesOn, Goal, Member, Setup};
use crate::game::combat::environment::is_hazardous;
use crate::game::set::{Id, Set};
use crate::model::crew::Craft;
use crate::model::{Arrival, Encounter, Environment, Scenario, Seat};
use crate::rules::switches::{FirstSuccess, VehicleScale};
use crate::rules::talent::Trait;
use crate::rules::talent::When;
use crate::rules::{BySide, Kind, Side};

impl Setup {
    pub fn new(scenario: &Scenario, encounter: &Encounter, agreed: &dyn Agreements) -> Self {
        let people = Fielded::all(scenario, encounter);
        let is_first = std::ptr::eq(encounter, &scenario.encounters[0]);
        let craft = crate::model::crew::craft(scenario, encounter);
        let those = |test: &dyn Fn(&Fielded) -> bool| -> Set {
            (0..people.len()).filter(|&id| test(&people[id])).collect()
        };
        let named = |name: &str| everyone_named(&people, &craft, name);
        let all_named =
            |names: &[String]| names.iter().fold(Set::EMPTY, |set, name| set | named(name));
        let crew = |id: Id| (people[id].entry.profile.kind, people[id].size);
        let vehicles = craft.iter().zip(people.len()..).map(|(craft, id)| {
            let is_first = std::ptr::eq(encounter, scenario.first_with(craft.vehicle));
            VehicleSheet::new(id, craft, crew, is_first, scenario)
        });
        let vehicles: Vec<VehicleSheet> = vehicles.collect();
        let sheets = sheets(&people, &craft, &vehicles, agreed, (scenario, encounter));
        let arrives_on = |(id, one): (Id, &Fielded)| match &one.entry.arrives {
            Arrival::AtStart | Arrival::Round(..=1) => None,
            Arrival::Round(round) => Some((id, ArrivesOn::Round(*round))),
            Arrival::WhenFalls(name) => Some((id, ArrivesOn::Fallen(named(name) - Set::of(id)))),
        };
        let squads = crate::model::squad::squads(scenario, encounter);
        let squads: Vec<_> = squads.into_iter().filter_map(|(_, squad)| squad.ok()).collect();
        // A squad comes with its leader.
        let unled = |&(id, _): &(Id, &Fielded)| squads.iter().all(|squad| squad.minions != id);
        let (objective, rules) = (&encounter.objective, scenario.rules);
        let quarry = encounter.chase.map(|chase| chase.quarry);
        let escaping = quarry.or(objective.escape.map(|_| Side::Party));
        let mut setup = Self {
            rules,
            ruleset: scenario.ruleset,
            scale: encounter.scale,
            bands: std::array::from_fn(|gap| encounter.scale.band((gap as i8).unsigned_abs())),
            range: encounter.range,
            initiative: encounter.initiative,
            max_rounds: encounter.max_rounds,
            environment: Environment {
                // No one in a chase can stay behind anything.
                cover: if quarry.is_some() { 0 } else { encounter.environment.cover },
                ..encounter.environment
            },
            fear: encounter.fear,
            recovery: encounter.recovery,
            goal: Goal {
                hold_out: objective.hold_out,
                drop: all_named(&objective.drop),
                protect: all_named(&objective.protect),
                escape: objective.escape,
                quarry,
                escaping: those(&|one| Some(one.side) == escaping),
            },
            people: people.len(),

            roster: Vec::new(),
            sides: BySide(Side::BOTH.map(|side| those(&|one| one.side == side))),
            crew: (0..people.len()).filter(|&id| sheets[id].body != id).collect(),
            latecomers: people.iter().enumerate().filter(unled).filter_map(arrives_on).collect(),
            second_turn: (0..people.len())
                .filter(|&id| {
                    people[id].entry.second_turn || sheets[id].traits.has(Trait::SecondTurn)
                })
                .collect(),
            weapons: 0,
            counters: 0,
            first_success: -i16::from(rules.first_success_damage == FirstSuccess::ExtraOnly),
            vehicle_scale: if rules.vehicle_scale == VehicleScale::Ten { 10 } else { 5 },
            players: those(&|one| one.side == Side::Party && one.entry.profile.kind == Kind::Pc)
                .len() as u8,
            now: scenario.now.clone().filter(|_| is_first),
            uses_destiny: agreed.uses_destiny(encounter),
            has_events: false,
            has_force: false,
            hazardous: is_hazardous(&encounter.environment),
            scaled: false,
            squads,
            sheets,
            vehicles,
        };
        setup.link_reactions();
        (0..setup.people).for_each(|id| setup.finish_sheet(id));
        setup.link_force();
        setup.link_squads();
        setup.number_weapons_and_counters();
        setup.roster = roster(&people, &craft, &setup);
        setup.has_events = setup.finds_events();
        setup.scaled = setup.has_scales();
        setup
    }

    /// Fills in what `id`'s sheet has from the rest of the encounter.
    fn finish_sheet(&mut self, id: Id) {
        let sheet = &self.sheets[id];
        let (movement, initiative) = (self.movement(sheet), self.initiative_roll(sheet));
        let sheet = &mut self.sheets[id];
        (sheet.allies, sheet.enemies) = (self.sides[sheet.side], self.sides[sheet.side.other()]);

        (sheet.movement, sheet.initiative) = (movement, initiative);
    }

    fn number_weapons_and_counters(&mut self) {
        for sheet in &mut self.sheets {
            let all = sheet.effects.iter_mut().flatten().chain(&mut sheet.reactions);
            let mut counted: Vec<_> = all.filter(|effect| effect.per.is_some()).collect();
            for effect in counted.iter_mut().filter(|effect| !effect.scope.shares_uses) {
                effect.counter = self.counters;
                self.counters += 1;
            }
            for at in
                (0..counted.len()).filter(|&at| counted[at].scope.shares_uses).collect::<Vec<_>>()
            {
                let (name, table) = (&counted[at].name, counted[at].scope.table);
                let before = counted.iter().filter(|it| {
                    it.name == *name && it.scope.table < table && !it.scope.shares_uses
                });
                let shared = before.max_by_key(|it| it.scope.table).map(|it| it.counter);
                counted[at].counter = shared.unwrap_or(self.counters);
                self.counters += usize::from(shared.is_none());
            }
        }
        for sheet in &mut self.sheets {
            sheet.force.first_counter = self.counters;
            self.counters += sheet.force.commitments.len();
        }
        let vehicles = self.vehicles.iter_mut().map(|vehicle| &mut vehicle.stats);
        for stats in self.sheets.iter_mut().map(|sheet| &mut sheet.stats).chain(vehicles) {
            stats.first_weapon = self.weapons;
            self.weapons += stats.weapons.len();
        }
    }

    fn has_scales(&self) -> bool {
        let sizes = || self.all_stats().map(|stats| stats.silhouette);
        !self.vehicles.is_empty()
            || !self.squads.is_empty()
            || sizes().any(|one| sizes().any(|other| one.abs_diff(other) >= 2))
    }

    fn finds_events(&self) -> bool {
        let sets_off_something = |sheet: &Sheet| {
            !sheet.start.injuries.is_empty()
                || !sheet
                    .moments
                    .is_disjoint(When::Starting | When::Arriving | When::Engaged | When::Moving)
        };
        self.sheets.iter().any(sets_off_something)
            || !self.vehicles.is_empty()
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
    vehicles: &[VehicleSheet],
    agreed: &dyn Agreements,
    setting: (&Scenario, &Encounter),
) -> Vec<Sheet> {
    let sheet = |(id, one): (Id, &Fielded)| {
        let aboard = craft.iter().zip(vehicles).find_map(|(craft, vehicle)| {
            let &(_, seat) = craft.crew.iter().find(|&&(member, _)| member == id)?;
            Some((vehicle, seat))
        });

        let mut sheet = Sheet::person(id, one, agreed, aboard, setting);
        let alike = |other: &Fielded| {
            std::ptr::eq(other.entry, one.entry)
                && other.size == one.size
                && other.start.committed == one.start.committed
        };
        sheet.stats.twin =
            people.iter().position(alike).filter(|_| aboard.is_none()).unwrap_or(id) as u8;
        sheet
    };
    people.iter().enumerate().map(sheet).collect()
}

fn roster(people: &[Fielded], craft: &[Craft], setup: &Setup) -> Vec<Member> {
    let names = people.iter().map(|one| &one.name).chain(craft.iter().map(|craft| &craft.name));
    let shoots = |sheet: &Sheet| {
        sheet.seat.is_none_or(|seat| seat == Seat::Gunner || sheet.company.len() == 1)
            && sheet.modes.iter().any(|mode| setup.stats(mode.owner).weapons[mode.weapon].listed)
    };
    let member = |(name, stats): (&String, &Stats)| {
        let sheet = setup.sheets.get(stats.id);
        Member {
            name: name.clone(),
            side: stats.side,
            kind: sheet.map(|sheet| sheet.kind),
            size: stats.size.into(),
            wound_threshold: stats.threshold as u32,
            most_wounds: stats.wound_cap as u32,
            strain_threshold: stats.strain_threshold.try_into().ok(),
            aboard: Some(setup.body(stats.id)).filter(|&body| body != stats.id),
            meant_to_attack: sheet.is_some_and(shoots),
        }
    };
    names.zip(setup.all_stats()).map(member).collect()
}
