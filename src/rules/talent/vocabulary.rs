//! The words in which a talent is written.

use crate::text::words;

words! {
    /// The moment at which a talent works.
    #[derive(Default, enumset::EnumSetType)]
    #[enumset(no_super_impls)]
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
        /// As its owner rolls Force dice.
        ForceCheck = "force-check",
        Incidental = "incidental",
        Manoeuvre = "manoeuvre",
        Action = "action",
        /// Before initiative is rolled.
        Starting = "starting",
        /// Before any roll, an attack or not.
        Rolling = "rolling",
        /// After any roll, while its symbols can still be changed.
        Rolled = "rolled",
        /// After an attack has hit or missed, and before the rest of its symbols are spent.
        AfterAttack = "after-attack",
        /// After a hit has got past soak.
        Damaged = "damaged",
        /// As a critical injury is paid for.
        Injuring = "injuring",
        /// As a critical injury is rolled on it.
        Injured = "injured",
        /// As it goes down.
        Falling = "falling",
        /// After each manoeuvre spent on moving.
        Moving = "moving",
        /// After it has treated someone's wounds.
        Healing = "healing",
        TurnEnd = "turn-end",
        /// After it has rolled for a Force power, and spent the points.
        AfterPower = "after-power",
        /// When the vehicle that it is aboard is hit, before armour.
        VehicleHit = "vehicle-hit",
        /// When that vehicle is about to take system strain.
        VehicleStrained = "vehicle-strained",
        /// When a critical hit is about to destroy that vehicle.
        VehicleLost = "vehicle-lost",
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

        Unarmed = "unarmed",
        Improvised = "improvised",
        Thrown = "thrown",
        Blast = "blast",
        /// The weapon has Auto-fire, Blast or Guided.
        Scattering = "auto-fire-blast-or-guided",
        AtEngaged = "at-engaged",
        WithinMedium = "within-medium",
        /// The hit deals strain.
        ForStrain = "for-strain",
        FirstHit = "first-hit",
        /// Parry or Reflect reduced the hit.
        Deflected = "deflected",

        /// The roll is an attack.
        Attack = "attack",
        Initiative = "initiative",
        Fear = "fear",
        /// The check to recover strain after an encounter.
        Breather = "breather",
        /// The competitive check of a chase.
        Chase = "chase",
        /// A check to resist what only the living can suffer.
        Poison = "poison",
        /// Dark pips went into the power.
        DarkPips = "dark-pips",
        Passed = "passed",
        Failed = "failed",
        NoThreat = "no-threat",
        Despair = "despair",
        Unskilled = "unskilled",
        /// The roller has fewer ranks than the talent's owner.
        LessSkilled = "less-skilled",
        /// Someone else has attacked, and has a weapon of this skill.
        SkillSeen = "skill-seen",
        /// The other party is the talent's owner, or aboard with it.
        AtOwner = "at-owner",
        /// The move leaves an engagement with the talent's owner.
        LeavingOwner = "leaving-owner",

        Marked = "marked",
        OwnerMarked = "owner-marked",
        InCover = "in-cover",
        Prone = "prone",
        /// With an enemy.
        Engaged = "engaged",
        /// Engaged with more than one enemy.
        Outnumbered = "outnumbered",
        AllyEngaged = "ally-engaged",
        /// Within Short.
        AllyNear = "ally-near",
        Aimed = "aimed",
        /// This round.
        Acted = "acted",
        Disoriented = "disoriented",
        Staggered = "staggered",
        Immobilised = "immobilised" | "immobilized",
        Afraid = "afraid",
        /// The fight has concealment.
        Concealed = "concealed",
        Underwater = "underwater",
        Down = "down",
        /// Past its strain threshold, and not its wound threshold.
        PastStrain = "past-strain-threshold",
        Droid = "droid",
        Living = "living",
        /// Living, and with nothing that keeps a gas out.
        Breathing = "breathing",
        Beast = "beast",
        Minion = "minion",
        MinionOrRival = "minion-or-rival",
        Npc = "npc",
        /// Silhouette 0 or 1.
        Small = "small",
        Flying = "flying",
        ForceUser = "force-user",
        Aboard = "aboard",
        Piloting = "piloting",
        /// Aboard a vehicle of silhouette 3 or less.
        SmallCraft = "in-small-craft",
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
        /// The one who has the talent, where it works at another's moment.
        Giver = "owner",
        /// The one whose wounds are treated.
        Patient = "patient",
        /// The pilot of the other party's vehicle.
        OpponentVehicle = "opponent-vehicle",
        /// The pilot of each.
        EnemyVehicles = "enemy-vehicles",
        AlliedVehicles = "allied-vehicles",
    }
}

words! {
    /// At whose moment a talent works.
    #[derive(Default)]
    pub enum Whose {
        #[default]
        Owner = "self",
        Allies = "allies",
        Friends = "self-or-allies",
        Enemies = "enemies",
    }
}

