//! Vehicles and their crews: the words that rulings about them add to [`super::script`]'s, and the
//! two scenarios that they are made in.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::bench::Bench;
use crate::game::Event;
use crate::game::event::Cause;
use crate::game::state::history::Mark;
use crate::game::{Choice, CrewAction, Manoeuvre, Mishap, Paid, PilotManoeuvre, Purchase, Step};
use crate::game::{Id, Set};
use crate::model::Arc;
use crate::rules::Moment;
use crate::rules::RangeBand;
use crate::text::Word;

pub(super) const SPACE: &str = include_str!("vehicles/space.toml");
const GROUND: &str = include_str!("vehicles/ground.toml");

/// A test for each name, of rulings made in the scenario that comes first.
macro_rules! flights {
    ($toml:ident: $($name:ident $(given $given:literal)? { $($ruling:literal),+ $(,)? })+) => {$(
        #[test]
        fn $name() {
            super::hold(super::$toml, concat!($($given)?), &[$($ruling),+]);
        }
    )+};
}

mod chases;
mod crew;
mod damage;
mod flying;
mod gunnery;
mod squadrons;
mod tactics;
mod talents;

fn play(toml: &str, script: &str) {
    let (changes, rest): (Vec<_>, Vec<_>) =
        script.split([';', '\n']).partition(|one| one.contains('='));
    let mut bench = Bench::changed(toml, &changes);
    rest.into_iter().for_each(|statement| state(&mut bench, statement.trim()));
}

#[test]
fn the_rulings_on_crews_hold() {
    super::script::hold_by("talents/crews", |script| play(SPACE, script));
}

fn hold(toml: &str, given: &str, rulings: &[&str]) {
    let play = |ruling: &str| play(toml, &format!("{given};{ruling}"));
    let fails = |ruling: &&&str| catch_unwind(AssertUnwindSafe(|| play(ruling))).is_err();
    let failed: Vec<_> = rulings.iter().filter(fails).collect();
    assert!(failed.is_empty(), "these do not hold: {failed:#?}");
}

/// Plays one statement, leaving any that is not about vehicles to the common script.
fn state(bench: &mut Bench, statement: &str) {
    if let Some((reading, expected)) = statement.split_once(" is ") {
        let words: Vec<_> = reading.split_whitespace().collect();
        let found = read(bench, &words).unwrap_or_else(|| bench.read(&words));
        return assert!(found == expected, "{reading} is {found}, not {expected}");
    }
    let (deed, dice) = statement.split_once(':').unwrap_or((statement, ""));
    let mut words: Vec<_> = deed.split_whitespace().collect();
    let refused = words.get(1) == Some(&"cannot");
    words.retain(|&word| word != "cannot");
    bench.dice(dice).observer.clear();
    match carry_out(bench, &words) {
        Some(done) => assert_eq!(done, !refused, "{statement}"),
        None => drop(bench.play_out(deed)),
    }
}

/// Whether the rules allowed the deed; `None` if it is not a vehicle's.
fn carry_out(bench: &mut Bench, words: &[&str]) -> Option<bool> {
    let (id, verb, rest) = match words {
        ["later"] => return Some(next_round(bench)),
        ["afterwards"] => {
            bench.patch_up_vehicles();
            return Some(true);
        }
        [who, verb, rest @ ..] => (bench.id(who), verb.trim_end_matches('s'), rest),
        _ => return None,
    };
    let number = |word: &str| word.parse::<i32>().expect(word);
    match (verb, rest) {
        ("steer", _) => {
            let helm = helm(bench, rest);
            let what = Manoeuvre::Pilot(helm);
            return Some(bench.field.allows_manoeuvre(id, what) && bench.perform(id, what));
        }
        ("angle", [from, to]) => {
            let [from, to] = [from, to].map(|zone| Arc::parse(zone).expect(zone));
            let what = Manoeuvre::AngleDeflectors { from, to };
            return Some(bench.field.allows_manoeuvre(id, what) && bench.perform(id, what));
        }
        ("face", [arc]) => bench.field.vehicle_mut(id).facing = Arc::parse(arc).expect(arc),
        ("consider", _) => {
            return Some(bench.field.allows_crew_action(id, action(bench, id, rest)));
        }
        ("attempt", _) => {
            let what = action(bench, id, rest);
            bench.take_crew_action(id, what);
        }
        ("volley", [target, weapon, mounts]) => {
            let (target, mode) = (bench.id(target), bench.mode(id, &[weapon]));
            bench.player.prompt = Some(Choice::Accept);
            (**bench).attack(id, target, mode, number(mounts) as u8);
        }
        ("gain", ["helm", what]) => {
            let what = Manoeuvre::Pilot(helm(bench, &[what]));
            bench.player.prompt = Some(Choice::Step(Step::Manoeuvre(what, Paid::Granted)));
            return Some(bench.buy(Purchase::PilotManoeuvre));
        }
        ("gain", [what]) => return Some(bench.buy(purchase(what))),
        ("incur", [what]) => return Some(bench.suffer_mishap(mishap(what))),
        ("crit", []) => bench.roll_critical_hit(id, 0, Arc::Fore),
        ("crit", [bonus]) => bench.roll_critical_hit(id, number(bonus), Arc::Fore),
        ("collide", [how]) => bench.collide(id, *how == "hard"),
        ("lose", [amount, "systems"]) => bench.strain_systems(id, number(amount), Cause::Hit),
        // The end of a turn that has begun, or a whole turn in which nothing is done.
        ("end", []) => bench.field.tick(Moment::TurnEnd, Some(id)),
        ("wait", []) => {
            bench.start_turn(id);
            bench.field.tick(Moment::TurnStart, Some(id));
            bench.field.tick(Moment::TurnEnd, Some(id));
        }
        _ => return None,
    }
    Some(true)
}

