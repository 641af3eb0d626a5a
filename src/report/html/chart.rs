//! Bars and numbers.
//!
//! Labels are HTML and lengths are percentages, so a chart fits any width with its text unshrunk.

use maud::{Markup, html};

use crate::report::number::{self, interval};
use crate::rules::Side;
use crate::stats::{Estimate, Figure};

/// What a colour stands for. Blue and orange stay apart in every common colour blindness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    /// The party, or what is good for it.
    Party,
    /// The adversaries, or harm to the party.
    Foe,
    Neutral,
}

impl Hue {
    pub fn class(self) -> &'static str {
        match self {
            Self::Party => "friend",
            Self::Foe => "foe",
            Self::Neutral => "neutral",
        }
    }
}

impl From<Side> for Hue {
    fn from(side: Side) -> Self {
        if side == Side::Party { Self::Party } else { Self::Foe }
    }
}

impl From<Figure> for Hue {
    fn from(figure: Figure) -> Self {
        match figure {
            Figure::PartyWin => Self::Party,
            Figure::Draw | Figure::MeanRounds | Figure::MeanAttacks => Self::Neutral,
            _ => Self::Foe,
        }
    }
}

/// A share of the width or height, as SVG takes it.
pub fn length(share: f64) -> String {
    format!("{:.2}%", if share > 0.0 { share.min(1.0) * 100.0 } else { 0.0 })
}

/// A bar from nothing to the estimate, on a scale that ends at `most`, with its interval.
pub fn bar(estimate: Estimate, most: f64, hue: Hue) -> Markup {
    span(estimate, 0.0, most, hue)
}

/// A bar to the left or right of the middle, on a scale of `most` each way.
pub fn swing(estimate: Estimate, most: f64, hue: Hue) -> Markup {
    span(estimate, -most, most, hue)
}

fn span(Estimate { value, low, high }: Estimate, least: f64, most: f64, hue: Hue) -> Markup {
    let at = |value: f64| (value - least) / (most - least);
    let width = |from: f64, to: f64| length(at(to) - at(from));
    let (from, to) = (value.min(0.0), value.max(0.0));
    html! {
        svg class={ "bar " (hue.class()) } aria-hidden="true" {
            rect.track width="100%" height="100%" rx="3" {}
            rect.fill x=(length(at(from))) width=(width(from, to)) height="100%" rx="3" {}
            rect.whisker x=(length(at(low))) width=(width(low, high)) y="40%" height="20%" {}
            @if least < 0.0 { rect.whisker x="50%" width="1" y="-25%" height="150%" {} }
        }
    }
}

/// An estimate, with its interval under the pointer.
pub fn value(estimate: Estimate, write: impl Fn(f64) -> String) -> Markup {
    html! {
        span title={ "95% interval: " (interval(estimate, &write)) } { (write(estimate.value)) }
    }
}

/// A figure of the summary, with its interval under the pointer.
pub fn figure(figure: Figure, estimate: Estimate) -> Markup {
    value(estimate, |it| number::figure(figure, it))
}

/// An estimate over its interval.
pub fn stacked(estimate: Estimate, write: impl Fn(f64) -> String) -> Markup {
    html! { b { (write(estimate.value)) } small { (interval(estimate, write)) } }
}

/// A row of a `table.bars`: a label, a bar, and the estimate over its interval.
pub fn bar_row(
    label: impl maud::Render,
    bar: Markup,
    estimate: Estimate,
    write: impl Fn(f64) -> String,
) -> Markup {
    html! {
        tr {
            th scope="row" { (label) }
            td.grow { (bar) }
            td { (stacked(estimate, write)) }
        }
    }
}

/// A table of figures. Where it is too narrow for that, each row is a block, and the style sheet puts
/// its title before each cell.
pub fn table(titles: &[&str], rows: Markup) -> Markup {
    let labels = (1..).zip(titles).map(|(column, title)| format!("--title-{column}:\"{title}\";"));
    html! {
        div.overflow tabindex="0" {
            table.figures.stacking style=(labels.collect::<String>()) {
                thead { tr { @for title in titles { th scope="col" { (title) } } } }
                tbody { (rows) }
            }
        }
    }
}

/// The largest upper end among `estimates`: a scale that holds them all.
pub fn scale(estimates: impl IntoIterator<Item = Estimate>) -> f64 {
    estimates.into_iter().fold(0.0, |most, it| most.max(it.high).max(-it.low))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_is_as_long_as_its_value() {
        let estimate = Estimate { value: -1.0, low: -1.5, high: -0.5 };
        let drawn = swing(estimate, 2.0, Hue::Foe).into_string();
        assert!(drawn.contains(r#"class="fill" x="25.00%" width="25.00%""#), "{drawn}");
        assert!(drawn.contains(r#"class="whisker" x="12.50%" width="25.00%""#), "{drawn}");
    }

    #[test]
    fn a_scale_of_nothing_draws_nothing() {
        assert!(!bar(Estimate::default(), 0.0, Hue::Foe).into_string().contains("NaN"));
    }
}
