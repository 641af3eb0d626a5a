//! sheet.html, which is made to be printed in black and white.

use maud::{Markup, html};

use super::{assumptions, dice, styled};
use crate::report::fight_sheet::{Attack, Card, FightSheet, Labelled, Outlook, Page, Slots, Track};
use crate::report::number::{counted, list};
use crate::report::provenance::VERSION;
use crate::rules::Side;

pub const FILE: &str = "sheet.html";
const STYLE: &str = include_str!("fight_sheet.css");
/// A longer track gets a line to write its total on.
const MOST_BOXES: i32 = 100;

pub fn document(sheet: &FightSheet) -> String {
    let body = html! {
        body {
            (dice::symbols())
            @for it in &sheet.pages { (page(it, sheet)) }
        }
    };
    styled(&sheet.report.scenario.name, STYLE, body)
}

fn page(page: &Page, sheet: &FightSheet) -> Markup {
    let (description, caveats) = (&sheet.report.scenario.description, sheet.caveats());
    html! {
        article {
            header {
                h1 { (page.title) }
                @if !description.is_empty() { p.aside { (description) } }
            }
            p { (page.scene.join(" ")) }
            (slots(&page.slots))
            @for it in &page.adversaries { (card(it)) }
            section.outlook {
                (outlook(&page.outlook))
                div.cautions {
                    (assumptions::provisional(&caveats))
                    @for note in caveats.notes() { p { (note) } }
                    @for warning in sheet.report.warnings() { p { (warning) } }
                }
            }
            footer {
                (dice::dice_key())
                p {
                    "An attack is its pool and its difficulty, with the defence of a target on foot. \
                     The dice count the ground and the talents that always apply; damage counts no \
                     talent. ± is a 95% interval. " (sheet.method())
                    " Made with Long Odds " (VERSION) ", an unofficial fan tool."
                }
            }
        }
    }
}

fn slots(slots: &Slots) -> Markup {
    let word = |side: &Side| if *side == Side::Party { "PC" } else { "NPC" };
    let blank = (slots.party + slots.adversaries + slots.later).saturating_sub(slots.order.len());
    html! {
        section.slots {
            p {
                b { "Slots" } " " (slots.party) " PC and " (slots.adversaries) " NPC"
                @if slots.later > 0 { ", and " (counted(slots.later as u64, "latecomer")) }
                ". "
                @if let Some(skill) = slots.party_skill { "The party rolls " (skill) ". " }
                @for (who, skill, pool) in &slots.rolls {
                    (who) ": " span.dice { (skill) " " (dice::pool(*pool)) } " "
                }
            }
            ol {
                @for side in &slots.order { li { (word(side)) } }
                @for _ in 0..blank { li {} }
            }
        }
    }
}

fn card(card: &Card) -> Markup {
    let is_group = card.attacks.iter().any(|attack| !attack.pools[0].label.is_empty());
    html! {
        section.card {
            header {
                h2 { (card.name) " " small { (card.kind) } }
                dl { @for (label, value) in &card.numbers { div { dt { (label) } dd { (value) } } } }
            }
            @if !card.notes.is_empty() { p.aside { (card.notes.join(" ")) } }
            @if !card.attacks.is_empty() {
                table.attacks {
                    thead {
                        tr {
                            th { "Weapon" } th { "Dam" } th { "Crit" }
                            th { "Pool" @if is_group { ", by members left" } }
                            th { "Difficulty" }
                        }
                    }
                    tbody { @for it in &card.attacks { (attack(it)) } }
                }
            }
            @if !card.skills.is_empty() { p.skills { (pools(&card.skills)) } }
            @for (name, line) in &card.talents { p.talent { b { (name) "." } " " (line) } }
            @for it in &card.tracks { (track(it)) }
        }
    }
}

fn attack(attack: &Attack) -> Markup {
    let facts = [attack.skill.to_string(), attack.range.into()];
    let facts = facts.iter().chain(&attack.qualities).map(|fact| fact.replace(' ', "\u{a0}"));
    html! {
        tr {
            td { b { (attack.weapon) } " " small { (facts.collect::<Vec<_>>().join(", ")) } }
            td.number { (attack.damage) }
            td.number { @if let Some(crit) = attack.crit { (crit) } @else { "–" } }
            td.pools { (pools(&attack.pools)) }
            td.difficulties { (pools(&attack.difficulties)) }
        }
    }
}

fn pools(pools: &[Labelled]) -> Markup {
    html! {
        @for Labelled { label, pool } in pools {
            span.dice { @if !label.is_empty() { small { (label) } } (dice::pool(*pool)) } " "
        }
    }
}

/// A box for each point. The one at which a member falls has its number in it.
fn track(Track { label, falls_at, taken }: &Track) -> Markup {
    let firsts = [1].into_iter().chain(falls_at.iter().map(|last| last + 1));
    let totals: Vec<String> = falls_at.iter().map(i32::to_string).collect();
    html! {
        div.track {
            span.label { (label) }
            div {
                @if falls_at.last().is_some_and(|&last| last > MOST_BOXES) {
                    span.blank { @if *taken > 0 { (taken) } }
                    small { @if totals.len() > 1 { "One falls at " } @else { "Out at " } (list(&totals)) }
                } @else {
                    @for (first, &last) in firsts.zip(falls_at) {
                        span.member {
                            @for point in first..=last {
                                i.taken[point <= *taken].falls[point == last] {
                                    @if point == last || falls_at.len() == 1 && point % 5 == 0 { (point) }
                                }
                            }
                        }
                    }
                    small { @if falls_at.len() > 1 { "one falls at each number" } @else { "out at the last" } }
                }
            }
        }
    }
}

fn outlook(outlook: &Outlook) -> Markup {
    let has_vehicles = outlook.at_risk.iter().any(|it| it.melee_defense.is_none());
    html! {
        div.verdicts {
            @if let Some(verdict) = outlook.verdict { h2 { (dice::verdict(verdict)) } }
            p { (outlook.odds) }
            @for advice in &outlook.advice { p.advice { b { (advice.heading) "." } " " (advice.text) } }
        }
        @if !outlook.at_risk.is_empty() {
            table.risk {
                thead {
                    tr {
                        th { "At risk" } th { "Goes down" } th { @if has_vehicles { "Soak or" br; "armour" } @else { "Soak" } } th { "Threshold" }
                        th { "Defence" " (melee, ranged)" }
                    }
                }
                tbody {
                    @for it in &outlook.at_risk {
                        tr {
                            td { b { (it.name) } }
                            td.number { (it.risk()) }
                            td.number { (it.soak) }
                            td.number { (it.threshold) }
                            td.number {
                                @match it.melee_defense.zip(it.ranged_defense) {
                                    Some((melee, ranged)) => { (melee) ", " (ranged) }
                                    None => "in the dice",
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
