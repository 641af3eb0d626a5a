//! The labels that stat blocks give their figures, and lines that are made of labels and numbers.

use crate::import::figure::Stated;
use crate::import::prose;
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
    CurrentWounds,
    CurrentStrain,
    Silhouette,
    Speed,
    Handling,
    Armour,
    Hull,
    SystemStrain,
}

/// Each label's spellings, folded.
const LABELS: [(Label, &[&str]); 22] = [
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
            "maxwounds",
        ],
    ),
    (
        Label::Strain,
        &[
            "strain",
            "st",
            "strainth",
            "strainthreshold",
            "sthresh",
            "sthreshold",
            "strainthresh",
            "maxstrain",
        ],
    ),
    (
        Label::Thresholds,
        &[
            "ws",
            "wtst",
            "woundsstrain",
            "woundstrain",
            "wsthreshold",
            "wsthresh",
            "woundsstrainthreshold",
            "woundstrainthreshold",
        ],
    ),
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
    (Label::CurrentWounds, &["currentwounds", "woundscurrent", "woundstaken"]),
    (Label::CurrentStrain, &["currentstrain", "straincurrent", "straintaken"]),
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

    /// Whether a suit of armour has such a figure too.
    pub fn is_of_armour(self) -> bool {
        self == Self::Soak || self == Self::Armour || self.whole() == Some(Self::Defence)
    }

    /// The figure that it is a part of, if that has parts.
    pub fn whole(self) -> Option<Self> {
        match self {
            Self::Wounds | Self::CurrentWounds => Some(Self::Wounds),
            Self::Strain | Self::CurrentStrain => Some(Self::Strain),
            Self::Defence | Self::DefenceReversed | Self::MeleeDefence | Self::RangedDefence => {
                Some(Self::Defence)
            }
            _ => None,
        }
    }

    /// The part of this figure that `word` names.
    fn part(self, word: LabelPart) -> Option<Self> {
        Some(match (self.whole()?, word) {
            (Self::Defence, LabelPart::Melee) => Self::MeleeDefence,
            (Self::Defence, LabelPart::Ranged) => Self::RangedDefence,
            (Self::Wounds, LabelPart::Current) => Self::CurrentWounds,
            (Self::Strain, LabelPart::Current) => Self::CurrentStrain,
            (whole @ (Self::Wounds | Self::Strain), LabelPart::Threshold) => whole,
            _ => return None,
        })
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
    Numbers(Vec<Stated>),
}

/// A word that names part of the figure before it, as a sheet's boxes do.
#[derive(Clone, Copy)]
enum LabelPart {
    Melee,
    Ranged,
    Threshold,
    Current,
}

const PARTS: [(&str, LabelPart); 7] = [
    ("melee", LabelPart::Melee),
    ("m", LabelPart::Melee),
    ("ranged", LabelPart::Ranged),
    ("r", LabelPart::Ranged),
    ("threshold", LabelPart::Threshold),
    ("max", LabelPart::Threshold),
    ("current", LabelPart::Current),
];

/// What a row of figures may open with.
const CAPTIONS: [&str; 6] = ["characteristic", "attribute", "stat", "value", "rating", "score"];

#[derive(Clone, Copy)]
enum Opening<'a> {
    Label(Label),
    Part(LabelPart),
    Numbers(&'a str),
}

fn lex(line: &str) -> Option<Vec<Opening<'_>>> {
    let mut words = words(line).peekable();
    words.next_if(|word| CAPTIONS.iter().any(|it| it.eq_ignore_ascii_case(word)));
    let (mut read, mut pending) = (Vec::new(), Vec::new());
    loop {
        while let Some(word) =
            words.next_if(|word| pending.len() < LONGEST && word.starts_with(char::is_alphabetic))
        {
            pending.push(word);
        }
        if let Some(first) = pending.first() {
            let label = |length| {
                Some((length, Opening::Label(Label::spelt(&fold(&pending[..length].concat()))?)))
            };
            let part = || {
                PARTS
                    .iter()
                    .find(|it| it.0.eq_ignore_ascii_case(first))
                    .map(|it| (1, Opening::Part(it.1)))
            };
            let (length, word) = (1..=pending.len()).rev().find_map(label).or_else(part)?;
            pending.drain(..length);
            read.push(word);
        } else if let Some(word) = words.next() {
            read.extend((word != "//").then_some(Opening::Numbers(word)));
        } else {
            return Some(read);
        }
    }
}

