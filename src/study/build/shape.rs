//! The shapes that a lineup can have.

use super::cast::Cast;
use super::numbers::heads;
use super::pool::Pool;
use crate::rules::Kind;
use crate::study::rank::Numbers;
use crate::text::words;

/// Minions with no leader are a horde from this many.
const HORDE: u16 = 8;

words! {
    pub enum Shape {
        Boss = "boss with minions",
        Bodyguards = "boss with bodyguards",
        Patrol = "patrol with its leader",
        Backed = "tough fighter with minions",
        Team = "team",
        Pair = "pair",
        Lone = "lone fighter",
        Beast = "lone beast",
        Pack = "pack",
        Band = "small band",
        Horde = "horde",
        Escorted = "leader with an escort",
        Flight = "flight of veterans",
        LoneCraft = "lone craft",
        Squadron = "squadron",
        Wing = "wing of squadrons",
        Convoy = "large ship with an escort",
    }
}

impl Shape {
    pub(super) fn of(cast: &Cast, numbers: &[Numbers], pool: &Pool) -> Self {
        let has = |kind| cast.units().any(|unit| unit.kind == kind);
        let (first, heads) = (&cast.parts[0].1, heads(numbers));
        let only_minions = !has(Kind::Rival) && !has(Kind::Nemesis);
        let are_beasts = cast.units().all(|unit| unit.is_beast);
        let is_aboard = first.craft.is_some();
        let has_a_ship = cast.units().any(|it| pool.craft_of(it).is_some_and(|it| it.is_large()));
        match heads {
            1 if is_aboard => Self::LoneCraft,
            1 if are_beasts => Self::Beast,
            1 => Self::Lone,
            2 if !only_minions => Self::Pair,
            _ if has_a_ship => Self::Convoy,
            _ if is_aboard && only_minions && numbers[0].count > 1 => Self::Wing,
            _ if is_aboard && only_minions => Self::Squadron,
            _ if is_aboard && has(Kind::Minion) => Self::Escorted,
            _ if is_aboard => Self::Flight,
            _ if are_beasts => Self::Pack,
            HORDE.. if only_minions => Self::Horde,
            _ if only_minions => Self::Band,
            _ if has(Kind::Nemesis) && has(Kind::Minion) => Self::Boss,
            _ if has(Kind::Nemesis) => Self::Bodyguards,
            _ if !has(Kind::Minion) => Self::Team,
            _ if pool.person(first).leads() => Self::Patrol,
            _ => Self::Backed,
        }
    }

    /// Whether the two would play much the same at the table.
    pub(super) fn is_like(self, other: Self) -> bool {
        let plainest = |shape| match shape {
            Self::Band => Self::Horde,
            Self::Backed => Self::Patrol,
            Self::Beast => Self::Lone,
            Self::Wing => Self::Squadron,
            other => other,
        };
        plainest(self) == plainest(other)
    }
}
