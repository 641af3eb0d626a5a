//! All that affects someone for now, in a few words each.

use crate::game::{Combatant, Field, Id};
use crate::rules::Status;
use crate::text::Word;

pub fn conditions(field: &Field, id: Id) -> Vec<String> {
    if field.is_vehicle(id) { of_vehicle(field, id) } else { of_person(field, id) }
}

fn of_person(field: &Field, id: Id) -> Vec<String> {
    let it = &field[id];
    let timed = [
        ("staggered", it.staggered),
        ("immobilised", it.immobilised),
        ("disoriented", it.disoriented),
        ("burning", it.burning),
    ];
    let timed =
        timed.into_iter().filter(|&(_, turns)| turns > 0).map(|(word, turns)| match turns {
            Combatant::ENCOUNTER => word.into(),
            _ => format!("{word} {turns}"),
        });
    let shown = Status::InCover
        | Status::Prone
        | Status::Distracted
        | Status::ExtraManoeuvre
        | Status::Ensnared
        | Status::Hobbled
        | Status::Afraid
        | Status::Terrified;
    let words = ["Boost", "Setback", "Difficulty", "upgrade", "difficulty upgrade"];
    let waiting = words.into_iter().zip(it.next.extras()).filter(|&(_, count)| count > 0);
    let engaged: Vec<&str> =
        field.foes_engaged(id).into_iter().map(|foe| field.setup.name(foe)).collect();
    let others = [
        (it.aims > 0).then(|| "aiming".into()),
        field.board.fleeing.has(id).then(|| "running".into()),
        (!engaged.is_empty() && it.alive > 0)
            .then(|| format!("engaged with {}", engaged.join(", "))),
    ];
    (it.injuries.in_force.iter().map(|injury| injury.name().into()))
        .chain(timed)
        .chain((it.status & shown).iter().map(|status| status.name().into()))
        .chain(waiting.map(|(word, count)| format!("+{count} {word} next")))
        .chain(others.into_iter().flatten())
        .collect()
}

fn of_vehicle(field: &Field, id: Id) -> Vec<String> {
    let it = field.vehicle(id);
    let timed = field.timed.iter().filter(|timed| Id::from(timed.on) == id);
    [format!("speed {}", it.speed)]
        .into_iter()
        .chain(it.criticals.in_force.iter().map(|hit| hit.name().into()))
        .chain(timed.filter_map(|timed| Some(timed.what.effect()?.name().into())))
        .collect()
}
