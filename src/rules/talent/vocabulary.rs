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

/// What a fact is about, and so when it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Known before any fight.
    WeaponAndRange,
    Attack,
    Owner,
}

impl Fact {
    pub fn subject(self) -> Subject {
        use Fact::*;
        match self {
            Melee | Ranged | Personal | Mounted | NotThrown | AutoFire | TwoWeapons | Pinpoint
            | Near | Far => Subject::WeaponAndRange,
            Unready | Wounding => Subject::Attack,
            Wounded | Injured | Uninjured | Blade | NoBlade | Saber => Subject::Owner,
        }
    }
}
