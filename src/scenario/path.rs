//! What a path such as `Kessa.Pistol.damage` leads to.

use super::keys::Keyed;
use super::node::key_form;
use crate::diagnostic::Problem;
use crate::model::{Encounter, Entry, Profile, Scenario, Vehicle, Weapon};
use crate::rules::{Quality, Scale, Side, Skill, Switches};
use crate::text::{Word, nearest, same};

/// The most steps in a path.
const STEPS: usize = 16;

/// A part of a scenario that has keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyOwner {
    Scenario,
    Encounter(usize),
    Party(usize),
    /// By encounter, then by place in it.
    Adversary(usize, usize),
    Vehicle(usize),
}

/// A value's owner, and the keys and names that lead from there to it.
#[derive(Clone, Debug)]
pub struct Route {
    pub owner: KeyOwner,
    pub keys: Vec<String>,
}

/// Splits `PATH=VALUE`. The path may hold an equals sign between quotes.
pub fn split_assignment(text: &str) -> Result<(&str, &str), Problem> {
    let (_, length) = scan(text, true);
    match text[length..].strip_prefix('=') {
        Some(value) if length > 0 => Ok((text[..length].trim(), value.trim())),
        _ => Err(Problem::new(format!("expected PATH=VALUE, not \"{text}\""))
            .help("for example range=short or Troopers.size=4")),
    }
}

/// `name` as one step of a path.
pub fn quote_step(name: &str) -> String {
    match (name.contains(['.', '=']) || name.starts_with(['"', '\'', '“', '‘']), name.contains('"'))
    {
        (false, _) => name.into(),
        (true, false) => format!("\"{name}\""),
        // Names match whatever their punctuation.
        (true, true) => format!("\"{}\"", name.replace('"', " ")),
    }
}

/// A path from its steps, which may be any names.
pub fn written_path(steps: &[impl AsRef<str>]) -> String {
    steps.iter().map(|step| quote_step(step.as_ref())).collect::<Vec<_>>().join(".")
}

pub fn steps(path: &str) -> Vec<String> {
    scan(path, false).0
}

/// The steps of the path that `text` starts with, and its length.
fn scan(text: &str, stop_at_equals: bool) -> (Vec<String>, usize) {
    let (mut steps, mut rest) = (Vec::new(), text);
    let ends = |c: char| c == '.' || stop_at_equals && c == '=';
    loop {
        rest = rest.trim_start();
        let quoted = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find_map(
            |(open, close)| {
                let (step, after) = rest.strip_prefix(open)?.split_once(close)?;
                after
                    .trim_start()
                    .chars()
                    .next()
                    .is_none_or(ends)
                    .then_some((step, after.trim_start()))
            },
        );
        let (step, after) =
            quoted.unwrap_or_else(|| rest.split_at(rest.find(ends).unwrap_or(rest.len())));
        steps.push(step.trim().to_owned());
        match after.strip_prefix('.') {
            Some(next) => rest = next,
            None => return (steps, text.len() - after.len()),
        }
    }
}

fn among<'a>(typed: &str, keys: &[&'a str]) -> Option<&'a str> {
    keys.iter().copied().find(|&key| key == typed).or_else(|| {
        let form = key_form(typed);
        keys.iter().copied().find(|key| key_form(key) == form)
    })
}

/// What follows `name` at the start of `steps`. A name with dots in it may span several.
pub fn after<'a>(name: &str, steps: &'a [String]) -> Option<&'a [String]> {
    let spans = 1..=steps.len().min(1 + name.matches('.').count());
    spans.rev().find(|&span| same(name, &steps[..span].join("."))).map(|span| &steps[span..])
}

fn unknown<'a>(what: String, typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> Problem {
    Problem::new(what).help(match nearest(typed, known.clone()) {
        Some(near) => format!("did you mean `{}`?", quote_step(near)),
        None => format!("it has: {}", known.take(60).collect::<Vec<_>>().join(", ")),
    })
}

impl Scenario {
    /// The scale of the party's own ranges: that of its first encounter.
    pub(super) fn party_scale(&self) -> Scale {
        self.encounters.first().map_or(Scale::Personal, |first| first.scale)
    }

