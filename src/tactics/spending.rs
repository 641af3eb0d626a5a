//! What to buy with Advantage and Triumph.

use super::worth::{critical_worth, threat};
use crate::field::{Attack, Field, Price, Purchase, Status};
use crate::model::Spend;
use crate::plan::{Id, Qualities, Set, Strike, Style};
use crate::rules::Quality;
use crate::rules::switches::MinionMultiCrit;
use crate::rules::talent::{Gain, When};

/// The first of the `wanted => purchase` wishes that the attack can have.
macro_rules! first_of {
    ($field:expr, $attack:expr; $($wanted:expr => $purchase:expr),+ $(,)?) => {
        $(if $wanted && $field.bid($attack, $purchase).is_some() { Some($purchase) } else)+ { None }
    };
}

/// The qualities that do something to a target, or send a missile round again.
const AFFLICTING: u64 = {
    use Quality::*;
    Qualities::mask([Burn, Concussive, Disorient, Ensnare, Guided, Knockdown, Stun])
};

/// How many times to pay `strike`'s critical rating on a hit that does `wounds` to `victim`.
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
    // What is wanted more is paid for first, on paper.
    let mut rest = *attack;
    rest.wounds = rest.wounds.max(wounds);
    let critical = critical_worth(field.stage, strike, sheet, attack.edge[Gain::Critical]);
    let hits_first = wounds as f32 * f32::from(strike.crit.max(2)) > 2.0 * critical;
    let blast_first = sheet.pooled && field[victim].alive > 2;
    let habits = [(hits_first, Spend::Hits), (blast_first, Spend::Blast)]
        .into_iter()
        .filter(|&(first, _)| first)
        .map(|(_, spend)| spend);
    let ordered = orders.spend.iter().copied().take_while(|&spend| spend != Spend::Critical);
    for spend in ordered.chain(habits.filter(|_| !orders.spend.contains(&Spend::Critical))) {
        let mut recoverable = field[attack.by].strain;
        while let Some((purchase, paid)) =
            offer(field, &rest, spend).and_then(|p| Some((p, field.bid(&rest, p)?)))
        {
            rest.note(purchase, paid);
            recoverable -= i32::from(purchase == Purchase::RecoverStrain);
            if purchase == Purchase::RecoverStrain && recoverable == 0 {
                break;
            }
        }
    }
    rest.luck.times(strike.crit).min(most)
}

/// What to buy in place of the first hit's damage; only ever on orders.
pub fn instead_of_damage(field: &Field, attack: &Attack) -> Option<Purchase> {
    let spend = &attack.sheet.orders.spend;
    first_of!(field, attack;
        spend.contains(&Spend::Destroy) => Purchase::Destroy,
        spend.contains(&Spend::Disable) => Purchase::Disable,
    )
}

/// The next thing to buy, once the first hit has been dealt with.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn purchase(field: &Field, attack: &Attack) -> Option<Purchase> {
    let (by, sheet, luck) = (attack.by, attack.sheet, attack.luck);
    let plenty = luck.tender(Price::Common(2)).is_some();
    if (attack.mode.tempting || !sheet.orders.spend.is_empty() || attack.edge.unusual)
        && let Some(purchase) = special(field, attack, plenty)
    {
        return Some(purchase);
    }
    if let Some(purchase) = plenty.then(|| costly(field, attack)).flatten() {
        return Some(purchase);
    }
    let strained = field[by].strain > 0 && sheet.body == by;
    let winded = strained && field.strain_left(by) <= sheet.strain_reserve + 2;
    let passed = attack.has(Purchase::BoostNextAlly);
    // The fight turns down what the rules do not allow, such as passing a second die.
    Some(if winded || (passed && strained) {
        Purchase::RecoverStrain
    } else {
        Purchase::BoostNextAlly
    })
}

/// What it is ordered to buy, and what only its weapon or its talents offer.
#[inline(never)]
fn special(field: &Field, attack: &Attack, plenty: bool) -> Option<Purchase> {
    let qualities = &attack.mode.strike.qualities;
    let sunders = qualities.has(Quality::Sunder)
        && (attack.hit || field.stage.ruleset == crate::rules::Ruleset::Genesys);
    let talented = !attack.sheet.effects(When::Hitting).is_empty();
    let ordered = attack.sheet.orders.spend.iter().find_map(|&spend| offer(field, attack, spend));
    if attack.body != attack.target && attack.mode.strike.mounted && !talented {
        return ordered
            .or_else(|| extra_hit(field, attack))
            .or_else(|| super::crew::purchase(field, attack));
    }
    let afflicts = plenty && (qualities.any(AFFLICTING) || attack.has_second_hit());
    ordered
        .or_else(|| if plenty || attack.barrage > 0 { extra_hit(field, attack) } else { None })
        .or_else(
            || if plenty && qualities.has(Quality::Blast) { blast(field, attack) } else { None },
        )
        .or_else(|| if afflicts || talented { quality(field, attack) } else { None })
        .or_else(|| first_of!(field, attack; sunders => Purchase::Quality(Quality::Sunder)))
}

