//! Talents, abilities and Force powers, in one spelling: "Parry (Improved) 3", "Force Power: Move".

use std::sync::LazyLock;

use super::skills;
use super::spelling::Spellings;
use crate::import::draft::TalentDraft;
use crate::import::figure::sum;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::{Ranked, limits};
use crate::rules::talent::{self, Standing};
use crate::text::{fold, same};

static SPELLINGS: LazyLock<Spellings<&str>> =
    LazyLock::new(|| Spellings::new(talent::names().into_iter().map(|name| (name, name))));

const TIERS: [&str; 2] = ["Improved", "Supreme"];

/// What is read of a name with a description in brackets, in bytes.
const LONGEST: usize = 1000;

/// Short names are too often another ability's to be corrected.
const SHORTEST_SLIP: usize = 9;

/// Abilities whose rank is the difficulty of a fear check.
const FRIGHTENING: [&str; 2] = ["Terrifying", "Fearsome"];
const DIFFICULTIES: [&str; 5] = ["easy", "average", "hard", "daunting", "formidable"];

/// Parts of species' names and keys, with the ability that the species has.
const SPECIES: [(&str, &str); 8] = [
    ("droid", "Droid"),
    ("wook", "Wookiee Rage"),
    ("xexto", "Additional Limbs"),
    ("besal", "Additional Limbs"),
    ("toydar", "Hoverer"),
    ("toydar", "Silhouette 0"),
    ("jawa", "Silhouette 0"),
    ("ewok", "Silhouette 0"),
];

/// A name with its rank, before the limit is applied.
type Talent = (String, Option<i32>);

pub fn clean(drafts: &[TalentDraft], species: &str, log: &mut Log) -> Vec<Ranked> {
    let mut talents: Vec<Talent> = Vec::new();
    for draft in drafts.iter().filter(|draft| !prose::is_none(&draft.name)) {
        let talent = one(draft, log);
        merge(&mut talents, talent, log);
    }
    add_species(&mut talents, species, log);
    ["Parry", "Reflect"].iter().for_each(|base| fold_into_improved(&mut talents, base));
    talents.retain(|(name, rank)| {
        !fold(name).is_empty() && (*rank != Some(0) || name == "Silhouette")
    });
    if talents.len() > limits::TALENTS {
        log.faults.push(format!("it has more than {} talents", limits::TALENTS));
    }
    talents.into_iter().map(|talent| within_limit(talent, log)).collect()
}

/// A name that has no rank, kept from being read as having one when it ends in a digit.
pub fn unranked(name: &str) -> Ranked {
    let stop = if name.ends_with(|c: char| c.is_ascii_digit()) { "." } else { "" };
    Ranked { name: format!("{name}{stop}"), rank: None }
}

fn one(draft: &TalentDraft, log: &mut Log) -> Talent {
    let written =
        prose::tidy(&prose::straighten(&draft.name[..draft.name.floor_char_boundary(LONGEST)]));
    let mut description = draft.description.clone();
    let (mut name, mut rank, mut qualifiers) = (String::new(), None, Vec::new());
    let mut rest = written.as_str();
    while let Some((before, inside, after)) = prose::bracket(rest) {
        name = format!("{name} {before}");
        match prose::trailing_number(&format!("_ {inside}")) {
            ("_", Some(number)) => rank = Some(number),
            _ if is_qualifier(inside) => qualifiers.push(inside),
            _ => description = format!("{description} {inside}"),
        }
        rest = after;
    }
    let name = format!("{name} {rest}");
    let (name, after_name) = SPELLINGS.split_number(&name);
    let name = spell(&with_qualifiers(name, qualifiers, &description), log);
    let rank = after_name.or(rank).or_else(|| fear_difficulty(&name, &description, log));
    (name, rank)
}

/// Whether a bracket is part of a name, as "(Improved)" is, and not a description.
fn is_qualifier(inside: &str) -> bool {
    let label = inside.starts_with(char::is_uppercase) && inside.split(' ').count() <= 2;
    label || TIERS.iter().any(|tier| same(tier, inside)) || skills::exact(inside).is_some()
}

fn with_qualifiers<'a>(name: &'a str, mut qualifiers: Vec<&'a str>, description: &str) -> String {
    let mut name = name.trim_matches([' ', ':', '.', ',']);
    for tier in TIERS {
        let trailing = || name.rsplit_once([' ', ':']).filter(|(_, last)| same(last, tier));
        let base = prose::after_word(name, &[tier]).or_else(|| Some(trailing()?.0));
        if let Some(base) = base.filter(|base| !base.is_empty()) {
            name = base.trim_matches([' ', ':', ',', '-']);
            qualifiers.insert(0, tier);
        }
    }
    if let Some(power) = prose::after_word(name, &["Force Power"]) {
        let power = power.trim_start_matches([' ', ':', '-']);
        let power = Some(power).filter(|power| !power.is_empty()).or(qualifiers.first().copied());
        return power.map_or_else(|| name.into(), |power| format!("Force Power: {power}"));
    }
    if let Some(rest) = prose::after_word(name, &["Deadly Accuracy"]) {
        let clues = format!("{rest} {} {description}", qualifiers.join(" "));
        let skill = skills::mentioned(&clues).map(|skill| format!(" ({skill})"));
        return format!("Deadly Accuracy{}", skill.unwrap_or_default());
    }
    qualifiers.iter().fold(name.into(), |name, qualifier| format!("{name} ({qualifier})"))
}

