//! What becomes of each combatant, and what each does.

use maud::{Markup, html};

use super::chart::{self, Hue, bar, bar_row, length, value};
use super::wide_panel;
use crate::report::number::{mean, percent};
use crate::report::run::{CombatantResult, stranding};
use crate::rules::Side;

/// The most columns in a spread of wounds.
const COLUMNS: u32 = 60;

fn name(one: &CombatantResult) -> Markup {
    html! {
        (one.member.name)
        @if one.member.size > 1 { span.faint { " ×" (one.member.size) } }
    }
}

fn people(cast: &[CombatantResult], side: Side) -> impl Iterator<Item = &CombatantResult> {
    cast.iter().filter(move |one| one.member.side == side && !one.is_vehicle())
}

/// Each of the party: the chance of going down, and the wounds that it ends with.
pub fn risk(cast: &[CombatantResult]) -> Markup {
    let rows = html! {
        @for one in people(cast, Side::Party) {
            tr {
                th scope="row" { (name(one)) @if let Some(craft) = &one.aboard { small { (craft) } } }
                td.grow { (bar(one.down, 1.0, Hue::Foe)) }
                td data-label="down" { (chart::stacked(one.down, percent)) }
                td.grow { (spread(one)) }
                td data-label="wounds" { (wounds(one)) }
                td data-label="criticals" { (value(one.criticals, mean)) }
                td data-label="dies" { (value(one.dead, percent)) }
            }
        }
    };
    let body = html! {
        table.figures.risk {
            thead {
                tr {
                    td {}
                    th.text colspan="2" scope="col" { "Goes down" }
                    th.text colspan="2" scope="col" { "Wounds at the end" }
                    th scope="col" { "Criticals" }
                    th scope="col" { "Dies" }
                }
            }
            tbody { (rows) }
        }
        p.note { "The columns show how often a fight ends with each number of wounds. The line is the threshold." }
        @if let Some(remark) = stranding(cast) { p.note { (remark) } }
    };
    wide_panel("Who is at risk", body)
}

fn wounds(one: &CombatantResult) -> Markup {
    html! { (value(one.wounds, mean)) span.faint { " of " (one.member.wound_threshold) } }
}

/// How often each number of wounds came up, from none to the most possible.
fn spread(one: &CombatantResult) -> Markup {
    let threshold = one.member.wound_threshold;
    let values = one.member.most_wounds.max(threshold) + 1;
    let width = values.div_ceil(COLUMNS);
    let mut columns = vec![0; values.div_ceil(width) as usize];
    let last = columns.len() - 1;
    for (least, _, times) in one.wound_spread.bins() {
        columns[((least / width) as usize).min(last)] += times;
    }
    let fights = columns.iter().sum::<u64>() as f64;
    let tallest = columns.iter().max().map_or(0.0, |&times| times as f64);
    let across = |wounds: u32| f64::from(wounds) / f64::from(width) / columns.len() as f64;
    let [median, high] = [50, 90].map(|percent| one.wound_spread.percentile(percent).value);
    html! {
        svg.spread role="img" aria-label={ "Median " (median) "; nine in ten have at most " (high) } {
            @for (from, &times) in (0..).step_by(width as usize).zip(&columns).filter(|it| *it.1 > 0) {
                @let height = (times as f64 / tallest).max(0.02);
                rect class=(if from > threshold { Hue::Foe } else { Hue::Party }.class())
                    x=(length(across(from))) width=(length(across(width) * 0.82))
                    y=(length(1.0 - height)) height=(length(height)) {
                    title {
                        "Wounds " (from) @if width > 1 { " to " (from + width - 1) }
                        ": " (percent(times as f64 / fights))
                    }
                }
            }
            rect.whisker x=(length(across(threshold + 1) - across(width) * 0.09)) width="1" height="100%" {}
        }
    }
}

/// Damage dealt in a fight, the most first on each side.
pub fn damage(cast: &[CombatantResult]) -> Markup {
    let most = chart::scale(cast.iter().map(|one| one.damage_dealt));
    let ranked = |side| {
        let mut ranked: Vec<_> = people(cast, side).collect();
        ranked.sort_by(|a, b| b.damage_dealt.value.total_cmp(&a.damage_dealt.value));
        ranked
    };
    let body = html! {
        div.sides {
            @for side in Side::BOTH {
                table.bars {
                    @for one in ranked(side) {
                        @let dealt = one.damage_dealt;
                        (bar_row(name(one), bar(dealt, most, side.into()), dealt, mean))
                    }
                }
            }
        }
        p.note {
            "Wounds and strain dealt past soak"
            @if cast.iter().any(CombatantResult::is_vehicle) { ", or hull trauma and system strain past armour," }
            " in an average fight: the party, then its adversaries."
        }
    };
    wide_panel("Who does the damage", body)
}

/// Whether the opposition lives up to its billing.
pub fn adversaries(cast: &[CombatantResult]) -> Markup {
    let all = || people(cast, Side::Adversaries);
    let any_give_up = all().any(|one| one.gave_up.value > 0.0);
    let titles = ["", "Goes down", "In round 1", "Before acting", "Gives up"];
    let titles = &titles[..4 + usize::from(any_give_up)];
    let rows = html! {
        @for one in all() {
            @let chances = [one.down, one.down_in_round_one, one.down_before_acting, one.gave_up];
            tr {
                th scope="row" { (name(one)) }
                @for &chance in &chances[..titles.len() - 1] { td { (value(chance, percent)) } }
            }
        }
    };
    wide_panel("How the adversaries fare", chart::table(titles, rows))
}

pub fn vehicles(cast: &[CombatantResult]) -> Markup {
    let all = || cast.iter().filter(|one| one.is_vehicle());
    let titles = ["", "Disabled", "In round 1", "Destroyed", "Ships lost", "Hull trauma", ""];
    let rows = html! {
        @for one in all() {
            tr {
                th scope="row" { (name(one)) }
                @for chance in [one.down, one.down_in_round_one, one.dead] {
                    td { (value(chance, percent)) }
                }
                td { (value(one.lost, mean)) }
                td { (wounds(one)) }
                td.grow { (spread(one)) }
            }
        }
    };
    html! { @if all().next().is_some() { (wide_panel("Vehicles", chart::table(&titles, rows))) } }
}
