//! What a talent gives. A new word is one variant of the enum for its kind.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::vocabulary::When;
use crate::text::{Word, words};

words! {
    /// Dice and symbols: on the check in hand, or else on later checks of those it works on.
    pub enum DiceGain {
        Boost = "boost",
        Setback = "setback",
        Upgrade = "upgrade",
        DifficultyUpgrade = "difficulty_upgrade",
        Advantage = "advantage",
    }
}

words! {
    /// What is added to the check in hand only.
    pub enum CheckGain {
        /// Negative makes it easier.
        Difficulty = "difficulty",
        RemoveSetback = "remove_setback",
        Success = "success",
        /// A failed check is rolled again.
        Reroll = "reroll",
    }
}

words! {
    /// What is added to the attack in hand.
    pub enum AttackGain {
        /// On one hit.
        Damage = "damage",
        Pierce = "pierce",
        /// Added to critical injury rolls.
        Critical = "critical",
        Blast = "blast",
        Linked = "linked",
        IgnoreDefense = "ignore_defense",
        /// Setback dice from the environment that are removed.
        IgnoreEnvironment = "ignore_environment",
        /// Range bands further, at one difficulty upgrade each.
        Reach = "reach",
        /// The hit also lands on every enemy engaged with the target.
        Sweep = "sweep",
    }
}

words! {
    /// What is taken off a hit on its owner.
    pub enum Reduction {
        Reduce = "reduce",
        Halve = "halve",
    }
}

words! {
    /// What is done to those that it works on.
    pub enum Impact {
        /// Not soaked.
        Wounds = "wounds",
        Strain = "strain",
        HealWounds = "heal_wounds",
        /// Heals wounds, and counts as a stimpack.
        Mend = "mend",
        HealStrain = "heal_strain",
        /// For that many rounds, as are the next two.
        Stagger = "stagger",
        Immobilise = "immobilise" | "immobilize",
        Disorient = "disorient",
        Prone = "prone",
        /// One strain for each move, this encounter.
        Hobble = "hobble",
        /// A fear check of that difficulty.
        Fear = "fear",
        FreeManoeuvre = "free_manoeuvre",
        /// A manoeuvre for one strain; a Triumph on the check makes one an attack if this is 2.
        Order = "order",
        FreeAttack = "free_attack",
        /// Ends being staggered or disoriented.
        ShakeOff = "shake_off",
        /// Critical injuries stop hindering Brawn and Agility checks this encounter.
        Fortitude = "fortitude",
    }
}

words! {
    /// What holds always, or for as long as the talent lasts.
    pub enum Protection {
        Soak = "soak",
        MeleeDefense = "melee_defense",
        RangedDefense = "ranged_defense",
        /// Difficulty upgrades on melee attacks against it.
        MeleeGuard = "melee_guard",
        RangedGuard = "ranged_guard",
        /// Ranged attacks on it hit an engaged ally instead.
        HumanShield = "human_shield",
    }
}

words! {
    /// What is always so of its owner. Each is read by the rule that it changes.
    pub enum Trait {
        /// Taken off critical injury rolls suffered.
        Durable = "durable",
        /// Taken off strain that is not chosen, to no less than 1.
        Resolve = "resolve",
        /// Taken off the difficulty of fear checks.
        Confidence = "confidence",
        /// Taken off Cumbersome, to no less than 1.
        Burly = "burly",
        /// Weapons drawn without a manoeuvre, each round.
        QuickDraw = "quick_draw",
        JumpUp = "jump_up",
        /// Difficult terrain does not slow it.
        Swift = "swift",
        /// No terrain slows it, and it cannot fall.
        Flight = "flight",
        /// Water neither slows nor drowns it.
        Aquatic = "aquatic",
        /// One manoeuvre a turn at most is spent moving.
        Ponderous = "ponderous",
        /// The second manoeuvre of a turn is free.
        SecondManoeuvre = "second_manoeuvre",
        Droid = "droid",
        /// Needs no air, and vacuum does it no harm.
        Sealed = "sealed",
        /// Fire and acid in the environment do it no harm.
        Fireproof = "fireproof",
        /// Its soak ignores Pierce and Breach.
        Cortosis = "cortosis",
        /// That much of its defence is a shield that its own Despair can shut off.
        Shield = "shield",
        SpareClip = "spare_clip",
        /// After a melee hit is reduced, a Despair or three Threat strikes back.
        Riposte = "riposte",
        /// After a ranged hit is reduced, a Despair or three Threat sends it back.
        Redirect = "redirect",
        Silhouette = "silhouette",
        ForceRating = "force_rating",
        DarkSide = "dark_side",
        /// Hurls objects with the Force.
        Move = "move",
        /// Attacks with the Force.
        Unleash = "unleash",
        /// Added to the Brawn or Agility of its first weapon.
        Enhance = "enhance",
        /// Added to wounds healed by a medical check.
        Surgeon = "surgeon",
        /// Added to wounds that its side heals in bacta or by rest.
        Bacta = "bacta",
        /// Added to its own wounds healed in bacta or by rest.
        Regeneration = "regeneration",
        /// Added to stimpacks that it gives.
        Stimpack = "stimpack",
        /// Added to strain recovered after an encounter.
        Recovery = "recovery",
        /// Added to each defence zone of the vehicle it pilots.
        VehicleDefense = "vehicle_defense",
        /// Difficulty upgrades on attacks against the vehicle it is aboard.
        VehicleGuard = "vehicle_guard",
        /// The vehicle it pilots counts as that much smaller when attacked.
        TrickyTarget = "tricky_target",
        RepairHull = "repair_hull",
        RepairSystems = "repair_systems",
        /// Once a round aboard a starship, two strain turn a manoeuvre into an action.
        MasterPilot = "master_pilot",
        FullThrottle = "full_throttle",
        FireControl = "fire_control",
        BrilliantEvasion = "brilliant_evasion",
    }
}

