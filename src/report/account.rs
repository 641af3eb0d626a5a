//! Everything that was left out of a scenario or noted in reading it, by character.

use super::caveats::grouped;
use crate::model::Scenario;
use crate::model::omission::Weight;
use crate::text::Word;

/// One thing that is said of a character.
pub struct Remark {
    /// Ends in a colon and a space.
    pub label: &'static str,
    pub text: String,
    pub could_matter: bool,
}

/// The remarks on each entry and vehicle that has any, then those on the scenario, with no name.
pub fn by_character(scenario: &Scenario) -> Vec<(Option<String>, Vec<Remark>)> {
    let (omissions, mut notes) = (scenario.omissions(), scenario.all_notes());
    let reason = |weight| match weight {
        Weight::Favours(_) => None,
        Weight::Absent => Some("takes no part".to_owned()),
        Weight::Lacks(need) => Some(format!("needs {}", uncapitalised(Word::name(need)))),
    };
    // A vehicle that both sides fly has each omission twice.
    let alike = |weight| if reason(weight).is_none() { None } else { Some(weight) };
    // A misspelling has its note instead.
    let real = omissions.iter().filter(|it| it.meant.is_none());
    let groups = grouped(real.map(|it| ((&*it.owner, alike(it.weight)), &*it.name)));
    let omitted = groups.into_iter().map(|((owner, weight), mut names)| {
        names.dedup();
        let (names, reason) = (names.join(", "), weight.and_then(reason));
        let remark = match reason {
            None => Remark { label: "Not played: ", text: names, could_matter: true },
            Some(reason) => Remark {
                label: "Cannot matter here: ",
                text: format!("{names} (not played; {reason})"),
                could_matter: false,
            },
        };
        (Some(owner), remark)
    });
    notes.sort_by_key(|note| note.about.is_none());
    let noted = notes.iter().map(|note| {
        let label = if note.harmless { "Also: " } else { "Note: " };
        (
            note.about.as_deref(),
            Remark { label, text: note.text.clone(), could_matter: !note.harmless },
        )
    });
    let in_order = |(name, mut remarks): (Option<&str>, Vec<Remark>)| {
        remarks.sort_by_key(|remark| !remark.could_matter);
        (name.map(str::to_owned), remarks)
    };
    grouped(omitted.chain(noted)).into_iter().map(in_order).collect()
}

fn uncapitalised(text: &str) -> String {
    let (initial, rest) = text.split_at(text.ceil_char_boundary(1));
    initial.to_lowercase() + rest
}
