//! The figures that a sheet shows, which Foundry works out on loading and need not have stored.

use std::collections::HashMap;

use super::{body, is_type, version, weapon};
use crate::import::figure::{Figure, sum};
use crate::import::log::Log;
use crate::import::source::Node;
use crate::rules::Characteristic;
use crate::text::{Word, fold};

/// The first version of the system in which Active Effects, and not modifiers, make the totals.
const EFFECTS_FROM: (u32, u32) = (1, 907);

/// Modifiers' values summed by the folded name of what they modify.
type Sums = HashMap<String, i32>;

pub struct Totals<'a> {
    actor: Node<'a>,
    method: Method<'a>,
    /// The soak and defence of the best armour worn.
    pub armour: Option<(i32, i32)>,
}

enum Method<'a> {
    Modifiers {
        own: Sums,
        items: Sums,
        species: Sums,
    },
    /// The changes to each folded path, in order.
    Effects(HashMap<String, Vec<Node<'a>>>),
}

pub fn is_equipped(item: Node) -> bool {
    body(item).at("equippable.equipped").is_true()
}

/// The talents learned in a specialisation's tree.
pub fn learned(item: Node) -> impl Iterator<Item = Node> {
    body(item).get("talents").members().into_iter().filter(|node| node.get("islearned").is_true())
}

impl<'a> Totals<'a> {
    pub fn new(actor: Node<'a>, items: &[Node<'a>], log: &mut Log) -> Self {
        let changes = changes(actor, items, log);
        let by_effects = version(actor).map_or(!changes.is_empty(), |saved| saved >= EFFECTS_FROM);
        let worn = items.iter().filter(|&&item| is_type(item, &["armour"]) && is_equipped(item));
        let figure = |suit, path| body(suit).at(path).figure().or_zero();
        let armour =
            worn.map(|&suit| (figure(suit, "soak.value"), figure(suit, "defence.value"))).max();
        let method = if by_effects { Method::Effects(changes) } else { modifiers(actor, items) };
        Self { actor, method, armour }
    }

    fn stored(&self, path: &str) -> Figure {
        body(self.actor).at(path).figure()
    }

    /// The figure stored at `path`, which modifiers call `name`.
    fn total(&self, path: &str, name: &str) -> Figure {
        match &self.method {
            Method::Effects(changes) => {
                let changes = changes.get(&fold(path)).into_iter().flatten();
                changes.fold(self.stored(path), |figure, &change| changed(figure, change))
            }
            Method::Modifiers { own, items, .. } => {
                let name = fold(name);
                let mut total =
                    own.get(&name).map_or_else(|| self.stored(path), |&n| Figure::Number(n));
                items.get(&name).into_iter().for_each(|&more| total.add(more));
                total
            }
        }
    }

    pub fn characteristic(&self, which: Characteristic) -> Figure {
        self.total(&format!("characteristics.{which}.value"), which.name())
    }

    pub fn skill_rank(&self, name: &str) -> Figure {
        self.total(&format!("skills.{name}.rank"), name)
    }

    pub fn force_rating(&self) -> i32 {
        self.total("stats.forcePool.max", "ForcePool").or_zero()
    }

    /// "wounds" or "strain", and the characteristic that it starts from.
    pub fn threshold(&self, name: &str, from: Characteristic, log: &mut Log) -> Figure {
        let path = format!("stats.{name}.max");
        let mut total = self.total(&path, name);
        if let Method::Modifiers { own, species, .. } = &self.method
            && own.get(name).copied().or(self.stored(&path).value()) == Some(0)
            && total.or_zero() > 0
        {
            let bought = own.get(from.name()).copied();
            let bought = bought.or(self.stored(&format!("characteristics.{from}.value")).value());
            total.add(sum(bought.into_iter().chain(species.get(from.name()).copied())));
        }
        self.noted(name, &path, total, log)
    }

    pub fn soak(&self, log: &mut Log) -> Figure {
        const PATH: &str = "stats.soak.value";
        let Method::Modifiers { own, items, .. } = &self.method else {
            return self.noted("soak", PATH, self.total(PATH, "soak"), log);
        };
        let stored = self.stored(PATH);
        let automatic = self.actor.any(&["flags.starwarsffg.config", "flags.config"]);
        if automatic.get("enableAutoSoakCalculation").flag() == Some(false) {
            return stored;
        }
        let brawn = self.characteristic(Characteristic::Brawn);
        let entries = [own, items].map(|sums| sums.get("soak").copied().unwrap_or(0));
        let added = sum(entries.into_iter().chain(self.armour.map(|(soak, _)| soak)));
        // With nothing to work from but Brawn, the stored figure is the one that someone typed.
        if added == 0 && stored.or_zero() > 0 && brawn == self.stored("characteristics.Brawn.value")
        {
            return stored;
        }
        self.noted("soak", PATH, Figure::Number(sum([brawn.or_zero(), added])), log)
    }

    /// Against "melee" or "ranged" attacks.
    pub fn defence(&self, side: &str, log: &mut Log) -> Figure {
        let (path, name) = (format!("stats.defence.{side}"), format!("defense{side}"));
        let mut total = self.total(&path, &name);
        if let (Method::Modifiers { own, .. }, Some((_, armour))) = (&self.method, self.armour) {
            // A stored figure may hold the armour already.
            let held = if own.contains_key(&name) { 0 } else { self.stored(&path).or_zero() };
            total.add((armour - held).max(0));
        }
        self.noted(&format!("{side} defence"), &path, total, log)
    }

    fn noted(&self, what: &str, path: &str, total: Figure, log: &mut Log) -> Figure {
        if let (Some(stored), Some(total)) = (self.stored(path).value(), total.value())
            && stored != total
        {
            log.corrected(format!(
                "{what} is {total}, worked out as the sheet does; the file stores {stored}"
            ));
        }
        total
    }
}

