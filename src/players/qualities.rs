//! What only an attack's weapon, its talents or its orders offer for Advantage and Triumph.

use enumset::{EnumSet, enum_set};

use super::view::View;
use crate::game::{Attack, Effect, Id, Purchase, Set, Style};
use crate::hint::rarely;
use crate::model::Spend;
use crate::rules::talent::{AttackGain, Impact, When};
use crate::rules::{Quality, Status};

/// The qualities that do something to a target, or send a missile round again.
const AFFLICTING: EnumSet<Quality> = {
    use Quality::*;
    enum_set!(Burn | Concussive | Disorient | Ensnare | Guided | Knockdown | Stun)
};

/// What it is ordered to buy, and what only its weapon or its talents offer.
#[inline(never)]
pub fn special(field: View, attack: &Attack) -> Option<Purchase> {
    let (qualities, plenty) =
        (&attack.mode.strike.qualities, attack.unspent.covers(attack.mode.strike.least_price()));
    let sunders = qualities.has(Quality::Sunder)
        && (attack.hit || field.setup.ruleset == crate::rules::Ruleset::Genesys);
    let talented = !attack.sheet.effects(When::Hitting).is_empty();
    let ordered =
        field.habits(attack.by).orders.spend.iter().find_map(|&spend| offer(field, attack, spend));
    let fall = || field.can_fall(attack.body) && field.targets(attack.sheet).has(attack.body);
    let again = fall()
        .then(|| over_the_ledge(field, attack))
        .flatten()
        .or_else(|| extra_hit(field, attack));
    if rarely(!field.setup.squads.is_empty())
        && let Some(purchase) = ordered.or(again).or_else(|| super::squads::purchase(field, attack))
    {
        return Some(purchase);
    }
    if attack.body != attack.target && attack.mode.strike.mounted && !talented {
        return ordered.or(again).or_else(|| super::crew::spending::purchase(field, attack));
    }
    let afflicts = plenty && (qualities.any(AFFLICTING) || attack.has_second_hit());
    ordered
        .or(again)
        .or_else(
            || if plenty && qualities.has(Quality::Blast) { blast(field, attack) } else { None },
        )
        .or_else(|| if afflicts || talented { quality(field, attack) } else { None })
        .or_else(|| first_of!(field.purchase_cost(attack); sunders => Purchase::Quality(Quality::Sunder)))
}

#[inline]
pub fn may_hit_again(attack: &Attack) -> bool {
    let several = matches!(attack.mode.style, Style::AutoFire | Style::TwoWeapons);
    attack.hit && (several || attack.barrage > 1 || attack.rating(Quality::Linked) > 0)
}

/// One more hit on the target, or with it down on someone else.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn extra_hit(field: View, attack: &Attack) -> Option<Purchase> {
    if !may_hit_again(attack) {
        return None;
    }
    let (target, up) = (attack.target, field.targets(attack.sheet).has(attack.target));
    first_of!(field.purchase_cost(attack);
        attack.barrage > 1 => Purchase::Barrage,
        up && attack.mode.second.is_some() => Purchase::SecondWeapon,
        up && (attack.wounds > 0 || attack.was_passed_on()) && attack.unspent.covers(attack.mode.strike.least_price()) => Purchase::Hit(target),
    )
    .or_else(|| (attack.mode.style == Style::AutoFire).then(|| walk_fire(field, attack)).flatten())
}

/// Auto-fire at someone besides the target.
#[inline(never)]
fn walk_fire(field: View, attack: &Attack) -> Option<Purchase> {
    let others = (field.targets(attack.sheet) - Set::of(attack.target))
        .when(attack.unspent.covers(attack.mode.strike.least_price()));
    let named = others.such_that(|foe| field.purchase_cost(attack, Purchase::Hit(foe)).is_some());
    named.preferring(attack.struck).preferring(field.board.wounded).first().map(Purchase::Hit)
}

/// Blast, if it would hurt an enemy and no friend.
#[inline(never)]
pub fn blast(field: View, attack: &Attack) -> Option<Purchase> {
    let (strike, side) = (&attack.mode.strike, attack.sheet.side);
    let rating = attack.rating(Quality::Blast);
    if rating == 0 {
        return None;
    }
    let damage = field.setup.blast_damage(rating, attack.rolled.success);
    let hurts = |id: Id| {
        let sheet = field.stats(id);
        field.setup.past_soak(
            strike,
            sheet,
            field.setup.scaled(strike, sheet, damage),
            field.soak(id),
            0,
        ) > 0
    };
    if attack.body != attack.target {
        return first_of!(field.purchase_cost(attack); hurts(attack.body) => Purchase::Quality(Quality::Blast));
    }
    let caught = field.caught_in_blast(attack);
    let more_of_the_group = field.setup.blast_hits(attack.members - 1) > 0;
    let foes = caught & field.standing(side.other());
    let foes = if attack.hit && !more_of_the_group { foes - Set::of(attack.target) } else { foes };
    let wanted =
        foes.into_iter().any(hurts) && !(caught & field.setup.sides[side]).into_iter().any(hurts);
    first_of!(field.purchase_cost(attack); wanted => Purchase::Quality(Quality::Blast))
}

