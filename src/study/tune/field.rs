//! The candidates of a search.

use super::knobs::goes_one_way;
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::scenario::Files;
use crate::study::knob::{self, Knob};
use crate::study::{PathValue, Variant};

/// The combinations of some knobs that make a scenario, those that change the least first.
pub struct Candidates {
    pub knobs: Vec<Knob>,
    pub candidates: Vec<Variant>,
    /// Each by its values' places, with its fault.
    pub impossible: Vec<(Vec<usize>, Error)>,
}

impl Candidates {
    /// Each combination is made on top of each of the `starts`.
    pub fn new(
        scenario: &Scenario,
        starts: &[&[PathValue]],
        knobs: Vec<Knob>,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let mut grid = knob::grid(&knobs)?;
        let present: Vec<_> = knobs.iter().map(|knob| knob.present(scenario)).collect();
        grid.sort_by_cached_key(|places| {
            let steps =
                places.iter().zip(&present).map(|(place, it)| place.abs_diff(it.unwrap_or(0)));
            steps.sum::<usize>()
        });
        let (mut candidates, mut impossible) = (Vec::new(), Vec::new());
        for (places, &start) in grid.iter().flat_map(|it| starts.iter().map(move |on| (it, on))) {
            match Variant::new(scenario, [start, &knob::settings(&knobs, places)].concat(), files) {
                Ok(candidate) => candidates.push(candidate),
                Err(error) => impossible.push((places.clone(), error)),
            }
        }
        if candidates.is_empty() {
            return Err(impossible.swap_remove(0).1);
        }
        Ok(Self { knobs, candidates, impossible })
    }

    /// Keeps the candidates that only strengthen the adversaries, or only weaken them.
    pub fn one_way(mut self, scenario: &Scenario) -> Self {
        let keeps = |candidate: &Variant| goes_one_way(scenario, &candidate.scenario);
        if self.candidates.iter().any(keeps) {
            self.candidates.retain(keeps);
        }
        self
    }

    /// Refuses a value that is possible in no combination, since it is most likely a slip.
    pub fn with_every_value(self) -> Result<Self, Error> {
        let combinations = self.candidates.len() + self.impossible.len();
        for (n, knob) in self.knobs.iter().enumerate() {
            let mut failures = vec![0; knob.values.len()];
            for (places, error) in &self.impossible {
                failures[places[n]] += 1;
                if failures[places[n]] == combinations / knob.values.len() {
                    return Err(error.clone());
                }
            }
        }
        Ok(self)
    }
}