/// Joins the kinds into one set of words.
macro_rules! gains {
    ($($variant:ident($kind:ident)),+) => {
        /// In the order that a talent's gains are given.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Gain { $($variant($kind)),+ }

        $(impl From<$kind> for Gain {
            #[inline]
            fn from(gain: $kind) -> Self {
                Self::$variant(gain)
            }
        })+

        impl Word for Gain {
            const ALL: &'static [Self] = &{
                let (mut all, mut at) = ([Self::Dice(DiceGain::Boost); 0 $(+ $kind::ALL.len())+], 0);
                $(let first = at;
                while at < first + $kind::ALL.len() {
                    all[at] = Self::$variant($kind::ALL[at - first]);
                    at += 1;
                })+
                all
            };

            fn name(self) -> &'static str {
                match self { $(Self::$variant(gain) => gain.name()),+ }
            }

            fn aliases(self) -> &'static [&'static str] {
                match self { $(Self::$variant(gain) => gain.aliases()),+ }
            }
        }
    };
}

gains! { Dice(DiceGain), Check(CheckGain), Attack(AttackGain), Reduction(Reduction), Impact(Impact), Protection(Protection), Trait(Trait) }

impl std::fmt::Display for Gain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Gain {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Gain {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        words::deserialize(from)
    }
}

impl Gain {
    /// Whether it goes to those whom a talent works on, where there is no roll in hand to take it.
    pub fn goes_to_recipients(self) -> bool {
        match self {
            Self::Dice(_) | Self::Impact(_) | Self::Protection(_) => true,
            Self::Check(_) | Self::Attack(_) | Self::Reduction(_) | Self::Trait(_) => false,
        }
    }

    /// Whether it is bad for its recipient.
    pub fn is_harmful(self) -> bool {
        use {DiceGain::*, Impact::*};
        match self {
            Self::Dice(Setback | DifficultyUpgrade) => true,
            Self::Dice(Boost | Upgrade | Advantage) => false,
            Self::Impact(
                Wounds | Strain | Stagger | Immobilise | Disorient | Prone | Hobble | Fear,
            ) => true,
            Self::Impact(
                HealWounds | Mend | HealStrain | FreeManoeuvre | Order | FreeAttack | ShakeOff
                | Fortitude,
            ) => false,
            Self::Check(_)
            | Self::Attack(_)
            | Self::Reduction(_)
            | Self::Protection(_)
            | Self::Trait(_) => false,
        }
    }

    /// Whether it can be given at `when`.
    pub fn fits(self, when: When) -> bool {
        let on_own_roll = matches!(when, When::Attacking | When::Checking | When::Initiative);
        let on_a_roll = on_own_roll || when == When::Attacked;
        let has_recipients = !on_a_roll && when != When::Always;
        match self {
            Self::Dice(_) => when != When::Always,
            Self::Check(CheckGain::Reroll) => on_own_roll,
            Self::Check(_) => on_a_roll,
            Self::Attack(gain) => {
                (when == When::Attacking && gain != AttackGain::Sweep)
                    || (when == When::Hitting && gain.works_after_the_roll())
            }
            Self::Reduction(_) => when == When::Struck,
            Self::Impact(gain) => {
                has_recipients || (when == When::Attacking && gain == Impact::Hobble)
            }
            Self::Protection(gain) => {
                has_recipients || (when == When::Always && gain != Protection::HumanShield)
            }
            Self::Trait(_) => when == When::Always,
        }
    }
}

impl AttackGain {
    pub fn works_after_the_roll(self) -> bool {
        use AttackGain::*;
        match self {
            Damage | Pierce | Critical | Sweep => true,
            Blast | Linked | IgnoreDefense | IgnoreEnvironment | Reach => false,
        }
    }
}
