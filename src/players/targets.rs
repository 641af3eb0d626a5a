//! Who takes a slot, and whom to go for.

use super::script::{Script, Scripts, script};
use super::view::View;
use super::worth::{FUTILE, threat};
use crate::game::{Id, Mode, Set, Style};
use crate::hint::{either, rarely};
use crate::model::Targeting;

/// Which of `waiting` takes the slot that `owner` rolled.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn fills_slot(field: View, owner: Id, waiting: Set) -> Id {
    let first = waiting.first().unwrap_or(owner);
    if field.briefing().typical.has(first) {
        either(waiting.has(owner), owner, first)
    } else if field.habits(first).orders.is_ruthless() {
        most_urgent(field, waiting).unwrap_or(first)
    } else {
        first
    }
}

/// Whoever would do most and is likeliest to be dropped before doing it.
#[inline(never)]
fn most_urgent(field: View, waiting: Set) -> Option<Id> {
    let foes = field.targets(field.sheet(waiting.first()?));
    let foe = foes.first()?;
    if waiting.len() == 1 {
        return waiting.first();
    }
    let marked = foes.into_iter().fold(Set::EMPTY, |marked, foe| marked | field[foe].target);
    waiting.best(|id| {
        let orders = &field.habits(id).orders;
        let ordered = orders.early.map_or(0.0, |early| if early { 100.0 } else { -100.0 });
        let left = if orders.strongest_first { 0 } else { field.wounds_left(field.sheet(id).body) };
        let urgency = if marked.has(id) && !orders.strongest_first { 1.5 } else { 1.0 };
        ordered + urgency * threat(field, id, foe) / (4 + left).max(1).pow(2) as f32
    })
}

/// Whom `id` goes for this turn. `tiebreak` is asked only if it comes down to chance.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn target(field: View, id: Id, tiebreak: impl FnOnce() -> u32) -> Option<Id> {
    let sheet = field.sheet(id);
    let foes = field.targets(sheet);
    if rarely(field.habits(id).particular || !field.board.fleeing.is_empty() || foes.is_empty()) {
        return by_orders(field, id, foes, tiebreak);
    }
    Some(by_habit(field, id, foes, tiebreak()))
}

/// The same for someone on foot, with what it would do about that target.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn target_and_script(
    field: View,
    id: Id,
    tiebreak: impl FnOnce() -> u32,
) -> Option<(Id, Script)> {
    if rarely(field.habits(id).weighs_targets) {
        return most_profitable_on_foot(field, id);
    }
    let target = target(field, id, tiebreak)?;
    Some((target, Scripts::of(field, id).against(target)))
}

/// Those of `foes` whom the rules and its orders leave `id` to choose among.
#[inline]
fn candidates(field: View, id: Id, foes: Set) -> Set {
    let foes = foes - field.barred(id);
    let choosy = !field.habits(id).orders.focus.is_empty() || !field.board.fleeing.is_empty();
    if choosy { shortlist(field, id, foes) } else { foes }
}

#[inline(never)]
fn by_orders(field: View, id: Id, foes: Set, tiebreak: impl FnOnce() -> u32) -> Option<Id> {
    let (orders, foes) = (&field.habits(id).orders, candidates(field, id, foes));
    match orders.target {
        _ if foes.is_empty() => None,
        None if orders.is_ruthless() => most_profitable(field, id, foes),
        None | Some(Targeting::Spread) => Some(by_habit(field, id, foes, tiebreak())),
        Some(rule) => by_rule(field, id, foes, rule, tiebreak()),
    }
}

/// A game master spreads the fire. A player keeps on at one enemy, and otherwise joins in on one
/// who is already hurt.
#[cfg_attr(not(debug_assertions), inline(always))]
fn by_habit(field: View, id: Id, foes: Set, tiebreak: u32) -> Id {
    let (at_hand, last, board) = (at_hand(field, id, foes), field[id].target, &field.board);
    let preferred = match field.habits(id).orders.target {
        Some(_) => foes - board.shot_at,
        None if at_hand.meets(last) => last,
        None => board.wounded,
    };
    at_hand.preferring(preferred).pick(tiebreak)
}

/// Those of `foes` that its orders name. Failing that, runners are let go unless they are the
/// objective, or are all that is left and within reach.
#[cold]
fn shortlist(field: View, id: Id, foes: Set) -> Set {
    let sheet = field.sheet(id);
    let mut named = field.habits(id).orders.focus.iter().map(|&named| named & foes);
    let staying = foes - (field.board.fleeing - field.setup.goal.drop);
    let others = if staying.is_empty() && sheet.body == id {
        foes & field.within(id, field.habits(id).reach)
    } else {
        foes.preferring(staying)
    };
    named.find(|named| !named.is_empty()).unwrap_or(others)
}

/// Those of `foes` that `id` can get at with the least trouble.
#[cfg_attr(not(debug_assertions), inline(always))]
fn at_hand(field: View, id: Id, foes: Set) -> Set {
    let engaged = field[id].engaged & foes;
    if !engaged.is_empty() {
        return engaged;
    }
    let near = foes & field.around(id, field.habits(id).search_gap);
    // Shooting into a friend's melee is a last resort.
    let near = near.preferring(foes - field.board.engaged.when(field.habits(id).shoots));
    match near {
        Set::EMPTY => field.nearest(id, foes),
        at_hand => at_hand,
    }
}

