//! What to do with a turn on foot, given a target: which weapon, and which manoeuvres first.
//!
//! The answer is searched for once in each situation and then remembered, so thinking hard costs
//! next to nothing.

mod search;

use enumset::EnumSet;

use super::targets::FUTILE;
use super::worth::Question;
use super::would_strain;
use crate::dice::Dice;
use crate::game::{Field, Id, Manoeuvre, Mode, Set, Sheet};
use crate::hint::rarely;
use crate::rules::{Critical, Status};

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
    /// Its weapons that lie on the ground, where Quick Draw does not help.
    dropped: u32,
    moves: u8,
    posture: EnumSet<Status>,
    has_fired_slowly: bool,
    held: u32,
    unusable: u32,
    guard: [Dice; 2],
}

/// The parts of a [`Situation`] that few have to think about.
#[derive(Default)]
struct RareFacts {
    cooling: u32,
    bystanders: u8,
    stun_pays: bool,
}

impl RareFacts {
    #[inline(never)]
    fn of(field: &Field, id: Id, target: Id) -> Self {
        let (sheet, body) = (field.sheet(id), field.sheet(target).body);
        let around = (field[target].engaged & field.targets(sheet)).when(sheet.blasts);
        Self {
            cooling: if field[id].has_fired_slowly { field.unready(id) } else { 0 },
            bystanders: around.len().min(3) as u8,
            stun_pays: sheet.orders.is_ruthless()
                && 5 * (field.strain_left(body) + 1) < 4 * (field.wounds_left(body) + 1),
        }
    }
}

impl Situation {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of(field: &Field, id: Id, sheet: &Sheet, target: Id, body: Id) -> Self {
        let (me, turn) = (&field[id], &field.board.turn);
        let is_limited = sheet.blasts || sheet.orders.is_ruthless() || me.has_fired_slowly;
        let RareFacts { cooling, bystanders, stun_pays } = if rarely(is_limited) {
            RareFacts::of(field, id, target)
        } else {
            RareFacts::default()
        };
        let (around, foes) = (field[target].engaged, field.targets(sheet));
        Self {
            distance: (1 + field.gap(id, target).min(6)) * u8::from(!around.has(id)),
            ranks: me.ranks,
            members: field.members(body).min(4),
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
            maimed: me.injuries.has(Critical::Maimed),
            dropped: me.dropped,
            moves: turn.moves,
            posture: me.status & (Status::InCover | Status::Prone),
            has_fired_slowly: me.has_fired_slowly,
            held: me.held,
            unusable: me.unusable | cooling,
            guard: field.guard(body),
        }
    }

    /// A different question for each situation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn question(&self, about: u64) -> [u64; 4] {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let flags = [self.stun_pays, self.would_strain, self.pinned, self.crowded];
        let flags = flags
            .into_iter()
            .fold(u32::from(self.bystanders), |bits, flag| 2 * bits + u32::from(flag));
        let scene = 8 * (8 * flags + u32::from(self.distance)) + u32::from(self.members);
        let turn = u32::from_le_bytes([self.action.into(), self.free, self.left, self.moves]);
        let under_way =
            u32::from_le_bytes([self.aims, self.stride as u8, self.prepared.0, self.prepared.1]);
        // Dice on attacks against someone fill only bytes 2, 6 and 7, so two sets and more fit a word.
        let guards = self.guard[0].bits() | self.guard[1].bits() >> 16;
        let own = u32::from(self.ranks) << 8
            | self.posture.as_u32() << 24
            | u32::from(self.has_fired_slowly) << 30
            | u32::from(self.maimed) << 31;
        [
            about | u64::from(scene) << 24 | u64::from(turn) << 36,
            pair(self.held, self.unusable),
            pair(self.dropped, under_way),
            guards | u64::from(own),
        ]
    }
}

