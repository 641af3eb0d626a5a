//! What the Force's own gains are worth to whoever receives them, in wounds.

use crate::game::{Effect, Id, Lasting, Set};
use crate::players::crew::course::is_holding_out;
use crate::players::strain::budget;
use crate::players::view::View;
use crate::players::worth::{DIE, STRAIN, threat};
use crate::rules::Characteristic;
use crate::rules::talent::{Feat, Impact, Ongoing, When};

/// The share of an attack's worth that one success adds.
const SUCCESS_SHARE: f32 = 0.28;
/// A critical injury with nothing added to its roll.
const INJURY: f32 = 2.5;

/// One gain of `effect`, from `by` to `to`.
pub struct Gift<'a> {
    pub field: View<'a>,
    pub effect: &'a Effect,
    pub by: Id,
    pub to: Id,
    pub amount: f32,
    /// What its rounds count for together.
    pub rounds: f32,
    /// What `to` does in a turn.
    pub an_attack: &'a dyn Fn() -> f32,
    /// What it can expect in a round, in melee or else at range.
    pub incoming: &'a dyn Fn(bool) -> f32,
}

impl Gift<'_> {
    fn also(&self, gain: Impact) -> f32 {
        self.effect.gives(gain).map_or(0.0, |sum| sum.fixed.into())
    }

    /// Whether `to` is a brawler with someone yet to reach.
    fn is_on_its_way(&self) -> bool {
        self.field.habits(self.to).brawler && self.field.foes_engaged(self.to).is_empty()
    }

    fn has_powers(&self, id: Id) -> bool {
        self.field.sheet(id).force.powers.iter().any(|power| {
            power.is_power && (power.attack.is_some() || power.effect.who.is_hostile())
        })
    }

    /// Positive is good for `to`.
    pub fn ongoing(&self, what: Ongoing) -> f32 {
        use Ongoing::*;
        let Self { field, by, to, amount, rounds, an_attack, incoming, .. } = *self;
        // What its giver has put there runs out with this turn, unless it is kept up.
        let stays = field.timed.iter().any(|it| {
            (Id::from(it.on), it.what) == (to, Lasting::Ongoing(what))
                && (Id::from(it.owner) != by || it.left > 1)
        });
        if stays {
            return 0.0;
        }
        let (foes, friends) = (field.targets(field.sheet(to)), field.friends(field.sheet(to)));
        let share_of_fire = || threat(field, to, by) / foes.len().max(1) as f32;
        let ward = self.effect.gives(Ward).map_or(0.0, |sum| f32::from(sum.fixed) + 2.0);
        let casters = || foes.such_that(|foe| self.has_powers(foe)).len() as f32;
        let casts = || f32::from(self.has_powers(to));
        rounds
            * match what {
                RaiseBrawn | RaiseAgility | RaiseWillpower | RaiseMain => {
                    0.22 * amount * an_attack()
                }
                Successes => SUCCESS_SHARE * amount * an_attack(),
                Failures | Disrupted => -SUCCESS_SHARE * amount.min(3.0) * an_attack(),
                Advantages => 0.3 * amount,
                Threats => -0.3 * amount,
                Held if self.is_on_its_way() => -an_attack(),
                Held => -0.5 * DIE,
                DifficultGround => -0.5 * an_attack() * f32::from(self.is_on_its_way()),
                ActionStrain if field.sheet(to).tracks_strain() => -STRAIN * amount,
                ActionStrain => -amount,
                Ward => (0.55 * amount).min(0.8 * incoming(false)),
                WardAny => (0.55 * ward).min(0.8 * incoming(true)),
                WardAll => (0.6 * incoming(false) - 0.55 * ward).max(0.0),
                WardReturns => 0.4 * incoming(false).min(ward),
                // With no one else to fight on, the first round is little more than a turn given for a turn.
                Misled if foes.len() == 1 && !is_holding_out(field, by) => {
                    -an_attack() * (rounds - 0.9) / rounds
                }
                // Its attack goes to someone else, if there is anyone.
                Misled if foes.len() == 1 => -an_attack(),
                Misled => -0.25 * share_of_fire(),
                Compelled => -(an_attack() - 0.8 * threat(field, to, by)).max(0.0),
                Duel => {
                    let others = (friends - Set::of(to)).into_iter();
                    let spared = others.map(|it| threat(field, it, by)).sum::<f32>();
                    let lost = (foes - Set::of(by)).into_iter();
                    let lost = lost.map(|it| threat(field, it, to)).sum::<f32>();
                    // Those who are shut out turn on others, if there are any.
                    lost * f32::from(friends.len() == 1) - spared * f32::from(foes.len() == 1)
                }
                FewerPoints | Suppress => {
                    0.4 * amount.min(2.0) * casters() / friends.len().max(1) as f32
                }
                // Only a caster who is short of its own pips pays it.
                Backlash => 0.25 * STRAIN * amount * casters() / friends.len().max(1) as f32,
                ForceDice | OwnPips | LightPips | DarkPips => 0.5 * amount * casts(),
                ForceReroll => 0.0,
            }
    }

    /// Positive is good for `to`.
    pub fn feat(&self, what: Feat) -> f32 {
        use Feat::*;
        let Self { field, effect, by, to, amount, an_attack, incoming, .. } = *self;
        let (user, target) = (&field[by], &field[to]);
        let wants_to_close = field.habits(by).brawler && field.foes_engaged(by).is_empty();
        match what {
            Guide | Return | Lift => 0.0,
            Leap => {
                let moves = (1 + field.gap(by, to)) * field.sheet(by).movement.manoeuvres;
                let is_too_far = wants_to_close && moves > budget(field, by);
                let now =
                    if effect.when == When::Action { 0.5 * f32::from(moves > 3) } else { 1.0 };
                -now * threat(field, by, to) * f32::from(is_too_far)
            }
            Pull => -DIE * f32::from(wants_to_close),
            // A brawler who is also held cannot come back.
            Push if field.habits(to).brawler && !field.foes_engaged(to).is_empty() => {
                -if self.also(Impact::Immobilise) > 0.0 { an_attack() } else { DIE }
            }
            Push => 0.0,
            Entangle if self.is_on_its_way() => -an_attack(),
            Entangle => -DIE,
            Scorch => {
                let willpower = user.characteristics[Characteristic::Willpower as usize];
                -f32::from((i16::from(willpower) - target.soak).max(0)) * amount.min(1.5)
            }
            // These are to the user, so their signs are turned.
            UserStrain => STRAIN * amount,
            UserRecovers => -STRAIN * amount.min(user.strain as f32),
            UserStaggered => 0.5 * threat(field, by, to),
            ClearSight => {
                let dark = f32::from(field.setup.environment.concealment);
                0.13 * dark * (amount - 1.0).min(2.0) * an_attack()
            }
            Injure if field.sheet(to).pooled => -(field.sheet(to).shares.each as f32),
            Injure => -(INJURY + 0.06 * amount),
            Drain => -self.also(Impact::Wounds).min(user.wounds as f32),
            DrainStrain => -STRAIN * self.also(Impact::Wounds).min(user.strain as f32),
            Soothe => STRAIN * self.also(Impact::Mend).min(target.strain as f32),
            Cure if target.staggered > 0 => an_attack(),
            Cure => DIE * f32::from(field.has_curable_condition(to)),
            MendInjury => INJURY * f32::from(!target.injuries.in_force.is_empty()),
            FreeDice => {
                let places = 0..field.sheet(to).force.commitments.len();
                -2.0 * places.map(|place| f32::from(field.committed(to, place))).sum::<f32>()
            }
            EndPowers => 2.0 * f32::from(field.is_under_hostile_power(to)),
            // As a step of a turn it is weighed by the power that would be used.
            UsePower if effect.when.is_step() => 0.0,
            UsePower => 3.0 * f32::from(self.has_powers(to) && field.force_dice(to) > 0),
            EarlyDefense if (field.board.acted | field.board.acted_this_round).has(to) => 0.0,
            RoundDefense | EarlyDefense => {
                0.1 * amount.min(4.0) * (incoming(true) + incoming(false))
            }
        }
    }
}
