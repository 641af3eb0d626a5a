//! What to spend the Force dice of an attack on.

use super::powers::{SYMBOL, best_way};
use crate::game::Effect;
use crate::game::{Attack, ForceRoll, Id, PowerUse, Set, Style, Usage};
use crate::players::reactions::worth_of_gains;
use crate::players::talents::strain_to_pay;
use crate::players::view::View;
use crate::players::worth::critical_worth;
use crate::rules::RangeBand;
use crate::rules::talent::{AttackGain, CheckGain, Feat};

/// A weapon that lies out of reach.
const LOST_WEAPON: f32 = 5.0;
/// Two manoeuvres of closing in that are saved.
const CLOSING: f32 = 1.5;

/// Whether the Force dice of `effect` are added to `attack`.
pub fn adds_dice(field: View, attack: &Attack, effect: &Effect) -> Option<u8> {
    // A harder roll pays only with others to hit. A critical injury drops a minion as cheaply.
    let is_crowded =
        field.foes_engaged(attack.by).such_that(|foe| !field.sheet(foe).pooled).len() > 2;
    strain_to_pay(field, attack.by, effect)
        .filter(|_| is_crowded || effect.gives(CheckGain::Difficulty).is_none())
}

pub fn spend(field: View, roll: &ForceRoll, attack: &Attack) -> Option<u16> {
    let nothing = worth(field, roll, attack, None);
    best_way(field, roll, nothing, |way| worth(field, roll, attack, Some(way)))
}

/// What `attack` comes to with `way`, or with nothing paid for.
fn worth(field: View, roll: &ForceRoll, attack: &Attack, way: Option<&PowerUse>) -> f32 {
    let hits = attack.hits_with(way);
    let attack = &way.map_or(*attack, |way| attack.with_way(way));
    let (strike, target, rolled) =
        (&attack.altered.applied_to(attack.mode.strike), field.stats(attack.body), attack.rolled);
    let wounds = if hits { field.first_hit_wounds(attack) } else { 0 };
    let room = (field.wounds_left(attack.body) + 1).max(0) as f32;
    let first = (wounds as f32).min(room);
    let crits =
        wounds > 0 && strike.crit > 0 && (rolled.triumph > 0 || rolled.advantage >= strike.crit);
    let critical =
        critical_worth(field.known(), strike, target, attack.modifiers[AttackGain::Critical]);
    let mut worth = first
        + critical * f32::from(crits && first < room)
        + SYMBOL * f32::from(rolled.advantage + 3 * rolled.triumph)
        - LOST_WEAPON * f32::from(roll.power.loses_weapon(way));
    let Some(way) = way else { return worth };
    let is_own = attack.mode.power.is_some();
    let more = match attack.mode.style {
        Style::AutoFire if is_own => rolled.advantage.max(0) / 2 + rolled.triumph,
        _ if roll.power.attack.as_ref().is_some_and(|it| it.hurls.is_some()) => 0,
        _ => field.further_targets(attack, way).len() as i16,
    };
    worth += 0.8 * first * f32::from(more.min(way.count() - 1));
    if attack.band <= way.effect.within || !is_own {
        let among = field.recipients(attack.by, &way.effect, None, Some(attack.target));
        let lands = first < room && way.gives_after(hits);
        // What brings the two together is given to the user, and is about the target.
        if way.amount(Feat::Leap).max(way.amount(Feat::Pull)) > 0
            && attack.band > RangeBand::Engaged
        {
            return worth + if field.habits(attack.by).brawler { CLOSING } else { -CLOSING };
        }
        let among = among - Set::of(attack.target).when(!lands);
        worth += worth_of_gains(field, attack.by, &way.effect, Usage::default(), among);
    }
    worth
}

/// Whom a power's hit goes on to.
pub fn further_target(field: View, among: Set) -> Option<Id> {
    among.best(|foe| 1000.0 - f32::from(field.soak(foe)) - 0.1 * field.wounds_left(foe) as f32)
}