fn by_rule(field: View, id: Id, foes: Set, rule: Targeting, tiebreak: u32) -> Option<Id> {
    let left = |foe: Id| field.wounds_left(field.sheet(foe).body) as f32;
    let soak = |foe: Id| f32::from(field.soak(field.sheet(foe).body));
    let at_hand = at_hand(field, id, foes);
    match rule {
        Targeting::Spread | Targeting::Random => Some(at_hand.pick(tiebreak)),
        Targeting::Nearest => {
            Some(field.nearest(id, foes).preferring(field[id].engaged).pick(tiebreak))
        }
        Targeting::First => at_hand.first(),
        Targeting::Weakest => at_hand.best(|foe| -left(foe) - 2.0 * soak(foe)),
        Targeting::Toughest => at_hand.best(|foe| left(foe) + 2.0 * soak(foe)),
        Targeting::Deadliest => at_hand.best(|foe| threat(field, foe, id)),
    }
}

/// The worth of `id`'s turn if it goes for `foe`.
fn turn_worth(field: View, id: Id, foe: Id) -> f32 {
    if field.sheet(id).body == id {
        script(field, id, foe).turn_worth()
    } else {
        super::crew::guns::turn_worth(field, id, foe)
    }
}

/// The one of `foes` whose fall would spare `id`'s side the most harm for the effort.
#[inline(never)]
fn most_profitable(field: View, id: Id, foes: Set) -> Option<Id> {
    foes.best(|foe| profit(field, id, foe, turn_worth(field, id, foe)))
}

/// The same on foot. It hashes its own half of the question once, and keeps the script that won.
#[inline(never)]
fn most_profitable_on_foot(field: View, id: Id) -> Option<(Id, Script)> {
    let foes = candidates(field, id, field.targets(field.sheet(id)));
    let (scripts, is_only_one) = (Scripts::of(field, id), foes.len() == 1);
    let mut best: Option<(f32, Id, Script)> = None;
    for foe in foes {
        let script = scripts.against(foe);
        if is_only_one {
            return Some((foe, script));
        }
        let profit = profit(field, id, foe, script.turn_worth());
        if best.is_none_or(|(most, ..)| profit > most) {
            best = Some((profit, foe, script));
        }
    }
    best.map(|(_, foe, script)| (foe, script))
}

/// The harm that `id` spares its side with a turn of that `worth` against `foe`. The weights are those
/// that won most in play against itself: see docs/tactics.md.
#[cfg_attr(not(debug_assertions), inline(always))]
fn profit(field: View, id: Id, foe: Id, worth: f32) -> f32 {
    let (goal, orders) = (&field.setup.goal, &field.habits(id).orders);
    let body = field.sheet(foe).body;
    // Each minion of a squad is one more hit to land first.
    let squad = rarely(!field.setup.squads.is_empty()).then(|| field.squad_around(body)).flatten();
    let hits = squad.map_or(0.5, |it| 0.5 + f32::from(field.in_position(it)));
    let progress = worth / ((field.wounds_left(body) + 1) as f32 + hits * worth);
    // Anyone's fall is worth this much, whatever harm it does.
    let anyone = if orders.finishes { 20.0 } else { 0.75 };
    let unspent = if field.board.acted_this_round.has(foe) { 1.0 } else { 1.2 };
    // A group grows weaker before it falls.
    let thinned = if field.sheet(foe).pooled { 1.35 } else { 1.0 };
    // One who is tied up with a friend does less harm than it could.
    let pressing = match field.foes_engaged(foe) {
        Set::EMPTY => 1.0,
        engaged if engaged.has(id) => 1.65,
        _ => 0.6,
    };
    let plain = progress * ((anyone + threat(field, foe, id)) * unspent * thinned * pressing);
    let singled_out =
        [(goal.drop | goal.protect, 4.0), (orders.preferred, 1.7), (orders.hunted, 4.0)];
    singled_out.into_iter().fold(plain, |profit, (those, times)| {
        if rarely(those.has(foe)) { profit * times } else { profit }
    })
}

/// Someone whom `id` could attack this turn, to go for in place of a `target` that it would only walk to.
#[inline(never)]
pub fn nearer(field: View, id: Id, target: Id) -> Option<Id> {
    let foes = (field.targets(field.sheet(id)) - field.barred(id)) - field.board.fleeing;
    let nearest =
        field.nearest(id, foes).first().filter(|_| field.habits(id).orders.is_casual())?;
    (field.gap(id, nearest) < field.gap(id, target) && script(field, id, nearest).attacks())
        .then_some(nearest)
}

/// Someone whom `id` could hurt, to go for in place of one whom it cannot.
#[cold]
pub fn softest(field: View, id: Id) -> Option<Id> {
    let orders = &field.habits(id).orders;
    if !(orders.focus.is_empty() && matches!(orders.target, None | Some(Targeting::Spread))) {
        return None;
    }
    let best =
        (field.targets(field.sheet(id)) - field.barred(id)).best(|foe| turn_worth(field, id, foe));
    best.filter(|&foe| turn_worth(field, id, foe) >= 2.0 * FUTILE)
}

/// The attack that `id` makes when it is given one out of turn, with what it has in hand.
pub fn free_attack<'p>(
    field: View<'p>,
    id: Id,
    tiebreak: impl FnOnce() -> u32,
) -> Option<(Id, &'p Mode)> {
    let target = target(field, id, tiebreak)?;
    let in_hand = |mode: &&Mode| mode.style == Style::Plain && mode.hands & !field[id].held == 0;
    let usable = |mode: &&Mode| field.is_ready(id, mode) && field.reaches(id, target, mode);
    Some((target, field.sheet(id).modes.iter().filter(in_hand).find(usable)?))
}
