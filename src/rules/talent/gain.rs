//! What a talent gives. A new word is one variant of the enum for its kind.

use super::force::words::{Feat, Ongoing};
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
        /// The same for Willpower and Presence.
        Nerve = "nerve",
        /// The same for Intellect and Cunning.
        Focus = "focus",
        /// That much damage, soaked.
        Hit = "hit",
        /// The attack or the hit in hand goes to it instead.
        TakeHit = "take_hit",
        Disengage = "disengage",
        /// The talent's owner engages it.
        Engage = "engage",
        /// A free manoeuvre that moves it, or takes cover.
        FreeMove = "free_move",
        TakeCover = "take_cover",
        /// No free manoeuvre on its next turn.
        Distract = "distract",
        Disarm = "disarm",
        /// By that many steps.
        DamageWeapon = "damage_weapon",
        EmptyWeapon = "empty_weapon",
        /// Refills a weapon that a Despair emptied.
        Reload = "reload",
        Stimpacks = "stimpacks",
        /// One of the other side's Destiny Points comes over.
        Destiny = "destiny",
        /// It takes this round's turn now.
        TakeTurn = "take_turn",
        /// It leaves the fight.
        Leave = "leave",
        /// Heals just enough to bring it round.
        Revive = "revive",
        /// Its worst critical injury of no more than that severity.
        HealCritical = "heal_critical",
        /// So many characteristics rise by 1 for the encounter.
        Raise = "raise",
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
        /// It has cover of that much wherever it is.
        Cover = "cover",
        /// Taken off both defences.
        LowerDefense = "lower_defense",
        /// Taken off strain that is not chosen.
        StrainGuard = "strain_guard",
        /// No one can attack it until it attacks.
        Untargetable = "untargetable",
    }
}

words! {
    /// What changes its own roll in other ways than by dice.
    pub enum RollGain {
        /// Of the difficulty.
        Downgrade = "downgrade",
        Triumph = "triumph",
        Despair = "despair",
        /// The check uses this in place of its characteristic, if that gives better dice.
        Characteristic = "characteristic",
        BestCharacteristic = "best_characteristic",
        /// The same for its ranks.
        Ranks = "ranks",
        ExtraRanks = "extra_ranks",
        /// One success and nothing else, with no roll.
        SureSuccess = "sure_success",
        CancelThreat = "cancel_threat",
        CancelDespair = "cancel_despair",
        /// So many good dice that showed no success are rolled again.
        RerollDice = "reroll_dice",
        /// Dice that are rolled and added, as is the next.
        ExtraProficiency = "extra_proficiency",
        ExtraChallenge = "extra_challenge",
    }
}

words! {
    /// What changes a weapon, for good or for one attack.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum WeaponGain {
        /// On every hit.
        BaseDamage = "base_damage",
        /// Range bands further.
        Range = "range",
        /// Added to the critical rating, to no less than 1.
        CritRating = "crit_rating",
        Breach = "breach",
        /// Its damage is dealt as strain.
        AsStrain = "as_strain",
        Unsoaked = "unsoaked",
        NoDamage = "no_damage",
        /// A Despair cannot send the shot into an ally.
        SafeShot = "safe_shot",
        IgnoreMassive = "ignore_massive",
        /// Blast reaches one band further.
        WiderBlast = "wider_blast",
        /// So many allies are left out of a Blast.
        SpareAllies = "spare_allies",
    }
}

words! {
    /// What changes a critical injury as it is rolled.
    pub enum InjuryGain {
        /// Taken off the roll.
        Lessen = "lessen",
        /// The milder of two rolls counts.
        RollTwice = "roll_twice",
        /// A roll of no more than this is no injury.
        ShrugOff = "shrug_off",
        /// In place of the roll, any injury of that severity.
        PickInjury = "pick_injury",
    }
}

words! {
    /// What is done to the vehicle that its recipient is aboard.
    pub enum VehicleGain {
        /// Top speed, for as long as the talent lasts; as are the next four.
        Faster = "faster",
        Slower = "slower",
        Handling = "handling",
        /// Its silhouette, for those who attack it.
        Smaller = "smaller",
        LowerShields = "lower_shields",
        SystemStrain = "system_strain",
        Stop = "stop",
        /// A minor collision, or at 2 a major one.
        Collide = "collide",
        /// No one has the advantage over it any more.
        ShakePursuit = "shake_pursuit",
        /// It has the advantage wherever the owner's vehicle has.
        ShareAdvantage = "share_advantage",
    }
}

