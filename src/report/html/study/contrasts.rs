//! Differences from a base: single changes, and scenarios side by side.

use maud::{Markup, html};

use super::ranked::{self, RankedLine};
use super::{MOST_ROWS, Pictured, Venue, action, rest};
use crate::report::html::chart::{self, Hue, swing};
use crate::report::html::{dice, wide_panel};
use crate::report::study::wording::{evidence, is_it_real, quoted, signed, value};
use crate::study::{Compare, Contrast, Difference, Evidence, Matters};

/// Blue for a change that helps the party and orange for one that harms it, where that is clear.
fn hue(difference: &Difference) -> Hue {
    match (ranked::hue(&difference.measure), difference.change.value > 0.0) {
        _ if difference.evidence < Evidence::Likely => Hue::Neutral,
        (Hue::Party, false) => Hue::Foe,
        (Hue::Foe, false) => Hue::Party,
        (hue, _) => hue,
    }
}

fn change(difference: &Difference) -> Markup {
    chart::stacked(difference.change, |it| signed(&difference.measure, it))
}

impl Pictured for Matters {
    fn panels(&self, venue: Venue) -> Markup {
        let most = chart::scale(self.changes.iter().map(|it| self.effect(it).change));
        let unit = if self.measure.is_chance() { ", in percentage points" } else { "" };
        let body = html! {
            table.figures.ranked {
                tbody {
                    @for each in self.changes.iter().take(MOST_ROWS) {
                        @let (effect, Contrast { label, variant, .. }) = (self.effect(each), &each.contrast);
                        tr {
                            th scope="row" {
                                (label)
                                @if effect.evidence != Evidence::Real { small { (evidence(effect.evidence)) } }
                            }
                            td.grow { (swing(effect.change, most, hue(effect))) }
                            td { (change(effect)) }
                            td.text { (dice::verdict(variant.summary.verdict())) }
                            (action(variant, label, venue))
                        }
                    }
                }
            }
            (rest(self.changes.len()))
        };
        wide_panel(&format!("How each change moves {}{unit}", quoted(&self.measure)), body)
    }
}

impl Pictured for Compare {
    fn panels(&self, venue: Venue) -> Markup {
        let others = self.others.iter().map(|other| (&other.label, &other.variant));
        let all = [(&self.label, &self.base)].into_iter().chain(others);
        let line = |(label, variant): (&String, _)| RankedLine {
            label: label.clone(),
            aside: "",
            variant,
        };
        let lines: Vec<RankedLine> = all.map(line).collect();
        html! {
            @for measure in &self.measures { (ranked::bars("Side by side", &lines, measure, venue)) }
            @for other in &self.others {
                @let body = html! { (differences(other)) p.note { (is_it_real(other, &self.measures[0])) } };
                (wide_panel(&format!("{} against {}", other.label, self.label), body))
            }
        }
    }
}

/// Every figure, before and after. Only chances get bars, since they alone share a scale.
fn differences(contrast: &Contrast) -> Markup {
    let chances = contrast.differences.iter().filter(|it| it.measure.is_chance());
    let most = chart::scale(chances.map(|it| it.change));
    let rows = html! {
        @for it in contrast.differences.iter().filter(|it| it.a.value + it.b.value > 0.0) {
            tr {
                th scope="row" { (it.measure.label()) }
                @for end in [it.a, it.b] { td { (chart::value(end, |end| value(&it.measure, end))) } }
                td { (change(it)) }
                td.grow { @if it.measure.is_chance() { (swing(it.change, most, hue(it))) } }
                td.faint[it.evidence != Evidence::Real] { (evidence(it.evidence)) }
            }
        }
    };
    chart::table(&["", "From", "To", "Change", "", ""], rows)
}
