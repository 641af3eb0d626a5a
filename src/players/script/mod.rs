//! What to do with a turn on foot, given a target: which weapon, and which manoeuvres first.
//!
//! The answer is searched for once in each situation and then remembered, so thinking hard costs
//! next to nothing.

mod search;
mod situation;
mod step;

use self::situation::{Readiness, Situation, TargetSeen};
use self::step::Candidate;
pub use self::step::ScriptStep;
use super::memo::Key;
use super::view::View;
use super::worth::FUTILE;
use crate::game::{Id, Manoeuvre};

/// A [`Candidate`] in one word, as it is remembered.
#[derive(Clone, Copy, Debug)]
pub struct Script(u64);

impl Script {
    const ATTACKS: u8 = 1;
    const FUTILE: u8 = 2;
    /// No answer in the memo may be zero.
    const ALWAYS: u8 = 4;
    const SOAKED: u8 = 8;

    fn new(Candidate { steps, mode, attacks, worth, is_soaked }: Candidate) -> Self {
        let futile = attacks && (worth < FUTILE || is_soaked);
        let marks = (Self::ATTACKS * u8::from(attacks))
            | (Self::FUTILE * u8::from(futile))
            | (Self::SOAKED * u8::from(is_soaked));
        let head = u32::from_le_bytes([steps[0].0, steps[1].0, mode, marks | Self::ALWAYS]);
        Self(u64::from(head) | u64::from(worth.to_bits()) << 32)
    }

    #[inline]
    fn byte(self, place: usize) -> u8 {
        (self.0 >> (8 * place)) as u8
    }

    /// The place of its mode on the attacker's sheet.
    #[inline]
    pub fn mode(self) -> usize {
        self.byte(2).into()
    }

    /// Its manoeuvre, if it has just one and that is to aim or to take cover.
    #[inline]
    pub fn only_aims_or_takes_cover(self) -> Option<Manoeuvre> {
        let is = |step: ScriptStep| self.0 as u16 == u16::from(step.0);
        let what = if is(ScriptStep::AIM) { Manoeuvre::Aim } else { Manoeuvre::TakeCover };
        (is(ScriptStep::AIM) | is(ScriptStep::COVER)).then_some(what)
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

    /// Whether soak would stop all but the rarest hits of that attack.
    pub fn is_soaked(self) -> bool {
        self.byte(3) & Self::SOAKED != 0
    }

    /// In wounds: of the attack, or else a part of the one that it leads up to.
    pub fn worth(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    /// The same, for choosing a target: one that must first be walked to counts for half.
    #[inline]
    pub fn turn_worth(self) -> f32 {
        if self.attacks() { self.worth() } else { 0.5 * self.worth() }
    }

    /// Its manoeuvre at `place`, from 0.
    #[inline]
    pub fn step(self, place: u8) -> Option<ScriptStep> {
        let step = ScriptStep(if place < 2 { self.byte(place.into()) } else { 0 });
        (step != ScriptStep::NONE).then_some(step)
    }

    /// How many of its manoeuvres the attack cannot do without.
    pub fn needs(self) -> u8 {
        (0..2)
            .map_while(|place| self.step(place))
            .filter(|step| {
                ![ScriptStep::AIM, ScriptStep::COVER, ScriptStep::PRONE].contains(step)
                    && step.0 < ScriptStep::READY_TALENT
            })
            .count() as u8
    }
}

/// What `id` would do with the rest of its turn against one target or another.
#[derive(Clone, Copy)]
pub struct Scripts<'a> {
    field: View<'a>,
    id: Id,
    /// Its own half of the question.
    own: Key,
}

impl<'a> Scripts<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(field: View<'a>, id: Id) -> Self {
        Self { field, id, own: Readiness::of(field, id).added_to(field.habits(id).script_key) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn against(self, target: Id) -> Script {
        let Self { field, id, own } = self;
        let key = TargetSeen::of(field, id, target).added_to(own);
        Script(match field.briefing().memo.recall(key) {
            Some(known) => known,
            None => find(field, id, target, key),
        })
    }
}

/// The best use of what is left of `id`'s turn against `target`.
#[inline(never)]
pub fn script(field: View, id: Id, target: Id) -> Script {
    Scripts::of(field, id).against(target)
}

#[cold]
fn find(field: View, id: Id, target: Id, key: Key) -> u64 {
    field.briefing().memo.find(key, || {
        let (sheet, body) = (field.sheet(id), field.stats(field.sheet(target).body));
        let at =
            Situation { own: Readiness::of(field, id), target: TargetSeen::of(field, id, target) };
        Script::new(search::best(field.known(), sheet, body, at)).0
    })
}
