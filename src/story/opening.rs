//! What a reader needs to know before the first roll, and after the last.

use super::board::RunningTotals;
use super::some;
use crate::game::Outcome;
use crate::game::event::Exit;
use crate::game::{Id, MELEE, RANGED, Set, Setup};
use crate::model::{Encounter, Now, Objective};
use crate::rules::{RangeBand, Scale, Side};
use crate::text::Word;

/// The range, the conditions, the objective, and each side.
pub fn scene(board: &RunningTotals, encounter: &Encounter) -> Vec<String> {
    let (setup, around) = (board.setup, board.setup.environment);
    let mut lines = vec![match (setup.range, setup.scale) {
        _ if let Some(now) = &setup.now => format!("The fight is taken up in round {}.", now.round),
        (RangeBand::Engaged, Scale::Personal) => "The sides start engaged.".into(),
        (band, scale) => format!("The sides start at {} range.", band.word(scale)),
    }];
    if around.concealment > 0 {
        lines[0] += &format!(" Concealment adds {} Setback to shots.", around.concealment);
    }
    lines.extend(objective(encounter));
    let here = (0..setup.roster.len()).filter(|&id| !board.states[id].awaited);
    lines.extend(here.map(|id| introduction(board, id)));
    lines.extend(setup.now.iter().flat_map(|now| under_way(setup, now)));
    lines
}

/// A sentence for each way of winning or losing, besides being the last side standing.
pub fn objective(encounter: &Encounter) -> Vec<String> {
    let Objective { hold_out, drop, protect, escape } = &encounter.objective;
    let named = |names: &[String]| (!names.is_empty()).then(|| names.join(" and "));
    let sentences = [
        encounter.chase.map(|chase| match chase.quarry {
            Side::Party => "A chase: the party wins by getting beyond extreme range.".into(),
            Side::Adversaries => "A chase: the party wins by catching up.".into(),
        }),
        hold_out
            .map(|round| format!("The party wins by holding out for {}.", some(round, "round"))),
        named(drop).map(|names| format!("The party wins by dropping {names}.")),
        escape.map(|band| {
            format!("The party wins by getting away to {} range.", band.word(encounter.scale))
        }),
        named(protect).map(|names| format!("The party must protect {names}.")),
    ];
    sentences.into_iter().flatten().collect()
}

/// What the totals do not show of a fight under way.
fn under_way(setup: &Setup, now: &Now) -> Vec<String> {
    let conditions = setup.sheets.iter().filter_map(|sheet| {
        let start = &sheet.start;
        let keyed = [
            (start.prone, "prone"),
            (start.in_cover && !start.left_cover, "in cover"),
            (start.staggered > Some(0), "staggered"),
            (start.immobilised > 0, "immobilised"),
            (start.disoriented > Some(0), "disoriented"),
            (start.burning > 0, "burning"),
            (start.fleeing, "fleeing"),
        ];
        let mut all: Vec<&str> =
            keyed.into_iter().filter_map(|(is, word)| is.then_some(word)).collect();
        all.extend(start.injuries.iter().map(|injury| injury.name()));
        (!all.is_empty()).then(|| format!("{}: {}.", setup.name(sheet.id), all.join(", ")))
    });
    let engaged = now.engaged.iter().map(|names| format!("Engaged: {}.", names.join(", ")));
    let acted = (!now.acted.is_empty()).then(|| format!("Have acted: {}.", now.acted.join(", ")));
    conditions.chain(engaged).chain(acted).collect()
}

