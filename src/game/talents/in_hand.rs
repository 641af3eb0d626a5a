//! What a talent does to the roll, the hit or the critical injury in hand.

use super::context::Context;
use super::effect::{Effect, Usage};
use crate::dice::{Dice, Roller, Symbols};
use crate::game::event::Event;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::rules::talent::{CheckGain, DiceGain, Gain, InjuryGain, Reduction, RollGain, When};

/// Talents that multiply a roll's symbols stop here.
const MOST_SYMBOLS: i16 = 200;
/// The most that a characteristic, and a skill's ranks, can come to.
const MOST_TRAINING: [i16; 2] = [7, 6];

impl Field<'_> {
    /// The characteristic and the ranks that `effect` would have rolled in `context`, if they are better.
    pub fn better_training(
        &self,
        effect: &Effect,
        usage: Usage,
        context: &Context,
    ) -> Option<[u8; 2]> {
        let amount = |gain: RollGain| effect.gives(gain).map(|sum| sum.of(usage));
        let [characteristic, ranks] = context.training.map(i16::from);
        let highest = || self[context.subject].characteristics.into_iter().max().map(i16::from);
        let best = amount(RollGain::BestCharacteristic).and_then(|_| highest());
        let new = [
            best.or(amount(RollGain::Characteristic)).unwrap_or(characteristic),
            amount(RollGain::Ranks).unwrap_or(ranks) + amount(RollGain::ExtraRanks).unwrap_or(0),
        ];
        let new = [0, 1]
            .map(|at| new[at].clamp(0, MOST_TRAINING[at].max(context.training[at].into())) as u8);
        let strength =
            |[characteristic, ranks]: [u8; 2]| Dice::skill(characteristic, ranks).pool().strength();
        (strength(new) > strength(context.training)).then_some(new)
    }

    /// Whether `effect` has anything to work on in `context`.
    pub(super) fn can_change(&self, effect: &Effect, usage: Usage, context: &Context) -> bool {
        use RollGain::*;
        effect.gives.iter().all(|&(gain, sum)| match gain {
            Gain::Roll(Characteristic | BestCharacteristic | Ranks | ExtraRanks) => {
                self.better_training(effect, usage, context).is_some()
            }
            Gain::Roll(CancelThreat) => context.rolled.advantage < 0,
            Gain::Roll(CancelDespair) => context.rolled.despair > 0,
            Gain::Roll(RerollDice) => context.blanks[0].is_some(),
            Gain::Check(CheckGain::Reroll) => !context.is_sure,
            Gain::Injury(InjuryGain::ShrugOff) => {
                !context.shrugged_off && context.injury_total() <= sum.of(usage).into()
            }
            Gain::Injury(InjuryGain::PickInjury) => context.picked == 0,
            _ => true,
        })
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(super) fn change_in_hand(&mut self, effect: &Effect, usage: Usage, context: &mut Context) {
        let (who, before, is_rolled) =
            (context.subject, context.rolled, effect.when == When::Rolled);
        if let Some([characteristic, ranks]) = self.field.better_training(effect, usage, context) {
            let [old, old_ranks] =
                std::mem::replace(&mut context.training, [characteristic, ranks]);
            context.dice =
                context.dice + Dice::skill(characteristic, ranks) - Dice::skill(old, old_ranks);
        }
        let mut shown = before;
        for &(gain, sum) in effect.gives.iter().filter(|it| !it.0.is_given_away(effect.when)) {
            let amount = sum.of(usage);
            match gain {
                Gain::Dice(DiceGain::Advantage) if is_rolled => context.rolled.advantage += amount,
                Gain::Check(CheckGain::Success) if is_rolled => context.rolled.success += amount,
                Gain::Check(CheckGain::Reroll) => {
                    context.rolled = self.roller.roll(context.dice) + context.automatic;
                    (context.blanks, shown) = (Default::default(), context.rolled);
                    self.see(Event::Reroll { who, rolled: context.rolled });
                }
                Gain::Dice(_) | Gain::Check(_) | Gain::Attack(_) | Gain::Impact(_) => {
                    context.modifiers.give(gain, amount)
                }
                Gain::Roll(gain) => self.change_roll(gain, amount, is_rolled, context),
                Gain::Weapon(gain) => context.altered.give(gain, amount),
                Gain::Reduction(gain) => {
                    let less = if gain == Reduction::Halve {
                        context.damage / 2
                    } else {
                        amount.max(0).into()
                    };
                    (context.damage, context.wounds) =
                        ((context.damage - less).max(0), (context.wounds - less).max(0));
                }
                Gain::Injury(InjuryGain::Lessen) => context.injury.1 -= i32::from(amount),
                Gain::Injury(InjuryGain::RollTwice) => {
                    context.injury.0 = context.injury.0.min(self.roller.die(100))
                }
                Gain::Injury(InjuryGain::ShrugOff) => context.shrugged_off = true,
                Gain::Injury(InjuryGain::PickInjury) => context.picked = amount.clamp(0, 4) as u8,
                Gain::Protection(_)
                | Gain::Trait(_)
                | Gain::Vehicle(_)
                | Gain::Mark(_)
                | Gain::Ongoing(_)
                | Gain::Feat(_) => {}
            }
        }
        let Symbols { success, advantage, triumph, despair } = &mut context.rolled;
        for count in [success, advantage, triumph, despair].into_iter().filter(|_| is_rolled) {
            *count = (*count).clamp(-MOST_SYMBOLS, MOST_SYMBOLS);
        }
        if context.rolled != shown {
            self.see(Event::Result { who, rolled: context.rolled });
        }
    }

    fn change_roll(&mut self, gain: RollGain, amount: i16, is_rolled: bool, context: &mut Context) {
        use RollGain::*;
        let (amount, count) = (amount.clamp(0, 100), amount.clamp(0, 10) as u8);
        let symbols = if is_rolled { &mut context.rolled } else { &mut context.automatic };
        match gain {
            Downgrade => context.downgrades = context.downgrades.saturating_add(count),
            // Each brings its success or failure with it, unless the outcome is already settled.
            Triumph | Despair if symbols.triumph.max(symbols.despair) >= MOST_SYMBOLS => {}
            Triumph | Despair => {
                *(if gain == Triumph { &mut symbols.triumph } else { &mut symbols.despair }) +=
                    amount;
                symbols.success +=
                    amount * i16::from(!is_rolled) * if gain == Triumph { 1 } else { -1 };
            }
            // These are weighed together.
            Characteristic | BestCharacteristic | Ranks | ExtraRanks => {}
            SureSuccess => context.is_sure = true,
            CancelThreat => symbols.advantage = (symbols.advantage + amount).min(0),
            CancelDespair => symbols.despair = (symbols.despair - amount).max(0),
            RerollDice => {
                for (die, advantage) in
                    std::mem::take(&mut context.blanks).into_iter().flatten().take(count.into())
                {
                    context.rolled = context.rolled + self.roller.roll(die);
                    context.rolled.advantage -= advantage;
                }
            }
            ExtraProficiency => *symbols = *symbols + self.roller.roll(Dice::skill(count, count)),
            ExtraChallenge => *symbols = *symbols + self.roller.roll(Dice::opposed(count, count)),
        }
    }
}
