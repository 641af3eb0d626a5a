//! What a report says of the scenario behind a variant's figures, kept without the scenario.

use std::sync::Arc;

use crate::model::omission::Omission;
use crate::model::{Note, Scenario, Tactics};
use crate::rules::{BySide, Ruleset, Switches};

#[derive(Clone, Debug, PartialEq)]
pub struct Premises {
    pub name: String,
    pub tactics: BySide<Tactics>,
    pub ruleset: Ruleset,
    pub rules: Switches,
    /// Most variants of a study can share this.
    pub left_out: Arc<LeftOut>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct LeftOut {
    pub omissions: Vec<Omission>,
    pub reading_notes: Vec<Note>,
}

impl Premises {
    pub fn of(scenario: &Scenario) -> Self {
        let (omissions, reading_notes) = (scenario.omissions(), scenario.reading_notes());
        Self {
            name: scenario.name.clone(),
            tactics: scenario.tactics,
            ruleset: scenario.ruleset,
            rules: scenario.rules,
            left_out: LeftOut { omissions, reading_notes }.into(),
        }
    }

    pub fn unmodelled(&self) -> Vec<String> {
        Omission::names(&self.left_out.omissions)
    }

    pub fn is_provisional(&self) -> bool {
        Omission::any_matters(&self.left_out.omissions)
    }
}
