//! Drafts to profiles: the spelling, checking and guessing that every format shares.

mod body;
mod character;
mod doubles;
pub mod gear;
mod namesakes;
mod own_numbers;
pub mod powers;
pub mod qualities;
pub mod skills;
mod spelling;
mod talents;
pub mod upgrades;
mod vehicle;
mod weapon;
mod wordings;

use std::collections::HashSet;

use super::draft::{Body, Draft};
use super::log::Log;
use super::prose;
use super::record::{Described, Failure, File, Format, NoteKind, Reading};
use super::tables::Tables;
use crate::diagnostic::Problem;
use crate::model::limits;
use crate::rules::Kind;
use crate::text::fold;

/// Skills, talents, weapons or pieces of gear in one record, before repeats are merged.
pub const LIST_LIMIT: usize = 500;

/// Where a draft came from.
pub struct Origin<'a> {
    pub file: &'a File,
    pub format: Format,
    pub tables: &'a Tables,
}

impl Origin<'_> {
    /// Whether a person typed or pasted the record, and so can mend it.
    fn is_typed(&self) -> bool {
        matches!(self.format, Format::Roster | Format::StatBlock)
    }
}

pub fn record(draft: Draft, origin: &Origin) -> Result<Reading, Box<Failure>> {
    let Draft { name, line, body, tags, mut log } = draft;
    let name = name_or_file(&name, origin.file, &mut log);
    let (mut size, mut count) = (None, None);
    let subject = match body {
        _ if longest_list(&body) > LIST_LIMIT => {
            log.faults.push(format!("it lists more than {LIST_LIMIT} things of one kind"));
            None
        }
        Body::Character(draft) => {
            size = log.optional("the group's size", &draft.size, 1..=limits::GROUP_SIZE);
            count = log.optional("the count", &draft.count, 1..=limits::COMBATANTS as u16);
            let profile = character::profile(name.clone(), *draft, origin, &mut log);
            if profile.kind != Kind::Minion && size.take().is_some_and(|size| size > 1) {
                log.faults.push("only minions have a group size; use a count for copies".into());
            }
            Some(Described::Character(profile))
        }
        Body::Vehicle(draft) => {
            Some(Described::Vehicle(vehicle::vehicle(name.clone(), *draft, origin, &mut log)))
        }
        Body::Unreadable => None,
    };
    log.unresolved = distinct(log.unresolved);
    if log.unresolved.len() > 2 * LIST_LIMIT {
        log.faults.push(format!("more than {} things in it cannot be read", 2 * LIST_LIMIT));
    }
    match subject {
        Some(mut subject) if log.missing.is_empty() && log.faults.is_empty() => {
            let (unresolved, kept) = match &mut subject {
                Described::Character(profile) => (&mut profile.unresolved, &mut profile.tags),
                Described::Vehicle(vehicle) => (&mut vehicle.unresolved, &mut vehicle.tags),
            };
            *kept = tidy_tags(&tags, &mut log);
            *unresolved = log.unresolved;
            let (notes, file) = (distinct(log.notes), origin.file.name.clone());
            Ok(Reading { subject, size, count, notes, file, format: origin.format })
        }
        _ => {
            let problem = problem(&name, log, origin.format).at(&origin.file.name, line);
            Err(Box::new(Failure::of(origin.file, Some(name), problem)))
        }
    }
}

fn longest_list(body: &Body) -> usize {
    match body {
        Body::Character(c) => c.skills.len().max(c.talents.len()).max(c.weapons.len()),
        Body::Vehicle(vehicle) => vehicle.weapons.len(),
        Body::Unreadable => 0,
    }
}

fn distinct<T: ToString>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.to_string()));
    items
}

/// Each tag once. They change no fight, so too many are no reason to refuse a record.
fn tidy_tags(written: &[String], log: &mut Log) -> Vec<String> {
    let tags = written.iter().map(|tag| name(tag)).filter(|tag| !fold(tag).is_empty());
    let mut tags = distinct(tags.collect());
    if tags.len() > LIST_LIMIT {
        log.harmless(NoteKind::Dropped, format!("its tags after the first {LIST_LIMIT}"));
        tags.truncate(LIST_LIMIT);
    }
    tags
}

/// A name as it is kept: on one line and of a length that a table can hold.
fn name(written: &str) -> String {
    prose::shorten(&prose::tidy(written))
}

fn name_or_file(written: &str, file: &File, log: &mut Log) -> String {
    if !fold(&name(written)).is_empty() {
        return name(written);
    }
    let base = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name(base.rsplit_once('.').map_or(base, |(stem, _)| stem));
    log.harmless(NoteKind::Guessed, "it has no name, so it is called after its file");
    if fold(&stem).is_empty() { "Unnamed".into() } else { stem }
}

fn problem(name: &str, log: Log, format: Format) -> Problem {
    let lacks = (!log.missing.is_empty()).then(|| format!("it lacks {}", log.missing.join(", ")));
    let help = match (&lacks, format) {
        (Some(_), Format::StatBlock) => Some(
            "books print these as pictures, so they are not copied; type them under the name, in \
             the form \"Brawn 3 Agility 2\" and \"Soak 4 Wounds 12 Strain 11 Defense 1/0\"",
        ),
        (Some(_), Format::Roster) => Some("fill in those cells, adding the columns if need be"),
        _ => None,
    };
    let causes: Vec<String> = lacks.into_iter().chain(log.faults).take(10).collect();
    let problem = Problem::new(format!("\"{name}\" was not imported: {}", causes.join("; ")));
    help.into_iter().fold(problem, Problem::help)
}
