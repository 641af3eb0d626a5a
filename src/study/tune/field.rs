//! The candidates that `--vary` gives.

use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::scenario::Files;
use crate::study::Variant;
use crate::study::knob::{self, Knob};

/// The combinations of some knobs that make a scenario, those that change the least first.
pub struct Candidates {
    pub knobs: Vec<Knob>,
    pub candidates: Vec<Variant>,
    /// Each by its values' places, with its fault.
    pub impossible: Vec<(Vec<usize>, Error)>,
}

impl Candidates {
    pub fn new(scenario: &Scenario, knobs: Vec<Knob>, files: &dyn Files) -> Result<Self, Error> {
        let mut grid = knob::grid(&knobs)?;
        let present: Vec<_> = knobs.iter().map(|knob| knob.present(scenario)).collect();
        grid.sort_by_cached_key(|places| {
            let steps =
                places.iter().zip(&present).map(|(place, it)| place.abs_diff(it.unwrap_or(0)));
            steps.sum::<usize>()
        });
        let (mut candidates, mut impossible) = (Vec::new(), Vec::new());
        for places in grid {
            match Variant::new(scenario, knob::settings(&knobs, &places), files) {
                Ok(candidate) => candidates.push(candidate),
                Err(error) => impossible.push((places, error)),
            }
        }
        if candidates.is_empty() {
            return Err(impossible.swap_remove(0).1);
        }
        Self { knobs, candidates, impossible }.with_every_value()
    }

    /// Refuses a value that is possible in no combination, since it is most likely a slip.
    fn with_every_value(self) -> Result<Self, Error> {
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
