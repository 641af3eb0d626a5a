//! All that lineups may be drawn from, after `--library`, `--tag` and `--with`.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Request;
use super::names::are_versions;
use super::theme::Theme;
use super::unit::{Craft, Person, Unit};
use super::wanted::WantedTag;
use crate::diagnostic::Problem;
use crate::model::{Entry, Scenario, Vehicle};
use crate::rules::{Kind, Skill};
use crate::scenario::{Shelf, Sourced, stock};
use crate::study::rank::is_between_ships;
use crate::text::nearest;

/// The most pilots that one vehicle is tried with.
const PILOTS: usize = 12;

#[derive(Default)]
pub struct Pool {
    pub people: Vec<Person>,
    pub craft: Vec<Craft>,
    /// Those that may be drawn.
    pub units: Vec<Unit>,
    /// For each `--with`, the units of which a lineup must have one.
    pub pins: Vec<Vec<Unit>>,
    /// The library has no pilots, so the catalogue's fly its vehicles.
    pub has_stock_crews: bool,
    /// The themes of the party and its vehicles.
    party: Vec<Theme>,
}

impl Pool {
    /// `own` has the adversaries of the party's scenario, which can be pinned.
    pub fn new(
        stage: &Scenario,
        library: &Shelf,
        own: &Shelf,
        request: &Request,
    ) -> Result<Self, Problem> {
        let tags = stage.party.iter().map(|it| &it.profile.tags);
        let tags = tags.chain(stage.vehicles.iter().map(|it| &it.tags));
        let party = tags.map(|tags| Theme::new("", tags, "")).collect();
        let mut pool = Self { people: people(library), party, ..Self::default() };
        if is_between_ships(stage) {
            pool.board(library, stage.vehicles.iter().all(|it| it.planetary))?;
        }
        let all = pool.people.iter().flat_map(|it| &it.profile().tags);
        let all: Vec<_> = all.chain(pool.craft.iter().flat_map(|it| &it.item.it.tags)).collect();
        let wanted = request.tags.iter().map(|typed| WantedTag::find(typed, &all));
        let wanted = wanted.collect::<Result<Vec<_>, _>>()?;
        // A tag that people have asks for them, and any other for a vehicle.
        let (of_people, of_craft): (Vec<_>, Vec<_>) = wanted
            .iter()
            .partition(|tag| pool.people.iter().any(|it| tag.is_among(&it.profile().tags)));
        let has = |wanted: &[&WantedTag], tags| wanted.iter().all(|tag| tag.is_among(tags));
        let people: Vec<usize> = (0..pool.people.len())
            .filter(|&at| has(&of_people, &pool.people[at].profile().tags))
            .collect();
        let craft: Vec<usize> = (0..pool.craft.len())
            .filter(|&at| has(&of_craft, &pool.craft[at].item.it.tags))
            .collect();
        pool.units = match is_between_ships(stage) {
            true => craft.iter().flat_map(|&craft| pool.crewed(craft, &people, false)).collect(),
            false => {
                let is_armed = |&&at: &&usize| !pool.people[at].profile().weapons.is_empty();
                people.iter().filter(is_armed).map(|&at| pool.on_foot(at)).collect()
            }
        };
        if pool.units.is_empty() {
            return Err(nothing_to_draw(request, is_between_ships(stage)));
        }
        let shelves = [own, library, stock::adversaries(), stock::vehicles()];
        for name in &request.with {
            let pin = pool.pin(name, &shelves, (&people, &craft));
            pool.pins.push(pin.map_err(|problem| problem.at(&format!("--with {name}"), None))?);
        }
        Ok(pool)
    }

    /// Takes the armed vehicles that go where the party's do, and keeps those who can crew them.
    fn board(&mut self, library: &Shelf, planetary: bool) -> Result<(), Problem> {
        let fits =
            |it: &&Sourced<Vehicle>| it.it.planetary == planetary && !it.it.weapons.is_empty();
        self.craft = library.vehicles.iter().filter(fits).cloned().map(Craft::new).collect();
        if self.craft.is_empty() {
            let what = if planetary { "planetary vehicle" } else { "starship" };
            let problem = Problem::new(format!("the library has no armed {what} for this fight"));
            return Err(problem.help("add a --library that has some, or use the catalogue's"));
        }
        let helm = Skill::piloting(planetary);
        if !self.people.iter().any(|it| it.is_trained_in(helm) && it.is_trained_in(Skill::Gunnery))
        {
            (self.people, self.has_stock_crews) = (people(stock::adversaries()), true);
        }
        self.people.retain(|it| it.is_trained_in(helm) || it.is_trained_in(Skill::Gunnery));
        self.people.iter_mut().for_each(|it| it.theme.forget_places());
        Ok(())
    }

