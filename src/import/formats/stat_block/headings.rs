//! The headings of a stat block's or a player sheet's sections.

use crate::import::prose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Skills,
    GroupSkills,
    /// "Combat Skills": one of several lists on one sheet.
    SomeSkills,
    Talents,
    ForcePowers,
    Spells,
    Equipment,
    Armour,
    Weapons,
    Injuries,
    /// Above the characteristics, soak and thresholds.
    Figures,
    Story,
}

/// The words that name each section, and those that may go before them.
const WORDS: [(Heading, &[&str], &[&str]); 12] = [
    (Heading::Skills, &["skills"], &[]),
    (Heading::GroupSkills, &["skills"], &["group", "only"]),
    (
        Heading::SomeSkills,
        &["skills"],
        &["general", "combat", "knowledge", "social", "magic", "custom", "career", "non", "other"],
    ),
    (
        Heading::Talents,
        &["talents", "abilities", "traits"],
        &["special", "species", "racial", "signature"],
    ),
    (Heading::Talents, &["rules"], &["additional", "special"]),
    (Heading::ForcePowers, &["powers"], &["force", "upgrades"]),
    (Heading::Spells, &["spells"], &[]),
    (Heading::Weapons, &["weapons", "weapon", "attacks"], &[]),
    (Heading::Armour, &["armor", "armour"], &[]),
    (
        Heading::Equipment,
        &[
            "equipment",
            "gear",
            "inventory",
            "items",
            "possessions",
            "cybernetics",
            "armor",
            "armour",
        ],
        &["personal", "other", "log", "weapons", "carried"],
    ),
    (Heading::Injuries, &["injuries"], &["critical"]),
    (
        Heading::Figures,
        &["characteristics", "attributes", "stats", "statistics", "vitals"],
        &["derived", "combat"],
    ),
];

/// These head a section even with text after their colon.
const NOTES: [&str; 5] = ["motivations", "motivation", "description", "tactics", "notes"];

/// These head a section only on a line of their own.
const STORY: [&str; 21] = [
    "background",
    "backstory",
    "history",
    "biography",
    "bio",
    "appearance",
    "personality",
    "obligation",
    "obligations",
    "duty",
    "duties",
    "morality",
    "contacts",
    "character sheet",
    "details",
    "basics",
    "profile",
    "overview",
    "identity",
    "basic info",
    "character info",
];

/// The most bytes in a heading.
const LONGEST: usize = 45;

impl Heading {
    /// The heading that `text` is, whole.
    pub fn named(text: &str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let text = text.trim().to_lowercase();
        if NOTES.contains(&text.as_str()) {
            return Some(Self::Story);
        }
        let words = text.split([' ', '/', '&', ',', '-', '(', ')', '[', ']']);
        let words: Vec<_> = words.filter(|word| !["", "and", "continued"].contains(word)).collect();
        let fits = |(_, names, others): &&(_, &[&str], &[&str])| {
            words.iter().any(|word| names.contains(word))
                && words.iter().all(|word| names.contains(word) || others.contains(word))
        };
        // A page's menu has "Rules" too.
        WORDS.iter().find(fits).map(|&(heading, ..)| heading).filter(|_| text != "rules")
    }

    /// The heading that a line is, perhaps with how full it is: "Cybernetics 2/4".
    pub fn alone(line: &str) -> Option<Self> {
        let is_tally = |it: &str| {
            it.contains('/') && it.trim_matches(['(', ')']).split('/').all(prose::is_digits)
        };
        let name = line.rsplit_once(' ').filter(|(_, last)| is_tally(last)).map_or(line, |it| it.0);
        let name = name.trim_end_matches(':');
        let story = || STORY.iter().any(|it| it.eq_ignore_ascii_case(name)).then_some(Self::Story);
        Self::named(name).or_else(story)
    }

    pub fn is_list(self) -> bool {
        !matches!(self, Self::Figures | Self::Story)
    }

    pub fn is_skills(self) -> bool {
        matches!(self, Self::Skills | Self::GroupSkills | Self::SomeSkills)
    }

    pub fn is_kit(self) -> bool {
        matches!(self, Self::Equipment | Self::Armour | Self::Weapons)
    }
}

/// The text before the first heading in a line, the heading and the text after it. A heading opens
/// a line, or with its colon follows a full stop, a bracket or a number.
pub fn next(line: &str) -> (&str, Option<Heading>, &str) {
    if let Some(heading) = Heading::alone(line).filter(|_| !line.starts_with(char::is_lowercase)) {
        return ("", Some(heading), "");
    }
    let ends = |c: char| matches!(c, '.' | ')' | ']' | ';' | '|') || c.is_ascii_digit();
    let spaces = line.match_indices(' ').filter(|&(at, _)| line[..at].ends_with(ends));
    for at in [0].into_iter().chain(spaces.map(|(at, _)| at + 1)) {
        let near = &line[at..line.floor_char_boundary(at + LONGEST)];
        let dash = near.find(" - ").filter(|_| at == 0).map(|end| (end, 3));
        for (end, mark) in [near.find(':').map(|end| (end, 1)), dash].into_iter().flatten() {
            let rest = line[at + end + mark..].trim_start();
            let is_figure = rest.starts_with(|c: char| c.is_ascii_digit());
            let heading =
                Heading::named(&near[..end]).filter(|&it| it != Heading::Armour || !is_figure);
            if heading.is_some() {
                return (&line[..at], heading, rest);
            }
        }
    }
    (line, None, "")
}
