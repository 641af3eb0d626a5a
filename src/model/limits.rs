//! The largest values that a scenario may hold. The engine's integers are sized for them.

/// Combatants and minion groups in one encounter; a set of them is one `u64`.
pub const COMBATANTS: usize = 64;
/// Vehicles and squadrons in one encounter.
pub const VEHICLES: usize = 64;
pub const GROUP_SIZE: u16 = 100;
pub const ENCOUNTERS: usize = 12;
pub const MASSIVE: u8 = 10;
pub const ROUNDS: u8 = 200;
pub const CHARACTERISTIC: u8 = 10;
pub const SKILL_RANK: u8 = 10;
pub const TALENT_RANK: u8 = 20;
pub const TALENTS: usize = 200;
pub const QUALITY_RATING: u8 = 200;
/// Soak, or a vehicle's armour.
pub const SOAK: u8 = 100;
pub const DEFENSE: u8 = 10;
/// Any threshold: wounds, strain, hull trauma, system strain.
pub const THRESHOLD: u16 = 1000;
pub const DAMAGE: u8 = 200;
pub const CRIT_RATING: u8 = 20;
/// Weapons on one combatant or vehicle.
pub const WEAPONS: usize = 24;
/// Stimpacks, reloads, or copies of one weapon.
pub const SUPPLIES: u8 = 250;
pub const SILHOUETTE: u8 = 20;
pub const SPEED: u8 = 10;
/// Handling, either side of zero.
pub const HANDLING: u8 = 10;
pub const OLD_CRITICALS: u8 = 20;
pub const DESTINY: u8 = 200;
/// Dice from the environment or a fear check.
pub const DICE: u8 = 5;
/// The Advantage or Threat of an initiative slot.
pub const SLOT_ADVANTAGE: i16 = 500;
