//! What to buy with Advantage and Triumph.

use super::worth::critical_worth;
use crate::field::{Attack, Field, Price, Purchase, Status};
use crate::model::Spend;
use crate::plan::{Id, Set, Strike};
use crate::rules::Quality;
use crate::rules::switches::MinionMultiCrit;
use crate::rules::talent::{Gain, When};

/// The first of `wishes` that `attack` can have.
#[inline]
fn first_of<const N: usize>(
    field: &Field,
    attack: &Attack,
    wishes: [(bool, Purchase); N],
) -> Option<Purchase> {
    wishes
        .into_iter()
        .find(|&(wanted, purchase)| wanted && field.bid(attack, purchase).is_some())
        .map(|(_, purchase)| purchase)
}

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
    first_of(
        field,
        attack,
        [
            (spend.contains(&Spend::Destroy), Purchase::Destroy),
            (spend.contains(&Spend::Disable), Purchase::Disable),
        ],
    )
}

/// The next thing to buy, once the first hit has been dealt with.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn purchase(field: &Field, attack: &Attack) -> Option<Purchase> {
    let sheet = attack.sheet;
    if attack.luck.tender(Price::Common(2)).is_some()
        || !sheet.orders.spend.is_empty()
        || attack.barrage > 0
    {
        if let Some(purchase) = costly(field, attack) {
            return Some(purchase);
        }
    }
    let sunders = attack.mode.strike.qualities.has(Quality::Sunder);
    let winded =
        field[attack.by].strain > 0 && field.strain_left(attack.by) <= sheet.strain_reserve + 2;
    first_of(
        field,
        attack,
        [
            (sunders, Purchase::Quality(Quality::Sunder)),
            (winded, Purchase::RecoverStrain),
            (true, Purchase::BoostNextAlly),
            (true, Purchase::RecoverStrain),
        ],
    )
}

/// What is worth two Advantage or more, or a Triumph.
#[inline(never)]
fn costly(field: &Field, attack: &Attack) -> Option<Purchase> {
    let (by, sheet, me) = (attack.by, attack.sheet, &field[attack.by]);
    let ordered = sheet.orders.spend.iter().find_map(|&spend| offer(field, attack, spend));
    let weapon = || {
        extra_hit(field, attack).or_else(|| blast(field, attack)).or_else(|| quality(field, attack))
    };
    ordered.or_else(weapon).or_else(|| {
        let apart = field.foes_engaged(by).is_empty();
        let uncovered = sheet.body == by
            && apart
            && !sheet.brawler
            && !me.status.has(Status::IN_COVER)
            && field.stage.environment.cover > 0;
        let defended = field[attack.body].defense[usize::from(attack.mode.melee)] >= 2;
        let allies_to_come = (field.standing(sheet.side) - field.board.acted_this_round).len() >= 2;
        first_of(
            field,
            attack,
            [
                (true, Purchase::Quality(Quality::Sunder)),
                (true, Purchase::Upgrade(by)),
                (true, Purchase::Hinder),
                (field.strain_left(by) <= 2, Purchase::RecoverStrain),
                (attack.mode.environment >= 2, Purchase::IgnoreEnvironment),
                (defended && allies_to_come, Purchase::Expose),
                (uncovered, Purchase::Manoeuvre),
                (true, Purchase::Boost(by)),
                (true, Purchase::Setback),
            ],
        )
    })
}

/// One more hit on the target, or with it down on someone else.
fn extra_hit(field: &Field, attack: &Attack) -> Option<Purchase> {
    let (target, foes) = (attack.target, field.targets(attack.sheet.side));
    let hurts = attack.wounds > 0;
    let same = [
        (true, Purchase::Barrage),
        (foes.has(target), Purchase::SecondWeapon),
        (foes.has(target) && hurts, Purchase::Hit(target)),
    ];
    first_of(field, attack, same).or_else(|| {
        let others = if attack.mode.style == crate::plan::Style::AutoFire && attack.hit {
            foes - Set::of(target)
        } else {
            Set::EMPTY
        };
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
    let caught = field.caught_in_blast(attack);
    let more_of_the_group = field.stage.blast_hits(attack.members - 1) > 0;
    let foes = caught & field.standing(side.other());
    let foes = if attack.hit && !more_of_the_group { foes - Set::of(attack.target) } else { foes };
    let wanted =
        foes.into_iter().any(hurts) && !(caught & field.stage.sides[side]).into_iter().any(hurts);
    first_of(field, attack, [(wanted, Purchase::Quality(Quality::Blast))])
}

/// The best of the weapon's other qualities and the attacker's talents.
fn quality(field: &Field, attack: &Attack) -> Option<Purchase> {
    let (foe, sheet) = (&field[attack.body], field.sheet(attack.body));
    let strike = &attack.mode.strike;
    let burns = |id: Id| field[id].burning == 0 && strike.damage + strike.pierce > field[id].soak;
    let floors = field.can_fall(attack.body)
        || (!foe.status.has(Status::PRONE) && (attack.mode.melee || sheet.brawler));
    let of = |wanted, quality| (wanted, Purchase::Quality(quality));
    let talents = attack.sheet.effects(When::Hitting).iter().enumerate();
    let mut talents = talents.filter(|(_, effect)| match effect.gives(Gain::Sweep) {
        Some(_) => {
            field[attack.target].engaged.meets(field.targets(attack.sheet.side)) || foe.alive > 1
        }
        None => {
            field.board.standing.has(attack.target)
                && (floors || effect.gives(Gain::Prone).is_none())
        }
    });
    let caught = (attack.struck & field.targets(attack.sheet.side))
        .such_that(|id| burns(id) && field.bid(attack, Purchase::Ignite(id)).is_some());
    first_of(
        field,
        attack,
        [
            of(field.can_fall(attack.body), Quality::Knockdown),
            of(true, Quality::Concussive),
            of(burns(attack.body), Quality::Burn),
            of(true, Quality::Stun),
            of(true, Quality::Guided),
        ],
    )
    .or(caught.first().map(Purchase::Ignite))
    .or_else(|| {
        talents.find_map(|(place, _)| first_of(field, attack, [(true, Purchase::Talent(place))]))
    })
    .or_else(|| {
        first_of(
            field,
            attack,
            [
                of(foe.immobilised == 0, Quality::Ensnare),
                of(
                    foe.disoriented == 0 && attack.rating(Quality::Disorient) > 1,
                    Quality::Disorient,
                ),
                of(floors, Quality::Knockdown),
                of(foe.disoriented == 0, Quality::Disorient),
            ],
        )
    })
}

/// What an order to spend on `spend` comes to now.
fn offer(field: &Field, attack: &Attack, spend: Spend) -> Option<Purchase> {
    let any = |purchases: [Purchase; 2]| {
        first_of(field, attack, purchases.map(|purchase| (true, purchase)))
    };
    let only = |purchase| first_of(field, attack, [(true, purchase)]);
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
