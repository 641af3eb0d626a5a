//! What only the Force, the lightsaber forms and signature abilities give.

use crate::text::words;

words! {
    /// A side of the Force: of a pip, or of whoever uses it.
    pub enum Alignment { Light = "light", Dark = "dark" }
}

words! {
    /// What holds for as long as a power lasts, or as its dice stay committed.
    pub enum Ongoing {
        RaiseBrawn = "raise_brawn",
        RaiseAgility = "raise_agility",
        RaiseWillpower = "raise_willpower",
        /// The characteristic that it attacks with.
        RaiseMain = "raise_main",
        /// On every check, as are the next three.
        Successes = "every_success",
        Advantages = "every_advantage",
        Failures = "every_failure",
        Threats = "every_threat",
        /// Failures on its next attack.
        Disrupted = "disrupted",
        /// It can make no manoeuvres.
        Held = "held",
        /// It moves as over difficult terrain.
        DifficultGround = "difficult_ground",
        /// Strain for each action that it takes.
        ActionStrain = "action_strain",
        /// Taken off the next energy hit on it.
        Ward = "ward",
        /// The ward stops any kind of hit.
        WardAny = "ward_any",
        /// The ward is not used up.
        WardAll = "ward_all",
        /// A hit that the ward stops whole goes back at the attacker.
        WardReturns = "ward_returns",
        /// It cannot attack whoever gave it this.
        Misled = "misled",
        /// It can attack no one but whoever gave it this.
        Compelled = "compelled",
        /// The two attack only each other, and no one else attacks either.
        Duel = "duel",
        /// Taken off the Force points of a hostile power that is aimed at it.
        FewerPoints = "fewer_points",
        /// Failures on the check of such a power.
        Suppress = "suppress",
        /// Strain for whoever spends dark pips on such a power.
        Backlash = "backlash",
        ForceDice = "force_dice",
        /// Added to the roll for a power, as are the next two.
        LightPips = "light_pips",
        DarkPips = "dark_pips",
        OwnPips = "own_pips",
        /// That many of a power's Force dice are rolled again.
        ForceReroll = "force_reroll",
    }
}

words! {
    /// What is done once, to those that a power works on.
    pub enum Feat {
        /// Moves it that many bands away.
        Push = "force_push",
        /// Brings it that many bands nearer; in an attack, all the way.
        Pull = "force_pull",
        /// The user ends engaged with it.
        Leap = "force_leap",
        /// Ensnared for that many rounds.
        Entangle = "entangle",
        /// It burns for that many rounds, for the user's Willpower.
        Scorch = "scorch",
        /// The user takes that much strain, once for all that the power works on.
        UserStrain = "user_strain",
        /// The user recovers that much strain.
        UserRecovers = "user_recovers",
        /// The user is staggered for its next turn.
        UserStaggered = "user_staggered",
        /// It ignores the environment, for that many rounds with this one.
        ClearSight = "clear_sight",
        /// A critical injury, with +10 for each full 10 of the amount.
        Injure = "injure",
        /// The user heals as many wounds as the power deals.
        Drain = "drain",
        /// The same in strain.
        DrainStrain = "drain_strain",
        /// It recovers as much strain as the power mends wounds.
        Soothe = "soothe",
        /// Ends one condition.
        Cure = "cure",
        /// Heals its worst critical injury.
        MendInjury = "mend_injury",
        /// Its committed dice are let go.
        FreeDice = "free_dice",
        /// What enemies' powers have put on it ends.
        EndPowers = "end_powers",
        /// It uses a Force power, with no action.
        UsePower = "use_power",
        /// Both defences, until the round ends.
        RoundDefense = "round_defense",
        /// Both defences until its first turn, if that is yet to come.
        EarlyDefense = "early_defense",
        /// A thrown weapon can hit. This and the next two are for a power's own attack.
        Guide = "guide",
        /// A thrown weapon comes back.
        Return = "return",
        /// Added to the silhouette that can be hurled.
        Lift = "lift",
    }
}

impl Ongoing {
    pub fn is_harmful(self) -> bool {
        use Ongoing::*;
        matches!(
            self,
            Failures
                | Threats
                | Disrupted
                | Held
                | DifficultGround
                | ActionStrain
                | Misled
                | Compelled
                | Duel
        )
    }

    /// Whether it limits who may be attacked.
    pub fn bars_attacks(self) -> bool {
        matches!(self, Self::Misled | Self::Compelled | Self::Duel)
    }

    /// Whether it changes a roll of Force dice.
    pub fn is_for_force_dice(self) -> bool {
        use Ongoing::*;
        matches!(self, ForceDice | LightPips | DarkPips | OwnPips | ForceReroll)
    }

    /// Whether it means anything as its owner's own, with no one to have given it.
    pub fn can_be_permanent(self) -> bool {
        use Ongoing::*;
        matches!(
            self,
            RaiseBrawn
                | RaiseAgility
                | RaiseWillpower
                | RaiseMain
                | FewerPoints
                | Suppress
                | Backlash
                | ForceDice
        ) || matches!(self, LightPips | DarkPips | OwnPips)
    }
}

impl Feat {
    pub fn is_harmful(self) -> bool {
        use Feat::*;
        matches!(self, Push | Pull | Leap | Entangle | Scorch | Injure | FreeDice)
            || matches!(self, Drain | DrainStrain | UserStrain | UserRecovers | UserStaggered)
    }

    /// Whether a power's own attack reads it before the hit lands.
    pub fn shapes_an_attack(self) -> bool {
        self.is_only_for_attacks() || matches!(self, Self::Leap | Self::Pull)
    }

    pub fn is_only_for_attacks(self) -> bool {
        matches!(self, Self::Guide | Self::Return | Self::Lift)
    }
}