/// What is worth two Advantage or more, or a Triumph.
#[inline(never)]
fn costly(field: &Field, attack: &Attack) -> Option<Purchase> {
    let (by, sheet, luck) = (attack.by, attack.sheet, attack.luck);
    let uncovered = || {
        !sheet.brawler
            && !field[by].status.has(Status::IN_COVER)
            && field.stage.environment.cover > 0
            && sheet.body == by
            && field.foes_engaged(by).is_empty()
    };
    let defended = field[attack.body].defense[usize::from(attack.mode.melee)] >= 2;
    let allies_to_come = || (field.standing(sheet.side) - field.board.acted_this_round).len() >= 2;
    first_of!(field, attack;
        luck.rare > 0 => Purchase::Upgrade(best_placed(field, attack)),
        luck.rare > 0 => Purchase::Hinder,
        field[by].strain > 0 && field.strain_left(by) <= 2 => Purchase::RecoverStrain,
        attack.mode.environment >= 2 => Purchase::IgnoreEnvironment,
        defended && allies_to_come() => Purchase::Expose,
        uncovered() => Purchase::Manoeuvre,
    )
    .or_else(|| match attack.has(Purchase::Boost(by)) {
        false => Some(Purchase::Boost(best_placed(field, attack))),
        true => first_of!(field, attack; true => Purchase::Setback),
    })
}

/// Who gets a die for its next check: the attacker, unless its weapon barely gets past the soak.
#[inline]
fn best_placed(field: &Field, attack: &Attack) -> Id {
    if attack.can_hurt(field) {
        return attack.by;
    }
    let harm = |ally| threat(field.stage, ally, field[ally].ranks, attack.target);
    field.standing(attack.sheet.side).best(harm).unwrap_or(attack.by)
}

#[inline]
fn may_hit_again(attack: &Attack) -> bool {
    let several = matches!(attack.mode.style, Style::AutoFire | Style::TwoWeapons);
    attack.hit && (several || attack.barrage > 1 || attack.rating(Quality::Linked) > 0)
}

/// One more hit on the target, or with it down on someone else.
fn extra_hit(field: &Field, attack: &Attack) -> Option<Purchase> {
    if !may_hit_again(attack) {
        return None;
    }
    let (target, foes) = (attack.target, field.targets(attack.sheet.side));
    first_of!(field, attack;
        attack.barrage > 1 => Purchase::Barrage,
        attack.mode.second.is_some() && foes.has(target) => Purchase::SecondWeapon,
        foes.has(target) && attack.wounds > 0 => Purchase::Hit(target),
    )
    .or_else(|| {
        let others =
            if attack.mode.style == Style::AutoFire { foes - Set::of(target) } else { Set::EMPTY };
        let named = others.such_that(|foe| field.bid(attack, Purchase::Hit(foe)).is_some());
        named.preferring(attack.struck).preferring(field.board.wounded).first().map(Purchase::Hit)
    })
}

/// Blast, if it would hurt an enemy and no friend.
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
        return first_of!(field, attack; hurts(attack.body) => Purchase::Quality(Quality::Blast));
    }
    let caught = field.caught_in_blast(attack);
    let more_of_the_group = field.stage.blast_hits(attack.members - 1) > 0;
    let foes = caught & field.standing(side.other());
    let foes = if attack.hit && !more_of_the_group { foes - Set::of(attack.target) } else { foes };
    let wanted =
        foes.into_iter().any(hurts) && !(caught & field.stage.sides[side]).into_iter().any(hurts);
    first_of!(field, attack; wanted => Purchase::Quality(Quality::Blast))
}

/// The best of the weapon's other qualities and the attacker's talents.
fn quality(field: &Field, attack: &Attack) -> Option<Purchase> {
    use Quality::*;
    let (foe, strike) = (&field[attack.body], &attack.mode.strike);
    let has = |quality| attack.rating(quality) > 0;
    let burns = |id: Id| field[id].burning == 0 && strike.damage + strike.pierce > field[id].soak;
    let closes = attack.mode.melee || field.sheet(attack.body).brawler;
    let floors = field.can_fall(attack.body) || (!foe.status.has(Status::PRONE) && closes);
    let foes = field.targets(attack.sheet.side);
    // A little strain is wasted on someone whom wounds will drop first.
    let stuns = || {
        field.sheet(attack.body).strain_threshold.is_none()
            || 3 * i32::from(attack.rating(Stun)) > field.strain_left(attack.body)
    };
    let caught = || {
        let alight = if has(Flame) { attack.struck & foes } else { Set::EMPTY };
        alight
            .into_iter()
            .find_map(|id| first_of!(field, attack; burns(id) => Purchase::Ignite(id)))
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
        first_of!(field, attack; wanted => Purchase::Talent(place))
    };
    first_of!(field, attack;
        has(Knockdown) && field.can_fall(attack.body) => Purchase::Quality(Knockdown),
        has(Concussive) => Purchase::Quality(Concussive),
        has(Burn) && burns(attack.body) => Purchase::Quality(Burn),
        has(Stun) && stuns() => Purchase::Quality(Stun),
        attack.rating(Guided) > 1 => Purchase::Quality(Guided),
    )
    .or_else(caught)
    .or_else(|| attack.sheet.effects(When::Hitting).iter().enumerate().find_map(talent))
    .or_else(|| {
        first_of!(field, attack;
            has(Ensnare) && foe.immobilised == 0 => Purchase::Quality(Ensnare),
            attack.rating(Disorient) > 1 && foe.disoriented == 0 => Purchase::Quality(Disorient),
            has(Knockdown) && floors => Purchase::Quality(Knockdown),
            has(Disorient) && foe.disoriented == 0 => Purchase::Quality(Disorient),
        )
    })
}

/// What an order to spend on `spend` comes to now.
fn offer(field: &Field, attack: &Attack, spend: Spend) -> Option<Purchase> {
    let only = |purchase| first_of!(field, attack; true => purchase);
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
