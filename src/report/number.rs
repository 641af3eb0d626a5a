//! Numbers as people read them.

use crate::stats::{Estimate, Figure};

/// 1,000,000.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 fight", "2,000 fights".
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// The decimals, from `fewest` up, at which a small `value` does not round to nothing.
fn decimals_to_show(value: f64, fewest: usize) -> usize {
    let mut scaled = (0..fewest).fold(value.abs(), |scaled, _| scaled * 10.0);
    let mut decimals = fewest;
    while scaled > 0.0 && scaled < 0.95 && decimals < 10 {
        scaled *= 10.0;
        decimals += 1;
    }
    decimals
}

/// 47.4%, 0.03%, 99.998%. Only nothing is 0%, and only everything is 100%.
pub fn percent(chance: f64) -> String {
    let from_the_end = chance.abs().min((1.0 - chance.abs()).abs()) * 100.0;
    let decimals = if from_the_end == 0.0 { 0 } else { decimals_to_show(from_the_end, 1) };
    format!("{:.decimals$}%", chance * 100.0)
}

/// A mean: 24.9, 3.17, 0.004.
pub fn mean(value: f64) -> String {
    let decimals = decimals_to_show(value, if value.abs() < 9.995 { 2 } else { 1 });
    if value == 0.0 { "0".into() } else { format!("{value:.decimals$}") }
}

/// A figure's value, as a percentage or a mean.
pub fn figure(figure: Figure, value: f64) -> String {
    if figure.is_chance() { percent(value) } else { mean(value) }
}

/// "47.3% to 47.5%", with each end written by `write`.
pub fn interval(estimate: Estimate, write: impl Fn(f64) -> String) -> String {
    format!("{} to {}", write(estimate.low), write(estimate.high))
}

/// "A", "A and B", "A, B and C".
pub fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_event_is_never_rounded_away() {
        let written = [0.0, 0.000_002, 0.0003, 0.4737, 0.999_98, 1.0].map(percent);
        assert_eq!(written, ["0%", "0.0002%", "0.03%", "47.4%", "99.998%", "100%"]);
        assert_eq!([0.0, 0.004, 3.1716, 24.89].map(mean), ["0", "0.004", "3.17", "24.9"]);
    }

    #[test]
    fn counts_and_lists_read_as_prose() {
        assert_eq!([1, 999, 1000].map(|n| counted(n, "hit")), ["1 hit", "999 hits", "1,000 hits"]);
        assert_eq!([&["A"][..], &["A", "B", "C"]].map(list), ["A", "A, B and C"]);
    }
}
