//! What to buy with Advantage and Triumph.

use super::qualities::{blast, extra_hit, may_hit_again, offer, over_the_ledge, special};
use super::view::View;
use super::worth::{critical_worth, threat};
use crate::game::{Attack, Id, Purchase, Spendable, Strike};
use crate::hint::rarely;
use crate::model::Spend;
use crate::rules::switches::MinionMultiCrit;
use crate::rules::talent::AttackGain;
use crate::rules::{Critical, Kind, Quality, Status};

/// How many times to pay `strike`'s critical rating on a hit that does `wounds` to `victim`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn criticals(field: View, attack: &Attack, strike: &Strike, victim: Id, wounds: i32) -> i16 {
    let wanted = wanted_criticals(field, attack, strike, victim, wounds);
    if wanted > 0 && field.habits(attack.by).limits_criticals {
        wanted.min(most_criticals(field, attack, strike, victim))
    } else {
        wanted
    }
}

/// A merciful game master pays once for a PC's injury, and not at all if the roll could kill.
#[inline(never)]
fn most_criticals(field: View, attack: &Attack, strike: &Strike, victim: Id) -> i16 {
    let habits = field.habits(attack.by);
    if field.is_vehicle(victim) || field.sheet(victim).pooled {
        return i16::MAX;
    }
    if !habits.merciful || field.sheet(victim).kind != Kind::Pc {
        return if habits.orders.buys_one_critical() { 1 } else { i16::MAX };
    }
    let added = field.setup.critical_bonus(
        strike,
        field.stats(victim),
        attack.modifiers[AttackGain::Critical],
    );
    (Critical::rolled(100 + added + field.injury_bonus(victim)) < Critical::TheEndIsNigh).into()
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn wanted_criticals(field: View, attack: &Attack, strike: &Strike, victim: Id, wounds: i32) -> i16 {
    let (orders, sheet) = (&field.habits(attack.by).orders, field.stats(victim));
    let one_is_enough =
        sheet.pooled && field.setup.rules.minion_multi_crit == MinionMultiCrit::OnePerHit;
    let most = if one_is_enough { 1 } else { i16::MAX };
    if sheet.side == attack.sheet.side {
        return 0;
    }
    let has_orders = rarely(!orders.spend.is_empty());
    if has_orders && orders.spend[0] == Spend::Critical {
        return attack.unspent.times(strike.crit).min(most);
    }
    if wounds > field.wounds_left(victim)
        && !(has_orders && orders.spend.contains(&Spend::Critical))
    {
        return 0;
    }
    let rivalled =
        may_hit_again(attack) || strike.qualities.has(Quality::Blast) || field.can_fall(victim);
    if !has_orders && !rivalled {
        return attack.unspent.times(strike.crit).min(most);
    }
    symbols_to_spare(field, attack, strike, victim, wounds).times(strike.crit).min(most)
}

/// What is left for a critical injury once what is wanted more has been paid for, on paper.
#[inline(never)]
fn symbols_to_spare(
    field: View,
    attack: &Attack,
    strike: &Strike,
    victim: Id,
    wounds: i32,
) -> Spendable {
    let (orders, sheet, mut rest) = (&field.habits(attack.by).orders, field.stats(victim), *attack);
    rest.wounds = rest.wounds.max(wounds);
    let critical =
        critical_worth(field.known(), strike, sheet, attack.modifiers[AttackGain::Critical]);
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
    rest.unspent
}

/// Pays for what is on `offer`, for as long as there is any.
#[cfg_attr(not(debug_assertions), inline(always))]
fn set_aside(field: View, rest: &mut Attack, offer: impl Fn(&Attack) -> Option<Purchase>) {
    let mut recoverable = field[rest.by].strain;
    while rest.unspent.has_advantage()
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
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn instead_of_damage(field: View, attack: &Attack) -> Option<Purchase> {
    let spend = &field.habits(attack.by).orders.spend;
    if !rarely(!spend.is_empty()) || field.first_hit_wounds(attack) == 0 {
        return None;
    }
    first_of!(field.purchase_cost(attack);
        spend.contains(&Spend::Destroy) => Purchase::Destroy,
        spend.contains(&Spend::Disable) => Purchase::Disable,
    )
}

/// The next thing to buy, once the first hit has been dealt with.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn purchase(field: View, attack: &Attack) -> Option<Purchase> {
    let (unspent, cheapest) =
        (attack.unspent, attack.mode.cheapest_own_option[usize::from(attack.hit)]);
    let has_own_options = unspent.advantage + 2 * unspent.triumph >= cheapest
        || rarely(
            attack.modifiers.has_rare_gains
                || attack.barrage > 1
                || !field.habits(attack.by).orders.spend.is_empty(),
        );
    if has_own_options && let Some(purchase) = special(field, attack) {
        return Some(purchase);
    }
    if unspent.covers(2)
        && let Some(purchase) = costly_purchase(field, attack)
    {
        return Some(purchase);
    }
    first_of!(field.purchase_cost(attack);
        wants_strain_back(field, attack) => Purchase::RecoverStrain,
        true => Purchase::BoostNextAlly,
    )
}

/// Whether a point of strain back is the best that one Advantage can do.
#[cfg_attr(not(debug_assertions), inline(always))]
fn wants_strain_back(field: View, attack: &Attack) -> bool {
    let winded = || field.strain_left(attack.by) <= field.habits(attack.by).strain_reserve + 2;
    field[attack.by].strain > 0 && (attack.has(Purchase::BoostNextAlly) || winded())
}

/// What is worth two Advantage or more, or a Triumph.
#[cfg_attr(not(debug_assertions), inline(always))]
fn costly_purchase(field: View, attack: &Attack) -> Option<Purchase> {
    let ruthless = field.briefing().ruthless.has(attack.by);
    first_of!(field.purchase_cost(attack);
        attack.unspent.triumph > 0 => Purchase::Upgrade(best_placed(field, attack)),
        attack.unspent.triumph > 0 => Purchase::Hinder,
        field.strain_left(attack.by) <= if ruthless { 4 } else { 2 } => Purchase::RecoverStrain,
        attack.mode.environment >= 2 => Purchase::IgnoreEnvironment,
        ruthless && !attack.has(Purchase::BoostNextAlly) => Purchase::BoostNextAlly,
        is_worth_exposing(field, attack) => Purchase::Expose,
        wants_cover(field, attack) => Purchase::Manoeuvre,
        !attack.has(Purchase::Boost(attack.by)) => Purchase::Boost(best_placed(field, attack)),
        true => Purchase::Setback,
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_worth_exposing(field: View, attack: &Attack) -> bool {
    field.personal_defense(attack.body)[usize::from(attack.mode.melee)] >= 2
        && (field.friends(attack.sheet) - field.board.acted_this_round).len() >= 2
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn wants_cover(field: View, attack: &Attack) -> bool {
    let (by, sheet) = (attack.by, attack.sheet);
    let bare = !field[by].status.contains(Status::InCover) && !field.habits(by).brawler;
    bare && field.foes_engaged(by).is_empty()
        && field.setup.has_cover_for(sheet)
        && sheet.body == by
}

/// Who gets a die for its next check: the attacker, unless its weapon barely gets past the soak.
#[cfg_attr(not(debug_assertions), inline(always))]
fn best_placed(field: View, attack: &Attack) -> Id {
    #[cold]
    fn hardest_hitter(field: View, attack: &Attack) -> Id {
        let harm = |ally| threat(field, ally, attack.target);
        field.friends(attack.sheet).best(harm).unwrap_or(attack.by)
    }
    if attack.can_hurt(&field) { attack.by } else { hardest_hitter(field, attack) }
}
