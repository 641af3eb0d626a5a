//! The critical injury table.

use super::Ruleset;
use crate::text::{Word, words};

words! {
    /// A critical injury, mildest first.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Critical {
        MinorNick = "Minor Nick",
        SlowedDown = "Slowed Down",
        SuddenJolt = "Sudden Jolt",
        Distracted = "Distracted",
        OffBalance = "Off-Balance",
        DiscouragingWound = "Discouraging Wound",
        Stunned = "Stunned",
        Stinger = "Stinger",
        BowledOver = "Bowled Over",
        HeadRinger = "Head Ringer",
        FearsomeWound = "Fearsome Wound",
        AgonizingWound = "Agonizing Wound",
        SlightlyDazed = "Slightly Dazed",
        ScatteredSenses = "Scattered Senses",
        Hamstrung = "Hamstrung",
        Overpowered = "Overpowered",
        Winded = "Winded",
        Compromised = "Compromised",
        AtTheBrink = "At the Brink",
        Crippled = "Crippled",
        Maimed = "Maimed",
        HorrificInjury = "Horrific Injury",
        TemporarilyLame = "Temporarily Lame",
        Blinded = "Blinded",
        KnockedSenseless = "Knocked Senseless",
        GruesomeInjury = "Gruesome Injury",
        BleedingOut = "Bleeding Out",
        TheEndIsNigh = "The End is Nigh",
        Dead = "Dead",
    }
}

impl Critical {
    /// The injury for a d100 with its modifiers.
    pub fn rolled(total: i32) -> Self {
        match total {
            ..=130 => Self::ALL[(total.max(1) as usize - 1) / 5],
            131..=140 => Self::BleedingOut,
            141..=150 => Self::TheEndIsNigh,
            _ => Self::Dead,
        }
    }

    /// Whether it has an effect that holds until it is healed or the encounter ends.
    pub fn stays_in_force(self) -> bool {
        self >= Self::HeadRinger
            && !matches!(self, Self::Overpowered | Self::GruesomeInjury | Self::Dead)
    }

    /// Whether its effect goes on after the encounter, until it is healed.
    pub fn outlasts_encounter(self, ruleset: Ruleset) -> bool {
        use Critical::*;
        match self {
            AtTheBrink | Crippled | Maimed | HorrificInjury | TemporarilyLame | Blinded
            | BleedingOut | TheEndIsNigh => true,
            HeadRinger | FearsomeWound | AgonizingWound | SlightlyDazed | ScatteredSenses
            | Hamstrung | Winded | Compromised | KnockedSenseless => ruleset == Ruleset::Genesys,
            _ => false,
        }
    }

    /// The difficulty of healing it.
    pub fn severity(self) -> u8 {
        let steps = [Self::BowledOver, Self::AtTheBrink, Self::GruesomeInjury];
        1 + steps.into_iter().filter(|&step| self >= step).count() as u8
    }
}
