//! What to buy with Advantage and Triumph.

use super::worth::{critical_worth, threat};
use crate::field::{Attack, Field, Purchase, Purse, Status};
use crate::hint::rarely;
use crate::model::Spend;
use crate::plan::{Id, Qualities, Set, Strike, Style};
use crate::rules::Quality;
use crate::rules::switches::MinionMultiCrit;
use crate::rules::talent::{Gain, When};

/// The qualities that do something to a target, or send a missile round again.
const AFFLICTING: u64 = {
    use Quality::*;
    Qualities::mask([Burn, Concussive, Disorient, Ensnare, Guided, Knockdown, Stun])
};

/// How many times to pay `strike`'s critical rating on a hit that does `wounds` to `victim`.
#[inline]
pub fn criticals(field: &Field, attack: &Attack, strike: &Strike, victim: Id, wounds: i32) -> i16 {
    let (orders, sheet) = (&attack.sheet.orders, field.sheet(victim));
    let one_is_enough =
        sheet.pooled && field.stage.rules.minion_multi_crit == MinionMultiCrit::OnePerHit;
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
    if orders.spend.is_empty() && !may_hit_again(attack) && !strike.qualities.has(Quality::Blast) {
        return attack.luck.times(strike.crit).min(most);
    }
    luck_to_spare(field, attack, strike, victim, wounds).times(strike.crit).min(most)
}

