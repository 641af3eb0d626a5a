//! Each event in words.

use super::board::RunningTotals;
use super::choices::{self, Wording};
use super::dice::{percentile, price};
use super::{Emphasis, effects, some};
use crate::game::Event;
use crate::game::Paid;
use crate::game::PowerUse;
use crate::game::Purchase;
use crate::game::event::{Cause, Condition, Exit, Occasion, SquadNews, WeaponFate};
use crate::game::{Effect, Id, Mode, Ruled, Ruling, Setup, Style, Usage};
use crate::rules::{BySide, RangeBand, Scale, Side};

/// Words about one event, with no capital or full stop.
pub struct Sentence {
    pub weight: Emphasis,
    /// Who it is about, if the words do not say.
    pub subject: Option<Id>,
    /// With a colon at the end, they lead into the next sentence.
    pub words: String,
}

fn sentence(weight: Emphasis, who: Id, words: impl Into<String>) -> Sentence {
    Sentence { weight, subject: Some(who), words: words.into() }
}

pub fn remark(weight: Emphasis, words: String) -> Sentence {
    Sentence { weight, subject: None, words }
}

/// The words for `event`, which `board` has already seen. None for those that shape the story.
pub fn of(board: &RunningTotals, last: &Event, event: &Event) -> Option<Sentence> {
    let again = matches!(last, Event::Bought { what: Purchase::Critical, .. });
    deed(board.setup, event)
        .or_else(|| spending(board.setup, event, again))
        .or_else(|| harm(board, event))
        .or_else(|| turning_point(board, event))
}

fn deed(setup: &Setup, event: &Event) -> Option<Sentence> {
    let (who, words) = match *event {
        Event::Manoeuvre { who, what, paid } => {
            let cost = match paid {
                Paid::Free | Paid::Granted => "",
                Paid::Strain => " (an extra manoeuvre)",
                Paid::Action => " (in place of the action)",
            };
            match choices::manoeuvre(setup, who, what).phrase().as_str() {
                "" if cost.is_empty() => (who, "as a manoeuvre:".into()),
                "" => (who, format!("with a talent{cost}:")),
                phrase => (who, format!("{phrase}{cost}")),
            }
        }
        Event::Action { who, what } => match choices::action(setup, who, what).phrase() {
            phrase if phrase.is_empty() => (who, "as an action:".into()),
            phrase => (who, phrase),
        },
        Event::Check { who, occasion, skill, .. } => {
            let why = match occasion {
                Occasion::Initiative => " for initiative",
                Occasion::Fear => " against fear",
                Occasion::Terrain => " to get through",
                Occasion::Hazard => " to keep clear of the hazard",
                Occasion::Chase if setup.is_quarry(who) => " to get away",
                Occasion::Chase => " to catch up",
                Occasion::Falling => " to break the fall",
                Occasion::Control => " to keep control",
                Occasion::Breather => " to catch breath",
                Occasion::FirstAid => " for first aid",
                Occasion::Rest => " to heal a critical injury",
                Occasion::Repair => " for repairs",
                Occasion::Action | Occasion::Talent => "",
            };
            (who, format!("rolls {skill}{why}"))
        }
        Event::Attack { who, target, mode, band, again, .. } => {
            (who, attack(setup, mode, target, band, again))
        }
        Event::Reroll { who, .. } => (who, "rolls again".into()),
        Event::Result { who, .. } => (who, "now has".into()),
        Event::Force { who, dice, pips, enough } => {
            let (light, dark, lack) = (pips.light, pips.dark, if enough { "" } else { "not " });
            (who, format!("rolls {dice} Force: {light} light, {dark} dark, {lack}enough"))
        }
        Event::Talent { who, effect, paid } => (who, talent(effect, paid)),
        Event::ForceSpent { who, way, crossed } => (who, force_spent(way, crossed)),
        Event::Committed { who, to, dice: 0 } => (who, format!("lets go of {to}")),
        Event::Committed { who, to, dice } => (who, format!("commits {dice} Force to {to}")),
        Event::Flees { who } => (who, "turns to run".into()),
        Event::Stalls { who } => (who, "is going nowhere, and makes no check".into()),
        _ => return None,
    };
    Some(sentence(Emphasis::Deed, who, words))
}