/// The built-in spelling of `name` if it has one, and otherwise the source's.
fn spell(name: &str, log: &mut Log) -> String {
    if let Some(known) = SPELLINGS.exact(name) {
        return known.into();
    }
    let (base, qualifiers) = name.split_at(name.find(" (").unwrap_or(name.len()));
    if let Some(known) = SPELLINGS.exact(base) {
        return super::name(&format!("{known}{qualifiers}"));
    }
    let unknown =
        base.len() >= SHORTEST_SLIP && talent::standing(name, &[]) == Standing::Unmodelled;
    // "Lethal Blow" is an ability of its own, and no slip for Lethal Blows.
    let is_plural = |known: &&str| fold(known).strip_suffix('s') == Some(&fold(base));
    match unknown.then(|| SPELLINGS.slip(base, 1)).flatten().filter(|known| !is_plural(known)) {
        Some(known) => {
            log.corrected(format!("\"{base}\" is read as {known}"));
            super::name(&format!("{known}{qualifiers}"))
        }
        None => super::name(name),
    }
}

/// The rank of a frightening ability whose description gives the check: "a Hard fear check".
fn fear_difficulty(name: &str, description: &str, log: &mut Log) -> Option<i32> {
    FRIGHTENING.iter().find(|ability| same(ability, name))?;
    let description = description.to_lowercase();
    let (check, _) = description.rsplit_once("fear")?;
    let named = (1..).zip(DIFFICULTIES).find(|(_, word)| check.contains(word));
    let dice = check.matches(":difficulty:").count() + check.matches(":challenge:").count();
    let rank = named.map_or(dice.min(DIFFICULTIES.len()) as i32, |(rank, _)| rank);
    (rank > 0).then(|| {
        log.harmless(
            NoteKind::Guessed,
            format!("{name} has rank {rank}, the difficulty of its fear check"),
        );
        rank
    })
}

/// Ranks of one talent add up. A silhouette or Force rating that is said twice is one fact.
fn merge(talents: &mut Vec<Talent>, (name, rank): Talent, log: &mut Log) {
    let Some((_, total)) = talents.iter_mut().find(|(other, _)| same(other, &name)) else {
        return talents.push((name, rank));
    };
    match (*total, rank) {
        (Some(earlier), Some(more))
            if !same(&name, "Silhouette") && !same(&name, "Force Rating") =>
        {
            *total = Some(sum([earlier, more]));
            if same(&name, "Adversary") {
                log.guessed("Adversary is listed twice, and its ranks are added");
            }
        }
        _ => *total = rank.max(*total),
    }
}

fn add_species(talents: &mut Vec<Talent>, species: &str, log: &mut Log) {
    if species.is_empty() || prose::mentions(species, &["human"]) {
        return;
    }
    for (_, ability) in SPECIES.iter().filter(|(part, _)| prose::mentions(species, &[part])) {
        let (name, rank) = prose::trailing_number(ability);
        if !talents.iter().any(|(other, _)| same(other, name)) {
            log.harmless(NoteKind::Guessed, format!("it has {ability}, from its species"));
            talents.push((name.into(), rank));
        }
    }
    log.dropped(format!(
        "what else its species ({}) gives beyond the sheet's numbers",
        super::name(species)
    ));
}

/// Stat blocks write Parry 3 with its improvement as "Parry (Improved) 3", and so does an import.
fn fold_into_improved(talents: &mut Vec<Talent>, base: &str) {
    let place = |name: &str| talents.iter().position(|(other, _)| other.eq_ignore_ascii_case(name));
    if let (Some(plain), Some(improved)) = (place(base), place(&format!("{base} (Improved)"))) {
        talents[improved].1 = talents[plain].1.max(talents[improved].1);
        talents.remove(plain);
    }
}

fn within_limit((name, rank): Talent, log: &mut Log) -> Ranked {
    let Some(rank) = rank else { return unranked(&name) };
    let held = rank.clamp(0, limits::TALENT_RANK.into()) as u8;
    if i32::from(held) != rank {
        log.corrected(format!("{name} {rank} is held at the limit of {held}"));
    }
    Ranked { name, rank: Some(held) }
}