/// A way to knock the target down where there is a drop, which beats any critical injury.
pub fn over_the_ledge(field: View, attack: &Attack) -> Option<Purchase> {
    let mut talents = attack.sheet.effects(When::Hitting).iter();
    let trip = talents.position(|effect| effect.gives(Impact::Prone).is_some());
    first_of!(field.purchase_cost(attack);
        true => Purchase::Quality(Quality::Knockdown),
        trip.is_some() => Purchase::Talent(trip.unwrap_or(0)),
    )
}

/// The best of the weapon's other qualities and the attacker's talents.
#[inline(never)]
fn quality(field: View, attack: &Attack) -> Option<Purchase> {
    use Quality::*;
    let (foe, strike) = (&field[attack.target], &attack.mode.strike);
    let has = |quality| attack.rating(quality) > 0;
    let burns = |id: Id| field[id].burning == 0 && strike.damage + strike.pierce > field[id].soak;
    let closes =
        attack.mode.melee || (attack.body == attack.target && field.habits(attack.target).brawler);
    let floors = !foe.status.contains(Status::Prone) && closes;
    let foes = field.targets(attack.sheet);
    // A little strain is wasted on someone whom wounds will drop first.
    let stuns = || {
        !field.stats(attack.body).tracks_strain()
            || 3 * i32::from(attack.rating(Stun)) > field.any_strain_left(attack.body)
    };
    let caught = || {
        let alight = if has(Flame) { attack.struck & foes } else { Set::EMPTY };
        alight.into_iter().find_map(
            |id| first_of!(field.purchase_cost(attack); burns(id) => Purchase::Ignite(id)),
        )
    };
    let talent = |(place, effect): (usize, &Effect)| {
        let wanted = match effect.gives(AttackGain::Sweep) {
            Some(_) => field[attack.target].engaged.meets(foes) || field.members(attack.body) > 1,
            None if effect.gives(Impact::Prone).is_some() => foes.has(attack.target) && floors,
            None => {
                effect.advantage.max(effect.triumph) > 0
                    && super::talent_steps::when_triggered(
                        field,
                        attack.by,
                        effect,
                        Some(attack.target),
                    )
                    .is_some()
            }
        };
        first_of!(field.purchase_cost(attack); wanted => Purchase::Talent(place))
    };
    first_of!(field.purchase_cost(attack);

        has(Concussive) => Purchase::Quality(Concussive),
        has(Burn) && burns(attack.target) => Purchase::Quality(Burn),
        has(Stun) && stuns() => Purchase::Quality(Stun),
        attack.rating(Guided) > 1 => Purchase::Quality(Guided),
    )
    .or_else(caught)
    .or_else(|| attack.sheet.effects(When::Hitting).iter().enumerate().find_map(talent))
    .or_else(|| {
        first_of!(field.purchase_cost(attack);
            has(Ensnare) && foe.immobilised == 0 => Purchase::Quality(Ensnare),
            attack.rating(Disorient) > 1 && foe.disoriented == 0 => Purchase::Quality(Disorient),
            has(Knockdown) && floors => Purchase::Quality(Knockdown),
            has(Disorient) && foe.disoriented == 0 => Purchase::Quality(Disorient),
        )
    })
}

/// What an order to spend on `spend` comes to now.
#[inline(never)]
pub fn offer(field: View, attack: &Attack, spend: Spend) -> Option<Purchase> {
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
        Spend::Manoeuvre => any([Purchase::PilotManoeuvre, Purchase::Manoeuvre]),
        Spend::Defence => only(Purchase::Defend(attack.mode.melee)),
        Spend::Expose => any([Purchase::Expose, Purchase::Unsettle]),
        Spend::IgnoreEnvironment => only(Purchase::IgnoreEnvironment),
        Spend::Disarm => only(Purchase::Disarm),
    }
}

#[inline(never)]
fn if_allowed(field: View, attack: &Attack, purchase: Purchase) -> Option<Purchase> {
    first_of!(field.purchase_cost(attack); true => purchase)
}
