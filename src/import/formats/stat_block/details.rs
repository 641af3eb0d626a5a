//! What a player's sheet says of a character besides its figures and lists: "Species: Rodian".

use super::headings::Heading;
use super::labels::{self, Label};
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Name,
    Species,
    /// Changes no fight, but only a player's character has it.
    OfPlayer,
    /// Changes no fight.
    Harmless,
    ForceRating,
    Supply(&'static str),
}

/// Each detail's folded labels, and whether its value is a number.
const LABELS: [(Detail, bool, &[&str]); 10] = [
    (Detail::Name, false, &["name", "charactername", "character"]),
    (Detail::Species, false, &["species", "race", "archetype"]),
    (
        Detail::OfPlayer,
        false,
        &[
            "career",
            "player",
            "playername",
            "specialization",
            "specializations",
            "specialisation",
            "specialisations",
            "specializationtrees",
            "obligation",
            "duty",
            "morality",
        ],
    ),
    (
        Detail::OfPlayer,
        true,
        &[
            "xp",
            "experience",
            "totalxp",
            "availablexp",
            "spentxp",
            "earnedxp",
            "unspentxp",
            "spenttotalxp",
            "xpspent",
            "xptotal",
            "xpavailable",
            "conflict",
        ],
    ),
    (
        Detail::Harmless,
        false,
        &[
            "gender",
            "sex",
            "pronouns",
            "age",
            "height",
            "weight",
            "build",
            "hair",
            "eyes",
            "homeworld",
            "campaign",
        ],
    ),
    (Detail::Harmless, true, &["encumbrance", "encumbrancethreshold", "enc", "credits", "money"]),
    (Detail::ForceRating, true, &["forcerating", "fr"]),
    (Detail::Supply("stimpacks"), true, &["stimpacks", "stimpack", "stimpaks", "stims"]),
    (Detail::Supply("repair patches"), true, &["repairpatches", "emergencyrepairpatches"]),
    (Detail::Supply("reloads"), true, &["reloads", "extrareloads"]),
];

/// The most words in a label, and in a line of details.
const LONGEST_LABEL: usize = 3;
const LONGEST_LINE: usize = 40;

impl Detail {
    /// The detail with this label. A roster's columns have the same names.
    pub fn labelled(label: &str) -> Option<Self> {
        find(label).map(|(detail, _)| detail)
    }

    /// Whether it is found at the top of a sheet, just under the name.
    pub fn opens_sheet(self) -> bool {
        matches!(self, Self::Name | Self::Species | Self::OfPlayer)
    }

    /// Whether the list under `section` reads it for itself.
    fn is_listed_in(self, section: Heading) -> bool {
        match self {
            Self::ForceRating => matches!(section, Heading::Talents | Heading::ForcePowers),
            Self::Supply(_) => section.is_kit(),
            _ => false,
        }
    }
}

fn find(label: &str) -> Option<(Detail, bool)> {
    let is_words = label.len() < 30 && !label.contains(|c: char| c.is_ascii_digit() || c == '|');
    let folded = is_words.then(|| fold(label))?;
    let found = LABELS.iter().find(|(.., labels)| labels.contains(&folded.as_str()))?;
    Some((found.0, found.1))
}

fn is_number(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic)
}

/// The detail whose label is the whole of `line` and whose value is the `next` line.
pub fn above(line: &str, next: &str, section: Heading) -> Option<Detail> {
    let (detail, is_numeric) =
        find(line).filter(|_| !line.starts_with(char::is_lowercase) && !line.ends_with('.'))?;
    let is_value = next.split(' ').all(is_number)
        || !is_numeric
            && find(next).is_none()
            && !labels::is_figures(next)
            && Heading::alone(next).is_none()
            && !next.contains(':');
    (is_value && !detail.is_listed_in(section)).then_some(detail)
}

/// The details in a line, and what is left of it.
pub fn split(line: &str, section: Heading) -> Option<(Vec<(Detail, String)>, String)> {
    let spaced = line.replace(['|', ';'], " | ").replace(':', ": ");
    let words: Vec<&str> = spaced.split_whitespace().take(LONGEST_LINE + 1).collect();
    // "age 5" is the end of a wrapped "Damage 5".
    if section.is_list() && line.starts_with(char::is_lowercase) && !words.first()?.ends_with(':') {
        return None;
    }
    let (mut details, mut rest, mut at) = (Vec::new(), Vec::new(), 0);
    while at < words.len() {
        match detail_at(&words[at..]).filter(|(detail, ..)| !detail.is_listed_in(section)) {
            Some((detail, value, length)) => {
                details.push((detail, value));
                at += length;
            }
            None => {
                rest.push(words[at]);
                at += 1;
            }
        }
    }
    let rest = rest.join(" ").trim_matches([' ', '|', ',', '-', '.']).to_owned();
    let is_alone = rest.is_empty() || labels::is_figures(&rest);
    // In a list or a sentence, "age: 3" is part of something else.
    let is_beside = !section.is_list()
        && !line.ends_with('.')
        && (line.contains('|') || detail_at(&words).is_some());
    (!details.is_empty() && words.len() <= LONGEST_LINE && (is_alone || is_beside))
        .then_some((details, rest))
}

/// The label that opens `words`: its detail, whether that is a number, and its length in words.
fn label_at(words: &[&str]) -> Option<(Detail, bool, usize)> {
    (1..=words.len().min(LONGEST_LABEL)).rev().find_map(|length| {
        let ends_early = words[..length - 1].iter().any(|word| word.ends_with([':', ',', '.']));
        let (detail, is_numeric) = find(&words[..length].concat()).filter(|_| !ends_early)?;
        Some((detail, is_numeric, length))
    })
}

/// The detail that opens `words`, its value, and the number of words in both.
fn detail_at(words: &[&str]) -> Option<(Detail, String, usize)> {
    let (detail, is_numeric, label) = label_at(words)?;
    let start = label + usize::from(matches!(words.get(label), Some(&("|" | "-" | "="))));
    let is_marked = start > label || words[label - 1].ends_with(':');
    let ends_text = |at: usize| {
        let has_value = |length: usize| {
            words[at + length - 1].ends_with(':')
                || words.get(at + length).is_some_and(|it| is_number(it))
        };
        words[at] == "|"
            || label_at(&words[at..]).is_some_and(|(.., length)| has_value(length))
            || Label::spelt(&fold(words[at])).is_some() && has_value(1)
    };
    let is_text = is_marked && !is_numeric;
    let ends = |&at: &usize| {
        if is_text { ends_text(at) } else { !is_number(words[at]) && words[at] != "/" }
    };
    let end = (start..words.len()).find(ends).unwrap_or(words.len());
    let value = words[start..end].join(" ").trim_end_matches([',', '.']).to_owned();
    (end > start || is_text && start == label).then_some((detail, value, end))
}
