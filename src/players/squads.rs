//! Leading a squad, and fighting one.

use super::intent::Intent;
use super::view::View;
use super::worth::Question;
use crate::dice::outlook::Outlook;
use crate::game::{
    Attack, Blow, Harm, Id, Manoeuvre, Mishap, Purchase, SquadMishap, SquadPurchase,
};
use crate::model::squad::Squad;
use crate::rules::{Formation, RangeBand, Skill};

/// The least chance for which a manoeuvre goes on a formation, and not on aiming.
const WORTH_ORDERING: f32 = 0.4;

/// Minions are kept for the hits that matter: the fewer of them, and the more that the leader can
/// still take, the harder a hit has to be.
pub fn passes_hit(field: View, leader: Id, blow: Blow) -> bool {
    let body = field.sheet(leader).body;
    let minions = field.squad_led_by(leader).map_or(0, |squad| field.in_position(squad));
    let left = match blow.harm {
        Harm::Wounds => field.wounds_left(body),
        Harm::Strain | Harm::Ion => field.any_strain_left(body),
    };
    blow.amount > 0 && (blow.could_crit || blow.amount * (i32::from(minions) + 2) > left)
}

/// The formation that `squad` lacks: its own, or else for defence when it is outnumbered.
fn wanted_formation(field: View, squad: Squad) -> Option<Formation> {
    let is_outnumbered = field.targets(field.sheet(squad.leader)).len() > 1;
    let usual = match (squad.flies, is_outnumbered) {
        (false, false) => Formation::Close,
        (false, true) => Formation::DugIn,
        (true, false) => Formation::Attack,
        (true, true) => Formation::Screen,
    };
    field[squad.leader].squad.formation.is_none().then(|| squad.formation.unwrap_or(usual))
}

/// What `id` does for its squad with a free manoeuvre that its attack does not need.
#[cold]
pub fn order(field: View, id: Id) -> Option<Intent> {
    if field.board.turn.free == 0 || field[id].aims > 0 {
        return None;
    }
    let Some(squad) = field.squad_led_by(id) else {
        return field.can_form_squad(id).then_some(Intent::Manoeuvre(Manoeuvre::FormSquad));
    };
    let formation = wanted_formation(field, squad)?;
    let dice = field.skill_dice(id, Skill::Leadership) + field.formation_dice(squad, formation);
    let chance = field.briefing().memo.number([Question::Formation as u64, dice.bits()], || {
        Outlook::of(dice.pool()).over_successes(|successes| f32::from(successes > 0))
    });
    (chance >= WORTH_ORDERING).then_some(Intent::Manoeuvre(Manoeuvre::Formation(formation)))
}

/// What an attack by a leader, or on one, buys.
#[cold]
pub fn purchase(field: View, attack: &Attack) -> Option<Purchase> {
    let own = field.squad_led_by(attack.by);
    let reaches = |squad: Squad| {
        let mut modes = field.sheet(squad.minions).modes.iter();
        field.board.targetable.has(attack.target)
            && modes.any(|mode| {
                mode.reach >= attack.band && (!mode.melee || attack.band == RangeBand::Engaged)
            })
    };
    let formation = own.and_then(|squad| wanted_formation(field, squad));
    // Drawing one off helps only if it leaves the leader bare before they rejoin.
    let is_the_last = field.squad_around(attack.body).is_some_and(|it| field.in_position(it) == 1);
    let has_friends_to_act =
        !(field.friends(attack.sheet) - field.board.acted_this_round).is_empty();
    first_of!(field.purchase_cost(attack);
        own.is_some_and(reaches) => Purchase::Squad(SquadPurchase::Attack),
        true => Purchase::Squad(SquadPurchase::Remove),
        is_the_last && has_friends_to_act => Purchase::Squad(SquadPurchase::Separate),
        formation.is_some() => Purchase::Squad(SquadPurchase::Formation(formation.unwrap_or(Formation::Close))),
    )
}

/// What the other side makes of a leader's Threat and Despair.
#[cold]
pub fn mishap(field: View, attack: &Attack) -> Option<Mishap> {
    let is_the_last = field.in_position(field.squad_led_by(attack.by)?) == 1;
    first_of!(field.mishap_cost(attack);
        true => Mishap::Squad(SquadMishap::Ends),
        true => Mishap::Squad(SquadMishap::Collision),
        true => Mishap::Squad(SquadMishap::FormationBreaks),
        is_the_last => Mishap::Squad(SquadMishap::Separated),
        true => Mishap::Squad(SquadMishap::LeaderExposed),
    )
}
