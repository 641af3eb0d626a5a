//! Curves with their interval bands.

use maud::{Markup, html};

use super::chart::{self, Hue, length};
use crate::report::number::interval;
use crate::stats::Estimate;

/// With more points than this, the marks would hide the curve.
const MOST_MARKS: usize = 40;
/// The characters of labels that fit along a phone's screen.
const LABEL_ROOM: usize = 44;

pub struct Curve {
    pub name: String,
    pub hue: Hue,
    /// One for each step along the bottom.
    pub points: Vec<Estimate>,
}

pub struct Plot<'a> {
    /// What the steps are.
    pub across: &'a str,
    pub steps: Vec<String>,
    pub curves: Vec<Curve>,
    /// Whether the values are chances.
    pub chances: bool,
    pub write: fn(f64) -> String,
}

impl Plot<'_> {
    pub fn draw(&self) -> Markup {
        let points = self.curves.iter().flat_map(|curve| curve.points.iter().copied());
        let ticks = ticks(chart::scale(points));
        let top = ticks[ticks.len() - 1];
        let names: Vec<&str> = self.curves.iter().map(|curve| curve.name.as_str()).collect();
        let widest = self.steps.iter().map(|step| step.chars().count()).max().unwrap_or(0);
        let stride = (self.steps.len() * (widest + 1)).div_ceil(LABEL_ROOM).max(1);
        html! {
            figure.plot {
                svg role="img" aria-label={ (names.join(" and ")) ", by " (self.across) } {
                    @for &tick in &ticks {
                        @let y = length(1.0 - tick / top);
                        line.grid x2="100%" y1=(y) y2=(y) {}
                        text.level x="-8" y=(y) { (self.tick_label(tick)) }
                    }
                    @for (place, step) in self.steps.iter().enumerate().step_by(stride) {
                        text.step-label x=(length(self.x(place))) y="100%" dy="18" { (step) }
                    }
                    @for curve in &self.curves { (self.curve(curve, top)) }
                }
                figcaption.legend {
                    @for curve in &self.curves {
                        span { i class={ "swatch " (curve.hue.class()) } {} (curve.name) }
                    }
                    span.axis { (self.across) }
                }
            }
        }
    }

    fn tick_label(&self, tick: f64) -> String {
        let (number, unit) = if self.chances { (tick * 100.0, "%") } else { (tick, "") };
        format!("{}{unit}", (number * 1e8).round() / 1e8)
    }

    /// Each step has the middle of an equal share of the width.
    fn x(&self, place: usize) -> f64 {
        (place as f64 + 0.5) / self.steps.len() as f64
    }

    fn curve(&self, curve: &Curve, top: f64) -> Markup {
        let points = || curve.points.iter().enumerate();
        let at = |place, value: f64| format!("{:.4},{:.4} ", self.x(place), 1.0 - value / top);
        let line: String = points().map(|(place, it)| at(place, it.value)).collect();
        let upper = points().map(|(place, it)| at(place, it.high));
        let band: String = upper.chain(points().rev().map(|(n, it)| at(n, it.low))).collect();
        html! {
            g class=(curve.hue.class()) {
                svg viewBox="0 0 1 1" preserveAspectRatio="none" {
                    polygon.band points=(band) {}
                    polyline.curve points=(line) {}
                }
                @for (place, &point) in points().filter(|_| self.steps.len() <= MOST_MARKS) {
                    circle cx=(length(self.x(place))) cy=(length(1.0 - point.value / top)) r="4" {
                        title {
                            (curve.name) ", " (self.steps[place]) ": " ((self.write)(point.value))
                            " (" (interval(point, self.write)) ")"
                        }
                    }
                }
            }
        }
    }
}

/// Round numbers from zero to `most`, or just past it. An interval may poke out above the last.
fn ticks(most: f64) -> Vec<f64> {
    let most = if most > 0.0 { most * 0.98 } else { 1.0 };
    let tens = std::iter::successors(Some(1e-9), |ten| Some(ten * 10.0));
    let mut steps = tens.flat_map(|ten| [ten, 2.0 * ten, 5.0 * ten]);
    let step = steps.find(|step| most <= 5.0 * step).unwrap_or(most);
    (0..=(most / step).ceil() as u8).map(|n| f64::from(n) * step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_round_and_holds_the_values() {
        let rounded = |most| ticks(most).iter().map(|it| format!("{it:.2} ")).collect::<String>();
        assert_eq!(rounded(7.0), "0.00 2.00 4.00 6.00 8.00 ");
        assert_eq!(rounded(1.0), "0.00 0.20 0.40 0.60 0.80 1.00 ");
        assert_eq!(rounded(0.028), "0.00 0.01 0.02 0.03 ");
        assert_eq!(rounded(0.0), rounded(1.0));
    }
}