fn attack(setup: &Setup, mode: &Mode, target: Id, band: RangeBand, again: bool) -> String {
    let weapon = choices::weapons_used(setup, mode);
    let (target, range) = (setup.name(target), distance(setup, band));
    let again = if again { " again" } else { "" };
    match () {
        _ if mode.style == Style::Form => {
            let power =
                mode.power.map_or("", |at| &setup.sheets[mode.owner].force.power(at).effect.name);
            format!("attacks {target}{again} with {weapon} and {power}, {range}")
        }
        _ if mode.melee => format!("attacks {target}{again} with {weapon}"),
        _ if mode.power.is_some() => format!("turns {weapon} on {target}{again}, {range}"),
        _ if mode.thrown => format!("throws {weapon} at {target}{again}, {range}"),
        _ => format!("fires {weapon} at {target}{again}, {range}"),
    }
}

fn distance(setup: &Setup, band: RangeBand) -> String {
    match (band, setup.scale) {
        (RangeBand::Engaged, Scale::Personal) => "engaged".into(),
        _ => format!("at {} range", band.word(setup.scale)),
    }
}

/// What a chase check did to a pursuer's gap.
fn gap(setup: &Setup, change: i8, band: Option<RangeBand>) -> String {
    let now = band.map_or("beyond extreme range".into(), |band| distance(setup, band));
    match change {
        0 => format!("The gap holds: still {now}"),
        1.. => format!("The gap widens by {}: now {now}", some(change, "band")),
        _ => format!("The gap closes by {}: now {now}", some(-change, "band")),
    }
}

/// What a roll is spent on, with what that adds to the check.
pub fn force_spent(way: &PowerUse, crossed: u8) -> String {
    let prices = [(way.points, "Force"), (way.advantage, "Advantage"), (way.triumph, "Triumph")];
    let prices: Vec<_> =
        prices.iter().filter(|it| it.0 > 0).map(|(n, what)| format!("{n} {what}")).collect();
    let crossed =
        if crossed > 0 { format!(", {crossed} of the other side's,") } else { String::new() };
    let added: Vec<_> =
        way.added.iter().map(|(gain, n)| format!("{gain} {n}").replace('_', " ")).collect();
    let added = if added.is_empty() { String::new() } else { format!(" ({})", added.join(", ")) };
    format!("spends {}{crossed} on {}{added}", prices.join(" and "), way.effect.name)
}

/// A talent, with what it gives as far as that is known before any check.
fn talent(effect: &Effect, paid: u8) -> String {
    let known =
        effect.gives.iter().filter(|(gain, sum)| sum.is_foreseen() && gain.is_worth_telling());
    let gains: Vec<String> = known
        .map(|(gain, sum)| {
            (gain.to_string().replace('_', " "), sum.of(Usage { paid, ..Usage::default() }))
        })
        .map(|(gain, amount)| format!("{gain} {amount}"))
        .collect();
    let gains = if gains.is_empty() { String::new() } else { format!(" ({})", gains.join(", ")) };
    format!("uses {}{gains}", effect.name)
}

pub fn destiny(pool: BySide<u8>) -> String {
    format!("{} light, {} dark", pool[Side::Party], pool[Side::Adversaries])
}