/// A line without the brackets of words after its numbers, "Soak 4 (with armour)", and those remarks.
pub fn without_remarks(line: &str) -> (String, Vec<&str>) {
    let (mut kept, mut remarks, mut rest) = (String::new(), Vec::new(), line);
    while let Some((before, inside, after)) = prose::bracket(rest) {
        let is_parts = lex(inside)
            .is_some_and(|words| words.iter().all(|it| !matches!(it, Opening::Label(_))));
        kept += &format!(" {before}");
        match before.ends_with(|c: char| c.is_ascii_digit()) {
            // The strokes keep its last word out of the next label.
            true if is_parts => kept += &format!(" {inside} //"),
            true => remarks.push(inside),
            false => kept += &format!(" {inside}"),
        }
        rest = after;
    }
    (format!("{kept} {rest}"), remarks)
}

/// The line's tokens, if it is made of nothing else.
pub fn tokens(line: &str) -> Option<Vec<Token>> {
    let line = without_remarks(line).0;
    let mut tokens = Vec::new();
    for word in lex(&line)? {
        match word {
            Opening::Label(label) => tokens.push(Token::Label(label)),
            Opening::Part(_) => return None,
            Opening::Numbers(word) => {
                let numbers: Vec<Stated> =
                    word.split('/').filter(|part| !part.is_empty()).map(Stated::parse).collect();
                if numbers.iter().any(|it| matches!(it, Stated::Unreadable(_)))
                    && !word.contains('.')
                {
                    return None;
                }
                tokens.extend((!numbers.is_empty()).then_some(Token::Numbers(numbers)));
            }
        }
    }
    (!tokens.is_empty()).then_some(tokens)
}

/// A line of figures with whole labels for its parts, if it has any: in "Defence: Ranged 1, Melee 0"
/// or "Wounds 3/14 (current/max)". `last` is the figure that the lines before it left open.
pub fn spell_out(line: &str, last: &mut Option<Label>) -> Option<String> {
    let plain = without_remarks(line).0;
    let mut open = last.take();
    let words = lex(&plain)?;
    let mut spelt = Vec::new();
    for stretch in words.chunk_by(|_, next| !matches!(next, Opening::Label(_))) {
        let numbers = stretch
            .iter()
            .filter_map(|it| if let Opening::Numbers(n) = it { Some(n.split('/')) } else { None });
        let numbers: Vec<&str> = numbers.flatten().filter(|it| !it.is_empty()).collect();
        let parts: Vec<LabelPart> = stretch
            .iter()
            .filter_map(|it| if let Opening::Part(part) = it { Some(*part) } else { None })
            .collect();
        if let [Opening::Label(whole), Opening::Numbers(_), .., Opening::Part(_)] = stretch
            && numbers.len() == parts.len()
        {
            for (part, number) in parts.into_iter().zip(numbers) {
                spelt.extend([whole.part(part)?.name(), number]);
            }
            open = None;
            continue;
        }
        for word in stretch {
            match *word {
                Opening::Label(label) => open = Some(label),
                Opening::Part(part) => open = Some(open?.part(part)?),
                // After "Defence 1/0", "Melee 2" is a skill.
                Opening::Numbers(_) => open = open.filter(|it| !it.takes_several()),
            }
            spelt.push(if let Opening::Numbers(number) = word { number } else { open?.name() });
        }
    }
    *last = open;
    words.iter().any(|it| matches!(it, Opening::Part(_))).then(|| spelt.join(" ").to_uppercase())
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
