//! Settings outlive a replaced side: those who come get the changes that those who left had.

use std::collections::HashSet;

use super::edit::to_json;
use super::keys::Reader;
use super::node::Node;
use super::path::{KeyOwner, Route, after, written_path};
use super::{check, write};
use crate::model::{Note, Scenario, SideSetting};
use crate::rules::Side;
use crate::text::Word;

impl Scenario {
    /// Keeps a change that has been made.
    pub(super) fn remember(&mut self, steps: &[String], routes: &[Route], value: &Node) {
        self.settings.paths.push(steps.to_vec());
        for side in Side::BOTH {
            if routes.iter().any(|route| side_of(route.owner) == Some(side)) {
                let (steps, value) = (steps.to_vec(), to_json(value));
                self.settings.of_entries.push(SideSetting { side, steps, value, lapsed: false });
            }
        }
    }

    /// Makes the settings of `side` again, to the `newcomers` alone. They replace the entry called
    /// `name`, or else a whole list.
    pub(super) fn set_again(
        &mut self,
        side: Side,
        name: Option<&str>,
        newcomers: &HashSet<KeyOwner>,
    ) {
        let is_concerned = |setting: &SideSetting| {
            let is_for_side = Side::parse(&setting.steps[0]) == Some(side);
            let names = |name| {
                (0..setting.steps.len()).any(|at| after(name, &setting.steps[at..]).is_some())
            };
            setting.side == side && (is_for_side || name.is_none_or(names))
        };
        let settings = std::mem::take(&mut self.settings.of_entries);
        let concerned: Vec<bool> = settings.iter().map(is_concerned).collect();
        if concerned.contains(&true) {
            let faults = |scenario: &Self| {
                check::faults(scenario, true)
                    .iter()
                    .filter(|it| newcomers.contains(&it.owner))
                    .count()
            };
            let (before, known_faults) = (self.clone(), faults(self));
            // Some are sound only together, as a kind and a strain threshold are. So each is
            // checked alone only if they are not all sound.
            for is_checked in [false, true] {
                *self = before.clone();
                for (mut setting, &is_concerned) in settings.iter().cloned().zip(&concerned) {
                    if is_concerned {
                        let changed = self.with_setting(&setting, newcomers);
                        let changed =
                            changed.filter(|it| !is_checked || faults(it) <= known_faults);
                        setting.lapsed = changed.map(|changed| *self = changed).is_none();
                    }
                    self.settings.of_entries.push(setting);
                }
                if faults(self) <= known_faults {
                    break;
                }
            }
        } else {
            self.settings.of_entries = settings;
        }
    }

    /// The scenario with `setting` made to the `newcomers`, unless it no longer leads anywhere.
    fn with_setting(&self, setting: &SideSetting, newcomers: &HashSet<KeyOwner>) -> Option<Self> {
        let mut routes = self.routes(&setting.steps).ok()?;
        routes.iter().find(|route| side_of(route.owner) == Some(setting.side))?;
        routes.retain(|route| newcomers.contains(&route.owner));
        let (mut changed, mut cx) = (self.clone(), Reader::default());
        changed.apply(&routes, &(&setting.value).into(), &mut cx);
        cx.problems.is_empty().then_some(changed)
    }

    /// For a caller that fields others on `side` by its own means.
    pub(crate) fn lapse_settings(&mut self, side: Side) {
        self.settings
            .of_entries
            .iter_mut()
            .filter(|it| it.side == side)
            .for_each(|it| it.lapsed = true);
    }

    /// A note for each setting that no longer applies.
    pub(crate) fn lapsed_settings(&self) -> impl Iterator<Item = Note> {
        self.settings.of_entries.iter().filter(|setting| setting.lapsed).map(|setting| {
            let (path, value) = (written_path(&setting.steps), write::plain(&setting.value));
            let side = setting.side;
            Note::new(format!("the setting {path}={value} does not apply to the new {side}"))
        })
    }
}

fn side_of(owner: KeyOwner) -> Option<Side> {
    match owner {
        KeyOwner::Party(_) => Some(Side::Party),
        KeyOwner::Adversary(..) => Some(Side::Adversaries),
        KeyOwner::Scenario | KeyOwner::Encounter(_) | KeyOwner::Vehicle(_) => None,
    }
}
