//! The tables of vehicle combat.

use crate::text::{Word, words};

/// The largest silhouette that has only fore and aft zones, and can dogfight.
pub const SMALL_CRAFT: u8 = 4;
/// The speed that Evasive Manoeuvres and Stay on Target need.
pub const EVASIVE_SPEED: u8 = 3;
/// The speed that Gain the Advantage needs.
pub const DOGFIGHT_SPEED: u8 = 4;
/// The most defence that counts in one zone.
pub const MOST_DEFENSE: u8 = 4;

/// The difficulty of firing a vehicle's weapon.
#[inline]
pub fn gunnery_difficulty(attacker: u8, target: u8) -> u8 {
    match i16::from(attacker) - i16::from(target) {
        ..=-2 => 1,
        -1..=1 => 2,
        2 => 3,
        3 => 4,
        _ => 5,
    }
}

/// The difficulty of flying through a hazard, and how often it is upgraded.
pub fn hazard_difficulty(speed: u8, silhouette: u8) -> (u8, u8) {
    let bulk = silhouette.div_ceil(2);
    (speed.max(bulk), speed.min(bulk))
}

/// The difficulty of Gain the Advantage, before any earlier gains.
pub fn advantage_difficulty(speed: u8, foe: u8) -> u8 {
    (2 + i16::from(foe) - i16::from(speed)).clamp(1, 4) as u8
}

/// The difficulty of Damage Control on a track.
pub fn repair_difficulty(damage: i32, threshold: i32) -> u8 {
    1 + u8::from(2 * damage >= threshold) + u8::from(damage > threshold)
}

/// The manoeuvres that a craft at `speed` needs to fly between the bands `near` and `far`, counted
/// from Close at 0; `None` if it is too far for one move.
#[inline]
pub fn flight(speed: u8, near: u8, far: u8) -> Option<u8> {
    let in_one = match speed {
        0 => return None,
        1 => 0,
        2..=4 => 1,
        _ => 2,
    };
    if far <= in_one { Some(1) } else { (far == in_one + 1 || far == near + 1).then_some(2) }
}

/// The manoeuvres of all the moves between `near` and `far`; `None` at rest.
pub fn passage(speed: u8, near: u8, far: u8) -> Option<u8> {
    let last_leg = |from: u8| Some(flight(speed, near, from)? + 2 * (far - from));
    (near..=far).rev().find_map(last_leg)
}

words! {
    /// A critical hit on a vehicle, mildest first.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum CriticalHit {
        MechanicalStress = "Mechanical Stress",
        Jostled = "Jostled",
        LosingPower = "Losing Power to Shields",
        KnockedOffCourse = "Knocked Off Course",
        Tailspin = "Tailspin",
        ComponentHit = "Component Hit",
        ShieldsFailing = "Shields Failing",
        NavicomputerFailure = "Navicomputer Failure",
        PowerFluctuations = "Power Fluctuations",
        ShieldsDown = "Shields Down",
        EngineDamaged = "Engine Damaged",
        ShieldOverload = "Shield Overload",
        EnginesDown = "Engines Down",
        MajorSystemFailure = "Major System Failure",
        MajorHullBreach = "Major Hull Breach",
        Destabilized = "Destabilized",
        Fire = "Fire!",
        BreakingUp = "Breaking Up",
        Vaporized = "Vaporized",
    }
}

impl CriticalHit {
    /// The hit for a d100 with its modifiers.
    pub fn rolled(total: i32) -> Self {
        match total {
            ..=126 => Self::ALL[(total.max(1) as usize - 1) / 9],
            127..=133 => Self::MajorHullBreach,
            134..=138 => Self::Destabilized,
            139..=144 => Self::Fire,
            145..=153 => Self::BreakingUp,
            _ => Self::Vaporized,
        }
    }

    /// Whether its effect holds until it is repaired.
    pub fn lasts(self) -> bool {
        use CriticalHit::*;
        !matches!(self, MechanicalStress | Jostled | KnockedOffCourse | Tailspin | ComponentHit)
    }

    /// The difficulty of repairing it.
    pub fn severity(self) -> u8 {
        let steps = [Self::ShieldsFailing, Self::ShieldsDown, Self::MajorHullBreach];
        1 + steps.into_iter().filter(|&step| self >= step).count() as u8
    }
}
