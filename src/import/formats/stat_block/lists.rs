//! Lists of skills and of talents, as they are written in a line of text.

use crate::import::clean;
use crate::import::draft::{CharacterDraft, SkillDraft, TalentDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::Ranked;
use crate::rules::Characteristic;
use crate::text::{Word, rank};

/// A longer entry is a sentence, and not a talent's name.
const LONGEST_NAME: usize = 7;

/// A rank that is drawn: the marks that are filled, and those that are not.
const FILLED: [char; 5] = ['●', '■', '◆', '★', '•'];
const UNFILLED: [char; 5] = ['○', '□', '◇', '☆', ' '];

/// "Brawl 2, Ranged (Light): 3 (YYG)", or a minion's names alone.
pub fn skills(text: &str, log: &mut Log) -> Vec<SkillDraft> {
    let pieces = prose::split_outside(text, &[',', ';', '.', '\n']);
    let choices =
        pieces.into_iter().flat_map(|piece| piece.split(" or ")).flat_map(|p| p.split(" and "));
    choices.flat_map(|piece| ranked_skills(&mend_one(piece), log)).collect()
}

/// The rank in a cell: a number or a row of dots. A tick is a minion's group skill, and a blank is none.
pub fn skill_rank(cell: &str) -> Stated {
    let is_drawn = cell.chars().all(|c| FILLED.contains(&c) || UNFILLED.contains(&c));
    let bare = prose::bracket(cell).filter(|it| is_pool(it.1)).map_or(cell, |it| it.0);
    match (tick(cell), Stated::parse(bare)) {
        (Some(true), _) => Stated::Missing,
        (Some(false), _) | (_, Stated::Missing | Stated::Dash) => Stated::Number(0),
        _ if is_drawn => Stated::Number(cell.matches(FILLED).take(100).count() as i32),
        (_, figure) => rank::alone(cell).map_or(figure, |rank| Stated::Number(rank.into())),
    }
}

/// Whether text is a pool of yellow and green dice, by their colours or names: "YYG", "PPA".
pub fn is_pool(text: &str) -> bool {
    let is_of = |dice: &str| text.chars().all(|c| dice.contains(c.to_ascii_lowercase()));
    !text.is_empty() && (is_of("yg") || is_of("pa"))
}

/// The rank that gives this pool: the pool's size or its yellow dice, whichever the characteristic is not.
pub fn rank_in_pool(pool: &str, skill: &SkillDraft, character: &CharacterDraft) -> Stated {
    let known = clean::skills::exact(&skill.name);
    let which = known
        .map(|(usual, named)| named.or(skill.characteristic).unwrap_or(usual.characteristic()));
    let characteristic = which.map(|which| character.characteristic(which) as usize);
    let yellow = pool.matches(['y', 'Y', 'p', 'P']).count();
    match characteristic {
        Some(own) if is_pool(pool) && own == pool.len() => Stated::Number(yellow as i32),
        Some(own) if is_pool(pool) && own == yellow => Stated::Number(pool.len() as i32),
        None => Stated::Missing,
        _ => Stated::Unreadable(prose::shorten(pool)),
    }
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
    let mut readings =
        rank::after_name(piece).chain(rank::numeral(piece)).chain(rank::before_name(piece));
    if let Some((name, rank)) = readings.find(|(name, _)| clean::skills::exact(name).is_some()) {
        return vec![SkillDraft::new(name, Stated::Number(rank.into()))];
    }
    if let Some(at) = piece.find(|c| c != ' ' && (FILLED.contains(&c) || UNFILLED.contains(&c))) {
        return vec![SkillDraft::new(
            piece[..at].trim_matches([' ', ':']),
            skill_rank(&piece[at..]),
        )];
    }
    let mut skills: Vec<SkillDraft> = Vec::new();
    let mut name = String::new();
    for word in piece.split([' ', '=']).filter(|word| !word.is_empty() && *word != "-") {
        let inside = word.trim_matches(['(', ')', '[', ']']);
        // "(Ag)" is Agility, and a pool's pictures leave only its plus behind.
        let is_dice = (inside != word || name.is_empty())
            && is_pool(inside)
            && Characteristic::parse(inside).is_none();
        let is_pool = is_dice || inside.is_empty() || word == "+";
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
                last.rank = Stated::parse(digits);
            }
            _ => skills.push(SkillDraft::new(
                std::mem::take(&mut name).trim_matches([' ', ':']),
                Stated::parse(digits),
            )),
        }
    }
    skills.extend((!name.is_empty()).then(|| SkillDraft::new(name.trim(), Stated::Missing)));
    skills
}

/// "Adversary 1 (what it does), Parry 3", or "Dodge 2: what it does, at any length".
pub fn talents(text: &str, log: &mut Log) -> Vec<TalentDraft> {
    // A description may be followed by another talent and its own.
    let opens = |&at: &usize| {
        at > 0
            && text[at + 1..].starts_with(' ')
            && names_talent(text[at + 1..].trim_start(), false)
    };
    let stops =
        prose::depths(text).filter(|&(_, c, depth)| depth == 0 && matches!(c, '.' | ';' | ','));
    let (mut talents, mut start) = (Vec::new(), 0);
    for end in stops.map(|(at, ..)| at).filter(opens).map(|at| at + 1).chain([text.len()]) {
        let piece = &text[std::mem::replace(&mut start, end)..end];
        talents.extend(described(piece, log));
        // What follows a comma could as well be named in the description.
        if end < text.len() && piece.ends_with(',') && description_mark(piece).is_some() {
            let next = text[end..].split([',', ';', ':', '(']).next().unwrap_or_default().trim();
            let next = prose::shorten(next);
            log.guessed(format!("\"{next}\" is its own, and no part of the description before it"));
        }
    }
    talents
}