words! {
    /// A number that a talent keeps on someone, for its other tables to ask about.
    pub enum MarkGain { Unmark = "unmark", Mark = "mark" }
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
        /// It acts again at the end of each round.
        SecondTurn = "second_turn",
        /// The least ranks with which it resists a Force power.
        ResistsPowers = "resists_powers",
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
        /// As Master Pilot, in a planetary vehicle.
        MasterDriver = "master_driver",
        /// Terrain adds no Setback to its driving.
        AllTerrain = "all_terrain",
        /// Added to the Massive of the vehicle that it is aboard.
        Massive = "massive",
        Beast = "beast",
        /// Its aim outlasts other manoeuvres and actions.
        SteadyAim = "steady_aim",
        /// It can take the Lose Them action in a chase.
        LoseThem = "lose_them",
        /// Taken off the damage and the strain of a fall.
        SoftFall = "soft_fall",
        /// Lack of air harms it by 1 a round, and not 3.
        Trance = "trance",
        /// Added to repair patches that it uses.
        RepairPatch = "repair_patch",
        /// Repair patches heal it, though it lives.
        Repairable = "repairable",
        /// More Destiny Points that its talents can take on one hit.
        ExtraDestiny = "extra_destiny",
        /// Poisons in the air do it no harm, though it has to breathe.
        GasProof = "gas_proof",
        /// The other side's pips cost it strain alone, and no Destiny Point.
        EitherSide = "either_side",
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

gains! { Dice(DiceGain), Check(CheckGain), Attack(AttackGain), Reduction(Reduction), Impact(Impact), Protection(Protection), Trait(Trait), Roll(RollGain), Weapon(WeaponGain), Injury(InjuryGain), Vehicle(VehicleGain), Mark(MarkGain), Ongoing(Ongoing), Feat(Feat) }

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
        use Gain::*;
        match self {
            Dice(_) | Impact(_) | Protection(_) | Vehicle(_) | Mark(_) | Ongoing(_) | Feat(_) => {
                true
            }
            Check(_) | Attack(_) | Reduction(_) | Trait(_) | Roll(_) | Weapon(_) | Injury(_) => {
                false
            }
        }
    }

    /// Whether at `when` it goes to them, and not into the roll or the hit in hand.
    pub fn is_given_away(self, when: When) -> bool {
        match self {
            _ if when == When::Always => false,
            Self::Dice(DiceGain::Advantage) if when == When::Rolled => false,
            Self::Dice(_) | Self::Impact(Impact::Hobble) => !when.is_before_a_roll(),
            _ => self.goes_to_recipients(),
        }
    }

    /// Whether it is bad for its recipient, or good; `None` if that depends on the rest of the talent.
    pub fn harms(self) -> Option<bool> {
        use {DiceGain::*, Impact::*, VehicleGain::*};
        Some(match self {
            Self::Dice(Setback | DifficultyUpgrade) => true,
            Self::Dice(Boost | Upgrade | Advantage) => false,
            Self::Impact(
                Wounds | Strain | Stagger | Immobilise | Disorient | Prone | Hobble | Fear | Hit
                | Distract | Disarm | DamageWeapon | EmptyWeapon | Leave,
            ) => true,
            Self::Impact(
                HealWounds | Mend | HealStrain | FreeManoeuvre | Order | FreeAttack | ShakeOff
                | Fortitude | Nerve | Focus | FreeMove | TakeCover | Reload | Stimpacks | Destiny
                | TakeTurn | Revive | HealCritical | Raise,
            ) => false,
            Self::Ongoing(gain) => gain.is_harmful(),
            Self::Feat(gain) => gain.is_harmful(),
            Self::Protection(gain) => gain == Protection::LowerDefense,
            Self::Vehicle(Slower | LowerShields | SystemStrain | Collide) => true,
            Self::Vehicle(Faster | Handling | Smaller | ShakePursuit | ShareAdvantage) => false,
            Self::Impact(TakeHit | Disengage | Engage) | Self::Vehicle(Stop) | Self::Mark(_) => {
                return None;
            }
            Self::Check(_)
            | Self::Attack(_)
            | Self::Reduction(_)
            | Self::Trait(_)
            | Self::Roll(_)
            | Self::Weapon(_)
            | Self::Injury(_) => return None,
        })
    }

    /// Whether a reader of the fight's story would want to hear of it.
    pub fn is_worth_telling(self) -> bool {
        !matches!(self, Self::Mark(_))
    }

    /// Whether it stays on its recipient for a time.
    pub fn lingers(self) -> bool {
        use VehicleGain::*;
        matches!(
            self,
            Self::Dice(_)
                | Self::Protection(_)
                | Self::Ongoing(_)
                | Self::Mark(MarkGain::Mark)
                | Self::Vehicle(Faster | Slower | Handling | Smaller | LowerShields)
        )
    }

    /// Whether it can be given at `when`.
    pub fn fits(self, when: When) -> bool {
        use When::*;
        match self {
            Self::Impact(Impact::TakeHit) => matches!(when, Attacking | Struck),
            Self::Impact(Impact::TakeTurn) => when == TurnEnd,
            Self::Impact(Impact::Hobble) => {
                !when.is_before_a_roll() && when != Always || when == Attacking
            }
            Self::Dice(_) | Self::Impact(_) | Self::Vehicle(_) | Self::Mark(_) => when != Always,
            Self::Check(CheckGain::Reroll) => {
                matches!(when, Attacking | Checking | Initiative | Rolled)
            }
            Self::Check(CheckGain::Success) => when.is_before_a_roll() || when == Rolled,
            Self::Check(_) => when.is_before_a_roll(),
            Self::Attack(gain) => {
                (when == Attacking && gain != AttackGain::Sweep)
                    || (when == Hitting && gain.works_after_the_roll())
            }
            Self::Reduction(_) => matches!(when, Struck | VehicleHit | VehicleStrained),
            Self::Protection(gain) => when != Always || gain.can_be_permanent(),
            Self::Trait(_) => when == Always,
            Self::Ongoing(Ongoing::ForceReroll) => when == ForceCheck,
            Self::Ongoing(gain) => when != Always || gain.can_be_permanent(),
            Self::Feat(gain) => when != Always && !gain.is_only_for_attacks(),
            Self::Roll(gain) => gain.fits(when),
            Self::Weapon(gain) => gain.fits(when),
            Self::Injury(InjuryGain::PickInjury) => when == Injuring,
            Self::Injury(InjuryGain::ShrugOff) => matches!(when, Injured | VehicleLost),
            Self::Injury(_) => when == Injured,
        }
    }
}