/// "Vos (rival): soak 4, wound threshold 12."
pub fn introduction(board: &RunningTotals, id: Id) -> String {
    let (setup, member) = (board.setup, &board.setup.roster[id]);
    let (sheet, each) = (setup.stats(id), if member.size > 1 { " each" } else { "" });
    let kind = match member.kind {
        Some(kind) if member.size > 1 => some(member.size, &kind.to_string()),
        Some(crate::rules::Kind::Pc) => "PC".into(),
        Some(kind) => kind.to_string(),
        None if member.size > 1 => format!("{} of silhouette {}", member.size, sheet.silhouette),
        None => format!("silhouette {}", sheet.silhouette),
    };
    let [soak, wounds, strain] = match sheet.is_vehicle {
        true => ["armour", "hull", "system strain"],
        false => ["soak", "wounds", "strain"],
    };
    let mut text = format!("{} ({kind}): ", member.name);
    text += &format!("{soak} {}, {wounds} {}{each}", sheet.soak, sheet.shares.each);
    text.extend(member.strain_threshold.map(|threshold| format!(", {strain} {threshold}{each}")));
    let defense = |kind: usize| {
        setup.sheets.get(id).map_or(0, |it| it.provided[kind].saturating_add(it.increase[kind]))
    };
    let [ranged, melee] = [RANGED, MELEE].map(defense);
    if ranged > 0 || melee > 0 {
        text += &format!(", defence {ranged} ranged and {melee} melee");
    }
    text.extend(member.aboard.map(|vehicle| format!(", aboard {}", setup.name(vehicle))));
    if let Some(squad) = setup.squad_of(id).filter(|_| !setup.sheets[id].start.squad.ended) {
        text += &format!(", leading {}", setup.name(squad.minions));
    }
    match board.condition(id).as_str() {
        "" => text + ".",
        condition => format!("{text}. So far: {condition}."),
    }
}

/// Who won, and how if it was not by being the last side standing.
pub fn verdict(board: &RunningTotals, outcome: Outcome, rounds: u8) -> String {
    let (setup, goal) = (board.setup, board.setup.goal);
    let is_up =
        |id: Id| board.states[id].out.is_none() && board.states[setup.body(id)].out.is_none();
    let stands = |side: Side| setup.sides[side].into_iter().any(is_up);
    let left = |how| board.states.iter().any(|state| state.out == Some(how));
    let how = match outcome {
        Outcome::PartyWin if left(Exit::Caught) => "wins by catching up".into(),
        Outcome::PartyLoss if left(Exit::Caught) => "is caught".into(),
        Outcome::PartyWin if left(Exit::Outrun) && goal.quarry == Some(Side::Party) => {
            "wins by getting away".into()
        }
        Outcome::PartyLoss
            if left(Exit::Outrun)
                && !stands(Side::Party)
                && goal.quarry == Some(Side::Adversaries) =>
        {
            "loses its quarry".into()
        }
        Outcome::Draw => {
            return format!("A draw: both sides stand after {}.", some(rounds, "round"));
        }
        Outcome::PartyLoss if stands(Side::Party) => {
            format!("loses, failing to protect {},", names(setup, goal.protect))
        }
        Outcome::PartyLoss => "loses".into(),
        Outcome::PartyWin if !stands(Side::Adversaries) => "wins".into(),
        Outcome::PartyWin if !goal.drop.is_empty() && !goal.drop.into_iter().any(is_up) => {
            format!("wins by dropping {}", names(setup, goal.drop))
        }
        Outcome::PartyWin if goal.hold_out.is_some_and(|round| rounds >= round) => {
            "wins by holding out".into()
        }
        Outcome::PartyWin => "wins by getting away".into(),
    };
    format!("The party {how} in round {rounds}.")
}

/// What became of each member of the roster. A squadron's line speaks for its pilots.
pub fn fates(board: &RunningTotals) -> Vec<String> {
    let fate = |id| match board.condition(id).as_str() {
        "" => format!("{}: unharmed.", board.setup.name(id)),
        condition => format!("{}: {condition}.", board.setup.name(id)),
    };
    let setup = board.setup;
    let in_squadron = |id: Id| setup.body(id) != id && setup.stats(setup.body(id)).size > 1;
    (0..board.states.len()).filter(|&id| !in_squadron(id)).map(fate).collect()
}

fn names(setup: &Setup, those: Set) -> String {
    those.into_iter().map(|id| setup.name(id)).collect::<Vec<_>>().join(" and ")
}
