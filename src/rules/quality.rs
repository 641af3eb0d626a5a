//! Weapon qualities.

use crate::text::{Word, fold, same, words};

words! {
    /// A weapon quality. Those after `Vicious` name a rule that the books give in a weapon's
    /// description and not in its list of qualities.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Quality {
        Accurate = "Accurate",
        AutoFire = "Auto-fire",
        Blast = "Blast",
        Breach = "Breach",
        Burn = "Burn",
        Concussive = "Concussive",
        Cortosis = "Cortosis" | "Reinforced",
        Cumbersome = "Cumbersome",
        Defensive = "Defensive",
        Deflection = "Deflection",
        Disorient = "Disorient",
        Ensnare = "Ensnare",
        Guided = "Guided",
        Inaccurate = "Inaccurate" | "Innacurate" | "Inacurate",
        Inferior = "Inferior",
        Ion = "Ion" | "Stun Damage (Droid Only)" | "Stun Damage (Droids Only)" | "Stun Damage Droid",
        Knockdown = "Knockdown",
        LimitedAmmo = "Limited Ammo",
        Linked = "Linked",
        Pierce = "Pierce",
        Prepare = "Prepare",
        SlowFiring = "Slow-Firing",
        Stun = "Stun",
        StunDamage = "Stun Damage",
        StunSetting = "Stun Setting",
        Sunder = "Sunder",
        Superior = "Superior",
        Tractor = "Tractor",
        Unwieldy = "Unwieldy",
        Vicious = "Vicious",
        /// Difficulty -1 at Long and Extreme range.
        SniperShot = "Sniper Shot" | "Telescopic Optical Sight",
        /// A critical injury milder than Crippled becomes Crippled.
        Disruptor = "Disruptor",
        /// Blast reaches Short range, and a Despair sets it off on the thrower.
        Detonator = "Detonator",
        /// Three Threat can empty it.
        Hungry = "Power Hungry",
        /// Burn can be bought for each victim of its Blast, and Threat burns an ally that it hit.
        Flame = "Flame",
        /// One automatic Threat; breaks on two Threat or a Despair.
        Improvised = "Improvised",
        /// Loses Pierce while set to stun.
        BluntOnStun = "Blunt on Stun",
        /// Takes a manoeuvre to cock before each shot.
        Cocked = "Cocked",
        /// Extra reloads do not fit it.
        NoReload = "No Reload",
        /// Firing it while engaged is one harder, and not two.
        ForearmGrip = "Forearm Grip",
        /// Takes two Setback off concealment.
        MultiOptic = "Multi-optic Sight",
    }
}

/// Attachments that stat blocks list among qualities, and whose effect is already in the numbers.
const FOLDED_IN: [&str; 2] = ["Weapon Sling", "Modular"];

/// What sheets write for a quality, besides its name. A profile holds the name.
const SHORT_FORMS: [(&str, Quality); 10] = [
    ("Ammo", Quality::LimitedAmmo),
    ("Ltd Ammo", Quality::LimitedAmmo),
    ("Limited Ammunition", Quality::LimitedAmmo),
    ("Slow Fire", Quality::SlowFiring),
    ("Piercing", Quality::Pierce),
    ("Deflect", Quality::Deflection),
    ("Disorienting", Quality::Disorient),
    ("Ensnaring", Quality::Ensnare),
    ("Concussion", Quality::Concussive),
    ("Burning", Quality::Burn),
];

/// Weapons that have a rule of their own, by the words in their names.
pub const BY_WEAPON_NAME: [(&str, Quality); 6] = [
    ("disruptor", Quality::Disruptor),
    ("thermal detonator", Quality::Detonator),
    ("heavy blaster pistol", Quality::Hungry),
    ("flame projector", Quality::Flame),
    ("force pike", Quality::BluntOnStun),
    ("bowcaster", Quality::Cocked),
];

impl Quality {
    /// The quality that `name` is another form of, as "Ammo" is of Limited Ammo.
    pub fn shortened(name: &str) -> Option<Self> {
        SHORT_FORMS.iter().find(|(form, _)| same(form, name)).map(|&(_, quality)| quality)
    }

    /// The quality that someone means by `name`.
    pub fn typed(name: &str) -> Option<Self> {
        Self::parse(name).or_else(|| Self::shortened(name))
    }

    /// Every way to write a quality.
    pub fn spellings() -> impl Iterator<Item = (&'static str, Self)> {
        let own = Self::ALL.iter().flat_map(|&quality| {
            let names = quality.aliases().iter().copied().chain([quality.name()]);
            names.map(move |name| (name, quality))
        });
        own.chain(SHORT_FORMS)
    }

    /// The rules that a weapon has by being called `weapon`.
    pub fn implied_by(weapon: &str) -> impl Iterator<Item = Self> + use<> {
        let weapon = fold(weapon);
        let implied = move |(words, quality)| weapon.contains(&fold(words)).then_some(quality);
        BY_WEAPON_NAME.into_iter().filter_map(implied)
    }

    /// The rules that the name `old` implies and `new` does not.
    pub fn lost_in_renaming(old: &str, new: &str) -> impl Iterator<Item = Self> + use<> {
        let new = new.to_owned();
        Self::implied_by(old).filter(move |&rule| Self::implied_by(&new).all(|kept| kept != rule))
    }

    /// Whether the quality comes with a number, as Pierce 2 does.
    pub fn is_rated(self) -> bool {
        use Quality::*;
        matches!(
            self,
            Accurate
                | Blast
                | Breach
                | Burn
                | Concussive
                | Cumbersome
                | Defensive
                | Deflection
                | Disorient
                | Ensnare
                | Guided
                | Inaccurate
                | LimitedAmmo
                | Linked
                | Pierce
                | Prepare
                | SlowFiring
                | Stun
                | Tractor
                | Unwieldy
                | Vicious
        )
    }

    /// Whether `name`, met in a list of qualities, might matter and is not played.
    pub fn is_unmodelled(name: &str) -> bool {
        Self::parse(name).is_none() && !FOLDED_IN.iter().any(|known| same(known, name))
    }
}
