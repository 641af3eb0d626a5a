//! What a talent's mark is worth: what the tables that ask for it will give while it lasts.

use super::dice_worth::plain_worth;
use super::gifts::{self, DIE_SHARE, an_attack, incoming, rounds};
use super::view::View;
use crate::dice::outlook::Outlook;
use crate::game::{Effect, Id, Set, Usage};
use crate::rules::Skill;
use crate::rules::talent::{Count, Fact, Gain, Impact, MarkGain, Reduction, When, Who, Whose};

/// A success, as a share of an attack's worth.
const SUCCESS_SHARE: f32 = DIE_SHARE / 0.55;
/// How often a roll has the Threat or the Triumph that a table asks for.
const RARE: f32 = 0.15;

/// What it is worth to `owner`'s side that `effect` marks `to`. `roll` is the one about to be made.
pub fn worth(
    field: View,
    owner: Id,
    effect: &Effect,
    usage: Usage,
    to: Id,
    roll: Option<Outlook>,
) -> f32 {
    weigh(field, owner, effect, usage, (to, roll), true)
}

/// The same. A mark that leads to another counts that one only if it is the `first`.
fn weigh(
    field: View,
    owner: Id,
    effect: &Effect,
    usage: Usage,
    (to, roll): (Id, Option<Outlook>),
    first: bool,
) -> f32 {
    let amount = effect.gives(MarkGain::Mark).map_or(0, |sum| sum.of(usage));
    if amount <= field.mark(to, owner, effect).into() {
        return 0.0;
    }
    let mut later = Usage { paid: 1, successes: 1, advantage: 1, ..Usage::default() };
    later.counts[Count::Mark as usize] = amount;
    for count in [Count::Wounds, Count::Speed] {
        later.counts[count as usize] = 3;
    }
    later.counts[Count::WeaponDamage as usize] =
        field.sheet(owner).modes.first().map_or(0, |mode| mode.strike.damage);
    if let Some(roll) = roll {
        later.successes = roll.over_successes(|it| it as f32).round() as i16;
        later.advantage = roll.over_advantage(|it| it as f32).round() as i16;
    }
    let is_reader = |it: &&Effect| it.scope.family == effect.scope.family && it.reads_marks();
    let readers = field.sheet(owner).reactions.iter().filter(is_reader);
    let pass = roll.map_or(0.6, |roll| roll.pass());
    let each = |reader: &Effect| {
        let uses = subjects(field, owner, reader, to).into_iter().map(|subject| {
            let (often, worth) = (
                frequency(field, reader, subject, pass),
                one_use(field, owner, reader, later, (subject, to), first),
            );
            (often, often * if reader.chosen { worth.max(0.0) } else { worth })
        });
        let (often, worth) = uses.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        // A table that takes the mark off works only until none is left.
        let stock = reader
            .gives(MarkGain::Unmark)
            .map_or(f32::MAX, |it| f32::from(amount) / f32::from(it.of(later).max(1)));
        worth * rounds(effect).min(stock.max(1.0) / f32::max(often, 0.1))
    };
    readers.map(each).sum()
}

/// Those at whose moments `reader` would work, with the mark on `marked`.
fn subjects(field: View, owner: Id, reader: &Effect, marked: Id) -> Set {
    let sheet = field.sheet(owner);
    let whose = match reader.scope.whose {
        Whose::Owner => Set::of(owner),
        Whose::Allies => field.friends(sheet) - Set::of(owner),
        Whose::Friends => field.friends(sheet),
        Whose::Enemies => field.standing(sheet.side.other()),
    };
    let those = match () {
        _ if reader.needs.has(Fact::Marked) => whose & Set::of(marked),
        _ if reader.scope.against.has(Fact::Marked) => whose & field.sheet(marked).enemies,
        _ => whose.when(marked == owner),
    };
    // What only the check of some other skill asks for is not likely to come up.
    let rolls_it = |id: Id| {
        let own = field.sheet(id).modes.first().is_some_and(|mode| reader.works_with(mode.skill));
        let steers = field.is_pilot(id)
            && field.setup.environment.hazard.is_some()
            && reader.works_with(Skill::PilotingSpace);
        own || steers || reader.when == When::Initiative || !reader.when.is_before_own_roll()
    };
    those.such_that(|id| field.is_shared_with(owner, reader, id) && rolls_it(id))
}

