//! Text that no list or figure accounts for. It is always said, and named if it reads as a rule.

use crate::catalogue::weapons;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::Ranked;

/// Words that only a rule has.
const OF_RULES: [&str; 14] = [
    "soak",
    "setback",
    "boost",
    "maneuver",
    "manoeuvre",
    "incidental",
    "stimpack",
    "crit",
    "reroll",
    "initiative",
    "cortosis",
    "despair",
    "parry",
    "upgrade",
];

/// Words that a story has too, but not beside a number or a check.
const OF_FIGHTS: [&str; 16] = [
    "damage", "dam", "wound", "strain", "defense", "defence", "attack", "hit", "critical",
    "combat", "brawn", "agility", "ranged", "melee", "brawl", "gunnery",
];

/// Whether `text` reads as a rule, a talent or a weapon.
pub fn could_matter(text: &str) -> bool {
    let lower = text.to_lowercase();
    let has = |words: &[&str]| {
        let mut own = lower.split(|c: char| !c.is_alphabetic());
        own.any(|word| {
            words.contains(&word) || word.strip_suffix('s').is_some_and(|it| words.contains(&it))
        })
    };
    let is_measured =
        lower.contains(|c: char| c.is_ascii_digit()) || has(&["check", "dice", "rank"]);
    let names_something = || {
        let mut pieces = prose::split_outside(text, &[',', ';', ':']).into_iter();
        let is_ranked = |piece| Ranked::known(piece).is_some_and(|it| it.rank.is_some());
        Ranked::known(text).is_some()
            || pieces.any(|piece| {
                is_ranked(piece) || weapons::by_name(prose::quantity(piece).1).is_some()
            })
    };
    has(&OF_RULES) || is_measured && has(&OF_FIGHTS) || names_something()
}

/// Accounts for lines within a record, each with its number.
pub fn within(lines: &[(usize, &str)], log: &mut Log) {
    let (rules, story): (Vec<_>, Vec<_>) = lines.iter().partition(|(_, text)| could_matter(text));
    for (number, text) in rules {
        log.unresolved(
            &format!("\"{text}\""),
            format!("line {number} reads as a rule, and is in no list that is read"),
        );
    }
    if !story.is_empty() {
        log.harmless(NoteKind::Dropped, format!("{}, taken for description", numbers(&story)));
    }
}

/// Accounts for lines that belong to no record.
pub fn outside<'a>(lines: impl Iterator<Item = (usize, &'a str)>, log: &mut Log) {
    let (rules, story): (Vec<_>, Vec<_>) = lines.partition(|(_, text)| could_matter(text));
    if !rules.is_empty() {
        log.dropped(format!("what reads as rules on {}, which no character has", numbers(&rules)));
    }
    if !story.is_empty() {
        log.harmless(
            NoteKind::Dropped,
            format!("{}, taken for a title or description", numbers(&story)),
        );
    }
}

/// "line 3" or "lines 3-5, 9".
fn numbers(lines: &[(usize, &str)]) -> String {
    let runs =
        lines.chunk_by(|a, b| b.0 <= a.0 + 1).map(|run| match (run[0].0, run[run.len() - 1].0) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
    let runs = runs.collect::<Vec<_>>().join(", ");
    format!("{} {runs}", if prose::is_digits(&runs) { "line" } else { "lines" })
}
