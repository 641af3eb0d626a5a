//! How many talents of the official trees are played, and why each of the rest is not.

use std::collections::BTreeSet;

use super::builtin::key;
use super::{Standing, standing};

/// Names under a heading (`# ...`) that says why they are not played.
pub const REASONS: &str = include_str!("official.txt");
const LEAST_SHARE: f64 = 0.9;

fn explained() -> impl Iterator<Item = &'static str> {
    REASONS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[test]
fn what_is_explained_is_not_played() {
    assert_eq!(explained().find(|name| standing(name, &[]) == Standing::Played), None);
}

#[test]
#[ignore = "it reads the tables of talents in the file that $OFFICIAL_TALENTS names"]
fn nine_in_ten_are_played_and_the_rest_explained() {
    let tables = std::fs::read_to_string(std::env::var("OFFICIAL_TALENTS").unwrap()).unwrap();
    let rows = tables.lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
    let names: Vec<&str> = rows.map(|(name, _)| name).filter(|&name| name != "Name").collect();
    let (played, rest): (Vec<&str>, Vec<&str>) =
        names.iter().partition(|name| standing(name, &[]) == Standing::Played);
    println!("{} of {} are played. Not: {}", played.len(), names.len(), rest.join(", "));

    let explained: BTreeSet<String> = explained().map(key).collect();
    let unexplained: Vec<_> = rest.iter().filter(|name| !explained.contains(&key(name))).collect();
    assert_eq!(unexplained, [&""; 0]);
    assert!(!names.is_empty() && played.len() as f64 >= LEAST_SHARE * names.len() as f64);
}
