//! How the copies on a card start, where that is not as its numbers say.

use crate::game::{Field, Id};
use crate::model::{Arc, Arrival, Entry};
use crate::report::caveats::grouped;
use crate::report::number::{counted, list};
use crate::text::Word;

/// A sentence that holds of only some of `copies` has their names before it.
pub fn notes(start: &Field, copies: &[Id], of_one: impl Fn(Id) -> Vec<String>) -> Vec<String> {
    let all: Vec<_> = copies.iter().map(|&id| (start.setup.name(id), of_one(id))).collect();
    let sentences = all.iter().flat_map(|(name, own)| own.iter().map(move |it| (it, *name)));
    let note = |(sentence, names): (&String, Vec<&str>)| match names.len() == copies.len() {
        true => sentence.clone(),
        false => format!("{}: {sentence}", names.join(", ")),
    };
    grouped(sentences).into_iter().map(note).collect()
}

pub fn of_person(start: &Field, entry: &Entry, id: Id) -> Vec<String> {
    let (setup, sheet, it) = (start.setup, start.sheet(id), &start[id]);
    let is_awaited = start.board.pending.has(id);
    if !is_awaited && !start.board.standing.has(id) {
        return vec![OUT.into()];
    }
    let arrives = match &entry.arrives {
        Arrival::AtStart => None,
        Arrival::Round(round) => Some(format!("Arrives in round {round}.")),
        Arrival::WhenFalls(name) => Some(format!("Arrives once {name} is out.")),
    };
    let range = sheet.start.range.filter(|_| is_awaited || sheet.start.place.is_none());
    let notes = [
        arrives.filter(|_| is_awaited),
        range.map(|it| format!("Starts at {} range.", it.word(setup.scale))),
        (sheet.start.in_cover && !sheet.start.left_cover).then(|| "Starts in cover.".into()),
        members_left(start, id).filter(|_| sheet.body == id),
        (it.stimpacks != sheet.stimpacks)
            .then(|| format!("Has {} left.", counted(it.stimpacks.into(), "stimpack"))),
        unusable(start, id),
    ];
    notes.into_iter().flatten().collect()
}

pub fn of_vehicle(start: &Field, id: Id) -> Vec<String> {
    let (sheet, it) = (start.setup.vehicle(id), start.vehicle(id));
    if it.ships == 0 {
        return vec![OUT.into()];
    }
    let figures = [
        (it.top_speed != sheet.top_speed, format!("top speed {}", it.top_speed)),
        (it.handling != sheet.handling, format!("handling {:+}", it.handling)),
        (it.armour != i16::from(sheet.soak), format!("armour {}", it.armour)),
    ];
    let zones = Arc::ALL.iter().zip(it.defense).zip(sheet.defense);
    let zones = zones.map(|((zone, now), was)| (now != was, format!("defence {zone} {now}")));
    let changed: Vec<_> =
        figures.into_iter().chain(zones).filter(|it| it.0).map(|it| it.1).collect();
    let changed = (!changed.is_empty()).then(|| format!("Now has {}.", list(&changed)));
    [members_left(start, id), changed, unusable(start, id)].into_iter().flatten().collect()
}

const OUT: &str = "Is out of the fight.";

fn members_left(start: &Field, id: Id) -> Option<String> {
    let (left, size) = (start.members(id), start.stats(id).size);
    (left < size).then(|| format!("Has {left} of {size} left."))
}

fn unusable(start: &Field, owner: Id) -> Option<String> {
    let weapons = start.stats(owner).weapons.iter().enumerate();
    let lost = weapons.filter(|(at, _)| start.unusable(owner) >> at & 1 == 1);
    let names: Vec<_> = lost.map(|(_, weapon)| weapon.name.clone()).collect();
    (!names.is_empty()).then(|| format!("Cannot use {}.", list(&names)))
}