    /// Every entry with its side: the party, then each encounter's adversaries.
    pub(crate) fn owned_entries(&self) -> impl Iterator<Item = (KeyOwner, Side, &Entry)> + Clone {
        let party =
            self.party.iter().enumerate().map(|(at, it)| (KeyOwner::Party(at), Side::Party, it));
        party.chain(self.encounters.iter().enumerate().flat_map(|(fight, encounter)| {
            let entries = encounter.adversaries.iter().enumerate();
            entries.map(move |(at, it)| (KeyOwner::Adversary(fight, at), Side::Adversaries, it))
        }))
    }

    /// Every value that `steps` names: in a day, a path may name one in each encounter.
    pub(super) fn routes(&self, steps: &[String]) -> Result<Vec<Route>, Problem> {
        if steps.len() > STEPS {
            return Err(Problem::new(format!("a path may have {STEPS} steps at most")));
        }
        let mut refusal = None;
        let mut keep = |found: Result<Vec<Route>, Problem>| match found {
            Ok(routes) => Some(routes).filter(|routes| !routes.is_empty()),
            Err(problem) => {
                refusal.get_or_insert(problem);
                None
            }
        };
        keep(self.to_entries(steps, None))
            .or_else(|| keep(self.to_vehicles(steps)))
            .or_else(|| keep(self.to_encounter(steps)))
            .or_else(|| keep(Ok(self.to_keys(steps))))
            .or_else(|| keep(self.to_side(steps)))
            .ok_or_else(|| refusal.unwrap_or_else(|| self.no_route(&steps[0])))
    }

    fn to_entries(&self, steps: &[String], only: Option<usize>) -> Result<Vec<Route>, Problem> {
        let here = |owner| {
            only.is_none_or(|fight| matches!(owner, KeyOwner::Adversary(of, _) if of == fight))
        };
        let named = self.owned_entries().filter(|&(owner, ..)| here(owner));
        let named: Vec<_> = named
            .filter_map(|(owner, _, it)| Some((owner, it, after(&it.profile.name, steps)?)))
            .collect();
        // "Lt. Vos" is a better match than "Lt".
        let best = named.iter().map(|(.., rest)| rest.len()).min();
        let named = named.into_iter().filter(|(.., rest)| Some(rest.len()) == best);
        named
            .map(|(owner, entry, rest)| Ok(Route { owner, keys: entry_keys(entry, rest)? }))
            .collect()
    }

    fn to_vehicles(&self, steps: &[String]) -> Result<Vec<Route>, Problem> {
        let named = self
            .vehicles
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((at, it, after(&it.name, steps)?)));
        let best = named.min_by_key(|(.., rest)| rest.len());
        let route = best.map(|(at, it, rest)| {
            let keys = keys_of(&it.name, &Vehicle::names(), &it.weapons, rest)?;
            Ok(Route { owner: KeyOwner::Vehicle(at), keys })
        });
        route.into_iter().collect()
    }

    fn to_encounter(&self, steps: &[String]) -> Result<Vec<Route>, Problem> {
        let named = self.encounters.iter().enumerate().filter(|(_, it)| !it.name.is_empty());
        let Some((at, it, rest)) = named
            .filter_map(|(at, it)| Some((at, it, after(&it.name, steps)?)))
            .min_by_key(|it| it.2.len())
        else {
            return Ok(Vec::new());
        };
        let (keys, first) = (Encounter::names(), rest.first().map_or("", String::as_str));
        match self.to_entries(rest, Some(at)) {
            Ok(routes) if !routes.is_empty() => Ok(routes),
            _ if among(first, &keys).is_some() => {
                Ok(vec![Route { owner: KeyOwner::Encounter(at), keys: rest.to_vec() }])
            }
            Err(problem) => Err(problem),
            Ok(_) => {
                let known = keys
                    .iter()
                    .copied()
                    .chain(it.adversaries.iter().map(|it| it.profile.name.as_str()));
                Err(unknown(format!("{} has no key or entry `{first}`", it.name), first, known))
            }
        }
    }

    fn to_keys(&self, steps: &[String]) -> Vec<Route> {
        let owners = match (among(&steps[0], &Self::names()), among(&steps[0], &Encounter::names()))
        {
            (Some(_), _) => vec![KeyOwner::Scenario],
            (_, Some(_)) => (0..self.encounters.len()).map(KeyOwner::Encounter).collect(),
            _ => Vec::new(),
        };
        owners.into_iter().map(|owner| Route { owner, keys: steps.to_vec() }).collect()
    }

    /// `party.stimpacks` names the value of every entry of the side.
    fn to_side(&self, steps: &[String]) -> Result<Vec<Route>, Problem> {
        let entries =
            self.owned_entries().filter(|&(_, side, _)| Side::parse(&steps[0]) == Some(side));
        entries
            .map(|(owner, _, entry)| Ok(Route { owner, keys: entry_keys(entry, &steps[1..])? }))
            .collect()
    }

    fn no_route(&self, first: &str) -> Problem {
        let what = format!("the scenario has no key, entry or vehicle called `{first}`");
        let entries = self.owned_entries().map(|(.., entry)| entry);
        if let Some(entry) =
            entries.clone().find(|it| it.copies().iter().any(|copy| same(&copy.0, first)))
        {
            let name = quote_step(&entry.profile.name);
            return Problem::new(what).help(format!("copies change together: start with `{name}`"));
        }
        if let Some(rule) = Switches::all().iter().find(|rule| same(rule.name, first)) {
            return Problem::new(what).help(format!("did you mean `rules.{}`?", rule.name));
        }
        let names =
            entries.map(|entry| &entry.profile.name).chain(self.vehicles.iter().map(|it| &it.name));
        let names =
            names.chain(self.encounters.iter().map(|it| &it.name)).filter(|it| !it.is_empty());
        unknown(
            what,
            first,
            names.map(String::as_str).chain(Encounter::names()).chain(Self::names()),
        )
    }
}

