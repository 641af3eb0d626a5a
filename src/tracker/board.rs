//! How everyone in a tracked fight stands.

use serde::Serialize;

use super::Tracker;
use crate::dice::{Dice, Pool};
use crate::game::{Field, Id, NextTurn};
use crate::rules::minion::group_ranks;
use crate::rules::{Kind, Side};
use crate::story::{MemberTotals, conditions};

#[derive(Serialize)]
pub struct Board {
    pub round: u8,
    /// Light, then dark.
    pub destiny: [u8; 2],
    pub slots: Vec<SlotState>,
    pub members: Vec<Standing>,
}

#[derive(Serialize)]
pub struct SlotState {
    side: Side,
    is_past: bool,
    is_now: bool,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    side: Side,
    /// None for a vehicle.
    kind: Option<Kind>,
    aboard: Option<String>,
    /// Its fate is that of its squadron.
    flies_in_squadron: bool,
    #[serde(flatten)]
    totals: MemberTotals,
    size: u16,
    wound_threshold: u32,
    strain_threshold: Option<u16>,
    soak: i16,
    /// Ranged, then melee.
    defense: [u8; 2],
    has_acted: bool,
    /// From whoever is acting, if that is an enemy.
    range: Option<&'static str>,
    conditions: Vec<String>,
    /// The dice of a group's first weapon, with those who are left.
    #[serde(skip)]
    pub pool: Option<Pool>,
}

impl Tracker {
    pub fn board(&self) -> Board {
        let (field, actor) = (self.field(), self.prompt.as_ref().and_then(|it| it.actor));
        let board = &field.board;
        let ahead = |slot: usize| board.slots_ahead >> slot & 1 == 1;
        let now = match self.next().and_then(|next| next.continue_value()) {
            Some(NextTurn::Slot { slot, .. }) => Some(slot),
            _ => (0..field.slots.order.len()).rfind(|&slot| actor.is_some() && !ahead(slot)),
        };
        let slots = field.slots.order.iter().enumerate().map(|(at, slot)| SlotState {
            side: field.sheet(slot.owner()).side,
            is_past: now.is_some_and(|now| at < now),
            is_now: now == Some(at),
        });
        let members = self.totals.iter().enumerate();
        Board {
            round: board.round,
            destiny: board.destiny.0,
            slots: slots.collect(),
            members: members.map(|(id, &totals)| standing(&field, id, totals, actor)).collect(),
        }
    }
}

fn standing(field: &Field, id: Id, totals: MemberTotals, actor: Option<Id>) -> Standing {
    let (setup, member, one) = (field.setup, &field.setup.roster[id], field.stand_in(id));
    let is_here = totals.out.is_none() && !totals.awaited;
    let seen_from =
        actor.filter(|&it| is_here && field.sheet(it).side != member.side && field.is_present(one));
    let leading =
        setup.sheets.get(id).filter(|it| it.pooled && is_here).and_then(|it| it.modes.first());
    let pool = leading.map(|mode| {
        let ranks = mode.ranks(group_ranks(totals.members, &setup.rules));
        Dice::skill(field[id].characteristics[mode.characteristic as usize], ranks).pool()
    });
    Standing {
        name: member.name.clone(),
        side: member.side,
        kind: member.kind,
        aboard: member.aboard.map(|vehicle| setup.name(vehicle).into()),
        flies_in_squadron: member.aboard.is_some_and(|vehicle| setup.stats(vehicle).pooled),
        totals,
        size: member.size,
        wound_threshold: member.wound_threshold,
        strain_threshold: member.strain_threshold,
        soak: field.soak(id),
        defense: field.personal_defense(id),
        has_acted: member.kind.is_some() && field.board.acted_this_round.has(id),
        range: seen_from.map(|actor| field.band(actor, one).word(setup.scale)),
        conditions: conditions(field, id),
        pool,
    }
}
