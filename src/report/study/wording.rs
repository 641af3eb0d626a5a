//! The phrases that studies share.

use crate::report::number::{mean, percent};
use crate::stats::{Estimate, Summary};
use crate::study::{Contrast, Difference, Evidence, Measure, Variant};

/// A measure's value, as a percentage or a mean.
pub fn value(measure: &Measure, value: f64) -> String {
    if measure.is_chance() { percent(value) } else { mean(value) }
}

/// A variant's value of a measure.
pub fn reading(measure: &Measure, variant: &Variant) -> String {
    value(measure, variant.estimate(measure).value)
}

/// A difference with its sign. That of a chance is in percentage points.
pub fn signed(measure: &Measure, change: f64) -> String {
    let size = value(measure, change.abs());
    let size = size.trim_end_matches('%');
    match change {
        0.0 => "0".into(),
        ..0.0 => format!("-{size}"),
        _ => format!("+{size}"),
    }
}

/// "+1.2 to +3.4".
pub fn signed_interval(measure: &Measure, change: Estimate) -> String {
    crate::report::number::interval(change, |end| signed(measure, end))
}

/// "Hard", or "Hard/Daunting" on a borderline.
pub fn verdict(summary: &Summary) -> String {
    let verdict = summary.verdict();
    let other = verdict.borderline.map(|other| format!("/{other}")).unwrap_or_default();
    format!("{}{other}", verdict.difficulty)
}

/// How a measure is named inside a sentence.
pub fn quoted(measure: &Measure) -> String {
    format!("\"{}\"", measure.label())
}

/// A word or two on whether to believe a difference.
pub fn evidence(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Same => "no effect",
        Evidence::Noise => "within noise",
        Evidence::Likely => "likely",
        Evidence::Real => "real",
    }
}

/// What a change does to `measure`, and whether it is real.
pub fn is_it_real(contrast: &Contrast, measure: &Measure) -> String {
    let Difference { a, b, change, evidence, .. } = *contrast.difference(measure);
    let (from, to) = (value(measure, a.value), value(measure, b.value));
    let unit = if measure.is_chance() { " points" } else { "" };
    let moves = format!(
        "{} goes from {from} to {to}: {}{unit} ({}).",
        quoted(measure),
        signed(measure, change.value),
        signed_interval(measure, change),
    );
    let elsewhere = contrast.differences.iter().find(|other| other.evidence == Evidence::Real);
    match (evidence, elsewhere) {
        (Evidence::Same, _) => {
            "There is no difference: every figure came out exactly the same.".into()
        }
        (Evidence::Real, _) => format!("{moves} The difference is real."),
        (Evidence::Likely, _) => {
            format!("{moves} That is likely real; more fights would settle it.")
        }
        (Evidence::Noise, Some(other)) => {
            format!("{moves} That is within noise, but {} really differs.", quoted(&other.measure))
        }
        (Evidence::Noise, None) => {
            format!("{moves} That is within noise: chance alone explains it.")
        }
    }
}
