//! Talents, abilities and Force powers, in one spelling: "Parry (Improved) 3", "Force Power: Move".

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::powers::{self, FORCE_POWER};
use super::skills;
use super::spelling::{self, Spellings};
use crate::import::draft::TalentDraft;
use crate::import::figure::sum;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::{Ranked, limits};
use crate::rules::spelling::meant_talent;
use crate::rules::talent::builtin::with_choice;
use crate::rules::talent::{self, Standing};
use crate::text::{fold, rank, same};

static SPELLINGS: LazyLock<Spellings<&str>> =
    LazyLock::new(|| Spellings::new(talent::names().into_iter().map(|name| (name, name))));

const TIERS: [&str; 2] = ["Improved", "Supreme"];
const BLOCKS: [&str; 2] = ["Parry", "Reflect"];
/// The option of a talent whose gain is already in the figures.
const COUNTED: &str = "counted";
const DEADLY_ACCURACY: &str = "Deadly Accuracy";

/// What is read of a name with a description in brackets, in bytes.
const LONGEST: usize = 1000;

/// Short names are too often another ability's to be corrected.
const SHORTEST_SLIP: usize = 9;

/// Abilities whose rank is the difficulty of a fear check.
const FRIGHTENING: [&str; 2] = ["Terrifying", "Fearsome"];
const DIFFICULTIES: [&str; 5] = ["easy", "average", "hard", "daunting", "formidable"];

/// A name with its rank, before the limit is applied.
type Talent = (String, Option<i32>);

pub fn clean(drafts: &[TalentDraft], log: &mut Log) -> Vec<Ranked> {
    let (mut listed, mut power) = (Vec::new(), String::new());
    for draft in drafts.iter().filter(|draft| !prose::is_none(&draft.name)) {
        for (name, rank) in all(draft, log) {
            // An upgrade may be listed by itself, under its power.
            let name = powers::upgrade_of(&power, &name).map_or(name, |it| super::name(&it));
            if name.starts_with(FORCE_POWER) {
                power.clone_from(&name);
            }
            listed.push(((name, rank), !draft.description.trim().is_empty()));
        }
    }
    count_repeats(&mut listed, log);
    let mut talents: Vec<Talent> = Vec::new();
    listed.into_iter().for_each(|(talent, _)| merge(&mut talents, talent, log));
    add_bases(&mut talents, log);
    BLOCKS.iter().for_each(|base| fold_into_improved(&mut talents, base));
    talents.retain(|(name, rank)| {
        !fold(name).is_empty() && (*rank != Some(0) || name == "Silhouette")
    });
    if talents.len() > limits::TALENTS {
        log.faults.push(format!("it has more than {} talents", limits::TALENTS));
    }
    talents.into_iter().map(|talent| within_limit(talent, log)).collect()
}

/// Usually one talent, but a field may hold several.
fn all(draft: &TalentDraft, log: &mut Log) -> Vec<Talent> {
    let written =
        prose::tidy(&prose::straighten(&draft.name[..draft.name.floor_char_boundary(LONGEST)]));
    let entries = Ranked::split(&written).into_iter();
    let read = entries.flat_map(|entry| one(entry, &draft.description, log));
    read.flat_map(|(name, rank)| spelling::as_read_back(name, rank)).collect()
}

