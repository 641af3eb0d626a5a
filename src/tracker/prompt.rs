//! What the table is asked next.

use serde::Serialize;

use super::answers::entry_for;
use super::log::{Chosen, LogEntry};
use crate::dice::Pool;
use crate::game::event::Occasion;
use crate::game::{Choice, Decision, Event, Field, Id, Setup, Step};
use crate::story::offers;

#[derive(Clone, Debug)]
pub enum Question {
    Choice {
        heading: String,
        /// Whose turn it is, if this asks for its next step.
        turn_of: Option<Id>,
        options: Vec<TableOption>,
        has_usual: bool,
    },
    Roll(Pool),
    Die(u8),
    Force(u8),
}

#[derive(Clone, Debug, Serialize)]
pub struct TableOption {
    pub label: String,
    pub group: Group,
    /// Whether the tactics would choose it.
    pub is_usual: bool,
    pub entry: LogEntry,
    #[serde(skip)]
    pub choice: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    Attack,
    Manoeuvre,
    Action,
    Incidental,
    /// Declining, or ending the turn.
    Pass,
    Other,
}

impl Question {
    pub fn choice(field: &Field, decision: Decision, options: &[Choice]) -> Self {
        let offered =
            options.iter().filter(|&&it| offers::is_offered(decision, it)).map(|&choice| {
                let group = match choice {
                    Choice::Step(Step::Attack { .. }) => Group::Attack,
                    Choice::Step(Step::Manoeuvre(..)) => Group::Manoeuvre,
                    Choice::Step(Step::Action(_)) => Group::Action,
                    Choice::Step(_) => Group::Incidental,
                    Choice::Pass | Choice::Criticals(0) => Group::Pass,
                    _ => Group::Other,
                };
                let (label, entry) = entry_for(field, decision, options, choice);
                TableOption { label, group, is_usual: false, entry, choice }
            });
        let turn_of = if let Decision::Turn { who } = decision { Some(who) } else { None };
        let heading = offers::question(field, decision).1;
        // The tactics play a turn whole, and do not choose a stray shot's victim.
        let has_usual = matches!(decision, Decision::Turn { .. } | Decision::Redirect { .. });
        Self::Choice { heading, turn_of, options: offered.collect(), has_usual }
    }

    pub fn lacks_usual(&self) -> bool {
        matches!(self, Self::Choice { has_usual: false, .. })
    }

    pub fn mark_usual(&mut self, usual: Choice) {
        if let Self::Choice { options, has_usual, .. } = self {
            options.iter_mut().for_each(|option| option.is_usual = option.choice == usual);
            *has_usual = true;
        }
    }
}

/// The label of `choice`, one of `options`, and its name in the log.
pub fn option(
    field: &Field,
    decision: Decision,
    options: &[Choice],
    choice: Choice,
) -> (String, Chosen) {
    let offers::Offer { name, label } = offers::offer(field, decision, choice);
    let is_like =
        |other: &&Choice| std::mem::discriminant(*other) == std::mem::discriminant(&choice);
    let earlier = options.iter().take_while(|&&other| other != choice).filter(is_like);
    let nth = earlier.filter(|&&it| offers::offer(field, decision, it).name == name).count();
    let (asked, who) =
        (offers::question(field, decision).0.into(), field.setup.name(decision.who()).into());
    (label, Chosen { asked, who, name, nth, in_passing: false })
}

/// What a roll is for, from the events that come `after` it.
pub fn purpose(setup: &Setup, question: &Question, after: &[Event]) -> String {
    let name = |id: Id| setup.name(id);
    let told = after.iter().find_map(|event| {
        Some(match (question, *event) {
            (Question::Roll(_), Event::Attack { who, target, mode, band, .. }) => {
                let weapon = crate::story::weapons_used(setup, mode);
                format!("{} → {}: {weapon}, {}", name(who), name(target), band.word(setup.scale))
            }
            (Question::Roll(_), Event::Check { who, occasion, skill, .. }) => match occasion {
                Occasion::Action | Occasion::Talent => format!("{}: {skill}", name(who)),
                _ => format!("{}: {skill}, for {occasion}", name(who)),
            },
            (Question::Roll(_), Event::Reroll { who, .. } | Event::Result { who, .. }) => {
                format!("{}: these dice too", name(who))
            }
            (Question::Die(100), Event::Injury { who, bonus, .. }) => {
                format!("A critical injury on {}{}", name(who), added(bonus))
            }
            (Question::Die(100), Event::CriticalHit { vehicle, bonus, .. }) => {
                format!("A critical hit on {}{}", name(vehicle), added(bonus))
            }
            (Question::Force(_), Event::Force { who, .. }) => format!("{}: Force dice", name(who)),
            (Question::Force(_), Event::Destiny(_)) => "The Destiny pool".into(),
            _ => return None,
        })
    });
    told.unwrap_or_else(|| match question {
        Question::Die(10) => "Which characteristic the injury lowers".into(),
        _ => "A roll".into(),
    })
}

fn added(bonus: i32) -> String {
    if bonus == 0 { String::new() } else { format!(": the page adds {bonus:+}") }
}
