//! The words in which a talent is written.

use crate::text::words;

words! {
    /// The moment at which a talent works.
    #[derive(Default)]
    pub enum When {
        /// All the time.
        #[default]
        Always = "always",
        /// Before its owner's attack is rolled.
        Attacking = "attacking",
        /// Before an attack on its owner is rolled.
        Attacked = "attacked",
        /// After its owner's attack hits.
        Hitting = "hitting",
        /// When its owner is hit, before soak.
        Struck = "struck",
        /// On a check that is not an attack.
        Checking = "checking",
        Initiative = "initiative",
        /// As its owner enters the fight.
        Arriving = "arriving",
        /// When an enemy becomes engaged with its owner.
        Engaged = "engaged",
        TurnStart = "turn-start",
        Incidental = "incidental",
        Manoeuvre = "manoeuvre",
        Action = "action",
    }
}

words! {
    /// Something that must be so for a talent to work.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Fact {
        /// The attack is a melee attack.
        Melee = "melee",
        Ranged = "ranged",
        /// The weapon is carried, not mounted on a vehicle.
        Personal = "personal",
        Mounted = "mounted",
        NotThrown = "not-thrown",
        AutoFire = "auto-fire",
        TwoWeapons = "two-weapons",
        /// The weapon has neither Blast nor Burn.
        Pinpoint = "no-blast-or-burn",
        /// The attack is at Engaged or Short range.
        Near = "within-short",
        /// The attack is at Long or Extreme range.
        Far = "long-or-more",
        /// The target has not yet acted in this encounter.
        Unready = "target-yet-to-act",
        /// The hit does damage past soak.
        Wounding = "wounding",
        /// The talent's owner has wounds.
        Wounded = "wounded",
        /// The talent's owner has a critical injury.
        Injured = "injured",
        Uninjured = "uninjured",
        /// The talent's owner has a Melee or Lightsaber weapon ready.
        Blade = "melee-weapon-ready",
        NoBlade = "no-melee-weapon-ready",
        Saber = "lightsaber-ready",
    }
}

words! {
    /// Whom a talent works on.
    #[derive(Default)]
    pub enum Who {
        #[default]
        Owner = "self",
        /// The other party to the attack or the engagement.
        Opponent = "opponent",
        /// The same, unless it is a droid.
        LivingOpponent = "living-opponent",
        Allies = "allies",
        /// Allies or the owner.
        Friends = "self-or-allies",
        /// Allied minion groups.
        Minions = "minions",
        Enemies = "enemies",
        /// Enemies who are not droids.
        Living = "living-enemies",
    }
}

words! {
    /// The span within which a talent's uses are counted.
    pub enum Uses { Round = "round", Encounter = "encounter", Session = "session" | "day" }
}

words! {
    /// What a talent gives.
    pub enum Gain {
        // Dice and symbols: on the check in hand, or else on later checks of those it works on.
        Boost = "boost",
        Setback = "setback",
        Upgrade = "upgrade",
        DifficultyUpgrade = "difficulty_upgrade",
        Advantage = "advantage",
        // On the check in hand only.
        /// Negative makes it easier.
        Difficulty = "difficulty",
        RemoveSetback = "remove_setback",
        Success = "success",
        /// A failed check is rolled again.
        Reroll = "reroll",
        // On the attack in hand.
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
        // On a hit taken.
        Reduce = "reduce",
        Halve = "halve",
        // Done to those it works on.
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
        // Always, or for as long as the talent lasts.
        Soak = "soak",
        MeleeDefense = "melee_defense",
        RangedDefense = "ranged_defense",
        /// Difficulty upgrades on melee attacks against it.
        MeleeGuard = "melee_guard",
        RangedGuard = "ranged_guard",
        /// Ranged attacks on it hit an engaged ally instead.
        HumanShield = "human_shield",
        // Always.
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

impl When {
    /// Whether the talent is something that its owner does on its turn.
    pub fn is_step(self) -> bool {
        matches!(self, Self::Incidental | Self::Manoeuvre | Self::Action)
    }
}

impl Who {
    pub fn is_opponent(self) -> bool {
        matches!(self, Self::Opponent | Self::LivingOpponent)
    }

    pub fn is_hostile(self) -> bool {
        self.is_opponent() || matches!(self, Self::Enemies | Self::Living)
    }
}

impl Gain {
    /// Whether it goes to those whom a talent works on, where there is no roll in hand to take it.
    pub fn is_bestowed(self) -> bool {
        self <= Self::Advantage || self.is_done()
    }

    /// Whether it is bad for the one it is bestowed on.
    pub fn is_harmful(self) -> bool {
        matches!(self, Self::Setback | Self::DifficultyUpgrade | Self::Wounds | Self::Strain)
            || (Self::Stagger..=Self::Fear).contains(&self)
    }

    /// Whether it is done to someone, as a wound is, and not added to a check or a hit.
    pub fn is_done(self) -> bool {
        (Self::Wounds..=Self::HumanShield).contains(&self)
    }

    /// Whether it can be given at `when`.
    pub fn fits(self, when: When) -> bool {
        let dice = self <= Self::Advantage;
        let check = self <= Self::Reroll;
        let attack = (Self::Damage..Self::Sweep).contains(&self);
        match when {
            When::Always => self >= Self::Soak && self != Self::HumanShield,
            When::Attacking => check || attack || self == Self::Hobble,
            When::Attacked => check && self != Self::Reroll,
            When::Checking | When::Initiative => check,
            When::Hitting => {
                dice || self.is_done()
                    || matches!(self, Self::Damage | Self::Pierce | Self::Critical | Self::Sweep)
            }
            When::Struck => dice || self.is_done() || matches!(self, Self::Reduce | Self::Halve),
            _ => dice || self.is_done(),
        }
    }
}
