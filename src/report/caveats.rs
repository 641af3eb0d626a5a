//! What the reader should know before acting on the figures, in as few lines as will say it.

use std::collections::HashSet;

use super::number::{counted, list};
use super::screen::{Screen, Tone};
use crate::model::Scenario;
use crate::model::omission::Omission;
use crate::rules::Side;
use crate::text::words;

/// The most lines of a screen for what is not played, and the most for notes.
const LINES: usize = 3;
/// The most owners that a first line names.
const NAMED: usize = 3;
/// Characters of a note that fit in those lines.
const LONGEST_NOTE: usize = 180;

words! {
    /// How the real fight probably differs from its figures, for the party.
    pub enum Lean { Harder = "harder", Easier = "easier", Either = "either" }
}

/// What could make the figures of one scenario wrong, or those of several.
#[derive(Clone, Debug, Default)]
pub struct Caveats {
    /// Those that could change the fight.
    omissions: Vec<Omission>,
    /// Those that could matter.
    notes: Vec<String>,
    /// Whether `check` has anything else to show.
    has_more: bool,
}

impl Caveats {
    pub fn of(scenario: &Scenario) -> Self {
        let mut caveats = Self::default();
        caveats.add_omissions(scenario.omissions());
        caveats.add_notes(scenario.all_notes());
        caveats
    }

    pub fn add_omissions(&mut self, omissions: impl IntoIterator<Item = Omission>) {
        let mut seen: HashSet<Omission> = self.omissions.iter().cloned().collect();
        for omission in omissions {
            if omission.favours().is_none() {
                self.has_more = true;
            } else if seen.insert(omission.clone()) {
                // Ahead of the other notes, since the list of what is not played leaves it out.
                let note = omission.suggestion().filter(|note| !self.notes.contains(note));
                self.notes.splice(..0, note);
                self.omissions.push(omission);
            }
        }
    }

    pub fn add_notes(&mut self, notes: impl IntoIterator<Item = crate::model::Note>) {
        let mut seen: HashSet<String> = self.notes.iter().cloned().collect();
        for note in notes {
            if note.harmless {
                self.has_more = true;
            } else if seen.insert(note.to_string()) {
                self.notes.push(note.to_string());
            }
        }
    }

    /// The first few notes that could matter.
    pub fn notes(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().take(LINES)
    }

    /// Nothing, unless the verdict is provisional.
    pub fn lean(&self) -> Option<Lean> {
        let helps = |side| self.omissions.iter().any(|it| it.favours() == Some(side));
        match (helps(Side::Party), helps(Side::Adversaries)) {
            (false, false) => None,
            (false, true) => Some(Lean::Harder),
            (true, false) => Some(Lean::Easier),
            (true, true) => Some(Lean::Either),
        }
    }

    /// Why the verdict is provisional, if it is: "probably harder (Vos not fully played)".
    pub fn doubt(&self) -> Option<String> {
        let lean = match self.lean()? {
            Lean::Harder => "probably harder",
            Lean::Easier => "probably easier",
            Lean::Either => "could be harder or easier",
        };
        let mut owners: Vec<String> = self.by_owner().iter().map(|it| it.0.into()).collect();
        if owners.len() > NAMED {
            let others = owners.drain(NAMED - 1..).count();
            owners.push(counted(others as u64, "other"));
        }
        Some(format!("{lean} ({} not fully played)", list(&owners)))
    }

    /// A `verdict` or a title after its `label`, and whether it is provisional.
    pub fn first_line(&self, screen: &mut Screen, label: &str, verdict: &str) {
        let doubt = self.doubt().map(|doubt| format!(", provisional: {doubt}"));
        let mut pieces = vec![(Tone::Plain, label), (Tone::Strong, verdict)];
        pieces.extend(doubt.as_deref().map(|doubt| (Tone::Warning, doubt)));
        screen.pieces(&pieces);
    }