    fn on_foot(&self, person: usize) -> Unit {
        Unit::on_foot(person, &self.people[person], &self.party)
    }

    /// A vehicle with each of the likeliest pilots among `people`. If it `must` fly, anyone will do.
    fn crewed(&self, place: usize, people: &[usize], must: bool) -> Vec<Unit> {
        let craft = &self.craft[place];
        let can_fly = |it: &Person| {
            it.is_trained_in(Skill::piloting(craft.item.it.planetary))
                && (craft.is_large() || it.is_trained_in(Skill::Gunnery))
        };
        let has_owners = self.people.iter().any(|it| craft.theme.shares_a_group(&it.theme));
        let would_fly = |it: &Person| match has_owners {
            true => craft.theme.shares_a_group(&it.theme),
            false => craft.theme.shares_a_word(&it.theme) || it.theme.is_independent(),
        };
        let choices: [&dyn Fn(&Person) -> bool; 3] = [
            &|it| can_fly(it) && would_fly(it),
            &|it| can_fly(it) && (must || !has_owners),
            &|_| must,
        ];
        let pilots = |is_fit: &&dyn Fn(&Person) -> bool| -> Vec<Unit> {
            let fit = people.iter().map(|&at| (at, &self.people[at])).filter(|it| is_fit(it.1));
            fit.map(|pilot| Unit::aboard(pilot, (place, craft), &self.party)).collect()
        };
        let mut units = choices.iter().map(pilots).find(|it| !it.is_empty()).unwrap_or_default();
        units.sort_by_key(|it| (it.oddness, Reverse(craft.theme.likeness(self.theme(it)))));
        units.truncate(PILOTS);
        if craft.is_large() {
            units.iter_mut().for_each(|unit| unit.gunners = self.gunners(unit.person, people));
            units.retain(|unit| must || unit.gunners.is_some());
        }
        units
    }

    /// The minions among `people` who are likeliest to serve the guns for `pilot`.
    fn gunners(&self, pilot: usize, people: &[usize]) -> Option<usize> {
        let theme = &self.people[pilot].theme;
        let would_serve = |&at: &usize| {
            let it = &self.people[at];
            let belongs = at == pilot || it.theme.goes_with(theme);
            it.is_minion() && it.is_trained_in(Skill::Gunnery) && belongs
        };
        people.iter().copied().filter(would_serve).min_by_key(|&at| {
            let it = &self.people[at];
            let is_whole = it.profile().unmodelled(&it.item.talents).is_empty();
            let is_crew = it.theme.has_role(&["crew"]);
            Reverse((is_whole, is_crew, !it.theme.has_role(&["pilot"]), it.theme.likeness(theme)))
        })
    }

    /// The units that the profile or vehicle called `name` could be.
    fn pin(
        &mut self,
        name: &str,
        shelves: &[&Shelf],
        (people, craft): (&[usize], &[usize]),
    ) -> Result<Vec<Unit>, Problem> {
        let is_on_foot = self.craft.is_empty();
        let mut units = match look_up(name, shelves)? {
            Found::Vehicle(_) if is_on_foot => {
                let problem = Problem::new("that is a vehicle, and this fight is on foot");
                return Err(problem.help("give a scenario with scale = \"planetary\" as the party"));
            }
            Found::Vehicle(item) => {
                self.craft.push(Craft::new(item.clone()));
                self.crewed(self.craft.len() - 1, people, true)
            }
            Found::Person(item) => {
                self.people.push(Person::new(item.clone(), &item.file));
                let person = self.people.len() - 1;
                if is_on_foot {
                    vec![self.on_foot(person)]
                } else {
                    self.people[person].theme.forget_places();
                    self.flying(person, people, craft)
                }
            }
        };
        // What was asked for by name is not odd.
        let least = units.iter().map(|unit| unit.oddness).min().unwrap_or(0);
        units.iter_mut().for_each(|unit| unit.oddness -= least);
        Ok(units)
    }

