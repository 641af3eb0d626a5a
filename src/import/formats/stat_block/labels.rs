//! The labels that stat blocks give their figures, and lines that are made of labels and numbers.

use crate::import::figure::Figure;
use crate::rules::Characteristic::{self, *};
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Characteristic(Characteristic),
    Soak,
    Wounds,
    Strain,
    /// Wounds, then strain.
    Thresholds,
    /// Melee, then ranged; on a vehicle, its zones.
    Defence,
    /// Ranged, then melee.
    DefenceReversed,
    MeleeDefence,
    RangedDefence,
    Silhouette,
    Speed,
    Handling,
    Armour,
    Hull,
    SystemStrain,
}

/// Each label's spellings, folded.
const LABELS: [(Label, &[&str]); 20] = [
    (Label::Characteristic(Brawn), &["brawn", "br", "brn", "bra"]),
    (Label::Characteristic(Agility), &["agility", "ag", "agi", "agl"]),
    (Label::Characteristic(Intellect), &["intellect", "int", "intelligence"]),
    (Label::Characteristic(Cunning), &["cunning", "cun", "cu", "cunn"]),
    (Label::Characteristic(Willpower), &["willpower", "wil", "will", "wp"]),
    (Label::Characteristic(Presence), &["presence", "pr", "pre", "pres"]),
    (Label::Soak, &["soak", "soakvalue"]),
    (
        Label::Wounds,
        &[
            "wounds",
            "wound",
            "wt",
            "woundth",
            "woundthreshold",
            "woundsthreshold",
            "wthresh",
            "wthreshold",
            "woundthresh",
        ],
    ),
    (
        Label::Strain,
        &["strain", "st", "strainth", "strainthreshold", "sthresh", "sthreshold", "strainthresh"],
    ),
    (Label::Thresholds, &["ws", "wtst", "woundsstrain", "woundstrain", "wsthreshold", "wsthresh"]),
    (
        Label::Defence,
        &[
            "defense",
            "def",
            "mrdef",
            "mrdefense",
            "defensemr",
            "defmr",
            "meleerangeddefense",
            "defensemeleeranged",
            "shields",
            "defforeportstarboardaft",
        ],
    ),
    (
        Label::DefenceReversed,
        &["rmdef", "rmdefense", "defenserm", "defrm", "rangedmeleedefense", "defenserangedmelee"],
    ),
    (Label::MeleeDefence, &["meleedefense", "meleedef", "mdef", "mdefense", "defensemelee"]),
    (Label::RangedDefence, &["rangeddefense", "rangeddef", "rdef", "rdefense", "defenseranged"]),
    (Label::Silhouette, &["silhouette", "sil"]),
    (Label::Speed, &["speed", "maxspeed"]),
    (Label::Handling, &["handling"]),
    (Label::Armour, &["armor"]),
    (Label::Hull, &["hull", "hulltrauma", "ht", "htt", "htthreshold", "hulltraumathreshold"]),
    (
        Label::SystemStrain,
        &["system", "systemstrain", "ss", "sst", "ssthreshold", "systemstrainthreshold"],
    ),
];

/// The most words in one label.
const LONGEST: usize = 5;

impl Label {
    /// The label that is spelt `folded`. A roster's columns have the same names.
    pub fn spelt(folded: &str) -> Option<Self> {
        LABELS.iter().find(|(_, names)| names.contains(&folded)).map(|&(label, _)| label)
    }

    /// Whether a line of this alone, below the lists, is still one of the block's figures.
    pub fn is_own_line(self) -> bool {
        self < Self::Silhouette
    }

    pub fn takes_several(self) -> bool {
        matches!(self, Self::Thresholds | Self::Defence | Self::DefenceReversed)
    }

    pub fn name(self) -> &'static str {
        LABELS.iter().find(|(label, _)| *label == self).map_or("", |(_, names)| names[0])
    }
}

pub enum Token {
    Label(Label),
    /// Numbers that are joined by strokes are one token: "1/0".
    Numbers(Vec<Figure>),
}

/// The line's tokens, if it is made of nothing else.
pub fn tokens(line: &str) -> Option<Vec<Token>> {
    let mut words = words(line).peekable();
    let mut tokens = Vec::new();
    let mut pending: Vec<&str> = Vec::new();
    loop {
        while let Some(word) =
            words.next_if(|word| pending.len() < LONGEST && word.starts_with(char::is_alphabetic))
        {
            pending.push(word);
        }
        if !pending.is_empty() {
            let label = |length| Some((length, Label::spelt(&fold(&pending[..length].concat()))?));
            let (length, label) = (1..=pending.len()).rev().find_map(label)?;
            pending.drain(..length);
            tokens.push(Token::Label(label));
        } else if let Some(word) = words.next() {
            let numbers: Vec<Figure> =
                word.split('/').filter(|part| !part.is_empty()).map(Figure::parse).collect();
            if numbers.iter().any(|number| matches!(number, Figure::Unreadable(_)))
                && !word.contains('.')
            {
                return None;
            }
            tokens.extend((!numbers.is_empty()).then_some(Token::Numbers(numbers)));
        } else {
            return (!tokens.is_empty()).then_some(tokens);
        }
    }
}

/// Runs of letters, and runs of what numbers are made of.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let numeric = |c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '/' | '.');
    let mut rest = line;
    let runs = std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic() && !numeric(c));
        let letters = rest.chars().next()?.is_alphabetic();
        let end = rest.find(|c: char| if letters { !c.is_alphabetic() } else { !numeric(c) });
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        Some(word.trim_matches('.'))
    });
    runs.filter(|word| !word.is_empty() && *word != "/")
}

/// Whether a line holds labels and numbers and nothing else.
pub fn is_figures(line: &str) -> bool {
    super::lines::open_brackets(line) == 0 && tokens(line).is_some()
}

pub fn in_line(line: &str) -> impl Iterator<Item = Label> {
    tokens(line).into_iter().flatten().filter_map(|token| match token {
        Token::Label(label) => Some(label),
        Token::Numbers(_) => None,
    })
}

pub fn is_vehicle(labels: &[Label]) -> bool {
    labels.iter().any(|label| matches!(label, Label::Handling | Label::Hull))
}
