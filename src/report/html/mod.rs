//! Results as HTML with inline SVG: whole reports, and the parts of them that the web page shows.

mod assumptions;
mod cast;
mod chart;
pub mod dice;
pub mod fight_sheet;
mod plot;
pub mod run;
pub mod story;
pub mod study;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::provenance::VERSION;
use super::run::Report;
use crate::diagnostic::is_unprintable;

/// What every command calls its report.
pub const FILE: &str = "report.html";
/// The web page's build includes this file too.
const STYLE: &str = include_str!("report.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// report.html for `run`.
pub fn run(reports: &[Report]) -> String {
    let [report] = reports else {
        let body = html! {
            div.panels { (run::overview(reports)) }
            @for (place, report) in reports.iter().enumerate() {
                h1 #{ "scenario-" (place) } { (report.scenario.name) }
                (run::whole(report))
            }
        };
        return document(&format!("{} scenarios", reports.len()), body);
    };
    document(&report.scenario.name, run::whole(report))
}

fn document(title: &str, body: Markup) -> String {
    let body = html! {
        body.report {
            (dice::symbols())
            main { h1 { (title) } (body) }
            footer { "Made with Long Odds " (VERSION) ", an unofficial fan tool." }
        }
    };
    styled(title, STYLE, body)
}

/// A file that needs nothing else, and has no script.
fn styled(title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) " · Long Odds" }
                style { (PreEscaped(style)) }
            }
            (body)
        }
    };
    let unprintable = |c: char| !c.is_ascii_whitespace() && is_unprintable(c);
    page.into_string().replace(unprintable, "\u{fffd}") + "\n"
}

/// A titled box, which may share a row with another.
fn panel(title: &str, body: Markup) -> Markup {
    html! { section.panel { h2 { (title) } (body) } }
}

/// One that has its row to itself.
fn wide_panel(title: &str, body: Markup) -> Markup {
    html! { section.panel.wide { h2 { (title) } (body) } }
}
