//! What a combatant can choose to do.

use super::set::Id;
use crate::model::Arc;
use crate::rules::{Critical, Formation, Quality};
use crate::text::words;

/// An answer to a decision.
// A whole word for the tag, here and below, keeps an answer from being copied a few bytes at a time:
// 10 instructions an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Choice {
    /// Declines, stops spending, or ends the turn.
    Pass,
    Accept,
    /// Picks one of those on offer.
    Who(Id),
    Step(Step),
    /// Uses a talent, paying this much of the strain that it leaves to its owner.
    Use(u8),
    /// Pays the critical rating so many times.
    Criticals(i16),
    Injury(Critical),
    /// Spends a roll of Force dice on a power's way at that place.
    Spend(u16),
    Speed(u8),
    Buy(Purchase),
    Inflict(Mishap),
}

/// One thing to do on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Says whom it goes for. That binds it to nothing, and is remembered between turns.
    Target(Id),
    Manoeuvre(Manoeuvre, Paid),
    Action(Action),
    /// With the mode at that place on its sheet, and so many of a vehicle's mounts together.
    Attack {
        target: Id,
        mode: usize,
        mounts: u8,
    },
    /// Uses one of its "incidental" talents, by its place.
    Incidental(usize),
    /// Lets go of the Force dice in its commitment at that place.
    Release(u8),
    /// Stands with no manoeuvre, by a talent.
    JumpUp,
    /// A pilot turns this side of its vehicle to the enemy.
    Face(Arc),
    /// A pilot who was knocked off course gives up the turn's manoeuvres for a check.
    RegainControl,
    EndSquad,
    Flee,
    Surrender,
}

words! {
    /// What a manoeuvre was paid for with.
    pub enum Paid { Free = "free", Strain = "strain", Action = "action", Granted = "granted" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manoeuvre {
    Aim,
    TakeCover,
    GuardedStance,
    Assist(Id),
    DropProne,
    Stand,
    /// One step toward someone, the last of which engages.
    Close(Id),
    /// One step away from someone, the first of which disengages.
    Withdraw(Id),
    /// Draws, picks up or reloads a weapon, keeping in hand only those of `with`.
    Draw {
        weapon: usize,
        with: u32,
    },
    Prepare(usize),
    /// Takes out a stimpack, where the house rule asks for that.
    ReadyStimpack,
    /// Uses a stimpack or a repair patch on someone.
    Stimpack(Id),
    /// Readies one of its "attacking" talents, by its place.
    ReadyTalent(usize),
    /// Uses one of its "manoeuvre" talents, by its place.
    Talent(usize),
    /// Commits Force dice to the commitment at that place.
    Commit {
        place: u8,
        dice: u8,
    },
    AngleDeflectors {
        from: Arc,
        to: Arc,
    },
    Pilot(PilotManoeuvre),
    /// Master Pilot: takes one more action.
    MasterPilot,
    FormSquad,
    Formation(Formation),
}

/// A manoeuvre that only a pilot can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PilotManoeuvre {
    Accelerate,
    Decelerate,
    PunchIt,
    Evade,
    StayOnTarget,
    /// Flies toward being this many bands from someone.
    Fly(Id, u8),
}

/// An action other than an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A medical check on someone's wounds.
    Treat(Id),
    /// A medical check on someone's worst critical injury.
    Operate(Id),
    /// Puts out its own flames.
    Douse,
    BreakFree,
    /// In a chase, by the talent of that name.
    LoseThem,
    /// Uses one of its "action" talents, by its place.
    Talent(usize),
    Commit {
        place: u8,
        dice: u8,
    },
    Crew(CrewAction),
}

/// An action aboard a vehicle. Vehicles are named by their own place in the roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrewAction {
    GainAdvantage(Id),
    BrilliantEvasion(Id),
    FullThrottle,
    BreakTractor,
    RepairSystems,
    RepairHull,
    RepairCritical,
    ManualRepairs,
    Copilot,
    PlotCourse,
    BoostShields,
    FireDiscipline,
    FireControl,
    SliceSystems(Id),
    SpoofMissiles,
    /// With all the mounts of this weapon.
    BlanketBarrage(usize),
}

/// What Advantage or a Triumph buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Purchase {
    /// A critical injury, or +10 on it.
    Critical,
    /// One more hit from Auto-fire or Linked.
    Hit(Id),
    SecondWeapon,
    /// Triggers a quality against the target.
    Quality(Quality),
    /// Sets alight someone caught in a flame's Blast.
    Ignite(Id),
    /// Triggers one of the attacker's "hitting" talents, by its place.
    Talent(usize),
    RecoverStrain,
    BoostNextAlly,
    Boost(Id),
    /// On the target's next check.
    Setback,
    Manoeuvre,
    /// Cancels the target's defence until the round ends.
    Expose,
    IgnoreEnvironment,
    /// One more defence, melee if true.
    Defend(bool),
    Disarm,
    /// Upgrades the difficulty of the target's next check.
    Hinder,
    Upgrade(Id),
    /// In place of the damage, as is the next.
    Disable,
    Destroy,
    /// Breaks the target's Aim and Stay on Target.
    Unsettle,
    /// A pilot's manoeuvre that costs the ship nothing.
    PilotManoeuvre,
    /// Concentrated against a large ship, overwhelming against others.
    Barrage,
    Squad(SquadPurchase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquadPurchase {
    /// The attacker orders it with no manoeuvre.
    Formation(Formation),
    /// The attacker's minions attack at once.
    Attack,
    /// One of the target's minions is out of position.
    Separate,
    /// One of them is out.
    Remove,
}

/// What an attacker's Threat or Despair costs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Mishap {
    /// System strain, in a vehicle.
    Strain,
    /// Loses its cover or stance; in a vehicle, Evasive Manoeuvres or Stay on Target.
    LoseFooting,
    OpponentManoeuvres,
    BoostTarget,
    Setback,
    Prone,
    OutOfAmmo,
    Upgrade,
    /// A melee weapon is damaged, an improvised one breaks, or a vehicle's is hit.
    DamageWeapon,
    /// The target's Improved Parry or Reflect strikes back.
    Riposte,
    OverTheLedge,
    ShieldFails,
    /// A thermal detonator goes off in its hand.
    Detonate,
    /// A flame sets alight an ally that it caught.
    BurnAlly(Id),
    LoseSpeed,
    LastSlot,
    Collision,
    /// Is hit by the target's blanket barrage.
    Flak,
    Squad(SquadMishap),
}

/// What befalls the attacker's squad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquadMishap {
    Separated,
    /// The next attack that hits cannot be passed on.
    LeaderExposed,
    FormationBreaks,
    Collision,
    Ends,
}