/// `again` is whether a critical has just been paid for.
fn spending(setup: &Setup, event: &Event, again: bool) -> Option<Sentence> {
    let spend = |price: String, what: Wording| format!("{price}: {}", what.phrase());
    let words = match *event {
        Event::Bought { what: Purchase::Critical, paid, .. } if again => {
            format!("{}: pays for it once more", price(paid))
        }
        Event::Bought { what, paid, .. } => spend(price(paid), choices::purchase(setup, what)),
        Event::Mishap { what, paid, .. } => spend(price(paid), choices::mishap(setup, what)),
        Event::DestinySpent { side, who, pool } => {
            let colour = if side == Side::Party { "light" } else { "dark" };
            let words = format!("flips a {colour} Destiny Point, leaving {}", destiny(pool));
            return Some(sentence(Emphasis::Deed, who, words));
        }
        Event::Ruling(made) => return Some(remark(Emphasis::Deed, ruling(setup, made))),
        Event::Stray { victim } => format!("The shot finds {} instead", setup.name(victim)),
        _ => return None,
    };
    Some(remark(Emphasis::Result, words.trim_end().into()))
}

fn harm(board: &RunningTotals, event: &Event) -> Option<Sentence> {
    let (setup, because) = (board.setup, |cause| match cause {
        Cause::Hit | Cause::Choice | Cause::Threat | Cause::Stun | Cause::Talent => String::new(),
        Cause::Injury => " from the critical".into(),
        Cause::Fall => " from the fall".into(),
        cause => format!(" from {cause}"),
    });
    let (who, words) = match *event {
        Event::Wounds { who, amount, total, cause } => {
            let (amount, now) = (board.wounds(who, amount), board.wound_track(who));
            let sheet = setup.stats(who);
            let (last, cap) = match total == sheet.wound_cap {
                true if sheet.pooled => ("the last ", ""),
                true => ("", " (no more are counted)"),
                false => ("", ""),
            };
            (who, format!("takes {last}{amount}{}, now {now}{cap}", because(cause)))
        }
        Event::Strain { who, amount, cause, .. } => {
            let (amount, now) = (board.strain(who, amount), board.strain_track(who));
            let verb = if cause == Cause::Choice { "pays" } else { "takes" };
            (who, format!("{verb} {amount}{}, now {now}", because(cause)))
        }
        Event::Heals { who, wounds, strain } => {
            let tracks = [
                (wounds, board.wounds(who, wounds), board.wound_track(who)),
                (strain, board.strain(who, strain), board.strain_track(who)),
            ];
            let healed = tracks.iter().filter(|track| track.0 > 0);
            let healed = healed.map(|(_, amount, now)| format!("{amount}, now {now}"));
            (who, format!("recovers {}", healed.collect::<Vec<_>>().join(", and ")))
        }
        Event::Mended { who, severity } => {
            (who, format!("is rid of a critical of severity {severity}"))
        }
        Event::Affects { who, effect } => {
            // Named outright, since it may come in the middle of the talent's owner's own line.
            return Some(remark(
                Emphasis::Result,
                format!("{} is affected by {}", setup.name(who), effect.name),
            ));
        }
        Event::Condition { who, what: Condition::Prone, .. } => (who, "falls prone".into()),
        Event::Condition { who, what, turns: 0 } => (who, format!("is {what}")),
        Event::Condition { who, what, turns } => {
            (who, format!("is {what} for {}", some(turns, "turn")))
        }
        Event::Weapon { owner, weapon, fate } => {
            let weapon = choices::weapon_name(setup, owner, weapon);
            let words = match fate {
                WeaponFate::Dropped => format!("drops {weapon}"),
                WeaponFate::Empty => format!("has emptied {weapon}"),
                WeaponFate::Destroyed => format!("loses {weapon} for good"),
                WeaponFate::Offline => format!("has {weapon} knocked offline"),
                damage => format!("has {damage} to {weapon}"),
            };
            (owner, words)
        }
        Event::Range { who, band, .. } => (who, format!("is now {}", distance(setup, band))),
        Event::Gap { change, band, .. } => {
            return Some(remark(Emphasis::Result, gap(setup, change, band)));
        }
        Event::Speed { vehicle, speed } => (vehicle, format!("is now at speed {speed}")),
        _ => return None,
    };
    Some(sentence(Emphasis::Result, who, words))
}

fn aside(words: Option<&str>) -> String {
    words.map(|words| format!(" ({words})")).unwrap_or_default()
}

