//! The tracker's requests. Each comes with the whole log.

use std::ops::ControlFlow;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::FILE;
use crate::diagnostic::{Error, Problem};
use crate::dice::{Pool, Seeded};
use crate::game::{NextTurn, only_encounter};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::report::caveats::Caveats;
use crate::report::html::{dice, story};
use crate::scenario::{Fullness, KeyOwner, NoFiles};
use crate::sim::{DEFAULT_SEED, Watch};
use crate::story::{StoryRound, StoryTurn};
use crate::tracker::log::{Log, LogEntry, LogStep};
use crate::tracker::{Prompt, Question, Tracker};

/// The passages that the page shows. The log's file has them all.
const MOST_PASSAGES: usize = 40;
/// For each way that is advised.
const ADVICE_FIGHTS: u64 = 2_000;
const MOST_FIGHTS: u64 = 1_000_000;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrackRequest {
    /// How it stands after one more step, which may be empty.
    Enter {
        entries: Vec<LogEntry>,
    },
    /// The same, where that is the roll that is asked for.
    Roll {
        seed: u64,
    },
    /// The same, where the tactics and the page's dice finish the turn.
    Play {
        seed: u64,
    },
    Odds {
        fights: u64,
    },
    Advice {},
    /// The values of a combatant or a vehicle, or else of the encounter.
    Values {
        who: Option<String>,
    },
    File {},
}

/// The plan of the scenario that was last tracked, since that of the `ruthless` takes long to find.
#[derive(Default)]
pub struct Planner(Option<(Scenario, Plan)>);

impl Planner {
    fn plan(&mut self, scenario: &Scenario) -> &Plan {
        let kept = self.0.take().filter(|(planned, _)| planned == scenario);
        &self.0.insert(kept.unwrap_or_else(|| (scenario.clone(), Plan::new(scenario)))).1
    }
}

/// A new log, for that `encounter` of `source`. The party comes to it as it was left `after` another.
pub fn begin(source: &str, encounter: usize, after: Option<&Json>) -> Result<Json, Error> {
    let day = Scenario::load(FILE, source.as_bytes(), &NoFiles)?;
    let mut fight = only_encounter(&day, encounter)
        .ok_or_else(|| Problem::new("there is no such encounter"))?;
    if let Some(earlier) = after {
        fight = Tracker::new(&Log::read(earlier)?)?.carry_into(fight)?;
    }
    fight.check()?;
    Ok(json!(Log::new(fight.to_toml())))
}

impl TrackRequest {
    pub fn serve(
        self,
        log: &Json,
        planner: &mut Planner,
        watch: &dyn Watch,
    ) -> Result<Json, Error> {
        let log = Log::read(log)?;
        if let Self::Enter { entries } = self {
            return enter(log, entries);
        }
        let tracker = Tracker::new(&log)?;
        Ok(match self {
            Self::Enter { .. } | Self::File {} => file(log, &tracker),
            Self::Roll { seed } => {
                enter(log, tracker.roll(Seeded::new(seed, 0)).into_iter().collect())?
            }
            Self::Play { seed } => enter(
                log,
                tracker.play_on(planner.plan(&tracker.scenario), Seeded::new(seed, 0)).0,
            )?,
            Self::Odds { fights } => {
                let fights = fights.clamp(1, MOST_FIGHTS);
                json!(tracker.odds(planner.plan(&tracker.scenario), DEFAULT_SEED, fights))
            }
            Self::Advice {} => advice(&tracker, planner.plan(&tracker.scenario), watch)?,
            Self::Values { who: Some(who) } => tracker.saved()?.values_of(&who)?,
            Self::Values { who: None } => {
                tracker.saved()?.table_of(KeyOwner::Encounter(0), Fullness::Everything)
            }
        })
    }
}

fn enter(mut log: Log, entries: Vec<LogEntry>) -> Result<Json, Error> {
    if !entries.is_empty() {
        log.steps.push(LogStep { entries: entries.clone(), ..LogStep::default() });
        log.check()?;
    }
    Ok(json!({ "entries": entries, "view": view(&Tracker::new(&log)?) }))
}

