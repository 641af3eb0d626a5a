//! The engine, where the input makes every choice and loads the dice.

use std::ops::ControlFlow;

use super::choices::Choices;
use super::{count, engine, show};
use crate::diagnostic::is_unprintable;
use crate::game::invariants::{check_state, judge, saving::check_saving};
use crate::game::{Choice, Decision, Field, Fight, Player, Record};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::players::Random;
use crate::story::offers;

/// The random player, who first reads every option.
struct Reader;

impl Player for Reader {
    fn choose(
        &mut self,
        field: &Field,
        decision: Decision,
        mut word: impl FnMut() -> u32,
    ) -> Choice {
        let (options, (asked, question)) =
            (field.options(decision), offers::question(field, decision));
        assert!(!options.is_empty() && !question.is_empty(), "nothing to choose for {asked}");
        for (at, &choice) in options.iter().enumerate() {
            assert!(field.is_legal(decision, choice), "{choice:?} is not legal");
            assert!(!options[..at].contains(&choice), "listed twice\n{choice:?}");
            let offers::Offer { name, label } = offers::offer(field, decision, choice);
            let is_told = !name.what.is_empty() && !label.trim().is_empty();
            assert!(is_told && !label.contains(is_unprintable), "no words\n{choice:?}: {label}");
        }
        // It reads the top of the word, and a byte of the input is at the bottom.
        Random.choose(field, decision, || word().rotate_right(8))
    }
}

pub fn check(input: &[u8]) {
    let Some((&[a, b, stride, ref picks @ ..], bytes)) = input.split_first_chunk::<6>() else {
        return;
    };
    let seed = u16::from_le_bytes([a, b]).into();
    let lineup = engine::lineup(Choices::new(&[], seed), picks).ok_or(());
    let Ok(lineup) = count("lineups", lineup) else { return };
    let text = lineup.to_toml();
    show(|| &text);
    let scenario = Scenario::from_toml(&text).unwrap_or_else(|error| panic!("{error}"));
    let plan = Plan::plain(&scenario);
    let mut fight = Box::new(Fight::new(&plan.game, Reader, Choices::new(bytes, seed), Vec::new()));
    let mut records: Vec<Record> = plan.game.setups.iter().map(Record::blank).collect();
    fight.start();
    let (mut turns, mut last) = (0, None);
    let played = loop {
        match fight.advance() {
            ControlFlow::Continue(next) => {
                check_state(fight.field());
                if turns <= usize::from(stride) {
                    last = Some(fight.snapshot());
                }
                fight.play_one_turn(next);
                turns += 1;
            }
            ControlFlow::Break(outcome) => {
                if let Some(played) = fight.end_encounter(outcome, &mut records) {
                    break played;
                }
            }
        }
    };
    judge(&plan, &fight.observer, &records[..played]);
    last.into_iter().for_each(|snapshot| check_saving(&scenario, &plan, &snapshot));
}
