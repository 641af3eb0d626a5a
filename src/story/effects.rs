//! What a critical does as it is played here, and what comes of an action that is rolled for.

use super::some;
use crate::dice::Symbols;
use crate::game::{Action, CrewAction, Setup};
use crate::rules::Critical;
use crate::rules::vehicle::CriticalHit;

/// Nothing for one whose effect the next lines tell.
pub fn injury(injury: Critical) -> Option<&'static str> {
    use Critical::*;
    Some(match injury {
        MinorNick | Stunned | BowledOver | SlightlyDazed | KnockedSenseless | Dead => return None,
        SlowedDown => "the next turn must be in its side's last slot",
        SuddenJolt => "whatever is in hand falls",
        Distracted => "no free manoeuvre on the next turn",
        OffBalance => "a Setback die on the next check",
        DiscouragingWound => "its side gives up a Destiny Point, if it has one",
        Stinger => "one more Difficulty die on the next check",
        HeadRinger => "one more Difficulty die with Intellect and Cunning, for this fight",
        FearsomeWound => "one more Difficulty die with Willpower and Presence, for this fight",
        AgonizingWound => "one more Difficulty die with Brawn and Agility, for this fight",
        ScatteredSenses => "no Boost dice for this fight",
        Hamstrung => "no free manoeuvre for this fight",
        Overpowered => "the attacker may attack again at once, with the same dice",
        Winded => "no choosing to take strain for this fight",
        Compromised => "one more Difficulty die on every check, for this fight",
        AtTheBrink => "each action costs strain, until this is healed",
        Crippled => "one more Difficulty die with Brawn and Agility, until this is healed",
        Maimed => "a limb is lost, for a Setback die on every check",
        HorrificInjury => "one characteristic is 1 lower, until this is healed",
        TemporarilyLame => "one manoeuvre a turn at most, until this is healed",
        Blinded => "the difficulty of checks is upgraded, until this is healed",
        GruesomeInjury => "one characteristic is 1 lower for good",
        BleedingOut => "a wound and a strain each round, until this is healed",
        TheEndIsNigh => "death as the next round ends, unless this is healed",
    })
}

/// The same for a vehicle.
pub fn critical_hit(hit: CriticalHit) -> Option<&'static str> {
    use CriticalHit::*;
    Some(match hit {
        MechanicalStress | Jostled | Vaporized => return None,
        LosingPower => "1 less defence in that zone",
        KnockedOffCourse => "its pilot must spend a turn's manoeuvres to regain control",
        Tailspin => "its shots take Setback dice until its pilot's next turn ends",
        ComponentHit => "a weapon or the shields are out until the next round ends",
        ShieldsFailing => "1 less defence in every zone",
        NavicomputerFailure => "no jump to hyperspace, which changes nothing in the fight",
        PowerFluctuations => "no choosing to take system strain",
        ShieldsDown => "no defence in that zone, and 1 less in the others",
        EngineDamaged => "its top speed is 1 lower",
        ShieldOverload => "no defence in any zone",
        EnginesDown => "its top speed is 0",
        MajorSystemFailure => "a weapon or the shields are out until repaired",
        MajorHullBreach => "its air is escaping",
        Destabilized => "both its thresholds are halved",
        Fire => "all aboard take wounds each round, until it is repaired",
        BreakingUp => "it is destroyed as the next round ends",
    })
}

/// What comes of passing the check of `action`. Nothing where the next lines tell it.
pub fn success(setup: &Setup, action: Action, rolled: Symbols) -> Option<String> {
    use CrewAction::*;
    let name = |id| setup.name(setup.body(id));
    let successes = rolled.success;
    let crew_action = match action {
        Action::Douse => return Some("the flames are out".into()),
        Action::BreakFree => return Some("breaks free".into()),
        Action::LoseThem => return Some("is harder to follow from now on".into()),
        Action::Crew(what) => what,
        _ => return None,
    };
    Some(match crew_action {
        GainAdvantage(foe) => format!("has the advantage over {}", name(foe)),
        BrilliantEvasion(foe) => format!("cannot be attacked by {} for now", name(foe)),
        FullThrottle => "top speed is higher for now".into(),
        BreakTractor => "breaks out of the beam".into(),
        Copilot => format!("the pilot's next check has {}", some(successes, "downgrade")),
        PlotCourse => format!("the pilot may ignore {successes} Setback from the terrain"),
        BoostShields => format!("+1 defence for {}", some(successes, "round")),
        FireDiscipline => "the gunners who fire next have a Boost die".into(),
        SliceSystems(foe) => {
            format!("{} has 1 less defence for {}", name(foe), some(successes, "round"))
        }
        SpoofMissiles => "Guided weapons are harder to land on the ship for a round".into(),
        BlanketBarrage(_) => "small craft will find the ship harder to hit".into(),
        RepairSystems | RepairHull | RepairCritical | ManualRepairs | FireControl => return None,
    })
}