impl Protection {
    fn can_be_permanent(self) -> bool {
        use Protection::*;
        match self {
            Soak | MeleeDefense | RangedDefense | MeleeGuard | RangedGuard => true,
            HumanShield | Cover | LowerDefense | StrainGuard | Untargetable => false,
        }
    }
}

impl RollGain {
    fn fits(self, when: When) -> bool {
        use RollGain::*;
        match self {
            Triumph | Despair => when.is_before_own_roll() || when == When::Rolled,
            Downgrade | Characteristic | BestCharacteristic | Ranks | ExtraRanks | SureSuccess => {
                when.is_before_own_roll()
            }
            CancelThreat | CancelDespair | RerollDice | ExtraProficiency | ExtraChallenge => {
                when == When::Rolled
            }
        }
    }
}

impl WeaponGain {
    fn fits(self, when: When) -> bool {
        use {WeaponGain::*, When::*};
        match self {
            BaseDamage | Range => when == Always,
            CritRating => matches!(when, Always | Attacking | Hitting),
            Breach | Unsoaked | NoDamage => matches!(when, Attacking | Hitting),
            AsStrain => matches!(when, Attacking | Hitting | VehicleHit),
            SafeShot | IgnoreMassive => when == Attacking,
            WiderBlast | SpareAllies => matches!(when, Attacking | AfterAttack),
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