/// A manoeuvre of a script, in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(u8);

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
    const READY_TALENT: u8 = 128;

    /// If it is a move, 1 toward the target or -1 away.
    #[inline]
    pub fn direction(self) -> Option<i8> {
        is_move(&self).then_some(if self == Self::CLOSE { 1 } else { -1 })
    }

    /// What it comes to in a script for attacking `target` in `mode`.
    pub fn manoeuvre(self, mode: &Mode, target: Id) -> Manoeuvre {
        match self {
            Self::NONE | Self::AIM => Manoeuvre::Aim,
            Self::COVER => Manoeuvre::TakeCover,
            Self::CLOSE => Manoeuvre::Close(target),
            Self::WITHDRAW => Manoeuvre::Withdraw(target),
            Self::STAND => Manoeuvre::Stand,
            Self::PRONE => Manoeuvre::DropProne,
            Self::PREPARE => Manoeuvre::Prepare(mode.weapon),
            Self(code @ Self::READY_TALENT..) => {
                Manoeuvre::ReadyTalent((code - Self::READY_TALENT).into())
            }
            Self(code) => Manoeuvre::Draw {
                weapon: (code - Self::DRAW).into(),
                with: if mode.thrown { u32::MAX } else { mode.hands },
            },
        }
    }
}

#[inline]
fn is_move(step: &Step) -> bool {
    matches!(*step, Step::CLOSE | Step::WITHDRAW)
}

/// Up to two manoeuvres, and then perhaps an attack.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    steps: [Step; 2],
    mode: u8,
    attacks: bool,
    worth: f32,
}

/// A [`Candidate`] in one word, as it is remembered.
#[derive(Clone, Copy, Debug)]
pub struct Script(u64);

impl Script {
    const ATTACKS: u8 = 1;
    const FUTILE: u8 = 2;
    /// No answer in the memo may be zero.
    const ALWAYS: u8 = 4;

    fn new(Candidate { steps, mode, attacks, worth }: Candidate) -> Self {
        let futile = attacks && worth < FUTILE;
        let marks = (Self::ATTACKS * u8::from(attacks)) | (Self::FUTILE * u8::from(futile));
        let head = u32::from_le_bytes([steps[0].0, steps[1].0, mode, marks | Self::ALWAYS]);
        Self(u64::from(head) | u64::from(worth.to_bits()) << 32)
    }

    #[inline]
    fn byte(self, place: usize) -> u8 {
        (self.0 >> (8 * place)) as u8
    }

    #[inline]
    pub fn mode(self, sheet: &Sheet) -> &Mode {
        &sheet.modes[usize::from(self.byte(2))]
    }

    #[inline]
    pub fn attacks(self) -> bool {
        self.byte(3) & Self::ATTACKS != 0
    }

    /// Whether it leads to an attack that is not going to hurt.
    #[inline]
    pub fn is_futile(self) -> bool {
        self.byte(3) & Self::FUTILE != 0
    }

    /// In wounds: of the attack, or else a part of the one that it leads up to.
    pub fn worth(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    /// If its one manoeuvre is to aim or to take cover, whether it is to aim.
    #[inline]
    pub fn only_settles(self) -> Option<bool> {
        let is = |step: Step| self.0 as u16 == u16::from(step.0);
        (is(Step::AIM) | is(Step::COVER)).then_some(is(Step::AIM))
    }

    #[inline]
    pub fn steps(self) -> impl Iterator<Item = Step> {
        let mut left = self.0 as u16;
        std::iter::from_fn(move || {
            let step = Step(left as u8);
            left >>= 8;
            (step != Step::NONE).then_some(step)
        })
    }

    /// How many of its manoeuvres the attack cannot do without.
    pub fn needs(self) -> u8 {
        self.steps()
            .filter(|step| {
                ![Step::AIM, Step::COVER, Step::PRONE].contains(step) && step.0 < Step::READY_TALENT
            })
            .count() as u8
    }
}

/// The best use of what is left of `id`'s turn against `target`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn script(field: &Field, id: Id, target: Id) -> Script {
    let (setup, sheet) = (field.setup, field.sheet(id));
    let body = field.sheet(target).body;
    let (situation, foe) = (Situation::of(field, id, sheet, target, body), field.stats(body));
    let question = situation.question(Question::Script.about(sheet, foe));
    Script(setup.memo.answer(question, move || work_out(field, id, target).0))
}

#[cold]
fn work_out(field: &Field, id: Id, target: Id) -> Script {
    let (sheet, body) = (field.sheet(id), field.sheet(target).body);
    let situation = Situation::of(field, id, sheet, target, body);
    Script::new(search::best(field.setup, sheet, field.stats(body), situation))
}