/// What is left for a critical injury once what is wanted more has been paid for, on paper.
#[inline(never)]
fn luck_to_spare(
    field: &Field,
    attack: &Attack,
    strike: &Strike,
    victim: Id,
    wounds: i32,
) -> Purse {
    let (orders, sheet, mut rest) = (&attack.sheet.orders, field.sheet(victim), *attack);
    rest.wounds = rest.wounds.max(wounds);
    let critical = critical_worth(field.stage, strike, sheet, attack.edge[Gain::Critical]);
    let hits_first = wounds as f32 * f32::from(strike.crit.max(2)) > 2.0 * critical;
    let blast_first = sheet.pooled && field[victim].alive > 2;
    let habitual = !orders.spend.contains(&Spend::Critical);
    for &spend in orders.spend.iter().take_while(|&&spend| spend != Spend::Critical) {
        set_aside(field, &mut rest, |rest| offer(field, rest, spend));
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
        && let Some(paid) = field.bid(rest, purchase)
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
    first_of!(field.bid(attack);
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
    let tempted =
        luck.common + 2 * luck.rare >= least || rarely(attack.edge.unusual || attack.barrage > 1);
    if let Some(purchase) = tempted.then(|| special(field, attack)).flatten() {
        return till.buy(purchase);
    }
    (luck.covers(2) && buy_costly(till))
        || buy_first!(till, (field, attack);
            wants_breath(field, attack) => Purchase::RecoverStrain,
            true => Purchase::BoostNextAlly,
        )
}

/// Whether a point of strain back is the best that one Advantage can do.
#[cfg_attr(not(debug_assertions), inline(always))]
fn wants_breath(field: &Field, attack: &Attack) -> bool {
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
    field[attack.body].defense[usize::from(attack.mode.melee)] >= 2
        && (field.friends(attack.sheet) - field.board.acted_this_round).len() >= 2
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn wants_cover(field: &Field, attack: &Attack) -> bool {
    let (by, sheet) = (attack.by, attack.sheet);
    let bare = !sheet.brawler & !field[by].status.has(Status::IN_COVER);
    bare & field.foes_engaged(by).is_empty()
        && field.stage.environment.cover > 0
        && sheet.body == by
}

/// What it is ordered to buy, and what only its weapon or its talents offer.
#[inline(never)]
fn special(field: &Field, attack: &Attack) -> Option<Purchase> {
    let (qualities, plenty) = (&attack.mode.strike.qualities, attack.luck.covers(2));
    let sunders = qualities.has(Quality::Sunder)
        && (attack.hit || field.stage.ruleset == crate::rules::Ruleset::Genesys);
    let talented = !attack.sheet.effects(When::Hitting).is_empty();
    let ordered = attack.sheet.orders.spend.iter().find_map(|&spend| offer(field, attack, spend));
    let again = extra_hit(field, attack);
    if attack.body != attack.target && attack.mode.strike.mounted && !talented {
        return ordered.or(again).or_else(|| super::crew::purchase(field, attack));
    }
    let afflicts = plenty && (qualities.any(AFFLICTING) || attack.has_second_hit());
    ordered
        .or(again)
        .or_else(
            || if plenty && qualities.has(Quality::Blast) { blast(field, attack) } else { None },
        )
        .or_else(|| if afflicts || talented { quality(field, attack) } else { None })
        .or_else(|| first_of!(field.bid(attack); sunders => Purchase::Quality(Quality::Sunder)))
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

#[inline]
fn may_hit_again(attack: &Attack) -> bool {
    let several = matches!(attack.mode.style, Style::AutoFire | Style::TwoWeapons);
    attack.hit && (several || attack.barrage > 1 || attack.rating(Quality::Linked) > 0)
}

/// One more hit on the target, or with it down on someone else.
#[cfg_attr(not(debug_assertions), inline(always))]
fn extra_hit(field: &Field, attack: &Attack) -> Option<Purchase> {
    if !may_hit_again(attack) {
        return None;
    }
    let (target, up) = (attack.target, field.targets(attack.sheet).has(attack.target));
    first_of!(field.bid(attack);
        attack.barrage > 1 => Purchase::Barrage,
        up && attack.mode.second.is_some() => Purchase::SecondWeapon,
        up && attack.wounds > 0 && attack.luck.covers(2) => Purchase::Hit(target),
    )
    .or_else(|| (attack.mode.style == Style::AutoFire).then(|| walk_fire(field, attack)).flatten())
}

/// Auto-fire at someone besides the target.
#[inline(never)]
fn walk_fire(field: &Field, attack: &Attack) -> Option<Purchase> {
    let others = (field.targets(attack.sheet) - Set::of(attack.target)).when(attack.luck.covers(2));
    let named = others.such_that(|foe| field.bid(attack, Purchase::Hit(foe)).is_some());
    named.preferring(attack.struck).preferring(field.board.wounded).first().map(Purchase::Hit)
}

/// Blast, if it would hurt an enemy and no friend.
#[inline(never)]
fn blast(field: &Field, attack: &Attack) -> Option<Purchase> {
    let (strike, side) = (&attack.mode.strike, attack.sheet.side);
    let rating = attack.rating(Quality::Blast);
    if rating == 0 {
        return None;
    }
    let damage = field.stage.blast_damage(rating, attack.rolled.success);
    let hurts = |id: Id| {
        let sheet = field.sheet(id);
        field.stage.past_soak(
            strike,
            sheet,
            field.stage.scaled(strike, sheet, damage),
            field[id].soak,
            0,
        ) > 0
    };
    if attack.body != attack.target {
        return first_of!(field.bid(attack); hurts(attack.body) => Purchase::Quality(Quality::Blast));
    }
    let caught = field.caught_in_blast(attack);
    let more_of_the_group = field.stage.blast_hits(attack.members - 1) > 0;
    let foes = caught & field.standing(side.other());
    let foes = if attack.hit && !more_of_the_group { foes - Set::of(attack.target) } else { foes };
    let wanted =
        foes.into_iter().any(hurts) && !(caught & field.stage.sides[side]).into_iter().any(hurts);
    first_of!(field.bid(attack); wanted => Purchase::Quality(Quality::Blast))
}

/// The best of the weapon's other qualities and the attacker's talents.
#[inline(never)]
fn quality(field: &Field, attack: &Attack) -> Option<Purchase> {
    use Quality::*;
    let (foe, strike) = (&field[attack.body], &attack.mode.strike);
    let has = |quality| attack.rating(quality) > 0;
    let burns = |id: Id| field[id].burning == 0 && strike.damage + strike.pierce > field[id].soak;
    let closes = attack.mode.melee || field.sheet(attack.body).brawler;
    let floors = field.can_fall(attack.body) || (!foe.status.has(Status::PRONE) && closes);
    let foes = field.targets(attack.sheet);
    // A little strain is wasted on someone whom wounds will drop first.
    let stuns = || {
        !field.sheet(attack.body).tracks_strain()
            || 3 * i32::from(attack.rating(Stun)) > field.strain_left(attack.body)
    };
    let caught = || {
        let alight = if has(Flame) { attack.struck & foes } else { Set::EMPTY };
        alight
            .into_iter()
            .find_map(|id| first_of!(field.bid(attack); burns(id) => Purchase::Ignite(id)))
    };
    let talent = |(place, effect): (usize, &crate::plan::Effect)| {
        let wanted = match effect.gives(Gain::Sweep) {
            Some(_) => field[attack.target].engaged.meets(foes) || foe.alive > 1,
            None if effect.gives(Gain::Prone).is_some() => foes.has(attack.target) && floors,
            None => {
                effect.advantage.max(effect.triumph) > 0
                    && super::sets_off(field, attack.by, effect, Some(attack.target)).is_some()
            }
        };
        first_of!(field.bid(attack); wanted => Purchase::Talent(place))
    };
    first_of!(field.bid(attack);
        has(Knockdown) && field.can_fall(attack.body) => Purchase::Quality(Knockdown),
        has(Concussive) => Purchase::Quality(Concussive),
        has(Burn) && burns(attack.body) => Purchase::Quality(Burn),
        has(Stun) && stuns() => Purchase::Quality(Stun),
        attack.rating(Guided) > 1 => Purchase::Quality(Guided),
    )
    .or_else(caught)
    .or_else(|| attack.sheet.effects(When::Hitting).iter().enumerate().find_map(talent))
    .or_else(|| {
        first_of!(field.bid(attack);
            has(Ensnare) && foe.immobilised == 0 => Purchase::Quality(Ensnare),
            attack.rating(Disorient) > 1 && foe.disoriented == 0 => Purchase::Quality(Disorient),
            has(Knockdown) && floors => Purchase::Quality(Knockdown),
            has(Disorient) && foe.disoriented == 0 => Purchase::Quality(Disorient),
        )
    })
}

/// What an order to spend on `spend` comes to now.
#[inline(never)]
fn offer(field: &Field, attack: &Attack, spend: Spend) -> Option<Purchase> {
    let only = |purchase| if_allowed(field, attack, purchase);
    let any = |[first, second]: [Purchase; 2]| only(first).or_else(|| only(second));
    match spend {
        // These are settled as the hit lands.
        Spend::Critical | Spend::Disable | Spend::Destroy => None,
        Spend::Hits => extra_hit(field, attack),
        Spend::Blast => blast(field, attack),
        Spend::Qualities => quality(field, attack),
        Spend::Sunder => only(Purchase::Quality(Quality::Sunder)),
        Spend::Strain => only(Purchase::RecoverStrain),
        Spend::Boost => any([Purchase::Boost(attack.by), Purchase::BoostNextAlly]),
        Spend::Setback => only(Purchase::Setback),
        Spend::Upgrade => any([Purchase::Upgrade(attack.by), Purchase::Hinder]),
        Spend::Manoeuvre => any([Purchase::Helm, Purchase::Manoeuvre]),
        Spend::Defence => only(Purchase::Defend(attack.mode.melee)),
        Spend::Expose => any([Purchase::Expose, Purchase::Unsettle]),
        Spend::IgnoreEnvironment => only(Purchase::IgnoreEnvironment),
        Spend::Disarm => only(Purchase::Disarm),
    }
}

#[inline(never)]
fn if_allowed(field: &Field, attack: &Attack, purchase: Purchase) -> Option<Purchase> {
    first_of!(field.bid(attack); true => purchase)
}
