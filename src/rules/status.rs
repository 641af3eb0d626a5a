//! What can be so of a combatant during a fight, besides its wounds, strain and injuries.

use crate::text::words;

words! {
    /// A condition that is on or off.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Status {
        InCover = "in cover",
        Prone = "prone",
        /// No free manoeuvre on its next turn.
        Distracted = "distracted",
        /// An extra manoeuvre on its next turn, from a Triumph on initiative.
        ExtraManoeuvre = "extra manoeuvre",
        /// Its being immobilised can be ended by breaking free.
        Ensnared = "ensnared",
        /// One strain for each move.
        Hobbled = "hobbled",
        Afraid = "afraid",
        Terrified = "terrified",
        /// Makes no more fear checks.
        Fearless = "fearless",
        /// Has made its fear check against a Fearsome enemy.
        FacedFear = "faced fear",
        /// Its critical injuries do not hinder Brawn and Agility checks.
        Fortitude = "ignoring injuries",
        /// Has had this encounter's medical check.
        Treated = "wounds treated",
        /// Has had a try at its worst critical injury.
        Operated = "injury treated",
        ShieldOff = "shield off",
        /// Went down by wounds and has not been healed enough.
        Felled = "felled",
        /// Its slot drops to last as the round ends.
        LosesSlot = "slot drops",
        StimpackReady = "stimpack in hand",
        /// Its critical injuries do not hinder Willpower and Presence checks.
        Nerve = "steely nerves",
        /// The same for Intellect and Cunning.
        Focus = "mental fortress",
    }
}

words! {
    /// An effect that runs out, other than dice or defence from a talent.
    pub enum TimedEffect {
        GuardedStance = "guarded stance",
        Exposed = "defence cancelled",
        IgnoresEnvironment = "ignores environment",
        Marked = "marked",
        Raised = "raised",
        // The rest are on a vehicle.
        Evasive = "evasive manoeuvres",
        OnTarget = "stay on target",
        Tailspin = "tailspin",
        Advantage = "has the advantage",
        Evading = "brilliant evasion",
        ShieldsBoosted = "shields boosted",
        ShieldsSliced = "shields sliced",
        ShieldsOff = "shields off",
        Spoofing = "spoofing missiles",
        FireControl = "fire control",
        Disciplined = "fire discipline",
        Blanket = "blanket barrage",
        Throttle = "full throttle",
        Slowed = "slowed",
        Nimble = "better handling",
        Smaller = "smaller target",
    }
}

words! {
    /// When a timed effect counts down.
    #[derive(Default)]
    pub enum Moment {
        TurnStart = "turn starts",
        #[default]
        TurnEnd = "turn ends",
        RoundEnd = "round ends",
    }
}