/// Foundry's modes of change: multiply, add, lower to, raise to and set.
fn changed(mut figure: Figure, change: Node) -> Figure {
    let Some(value) = change.get("value").number() else { return figure };
    let now = figure.or_zero();
    figure.add(match change.get("mode").number().unwrap_or(2) {
        1 => now.saturating_mul(value - 1),
        2 => value,
        3 => (value - now).min(0),
        4 => (value - now).max(0),
        5 => value - now,
        _ => 0,
    });
    figure
}

fn changes<'a>(
    actor: Node<'a>,
    items: &[Node<'a>],
    log: &mut Log,
) -> HashMap<String, Vec<Node<'a>>> {
    let mut by_path: HashMap<_, Vec<_>> = HashMap::new();
    for &holder in [actor].iter().chain(items) {
        let effects =
            holder.get("effects").items().filter(|effect| !effect.get("disabled").is_true());
        for change in effects.flat_map(|effect| effect.get("changes").items()) {
            let key = change.get("key").text();
            let path = fold(key.split_once('.').map_or("", |(_, path)| path));
            // The engine adds a weapon's Defensive and Deflection itself, and plays talents' dice.
            if is_type(holder, &weapon::TYPES) && path.starts_with("statsdefense") {
                continue;
            }
            let is_dice = path.starts_with("skills")
                && !["rank", "careerskill"].iter().any(|end| path.ends_with(end));
            if is_dice && !is_type(holder, &["talent", "specialization"]) {
                log.dropped(format!(
                    "the dice that an effect on {} adds to skill checks",
                    holder.name()
                ));
            }
            by_path.entry(path).or_default().push(change);
        }
    }
    by_path
}

fn modifiers<'a>(actor: Node, all: &[Node]) -> Method<'a> {
    let (mut own, mut items, mut species) = (Sums::new(), Sums::new(), Sums::new());
    add_modifiers(&mut own, body(actor), 1);
    for &item in all {
        let ranked = body(item).at("ranks.ranked").is_true();
        let times = body(item).at("ranks.current").number().filter(|_| ranked).unwrap_or(1);
        if is_type(item, &["species"]) {
            add_modifiers(&mut species, body(item), 1);
        }
        if is_equipped(item) || !is_type(item, &["armour", "weapon"]) {
            add_modifiers(&mut items, body(item), times);
        }
        learned(item).for_each(|talent| add_modifiers(&mut items, talent, 1));
    }
    Method::Modifiers { own, items, species }
}

fn add_modifiers(sums: &mut Sums, holder: Node, times: i32) {
    let mut add = |name: String, value: Node| {
        if let Some(value) = value.number() {
            let total = sums.entry(name).or_default();
            *total = sum([*total, value.saturating_mul(times)]);
        }
    };
    for (key, entry) in holder.get("attributes").fields() {
        if !["Characteristic", "Stat", "Skill Rank"]
            .iter()
            .any(|kind| entry.get("modtype").is(kind))
        {
            continue;
        }
        let (name, value) = (fold(&entry.get("mod").text_or(key)), entry.get("value"));
        if name == "defense" {
            for (index, side) in ["defensemelee", "defenseranged"].into_iter().enumerate() {
                add(side.into(), if value.is_list() { value.nth(index) } else { value });
            }
        } else {
            add(name, value);
        }
    }
}
