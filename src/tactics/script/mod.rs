//! What to do with a turn on foot, given a target: which weapon, and which manoeuvres first.
//!
//! The answer is searched for once in each situation and then remembered, so thinking hard costs
//! next to nothing.

mod search;

use super::worth::Question;
use super::would_strain;
use crate::dice::Dice;
use crate::field::{Field, Manoeuvre, Status};
use crate::plan::{Id, Mode, Set, Sheet};
use crate::rules::Critical;

/// All that a script depends on, besides the two sheets.
#[derive(Clone, Copy)]
struct Situation {
    /// The manoeuvres that it would take to engage the target: 0 if engaged, 1 at Short.
    distance: u8,
    ranks: u8,
    /// Members of the target's group, up to the most that matter.
    members: u8,
    /// Other enemies engaged with the target.
    bystanders: u8,
    free: u8,
    left: u8,
    /// How far it has got with a move, with Prepare, and with aiming.
    stride: i8,
    prepared: (u8, u8),
    aims: u8,
    action: bool,
    would_strain: bool,
    /// Engaged with an enemy.
    pinned: bool,
    /// A friend, itself included, is engaged with the target.
    crowded: bool,
    /// The target is nearer to dropping from strain than from wounds.
    stun_pays: bool,
    maimed: bool,
    /// A weapon of its lies on the ground, where Quick Draw does not help.
    disarmed: bool,
    moved: bool,
    posture: Status,
    held: u32,
    unusable: u32,
    guard: [Dice; 2],
}

impl Situation {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of(field: &Field, id: Id, sheet: &Sheet, target: Id, body: Id) -> Self {
        let (me, foe, turn) = (&field[id], &field[body], &field.board.turn);
        let mut situation = Self {
            distance: 1 + field.gap(id, target).min(6),
            ranks: me.ranks,
            members: foe.alive.min(4),
            bystanders: 0,
            free: turn.free,
            left: turn.left,
            stride: me.stride,
            prepared: (me.preparing, me.prepared),
            aims: me.aims,
            action: turn.action,
            would_strain: would_strain(field, id),
            pinned: false,
            crowded: false,
            stun_pays: sheet.orders.is_ruthless()
                && 5 * (field.strain_left(body) + 1) < 4 * (field.wounds_left(body) + 1),
            maimed: me.scars.hinder(Critical::Maimed),
            disarmed: me.dropped != 0,
            moved: turn.moves > 0,
            posture: me.status.only(Status::IN_COVER | Status::PRONE | Status::COOLING),
            held: me.held,
            unusable: field.unusable(id),
            guard: foe.guard,
        };
        let around = field[target].engaged;
        if !(me.engaged | around).is_empty() {
            let foes = field.targets(sheet.side);
            situation.distance *= u8::from(!around.has(id));
            situation.pinned = me.engaged.meets(foes);
            situation.crowded = around.meets(field.stage.sides[sheet.side] - Set::of(id));
            situation.bystanders = (around & foes).into_iter().take(3).count() as u8;
        }
        situation
    }

    /// A different question for each situation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn question(&self, about: u64) -> [u64; 3] {
        let bit = |flag: bool, place: u32| u64::from(flag) << place;
        let field = |value: u8, place: u32| u64::from(value) << place;
        let turn = field(self.free, 24)
            | field(self.left, 26)
            | bit(self.action, 28)
            | bit(self.would_strain, 29)
            | bit(self.moved, 30);
        let around = bit(self.pinned, 31)
            | bit(self.crowded, 32)
            | field(self.bystanders, 33)
            | field(self.distance, 35);
        let target = field(self.members, 39) | bit(self.stun_pays, 42);
        let own = bit(self.maimed, 43)
            | bit(self.disarmed, 44)
            | field(self.aims, 45)
            | field(self.ranks, 47)
            | u64::from(self.posture.bits()) << 54;
        // Dice on attacks against someone fill only bytes 2, 6 and 7, so two sets and more fit a word.
        let guards = self.guard[0].bits() | self.guard[1].bits() >> 16;
        [
            about | turn | around | target | own,
            u64::from(self.held) << 32 | u64::from(self.unusable),
            guards
                | field(self.prepared.0, 8)
                | field(self.prepared.1, 16)
                | field(self.stride as u8, 24),
        ]
    }
}

