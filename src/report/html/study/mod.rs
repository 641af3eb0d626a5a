//! Studies as pictures.

mod build;
mod contrasts;
mod ranked;
mod sweep;

use maud::{Markup, html};

use super::{assumptions, wide_panel};
use crate::report::json;
use crate::report::number::count;
use crate::report::study::Study;
use crate::study::{PathValue, Variant};

/// The most rows in a chart or table. The CSV file has them all.
const MOST_ROWS: usize = 1000;

/// Where a study is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    Report,
    /// The web page, which can apply a variant to the encounter.
    Page,
}

/// A study with pictures of its own.
pub trait Pictured: Study {
    fn panels(&self, venue: Venue) -> Markup;

    /// The headline, for a reader who types no commands.
    fn lead(&self) -> String {
        self.headline()
    }
}

/// A study's report.html.
pub fn report(study: &impl Pictured) -> String {
    let scenario = &study.basis().scenario;
    let title = format!("Assumptions of {}, as written", scenario.name);
    let facts = assumptions::list(scenario, &study.method());
    let body = html! {
        div.panels { (findings(study, Venue::Report)) (wide_panel(&title, facts)) }
    };
    super::document(&study.title(), body)
}

/// What it found, in words and then in pictures.
pub fn findings(study: &impl Pictured, venue: Venue) -> Markup {
    let caveats = study.caveats();
    // Advice about the command line's flags is of no use on the page.
    let applies = |remark: &String| venue == Venue::Report || !remark.contains(" --");
    html! {
        section.panel.wide {
            p.sentence { (study.lead()) }
            (assumptions::provisional(&caveats))
            @for note in caveats.notes() { p.caution { (note) } }
            @for warning in study.warnings() { p.caution { (warning) } }
        }
        (study.panels(venue))
        p.note.wide {
            @for remark in study.remarks().into_iter().filter(applies) { (remark) " " }
            @if venue == Venue::Page { (study.method()) }
        }
    }
}

/// Each as `--set` takes it.
pub fn settings(settings: &[PathValue]) -> Vec<String> {
    settings.iter().map(ToString::to_string).collect()
}

/// The last cell of a variant's row.
fn action(variant: &Variant, label: &str, venue: Venue) -> Markup {
    html! {
        @if venue == Venue::Page {
            td.action {
                button data-settings=(json::line(&settings(&variant.settings))) aria-label={ "Apply " (label) } {
                    "Apply"
                }
            }
        }
    }
}

/// Says how many of `rows` were past [`MOST_ROWS`].
fn rest(rows: usize) -> Markup {
    html! {
        @if rows > MOST_ROWS {
            p.note { "The CSV file has " (count((rows - MOST_ROWS) as u64)) " more rows." }
        }
    }
}