/// Those that lead to no event of their own are told here.
fn ruling(setup: &Setup, Ruling { on, other, what }: Ruling) -> String {
    let (name, ended) = (setup.name(on), |what| format!("{} is no longer {what}", setup.name(on)));
    let words = match what {
        Ruled::Staggered { turns: 0 } => ended("staggered"),
        Ruled::Immobilised { turns: 0 } => ended("immobilised"),
        Ruled::Disoriented { turns: 0 } => ended("disoriented"),
        Ruled::Prone { is: false } => ended("prone"),
        Ruled::Cover { is: false } => ended("in cover"),
        Ruled::Prone { is: true } => format!("{name} is prone"),
        Ruled::Cover { is: true } => format!("{name} is in cover"),
        Ruled::Dice { .. } => format!("{name} has other dice for the next check"),
        Ruled::Range { band } => {
            format!("{name} and {} are {}", setup.name(other), distance(setup, band))
        }
        Ruled::Action => "one more action".into(),
        Ruled::Manoeuvre => "one more manoeuvre".into(),
        Ruled::Destiny { light, dark } => format!("Destiny is {}", destiny(BySide([light, dark]))),
        Ruled::Critical { .. } => format!("a critical on {name}"),
        _ => format!("a change to {name}"),
    };
    format!("The game master rules: {words}")
}

fn turning_point(board: &RunningTotals, event: &Event) -> Option<Sentence> {
    let (who, words) = match *event {
        Event::Injury { who, roll, bonus, injury, free } => {
            let why = if free { " for passing the threshold" } else { "" };
            let (roll, effect) = (percentile(roll, bonus), aside(effects::injury(injury)));
            (who, format!("suffers a critical injury{why}: {roll}, {injury}{effect}"))
        }
        Event::CriticalHit { vehicle, roll, bonus, hit } => {
            let (roll, effect) = (percentile(roll, bonus), aside(effects::critical_hit(hit)));
            (vehicle, format!("suffers a critical hit: {roll}, {hit}{effect}"))
        }
        // Its leaving says so.
        Event::Members { alive: 0, .. } => return None,
        Event::Members { who, alive } => {
            (who, format!("has {alive} of {} left", board.setup.stats(who).size))
        }
        Event::Leaves { who, how } => {
            let words = match how {
                Exit::Down => "is down",
                Exit::Dead => "is dead",
                Exit::Fled => "gets away",
                Exit::Surrendered => "surrenders",
                Exit::Outrun => "is left behind",
                Exit::Caught => "is caught",
                Exit::Adrift => "is disabled and adrift",
                Exit::Destroyed => "is destroyed",
                // The vehicle's own loss is the turning point.
                Exit::Stranded => {
                    let vehicle = board.setup.name(board.setup.body(who));
                    let words = format!("is out of the fight along with {vehicle}");
                    return Some(sentence(Emphasis::Result, who, words));
                }
            };
            (who, words.into())
        }
        Event::Squad { leader, minions, what, formation } => {
            let minions = board.setup.name(minions);
            let words = match (what, formation) {
                (SquadNews::Formed, _) => format!("now leads {minions} as a squad"),
                (SquadNews::Ended, _) => "has no squad now".into(),
                (SquadNews::TakesHit, _) => format!("has one of {minions} take the hit"),
                (SquadNews::Rejoined, _) => format!("is rejoined by all of {minions}"),
                (SquadNews::Formation, Some(it)) => format!("has {minions} in the {it} formation"),
                (SquadNews::Formation, None) => format!("has {minions} in no formation"),
                (SquadNews::Incidental, _) => "needed no manoeuvre for that".into(),
            };
            return Some(sentence(Emphasis::Result, leader, words));
        }
        Event::Rises { who } => (who, "is back in the fight".into()),
        Event::Arrives { who } => (who, "arrives".into()),
        _ => return None,
    };
    Some(sentence(Emphasis::Grave, who, words))
}
