//! All that a turn on foot depends on, as a question for the memo.
//!
//! It comes in two halves, so that whoever weighs several targets looks at itself only once.
//! That saves a `ruthless` combatant 50 instructions for each further target.

use std::ops::Deref;

use enumset::EnumSet;

use crate::dice::Dice;
use crate::game::{Id, Set};
use crate::hint::rarely;
use crate::players::memo::Key;
use crate::players::strain::would_strain;
use crate::players::view::View;
use crate::rules::{Critical, Status};

/// What strain on a target counts for, the nearer it is to falling by that.
pub const STRAIN_WORTH: [f32; 4] = [1.0, 1.5, 2.2, 3.5];

/// All that a script depends on, besides the two sheets.
#[derive(Clone, Copy)]
pub struct Situation {
    pub own: Readiness,
    pub target: TargetSeen,
}

impl Deref for Situation {
    type Target = Readiness;

    fn deref(&self) -> &Readiness {
        &self.own
    }
}

/// The half that is the same whatever the target.
#[derive(Clone, Copy)]
pub struct Readiness {
    pub held: u32,
    pub unusable: u32,
    /// Its weapons that lie on the ground, where Quick Draw does not help.
    pub dropped: u32,
    /// How far it has got with aiming, with a move, and with Prepare.
    pub aims: u8,
    pub stride: i8,
    pub prepared: (u8, u8),
    pub action: bool,
    pub free: u8,
    pub left: u8,
    pub moves: u8,
    pub ranks: u8,
    pub posture: EnumSet<Status>,
    pub would_strain: bool,
    /// Engaged with an enemy.
    pub pinned: bool,
    pub maimed: bool,
    pub has_fired_slowly: bool,
}

/// The half that is about the target.
#[derive(Clone, Copy)]
pub struct TargetSeen {
    /// The first with the same numbers as what takes the hits.
    pub twin: u8,
    /// The manoeuvres that it would take to engage the target: 0 if engaged, 1 at Short.
    pub distance: u8,
    /// Members of the target's group, up to the most that matter.
    pub members: u8,
    /// A friend is engaged with the target.
    pub crowded: bool,
    pub closer: CloserLook,
    pub guard: [Dice; 2],
}

/// What only the `ruthless`, and those who carry a Blast weapon, see of a target.
#[derive(Clone, Copy, Default)]
pub struct CloserLook(u8);

impl CloserLook {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at_strain(field: View, body: Id) -> Self {
        let stats = field.stats(body);
        let (strain, wounds) = (field.any_strain_left(body) + 1, field.wounds_left(body) + 1);
        let ratio =
            (wounds * stats.strain_threshold) as f32 / (strain.max(1) * stats.threshold) as f32;
        let strained = STRAIN_WORTH[1..].iter().take_while(|&&it| ratio >= it).count() as u8;
        Self(u8::from(5 * strain < 4 * wounds) + 2 * strained)
    }

    /// Whether it is nearer to dropping from strain than from wounds.
    pub fn stun_pays(self) -> bool {
        self.0 & 1 == 1
    }

    /// How much more of its strain than of its wounds it has used up, as a place in [`STRAIN_WORTH`].
    pub fn strained(self) -> u8 {
        self.0 >> 1 & 3
    }

    /// The other enemies engaged with it.
    pub fn bystanders(self) -> u8 {
        self.0 >> 3
    }
}

impl Readiness {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(field: View, id: Id) -> Self {
        let (me, turn) = (&field[id], &field.board.turn);
        let unready = if rarely(me.has_fired_slowly) { field.unready(id) } else { 0 };
        Self {
            held: me.held,
            unusable: me.unusable | unready,
            dropped: me.dropped,
            aims: me.aims,
            stride: me.stride,
            prepared: (me.preparing, me.prepared),
            action: turn.action,
            free: turn.free,
            left: turn.left,
            moves: turn.moves,
            ranks: me.ranks,
            posture: me.status & (Status::InCover | Status::Prone),
            would_strain: would_strain(field, id),
            pinned: !field.foes_engaged(id).is_empty(),
            maimed: me.injuries.has(Critical::Maimed),
            has_fired_slowly: me.has_fired_slowly,
        }
    }

    /// `key` with all of this added. What lies together in the state is kept together, to be read at once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn added_to(self, key: Key) -> Key {
        let Self {
            held,
            unusable,
            dropped,
            aims,
            stride,
            prepared,
            action,
            free,
            left,
            moves,
            ranks,
            posture,
            would_strain,
            pinned,
            maimed,
            has_fired_slowly,
        } = self;
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let under_way = u32::from_le_bytes([aims, stride as u8, prepared.0, prepared.1]);
        let turn = u32::from_le_bytes([action.into(), free, left, moves]);
        let flags = bits([would_strain, pinned, maimed, has_fired_slowly]);
        key.and(pair(held, unusable), pair(dropped, under_way))
            .and(pair(turn, posture.as_u32()), u64::from(flags << 8 | u32::from(ranks)))
    }
}

