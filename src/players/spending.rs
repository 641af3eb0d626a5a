//! What to buy with Advantage and Triumph.

use super::qualities::{blast, extra_hit, may_hit_again, offer, over_the_ledge, special};
use super::worth::{critical_worth, threat};
use crate::game::{Attack, Field, Id, Purchase, Purse, Strike};
use crate::hint::rarely;
use crate::model::Spend;
use crate::rules::switches::MinionMultiCrit;
use crate::rules::talent::Gain;
use crate::rules::{Quality, Status};

/// How many times to pay `strike`'s critical rating on a hit that does `wounds` to `victim`.
#[inline]
pub fn criticals(field: &Field, attack: &Attack, strike: &Strike, victim: Id, wounds: i32) -> i16 {
    let (orders, sheet) = (&attack.sheet.orders, field.stats(victim));
    let one_is_enough =
        sheet.pooled && field.setup.rules.minion_multi_crit == MinionMultiCrit::OnePerHit;
    let most = if one_is_enough && !orders.is_basic() { 1 } else { i16::MAX };
    if sheet.side == attack.sheet.side {
        return 0;
    }
    if orders.is_basic() || orders.spend.first() == Some(&Spend::Critical) {
        return attack.luck.times(strike.crit).min(most);
    }
    if wounds > field.wounds_left(victim) && !orders.spend.contains(&Spend::Critical) {
        return 0;
    }
    let rivalled =
        may_hit_again(attack) || strike.qualities.has(Quality::Blast) || field.can_fall(victim);
    if orders.spend.is_empty() && !rivalled {
        return attack.luck.times(strike.crit).min(most);
    }
    symbols_to_spare(field, attack, strike, victim, wounds).times(strike.crit).min(most)
}

/// What is left for a critical injury once what is wanted more has been paid for, on paper.
#[inline(never)]
fn symbols_to_spare(
    field: &Field,
    attack: &Attack,
    strike: &Strike,
    victim: Id,
    wounds: i32,
) -> Purse {
    let (orders, sheet, mut rest) = (&attack.sheet.orders, field.stats(victim), *attack);
    rest.wounds = rest.wounds.max(wounds);
    let critical = critical_worth(field.setup, strike, sheet, attack.modifiers[Gain::Critical]);
    let hits_first = wounds as f32 * f32::from(strike.crit.max(2)) > 2.0 * critical;
    let blast_first = sheet.pooled && field.members(victim) > 2;
    let habitual = !orders.spend.contains(&Spend::Critical);
    for &spend in orders.spend.iter().take_while(|&&spend| spend != Spend::Critical) {
        set_aside(field, &mut rest, |rest| offer(field, rest, spend));
    }
    if habitual && field.can_fall(victim) {
        set_aside(field, &mut rest, |rest| over_the_ledge(field, rest));
    }
    if habitual && hits_first {
        set_aside(field, &mut rest, |rest| extra_hit(field, rest));
    }
    if habitual && blast_first && rest.rating(Quality::Blast) > 0 {
        set_aside(field, &mut rest, |rest| blast(field, rest));
    }
    rest.luck
}

/// Pays for what is on `offer`, for as long as there is any.
#[cfg_attr(not(debug_assertions), inline(always))]
fn set_aside(field: &Field, rest: &mut Attack, offer: impl Fn(&Attack) -> Option<Purchase>) {
    let mut recoverable = field[rest.by].strain;
    while !rest.luck.is_empty()
        && let Some(purchase) = offer(rest)
        && let Some(paid) = field.purchase_cost(rest, purchase)
    {
        rest.note(purchase, paid);
        recoverable -= i32::from(purchase == Purchase::RecoverStrain);
        if purchase == Purchase::RecoverStrain && recoverable == 0 {
            break;
        }
    }
}

/// What to buy in place of the first hit's damage; only ever on orders.
pub fn instead_of_damage(field: &Field, attack: &Attack) -> Option<Purchase> {
    let spend = &attack.sheet.orders.spend;
    first_of!(field.purchase_cost(attack);
        spend.contains(&Spend::Destroy) => Purchase::Destroy,
        spend.contains(&Spend::Disable) => Purchase::Disable,
    )
}