    /// `pilot` in each vehicle that would be theirs, or else in any.
    fn flying(&self, pilot: usize, people: &[usize], craft: &[usize]) -> Vec<Unit> {
        let units = craft.iter().flat_map(|&craft| self.crewed(craft, &[pilot], true));
        let is_large = |unit: &Unit| self.craft_of(unit).is_some_and(Craft::is_large);
        let with_gunners = |unit: Unit| match is_large(&unit) {
            true => Unit { gunners: self.gunners(pilot, people), ..unit },
            false => unit,
        };
        let is_theirs = |unit: &Unit| {
            self.craft_of(unit).is_some_and(|it| it.theme.shares_a_group(self.theme(unit)))
        };
        let (theirs, others): (Vec<_>, Vec<_>) = units.map(with_gunners).partition(is_theirs);
        if theirs.is_empty() { others } else { theirs }
    }

    pub fn person(&self, unit: &Unit) -> &Person {
        &self.people[unit.person]
    }

    pub fn craft_of(&self, unit: &Unit) -> Option<&Craft> {
        unit.craft.map(|at| &self.craft[at])
    }

    pub fn theme(&self, unit: &Unit) -> &Theme {
        &self.person(unit).theme
    }

    /// What a game master would call it: for a vehicle, not by its crew.
    pub fn name(&self, unit: &Unit) -> &str {
        self.craft_of(unit).map_or(&self.person(unit).profile().name, |it| &it.item.it.name)
    }

    /// Whether one lineup cannot have both.
    pub fn are_the_same(&self, a: &Unit, b: &Unit) -> bool {
        let (first, second) = (self.person(a), self.person(b));
        let is_one_profile = are_versions(&first.profile().name, &second.profile().name);
        is_one_profile && (!first.is_minion() || are_versions(self.name(a), self.name(b)))
    }
}

/// A library's adversaries. Those who have a file to themselves go by its folder.
fn people(library: &Shelf) -> Vec<Person> {
    let mut in_file = HashMap::new();
    library.entries.iter().for_each(|item| *in_file.entry(&item.file).or_insert(0_usize) += 1);
    let person = |item: &Sourced<Entry>| {
        let folder = item.file.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder);
        Person::new(item.clone(), if in_file[&item.file] > 1 { &item.file } else { folder })
    };
    library.entries.iter().filter(|item| item.it.profile.kind != Kind::Pc).map(person).collect()
}

fn nothing_to_draw(request: &Request, aboard: bool) -> Problem {
    let what = if aboard { "armed vehicle with a crew" } else { "adversary with a weapon" };
    let quoted: Vec<String> = request.tags.iter().map(|tag| format!("\"{tag}\"")).collect();
    match quoted.len() {
        0 => Problem::new(format!("the library has no {what}"))
            .help("`longodds import` shows what is read from it"),
        1 => Problem::new(format!("no {what} has the tag {}", quoted[0])).help("try another tag"),
        _ => Problem::new(format!("no {what} has all of the tags {}", quoted.join(", ")))
            .help("each --tag narrows the choice further: give fewer"),
    }
}

enum Found<'a> {
    Person(&'a Sourced<Entry>),
    Vehicle(&'a Sourced<Vehicle>),
}

/// What is called `name` on the first of `shelves` that has it.
fn look_up<'a>(name: &str, shelves: &[&'a Shelf]) -> Result<Found<'a>, Problem> {
    let advise = |problem: Problem| problem.help("rename one, or give --library only one of them");
    let with_advice = |it: Problem| if it.file.is_none() { advise(it) } else { it };
    for shelf in shelves {
        if let Some(item) = shelf.find(name).map_err(with_advice)? {
            return Ok(Found::Person(item));
        }
        if let Some(item) = shelf.find(name).map_err(with_advice)? {
            return Ok(Found::Vehicle(item));
        }
    }
    let names = shelves.iter().flat_map(|shelf| {
        let people = shelf.entries.iter().map(|item| item.it.profile.name.as_str());
        people.chain(shelf.vehicles.iter().map(|item| item.it.name.as_str()))
    });
    let help = match nearest(name, names) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => "`longodds catalogue` lists and searches them".into(),
    };
    Err(Problem::new(format!("there is no profile called \"{name}\"")).help(help))
}