/// How often in a round `reader`'s moment comes to `subject`, with what it asks for.
fn frequency(field: View, reader: &Effect, subject: Id, pass: f32) -> f32 {
    let (scope, needs) = (&reader.scope, reader.needs);
    let targets = field.targets(field.sheet(subject)).len().max(1) as f32;
    let is_aboard = field.sheet(subject).body != subject;
    let factors = [
        (scope.threat.max(reader.triumph) > 0, RARE),
        (scope.despair > 0 || needs.has(Fact::Despair), 0.2 * RARE),
        (needs.has(Fact::Passed) || needs.has(Fact::Wounding), pass),
        (needs.has(Fact::Failed), 1.0 - pass),
        (needs.has(Fact::Fear), RARE),
        (
            needs.has(Fact::Wounding)
                && reader.when == When::Hitting
                && !super::spare::can_hurt_anyone(field, subject),
            0.0,
        ),
        (reader.when == When::Injured || reader.when == When::Moving, 0.4),
        // Ships that are in range of each other stay where they are.
        (reader.when == When::Moving && is_aboard && !gifts::is_travelling(field, subject), 0.0),
        (needs.has(Fact::LeavingOwner), 2.0 * f32::from(!field.habits(subject).brawler)),
        // Its own side can pick the marked for a target, and the other picks as it likes.
        (
            needs.has(Fact::AtOwner)
                || (scope.against.has(Fact::Marked) && scope.whose == Whose::Enemies),
            1.0 / targets,
        ),
        (scope.against.has(Fact::Marked) && scope.whose != Whose::Enemies, 0.5 + 0.5 / targets),
    ];
    factors.into_iter().filter(|it| it.0).map(|it| it.1).product()
}

fn one_use(
    field: View,
    owner: Id,
    reader: &Effect,
    usage: Usage,
    (subject, marked): (Id, Id),
    first: bool,
) -> f32 {
    let harm = || incoming(field, subject, true) + incoming(field, subject, false);
    let in_hand = |&(gain, sum): &(Gain, crate::game::Sum)| {
        let amount = f32::from(sum.of(usage));
        match gain {
            Gain::Reduction(Reduction::Reduce) => amount.min(harm()),
            // Soak takes most of the half that is left.
            Gain::Reduction(Reduction::Halve) => 0.75 * harm(),
            // Fire drawn to the owner is worth something only if it is the sturdier.
            Gain::Impact(Impact::TakeHit) if reader.when == When::Attacking => {
                -0.5 * an_attack(field, subject)
                    * f32::from(
                        !field.board.wounded.has(owner)
                            && field.board.half_wounded.meets(field.sheet(owner).allies),
                    )
            }
            _ if gain.is_given_away(reader.when) => 0.0,
            _ if reader.when == When::Attacked => {
                -SUCCESS_SHARE * harm() * plain_worth(gain, amount)
            }
            _ => SUCCESS_SHARE * an_attack(field, subject) * plain_worth(gain, amount),
        }
    };
    let own = reader.gives.iter().map(in_hand).sum::<f32>();
    let target = field[subject].target.first().filter(|&it| field.board.standing.has(it));
    let opponent = match () {
        _ if subject != marked => marked,
        _ if subject == owner => target.unwrap_or(owner),
        _ => owner,
    };
    let marking = |to| {
        if first && to != marked {
            weigh(field, owner, reader, usage, (to, None), false)
        } else {
            0.0
        }
    };
    let recipients = match reader.who {
        Who::Opponent | Who::LivingOpponent => Set::of(opponent),
        _ => field.recipients(owner, reader, Some(subject), Some(opponent)),
    };
    let given = recipients
        .into_iter()
        .map(|to| gifts::worth_to(field, owner, reader, usage, to) + marking(to))
        .sum::<f32>();
    given + if field.sheet(subject).side == field.sheet(owner).side { own } else { -own }
}
