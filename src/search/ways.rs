//! The sensible ways to play a turn. Each is orders for that one turn, which the tactics carry out.

use crate::game::{Field, Id, Manoeuvre, Paid, PilotManoeuvre, Set, Step};
use crate::players::Order;
use crate::rules::RangeBand;
use crate::text::Word;

/// The most who are tried for a slot, and the most targets for each.
const MOST_PEOPLE: usize = 6;
const MOST_MODES: usize = 8;

/// For each of `waiting`, the orders that it could be given. Its first are none at all.
pub fn proposals(field: &Field, waiting: Set) -> Vec<(Id, Vec<Order>)> {
    let of_one = |who| for_one(field, who).into_iter().map(move |orders| (who, orders));
    unlike(field, waiting).flat_map(of_one).collect()
}

/// `among`, but for those who are just like an earlier one.
fn unlike(field: &Field, among: Set) -> impl Iterator<Item = Id> {
    let is_like = |a: Id, b: Id| field.sheet(a).twin == field.sheet(b).twin && field[a] == field[b];
    let is_first = move |&id: &Id| among.into_iter().find(|&other| is_like(id, other)) == Some(id);
    among.into_iter().filter(is_first).take(MOST_PEOPLE)
}

fn for_one(field: &Field, who: Id) -> Vec<Vec<Order>> {
    let (sheet, mut all) = (field.sheet(who), vec![Vec::new()]);
    let opening = |steps: &[Step], stops| Order::Opening { steps: steps.to_vec(), stops };
    let aim = |paid| Step::Manoeuvre(Manoeuvre::Aim, paid);
    for foe in unlike(field, field.targets(sheet) - field.barred(who)) {
        let bands = RangeBand::ALL.iter().filter(|_| !field.setup.is_chase());
        let modes = (0..sheet.modes.len().min(MOST_MODES)).filter(|_| sheet.body == who);
        let manners = (bands.copied().map(Order::Range).chain(modes.map(Order::Mode))).chain([
            opening(&[aim(Paid::Free)], false),
            opening(&[aim(Paid::Free), aim(Paid::Strain)], false),
        ]);
        let nearer = [Step::Manoeuvre(Manoeuvre::Close(foe), Paid::Free), aim(Paid::Strain)];
        let manners = manners.chain([opening(&nearer, false)]);
        let focus = Order::Focus(Set::of(foe));
        all.push(vec![focus.clone()]);
        all.extend(manners.map(|manner| vec![focus.clone(), manner]));
    }
    for step in field.first_steps(who).into_iter().filter(|&step| is_sensible(field, who, step)) {
        all.push(vec![opening(&[step], false)]);
        match step {
            Step::Attack { .. } => all.push(vec![opening(&[aim(Paid::Free), step], false)]),
            Step::Manoeuvre(what @ (Manoeuvre::Close(_) | Manoeuvre::Withdraw(_)), _) => {
                all.push(vec![opening(&[step, Step::Manoeuvre(what, Paid::Action)], true)])
            }
            _ => {}
        }
    }
    all.push(vec![opening(&[Step::Manoeuvre(Manoeuvre::TakeCover, Paid::Free)], true)]);
    all
}

/// Whether a turn might well begin with `step`, and the orders above would not lead to it.
fn is_sensible(field: &Field, who: Id, step: Step) -> bool {
    use Manoeuvre::*;
    let sheet = field.sheet(who);
    let nearest = field.nearest(who, field.targets(sheet)).first();
    match step {
        Step::Manoeuvre(what, Paid::Free) => match what {
            Aim | Draw { .. } | Prepare(_) | ReadyStimpack | AngleDeflectors { .. } => false,
            Close(other) | Withdraw(other) | Pilot(PilotManoeuvre::Fly(other, _)) => {
                nearest == Some(other)
            }
            _ => true,
        },
        Step::Attack { mode, mounts, .. } => {
            sheet.body != who && mounts == field.most_mounts(&sheet.modes[mode])
        }
        Step::Action(_) | Step::Incidental(_) | Step::EndSquad => true,
        _ => false,
    }
}
