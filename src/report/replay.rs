//! A story on a terminal.

use super::screen::{Screen, Tone};
use crate::story::{Emphasis, Story, StoryLine, StoryTurn};

const KEY: &str = "Dice: y Proficiency, g Ability, b Boost, r Challenge, p Difficulty, k Setback. \
    Symbols are what is left after cancelling.";

/// The whole of `story`, which is of the scenario called `name`.
pub fn screen(name: &str, story: &Story) -> Screen {
    let mut screen = Screen::new();
    screen.heading(&format!("{name}: fight {} of seed {}", story.fight, story.seed)).paragraph(KEY);
    for chapter in &story.chapters {
        if !chapter.title.is_empty() {
            screen.gap().heading(&format!("=== {} ===", chapter.title));
        }
        for round in &chapter.rounds {
            screen.gap().heading(&format!("-- {} --", round.title));
            for (place, one) in round.turns.iter().enumerate() {
                if !one.actor.is_empty() {
                    screen.heading(&one.actor);
                } else if place > 0 {
                    screen.heading("As the round ends");
                }
                turn(&mut screen, one);
            }
        }
    }
    screen
}

fn turn(screen: &mut Screen, turn: &StoryTurn) {
    for StoryLine { weight, text, roll } in &turn.lines {
        let (tone, label) = match weight {
            Emphasis::Deed => (Tone::Plain, "  "),
            Emphasis::Result => (Tone::Plain, "    "),
            Emphasis::Grave => (Tone::Warning, "  ! "),
        };
        let Some(roll) = roll else {
            screen.labelled(tone, label, text);
            continue;
        };
        let (dice, result) = (format!("[{}] ", roll.pool), roll.result());
        if turn.actor.is_empty() {
            screen.labelled(tone, label, &format!("{text} {dice}{result}"));
        } else {
            screen.labelled(tone, label, text).labelled(
                Tone::Faint,
                &format!("    {dice}"),
                &result,
            );
        }
    }
}
