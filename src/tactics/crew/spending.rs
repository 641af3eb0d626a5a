//! What a gunner buys against another vehicle, once it has all the hits that it can get.

use crate::field::{Attack, Field, Lasting, Purchase};
use crate::rules::Quality;

/// What is worth two Advantage or more, or a Triumph.
pub fn purchase(field: &Field, attack: &Attack) -> Option<Purchase> {
    let offer = |purchase| field.bid(attack, purchase).map(|_| purchase);
    let three = (attack.luck.common >= 3 || attack.luck.rare > 0).then(|| dearest(field, attack));
    three
        .flatten()
        .or_else(|| offer(Purchase::Boost(attack.by)))
        .or_else(|| offer(Purchase::Setback))
}

/// What takes three Advantage, or a Triumph.
#[inline(never)]
fn dearest(field: &Field, attack: &Attack) -> Option<Purchase> {
    let (by, foe) = (attack.by, field.sheet(attack.body));
    let blast = attack.rating(Quality::Blast).into();
    let bursts = field.stage.past_soak(&attack.mode.strike, foe, blast, field[attack.body].soak, 0);
    let aimed = field.company(attack.target).into_iter().any(|one| field[one].aims > 1);
    let rough = field.stage.environment.hazard.is_some_and(|setback| setback >= 2);
    let wishes = [
        // A near miss is sure, and a second pass is not.
        (2 * bursts > attack.mode.strike.damage.into(), Purchase::Quality(Quality::Blast)),
        (true, Purchase::Quality(Quality::Guided)),
        (bursts > 0, Purchase::Quality(Quality::Blast)),
        (true, Purchase::Upgrade(by)),
        (true, Purchase::Hinder),
        (aimed || field.is_under(attack.body, Lasting::OnTarget), Purchase::Unsettle),
        (
            rough && field.is_pilot(by) && field.gap(by, attack.target) > 0,
            Purchase::IgnoreEnvironment,
        ),
    ];
    let mut wanted = wishes.into_iter().filter(|&(wanted, _)| wanted).map(|(_, purchase)| purchase);
    wanted.find(|&purchase| field.bid(attack, purchase).is_some())
}