fn entry_keys(entry: &Entry, rest: &[String]) -> Result<Vec<String>, Problem> {
    let Profile { name, weapons, talents, .. } = &entry.profile;
    keys_of(name, &[Profile::names(), Entry::names()].concat(), weapons, rest).map_err(|problem| {
        let first = rest.first().map_or("", String::as_str);
        let played = crate::rules::talent::names()
            .into_iter()
            .chain(talents.iter().map(|it| it.name.as_str()));
        match rest {
            [_] if Skill::parse(first).is_some() => {
                problem.help(format!("did you mean `skills.{first}`?"))
            }
            [_] if played.into_iter().any(|it| same(it, first)) => {
                problem.help(format!("did you mean `talents.{first}`?"))
            }
            _ => problem,
        }
    })
}

/// The keys that `rest` stands for in `who`, where a weapon's name may stand for its place.
fn keys_of(
    who: &str,
    keys: &[&str],
    weapons: &[Weapon],
    rest: &[String],
) -> Result<Vec<String>, Problem> {
    let Some((first, more)) = rest.split_first() else {
        return Err(Problem::new(format!("say which value of {who}"))
            .help(format!("it has: {}", keys.join(", "))));
    };
    let weapon = |steps| {
        let named = weapons.iter().filter_map(|it| Some((&it.name, after(&it.name, steps)?)));
        named.min_by_key(|(_, rest)| rest.len())
    };
    let names = weapons.iter().map(|weapon| weapon.name.as_str());
    match (among(first, keys), weapon(rest)) {
        (Some("weapons"), _) if !more.is_empty() => match (weapon(more), more) {
            (Some((name, rest)), _) => Ok(weapon_keys(name, rest)),
            (None, [new]) => Ok(weapon_keys(new, &[])),
            (None, _) => {
                Err(unknown(format!("{who} has no weapon `{}`", more[0]), &more[0], names))
            }
        },
        (Some(key @ ("talents" | "skills")), _) if !more.is_empty() => {
            Ok(vec![key.into(), more.join(".")])
        }
        (Some(key), None | Some((_, []))) => Ok([&[key.into()], more].concat()),
        (_, Some((name, []))) => Err(Problem::new(format!("say which value of {who}'s {name}"))
            .help(format!("it has: {}", Weapon::names().join(", ")))),
        (_, Some((name, rest))) => Ok(weapon_keys(name, rest)),
        (None, None) if more.is_empty() => {
            Err(unknown(format!("{who} has no key `{first}`"), first, keys.iter().copied()))
        }
        (None, None) => {
            let tables = keys
                .iter()
                .copied()
                .filter(|key| ["skills", "talents", "start", "play", "defense"].contains(key));
            Err(unknown(
                format!("{who} has no weapon or table `{first}`"),
                first,
                names.chain(tables),
            ))
        }
    }
}

/// A quality's name may stand right after its weapon's.
fn weapon_keys(name: &str, rest: &[String]) -> Vec<String> {
    let quality = matches!(rest, [only] if Quality::parse(only).is_some());
    let start = ["weapons", name].into_iter().chain(quality.then_some("qualities"));
    start.map(str::to_owned).chain(rest.iter().cloned()).collect()
}
