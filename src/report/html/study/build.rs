//! Lineups built for a party: a panel for each, and their odds side by side.

use maud::{Markup, html};

use super::ranked::{RankedLine, bars};
use super::{Pictured, Venue};
use crate::report::html::wide_panel;
use crate::stats::Figure;
use crate::study::Build;

impl Pictured for Build {
    fn panels(&self, venue: Venue) -> Markup {
        let label = |number: usize, title: String| match self.nearest {
            Some(_) => format!("The nearest: {title}"),
            None => format!("{number}. {title}"),
        };
        let lines = (1..).zip(self.shown()).map(|(number, lineup)| RankedLine {
            label: label(number, lineup.title()),
            aside: "",
            variant: &lineup.variant,
        });
        let lines: Vec<RankedLine> = lines.collect();
        html! {
            @for (line, lineup) in lines.iter().zip(self.shown()) {
                (wide_panel(&line.label, html! {
                    ul { @for part in lineup.labels() { li { (part) } } }
                    p { (lineup.kind_of_fight()) }
                    p { (lineup.odds()) }
                }))
            }
            (bars("Side by side", &lines, &Figure::AnyPcDown.into(), venue))
        }
    }
}