/// Ends the round and starts the next, with no turns.
fn next_round(bench: &mut Bench) -> bool {
    bench.guide_missiles();
    bench.end_vehicles_round();
    bench.field.tick(Moment::RoundEnd, None);
    bench.field.board.round += 1;
    bench.field.board.acted_this_round = Set::EMPTY;
    bench.start_vehicles_round();
    true
}

fn helm(bench: &Bench, words: &[&str]) -> PilotManoeuvre {
    match words {
        ["faster"] => PilotManoeuvre::Accelerate,
        ["slower"] => PilotManoeuvre::Decelerate,
        ["punch"] => PilotManoeuvre::PunchIt,
        ["evasive"] => PilotManoeuvre::Evade,
        ["steady"] => PilotManoeuvre::StayOnTarget,
        [band, other] => {
            let gap = bench.field.setup.scale.gap(RangeBand::parse(band).expect(band));
            PilotManoeuvre::Fly(bench.id(other), gap)
        }
        _ => panic!("{words:?} is no pilot's manoeuvre"),
    }
}

fn action(bench: &Bench, id: Id, words: &[&str]) -> CrewAction {
    match words {
        ["advantage", foe] => CrewAction::GainAdvantage(bench.id(foe)),
        ["evasion", foe] => CrewAction::BrilliantEvasion(bench.id(foe)),
        ["throttle"] => CrewAction::FullThrottle,
        ["escape"] => CrewAction::BreakTractor,
        ["systems"] => CrewAction::RepairSystems,
        ["hull"] => CrewAction::RepairHull,
        ["critical"] => CrewAction::RepairCritical,
        ["manual"] => CrewAction::ManualRepairs,
        ["copilot"] => CrewAction::Copilot,
        ["course"] => CrewAction::PlotCourse,
        ["shields"] => CrewAction::BoostShields,
        ["discipline"] => CrewAction::FireDiscipline,
        ["control"] => CrewAction::FireControl,
        ["slice", foe] => CrewAction::SliceSystems(bench.id(foe)),
        ["spoof"] => CrewAction::SpoofMissiles,
        ["blanket", weapon] => CrewAction::BlanketBarrage(bench.mode(id, &[weapon]).weapon),
        _ => panic!("{words:?} is no crew action"),
    }
}

fn purchase(word: &str) -> Purchase {
    match word {
        "unsettle" => Purchase::Unsettle,
        "helm" => Purchase::PilotManoeuvre,
        _ => panic!("{word} is no purchase"),
    }
}

fn mishap(word: &str) -> Mishap {
    match word {
        "slowing" => Mishap::LoseSpeed,
        "delay" => Mishap::LastSlot,
        "collision" => Mishap::Collision,
        "flak" => Mishap::Flak,
        _ => panic!("{word} is no mishap"),
    }
}

fn read(bench: &Bench, words: &[&str]) -> Option<String> {
    let field = &bench.field;
    let told = |tell: &dyn Fn(&Event) -> Option<String>| {
        let told: Vec<_> = bench.observer.iter().filter_map(tell).collect();
        if told.is_empty() { "none".into() } else { told.join(" ") }
    };
    Some(match words {
        ["hits"] => told(&|event| match *event {
            Event::CriticalHit { roll, bonus, .. } => Some((i32::from(roll) + bonus).to_string()),
            _ => None,
        }),
        ["doings"] => told(&|event| doing(bench, event)),
        [vehicle, "speed"] => field.vehicle(bench.id(vehicle)).speed.to_string(),
        [vehicle, "top"] => field.top_speed(bench.id(vehicle)).to_string(),
        [vehicle, "zones"] => format!("{:?}", field.vehicle(bench.id(vehicle)).defense),
        [vehicle, "thresholds"] => format!("{:?}", field.thresholds(bench.id(vehicle))),
        [vehicle, "fate"] => match field.vehicle(bench.id(vehicle)) {
            state if state.marks.contains(Mark::Dead) => "destroyed".into(),
            state if state.ships == 0 => "adrift".into(),
            _ => "flying".into(),
        },
        _ => return None,
    })
}

/// A manoeuvre or an action by its name alone, or the weapon fired.
fn doing(bench: &Bench, event: &Event) -> Option<String> {
    let name = match *event {
        Event::Manoeuvre { what: Manoeuvre::Pilot(helm), .. } => format!("{helm:?}"),
        Event::Manoeuvre { what, .. } => format!("{what:?}"),
        Event::Action { what: crate::game::Action::Crew(what), .. } => format!("{what:?}"),
        Event::Action { what, .. } => format!("{what:?}"),
        Event::Attack { mode, .. } => {
            bench.field.stats(mode.owner).weapons[mode.weapon].name.clone()
        }
        _ => return None,
    };
    name.split(['(', ' ']).next().map(String::from)
}
