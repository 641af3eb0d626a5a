//! One roll of Force dice, and what it can pay for.

use super::sheet::{Power, PowerUse};
use crate::dice::{Pips, Symbols};
use crate::game::attack::Attack;
use crate::game::set::{Id, Set};
use crate::rules::talent::{Alignment, CheckGain};

#[derive(Clone, Copy, Debug)]
pub struct ForceRoll<'a> {
    pub who: Id,
    pub power: &'a Power,
    pub is_dark: bool,
    /// Those that were rolled, which is also how many could be committed.
    pub dice: u8,
    pub pips: Pips,
    /// Points that the target's calm takes away.
    pub lost: u8,
    /// Whether it can give a Destiny Point and strain for the other side's pips.
    pub may_cross: bool,
    /// Whether it can have them for the strain alone.
    pub crosses_freely: bool,
    /// The check that was rolled with it, if one was.
    pub rolled: Option<Symbols>,
    /// Those whom it could work on, if it reached them.
    pub among: Set,
    pub attack: Option<&'a Attack<'a>>,
}

impl ForceRoll<'_> {
    /// The pips of its own side, and of the other.
    pub fn own_and_other(&self) -> [u8; 2] {
        let Pips { light, dark } = self.pips;
        let [own, other] = if self.is_dark { [dark, light] } else { [light, dark] };
        [own.saturating_sub(self.lost), other.saturating_sub(self.lost.saturating_sub(own))]
    }

    /// How many of the other side's pips `way` needs, if the pips are enough for it.
    pub fn crossing(&self, way: &PowerUse) -> Option<u8> {
        let [own, other] = self.own_and_other();
        let short = way.points.saturating_sub(own);
        let crossed = match (way.pips, self.is_dark) {
            (None, _) => short,
            (Some(Alignment::Light), false) => (short == 0).then_some(0)?,
            (Some(Alignment::Light), true) => way.points,
            (Some(Alignment::Dark), false) => (way.points > 0).then_some(short.max(1))?,
            (Some(Alignment::Dark), true) => (own > 0 && way.points > 0).then_some(short)?,
        };
        (crossed <= other && (crossed == 0 || self.may_cross || self.crosses_freely))
            .then_some(crossed)
    }

    /// The dark pips among `way`'s points, when `crossed` are of the other side.
    pub fn dark_pips(&self, way: &PowerUse, crossed: u8) -> u8 {
        if self.is_dark { way.points - crossed } else { crossed }
    }

    /// Whether its check passes with what `way` adds. A roll with no check does.
    pub fn passes(&self, way: &PowerUse) -> bool {
        self.rolled.is_none_or(|rolled| rolled.success + way.modifiers[CheckGain::Success] > 0)
    }

    /// Whether it has the pips and the symbols for `way`. A power that fails its check is not paid for.
    pub fn covers(&self, way: &PowerUse) -> bool {
        let rolled = self.rolled.unwrap_or_default();
        self.crossing(way).is_some()
            && i16::from(way.advantage) <= rolled.advantage.max(0)
            && i16::from(way.triumph) <= rolled.triumph
            && (self.passes(way) || !self.power.effect.when.is_step())
    }
}