/// A manoeuvre of a script, in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step(u8);

impl Step {
    const NONE: Self = Self(0);
    const AIM: Self = Self(1);
    const COVER: Self = Self(2);
    const CLOSE: Self = Self(3);
    const WITHDRAW: Self = Self(4);
    const STAND: Self = Self(5);
    const PRONE: Self = Self(6);
    const PREPARE: Self = Self(7);
    /// Plus the weapon's place.
    const DRAW: u8 = 32;
    /// Plus the talent's place.
    const PRIME: u8 = 128;
}

/// Up to two manoeuvres, and then perhaps an attack.
#[derive(Clone, Copy, Debug)]
pub struct Script {
    steps: [Step; 2],
    mode: u8,
    pub attacks: bool,
    /// In wounds: of the attack, or else a part of the one that it leads up to.
    pub worth: f32,
}

impl Script {
    fn pack(self) -> u64 {
        let head = [self.steps[0].0, self.steps[1].0, self.mode, 2 | u8::from(self.attacks)];
        u64::from(u32::from_le_bytes(head)) | u64::from(self.worth.to_bits()) << 32
    }

    #[inline]
    fn unpack(bits: u64) -> Self {
        let [first, second, mode, attacks, ..] = bits.to_le_bytes();
        Self {
            steps: [Step(first), Step(second)],
            mode,
            attacks: attacks & 1 == 1,
            worth: f32::from_bits((bits >> 32) as u32),
        }
    }

    #[inline]
    pub fn mode<'p>(&self, sheet: &'p Sheet) -> &'p Mode {
        &sheet.modes[usize::from(self.mode)]
    }

    /// Its manoeuvre at `place`, if it has so many.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn manoeuvre(&self, place: usize, mode: &Mode, target: Id) -> Option<Manoeuvre> {
        Some(match self.steps[place] {
            Step::NONE => return None,
            Step::AIM => Manoeuvre::Aim,
            Step::COVER => Manoeuvre::TakeCover,
            Step::CLOSE => Manoeuvre::Close(target),
            Step::WITHDRAW => Manoeuvre::Withdraw(target),
            Step::STAND => Manoeuvre::Stand,
            Step::PRONE => Manoeuvre::DropProne,
            Step::PREPARE => Manoeuvre::Prepare(mode.arm),
            Step(code @ Step::PRIME..) => Manoeuvre::Prime((code - Step::PRIME).into()),
            Step(code) => Manoeuvre::Draw {
                arm: (code - Step::DRAW).into(),
                with: if mode.thrown { u32::MAX } else { mode.hands },
            },
        })
    }

    /// How many of its manoeuvres the attack cannot do without.
    pub fn needs(&self) -> u8 {
        self.steps
            .iter()
            .filter(|step| {
                ![Step::NONE, Step::AIM, Step::COVER, Step::PRONE].contains(step)
                    && step.0 < Step::PRIME
            })
            .count() as u8
    }
}

/// The best use of what is left of `id`'s turn against `target`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn script(field: &Field, id: Id, target: Id) -> Script {
    let (stage, sheet) = (field.stage, field.sheet(id));
    let body = field.sheet(target).body;
    let (situation, foe) = (Situation::of(field, id, sheet, target, body), field.sheet(body));
    let question = situation.question(Question::Script.about(sheet, foe));
    Script::unpack(stage.memo.answer(question, || {
        search::best(stage, sheet, foe, Situation::of(field, id, sheet, target, body)).pack()
    }))
}
