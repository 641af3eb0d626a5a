//! All that a turn on foot depends on, as a question for the memo.

use enumset::EnumSet;

use crate::dice::Dice;
use crate::game::{Id, Set, Sheet};
use crate::hint::rarely;
use crate::players::strain::would_strain;
use crate::players::view::View;
use crate::rules::{Critical, Status};

/// What strain on a target counts for, the nearer it is to falling by that.
pub const STRAIN_WORTH: [f32; 4] = [1.0, 1.5, 2.2, 3.5];

/// All that a script depends on, besides the two sheets.
#[derive(Clone, Copy)]
pub struct Situation {
    /// The manoeuvres that it would take to engage the target: 0 if engaged, 1 at Short.
    pub distance: u8,
    pub ranks: u8,
    /// Members of the target's group, up to the most that matter.
    pub members: u8,
    /// Other enemies engaged with the target.
    pub bystanders: u8,
    pub free: u8,
    pub left: u8,
    /// How far it has got with a move, with Prepare, and with aiming.
    pub stride: i8,
    pub prepared: (u8, u8),
    pub aims: u8,
    pub action: bool,
    pub would_strain: bool,
    /// Engaged with an enemy.
    pub pinned: bool,
    /// A friend, itself included, is engaged with the target.
    pub crowded: bool,
    /// The target is nearer to dropping from strain than from wounds.
    pub stun_pays: bool,
    /// How much more of its strain than of its wounds it has used up, as a place in [`STRAIN_WORTH`].
    pub strained: u8,
    pub maimed: bool,
    /// Its weapons that lie on the ground, where Quick Draw does not help.
    pub dropped: u32,
    pub moves: u8,
    pub posture: EnumSet<Status>,
    pub has_fired_slowly: bool,
    pub held: u32,
    pub unusable: u32,
    pub guard: [Dice; 2],
}

impl Situation {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(field: View, id: Id, sheet: &Sheet, target: Id, body: Id) -> Self {
        let (me, turn) = (&field[id], &field.board.turn);
        let habits = field.habits(id);
        let (guard, members) = field
            .combatant(body)
            .map_or_else(|| ([Dice::NONE; 2], field.members(body)), |it| (it.guard, it.alive));
        let (around, foes) = (field[target].engaged, field.targets(sheet));
        let (mut unusable, mut stun_pays, mut bystanders) = (me.unusable, false, 0);
        let mut strained = 0;
        if rarely(habits.looks_closer | me.has_fired_slowly) {
            unusable |= if me.has_fired_slowly { field.unready(id) } else { 0 };
            if habits.orders.is_ruthless() && field.stats(body).tracks_strain() {
                let (stats, strain, wounds) = (
                    field.stats(body),
                    field.any_strain_left(body) + 1,
                    field.wounds_left(body) + 1,
                );
                let ratio = (wounds * stats.strain_threshold) as f32
                    / (strain.max(1) * stats.threshold) as f32;
                strained = STRAIN_WORTH[1..].iter().filter(|&&worth| ratio >= worth).count() as u8;
                stun_pays = 5 * strain < 4 * wounds;
            }
            bystanders = if habits.blasts { (around & foes).len().min(3) as u8 } else { 0 };
        }
        Self {
            distance: (1 + field.gap(id, target).min(6)) * u8::from(!around.has(id)),
            ranks: me.ranks,
            members: members.min(4),
            bystanders,
            free: turn.free,
            left: turn.left,
            stride: me.stride,
            prepared: (me.preparing, me.prepared),
            aims: me.aims,
            action: turn.action,
            would_strain: would_strain(field, id),
            pinned: me.engaged.meets(foes),
            crowded: around.meets(sheet.allies - Set::of(id)),
            stun_pays,
            strained,
            maimed: me.injuries.has(Critical::Maimed),
            dropped: me.dropped,
            moves: turn.moves,
            posture: me.status & (Status::InCover | Status::Prone),
            has_fired_slowly: me.has_fired_slowly,
            held: me.held,
            unusable,
            guard,
        }
    }

    /// A different question for each situation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn question(&self, about: u64) -> [u64; 4] {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        // Each has bits of its own, so that the sum loses nothing.
        let scene = u32::from(self.members)
            + 8 * u32::from(self.distance)
            + 64 * (u32::from(self.crowded)
                + 2 * u32::from(self.pinned)
                + 4 * u32::from(self.would_strain))
            + 512 * (u32::from(self.stun_pays) + 2 * u32::from(self.bystanders));
        let turn = u32::from_le_bytes([self.action.into(), self.free, self.left, self.moves]);
        let under_way = u32::from_le_bytes([
            self.aims + 16 * self.strained,
            self.stride as u8,
            self.prepared.0,
            self.prepared.1,
        ]);
        // Dice on attacks against someone fill only bytes 2, 6 and 7, so two sets and more fit a word.
        let guards = self.guard[0].bits() | self.guard[1].bits() >> 16;
        let own = u32::from(self.ranks) << 8
            | self.posture.as_u32() << 24
            | u32::from(self.has_fired_slowly) << 30
            | u32::from(self.maimed) << 31;
        [
            about ^ (u64::from(scene) << 24 | u64::from(turn) << 36),
            pair(self.held, self.unusable),
            pair(self.dropped, under_way),
            guards | u64::from(own),
        ]
    }
}