/// Adds a line to those `listed` under its heading. It may be only the description of the last.
pub fn add_talents(listed: &mut Vec<TalentDraft>, line: &str, are_powers: bool, log: &mut Log) {
    let is_description =
        is_prose(line) && description_mark(line).is_none_or(|at| is_prose(&line[..at]));
    match listed.last_mut().filter(|last| is_description && !prose::is_none(&last.name)) {
        Some(last) => {
            let text = format!(
                "\"{}\", taken to describe {}",
                prose::shorten(line),
                prose::shorten(&last.name)
            );
            log.harmless(NoteKind::Dropped, text);
            last.description += &format!(" {line}");
        }
        None if are_powers => listed.extend(talents(line, log).into_iter().map(as_force_power)),
        None => listed.extend(talents(line, log)),
    }
}

/// Whether text is a sentence, and not names: some part of it is long, and mostly in lower case.
pub fn is_prose(text: &str) -> bool {
    let outside: String = prose::depths(text).filter(|it| it.2 == 0).map(|it| it.1).collect();
    let is_long = |piece: &str| {
        piece.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() >= 4
    };
    outside.split([',', ';']).any(is_long) && !opens_with_talent(text)
}

/// Whether a line opens with a known talent's name, as an entry of its own and not in a sentence.
pub fn opens_with_talent(line: &str) -> bool {
    names_talent(line, true)
}

/// Whether text opens with a known name that has its rank or its description, or may be `alone`.
fn names_talent(text: &str, alone: bool) -> bool {
    let near = &text[..text.floor_char_boundary(80)];
    let end =
        prose::find_outside(near, &[':', ',', ';', '.']).into_iter().chain(near.find(" - ")).min();
    let (head, rest) = near.split_at(end.unwrap_or(near.len()));
    let known = Ranked::known(head).or_else(|| Ranked::known(head.split(['(', '[']).next()?));
    let is_talent = |it: &Ranked| {
        clean::skills::exact(&it.name).is_none() && clean::qualities::exact(&it.name).is_none()
    };
    known.filter(is_talent).is_some_and(|known| {
        !head.starts_with(char::is_lowercase)
            && (known.rank.is_some() || rest.starts_with([':', ' ']) || alone && rest.is_empty())
    })
}

/// Names, and perhaps the description of the last.
fn described(text: &str, log: &mut Log) -> Vec<TalentDraft> {
    let (names, description) = match description_mark(text) {
        Some(at) => (&text[..at], &text[at + 1..]),
        None => (text, ""),
    };
    let mut talents = Vec::new();
    for entry in prose::split_outside(names, &['.']).into_iter().flat_map(Ranked::entries) {
        let entry = prose::after_word(entry, &["and"]).unwrap_or(entry);
        let (name, brackets) = entry.split_at(entry.find(['(', '[']).unwrap_or(entry.len()));
        if name.split_whitespace().count() > LONGEST_NAME && Ranked::split(entry).len() == 1 {
            log.unresolved(&format!("\"{entry}\""), "it is among the talents, and has no name");
        } else {
            talents.push(TalentDraft::new(mend_one(name) + brackets));
        }
    }
    if let Some(last) = talents.last_mut() {
        last.description = description.into();
    }
    talents
}

/// The colon or dash after which the rest of the line describes a talent. "Force Power: Move",
/// "Move: Strength 2" and "Parry - Improved" have others.
fn description_mark(text: &str) -> Option<usize> {
    let is_dash = |at: usize| text[..at].ends_with(' ') && text[at + 1..].starts_with(' ');
    let marks = prose::depths(text)
        .filter(|&(at, c, depth)| depth == 0 && (c == ':' || c == '-' && is_dash(at)));
    marks.map(|(at, ..)| at).find(|&at| {
        let next = text[at + 1..].split([',', ';', '.', '(']).next().unwrap_or("").trim();
        let at = text[..at].trim_end().len();
        let bare = prose::trailing_number(next).0;
        let is_part = clean::powers::is_upgrade(bare)
            || ["improved", "supreme"].iter().any(|it| it.eq_ignore_ascii_case(bare));
        let after_power = text
            .get(at.saturating_sub(5)..at)
            .is_some_and(|word| word.eq_ignore_ascii_case("power"));
        let ranked = text[..at].ends_with(|c: char| c.is_ascii_digit());
        let names_skill = !ranked && clean::skills::exact(bare).is_some();
        !after_power && rank::alone(next).is_none() && !names_skill && !is_part
    })
}

pub fn as_force_power(talent: TalentDraft) -> TalentDraft {
    let named = prose::after_word(&talent.name, &["force power", "force rating"]).is_some();
    if named || prose::is_none(&talent.name) {
        talent
    } else {
        TalentDraft { description: talent.description, ..TalentDraft::force_power(&talent.name) }
    }
}

/// Whether a cell says yes or no.
pub fn tick(cell: &str) -> Option<bool> {
    let among = |marks: &[&str]| marks.iter().any(|mark| mark.eq_ignore_ascii_case(cell.trim()));
    let yes = among(&["x", "y", "yes", "true", "✓", "✔", "☑", "☒", "[x]"]);
    (yes || among(&["n", "no", "false", "-", "✗", "☐", "[ ]"])).then_some(yes)
}
