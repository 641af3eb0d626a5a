//! The sum behind a hit.

use super::dice::added;
use crate::game::Event;
use crate::game::Purchase;
use crate::game::{Harm, Id, Mode, Setup, Strike};
use crate::rules::Quality;

/// An attack whose hits may still be landing.
#[derive(Clone, Copy)]
struct Shot<'p> {
    who: Id,
    mode: &'p Mode,
    successes: i16,
    part: AttackPart,
}

/// What of an attack is landing.
#[derive(Clone, Copy, PartialEq)]
enum AttackPart {
    Weapon,
    SecondWeapon,
    Blast,
}

/// Follows the events, to know where each hit comes from.
#[derive(Default)]
pub struct Hits<'p> {
    /// The latest last. An attack may be made in the middle of another.
    shots: Vec<Shot<'p>>,
    /// Whether a hit now would be the latest shot's, and not a burn or a riposte.
    live: bool,
}

impl<'p> Hits<'p> {
    pub fn see(&mut self, event: &Event<'p>) {
        match *event {
            Event::Attack { who, mode, rolled, .. } => {
                self.shots.retain(|shot| shot.who != who);
                self.shots.push(Shot {
                    who,
                    mode,
                    successes: rolled.success,
                    part: AttackPart::Weapon,
                });
                self.live = true;
            }
            Event::Result { who, rolled } => {
                let own = self.shots.last_mut().filter(|it| it.who == who);
                own.into_iter().for_each(|shot| shot.successes = rolled.success);
            }
            Event::Reroll { who, rolled } => {
                let failed = self.shots.last_mut().filter(|it| it.who == who && it.successes < 1);
                failed.into_iter().for_each(|shot| shot.successes = rolled.success);
            }
            Event::Bought { who, what, .. } if what != Purchase::Critical => {
                let Some(place) = self.shots.iter().position(|shot| shot.who == who) else {
                    return;
                };
                let part = match what {
                    Purchase::SecondWeapon => AttackPart::SecondWeapon,
                    Purchase::Quality(Quality::Blast) => AttackPart::Blast,
                    _ => AttackPart::Weapon,
                };
                let shot = Shot { part, ..self.shots.remove(place) };
                self.shots.push(shot);
                self.live = true;
            }
            Event::Mishap { .. }
            | Event::Ruling(_)
            | Event::Turn { .. }
            | Event::Upkeep { .. }
            | Event::Round(_) => {
                self.live = false;
            }
            _ => {}
        }
    }

    /// "Hit on Vos: 7 + 2 Success = 9 damage, less soak 4 = 5".
    pub fn sum(&self, setup: &Setup, hit: Hit) -> String {
        let shot = self.shots.last().filter(|_| self.live);
        let strike = shot.map(|shot| match (&shot.mode.second, shot.part) {
            (Some((_, second)), AttackPart::SecondWeapon) => second,
            _ => &shot.mode.strike,
        });
        let blast = shot.is_some_and(|shot| shot.part == AttackPart::Blast);
        let working = shot.zip(strike).map(|(shot, strike)| working(setup, shot, strike, hit));
        let kind = match hit.harm {
            Harm::Wounds => "",
            Harm::Strain => "stun ",
            Harm::Ion => "ion ",
        };
        format!(
            "{} on {}: {}{} {kind}damage{}",
            if blast { "Blast" } else { "Hit" },
            setup.name(hit.victim),
            working.unwrap_or_default(),
            hit.damage,
            soaking(setup, strike, hit),
        )
    }
}

/// The figures of [`Event::Hit`].
#[derive(Clone, Copy)]
pub struct Hit {
    pub victim: Id,
    pub damage: i32,
    pub reduced: i32,
    pub soak: i32,
    pub dealt: i32,
    pub harm: Harm,
}

/// What adds up to the damage, and an equals sign; nothing if there is only one term.
fn working(setup: &Setup, shot: &Shot, strike: &Strike, hit: Hit) -> String {
    let (base, rolled) = if shot.part == AttackPart::Blast {
        let rating = strike.qualities[Quality::Blast];
        (i32::from(rating), setup.blast_damage(rating, shot.successes))
    } else {
        (i32::from(strike.damage), setup.damage(strike, shot.successes, 0))
    };
    let scale = setup.scaled(strike, setup.stats(hit.victim), 1);
    // A tractor beam's successes add up to nothing.
    if scale == 0 {
        return String::new();
    }
    let mut sum = base.to_string();
    if rolled != base {
        let extra = if setup.first_success < 0 { "extra " } else { "" };
        sum += &format!("{} {extra}Success", added(rolled - base));
    }
    match hit.damage / scale - rolled {
        0 if rolled == base && scale == 1 => return String::new(),
        0 => {}
        other @ 1.. => sum += &format!("{} bonus", added(other)),
        other => sum += &format!("{} penalty", added(other)),
    }
    if scale > 1 { format!("({sum}) x {scale} = ") } else { format!("{sum} = ") }
}

/// What is taken off the damage, and what is left.
fn soaking(setup: &Setup, strike: Option<&Strike>, hit: Hit) -> String {
    let is_vehicle = setup.stats(hit.victim).is_vehicle;
    let (mut text, mut left) = (String::new(), hit.damage - hit.reduced);
    if hit.reduced > 0 {
        text += &format!(", less {} turned aside", hit.reduced);
    }
    if is_vehicle && strike.is_some_and(|strike| !strike.mounted) {
        left /= setup.vehicle_scale;
        text += &format!(", or {left} to a vehicle");
    }
    let guard = format!("{} {}", if is_vehicle { "armour" } else { "soak" }, hit.soak);
    let pierces = strike.is_some_and(|strike| match is_vehicle {
        true => strike.qualities.has(Quality::Breach),
        false => strike.pierce > 0,
    });
    match hit.soak - (left - hit.dealt) {
        _ if hit.dealt == 0 && left > hit.soak => text + ", which cannot harm it",
        _ if hit.dealt == 0 && pierces => format!("{text}, all stopped by {guard} though pierced"),
        _ if hit.dealt == 0 => format!("{text}, all stopped by {guard}"),
        ignored @ 1.. => format!("{text}, less {guard} ({ignored} of it pierced) = {}", hit.dealt),
        _ => format!("{text}, less {guard} = {}", hit.dealt),
    }
}
