//! Whether those who `lead` have minions who could form a squad.

use super::{Faults, answers, is_fielded};
use crate::diagnostic::Problem;
use crate::model::squad::{Obstacle, squads as squads_of};
use crate::model::{Entry, Scenario};
use crate::rules::squad::MOST_MEMBERS;
use crate::text::same;

/// In a day, it is enough that a squad forms in one encounter.
pub fn squads(scenario: &Scenario, faults: &mut Faults) {
    let all: Vec<_> = scenario.encounters.iter().flat_map(|it| squads_of(scenario, it)).collect();
    for (owner, side, entry) in scenario.owned_entries().filter(|it| is_fielded(it.2)) {
        let leader = &entry.profile.name;
        let Some(name) = &entry.leads else {
            if entry.formation.is_some() {
                let problem = Problem::new(format!("\"{leader}\" has a `formation` but no squad"));
                faults.add(owner, &["formation"], problem.help("name its minions with `leads`"));
            }
            continue;
        };
        let own = all.iter().filter(|it| std::ptr::eq(it.0, entry)).map(|it| it.1);
        let (mut formed, mut obstacles) = (own.clone().flatten(), own.filter_map(Result::err));
        if let Some(first) = formed.clone().next() {
            if let Some(formation) = entry.formation
                && formed.all(|squad| squad.formation.is_none())
            {
                let (message, help) = match first.flies {
                    true => ("a squadron", "write attack, screen, evasive or sensor sweep"),
                    false => ("a squad on foot", "write close, dug in or skirmish"),
                };
                let message = format!("\"{formation}\" is no formation for {message}");
                faults.add(owner, &["formation"], Problem::new(message).help(help));
            }
        } else if let Some((why, help)) = obstacles.next().and_then(explained) {
            let message = format!("\"{leader}\" cannot lead \"{name}\": {why}");
            faults.add(owner, &["leads"], Problem::new(message).help(help));
        } else {
            let allies = scenario.owned_entries().filter(|it| it.1 == side).map(|it| it.2);
            let allies: Vec<&Entry> = allies.collect();
            // A study may try the fight with none of them.
            if !allies.iter().any(|it| !is_fielded(it) && same(&it.profile.name, name)) {
                let here: Vec<_> = allies.into_iter().filter(|it| !answers(it, name)).collect();
                faults.refer(owner, &["leads"], name, "its side in its encounter", &here);
            }
        }
    }
}

fn explained(obstacle: Obstacle) -> Option<(String, &'static str)> {
    Some(match obstacle {
        Obstacle::Absent => return None,
        Obstacle::MinionLeads => {
            ("minions lead no one".into(), "give `leads` to a PC, a nemesis or a rival")
        }
        Obstacle::NotMinions => ("only minions form a squad".into(), "name a minion group"),
        Obstacle::TooMany => {
            (format!("a squad has {MOST_MEMBERS} minions at most"), "lower its `size`")
        }
        Obstacle::ArriveApart => {
            ("a squad comes with its leader".into(), "take `arrives` off the minions")
        }
        Obstacle::TravelApart => (
            "a squad is all on foot, or its minions fly a craft each beside the leader's".into(),
            "change `aboard` for one of them",
        ),
        Obstacle::Taken => (
            "someone else leads them, or leads from the same vehicle".into(),
            "take one `leads` off",
        ),
    })
}
