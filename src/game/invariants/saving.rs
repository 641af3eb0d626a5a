//! A fight that is saved and loaded again is the same fight.

use crate::dice::Seeded;
use crate::game::{Event, Fight, Player, Record, Snapshot, State};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::players::Random;

/// Saves a fight of `scenario` that is about to take a turn, and plays on from both at random.
pub fn check_saving(scenario: &Scenario, plan: &Plan, snapshot: &Snapshot) {
    let mut fight = Fight::new(&plan.game, Random, Seeded::new(0, 0), Vec::new());
    fight.take_up(snapshot);
    super::check_state(&fight.field);
    let text = fight.save(scenario).to_toml();
    let saved = Scenario::from_toml(&text).unwrap_or_else(|error| {
        panic!("{}, in a save\n{error}\n{text}", error.problems()[0].message)
    });
    let plan = Plan::plain(&saved);
    let mut loaded = Fight::new(&plan.game, Random, Seeded::new(0, 0), Vec::new());
    loaded.start();
    assert_same(&settled(&fight), &settled(&loaded), "state");
    assert_same(&play_on(fight), &play_on(loaded), "fight");
}

/// The rest of the day, told with no numbers for the encounters.
pub fn play_on<'p, P: Player>(mut fight: Fight<'p, P, Seeded, Vec<Event<'p>>>) -> Vec<String> {
    fight.observer.clear();
    fight.roller = Seeded::new(99, 0);
    let mut records: Vec<Record> = fight.game.setups.iter().map(Record::blank).collect();
    let (first, played) = (fight.field.encounter, fight.play_day(&mut records));
    let told = fight.observer.iter().map(|event| match event {
        Event::Encounter(_) => String::new(),
        Event::Attack { who, target, mode, pool, rolled, .. } => {
            format!("{who} {target} {} {pool} {rolled:?}", mode.place)
        }
        Event::Talent { who, effect, .. } | Event::Affects { who, effect } => {
            format!("{who} {}", effect.name)
        }
        _ => format!("{event:?}"),
    });
    told.chain(records[first..played].iter().map(|it| format!("{:?}", it.fates))).collect()
}

pub fn settled<P: Player>(fight: &Fight<P, Seeded, Vec<Event>>) -> Vec<String> {
    let mut field = fight.field.clone();
    field.settle();
    field.encounter = 0;
    let state: State = field.state();
    format!("{state:#?}").lines().map(String::from).collect()
}

pub fn assert_same(left: &[String], right: &[String], what: &str) {
    if let Some(at) = (0..left.len().max(right.len())).find(|&at| left.get(at) != right.get(at)) {
        let before = left[at.saturating_sub(2)..at].concat();
        let [was, is] = [left, right].map(|all| all.get(at).map_or("nothing", |it| it.trim()));
        panic!("{what} {was} became {is}\nat {at}, after {before}");
    }
}
