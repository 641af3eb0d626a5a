//! Characteristics and skills, of Star Wars and of Genesys.

use crate::text::words;

words! {
    /// One of the six characteristics, in the order of a character sheet.
    pub enum Characteristic {
        Brawn = "brawn" | "br",
        Agility = "agility" | "ag" | "agi",
        Intellect = "intellect" | "int",
        Cunning = "cunning" | "cun",
        Willpower = "willpower" | "wil" | "will",
        Presence = "presence" | "pr" | "pre",
    }
}

words! {
    /// A skill. Those after `Warfare` belong to Genesys.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Skill {
        Brawl = "Brawl",
        Melee = "Melee",
        Lightsaber = "Lightsaber",
        RangedLight = "Ranged (Light)",
        RangedHeavy = "Ranged (Heavy)",
        Gunnery = "Gunnery",
        Astrogation = "Astrogation",
        Athletics = "Athletics",
        Charm = "Charm",
        Coercion = "Coercion",
        Computers = "Computers",
        Cool = "Cool",
        Coordination = "Coordination",
        Deception = "Deception",
        Discipline = "Discipline",
        Leadership = "Leadership",
        Mechanics = "Mechanics",
        Medicine = "Medicine",
        Negotiation = "Negotiation",
        Perception = "Perception",
        PilotingPlanetary = "Piloting (Planetary)",
        PilotingSpace = "Piloting (Space)",
        Resilience = "Resilience",
        Skulduggery = "Skulduggery" | "Skullduggery",
        Stealth = "Stealth",
        Streetwise = "Streetwise",
        Survival = "Survival",
        Vigilance = "Vigilance",
        CoreWorlds = "Knowledge (Core Worlds)" | "Core Worlds",
        Education = "Knowledge (Education)" | "Education",
        Lore = "Knowledge (Lore)" | "Lore",
        OuterRim = "Knowledge (Outer Rim)" | "Outer Rim",
        Underworld = "Knowledge (Underworld)" | "Underworld",
        Xenology = "Knowledge (Xenology)" | "Xenology",
        Warfare = "Knowledge (Warfare)" | "Warfare",
        MeleeLight = "Melee (Light)",
        MeleeHeavy = "Melee (Heavy)",
        Ranged = "Ranged",
        Alchemy = "Alchemy",
        Arcana = "Arcana",
        Divine = "Divine",
        Driving = "Driving",
        Hacking = "Computers (Hacking)",
        Sysops = "Computers (Sysops)",
        Knowledge = "Knowledge",
        Operating = "Operating",
        Piloting = "Piloting",
        Primal = "Primal",
        Riding = "Riding",
        Runes = "Runes",
        Verse = "Verse",
    }
}

impl Skill {
    /// The skill that steers a vehicle.
    pub(crate) fn piloting(planetary: bool) -> Self {
        if planetary { Self::PilotingPlanetary } else { Self::PilotingSpace }
    }

    /// The characteristic that the skill is rolled with, unless a weapon or talent names another.
    pub fn characteristic(self) -> Characteristic {
        use Skill::*;
        match self {
            Brawl | Melee | MeleeLight | MeleeHeavy | Lightsaber | Athletics | Resilience => {
                Characteristic::Brawn
            }
            RangedLight | RangedHeavy | Ranged | Gunnery | Coordination | Stealth | Piloting
            | PilotingPlanetary | PilotingSpace | Driving | Riding => Characteristic::Agility,
            Astrogation | Computers | Hacking | Sysops | Mechanics | Medicine | CoreWorlds
            | Education | Lore | OuterRim | Underworld | Xenology | Warfare | Knowledge
            | Alchemy | Arcana | Runes | Operating => Characteristic::Intellect,
            Deception | Perception | Skulduggery | Streetwise | Survival | Primal => {
                Characteristic::Cunning
            }
            Coercion | Discipline | Vigilance | Divine => Characteristic::Willpower,
            Charm | Cool | Leadership | Negotiation | Verse => Characteristic::Presence,
        }
    }

    /// Whether attacks with the skill are melee attacks. All others are ranged.
    pub fn is_melee(self) -> bool {
        use Skill::*;
        matches!(self, Brawl | Melee | MeleeLight | MeleeHeavy | Lightsaber)
    }
}