/// What one name stands for: a talent, and with "Parry 5 (Improved/Supreme)" another.
fn one(written: &str, description: &str, log: &mut Log) -> Vec<Talent> {
    // A choice in brackets may name a weapon, in any words.
    if let Some((tables, choice)) = with_choice(written, &[]).filter(|_| written.ends_with(')')) {
        let can_be_counted = tables.iter().any(|it| it.option.as_deref() == Some(COUNTED));
        match choice.rest {
            Some(words) if can_be_counted && prose::mentions(words, &["included", "factored"]) => {
                return vec![(format!("{} ({COUNTED})", tables[0].name), None)];
            }
            Some(words) if rank::alone(words).is_some() => {}
            _ if choice != Default::default() => return vec![(written.into(), None)],
            _ => {}
        }
    }
    let (mut name, mut rank, mut qualifiers) = (String::new(), None, Vec::new());
    let (mut rest, mut remarks) = (written, vec![description]);
    while let Some((before, inside, after)) = prose::bracket(rest) {
        name = format!("{name} {before}");
        match rank::alone(inside) {
            Some(number) => rank = Some(number.into()),
            None if is_qualifier(inside) => qualifiers.push(inside),
            None => {
                rank = rank.or_else(|| opening_rank(inside));
                remarks.push(inside);
            }
        }
        rest = after;
    }
    let (name, after_name) = spelling::split_rank(&format!("{name} {rest}"));
    let (rank, description) = (after_name.or(rank), remarks.join(", "));
    let names = names(&name, qualifiers, &description);
    let names: Vec<String> = names.iter().map(|name| spell(name, log)).collect();
    // The rank is an upgrade's and not its power's, and the first tier's and not the next's.
    let ranked = usize::from(names.len() > 1 && names[0].starts_with(FORCE_POWER));
    let is_for_skills = names.len() > 1 && names[0].starts_with(DEADLY_ACCURACY);
    let power = names.first().map_or("", String::as_str);
    let upgrades = remarks.iter().flat_map(|remark| powers::listed_upgrades(power, remark));
    let upgrades: Vec<_> = upgrades.map(|(name, rank)| (spell(&name, log), rank)).collect();
    let talents = names.into_iter().enumerate().map(|(at, name)| {
        let rank = rank.filter(|_| at == ranked && !is_for_skills);
        let rank = rank.or_else(|| fear_difficulty(&name, &description, log));
        let rank = rank.or_else(|| blocking_rank(&name, &description, log));
        (name, rank)
    });
    talents.chain(upgrades).collect()
}

/// The rank in a bracket that goes on to other things: "2 ranks, +20 to criticals".
fn opening_rank(inside: &str) -> Option<i32> {
    let first = inside.split([',', ';', ':']).next()?.split(" - ").next()?;
    rank::alone(first).filter(|_| !first.starts_with('+')).map(i32::from)
}

/// Whether a bracket is part of a name, as "(Improved)" is, and not a description.
fn is_qualifier(inside: &str) -> bool {
    let label = inside.starts_with(char::is_uppercase) && inside.split(' ').count() <= 2;
    label || tiers(inside).is_some() || skills::exact(inside).is_some()
}

/// The tiers in "Improved" or "Improved/Supreme", if it holds nothing else.
fn tiers(text: &str) -> Option<Vec<&'static str>> {
    let words = text.split(['/', ',', '&', ' ']).filter(|word| !["", "and"].contains(word));
    let tiers: Option<Vec<_>> =
        words.map(|word| TIERS.into_iter().find(|it| same(it, word))).collect();
    tiers.filter(|tiers| !tiers.is_empty())
}

/// The whole names that a name and its brackets stand for.
fn names<'a>(name: &'a str, mut qualifiers: Vec<&'a str>, description: &str) -> Vec<String> {
    let mut name = name.trim_matches([' ', ':', '.', ',']);
    for tier in TIERS {
        let trailing = || name.rsplit_once([' ', ':']).filter(|(_, last)| same(last, tier));
        let base = prose::after_word(name, &[tier]).or_else(|| Some(trailing()?.0));
        if let Some(base) = base.filter(|base| !base.is_empty()) {
            name = base.trim_matches([' ', ':', ',', '-']);
            qualifiers.insert(0, tier);
        }
    }
    if let Some(names) = powers::names(name, &qualifiers) {
        return names;
    }
    if let Some(rest) = prose::after_word(name, &[DEADLY_ACCURACY]) {
        return deadly_accuracy(&format!("{rest}, {}, {description}", qualifiers.join(", ")));
    }
    if let [only] = qualifiers[..]
        && let Some(tiers) = tiers(only)
    {
        return tiers.iter().map(|tier| format!("{name} ({tier})")).collect();
    }
    vec![qualifiers.iter().fold(name.into(), |name, qualifier| format!("{name} ({qualifier})"))]
}

