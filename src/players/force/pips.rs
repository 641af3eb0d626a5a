//! The odds of Force dice, and what the other side's pips cost.

use crate::dice::faces::FORCE;
use crate::game::{Mode, Sheet, Style};
use crate::rules::RangeBand;

/// More pips than this buy nothing.
pub const MOST_PIPS: usize = 12;
/// How often someone short of pips can and will pay for the other side's.
const CROSSES: f32 = 0.4;
/// What a point is worth that an attack does not need in order to hit.
const SPARE_POINT: f32 = 0.35;

/// The chance of each number of its own side's pips on `dice`.
pub fn own_pips(dice: u8, is_dark: bool) -> [f32; MOST_PIPS + 1] {
    let showing = |pips: u8| {
        let faces =
            FORCE.iter().filter(|face| pips == if is_dark { face.dark } else { face.light });
        faces.count() as f32 / FORCE.len() as f32
    };
    let (each, mut chances) = ([0, 1, 2].map(showing), [0.0; MOST_PIPS + 1]);
    chances[0] = 1.0;
    for _ in 0..dice {
        for (had, chance) in std::mem::take(&mut chances).into_iter().enumerate() {
            for (pips, share) in each.into_iter().enumerate() {
                chances[(had + pips).min(MOST_PIPS)] += chance * share;
            }
        }
    }
    chances
}

/// The chance that `dice` give `sheet` so many `points`.
pub fn chance_of(sheet: &Sheet, dice: u8, points: u8) -> f32 {
    let added = sheet.force.added_own_pips();
    let needed = usize::from(points.saturating_sub(added));
    let own: f32 = own_pips(dice, sheet.force.is_dark).iter().skip(needed).sum();
    own + CROSSES * f32::from(usize::from(dice) >= needed) * (1.0 - own)
}

/// What an attack in `mode` at `band` is worth, if it would be worth `plain` with no Force dice to roll.
pub fn attack_worth(sheet: &Sheet, mode: &Mode, band: RangeBand, plain: f32) -> f32 {
    let Some(power) = mode.power.map(|place| sheet.force.power(place)) else { return plain };
    let mut ways = power.ways.iter().filter(|way| {
        power.can_hit(way, band, mode.style == Style::AutoFire) && !power.loses_weapon(Some(way))
    });
    let (dice, Some(cheapest)) = (sheet.force.dice_at_start(), ways.next()) else { return 0.0 };
    // A die shows two thirds of a pip of either side.
    let spare = (f32::from(dice) * 2.0 / 3.0 - f32::from(cheapest.points)).max(0.0);
    let spare = spare * f32::from(ways.any(|way| !way.added.is_empty()));
    let chance = chance_of(sheet, dice, cheapest.points);
    // A blade that does not come back costs about the next attack.
    let lost = (1.0 - chance) * f32::from(power.loses_weapon(None));
    // With nothing to gain by it, the plain attack is made.
    (0.99 * plain * (chance - 0.5 * lost) + SPARE_POINT * spare * plain.min(1.0)).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_dice_by_hand() {
        // Light: 7 faces of none, 2 of one, 3 of two.
        let expected = [49.0, 28.0, 46.0, 12.0, 9.0];
        for (found, expected) in own_pips(2, false).into_iter().zip(expected) {
            assert!((144.0 * found - expected).abs() < 1e-3);
        }
    }
}
