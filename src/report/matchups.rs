//! The exact odds of each attack in a scenario.

use super::caveats::Caveats;
use super::number::{mean, percent};
use super::provenance::house_rules;
use super::run::encounter_name;
use super::screen::Screen;
use super::table::Table;
use crate::game::Matchup;
use crate::model::Scenario;
use crate::rules::Scale;

const METHOD: &str = "Each line is one plain attack between fresh combatants at the starting \
    range. Damage is the mean past soak or armour, with misses and without criticals.";

/// What `matchups --json` prints.
pub fn json(scenario: &Scenario, matchups: &[Matchup]) -> Vec<serde_json::Value> {
    let one = |matchup: &Matchup| {
        let mut fields = serde_json::json!({
            "attacker": matchup.attacker,
            "weapon": matchup.weapon,
            "target": matchup.target,
            "pool": matchup.pool,
            "p_hit": matchup.p_hit,
            "mean_damage": matchup.mean_damage,
            "p_crit": matchup.p_crit,
        });
        if scenario.encounters.len() > 1 {
            fields["encounter"] = encounter_name(scenario, matchup.encounter).into();
        }
        fields
    };
    matchups.iter().map(one).collect()
}

pub fn screen(scenario: &Scenario, matchups: &[Matchup]) -> Screen {
    let mut screen = Screen::new();
    screen.heading(&scenario.name);
    for number in 0..scenario.encounters.len() {
        let name = encounter_name(scenario, number);
        if !name.is_empty() {
            screen.gap().heading(&name);
        }
        let own: Vec<_> = matchups.iter().filter(|matchup| matchup.encounter == number).collect();
        if own.is_empty() {
            let near = match scenario.encounters[number].scale {
                Scale::Personal => "engaged",
                Scale::Planetary => "close",
            };
            let advice = format!("Try a nearer one, such as --set range={near}.");
            screen.paragraph(&format!("No weapon reaches at the starting range. {advice}"));
        } else {
            screen.gap().table(&table(&own));
        }
    }
    if !matchups.is_empty() {
        screen.gap().paragraph(METHOD);
    }
    Caveats::of(scenario).show(&mut screen);
    house_rules(&mut screen, scenario);
    screen
}

/// A name, and what is said of it.
type Named<T> = (String, T);

fn table(matchups: &[&Matchup]) -> Table {
    let odds = |one: &&Matchup| {
        let cells =
            [one.pool.to_string(), percent(one.p_hit), mean(one.mean_damage), percent(one.p_crit)];
        (one.target.clone(), cells)
    };
    let weapon = |all: &[&Matchup]| (all[0].weapon.clone(), alike_as_one(all.iter().map(odds)));
    let attackers = matchups.chunk_by(|a, b| a.attacker == b.attacker).map(|all| {
        let weapons: Vec<_> = all.chunk_by(|a, b| a.weapon == b.weapon).map(weapon).collect();
        (all[0].attacker.clone(), weapons)
    });
    let names = Table::default().left("Attacker").left("Weapon").left("Target").left("Pool");
    let mut table = names.right("Hit").right("Damage").right("Crit");
    for (mut attacker, weapons) in alike_as_one(attackers) {
        for (mut weapon, targets) in weapons {
            for (target, odds) in targets {
                // Each name stands only on its first line.
                let names = [std::mem::take(&mut attacker), std::mem::take(&mut weapon), target];
                table.row(names.into_iter().chain(odds));
            }
        }
    }
    table
}

/// Joins neighbouring copies of which the same is said, as "Troopers 1-3".
fn alike_as_one<T: Clone + PartialEq>(items: impl Iterator<Item = Named<T>>) -> Vec<Named<T>> {
    fn numbered(name: &str) -> Option<(&str, u32)> {
        let (stem, number) = name.rsplit_once(' ')?;
        Some((stem, number.parse().ok()?))
    }
    let follows = |(a, said): &Named<T>, (b, also): &Named<T>| {
        let names = numbered(a).zip(numbered(b));
        said == also && names.is_some_and(|(a, b)| a.0 == b.0 && b.1.checked_sub(a.1) == Some(1))
    };
    let items: Vec<_> = items.collect();
    let joined = items.chunk_by(follows).map(|copies| {
        let (first, said) = copies[0].clone();
        match copies[1..].last().and_then(|(last, _)| numbered(last)) {
            Some((_, last)) => (format!("{first}-{last}"), said),
            None => (first, said),
        }
    });
    joined.collect()
}
