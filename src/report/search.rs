//! Advice and reviews, as text and as JSON.

use serde_json::{Value as Json, json};

use super::caveats::Caveats;
use super::number::{count, counted, interval, percent};
use super::provenance::tactics;
use super::screen::{Screen, Tone};
use super::table::Table;
use crate::model::Scenario;
use crate::rules::Side;
use crate::search::{Advice, Review};
use crate::stats::Estimate;

/// `fight` is the one whose initiative was taken, unless the scenario gives the slots.
pub fn advice(scenario: &Scenario, advice: &Advice, fight: Option<u64>, fights: u64) -> Screen {
    let (mut screen, caveats) = (Screen::new(), Caveats::of(scenario));
    let whose = if advice.side == Side::Party { "the party's" } else { "the adversaries'" };
    caveats.first_line(
        &mut screen,
        &format!("{}: ", scenario.name),
        &format!("{whose} slot in round {}", advice.round),
    );
    if let Some(fight) = fight {
        let slots = advice.slots.iter().map(|&side| if side == Side::Party { "PC" } else { "NPC" });
        screen.paragraph(&format!(
            "The slots are as fight {fight} rolled them: {}. To give your own, write them under [now].",
            slots.collect::<Vec<_>>().join(", ")
        ));
    }
    screen.gap().line("  Party wins  95% interval");
    for choice in &advice.choices {
        let (odds, range) = (percent(choice.party_win.value), interval(choice.party_win, percent));
        let usual = if choice.is_usual { " (what the tactics do)" } else { "" };
        screen.labelled(
            Tone::Plain,
            &format!("  {odds:>10}  {range:<16}  "),
            &format!("{}{usual}", choice.words),
        );
    }
    caveats.show(screen.gap());
    screen.paragraph(&format!(
        "The best of {} tried. Each was played out {} times, with {} from then on. Where intervals overlap, either will do.",
        counted(advice.tried as u64, "way"),
        count(fights),
        tactics(scenario),
    ));
    screen
}

pub fn advice_json(scenario: &Scenario, advice: &Advice) -> Json {
    let choices = advice.choices.iter().map(|it| {
        let Estimate { value, low, high } = it.party_win;
        json!({ "choice": it.words, "party_win": value, "low": low, "high": high, "usual": it.is_usual })
    });
    json!({
        "scenario": scenario.name,
        "provisional": scenario.is_provisional(),
        "side": advice.side,
        "round": advice.round,
        "slots": advice.slots,
        "choices": choices.collect::<Json>(),
    })
}

fn points(chance: f64) -> String {
    format!("{:.1}", 100.0 * chance)
}

/// `save` is the command that saves a fight before one of its turns.
pub fn review(
    scenario: &Scenario,
    review: &Review,
    fights: u64,
    save: impl Fn(u64, u64) -> String,
) -> Screen {
    let (mut screen, caveats) = (Screen::new(), Caveats::of(scenario));
    let searched = review.lost.0.contains(&None);
    let title = if searched { "what searching gains" } else { "what the tactics give away" };
    caveats.first_line(&mut screen, &format!("{}: ", scenario.name), title);
    let mut table = Table::default().left("").right("Points a fight").left("95% interval");
    for (name, lost) in ["Party", "Adversaries"].into_iter().zip(review.lost.0) {
        lost.into_iter()
            .for_each(|lost| table.row([name.into(), points(lost.value), interval(lost, points)]));
    }
    screen.gap().table(&table).gap();
    for it in &review.blunders {
        let (lost, range) = (points(it.lost.value), interval(it.lost, points));
        screen.line(&format!(
            "Fight {}, after {}: {lost} points ({range})",
            it.fight,
            counted(it.turn, "turn")
        ));
        screen.labelled(Tone::Plain, "  Played  ", &it.played).labelled(
            Tone::Plain,
            "  Better  ",
            &it.better,
        );
        screen.line(&format!("  {}", save(it.fight, it.turn))).gap();
    }
    caveats.show(&mut screen);
    screen.paragraph(&format!(
        "A point is 1% of a win. {} of {}, {}. Each loss is measured on fresh dice.",
        counted(review.turns, "turn"),
        counted(fights, "fight"),
        tactics(scenario),
    ));
    screen
}

pub fn review_json(
    scenario: &Scenario,
    review: &Review,
    save: impl Fn(u64, u64) -> String,
) -> Json {
    let lost = |it: Estimate| json!({ "lost": it.value, "low": it.low, "high": it.high });
    let blunders = review.blunders.iter().map(|it| {
        json!({
            "fight": it.fight,
            "turn": it.turn,
            "side": it.side,
            "played": it.played,
            "better": it.better,
            "lost": it.lost.value,
            "low": it.lost.low,
            "high": it.lost.high,
            "command": save(it.fight, it.turn),
        })
    });
    json!({
        "scenario": scenario.name,
        "provisional": scenario.is_provisional(),
        "turns": review.turns,
        "party": review.lost[Side::Party].map(lost),
        "adversaries": review.lost[Side::Adversaries].map(lost),
        "blunders": blunders.collect::<Json>(),
    })
}
