//! Who takes a slot, and whom to go for.

use super::script;
use super::worth::threat;
use crate::field::Field;
use crate::model::Targeting;
use crate::plan::{Id, Mode, Set, Style};
use crate::rules::Scale;

/// An attack worth less than this is not going to hurt.
pub const FUTILE: f32 = 0.4;

/// Which of `waiting` takes the slot that `owner` rolled.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn fills_slot(field: &Field, owner: Id, waiting: Set) -> Id {
    let first = waiting.first().unwrap_or(owner);
    let orders = &field.sheet(first).orders;
    if orders.is_ruthless() {
        most_urgent(field, waiting).unwrap_or(first)
    } else {
        std::hint::select_unpredictable(waiting.has(owner) && !orders.is_basic(), owner, first)
    }
}

/// Whoever would do most and is likeliest to be dropped before doing it.
fn most_urgent(field: &Field, waiting: Set) -> Option<Id> {
    let foe = field.targets(field.sheet(waiting.first()?).side).first()?;
    waiting.best(|id| {
        threat(field.stage, id, field[id].ranks, foe)
            / (4 + field.wounds_left(field.sheet(id).body)).max(1) as f32
    })
}

/// Whom `id` goes for this turn. `whim` is asked only if it comes down to chance.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn target(field: &Field, id: Id, whim: impl FnOnce() -> u32) -> Option<Id> {
    let sheet = field.sheet(id);
    let (orders, foes) = (&sheet.orders, field.targets(sheet.side));
    let choosy = !orders.focus.is_empty() || !field.board.fleeing.is_empty();
    let foes = if choosy { shortlist(field, id, foes) } else { foes };
    if foes.is_empty() {
        return None;
    }
    match orders.target {
        Some(Targeting::Spread) => {
            Some(at_hand(field, id, foes).preferring(foes - field.board.shot_at).pick(whim()))
        }
        None if !orders.is_ruthless() => {
            // A player keeps on at one enemy, and otherwise joins in on one who is already hurt.
            let (at_hand, last) = (at_hand(field, id, foes), Id::from(field[id].target));
            let keeps_on = last < field.stage.people && at_hand.has(last);
            Some(if keeps_on { last } else { at_hand.preferring(field.board.wounded).pick(whim()) })
        }
        None => most_profitable(field, id, foes),
        Some(rule) => by_rule(field, id, foes, rule, whim()),
    }
}

/// Those of `foes` that its orders name. Failing that, runners are let go unless they are the
/// objective, or are all that is left and within reach.
#[cold]
fn shortlist(field: &Field, id: Id, foes: Set) -> Set {
    let sheet = field.sheet(id);
    let mut named = sheet.orders.focus.iter().map(|&named| named & foes);
    let staying = foes - (field.board.fleeing - field.stage.goal.drop);
    let others = if staying.is_empty() && sheet.body == id {
        foes & field.within(id, sheet.reach)
    } else {
        foes.preferring(staying)
    };
    named.find(|named| !named.is_empty()).unwrap_or(others)
}

/// Those of `foes` that `id` can get at with the least trouble.
#[cfg_attr(not(debug_assertions), inline(always))]
fn at_hand(field: &Field, id: Id, foes: Set) -> Set {
    let sheet = field.sheet(id);
    if field[id].engaged.meets(foes) {
        return field[id].engaged & foes;
    }
    let reach =
        if sheet.body == id { field.within(id, sheet.reach) } else { guns_reach(field, id) };
    if sheet.brawler || !reach.meets(foes) {
        return field.nearest(id, foes);
    }
    // Shooting into a friend's melee is a last resort.
    (foes & reach).preferring(foes - field.board.tangled)
}

fn guns_reach(field: &Field, id: Id) -> Set {
    let gap = if field.stage.scale == Scale::Planetary {
        field.sheet(id).reach as u8
    } else {
        u8::MAX / 2
    };
    field.around(id, gap)
}

fn by_rule(field: &Field, id: Id, foes: Set, rule: Targeting, whim: u32) -> Option<Id> {
    let left = |foe: Id| field.wounds_left(field.sheet(foe).body) as f32;
    let soak = |foe: Id| f32::from(field[field.sheet(foe).body].soak);
    let at_hand = at_hand(field, id, foes);
    match rule {
        Targeting::Spread | Targeting::Random => Some(at_hand.pick(whim)),
        Targeting::Nearest => {
            Some(field.nearest(id, foes).preferring(field[id].engaged).pick(whim))
        }
        Targeting::First => at_hand.first(),
        Targeting::Weakest => at_hand.best(|foe| -left(foe) - 2.0 * soak(foe)),
        Targeting::Toughest => at_hand.best(|foe| left(foe) + 2.0 * soak(foe)),
        Targeting::Deadliest => at_hand.best(|foe| threat(field.stage, foe, field[foe].ranks, id)),
    }
}

/// The worth of `id`'s turn if it goes for `foe`.
fn turn_worth(field: &Field, id: Id, foe: Id) -> f32 {
    if field.sheet(id).body == id {
        script(field, id, foe).worth
    } else {
        super::crew::turn_worth(field, id, foe)
    }
}

/// The enemy whose fall would spare its side the most harm for the effort.
#[inline(never)]
fn most_profitable(field: &Field, id: Id, foes: Set) -> Option<Id> {
    let goal = &field.stage.goal;
    foes.best(|foe| {
        let body = field.sheet(foe).body;
        let (worth, left) = (
            turn_worth(field, id, foe),
            field.wounds_left(body).min(field.strain_left(body) * 5 / 4 + 1),
        );
        let progress = worth / ((left + 1) as f32 + 0.5 * worth);
        let unspent = if field.board.acted_this_round.has(foe) { 1.0 } else { 1.2 };
        let decisive = if (goal.drop | goal.protect).has(foe) { 4.0 } else { 1.0 };
        progress * (1.0 + threat(field.stage, foe, field[foe].ranks, id)) * unspent * decisive
    })
}

impl super::Script {
    /// Someone else to go for, if this script's attack is not going to hurt and another's would.
    #[inline]
    pub fn better_target(&self, field: &Field, id: Id) -> Option<Id> {
        let orders = &field.sheet(id).orders;
        let free_to_choose =
            || orders.focus.is_empty() && matches!(orders.target, None | Some(Targeting::Spread));
        (self.worth < FUTILE && self.attacks && free_to_choose())
            .then(|| softest(field, id))
            .flatten()
    }
}

#[cold]
fn softest(field: &Field, id: Id) -> Option<Id> {
    let best = field.targets(field.sheet(id).side).best(|foe| turn_worth(field, id, foe));
    best.filter(|&foe| turn_worth(field, id, foe) >= 2.0 * FUTILE)
}

/// The attack that `id` makes when it is given one out of turn, with what it has in hand.
pub fn snap_shot<'p>(
    field: &Field<'p>,
    id: Id,
    whim: impl FnOnce() -> u32,
) -> Option<(Id, &'p Mode)> {
    let target = target(field, id, whim)?;
    let in_hand = |mode: &&Mode| mode.style == Style::Plain && mode.hands & !field[id].held == 0;
    let usable = |mode: &&Mode| field.is_ready(id, mode) && field.reaches(id, target, mode);
    Some((target, field.sheet(id).modes.iter().filter(in_hand).find(usable)?))
}