impl TargetSeen {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(field: View, id: Id, target: Id) -> Self {
        let (sheet, habits, body) = (field.sheet(id), field.habits(id), field.sheet(target).body);
        let (it, around) = (&field[target], field[target].engaged);
        let (twin, guard, members) = match rarely(body != target) {
            false => (field.sheet(target).twin, it.guard, it.alive),
            true => (field.stats(body).twin, [Dice::NONE; 2], field.vehicle(body).ships),
        };
        let mut closer = CloserLook::default();
        if rarely(habits.looks_closer) {
            if habits.orders.is_ruthless() && field.stats(body).tracks_strain() {
                closer = CloserLook::at_strain(field, body);
            }
            if habits.blasts && around.meets(field.targets(sheet)) {
                closer.0 += 8 * (around & field.targets(sheet)).len().min(3) as u8;
            }
        }
        Self {
            twin,
            distance: (1 + field.gap(id, target).min(6)) * u8::from(!around.has(id)),
            members: members.min(4),
            crowded: around.meets(sheet.allies - Set::of(id)),
            closer,
            guard,
        }
    }

    /// `key` with all of this added.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn added_to(self, key: Key) -> Key {
        let Self { twin, distance, members, crowded, closer, guard } = self;
        // Each has bits of its own, so that the sum loses nothing.
        let scene = u64::from(members)
            + 8 * (u64::from(crowded) + 2 * u64::from(distance))
            + (u64::from(twin) << 8)
            + (u64::from(closer.0) << 16);
        // Dice on attacks against someone fill only bytes 2, 6 and 7, so two sets fit a word.
        debug_assert_eq!(guard[0].bits() & guard[1].bits() >> 16, 0);
        key.and(guard[0].bits() | guard[1].bits() >> 16, scene)
    }
}

/// A bit for each.
#[inline]
fn bits<const N: usize>(flags: [bool; N]) -> u32 {
    flags.into_iter().fold(0, |bits, flag| 2 * bits + u32::from(flag))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Each way to take one of so many values in each place.
    fn every<const N: usize>(counts: [u8; N]) -> impl Iterator<Item = [u8; N]> {
        (0..counts.iter().map(|&count| usize::from(count)).product()).map(move |mut left: usize| {
            counts.map(|count| {
                let value = left % usize::from(count);
                left /= usize::from(count);
                value as u8
            })
        })
    }

    fn assert_all_differ(keys: impl Iterator<Item = Key>) {
        let mut seen = HashSet::new();
        keys.for_each(|key| assert!(seen.insert(key)));
    }

    #[test]
    fn each_readiness_has_a_key_of_its_own() {
        assert_all_differ(every([2; 18]).map(|bits| {
            let (most, flag) = (|at: usize| bits[at] * u8::MAX, |at: usize| bits[at] == 1);
            let weapons = |at: usize| u32::from(bits[at]) * u32::MAX;
            let posture = [flag(11).then_some(Status::InCover), flag(12).then_some(Status::Prone)];
            let own = Readiness {
                held: weapons(0),
                unusable: weapons(1),
                dropped: weapons(2),
                aims: most(3),
                stride: most(4) as i8,
                prepared: (most(5), most(6)),
                free: most(7),
                left: most(8),
                moves: most(9),
                ranks: most(10),
                posture: posture.into_iter().flatten().collect(),
                action: flag(13),
                would_strain: flag(14),
                pinned: flag(15),
                maimed: flag(16),
                has_fired_slowly: flag(17),
            };
            own.added_to(Key::of([1]))
        }));
    }

    #[test]
    fn each_target_has_a_key_of_its_own() {
        assert_all_differ(every([3, 8, 5, 2, 32, 4, 4]).map(
            |[twin, distance, members, crowded, closer, ranged, melee]| {
                let guard = [
                    Dice::setback(ranged & 1) + Dice::difficulty_upgrades(ranged >> 1),
                    Dice::setback(melee & 1) + Dice::boost(melee >> 1),
                ];
                let (twin, crowded, closer) = (twin * 127, crowded == 1, CloserLook(closer));
                TargetSeen { twin, distance, members, crowded, closer, guard }
                    .added_to(Key::of([1]))
            },
        ));
    }
}