words! {
    /// How long something lasts, where that is not a number of rounds.
    pub enum Span { Round = "round", NextTurn = "next turn", Encounter = "encounter" }
}

words! {
    /// What an amount can count as the talent is used.
    pub enum Count {
        /// Of the check or the roll in hand, as are the next two.
        Triumphs = "triumphs",
        Despairs = "despairs",
        /// Rounded up.
        HalfSuccesses = "half successes",
        Mark = "mark",
        /// Manoeuvres spent on moving this turn.
        Moves = "moves",
        EngagedEnemies = "engaged enemies",
        EngagedAllies = "engaged allies",
        Criticals = "criticals",
        Soak = "soak",
        LightPoints = "light points",
        DarkPoints = "dark points",
        OpponentBrawn = "opponent brawn",
        /// What the hit in hand does past soak.
        Wounds = "wounds",
        /// Rounded down.
        HalfWounds = "half wounds",
        /// The base damage of the weapon that the talent's owner has in hand.
        WeaponDamage = "weapon damage",
        /// That of the attack in hand.
        AttackDamage = "attack damage",
        /// Of its vehicle, as is the next.
        Speed = "speed",
        Shields = "shields",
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

    /// Whether dice given then go into a roll that is about to be made.
    pub fn is_before_a_roll(self) -> bool {
        self == Self::Attacked || self.is_before_own_roll()
    }

    pub fn is_before_own_roll(self) -> bool {
        matches!(self, Self::Attacking | Self::Checking | Self::Initiative | Self::Rolling)
    }

    /// Whether there is a roll in hand, made or not.
    pub fn has_a_roll(self) -> bool {
        self.is_before_a_roll() || matches!(self, Self::Rolled | Self::Hitting | Self::AfterAttack)
    }

    /// Whether there can be an attack in hand.
    pub fn has_an_attack(self) -> bool {
        use When::*;
        match self {
            Attacking | Attacked | Hitting | Struck | Rolling | Rolled | AfterAttack | Damaged
            | Injuring | VehicleHit => true,
            Always | Checking | Initiative | Arriving | Engaged | TurnStart | Incidental
            | Manoeuvre | Action | Starting | Injured | Falling | Moving | Healing | TurnEnd
            | ForceCheck | AfterPower | VehicleStrained | VehicleLost => false,
        }
    }

    /// Whether there can be another party.
    pub fn has_an_opponent(self) -> bool {
        self.has_an_attack() || matches!(self, Self::Engaged | Self::Checking)
    }
}

impl Who {
    pub fn is_opponent(self) -> bool {
        matches!(self, Self::Opponent | Self::LivingOpponent | Self::OpponentVehicle)
    }

    pub fn is_hostile(self) -> bool {
        self.is_opponent() || matches!(self, Self::Enemies | Self::Living | Self::EnemyVehicles)
    }

    /// Whether it names one particular combatant.
    pub fn is_one(self) -> bool {
        self.is_opponent() || matches!(self, Self::Owner | Self::Giver | Self::Patient)
    }
}

/// What a fact is about, and so when it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Known before any fight.
    WeaponAndRange,
    Attack,
    Roll,
    /// The talent's owner and the one at whose moment it works.
    Both,
    Owner,
}

impl Fact {
    pub fn subject(self) -> Subject {
        use Fact::*;
        match self {
            Melee | Ranged | Personal | Mounted | NotThrown | AutoFire | TwoWeapons | Pinpoint
            | Near | Far | Unarmed | Improvised | Thrown | Blast | Scattering | AtEngaged
            | WithinMedium => Subject::WeaponAndRange,
            Unready | Wounding | ForStrain | FirstHit | Deflected => Subject::Attack,
            Attack | Initiative | Fear | Breather | Chase | Poison | Passed | Failed | NoThreat
            | Despair | Unskilled | LessSkilled | SkillSeen | DarkPips => Subject::Roll,
            AtOwner | LeavingOwner | OwnerMarked => Subject::Both,
            Wounded | Injured | Uninjured | Blade | NoBlade | Saber | Marked | InCover | Prone
            | Engaged | Outnumbered | AllyEngaged | AllyNear | Aimed | Acted | Disoriented
            | Staggered | Immobilised | Afraid | Concealed | Underwater | Down | PastStrain
            | Droid | Living | Breathing | Beast | Minion | MinionOrRival | Npc | Small
            | Flying | ForceUser | Aboard | Piloting | SmallCraft => Subject::Owner,
        }
    }

    /// Whether it is known only once the dice have fallen.
    pub fn is_a_result(self) -> bool {
        matches!(self, Self::Passed | Self::Failed | Self::NoThreat | Self::Despair)
    }

    /// Whether it is so of a weapon however that is used.
    pub fn describes_a_weapon(self) -> bool {
        use Fact::*;
        matches!(
            self,
            Melee
                | Ranged
                | NotThrown
                | Pinpoint
                | Unarmed
                | Improvised
                | Thrown
                | Blast
                | Scattering
        )
    }
}
