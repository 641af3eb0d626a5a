//! A grid of variants: curves along one knob, and heat maps over two.

use maud::{Markup, html};

use super::ranked::{self, RankedLine};
use super::{MOST_ROWS, Pictured, Venue, rest};
use crate::report::html::chart::{self, Hue, length};
use crate::report::html::plot::{Curve, Plot};
use crate::report::html::run::{heading, verdicts};
use crate::report::html::wide_panel;
use crate::report::number::{mean, percent};
use crate::report::study::wording::{self, value};
use crate::stats::Figure;
use crate::study::setting::phrase;
use crate::study::{Knob, Measure, Sweep, Variant};

/// The most heat maps of one measure, when further knobs multiply them.
const MOST_MAPS: usize = 24;

impl Pictured for Sweep {
    fn panels(&self, venue: Venue) -> Markup {
        let paths: Vec<&str> = self.knobs.iter().map(|knob| knob.path.as_str()).collect();
        let rows = self.variants.iter().take(MOST_ROWS).map(|variant| {
            (html! { @for it in &variant.settings { (heading(&it.value)) } }, &variant.summary)
        });
        let table = html! { (verdicts(&paths, rows)) (rest(self.variants.len())) };
        html! {
            @match &self.knobs[..] {
                [knob] if is_scale(knob) => (self.curves(knob)),
                [.., down, across] => @for measure in &self.measures {
                    (self.heat_maps(measure, [down, across]))
                },
                _ => @for measure in &self.measures { (self.bars(measure, venue)) },
            }
            (wide_panel("Every variant", table))
        }
    }
}

/// Whether a knob's values are numbers in even steps, so that a line between them means something.
fn is_scale(knob: &Knob) -> bool {
    let numbers: Option<Vec<i32>> = knob.values.iter().map(|it| it.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        let mut steps = numbers.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0]));
        steps.next().is_some_and(|first| steps.all(|step| step == first))
    })
}

impl Sweep {
    /// Winning and going down share the first plot, and any other measure has its own.
    fn curves(&self, knob: &Knob) -> Markup {
        let usual = [Figure::PartyWin, Figure::AnyPcDown].map(Measure::from);
        let curve = |measure: &Measure| Curve {
            name: measure.label(),
            hue: ranked::hue(measure),
            points: self.variants.iter().map(|variant| variant.estimate(measure)).collect(),
        };
        let plot = |measures: &[Measure]| {
            let chances = measures[0].is_chance();
            let plot = Plot {
                across: &knob.path,
                steps: knob.values.clone(),
                curves: measures.iter().map(curve).collect(),
                chances,
                write: if chances { percent } else { mean },
            };
            wide_panel(&format!("As {} changes", knob.path), plot.draw())
        };
        html! {
            @for own in self.measures.chunks(1).filter(|it| !usual.contains(&it[0])) { (plot(own)) }
            (plot(&usual))
        }
    }

    fn bars(&self, measure: &Measure, venue: Venue) -> Markup {
        let lines = self.variants.iter().map(|variant| RankedLine {
            label: phrase(&variant.settings),
            aside: "",
            variant,
        });
        ranked::bars("Side by side", &lines.collect::<Vec<_>>(), measure, venue)
    }

    /// A map over the last two knobs for each setting of the others, all on one scale.
    fn heat_maps(&self, measure: &Measure, [down, across]: [&Knob; 2]) -> Markup {
        let values = self.variants.iter().map(|variant| variant.estimate(measure).value);
        let most = if measure.is_chance() { 1.0 } else { values.fold(0.0, f64::max) };
        // Darker is always worse for the party.
        let heat = |value: f64| match ranked::hue(measure) {
            Hue::Party => 1.0 - value / most,
            _ => value / most,
        };
        let maps = self.variants.chunks(down.values.len() * across.values.len());
        let more = maps.len().saturating_sub(MOST_MAPS);
        html! {
            @for variants in maps.take(MOST_MAPS) {
                @let held = phrase(&variants[0].settings[..self.knobs.len() - 2]);
                @let title = if held.is_empty() { measure.label() } else { format!("{}, with {held}", measure.label()) };
                (wide_panel(&title, heat_map(variants, measure, [down, across], heat)))
            }
            @if more > 0 { p.note.wide { "The CSV file has the figures of " (more) " more maps." } }
        }
    }
}

fn heat_map(
    variants: &[Variant],
    measure: &Measure,
    [down, across]: [&Knob; 2],
    heat: impl Fn(f64) -> f64,
) -> Markup {
    html! {
        div.overflow tabindex="0" {
            table.heat {
                thead {
                    tr { td {} th colspan=(across.values.len()) scope="colgroup" { (across.path) } }
                    tr { th scope="col" { (down.path) } @for it in &across.values { th scope="col" { (it) } } }
                }
                tbody {
                    @for (name, row) in down.values.iter().zip(variants.chunks(across.values.len())) {
                        tr {
                            (heading(name))
                            @for variant in row {
                                @let estimate = variant.estimate(measure);
                                td style={ "--heat:" (length(heat(estimate.value))) } {
                                    b { (chart::value(estimate, |it| value(measure, it))) }
                                    small { (wording::verdict(&variant.summary)) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_even_steps_are_joined_by_a_line() {
        let scale = |values: &[&str]| is_scale(&Knob::new("soak".into(), values));
        assert!(scale(&["1", "2", "3"]) && scale(&["+4", "+2", "+0"]));
        assert!(!scale(&["1", "2", "8"]) && !scale(&["short", "long"]) && !scale(&["1"]));
    }
}