/// Where an attack's Advantage and Triumphs are spent.
pub trait Till<'p> {
    fn view(&self) -> (&Field<'p>, &Attack<'p>);

    /// Buys `what` if the rules allow it and there is enough, and tells whether they did.
    fn buy(&mut self, what: Purchase) -> bool;

    /// The same, compiled for the one purchase that is named.
    fn buy_this(&mut self, what: Purchase) -> bool;
}

/// Buys the first of the `wanted => purchase` wishes that can be had, and tells whether one could.
macro_rules! buy_first {
    ($till:ident, $view:tt; $($wanted:expr => $purchase:expr),+ $(,)?) => {
        $({
            #[allow(unused_variables, reason = "a wish need not look at both")]
            let $view = $till.view();
            $wanted && {
                let purchase = $purchase;
                $till.buy_this(purchase)
            }
        })||+
    };
}

/// Buys the next thing, once the first hit has been dealt with. Tells whether there was one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn buy_next<'p>(till: &mut impl Till<'p>) -> bool {
    let (field, attack) = till.view();
    let (luck, least) = (attack.luck, attack.mode.tempting[usize::from(attack.hit)]);
    let tempted = luck.common + 2 * luck.rare >= least
        || rarely(attack.modifiers.has_rare_gains || attack.barrage > 1);
    if let Some(purchase) = tempted.then(|| special(field, attack)).flatten() {
        return till.buy(purchase);
    }
    (luck.covers(2) && buy_costly(till))
        || buy_first!(till, (field, attack);
            wants_strain_back(field, attack) => Purchase::RecoverStrain,
            true => Purchase::BoostNextAlly,
        )
}

/// Whether a point of strain back is the best that one Advantage can do.
#[cfg_attr(not(debug_assertions), inline(always))]
fn wants_strain_back(field: &Field, attack: &Attack) -> bool {
    let winded = field.strain_left(attack.by) <= attack.sheet.strain_reserve + 2;
    (field[attack.by].strain > 0) & (winded | attack.has(Purchase::BoostNextAlly))
}

/// What is worth two Advantage or more, or a Triumph.
#[cfg_attr(not(debug_assertions), inline(always))]
fn buy_costly<'p>(till: &mut impl Till<'p>) -> bool {
    buy_first!(till, (field, attack);
        attack.luck.rare > 0 => Purchase::Upgrade(best_placed(field, attack)),
        attack.luck.rare > 0 => Purchase::Hinder,
        field.strain_left(attack.by) <= 2 => Purchase::RecoverStrain,
        attack.mode.environment >= 2 => Purchase::IgnoreEnvironment,
        is_worth_exposing(field, attack) => Purchase::Expose,
        wants_cover(field, attack) => Purchase::Manoeuvre,
        !attack.has(Purchase::Boost(attack.by)) => Purchase::Boost(best_placed(field, attack)),
        true => Purchase::Setback,
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_worth_exposing(field: &Field, attack: &Attack) -> bool {
    field.personal_defense(attack.body)[usize::from(attack.mode.melee)] >= 2
        && (field.friends(attack.sheet) - field.board.acted_this_round).len() >= 2
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn wants_cover(field: &Field, attack: &Attack) -> bool {
    let (by, sheet) = (attack.by, attack.sheet);
    let bare = !sheet.brawler & !field[by].status.contains(Status::InCover);
    bare & field.foes_engaged(by).is_empty()
        && field.setup.environment.cover > 0
        && sheet.body == by
}

/// Who gets a die for its next check: the attacker, unless its weapon barely gets past the soak.
#[cfg_attr(not(debug_assertions), inline(always))]
fn best_placed(field: &Field, attack: &Attack) -> Id {
    #[cold]
    fn hardest_hitter(field: &Field, attack: &Attack) -> Id {
        let harm = |ally| threat(field, ally, attack.target);
        field.friends(attack.sheet).best(harm).unwrap_or(attack.by)
    }
    if attack.can_hurt(field) { attack.by } else { hardest_hitter(field, attack) }
}
