//! Lists of skills and of talents, as they are written in a line of text.

use crate::import::clean;
use crate::import::draft::{SkillDraft, TalentDraft};
use crate::import::figure::Figure;
use crate::import::log::Log;
use crate::import::prose;

/// A longer entry is a sentence, and not a talent's name.
const LONGEST_NAME: usize = 7;

/// "Brawl 2, Ranged (Light): 3 (YYG)", or a minion's names alone.
pub fn skills(text: &str, log: &mut Log) -> Vec<SkillDraft> {
    let pieces = prose::split_outside(text, &[',', ';', '.', '\n']);
    let choices =
        pieces.into_iter().flat_map(|piece| piece.split(" or ")).flat_map(|p| p.split(" and "));
    choices.flat_map(|piece| ranked_skills(&mend_one(piece), log)).collect()
}

/// Scanned books give the figure 1 as a stroke or a letter.
pub fn mend_one(entry: &str) -> String {
    let mended = entry.split(' ').enumerate().map(|(at, word)| match word {
        "|" | "l" | "I" if at > 0 => "1",
        _ => word,
    });
    mended.collect::<Vec<_>>().join(" ")
}

/// Usually one skill, but commas may be missing between several.
fn ranked_skills(piece: &str, log: &mut Log) -> Vec<SkillDraft> {
    let mut skills: Vec<SkillDraft> = Vec::new();
    let mut name = String::new();
    for word in piece.split([' ', '=']).filter(|word| !word.is_empty() && *word != "-") {
        let inside = word.trim_matches(['(', ')', '[', ']']);
        let is_pool =
            inside != word && inside.chars().all(|c| "ygpa".contains(c.to_ascii_lowercase()));
        let (letters, digits) =
            inside.split_at(inside.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        if is_pool {
            continue;
        }
        if digits.is_empty() || !letters.is_empty() {
            name = format!("{name} {}", if digits.is_empty() { word } else { letters });
        }
        match skills.last_mut() {
            _ if digits.is_empty() => {}
            Some(last) if name.is_empty() => {
                log.guessed(format!("{} is written with two ranks; {digits} is used", last.name));
                last.rank = Figure::parse(digits);
            }
            _ => skills.push(SkillDraft::new(
                std::mem::take(&mut name).trim_matches([' ', ':']),
                Figure::parse(digits),
            )),
        }
    }
    skills.extend((!name.is_empty()).then(|| SkillDraft::new(name.trim(), Figure::Missing)));
    skills
}

/// "Adversary 1 (what it does), Parry 3", or "Dodge 2: what it does, at any length".
pub fn talents(text: &str, log: &mut Log) -> Vec<TalentDraft> {
    let (names, description) = match description_colon(text) {
        Some(at) => (&text[..at], &text[at + 1..]),
        None => (text, ""),
    };
    let mut talents = Vec::new();
    for entry in prose::split_outside(names, &[',', ';', '.', '\n']) {
        let entry = prose::after_word(entry, &["and"]).unwrap_or(entry);
        let (name, brackets) = entry.split_at(entry.find(['(', '[']).unwrap_or(entry.len()));
        if name.split_whitespace().count() > LONGEST_NAME {
            log.dropped(format!("\"{}\", which reads as prose", prose::shorten(entry)));
        } else {
            talents.push(TalentDraft::new(mend_one(name) + brackets));
        }
    }
    if let Some(last) = talents.last_mut() {
        last.description = description.into();
    }
    talents
}

/// The colon after which the rest of the line describes a talent. "Force Power: Move" has another.
fn description_colon(text: &str) -> Option<usize> {
    let colons = prose::depths(text).filter(|&(_, c, depth)| c == ':' && depth == 0);
    colons.map(|(at, ..)| at).find(|&at| {
        let next = text[at + 1..].split([',', ';', '.', '(']).next().unwrap_or("").trim();
        let after_power = text
            .get(at.saturating_sub(5)..at)
            .is_some_and(|word| word.eq_ignore_ascii_case("power"));
        let ranked = text[..at].ends_with(|c: char| c.is_ascii_digit());
        let names_skill = !ranked && clean::skills::exact(prose::trailing_number(next).0).is_some();
        !after_power && !prose::is_digits(next) && !names_skill
    })
}

pub fn as_force_power(talent: TalentDraft) -> TalentDraft {
    let named = prose::after_word(&talent.name, &["force power", "force rating"]).is_some();
    if named || prose::is_none(&talent.name) {
        talent
    } else {
        TalentDraft::force_power(&talent.name)
    }
}