fn view(tracker: &Tracker) -> Json {
    let (board, drawn) = (tracker.board(), |pool: Pool| dice::pool(pool).into_string());
    let told = tracker.told.iter().rev().take(MOST_PASSAGES).rev();
    let caveats = Caveats::of(&tracker.scenario);
    json!({
        "name": tracker.scenario.name,
        "scale": tracker.scenario.encounters[0].scale,
        "goals": crate::story::objective(&tracker.scenario.encounters[0]),
        "doubt": caveats.doubt(),
        "not_played": tracker.scenario.unmodelled(),
        "pools": board.members.iter().map(|it| it.pool.map(drawn)).collect::<Json>(),
        "board": board,
        "story": told.map(|(_, rounds)| story::passage(rounds).into_string()).collect::<String>(),
        "has_advice": tracker.turn_ahead().is_some(),
        "asks": match (&tracker.prompt, tracker.next()) {
            (Some(prompt), _) => question(tracker, prompt),
            (_, Some(ControlFlow::Continue(next))) => claim(tracker, next),
            (_, next) => json!({
                "kind": "nothing",
                "outcome": next.and_then(ControlFlow::break_value),
                "is_recovered": tracker.is_recovered(),
            }),
        },
    })
}

fn claim(tracker: &Tracker, next: NextTurn) -> Json {
    let (field, waiting) = (tracker.field(), next.candidates());
    let names = |those: crate::game::Set| {
        those.into_iter().map(|id| field.setup.name(id)).collect::<Vec<_>>()
    };
    let is_second = matches!(next, NextTurn::Second(_));
    json!({
        "kind": "claim",
        "side": waiting.first().map(|id| field.sheet(id).side),
        "is_second_turn": is_second,
        "waiting": names(waiting),
        "others": names((field.board.standing - waiting).when(!is_second)),
        "usual": tracker.usual_claimant(next).map(|id| field.setup.name(id)),
    })
}

fn question(tracker: &Tracker, prompt: &Prompt) -> Json {
    let name = |id: usize| &tracker.plan.roster(0)[id].name;
    let mut asks = match &prompt.question {
        Question::Choice { heading, turn_of, options, .. } => {
            let kind = if turn_of.is_some() { "turn" } else { "choice" };
            let turn = tracker.field().board.turn;
            json!({ "kind": kind, "heading": heading, "options": options, "has_action": turn.action })
        }
        Question::Roll(pool) => {
            let damage = |(damage, entry)| json!({ "damage": damage, "entry": entry });
            json!({
                "kind": "roll",
                "heading": prompt.purpose,
                "pool": pool.to_string(),
                "dice": dice::pool(*pool).into_string(),
                "damages": tracker.damages().into_iter().map(damage).collect::<Json>(),
            })
        }
        Question::Die(sides) => json!({ "kind": "die", "heading": prompt.purpose, "sides": sides }),
        Question::Force(count) => {
            json!({ "kind": "force", "heading": prompt.purpose, "count": count })
        }
    };
    let offered =
        prompt.in_passing.iter().map(|(label, entry)| json!({ "label": label, "entry": entry }));
    asks["in_passing"] = offered.collect();
    asks["actor"] = json!(prompt.actor.map(name));
    asks
}

fn advice(tracker: &Tracker, plan: &Plan, watch: &dyn Watch) -> Result<Json, Error> {
    let advice = tracker.advice(plan, DEFAULT_SEED, ADVICE_FIGHTS, watch);
    let advice = advice.ok_or_else(|| Problem::new("advice is for a turn that has not begun"))?;
    let choices = advice.choices.iter();
    let choices = choices
        .map(|it| json!({ "words": it.words, "party_win": it.party_win, "is_usual": it.is_usual }));
    Ok(
        json!({ "side": advice.side, "fights": ADVICE_FIGHTS, "choices": choices.collect::<Json>() }),
    )
}

/// The log with its outcome, and each turn told beside the step that ended it.
fn file(mut log: Log, tracker: &Tracker) -> Json {
    log.outcome = tracker.next().and_then(ControlFlow::break_value);
    log.steps.iter_mut().for_each(|step| step.told.clear());
    for (last, rounds) in &tracker.told {
        let at = log.step_of(*last);
        log.steps
            .get_mut(at)
            .into_iter()
            .for_each(|step| step.told.extend(rounds.iter().flat_map(lines)));
    }
    json!(serde_json::to_string_pretty(&log).expect("a log has only text for keys") + "\n")
}

fn lines(round: &StoryRound) -> impl Iterator<Item = String> {
    let told = |StoryTurn { actor, lines, .. }: &StoryTurn| {
        let lines = lines.iter().map(|line| match line.roll {
            Some(roll) => format!("{} [{}] {}.", line.text, roll.pool, roll.result()),
            None => line.text.clone(),
        });
        let text = lines.collect::<Vec<_>>().join(" ");
        if actor.is_empty() { text } else { format!("{actor}: {text}") }
    };
    Some(round.title.clone())
        .filter(|it| !it.is_empty())
        .into_iter()
        .chain(round.turns.iter().map(told))
}