    /// Each owner, with what it has that could change the fight.
    fn by_owner(&self) -> Vec<(&str, Vec<&str>)> {
        grouped(self.omissions.iter().map(|it| (it.owner.as_str(), it.name.as_str())))
    }

    /// "Fireball and Hex (Vos); Grapple (Dorn)", for so many `owners` with so many `names` each.
    pub fn left_out(&self, owners: usize, names: usize) -> String {
        let all = self.by_owner();
        let of_owner = |(owner, own): &(&str, Vec<&str>)| {
            let more = Some(own.len().saturating_sub(names)).filter(|&more| more > 0);
            let named = own.iter().take(names).map(|&name| name.to_owned());
            let named: Vec<String> = named.chain(more.map(|more| format!("{more} more"))).collect();
            format!("{} ({owner})", list(&named))
        };
        let rest = Some(all.len().saturating_sub(owners) as u64).filter(|&rest| rest > 0);
        let rest = rest.map(|rest| format!("more for {}", counted(rest, "other")));
        all.iter().take(owners).map(of_owner).chain(rest).collect::<Vec<_>>().join("; ")
    }

    /// What is not played and could change the fight, then the notes that could matter.
    pub fn show(&self, screen: &mut Screen) {
        let mut real = Self::default();
        real.add_omissions(self.omissions.iter().filter(|it| it.meant.is_none()).cloned());
        let owners = real.by_owner();
        let most_names = owners.iter().map(|it| it.1.len()).max().unwrap_or(0);
        // No more than these could fit.
        let (some_owners, some_names) = (owners.len().min(10 * LINES), most_names.min(10 * LINES));
        let fewer_names = (1..=some_names).rev().map(|names| (some_owners, names));
        let sizes = fewer_names.chain((1..some_owners).rev().map(|owners| (owners, 1)));
        let mut is_cut = false;
        if let Some((size, lines)) = first_that_fits(sizes, |(owners, names)| {
            let text = format!("{}.", real.left_out(owners, names));
            Screen::new().labelled(Tone::Warning, "Not played: ", &text).clone()
        }) {
            is_cut = size != (owners.len(), most_names);
            screen.append(&lines);
        }
        let mut unseen = self.notes.len();
        if let Some((shown, lines)) = first_that_fits((1..=unseen.min(LINES)).rev(), |shown| {
            let mut lines = Screen::new();
            for note in &self.notes[..shown] {
                lines.labelled(Tone::Strong, "Note: ", &clipped(note));
            }
            lines
        }) {
            unseen -= shown;
            screen.append(&lines);
        }
        if unseen > 0 {
            let notes = counted(unseen as u64, "more note");
            screen.line(&format!("`longodds check` has {notes} that could matter, and the rest."));
        } else if is_cut {
            screen.line("`longodds check` has the rest, by character.");
        } else if self.has_more {
            let text = "`longodds check` has what else was left out, which cannot matter here.";
            screen.pieces(&[(Tone::Faint, text)]);
        }
    }
}

/// The items of each key, with the keys in the order they were first met.
pub fn grouped<K: Eq + std::hash::Hash + Copy, T>(
    items: impl Iterator<Item = (K, T)>,
) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut places) = (Vec::new(), std::collections::HashMap::new());
    for (key, item) in items {
        let place = *places.entry(key).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(item);
    }
    groups
}

/// The first of `sizes` that is drawn within [`LINES`], or else the last.
fn first_that_fits<S: Copy>(
    sizes: impl Iterator<Item = S>,
    draw: impl Fn(S) -> Screen,
) -> Option<(S, Screen)> {
    let mut drawn = sizes.map(|size| (size, draw(size))).peekable();
    loop {
        let next = drawn.next()?;
        if next.1.styled().lines().count() <= LINES || drawn.peek().is_none() {
            return Some(next);
        }
    }
}

fn clipped(note: &str) -> String {
    match note.char_indices().nth(LONGEST_NOTE) {
        Some((end, _)) => format!("{}…", &note[..end]),
        None => note.into(),
    }
}