/// The talent is taken once for each skill that `clues` lists, or else for the first that they mention.
fn deadly_accuracy(clues: &str) -> Vec<String> {
    let pieces = clues.split([',', ';', ':', '.', '/', '&']).flat_map(|it| it.split(" and "));
    let mut listed: Vec<_> = pieces.filter_map(skills::exact).map(|(skill, _)| skill).collect();
    listed.dedup();
    if listed.len() < 2 {
        listed = skills::mentioned(clues).into_iter().collect();
    }
    let named = listed.iter().map(|skill| format!("{DEADLY_ACCURACY} ({skill})"));
    if listed.is_empty() { vec![DEADLY_ACCURACY.into()] } else { named.collect() }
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
        None => {
            let name = super::name(name);
            let unplayed = talent::standing(&name, &[]) == Standing::Unmodelled;
            spelling::suggest(&name, meant_talent(&name, &[]).filter(|_| unplayed), log);
            name
        }
    }
}

/// "Dodge (Supreme) 2" holds the ranks of Dodge, which is played though the rest is not.
fn add_bases(talents: &mut Vec<Talent>, log: &mut Log) {
    let played = |name: &str| talent::standing(name, &[]) == Standing::Played;
    let base_of = |name: &str| name.split(" (").next().unwrap_or(name).to_owned();
    for (name, rank) in talents.clone() {
        let (base, Some(rank)) = (base_of(&name), rank) else { continue };
        let is_listed = talents.iter().any(|(other, _)| base_of(other) == base && played(other));
        if tiers(name[base.len()..].trim_matches([' ', '(', ')'])).is_some()
            && played(&base)
            && !is_listed
        {
            log.guessed(format!("{name} {rank} holds {base} {rank}"));
            talents.push((base, Some(rank)));
        }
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

/// The rank of Parry or Reflect from its description, since each takes off 2 more than its rank.
fn blocking_rank(name: &str, description: &str, log: &mut Log) -> Option<i32> {
    BLOCKS.iter().find(|base| name.strip_suffix(" (Improved)").unwrap_or(name) == **base)?;
    let description = description.to_lowercase();
    let mut after = description.split_once("damage by ")?.1.split([' ', '.', ',']);
    let rank = i32::from(after.next()?.parse::<u8>().ok()?) - 2;
    let is_sum = after.next().is_some_and(|word| word == "plus" || word.starts_with('+'));
    (rank > 0 && !is_sum).then(|| {
        log.harmless(
            NoteKind::Guessed,
            format!("{name} has rank {rank}, by the damage that it takes off"),
        );
        rank
    })
}

/// Players list a talent once for each rank bought. A sheet may list its talents and then describe
/// them, so each has whether it is described, and the two sorts are counted apart.
fn count_repeats(listed: &mut [(Talent, bool)], log: &mut Log) {
    let mut by_name: BTreeMap<String, Vec<&mut (Talent, bool)>> = BTreeMap::new();
    listed.iter_mut().for_each(|it| by_name.entry(fold(&it.0.0)).or_default().push(it));
    for mut alike in by_name.into_values() {
        let described = alike.iter().filter(|(_, is_described)| *is_described).count();
        let times = described.max(alike.len() - described);
        let has_number = alike.iter().any(|((_, rank), _)| rank.is_some());
        let ((name, rank), _) = &mut *alike[0];
        let is_ranked =
            || talent::lookup(name, &[]).is_some_and(|it| it.0.iter().any(|it| it.is_ranked()));
        if times > 1 && !has_number && is_ranked() {
            log.guessed(format!("{name} is listed {times} times, so it has {times} ranks"));
            *rank = Some(times as i32);
        }
    }
}

/// Ranks of one talent add up. A silhouette or Force rating that is said twice is one fact.
fn merge(talents: &mut Vec<Talent>, (name, rank): Talent, log: &mut Log) {
    let Some((spelt, total)) = talents.iter_mut().find(|(other, _)| same(other, &name)) else {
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
        (None, Some(_)) => (*spelt, *total) = (name, rank),
        _ => *total = rank.max(*total),
    }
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
    let Some(rank) = rank else { return spelling::unranked(&name) };
    let held = rank.clamp(0, limits::TALENT_RANK.into()) as u8;
    if i32::from(held) != rank {
        log.corrected(format!("{name} {rank} is held at the limit of {held}"));
    }
    Ranked { name, rank: Some(held) }
}
