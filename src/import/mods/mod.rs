//! Attachments and mods. Each program's reader says what they are; their effect is worked out here.

mod as_talents;
mod bearer;
mod figures;
mod keys;
mod weapon;
mod words;

pub use bearer::{Totals, armour, equip};
pub use figures::Modifiable;
pub use keys::{bare_name, described, keyed, named};
pub use weapon::{fit, rate};
pub use words::could_matter;

use super::clean::skills;
use super::draft::{TalentDraft, WeaponDraft};
use super::prose;
use crate::model::Arc;
use crate::rules::{Characteristic, Quality, Skill};

/// What a mod or an effect can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stat {
    Damage,
    /// What a hilt adds to the damage that its crystal sets.
    CrystalDamage,
    Crit,
    Range,
    Characteristic(Characteristic),
    Rank(Skill),
    Soak,
    Wounds,
    Strain,
    MeleeDefence,
    RangedDefence,
    ForceRating,
    Silhouette,
    Speed,
    Handling,
    Armour,
    Hull,
    SystemStrain,
    Zone(Arc),
    /// A defence zone that the owner chose.
    AnyZone,
}

impl Stat {
    pub const DEFENCE: [Self; 2] = [Self::MeleeDefence, Self::RangedDefence];
}

impl std::fmt::Display for Stat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Characteristic(which) => return which.fmt(f),
            Self::Rank(skill) => return skill.fmt(f),
            Self::Zone(zone) => return write!(f, "{zone} defence"),
            Self::Damage | Self::CrystalDamage => "damage",
            Self::Crit => "critical rating",
            Self::Range => "range",
            Self::Soak => "soak",
            Self::Wounds => "wounds",
            Self::Strain => "strain",
            Self::MeleeDefence => "melee defence",
            Self::RangedDefence => "ranged defence",
            Self::ForceRating => "Force rating",
            Self::Silhouette => "silhouette",
            Self::Speed => "speed",
            Self::Handling => "handling",
            Self::Armour => "armour",
            Self::Hull => "hull trauma threshold",
            Self::SystemStrain => "system strain threshold",
            Self::AnyZone => "defence",
        })
    }
}

/// How a number changes a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    Add,
    Set,
    Multiply,
    AtMost,
    AtLeast,
    /// That many times the vehicle's silhouette.
    AddSilhouettes,
    SetSilhouettes,
}

/// How a mod changes a quality.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    Add(i32),
    Set(i32),
    /// Set to this many hundredths of the weapon's damage.
    ShareOfDamage(i32),
    Remove,
}

/// One thing that an item does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mod {
    Figure(Stat, Adjustment, i32),
    Quality(Quality, Rating),
    /// The weapon is used with this skill.
    Skill(Skill),
    Talent(TalentDraft),
    /// Accurate or Inaccurate, for every weapon that is used with a skill.
    OnAttacks(Skill, Quality, i32),
    /// A rule that is given only in words.
    Words(String),
    /// Known by no more than a name, which may be a quality's, and perhaps a rating.
    Other(String, Option<i32>),
    /// It could change a fight, and the engine has no way to play it.
    Unplayed(String),
    /// It cannot change a fight.
    Harmless(String),
}

impl Mod {
    /// `count` of a die or symbol, such as "Boost", on the checks of the skill called `skill`.
    pub fn dice(skill: &str, die: &str, count: i32) -> Self {
        let text = format!("{die} {count} on {} checks", prose::shorten(skill));
        match (skills::exact(skill).map(|(skill, _)| skill), die) {
            (Some(skill), "Boost") if skills::attacks(skill) => {
                Self::OnAttacks(skill, Quality::Accurate, count)
            }
            (Some(skill), "Setback") if skills::attacks(skill) => {
                Self::OnAttacks(skill, Quality::Inaccurate, count)
            }
            (Some(skill), _) if !skills::is_rolled_in_fights(skill) => Self::Harmless(text),
            _ => Self::Unplayed(text),
        }
    }

    /// The same, where words beside it may make it hold only sometimes.
    pub fn sometimes(self) -> Self {
        match self {
            Self::OnAttacks(skill, quality, count) => {
                let die = if quality == Quality::Accurate { "Boost" } else { "Setback" };
                Self::Unplayed(format!("{die} {count} on some {skill} checks"))
            }
            other => other,
        }
    }

    pub fn stat(&self) -> Option<Stat> {
        if let Self::Figure(stat, ..) = self { Some(*stat) } else { None }
    }
}

impl std::fmt::Display for Mod {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&match self {
            Self::Figure(stat, Adjustment::Add, by) => format!("{stat} {by:+}"),
            Self::Figure(stat, _, by) => format!("{stat} {by}"),
            Self::Quality(quality, Rating::Remove) => format!("the loss of {quality}"),
            Self::Quality(quality, Rating::Add(by) | Rating::Set(by)) if quality.is_rated() => {
                format!("{quality} {by}")
            }
            Self::Quality(quality, _) => quality.to_string(),
            Self::Skill(skill) => format!("the use of {skill}"),
            Self::Talent(talent) => talent.name.clone(),
            Self::OnAttacks(skill, quality, by) => format!("{quality} {by} with {skill}"),
            Self::Other(name, Some(rating)) => format!("{} {rating}", prose::shorten(name)),
            Self::Other(text, None)
            | Self::Words(text)
            | Self::Unplayed(text)
            | Self::Harmless(text) => prose::shorten(text),
        })
    }
}

/// An attachment, or what a weapon, a suit of armour or a piece of gear does of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attachment {
    pub name: String,
    pub mods: Vec<Mod>,
    /// The weapons that it is or has, such as a bayonet.
    pub weapons: Vec<WeaponDraft>,
    /// Mods to one of those, by its place.
    pub weapon_mods: Vec<(usize, Mod)>,
    /// It is the weapon itself, and nothing added to it.
    pub built_in: bool,
}

impl Attachment {
    pub fn new(name: impl Into<String>, mods: Vec<Mod>) -> Self {
        Self { name: name.into(), mods, ..Self::default() }
    }

    /// The name under which something that it does is reported as not played.
    pub fn unplayed_name(&self) -> String {
        if self.built_in { format!("{}'s special rule", self.name) } else { self.name.clone() }
    }

    /// Adds mods to the item that holds it or, if a `weapon` is given, to one of its own.
    pub fn add(&mut self, mods: Vec<Mod>, weapon: Option<usize>) {
        match weapon {
            Some(place) => self.weapon_mods.extend(mods.into_iter().map(|it| (place, it))),
            None => self.mods.extend(mods),
        }
    }
}

/// The attachments' mods, each with its attachment's place, in the order that they take effect:
/// a crystal sets the figures that other mods then change.
fn in_order(attachments: &mut [Attachment]) -> Vec<(usize, Mod)> {
    let all = attachments.iter_mut().enumerate();
    let mut mods: Vec<_> =
        all.flat_map(|(place, it)| it.mods.drain(..).map(move |one| (place, one))).collect();
    mods.sort_by_key(|(_, one)| match one {
        Mod::Figure(Stat::CrystalDamage, ..) => 0,
        Mod::Figure(_, Adjustment::Set | Adjustment::SetSilhouettes, _) => 1,
        Mod::Quality(_, Rating::Set(_)) => 1,
        Mod::Figure(_, Adjustment::AtMost, _) | Mod::Quality(_, Rating::ShareOfDamage(_)) => 3,
        _ => 2,
    });
    mods
}
