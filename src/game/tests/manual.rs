//! The manual's page of rules keeps up with the code.

use crate::rules::quality::BY_WEAPON_NAME;
use crate::rules::{Quality, Switches};
use crate::text::Word;

fn assert_page_has(wanted: impl Iterator<Item = String>) {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md"));
    let page = page.expect("the page of rules");
    let missing: Vec<_> = wanted.filter(|text| !page.contains(text)).collect();
    assert!(missing.is_empty(), "docs/rules.md lacks:\n{}", missing.join("\n"));
}

#[test]
fn every_switch_has_its_row() {
    assert_page_has(Switches::all().into_iter().map(|switch| {
        let others = switch.choices.iter().filter(|&&choice| choice != switch.default);
        let others: Vec<_> = others.map(|choice| format!("`{choice}`")).collect();
        let others = if others.is_empty() { "a number, `none`".into() } else { others.join(", ") };
        format!("| `{}` | `{}` | {others} | {} |", switch.name, switch.default, switch.about)
    }));
}

#[test]
fn every_quality_has_its_row() {
    let rating = |quality: &Quality| if quality.is_rated() { " N" } else { "" };
    assert_page_has(Quality::ALL.iter().map(|quality| format!("| {quality}{} |", rating(quality))));
    assert_page_has(BY_WEAPON_NAME.iter().map(|(name, quality)| format!("| {quality} | {name} |")));
}
